/* What one limb can collide with, in the body's space. The limb is a chain of spheres, and its surroundings
 * are capsules and boxes. */
#ifndef PT_HUMANOID_NATURAL_CLEARANCE_MODEL_H
#define PT_HUMANOID_NATURAL_CLEARANCE_MODEL_H

#include "humanoid/natural/limb_task.h"

enum { PT_MAX_LIMB_PARTS = 8, PT_MAX_LIMB_SPHERES = 48, PT_MAX_NEAR_SOLIDS = 128 };

typedef struct pt_limb_sphere {
    pt_vec3 centre; /* from the head of its part's bone, in that bone's axes */
    float radius;
    int part;
} pt_limb_sphere;

/* One of the limb's capsules, as the spheres from `first` up to `end`. */
typedef struct pt_limb_capsule {
    pt_role role;
    int source; /* among the shape's capsules */
    int first, end;
    float reach; /* of a sphere around them all, about the middle of the first and the last */
} pt_limb_capsule;

typedef struct pt_near_solid {
    pt_obstacle now;
    pt_obstacle at_start;
    int source; /* among the shape's capsules, or -1 for the floor and for other objects */

    /* For a capsule. Solids of one group share their `bias`. */
    int group;
    pt_vec3 escape; /* toward the side on which a limb that is deep in the capsule comes out */
    float bias;     /* 0..1: contacts push away from the point `bias` times `escape` radii behind the axis */

    /* For each part: how deep it may be in the solid; infinite if the two never collide. */
    float allowed[PT_MAX_LIMB_PARTS];
} pt_near_solid;

/* The trunk, the head, the four limbs, and other objects. */
enum { PT_TRUNK_GROUP, PT_HEAD_GROUP, PT_LIMB_GROUPS, PT_OTHER_GROUP = PT_LIMB_GROUPS + PT_BODY_LIMB_COUNT };

typedef struct pt_clearance_model {
    float unit; /* half the body's height: about 1 for a person, and far more for a cartoon with short legs */
    int part_count, sphere_count, solid_count;
    pt_limb_capsule parts[PT_MAX_LIMB_PARTS];
    pt_limb_sphere spheres[PT_MAX_LIMB_SPHERES]; /* from the top of the limb to its tip */
    pt_near_solid solids[PT_MAX_NEAR_SOLIDS];
} pt_clearance_model;

/* `avoided_limbs` has a bit for each limb that this one must keep out of. What is allowed is how far flesh
 * gives way, beyond any overlap at rest. The biases are 0. */
void pt_clearance_model_create(pt_clearance_model *model, const pt_body *body, const pt_limb_task *task,
                               const pt_body_pose *pose, unsigned avoided_limbs);

static inline pt_vec3 pt_clearance_sphere_centre(const pt_clearance_model *model, const pt_body_pose *pose,
                                                 int sphere)
{
    const pt_limb_sphere *own = &model->spheres[sphere];
    return pt_body_point(pose, model->parts[own->part].role, own->centre);
}

#endif
