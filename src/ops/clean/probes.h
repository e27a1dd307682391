/* Probes: the points at which the error of a reduced action is measured. Each joint has one at its head, and
 * three more about where its skin is, which show the twist and the rotation of a leaf that move no joint. */
#ifndef PT_OPS_CLEAN_PROBES_H
#define PT_OPS_CLEAN_PROBES_H

#include "ops/clean/clip.h"
#include "ops/clean/vector_affine.h"

enum { PT_PROBES_PER_NODE = 4 };

/* One node's probes, in the lanes of a vector. */
typedef struct pt_probe_set {
    pt_float4 x, y, z;
} pt_probe_set;

static inline pt_probe_set pt_probe_set_moved(const pt_vector_affine *m, const pt_probe_set *set)
{
    return (pt_probe_set){m->x[0] * set->x + m->y[0] * set->y + m->z[0] * set->z + m->origin[0],
                          m->x[1] * set->x + m->y[1] * set->y + m->z[1] * set->z + m->origin[1],
                          m->x[2] * set->x + m->y[2] * set->y + m->z[2] * set->z + m->origin[2]};
}

/* Among the sets of probes, a node's own comes first, if it has one, and then those of all its descendants.
 */
typedef struct pt_probe_span {
    int first, own_end, end;
} pt_probe_span;

/* The arrays are in the clip's arena. */
typedef struct pt_probes {
    pt_probe_set *sets; /* each in its node's space */
    int count;
    pt_probe_span *spans; /* one for each node */
} pt_probes;

/* False if memory runs out. */
bool pt_probes_place(pt_probes *probes, pt_clip *clip);

/* For a curve of weights: how far each weight of 1 moves a vertex at most, in world units. 0 for an
 * expression. */
void pt_probes_measure_morphs(const pt_clip *clip, const pt_curve *curve, float *distances);

#endif
