#include "command/mode.h"

#include "base/text.h"
#include "command/editor.h"
#include "scene/rest.h"

const pt_document *pt_editor_shown(const pt_editor *editor)
{
    if (editor->preview) {
        return pt_block_share(editor->preview);
    }
    return editor->mode == PT_MODE_EDIT ? pt_document_at_rest(editor->document)
                                        : pt_block_share(editor->document);
}

pt_skeleton *pt_editor_shown_skeleton(pt_editor *editor, pt_error *error)
{
    const pt_document *shown = pt_editor_shown(editor);
    const pt_status status =
        shown ? pt_evaluate_bones(&editor->posed, shown, editor->time, error) : pt_fail_memory(error);
    pt_block_release(shown);
    return status == PT_OK ? &editor->posed.skeletons[editor->object] : NULL;
}

bool pt_editor_has_handle(const pt_editor *editor)
{
    return editor->joint != PT_NO_BONE || editor->mode == PT_MODE_OBJECT;
}

bool pt_call_has_handle(const pt_call *call)
{
    int joint = PT_NO_BONE;
    return pt_editor_has_handle(call->editor) || pt_call_active_joint(call, &joint);
}

pt_ik_goal pt_editor_handle(const pt_editor *editor, const pt_skeleton *shown)
{
    static const float ALONG[PT_GRIP_COUNT] = {[PT_GRIP_TAIL] = 1, [PT_GRIP_BONE] = 0.5F};
    if (editor->mode == PT_MODE_POSE) {
        return pt_drag_goal(editor, shown, editor->joint);
    }
    const pt_affine space =
        editor->mode == PT_MODE_OBJECT ? pt_skeleton_model_space(shown) : shown->world[editor->joint];
    pt_ik_goal goal = {.joint = editor->joint};
    goal.target.position = editor->mode == PT_MODE_WEIGHTS ? editor->brush.position : space.origin;
    goal.target.rotation = pt_affine_decompose(&space).rotation;
    if (editor->mode == PT_MODE_EDIT) {
        goal.target.position =
            pt_vec3_lerp(space.origin, pt_skeleton_tail(shown, editor->joint), ALONG[editor->grip]);
    }
    return goal;
}

pt_status pt_mode_move(const pt_call *call, pt_vec3 offset)
{
    pt_editor *editor = call->editor;
    if (editor->mode != PT_MODE_WEIGHTS) {
        return editor->mode == PT_MODE_EDIT ? pt_bones_move(call, offset) : pt_object_move(call, offset);
    }
    call->traits->pushes = false;
    editor->brush.position = pt_vec3_add(editor->brush.position, offset);
    return PT_OK;
}

pt_status pt_mode_turn(const pt_call *call, pt_quat turn)
{
    return call->editor->mode == PT_MODE_EDIT ? pt_bones_turn(call, turn) : pt_object_turn(call, turn);
}

/* The brush starts amid the active bone. */
static pt_status enter(const pt_call *call, pt_mode mode)
{
    pt_editor *editor = call->editor;
    const pt_skeleton *skeleton = pt_editor_skeleton(editor, call->error);
    if (!skeleton) {
        return call->error->status;
    }
    if (mode == PT_MODE_WEIGHTS && editor->joint != PT_NO_BONE) {
        editor->brush.position = pt_vec3_lerp(skeleton->world[editor->joint].origin,
                                              pt_skeleton_tail(skeleton, editor->joint), 0.5F);
    }
    editor->mode = mode;
    editor->latched_joint = PT_NO_BONE;
    return PT_OK;
}

static pt_status choose_mode(const pt_call *call)
{
    int mode = 0;
    return pt_call_choice(call, pt_call_text(call, 0), PT_MODE_NAMES, &mode) ? enter(call, (pt_mode)mode)
                                                                             : call->error->status;
}

static pt_status toggle_mode(const pt_call *call)
{
    int mode = 0;
    if (!pt_call_choice(call, pt_call_text(call, 0), PT_MODE_NAMES, &mode)) {
        return call->error->status;
    }
    return enter(call, call->editor->mode == (pt_mode)mode ? PT_MODE_POSE : (pt_mode)mode);
}

static pt_status choose_grip(const pt_call *call)
{
    int grip = 0;
    if (!pt_call_choice(call, pt_call_text(call, 0), PT_GRIP_NAMES, &grip)) {
        return call->error->status;
    }
    call->editor->grip = (pt_grip)grip;
    return PT_OK;
}

static pt_status next_grip(const pt_call *call)
{
    call->editor->grip = (pt_grip)((call->editor->grip + 1) % PT_GRIP_COUNT);
    return PT_OK;
}

static pt_status set_symmetry(const pt_call *call, bool on)
{
    call->editor->symmetric = on;
    pt_report(&call->editor->hooks.notices,
              on ? "Bones are now edited on both sides at once" : "Each side is edited alone");
    return PT_OK;
}

static pt_status symmetry(const pt_call *call)
{
    int on = 0;
    return pt_call_choice(call, pt_call_text(call, 0), "off|on", &on) ? set_symmetry(call, on)
                                                                      : call->error->status;
}

static pt_status toggle_symmetry(const pt_call *call)
{
    return set_symmetry(call, !call->editor->symmetric);
}

static pt_status place_brush(const pt_call *call)
{
    pt_editor *editor = call->editor;
    const pt_skeleton *skeleton = pt_editor_skeleton(editor, call->error);
    pt_brush brush = editor->brush;
    if (!skeleton || (call->count > 0 && !pt_call_point(call, 0, skeleton, &brush.position))) {
        return call->error->status;
    }
    const char *size = pt_call_option(call, "radius", NULL);
    const int change = size ? pt_text_choice(size, "larger|smaller") : -1;
    double radius = (double)brush.radius;
    if (change >= 0) {
        radius *= change == 0 ? 1.25 : 0.8;
    } else if (size && !pt_call_number(call, size, &radius)) {
        return call->error->status;
    }
    if (!(radius >= 1e-20 && radius <= 1e20)) {
        return pt_fail(call->error, PT_BAD_INPUT, "a radius is from 1e-20 to 1e20, not %g", radius);
    }
    editor->brush = (pt_brush){brush.position, (float)radius};
    return PT_OK;
}

const pt_command pt_mode_commands[] = {
    {"mode", PT_MODE_NAMES,
     "Choose what nudge, slide, turn and swivel act on: the pose, bones at rest, the object or the brush.",
     choose_mode},
    {"toggle mode", PT_MODE_NAMES, "Go into that mode, or from it back to posing.", toggle_mode},
    {"grip", PT_GRIP_NAMES, "Choose what of the selected bones edit mode moves.", choose_grip},
    {"next grip", "", "Go on to the next of those.", next_grip},
    {"symmetry", "on|off", "Pose, and edit bones, on both sides at once.", symmetry},
    {"toggle symmetry", "", "Switch that on or off.", toggle_symmetry},
    {"brush", "[X Y Z] [radius=larger|smaller|R] " PT_FROM_USAGE, "Place or size the brush of the weights.",
     place_brush},
    {0},
};
