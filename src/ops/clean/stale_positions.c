#include "ops/clean/stale_positions.h"

/* Keys of the camera, the placement or the face leave the joints as they are. */
static bool has_bone_curves_of(const pt_curve *curves, const pt_curve *wanted)
{
    for (int i = 0; curves != wanted && i < pt_count(wanted); i++) {
        if (wanted[i].path.bone && pt_property_is_transform(wanted[i].path.property)) {
            const pt_curve *own = pt_curves_find(curves, wanted[i].path);
            if (!own || !pt_schema_elements_equal(&pt_curves_schema, own, &wanted[i], PT_IGNORE_VIEWS)) {
                return false;
            }
        }
    }
    return true;
}

static bool moves_alike(const pt_action *a, const pt_action *b)
{
    return pt_contacts_equal(a->contacts, b->contacts) && has_bone_curves_of(a->curves, b->curves) &&
           has_bone_curves_of(b->curves, a->curves);
}

/* A new converted copy has other curves than its original, but the same motion. */
static bool is_stale(const pt_action *action, const pt_document *before)
{
    bool was_there = false;
    for (int i = 0; action->raw && i < pt_count(before->actions); i++) {
        const pt_action *old = &before->actions[i];
        if (old->raw == action->raw && (old->original != NULL) == (action->original != NULL)) {
            if (moves_alike(old, action)) {
                return false;
            }
            was_there |= !action->original || strcmp(old->name, action->name) == 0;
        }
    }
    return was_there;
}

bool pt_document_drop_stale_positions(const pt_document **document, const pt_document *before)
{
    for (int i = 0; (*document)->actions != before->actions && i < pt_count((*document)->actions); i++) {
        if (is_stale(&(*document)->actions[i], before)) {
            pt_action *action = pt_document_edit_action(document, i);
            if (!action) {
                return false;
            }
            pt_block_release(action->raw);
            action->raw = NULL;
        }
    }
    return true;
}
