#include "model/passthrough.h"

const pt_block_type pt_passthrough_type =
    PT_BLOCK_TYPE(pt_passthrough, offsetof(pt_passthrough, json), offsetof(pt_passthrough, views),
                  offsetof(pt_passthrough, bones), offsetof(pt_passthrough, nodes),
                  offsetof(pt_passthrough, repaired_bones), offsetof(pt_passthrough, file_actions),
                  offsetof(pt_passthrough, repaired_actions));

bool pt_passthrough_is_valid(const pt_passthrough *passthrough)
{
    const int count = pt_count(passthrough->bones);
    bool sound = pt_count(passthrough->nodes) == count && passthrough->node_count <= count &&
                 pt_count(passthrough->file_actions) == pt_count(passthrough->repaired_actions);
    for (int bone = 0; sound && bone < count; bone++) {
        const bool is_node = bone < passthrough->node_count;
        const int parent = passthrough->bones[bone].parent;
        const int node = passthrough->nodes[bone];
        sound = parent < bone && parent >= (is_node ? PT_NO_BONE : 0) && node < passthrough->node_count &&
                node >= (is_node ? 0 : PT_INSTANCE_BONE);
    }
    return sound;
}

int pt_passthrough_node_bone(const pt_passthrough *passthrough, int bone)
{
    while (bone >= passthrough->node_count) {
        bone = passthrough->bones[bone].parent;
    }
    return bone;
}
