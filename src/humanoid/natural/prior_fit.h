/* Written by tools/fit-prior.py from 4610 poses of 97 clips. Do not edit.
 *
 * The data used in this project was obtained from mocap.cs.cmu.edu. The database was created with funding
 * from NSF EIA-0196217. */
#ifndef PT_HUMANOID_NATURAL_PRIOR_FIT_H
#define PT_HUMANOID_NATURAL_PRIOR_FIT_H

#include "base/vec3.h"

enum { PT_SWIVEL_TERMS = 13 };

/* For a left limb. `facing` is where the middle joint points when the limb lies along `axis`. The weights
 * give radians of swivel from there, for the terms 1, x, y, z, xx, xy, xz, yy, yz and zz of the limb's end,
 * and x, y - 1 and z of the up direction. */
typedef struct pt_swivel_fit {
    pt_vec3 axis, facing;
    float weights[PT_SWIVEL_TERMS];
} pt_swivel_fit;

/* clang-format off */
static const pt_swivel_fit PT_ELBOW_FIT = {
    {0.6000F, 0.0000F, 0.8000F}, {0.4800F, -0.8000F, -0.3600F},
    {0.0247F, -0.4715F, -0.0033F, -0.2392F, 0.3302F, 0.2666F, 0.3501F, 0.0499F, -0.0278F, 0.1791F, 0.0883F, -0.1245F, 0.0709F}};

static const pt_swivel_fit PT_KNEE_FIT = {
    {0.3600F, -0.8000F, 0.4800F}, {0.0000F, 0.5145F, 0.8575F},
    {-0.2662F, 0.0063F, 0.1999F, -0.3554F, -0.3534F, -0.4035F, -0.5022F, 0.6404F, -0.0948F, 0.4211F, -0.1402F, -0.0870F, 0.0757F}};

/* From the spine to the neck: each joint's share of the head's lean about X and about Z. */
static const pt_vec3 PT_SPINE_FIT[] = {
    {0.7675F, 0.0000F, 0.5362F},
    {0.3248F, 0.0000F, 0.3777F},
    {-0.0514F, 0.0000F, 0.1534F},
    {0.0792F, 0.0000F, 0.2800F},
};
/* clang-format on */

#endif
