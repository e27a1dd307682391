#include "editor/ik_controls.h"

#include "editor/armature_edit.h"
#include "ik/pole_target.h"

typedef struct control_plan {
    int joint;
    int chain; /* 0 for a target */
} control_plan;

/* In the world. False if the chain has no elbow or knee. */
static bool place_pole(const pt_skeleton *skeleton, const control_plan *plan, pt_vec3 *position)
{
    pt_swivel swivel;
    if (!pt_swivel_find(skeleton, plan->joint, plan->chain, &swivel)) {
        return false;
    }
    *position = pt_vec3_mul_add(swivel.middle, swivel.facing,
                                0.7F * pt_chain_length(skeleton, plan->joint, plan->chain));
    return true;
}

/* It has the joint's axes, so that matching its rotation changes nothing at first. */
static pt_status add_control(pt_armature_edit *job, const void *value)
{
    const control_plan *plan = value;
    const pt_edit_bone model = job->edit.bones[plan->joint];
    pt_vec3 head = job->rest.world[plan->joint].origin;
    if (plan->chain > 0 && !place_pole(&job->rest, plan, &head)) {
        return pt_fail(job->call->error, PT_BAD_INPUT, "the chain of \"%s\" has no elbow or knee for a pole",
                       model.bone.name);
    }
    head = pt_affine_point(&job->into_armature, head);
    pt_buffer name = {0};
    pt_buffer_printf(&name, "%s.%s", model.bone.name, plan->chain > 0 ? "pole" : "ik");
    int added = PT_NO_BONE;
    const pt_status status = pt_rig_edit_add(&job->edit, pt_buffer_text(&name), PT_NO_BONE, head,
                                             pt_vec3_add(head, pt_vec3_axis(1)), &added, job->call->error);
    pt_buffer_release(&name);
    if (status != PT_OK) {
        return status;
    }
    pt_edit_bone *control = &job->edit.bones[added];
    control->matrix = (pt_affine){model.matrix.x, model.matrix.y, model.matrix.z, head};
    control->bone.tail = pt_vec3_length(model.bone.tail) > 0 ? model.bone.tail : control->bone.tail;
    control->bone.use = PT_USE_CONTROL;
    return pt_armature_edit_select(job, added);
}

static pt_status add_and_pose(const pt_call *call, const control_plan *plan, int *control)
{
    pt_editor *editor = call->editor;
    pt_skeleton *skeleton = pt_editor_skeleton(editor, call->error);
    if (!skeleton) {
        return call->error->status;
    }
    pt_transform place = pt_affine_decompose(&skeleton->world[plan->joint]);
    if (plan->chain > 0) {
        place_pole(skeleton, plan, &place.translation);
    }
    skeleton =
        pt_call_rig_with(call, add_control, plan) == PT_OK ? pt_editor_skeleton(editor, call->error) : NULL;
    if (!skeleton) {
        return call->error->status;
    }
    *control = editor->joint;
    const pt_ik_goal goal = {*control, .target = {true, plan->chain == 0, place.translation, place.rotation}};
    if (pt_ik_measure(skeleton, &goal).reached) {
        return PT_OK;
    }
    pt_skeleton_move(skeleton, *control, place.translation);
    pt_skeleton_orient(skeleton, *control, place.rotation);
    return pt_editor_set_pose(editor, skeleton, call->error);
}

pt_status pt_call_add_target(const pt_call *call, int joint, int *control)
{
    return add_and_pose(call, &(control_plan){joint, 0}, control);
}

pt_status pt_call_add_pole(const pt_call *call, int joint, int chain, int *control)
{
    return add_and_pose(call, &(control_plan){joint, pt_max(chain, 1)}, control);
}
