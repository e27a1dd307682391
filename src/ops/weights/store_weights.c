/* Stores edited weights in the bindings. At rest every group that a binding uses must transform its mesh by
 * the same matrix, the bind, or vertices would move when their weights change. */
#include <string.h>

#include "eval/surface_cache.h"
#include "ops/rerig/replace_armature.h"
#include "ops/weights/bake_surface.h"
#include "ops/weights/object_weights.h"

/* Two matrices agree if they place the mesh within this fraction of its extent of each other. */
static const float AGREEMENT = 1e-5F;

typedef struct weight_store {
    const pt_object_weights *gathered;
    const pt_weight_table *weights;
    pt_arena *arena;
    pt_error *error;
    int *group_of; /* for each bone its group in the current binding, or -1 */

    /* The current binding. */
    pt_binding *binding;
    int first; /* the binding's first vertex */
    const pt_affine *palette;
    const pt_packed_surface *const *packed; /* the surfaces from before the weights change */
    pt_affine bind;                         /* from the mesh to model space */
    pt_box bounds;                          /* of the mesh */
} weight_store;

static bool rows_differ(const weight_store *job, int first, int count)
{
    for (int row = first; row < first + count; row++) {
        if (!pt_weight_rows_equal(pt_weight_row_of(&job->gathered->weights, row),
                                  pt_weight_row_of(job->weights, row))) {
            return true;
        }
    }
    return false;
}

static bool agrees_with_bind(const weight_store *job, const pt_affine *matrix)
{
    const pt_box *box = &job->bounds;
    float reach = 0;
    float gap = 0;
    for (int corner = 0; corner < 8; corner++) {
        const pt_vec3 point = {corner & 1 ? box->high.x : box->low.x, corner & 2 ? box->high.y : box->low.y,
                               corner & 4 ? box->high.z : box->low.z};
        const pt_vec3 bound = pt_affine_point(&job->bind, point);
        reach = pt_maxf(reach, pt_vec3_length(bound));
        gap = pt_maxf(gap, pt_vec3_distance(bound, pt_affine_point(matrix, point)));
    }
    return gap <= AGREEMENT * reach;
}

/* False if the groups do not agree on one bind. */
static bool find_bind(weight_store *job)
{
    const pt_surface *surfaces = job->binding->mesh->surfaces;
    job->bounds = PT_BOX_EMPTY;
    for (int i = 0; i < pt_count(surfaces); i++) {
        for (int vertex = 0; vertex < pt_surface_vertex_count(&surfaces[i]); vertex++) {
            pt_box_include(&job->bounds, pt_surface_position(&surfaces[i], vertex));
        }
    }
    job->bind = job->palette[job->packed[0]->main_entry];
    bool agree = true;
    for (int i = 0; i < pt_count(surfaces); i++) {
        const int *entries = job->packed[i]->used_entries;
        for (int k = 0; agree && k < pt_count(entries); k++) {
            agree = agrees_with_bind(job, &job->palette[entries[k]]);
        }
    }
    return agree;
}

/* A bone that is scaled flat gets the identity, which serves as well as any matrix. */
static pt_affine inverse_bind_of(const weight_store *job, int bone)
{
    pt_affine inverse = PT_AFFINE_IDENTITY;
    return pt_affine_invert(&job->gathered->rest.world[bone], &inverse) ? pt_affine_mul(&inverse, &job->bind)
                                                                        : inverse;
}

/* Keeps the groups' indices, so that unchanged surfaces need no packing. */
static bool rebind_groups(const weight_store *job, bool baked)
{
    const pt_armature *armature = job->gathered->rest.armature;
    memset(job->group_of, -1, (size_t)pt_count(armature->bones) * sizeof *job->group_of);
    for (int group = pt_count(job->binding->groups) - 1; group >= 0; group--) {
        const int bone = pt_binding_bone(job->binding, armature, group + 1);
        job->group_of[bone] = group;
        if (baked || !agrees_with_bind(job, &job->palette[group + 1])) {
            pt_vertex_group *groups = pt_block_edit(job->binding->groups);
            if (!groups) {
                return false;
            }
            groups[group].inverse_bind = inverse_bind_of(job, bone);
            job->binding->groups = groups;
        }
    }
    return true;
}

