# Ratios with their intervals, beside the line of no change.

set grid xtics ytics
set arrow from first 1, graph 0 to first 1, graph 1 nohead linecolor rgb "#444444" dashtype 2
plot for [i=1:series_count] data index i - 1 using (mid(i)):(row(i)):(low(i)):(high(i)) \
    with xerrorbars linecolor rgb colour(i) linewidth 1.4 pointtype marker(i) pointsize 0.9 \
    title series_name[i]
