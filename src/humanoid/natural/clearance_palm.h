/* A hand that is pressed on something lays its palm on it. */
#ifndef PT_HUMANOID_NATURAL_CLEARANCE_PALM_H
#define PT_HUMANOID_NATURAL_CLEARANCE_PALM_H

#include "humanoid/natural/clearance_contacts.h"

/* A rotation in the hand's own axes, which grows from none with the depth of the hand's contacts in `pose`.
 */
pt_quat pt_palm_turn(const pt_clearance_model *model, const pt_limb_contacts *contacts,
                     const pt_body_limb *arm, const pt_body_pose *pose);

#endif
