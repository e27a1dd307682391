/* Which objects there are. */
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "editor/placement.h"
#include "editor/selection.h"
#include "ops/merge.h"
#include "ops/rest_measurements.h"

static pt_status choose(const pt_call *call)
{
    int object = PT_NO_OBJECT;
    if (pt_document_find_object(call->editor->document, pt_call_text(call, 0), &object, call->error) !=
        PT_OK) {
        return call->error->status;
    }
    return object == call->editor->object ? PT_OK
                                          : pt_editor_switch_object(call->editor, object, call->error);
}

static pt_status go_round(const pt_call *call, int direction)
{
    const int count = pt_count(call->editor->document->objects);
    if (count <= 1) {
        return pt_fail(call->error, PT_BAD_INPUT,
                       "there is only one object; `object add` and `object copy` make more");
    }
    return pt_editor_switch_object(call->editor, (call->editor->object + count + direction) % count,
                                   call->error);
}

static pt_status next_object(const pt_call *call)
{
    return go_round(call, 1);
}

static pt_status previous_object(const pt_call *call)
{
    return go_round(call, -1);
}

static pt_status rename_active(const pt_call *call, const char *name)
{
    pt_editor *editor = call->editor;
    const int owner = pt_document_object_named(editor->document, name);
    if (pt_text_check_name(name, call->error) != PT_OK) {
        return call->error->status;
    }
    if (owner != PT_NO_OBJECT) {
        return owner == editor->object
                   ? PT_OK
                   : pt_fail(call->error, PT_BAD_INPUT, "there is already an object called \"%s\"", name);
    }
    const char *block = pt_block_from_text(name);
    const pt_status status =
        block ? pt_document_rename_object(&editor->document, editor->object, block, call->error)
              : pt_fail_memory(call->error);
    pt_block_release(block);
    return status;
}

static pt_status rename_object(const pt_call *call)
{
    return rename_active(call, pt_call_text(call, 0));
}

static pt_status resize(const pt_call *call, float size)
{
    pt_editor *editor = call->editor;
    pt_box box;
    pt_transform place;
    if (pt_object_rest_bounds(editor->document, editor->object, &box, call->error) != PT_OK ||
        pt_editor_object_transform(editor, &place, call->error) != PT_OK) {
        return call->error->status;
    }
    place.scale =
        pt_vec3_scale(place.scale, pt_box_longest_side(&box) > 0 ? size / pt_box_longest_side(&box) : 1);
    return pt_editor_set_object_transform(editor, &place, call->error);
}

/* How an object comes in. */
typedef struct arrival {
    const char *path;
    float size; /* of its longest side; 0 leaves it */
    bool is_prop, hangs;
    pt_bone_handle holder;
    pt_vec3 position; /* of a prop */
} arrival;

/* A built-in prop suits the size of the object that was active, and starts at its active joint. */
static bool read_arrival(const pt_call *call, arrival *how)
{
    static const char *const PATHS[] = {"@box", "@rod", "@ball"};
    static const float SHARES_OF_HEIGHT[] = {0.15F, 0.5F, 0.12F};
    pt_editor *editor = call->editor;
    const char *text = pt_call_text(call, 0);
    const int prop = pt_text_choice(text + (*text == '@'), "box|rod|ball");
    const char *size = pt_call_option(call, "size", NULL);
    const char *holder = pt_call_option(call, "on", NULL);
    *how = (arrival){.path = prop >= 0 ? PATHS[prop] : text, .is_prop = prop >= 0, .hangs = holder != NULL};
    if (prop < 0 && !strpbrk(text, "./@") && access(text, F_OK) != 0) {
        return pt_call_fail(call, "\"%s\" is no file, and not box, rod or ball", text);
    }
    float height = 0;
    double number = 0;
    if (pt_object_height(editor->document, editor->object, &height, call->error) != PT_OK ||
        (size && !pt_call_number(call, size, &number)) ||
        (holder && !pt_call_target(call, holder, true, &how->holder))) {
        return false;
    }
    if (size && !(number >= 1e-9 && number <= 1e9)) {
        return pt_call_fail(call, "a size is from 1e-9 to 1e9, not %s", size);
    }
    how->size = size || prop < 0 ? (float)number : SHARES_OF_HEIGHT[prop] * height;
    const pt_skeleton *skeleton = pt_editor_skeleton(editor, call->error);
    if (skeleton) {
        how->position = pt_skeleton_space(skeleton, editor->joint)->origin;
    }
    return skeleton != NULL;
}

/* It stands at rest, clear of the object that was active. */
static pt_status place_beside(const pt_call *call, int neighbour)
{
    pt_editor *editor = call->editor;
    pt_box there;
    pt_box own;
    if (pt_object_rest_bounds(editor->document, neighbour, &there, call->error) != PT_OK ||
        pt_object_rest_bounds(editor->document, editor->object, &own, call->error) != PT_OK ||
        pt_document_set_action(&editor->document, editor->object, PT_NO_ACTION, call->error) != PT_OK) {
        return call->error->status;
    }
    const float sizes[] = {pt_box_longest_side(&there), pt_box_longest_side(&own)};
    if (!(sizes[0] > 0 && sizes[1] > 0)) {
        return PT_OK;
    }
    if (sizes[1] > 10 * sizes[0] || sizes[0] > 30 * sizes[1]) {
        pt_report(&editor->load.warnings, "it is %.3g long beside %.3g; size= or `object scale` changes that",
                  (double)sizes[1], (double)sizes[0]);
    }
    return pt_object_move(call, (pt_vec3){there.high.x + 0.1F * sizes[0] - own.low.x, 0, 0});
}

