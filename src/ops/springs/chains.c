#include "ops/springs/chains.h"

#include "eval/rest_pose.h"
#include "eval/springs/spring_rig.h"
#include "ops/clean/character_scale.h"
#include "ops/rest_measurements.h"
#include "ops/shape/object_shape.h"
#include "rig/limb.h"

/* Metres. An object that is too large to believe has its settings measured as if it were a person's size. */
static const float LARGEST_BELIEVABLE = 15;
static const float PERSON = 1.8F;

/* A chain through one bone, in two parts. Both are empty for a bone that gets no spring. */
typedef struct chain_parts {
    pt_spring_chain from_top; /* down to this bone, and with it */
    pt_spring_chain to_tip;   /* the longest from below this bone */
} chain_parts;

static bool is_within(const pt_armature *armature, int top, int bone)
{
    return top == PT_NO_BONE || pt_armature_is_above(armature, top, bone);
}

static bool has_soft_name(const pt_armature *armature, int joint)
{
    return joint != PT_NO_BONE && pt_spring_kind_of_name(armature->bones[joint].name) != PT_SPRING_UNKNOWN;
}

/* Some rigs hang the hind legs from a bone of the tail. */
static bool carries_body_part(const pt_armature *armature, int joint)
{
    bool carries = false;
    for (int bone = joint; !carries && bone < pt_count(armature->bones); bone++) {
        const pt_bone *own = &armature->bones[bone];
        const bool is_leg = own->limb_part == PT_LIMB_FOOT && !has_soft_name(armature, bone);
        carries = (own->role != PT_ROLE_NONE || is_leg) && pt_armature_is_above(armature, joint, bone);
    }
    return carries;
}

static bool is_in_face(const pt_armature *armature, int top, int bone)
{
    bool is_in = false;
    for (; bone > top; bone = armature->bones[bone].parent) {
        const pt_role role = pt_role_on(armature->bones[bone].role, PT_LEFT);
        is_in |= role == PT_ROLE_EYE || role == PT_ROLE_JAW;
    }
    return is_in;
}

/* An end marker moves no vertices, where its parent does. */
static bool can_swing(const pt_armature *armature, int top, int bone)
{
    const pt_bone *own = &armature->bones[bone];
    return own->is_joint && own->deforms == armature->bones[top].deforms && pt_vec3_length(own->tail) > 0 &&
           pt_armature_is_above(armature, top, bone) && !is_in_face(armature, top, bone);
}

static bool starts_several_chains(const pt_armature *armature, int top)
{
    int count = 0;
    for (int bone = top + 1; bone < pt_count(armature->bones); bone++) {
        count += armature->bones[bone].parent_joint == top && can_swing(armature, top, bone);
    }
    return count > 1;
}

static pt_spring_chain joined(pt_spring_chain a, pt_spring_chain b)
{
    return (pt_spring_chain){a.bone_count + b.bone_count, a.length + b.length};
}

static pt_spring_chain one_bone(const pt_skeleton *rest, int bone)
{
    return (pt_spring_chain){1, pt_vec3_distance(rest->world[bone].origin, pt_skeleton_tail(rest, bone)) /
                                    pt_skeleton_scale(rest)};
}

/* For each bone, in the arena. NULL if memory runs out. */
static const chain_parts *measure_chains(const pt_skeleton *rest, int top, pt_arena *arena)
{
    const pt_armature *armature = rest->armature;
    const pt_bone *bones = armature->bones;
    chain_parts *parts = pt_arena_allocate_zeroed(arena, pt_count(bones), sizeof *parts);
    for (int bone = top + starts_several_chains(armature, top); parts && bone < pt_count(bones); bone++) {
        if (can_swing(armature, top, bone)) {
            const pt_spring_chain above =
                bone == top ? (pt_spring_chain){0} : parts[bones[bone].parent_joint].from_top;
            parts[bone].from_top = joined(above, one_bone(rest, bone));
        }
    }
    for (int bone = pt_count(bones) - 1; parts && bone > top; bone--) {
        if (parts[bone].from_top.bone_count > 0) {
            const pt_spring_chain below = joined(one_bone(rest, bone), parts[bone].to_tip);
            pt_spring_chain *longest = &parts[bones[bone].parent_joint].to_tip;
            *longest = below.length > longest->length ? below : *longest;
        }
    }
    return parts;
}

/* What every new spring of an object starts as. The floor is under the scene's character at rest. */
static pt_status measure_setting(const pt_document *document, int object, const pt_skeleton *rest,
                                 pt_spring *spring, pt_error *error)
{
    pt_character_scale scale;
    pt_box bounds;
    pt_box own_bounds;
    if (pt_character_scale_measure(document, &scale, error) != PT_OK ||
        pt_object_rest_bounds(document, object, &own_bounds, error) != PT_OK ||
        pt_object_rest_bounds(document, 0, &bounds, error) != PT_OK) {
        return error->status;
    }
    const float size = pt_box_longest_side(&own_bounds);
    const float stated_metre = 100 * scale.centimetre;
    const float metre = size > LARGEST_BELIEVABLE * stated_metre ? size / PERSON : stated_metre;
    *spring = (pt_spring){.metre = metre / pt_skeleton_scale(rest),
                          .hits_all_colliders = true,
                          .hits_floor = true,
                          .floor = pt_box_is_empty(&bounds) ? 0 : bounds.low.y};
    return isnormal(spring->metre) ? PT_OK : pt_fail(error, PT_BAD_INPUT, "the object is scaled flat");
}

