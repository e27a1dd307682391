#include "commands/constraint_options.h"

#include <string.h>

#include "base/text.h"
#include "commands/joint_arguments.h"
#include "editor/unkeyed_edits.h"
#include "eval/action_scope.h"

/* Sets of constraint kinds. */
enum {
    COPYING = 1 << PT_COPY_LOCATION | 1 << PT_COPY_ROTATION | 1 << PT_COPY_SCALE | 1 << PT_COPY_TRANSFORMS,
    LIMITING = 1 << PT_LIMIT_ROTATION,
    AIMING = ~LIMITING,
};

static pt_status check_kinds(const pt_call *call, pt_constraint_kind kind)
{
    static const struct {
        const char *option;
        int kinds;
    } USES[] = {{"target", AIMING},   {"along", AIMING},   {"space", COPYING},     {"mix", COPYING},
                {"axes", COPYING},    {"invert", COPYING}, {"aim", 1 << PT_TRACK}, {"x", LIMITING},
                {"y", LIMITING},      {"z", LIMITING},     {"chain", 1 << PT_IK},  {"pole", 1 << PT_IK},
                {"match", 1 << PT_IK}};
    for (int i = 0; i < PT_COUNT_OF(USES); i++) {
        if (pt_call_option(call, USES[i].option, NULL) && !(USES[i].kinds & 1 << kind)) {
            return pt_call_fail(call, "%s has no use for %s=",
                                pt_text_choice_name(PT_CONSTRAINT_NAMES, (int)kind).text, USES[i].option);
        }
    }
    return PT_OK;
}

/* If the option was not given, *axes stays as it is. */
static pt_status read_axes(const pt_call *call, const char *option, int *axes)
{
    const char *text = pt_call_option(call, option, NULL);
    if (!text) {
        return PT_OK;
    }
    if (strcasecmp(text, "none") != 0 && (!*text || text[strspn(text, "xyzXYZ")])) {
        return pt_call_fail(call, "%s is some of the letters xyz, or none, not \"%s\"", option, text);
    }
    *axes = (strpbrk(text, "xX") ? 1 : 0) | (strpbrk(text, "yY") ? 2 : 0) | (strpbrk(text, "zZ") ? 4 : 0);
    return PT_OK;
}

static pt_status read_limits(const pt_call *call, pt_constraint *constraint)
{
    float *const lows[] = {&constraint->low.x, &constraint->low.y, &constraint->low.z};
    float *const highs[] = {&constraint->high.x, &constraint->high.y, &constraint->high.z};
    for (int axis = 0; axis < 3; axis++) {
        const char option[] = {"xyz"[axis], 0};
        const char *text = pt_call_option(call, option, NULL);
        double range[2] = {0};
        if (!text) {
            continue;
        }
        const bool frees = strcasecmp(text, "none") == 0;
        if (!frees && pt_call_degree_range(call, option, text, range) != PT_OK) {
            return call->error->status;
        }
        *lows[axis] = (float)range[0];
        *highs[axis] = (float)range[1];
        constraint->axes = frees ? constraint->axes & ~(1 << axis) : constraint->axes | 1 << axis;
    }
    return PT_OK;
}

pt_status pt_call_constraint_options(const pt_call *call, int joint, pt_constraint *constraint)
{
    const char *chain = pt_call_option(call, "chain", NULL);
    int space = (int)constraint->space;
    int mix = (int)constraint->mix;
    int match = constraint->matches_rotation;
    if (check_kinds(call, constraint->kind) != PT_OK ||
        pt_call_factor_option(call, "influence", &constraint->influence) != PT_OK ||
        pt_call_factor_option(call, "along", &constraint->along) != PT_OK ||
        pt_call_choice_option(call, "space", PT_SPACE_NAMES, &space) != PT_OK ||
        pt_call_choice_option(call, "mix", PT_MIX_NAMES, &mix) != PT_OK ||
        read_axes(call, "axes", &constraint->axes) != PT_OK ||
        read_axes(call, "invert", &constraint->inverted) != PT_OK ||
        pt_call_choice_option(call, "aim", PT_AIM_NAMES, &constraint->aim) != PT_OK ||
        read_limits(call, constraint) != PT_OK ||
        pt_call_choice_option(call, "match", "position|both", &match) != PT_OK ||
        (chain && pt_call_chain(call, chain, joint, &constraint->chain) != PT_OK)) {
        return call->error->status;
    }
    constraint->space = (pt_space)space;
    constraint->mix = (pt_mix)mix;
    constraint->matches_rotation = match;
    if (!constraint->name || !pt_call_option(call, "influence", NULL)) {
        return PT_OK;
    }
    /* An unkeyed edit would hide the new value. */
    const char *bone = pt_editor_object(call->editor)->armature->bones[joint].name;
    return pt_editor_discard_edit(call->editor, pt_influence_path(bone, constraint->name), call->error);
}

/* The index of the last constraint that acts in the current action; -1 if none does.  */
static int last_active(const pt_editor *editor, int joint)
{
    int index = pt_count(pt_editor_object(editor)->joints[joint].constraints) - 1;
    while (index >= 0 && !pt_constraint_is_active(editor->document,
                                                  (pt_bone_handle){editor->selection.object, joint}, index)) {
        index--;
    }
    return index;
}

pt_status pt_call_constraint(const pt_call *call, int joint, const char *name, int *constraint)
{
    const pt_object *object = pt_editor_object(call->editor);
    const pt_constraint *constraints = object->joints[joint].constraints;
    const char *owner = object->armature->bones[joint].name;
    *constraint = name ? pt_constraints_find(constraints, name) : last_active(call->editor, joint);
    if (*constraint >= 0) {
        return PT_OK;
    }
    if (!name && pt_count(constraints) > 0) {
        return pt_call_fail(call, "the constraints of \"%s\" are for other actions; name one, such as \"%s\"",
                            owner, constraints[0].name);
    }
    if (pt_count(constraints) == 0) {
        return pt_call_fail(call, "\"%s\" has no constraints; `constrain` adds one", owner);
    }
    pt_suggestion suggestion = {.typed = name};
    for (int i = 0; i < pt_count(constraints); i++) {
        pt_suggestion_offer(&suggestion, constraints[i].name);
    }
    return pt_call_fail(call, "\"%s\" has no constraint called \"%s\"%s", owner, name,
                        pt_suggestion_phrase(&suggestion, "; `print constraints` lists them"));
}
