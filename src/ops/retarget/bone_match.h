/* Matching the bones of two armatures by name. Throughout retargeting, "ours" is the character that receives
 * the motion, "theirs" is the source, and a bone's twin is its match in the other armature. */
#ifndef PT_OPS_RETARGET_BONE_MATCH_H
#define PT_OPS_RETARGET_BONE_MATCH_H

#include "base/arena.h"
#include "model/armature.h"

/* Borrows the armatures, and lives in an arena. The arrays hold bone indices or PT_NO_BONE. */
typedef struct pt_bone_match {
    const pt_armature *ours, *theirs;
    int *their_twin; /* by our bone */
    int *our_twin;   /* by their bone */
    int *anchor;     /* by our bone: its nearest ancestor that has a twin */
    int joints;      /* how many of our joints have a twin */
    int misplaced;   /* how many matched joints have another parent joint than their twins */
} pt_bone_match;

/* Names that differ only in a namespace, letter case or punctuation match too, as "mixamorig:Hips" and
 * "mixamorigHips" do, unless that is ambiguous. False if memory runs out. */
bool pt_bone_match_find(pt_bone_match *match, const pt_armature *ours, const pt_armature *theirs,
                        pt_arena *arena);

/* Our bone that has the role of one of theirs, or else is its twin; PT_NO_BONE if there is none. */
int pt_bone_match_counterpart(const pt_bone_match *match, int theirs);

/* Whether the source has the character's skeleton, apart from end markers, a root, and a humanoid's fingers
 * and extras. */
bool pt_bone_match_is_whole(const pt_bone_match *match);

#endif
