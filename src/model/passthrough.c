#include "model/passthrough.h"

#define PASSTHROUGH_FIELDS(ROW, T)                                             \
    ROW(T, LINK, json, "json", .linked = &pt_bytes_schema, .required = true)   \
    ROW(T, LINK, views, "views", .linked = &pt_byte_arrays_schema)             \
    ROW(T, LINK, bones, "bones", .linked = &pt_bones_schema, .required = true) \
    ROW(T, INT, node_count, "node_count")                                      \
    ROW(T, LINK, nodes, "nodes", .linked = &pt_ints_schema, .required = true)  \
    ROW(T, LINK, repaired_bones, "repaired_bones", .linked = &pt_bones_schema) \
    ROW(T, LINK, file_actions, "file_actions", .linked = &pt_actions_schema)   \
    ROW(T, LINK, repaired_actions, "repaired_actions", .linked = &pt_actions_schema)

PT_DEFINE_SCHEMA(pt_passthrough_type, pt_passthrough_schema, pt_passthrough, PASSTHROUGH_FIELDS,
                 PT_OWNER_NONE);

bool pt_passthrough_is_valid(const pt_passthrough *passthrough)
{
    const int count = pt_count(passthrough->bones);
    bool valid = pt_count(passthrough->nodes) == count && passthrough->node_count <= count &&
                 pt_count(passthrough->file_actions) == pt_count(passthrough->repaired_actions);
    for (int bone = 0; valid && bone < count; bone++) {
        const bool is_node = bone < passthrough->node_count;
        const int parent = passthrough->bones[bone].parent;
        const int node = passthrough->nodes[bone];
        valid = parent < bone && parent >= (is_node ? PT_NO_BONE : 0) && node < passthrough->node_count &&
                node >= (is_node ? 0 : PT_INSTANCE_BONE);
    }
    return valid;
}

int pt_passthrough_node_bone(const pt_passthrough *passthrough, int bone)
{
    while (bone >= passthrough->node_count) {
        bone = passthrough->bones[bone].parent;
    }
    return bone;
}
