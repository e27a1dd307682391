/* One mesh of tapered capsules, each in its own colour. */
#ifndef PT_RENDER_CAPSULE_MESH_H
#define PT_RENDER_CAPSULE_MESH_H

#include "render/render_queue.h"

enum {
    PT_CAPSULE_SIDES = 12,
    PT_CAPSULE_RINGS = 8,
    PT_CAPSULE_TRIANGLES = 2 * PT_CAPSULE_SIDES * (PT_CAPSULE_RINGS - 1),
    PT_MAX_CAPSULES = 4096,
};

/* A ball if its ends coincide. */
typedef struct pt_capsule_shape {
    pt_vec3 ends[2];
    float radii[2];
    pt_vec3 colour; /* linear */
} pt_capsule_shape;

typedef struct pt_capsule_mesh {
    float *positions[3], *normals[3], *colours;
    int *indices;
    int count, capacity;
    pt_vec3 circle[PT_CAPSULE_SIDES]; /* unit vectors around a capsule */
} pt_capsule_mesh;

/* The arrays are in the arena. The capacity is cut to PT_MAX_CAPSULES. False if memory runs out. */
bool pt_capsule_mesh_init(pt_capsule_mesh *mesh, int capacity, pt_arena *arena);

/* False if the mesh is full. */
bool pt_capsule_mesh_add(pt_capsule_mesh *mesh, const pt_capsule_shape *shape);

/* Borrows the mesh's arrays. */
pt_render_item pt_capsule_mesh_item(const pt_capsule_mesh *mesh);

#endif
