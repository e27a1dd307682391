/* Colliders and their groups, for both versions of VRM. */
#include "eval/springs/collision.h"
#include "io/gltf/write/springs/spring_writer.h"

/* Version 0 has only spheres, so a capsule becomes a row of them, which are a radius apart if so many do. */
enum { MAX_SPHERES_IN_A_ROW = 12 };

/* Metres: the sphere that stands in for an extended shape, far from any tail. */
static const pt_vec3 OUT_OF_THE_WAY = {0, -10000, 0};

static bool spring_hits(const pt_spring *spring, const char *group)
{
    bool hits = spring->hits_all_colliders;
    for (int i = 0; !hits && i < pt_count(spring->colliders); i++) {
        hits = strcmp(spring->colliders[i], group) == 0;
    }
    return hits;
}

/* A fitted collider lets each tail come as near as it is at rest. VRM has no such rule, so the collider
 * shrinks until it pushes none. */
static float radius_of(const pt_glb_spring_writer *writer, int bone, const pt_collider *collider)
{
    const pt_collider placed = pt_collider_in_world(collider, &writer->rests[bone], 1);
    float overlap = 0;
    for (int other = 0; collider->is_fitted && other < pt_count(writer->armature->bones); other++) {
        const pt_glb_spring_bone *own = &writer->plan->bones[other];
        if (own->spring && spring_hits(own->spring, collider->name) &&
            !pt_armature_is_above(writer->armature, other, bone)) {
            pt_vec3 direction;
            const pt_vec3 tail = pt_affine_point(&writer->rests[other], own->tail);
            overlap =
                pt_maxf(overlap, own->spring->radius - pt_collider_clearance(&placed, tail, &direction));
        }
    }
    return collider->radius - overlap;
}

/* NULL after a failure. */
static pt_glb_collider_group *find_or_add_group(pt_glb_spring_writer *writer, const char *name, int bone)
{
    const bool is_old = writer->plan->version == 0;
    for (int i = 0; i < writer->group_count; i++) {
        if ((!is_old || writer->groups[i].bone == bone) && strcmp(writer->groups[i].name, name) == 0) {
            return &writer->groups[i];
        }
    }
    pt_glb_collider_group *group = &writer->groups[writer->group_count++];
    *group = (pt_glb_collider_group){.name = name, .bone = is_old ? bone : PT_NO_BONE};
    cJSON *item = pt_glb_spring_add_item(
        writer, is_old ? PT_GLTF_VRM0_COLLIDER_GROUPS : PT_GLTF_COLLIDER_GROUPS, &group->index);
    if (is_old) {
        pt_json_set_number(writer->json, item, "node", pt_glb_spring_node_of(writer, bone));
    } else {
        pt_json_set_text(writer->json, item, "name", name);
    }
    group->colliders = pt_json_ensure_array(writer->json, item, "colliders");
    return group;
}

static cJSON *write_shape(const pt_glb_spring_writer *writer, cJSON *owner, const pt_collider *collider)
{
    cJSON *shape =
        pt_json_ensure_object(writer->json, pt_json_ensure_object(writer->json, owner, "shape"),
                              pt_text_choice_name(PT_COLLIDER_SHAPE_NAMES, (int)collider->shape).text);
    pt_glb_spring_set_vector(writer, shape, "offset", collider->offset);
    if (collider->shape == PT_COLLIDER_PLANE) {
        pt_glb_spring_set_vector(writer, shape, "normal", pt_vec3_normalize(collider->tail));
        return shape;
    }
    pt_glb_spring_set_length(writer, shape, "radius", collider->radius);
    if (collider->shape == PT_COLLIDER_CAPSULE) {
        pt_glb_spring_set_vector(writer, shape, "tail", collider->tail);
    }
    return shape;
}

static void write_extended_shape(const pt_glb_spring_writer *writer, cJSON *item, const pt_collider *collider)
{
    pt_json *json = writer->json;
    write_shape(writer, item, &(pt_collider){.offset = OUT_OF_THE_WAY});
    cJSON *extension = pt_json_ensure_object(json, pt_json_ensure_object(json, item, "extensions"),
                                             PT_VRM_EXTENDED_COLLIDER);
    pt_json_set_text(json, extension, "specVersion", "1.0");
    cJSON *shape = write_shape(writer, extension, collider);
    if (collider->shape != PT_COLLIDER_PLANE) {
        pt_json_set(json, shape, "inside", cJSON_CreateTrue());
    }
    pt_glb_use_extension(writer->merge, PT_VRM_EXTENDED_COLLIDER);
}

static bool is_extended(const pt_collider *collider)
{
    return collider->shape == PT_COLLIDER_PLANE || collider->is_inside;
}

static void write_collider(pt_glb_spring_writer *writer, int bone, const pt_collider *collider)
{
    int index = 0;
    cJSON *item = pt_glb_spring_add_item(writer, PT_GLTF_COLLIDERS, &index);
    pt_json_set_number(writer->json, item, "node", pt_glb_spring_node_of(writer, bone));
    if (is_extended(collider)) {
        write_extended_shape(writer, item, collider);
    } else {
        write_shape(writer, item, collider);
    }
    pt_json_append(writer->json, find_or_add_group(writer, collider->name, bone)->colliders,
                   cJSON_CreateNumber(index));
}

static void write_old_collider(pt_glb_spring_writer *writer, int bone, const pt_collider *collider)
{
    if (is_extended(collider)) {
        pt_glb_spring_note_change(writer, bone);
        return;
    }
    const pt_vec3 axis = pt_vec3_sub(collider->tail, collider->offset);
    const float length = collider->shape == PT_COLLIDER_CAPSULE
                             ? pt_vec3_length(pt_affine_direction(&writer->rests[bone], axis))
                             : 0;
    const int gaps = length > 0 ? 1 + (int)pt_minf(length / collider->radius, MAX_SPHERES_IN_A_ROW - 2) : 0;
    cJSON *list = find_or_add_group(writer, collider->name, bone)->colliders;
    for (int i = 0; i <= gaps; i++) {
        cJSON *sphere = pt_json_append(writer->json, list, cJSON_CreateObject());
        pt_glb_spring_set_vector(writer, sphere, "offset",
                                 pt_vec3_mul_add(collider->offset, axis, (float)i / (float)pt_max(gaps, 1)));
        pt_glb_spring_set_length(writer, sphere, "radius", collider->radius);
    }
}

void pt_glb_write_colliders(pt_glb_spring_writer *writer, int bone)
{
    const pt_collider *colliders = writer->plan->bones[bone].colliders;
    for (int i = 0; i < pt_count(colliders) && !writer->json->failed; i++) {
        pt_collider collider = colliders[i];
        collider.radius = radius_of(writer, bone, &colliders[i]);
        if (collider.radius > 0 || !collider.is_fitted) {
            (writer->plan->version == 0 ? write_old_collider : write_collider)(writer, bone, &collider);
        }
    }
}
