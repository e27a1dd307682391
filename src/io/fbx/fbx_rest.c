/* The rest pose. An animated file's nodes stand as the scene was saved, often in the middle of a clip, and
 * the true rest is where its skins were bound. A file with no keys has only the pose that it was saved in. */
#include <stdlib.h>

#include "base/box.h"
#include "base/sort.h"
#include "io/fbx/fbx_reader.h"

/* A node's matrix in the world at the time of binding. */
typedef struct bind {
    bool is_known;
    pt_affine world;
} bind;

typedef struct skin_size {
    const pt_fbx_object *skin;
    int clusters;
} skin_size;

static int compare_sizes(const void *a, const void *b)
{
    const skin_size *first = a;
    const skin_size *second = b;
    const int order = second->clusters - first->clusters;
    return order ? order : first->skin->index - second->skin->index;
}

/* NULL if the cluster does not tell. */
static bind *read_cluster(const pt_fbx_reader *reader, const pt_fbx_object *cluster, bind *binds,
                          pt_affine *world)
{
    const pt_fbx_node *node = pt_fbx_cluster_node(reader, cluster);
    const bool tells = node && pt_fbx_read_matrix(reader->file, cluster->record, "TransformLink", world);
    return tells ? &binds[node - reader->nodes] : NULL;
}

/* Skins may have been bound in different places. A node that an earlier skin has too ties the two together.
 */
static void add_skin(const pt_fbx_reader *reader, const pt_fbx_object *skin, bind *binds)
{
    pt_affine world;
    pt_affine shift = PT_AFFINE_IDENTITY;
    const bind *highest = NULL;
    PT_FBX_EACH_LINK (link, skin->sources, PT_FBX_CLUSTER) {
        const bind *own = read_cluster(reader, link->object, binds, &world);
        pt_affine inverse;
        if (own && own->is_known && (!highest || own < highest) && pt_affine_invert(&world, &inverse)) {
            highest = own;
            shift = pt_affine_mul(&own->world, &inverse);
        }
    }
    PT_FBX_EACH_LINK (link, skin->sources, PT_FBX_CLUSTER) {
        bind *own = read_cluster(reader, link->object, binds, &world);
        if (own && !own->is_known) {
            *own = (bind){true, pt_affine_mul(&shift, &world)};
        }
    }
}

/* The skin with the most clusters has the first word. */
static void add_skins(pt_fbx_reader *reader, bind *binds)
{
    const pt_fbx_scene *scene = &reader->scene;
    skin_size *skins = pt_fbx_allocate(reader->file, &reader->scratch, scene->object_count, sizeof *skins);
    int count = 0;
    for (const pt_fbx_object *object = scene->objects; skins && object < scene->objects + scene->object_count;
         object++) {
        if (object->type == PT_FBX_SKIN) {
            skins[count++] = (skin_size){object, pt_fbx_count_links(object->sources, PT_FBX_CLUSTER)};
        }
    }
    if (count > 1) {
        qsort(skins, (size_t)count, sizeof *skins, compare_sizes);
    }
    for (int i = 0; i < count; i++) {
        add_skin(reader, skins[i].skin, binds);
    }
}

static bool is_near(pt_vec3 a, pt_vec3 b, float share, float least)
{
    return pt_vec3_distance(a, b) <= share * pt_vec3_length(b) + least;
}

static bool is_same_place(const pt_affine *a, const pt_affine *b)
{
    return is_near(a->x, b->x, 0.01F, 0) && is_near(a->y, b->y, 0.01F, 0) &&
           is_near(a->origin, b->origin, 0.01F, 1e-3F * pt_vec3_length(b->x));
}

/* NULL if the record is no entry of a pose. */
static bind *read_pose_entry(const pt_fbx_reader *reader, const pt_fbx_record *entry, bind *binds,
                             pt_affine *world)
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

