/* The colliders that springs hit. */
#include <string.h>

#include "commands/joint_arguments.h"
#include "commands/springs/spring_commands.h"
#include "commands/springs/spring_options.h"
#include "ops/springs/colliders.h"

/* The collider starts on the joint's head. The axis options move it in the world, as the joint is posed now.
 */
static pt_status read_place(const pt_call *call, int joint, pt_collider *collider)
{
    const char *end_name = pt_call_option(call, "to", NULL);
    int end = joint;
    pt_vec3 shift = {0, 0, 0};
    if ((end_name && pt_call_joint(call, end_name, &end) != PT_OK) ||
        pt_call_axis_options(call, &shift) != PT_OK ||
        pt_editor_evaluate(call->editor, call->error) != PT_OK) {
        return call->error->status;
    }
    const pt_skeleton *skeleton = pt_editor_skeleton(call->editor);
    pt_affine into_bone;
    if (!pt_affine_invert(&skeleton->world[joint], &into_bone)) {
        return pt_call_fail(call, "\"%s\" is scaled flat", skeleton->armature->bones[joint].name);
    }
    collider->shape = end_name ? PT_COLLIDER_CAPSULE : PT_COLLIDER_SPHERE;
    collider->offset = pt_affine_direction(&into_bone, shift);
    if (end_name) {
        const pt_vec3 head = pt_affine_point(&into_bone, skeleton->world[end].origin);
        collider->tail =
            pt_vec3_add(end == joint ? skeleton->armature->bones[joint].tail : head, collider->offset);
    }
    return pt_vec3_is_finite(collider->offset) && pt_vec3_is_finite(collider->tail)
               ? PT_OK
               : pt_call_fail(call, "that is beyond what numbers can hold");
}

static pt_status add_collider(const pt_call *call)
{
    int joint = PT_NO_BONE;
    pt_collider collider = {0};
    if (pt_call_joint_argument(call, 0, &joint) != PT_OK ||
        pt_call_radius_option(call, &collider.radius) != PT_OK ||
        read_place(call, joint, &collider) != PT_OK) {
        return call->error->status;
    }
    if (collider.radius == 0) {
        return pt_call_fail(call, "a collider needs radius=LENGTH, above 0");
    }
    collider.name = pt_call_option(call, "name", pt_editor_object(call->editor)->armature->bones[joint].name);
    if (!collider.name[0] || strchr(collider.name, ',') || strcmp(collider.name, "all") == 0 ||
        strcmp(collider.name, "none") == 0) {
        return pt_call_fail(call,
                            "a collider's name= must not be empty, \"all\" or \"none\", or have a comma");
    }
    pt_joint_settings *joints = pt_editor_edit_joints(call->editor);
    return joints && pt_colliders_append(&joints[joint].colliders, &collider) ? PT_OK
                                                                              : pt_fail_memory(call->error);
}

static pt_status fit_colliders(const pt_call *call)
{
    pt_editor *editor = call->editor;
    if (pt_document_fit_body_colliders(&editor->document, editor->selection.object, call->error) != PT_OK) {
        return call->error->status;
    }
    const int count = pt_object_count_colliders(pt_editor_object(editor), PT_BODY_COLLIDERS);
    if (count == 0) {
        return pt_call_fail(call, "no capsules fit \"%s\"; `collider add` makes one",
                            pt_editor_object(editor)->name);
    }
    pt_report(&editor->hooks.notices, "Colliders named \"" PT_BODY_COLLIDERS "\": %d", count);
    return PT_OK;
}

static pt_status delete_colliders(const pt_call *call)
{
    pt_editor *editor = call->editor;
    const char *name = strcmp(pt_call_text(call, 0), "all") == 0 ? NULL : pt_call_text(call, 0);
    if (name && pt_call_check_collider_name(call, name) != PT_OK) {
        return call->error->status;
    }
    return pt_document_remove_colliders(&editor->document, editor->selection.object, name)
               ? PT_OK
               : pt_fail_memory(call->error);
}

const pt_command pt_collider_commands[] = {
    {"collider add", "JOINT [radius=LENGTH] [to=JOINT] " PT_AXIS_USAGE " [name=NAME]",
     "Add a sphere on the joint for springs to hit, or with to= a capsule.", add_collider},
    {"collider fit", "",
     "Fit capsules to the skin for springs to hit. They are named \"" PT_BODY_COLLIDERS "\".", fit_colliders},
    {"collider delete", "NAME", "Remove the colliders with this name, or with `all` every collider.",
     delete_colliders},
    {0},
};
