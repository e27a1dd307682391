#include "model/shot_parts.h"

#include <string.h>

int pt_shot_lead(const pt_document *document, int action)
{
    const char *shot = action == PT_NO_ACTION ? NULL : document->actions[action].shot;
    return shot ? pt_document_action_named(document, shot) : action;
}

bool pt_shot_has_part(const pt_document *document, int lead, int part)
{
    const char *shot = document->actions[part].shot;
    return shot && lead != PT_NO_ACTION && strcmp(shot, document->actions[lead].name) == 0;
}

bool pt_shot_has_parts(const pt_document *document, int lead)
{
    bool has = false;
    for (int action = 0; !has && action < pt_count(document->actions); action++) {
        has = pt_shot_has_part(document, lead, action);
    }
    return has;
}

int pt_shot_part_of(const pt_document *document, int lead, int object)
{
    for (int action = 0; action < pt_count(document->actions); action++) {
        if (pt_shot_has_part(document, lead, action) &&
            pt_document_owner_of(document, &document->actions[action]) == object) {
            return action;
        }
    }
    return PT_NO_ACTION;
}

int pt_document_player_of(const pt_document *document, int action)
{
    for (int object = 0; object < pt_count(document->objects); object++) {
        if (document->objects[object].action == action) {
            return object;
        }
    }
    return PT_NO_OBJECT;
}

int pt_shot_next_action(const pt_document *document, int action, int previous)
{
    const int lead = pt_shot_lead(document, action);
    for (int next = previous + 1; next < pt_count(document->actions); next++) {
        if ((next == lead || pt_shot_has_part(document, lead, next)) &&
            pt_count(document->actions[next].strips) == 0) {
            return next;
        }
    }
    return PT_NO_ACTION;
}

/* An object's unkeyed edits are changes to the action that it played. False if memory runs out. */
static bool replace_action(const pt_document **document, int object, int action)
{
    if ((*document)->objects[object].action == action) {
        return true;
    }
    pt_object *edited = pt_document_edit_object(document, object);
    if (edited) {
        edited->action = action;
        pt_object_drop_edits(edited);
    }
    return edited != NULL;
}

/* The `chooser` keeps the action that it has chosen. False if memory runs out. */
static bool play_rest_of_shot(const pt_document **document, int chooser, int lead)
{
    bool good = true;
    for (int action = 0; good && action < pt_count((*document)->actions); action++) {
        const bool is_unplayed = action == lead ? pt_document_player_of(*document, lead) == PT_NO_OBJECT
                                                : pt_shot_has_part(*document, lead, action);
        const int owner =
            is_unplayed ? pt_document_owner_of(*document, &(*document)->actions[action]) : chooser;
        good = owner == chooser || replace_action(document, owner, action);
    }
    return good;
}

static bool stop_parts_without_lead(const pt_document **document, int chooser)
{
    bool good = true;
    for (int object = 0; good && object < pt_count((*document)->objects); object++) {
        const pt_action *action = pt_document_action_of(*document, object);
        if (object != chooser && action && action->shot &&
            pt_document_player_of(*document, pt_document_action_named(*document, action->shot)) ==
                PT_NO_OBJECT) {
            good = replace_action(document, object, PT_NO_ACTION);
        }
    }
    return good;
}

pt_status pt_document_switch_action(const pt_document **document, int object, int action, pt_error *error)
{
    if (pt_document_set_action(document, object, action, error) != PT_OK) {
        return error->status;
    }
    const bool good = play_rest_of_shot(document, object, pt_shot_lead(*document, action)) &&
                      stop_parts_without_lead(document, object);
    return good ? PT_OK : pt_fail_memory(error);
}