/* A bind pose adds the nodes that no skin names, unless it disagrees with what is known. */
static void add_pose(const pt_fbx_reader *reader, const pt_fbx_object *pose, bind *binds)
{
    pt_affine world;
    for (const pt_fbx_record *entry = pose->record->children; entry; entry = entry->next) {
        const bind *own = read_pose_entry(reader, entry, binds, &world);
        if (own && own->is_known && reader->nodes[own - binds].is_joint &&
            !is_same_place(&world, &own->world)) {
            return;
        }
    }
    for (const pt_fbx_record *entry = pose->record->children; entry; entry = entry->next) {
        bind *own = read_pose_entry(reader, entry, binds, &world);
        if (own && !own->is_known) {
            *own = (bind){true, world};
        }
    }
}

/* A body on its back or on its side has as much above its top joint as below, joint for joint. */
static bool lies_down(pt_fbx_reader *reader, const bind *binds, int top)
{
    float *heights = pt_fbx_allocate(reader->file, &reader->scratch, reader->node_count, sizeof *heights);
    pt_box box = PT_BOX_EMPTY;
    int count = 0;
    for (int i = top; heights && i < reader->node_count; i++) {
        const pt_vec3 offset = pt_vec3_sub(binds[i].world.origin, binds[top].world.origin);
        if (binds[i].is_known && reader->nodes[i].is_skinned_to && pt_vec3_is_finite(offset)) {
            pt_box_include(&box, offset);
            heights[count++] = pt_vec3_dot(offset, reader->up);
        }
    }
    if (count == 0) {
        return false;
    }
    pt_sort_floats(heights, (size_t)count);
    int balanced = 0;
    for (int i = 0; i < count; i++) {
        balanced += fabsf(heights[i] + heights[count - 1 - i]) < 0.15F * pt_box_longest_side(&box);
    }
    return 4 * balanced > 3 * count;
}

/* The axis, of either sign, within some 35 degrees of a unit vector; zero if there is none. */
static pt_vec3 nearest_axis(pt_vec3 direction)
{
    const pt_vec3 scaled = pt_vec3_scale(direction, 1 / 0.82F);
    return (pt_vec3){truncf(scaled.x), truncf(scaled.y), truncf(scaled.z)};
}

/* A mesh that came with another up axis may have been bound lying down, and stood up by its top joint alone,
 * as Mixamo does. Then the saved pose is a quarter turn from the bind pose, and the rest takes that turn
 * too. */
static void stand_up(pt_fbx_reader *reader, bind *binds)
{
    int top = 0;
    while (top < reader->node_count && !(binds[top].is_known && reader->nodes[top].is_skinned_to)) {
        top++;
    }
    if (top == reader->node_count || !lies_down(reader, binds, top)) {
        return;
    }
    const pt_transform saved = pt_affine_decompose(&reader->nodes[top].saved_world);
    const pt_quat turn =
        pt_quat_mul(saved.rotation, pt_quat_inverse(pt_affine_decompose(&binds[top].world).rotation));
    pt_affine shift = {nearest_axis(pt_quat_rotate(turn, pt_vec3_axis(0))),
                       .y = nearest_axis(pt_quat_rotate(turn, pt_vec3_axis(1)))};
    shift.z = pt_vec3_cross(shift.x, shift.y);
    if (pt_vec3_length(shift.z) == 0 ||
        pt_vec3_dot(pt_affine_direction(&shift, reader->up), reader->up) != 0) {
        return;
    }
    shift.origin = pt_vec3_sub(saved.translation, pt_affine_direction(&shift, binds[top].world.origin));
    for (int i = top; i < reader->node_count; i++) {
        binds[i].world = pt_affine_mul(&shift, &binds[i].world);
    }
}

