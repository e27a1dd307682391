#include "ops/shot/membership.h"

#include <string.h>

#include "base/buffer.h"
#include "model/action_source.h"
#include "ops/action_references.h"

int pt_shot_around(const pt_document *document, int object)
{
    pt_bone_handle parent;
    if (pt_document_parent_of(document, object, &parent) && pt_document_action_of(document, parent.object)) {
        return pt_shot_lead(document, document->objects[parent.object].action);
    }
    for (int other = 0; other < pt_count(document->objects); other++) {
        if (other != object && pt_document_action_of(document, other)) {
            return pt_shot_lead(document, document->objects[other].action);
        }
    }
    return PT_NO_ACTION;
}

bool pt_shot_part_has_default_name(const pt_document *document, int part)
{
    const pt_action *action = &document->actions[part];
    const size_t length = action->shot ? strlen(action->shot) : 0;
    const char *owner = document->objects[pt_document_owner_of(document, action)].name;
    return action->shot && strncmp(action->name, action->shot, length) == 0 && action->name[length] == '.' &&
           strcmp(action->name + length + 1, owner) == 0;
}

/* A new block; NULL if memory runs out. */
static const char *unused_part_name(const pt_document *document, int lead, int object)
{
    pt_buffer text = {0};
    pt_buffer_printf(&text, "%s.%s", document->actions[lead].name, document->objects[object].name);
    const char *name = text.failed ? NULL : pt_document_unused_action_name(document, pt_buffer_text(&text));
    pt_buffer_release(&text);
    return name;
}

/* The lead becomes its player's, so that choosing the shot again gives each object the same action. */
bool pt_shot_link_part(const pt_document **document, int lead, int object, int part)
{
    const int owner = pt_document_owner_of(*document, &(*document)->actions[lead]);
    const int player = pt_document_player_of(*document, lead);
    const int leader = player == PT_NO_OBJECT || (*document)->objects[owner].action == lead ? owner : player;
    pt_action *actions = pt_document_edit_action(document, 0);
    if (!actions) {
        return false;
    }
    pt_text_link_assign(&actions[lead].object, (*document)->objects[leader].name);
    pt_text_link_assign(&actions[part].object, (*document)->objects[object].name);
    pt_text_link_assign(&actions[part].shot, actions[lead].name);
    pt_text_link_assign(&actions[part].original, NULL);
    return true;
}

static bool play(const pt_document **document, int object, int action)
{
    pt_error no_memory;
    return pt_document_set_action(document, object, action, &no_memory) == PT_OK;
}

bool pt_shot_play_part(const pt_document **document, int lead, int object)
{
    const int existing = pt_shot_part_of(*document, lead, object);
    if (existing != PT_NO_ACTION) {
        return play(document, object, existing);
    }
    const int part = pt_count((*document)->actions);
    const char *name = unused_part_name(*document, lead, object);
    pt_action *action = name ? pt_document_append_action(document, name) : NULL;
    pt_block_release(name);
    return action && pt_shot_link_part(document, lead, object, part) && play(document, object, part);
}

bool pt_shot_leave(const pt_document **document, int part)
{
    pt_action *action = pt_document_edit_action(document, part);
    if (action) {
        pt_text_link_assign(&action->shot, NULL);
    }
    return action != NULL;
}

bool pt_document_copy_action(const pt_document **document, int action, const char *name)
{
    const int index = pt_count((*document)->actions);
    pt_action *copy = pt_document_append_action(document, name);
    if (!copy) {
        return false;
    }
    pt_action_copy_content(copy, &(*document)->actions[action]);
    copy->object = pt_block_retain((*document)->actions[action].object);
    bool good = true;
    for (int i = 0; good && i < pt_count((*document)->objects); i++) {
        pt_object *object = pt_document_edit_object(document, i);
        good = object && pt_object_copy_scope(object, action, index);
    }
    return good;
}

