/* An editor on a creature that is built from a table of joints, with a box of skin along each bone. */
#ifndef CREATURES_H
#define CREATURES_H

#include "support/rigs.h"

/* A name that ends in ".L" also makes its mirror image, which ends in ".R". */
typedef struct creature_joint {
    const char *name; /* NULL ends the table */
    const char *parent;
    pt_vec3 head; /* X is left, Y is up and Z is forward */
    pt_vec3 tail; /* where the bone's skin ends */
} creature_joint;

/* A dog that is 1 long, with hind legs of three bones, ears, a jaw and toes. */
extern const creature_joint DOG[];

/* A dragon whose wings have feathers, and whose head has horns. */
extern const creature_joint DRAGON[];

/* A spider whose six legs share one joint on each side. */
extern const creature_joint SPIDER[];

/* A sheep whose legs have no joint at the foot. */
extern const creature_joint SHEEP[];

/* The skin reaches this far from its bone, times the scale. The feet's skin stands on a height of 0. */
#define CREATURE_RADIUS 0.02F

/* Unless `is_named`, the joints are called "j0", "j1" and so on. With a seed, their own axes lie at random.
 */
typedef struct creature_options {
    float scale;
    bool is_named;
    uint64_t seed;
} creature_options;

void creature_open(fixture *made, const creature_joint *table, creature_options options);

/* The index of the joint that has this name in the table. */
int creature_joint_index(const creature_joint *table, const char *name);

/* The height of the lowest vertex. */
float creature_bottom(fixture *made);

#endif
