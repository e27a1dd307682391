/* Choosing the mode, and the grip, symmetry and brush that go with it. */
#include "base/text.h"
#include "editor/editor.h"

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
    bool on = false;
    return pt_call_switch(call, pt_call_text(call, 0), &on) ? set_symmetry(call, on) : call->error->status;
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
    {"next grip", "", "Go through the head, the tail and the whole bone.", next_grip},
    {"symmetry", "on|off", "Pose, and edit bones, on both sides at once.", symmetry},
    {"toggle symmetry", "", "Switch symmetry on or off.", toggle_symmetry},
    {"brush", "[X Y Z] [radius=larger|smaller|DISTANCE] " PT_FROM_USAGE,
     "Place or size the brush of the weights.", place_brush},
    {0},
};
