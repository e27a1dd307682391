#include "term/braille_dots.h"

#include <string.h>

enum { HALF_COVERED = 120, BARELY_COVERED = 56 };

/* Pixel widths of depth, beyond what the slope explains, that part two surfaces. */
#define BREAK_DEPTH 1.75F
#define DEEP_BREAK_DEPTH 4.0F /* from which the gap is twice as wide */
#define RELIEF_DEPTH 4.5F     /* likewise, between a pixel and those a few away */
#define CREASE_COSINE (-0.1F) /* between the normals on either side of a sharp fold */
#define LEAST_DENSITY 0.3F
#define SOLID_INK 0.6F /* the share of the range of lumas from which every dot is set */

typedef struct canvas {
    const pt_braille_source *source;
    int width, height;
    uint8_t *dots;
} canvas;

typedef struct offset {
    int x, y;
} offset;

/* The four beside a pixel, then the four at its corners. */
static const offset neighbours[8] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};

/* Past the picture's edge, the edge's own pixel: a model that is cut off gets no outline there. */
static int pixel_at(const canvas *on, int x, int y)
{
    return pt_clamp(y, 0, on->height - 1) * on->width + pt_clamp(x, 0, on->width - 1);
}

static int coverage(const canvas *on, int x, int y)
{
    return on->source->picture->pixels[pixel_at(on, x, y)].a;
}

/* Whether a pixel is the most covered across something too thin to fill half of any. */
static bool is_ridge(const canvas *on, int x, int y, offset across)
{
    const int before = coverage(on, x - across.x, y - across.y);
    const int after = coverage(on, x + across.x, y + across.y);
    const int here = coverage(on, x, y);
    return here > before && here >= after && before + here + after < 2 * HALF_COVERED;
}

static bool is_body(const canvas *on, int x, int y)
{
    const int here = coverage(on, x, y);
    if (here >= HALF_COVERED || here < BARELY_COVERED) {
        return here >= HALF_COVERED;
    }
    for (int side = 0; side < 8; side++) {
        if (coverage(on, x + neighbours[side].x, y + neighbours[side].y) >= HALF_COVERED) {
            return false;
        }
    }
    return is_ridge(on, x, y, neighbours[0]) || is_ridge(on, x, y, neighbours[1]);
}

static void trace_silhouette(const canvas *on)
{
    for (int y = 0; y < on->height; y++) {
        for (int x = 0; x < on->width; x++) {
            on->dots[y * on->width + x] = is_body(on, x, y) ? PT_DOT_BODY : 0;
        }
    }
    for (int y = 0; y < on->height; y++) {
        for (int x = 0; x < on->width; x++) {
            uint8_t *dot = &on->dots[y * on->width + x];
            for (int side = 0; side < 4 && *dot == PT_DOT_BODY; side++) {
                if (!on->dots[pixel_at(on, x + neighbours[side].x, y + neighbours[side].y)]) {
                    *dot |= PT_DOT_LINE;
                }
            }
        }
    }
}

static bool has_surface(const canvas *on, int pixel)
{
    return (on->dots[pixel] & PT_DOT_BODY) && isfinite(on->source->depths[pixel]);
}

/* Pixel widths by which a surface recedes in one step. */
static float slope(pt_vec3 normal, offset step)
{
    return (normal.x * (float)step.x - normal.y * (float)step.y) / pt_maxf(fabsf(normal.z), 0.25F);
}

/* The depth that equals a pixel's width. On smooth ground the depths rise by that times the normals' slope.
 */
static float estimate_pixel_width(const canvas *on)
{
    const float *depths = on->source->depths;
    const pt_vec3 *normals = on->source->normals;
    int tally[1 << 10] = {0}; /* by a float's exponent and the two bits after it */
    int total = 0;
    for (int pixel = 0; pixel < on->width * on->height; pixel++) {
        for (int side = 0; side < 2 && has_surface(on, pixel); side++) {
            const offset step = neighbours[side];
            const int next = pixel_at(on, pixel % on->width + step.x, pixel / on->width + step.y);
            const float rise = fabsf(slope(pt_vec3_lerp(normals[pixel], normals[next], 0.5F), step));
            if (has_surface(on, next) && rise > 0.2F && pt_vec3_dot(normals[pixel], normals[next]) > 0.8F) {
                const float width = fabsf(depths[next] - depths[pixel]) / rise;
                uint32_t bits;
                memcpy(&bits, &width, sizeof bits);
                tally[bits >> 21 & 1023]++;
                total++;
            }
        }
    }
    uint32_t median = 0;
    for (int below = tally[0]; 2 * below < total; below += tally[median]) {
        median++;
    }
    const uint32_t bits = median << 21 | 1U << 20;
    float width;
    memcpy(&width, &bits, sizeof width);
    return width;
}

