#include "ops/rerig/set_rest_pose.h"

#include "anim/curve_edit.h"
#include "anim/unkeyed_edits.h"
#include "eval/action_scope.h"
#include "eval/bake.h"
#include "eval/rest_pose.h"
#include "model/joint_targets.h"
#include "ops/rerig/replace_armature.h"

enum { MIX_FPS = 30 };

/* A smaller change is ignored: radians, or a fraction of a bone's length. */
static const float ROUNDING = 2e-5F;

static bool differs(const pt_transform *a, const pt_transform *b, pt_property property)
{
    return property == PT_ROTATION
               ? pt_quat_angle_between(a->rotation, b->rotation) > ROUNDING
               : pt_vec3_distance(a->translation, b->translation) > ROUNDING * pt_vec3_length(a->translation);
}

/* A copy of the armature with the locals as its rest pose. NULL if memory runs out. */
static pt_armature *with_rests(const pt_armature *old, const pt_transform *locals, bool *changed)
{
    pt_armature *armature = pt_block_edit(pt_block_retain(old));
    pt_bone *bones = armature ? pt_armature_edit_bones(armature) : NULL;
    if (!bones) {
        pt_block_release(armature ? armature : old);
        return NULL;
    }
    for (int bone = 0; bone < pt_count(bones); bone++) {
        pt_transform *rest = &bones[bone].rest;
        if (differs(rest, &locals[bone], PT_TRANSLATION)) {
            rest->translation = locals[bone].translation;
        }
        if (differs(rest, &locals[bone], PT_ROTATION)) {
            rest->rotation = locals[bone].rotation;
        }
        bones[bone].bind_rotation = (pt_quat){0, 0, 0, 0};
        *changed |= !pt_transform_equal(rest, &old->bones[bone].rest);
    }
    return armature;
}

static bool strips_have_scope(const pt_document *document, const pt_object *object, const pt_strip *strips)
{
    bool found = false;
    for (int i = 0; !found && i < pt_count(strips); i++) {
        found = pt_object_has_scope_for(object, pt_document_action_named(document, strips[i].action));
    }
    return found;
}

/* The pins and constraints of the strips' actions go into the keys, since no strip is left to activate
 * them. */
static pt_status bake_mix(const pt_document *old, int object, int index, pt_action *mix,
                          const pt_progress *progress, pt_error *error)
{
    const pt_document *playing = strips_have_scope(old, &old->objects[object], mix->strips)
                                     ? pt_block_retain(old)
                                     : pt_document_at_rest(old);
    pt_status status =
        playing ? pt_document_set_action(&playing, object, index, error) : pt_fail_memory(error);
    if (status == PT_OK && !pt_document_drop_own_scope(&playing, object)) {
        status = pt_fail_memory(error);
    }
    const pt_curve *curves = NULL;
    if (status == PT_OK) {
        status = pt_bake(playing, object, MIX_FPS, PT_BAKE_WITHOUT_SPRINGS, progress, &curves, error);
    }
    if (status == PT_OK) {
        pt_block_release(mix->strips);
        pt_block_release(mix->curves);
        mix->strips = NULL;
        mix->curves = curves;
    }
    pt_block_release(playing);
    return status;
}

/* A property that the action left at the old rest gets a key with the old rest's value. */
static bool key_old_rest(pt_action *action, const pt_bone *old, const pt_bone *now)
{
    for (pt_property property = PT_TRANSLATION; property <= PT_ROTATION; property++) {
        if (pt_property_equal(&old->rest, &now->rest, property) ||
            pt_curves_find(action->curves, pt_bone_path(old->name, property))) {
            continue;
        }
        if (!pt_curves_set_key(&action->curves, old->name, property, 0, &old->rest)) {
            return false;
        }
    }
    return true;
}

static pt_status convert_actions(const pt_document **document, const pt_document *old, int object,
                                 const pt_armature *armature, const pt_progress *progress, int *baked_mixes,
                                 pt_error *error)
{
    const pt_armature *before = old->objects[object].armature;
    for (int i = 0; i < pt_count(old->actions); i++) {
        if (!pt_document_action_is_for(old, i, object)) {
            continue;
        }
        pt_action *action = pt_document_edit_action(document, i);
        if (!action) {
            return pt_fail_memory(error);
        }
        if (action->strips) {
            ++*baked_mixes;
            if (bake_mix(old, object, i, action, progress, error) != PT_OK) {
                return error->status;
            }
        }
        for (int bone = 0; bone < pt_count(before->bones); bone++) {
            if (!key_old_rest(action, &before->bones[bone], &armature->bones[bone])) {
                return pt_fail_memory(error);
            }
        }
    }
    return PT_OK;
}

