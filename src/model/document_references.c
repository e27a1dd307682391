/* Renaming and deleting objects, and updating the constraints, parents and actions that name them. */
#include <string.h>

#include "model/document.h"

static bool refers_to(const pt_bone_reference *reference, const char *object)
{
    return reference->object && strcmp(reference->object, object) == 0;
}

/* With no new name, removes each constraint whose target is in the object, and each pole that is. */
static bool redirect_constraints(const pt_document **document, pt_bone_handle owner, const char *old,
                                 const char *name, int *lost)
{
    for (int i = pt_count((*document)->objects[owner.object].joints[owner.bone].constraints) - 1; i >= 0;
         i--) {
        const pt_constraint *current = &(*document)->objects[owner.object].joints[owner.bone].constraints[i];
        if (!refers_to(&current->target, old) && !refers_to(&current->pole, old)) {
            continue;
        }
        pt_constraint *constraints = pt_document_edit_constraints(document, owner);
        if (!constraints) {
            return false;
        }
        pt_constraint *own = &constraints[i];
        if (refers_to(&own->pole, old)) {
            *lost += !name && !refers_to(&own->target, old);
            pt_bone_reference_assign(&own->pole, &(pt_bone_reference){name, name ? own->pole.bone : NULL});
        }
        if (refers_to(&own->target, old) && name) {
            pt_text_link_assign(&own->target.object, name);
        } else if (refers_to(&own->target, old)) {
            ++*lost;
            if (!pt_document_remove_constraint(document, owner, i)) {
                return false;
            }
        }
    }
    return true;
}

static bool is_owner(const pt_action *action, const char *name)
{
    return name ? action->object && strcmp(action->object, name) == 0 : !action->object;
}

static bool owns_any(const pt_action *actions, const char *name)
{
    for (int i = 0; i < pt_count(actions); i++) {
        if (is_owner(&actions[i], name)) {
            return true;
        }
    }
    return false;
}

static bool change_owner_in(const pt_action **link, const char *old, const char *name)
{
    if (!owns_any(*link, old)) {
        return true;
    }
    pt_action *actions = pt_block_edit(*link);
    for (int i = 0; i < pt_count(actions); i++) {
        if (is_owner(&actions[i], old)) {
            pt_text_link_assign(&actions[i].object, name);
        }
    }
    *link = actions ? actions : *link;
    return actions != NULL;
}

/* Gives the actions and stored poses of the object named `old`, or those with no owner if that is NULL, to
 * the object named `name`. */
static bool change_owner(const pt_document **document, const char *old, const char *name)
{
    if (!owns_any((*document)->actions, old) && !owns_any((*document)->poses, old)) {
        return true;
    }
    pt_document *own = pt_document_edit(document);
    return own && change_owner_in(&own->actions, old, name) && change_owner_in(&own->poses, old, name);
}

int pt_document_owner_of(const pt_document *document, const pt_action *action)
{
    return action->object ? pt_max(pt_document_object_named(document, action->object), 0) : 0;
}

bool pt_document_action_is_for(const pt_document *document, int action, int object)
{
    const pt_object *own = &document->objects[object];
    const pt_object *owner = &document->objects[pt_document_owner_of(document, &document->actions[action])];
    return own->action == action || own->armature == owner->armature;
}

bool pt_document_claim_actions(const pt_document **document, int object)
{
    return change_owner(document, NULL, (*document)->objects[object].name);
}

/* Another object with the same armature, or else the first that is left. */
static const char *choose_new_owner(const pt_document *document, int object)
{
    for (int other = 0; other < pt_count(document->objects); other++) {
        if (other != object && document->objects[other].armature == document->objects[object].armature) {
            return document->objects[other].name;
        }
    }
    return document->objects[object == 0].name;
}

typedef struct object_renaming {
    const char *old, *name; /* `name` is NULL if the object is deleted */
} object_renaming;

static bool redirect_contact(const void *context, pt_contact *contact)
{
    const object_renaming *renaming = context;
    if (!refers_to(&contact->on, renaming->old)) {
        return true;
    }
    pt_text_link_assign(&contact->on.object, renaming->name);
    return renaming->name != NULL;
}

static bool redirect_contacts(const pt_document **document, const char *old, const char *name, int *lost)
{
    for (int i = 0; i < pt_count((*document)->actions); i++) {
        const int count = pt_count((*document)->actions[i].contacts);
        if (count == 0) {
            continue;
        }
        pt_action *action = pt_document_edit_action(document, i);
        if (!action || !pt_contacts_map(&action->contacts, redirect_contact, &(object_renaming){old, name})) {
            return false;
        }
        *lost += count - pt_count(action->contacts);
    }
    return true;
}

static bool redirect(const pt_document **document, const char *old, const char *name, int *lost)
{
    for (int object = 0; object < pt_count((*document)->objects); object++) {
        pt_object *own = pt_document_edit_object(document, object);
        if (!own) {
            return false;
        }
        if (refers_to(&own->parent, old)) {
            pt_bone_reference_assign(&own->parent,
                                     &(pt_bone_reference){name, name ? own->parent.bone : NULL});
        }
        for (int bone = 0; bone < pt_count((*document)->objects[object].joints); bone++) {
            if (!redirect_constraints(document, (pt_bone_handle){object, bone}, old, name, lost)) {
                return false;
            }
        }
    }
    return redirect_contacts(document, old, name, lost);
}

pt_status pt_document_rename_object(const pt_document **document, int object, const char *name,
                                    pt_error *error)
{
    const char *old = pt_block_retain((*document)->objects[object].name);
    int lost = 0;
    const bool good = redirect(document, old, name, &lost) && change_owner(document, old, name);
    pt_object *own = good ? pt_document_edit_object(document, object) : NULL;
    if (own) {
        pt_text_link_assign(&own->name, name);
    }
    pt_block_release(old);
    return own ? PT_OK : pt_fail_memory(error);
}

pt_status pt_document_delete_object(const pt_document **document, int object, int *lost_constraints,
                                    pt_error *error)
{
    const char *old = pt_block_retain((*document)->objects[object].name);
    const bool good = change_owner(document, old, choose_new_owner(*document, object)) &&
                      redirect(document, old, NULL, lost_constraints);
    pt_document *own = good ? pt_document_edit(document) : NULL;
    const pt_object *fewer = own ? pt_block_remove(own->objects, object) : NULL;
    if (fewer) {
        own->objects = fewer;
    }
    pt_block_release(old);
    return fewer ? PT_OK : pt_fail_memory(error);
}
