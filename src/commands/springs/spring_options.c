#include "commands/springs/spring_options.h"

#include <string.h>

#include "base/text.h"
#include "commands/joint_arguments.h"
#include "eval/rest_pose.h"
#include "eval/springs/spring_rig.h"
#include "ops/springs/chains.h"
#include "ops/springs/colliders.h"

/* The values of the options that were given. */
typedef struct spring_options {
    const pt_call *call;
    pt_spring values; /* owns its links */
} spring_options;

static bool is_given(const pt_call *call, const char *option)
{
    return pt_call_option(call, option, NULL) != NULL;
}

pt_status pt_call_radius_option(const pt_call *call, float *radius)
{
    pt_editor *editor = call->editor;
    float length = 0;
    if (!is_given(call, "radius")) {
        return PT_OK;
    }
    if (pt_call_float_option(call, "radius", &length) != PT_OK) {
        return call->error->status;
    }
    pt_skeleton rest;
    pt_arena_reset(&editor->scratch);
    if (!pt_rest_skeleton(&rest, editor->document, editor->selection.object, &editor->scratch)) {
        return pt_fail_memory(call->error);
    }
    *radius = length / pt_skeleton_scale(&rest);
    return *radius >= 0 && isfinite(*radius)
               ? PT_OK
               : pt_call_fail(call, "radius=%g is negative or too large", (double)length);
}

pt_status pt_call_check_collider_name(const pt_call *call, const char *name)
{
    const pt_object *object = pt_editor_object(call->editor);
    if (pt_object_count_colliders(object, name) > 0) {
        return PT_OK;
    }
    pt_suggestion suggestion = {.typed = name};
    for (int bone = 0; bone < pt_count(object->joints); bone++) {
        for (int i = 0; i < pt_count(object->joints[bone].colliders); i++) {
            pt_suggestion_offer(&suggestion, object->joints[bone].colliders[i].name);
        }
    }
    return pt_call_fail(call, "there is no collider \"%s\"%s", name,
                        pt_suggestion_phrase(&suggestion, "; `print springs` lists them"));
}

static pt_status read_force(const pt_call *call, const char *option, float least, float *force)
{
    if (pt_call_float_option(call, option, force) != PT_OK) {
        return call->error->status;
    }
    return *force >= least && *force <= PT_MAX_SPRING_FORCE
               ? PT_OK
               : pt_call_fail(call, "%s must be from %g to %g", option, (double)least,
                              (double)PT_MAX_SPRING_FORCE);
}

static pt_status add_collider_name(const pt_call *call, const char *text, size_t length, pt_spring *values)
{
    pt_buffer name = {0};
    pt_buffer_append(&name, text, length);
    const char *terminated = pt_buffer_text(&name);
    pt_status status =
        name.failed ? pt_fail_memory(call->error) : pt_call_check_collider_name(call, terminated);
    if (status == PT_OK && !pt_spring_add_collider_name(values, terminated)) {
        status = pt_fail_memory(call->error);
    }
    pt_buffer_release(&name);
    return status;
}

static pt_status read_colliders(const pt_call *call, pt_spring *values)
{
    const char *text = pt_call_option(call, "colliders", "none");
    values->hits_all_colliders = strcmp(text, "all") == 0;
    if (values->hits_all_colliders || strcmp(text, "none") == 0) {
        return PT_OK;
    }
    pt_status status = PT_OK;
    for (const char *name = text; status == PT_OK && name;) {
        const char *comma = strchr(name, ',');
        status = add_collider_name(call, name, comma ? (size_t)(comma - name) : strlen(name), values);
        name = comma ? comma + 1 : NULL;
    }
    return status;
}

static pt_status read_floor(const pt_call *call, pt_spring *values)
{
    const char *text = pt_call_option(call, "floor", "off");
    double height = 0;
    values->hits_floor = strcmp(text, "off") != 0;
    if (values->hits_floor && !pt_text_to_number(text, &height)) {
        return pt_call_fail(call, "floor= takes a height or \"off\", not \"%s\"", text);
    }
    return values->hits_floor ? pt_call_float_option(call, "floor", &values->floor) : PT_OK;
}

static pt_status read_centre(const pt_call *call, pt_spring *values)
{
    const pt_armature *armature = pt_editor_object(call->editor)->armature;
    const char *text = pt_call_option(call, "centre", NULL);
    if (!text || (strcmp(text, "world") == 0 && pt_armature_find(armature, text) == PT_NO_BONE)) {
        return PT_OK;
    }
    int joint = PT_NO_BONE;
    if (pt_call_joint(call, text, &joint) != PT_OK) {
        return call->error->status;
    }
    values->centre = pt_block_retain(armature->bones[joint].name);
    return PT_OK;
}

static pt_status read_options(const pt_call *call, pt_spring *values)
{
    bool sags = false;
    const bool good = read_force(call, "stiffness", 0, &values->stiffness) == PT_OK &&
                      pt_call_factor_option(call, "drag", &values->drag) == PT_OK &&
                      read_force(call, "gravity", -PT_MAX_SPRING_FORCE, &values->gravity) == PT_OK &&
                      pt_call_switch_option(call, "sag", &sags) == PT_OK &&
                      pt_call_radius_option(call, &values->radius) == PT_OK &&
                      read_colliders(call, values) == PT_OK && read_floor(call, values) == PT_OK &&
                      read_centre(call, values) == PT_OK;
    values->rests_in_gravity = !sags;
    return good ? PT_OK : call->error->status;
}

static void apply_options(pt_spring *spring, const void *context)
{
    const spring_options *options = context;
    const pt_call *call = options->call;
    const pt_spring *values = &options->values;
    spring->stiffness = is_given(call, "stiffness") ? values->stiffness : spring->stiffness;
    spring->drag = is_given(call, "drag") ? values->drag : spring->drag;
    spring->gravity = is_given(call, "gravity") ? values->gravity : spring->gravity;
    spring->rests_in_gravity = is_given(call, "sag") ? values->rests_in_gravity : spring->rests_in_gravity;
    spring->radius = is_given(call, "radius") ? values->radius : spring->radius;
    if (is_given(call, "colliders")) {
        pt_block_release(spring->colliders);
        spring->colliders = pt_block_retain(values->colliders);
        spring->hits_all_colliders = values->hits_all_colliders;
    }
    if (is_given(call, "floor")) {
        spring->hits_floor = values->hits_floor;
        spring->floor = values->floor;
    }
    if (is_given(call, "centre")) {
        pt_text_link_assign(&spring->centre, values->centre);
    }
}

pt_status pt_call_apply_spring_options(const pt_call *call, int top)
{
    pt_editor *editor = call->editor;
    spring_options options = {.call = call};
    pt_status status = read_options(call, &options.values);
    if (status == PT_OK &&
        !pt_document_change_springs(&editor->document, (pt_bone_handle){editor->selection.object, top},
                                    apply_options, &options)) {
        status = pt_fail_memory(call->error);
    }
    pt_block_release_links(&pt_spring_type, &options.values);
    return status;
}
