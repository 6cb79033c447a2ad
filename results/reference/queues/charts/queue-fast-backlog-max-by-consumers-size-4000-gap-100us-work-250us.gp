# A chart of report.html. heist replaces it unless you edit it. 977b8480d8eef2191d9b7f4b2e8d16f2
# To redraw it, in this folder: gnuplot queue-fast-backlog-max-by-consumers-size-4000-gap-100us-work-250us.gp

reset session
set encoding utf8
name = "queue-fast-backlog-max-by-consumers-size-4000-gap-100us-work-250us"
heading = "queue-fast: backlog max against consumers"
detail = "size=4000 capacity=1024 gap=100us work=250us"
at_label = "consumers"
row_axis_label = ""
value_label = "backlog max"
value_scale = 1
value_min = real(1.4640857); value_max = real(1398.82522); value_log = 10
at_min = real(0.65); at_max = real(8.35); at_log = 0
width = 720
height = 420
left_margin = 78
right_margin = 190
top_margin = 62

series_count = 2
array series_name[series_count]; array series_look[series_count]; array series_dashed[series_count]
series_look[1] = 6; series_dashed[1] = 0; series_name[1] = "fibers, 2 threads"
series_look[2] = 4; series_dashed[2] = 0; series_name[2] = "stealing, 2 threads"
first_marks = 3

tic_count = 4
array tic_at[tic_count]; array tic_label[tic_count]
tic_at[1] = 1; tic_label[1] = "1"
tic_at[2] = 2; tic_label[2] = "2"
tic_at[3] = 4; tic_label[3] = "4"
tic_at[4] = 8; tic_label[4] = "8"

row_count = 0

# The style of every chart. Lengths are pixels of the SVG.

data = name.".dat"
across(pixels) = pixels / real(width)
down(pixels) = 1 - pixels / real(height)

# Looks, from the Okabe-Ito and Tol palettes for colour-blind readers. Markers differ too, for
# print in grey. In order: plain, serial, shared, stealing, stealing-eager, fibers, tbb, openmp,
# rayon, java, go; eight for other names; then guide, work, scheduling, idle, blocked, faster,
# slower and unchanged.
array colours[27] = [0x000000, 0x808080, 0xE69F00, 0x0072B2, 0x56B4E9, 0x009E73, 0xCC79A7, \
    0x882255, 0xD55E00, 0x999933, 0x332288, \
    0x44AA99, 0xAA4499, 0x117733, 0xCC6677, 0xBB8800, 0x6699CC, 0x661100, 0x556677, \
    0x999999, 0x4477AA, 0xEE7733, 0xCCCCCC, 0xAA3377, 0x0072B2, 0xD55E00, 0x666666]
array markers[27] = [4, 6, 5, 7, 9, 13, 11, 15, 8, 12, 10, \
    7, 5, 9, 13, 11, 14, 3, 2, \
    1, 7, 5, 6, 9, 11, 9, 7]
colour(i) = colours[series_look[i]]
marker(i) = markers[series_look[i]]
# The colour of series i, mixed with white.
paler(c) = 255 - (255 - c) * 2 / 5
tint(i) = paler(colour(i) / 65536) * 65536 + paler(colour(i) / 256 % 256) * 256 + \
    paler(colour(i) % 256)

# The columns of the data file, which has one block for each series.
at(i) = column(1)
row(i) = column(2)
mid(i) = column(3) / value_scale
low(i) = column(4) / value_scale
high(i) = column(5) / value_scale

# The command that makes an axis logarithmic. Few decades get tics at 2 and 5 as well.
log_axis(axis) = sprintf("set logscale %s %d", axis, value_log).( \
    value_log == 10 && value_max / value_min < 1000 \
    ? sprintf("; set for [e=-9:12] %stics add (10.0**e, 2 * 10.0**e, 5 * 10.0**e)", axis) : "")

# Names are text: without noenhanced, _ and ^ would be markup.
set terminal svg size width,height font "sans-serif,12" noenhanced background "white"
set output name.".svg"

set lmargin at screen across(left_margin)
set rmargin at screen across(width - right_margin)
set tmargin at screen down(top_margin)
set bmargin at screen down(height - 58)
set label 1 heading at screen across(14), screen down(19) left font "sans-serif Bold,14"
set label 2 detail at screen across(14), screen down(40) left font ",11" textcolor rgb "#555555"

set border 3 linecolor rgb "#444444"
set tics out nomirror scale 0.6,0.3 textcolor rgb "#222222"
set style line 100 linecolor rgb "#E4E4E4" linewidth 1 dashtype solid
set errorbars 1
set pointintervalbox 0
set key at screen across(width - right_margin + 8), screen down(top_margin) left top \
    Left reverse samplen 2.5 spacing 1.3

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

# The same chart for slides and for papers.

set terminal pngcairo size width * 3 / 2, height * 3 / 2 font "sans-serif,12" fontscale 1.125 \
    linewidth 1.5 pointscale 1.8 noenhanced background "white"
set output name.".png"
replot

set terminal pdfcairo size width / 96.0, height / 96.0 font "sans-serif,12" fontscale 0.5625 \
    linewidth 1.1 pointscale 0.9 noenhanced background "white"
set output name.".pdf"
replot
unset output
