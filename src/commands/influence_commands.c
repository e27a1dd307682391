/* How much each constraint counts, now and over time. */
#include "commands/constraint_options.h"
#include "editor/keying.h"

static bool read_influence(const pt_call *call, pt_bone_handle *owner, int *constraint, float *influence)
{
    owner->object = call->editor->object;
    return pt_call_joint(call, pt_call_text(call, 0), &owner->bone) &&
           pt_call_factor(call, pt_call_text(call, 1), influence) &&
           pt_call_constraint(call, owner->bone, pt_call_text_or(call, 2, NULL), constraint);
}

/* A channel's influences are edited together, so the others take the values that they have now. */
static pt_status edit_influence(const pt_call *call)
{
    pt_editor *editor = call->editor;
    pt_bone_handle owner;
    int chosen = 0;
    float influence = 0;
    if (!read_influence(call, &owner, &chosen, &influence)) {
        return call->error->status;
    }
    pt_constraint *constraints = pt_document_edit_constraints(&editor->document, owner);
    if (!constraints) {
        return pt_fail_memory(call->error);
    }
    for (int i = 0; i < pt_count(constraints); i++) {
        constraints[i].unkeyed_influence =
            i == chosen ? influence : pt_evaluate_influence(editor->document, owner, i, editor->time);
    }
    pt_channel *channel = pt_call_edit_channel(call, owner.bone);
    if (channel) {
        channel->edited[PT_INFLUENCE] = true;
    }
    return channel ? PT_OK : call->error->status;
}

static pt_status key_influence(const pt_call *call)
{
    pt_editor *editor = call->editor;
    pt_bone_handle owner;
    int chosen = 0;
    float influence = 0;
    if (!read_influence(call, &owner, &chosen, &influence) || !pt_editor_ensure_action(editor, call->error)) {
        return call->error->status;
    }
    pt_constraint *constraints = pt_document_edit_constraints(&editor->document, owner);
    if (!constraints) {
        return pt_fail_memory(call->error);
    }
    constraints[chosen].unkeyed_influence = influence;
    const pt_curve like = pt_influence_curve(pt_editor_object(editor)->armature->bones[owner.bone].name,
                                             constraints[chosen].name);
    pt_action *action = pt_editor_edit_keys(editor, call->error);
    return action ? pt_action_key_value(action, &like, editor->time, &influence, NULL, call->error)
                  : call->error->status;
}

const pt_command pt_influence_commands[] = {
    {"influence", "JOINT SHARE [CONSTRAINT]",
     "Set how much a joint's constraint, or its last, counts, from 0 to 1. It is an unkeyed edit, which key "
     "stores.",
     edit_influence},
    {"key influence", "JOINT SHARE [CONSTRAINT]",
     "Key a constraint's influence alone, so that it fades from its own last key even in a clip with a key "
     "on every frame.",
     key_influence},
    {0},
};
