/* Which contacts act on an object at a time: those of its action, and of a mix's strips. */
#ifndef PT_EVAL_CONTACTS_ACTIVE_H
#define PT_EVAL_CONTACTS_ACTIVE_H

#include "base/arena.h"
#include "model/document.h"

enum { PT_NO_STRIP = -1 };

typedef struct pt_active_contact {
    const pt_contact *contact;
    int joint;
    float time;      /* on the clock of the contact's action */
    float fade;      /* 1 within the contact's range, and falling to 0 outside it */
    float influence; /* from the joint's property, and from the strips */
    int strip;       /* of the mix, or PT_NO_STRIP for the action's own contact */
} pt_active_contact;

/* In the arena. The contacts of one joint are adjacent, and the joints ascend. */
typedef struct pt_active_contacts {
    pt_active_contact *list;
    int count, capacity;
} pt_active_contacts;

/* Whether the object's current action, or one of its strips, has a contact with a length. */
bool pt_object_has_contacts(const pt_document *document, int object);

bool pt_document_has_contacts(const pt_document *document);

/* `document` has the properties' values at the time. False if memory runs out. */
bool pt_active_contacts_find(pt_active_contacts *active, const pt_document *document, int object, float time,
                             pt_arena *arena);

#endif
