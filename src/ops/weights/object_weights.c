#include "ops/weights/object_weights.h"

#include "base/limits.h"
#include "eval/surface_cache.h"

/* Existing weights separate helpers from deforming joints only if at least one joint in this many has
 * weights. */
enum { JOINTS_PER_HINT = 3 };

static bool is_skinned(const pt_binding *binding)
{
    bool skinned = false;
    for (int i = 0; binding->groups && i < pt_count(binding->mesh->surfaces); i++) {
        skinned |= binding->mesh->surfaces[i].influences != NULL;
    }
    return skinned;
}

static int carrying_joint(const pt_object *object, const pt_binding *binding)
{
    return pt_nearest_joint(object->armature, pt_armature_find(object->armature, binding->node));
}

bool pt_binding_is_prop(const pt_object *object, int binding)
{
    if (object->bindings[binding].backdrop || pt_binding_is_spare(object->bindings, binding)) {
        return true;
    }
    const int joint = carrying_joint(object, &object->bindings[binding]);
    if (joint == PT_NO_BONE || is_skinned(&object->bindings[binding])) {
        return false;
    }
    for (int i = 0; i < pt_count(object->bindings); i++) {
        const pt_binding *other = &object->bindings[i];
        if (!other->backdrop && !pt_binding_is_spare(object->bindings, i) &&
            (is_skinned(other) || carrying_joint(object, other) != joint)) {
            return true;
        }
    }
    return false;
}

/* 0 if memory runs out. */
static int palette_size_of(const pt_binding *binding)
{
    const pt_surface_usage *const *usage = pt_mesh_surface_usage(binding->mesh);
    if (!usage) {
        return 0;
    }
    int size = 1 + pt_count(binding->groups);
    for (int i = 0; i < pt_count(binding->mesh->surfaces); i++) {
        size = pt_max(size, usage[i]->palette_size);
    }
    return size;
}

int pt_binding_bone(const pt_binding *binding, const pt_armature *armature, int entry)
{
    const bool grouped = entry > 0 && entry <= pt_count(binding->groups);
    return pt_armature_find(armature, grouped ? binding->groups[entry - 1].bone : binding->node);
}

pt_affine *pt_binding_palette(const pt_binding *binding, const pt_skeleton *skeleton, pt_arena *arena)
{
    const int size = palette_size_of(binding);
    pt_affine *palette = size > 0 ? pt_arena_allocate(arena, size, sizeof *palette) : NULL;
    for (int entry = 0; palette && entry < size; entry++) {
        palette[entry] = skeleton->world[pt_binding_bone(binding, skeleton->armature, entry)];
        if (entry > 0 && binding->groups) {
            palette[entry] = pt_affine_mul(&palette[entry], &binding->groups[entry - 1].inverse_bind);
        }
    }
    return palette;
}

typedef struct gatherer {
    pt_indexed_mesh *soup;
    pt_vec3 *positions;
    int *indices;
    pt_weight_writer writer;
    const pt_affine *palette; /* of the current binding */
    int *bones;               /* for each palette entry */
    int entries;
} gatherer;

static void gather_vertex(gatherer *job, const pt_surface *surface, int vertex)
{
    pt_weight_row row;
    row.influences = pt_surface_influences(surface, vertex, &row.count);
    const pt_vec3 unposed = pt_surface_position(surface, vertex);
    pt_vec3 position = {0, 0, 0};
    bool any = false;
    for (int i = 0; i < row.count; i++) {
        /* The groups of a vertex that no triangle uses were never checked. */
        const int entry = row.influences[i].group + 1 < job->entries ? row.influences[i].group + 1 : 0;
        const pt_vec3 moved = pt_affine_point(&job->palette[entry], unposed);
        position = pt_vec3_mul_add(position, moved, row.influences[i].weight);
        pt_weight_writer_add(&job->writer, job->bones[entry], row.influences[i].weight);
        any |= row.influences[i].weight > 0;
    }
    if (!any) {
        pt_weight_writer_add(&job->writer, job->bones[0], 1);
    }
    pt_weight_writer_end_row(&job->writer);
    job->positions[job->soup->vertex_count++] = position;
}

static bool gather_binding(gatherer *job, const pt_binding *binding, const pt_skeleton *rest, pt_arena *arena)
{
    job->entries = palette_size_of(binding);
    job->palette = pt_binding_palette(binding, rest, arena);
    job->bones = pt_arena_allocate(arena, job->entries, sizeof *job->bones);
    if (job->entries == 0 || !job->palette || !job->bones) {
        return false;
    }
    for (int entry = 0; entry < job->entries; entry++) {
        job->bones[entry] = pt_binding_bone(binding, rest->armature, entry);
    }
    for (int i = 0; i < pt_count(binding->mesh->surfaces); i++) {
        const pt_surface *surface = &binding->mesh->surfaces[i];
        for (int k = 0; k < pt_count(surface->indices); k++) {
            job->indices[3 * job->soup->triangle_count + k] = job->soup->vertex_count + surface->indices[k];
        }
        job->soup->triangle_count += pt_surface_triangle_count(surface);
        for (int vertex = 0; vertex < pt_surface_vertex_count(surface); vertex++) {
            gather_vertex(job, surface, vertex);
        }
    }
    return true;
}

