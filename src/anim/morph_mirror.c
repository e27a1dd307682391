#include "anim/morph_mirror.h"

#include "anim/curve_edit.h"
#include "rig/side_names.h"

enum { UNPAIRED = -1 };

static const char *node_name_at(const void *bindings, int index)
{
    return ((const pt_binding *)bindings)[index].node;
}

static const char *target_name_at(const void *mesh, int index)
{
    return pt_mesh_morph_name(mesh, index);
}

/* The name with its side swapped, or the name itself if it has no side. Valid until the buffer changes. */
static const char *mirrored_name(const char *name, const pt_name_list *others, pt_buffer *buffer)
{
    buffer->size = 0;
    return pt_name_mirror_among(name, others, buffer) ? pt_buffer_text(buffer) : name;
}

static int find_target(const pt_binding *binding, const char *name)
{
    for (int target = 0; target < pt_count(binding->morph_weights); target++) {
        const char *own = pt_mesh_morph_name(binding->mesh, target);
        if (own && strcmp(own, name) == 0) {
            return target;
        }
    }
    return UNPAIRED;
}

/* The first mesh on a node that has so many targets, or NULL. */
static const pt_binding *find_binding(const pt_binding *bindings, const char *node, int target_count)
{
    for (int i = 0; i < pt_count(bindings); i++) {
        if (pt_count(bindings[i].morph_weights) == target_count && strcmp(bindings[i].node, node) == 0) {
            return &bindings[i];
        }
    }
    return NULL;
}

/* The target whose name is the mirror of this name. */
static int find_mirrored_target(const pt_binding *binding, const char *name, pt_buffer *scratch)
{
    const pt_name_list names = {pt_count(binding->morph_weights), target_name_at, binding->mesh};
    return find_target(binding, mirrored_name(name, &names, scratch));
}

static void pair_within_mesh(const pt_binding *binding, int *targets, pt_buffer *scratch)
{
    const int count = pt_count(binding->morph_weights);
    for (int target = 0; target < count; target++) {
        targets[target] = target;
    }
    for (int target = 0; target < count; target++) {
        const char *name = pt_mesh_morph_name(binding->mesh, target);
        const int twin = name && pt_name_side(name) ? find_mirrored_target(binding, name, scratch) : UNPAIRED;
        if (twin != UNPAIRED && targets[target] == target && targets[twin] == twin) {
            targets[target] = twin;
            targets[twin] = target;
        }
    }
}

/* False unless each target has a counterpart of its own in the other mesh. */
static bool pair_across_meshes(const pt_binding *binding, const pt_binding *other, int *targets,
                               pt_buffer *scratch)
{
    for (int target = 0; target < pt_count(binding->morph_weights); target++) {
        const char *name = pt_mesh_morph_name(binding->mesh, target);
        if (!name || find_target(binding, name) != target) {
            return false;
        }
        targets[target] = find_mirrored_target(other, name, scratch);
        if (targets[target] == UNPAIRED) {
            return false;
        }
    }
    return true;
}

bool pt_morph_mirror_create(pt_morph_mirror *mirror, const pt_binding *bindings, const pt_binding *binding,
                            pt_arena *arena)
{
    const int count = pt_count(binding->morph_weights);
    mirror->targets = pt_arena_allocate(arena, count, sizeof *mirror->targets);
    if (!mirror->targets) {
        return false;
    }
    pt_buffer scratch = {0};
    const pt_name_list nodes = {pt_count(bindings), node_name_at, bindings};
    mirror->twin = pt_name_side(binding->node)
                       ? find_binding(bindings, mirrored_name(binding->node, &nodes, &scratch), count)
                       : NULL;
    if (!mirror->twin || !pair_across_meshes(binding, mirror->twin, mirror->targets, &scratch)) {
        mirror->twin = binding;
        pair_within_mesh(binding, mirror->targets, &scratch);
    }
    const bool good = !scratch.failed;
    pt_buffer_release(&scratch);
    return good;
}

/* Replaces a block of rows, which may be NULL, by one in which column i has moved to targets[i]. */
static bool permute_columns(const float **rows, const int *targets, int width)
{
    if (!*rows) {
        return true;
    }
    float *permuted = pt_block_create(&pt_floats_type, pt_count(*rows));
    if (!permuted) {
        return false;
    }
    for (int row = 0; row < pt_count(permuted); row += width) {
        for (int column = 0; column < width; column++) {
            permuted[row + targets[column]] = (*rows)[row + column];
        }
    }
    pt_block_release(*rows);
    *rows = permuted;
    return true;
}

static bool mirror_curve(const pt_binding *bindings, pt_curve *curve, pt_arena *arena)
{
    const pt_binding *binding = find_binding(bindings, curve->path.bone, curve->width);
    if (!binding) {
        return true;
    }
    pt_morph_mirror mirror;
    if (!pt_morph_mirror_create(&mirror, bindings, binding, arena)) {
        return false;
    }
    pt_text_link_assign(&curve->path.bone, mirror.twin->node);
    return permute_columns(&curve->values, mirror.targets, curve->width) &&
           permute_columns(&curve->tangents, mirror.targets, curve->width);
}

bool pt_mirror_morph_curves(const pt_binding *bindings, const pt_curve **curves, pt_arena *arena)
{
    pt_curve *own = pt_curves_edit(curves);
    bool good = own != NULL;
    for (int i = 0; good && i < pt_count(own); i++) {
        good = own[i].path.property != PT_MORPH_WEIGHTS || mirror_curve(bindings, &own[i], arena);
    }
    return good;
}
