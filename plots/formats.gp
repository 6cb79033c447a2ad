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
