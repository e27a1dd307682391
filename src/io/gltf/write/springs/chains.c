/* Springs, as the chains of version 1 or the groups of roots of version 0. */
#include "io/gltf/write/springs/spring_writer.h"

/* The cosine of 15 degrees. A bone that is so near to the direction of gravity hardly sags. */
static const float HANGING = 0.966F;

/* Appends the groups that have a name, or all if that is NULL. */
static void list_groups(const pt_glb_spring_writer *writer, const char *name, cJSON *item)
{
    for (int i = 0; i < writer->group_count; i++) {
        if (!name || strcmp(name, writer->groups[i].name) == 0) {
            pt_json_append(writer->json, pt_json_ensure_array(writer->json, item, "colliderGroups"),
                           cJSON_CreateNumber(writer->groups[i].index));
        }
    }
}

static void write_surroundings(const pt_glb_spring_writer *writer, const pt_spring *spring, cJSON *item)
{
    const int centre = pt_armature_find(writer->armature, spring->centre);
    if (centre != PT_NO_BONE || writer->plan->version == 0) {
        pt_json_set_number(writer->json, item, "center",
                           centre == PT_NO_BONE ? -1 : pt_glb_spring_node_of(writer, centre));
    }
    if (spring->hits_all_colliders) {
        list_groups(writer, NULL, item);
    }
    for (int i = 0; !spring->hits_all_colliders && i < pt_count(spring->colliders); i++) {
        list_groups(writer, spring->colliders[i], item);
    }
}

/* Gravity always acts in VRM. Where it must not bend the rest shape and would, its pull along the bone
 * becomes stiffness. In version 0 a root's numbers count for other bones too. */
static pt_spring without_sag(const pt_glb_spring_writer *writer, int bone)
{
    const pt_glb_spring_bone *own = &writer->plan->bones[bone];
    const pt_quat placement = writer->merge->glb->document->objects[writer->object].placement.rotation;
    const pt_vec3 axis = pt_quat_rotate(placement, pt_affine_direction(&writer->rests[bone], own->tail));
    const float along = pt_vec3_dot(pt_vec3_normalize(axis), own->spring->gravity_direction);
    pt_spring spring = *own->spring;
    if (spring.rests_in_gravity && (along < HANGING || writer->plan->version == 0)) {
        spring.stiffness += pt_maxf(spring.gravity * along, 0);
        spring.gravity = 0;
    }
    return spring;
}

static void write_numbers(const pt_glb_spring_writer *writer, int bone, cJSON *item)
{
    const pt_spring spring = without_sag(writer, bone);
    pt_glb_spring_set_length(writer, item, writer->plan->version == 0 ? "stiffiness" : "stiffness",
                             spring.stiffness * spring.metre);
    pt_glb_spring_set_length(writer, item, "gravityPower", fabsf(spring.gravity) * spring.metre);
    pt_glb_spring_set_vector(writer, item, "gravityDir",
                             pt_vec3_scale(spring.gravity_direction, spring.gravity < 0 ? -1 : 1));
    pt_json_set_number(writer->json, item, "dragForce", (double)spring.drag);
    pt_glb_spring_set_length(writer, item, "hitRadius", spring.radius);
}

/* Copies what posetty does not read. `original` may be NULL. */
static void keep_annotations(const pt_glb_spring_writer *writer, const cJSON *original, cJSON *item)
{
    static const char *const KEYS[] = {"extensions", "extras"};
    for (int i = 0; i < PT_COUNT_OF(KEYS); i++) {
        const cJSON *member = pt_json_get(original, KEYS[i]);
        if (member) {
            pt_json_set(writer->json, item, KEYS[i], cJSON_Duplicate(member, true));
        }
    }
}

