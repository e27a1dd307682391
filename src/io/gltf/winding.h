/* Which side of a skinned triangle is its front. In glTF the mesh's node decides: under a mirroring
 * transform, front faces wind clockwise. In posetty the joints that move the vertices decide, so that a mesh
 * stays right side out however it is posed. The two differ, for one, under an armature that Blender has
 * scaled by -1. */
#ifndef PT_IO_GLTF_WINDING_H
#define PT_IO_GLTF_WINDING_H

#include "base/arena.h"
#include "model/armature.h"
#include "model/mesh.h"

/* Filled by pt_gltf_winding_init. */
typedef struct pt_gltf_winding {
    const pt_armature *armature;
    const bool *mirrored; /* for each bone: whether its matrix at rest mirrors */
} pt_gltf_winding;

/* False if memory runs out. */
bool pt_gltf_winding_init(pt_gltf_winding *winding, const pt_armature *armature, pt_arena *arena);

/* For each of the binding's surfaces, whether its triangles must be reversed on their way from or to a file.
 * NULL if memory runs out. */
const bool *pt_gltf_winding_differences(const pt_gltf_winding *winding, const pt_binding *binding,
                                        pt_arena *arena);

/* A new block of the same triangles, wound the other way. NULL if memory runs out. */
const int *pt_gltf_reversed_triangles(const int *indices);

#endif
