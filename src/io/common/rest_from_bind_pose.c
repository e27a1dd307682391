#include "io/common/rest_from_bind_pose.h"

#include <stdlib.h>

#include "base/arena.h"
#include "base/axis.h"
#include "base/box.h"
#include "base/sort.h"

/* Relative differences, or radians: what rounding explains, and how far a top joint's scale may be off. */
static const float ROUNDING = 1e-4F;
static const float SCALE_TOLERANCE = 0.1F;

/* What is computed for a node. */
typedef struct node_spaces {
    pt_affine saved_world;
    const pt_affine
        *space; /* from the space of the node's bind matrix to the world; NULL if that is the world */
} node_spaces;

typedef struct bind_hierarchy {
    pt_bind_node *nodes;
    node_spaces *spaces;
    int count;
    pt_vec3 up;
} bind_hierarchy;

static bool is_near(pt_vec3 a, pt_vec3 b, float fraction)
{
    return pt_vec3_distance(a, b) <= fraction * pt_vec3_length(b);
}

/* Skins may have been bound in different spaces. A node that is also in an earlier skin relates the two. */
static void add_skin(pt_bind_node *nodes, const pt_bind_skin *skin)
{
    const pt_bind_joint *end = skin->joints + skin->joint_count;
    const pt_bind_joint *highest = NULL;
    pt_affine correction = PT_AFFINE_IDENTITY;
    for (const pt_bind_joint *joint = skin->joints; joint < end; joint++) {
        pt_affine inverse;
        if (nodes[joint->node].is_bound && (!highest || joint->node < highest->node) &&
            pt_affine_invert(&joint->bind, &inverse)) {
            highest = joint;
            correction = pt_affine_mul(&nodes[joint->node].bind, &inverse);
        }
    }
    for (const pt_bind_joint *joint = skin->joints; joint < end; joint++) {
        pt_bind_node *node = &nodes[joint->node];
        if (!node->is_bound) {
            node->is_bound = node->is_skinned_to = true;
            node->bind = pt_affine_mul(&correction, &joint->bind);
        }
    }
}

static int compare_sizes(const void *a, const void *b)
{
    const pt_bind_skin *first = a;
    const pt_bind_skin *second = b;
    const int order = second->joint_count - first->joint_count;
    return order ? order : (first->joints > second->joints) - (first->joints < second->joints);
}

void pt_bind_add_skins(pt_bind_node *nodes, pt_bind_skin *skins, int skin_count)
{
    if (skin_count > 1) {
        qsort(skins, (size_t)skin_count, sizeof *skins, compare_sizes);
    }
    for (int i = 0; i < skin_count; i++) {
        add_skin(nodes, &skins[i]);
    }
}

bool pt_bind_agrees(const pt_bind_node *node, const pt_affine *bind)
{
    const pt_affine *own = &node->bind;
    const float slack = 0.01F * pt_vec3_length(own->origin) + 1e-3F * pt_vec3_length(own->x);
    return is_near(bind->x, own->x, 0.01F) && is_near(bind->y, own->y, 0.01F) &&
           pt_vec3_distance(bind->origin, own->origin) <= slack;
}

/* Where a scale is zero, the result has 1. */
static pt_vec3 divide(pt_vec3 a, pt_vec3 scale)
{
    return (pt_vec3){scale.x != 0 ? a.x / scale.x : 1, scale.y != 0 ? a.y / scale.y : 1,
                     scale.z != 0 ? a.z / scale.z : 1};
}

static pt_affine scaling(pt_vec3 scale)
{
    return pt_affine_from_transform(&(pt_transform){{0, 0, 0}, PT_QUAT_IDENTITY, scale});
}

static pt_affine world_matrix(const pt_affine *parent, const pt_transform *local, pt_vec3 compensation)
{
    const pt_affine outer = scaling(compensation);
    const pt_affine inner = pt_affine_from_transform(local);
    pt_affine matrix = pt_affine_mul(&outer, &inner);
    matrix.origin = local->translation;
    return pt_affine_mul(parent, &matrix);
}

