/* What a glTF file holds that posetty does not interpret, kept so that an export can write it again. Edits
 * never change it: bones, bindings and actions remember where in it they came from. */
#ifndef PT_MODEL_PASSTHROUGH_H
#define PT_MODEL_PASSTHROUGH_H

#include <stdint.h>

#include "model/action.h"

enum { PT_INSTANCE_BONE = -1 };

/* A block. The pointers are links. */
typedef struct pt_passthrough {
    /* The file's JSON, without the vertices and keys that the document holds. Every item keeps its index, so
     * an accessor or a buffer view that is not needed leaves a null. There is no terminator. */
    const uint8_t *json;

    const uint8_t *const *views; /* a block of pt_links_type: each buffer view's bytes, or NULL */

    /* The armature as it was read: the file's nodes, and then the bones that the reader added. */
    const pt_bone *bones;
    int node_count;

    /* For each of `bones`: its node. For an added bone: the node whose visibility its scale stands for, or
     * PT_INSTANCE_BONE. */
    const int *nodes;

    /* Opening a file may repair its rig, which gives loose parts other parents and other keys. An export
     * undoes that. The three members below are NULL if the tree of bones stayed as it was. The actions are in
     * the order of the file's animations. */
    const pt_bone *repaired_bones;
    const pt_action *file_actions, *repaired_actions;
} pt_passthrough;

extern const pt_block_type pt_passthrough_type;

/* Whether the passthrough's arrays are consistent with each other. */
bool pt_passthrough_is_valid(const pt_passthrough *passthrough);

/* From the `source_bone` of a bone or a binding to an index into `bones`, or PT_NO_BONE. The passthrough may
 * be NULL. */
static inline int pt_passthrough_bone(const pt_passthrough *passthrough, int source_bone)
{
    return passthrough && source_bone > 0 && source_bone <= pt_count(passthrough->bones) ? source_bone - 1
                                                                                         : PT_NO_BONE;
}

/* The nearest of `bones`, at or above `bone`, that is a node of the file. */
int pt_passthrough_node_bone(const pt_passthrough *passthrough, int bone);

#endif
