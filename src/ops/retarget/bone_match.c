#include "ops/retarget/bone_match.h"

#include <stdlib.h>
#include <string.h>

#include "humanoid/bone_map.h"

/* A bone that found no twin by its exact name. */
typedef struct unmatched_bone {
    const char *key;
    int bone;
    bool is_theirs;
} unmatched_bone;

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

/* The name with no namespace or punctuation, in lower case. Converters drop the colon after "mixamorig". */
static const char *key_of(const char *name, pt_arena *arena)
{
    static const char MIXAMO[] = "mixamorig";
    for (const char *at = name; *at; at++) {
        name = *at == ':' || *at == '|' ? at + 1 : name;
    }
    if (strncmp(name, MIXAMO, strlen(MIXAMO)) == 0) {
        name += strlen(MIXAMO);
        while (is_digit(*name)) {
            name++;
        }
    }
    char *key = pt_arena_allocate_zeroed(arena, 1, strlen(name) + 1);
    for (char *next = key; key && *name; name++) {
        if (!strchr(" ._-", *name)) {
            *next++ = (char)(*name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : *name);
        }
    }
    return key;
}

static int by_key(const void *first, const void *second)
{
    const unmatched_bone *a = first;
    const unmatched_bone *b = second;
    const int order = strcmp(a->key, b->key);
    return order ? order : (int)a->is_theirs - (int)b->is_theirs;
}

static void pair(const pt_bone_match *match, int ours, int theirs)
{
    match->their_twin[ours] = theirs;
    match->our_twin[theirs] = ours;
}

static bool match_by_keys(const pt_bone_match *match, pt_arena *arena)
{
    const int our_count = pt_count(match->ours->bones);
    const int total = our_count + pt_count(match->theirs->bones);
    unmatched_bone *list = pt_arena_allocate(arena, total, sizeof *list);
    int count = 0;
    for (int i = 0; list && i < total; i++) {
        const bool is_theirs = i >= our_count;
        const int bone = is_theirs ? i - our_count : i;
        if ((is_theirs ? match->our_twin : match->their_twin)[bone] == PT_NO_BONE) {
            const char *key = key_of((is_theirs ? match->theirs : match->ours)->bones[bone].name, arena);
            if (!key) {
                return false;
            }
            list[count++] = (unmatched_bone){key, bone, is_theirs};
        }
    }
    if (count > 0) {
        qsort(list, (size_t)count, sizeof *list, by_key);
    }
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && strcmp(list[end].key, list[first].key) == 0) {
            end++;
        }
        if (end - first == 2 && *list[first].key && !list[first].is_theirs && list[first + 1].is_theirs) {
            pair(match, list[first].bone, list[first + 1].bone);
        }
    }
    return list != NULL;
}

/* For each bone, its nearest ancestor that has a twin. With `joints`, the ancestor and its twin must both be
 * joints. */
static int *find_anchors(const pt_armature *armature, const int *twins, const pt_bone *joints,
                         pt_arena *arena)
{
    int *anchors = pt_arena_allocate(arena, pt_count(armature->bones), sizeof *anchors);
    for (int bone = 0; anchors && bone < pt_count(armature->bones); bone++) {
        const int parent = armature->bones[bone].parent;
        const bool counts =
            parent == PT_NO_BONE ||
            (twins[parent] != PT_NO_BONE &&
             (!joints || (armature->bones[parent].is_joint && joints[twins[parent]].is_joint)));
        anchors[bone] = counts ? parent : anchors[parent];
    }
    return anchors;
}

static bool count_joints(pt_bone_match *match, pt_arena *arena)
{
    const int *ours = find_anchors(match->ours, match->their_twin, match->theirs->bones, arena);
    const int *theirs = find_anchors(match->theirs, match->our_twin, match->ours->bones, arena);
    for (int bone = 0; ours && theirs && bone < pt_count(match->ours->bones); bone++) {
        const int twin = match->their_twin[bone];
        if (match->ours->bones[bone].is_joint && twin != PT_NO_BONE) {
            match->joints++;
            match->misplaced +=
                theirs[twin] != (ours[bone] == PT_NO_BONE ? PT_NO_BONE : match->their_twin[ours[bone]]);
        }
    }
    return ours && theirs;
}

bool pt_bone_match_find(pt_bone_match *match, const pt_armature *ours, const pt_armature *theirs,
                        pt_arena *arena)
{
    *match = (pt_bone_match){ours, theirs, pt_arena_allocate(arena, pt_count(ours->bones), sizeof(int)),
                             .our_twin = pt_arena_allocate(arena, pt_count(theirs->bones), sizeof(int))};
    if (!match->their_twin || !match->our_twin) {
        return false;
    }
    for (int bone = 0; bone < pt_count(ours->bones); bone++) {
        match->their_twin[bone] = pt_armature_find(theirs, ours->bones[bone].name);
    }
    for (int bone = 0; bone < pt_count(theirs->bones); bone++) {
        match->our_twin[bone] = pt_armature_find(ours, theirs->bones[bone].name);
    }
    if (!match_by_keys(match, arena)) {
        return false;
    }
    match->anchor = find_anchors(ours, match->their_twin, NULL, arena);
    return match->anchor && count_joints(match, arena);
}

static bool limbs_match(const pt_bone_match *match)
{
    const pt_bone_map ours = pt_bone_map_of(match->ours);
    const pt_bone_map theirs = pt_bone_map_of(match->theirs);
    bool same =
        pt_bone_map_is_humanoid(&ours, match->ours) && pt_bone_map_is_humanoid(&theirs, match->theirs);
    for (pt_role role = PT_ROLE_HEAD; same && role < PT_ROLE_COUNT; role++) {
        same = !pt_role_is_required(role) || match->their_twin[ours.joints[role]] == theirs.joints[role];
    }
    return same;
}

/* A source joint that the character lacks counts, unless it moves no vertices or is above all joints that
 * do. */
bool pt_bone_match_is_whole(const pt_bone_match *match)
{
    const pt_armature *theirs = match->theirs;
    int lacking = 0;
    for (int bone = 0; bone < pt_count(theirs->bones); bone++) {
        const bool is_above = theirs->root != bone && pt_armature_is_above(theirs, bone, theirs->root);
        lacking += theirs->bones[bone].is_joint && theirs->bones[bone].deforms && !is_above &&
                   match->our_twin[bone] == PT_NO_BONE;
    }
    return match->joints > 0 && 10 * match->misplaced <= match->joints &&
           (10 * lacking <= match->joints || limbs_match(match));
}

int pt_bone_match_counterpart(const pt_bone_match *match, int theirs)
{
    if (theirs == PT_NO_BONE) {
        return PT_NO_BONE;
    }
    const pt_role role = match->theirs->bones[theirs].role;
    const int by_role = role == PT_ROLE_NONE ? PT_NO_BONE : pt_armature_find_role(match->ours, role);
    return by_role == PT_NO_BONE ? match->our_twin[theirs] : by_role;
}
