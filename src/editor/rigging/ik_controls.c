#include "editor/rigging/ik_controls.h"

#include "editor/rigging/armature_edit.h"
#include "editor/unkeyed_edits.h"
#include "ik/pole_target.h"

typedef struct control_request {
    int joint;
    bool is_pole;
    int chain; /* of a pole */
} control_request;

/* In world space. False if the chain has no elbow or knee. */
static bool find_pole_position(const pt_skeleton *skeleton, const control_request *request, pt_vec3 *position)
{
    pt_swivel swivel;
    if (!pt_swivel_find(skeleton, request->joint, request->chain, &swivel)) {
        return false;
    }
    *position = pt_vec3_mul_add(swivel.middle, swivel.facing,
                                0.7F * pt_chain_length(skeleton, request->joint, request->chain));
    return true;
}

/* The control has the joint's axes, so that matching the control's rotation changes nothing at first. */
static pt_status add_control_bone(pt_armature_edit *edit, const control_request *request, pt_error *error)
{
    const pt_edit_bone joint = edit->rig.bones[request->joint];
    pt_vec3 head = edit->rest.world[request->joint].origin;
    if (request->is_pole && !find_pole_position(&edit->rest, request, &head)) {
        return pt_fail(error, PT_BAD_INPUT, "the chain of \"%s\" has no elbow or knee for a pole",
                       joint.bone.name);
    }
    head = pt_affine_point(&edit->into_armature, head);
    pt_buffer name = {0};
    pt_buffer_printf(&name, "%s.%s", joint.bone.name, request->is_pole ? "pole" : "ik");
    int added = PT_NO_BONE;
    const pt_status status = pt_rig_edit_add(&edit->rig, pt_buffer_text(&name), PT_NO_BONE, head,
                                             pt_vec3_add(head, pt_vec3_axis(1)), &added, error);
    pt_buffer_release(&name);
    if (status != PT_OK) {
        return status;
    }
    pt_edit_bone *control = &edit->rig.bones[added];
    control->matrix = (pt_affine){joint.matrix.x, joint.matrix.y, joint.matrix.z, head};
    control->bone.tail = pt_vec3_length(joint.bone.tail) > 0 ? joint.bone.tail : control->bone.tail;
    control->bone.use = PT_USE_CONTROL;
    return pt_armature_edit_select(edit, added, error);
}

static pt_status add_and_pose(pt_editor *editor, const control_request *request, pt_error *error)
{
    if (pt_editor_evaluate(editor, error) != PT_OK) {
        return error->status;
    }
    pt_transform wanted = pt_affine_decompose(&pt_editor_skeleton(editor)->world[request->joint]);
    if (request->is_pole) {
        find_pole_position(pt_editor_skeleton(editor), request, &wanted.translation);
    }
    pt_armature_edit edit;
    pt_status status = pt_armature_edit_begin(&edit, editor, error);
    if (status == PT_OK) {
        status = add_control_bone(&edit, request, error);
    }
    if (pt_armature_edit_end(&edit, status, error) != PT_OK || pt_editor_evaluate(editor, error) != PT_OK) {
        return error->status;
    }
    pt_skeleton *skeleton = pt_editor_skeleton(editor);
    const int control = editor->selection.joint;
    const pt_ik_goal goal = {control,
                             .target = {true, !request->is_pole, wanted.translation, wanted.rotation}};
    if (pt_ik_measure(skeleton, &goal).reached) {
        return PT_OK;
    }
    pt_skeleton_move(skeleton, control, wanted.translation);
    pt_skeleton_orient(skeleton, control, wanted.rotation);
    return pt_editor_set_pose(editor, skeleton, error);
}

pt_status pt_editor_add_ik_target(pt_editor *editor, int joint, pt_error *error)
{
    return add_and_pose(editor, &(control_request){.joint = joint}, error);
}

pt_status pt_editor_add_ik_pole(pt_editor *editor, int joint, int chain, pt_error *error)
{
    return add_and_pose(editor, &(control_request){joint, true, pt_max(chain, 1)}, error);
}
