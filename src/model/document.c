#include "model/document.h"

#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "base/unused_name.h"

#define DOCUMENT_FIELDS(ROW, T)                                                                             \
    ROW(T, LINK, objects, "objects", .linked = &pt_objects_schema, .required = true, .by_value = true)      \
    ROW(T, LINK, actions, "actions", .linked = &pt_actions_schema)                                          \
    ROW(T, LINK, poses, "poses", .linked = &pt_actions_schema)                                              \
    ROW(T, CHOICE, skinning, "skinning", .choices = PT_SKINNING_NAMES)                                      \
    ROW(T, FLOATS, unit, "unit", PT_RANGE(1e-9F, 1e9F))                                                     \
    ROW(T, UNSAVED, path, "path")                                                                           \
    ROW(T, FLAG, view_state.given, "given", .initial = {1}, .is_view = true)                                \
    ROW(T, FLOATS, view_state.time, "time", PT_RANGE(0, PT_MAX_SECONDS), .is_view = true)                   \
    ROW(T, INT, view_state.object, "object", .is_view = true)                                               \
    ROW(T, INT, view_state.joint, "joint", .initial = {PT_NO_BONE}, .is_view = true)                        \
    ROW(T, FLOATS, view_state.play_range.times, "play_range", PT_RANGE(0, PT_MAX_SECONDS), .is_view = true) \
    ROW(T, INT, view_state.play_range.action, "play_range_action", .is_view = true)                         \
    ROW(T, FLAG, settings.orbit.orthographic, "orthographic", .is_view = true)                              \
    ROW(T, FLAG, settings.orbit.has_aim, "has_aim", .is_view = true)                                        \
    ROW(T, CHOICE, settings.look.style, "style", .choices = PT_DRAWING_STYLE_NAMES)                         \
    ROW(T, CHOICE, settings.look.theme, "look", .choices = PT_THEME_NAMES)                                  \
    ROW(T, LINK, caption, "caption", .linked = &pt_bytes_schema, .by_value = true)                          \
    ROW(T, LINK, font, "font", .linked = &pt_bytes_schema, .by_value = true)                                \
    ROW(T, FLAG, settings.labels.shows_caption, "captions", .initial = {1})                                 \
    ROW(T, CHOICE, settings.labels.counter, "counter", .choices = PT_COUNTER_NAMES)                         \
    ROW(T, FLOATS, settings.labels.size, "text_size", PT_RANGE(0, PT_MAX_TEXT_SIZE))                        \
    ROW(T, COLOUR, settings.labels.colour, "text_colour")                                                   \
    ROW(T, FLAG, settings.orbit.has_angles, "has_angles", .is_view = true)                                  \
    ROW(T, INT, settings.sequence.poses, "strobe", PT_RANGE(0, PT_MAX_STROBE_POSES))                        \
    ROW(T, FLOATS, settings.sequence.range, "strobe_range", PT_RANGE(0, PT_MAX_SECONDS))                    \
    ROW(T, COLOUR, settings.sequence.colours[0], "strobe_first_colour")                                     \
    ROW(T, COLOUR, settings.sequence.colours[1], "strobe_last_colour")                                      \
    ROW(T, CHOICE, settings.sequence.spread, "strobe_spread", .choices = PT_AUTO_SWITCH_NAMES)              \
    ROW(T, CHOICE, settings.sequence.path, "root_path", .choices = PT_AUTO_SWITCH_NAMES)                    \
    ROW(T, CHARS, settings.sequence.trails, "trails")                                                       \
    ROW(T, FLOATS, settings.sequence.trail_seconds, "trail_length", PT_RANGE(0, PT_MAX_SECONDS))            \
    ROW(T, FLAG, settings.look.shadows, "shadows", .initial = {1})                                          \
    ROW(T, INT, settings.width, "width", .initial = {800}, PT_RANGE(1, PT_MAX_PICTURE_SIDE))                \
    ROW(T, INT, settings.height, "height", .initial = {600}, PT_RANGE(1, PT_MAX_PICTURE_SIDE))              \
    ROW(T, INT, settings.samples, "samples", .initial = {4}, PT_RANGE(1, 4))                                \
    ROW(T, COLOUR, settings.background, "background", .initial = {0x26, 0x2b, 0x33, 0xff})                  \
    ROW(T, DOUBLE, settings.fps, "fps", .initial = {25}, PT_RANGE(0.01F, 1000))                             \
    ROW(T, FLAG, settings.fps_is_given, "fps_given")                                                        \
    ROW(T, FLAG, settings.ground, "ground", .initial = {1})                                                 \
    ROW(T, FLAG, settings.turntable, "turntable")                                                           \
    ROW(T, FLAG, settings.follows, "follow", .initial = {1})                                                \
    ROW(T, FLAG, settings.shows_bones, "bones")

