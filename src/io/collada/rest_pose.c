/* The rest pose, from the inverse bind matrices of skins. A file with no keys has only the pose that it was
 * saved in. */
#include "io/collada/reader.h"
#include "io/common/rest_from_bind_pose.h"

/* Writes the joints that are in the scene and have a usable matrix. */
static pt_bind_skin read_skin(const pt_collada_skin *skin, pt_bind_joint *joints)
{
    int count = 0;
    for (int i = 0; i < skin->joint_count; i++) {
        if (skin->nodes[i] != PT_NO_BONE && pt_affine_invert(&skin->inverse_binds[i], &joints[count].bind)) {
            joints[count++].node = skin->nodes[i];
        }
    }
    return (pt_bind_skin){joints, count};
}

static void add_skins(pt_collada_reader *reader, pt_bind_node *binds)
{
    int64_t total = 0;
    for (int i = 0; i < reader->skin_count; i++) {
        total += reader->skins[i].joint_count;
    }
    if (pt_xml_check_memory(reader->xml, total <= INT32_MAX) != PT_OK) {
        return;
    }
    pt_bind_skin *skins = pt_xml_allocate(reader->xml, reader->skin_count, sizeof *skins);
    pt_bind_joint *joints = pt_xml_allocate(reader->xml, (int)total, sizeof *joints);
    if (!skins || !joints) {
        return;
    }
    for (int i = 0; i < reader->skin_count; i++) {
        skins[i] = read_skin(&reader->skins[i], joints);
        joints += skins[i].joint_count;
    }
    pt_bind_add_skins(binds, skins, reader->skin_count);
}

/* A skin's space may lie anywhere in the scene, as its bind shape matrix makes up for that. So if no joint
 * is bent, the scene was saved at rest, and its own placement is the better rest pose. */
static bool bends_a_joint(const pt_bind_node *binds, int count)
{
    for (const pt_bind_node *node = binds; node < binds + count; node++) {
        if (node->is_inner &&
            pt_quat_angle_between(node->rest.rotation, node->saved.rotation) > (float)pt_radians(1)) {
            return true;
        }
    }
    return false;
}

/* Skins are bound in the file's own unit and axes, so the scene's bone, which converts those, is left out. */
void pt_collada_find_rest_pose(pt_collada_reader *reader)
{
    pt_bind_node *binds = pt_xml_allocate(reader->xml, reader->node_count, sizeof *binds);
    if (!binds || reader->clip_count == 0 || reader->skin_count == 0) {
        return;
    }
    for (int i = 0; i < reader->node_count; i++) {
        binds[i] = (pt_bind_node){.parent = reader->nodes[i].parent,
                                  .saved = i == 0 ? PT_TRANSFORM_IDENTITY : reader->nodes[i].saved,
                                  .saved_compensation = {1, 1, 1},
                                  .is_joint = reader->nodes[i].is_joint};
    }
    add_skins(reader, binds);
    if (pt_xml_check_memory(reader->xml, pt_bind_find_rest(binds, reader->node_count, reader->up)) != PT_OK ||
        !bends_a_joint(binds, reader->node_count)) {
        return;
    }
    for (int i = 1; i < reader->node_count; i++) {
        reader->nodes[i].rest = binds[i].rest;
    }
}
