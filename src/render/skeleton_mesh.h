/* A body of rounded rods for a skeleton that has no mesh. */
#ifndef PT_RENDER_SKELETON_MESH_H
#define PT_RENDER_SKELETON_MESH_H

#include "raster/draw_list.h"
#include "rig/skeleton.h"

/* Its arrays are in the arena. The left side is blue and the right red. False if memory runs out. */
bool pt_skeleton_mesh_build(const pt_skeleton *skeleton, pt_draw *draw, pt_arena *arena);

/* Whether rods start from a bone. On a rig with hips, only the body's joints have them: a root on the floor
 * and the controls that hang from it have none. Nor have the tips on a head, such as the marker of its top.
 */
bool pt_skeleton_mesh_has_bone(const pt_armature *armature, bool has_hips, int bone);

/* How far the rods reach beyond the joints and their tails. */
float pt_skeleton_mesh_thickness(const pt_skeleton *skeleton);

#endif
