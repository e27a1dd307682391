#include "editor/rigging/bone_transforms.h"

/* The ends are in armature space; NULL leaves an end where it is. Only an end that moves is mirrored, so that
 * a rig that is not quite symmetric keeps its other ends. */
static void set_ends(pt_armature_edit *edit, int joint, const pt_vec3 *head, const pt_vec3 *tail)
{
    pt_rig_edit *rig = &edit->rig;
    const int twin = pt_armature_edit_twin(edit, joint);
    if (twin != PT_NO_BONE) {
        pt_rig_edit_set_ends(rig, twin,
                             head ? pt_symmetry_reflect(&edit->sides, *head) : pt_rig_edit_head(rig, twin),
                             tail ? pt_symmetry_reflect(&edit->sides, *tail) : pt_rig_edit_tail(rig, twin));
    }
    pt_rig_edit_set_ends(rig, joint, head ? *head : pt_rig_edit_head(rig, joint),
                         tail ? *tail : pt_rig_edit_tail(rig, joint));
}

static void add_roll(pt_armature_edit *edit, int joint, float angle)
{
    const int twin = pt_armature_edit_twin(edit, joint);
    pt_rig_edit_twist(&edit->rig, joint, angle);
    if (twin != PT_NO_BONE) {
        pt_rig_edit_twist(&edit->rig, twin, -angle);
    }
}

void pt_bones_set_end(pt_armature_edit *edit, int joint, pt_grip end, pt_vec3 point)
{
    const pt_vec3 local = pt_affine_point(&edit->into_armature, point);
    set_ends(edit, joint, end == PT_GRIP_HEAD ? &local : NULL, end == PT_GRIP_TAIL ? &local : NULL);
}

void pt_bones_set_roll(pt_armature_edit *edit, int joint, float roll)
{
    add_roll(edit, joint, roll - pt_rig_edit_roll(&edit->rig, joint));
}

/* Each end moves from where it was before the edit, so that an end that two bones share moves once. */
pt_status pt_editor_move_bones(pt_editor *editor, pt_vec3 offset, pt_error *error)
{
    const pt_grip grip = editor->tools.grip;
    pt_armature_edit edit;
    const pt_status status = pt_armature_edit_begin(&edit, editor, error);
    const pt_vec3 local_offset = pt_affine_direction(&edit.into_armature, offset);
    for (int i = 0; status == PT_OK && i < pt_count(edit.selection); i++) {
        const int joint = edit.selection[i];
        const pt_affine matrix = pt_armature_rest_of(edit.rig.before, joint);
        const pt_vec3 head = pt_vec3_add(matrix.origin, local_offset);
        const pt_vec3 tail =
            pt_vec3_add(pt_affine_point(&matrix, edit.rig.before->bones[joint].tail), local_offset);
        set_ends(&edit, joint, grip == PT_GRIP_TAIL ? NULL : &head, grip == PT_GRIP_HEAD ? NULL : &tail);
    }
    return pt_armature_edit_end(&edit, status, error);
}

/* From world space, into armature space. */
static pt_vec3 rotate_about(const pt_armature_edit *edit, pt_vec3 centre, pt_quat rotation, pt_vec3 point)
{
    return pt_affine_point(&edit->into_armature,
                           pt_vec3_add(centre, pt_quat_rotate(rotation, pt_vec3_sub(point, centre))));
}

pt_status pt_editor_rotate_bones(pt_editor *editor, pt_quat rotation, pt_error *error)
{
    pt_armature_edit edit;
    const pt_status status = pt_armature_edit_begin(&edit, editor, error);
    int top = editor->selection.joint;
    for (int i = 0; i < pt_count(edit.selection); i++) {
        top = pt_min(edit.selection[i], top);
    }
    for (int i = 0; status == PT_OK && i < pt_count(edit.selection); i++) {
        const int joint = edit.selection[i];
        const pt_vec3 centre = edit.rest.world[top].origin;
        const pt_vec3 head = rotate_about(&edit, centre, rotation, edit.rest.world[joint].origin);
        const pt_vec3 tail = rotate_about(&edit, centre, rotation, pt_skeleton_tail(&edit.rest, joint));
        set_ends(&edit, joint, joint == top ? NULL : &head, &tail);
    }
    return pt_armature_edit_end(&edit, status, error);
}

pt_status pt_editor_roll_bones(pt_editor *editor, float angle, pt_error *error)
{
    pt_armature_edit edit;
    const pt_status status = pt_armature_edit_begin(&edit, editor, error);
    for (int i = 0; status == PT_OK && i < pt_count(edit.selection); i++) {
        const int joint = edit.selection[i];

        /* A bone that has moved was rolled along with its twin. */
        if (!edit.rig.bones[joint].moved) {
            add_roll(&edit, joint, angle);
        }
    }
    return pt_armature_edit_end(&edit, status, error);
}
