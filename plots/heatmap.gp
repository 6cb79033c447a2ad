# A value over two settings. The first series fills the cells; a second one frames some of them.

unset key
unset border
set tics scale 0
set xlabel at_label offset 0,0.2
set ylabel row_axis_label
set xrange [-0.5:tic_count - 0.5]
set yrange [-0.5:row_count - 0.5]
set xtics ()
set ytics ()
do for [i=1:tic_count] { set xtics add (tic_label[i] tic_at[i]) }
do for [i=1:row_count] { set ytics add (row_label[i] i - 1) }

# Viridis, which keeps its order in grey and for colour-blind readers. Bright is low.
set palette defined (0 "#FDE725", 1 "#5EC962", 2 "#21918C", 3 "#3B528B", 4 "#440154") maxcolors 48
set cbrange [value_min:value_max]
set colorbox user origin screen across(width - right_margin + 14), screen down(height - 58) \
    size screen across(16), screen 1 - down(height - 58 - top_margin) noborder
set label 3 value_label at screen across(width - 20), graph 0.5 center rotate by 90
set format cb "%g"
if (value_log) { eval log_axis("cb") }
share(v) = value_log ? log(v / value_min) / log(value_max / value_min) \
                     : (v - value_min) / (value_max - value_min)
ink(v) = share(v) < 0.45 ? 0x000000 : 0xFFFFFF
figure(v) = sprintf(v >= 100 ? "%.0f" : "%.3g", v)

plot data index 0 using (at(1)):(row(1)):(0.485):(0.47):(mid(1)) \
        with boxxyerror fillcolor palette fillstyle solid noborder, \
    data index 0 using (at(1)):(row(1)):(figure(mid(1))):(ink(mid(1))) \
        with labels font ",11" textcolor rgb variable, \
    data index series_count - 1 using (at(1)):(row(1)):(0.485):(0.47) \
        with boxxyerror fillstyle empty linecolor rgb (series_count > 1 ? "#000000" : "#FFFFFF") \
        linewidth 2
