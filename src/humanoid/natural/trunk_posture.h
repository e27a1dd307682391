/* The collarbones, the spine and the head of a human posture. Each step applies the difference between what
 * suits the new pose and what suited the old, so it keeps what a user has posed, and going back undoes it. */
#ifndef PT_HUMANOID_NATURAL_TRUNK_POSTURE_H
#define PT_HUMANOID_NATURAL_TRUNK_POSTURE_H

#include "humanoid/natural/posture_edit.h"

/* Before a hand is solved: gives the collarbone its share of the reach, if the goal's chain has it. */
void pt_posture_lead_with_collarbone(const pt_posture_edit *edit, const pt_ik_goal *goal, pt_side side);

/* Before the head is solved: curves the spine toward the target. False if the goal's chain has no spine. */
bool pt_posture_curve_spine(const pt_posture_edit *edit, const pt_ik_goal *goal);

/* After a solve: rotates the head against the neck's lean, if the goal's chain has the chest. A goal, a
 * constraint or a freeze on the head prevents it. */
void pt_posture_level_head(const pt_posture_edit *edit, const pt_ik_goal *goal);

#endif
