/* Measuring the mannequin's posed skin by its vertices alone. Parts are told apart by where their vertices
 * are in the T-pose, and the mannequin must be the first object. */
#ifndef MANNEQUIN_SKIN_H
#define MANNEQUIN_SKIN_H

#include "base/box.h"
#include "support/posed_vertices.h"

#define WHOLE_BODY ((pt_box){{-1, -1, -1}, {1, 2, 1}})
#define LEFT_HAND ((pt_box){{0.74F, 1, -1}, {1, 2, 1}})
#define RIGHT_HAND ((pt_box){{-1, 1, -1}, {-0.74F, 2, 1}})
#define RIGHT_PALM ((pt_box){{-0.8F, 1, -1}, {-0.72F, 2, 1}})
#define RIGHT_ELBOW ((pt_box){{-0.52F, 1, -1}, {-0.4F, 2, 1}})
#define LEFT_FOOT ((pt_box){{0, -1, -1}, {1, 0.07F, 1}})
#define RIGHT_FOOT ((pt_box){{-1, -1, -1}, {0, 0.07F, 1}})
#define LEFT_KNEE ((pt_box){{0, 0.4F, -1}, {1, 0.6F, 1}})
#define RIGHT_KNEE ((pt_box){{-1, 0.4F, -1}, {0, 0.6F, 1}})
#define THIGHS ((pt_box){{-1, 0.45F, -1}, {1, 0.85F, 1}})
#define PELVIS ((pt_box){{-1, 0.72F, -1}, {1, 1, 1}})
#define JAW ((pt_box){{-0.06F, 1.5F, 0.04F}, {0.06F, 1.58F, 1}})

/* A new block of the posed vertices of a part. */
static inline pt_vec3 *part_vertices(fixture *at, pt_box part)
{
    static const pt_block_type points_type = {.element_size = sizeof(pt_vec3)};
    fixture plain;
    fixture_open(&plain);
    const float *rest = vertices_at_rest(&plain);
    const float *posed = vertices_at(at, at->editor.time);
    pt_vec3 *points = pt_block_create(&points_type, pt_count(rest) / 3);
    int count = 0;
    for (int i = 0; i < pt_count(rest); i += 3) {
        const pt_vec3 point = {rest[i], rest[i + 1], rest[i + 2]};
        if (pt_vec3_equal(pt_vec3_min(pt_vec3_max(point, part.low), part.high), point)) {
            points[count++] = (pt_vec3){posed[i], posed[i + 1], posed[i + 2]};
        }
    }
    assert_true(count > 0);
    pt_block_release(rest);
    pt_block_release(posed);
    fixture_close(&plain);
    return pt_block_resize(points, &points_type, count);
}

static inline pt_box part_bounds(fixture *at, pt_box part)
{
    const pt_vec3 *points = part_vertices(at, part);
    pt_box bounds = PT_BOX_EMPTY;
    for (int i = 0; i < pt_count(points); i++) {
        pt_box_include(&bounds, points[i]);
    }
    pt_block_release(points);
    return bounds;
}

/* Between the nearest two vertices. */
static inline float part_distance(fixture *at, pt_box first, pt_box second)
{
    const pt_vec3 *a = part_vertices(at, first);
    const pt_vec3 *b = part_vertices(at, second);
    float least = INFINITY;
    for (int i = 0; i < pt_count(a); i++) {
        for (int k = 0; k < pt_count(b); k++) {
            if (fabsf(a[i].x - b[k].x) < least) {
                least = pt_minf(pt_vec3_distance(a[i], b[k]), least);
            }
        }
    }
    pt_block_release(a);
    pt_block_release(b);
    return least;
}

#endif
