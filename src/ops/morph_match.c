#include "ops/morph_match.h"

#include <string.h>

/* NULL if no mesh with named morphs is on that bone. */
static const pt_binding *find_binding(const pt_binding *bindings, const char *node)
{
    for (int i = 0; i < pt_count(bindings); i++) {
        if (bindings[i].mesh->morph_names && strcmp(bindings[i].node, node) == 0) {
            return &bindings[i];
        }
    }
    return NULL;
}

/* -1 if none of the first `count` has the name. The one in the same place goes first, since names may repeat.
 */
static int find_morph(const pt_mesh *mesh, int count, const char *name, int place)
{
    for (int i = 0; name && i < count; i++) {
        const char *own = pt_mesh_morph_name(mesh, (place + i) % count);
        if (own && strcmp(own, name) == 0) {
            return (place + i) % count;
        }
    }
    return -1;
}

static bool reorder(pt_curve *curve, const pt_binding *ours, const pt_binding *theirs)
{
    const int width = pt_count(ours->morph_weights);
    const int rows = pt_count(curve->values) / curve->width;
    float *values = (int64_t)rows * width < INT32_MAX ? pt_block_create(&pt_floats_type, rows * width) : NULL;
    if (!values) {
        return false;
    }
    for (int morph = 0; morph < width; morph++) {
        const int from = find_morph(theirs->mesh, curve->width, pt_mesh_morph_name(ours->mesh, morph), morph);
        for (int row = 0; row < rows; row++) {
            const bool is_slope = curve->interpolation == PT_CUBIC && row % 3 != 1;
            const float still = is_slope ? 0 : ours->morph_weights[morph];
            values[row * width + morph] = from < 0 ? still : curve->values[row * curve->width + from];
        }
    }
    pt_block_release(curve->values);
    curve->values = values;
    curve->width = width;
    return true;
}

bool pt_match_morphs(const pt_curve **curves, const pt_bone_match *match, const pt_binding *ours,
                     const pt_binding *theirs)
{
    for (int i = 0; i < pt_count(*curves); i++) {
        const pt_curve *curve = &(*curves)[i];
        const pt_binding *own =
            curve->property == PT_MORPH_WEIGHTS ? find_binding(ours, curve->target) : NULL;
        const int twin = own ? match->their_twin[pt_armature_find(match->ours, own->node)] : PT_NO_BONE;
        const pt_binding *source =
            twin == PT_NO_BONE ? NULL : find_binding(theirs, match->theirs->bones[twin].name);
        if (!source || pt_count(own->morph_weights) == 0) {
            continue;
        }
        pt_curve *edited = pt_block_edit(*curves);
        *curves = edited ? edited : *curves;
        if (!edited || !reorder(&edited[i], own, source)) {
            return false;
        }
    }
    return true;
}