/* The skin's radius at a bone's tail in the armature's units, or the fallback if the bone has no capsule. */
static float skin_radius(const pt_body_shape *shape, const pt_skeleton *rest, int bone, float fallback)
{
    for (int i = 0; i < shape->capsule_count; i++) {
        if (shape->capsules[i].bones[0] == bone) {
            return pt_body_shape_capsule(shape, rest, i).radii[1] / pt_skeleton_scale(rest);
        }
    }
    return fallback;
}

static pt_spring *edit_spring(pt_joint_settings *settings)
{
    pt_spring *spring = pt_block_resize(settings->spring, &pt_spring_type, 1);
    settings->spring = spring ? spring : settings->spring;
    return spring;
}

static pt_status add_springs(const pt_document **document, pt_bone_handle top, const pt_spring_tuning *tuning,
                             pt_arena *scratch, int *count, pt_error *error)
{
    pt_skeleton rest;
    pt_spring fresh;
    if (!pt_rest_skeleton(&rest, *document, top.object, scratch)) {
        return pt_fail_memory(error);
    }
    pt_body_shape shape = {0};
    if (measure_setting(*document, top.object, &rest, &fresh, error) != PT_OK ||
        (tuning->is_round && pt_object_shape(*document, top.object, &shape, scratch, error) != PT_OK)) {
        return error->status;
    }
    const float size = pt_skeleton_size(&rest) / pt_skeleton_scale(&rest);
    const chain_parts *parts = measure_chains(&rest, top.bone, scratch);
    pt_joint_settings *joints = parts ? pt_document_edit_joints(document, top.object) : NULL;
    for (int bone = top.bone; joints && bone < pt_count(joints); bone++) {
        const pt_spring_chain chain = joined(parts[bone].from_top, parts[bone].to_tip);
        if (parts[bone].from_top.bone_count == 0 || !isfinite(chain.length)) {
            continue;
        }
        const bool is_new = !joints[bone].spring;
        pt_spring *spring = edit_spring(&joints[bone]);
        if (!spring) {
            return pt_fail_memory(error);
        }
        *spring = is_new ? fresh : *spring;
        pt_spring_tune(spring, tuning, chain, size);
        spring->radius = skin_radius(&shape, &rest, bone, spring->radius);
        ++*count;
    }
    return joints ? PT_OK : pt_fail_memory(error);
}

pt_status pt_document_add_springs(const pt_document **document, pt_bone_handle top,
                                  const pt_spring_tuning *tuning, pt_error *error)
{
    const pt_armature *armature = (*document)->objects[top.object].armature;
    const char *name = armature->bones[top.bone].name;
    const int body = pt_armature_body(armature);
    if (body != PT_NO_BONE && pt_armature_is_above(armature, top.bone, body) &&
        carries_body_part(armature, top.bone)) {
        return pt_fail(error, PT_BAD_INPUT,
                       "\"%s\" carries the whole body; name the first joint of a tail, of hair or of cloth",
                       name);
    }
    pt_arena scratch = {0};
    int count = 0;
    const pt_status status = add_springs(document, top, tuning, &scratch, &count, error);
    pt_arena_release(&scratch);
    return status == PT_OK && count == 0
               ? pt_fail(error, PT_BAD_INPUT, "\"%s\" has no length, so it cannot swing", name)
               : status;
}

static bool is_soft(const pt_armature *armature, int joint)
{
    const int body = pt_armature_body(armature);
    return has_soft_name(armature, joint) && can_swing(armature, joint, joint) &&
           (body == PT_NO_BONE || armature->bones[joint].deforms == armature->bones[body].deforms) &&
           !carries_body_part(armature, joint);
}

bool pt_joint_starts_soft_chain(const pt_armature *armature, int joint)
{
    bool starts = is_soft(armature, joint);
    for (int above = armature->bones[joint].parent_joint; starts && above != PT_NO_BONE;
         above = armature->bones[above].parent_joint) {
        starts = !is_soft(armature, above);
    }
    return starts;
}

int pt_object_spring_chain_top(const pt_object *object, int joint)
{
    const pt_armature *armature = object->armature;
    const bool swings = pt_object_bone_swings(object, joint);
    int top = PT_NO_BONE;
    for (int above = joint; above != PT_NO_BONE; above = armature->bones[above].parent_joint) {
        top = (swings ? object->joints[above].spring != NULL : is_soft(armature, above)) ? above : top;
    }
    if (top != PT_NO_BONE) {
        return top;
    }
    const bool is_tail_tip = armature->bones[joint].limb_part == PT_LIMB_TIP;
    return is_tail_tip ? pt_joint_ancestor(armature, joint, pt_chain_limb(armature, joint)) : joint;
}

int pt_object_count_springs(const pt_object *object, int top)
{
    int count = 0;
    for (int bone = 0; bone < pt_count(object->joints); bone++) {
        count += object->joints[bone].spring && is_within(object->armature, top, bone);
    }
    return count;
}

bool pt_document_change_springs(const pt_document **document, pt_bone_handle top, pt_spring_change *change,
                                const void *context)
{
    pt_joint_settings *joints = pt_document_edit_joints(document, top.object);
    const pt_armature *armature = (*document)->objects[top.object].armature;
    for (int bone = 0; bone < pt_count(joints); bone++) {
        if (joints[bone].spring && is_within(armature, top.bone, bone)) {
            pt_spring *spring = edit_spring(&joints[bone]);
            if (!spring) {
                return false;
            }
            change(spring, context);
        }
    }
    return joints != NULL;
}

bool pt_document_remove_springs(const pt_document **document, pt_bone_handle top)
{
    pt_joint_settings *joints = pt_document_edit_joints(document, top.object);
    for (int bone = 0; bone < pt_count(joints); bone++) {
        if (is_within((*document)->objects[top.object].armature, top.bone, bone)) {
            pt_block_release(joints[bone].spring);
            joints[bone].spring = NULL;
        }
    }
    return joints != NULL;
}