static bool add_group(const weight_store *job, int bone)
{
    const int count = pt_count(job->binding->groups);
    pt_vertex_group *groups = pt_block_resize(job->binding->groups, &pt_vertex_groups_type, count + 1);
    if (groups) {
        groups[count].bone = pt_block_retain(job->gathered->rest.armature->bones[bone].name);
        groups[count].inverse_bind = inverse_bind_of(job, bone);
        job->binding->groups = groups;
        job->group_of[bone] = count;
    }
    return groups != NULL;
}

static void sort_by_group(pt_influence *influences, int count)
{
    for (int i = 1; i < count; i++) {
        const pt_influence moved = influences[i];
        int slot = i;
        for (; slot > 0 && influences[slot - 1].group > moved.group; slot--) {
            influences[slot] = influences[slot - 1];
        }
        influences[slot] = moved;
    }
}

static bool write_influences(const weight_store *job, pt_surface *surface, int first)
{
    const int count = pt_surface_vertex_count(surface);
    const int *from = job->weights->starts + first;
    int *starts = pt_block_create(&pt_ints_type, count + 1);
    pt_influence *influences = pt_block_create(&pt_influences_type, from[count] - from[0]);
    pt_surface_set_influences(surface, starts, influences);
    if (!starts || !influences) {
        return false;
    }
    for (int i = 0; i < pt_count(influences); i++) {
        const pt_influence given = job->weights->influences[from[0] + i];
        if (job->group_of[given.group] < 0 && !add_group(job, given.group)) {
            return false;
        }
        influences[i] = (pt_influence){job->group_of[given.group], given.weight};
    }
    for (int vertex = 0; vertex < count; vertex++) {
        starts[vertex + 1] = from[vertex + 1] - from[0];
        sort_by_group(influences + starts[vertex], starts[vertex + 1] - starts[vertex]);
    }
    return true;
}

static pt_status store_surface(const weight_store *job, pt_surface *surface, const pt_packed_surface *packed,
                               int first, bool bakes)
{
    if ((bakes &&
         !pt_surface_bake(surface, packed, job->palette, job->gathered->document->skinning, job->arena)) ||
        !write_influences(job, surface, first)) {
        return pt_fail_memory(job->error);
    }
    return PT_OK;
}

static pt_status store_binding(weight_store *job)
{
    const bool had_groups = job->binding->groups != NULL;
    job->palette = pt_binding_palette(job->binding, &job->gathered->rest, job->arena);
    pt_surface *surfaces = job->palette ? pt_binding_edit_surfaces(job->binding) : NULL;
    job->packed = surfaces ? pt_mesh_packed_surfaces(job->binding->mesh) : NULL;
    if (!job->packed) {
        return pt_fail_memory(job->error);
    }
    const bool bakes = !find_bind(job);
    job->bind = bakes ? PT_AFFINE_IDENTITY : job->bind;
    pt_status status = rebind_groups(job, bakes) ? PT_OK : pt_fail_memory(job->error);
    for (int i = 0, first = job->first; status == PT_OK && i < pt_count(surfaces); i++) {
        const int count = pt_surface_vertex_count(&surfaces[i]);
        if (count > 0 && (bakes || !had_groups || rows_differ(job, first, count))) {
            status = store_surface(job, &surfaces[i], job->packed[i], first, bakes);
        }
        first += count;
    }
    return status;
}

pt_status pt_object_weights_store(const pt_object_weights *gathered, const pt_weight_table *weights,
                                  const pt_document **document, pt_arena *arena, pt_error *error)
{
    if (!rows_differ(&(weight_store){.gathered = gathered, .weights = weights}, 0, weights->count)) {
        return PT_OK;
    }
    const pt_binding *old = pt_block_retain(gathered->document->objects[gathered->object].bindings);
    pt_binding *bindings = pt_block_edit(old);
    if (!bindings) {
        pt_block_release(old);
        return pt_fail_memory(error);
    }
    weight_store job = {.gathered = gathered, .weights = weights, .arena = arena, .error = error};
    job.group_of = pt_arena_allocate(arena, pt_count(gathered->rest.armature->bones), sizeof *job.group_of);
    pt_status status = job.group_of ? PT_OK : pt_fail_memory(error);
    for (int i = 0; status == PT_OK && i < pt_count(bindings); i++) {
        job.binding = &bindings[i];
        job.first = gathered->first_vertices[i];
        if (job.first >= 0 && rows_differ(&job, job.first, (int)pt_mesh_measure(bindings[i].mesh).vertices)) {
            status = store_binding(&job);
        }
    }
    if (status == PT_OK) {
        status = pt_document_rebind(document, gathered->object, bindings, error);
    }
    pt_block_release(bindings);
    return status;
}
