# Settings side by side. On a log scale a bar's length would mean nothing, so only its end is drawn.

unset key
if (value_log) { set grid xtics ytics }
start(i) = value_log ? mid(i) : 0
plot for [i=1:series_count] data index i - 1 \
        using (mid(i)):(row(i)):(start(i)):(mid(i)):(row(i) - 0.32):(row(i) + 0.32) \
        with boxxyerror fillcolor rgb tint(i) fillstyle solid noborder, \
    for [i=1:series_count] data index i - 1 using (mid(i)):(row(i)):(low(i)):(high(i)) \
        with xerrorbars linecolor rgb colour(i) linewidth 1.4 pointtype marker(i) pointsize 0.9
