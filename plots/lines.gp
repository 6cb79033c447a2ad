# A value against a swept setting, with error bars. Dashed series are ideals and predictions.

set xlabel at_label offset 0,0.2
set xrange [at_min:at_max]
if (at_log) { set logscale x }
set xtics ()
unset mxtics
do for [i=1:tic_count] { set xtics add (tic_label[i] tic_at[i]) }

set ylabel value_label
set yrange [value_min:value_max]
set format y "%g"
if (value_log) { eval log_axis("y") }
set grid xtics ytics back linestyle 100

# Neighbours differ in their dashes, so that curves which coincide can both be seen.
set dashtype 2 (10,8); set dashtype 3 (22,7); set dashtype 4 (16,7,3,7); set dashtype 5 (4,6)
dash(i) = series_dashed[i] ? 2 + (i - 1) % 4 : 1
plot for [i=1:series_count] data index i - 1 using (at(i)):(mid(i)):(low(i)):(high(i)) \
        with yerrorbars linecolor rgb colour(i) linewidth 1.1 pointtype -1 notitle, \
    for [i=1:series_count] data index i - 1 using (at(i)):(mid(i)) with linespoints \
        linecolor rgb colour(i) linewidth 1.6 dashtype dash(i) \
        pointtype (series_dashed[i] ? -1 : marker(i)) pointsize 0.9 title series_name[i]