bool pt_object_weights_gather(pt_object_weights *gathered, const pt_document *document, int object,
                              const bool *included, pt_arena *arena)
{
    const pt_object *owner = &document->objects[object];
    const pt_transform upright = pt_armature_upright(owner->armature);
    pt_mesh_size total = {0};
    for (int i = 0; i < pt_count(owner->bindings); i++) {
        const pt_mesh_size size = included[i] ? pt_mesh_measure(owner->bindings[i].mesh) : (pt_mesh_size){0};
        total.vertices += size.vertices;
        total.triangles += size.triangles;
    }
    *gathered = (pt_object_weights){.document = document, .object = object};
    gathered->first_vertices =
        pt_arena_allocate(arena, pt_count(owner->bindings), sizeof *gathered->first_vertices);
    if (total.vertices > PT_MAX_VERTICES || !gathered->first_vertices ||
        !pt_skeleton_init(&gathered->rest, owner->armature, &upright, arena)) {
        return false;
    }
    pt_skeleton_update(&gathered->rest);
    gatherer job = {
        .soup = &gathered->soup,
        .positions = pt_arena_allocate(arena, (int)total.vertices, sizeof(pt_vec3)),
        .indices = pt_arena_allocate(arena, (int)total.triangles, 3 * sizeof(int)),
        .writer = pt_weight_writer_open((int)total.vertices, arena),
    };
    gathered->soup = (pt_indexed_mesh){.positions = job.positions, .indices = job.indices};
    bool good = job.positions && job.indices;
    for (int i = 0; good && i < pt_count(owner->bindings); i++) {
        gathered->first_vertices[i] = included[i] ? gathered->soup.vertex_count : -1;
        good = !included[i] || gather_binding(&job, &owner->bindings[i], &gathered->rest, arena);
    }
    return good && pt_weight_writer_close(&job.writer, &gathered->weights);
}

const pt_vec3 *pt_object_weights_posed_positions(const pt_object_weights *gathered,
                                                 const pt_evaluation *posed, pt_arena *arena)
{
    const pt_binding *bindings = gathered->document->objects[gathered->object].bindings;
    const pt_skinned_surface *skinned =
        posed->surfaces + pt_first_surface_of(gathered->document, gathered->object);
    pt_vec3 *positions = pt_arena_allocate(arena, gathered->soup.vertex_count, sizeof *positions);
    int count = 0;
    for (int i = 0; positions && i < pt_count(bindings); i++) {
        for (int k = 0; k < pt_count(bindings[i].mesh->surfaces); k++, skinned++) {
            const int *slots = skinned->packed->slots;
            for (int vertex = 0; gathered->first_vertices[i] >= 0 && vertex < pt_count(slots); vertex++) {
                positions[count++] = slots[vertex] < 0 || skinned->hidden
                                         ? (pt_vec3){INFINITY, INFINITY, INFINITY}
                                         : pt_skinned_position(skinned, slots[vertex]);
            }
        }
    }
    return positions;
}

bool pt_object_weights_can_bind(const pt_object_weights *gathered, int bone)
{
    pt_affine inverse;
    return pt_affine_invert(&gathered->rest.world[bone], &inverse);
}

static pt_heat_role role_of(const pt_bone *bone, bool hinted, bool has_weights)
{
    if (!bone->is_joint || bone->use == PT_USE_CONTROL) {
        return PT_HEAT_NONE;
    }
    if (bone->use == PT_USE_DEFORM) {
        return PT_HEAT_ALWAYS;
    }
    if (hinted && has_weights) {
        return PT_HEAT_LIKELY;
    }
    return hinted && !bone->tail_is_given ? PT_HEAT_NONE : PT_HEAT_GUESS;
}

pt_heat_role *pt_object_weights_heat_roles(const pt_object_weights *gathered, pt_arena *arena)
{
    const pt_bone *bones = gathered->rest.armature->bones;
    pt_heat_role *roles = pt_arena_allocate(arena, pt_count(bones), sizeof *roles);
    bool *has_weights = pt_arena_allocate_zeroed(arena, pt_count(bones), sizeof *has_weights);
    if (!roles || !has_weights) {
        return NULL;
    }
    for (int i = 0; i < gathered->weights.starts[gathered->weights.count]; i++) {
        const int joint = pt_nearest_joint(gathered->rest.armature, gathered->weights.influences[i].group);
        if (joint != PT_NO_BONE) {
            has_weights[joint] = true;
        }
    }
    int weighted = 0;
    for (int bone = 0; bone < pt_count(bones); bone++) {
        has_weights[bone] |= bones[bone].was_weighted;
        weighted += has_weights[bone];
    }
    const bool hinted =
        weighted > 1 && JOINTS_PER_HINT * weighted >= pt_armature_joint_count(gathered->rest.armature);
    for (int bone = 0; bone < pt_count(bones); bone++) {
        roles[bone] = pt_object_weights_can_bind(gathered, bone)
                          ? role_of(&bones[bone], hinted, has_weights[bone])
                          : PT_HEAT_NONE;
    }
    return roles;
}
