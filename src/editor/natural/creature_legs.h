/* Keeping a creature's feet where they stand, and above the floor. The functions take an updated skeleton and
 * leave it so. Those that return a bool give false if memory runs out. */
#ifndef PT_EDITOR_NATURAL_CREATURE_LEGS_H
#define PT_EDITOR_NATURAL_CREATURE_LEGS_H

#include "editor/natural/creature.h"

/* Poses a leg anew from its starting pose, for a trunk that has moved. A planted foot stays as long as the
 * leg reaches it. Beyond that, the leg gradually returns to its starting shape. */
bool pt_creature_plant_leg(const pt_creature *creature, const pt_creature_part *leg);

/* Finishes a leg that a drag has posed: lays the sole flat as it nears the floor, unless the drag has
 * `chosen_rotation`, and keeps it above the floor. */
bool pt_creature_finish_dragged_leg(const pt_creature *creature, const pt_creature_part *leg,
                                    bool chosen_rotation);

/* How far the body must rise for its hips to keep clear of the planted feet; 0 if they do. */
float pt_creature_room_for_legs(const pt_creature *creature);

/* The part of a shift of the body that leaves the planted feet within reach. It may lower the body further.
 */
pt_vec3 pt_creature_limit_shift(const pt_creature *creature, pt_vec3 shift);

#endif
