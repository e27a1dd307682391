/* Snapping a joint to a surface, dropping an object, sitting and kneeling. */
#include "base/text.h"
#include "commands/groups.h"
#include "commands/joint_arguments.h"
#include "editor/snap/dropping.h"
#include "editor/snap/sitting.h"
#include "editor/snap/snapping.h"

/* The index of the first argument among the choices, or -1. In quotes it is a name. */
static int keyword_of(const pt_call *call, const char *choices)
{
    return call->count > 0 && !call->arguments[0].quoted ? pt_text_choice(pt_call_text(call, 0), choices)
                                                         : -1;
}

static pt_status find_object(const pt_call *call, const char *name, int *object)
{
    return name ? pt_document_find_object(call->editor->document, name, object, call->error) : PT_OK;
}

static pt_status read_place(const pt_call *call, pt_snap_request *request)
{
    const int kind = call->count == 0 ? PT_SNAP_NEAR : keyword_of(call, PT_SNAP_KIND_NAMES);
    const int landmark = keyword_of(call, PT_SKIN_LANDMARK_NAMES);
    int side = PT_SIDES;
    int is_centre = 0;
    if (pt_call_choice_option(call, "side", "left|right", &side) != PT_OK ||
        pt_call_choice_option(call, "to", "surface|centre", &is_centre) != PT_OK ||
        find_object(call, pt_call_option(call, "of", NULL), &request->target.object) != PT_OK) {
        return call->error->status;
    }
    if (landmark < 0 && (side != PT_SIDES || pt_call_option(call, "of", NULL))) {
        return pt_call_fail(call, "side= and of= go only with " PT_SKIN_LANDMARK_NAMES);
    }
    if (kind < 0 && landmark < 0) {
        request->kind = is_centre ? PT_SNAP_CENTRE : PT_SNAP_SURFACE;
        return pt_call_target(call, pt_call_text(call, 0), true, &request->target);
    }
    request->kind = kind < 0 ? PT_SNAP_LANDMARK : (pt_snap_kind)kind;
    request->landmark = (pt_skin_landmark)pt_max(landmark, 0);
    request->side = (pt_side)side;
    return is_centre ? pt_call_fail(call, "to=centre goes only with the name of a joint or an object")
                     : PT_OK;
}

static pt_status snap_object(const pt_call *call, const pt_snap_request *request)
{
    const int active = call->editor->selection.object;
    if (request->kind == PT_SNAP_LANDMARK || request->kind == PT_SNAP_CENTRE) {
        return pt_call_fail(
            call, "a whole object snaps to floor, down or an object; `object hang` puts it on a joint");
    }
    const int plain = request->kind == PT_SNAP_FLOOR ? PT_DROP_ON_FLOOR : PT_DROP_ON_ANYTHING;
    return pt_editor_drop_object(
        call->editor, active, request->kind == PT_SNAP_SURFACE ? request->target.object : plain, call->error);
}

static pt_status snap(const pt_call *call)
{
    pt_editor *editor = call->editor;
    const char *joint = pt_call_option(call, "joint", NULL);
    pt_snap_request request = {.target = {editor->selection.object, PT_NO_BONE}};
    if (read_place(call, &request) != PT_OK) {
        return call->error->status;
    }
    if (!joint && pt_editor_snaps_object(editor)) {
        return snap_object(call, &request);
    }
    if (pt_call_joint(call, joint ? joint : ".", &request.joint) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_snap(editor, &request, call->error);
}

static pt_status drop(const pt_call *call)
{
    const char *on = pt_call_option(call, "on", NULL);
    const bool is_floor = on && pt_text_choice(on, "floor") == 0;
    int object = call->editor->selection.object;
    int support = is_floor ? PT_DROP_ON_FLOOR : PT_DROP_ON_ANYTHING;
    if (find_object(call, pt_call_text_or(call, 0, NULL), &object) != PT_OK ||
        find_object(call, is_floor ? NULL : on, &support) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_drop_object(call->editor, object, support, call->error);
}

static pt_status sit(const pt_call *call)
{
    const int keyword = keyword_of(call, "floor|air");
    int seat = PT_SIT_ON_NEAREST;
    if (keyword >= 0) {
        seat = keyword == 0 ? PT_SIT_ON_FLOOR : PT_SIT_ON_AIR;
    } else if (find_object(call, pt_call_text_or(call, 0, NULL), &seat) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_sit(call->editor, seat, call->error);
}

static pt_status kneel(const pt_call *call)
{
    int side = PT_RIGHT;
    if (pt_call_choice_argument(call, 0, "left|right|both", &side) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_kneel(call->editor, (pt_side)side, call->error);
}

const pt_command pt_snap_commands[] = {
    {"snap",
     "[" PT_SNAP_KIND_NAMES "|" PT_SKIN_LANDMARK_NAMES
     "|TARGET] [joint=JOINT] [side=left|right] [of=OBJECT] [to=surface|centre]",
     "Rest the active joint's skin on a surface, by default the nearest. A palm or a sole lies flat, an "
     "elbow "
     "makes the trunk lean, and a leg that goes to the knee crosses the other.",
     snap},
    {"drop", "[OBJECT] [on=floor|OBJECT]",
     "Lower the named or active object until it rests on what is under it, or put it on the floor or on "
     "another object.",
     drop},
    {"sit", "[floor|air|OBJECT]",
     "Seat a humanoid on an object, by default the nearest prop, on the floor, or in the air at the height "
     "of a chair.",
     sit},
    {"kneel", "[left|right|both]", "Put a humanoid down on one knee, by default the right, or on both.",
     kneel},
    {0},
};
