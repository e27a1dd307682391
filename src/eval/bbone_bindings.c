#include "eval/bbone_bindings.h"

#include <limits.h>

#include "eval/surface_cache.h"
#include "rig/bbone.h"

/* The cached value of a block of bindings, with one element per binding. All members are links. */
typedef struct split_binding {
    const pt_armature *armature;
    const pt_mesh *source_mesh;
    const pt_vertex_group *source_groups;
    const pt_mesh *mesh;
    const pt_vertex_group *groups;
} split_binding;

#define LINK(member) offsetof(split_binding, member)
static const pt_block_type split_bindings_type = PT_BLOCK_TYPE(
    split_binding, LINK(armature), LINK(source_mesh), LINK(source_groups), LINK(mesh), LINK(groups));

/* How one vertex group's weights are split; zeroed if they are not. A point p of the mesh lies
 * dot(gradient, p) + offset segments from the head. */
typedef struct segment_mapping {
    int segments;
    int first_group; /* that of the segment joint at the head */
    pt_vec3 gradient;
    float offset;
} segment_mapping;

/* A mapping for each group. NULL if memory runs out. */
static const segment_mapping *make_mappings(const pt_armature *armature, const pt_vertex_group *groups,
                                            pt_arena *arena)
{
    segment_mapping *mappings = pt_arena_allocate_zeroed(arena, pt_count(groups) + 1, sizeof *mappings);
    int next_group = pt_count(groups);
    for (int i = 0; mappings && i < pt_count(groups); i++) {
        const pt_bone *bone = &armature->bones[pt_armature_find(armature, groups[i].bone)];
        const int joints = pt_bbone_joint_count(bone);
        if (joints > 0) {
            const pt_affine *m = &groups[i].inverse_bind;
            const pt_vec3 step = pt_vec3_scale(pt_vec3_normalize(bone->tail),
                                               (float)(joints - 1) / pt_vec3_length(bone->tail));
            const pt_vec3 gradient = {pt_vec3_dot(step, m->x), pt_vec3_dot(step, m->y),
                                      pt_vec3_dot(step, m->z)};
            mappings[i] = (segment_mapping){joints - 1, next_group, gradient, pt_vec3_dot(step, m->origin)};
            next_group += joints;
        }
    }
    return mappings;
}

/* A segment joint's inverse bind undoes its transform at rest, so the curve's shape there moves nothing. */
static bool append_segment_groups(split_binding *binding)
{
    const pt_armature *armature = binding->armature;
    const int own_count = pt_count(binding->groups);
    for (int i = 0; i < own_count; i++) {
        pt_transform rest[PT_MAX_SEGMENT_JOINTS];
        const int joints =
            pt_bbone_rest_joints(armature, pt_armature_find(armature, binding->groups[i].bone), rest);
        if (joints == 0) {
            continue;
        }
        const int first = pt_count(binding->groups);
        pt_vertex_group *groups = pt_block_resize(binding->groups, &pt_vertex_groups_type, first + joints);
        if (!groups) {
            return false;
        }
        binding->groups = groups;
        for (int k = 0; k < joints; k++) {
            const pt_affine joint = pt_affine_from_transform(&rest[k]);
            pt_affine inverse = PT_AFFINE_IDENTITY;
            pt_affine_invert(&joint, &inverse);
            groups[first + k] = (pt_vertex_group){pt_block_retain(groups[i].bone),
                                                  pt_affine_mul(&inverse, &groups[i].inverse_bind), k + 1};
        }
    }
    return true;
}

/* Appends at most two influences, and returns how many. */
static int split_influence(const segment_mapping *mapping, pt_vec3 position, float weight, pt_influence *out)
{
    const float coordinate =
        pt_clampf(pt_vec3_dot(mapping->gradient, position) + mapping->offset, 0, (float)mapping->segments);
    const int joint = (int)coordinate;
    const float next_weight = weight * (coordinate - (float)joint);
    out[0] = (pt_influence){mapping->first_group + joint, weight - next_weight};
    if (next_weight > 0) {
        out[1] = (pt_influence){mapping->first_group + joint + 1, next_weight};
    }
    return next_weight > 0 ? 2 : 1;
}

