/* Turning a command's words into values. */
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "command/editor.h"

bool pt_call_number(const pt_call *call, const char *text, double *number)
{
    if (pt_text_to_number(text, number)) {
        return true;
    }
    pt_error_set(call->error, PT_BAD_INPUT, "\"%s\" is not a finite number%s", text,
                 strchr(text, ',') ? "; decimals take a point, and a space parts numbers" : "");
    return false;
}

bool pt_call_share(const pt_call *call, const char *text, float *share)
{
    double number = 0;
    if (!pt_call_number(call, text, &number)) {
        return false;
    }
    if (number < 0 || number > 1) {
        pt_error_set(call->error, PT_BAD_INPUT, "%s is not from 0 to 1", text);
        return false;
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
    float *const parts[] = {&v->x, &v->y, &v->z};
    for (int axis = 0; axis < 3; axis++) {
        const char *text = pt_call_option(call, (char[]){"xyz"[axis], 0}, NULL);
        double number = (double)*parts[axis];
        if (text && !pt_call_number(call, text, &number)) {
            return false;
        }
        *parts[axis] = (float)number;
    }
    return true;
}

bool pt_call_degree_range(const pt_call *call, const char *option, const char *text, double range[2])
{
    double ends[2] = {0};
    const int count = pt_text_to_numbers(text, ':', ends, 2);
    range[0] = count == 1 ? -ends[0] : ends[0];
    range[1] = count == 1 ? ends[0] : ends[1];
    if (count < 1 || range[0] > range[1] || range[0] < -180 || range[1] > 180) {
        pt_error_set(call->error, PT_BAD_INPUT,
                     "%s must be MIN:MAX within -180:180 degrees, or N for -N:N, not \"%s\"", option, text);
        return false;
    }
    return true;
}

bool pt_call_active_joint(const pt_call *call, int *joint)
{
    if (call->editor->joint == PT_NO_BONE) {
        pt_error_set(call->error, PT_BAD_INPUT, "\"%s\" has no joints yet; `fit` and `bone add` give it some",
                     pt_editor_object(call->editor)->name);
        return false;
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

bool pt_call_choice(const pt_call *call, const char *text, const char *choices, int *choice)
{
    *choice = pt_text_choice(text, choices);
    if (*choice >= 0) {
        return true;
    }
    pt_error_set(call->error, PT_BAD_INPUT, "\"%s\" is not one of %s", text, choices);
    return false;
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
