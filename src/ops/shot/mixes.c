#include "ops/shot/mixes.h"

#include "ops/shot/membership.h"

/* A new block of the mix's strips that have a part for the object, each playing that part. A prop stays where
 * its strip leaves it. NULL if memory runs out. */
static const pt_strip *strips_for(const pt_document *document, int mix, int object)
{
    const pt_strip *strips = document->actions[mix].strips;
    pt_strip *own = pt_block_create(&pt_strips_type, pt_count(strips));
    int count = 0;
    for (int i = 0; own && i < pt_count(strips); i++) {
        const int part =
            pt_shot_part_of(document, pt_document_action_named(document, strips[i].action), object);
        if (part != PT_NO_ACTION && pt_count(document->actions[part].strips) == 0) {
            own[count] = strips[i];
            own[count].action = pt_block_retain(document->actions[part].name);
            own[count].mask = NULL;
            own[count++].holds |= pt_object_is_prop(&document->objects[object]);
        }
    }
    return own ? pt_block_resize(own, &pt_strips_type, count) : NULL;
}

static bool same_strips(const pt_strip *a, const pt_strip *b)
{
    bool same = pt_count(a) == pt_count(b);
    for (int i = 0; same && i < pt_count(a); i++) {
        same = pt_schema_elements_equal(&pt_strips_schema, &a[i], &b[i], PT_IGNORE_VIEWS);
    }
    return same;
}

static pt_status set_strips(const pt_document **document, int mix, int object, const pt_strip *strips,
                            pt_error *error)
{
    const int part = pt_shot_part_of(*document, mix, object);
    const pt_action *old = part == PT_NO_ACTION ? &(pt_action){0} : &(*document)->actions[part];
    if (pt_count(old->curves) > 0 || same_strips(old->strips, strips)) {
        return PT_OK;
    }
    if (pt_count(strips) == 0) {
        return pt_document_delete_action(document, part, error);
    }
    const int played = (*document)->objects[object].action;
    pt_action *action = pt_shot_play_part(document, mix, object)
                            ? pt_document_edit_action(document, (*document)->objects[object].action)
                            : NULL;
    if (!action) {
        return pt_fail_memory(error);
    }
    pt_block_release(action->strips);
    action->strips = pt_block_retain(strips);
    const bool is_played = pt_document_player_of(*document, mix) != PT_NO_OBJECT;
    return is_played ? PT_OK : pt_document_set_action(document, object, played, error);
}

/* The name is the mix's, whose index changes as parts are deleted. */
static pt_status update_mix(const pt_document **document, const char *name, pt_error *error)
{
    pt_status status = PT_OK;
    for (int object = 0; status == PT_OK && object < pt_count((*document)->objects); object++) {
        const int mix = pt_document_action_named(*document, name);
        if ((*document)->objects[object].action == mix ||
            pt_document_owner_of(*document, &(*document)->actions[mix]) == object) {
            continue;
        }
        const pt_strip *strips = strips_for(*document, mix, object);
        status = strips ? set_strips(document, mix, object, strips, error) : pt_fail_memory(error);
        pt_block_release(strips);
    }
    return status;
}

pt_status pt_shot_update_mixes(const pt_document **document, pt_error *error)
{
    const pt_action *actions = pt_block_retain((*document)->actions);
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < pt_count(actions); i++) {
        if (!actions[i].shot && pt_count(actions[i].curves) == 0) {
            status = update_mix(document, actions[i].name, error);
        }
    }
    pt_block_release(actions);
    return status;
}
