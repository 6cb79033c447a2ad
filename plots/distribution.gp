# The runs of each cell, with a tick at the median and a band over its interval. The series before
# first_marks hold the medians, and the others the runs.

unset key
set grid xtics ytics
plot for [i=1:first_marks - 1] data index i - 1 \
        using (mid(i)):(row(i)):(low(i)):(high(i)):(row(i) - 0.36):(row(i) + 0.36) \
        with boxxyerror fillcolor rgb tint(i) fillstyle solid 0.6 noborder, \
    for [i=first_marks:series_count] data index i - 1 using (mid(i)):(row(i)) \
        with points linecolor rgb colour(i) pointtype marker(i) pointsize 0.5, \
    for [i=1:first_marks - 1] data index i - 1 using (mid(i)):(row(i) - 0.42):(0):(0.84) \
        with vectors nohead linecolor rgb "#000000" linewidth 1.6
