/* What a person does with the freedom that a hand's or a foot's position leaves. The functions are pure, and
 * continuous wherever a person can reach.
 *
 * An arm's vectors are in the axes of the bone that carries the collarbones, and a leg's in those of the
 * hips: the axes that are left (+X), up (+Y) and forward (+Z) in the T-pose. Positions are in lengths of the
 * straight limb, and may be out of its reach. `up` is the world's up direction, as a unit vector. */
#ifndef PT_HUMANOID_NATURAL_PRIOR_H
#define PT_HUMANOID_NATURAL_PRIOR_H

#include "base/quat.h"
#include "model/humanoid_role.h"

/* The collarbone's rotation from the T-pose. `hand` is measured from where the shoulder joint is before that
 * rotation. */
pt_quat pt_prior_collarbone(pt_side side, pt_vec3 hand, pt_vec3 up);

/* The direction that the elbow points: a unit vector at right angles to `hand`, which is measured from the
 * shoulder joint. */
pt_vec3 pt_prior_elbow(pt_side side, pt_vec3 hand, pt_vec3 up);

/* The direction that the knee points: a unit vector at right angles to `foot`, which is measured from the hip
 * joint to the ankle. */
pt_vec3 pt_prior_knee(pt_side side, pt_vec3 foot, pt_vec3 up);

/* For a role from the spine to the neck: its rotation about the body's X and Z, for each radian that the line
 * from the spine to the head leans about that axis. */
pt_vec3 pt_prior_spine_share(pt_role role);

#endif
