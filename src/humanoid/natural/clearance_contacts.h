/* Where a limb touches its surroundings, and which way it has to move. */
#ifndef PT_HUMANOID_NATURAL_CLEARANCE_CONTACTS_H
#define PT_HUMANOID_NATURAL_CLEARANCE_CONTACTS_H

#include "humanoid/natural/clearance_model.h"

enum { PT_MAX_LIMB_CONTACTS = 256 };

typedef struct pt_limb_contact {
    int sphere, solid;
    pt_vec3 direction; /* unit */
    float depth;       /* how far the sphere must move that way; negative if it has room to spare */
} pt_limb_contact;

typedef struct pt_limb_contacts {
    int count;
    pt_limb_contact list[PT_MAX_LIMB_CONTACTS];
} pt_limb_contacts;

/* Lists the spheres that are too deep in a solid, or within `margin` of that. */
void pt_limb_contacts_find(pt_limb_contacts *contacts, const pt_clearance_model *model,
                           const pt_body_pose *pose, float margin);

/* The same for the start pose, among the solids as they were then. */
void pt_limb_contacts_at_start(pt_limb_contacts *contacts, const pt_clearance_model *model,
                               const pt_body *body);

#endif