static bool has_moved_bones(const pt_object *object)
{
    bool any = false;
    for (int i = 0; i < pt_count(object->edits); i++) {
        any |=
            object->edits[i].path.property == PT_TRANSLATION || object->edits[i].path.property == PT_ROTATION;
    }
    return any;
}

/* Makes the old rest an edit, wherever a bone has none and its rest changes. */
static bool keep_old_rest_as_edits(pt_object *object, const pt_armature *armature)
{
    const int count = pt_count(armature->bones);
    pt_arena scratch = {0};
    const pt_bone_edits *edits = pt_object_edits_by_bone(object, &scratch);
    pt_transform *old = pt_arena_allocate(&scratch, count, sizeof *old);
    pt_transform_flags *flags = pt_arena_allocate_zeroed(&scratch, count, sizeof *flags);
    bool good = edits && old && flags;
    for (int bone = 0; good && bone < count; bone++) {
        old[bone] = object->armature->bones[bone].rest;
        for (pt_property property = PT_TRANSLATION; property <= PT_ROTATION; property++) {
            flags[bone][property] = !edits[bone].curves[property] &&
                                    !pt_property_equal(&old[bone], &armature->bones[bone].rest, property);
        }
    }
    good = good && pt_object_set_bone_edits(object, old, flags);
    pt_arena_release(&scratch);
    return good;
}

/* For an object that still has the old armature. */
static bool convert_pose(pt_object *object, const pt_armature *armature)
{
    /* Under an action, the keys hold the old rest. With no edits, the new rest should show. */
    const bool holds = object->action == PT_NO_ACTION && has_moved_bones(object);
    pt_joint_settings *joints = pt_object_edit_joints(object);
    for (int bone = 0; bone < pt_count(joints); bone++) {
        const pt_transform *now = &armature->bones[bone].rest;
        pt_joint_limits *limits = &joints[bone].limits;
        if (limits->limited) {
            const pt_quat back =
                pt_quat_mul(pt_quat_inverse(now->rotation), object->armature->bones[bone].rest.rotation);
            limits->centre = pt_quat_to_quarter_tangent(pt_limits_centre(limits, back));
        }
    }
    return joints && (!holds || keep_old_rest_as_edits(object, armature));
}

static bool convert_poses(const pt_document **document, const pt_armature *old, const pt_armature *armature)
{
    bool good = true;
    for (int index = 0; good && index < pt_count((*document)->objects); index++) {
        if ((*document)->objects[index].armature == old) {
            pt_object *object = pt_document_edit_object(document, index);
            good = object && convert_pose(object, armature);
        }
    }
    return good;
}

static pt_status install(const pt_document **document, const pt_document *old, int object,
                         pt_armature *armature, const pt_progress *progress, int *baked_mixes,
                         pt_error *error)
{
    const pt_object *own = &old->objects[object];
    if (convert_actions(document, old, object, armature, progress, baked_mixes, error) != PT_OK) {
        return error->status;
    }
    if (!convert_poses(document, own->armature, armature)) {
        return pt_fail_memory(error);
    }
    if (pt_armature_infer_from_bindings(armature, own->bindings, error) != PT_OK) {
        return error->status;
    }
    return pt_document_replace_armature(document, own->armature, armature, own->bindings, error);
}

pt_status pt_document_set_rest_pose(const pt_document **document, int object, const pt_transform *locals,
                                    const pt_progress *progress, int *baked_mixes, pt_error *error)
{
    const pt_document *old = pt_block_retain(*document);
    bool changed = false;
    pt_armature *armature = with_rests(old->objects[object].armature, locals, &changed);
    pt_status status = armature ? PT_OK : pt_fail_memory(error);
    if (status == PT_OK && changed) {
        status = install(document, old, object, armature, progress, baked_mixes, error);
    }
    pt_block_release(armature);
    pt_block_release(old);
    return status;
}
