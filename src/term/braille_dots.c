#include "term/braille_dots.h"

#include <string.h>

#include "term/cells.h"

enum { HALF_COVERED = 120, BARELY_COVERED = 56 };

/* The difference in depth, in pixel widths and beyond what the slope explains, that separates two surfaces.
 */
#define BREAK_DEPTH 1.75F
#define DEEP_BREAK_DEPTH 4.0F /* the difference from which the gap is twice as wide */
#define RELIEF_DEPTH 4.5F     /* the difference, to pixels a few away, that counts as relief */
#define CREASE_COSINE (-0.1F) /* between the normals on either side of a sharp fold */
#define MIN_DENSITY 0.3F
#define SOLID_INK 0.6F /* the fraction of the range of lumas from which every dot is set */

typedef struct dot_canvas {
    const pt_braille_source *source;
    int width, height;
    uint8_t *dots;
} dot_canvas;

typedef struct pixel_offset {
    int x, y;
} pixel_offset;

/* The four pixels beside a pixel, then the four at its corners. */
static const pixel_offset neighbours[8] = {{1, 0}, {0, 1},  {-1, 0}, {0, -1},
                                           {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};

/* Past the picture's edge, the edge's own pixel: a model that is cut off gets no outline there. */
static int pixel_at(const dot_canvas *canvas, int x, int y)
{
    return pt_clamp(y, 0, canvas->height - 1) * canvas->width + pt_clamp(x, 0, canvas->width - 1);
}

static int coverage(const dot_canvas *canvas, int x, int y)
{
    return canvas->source->picture->pixels[pixel_at(canvas, x, y)].a;
}

/* Whether a pixel is the most covered across something too thin to fill half of any. */
static bool is_ridge(const dot_canvas *canvas, int x, int y, pixel_offset across)
{
    const int before = coverage(canvas, x - across.x, y - across.y);
    const int after = coverage(canvas, x + across.x, y + across.y);
    const int here = coverage(canvas, x, y);
    return here > before && here >= after && before + here + after < 2 * HALF_COVERED;
}

static bool is_body(const dot_canvas *canvas, int x, int y)
{
    const int here = coverage(canvas, x, y);
    if (here >= HALF_COVERED || here < BARELY_COVERED) {
        return here >= HALF_COVERED;
    }
    for (int side = 0; side < 8; side++) {
        if (coverage(canvas, x + neighbours[side].x, y + neighbours[side].y) >= HALF_COVERED) {
            return false;
        }
    }
    return is_ridge(canvas, x, y, neighbours[0]) || is_ridge(canvas, x, y, neighbours[1]);
}

static void trace_silhouette(const dot_canvas *canvas)
{
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            canvas->dots[y * canvas->width + x] = is_body(canvas, x, y) ? PT_DOT_BODY : 0;
        }
    }
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            uint8_t *dot = &canvas->dots[y * canvas->width + x];
            for (int side = 0; side < 4 && *dot == PT_DOT_BODY; side++) {
                if (!canvas->dots[pixel_at(canvas, x + neighbours[side].x, y + neighbours[side].y)]) {
                    *dot |= PT_DOT_LINE;
                }
            }
        }
    }
}

static bool has_surface(const dot_canvas *canvas, int pixel)
{
    return (canvas->dots[pixel] & PT_DOT_BODY) && isfinite(canvas->source->depths[pixel]);
}

/* Pixel widths by which a surface recedes in one step. */
static float slope(pt_vec3 normal, pixel_offset step)
{
    return (normal.x * (float)step.x - normal.y * (float)step.y) / pt_maxf(fabsf(normal.z), 0.25F);
}

/* The depth that equals a pixel's width. On a smooth surface, depth rises by this width times the normals'
 * slope. */
