/* A document's actions, as they depend on one another and on its objects. */
#include "eval/assign_actions.h"
#include "model/joint_targets.h"

pt_status pt_document_play(const pt_document **document, int object, int action, pt_error *error)
{
    const pt_action *chosen = &(*document)->actions[action];
    const int own = pt_action_bound_curves(chosen, (*document)->objects[object].armature);
    int most = 2 * own;
    for (int other = 0; other < pt_count((*document)->objects); other++) {
        const int bound = pt_action_bound_curves(chosen, (*document)->objects[other].armature);
        object = bound > most ? other : object;
        most = pt_max(bound, most);
    }
    if (!pt_action_fits(*document, chosen, object)) {
        object = pt_document_owner_of(*document, chosen);
    }
    if (most == 0 && pt_count(chosen->curves) > 0) {
        return pt_fail(error, PT_BAD_INPUT,
                       "action \"%s\" moves no bone that is here: it names \"%s\" and the like", chosen->name,
                       chosen->curves[0].target);
    }
    return pt_document_set_action(document, object, action, error);
}

/* Takes out of an object what was made for an action that is being deleted. The later ones move up. */
static bool forget_action(pt_object *object, int action)
{
    const int current = object->action == action ? PT_NO_ACTION : object->action;
    const bool good = pt_pose_switch_action(&object->pose, object->action, current) &&
                      pt_pose_forget_action(&object->pose, action) &&
                      pt_pose_renumber_actions(&object->pose, action + 1, -1);
    object->action = current > action ? current - 1 : current;
    return good;
}

pt_status pt_document_delete_action(const pt_document **document, int action, pt_error *error)
{
    for (int index = 0; index < pt_count((*document)->objects); index++) {
        pt_object *object = pt_document_edit_object(document, index);
        if (!object || !forget_action(object, action)) {
            return pt_fail_memory(error);
        }
    }
    pt_document *own = pt_document_edit(document);
    const pt_action *fewer = own ? pt_block_remove(own->actions, action) : NULL;
    if (!fewer) {
        return pt_fail_memory(error);
    }
    own->actions = fewer;
    return PT_OK;
}

pt_status pt_document_refresh_strips(const pt_document **document, pt_error *error)
{
    for (int mix = 0; mix < pt_count((*document)->actions); mix++) {
        for (int i = 0; i < pt_count((*document)->actions[mix].strips); i++) {
            const pt_strip *strip = &(*document)->actions[mix].strips[i];
            const int source = pt_document_action_named(*document, strip->action);
            if (source == PT_NO_ACTION || (*document)->actions[source].curves == strip->curves) {
                continue;
            }
            pt_strip *strips = pt_document_edit_strips(document, mix);
            if (!strips) {
                return pt_fail_memory(error);
            }
            pt_block_release(strips[i].curves);
            strips[i].curves = pt_block_retain((*document)->actions[source].curves);
            if (!pt_strip_is_valid(&strips[i])) {
                return pt_fail(error, PT_BAD_INPUT, "that would make strip %d of \"%s\" too long", i + 1,
                               (*document)->actions[mix].name);
            }
        }
    }
    return PT_OK;
}