PT_DEFINE_SCHEMA(pt_document_type, pt_document_schema, pt_document, DOCUMENT_FIELDS, PT_OWNER_SCENE);

const pt_action *pt_document_action_of(const pt_document *document, int object)
{
    const int action = document->objects[object].action;
    return action == PT_NO_ACTION ? NULL : &document->actions[action];
}

float pt_document_end(const pt_document *document)
{
    float end = 0;
    for (int object = 0; object < pt_count(document->objects); object++) {
        const pt_action *action = pt_document_action_of(document, object);
        end = action ? pt_maxf(end, pt_action_end(document->actions, action)) : end;
    }
    return end;
}

int pt_document_action_named(const pt_document *document, const char *name)
{
    return pt_actions_find(document->actions, name);
}

pt_status pt_document_find_action(const pt_document *document, const char *name, int *action, pt_error *error)
{
    const int count = pt_count(document->actions);
    int found = pt_document_action_named(document, name);
    const bool is_index = found == PT_NO_ACTION && pt_text_to_int(name, &found);
    if (found >= 0 && found < count) {
        *action = found;
        return PT_OK;
    }
    if (count == 0) {
        return pt_fail(error, PT_BAD_INPUT, "there is no action \"%s\": this model has none", name);
    }
    if (is_index) {
        return pt_fail(error, PT_BAD_INPUT, "there is no action %d: they count from 0 to %d", found,
                       count - 1);
    }
    pt_suggestion suggestion = {.typed = name};
    for (int i = 0; i < count; i++) {
        pt_suggestion_offer(&suggestion, document->actions[i].name);
    }
    return pt_fail(error, PT_BAD_INPUT, "no action is called \"%s\"%s", name,
                   pt_suggestion_phrase(&suggestion, "; `posetty info` lists them"));
}

pt_document *pt_document_edit(const pt_document **document)
{
    pt_document *own = pt_block_edit(*document);
    if (own) {
        *document = own;
    }
    return own;
}

/* An index past the end grows the block of objects. */
pt_object *pt_document_edit_object(const pt_document **document, int object)
{
    pt_document *own = pt_document_edit(document);
    pt_object *objects =
        own ? pt_block_resize(own->objects, &pt_objects_type, pt_max(pt_count(own->objects), object + 1))
            : NULL;
    if (!objects) {
        return NULL;
    }
    own->objects = objects;
    return &objects[object];
}

/* An index past the end grows the block of actions. */
pt_action *pt_document_edit_action(const pt_document **document, int action)
{
    pt_document *own = pt_document_edit(document);
    pt_action *actions =
        own ? pt_block_resize(own->actions, &pt_actions_type, pt_max(pt_count(own->actions), action + 1))
            : NULL;
    if (!actions) {
        return NULL;
    }
    own->actions = actions;
    return &actions[action];
}

pt_strip *pt_document_edit_strips(const pt_document **document, int mix)
{
    pt_action *action = pt_document_edit_action(document, mix);
    pt_strip *strips = action ? pt_block_edit(action->strips) : NULL;
    if (strips) {
        action->strips = strips;
    }
    return strips;
}

pt_joint_settings *pt_document_edit_joints(const pt_document **document, int object)
{
    pt_object *owner = pt_document_edit_object(document, object);
    return owner ? pt_object_edit_joints(owner) : NULL;
}

pt_constraint *pt_document_edit_constraints(const pt_document **document, pt_bone_handle owner)
{
    pt_object *object = pt_document_edit_object(document, owner.object);
    return object ? pt_object_edit_constraints(object, owner.bone) : NULL;
}

bool pt_document_insert_constraint(const pt_document **document, pt_bone_handle owner, int index,
                                   const pt_constraint *constraint)
{
    pt_joint_settings *joints = pt_document_edit_joints(document, owner.object);
    const int count = joints ? pt_count(joints[owner.bone].constraints) : 0;
    pt_constraint *grown =
        joints ? pt_block_resize(joints[owner.bone].constraints, &pt_constraints_type, count + 1) : NULL;
    if (grown) {
        memmove(grown + index + 1, grown + index, (size_t)(count - index) * sizeof *grown);
        grown[index] = *constraint;
        pt_block_retain_links(&pt_constraints_type, constraint);
        joints[owner.bone].constraints = grown;
    }
    return grown != NULL;
}

