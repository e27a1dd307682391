#include "render/overlay/camera_frame.h"

static const pt_rgba EDGE = {170, 170, 170, 110};

enum { OUTSIDE_PERCENT = 45 }; /* of its brightness */

/* The pixels between the picture's edges and the frame, at the left and right and at the top and bottom. */
static pt_point margins_of(const pt_picture *picture, float aspect)
{
    const float width = pt_minf((float)picture->width, (float)picture->height * aspect);
    return (pt_point){floorf(((float)picture->width - width) / 2),
                      floorf(pt_maxf((float)picture->height - width / aspect, 0) / 2)};
}

/* `fraction` is how much of each half of a side is drawn, from its corner. */
static void draw_outline(const pt_gizmo_canvas *canvas, float aspect, float fraction)
{
    pt_picture *picture = canvas->picture;
    const pt_point margin = margins_of(picture, aspect);
    const pt_point middle = {(float)picture->width / 2, (float)picture->height / 2};
    const pt_pen pen = {picture, EDGE, 1, canvas->dots};
    for (int corner = 0; corner < 4; corner++) {
        const pt_point at = {corner & 1 ? (float)picture->width - margin.x - 0.5F : margin.x + 0.5F,
                             corner & 2 ? (float)picture->height - margin.y - 0.5F : margin.y + 0.5F};
        pt_pen_line(&pen, at, (pt_point){at.x + (middle.x - at.x) * fraction, at.y});
        pt_pen_line(&pen, at, (pt_point){at.x, at.y + (middle.y - at.y) * fraction});
    }
}

static void darken(pt_picture *picture, int left, int top, int width, int height)
{
    for (int y = top; y < top + height; y++) {
        pt_rgba *row = picture->pixels + y * picture->width;
        for (int x = left; x < left + width; x++) {
            row[x] = (pt_rgba){(uint8_t)(row[x].r * OUTSIDE_PERCENT / 100),
                               (uint8_t)(row[x].g * OUTSIDE_PERCENT / 100),
                               (uint8_t)(row[x].b * OUTSIDE_PERCENT / 100), row[x].a};
        }
    }
    if (width > 0 && height > 0) {
        pt_picture_mark_used(picture, left, top, left + width - 1, top + height - 1);
    }
}

void pt_camera_frame_draw(const pt_gizmo_canvas *canvas, float aspect)
{
    pt_picture *picture = canvas->picture;
    const pt_point margin = margins_of(picture, aspect);
    const int columns = (int)margin.x;
    const int rows = (int)margin.y;
    if (!canvas->dots) {
        darken(picture, 0, 0, columns, picture->height);
        darken(picture, picture->width - columns, 0, columns, picture->height);
        darken(picture, 0, 0, picture->width, rows);
        darken(picture, 0, picture->height - rows, picture->width, rows);
    }
    draw_outline(canvas, aspect, 1);
}

void pt_camera_frame_draw_corners(const pt_gizmo_canvas *canvas, float aspect)
{
    draw_outline(canvas, aspect, 0.12F);
}
