/* Choosing, adding and deleting objects, and moving, rotating, scaling and parenting the active object. */
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "commands/groups.h"
#include "commands/joint_arguments.h"
#include "editor/curves/turn_tracking.h"
#include "editor/objects.h"
#include "editor/placement.h"
#include "ops/rest_measurements.h"

static const float MIN_SCALE = 1e-9F;
static const float MAX_SCALE = 1e9F;

static pt_status choose(const pt_call *call)
{
    pt_editor *editor = call->editor;
    int object = PT_NO_OBJECT;
    if (pt_document_find_object(editor->document, pt_call_text(call, 0), &object, call->error) != PT_OK) {
        return call->error->status;
    }
    return object == editor->selection.object ? PT_OK : pt_editor_switch_object(editor, object, call->error);
}

static pt_status cycle_object(const pt_call *call, int direction)
{
    pt_editor *editor = call->editor;
    const int count = pt_count(editor->document->objects);
    if (count <= 1) {
        return pt_call_fail(call, "there is only one object; `object add` and `object copy` make more");
    }
    return pt_editor_switch_object(editor, (editor->selection.object + count + direction) % count,
                                   call->error);
}

static pt_status next_object(const pt_call *call)
{
    return cycle_object(call, 1);
}

static pt_status previous_object(const pt_call *call)
{
    return cycle_object(call, -1);
}

/* A built-in prop gets a size that suits the active object. */
static pt_status read_source(const pt_call *call, pt_new_object *request)
{
    static const struct {
        const char *path;
        float size; /* in heights of the active object */
    } PROPS[] = {{"@box", 0.15F}, {"@rod", 0.5F}, {"@ball", 0.12F}, {"@chair", 0.5F}};
    const char *text = pt_call_text(call, 0);
    const int prop = pt_text_choice(text + (*text == '@'), "box|rod|ball|chair");
    if (prop < 0) {
        request->path = text;
        const bool is_path = strpbrk(text, "./@") || access(text, F_OK) == 0;
        return is_path ? PT_OK
                       : pt_call_fail(call, "\"%s\" is no file, and not box, rod, ball or chair", text);
    }
    float height = 0;
    if (pt_object_height(call->editor->document, call->editor->selection.object, &height, call->error) !=
        PT_OK) {
        return call->error->status;
    }
    request->path = PROPS[prop].path;
    request->is_prop = true;
    request->is_seat = strcmp(request->path, "@chair") == 0;
    request->size = PROPS[prop].size * height;
    return PT_OK;
}

static pt_status add(const pt_call *call)
{
    const char *size_text = pt_call_option(call, "size", NULL);
    const char *parent_text = pt_call_option(call, "on", NULL);
    pt_bone_handle parent = {0};
    pt_new_object request = {.name = pt_call_option(call, "name", NULL),
                             .parent = parent_text ? &parent : NULL};
    double size = 0;
    if (read_source(call, &request) != PT_OK ||
        (size_text && pt_call_number(call, size_text, &size) != PT_OK) ||
        (parent_text && pt_call_target(call, parent_text, true, &parent) != PT_OK)) {
        return call->error->status;
    }
    if (size_text && !(size >= 1e-9 && size <= 1e9)) {
        return pt_call_fail(call, "a size is from 1e-9 to 1e9, not %s", size_text);
    }
    request.size = size_text ? (float)size : request.size;
    return pt_editor_add_object(call->editor, &request, call->error);
}

static pt_status copy(const pt_call *call)
{
    return pt_editor_copy_object(call->editor, pt_call_text_or(call, 0, NULL), call->error);
}

static pt_status rename_object(const pt_call *call)
{
    return pt_editor_rename_object(call->editor, pt_call_text(call, 0), call->error);
}

