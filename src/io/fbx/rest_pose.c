/* The rest pose, from the clusters of skins and from bind poses. A file with no keys has only the pose that
 * it was saved in. */
#include "io/common/rest_from_bind_pose.h"
#include "io/fbx/reader.h"

/* Joints and keyed groups take their bind transform. Other nodes stay as they were saved. */
static pt_bind_node bind_node_of(const pt_fbx_node *node)
{
    const pt_fbx_local *saved = &node->saved;
    return (pt_bind_node){.parent = node->parent,
                          .saved = {saved->translation, saved->rotation, saved->scales.whole},
                          .saved_compensation = saved->compensation,
                          .compensation_follows = node->has_helper,
                          .is_joint = node->is_joint,
                          .is_fixed = !node->is_joint && (!node->is_keyed || node->geometry)};
}

/* Appends the joints whose clusters tell where they were bound, and returns their number. */
static int read_clusters(const pt_fbx_reader *reader, const pt_fbx_object *skin, pt_buffer *joints)
{
    int count = 0;
    PT_FBX_EACH_LINK (link, skin->sources, PT_FBX_CLUSTER) {
        const pt_fbx_node *node = pt_fbx_cluster_node(reader, link->object);
        pt_affine bind;
        if (node && pt_fbx_read_matrix(reader->file, link->object->record, "TransformLink", &bind)) {
            pt_buffer_append(joints, &(pt_bind_joint){(int)(node - reader->nodes), bind},
                             sizeof(pt_bind_joint));
            count++;
        }
    }
    return count;
}

static void add_skins(pt_fbx_reader *reader, pt_bind_node *binds)
{
    const pt_fbx_scene *scene = &reader->scene;
    pt_bind_skin *skins = pt_fbx_allocate(reader->file, &reader->scratch, scene->object_count, sizeof *skins);
    pt_buffer joints = {0};
    int count = 0;
    for (int i = 0; skins && i < scene->object_count; i++) {
        if (scene->objects[i].type == PT_FBX_SKIN) {
            skins[count].joint_count = read_clusters(reader, &scene->objects[i], &joints);
            count += skins[count].joint_count > 0;
        }
    }
    if (pt_fbx_check_memory(reader->file, !joints.failed) == PT_OK) {
        const pt_bind_joint *next = (const void *)joints.bytes;
        for (int i = 0; i < count; i++) {
            skins[i].joints = next;
            next += skins[i].joint_count;
        }
        pt_bind_add_skins(binds, skins, count);
    }
    pt_buffer_release(&joints);
}

/* Reads a pose's entry into `world`, and returns its node; NULL if the record is no such entry. */
static pt_bind_node *read_pose_entry(const pt_fbx_reader *reader, const pt_fbx_record *entry,
                                     pt_bind_node *binds, pt_affine *world)
{
    const pt_fbx_object *model =
        pt_fbx_find_object(&reader->scene, pt_fbx_field(reader->file, entry, "Node"));
    if (!model || model->type != PT_FBX_MODEL || !pt_fbx_read_matrix(reader->file, entry, "Matrix", world)) {
        return NULL;
    }
    const int node = reader->node_of[model->index];
    world->origin = pt_affine_point(world, reader->nodes[node].transform.origin);
    return &binds[node];
}

/* A bind pose adds the nodes that no skin names, unless it disagrees with the skins or an earlier pose. */
static void add_pose(const pt_fbx_reader *reader, const pt_fbx_object *pose, pt_bind_node *binds)
{
    pt_affine world;
    for (const pt_fbx_record *entry = pose->record->children; entry; entry = entry->next) {
        const pt_bind_node *own = read_pose_entry(reader, entry, binds, &world);
        if (own && own->is_bound && own->is_joint && !pt_bind_agrees(own, &world)) {
            return;
        }
    }
    for (const pt_fbx_record *entry = pose->record->children; entry; entry = entry->next) {
        pt_bind_node *own = read_pose_entry(reader, entry, binds, &world);
        if (own && !own->is_bound) {
            own->is_bound = true;
            own->bind = world;
        }
    }
}

void pt_fbx_find_rest_pose(pt_fbx_reader *reader)
{
    const pt_fbx_scene *scene = &reader->scene;
    pt_bind_node *binds = pt_fbx_allocate(reader->file, &reader->scratch, reader->node_count, sizeof *binds);
    if (!binds || reader->keyed_take_count == 0) {
        return;
    }
    for (int i = 0; i < reader->node_count; i++) {
        binds[i] = bind_node_of(&reader->nodes[i]);
    }
    add_skins(reader, binds);
    for (int i = 0; i < scene->object_count; i++) {
        if (scene->objects[i].type == PT_FBX_POSE) {
            add_pose(reader, &scene->objects[i], binds);
        }
    }
    if (pt_fbx_check_memory(reader->file, pt_bind_find_rest(binds, reader->node_count, reader->up)) !=
        PT_OK) {
        return;
    }
    for (int i = 0; i < reader->node_count; i++) {
        pt_fbx_local *rest = &reader->nodes[i].rest;
        rest->translation = binds[i].rest.translation;
        rest->compensation = binds[i].rest_compensation;
        rest->rotation = binds[i].rest.rotation;
        rest->scales.whole = binds[i].rest.scale;
    }
}