/* Where one surface hides another, or folds sharply, the nearer side gets a line and the further a gap. */
static void trace_between(const canvas *on, int x, int y, offset step, float pixel_width)
{
    const float *depths = on->source->depths;
    const pt_vec3 *normals = on->source->normals;
    const int front = pixel_at(on, x, y);
    const int back = pixel_at(on, x + step.x, y + step.y);
    if (!has_surface(on, back) || depths[back] <= depths[front]) {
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
    on->dots[front] |= PT_DOT_LINE;
    on->dots[back] |= PT_DOT_CLEAR;
    if (excess > DEEP_BREAK_DEPTH * pixel_width) {
        const int beyond = pixel_at(on, x + 2 * step.x, y + 2 * step.y);
        on->dots[beyond] |= has_surface(on, beyond) && depths[beyond] > depths[front] ? PT_DOT_CLEAR : 0;
    }
}

/* Marks what stands out from the surfaces around it, or lies behind them (after Luft and others, "Image
 * enhancement by unsharp masking the depth buffer", 2006). */
static void find_relief(const canvas *on, int x, int y, float pixel_width)
{
    const float *depths = on->source->depths;
    const int pixel = y * on->width + x;
    const float least = RELIEF_DEPTH * pixel_width + 1e-4F * fabsf(depths[pixel]);
    int balance = 0;
    for (int side = 0; side < 8; side++) {
        const int reach = side < 4 ? 4 : 3;
        const int other = pixel_at(on, x + reach * neighbours[side].x, y + reach * neighbours[side].y);
        if (has_surface(on, other)) {
            const float rise = depths[other] - depths[pixel];
            const float explained =
                slope(on->source->normals[pixel], neighbours[side]) * (float)reach * pixel_width;
            balance += rise > least + pt_maxf(explained, 0);
            balance -= rise < -least + pt_minf(explained, 0);
        }
    }
    if (balance != 0) {
        on->dots[pixel] |= balance > 0 ? PT_DOT_RAISED : PT_DOT_SUNKEN;
    }
}

static void trace_contours(const canvas *on)
{
    const float pixel_width = estimate_pixel_width(on);
    for (int y = 0; y < on->height; y++) {
        for (int x = 0; x < on->width; x++) {
            if (!has_surface(on, y * on->width + x)) {
                continue;
            }
            find_relief(on, x, y, pixel_width);
            for (int side = 0; side < 4; side++) {
                trace_between(on, x, y, neighbours[side], pixel_width);
            }
        }
    }
}

/* The lumas between which most of the model lies. */
static void find_luma_range(const canvas *on, int *low, int *high)
{
    int tally[256] = {0};
    int total = 0;
    for (int pixel = 0; pixel < on->width * on->height; pixel++) {
        if (on->dots[pixel] & PT_DOT_BODY) {
            tally[pt_luma(on->source->picture->pixels[pixel])]++;
            total++;
        }
    }
    *low = 0;
    for (int below = tally[0]; 20 * below < total; below += tally[*low]) {
        ++*low;
    }
    *high = 255;
    for (int above = tally[255]; 20 * above < total; above += tally[*high]) {
        --*high;
    }
}

static bool is_beside_line(const canvas *on, int x, int y)
{
    int flags = 0;
    for (int side = 0; side < 4; side++) {
        flags |= on->dots[pixel_at(on, x + neighbours[side].x, y + neighbours[side].y)];
    }
    return flags & PT_DOT_LINE;
}

/* Denser beside lines, so that thin limbs are solid and not a scatter of dots. */
static void shade(const canvas *on)
{
    static const uint8_t bayer[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    int low;
    int high;
    find_luma_range(on, &low, &high);
    const float middle = 0.5F * (float)(low + high);
    const float spread = (float)pt_max(high - low, 24);
    const float direction = on->source->light_background ? -1 : 1;
    for (int y = 0; y < on->height; y++) {
        for (int x = 0; x < on->width; x++) {
            const int pixel = y * on->width + x;
            const int flags = on->dots[pixel];
            if ((flags & (PT_DOT_BODY | PT_DOT_LINE | PT_DOT_CLEAR)) != PT_DOT_BODY) {
                continue;
            }
            const float luma = (float)pt_luma(on->source->picture->pixels[pixel]);
            const float ink = pt_clampf(0.5F + direction * (luma - middle) / spread, 0, 1);
            const float density = LEAST_DENSITY * (is_beside_line(on, x, y) ? 2.0F : 1.0F) +
                                  (1 - LEAST_DENSITY) * ink / SOLID_INK;
            const float most = flags & PT_DOT_SUNKEN ? 0.5F : 1;
            if ((flags & PT_DOT_RAISED) || pt_minf(density, most) * 16 > (float)bayer[y % 4][x % 4] + 0.5F) {
                on->dots[pixel] |= PT_DOT_SHADE;
            }
        }
    }
}

static void draw_marks(const canvas *on)
{
    for (int y = 0; y < on->height; y++) {
        for (int x = 0; x < on->width; x++) {
            const int priority = on->source->marks->pixels[y * on->width + x].a;
            if (priority == 0) {
                continue;
            }
            on->dots[y * on->width + x] |= PT_DOT_OVERLAY;
            const int erased = priority >= PT_OVERLAY_STRONGEST ? PT_DOT_SHADE | PT_DOT_LINE : PT_DOT_SHADE;
            for (int side = 0; side < 8 && priority >= PT_OVERLAY_STRONG; side++) {
                on->dots[pixel_at(on, x + neighbours[side].x, y + neighbours[side].y)] &= (uint8_t)~erased;
            }
        }
    }
}

void pt_braille_dots_classify(const pt_braille_source *source, uint8_t *dots)
{
    canvas on = {.source = source, .width = source->picture->width, .height = source->picture->height};
    on.dots = dots;
    trace_silhouette(&on);
    trace_contours(&on);
    shade(&on);
    if (source->marks) {
        draw_marks(&on);
    }
}
