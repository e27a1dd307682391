/* A log-log plot of error against iteration count, as a picture or as text. */
#ifndef PT_RENDER_LOG_PLOT_H
#define PT_RENDER_LOG_PLOT_H

#include "base/buffer.h"
#include "base/picture.h"

typedef struct pt_plot_curve {
    const char *name; /* in lower case; its first letter marks the curve in text */
    const float *values;
} pt_plot_curve;

typedef struct pt_plot {
    const char *x_title, *y_title; /* in lower case */
    int value_count;               /* of each curve, for counts from 0 */
    int lowest_power;              /* of ten, at the bottom; the top is 1 */
    int curve_count;               /* up to 6 */
    const pt_plot_curve *curves;
} pt_plot;

pt_status pt_plot_draw(const pt_plot *plot, int width, int height, pt_picture *picture, pt_error *error);

/* Lines of ASCII that fit 76 columns. */
void pt_plot_write_text(const pt_plot *plot, pt_buffer *text);

#endif
