#include "io/common/animated_joints.h"

#include <stdlib.h>
#include <string.h>

/* A node with all its descendants. */
typedef struct node_subtree {
    int children;
    int body_children; /* children that are more than cameras and lights */
    int limbs;         /* body children that are animated or have children of their own */
    bool has_motion;
    bool only_devices;
    bool in_skeleton;
} node_subtree;

static bool is_only_device(const pt_node_traits *traits)
{
    return traits->is_device && !traits->has_mesh;
}

static void summarize_subtrees(const pt_bone *bones, const pt_node_traits *traits, node_subtree *subtrees)
{
    for (int bone = pt_count(bones) - 1; bone >= 0; bone--) {
        node_subtree *own = &subtrees[bone];
        own->only_devices = !traits[bone].has_mesh && !bones[bone].is_joint && own->body_children == 0 &&
                            (traits[bone].is_device || own->children > 0);
        own->has_motion |= bones[bone].is_joint ||
                           (traits[bone].animated && !own->only_devices && !is_only_device(&traits[bone]));
        if (bones[bone].parent != PT_NO_BONE) {
            node_subtree *parent = &subtrees[bones[bone].parent];
            parent->children++;
            parent->body_children += !own->only_devices;
            parent->limbs += !own->only_devices && (own->has_motion || own->children > 0);
            parent->has_motion |= own->has_motion;
        }
    }
}

static bool is_offset(const pt_bone *bone)
{
    return !pt_vec3_equal(bone->rest.translation, (pt_vec3){0, 0, 0});
}

static bool starts_skeleton(const pt_bone *bone, const pt_node_traits *traits, const node_subtree *own)
{
    const bool is_trunk = own->limbs >= 2 && (traits->has_mesh || is_offset(bone));
    return bone->is_joint || (own->has_motion && !is_only_device(traits) && (traits->animated || is_trunk));
}

/* Whether a node in a skeleton is a joint. A static mesh at the end of a branch is its parent's geometry,
 * unless the parent has a mesh too: then the node is a part with a pivot, such as a hand. */
static bool is_joint(const pt_bone *bones, const pt_node_traits *traits, const node_subtree *own, int bone)
{
    /* Assimp splits an FBX node's pivots into extra nodes, above the node that keeps the name. */
    if (is_only_device(&traits[bone]) || (bones[bone].name && strstr(bones[bone].name, "_$AssimpFbx$_"))) {
        return false;
    }
    if (traits[bone].animated || !traits[bone].has_mesh || own->body_children > 0) {
        return true;
    }
    return is_offset(&bones[bone]) && bones[bone].parent != PT_NO_BONE && traits[bones[bone].parent].has_mesh;
}

bool pt_bones_mark_animated_joints(pt_bone *bones, const pt_node_traits *traits)
{
    node_subtree *subtrees = calloc((size_t)pt_count(bones) + 1, sizeof *subtrees);
    if (!subtrees) {
        return false;
    }
    summarize_subtrees(bones, traits, subtrees);
    for (int bone = 0; bone < pt_count(bones); bone++) {
        node_subtree *own = &subtrees[bone];
        const int parent = bones[bone].parent;
        own->in_skeleton = (parent != PT_NO_BONE && subtrees[parent].in_skeleton) ||
                           starts_skeleton(&bones[bone], &traits[bone], own);
        bones[bone].is_joint |= own->in_skeleton && is_joint(bones, traits, own, bone);
    }
    free(subtrees);
    return true;
}
