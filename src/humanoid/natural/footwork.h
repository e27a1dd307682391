/* What resting feet do when the hips themselves are dragged or turned. They stay for as long as they can: the
 * hips dip a little, then the heels rise, and only then do the toes slide. */
#ifndef PT_HUMANOID_NATURAL_FOOTWORK_H
#define PT_HUMANOID_NATURAL_FOOTWORK_H

#include "humanoid/natural/limb_task.h"

/* Moves the footholds of the two legs that come first in `limbs`. Returns the hips' target after the dip. */
pt_vec3 pt_footwork_follow_hips(const pt_body *body, pt_limb_task *limbs, const pt_ik_target *hips);

#endif
