/* An action as clean-up sees it: curves on a tree of nodes that can be posed in world space, before any
 * constraint, pin or contact. */
#ifndef PT_OPS_CLEAN_CLIP_H
#define PT_OPS_CLEAN_CLIP_H

#include "model/bone_mask.h"
#include "model/document.h"

/* The keys of one object's action that a clean-up may change. */
typedef struct pt_clean_target {
    const pt_document *document;
    int object;
    pt_time_range range;      /* within the action */
    const pt_bone_mask *mask; /* NULL for every curve */
} pt_clean_target;

enum { PT_NO_NODE = -1, PT_NO_CURVE = -1, PT_PLACEMENT_NODE = 0 };

/* The object's placement, or one of its bones. */
typedef struct pt_clip_node {
    int parent; /* an earlier node, or PT_NO_NODE for the placement */
    pt_transform rest;
    int curves[PT_TRANSFORM_PROPERTIES]; /* indices among the action's curves, or PT_NO_CURVE */
} pt_clip_node;

/* The functions that take a clip also take the curves to pose it with: its own, or an edited version that has
 * the same curves in the same order. */
typedef struct pt_clip {
    const pt_object *object;    /* borrowed */
    const pt_curve *curves;     /* a reference: the curves as they were when the clip was opened */
    const pt_contact *contacts; /* a reference, as `curves` is */
    pt_time_range range;
    const pt_bone_mask *mask;
    double fps; /* of the capture, or a default for an action that was keyed by hand */

    pt_clip_node *nodes;
    int node_count;
    pt_affine parent_space; /* of the placement, at time 0 */

    float size;       /* of the document's character at rest, in world units */
    float centimetre; /* in world units */
    pt_arena arena;
} pt_clip;

/* The object must have a current action with keys. The caller releases the clip, also on failure. */
pt_status pt_clip_open(pt_clip *clip, const pt_clean_target *target, pt_error *error);
void pt_clip_release(pt_clip *clip);

/* The node of a bone, which is the placement for PT_NO_BONE. */
static inline int pt_clip_node_of(int bone)
{
    return bone + 1;
}

static inline int pt_clip_bone_of(int node)
{
    return node - 1;
}

static inline const pt_bone *pt_clip_bone(const pt_clip *clip, int node)
{
    return &clip->object->armature->bones[pt_clip_bone_of(node)];
}

/* Whether the clip's mask has a curve. False for PT_NO_CURVE. */
bool pt_clip_selects(const pt_clip *clip, int curve);

/* Whether a curve animates the transform of one of the nodes. */
bool pt_clip_is_node_curve(const pt_clip *clip, int curve);

pt_transform pt_clip_local(const pt_clip *clip, const pt_curve *curves, int node, float time);

/* Samples only the node and its ancestors. Gives the placement's parent space for PT_NO_NODE. */
pt_affine pt_clip_world(const pt_clip *clip, const pt_curve *curves, int node, float time);

/* Fills a world matrix for each node. */
void pt_clip_pose(const pt_clip *clip, const pt_curve *curves, float time, pt_affine *world);

/* The local transform that gives a node this world matrix. */
pt_transform pt_clip_local_for(const pt_clip *clip, const pt_curve *curves, int node, float time,
                               const pt_affine *world);

/* The matrix, rotated in the world about its own origin. */
pt_affine pt_affine_rotated(const pt_affine *matrix, pt_quat rotation);

/* The node that carries the whole body. */
static inline int pt_clip_body(const pt_clip *clip)
{
    return pt_clip_node_of(pt_armature_body(clip->object->armature));
}

/* Whether a node is a joint, or the placement of an object that has no joints. */
bool pt_clip_is_joint(const pt_clip *clip, int node);

/* The furthest that any joint is apart in two poses. */
float pt_clip_pose_distance(const pt_clip *clip, const pt_affine *a, const pt_affine *b);

/* The times at which a range is looked at. The arrays are in the clip's arena. */
typedef struct pt_clip_frames {
    const float *times;
    const bool *is_key; /* a curve has a key there, or the range ends there */
    int count;
} pt_clip_frames;

/* The ends of the range and every key time between them, with longer gaps cut into steps of about 1 / `fps`.
 * False if memory runs out. */
bool pt_clip_list_frames(pt_clip *clip, pt_time_range range, double fps, pt_clip_frames *frames);

#endif
