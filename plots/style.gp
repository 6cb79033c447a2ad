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
