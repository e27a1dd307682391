#include "editor/mirroring.h"

#include <string.h>

#include "anim/face/mirror.h"
#include "anim/morph_mirror.h"
#include "anim/placement_keys.h"
#include "anim/unkeyed_edits.h"
#include "editor/curves/turn_mirroring.h"
#include "editor/face/face_pose.h"
#include "editor/rigging/bend_mirroring.h"
#include "editor/unkeyed_edits.h"
#include "eval/animate.h"
#include "humanoid/mirror.h"
#include "model/shot_parts.h"
#include "ops/contacts/conversion.h"
#include "ops/shot/prop_mirror.h"
#include "rig/side_names.h"

/* The mirror lives in the editor's scratch. False if memory runs out. */
static bool create_mirror(pt_editor *editor, pt_mirror *mirror)
{
    const pt_object *object = pt_editor_object(editor);
    pt_arena_reset(&editor->scratch);
    return pt_mirror_create(mirror, object->armature, pt_count(object->bindings) > 0, &editor->scratch);
}

/* In the armature. A reflection moves the axis that lies most nearly along the normal farthest. */
static pt_vec3 normal_of(const pt_mirror *mirror)
{
    const pt_vec3 origin = pt_symmetry_reflect(&mirror->sides, (pt_vec3){0, 0, 0});
    pt_vec3 longest = {0, 0, 0};
    for (int axis = 0; axis < 3; axis++) {
        const pt_vec3 reflected =
            pt_vec3_sub(pt_symmetry_reflect(&mirror->sides, pt_vec3_axis(axis)), origin);
        const pt_vec3 moved = pt_vec3_sub(pt_vec3_axis(axis), reflected);
        longest = pt_vec3_length(moved) > pt_vec3_length(longest) ? moved : longest;
    }
    return pt_vec3_normalize(longest);
}

bool pt_editor_mirror_curves(pt_editor *editor, const pt_curve **curves)
{
    pt_mirror mirror;
    if (!create_mirror(editor, &mirror)) {
        return false;
    }
    const pt_placement_change change =
        pt_placement_change_mirror(&pt_editor_object(editor)->placement, normal_of(&mirror));
    return pt_mirror_curves(&mirror, curves) && pt_curves_change_placement(curves, &change) &&
           pt_mirror_morph_curves(pt_editor_object(editor)->bindings, curves, &editor->scratch) &&
           pt_mirror_face_curves(editor->document, editor->selection.object, curves);
}

pt_status pt_editor_mirror_props(pt_editor *editor, const pt_document *before, pt_error *error)
{
    pt_mirror mirror;
    if (!create_mirror(editor, &mirror)) {
        return pt_fail_memory(error);
    }
    const pt_prop_mirror props = {
        before, editor->selection.object, mirror.sides.twins,
        pt_placement_change_mirror(&pt_editor_object(editor)->placement, normal_of(&mirror))};
    const int lead = pt_shot_lead(before, before->objects[props.character].action);
    pt_status status = PT_OK;
    for (int object = 0; status == PT_OK && object < pt_count(before->objects); object++) {
        const int action = before->objects[object].action;
        if (action == before->objects[props.character].action || pt_shot_lead(before, action) != lead) {
            continue;
        }
        if (!pt_object_is_prop(&before->objects[props.character]) &&
            pt_prop_can_be_mirrored(before, object)) {
            status = pt_prop_mirror_apply(&props, &editor->document, object, error);
        } else {
            pt_report(&editor->load.warnings, "%s is in this shot too, and is not mirrored",
                      before->objects[object].name);
        }
    }
    return status;
}

bool pt_editor_mirror_contacts(pt_editor *editor, const pt_contact **contacts)
{
    pt_mirror mirror;
    return !*contacts || (create_mirror(editor, &mirror) && pt_contacts_mirror(contacts, &mirror));
}

typedef struct pose_mirror {
    pt_mirror mirror;
    bool *sources;         /* by bone: whether the bone's pose is copied to its twin */
    pt_skeleton *skeleton; /* the active object's, before its constraints */
} pose_mirror;

static pt_status begin(pt_editor *editor, pose_mirror *job, pt_error *error)
{
    const pt_status status = pt_editor_evaluate_unconstrained(editor, error);
    if (status != PT_OK) {
        return status;
    }
    job->skeleton = pt_editor_skeleton(editor);
    if (!create_mirror(editor, &job->mirror)) {
        return pt_fail_memory(error);
    }
    job->sources =
        pt_arena_allocate_zeroed(&editor->scratch, pt_count(pt_editor_object(editor)->joints), sizeof(bool));
    return job->sources ? PT_OK : pt_fail_memory(error);
}

