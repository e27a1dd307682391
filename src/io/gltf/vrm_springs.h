/* The spring bones and colliders in the JSON of a VRM of either version, as joint settings. */
#ifndef PT_IO_GLTF_VRM_SPRINGS_H
#define PT_IO_GLTF_VRM_SPRINGS_H

#include "io/common/json_read.h"
#include "model/armature.h"
#include "model/joint_settings.h"

#define PT_VRM_SPRINGS "VRMC_springBone"
#define PT_VRM_EXTENDED_COLLIDER "VRMC_springBone_extended_collider"

/* In the extras of an animation whose keys hold the springs' motion, which must not be simulated again. */
#define PT_VRM_BAKED_KEY "springsAreBaked"

/* A file's nodes as bones. */
typedef struct pt_vrm_nodes {
    const pt_bone *bones; /* a block that starts with the nodes, numbered depth first */
    const int *nodes;     /* for each of those bones */
    int count;
} pt_vrm_nodes;

/* Where in the JSON a bone's spring comes from. */
typedef struct pt_vrm_spring_origin {
    const cJSON *spring; /* an item of version 1's "springs" or version 0's "boneGroups" */
    const cJSON *joint;  /* an item of that spring's "joints"; NULL in version 0 */
    int tail, centre;    /* bones, or PT_NO_BONE; version 0 names no tail */
} pt_vrm_spring_origin;

typedef struct pt_vrm_springs {
    pt_joint_settings *joints;     /* a new block, by bone; NULL if the file has neither extension */
    pt_vrm_spring_origin *origins; /* in the arena, by bone; valid where there is a spring */
} pt_vrm_springs;

/* A reference to nothing is skipped, and a number out of range is clamped. A member of the wrong type fails
 * `json`, and gives no joints. */
pt_vrm_springs pt_vrm_read_springs(pt_json *json, pt_vrm_nodes nodes, pt_arena *arena);

/* Version 0's vectors are in Unity's axes, where Z is reversed. This converts either way. */
static inline pt_vec3 pt_vrm0_vector(pt_vec3 v)
{
    return (pt_vec3){v.x, v.y, 0 - v.z};
}

#endif
