/* Keeping a creature's trunk, necks, tails and wings out of the floor. A pose that starts in the floor goes
 * no deeper. The functions take an updated skeleton. */
#ifndef PT_EDITOR_NATURAL_CREATURE_FLOOR_H
#define PT_EDITOR_NATURAL_CREATURE_FLOOR_H

#include "editor/natural/creature.h"

/* How far the body must rise for the trunk to clear the floor; 0 if it does. */
float pt_creature_trunk_depth(const pt_creature *creature);

/* How far a leg's deepest knee is in the floor, but no more than its hip has come down; 0 if none is. */
float pt_creature_knee_depth(const pt_creature *creature, const pt_creature_part *leg);

/* The lowest that a part's end can go with the rotation that it started with. */
float pt_creature_lowest_end(const pt_creature *creature, const pt_creature_part *part);

/* Bends a neck, a tail or a wing up, so that it lies along the floor. Leaves the part updated. */
void pt_creature_lay_on_floor(const pt_creature *creature, const pt_creature_part *part);

#endif