static float estimate_pixel_width(const dot_canvas *canvas)
{
    const float *depths = canvas->source->depths;
    const pt_vec3 *normals = canvas->source->normals;
    int histogram[1 << 10] = {0}; /* by a float's exponent and the two bits after it */
    int total = 0;
    for (int pixel = 0; pixel < canvas->width * canvas->height; pixel++) {
        for (int side = 0; side < 2 && has_surface(canvas, pixel); side++) {
            const pixel_offset step = neighbours[side];
            const int next = pixel_at(canvas, pixel % canvas->width + step.x, pixel / canvas->width + step.y);
            const float rise = fabsf(slope(pt_vec3_lerp(normals[pixel], normals[next], 0.5F), step));
            if (has_surface(canvas, next) && rise > 0.2F &&
                pt_vec3_dot(normals[pixel], normals[next]) > 0.8F) {
                const float width = fabsf(depths[next] - depths[pixel]) / rise;
                uint32_t bits;
                memcpy(&bits, &width, sizeof bits);
                histogram[bits >> 21 & 1023]++;
                total++;
            }
        }
    }
    uint32_t median = 0;
    for (int below = histogram[0]; 2 * below < total; below += histogram[median]) {
        median++;
    }
    const uint32_t bits = median << 21 | 1U << 20;
    float width;
    memcpy(&width, &bits, sizeof width);
    return width;
}

/* Where one surface hides another, or folds sharply, the nearer side gets a line and the further a gap. */
static void trace_between(const dot_canvas *canvas, int x, int y, pixel_offset step, float pixel_width)
{
    const float *depths = canvas->source->depths;
    const pt_vec3 *normals = canvas->source->normals;
    const int front = pixel_at(canvas, x, y);
    const int back = pixel_at(canvas, x + step.x, y + step.y);
    if (!has_surface(canvas, back) || depths[back] <= depths[front]) {
        return;
    }
    const float rounding = 1e-4F * fabsf(depths[front]);
    const float explained =
        pt_maxf(pt_maxf(slope(normals[back], step), 0.5F * slope(normals[front], step)), 0);
    const float excess = depths[back] - depths[front] - rounding - explained * pixel_width;
    const bool folds = pt_vec3_dot(normals[front], normals[back]) < CREASE_COSINE;
    if (!folds && excess <= BREAK_DEPTH * pixel_width) {
        return;
    }
    canvas->dots[front] |= PT_DOT_LINE;
    canvas->dots[back] |= PT_DOT_CLEAR;
    if (excess > DEEP_BREAK_DEPTH * pixel_width) {
        const int beyond = pixel_at(canvas, x + 2 * step.x, y + 2 * step.y);
        canvas->dots[beyond] |=
            has_surface(canvas, beyond) && depths[beyond] > depths[front] ? PT_DOT_CLEAR : 0;
    }
}

/* Marks what stands out from the surfaces around it, or lies behind them (after Luft and others, "Image
 * enhancement by unsharp masking the depth buffer", 2006). */
static void find_relief(const dot_canvas *canvas, int x, int y, float pixel_width)
{
    const float *depths = canvas->source->depths;
    const int pixel = y * canvas->width + x;
    const float threshold = RELIEF_DEPTH * pixel_width + 1e-4F * fabsf(depths[pixel]);
    int balance = 0;
    for (int side = 0; side < 8; side++) {
        const int distance = side < 4 ? 4 : 3;
        const int other =
            pixel_at(canvas, x + distance * neighbours[side].x, y + distance * neighbours[side].y);
        if (has_surface(canvas, other)) {
            const float rise = depths[other] - depths[pixel];
            const float explained =
                slope(canvas->source->normals[pixel], neighbours[side]) * (float)distance * pixel_width;
            balance += rise > threshold + pt_maxf(explained, 0);
            balance -= rise < -threshold + pt_minf(explained, 0);
        }
    }
    if (balance != 0) {
        canvas->dots[pixel] |= balance > 0 ? PT_DOT_RAISED : PT_DOT_SUNKEN;
    }
}

