/* Easing, overshoot and whole turns. */
#include "base/text.h"
#include "commands/groups.h"
#include "commands/joint_arguments.h"
#include "commands/property_arguments.h"
#include "commands/time_arguments.h"
#include "editor/curves/easing.h"
#include "editor/curves/turn_tracking.h"

#define SCOPE_USAGE PT_MASK_USAGE " [property=PROPERTY] " PT_PROPERTY_USAGE

/* The scope's property points into this. */
typedef struct read_scope {
    pt_key_scope scope;
    pt_property_handle handle;
} read_scope;

static bool names_joints(const pt_call *call)
{
    return pt_call_option(call, "joints", NULL) || pt_call_option(call, "only", NULL);
}

/* Reads an optional FROM:TO argument and the options of SCOPE_USAGE. On success the caller releases the mask.
 */
static pt_status read_keys(const pt_call *call, int argument, read_scope *keys)
{
    const pt_word property = {.text = pt_call_option(call, "property", NULL)};
    *keys = (read_scope){0};
    if (pt_call_time_range(call, argument, &keys->scope.range) != PT_OK) {
        return call->error->status;
    }
    if (!property.text) {
        return pt_call_option(call, "of", NULL) || pt_call_option(call, "constraint", NULL)
                   ? pt_call_fail(call, "of= and constraint= go with property=; joints= chooses joints")
                   : pt_call_mask(call, &keys->scope.mask);
    }
    if (names_joints(call)) {
        return pt_call_fail(call, "give joints or a property, and not both; of= names a property's joint");
    }
    pt_call named = *call;
    named.arguments = &property;
    named.count = 1;
    keys->scope.property = &keys->handle;
    return pt_call_property(&named, &keys->handle);
}

static pt_status set_eases(const pt_call *call, const pt_key_scope *scope)
{
    const char *texts[] = {pt_call_option(call, "in", NULL), pt_call_option(call, "out", NULL)};
    const bool sets_both = !texts[PT_TANGENT_IN] && !texts[PT_TANGENT_OUT];
    for (pt_tangent_side side = PT_TANGENT_IN; side <= PT_TANGENT_OUT; side++) {
        float amount = 1;
        if (texts[side] && pt_call_factor(call, texts[side], &amount) != PT_OK) {
            return call->error->status;
        }
        if ((texts[side] || sets_both) &&
            pt_editor_set_ease(call->editor, scope, side, amount, call->error) != PT_OK) {
            return call->error->status;
        }
    }
    return PT_OK;
}

static pt_status ease(const pt_call *call)
{
    read_scope keys;
    if (read_keys(call, 0, &keys) != PT_OK) {
        return call->error->status;
    }
    call->undo->is_repeatable = true;
    const pt_status status = set_eases(call, &keys.scope);
    pt_block_release(keys.scope.mask);
    return status;
}

static pt_status set_overshoot(const pt_call *call, pt_tangent_side side)
{
    float amount = 0;
    read_scope keys;
    if (pt_call_factor(call, pt_call_text_or(call, 0, "0.15"), &amount) != PT_OK ||
        read_keys(call, 1, &keys) != PT_OK) {
        return call->error->status;
    }
    call->undo->is_repeatable = true;
    const pt_status status = pt_editor_set_overshoot(call->editor, &keys.scope, side, amount, call->error);
    pt_block_release(keys.scope.mask);
    return status;
}

static pt_status overshoot(const pt_call *call)
{
    return set_overshoot(call, PT_TANGENT_IN);
}

static pt_status anticipate(const pt_call *call)
{
    return set_overshoot(call, PT_TANGENT_OUT);
}

static pt_status read_spin(const pt_call *call, pt_spin *spin)
{
    const char *text = pt_call_text(call, 0);
    const int way = pt_text_choice(text, "short|long");
    double turns = 0;
    int axis = 1;
    if (way < 0 &&
        !(pt_text_to_number(text, &turns) && turns == floor(turns) && fabs(turns) < PT_MAX_TURNS)) {
        return pt_call_fail(call, "\"%s\" is not short, long or a whole number of turns below %d", text,
                            PT_MAX_TURNS);
    }
    if (way >= 0 && pt_call_option(call, "axis", NULL)) {
        return pt_call_fail(call, "the %s way has its own axis; axis= goes with a number of turns", text);
    }
    const pt_status status = pt_call_choice_option(call, "axis", "x|y|z", &axis);
    *spin = (pt_spin){way == 1, pt_vec3_scale(pt_vec3_axis(axis), (float)turns)};
    return status;
}

static pt_status spin(const pt_call *call)
{
    pt_spin way = {0};
    read_scope keys;
    if (read_spin(call, &way) != PT_OK || pt_editor_evaluate(call->editor, call->error) != PT_OK ||
        read_keys(call, 1, &keys) != PT_OK) {
        return call->error->status;
    }
    if (!keys.scope.property && !names_joints(call)) {
        keys.handle = pt_editor_active_rotation(call->editor);
        keys.scope.property = &keys.handle;
    }
    const pt_status status = pt_editor_set_spin(call->editor, &keys.scope, way, call->error);
    pt_block_release(keys.scope.mask);
    return status;
}

const pt_command pt_easing_commands[] = {
    {"key ease", "[FROM:TO] [in=AMOUNT] [out=AMOUNT] " SCOPE_USAGE,
     "Slow the motion into and out of the keys at the current time, or in a range. An amount of 0 is no "
     "ease, and "
     "1 is at rest. With neither option, both are 1.",
     ease},
    {"key overshoot", "[AMOUNT] [FROM:TO] " SCOPE_USAGE,
     "Go past a key and settle back on it. The amount is a fraction of the way from the previous key, 0.15 "
     "by default.",
     overshoot},
    {"key anticipate", "[AMOUNT] [FROM:TO] " SCOPE_USAGE,
     "Wind up the other way before leaving a key. The amount is a fraction of the way to the next key, 0.15 "
     "by default.",
     anticipate},
    {"key spin", "short|long|TURNS [FROM:TO] [axis=x|y|z] " SCOPE_USAGE,
     "Choose how a rotation reaches its key: the short way, the long way, or with whole turns about a world "
     "axis, y "
     "by default. It applies to the active joint or object, unless you name others.",
     spin},
    {0},
};
