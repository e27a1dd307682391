/* Spring bones and their colliders, in the terms of VRM's VRMC_springBone. A bone's joint settings hold both.
 * Points are in the bone's space, and radii in the armature's units. */
#ifndef PT_MODEL_SPRING_H
#define PT_MODEL_SPRING_H

#include "base/vec3.h"
#include "model/schema.h"

#define PT_MAX_SPRING_FORCE 1000.0F

/* A block of one element. The bone rotates about its head, so that its tail swings like a mass on a spring.
 */
typedef struct pt_spring {
    float stiffness;           /* metres a second, toward the direction that the bone is posed in */
    float drag;                /* 0..1: the part of its speed that the tail loses in 1/60 s */
    float gravity;             /* metres a second */
    pt_vec3 gravity_direction; /* in the world */
    bool rests_in_gravity; /* the rest pose already hangs, so gravity moves the bone only in other poses */
    float metre;           /* the length in the armature's units that counts as a metre */

    pt_vec3 tail; /* zero for the bone's own tail */
    float radius; /* of the ball around the tail that collides */

    /* link, or NULL for the world: the name of a bone whose motion the tail shares, and so does not feel. */
    const char *centre;

    /* link: the names of the colliders that push the tail, in order. A name that none has is ignored. */
    const char *const *colliders;
    bool hits_all_colliders; /* of its object, whatever `colliders` lists */

    bool hits_floor;
    float floor; /* its height in the world */
} pt_spring;

typedef enum pt_collider_shape {
    PT_COLLIDER_SPHERE,
    PT_COLLIDER_CAPSULE,
    PT_COLLIDER_PLANE
} pt_collider_shape;

#define PT_COLLIDER_SHAPE_NAMES "sphere|capsule|plane"

typedef struct pt_collider {
    const char *name; /* link; colliders with one name are a group */
    pt_collider_shape shape;
    pt_vec3 offset; /* a sphere's centre, a capsule's first end, or a point of a plane */
    pt_vec3 tail;   /* a capsule's other end, or a plane's normal */
    float radius;
    bool is_inside; /* a sphere or a capsule keeps tails in, and not out */
    bool is_fitted; /* to the skin, roughly: it lets a tail come as near as that tail is at rest */
} pt_collider;

extern const pt_block_type pt_spring_type, pt_colliders_type;
extern const pt_schema pt_spring_schema, pt_colliders_schema;

/* A new block with the defaults of VRM 1.0. NULL if memory runs out. */
pt_spring *pt_spring_create(void);

/* Appends a copy of the name to a writable spring's colliders. False if memory runs out. */
bool pt_spring_add_collider_name(pt_spring *spring, const char *name);

/* Appends a collider to a link, with a copy of its name, which may be any text. False if memory runs out. */
bool pt_colliders_append(const pt_collider **colliders, const pt_collider *collider);

#endif