static pt_status delete_object(const pt_call *call)
{
    pt_editor *editor = call->editor;
    int object = editor->selection.object;
    if (call->count > 0 &&
        pt_document_find_object(editor->document, pt_call_text(call, 0), &object, call->error) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_delete_object(editor, object, call->error);
}

const pt_command pt_object_commands[] = {
    {"object", "OBJECT", "Choose the active object, which other commands act on.", choose},
    {"next object", "", "Make the next object active.", next_object},
    {"previous object", "", "Make the previous object active.", previous_object},
    {"object add", "box|rod|ball|chair|FILE [name=NAME] [size=LENGTH] [on=TARGET]",
     "Add a prop or a file's object, and make it active. size= sets its longest side, and on= parents it.",
     add},
    {"object copy", "[NAME]", "Copy the active object. The copy shares the original's armature and meshes.",
     copy},
    {"object rename", "NAME", "Rename the active object.", rename_object},
    {"object delete", "[OBJECT]",
     "Delete the named or active object. Constraints that target it are deleted too.", delete_object},
    {0},
};

/* Changes a vector by three arguments, if they are there, and then by the options. */
static pt_status read_vector(const pt_call *call, pt_vec3 *v)
{
    if (call->count == 3 && pt_call_vec3(call, 0, v) != PT_OK) {
        return call->error->status;
    }
    return pt_call_axis_options(call, v);
}

static pt_status move_to(const pt_call *call)
{
    pt_transform transform = {0};
    if (pt_editor_object_transform(call->editor, &transform, call->error) != PT_OK ||
        read_vector(call, &transform.translation) != PT_OK) {
        return call->error->status;
    }
    call->undo->is_repeatable = true;
    return pt_editor_set_object_transform(call->editor, &transform, call->error);
}

static pt_status rotate_to(const pt_call *call)
{
    pt_vec3 degrees = {0};
    if (pt_editor_object_angles(call->editor, &degrees, call->error) != PT_OK ||
        read_vector(call, &degrees) != PT_OK) {
        return call->error->status;
    }
    call->undo->is_repeatable = true;
    return pt_editor_set_object_angles(call->editor, degrees, call->error);
}

static pt_status read_scale(const pt_call *call, pt_vec3 *scale)
{
    if (call->count != 1) {
        return read_vector(call, scale);
    }
    const int change = pt_text_choice(pt_call_text(call, 0), "larger|smaller");
    double factor = 0;
    if (change >= 0) {
        *scale = pt_vec3_scale(*scale, change == 0 ? 1.05F : 1 / 1.05F);
    } else if (pt_call_number(call, pt_call_text(call, 0), &factor) == PT_OK) {
        *scale = (pt_vec3){(float)factor, (float)factor, (float)factor};
    } else {
        return call->error->status;
    }
    return pt_call_axis_options(call, scale);
}

static pt_status scale_to(const pt_call *call)
{
    pt_transform transform = {0};
    if (pt_editor_object_transform(call->editor, &transform, call->error) != PT_OK ||
        read_scale(call, &transform.scale) != PT_OK) {
        return call->error->status;
    }
    const pt_vec3 sizes = {fabsf(transform.scale.x), fabsf(transform.scale.y), fabsf(transform.scale.z)};
    if (pt_minf(sizes.x, pt_minf(sizes.y, sizes.z)) < MIN_SCALE || pt_vec3_length(sizes) > MAX_SCALE) {
        return pt_call_fail(call, "a scale is from %g to %g; a negative one mirrors", (double)MIN_SCALE,
                            (double)MAX_SCALE);
    }
    call->undo->is_repeatable = true;
    return pt_editor_set_object_transform(call->editor, &transform, call->error);
}

static pt_status hang(const pt_call *call)
{
    pt_bone_handle parent;
    int snaps = 0;
    if (pt_call_target(call, pt_call_text(call, 0), false, &parent) != PT_OK ||
        pt_call_choice_option(call, "place", "keep|snap", &snaps) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_set_object_parent(call->editor, &parent, snaps, call->error);
}

static pt_status drop(const pt_call *call)
{
    const pt_object *object = pt_editor_object(call->editor);
    if (!object->parent.object) {
        return pt_call_fail(call, "\"%s\" hangs from nothing; after a hand-over, `pass %s world` lets go",
                            object->name, object->name);
    }
    return pt_editor_set_object_parent(call->editor, NULL, false, call->error);
}

const pt_command pt_placement_commands[] = {
    {"object move", "[X Y Z] " PT_AXIS_USAGE, "Set the active object's position.", move_to},
    {"object turn", "[X Y Z] " PT_AXIS_USAGE, "Set the active object's rotation, in Z-Y-X Euler degrees.",
     rotate_to},
    {"object scale", "[larger|smaller|FACTOR] [Y Z] " PT_AXIS_USAGE,
     "Set the active object's scale, uniformly or for each axis.", scale_to},
    {"object hang", "TARGET [place=keep|snap]",
     "Parent the active object to another object or to a joint. It stays in place, or moves to its parent "
     "with place=snap.",
     hang},
    {"object drop", "", "Clear the active object's parent. The object stays in place.", drop},
    {0},
};