/* A node's bound transform. What differs from the saved value only by rounding stays exactly that value. */
static pt_transform bind_local(const pt_affine *parent, const pt_bind_node *node)
{
    const pt_transform *saved = &node->saved;
    pt_affine inverse;
    if (!pt_affine_invert(parent, &inverse)) {
        return *saved;
    }
    const pt_affine matrix = pt_affine_mul(&inverse, &node->bind);
    const pt_affine undo = scaling(divide((pt_vec3){1, 1, 1}, node->rest_compensation));
    const pt_affine inner = pt_affine_mul(&undo, &matrix);
    const pt_transform bound = pt_affine_decompose_like(&inner, saved->scale);
    if (!pt_transform_is_finite(&bound)) {
        return *saved;
    }
    return (pt_transform){
        is_near(matrix.origin, saved->translation, ROUNDING) ? saved->translation : matrix.origin,
        pt_quat_angle_between(bound.rotation, saved->rotation) <= ROUNDING ? saved->rotation : bound.rotation,
        is_near(bound.scale, saved->scale, ROUNDING) ? saved->scale : bound.scale};
}

static bool has_saved_scale(const pt_bind_node *node, const pt_transform *local)
{
    return is_near(local->scale, node->saved.scale, SCALE_TOLERANCE);
}

/* Most exporters bind in the world, but some in the space of the node above a skeleton's top joint. */
static bool is_bound_in_parent(const pt_affine *parent, const pt_bind_node *top)
{
    const pt_transform in_world = bind_local(parent, top);
    const pt_transform in_parent = bind_local(&PT_AFFINE_IDENTITY, top);
    const float gain = pt_quat_angle_between(in_world.rotation, top->saved.rotation) -
                       pt_quat_angle_between(in_parent.rotation, top->saved.rotation);
    return has_saved_scale(top, &in_parent) &&
           (!has_saved_scale(top, &in_world) || gain > (float)pt_radians(45));
}

/* Fills in the node's spaces, and converts its bind matrix to world space. */
static void find_node_spaces(const bind_hierarchy *scene, int index)
{
    const node_spaces outside = {.saved_world = PT_AFFINE_IDENTITY};
    pt_bind_node *node = &scene->nodes[index];
    const bool has_parent = node->parent >= 0;
    const node_spaces *above = has_parent ? &scene->spaces[node->parent] : &outside;
    node_spaces *own = &scene->spaces[index];
    node->rest = node->saved;
    node->rest_compensation = node->saved_compensation;
    node->is_inner =
        has_parent && (scene->nodes[node->parent].is_bound || scene->nodes[node->parent].is_inner);
    *own = (node_spaces){world_matrix(&above->saved_world, &node->saved, node->saved_compensation),
                         above->space};
    if (has_parent && node->is_bound && !node->is_fixed && !node->is_inner &&
        is_bound_in_parent(&above->saved_world, node)) {
        own->space = &above->saved_world;
    }
    if (own->space) {
        node->bind = pt_affine_mul(own->space, &node->bind);
    }
}

/* A body on its back or on its side has as many joints above its top joint as below, at like distances.
 * `heights` is scratch, with room for every node. */
static bool lies_down(const bind_hierarchy *scene, int top, float *heights)
{
    pt_box box = PT_BOX_EMPTY;
    int count = 0;
    for (int i = top; i < scene->count; i++) {
        const pt_vec3 offset = pt_vec3_sub(scene->nodes[i].bind.origin, scene->nodes[top].bind.origin);
        if (scene->nodes[i].is_skinned_to && pt_vec3_is_finite(offset)) {
            pt_box_include(&box, offset);
            heights[count++] = pt_vec3_dot(offset, scene->up);
        }
    }
    pt_sort_floats(heights, (size_t)count);
    int balanced = 0;
    for (int i = 0; i < count; i++) {
        balanced += fabsf(heights[i] + heights[count - 1 - i]) < 0.15F * pt_box_longest_side(&box);
    }
    return 4 * balanced > 3 * count;
}

/* The axis that a rotation maps `axis` to, within about 35 degrees; zero if there is none. */
static pt_vec3 rotated_axis(pt_quat rotation, int axis)
{
    const pt_vec3 image = pt_quat_rotate(rotation, pt_vec3_axis(axis));
    const pt_vec3 nearest = pt_nearest_axis(image);
    return pt_vec3_dot(image, nearest) >= 0.82F ? nearest : (pt_vec3){0, 0, 0};
}

