/* Tapered capsules and rounded boxes, and the signed distances between them. */
#ifndef PT_HUMANOID_SHAPE_CAPSULE_H
#define PT_HUMANOID_SHAPE_CAPSULE_H

#include "base/vec3.h"

/* The convex hull of two spheres. */
typedef struct pt_tapered_capsule {
    pt_vec3 ends[2];
    float radii[2];
} pt_tapered_capsule;

/* A box whose edges and corners are rounded. A ball and a rod are rounded boxes too. */
typedef struct pt_rounded_box {
    pt_vec3 centre;
    pt_vec3 axes[3];    /* orthonormal */
    float half_size[3]; /* to the faces, so at least `radius` */
    float radius;
} pt_rounded_box;

/* Where a capsule is nearest to another solid, or deepest in it. */
typedef struct pt_separation {
    float gap;      /* negative if the two overlap; continuous in their poses */
    pt_vec3 normal; /* unit: moving the capsule this way widens the gap fastest */
    float along;    /* 0..1 between the capsule's ends */
} pt_separation;

static inline pt_vec3 pt_capsule_point(const pt_tapered_capsule *capsule, float along)
{
    return pt_vec3_lerp(capsule->ends[0], capsule->ends[1], along);
}

static inline float pt_capsule_radius(const pt_tapered_capsule *capsule, float along)
{
    return capsule->radii[0] + (capsule->radii[1] - capsule->radii[0]) * along;
}

/* The height of the lowest point. */
static inline float pt_capsule_bottom(const pt_tapered_capsule *capsule)
{
    return pt_minf(capsule->ends[0].y - capsule->radii[0], capsule->ends[1].y - capsule->radii[1]);
}

/* The point of the capsule's surface that a separation refers to. */
static inline pt_vec3 pt_capsule_contact(const pt_tapered_capsule *capsule, const pt_separation *separation)
{
    return pt_vec3_mul_add(pt_capsule_point(capsule, separation->along), separation->normal,
                           -pt_capsule_radius(capsule, separation->along));
}

/* The radius of a sphere around the capsule, about the middle of its axis. */
float pt_capsule_reach(const pt_tapered_capsule *capsule);

float pt_capsule_volume(const pt_tapered_capsule *capsule);

pt_separation pt_capsule_from_point(const pt_tapered_capsule *capsule, pt_vec3 point);
pt_separation pt_capsule_from_capsule(const pt_tapered_capsule *capsule, const pt_tapered_capsule *other);
pt_separation pt_capsule_from_box(const pt_tapered_capsule *capsule, const pt_rounded_box *box);

/* The signed distance from the box to a point. *normal gets the unit direction in which it grows. */
float pt_rounded_box_distance(const pt_rounded_box *box, pt_vec3 point, pt_vec3 *normal);

#endif
