/* Changes to a document's objects that the addresses in it must follow. */
#include <string.h>

#include "scene/document.h"

static bool names(const pt_address *address, const char *object)
{
    return address->object && strcmp(address->object, object) == 0;
}

/* With no new name, a constraint whose target is in the object goes, and a pole is dropped. */
static bool redirect_constraints(const pt_document **document, pt_spot owner, const char *old,
                                 const char *name, int *lost)
{
    for (int i = pt_count((*document)->objects[owner.object].pose[owner.bone].constraints) - 1; i >= 0; i--) {
        const pt_constraint *seen = &(*document)->objects[owner.object].pose[owner.bone].constraints[i];
        if (!names(&seen->target, old) && !names(&seen->pole, old)) {
            continue;
        }
        pt_constraint *constraints = pt_document_edit_constraints(document, owner);
        if (!constraints) {
            return false;
        }
        pt_constraint *own = &constraints[i];
        if (names(&own->pole, old)) {
            pt_address_assign(&own->pole, &(pt_address){name, name ? own->pole.bone : NULL});
        }
        if (names(&own->target, old) && name) {
            pt_text_link_assign(&own->target.object, name);
        } else if (names(&own->target, old)) {
            ++*lost;
            if (!pt_document_remove_constraint(document, owner, i)) {
                return false;
            }
        }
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
        if (names(&own->parent, old)) {
            pt_address_assign(&own->parent, &(pt_address){name, name ? own->parent.bone : NULL});
        }
        for (int bone = 0; bone < pt_count((*document)->objects[object].pose); bone++) {
            if (!redirect_constraints(document, (pt_spot){object, bone}, old, name, lost)) {
                return false;
            }
        }
    }
    return true;
}

pt_status pt_document_rename_object(const pt_document **document, int object, const char *name,
                                    pt_error *error)
{
    const char *old = pt_block_share((*document)->objects[object].name);
    int lost = 0;
    pt_object *own = redirect(document, old, name, &lost) ? pt_document_edit_object(document, object) : NULL;
    if (own) {
        pt_text_link_assign(&own->name, name);
    }
    pt_block_release(old);
    return own ? PT_OK : pt_fail_memory(error);
}

pt_status pt_document_delete_object(const pt_document **document, int object, int *lost_constraints,
                                    pt_error *error)
{
    const char *old = pt_block_share((*document)->objects[object].name);
    pt_document *own = redirect(document, old, NULL, lost_constraints) ? pt_document_edit(document) : NULL;
    const pt_object *fewer = own ? pt_block_remove(own->objects, object) : NULL;
    if (fewer) {
        own->objects = fewer;
    }
    pt_block_release(old);
    return fewer ? PT_OK : pt_fail_memory(error);
}

pt_object *pt_document_share_object(const pt_document **document, const pt_object *source)
{
    const pt_object copy = *source; /* it may be in the block that is about to grow */
    pt_object *object = pt_document_append_object(document);
    if (object) {
        *object = copy;
        pt_block_share_links(&pt_objects_type, object);
    }
    return object;
}
