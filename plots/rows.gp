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
