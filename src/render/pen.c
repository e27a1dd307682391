/* Each shape is a signed distance, sampled only along the part of each row that it can touch. */
#include "render/pen.h"

#include "base/vec3.h"

typedef struct distance_shape {
    int corner_count;
    pt_point corners[3]; /* their hull, grown by `margin`, holds the shape */
    float margin;
    float radius;
    float (*distance)(const struct distance_shape *, pt_point);
} distance_shape;

static float length_of(float x, float y)
{
    return sqrtf(x * x + y * y);
}

static float distance_to_segment(pt_point from, pt_point to, pt_point p)
{
    const pt_point along = {to.x - from.x, to.y - from.y};
    const float square = along.x * along.x + along.y * along.y;
    const float factor =
        square > 0 ? pt_clampf(((p.x - from.x) * along.x + (p.y - from.y) * along.y) / square, 0, 1) : 0;
    return length_of(p.x - from.x - along.x * factor, p.y - from.y - along.y * factor);
}

static float distance_to_line(const distance_shape *line, pt_point p)
{
    return distance_to_segment(line->corners[0], line->corners[1], p) - line->margin;
}

static float distance_to_ring(const distance_shape *ring, pt_point p)
{
    return fabsf(length_of(p.x - ring->corners[0].x, p.y - ring->corners[0].y) - ring->radius) -
           (ring->margin - ring->radius);
}

static float distance_to_triangle(const distance_shape *triangle, pt_point p)
{
    float nearest = INFINITY;
    int on_the_left = 0;
    for (int i = 0; i < 3; i++) {
        const pt_point from = triangle->corners[i];
        const pt_point to = triangle->corners[(i + 1) % 3];
        nearest = pt_minf(distance_to_segment(from, to, p), nearest);
        on_the_left += (to.x - from.x) * (p.y - from.y) > (to.y - from.y) * (p.x - from.x);
    }
    return on_the_left % 3 == 0 ? -nearest : nearest;
}

static uint8_t mix(uint8_t under, uint8_t over, float factor)
{
    return (uint8_t)((float)under + ((float)over - (float)under) * factor + 0.5F);
}

static void blend_pixel(const pt_pen *pen, pt_rgba *pixel, float distance)
{
    if (pen->dotting) {
        *pixel = distance <= 0 && pen->colour.a >= pixel->a ? pen->colour : *pixel;
        return;
    }
    const float factor = pt_clampf(0.5F - distance, 0, 1) * (float)pen->colour.a / 255;
    *pixel = (pt_rgba){mix(pixel->r, pen->colour.r, factor), mix(pixel->g, pen->colour.g, factor),
                       mix(pixel->b, pen->colour.b, factor), mix(pixel->a, 255, factor)};
}

/* The least and the greatest x of the hull between two heights. */
static void find_span(const distance_shape *drawn, float top, float bottom, float *left, float *right)
{
    *left = INFINITY;
    *right = -INFINITY;
    for (int i = 0; i < drawn->corner_count; i++) {
        const pt_point a = drawn->corners[i];
        const pt_point b = drawn->corners[(i + 1) % drawn->corner_count];
        if (pt_maxf(a.y, b.y) < top || pt_minf(a.y, b.y) > bottom) {
            continue;
        }
        for (int end = 0; end < 2; end++) {
            const float factor =
                a.y == b.y ? (float)end : pt_clampf(((end ? bottom : top) - a.y) / (b.y - a.y), 0, 1);
            *left = pt_minf(a.x + (b.x - a.x) * factor, *left);
            *right = pt_maxf(a.x + (b.x - a.x) * factor, *right);
        }
    }
}

static void draw(const pt_pen *pen, const distance_shape *drawn)
{
    pt_picture *picture = pen->picture;
    const float reach = drawn->margin + 1;
    float top = INFINITY;
    float bottom = -INFINITY;
    for (int i = 0; i < drawn->corner_count; i++) {
        top = pt_minf(drawn->corners[i].y - reach, top);
        bottom = pt_maxf(drawn->corners[i].y + reach, bottom);
    }
    const int end_row = (int)pt_clampf(bottom + 1, 0, (float)picture->height);
    for (int row = (int)pt_clampf(top, 0, (float)picture->height); row < end_row; row++) {
        const float y = (float)row + 0.5F;
        float left = 0;
        float right = 0;
        find_span(drawn, y - reach, y + reach, &left, &right);
        const int first = (int)pt_clampf(left - reach, 0, (float)picture->width);
        const int end = (int)pt_clampf(right + reach + 1, 0, (float)picture->width);
        for (int column = first; column < end; column++) {
            blend_pixel(pen, &picture->pixels[row * picture->width + column],
                        drawn->distance(drawn, (pt_point){(float)column + 0.5F, y}));
        }
        if (first < end) {
            pt_picture_mark_used(picture, first, row, end - 1, row);
        }
    }
}

void pt_pen_pixel(const pt_pen *pen, int x, int y)
{
    blend_pixel(pen, &pen->picture->pixels[y * pen->picture->width + x], -1);
    pt_picture_mark_used(pen->picture, x, y, x, y);
}

void pt_pen_line(const pt_pen *pen, pt_point from, pt_point to)
{
    draw(pen, &(distance_shape){2, {from, to}, pen->width / 2, 0, distance_to_line});
}

/* Dashes stop after a few picture sizes, which bounds the cost of a very long line. */
void pt_pen_dashed_line(const pt_pen *pen, pt_point from, pt_point to, float dash)
{
    const float length = length_of(to.x - from.x, to.y - from.y);
    const float seen = pt_minf(length, 2 * (float)(pen->picture->width + pen->picture->height));
    for (int i = 0; (float)i * 2 * dash < seen; i++) {
        const float start = (float)i * 2 * dash / length;
        const float end = pt_minf(start + pt_maxf(dash - pen->width, 0) / length, 1);
        pt_pen_line(pen, (pt_point){from.x + (to.x - from.x) * start, from.y + (to.y - from.y) * start},
                    (pt_point){from.x + (to.x - from.x) * end, from.y + (to.y - from.y) * end});
    }
}

void pt_pen_ring(const pt_pen *pen, pt_point centre, float radius)
{
    draw(pen, &(distance_shape){1, {centre}, radius + pen->width / 2, radius, distance_to_ring});
}

void pt_pen_triangle(const pt_pen *pen, pt_point a, pt_point b, pt_point c)
{
    draw(pen, &(distance_shape){3, {a, b, c}, 0, 0, distance_to_triangle});
}
