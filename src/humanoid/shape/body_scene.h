/* A posed body with the floor and the solids around it, in the world. ops/shape/object_scene.h makes one. */
#ifndef PT_HUMANOID_SHAPE_BODY_SCENE_H
#define PT_HUMANOID_SHAPE_BODY_SCENE_H

#include "humanoid/shape/body_shape.h"

/* A box of a prop, or a capsule of another character. */
typedef struct pt_obstacle {
    bool is_box;
    union {
        pt_rounded_box box;
        pt_tapered_capsule capsule;
    };
    int object;     /* its index in the document */
    pt_vec3 centre; /* of a sphere around the solid */
    float reach;    /* that sphere's radius */
} pt_obstacle;

typedef struct pt_body_scene {
    pt_body_shape shape;
    const pt_skeleton *skeleton; /* borrowed */
    float size;                  /* the shape's, in the world */
    bool has_floor;
    float floor;
    int obstacle_count;
    pt_obstacle *obstacles;
} pt_body_scene;

pt_obstacle pt_obstacle_from_box(const pt_rounded_box *box, int object);
pt_obstacle pt_obstacle_from_capsule(const pt_tapered_capsule *capsule, int object);

pt_separation pt_capsule_from_obstacle(const pt_tapered_capsule *capsule, const pt_obstacle *obstacle);

/* The signed distance from an obstacle to a point, as `gap`, with the direction in which it grows. */
pt_separation pt_point_from_obstacle(pt_vec3 point, const pt_obstacle *obstacle);

/* A quick test. False means that the gap is above `distance`. */
bool pt_obstacle_may_be_within(const pt_obstacle *obstacle, const pt_tapered_capsule *capsule,
                               float distance);

#endif
