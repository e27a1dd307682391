/* Limbs, found from a skeleton's shape alone, and the chains that follow from them. rig/anatomy refines them.
 * A chain is a number of a joint's ancestors. A joint with a chain of 0 is moved itself. */
#ifndef PT_RIG_LIMB_H
#define PT_RIG_LIMB_H

#include "rig/skeleton.h"

/* Sets each joint's axes, is_fork, is_tip and limb_part, given the bones' matrices at rest in the body's own
 * space. A bone keeps its axes if `keeps_axes` flags it; that may be NULL. False if memory runs out. */
bool pt_limbs_infer(pt_bone *bones, int root, const pt_affine *world, const bool *keeps_axes,
                    pt_arena *scratch);

/* The axes of a joint whose bone runs in the direction `along`, by its limb_part. The spaces are those of
 * pt_limbs_infer. */
pt_quat pt_limb_joint_axes(const pt_bone *bones, const pt_affine *world, int joint, pt_vec3 along);

/* The chain of a joint's ancestors below the root, or the root itself for its child. 0 for the root, a
 * humanoid's hips and joints that are not below the root. */
int pt_chain_body(const pt_armature *armature, int joint);

/* pt_chain_body without any PT_LIMB_FLOATING joint. */
int pt_chain_trunk(const pt_armature *armature, int joint);

/* The part of pt_chain_trunk within the joint's own arm, leg, wing, tail, finger, neck or spine. */
int pt_chain_limb(const pt_armature *armature, int joint);

/* A finger, an eye, a helper or a marker: a joint to skip when choosing the next joint to pose. */
bool pt_joint_is_detail(const pt_armature *armature, int joint);

/* The body, a head, a hand, a foot, or the tip of a tail or a wing: a joint that users drag most. */
bool pt_joint_is_handle(const pt_armature *armature, int joint);

/* The joint to select at the start: the right hand, else another limb end, else the tip of a chain.
 * PT_NO_BONE if there are no joints. */
int pt_limb_first_handle(const pt_skeleton *skeleton);

#endif