/* What differs from the saved value only by rounding stays exactly that value. */
static pt_fbx_local local_from(const pt_fbx_node *node, const pt_affine *matrix, pt_vec3 compensation)
{
    const pt_affine undo = pt_affine_from_transform(
        &(pt_transform){{0, 0, 0}, PT_QUAT_IDENTITY, pt_fbx_reciprocal(compensation)});
    const pt_affine inner = pt_affine_mul(&undo, matrix);
    const pt_transform parts = pt_affine_decompose_like(&inner, node->saved.scales.whole);
    pt_fbx_local local = node->saved;
    if (!pt_transform_is_finite(&parts)) {
        return local;
    }
    local.compensation = compensation;
    if (!is_near(matrix->origin, local.translation, 1e-4F, 0)) {
        local.translation = matrix->origin;
    }
    if (pt_quat_angle_between(parts.rotation, local.rotation) > 1e-4F) {
        local.rotation = parts.rotation;
    }
    if (!is_near(parts.scale, local.scales.whole, 1e-4F, 0)) {
        local.scales.whole = parts.scale;
    }
    return local;
}

/* Joints and keyed groups take their bound place in their parent. Other nodes stay as they were saved, so a
 * character that was moved or scaled by the group above it stays so. */
static void rest_as_bound(pt_fbx_reader *reader, bind *binds, int index)
{
    pt_fbx_node *node = &reader->nodes[index];
    const pt_fbx_node *parent = pt_fbx_parent(reader, node);
    const pt_affine above = parent ? binds[node->parent].world : PT_AFFINE_IDENTITY;
    if (node->has_helper && parent) {
        const pt_vec3 change =
            pt_vec3_mul(parent->saved.scales.whole, pt_fbx_reciprocal(parent->rest.scales.whole));
        node->rest.compensation = pt_vec3_mul(node->saved.compensation, change);
    }
    pt_affine inverse;
    if (!binds[index].is_known) {
        const pt_affine local = pt_fbx_local_matrix(&node->rest);
        binds[index].world = pt_affine_mul(&above, &local);
    } else if ((node->is_joint || (node->is_keyed && !node->geometry)) &&
               pt_affine_invert(&above, &inverse)) {
        const pt_affine local = pt_affine_mul(&inverse, &binds[index].world);
        const pt_fbx_local bound = local_from(node, &local, node->rest.compensation);
        const bool is_top = !parent || !binds[node->parent].is_known;
        if (!is_top || is_near(bound.scales.whole, node->saved.scales.whole, 0.1F, 0)) {
            node->rest = bound;
        }
    }
}

/* A bind pose in which most bones have other lengths belongs to another skeleton, or to another unit. */
static bool rest_fits(const pt_fbx_reader *reader)
{
    int fitting = 0;
    int unfitting = 0;
    for (const pt_fbx_node *node = reader->nodes; node < reader->nodes + reader->node_count; node++) {
        const float saved = pt_vec3_length(node->saved.translation);
        if (node->is_joint && node->parent != PT_FBX_NO_NODE && reader->nodes[node->parent].is_joint &&
            saved > 0) {
            const float ratio = pt_vec3_length(node->rest.translation) / saved;
            *(ratio > 0.5F && ratio < 2 ? &fitting : &unfitting) += 1;
        }
    }
    return fitting >= unfitting;
}

void pt_fbx_find_rest(pt_fbx_reader *reader)
{
    const pt_fbx_scene *scene = &reader->scene;
    bind *binds = pt_fbx_allocate(reader->file, &reader->scratch, reader->node_count, sizeof *binds);
    if (!binds || reader->keyed_takes == 0) {
        return;
    }
    add_skins(reader, binds);
    for (int i = 0; i < scene->object_count; i++) {
        if (scene->objects[i].type == PT_FBX_POSE) {
            add_pose(reader, &scene->objects[i], binds);
        }
    }
    stand_up(reader, binds);
    for (int i = 0; i < reader->node_count; i++) {
        rest_as_bound(reader, binds, i);
    }
    const bool fits = rest_fits(reader);
    for (int i = 0; !fits && i < reader->node_count; i++) {
        reader->nodes[i].rest = reader->nodes[i].saved;
    }
}