static pt_vec3 reflect_in_world(const pose_mirror *job, pt_vec3 point)
{
    pt_affine into_armature = PT_AFFINE_IDENTITY;
    pt_affine_invert(&job->skeleton->placement, &into_armature);
    return pt_affine_point(&job->skeleton->placement,
                           pt_symmetry_reflect(&job->mirror.sides, pt_affine_point(&into_armature, point)));
}

static bool has_pin_or_pole(const pt_joint_target *target)
{
    return target->pin.has_position || target->pole.given;
}

/* Pins and poles are mirrored with their joints, or they would pull the limbs back. The job's skeleton has
 * already been mirrored. */
static pt_status mirror_pins(pt_editor *editor, const pose_mirror *job, pt_error *error)
{
    const pt_joint_target *old = pt_block_retain(pt_editor_ik_rig(editor).targets);
    bool good = true;
    for (int bone = 0; good && bone < pt_count(old); bone++) {
        const int twin = job->mirror.sides.twins[bone];
        if (!job->sources[bone] || !(has_pin_or_pole(&old[bone]) || has_pin_or_pole(&old[twin]))) {
            continue;
        }
        pt_joint_target target = old[twin];
        target.pin = old[bone].pin;
        target.pin.position = job->skeleton->world[twin].origin;
        target.pin.rotation = pt_affine_decompose(&job->skeleton->world[twin]).rotation;
        target.pole = (pt_pole){old[bone].pole.given, reflect_in_world(job, old[bone].pole.position)};
        good = pt_editor_set_target(editor, twin, &target, error) == PT_OK;
    }
    pt_block_release(old);
    return good ? PT_OK : pt_fail_memory(error);
}

static pt_status mirror_locals(pt_editor *editor, const pose_mirror *job, pt_error *error)
{
    const pt_transform *old = pt_skeleton_copy_locals(job->skeleton, &editor->scratch);
    if (!old) {
        return pt_fail_memory(error);
    }
    for (int bone = 0; bone < pt_count(job->mirror.armature->bones); bone++) {
        if (job->sources[bone]) {
            pt_mirror_bone(&job->mirror, bone, old[bone], job->skeleton->locals);
        }
    }
    pt_skeleton_update(job->skeleton);
    const pt_curve *edits = pt_block_retain(pt_editor_object(editor)->edits);
    pt_status status = pt_editor_set_unconstrained_pose(editor, job->skeleton, error);
    if (status == PT_OK) {
        status = pt_editor_mirror_turns(editor, &job->mirror, job->sources, edits, error);
    }
    pt_block_release(edits);
    return status;
}

static bool pin_has_moved(const pt_joint_target *before, const pt_joint_target *now)
{
    return before->pin.has_position && now->pin.has_position &&
           !pt_vec3_equal(before->pin.position, now->pin.position);
}

static bool has_new_edit(const pt_bone_edits *before, const pt_bone_edits *now)
{
    bool is_new = false;
    for (pt_property property = PT_TRANSLATION; property <= PT_SCALE; property++) {
        const pt_curve *edit = now->curves[property];
        const pt_curve *old = before->curves[property];
        is_new |= edit && !(old && pt_schema_blocks_equal(&pt_floats_schema, old->values, edit->values,
                                                          PT_IGNORE_VIEWS));
    }
    return is_new;
}

/* Dragging a pinned joint moves its pin, so the twin's pin moves by the mirrored offset. */
static pt_status move_twin_pins(pt_editor *editor, const pose_mirror *job, const pt_joint_target *before,
                                pt_error *error)
{
    const pt_joint_target *now = pt_block_retain(pt_editor_ik_rig(editor).targets);
    bool good = true;
    for (int bone = 0; good && before && bone < pt_count(now); bone++) {
        const int twin = job->mirror.sides.twins[bone];
        if (!pin_has_moved(&before[bone], &now[bone]) || !now[twin].pin.has_position ||
            pin_has_moved(&before[twin], &now[twin])) {
            continue;
        }
        const pt_vec3 offset = pt_vec3_sub(reflect_in_world(job, now[bone].pin.position),
                                           reflect_in_world(job, before[bone].pin.position));
        pt_joint_target target = now[twin];
        target.pin.position = pt_vec3_add(target.pin.position, offset);
        good = pt_editor_set_target(editor, twin, &target, error) == PT_OK;
    }
    pt_block_release(now);
    return good ? PT_OK : pt_fail_memory(error);
}

