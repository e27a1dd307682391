/* The finished mesh. It is built as its left half and then mirrored. */
#ifndef MANNEQUIN_FIGURE_H
#define MANNEQUIN_FIGURE_H

#include <stdint.h>

#include "base/vec3.h"

enum { MAX_INFLUENCES = 4, FULL_WEIGHT = 255, MAX_FIGURE_VERTICES = 65535, MAX_FIGURE_TRIANGLES = 131072 };

/* Heaviest first. The weights sum to FULL_WEIGHT, and an unused slot is all zero. */
typedef struct pt_skin_weights {
    uint8_t bones[MAX_INFLUENCES];
    uint8_t weights[MAX_INFLUENCES];
} pt_skin_weights;

/* The morph targets. */
enum { BLINK, SMILE, MOUTH_OPEN, BLINK_LEFT, BLINK_RIGHT, TARGET_COUNT };

/* What a morph target adds to a vertex. */
typedef struct pt_target_offset {
    pt_vec3 position, normal;
} pt_target_offset;

typedef struct pt_figure_vertex {
    pt_vec3 position, normal;
    pt_vec3 colour; /* sRGB, 0..255 */
    pt_skin_weights skin;
    pt_target_offset offsets[TARGET_COUNT];
} pt_figure_vertex;

typedef struct pt_figure {
    int vertex_count, triangle_count;
    pt_figure_vertex vertices[MAX_FIGURE_VERTICES];
    uint16_t triangles[MAX_FIGURE_TRIANGLES][3];
} pt_figure;

void pt_figure_add_vertex(pt_figure *figure, pt_figure_vertex vertex);
void pt_figure_add_triangle(pt_figure *figure, int a, int b, int c);

/* Joins the last `rings` runs of `sides` vertices into a tube. Each ring runs counter-clockwise as seen from
 * the next. */
void pt_figure_stitch(pt_figure *figure, int rings, int sides);

/* Adds the right half, which shares the vertices whose x is 0, and gives each side its own blink. */
void pt_figure_mirror(pt_figure *figure);

#endif