/* Starts the item of a chain whose first bone this is. */
static cJSON *start_spring(const pt_glb_spring_writer *writer, int bone)
{
    const bool is_old = writer->plan->version == 0;
    const cJSON *original = writer->plan->bones[bone].origin.spring;
    const char *name =
        cJSON_GetStringValue(pt_json_get(original, pt_json_get(original, "name") ? "name" : "comment"));
    cJSON *item = pt_glb_spring_add_item(writer, is_old ? PT_GLTF_VRM0_SPRINGS : PT_GLTF_SPRINGS, NULL);
    pt_json_set_text(writer->json, item, is_old ? "comment" : "name",
                     name && *name ? name : writer->armature->bones[bone].name);
    write_surroundings(writer, writer->plan->bones[bone].spring, item);
    keep_annotations(writer, original, item);
    return item;
}

static void write_chain(const pt_glb_spring_writer *writer, int first)
{
    pt_json *json = writer->json;
    const pt_glb_spring_bone *bones = writer->plan->bones;
    const int first_node = writer->merge->glb->objects[writer->object].first_bone;
    cJSON *joints = pt_json_ensure_array(json, start_spring(writer, first), "joints");
    int bone = first;
    int tail_node = PT_GLB_NONE;
    do {
        cJSON *joint = pt_json_append(json, joints, cJSON_CreateObject());
        pt_json_set_number(json, joint, "node", pt_glb_spring_node_of(writer, bone));
        write_numbers(writer, bone, joint);
        keep_annotations(writer, bones[bone].origin.joint, joint);
        tail_node = bones[bone].tail_node;
        bone = tail_node - first_node;
    } while (bone < pt_count(writer->armature->bones) && bones[bone].continues_chain);
    pt_json_set_number(json, pt_json_append(json, joints, cJSON_CreateObject()), "node",
                       pt_glb_spring_export_node(writer, tail_node));
}

static bool are_alike(const pt_spring *a, const pt_spring *b)
{
    return pt_springs_share_numbers(a, b) && pt_springs_share_surroundings(a, b);
}

/* A root gives its numbers to all the nodes below it. Roots that follow each other share a group if they can.
 */
static void write_old_springs(pt_glb_spring_writer *writer, int *roots)
{
    const pt_glb_spring_bone *bones = writer->plan->bones;
    const pt_glb_spring_bone *last = NULL;
    cJSON *list = NULL;
    for (int bone = 0; bone < pt_count(writer->armature->bones); bone++) {
        const pt_bone *own = &writer->armature->bones[bone];
        const pt_spring *spring = bones[bone].spring;
        roots[bone] = own->parent == PT_NO_BONE ? PT_NO_BONE : roots[own->parent];
        if (roots[bone] != PT_NO_BONE &&
            (spring ? !are_alike(spring, bones[roots[bone]].spring) : own->deforms)) {
            pt_glb_spring_note_change(writer, bone);
        }
        if (roots[bone] != PT_NO_BONE || !spring) {
            continue;
        }
        roots[bone] = bone;
        if (!last || last->origin.spring != bones[bone].origin.spring || !are_alike(last->spring, spring)) {
            cJSON *item = start_spring(writer, bone);
            write_numbers(writer, bone, item);
            pt_json_ensure_array(writer->json, item, "colliderGroups");
            list = pt_json_ensure_array(writer->json, item, "bones");
        }
        pt_json_append(writer->json, list, cJSON_CreateNumber(pt_glb_spring_node_of(writer, bone)));
        last = &bones[bone];
    }
}

void pt_glb_write_chains(pt_glb_spring_writer *writer, pt_arena *scratch)
{
    const int count = pt_count(writer->armature->bones);
    if (writer->plan->version == 0) {
        int *roots = pt_json_allocated(writer->json, pt_arena_allocate(scratch, count + 1, sizeof *roots));
        if (roots) {
            write_old_springs(writer, roots);
        }
        return;
    }
    for (int bone = 0; bone < count && !writer->json->failed; bone++) {
        if (writer->plan->bones[bone].spring && !writer->plan->bones[bone].continues_chain) {
            write_chain(writer, bone);
        }
    }
}
