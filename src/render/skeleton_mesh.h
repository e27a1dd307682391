/* A stand-in mesh of capsules, for a skeleton that has no mesh. */
#ifndef PT_RENDER_SKELETON_MESH_H
#define PT_RENDER_SKELETON_MESH_H

#include "render/render_queue.h"
#include "rig/skeleton.h"

typedef struct pt_skeleton_mesh {
    pt_render_item item;
    const int *joints; /* that each capsule moves with */
    int triangles_per_capsule;
} pt_skeleton_mesh;

/* The mesh's arrays are in the arena. The left side is blue and the right red. False if memory runs out. */
bool pt_skeleton_mesh_build(const pt_skeleton *skeleton, pt_skeleton_mesh *mesh, pt_arena *arena);

/* Whether capsules start from a bone. On a rig with hips only the body's joints have capsules, and not a root
 * on the floor or the controls under it. Tips on a head, such as the marker of its top, have none.
 */
bool pt_skeleton_mesh_has_bone(const pt_armature *armature, bool has_hips, int bone);

/* How far the capsules reach beyond the joints and their tails. */
float pt_skeleton_mesh_thickness(const pt_skeleton *skeleton);

#endif
