/* The files of plots/ and assets/, which the build compiles in (Embed.cmake). */
#ifndef HARNESS_REPORT_ASSETS_H
#define HARNESS_REPORT_ASSETS_H

extern const char asset_style_gp[], asset_rows_gp[], asset_formats_gp[];
extern const char asset_lines_gp[], asset_bars_gp[], asset_distribution_gp[], asset_spans_gp[],
    asset_ratios_gp[], asset_heatmap_gp[];
extern const char asset_page_css[], asset_page_js[];

#endif
