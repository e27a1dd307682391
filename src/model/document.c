#include "model/document.h"

#include <string.h>

#include "base/buffer.h"
#include "base/text.h"
#include "base/unused_name.h"
#include "model/joint_targets.h"

const pt_block_type pt_objects_type = PT_BLOCK_TYPE(
    pt_object, offsetof(pt_object, name), offsetof(pt_object, armature), offsetof(pt_object, pose),
    offsetof(pt_object, bindings), offsetof(pt_object, parent.object), offsetof(pt_object, parent.bone),
    offsetof(pt_object, segmented));

const pt_block_type pt_document_type =
    PT_BLOCK_TYPE(pt_document, offsetof(pt_document, objects), offsetof(pt_document, actions),
                  offsetof(pt_document, poses), offsetof(pt_document, path));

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
        end = action ? pt_maxf(end, pt_action_end(action)) : end;
    }
    return end;
}

int pt_document_action_named(const pt_document *document, const char *name)
{
    for (int action = 0; action < pt_count(document->actions); action++) {
        if (strcmp(document->actions[action].name, name) == 0) {
            return action;
        }
    }
    return PT_NO_ACTION;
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

/* Grows the objects, if need be, to hold this one. */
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

/* Likewise. */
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

pt_channel *pt_document_edit_pose(const pt_document **document, int object)
{
    pt_object *owner = pt_document_edit_object(document, object);
    pt_channel *pose = owner ? pt_block_edit(owner->pose) : NULL;
    if (pose) {
        owner->pose = pose;
    }
    return pose;
}

pt_constraint *pt_document_edit_constraints(const pt_document **document, pt_bone_handle owner)
{
    pt_channel *pose = pt_document_edit_pose(document, owner.object);
    if (!pose) {
        return NULL;
    }
    const pt_constraint **link = &pose[owner.bone].constraints;
    pt_constraint *constraints = pt_block_resize(*link, &pt_constraints_type, pt_count(*link));
    *link = constraints ? constraints : *link;
    return constraints;
}

bool pt_document_insert_constraint(const pt_document **document, pt_bone_handle owner, int place,
                                   const pt_constraint *constraint)
{
    pt_channel *pose = pt_document_edit_pose(document, owner.object);
    const int count = pose ? pt_count(pose[owner.bone].constraints) : 0;
    pt_constraint *grown =
        pose ? pt_block_resize(pose[owner.bone].constraints, &pt_constraints_type, count + 1) : NULL;
    if (grown) {
        memmove(grown + place + 1, grown + place, (size_t)(count - place) * sizeof *grown);
        grown[place] = *constraint;
        pt_block_retain_links(&pt_constraints_type, constraint);
        pose[owner.bone].constraints = grown;
    }
    return grown != NULL;
}

bool pt_document_remove_constraint(const pt_document **document, pt_bone_handle owner, int place)
{
    pt_channel *pose = pt_document_edit_pose(document, owner.object);
    const pt_constraint *fewer = pose ? pt_block_remove(pose[owner.bone].constraints, place) : NULL;
    if (fewer) {
        pose[owner.bone].constraints = fewer;
    }
    return fewer != NULL;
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
    if (!edited || !pt_pose_switch_action(&edited->pose, edited->action, action)) {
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

/* But for its current action. */
static bool same_object(const pt_object *a, const pt_object *b)
{
    if (a->name != b->name || a->armature != b->armature || a->bindings != b->bindings) {
        return false;
    }
    const bool same_parent = a->parent.object == b->parent.object && a->parent.bone == b->parent.bone;
    return same_parent && pt_pose_equal(a->pose, a->action, b->pose, b->action) &&
           memcmp(&a->placement, &b->placement, sizeof a->placement) == 0;
}

bool pt_document_same_content(const pt_document *a, const pt_document *b)
{
    bool same = a->actions == b->actions && a->poses == b->poses && a->skinning == b->skinning &&
                pt_count(a->objects) == pt_count(b->objects);
    for (int i = 0; same && i < pt_count(a->objects); i++) {
        same = same_object(&a->objects[i], &b->objects[i]);
    }
    return same;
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
    pt_channel *pose = pt_document_edit_pose(&unedited, object);
    if (!pose) {
        pt_block_release(unedited);
        return NULL;
    }
    pt_pose_drop_edits(pose);
    return unedited;
}

const pt_document *pt_document_with_view_state(const pt_document *document, const pt_view_state *view_state)
{
    pt_document *marked = pt_block_edit(pt_block_retain(document));
    if (!marked) {
        pt_block_release(document);
        return NULL;
    }
    marked->view_state = *view_state;
    return marked;
}
