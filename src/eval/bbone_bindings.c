#include "eval/bbone_bindings.h"

#include <limits.h>
#include <string.h>

#include "rig/bendy.h"
#include "skin/packed_surface.h"

static const pt_block_type segmented_type =
    PT_BLOCK_TYPE(pt_bbone_bindings, offsetof(pt_bbone_bindings, armature),
                  offsetof(pt_bbone_bindings, source), offsetof(pt_bbone_bindings, bindings));

/* How one vertex group's weights are split; zeroed if they are not. A point p of the mesh lies
 * dot(slope, p) + offset segments from the head. */
typedef struct ruler {
    int segments;
    int first_group; /* that of the segment joint at the head */
    pt_vec3 slope;
    float offset;
} ruler;

typedef struct splitter {
    const pt_object *object; /* whose segmented bindings, if it has any, are those from before */
    pt_binding *bindings;    /* being made */
    pt_arena scratch;
    pt_error *error;
} splitter;

static bool fits(const pt_bbone_bindings *segmented, const pt_object *object)
{
    return segmented && segmented->armature == object->armature && segmented->source == object->bindings;
}

const pt_binding *pt_object_skinned_bindings(const pt_object *object)
{
    return fits(object->segmented, object) ? object->segmented->bindings : object->bindings;
}

/* One a group. NULL if memory runs out. */
static const ruler *make_rulers(const pt_armature *armature, const pt_vertex_group *groups, pt_arena *arena)
{
    ruler *rulers = pt_arena_allocate_zeroed(arena, pt_count(groups) + 1, sizeof *rulers);
    int next_group = pt_count(groups);
    for (int i = 0; rulers && i < pt_count(groups); i++) {
        const pt_bone *bone = &armature->bones[pt_armature_find(armature, groups[i].bone)];
        const int joints = pt_bendy_joint_count(bone);
        if (joints > 0) {
            const pt_affine *m = &groups[i].inverse_bind;
            const pt_vec3 step = pt_vec3_scale(pt_vec3_normalize(bone->tail),
                                               (float)(joints - 1) / pt_vec3_length(bone->tail));
            const pt_vec3 slope = {pt_vec3_dot(step, m->x), pt_vec3_dot(step, m->y), pt_vec3_dot(step, m->z)};
            rulers[i] = (ruler){joints - 1, next_group, slope, pt_vec3_dot(step, m->origin)};
            next_group += joints;
        }
    }
    return rulers;
}