static void trace_contours(const dot_canvas *canvas)
{
    const float pixel_width = estimate_pixel_width(canvas);
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            if (!has_surface(canvas, y * canvas->width + x)) {
                continue;
            }
            find_relief(canvas, x, y, pixel_width);
            for (int side = 0; side < 4; side++) {
                trace_between(canvas, x, y, neighbours[side], pixel_width);
            }
        }
    }
}

/* The lumas between which most of the model lies. */
static void find_luma_range(const dot_canvas *canvas, int *low, int *high)
{
    int histogram[256] = {0};
    int total = 0;
    for (int pixel = 0; pixel < canvas->width * canvas->height; pixel++) {
        if (canvas->dots[pixel] & PT_DOT_BODY) {
            histogram[pt_luma(canvas->source->picture->pixels[pixel])]++;
            total++;
        }
    }
    *low = 0;
    for (int below = histogram[0]; 20 * below < total; below += histogram[*low]) {
        ++*low;
    }
    *high = 255;
    for (int above = histogram[255]; 20 * above < total; above += histogram[*high]) {
        --*high;
    }
}

static bool is_beside_line(const dot_canvas *canvas, int x, int y)
{
    int flags = 0;
    for (int side = 0; side < 4; side++) {
        flags |= canvas->dots[pixel_at(canvas, x + neighbours[side].x, y + neighbours[side].y)];
    }
    return flags & PT_DOT_LINE;
}

/* Denser beside lines, so that thin limbs are solid and not a scatter of dots. */
static void shade(const dot_canvas *canvas)
{
    static const uint8_t bayer[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    int low;
    int high;
    find_luma_range(canvas, &low, &high);
    const float middle = 0.5F * (float)(low + high);
    const float spread = (float)pt_max(high - low, 24);
    const float direction = canvas->source->light_background ? -1 : 1;
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            const int pixel = y * canvas->width + x;
            const int flags = canvas->dots[pixel];
            if ((flags & (PT_DOT_BODY | PT_DOT_LINE | PT_DOT_CLEAR)) != PT_DOT_BODY) {
                continue;
            }
            const float luma = (float)pt_luma(canvas->source->picture->pixels[pixel]);
            const float ink = pt_clampf(0.5F + direction * (luma - middle) / spread, 0, 1);
            const float density = MIN_DENSITY * (is_beside_line(canvas, x, y) ? 2.0F : 1.0F) +
                                  (1 - MIN_DENSITY) * ink / SOLID_INK;
            const float max_density = flags & PT_DOT_SUNKEN ? 0.5F : 1;
            if ((flags & PT_DOT_RAISED) ||
                pt_minf(density, max_density) * 16 > (float)bayer[y % 4][x % 4] + 0.5F) {
                canvas->dots[pixel] |= PT_DOT_SHADE;
            }
        }
    }
}

static void draw_overlay(const dot_canvas *canvas)
{
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            const int priority = canvas->source->overlay->pixels[y * canvas->width + x].a;
            if (priority == 0) {
                continue;
            }
            canvas->dots[y * canvas->width + x] |= PT_DOT_OVERLAY;
            const int erased = priority >= PT_OVERLAY_STRONGEST ? PT_DOT_SHADE | PT_DOT_LINE : PT_DOT_SHADE;
            for (int side = 0; side < 8 && priority >= PT_OVERLAY_STRONG; side++) {
                canvas->dots[pixel_at(canvas, x + neighbours[side].x, y + neighbours[side].y)] &=
                    (uint8_t)~erased;
            }
        }
    }
}

void pt_braille_dots_classify(const pt_braille_source *source, uint8_t *dots)
{
    dot_canvas canvas = {
        .source = source, .width = source->picture->width, .height = source->picture->height};
    canvas.dots = dots;
    trace_silhouette(&canvas);
    trace_contours(&canvas);
    shade(&canvas);
    if (source->overlay) {
        draw_overlay(&canvas);
    }
}