/* A mesh that came with another up axis may have been bound lying down, and stood up by its top joint alone,
 * as Mixamo does. Then the saved pose is rotated 90 degrees from the bind pose, and the rest pose gets that
 * rotation too. */
static void stand_up(const bind_hierarchy *scene, float *heights)
{
    int top = 0;
    while (top < scene->count && !scene->nodes[top].is_skinned_to) {
        top++;
    }
    if (top == scene->count || !lies_down(scene, top, heights)) {
        return;
    }
    const pt_transform saved = pt_affine_decompose(&scene->spaces[top].saved_world);
    const pt_transform bound = pt_affine_decompose(&scene->nodes[top].bind);
    const pt_quat rotation = pt_quat_mul(saved.rotation, pt_quat_inverse(bound.rotation));
    pt_affine correction = {rotated_axis(rotation, 0), .y = rotated_axis(rotation, 1)};
    correction.z = pt_vec3_cross(correction.x, correction.y);
    if (pt_vec3_length(correction.z) == 0 ||
        pt_vec3_dot(pt_affine_direction(&correction, scene->up), scene->up) != 0) {
        return;
    }
    correction.origin = pt_vec3_sub(saved.translation, pt_affine_direction(&correction, bound.translation));
    for (int i = top; i < scene->count; i++) {
        scene->nodes[i].bind = pt_affine_mul(&correction, &scene->nodes[i].bind);
    }
}

/* A bound node rests at its bind transform, but a character that has been scaled since it was bound stays as
 * it was saved. */
static void rest_as_bound(const bind_hierarchy *scene, int index)
{
    pt_bind_node *node = &scene->nodes[index];
    const pt_bind_node *parent = node->parent >= 0 ? &scene->nodes[node->parent] : NULL;
    const pt_affine above = parent ? parent->bind : PT_AFFINE_IDENTITY;
    if (parent && node->compensation_follows) {
        node->rest_compensation =
            pt_vec3_mul(node->saved_compensation, divide(parent->saved.scale, parent->rest.scale));
    }
    if (!node->is_bound) {
        node->bind = world_matrix(&above, &node->rest, node->rest_compensation);
    } else if (!node->is_fixed) {
        const pt_transform bound = bind_local(&above, node);
        node->rest = node->is_inner || has_saved_scale(node, &bound) ? bound : node->saved;
    }
}

/* A bind pose in which most bones have other lengths belongs to another skeleton, or to another unit. */
static bool rest_fits(const bind_hierarchy *scene)
{
    int fitting = 0;
    int unfitting = 0;
    for (int i = 0; i < scene->count; i++) {
        const pt_bind_node *node = &scene->nodes[i];
        const float saved = pt_vec3_length(node->saved.translation);
        if (node->is_inner && node->is_joint && scene->nodes[node->parent].is_joint && saved > 0) {
            const float ratio = pt_vec3_length(node->rest.translation) / saved;
            *(ratio > 0.5F && ratio < 2 ? &fitting : &unfitting) += 1;
        }
    }
    return fitting >= unfitting;
}

static void find_rest(const bind_hierarchy *scene, float *heights)
{
    for (int i = 0; i < scene->count; i++) {
        find_node_spaces(scene, i);
    }
    stand_up(scene, heights);
    for (int i = 0; i < scene->count; i++) {
        rest_as_bound(scene, i);
    }
    const bool fits = rest_fits(scene);
    for (pt_bind_node *node = scene->nodes; !fits && node < scene->nodes + scene->count; node++) {
        node->rest = node->saved;
        node->rest_compensation = node->saved_compensation;
    }
}

bool pt_bind_find_rest(pt_bind_node *nodes, int count, pt_vec3 up)
{
    pt_arena scratch = {0};
    const bind_hierarchy scene = {nodes, pt_arena_allocate(&scratch, count, sizeof(node_spaces)), count, up};
    float *heights = pt_arena_allocate(&scratch, count, sizeof *heights);
    const bool has_memory = scene.spaces && heights;
    if (has_memory) {
        find_rest(&scene, heights);
    }
    pt_arena_release(&scratch);
    return has_memory;
}