bool pt_document_remove_constraint(const pt_document **document, pt_bone_handle owner, int index)
{
    pt_object *object = pt_document_edit_object(document, owner.object);
    return object && pt_object_remove_constraint(object, owner.bone, index);
}

pt_object *pt_document_append_object(const pt_document **document)
{
    return pt_document_edit_object(document, pt_count((*document)->objects));
}

pt_object *pt_document_append_object_copy(const pt_document **document, const pt_object *source)
{
    const pt_object copy = *source; /* it may be in the block that is about to grow */
    pt_object *object = pt_document_append_object(document);
    if (object) {
        *object = copy;
        pt_block_retain_links(&pt_objects_type, object);
    }
    return object;
}

/* N if the text is `name` with a dot and the number N after it, else 0. */
static int number_after(const char *name, const char *text)
{
    const size_t length = strlen(name);
    int number = 0;
    const bool numbered =
        strncmp(text, name, length) == 0 && text[length] == '.' && pt_text_to_int(text + length + 1, &number);
    return numbered ? number : 0;
}

static bool is_action_name(const void *document, const char *name)
{
    return pt_document_action_named(document, name) != PT_NO_ACTION;
}

const char *pt_document_unused_action_name(const pt_document *document, const char *name)
{
    int highest = 0;
    for (int action = 0; action < pt_count(document->actions); action++) {
        const int number = number_after(name, document->actions[action].name);
        highest = number <= pt_count(document->actions) ? pt_max(highest, number) : highest;
    }
    /* Counting on from the highest saves a search for each number in use. */
    return pt_unused_name_after(name, &highest, (pt_name_test){is_action_name, document});
}

pt_action *pt_document_append_action(const pt_document **document, const char *name)
{
    const char *unique = pt_document_unused_action_name(*document, name);
    pt_action *action = unique ? pt_document_edit_action(document, pt_count((*document)->actions)) : NULL;
    if (!action) {
        pt_block_release(unique);
        return NULL;
    }
    action->name = unique;
    return action;
}

pt_status pt_document_set_action(const pt_document **document, int object, int action, pt_error *error)
{
    if ((*document)->objects[object].action == action) {
        return PT_OK;
    }
    pt_object *edited = pt_document_edit_object(document, object);
    if (!edited) {
        return pt_fail_memory(error);
    }
    edited->action = action;
    return PT_OK;
}

pt_status pt_document_set_path(const pt_document **document, const char *path, pt_error *error)
{
    pt_document *edited = pt_document_edit(document);
    if (!edited) {
        return pt_fail_memory(error);
    }
    pt_text_link_assign(&edited->path, path);
    return PT_OK;
}

bool pt_document_same_content(const pt_document *a, const pt_document *b)
{
    return pt_schema_elements_equal(&pt_document_schema, a, b, PT_IGNORE_VIEWS);
}

bool pt_document_same_but_for_settings(const pt_document *a, const pt_document *b)
{
    pt_document other = *b;
    other.settings = a->settings;
    other.caption = a->caption;
    other.font = a->font;
    return pt_document_same_content(a, &other);
}

/* The schema's default for the camera's angles is 0, as format 4 has it. */
pt_render_settings pt_render_settings_default(void)
{
    pt_document blank;
    pt_schema_init(&pt_document_schema, &blank);
    blank.settings.orbit.azimuth = 30;
    blank.settings.orbit.elevation = 12;
    return blank.settings;
}

bool pt_document_same_actions_current(const pt_document *a, const pt_document *b)
{
    bool same = true;
    for (int i = 0; i < pt_count(a->objects); i++) {
        same &= a->objects[i].action == b->objects[i].action;
    }
    return same;
}

const pt_document *pt_document_without_edits(const pt_document *document, int object)
{
    const pt_document *unedited = pt_block_retain(document);
    pt_object *own = pt_document_edit_object(&unedited, object);
    if (!own) {
        pt_block_release(unedited);
        return NULL;
    }
    pt_object_drop_edits(own);
    return unedited;
}

const pt_document *pt_document_with_view_state(const pt_document *document, const pt_view_state *view_state)
{
    pt_document *edited = pt_block_edit(pt_block_retain(document));
    if (!edited) {
        pt_block_release(document);
        return NULL;
    }
    edited->view_state = *view_state;
    return edited;
}
