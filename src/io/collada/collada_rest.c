/* The rest pose. An animated file's nodes stand as the scene was saved, often in the middle of a clip, and
 * the true rest is where its skins were bound. A file with no keys has only the pose that it was saved in. */
#include "io/collada/collada_reader.h"

/* A node's matrix at the time of binding, in the file's own units. */
typedef struct bind {
    bool is_known;
    pt_affine world;
} bind;

/* Skins may have been bound in different places. A node that an earlier skin has too ties the two together.
 */
static void add_skin(const pt_collada_skin *skin, bind *binds)
{
    pt_affine shift = PT_AFFINE_IDENTITY;
    int highest = PT_NO_BONE;
    for (int joint = 0; joint < skin->joint_count; joint++) {
        const int node = skin->nodes[joint];
        if (node != PT_NO_BONE && binds[node].is_known && (highest == PT_NO_BONE || node < highest)) {
            highest = node;
            shift = pt_affine_mul(&binds[node].world, &skin->inverse_binds[joint]);
        }
    }
    for (int joint = 0; joint < skin->joint_count; joint++) {
        const int node = skin->nodes[joint];
        pt_affine world;
        if (node != PT_NO_BONE && !binds[node].is_known &&
            pt_affine_invert(&skin->inverse_binds[joint], &world)) {
            binds[node] = (bind){true, pt_affine_mul(&shift, &world)};
        }
    }
}

/* The skin with the most joints has the first word. */
static void add_skins(const pt_collada *reader, bind *binds)
{
    const pt_collada_skin *largest = reader->skins;
    for (int i = 0; i < reader->skin_count; i++) {
        largest = reader->skins[i].joint_count > largest->joint_count ? &reader->skins[i] : largest;
    }
    add_skin(largest, binds);
    for (int i = 0; i < reader->skin_count; i++) {
        add_skin(&reader->skins[i], binds);
    }
}

static bool is_near(pt_vec3 a, pt_vec3 b, float share)
{
    return pt_vec3_distance(a, b) <= share * pt_vec3_length(b);
}

/* What differs from the saved value only by rounding stays exactly that value. */
static pt_transform local_within(const pt_affine *parent, const pt_affine *world, const pt_transform *saved)
{
    pt_affine inverse;
    if (!pt_affine_invert(parent, &inverse)) {
        return *saved;
    }
    const pt_affine matrix = pt_affine_mul(&inverse, world);
    const pt_transform bound = pt_affine_decompose_like(&matrix, saved->scale);
    if (!pt_transform_is_finite(&bound)) {
        return *saved;
    }
    return (pt_transform){
        is_near(bound.translation, saved->translation, 1e-4F) ? saved->translation : bound.translation,
        pt_quat_angle_between(bound.rotation, saved->rotation) <= 1e-4F ? saved->rotation : bound.rotation,
        is_near(bound.scale, saved->scale, 1e-4F) ? saved->scale : bound.scale};
}

/* For a skeleton's top joint. Most exporters bind in the world, but some in the space of the node above the
 * skeleton. A character that has been scaled since it was bound stays as it was saved. */
static pt_transform rest_of_top(const pt_affine *parent, const pt_affine *world, const pt_transform *saved)
{
    const pt_transform in_world = local_within(parent, world, saved);
    const pt_transform in_parent = local_within(&PT_AFFINE_IDENTITY, world, saved);
    const bool world_fits = is_near(in_world.scale, saved->scale, 0.1F);
    const bool parent_fits = is_near(in_parent.scale, saved->scale, 0.1F);
    const float gain = pt_quat_angle_between(in_world.rotation, saved->rotation) -
                       pt_quat_angle_between(in_parent.rotation, saved->rotation);
    if (parent_fits && (!world_fits || gain > (float)pt_radians(45))) {
        return in_parent;
    }
    return world_fits ? in_world : *saved;
}

static bool is_bent(const pt_collada_node *node)
{
    return pt_quat_angle_between(node->rest.rotation, node->saved.rotation) > (float)pt_radians(1);
}

/* The new rest is no use if most bones get other lengths: the skin is from another skeleton, or in another
 * unit. Nor is it if it bends no joint: the scene was saved at rest, and may have been moved as a whole. */
static bool is_better_than_saved(const pt_collada *reader, const bool *is_inner)
{
    int fitting = 0;
    int unfitting = 0;
    bool bends = false;
    for (int i = 0; i < reader->node_count; i++) {
        const pt_collada_node *node = &reader->nodes[i];
        const float saved = pt_vec3_length(node->saved.translation);
        bends |= is_inner[i] && is_bent(node);
        if (is_inner[i] && saved > 0) {
            const float ratio = pt_vec3_length(node->rest.translation) / saved;
            *(ratio > 0.5F && ratio < 2 ? &fitting : &unfitting) += 1;
        }
    }
    return bends && fitting >= unfitting;
}

void pt_collada_find_rest(pt_collada *reader)
{
    bind *binds = pt_xml_allocate(reader->xml, reader->node_count, sizeof *binds);
    bool *is_inner =
        pt_xml_allocate(reader->xml, reader->node_count, sizeof *is_inner); /* below a bound joint */
    if (!binds || !is_inner || reader->take_count == 0 || reader->skin_count == 0) {
        return;
    }
    add_skins(reader, binds);
    binds[0].world = PT_AFFINE_IDENTITY;
    for (int i = 1; i < reader->node_count; i++) {
        pt_collada_node *node = &reader->nodes[i];
        const bind *parent = &binds[node->parent];
        is_inner[i] = parent->is_known || is_inner[node->parent];
        if (binds[i].is_known) {
            node->rest =
                (is_inner[i] ? local_within : rest_of_top)(&parent->world, &binds[i].world, &node->saved);
        } else {
            const pt_affine local = pt_affine_from_transform(&node->saved);
            binds[i].world = pt_affine_mul(&parent->world, &local);
        }
    }
    const bool is_better = is_better_than_saved(reader, is_inner);
    for (int i = 0; !is_better && i < reader->node_count; i++) {
        reader->nodes[i].rest = reader->nodes[i].saved;
    }
}