pt_status pt_editor_apply_symmetry(pt_editor *editor, const pt_object *before, pt_error *error)
{
    pose_mirror job = {0};
    const pt_status status = begin(editor, &job, error);
    if (status != PT_OK) {
        return status;
    }
    const pt_bone_edits *old = pt_object_edits_by_bone(before, &editor->scratch);
    const pt_bone_edits *now = pt_object_edits_by_bone(pt_editor_object(editor), &editor->scratch);
    if (!old || !now) {
        return pt_fail_memory(error);
    }
    for (int bone = 0; bone < pt_count(before->joints); bone++) {
        const int twin = job.mirror.sides.twins[bone];
        job.sources[bone] = has_new_edit(&old[bone], &now[bone]) && !has_new_edit(&old[twin], &now[twin]);
    }
    if (mirror_locals(editor, &job, error) != PT_OK ||
        pt_editor_mirror_new_bends(editor, &job.mirror, before, error) != PT_OK) {
        return error->status;
    }
    return move_twin_pins(editor, &job, pt_object_ik_rig(before).targets, error);
}

/* A target of a pair of meshes is on its mesh's side. */
static bool is_morph_on_side(const pt_binding *binding, const pt_morph_mirror *mirror, int target,
                             pt_side side)
{
    const char *name = mirror->twin == binding ? pt_mesh_morph_name(binding->mesh, target) : binding->node;
    return side == PT_SIDES || (name && pt_name_side(name) == (side == PT_LEFT ? 1 : -1));
}

/* Gives a mesh's twin the mesh's weights. The bindings hold the weights from before the mirror, and `now`
 * those after the named morphs have been mirrored. */
static pt_status mirror_mesh_morphs(pt_editor *editor, const pt_binding *bindings, const pt_binding *binding,
                                    const pt_binding *now, pt_side from, pt_error *error)
{
    const int count = pt_count(binding->morph_weights);
    float *weights = pt_arena_allocate(&editor->scratch, count, sizeof *weights);
    pt_morph_mirror mirror;
    if (!weights || !pt_morph_mirror_create(&mirror, bindings, binding, &editor->scratch)) {
        return pt_fail_memory(error);
    }
    bool changes = false;
    for (int target = 0; target < count; target++) {
        const int twin = mirror.targets[target];
        const float old = now[mirror.twin - bindings].morph_weights[twin];
        weights[twin] =
            is_morph_on_side(binding, &mirror, target, from) ? binding->morph_weights[target] : old;
        changes |= weights[twin] != old;
    }
    const pt_property_path path = pt_bone_path(mirror.twin->node, PT_MORPH_WEIGHTS);
    return changes ? pt_editor_edit_property(editor, path, count, weights, error) : PT_OK;
}

/* A mask selects the meshes on its bones. */
static pt_status mirror_morphs(pt_editor *editor, const pose_mirror *job, pt_side from,
                               const pt_bone_mask *mask, pt_error *error)
{
    const pt_document *animated = pt_document_at_time(editor->document, editor->time);
    const pt_armature *armature = job->mirror.armature;
    pt_status status =
        pt_bone_mask_has_face(mask, armature) ? pt_editor_mirror_face(editor, from, error) : PT_OK;
    const pt_document *now = pt_document_at_time(editor->document, editor->time);
    if (!animated || !now) {
        pt_block_release(animated);
        pt_block_release(now);
        return pt_fail_memory(error);
    }
    const pt_binding *bindings = animated->objects[editor->selection.object].bindings;
    for (int i = 0; status == PT_OK && i < pt_count(bindings); i++) {
        const int bone = pt_armature_find(armature, bindings[i].node);
        if (pt_count(bindings[i].morph_weights) > 0 &&
            (pt_bone_mask_contains(mask, armature, bone) ||
             pt_bone_mask_contains(mask, armature, job->mirror.sides.twins[bone]))) {
            status = mirror_mesh_morphs(editor, bindings, &bindings[i],
                                        now->objects[editor->selection.object].bindings, from, error);
        }
    }
    pt_block_release(animated);
    pt_block_release(now);
    return status;
}

pt_status pt_editor_mirror_pose(pt_editor *editor, pt_side from, const pt_bone_mask *mask, pt_error *error)
{
    pose_mirror job = {0};
    const pt_status status = begin(editor, &job, error);
    if (status != PT_OK) {
        return status;
    }
    const pt_armature *armature = job.mirror.armature;
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        const int twin = job.mirror.sides.twins[bone];
        const bool is_on_side = from == PT_SIDES || job.mirror.on_the_left[from == PT_LEFT ? bone : twin];
        job.sources[bone] = is_on_side && (pt_bone_mask_contains(mask, armature, bone) ||
                                           pt_bone_mask_contains(mask, armature, twin));
    }
    if (mirror_locals(editor, &job, error) != PT_OK || mirror_pins(editor, &job, error) != PT_OK ||
        pt_editor_mirror_bends(editor, &job.mirror, job.sources, error) != PT_OK) {
        return error->status;
    }
    return mirror_morphs(editor, &job, from, mask, error);
}
