/* Which nodes are joints when no skin says so, as in a motion file or a character made of rigid parts. */
#ifndef PT_IO_COMMON_ANIMATED_JOINTS_H
#define PT_IO_COMMON_ANIMATED_JOINTS_H

#include "model/armature.h"

/* What a file says about one node. */
typedef struct pt_node_traits {
    bool animated; /* some action keys its translation, rotation or scale */
    bool has_mesh;
    bool is_device; /* a camera, a light, or another node that is no part of a body */
} pt_node_traits;

/* Sets `is_joint` on the skeletons that the animated nodes, and the joints marked so far, belong to.
 * Exporters drop the keys of nodes that do not move, so a skeleton also includes the static nodes between and
 * below joints (finger tips, but not a node that only holds a joint's mesh), and static hips or a trunk above
 * the joints (but not wrappers at the origin, such as "Armature"). `bones` is a block with names, parents and
 * rests, and `traits` has an entry for each bone. False if memory runs out. */
bool pt_bones_mark_animated_joints(pt_bone *bones, const pt_node_traits *traits);

#endif
