# Stretches along each row: the shares of a whole, or a worker's timeline. The series from
# first_marks on are events.

spans = "for [i=1:first_marks - 1] data index i - 1 \
    using (low(i)):(row(i)):(low(i)):(high(i)):(row(i) - 0.34):(row(i) + 0.34) \
    with boxxyerror fillcolor rgb colour(i) fillstyle solid noborder title series_name[i]"
events = "for [i=first_marks:series_count] data index i - 1 using (mid(i)):(row(i)) \
    with points linecolor rgb colour(i) pointtype marker(i) pointsize 0.6 title series_name[i]"
if (first_marks > series_count) {
    eval "plot ".spans
} else {
    eval "plot ".(first_marks > 1 ? spans.", " : "").events
}
