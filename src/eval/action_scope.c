#include "eval/action_scope.h"

#include "anim/mix.h"
#include "anim/sample.h"

static int source_of(const pt_document *document, const pt_strip *strip)
{
    return pt_document_action_named(document, strip->action);
}

bool pt_constraint_is_active(const pt_document *document, pt_bone_handle owner, int constraint)
{
    const pt_object *object = &document->objects[owner.object];
    const pt_constraint *own = &object->joints[owner.bone].constraints[constraint];
    if (pt_constraint_applies_to(own, object->action)) {
        return true;
    }
    const pt_property_path path = pt_influence_path(object->armature->bones[owner.bone].name, own->name);
    const pt_curve *edit = pt_curves_find(object->edits, path);
    const pt_action *action = pt_document_action_of(document, owner.object);
    bool active = (edit && edit->values[0] > 0) || (action && pt_curves_find(action->curves, path));
    for (int i = 0; action && !active && i < pt_count(action->strips); i++) {
        const pt_strip *strip = &action->strips[i];
        active = pt_bone_mask_contains(strip->mask, object->armature, owner.bone) &&
                 (pt_constraint_applies_to(own, source_of(document, strip)) ||
                  pt_curves_find(pt_strip_curves(document->actions, strip), path));
    }
    return active;
}

int pt_active_constraint_count(const pt_document *document, pt_bone_handle owner)
{
    int count = 0;
    for (int i = 0; i < pt_count(document->objects[owner.object].joints[owner.bone].constraints); i++) {
        count += pt_constraint_is_active(document, owner, i);
    }
    return count;
}

static int sample_strips(const pt_document *document, int object, float time,
                         pt_strip_sample samples[PT_MAX_STRIPS])
{
    return pt_mix_sample(document->actions, pt_document_action_of(document, object), time, samples);
}

/* Whether the strip takes a bone over from the tracks below, and so also from their pins and constraints. */
static bool replaces(const pt_strip_sample *sample, const pt_bone *bone)
{
    return !sample->strip->additive && pt_curves_find(sample->curves, pt_bone_path(bone->name, PT_ROTATION));
}

float pt_strips_constraint_influence(const pt_document *document, pt_bone_handle owner, int constraint,
                                     float time)
{
    const pt_object *object = &document->objects[owner.object];
    const pt_bone *bone = &object->armature->bones[owner.bone];
    const pt_constraint *own = &object->joints[owner.bone].constraints[constraint];
    const pt_property_path path = pt_influence_path(bone->name, own->name);
    pt_strip_sample samples[PT_MAX_STRIPS];
    const int count = sample_strips(document, owner.object, time, samples);
    float influence = 0;
    for (int i = 0; i < count; i++) {
        const pt_strip *strip = samples[i].strip;
        const pt_curve *curve = pt_curves_find(samples[i].curves, path);
        float value = pt_constraint_default_influence(own, source_of(document, strip));
        if (curve) {
            pt_curve_sample(curve, samples[i].time, &value);
        }
        if (pt_bone_mask_contains(strip->mask, object->armature, owner.bone) &&
            (curve || value > 0 || replaces(&samples[i], bone))) {
            influence += (strip->additive ? value : value - influence) * samples[i].influence;
        }
    }
    return influence;
}

bool pt_document_adopt_unassigned(const pt_document **document, int object)
{
    const pt_object *current = &(*document)->objects[object];
    if (current->action == PT_NO_ACTION || !pt_object_has_scope_for(current, PT_NO_ACTION)) {
        return true;
    }
    pt_object *own = pt_document_edit_object(document, object);
    return own && pt_object_adopt_unassigned(own);
}

bool pt_document_drop_inactive_constraints(const pt_document **document)
{
    bool good = true;
    for (pt_bone_handle at = {0, 0}; at.object < pt_count((*document)->objects); at.object++) {
        for (at.bone = 0; good && at.bone < pt_count((*document)->objects[at.object].joints); at.bone++) {
            const int count = pt_count((*document)->objects[at.object].joints[at.bone].constraints);
            for (int i = count - 1; good && i >= 0; i--) {
                good = pt_constraint_is_active(*document, at, i) ||
                       pt_document_remove_constraint(document, at, i);
            }
        }
    }
    return good;
}

/* The mix's own target wins over those of its strips, and so does an unkeyed rotation of the joint. */
static bool takes_strip_targets(const pt_document *document, pt_bone_handle handle)
{
    const pt_object *object = &document->objects[handle.object];
    const pt_action *action = pt_document_action_of(document, handle.object);
    bool has_target = false;
    for (int i = 0; action && action->strips && i < pt_count(object->targets); i++) {
        has_target |= !pt_joint_target_is_empty(&object->targets[i].joints[handle.bone]);
    }
    const pt_joint_target *own = pt_object_target(object, handle.bone);
    return has_target && !own->pin.has_position && !own->frozen &&
           !pt_object_bone_is_edited(object, handle.bone, PT_ROTATION);
}

static pt_joint_target target_of_strip(const pt_document *document, pt_bone_handle handle,
                                       const pt_strip *strip)
{
    const pt_object *object = &document->objects[handle.object];
    const bool is_in_mask = pt_bone_mask_contains(strip->mask, object->armature, handle.bone);
    return *pt_joint_target_at(
        is_in_mask ? pt_targets_of_action(object->targets, source_of(document, strip)) : NULL, handle.bone);
}

