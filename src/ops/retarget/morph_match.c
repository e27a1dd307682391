#include "ops/retarget/morph_match.h"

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

/* The index of the morph with this name among the first `count`, or -1. The search starts at `first_guess`,
 * since names may repeat. */
static int find_morph(const pt_mesh *mesh, int count, const char *name, int first_guess)
{
    for (int i = 0; name && i < count; i++) {
        const char *own = pt_mesh_morph_name(mesh, (first_guess + i) % count);
        if (own && strcmp(own, name) == 0) {
            return (first_guess + i) % count;
        }
    }
    return -1;
}

/* `rows` is a link to rows of `their_width` numbers. A morph that they lack gets its number from `missing`,
 * or 0 if that is NULL. */
static bool reorder_rows(const float **rows, int their_width, const pt_binding *ours,
                         const pt_binding *theirs, const float *missing)
{
    const int width = pt_count(ours->morph_weights);
    const int count = pt_count(*rows) / their_width;
    float *values =
        (int64_t)count * width < INT32_MAX ? pt_block_create(&pt_floats_type, count * width) : NULL;
    if (!values) {
        return false;
    }
    for (int morph = 0; morph < width; morph++) {
        const int from = find_morph(theirs->mesh, their_width, pt_mesh_morph_name(ours->mesh, morph), morph);
        const float fallback = missing ? missing[morph] : 0;
        for (int row = 0; row < count; row++) {
            values[row * width + morph] = from < 0 ? fallback : (*rows)[row * their_width + from];
        }
    }
    pt_block_release(*rows);
    *rows = values;
    return true;
}

static bool reorder(pt_curve *curve, const pt_binding *ours, const pt_binding *theirs)
{
    const bool good = reorder_rows(&curve->values, curve->width, ours, theirs, ours->morph_weights) &&
                      (!curve->tangents || reorder_rows(&curve->tangents, curve->width, ours, theirs, NULL));
    curve->width = pt_count(ours->morph_weights);
    return good;
}

bool pt_match_morphs(const pt_curve **curves, const pt_bone_match *match, const pt_binding *ours,
                     const pt_binding *theirs)
{
    for (int i = 0; i < pt_count(*curves); i++) {
        const pt_curve *curve = &(*curves)[i];
        const pt_binding *own =
            curve->path.property == PT_MORPH_WEIGHTS ? find_binding(ours, curve->path.bone) : NULL;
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
