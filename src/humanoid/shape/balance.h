/* Static balance: whether a body's centre of mass is over its support polygon, which is the convex hull of
 * all that rests on the floor or on top of an obstacle, seen from above. */
#ifndef PT_HUMANOID_SHAPE_BALANCE_H
#define PT_HUMANOID_SHAPE_BALANCE_H

#include "humanoid/shape/body_scene.h"

typedef struct pt_balance {
    pt_vec3 centre;
    bool is_supported;

    /* The polygon's corners, each at the height of its contact; none if the body is in the air. */
    int corner_count;
    const pt_vec3 *corners;

    /* The horizontal distance from the centre to the polygon's edge; negative outside, and 0 in the air. */
    float margin;
} pt_balance;

/* With no floor, the body's lowest point counts as resting on one. The corners live in the arena. False if
 * memory runs out. */
bool pt_balance_find(pt_balance *balance, const pt_body_scene *scene, pt_arena *arena);

#endif
