/* Moving, turning, scaling and hanging the active object. */
#include "base/text.h"
#include "editor/placement.h"
#include "editor/selection.h"

static const float LEAST_SCALE = 1e-9F;
static const float MOST_SCALE = 1e9F;

/* Changes a vector by three arguments, if they are there, and then by the options. */
static bool read_vector(const pt_call *call, pt_vec3 *v)
{
    return (call->count != 3 || pt_call_vec3(call, 0, v)) && pt_call_axis_options(call, v);
}

static pt_status move_to(const pt_call *call)
{
    pt_transform place = {0};
    if (pt_editor_object_transform(call->editor, &place, call->error) != PT_OK ||
        !read_vector(call, &place.translation)) {
        return call->error->status;
    }
    call->undo->is_repeatable = true;
    return pt_editor_set_object_transform(call->editor, &place, call->error);
}

static pt_status turn_to(const pt_call *call)
{
    pt_transform place = {0};
    if (pt_editor_object_transform(call->editor, &place, call->error) != PT_OK) {
        return call->error->status;
    }
    pt_vec3 degrees = pt_vec3_scale(pt_quat_to_euler(place.rotation), (float)pt_degrees(1));
    if (!read_vector(call, &degrees)) {
        return call->error->status;
    }
    degrees = (pt_vec3){fmodf(degrees.x, 360), fmodf(degrees.y, 360), fmodf(degrees.z, 360)};
    place.rotation = pt_quat_from_euler(pt_vec3_scale(degrees, (float)pt_radians(1)));
    call->undo->is_repeatable = true;
    return pt_editor_set_object_transform(call->editor, &place, call->error);
}

static bool read_scale(const pt_call *call, pt_vec3 *scale)
{
    if (call->count != 1) {
        return read_vector(call, scale);
    }
    const int change = pt_text_choice(pt_call_text(call, 0), "larger|smaller");
    double factor = 0;
    if (change >= 0) {
        *scale = pt_vec3_scale(*scale, change == 0 ? 1.05F : 1 / 1.05F);
    } else if (pt_call_number(call, pt_call_text(call, 0), &factor)) {
        *scale = (pt_vec3){(float)factor, (float)factor, (float)factor};
    } else {
        return false;
    }
    return pt_call_axis_options(call, scale);
}

static pt_status scale_to(const pt_call *call)
{
    pt_transform place = {0};
    if (pt_editor_object_transform(call->editor, &place, call->error) != PT_OK ||
        !read_scale(call, &place.scale)) {
        return call->error->status;
    }
    const pt_vec3 sizes = {fabsf(place.scale.x), fabsf(place.scale.y), fabsf(place.scale.z)};
    if (pt_minf(sizes.x, pt_minf(sizes.y, sizes.z)) < LEAST_SCALE || pt_vec3_length(sizes) > MOST_SCALE) {
        return pt_fail(call->error, PT_BAD_INPUT, "a scale is from %g to %g; a negative one mirrors",
                       (double)LEAST_SCALE, (double)MOST_SCALE);
    }
    call->undo->is_repeatable = true;
    return pt_editor_set_object_transform(call->editor, &place, call->error);
}

static pt_status hang(const pt_call *call)
{
    pt_bone_handle holder;
    int snaps = 0;
    if (!pt_call_target(call, pt_call_text(call, 0), false, &holder) ||
        !pt_call_choice_option(call, "place", "keep|snap", &snaps)) {
        return call->error->status;
    }
    return pt_editor_set_object_parent(call->editor, &holder, snaps, call->error);
}

static pt_status drop(const pt_call *call)
{
    const pt_object *object = pt_editor_object(call->editor);
    return object->parent.object
               ? pt_editor_set_object_parent(call->editor, NULL, false, call->error)
               : pt_fail(call->error, PT_BAD_INPUT, "\"%s\" hangs from nothing", object->name);
}

const pt_command pt_placement_commands[] = {
    {"object move", "[X Y Z] " PT_AXIS_USAGE, "Put the active object's origin there.", move_to},
    {"object turn", "[X Y Z] " PT_AXIS_USAGE, "Set how the active object is turned, in Z-Y-X Euler degrees.",
     turn_to},
    {"object scale", "[larger|smaller|FACTOR] [Y Z] " PT_AXIS_USAGE,
     "Set the active object's scale, evenly or for each axis.", scale_to},
    {"object hang", "TARGET [place=keep|snap]",
     "Make the active object follow another, or a joint of one, from where it is or from there.", hang},
    {"object drop", "", "Let the active object go from what it hangs from. It stays where it is.", drop},
    {0},
};