static pt_status add(const pt_call *call)
{
    pt_editor *editor = call->editor;
    const int first = pt_count(editor->document->objects);
    const int neighbour = editor->object;
    const char *name = pt_call_option(call, "name", NULL);
    arrival how;
    const pt_document *added = NULL;
    if (!read_arrival(call, &how) || pt_load(how.path, &editor->load, &added, call->error) != PT_OK) {
        return call->error->status;
    }
    const pt_status status = pt_document_add_objects(&editor->document, added, call->error);
    const bool needs_place = !how.is_prop && !how.hangs && !added->view_state.given;
    pt_block_release(added);
    if (status != PT_OK || pt_editor_switch_object(editor, first, call->error) != PT_OK ||
        (name && rename_active(call, name) != PT_OK) || (how.size > 0 && resize(call, how.size) != PT_OK) ||
        (how.is_prop && pt_object_move(call, how.position) != PT_OK) ||
        (needs_place && place_beside(call, neighbour) != PT_OK)) {
        return call->error->status;
    }
    pt_report(&editor->hooks.notices, "Added %s, which is now the active object",
              pt_editor_object(editor)->name);
    return how.hangs ? pt_editor_set_object_parent(editor, &how.holder, true, call->error) : PT_OK;
}

/* It stands beside its source, clear of it. */
static pt_status copy(const pt_call *call)
{
    pt_editor *editor = call->editor;
    pt_box box;
    if (pt_object_rest_bounds(editor->document, editor->object, &box, call->error) != PT_OK) {
        return call->error->status;
    }
    const char *name =
        pt_document_unused_object_name(editor->document, editor->document, pt_editor_object(editor)->name);
    pt_object *object =
        name ? pt_document_append_object_copy(&editor->document, pt_editor_object(editor)) : NULL;
    if (object) {
        pt_text_link_assign(&object->name, name);
        editor->object = pt_count(editor->document->objects) - 1;
    }
    pt_block_release(name);
    if (!object) {
        return pt_fail_memory(call->error);
    }
    if (call->count > 0 && rename_active(call, pt_call_text(call, 0)) != PT_OK) {
        return call->error->status;
    }
    pt_report(&editor->hooks.notices, "Added %s, which is now the active object",
              pt_editor_object(editor)->name);
    return pt_object_move(call, (pt_vec3){pt_box_is_empty(&box) ? 0 : 1.1F * (box.high.x - box.low.x), 0, 0});
}

/* What hung from it stays where it is. */
static pt_status drop_children(const pt_call *call, int object)
{
    pt_editor *editor = call->editor;
    const int active = editor->object;
    pt_status status = PT_OK;
    for (int child = 0; status == PT_OK && child < pt_count(editor->document->objects); child++) {
        pt_bone_handle parent;
        if (pt_document_parent_of(editor->document, child, &parent) && parent.object == object) {
            editor->object = child;
            status = pt_editor_set_object_parent(editor, NULL, false, call->error);
        }
    }
    editor->object = active;
    return status;
}

static pt_status delete_object(const pt_call *call)
{
    pt_editor *editor = call->editor;
    int object = editor->object;
    int lost = 0;
    if (call->count > 0 &&
        pt_document_find_object(editor->document, pt_call_text(call, 0), &object, call->error) != PT_OK) {
        return call->error->status;
    }
    if (pt_count(editor->document->objects) == 1) {
        return pt_fail(call->error, PT_BAD_INPUT,
                       "the only object cannot be deleted; `open` takes another file");
    }
    pt_report(&editor->hooks.notices, "Deleted the object %s", editor->document->objects[object].name);
    if (drop_children(call, object) != PT_OK ||
        pt_document_delete_object(&editor->document, object, &lost, call->error) != PT_OK) {
        return call->error->status;
    }
    if (lost > 0) {
        pt_report(&editor->load.warnings, "also deleted %d %s that aimed at it", lost,
                  lost == 1 ? "constraint or pole" : "constraints or poles");
    }
    if (object == editor->object) {
        return pt_editor_activate_object(editor, pt_max(object - 1, 0), call->error);
    }
    editor->object -= object < editor->object;
    return PT_OK;
}

const pt_command pt_object_commands[] = {
    {"object", "OBJECT", "Make an object the active one, which the other commands act on.", choose},
    {"next object", "", "Go on to the next object.", next_object},
    {"previous object", "", "Go back to the previous object.", previous_object},
    {"object add", "box|rod|ball|FILE [name=NAME] [size=LENGTH] [on=TARGET]",
     "Add a prop or a file's object, and make it active. It can be sized by its longest side, and hung at "
     "once.",
     add},
    {"object copy", "[NAME]", "Add another of the active object, which shares its armature and meshes.",
     copy},
    {"object rename", "NAME", "Rename the active object.", rename_object},
    {"object delete", "[OBJECT]", "Delete an object, or the active one, with the constraints that aim at it.",
     delete_object},
    {0},
};