/* The copy is the last action. */
static bool copy_as_part(const pt_document **document, int action, int lead, int object)
{
    const int part = pt_count((*document)->actions);
    const char *name = unused_part_name(*document, lead, object);
    const bool good = name && pt_document_copy_action(document, action, name) &&
                      pt_shot_link_part(document, lead, object, part);
    pt_block_release(name);
    return good;
}

bool pt_shot_copy_parts(const pt_document **document, int from, int to)
{
    bool good = true;
    for (int action = 0, count = pt_count((*document)->actions); good && action < count; action++) {
        good = !pt_shot_has_part(*document, from, action) ||
               copy_as_part(document, action, to,
                            pt_document_owner_of(*document, &(*document)->actions[action]));
    }
    return good;
}

static bool is_reusable(const pt_document *document, int action)
{
    const pt_action *own = &document->actions[action];
    pt_strip_ref strip;
    int players = 0;
    for (int object = 0; object < pt_count(document->objects); object++) {
        players += document->objects[object].action == action;
    }
    return players > 1 || own->source_json || own->fps > 0 || own->original ||
           pt_document_find_strip_playing(document, action, &strip);
}

static bool join_one(const pt_document **document, int lead, int object, bool copies)
{
    const int action = (*document)->objects[object].action;
    const int replaced = pt_shot_part_of(*document, lead, object);
    if (replaced != PT_NO_ACTION && !pt_shot_leave(document, replaced)) {
        return false;
    }
    if (!copies) {
        return pt_shot_link_part(document, lead, object, action);
    }
    return copy_as_part(document, action, lead, object) &&
           play(document, object, pt_count((*document)->actions) - 1);
}

bool pt_shot_join(const pt_document **document, int lead, int object)
{
    const int old = pt_shot_lead(*document, (*document)->objects[object].action);
    if (old == PT_NO_ACTION || old == lead) {
        return true;
    }
    const pt_document *before = pt_block_retain(*document);
    const bool copies = is_reusable(before, old);
    bool good = true;
    for (int action = 0; good && !copies && action < pt_count(before->actions); action++) {
        good = !pt_shot_has_part(before, old, action) || pt_shot_leave(document, action);
    }
    for (int other = 0; good && other < pt_count(before->objects); other++) {
        const int action = before->objects[other].action;
        const bool joins = other == object || pt_shot_has_parts(before, old);
        good = !joins || pt_shot_lead(before, action) != old || join_one(document, lead, other, copies);
    }
    pt_block_release(before);
    return good;
}

pt_status pt_shot_rename_part(const pt_document **document, int part, pt_error *error)
{
    const int owner = pt_document_owner_of(*document, &(*document)->actions[part]);
    const char *name = unused_part_name(*document, pt_shot_lead(*document, part), owner);
    const pt_status status =
        name ? pt_document_rename_action(document, part, name, error) : pt_fail_memory(error);
    pt_block_release(name);
    return status;
}

pt_status pt_shot_rename(const pt_document **document, int action, const char *name, pt_error *error)
{
    const pt_document *before = pt_block_retain(*document);
    pt_status status = pt_document_rename_action(document, action, name, error);
    for (int part = 0; status == PT_OK && part < pt_count(before->actions); part++) {
        if (pt_shot_has_part(before, action, part) && pt_shot_part_has_default_name(before, part)) {
            status = pt_shot_rename_part(document, part, error);
        }
    }
    pt_block_release(before);
    return status;
}

pt_status pt_shot_delete(const pt_document **document, int action, pt_error *error)
{
    const pt_document *before = pt_block_retain(*document);
    pt_status status = PT_OK;
    for (int last = pt_count(before->actions) - 1; status == PT_OK && last >= 0; last--) {
        if (last == action || pt_shot_has_part(before, action, last)) {
            status = pt_document_delete_unused_action(document, last, error);
        }
    }
    pt_block_release(before);
    return status;
}