/* The plain groups go first, which keeps them all in ascending order. */
static int split_vertex(const pt_surface *surface, const segment_mapping *mappings, int vertex,
                        pt_influence *out)
{
    const pt_influence *first = surface->influences + surface->influence_starts[vertex];
    const pt_influence *end = surface->influences + surface->influence_starts[vertex + 1];
    const pt_vec3 position = pt_surface_position(surface, vertex);
    int count = 0;
    for (const pt_influence *own = first; own < end; own++) {
        if (mappings[own->group].segments == 0) {
            out[count++] = *own;
        }
    }
    for (const pt_influence *own = first; own < end; own++) {
        if (mappings[own->group].segments > 0) {
            count += split_influence(&mappings[own->group], position, own->weight, out + count);
        }
    }
    return count;
}

/* A vertex that no triangle uses may name a group that is not there. It gets the first. */
static bool split_surface(pt_surface *surface, const pt_surface_usage *usage, const segment_mapping *mappings)
{
    const int vertices = pt_surface_vertex_count(surface);
    const int64_t capacity = 2 * (int64_t)pt_count(surface->influences);
    int *starts = pt_block_create(&pt_ints_type, vertices + 1);
    pt_influence *influences =
        capacity < INT_MAX ? pt_block_create(&pt_influences_type, (int)capacity) : NULL;
    if (!starts || !influences) {
        pt_block_release(starts);
        pt_block_release(influences);
        return false;
    }
    for (int vertex = 0; vertex < vertices; vertex++) {
        pt_influence *out = influences + starts[vertex];
        *out = (pt_influence){0, 1};
        const bool used = usage->is_vertex_used[vertex];
        starts[vertex + 1] = starts[vertex] + (used ? split_vertex(surface, mappings, vertex, out) : 1);
    }
    pt_surface_set_influences(surface, starts,
                              pt_block_resize(influences, &pt_influences_type, starts[vertices]));
    return true;
}

static bool needs_split(const pt_surface_usage *usage, const segment_mapping *mappings)
{
    const int *entries = usage->entries;
    bool needs = false;
    for (int i = 0; i < pt_count(entries); i++) {
        needs |= entries[i] > 0 && mappings[entries[i] - 1].segments > 0;
    }
    return needs;
}

static bool same_mapping(const segment_mapping *a, const segment_mapping *b)
{
    return a->segments == b->segments && a->first_group == b->first_group &&
           pt_vec3_equal(a->gradient, b->gradient) && a->offset == b->offset;
}

/* One binding while its mesh is being split. */
typedef struct mesh_splitter {
    split_binding *binding;
    const segment_mapping *mappings;
    const split_binding *old; /* the binding's previous split, or NULL */
    const segment_mapping *old_mappings;
} mesh_splitter;

/* The previous split of a surface, if that is still valid; otherwise NULL. */
static const pt_surface *reusable_surface(const mesh_splitter *job, int index, const pt_surface_usage *usage)
{
    if (!job->old || index >= pt_count(job->old->source_mesh->surfaces)) {
        return NULL;
    }
    const pt_surface *before = &job->old->source_mesh->surfaces[index];
    const pt_surface *now = &job->binding->source_mesh->surfaces[index];
    bool same = before->positions == now->positions && before->indices == now->indices &&
                before->influence_starts == now->influence_starts && before->influences == now->influences;
    for (int i = 0; same && i < pt_count(usage->entries); i++) {
        const int group = usage->entries[i] - 1;
        same = group < 0 || same_mapping(&job->old_mappings[group], &job->mappings[group]);
    }
    return same ? &job->old->mesh->surfaces[index] : NULL;
}

/* NULL if memory runs out. */
static pt_surface *edit_surfaces(const mesh_splitter *job)
{
    pt_binding holder = {.mesh = job->binding->mesh};
    pt_surface *surfaces = pt_binding_edit_surfaces(&holder);
    job->binding->mesh = holder.mesh;
    if (surfaces && job->old && job->old->mesh->surfaces) {
        /* The surfaces that are reused then need no packing. */
        pt_block_inherit_cache(surfaces, job->old->mesh->surfaces);
    }
    return surfaces;
}

static bool split_surfaces(const mesh_splitter *job)
{
    const pt_mesh *source = job->binding->source_mesh;
    const pt_surface_usage *const *usage = pt_mesh_surface_usage(source);
    pt_surface *surfaces = NULL;
    for (int i = 0; usage && i < pt_count(source->surfaces); i++) {
        if (!needs_split(usage[i], job->mappings)) {
            continue;
        }
        surfaces = surfaces ? surfaces : edit_surfaces(job);
        if (!surfaces) {
            return false;
        }
        const pt_surface *reusable = reusable_surface(job, i, usage[i]);
        if (reusable) {
            pt_surface_set_influences(&surfaces[i], pt_block_retain(reusable->influence_starts),
                                      pt_block_retain(reusable->influences));
        } else if (!split_surface(&surfaces[i], usage[i], job->mappings)) {
            return false;
        }
    }
    return usage != NULL;
}

