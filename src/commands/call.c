#include "commands/call.h"

#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "editor/editor.h"

bool pt_call_number(const pt_call *call, const char *text, double *number)
{
    if (pt_text_to_number(text, number)) {
        return true;
    }
    return pt_call_fail(call, "\"%s\" is not a finite number%s", text,
                        strchr(text, ',') ? "; decimals take a point, and a space parts numbers" : "");
}

bool pt_call_count(const pt_call *call, const char *text, const char *what, int most, int *count)
{
    if (pt_text_to_int(text, count) && *count >= 1 && *count <= most) {
        return true;
    }
    return pt_call_fail(call, "%s must be a whole number from 1 to %d, not \"%s\"", what, most, text);
}

bool pt_call_factor(const pt_call *call, const char *text, float *share)
{
    double number = 0;
    if (!pt_call_number(call, text, &number)) {
        return false;
    }
    if (number < 0 || number > 1) {
        return pt_call_fail(call, "%s is not from 0 to 1", text);
    }
    *share = (float)number;
    return true;
}

bool pt_call_vec3(const pt_call *call, int first_argument, pt_vec3 *v)
{
    double parts[3];
    for (int i = 0; i < 3; i++) {
        if (!pt_call_number(call, pt_call_text(call, first_argument + i), &parts[i])) {
            return false;
        }
    }
    *v = (pt_vec3){(float)parts[0], (float)parts[1], (float)parts[2]};
    return true;
}

bool pt_call_axis_options(const pt_call *call, pt_vec3 *v)
{
    return pt_call_float_option(call, "x", &v->x) && pt_call_float_option(call, "y", &v->y) &&
           pt_call_float_option(call, "z", &v->z);
}

bool pt_call_degree_range(const pt_call *call, const char *option, const char *text, double range[2])
{
    double ends[2] = {0};
    const int count = pt_text_to_numbers(text, ':', ends, 2);
    range[0] = count == 1 ? -ends[0] : ends[0];
    range[1] = count == 1 ? ends[0] : ends[1];
    if (count < 1 || range[0] > range[1] || range[0] < -180 || range[1] > 180) {
        return pt_call_fail(call, "%s must be MIN:MAX within -180:180 degrees, or N for -N:N, not \"%s\"",
                            option, text);
    }
    return true;
}

bool pt_call_active_joint(const pt_call *call, int *joint)
{
    if (call->editor->joint == PT_NO_BONE) {
        return pt_call_fail(call, "\"%s\" has no joints yet; `fit` and `bone add` give it some",
                            pt_editor_object(call->editor)->name);
    }
    *joint = call->editor->joint;
    return true;
}

bool pt_call_joint(const pt_call *call, const char *text, int *joint)
{
    const pt_armature *armature = pt_editor_object(call->editor)->armature;
    if (strcmp(text, ".") == 0 && pt_armature_find(armature, text) == PT_NO_BONE) {
        return pt_call_active_joint(call, joint);
    }
    if (pt_armature_find_joint(armature, text, joint, call->error) == PT_OK) {
        return true;
    }
    const pt_object *objects = call->editor->document->objects;
    for (int other = pt_count(objects) - 1; other >= 0; other--) {
        if (objects[other].armature != armature &&
            pt_armature_find(objects[other].armature, text) != PT_NO_BONE) {
            pt_error_set(call->error, PT_BAD_INPUT,
                         "the active object, %s, has no joint \"%s\"; `object %s` goes to one that has",
                         pt_editor_object(call->editor)->name, text, objects[other].name);
        }
    }
    return false;
}

pt_channel *pt_call_edit_channel(const pt_call *call, int joint)
{
    pt_channel *pose = pt_document_edit_pose(&call->editor->document, call->editor->object);
    if (!pose) {
        (void)pt_fail_memory(call->error);
        return NULL;
    }
    return &pose[joint];
}

bool pt_call_may_turn(const pt_call *call, int joint)
{
    const pt_object *object = pt_editor_object(call->editor);
    if (object->pose[joint].frozen) {
        return pt_call_fail(call, "\"%s\" is frozen; `unfreeze` frees it",
                            object->armature->bones[joint].name);
    }
    return true;
}

bool pt_call_choice(const pt_call *call, const char *text, const char *choices, int *choice)
{
    *choice = pt_text_choice(text, choices);
    if (*choice >= 0) {
        return true;
    }
    return pt_call_fail(call, "\"%s\" is not one of %s", text, choices);
}

bool pt_call_switch(const pt_call *call, const char *text, bool *on)
{
    int choice = 0;
    if (!pt_call_choice(call, text, "on|off", &choice)) {
        return false;
    }
    *on = choice == 0;
    return true;
}

const char *pt_call_option(const pt_call *call, const char *name, const char *fallback)
{
    for (int i = call->option_count - 1; i >= 0; i--) {
        const pt_word *option = &call->options[i];
        if ((size_t)option->name_length == strlen(name) &&
            strncasecmp(option->text, name, strlen(name)) == 0) {
            return option->text + option->name_length + 1;
        }
    }
    return fallback;
}

bool pt_call_float_option(const pt_call *call, const char *name, float *number)
{
    const char *text = pt_call_option(call, name, NULL);
    double read = (double)*number;
    if (text && !pt_call_number(call, text, &read)) {
        return false;
    }
    *number = (float)read;
    return true;
}

bool pt_call_factor_option(const pt_call *call, const char *name, float *share)
{
    const char *text = pt_call_option(call, name, NULL);
    return !text || pt_call_factor(call, text, share);
}

bool pt_call_choice_option(const pt_call *call, const char *name, const char *choices, int *choice)
{
    const char *text = pt_call_option(call, name, NULL);
    return !text || pt_call_choice(call, text, choices, choice);
}

bool pt_call_switch_option(const pt_call *call, const char *name, bool *on)
{
    const char *text = pt_call_option(call, name, NULL);
    return !text || pt_call_switch(call, text, on);
}

bool pt_call_check_output_path(const pt_call *call, const char *path)
{
    const bool is_refused = strcmp(path, "-") == 0 && !call->editor->owns_stdout;
    if (is_refused) {
        pt_error_set(call->error, PT_BAD_INPUT, "standard output is %s; name a file",
                     call->editor->has_screen ? "the screen" : "taken");
    }
    return !is_refused;
}