static bool set_target(const pt_document **document, pt_bone_handle handle, pt_joint_target target)
{
    if (!target.pin.has_position && !target.frozen) {
        return true;
    }
    pt_object *object = pt_document_edit_object(document, handle.object);
    return object && pt_object_set_target(object, object->action, handle.bone, &target);
}

static pt_quat blend_rotations(pt_quat from, pt_quat to, float factor)
{
    return factor == 1 ? to : pt_quat_slerp(from, to, factor);
}

/* `unpinned` has the position and the rotations that the joint has with no target. */
static void blend_target(pt_joint_target *blended, const pt_joint_target *next,
                         const pt_joint_target *unpinned, float factor)
{
    const pt_joint_target *position = next->pin.has_position ? next : unpinned;
    const pt_joint_target *rotation = next->pin.has_rotation ? next : unpinned;
    const pt_joint_target *local = next->frozen ? next : unpinned;
    blended->pin.position = pt_vec3_lerp(blended->pin.position, position->pin.position, factor);
    blended->pin.rotation = blend_rotations(blended->pin.rotation, rotation->pin.rotation, factor);
    blended->frozen_rotation = blend_rotations(blended->frozen_rotation, local->frozen_rotation, factor);
    blended->pin.has_position = next->pin.has_position || (blended->pin.has_position && factor < 1);
    blended->pin.has_rotation = next->pin.has_rotation || (blended->pin.has_rotation && factor < 1);
    blended->frozen = next->frozen || (blended->frozen && factor < 1);

    /* A pole has no strength to fade, and would swing the limb at once. */
    blended->pole = factor == 1 ? next->pole : blended->pole;
}

static pt_joint_target blended_target(const pt_document *document, pt_bone_handle handle, float time,
                                      const pt_skeleton *skeleton)
{
    const pt_transform world = pt_affine_decompose(&skeleton->world[handle.bone]);
    const pt_joint_target unpinned = {.pin = {.position = world.translation, .rotation = world.rotation},
                                      .frozen_rotation = skeleton->locals[handle.bone].rotation};
    pt_strip_sample samples[PT_MAX_STRIPS];
    const int count = sample_strips(document, handle.object, time, samples);
    pt_joint_target blended = unpinned;
    for (int i = 0; i < count; i++) {
        const pt_strip *strip = samples[i].strip;
        const pt_joint_target next = target_of_strip(document, handle, strip);
        if (samples[i].influence > 0 && pt_bone_mask_contains(strip->mask, skeleton->armature, handle.bone) &&
            (!pt_joint_target_is_empty(&next) ||
             replaces(&samples[i], &skeleton->armature->bones[handle.bone]))) {
            blend_target(&blended, &next, &unpinned, samples[i].influence);
        }
    }
    const int parent = skeleton->armature->bones[handle.bone].parent_joint;
    /* An unkeyed rotation of the parent, as from a drag, releases the pin but not the frozen rotation. */
    if (parent != PT_NO_BONE &&
        pt_object_bone_is_edited(&document->objects[handle.object], parent, PT_ROTATION)) {
        blended.pin = (pt_ik_target){0};
    }
    return blended;
}

bool pt_document_blend_strip_targets(const pt_document **document, int object, float time,
                                     pt_skeleton *skeleton)
{
    for (pt_bone_handle at = {object, 0}; at.bone < pt_count(skeleton->armature->bones); at.bone++) {
        if (!takes_strip_targets(*document, at)) {
            continue;
        }
        const pt_joint_target target = blended_target(*document, at, time, skeleton);
        if (target.frozen) {
            skeleton->locals[at.bone].rotation = target.frozen_rotation;
            pt_skeleton_update(skeleton);
        }
        if (!set_target(document, at, target)) {
            return false;
        }
    }
    return true;
}

bool pt_document_gather_strip_targets(const pt_document **document, int object)
{
    bool good = true;
    for (pt_bone_handle at = {object, 0}; good && at.bone < pt_count((*document)->objects[object].joints);
         at.bone++) {
        const pt_strip *strips =
            takes_strip_targets(*document, at) ? pt_document_action_of(*document, object)->strips : NULL;
        pt_joint_target gathered = {0};
        for (int i = 0; i < pt_count(strips); i++) {
            const pt_joint_target target = target_of_strip(*document, at, &strips[i]);
            gathered.pin.has_position |= target.pin.has_position;
            gathered.pin.has_rotation |= target.pin.has_rotation;
        }
        good = set_target(document, at, gathered);
    }
    return good;
}

bool pt_document_drop_own_scope(const pt_document **document, int object)
{
    pt_object *own = pt_document_edit_object(document, object);
    bool good = own && pt_targets_set_action(&own->targets, own->action, NULL);
    for (int bone = 0; good && bone < pt_count(own->joints); bone++) {
        for (int i = pt_count(own->joints[bone].constraints) - 1; good && i >= 0; i--) {
            good = !pt_constraint_applies_to(&own->joints[bone].constraints[i], own->action) ||
                   pt_object_remove_constraint(own, bone, i);
        }
    }
    return good;
}
