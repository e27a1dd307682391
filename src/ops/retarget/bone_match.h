/* Which bones of two armatures are the same, by their names. */
#ifndef PT_OPS_RETARGET_BONE_MATCH_H
#define PT_OPS_RETARGET_BONE_MATCH_H

#include "base/arena.h"
#include "model/armature.h"

/* Borrows the armatures, and lives in an arena. Its arrays hold bones or PT_NO_BONE. */
typedef struct pt_bone_match {
    const pt_armature *ours, *theirs;
    int *their_twin; /* by our bone */
    int *our_twin;   /* by their bone */
    int *anchor;     /* by our bone: the nearest above it that has a twin */
    int joints;      /* how many of our joints have a twin */
    int misplaced;   /* how many of those hang from another joint than their twins do */
} pt_bone_match;

/* Names that differ only in a namespace, letter case or punctuation match too, as "mixamorig:Hips" and
 * "mixamorigHips" do, unless that is ambiguous. False if memory runs out. */
bool pt_bone_match_find(pt_bone_match *match, const pt_armature *ours, const pt_armature *theirs,
                        pt_arena *arena);

/* Whether theirs is our skeleton, give or take end markers, a root, and a humanoid's fingers and extras. */
bool pt_bone_match_is_whole(const pt_bone_match *match);

#endif
