# A chart of report.html. heist replaces it unless you edit it. 2c839f5d5087c78bbee55b1cab4522eb
# To redraw it, in this folder: gnuplot sleepers-schedulers.gp

reset session
set encoding utf8
name = "sleepers-schedulers"
heading = "sleepers: time by scheduler"
detail = "size=100 sleep=10s; 8 threads"
at_label = ""
row_axis_label = ""
value_label = "time (s)"
value_scale = 1
value_min = real(0); value_max = real(136.503874); value_log = 0
at_min = real(0); at_max = real(1); at_log = 0
width = 720
height = 204
left_margin = 76.9
right_margin = 140.7
top_margin = 62

series_count = 3
array series_name[series_count]; array series_look[series_count]; array series_dashed[series_count]
series_look[1] = 6; series_dashed[1] = 0; series_name[1] = ""
series_look[2] = 3; series_dashed[2] = 0; series_name[2] = ""
series_look[3] = 4; series_dashed[3] = 0; series_name[3] = ""
first_marks = 4

tic_count = 0

row_count = 3
array row_label[row_count]; array row_note[row_count]
row_label[1] = "fibers"; row_note[1] = "10.0 s, undecided"
row_label[2] = "shared"; row_note[2] = "130 s, undecided"
row_label[3] = "stealing"; row_note[3] = "130 s, undecided"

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

# The frame of a chart with one labelled row for each setting, and values that run to the right.

set yrange [row_count - 0.4 : -0.6]
set y2range [row_count - 0.4 : -0.6]
set ytics () scale 0
set y2tics () scale 0 textcolor rgb "#444444"
do for [i=1:row_count] {
    set ytics add (row_label[i] i - 1)
    set y2tics add (row_note[i] i - 1)
}
set xlabel value_label offset 0,0.2
set xrange [value_min:value_max]
set format x "%g"
if (value_log) { eval log_axis("x") }
set grid xtics back linestyle 100
set key at screen across(6), screen down(52) left top vertical maxrows 1 samplen 1.5 width 1

# Settings side by side. On a log scale a bar's length would mean nothing, so only its end is drawn.

unset key
if (value_log) { set grid xtics ytics }
start(i) = value_log ? mid(i) : 0
plot for [i=1:series_count] data index i - 1 \
        using (mid(i)):(row(i)):(start(i)):(mid(i)):(row(i) - 0.32):(row(i) + 0.32) \
        with boxxyerror fillcolor rgb tint(i) fillstyle solid noborder, \
    for [i=1:series_count] data index i - 1 using (mid(i)):(row(i)):(low(i)):(high(i)) \
        with xerrorbars linecolor rgb colour(i) linewidth 1.4 pointtype marker(i) pointsize 0.9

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