/* A segment joint's inverse bind undoes its place at rest, so the curve's shape there moves nothing. */
static bool append_segment_groups(const pt_armature *armature, pt_binding *binding)
{
    const int own_count = pt_count(binding->groups);
    for (int i = 0; i < own_count; i++) {
        pt_transform rest[PT_MAX_SEGMENT_JOINTS];
        const int joints =
            pt_bendy_joints(armature, NULL, pt_armature_find(armature, binding->groups[i].bone), rest);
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
static int split_influence(const ruler *rule, pt_vec3 position, float weight, pt_influence *out)
{
    const float place =
        pt_clampf(pt_vec3_dot(rule->slope, position) + rule->offset, 0, (float)rule->segments);
    const int joint = (int)place;
    const float ahead = weight * (place - (float)joint);
    out[0] = (pt_influence){rule->first_group + joint, weight - ahead};
    if (ahead > 0) {
        out[1] = (pt_influence){rule->first_group + joint + 1, ahead};
    }
    return ahead > 0 ? 2 : 1;
}

/* The plain groups go first, which keeps them all in rising order. */
static int split_vertex(const pt_surface *surface, const ruler *rulers, int vertex, pt_influence *out)
{
    const pt_influence *first = surface->influences + surface->influence_starts[vertex];
    const pt_influence *end = surface->influences + surface->influence_starts[vertex + 1];
    const pt_vec3 position = pt_surface_position(surface, vertex);
    int count = 0;
    for (const pt_influence *own = first; own < end; own++) {
        if (rulers[own->group].segments == 0) {
            out[count++] = *own;
        }
    }
    for (const pt_influence *own = first; own < end; own++) {
        if (rulers[own->group].segments > 0) {
            count += split_influence(&rulers[own->group], position, own->weight, out + count);
        }
    }
    return count;
}

/* A vertex that no triangle uses may name a group that is not there. It gets the first. */
static pt_status split_surface(pt_surface *surface, const ruler *rulers, pt_error *error)
{
    const int vertices = pt_surface_vertex_count(surface);
    const int64_t room = 2 * (int64_t)pt_count(surface->influences);
    int *starts = pt_block_create(&pt_ints_type, vertices + 1);
    pt_influence *influences = room < INT_MAX ? pt_block_create(&pt_influences_type, (int)room) : NULL;
    if (!starts || !influences) {
        pt_block_release(starts);
        pt_block_release(influences);
        return pt_fail_memory(error);
    }
    for (int vertex = 0; vertex < vertices; vertex++) {
        pt_influence *out = influences + starts[vertex];
        *out = (pt_influence){0, 1};
        const bool used = surface->packed->slots[vertex] >= 0;
        starts[vertex + 1] = starts[vertex] + (used ? split_vertex(surface, rulers, vertex, out) : 1);
    }
    pt_surface_set_influences(surface, starts,
                              pt_block_resize(influences, &pt_influences_type, starts[vertices]));
    return pt_surface_pack(surface, error);
}

static bool needs_split(const pt_surface *surface, const ruler *rulers)
{
    const int *entries = surface->packed->used_entries;
    bool needs = false;
    for (int i = 0; i < pt_count(entries); i++) {
        needs |= entries[i] > 0 && rulers[entries[i] - 1].segments > 0;
    }
    return needs;
}

static bool same_ruler(const ruler *a, const ruler *b)
{
    return a->segments == b->segments && a->first_group == b->first_group &&
           pt_vec3_equal(a->slope, b->slope) && a->offset == b->offset;
}

/* What was made of a surface before, if that still holds. Its packing stands for its vertices and weights. */
static const pt_surface *recall_surface(splitter *job, int binding, int index, const ruler *rulers)
{
    const pt_bbone_bindings *old = job->object->segmented;
    const pt_binding *source = old && binding < pt_count(old->source) ? &old->source[binding] : NULL;
    const pt_packed_surface *packed = job->object->bindings[binding].mesh->surfaces[index].packed;
    if (!source || !source->groups || index >= pt_count(source->mesh->surfaces) ||
        source->mesh->surfaces[index].packed != packed) {
        return NULL;
    }
    const ruler *before = make_rulers(old->armature, source->groups, &job->scratch);
    bool same = before != NULL;
    for (int i = 0; same && i < pt_count(packed->used_entries); i++) {
        const int group = packed->used_entries[i] - 1;
        same = group < 0 || same_ruler(&before[group], &rulers[group]);
    }
    return same ? &old->bindings[binding].mesh->surfaces[index] : NULL;
}

static pt_surface *edit_surface(pt_binding *binding, int index)
{
    pt_surface *surfaces = pt_binding_edit_surfaces(binding);
    return surfaces ? &surfaces[index] : NULL;
}

static pt_status split_mesh(splitter *job, int index)
{
    const pt_binding *source = &job->object->bindings[index];
    const ruler *rulers = make_rulers(job->object->armature, source->groups, &job->scratch);
    pt_status status = rulers ? PT_OK : pt_fail_memory(job->error);
    for (int i = 0; rulers && status == PT_OK && i < pt_count(source->mesh->surfaces); i++) {
        if (!needs_split(&source->mesh->surfaces[i], rulers)) {
            continue;
        }
        const pt_surface *known = recall_surface(job, index, i, rulers);
        pt_surface *surface = edit_surface(&job->bindings[index], i);
        if (!surface) {
            status = pt_fail_memory(job->error);
        } else if (known) {
            pt_surface_set_influences(surface, pt_block_retain(known->influence_starts),
                                      pt_block_retain(known->influences));
            pt_block_release(surface->packed);
            surface->packed = pt_block_retain(known->packed);
        } else {
            status = split_surface(surface, rulers, job->error);
        }
    }
    return status;
}

/* Bindings that share their groups, or those and their mesh, go on sharing them. */
static pt_status split_binding(splitter *job, int index)
{
    const pt_binding *sources = job->object->bindings;
    pt_binding *binding = &job->bindings[index];
    int like = -1;
    for (int i = 0; i < index; i++) {
        const bool better = like < 0 || sources[i].mesh == sources[index].mesh;
        like = better && sources[i].groups == sources[index].groups ? i : like;
    }
    if (like >= 0) {
        pt_block_release(binding->groups);
        binding->groups = pt_block_retain(job->bindings[like].groups);
    } else if (!append_segment_groups(job->object->armature, binding)) {
        return pt_fail_memory(job->error);
    }
    if (like < 0 || sources[like].mesh != sources[index].mesh) {
        return split_mesh(job, index);
    }
    pt_block_release(binding->mesh);
    binding->mesh = pt_block_retain(job->bindings[like].mesh);
    return PT_OK;
}

/* NULL, with the error set, on failure. */
static const pt_bbone_bindings *make_segmented(const pt_object *object, pt_error *error)
{
    pt_bbone_bindings *made = pt_block_create(&segmented_type, 1);
    splitter job = {.object = object, .error = error};
    if (made) {
        *made = (pt_bbone_bindings){pt_block_retain(object->armature), pt_block_retain(object->bindings),
                                    pt_block_retain(object->bindings)};
        job.bindings = pt_block_edit(made->bindings);
        made->bindings = job.bindings ? job.bindings : made->bindings;
    }
    pt_status status = job.bindings ? PT_OK : pt_fail_memory(error);
    for (int i = 0; status == PT_OK && i < pt_count(job.bindings); i++) {
        status = job.bindings[i].groups ? split_binding(&job, i) : PT_OK;
        pt_arena_reset(&job.scratch);
    }
    pt_arena_release(&job.scratch);
    if (status != PT_OK) {
        pt_block_release(made);
        return NULL;
    }
    return made;
}

/* A new reference: to another object's, if that fits. */
static const pt_bbone_bindings *find_or_make(const pt_document *document, const pt_object *object,
                                             pt_error *error)
{
    for (int i = 0; i < pt_count(document->objects); i++) {
        if (fits(document->objects[i].segmented, object)) {
            return pt_block_retain(document->objects[i].segmented);
        }
    }
    return make_segmented(object, error);
}

static bool is_unsegmented_copy(const pt_object *object, const pt_object *source)
{
    return !object->segmented && !source->segmented && object->armature == source->armature &&
           object->bindings == source->bindings;
}

pt_status pt_document_refresh_segments(const pt_document **document, pt_error *error)
{
    for (int i = 0; i < pt_count((*document)->objects); i++) {
        const pt_object *object = &(*document)->objects[i];
        if (fits(object->segmented, object) || (i > 0 && is_unsegmented_copy(object, object - 1))) {
            continue;
        }
        const bool needs = pt_count(object->bindings) > 0 && pt_bendy_joint_total(object->armature) > 0;
        if (!needs && !object->segmented) {
            continue;
        }
        const pt_bbone_bindings *fresh = needs ? find_or_make(*document, object, error) : NULL;
        if (needs && !fresh) {
            return error->status;
        }
        pt_object *edited = pt_document_edit_object(document, i);
        if (!edited) {
            pt_block_release(fresh);
            return pt_fail_memory(error);
        }
        pt_block_release(edited->segmented);
        edited->segmented = fresh;
    }
    return PT_OK;
}