/* `old` is the binding's previous split, or NULL. */
static bool split_mesh(split_binding *binding, const split_binding *old)
{
    pt_arena scratch = {0};
    mesh_splitter job = {binding, make_mappings(binding->armature, binding->source_groups, &scratch), NULL,
                         NULL};
    if (old && old->source_groups) {
        job.old = old;
        job.old_mappings = make_mappings(old->armature, old->source_groups, &scratch);
    }
    const bool good = job.mappings && (!job.old || job.old_mappings) && split_surfaces(&job);
    pt_arena_release(&scratch);
    return good;
}

/* Bindings that share their groups, or their groups and their mesh, go on sharing them. */
static bool split_or_share(split_binding *bindings, int index, const split_binding *old)
{
    split_binding *binding = &bindings[index];
    const split_binding *similar = NULL;
    for (const split_binding *earlier = bindings; earlier < binding; earlier++) {
        const bool is_better = !similar || earlier->source_mesh == binding->source_mesh;
        similar = is_better && earlier->source_groups == binding->source_groups ? earlier : similar;
    }
    if (similar) {
        pt_block_release(binding->groups);
        binding->groups = pt_block_retain(similar->groups);
    } else if (!append_segment_groups(binding)) {
        return false;
    }
    if (!similar || similar->source_mesh != binding->source_mesh) {
        return split_mesh(binding, index < pt_count(old) ? &old[index] : NULL);
    }
    pt_block_release(binding->mesh);
    binding->mesh = pt_block_retain(similar->mesh);
    return true;
}

static bool is_split_of(const split_binding *split, const pt_object *object)
{
    bool same = pt_count(split) == pt_count(object->bindings);
    for (int i = 0; same && i < pt_count(split); i++) {
        same = split[i].armature == object->armature && split[i].source_mesh == object->bindings[i].mesh &&
               split[i].source_groups == object->bindings[i].groups;
    }
    return same;
}

static bool refresh_split(const void **value, void *context)
{
    const pt_object *object = *(const pt_object **)context;
    const split_binding *old = *value;
    if (is_split_of(old, object)) {
        return true;
    }
    split_binding *fresh = pt_block_create(&split_bindings_type, pt_count(object->bindings));
    bool good = fresh != NULL;
    for (int i = 0; good && i < pt_count(fresh); i++) {
        const pt_binding *source = &object->bindings[i];
        fresh[i] =
            (split_binding){object->armature, source->mesh, source->groups, source->mesh, source->groups};
        pt_block_retain_links(&split_bindings_type, &fresh[i]);
        good = !source->groups || split_or_share(fresh, i, old);
    }
    *value = good ? fresh : old;
    pt_block_release(good ? old : fresh);
    return good;
}

/* A copy of the object's bindings with the split meshes and groups. NULL if memory runs out. */
static const pt_binding *split_bindings_of(const pt_object *object)
{
    const split_binding *split = pt_block_refresh_cache(object->bindings, refresh_split, &object);
    pt_binding *bindings = split ? pt_block_create(&pt_bindings_type, pt_count(split)) : NULL;
    for (int i = 0; split && i < pt_count(bindings); i++) {
        bindings[i] = object->bindings[i];
        bindings[i].mesh = split[i].mesh;
        bindings[i].groups = split[i].groups;
        pt_block_retain_links(&pt_bindings_type, &bindings[i]);
    }
    pt_block_release(split);
    return bindings;
}

const pt_binding *const *pt_document_skinned_bindings(const pt_document *document)
{
    const pt_binding **skinned = pt_block_create(&pt_links_type, pt_count(document->objects));
    for (int i = 0; i < pt_count(skinned); i++) {
        const pt_object *object = &document->objects[i];
        if (i > 0 && object->armature == object[-1].armature && object->bindings == object[-1].bindings) {
            skinned[i] = pt_block_retain(skinned[i - 1]);
        } else if (pt_count(object->bindings) > 0 && pt_bbone_joint_total(object->armature) > 0) {
            skinned[i] = split_bindings_of(object);
        } else {
            skinned[i] = pt_block_retain(object->bindings);
        }
        if (object->bindings && !skinned[i]) {
            pt_block_release(skinned);
            return NULL;
        }
    }
    return skinned;
}
