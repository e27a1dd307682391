/* A body's masses and thickness, and its distance from the floor and from props. */
#ifndef PT_HUMANOID_NATURAL_BODY_FLESH_H
#define PT_HUMANOID_NATURAL_BODY_FLESH_H

#include "humanoid/natural/body.h"

/* False if memory runs out. */
bool pt_body_add_flesh(pt_body *body, pt_arena *arena);

/* The signed distance from a point to the floor or an obstacle, up to half a leg's length. */
float pt_body_point_gap(const pt_body *body, pt_vec3 point);

/* The same from the flesh of a bone of the trunk, the neck or the head. Obstacles count only within `range`.
 */
float pt_body_trunk_gap(const pt_body *body, const pt_body_pose *pose, pt_role role, float range);

#endif
