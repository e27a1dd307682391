#include "ops/borrowing.h"

#include "base/buffer.h"
#include "ops/retargeting.h"
#include "scene/cast.h"

pt_status pt_borrow_curves(const pt_document *document, const pt_action *action, int object,
                           const pt_curve **curves, pt_error *error)
{
    if (pt_action_fits(document, action, object)) {
        *curves = pt_block_share(action->curves);
        return PT_OK;
    }

    /* A stored pose is played as an action of a copy. */
    const pt_document *source = pt_block_share(document);
    const int owner = pt_document_owner_of(document, action);
    pt_action *played = pt_document_append_action(&source, action->name);
    pt_retargeter job = {0};
    pt_status status = played ? PT_OK : pt_fail_memory(error);
    if (played) {
        played->curves = pt_block_share(action->curves);
        played->strips = pt_block_share(action->strips);
        status = pt_retargeter_open(&job, (pt_performer){source, owner}, (pt_performer){document, object},
                                    true, error);
    }
    if (status == PT_OK) {
        status = pt_retargeter_run(&job, pt_count(document->actions), false, curves, error);
    }
    if (status == PT_BAD_INPUT) {
        pt_error_locate(error, "\"%s\" is for %s", action->name, document->objects[owner].name);
    }
    pt_retargeter_release(&job);
    pt_block_release(source);
    return status;
}

static pt_status add_copy(const pt_document **document, int object, int action, const char *name,
                          pt_error *error)
{
    const pt_curve *curves = NULL;
    if (pt_borrow_curves(*document, &(*document)->actions[action], object, &curves, error) != PT_OK) {
        return error->status;
    }
    pt_action *copy = pt_document_append_action(document, name);
    if (!copy) {
        pt_block_release(curves);
        return pt_fail_memory(error);
    }
    copy->curves = curves;
    pt_text_link_assign(&copy->object, (*document)->objects[object].name);
    return PT_OK;
}

pt_status pt_borrow_action(const pt_document **document, int object, int *action, pt_error *error)
{
    const pt_action *wanted = &(*document)->actions[*action];
    const pt_object *owner = &(*document)->objects[pt_document_owner_of(*document, wanted)];
    const int bound = pt_action_bound_curves(wanted, (*document)->objects[object].armature);
    if (2 * bound < pt_action_bound_curves(wanted, owner->armature) ||
        pt_action_fits(*document, wanted, object)) {
        return PT_OK;
    }
    pt_buffer name = {0};
    pt_buffer_printf(&name, "%s.%s", wanted->name, (*document)->objects[object].name);
    int copy = pt_document_action_named(*document, pt_buffer_text(&name));
    pt_status status = pt_buffer_check(&name, error);
    if (status == PT_OK &&
        (copy == PT_NO_ACTION || !pt_action_fits(*document, &(*document)->actions[copy], object))) {
        copy = pt_count((*document)->actions);
        status = add_copy(document, object, *action, pt_buffer_text(&name), error);
    }
    pt_buffer_release(&name);
    *action = status == PT_OK ? copy : *action;
    return status;
}
