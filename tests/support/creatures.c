#include "support/creatures.h"

#include <stdio.h>
#include <string.h>

#include "io/common/model_builder.h"
#include "ops/create_document.h"
#include "support/posed_vertices.h"

enum { MAX_JOINTS = 64, NAME_SIZE = 32, BOX_CORNERS = 8, BOX_INDICES = 36 };

const creature_joint DOG[] = {
    {"hips", NULL, {0, 0.5F, -0.25F}, {0, 0.5F, 0}},
    {"spine", "hips", {0, 0.5F, 0}, {0, 0.5F, 0.2F}},
    {"chest", "spine", {0, 0.5F, 0.2F}, {0, 0.53F, 0.28F}},
    {"neck1", "chest", {0, 0.53F, 0.28F}, {0, 0.6F, 0.36F}},
    {"neck2", "neck1", {0, 0.6F, 0.36F}, {0, 0.68F, 0.4F}},
    {"head", "neck2", {0, 0.68F, 0.4F}, {0, 0.67F, 0.52F}},
    {"jaw", "head", {0, 0.64F, 0.43F}, {0, 0.63F, 0.5F}},
    {"ear1.L", "head", {0.04F, 0.72F, 0.4F}, {0.05F, 0.77F, 0.39F}},
    {"ear2.L", "ear1.L", {0.05F, 0.77F, 0.39F}, {0.06F, 0.82F, 0.39F}},
    {"ear3.L", "ear2.L", {0.06F, 0.82F, 0.39F}, {0.06F, 0.85F, 0.4F}},
    {"shoulder.L", "chest", {0.03F, 0.48F, 0.22F}, {0.08F, 0.46F, 0.24F}},
    {"upperarm.L", "shoulder.L", {0.08F, 0.46F, 0.24F}, {0.08F, 0.26F, 0.18F}},
    {"forearm.L", "upperarm.L", {0.08F, 0.26F, 0.18F}, {0.08F, 0.05F, 0.22F}},
    {"paw.L", "forearm.L", {0.08F, 0.05F, 0.22F}, {0.08F, 0.02F, 0.26F}},
    {"finger.L", "paw.L", {0.08F, 0.02F, 0.26F}, {0.08F, 0.02F, 0.29F}},
    {"thigh.L", "hips", {0.08F, 0.47F, -0.27F}, {0.08F, 0.32F, -0.19F}},
    {"shin.L", "thigh.L", {0.08F, 0.32F, -0.19F}, {0.08F, 0.19F, -0.33F}},
    {"hock.L", "shin.L", {0.08F, 0.19F, -0.33F}, {0.08F, 0.05F, -0.28F}},
    {"foot.L", "hock.L", {0.08F, 0.05F, -0.28F}, {0.08F, 0.02F, -0.24F}},
    {"toe.L", "foot.L", {0.08F, 0.02F, -0.24F}, {0.08F, 0.02F, -0.21F}},
    {"tail1", "hips", {0, 0.5F, -0.32F}, {0, 0.47F, -0.39F}},
    {"tail2", "tail1", {0, 0.47F, -0.39F}, {0, 0.43F, -0.46F}},
    {"tail3", "tail2", {0, 0.43F, -0.46F}, {0, 0.39F, -0.53F}},
    {"tail4", "tail3", {0, 0.39F, -0.53F}, {0, 0.35F, -0.6F}},
    {"tail5", "tail4", {0, 0.35F, -0.6F}, {0, 0.33F, -0.64F}},
    {0},
};

const creature_joint DRAGON[] = {
    {"hips", NULL, {0, 0.3F, -0.2F}, {0, 0.3F, 0.15F}},
    {"chest", "hips", {0, 0.3F, 0.15F}, {0, 0.35F, 0.25F}},
    {"neck", "chest", {0, 0.35F, 0.25F}, {0, 0.45F, 0.35F}},
    {"head", "neck", {0, 0.45F, 0.35F}, {0, 0.43F, 0.48F}},
    {"horn1.L", "head", {0.03F, 0.5F, 0.34F}, {0.06F, 0.57F, 0.3F}},
    {"horn2.L", "horn1.L", {0.06F, 0.57F, 0.3F}, {0.08F, 0.62F, 0.24F}},
    {"wing1.L", "chest", {0.06F, 0.35F, 0.12F}, {0.25F, 0.4F, 0.06F}},
    {"wing2.L", "wing1.L", {0.25F, 0.4F, 0.06F}, {0.45F, 0.42F, 0.16F}},
    {"wing3.L", "wing2.L", {0.45F, 0.42F, 0.16F}, {0.65F, 0.4F, 0.12F}},
    {"wing4.L", "wing3.L", {0.65F, 0.4F, 0.12F}, {0.8F, 0.38F, 0.05F}},
    {"wing5.L", "wing4.L", {0.8F, 0.38F, 0.05F}, {0.85F, 0.38F, 0.02F}},
    {"feather1.L", "wing2.L", {0.3F, 0.4F, 0.04F}, {0.33F, 0.39F, -0.1F}},
    {"feather2.L", "feather1.L", {0.33F, 0.39F, -0.1F}, {0.36F, 0.38F, -0.24F}},
    {"feather3.L", "feather2.L", {0.36F, 0.38F, -0.24F}, {0.37F, 0.38F, -0.3F}},
    {"arm1.L", "chest", {0.08F, 0.27F, 0.17F}, {0.09F, 0.15F, 0.12F}},
    {"arm2.L", "arm1.L", {0.09F, 0.15F, 0.12F}, {0.09F, 0.02F, 0.17F}},
    {"arm3.L", "arm2.L", {0.09F, 0.02F, 0.17F}, {0.09F, 0.02F, 0.22F}},
    {"leg1.L", "hips", {0.08F, 0.27F, -0.2F}, {0.09F, 0.15F, -0.14F}},
    {"leg2.L", "leg1.L", {0.09F, 0.15F, -0.14F}, {0.09F, 0.02F, -0.2F}},
    {"leg3.L", "leg2.L", {0.09F, 0.02F, -0.2F}, {0.09F, 0.02F, -0.15F}},
    {"tail1", "hips", {0, 0.28F, -0.3F}, {0, 0.2F, -0.5F}},
    {"tail2", "tail1", {0, 0.2F, -0.5F}, {0, 0.12F, -0.7F}},
    {"tail3", "tail2", {0, 0.12F, -0.7F}, {0, 0.06F, -0.9F}},
    {"tail4", "tail3", {0, 0.06F, -0.9F}, {0, 0.05F, -1}},
    {0},
};

const creature_joint SPIDER[] = {
    {"body", NULL, {0, 0.15F, -0.05F}, {0, 0.15F, 0.1F}},
    {"head", "body", {0, 0.15F, 0.12F}, {0, 0.14F, 0.2F}},
    {"anchor.L", "body", {0.03F, 0.15F, 0}, {0.06F, 0.15F, 0}},
    {"front1.L", "anchor.L", {0.06F, 0.15F, 0.06F}, {0.18F, 0.3F, 0.18F}},
    {"front2.L", "front1.L", {0.18F, 0.3F, 0.18F}, {0.32F, 0.22F, 0.32F}},
    {"front3.L", "front2.L", {0.32F, 0.22F, 0.32F}, {0.38F, 0.04F, 0.38F}},
    {"front4.L", "front3.L", {0.38F, 0.04F, 0.38F}, {0.385F, 0.02F, 0.385F}},
    {"middle1.L", "anchor.L", {0.07F, 0.15F, 0}, {0.23F, 0.3F, 0}},
    {"middle2.L", "middle1.L", {0.23F, 0.3F, 0}, {0.42F, 0.22F, 0}},
    {"middle3.L", "middle2.L", {0.42F, 0.22F, 0}, {0.5F, 0.04F, 0}},
    {"middle4.L", "middle3.L", {0.5F, 0.04F, 0}, {0.505F, 0.02F, 0}},
    {"rear1.L", "anchor.L", {0.06F, 0.15F, -0.06F}, {0.18F, 0.3F, -0.18F}},
    {"rear2.L", "rear1.L", {0.18F, 0.3F, -0.18F}, {0.32F, 0.22F, -0.32F}},
    {"rear3.L", "rear2.L", {0.32F, 0.22F, -0.32F}, {0.38F, 0.04F, -0.38F}},
    {"rear4.L", "rear3.L", {0.38F, 0.04F, -0.38F}, {0.385F, 0.02F, -0.385F}},
    {0},
};

const creature_joint SHEEP[] = {
    {"hips", NULL, {0, 0.5F, -0.25F}, {0, 0.5F, 0.25F}},
    {"chest", "hips", {0, 0.5F, 0.25F}, {0, 0.6F, 0.4F}},
    {"head", "chest", {0, 0.6F, 0.4F}, {0, 0.55F, 0.55F}},
    {"upperarm.L", "chest", {0.1F, 0.46F, 0.25F}, {0.1F, 0.25F, 0.28F}},
    {"forearm.L", "upperarm.L", {0.1F, 0.25F, 0.28F}, {0.1F, 0.02F, 0.25F}},
    {"thigh.L", "hips", {0.1F, 0.46F, -0.25F}, {0.1F, 0.25F, -0.3F}},
    {"shin.L", "thigh.L", {0.1F, 0.25F, -0.3F}, {0.1F, 0.02F, -0.25F}},
    {0},
};

/* A joint of the table, or its mirror image. */
typedef struct listed_joint {
    char name[NAME_SIZE];
    int parent;
    pt_vec3 head, tail;
} listed_joint;

static bool is_left(const char *name)
{
    return strstr(name, ".L") != NULL;
}

static void name_on_side(char *result, const char *name, bool is_right)
{
    snprintf(result, NAME_SIZE, "%s", name);
    if (is_right && is_left(name)) {
        result[strlen(result) - 1] = 'R';
    }
}

static int find_listed(const listed_joint *joints, int count, const char *name)
{
    for (int i = 0; i < count; i++) {
        if (strcmp(joints[i].name, name) == 0) {
            return i;
        }
    }
    return PT_NO_BONE;
}

static int list_joints(const creature_joint *table, listed_joint *joints)
{
    int count = 0;
    for (const creature_joint *row = table; row->name; row++) {
        for (int side = 0; side <= is_left(row->name); side++) {
            const pt_vec3 flip = {side ? -1.0F : 1.0F, 1, 1};
            char parent[NAME_SIZE];
            name_on_side(parent, row->parent ? row->parent : "", side);
            assert_true(count < MAX_JOINTS);
            joints[count] = (listed_joint){.parent = find_listed(joints, count, parent),
                                           .head = pt_vec3_mul(row->head, flip),
                                           .tail = pt_vec3_mul(row->tail, flip)};
            name_on_side(joints[count++].name, row->name, side);
        }
    }
    return count;
}

int creature_joint_index(const creature_joint *table, const char *name)
{
    listed_joint joints[MAX_JOINTS];
    const int index = find_listed(joints, list_joints(table, joints), name);
    assert_int_not_equal(index, PT_NO_BONE);
    return index;
}

static pt_vec3 box_corner(const listed_joint *joint, int corner)
{
    const pt_vec3 along = pt_vec3_normalize(pt_vec3_sub(joint->tail, joint->head));
    const pt_vec3 reference = pt_vec3_axis(fabsf(along.y) < 0.7F ? 1 : 2);
    const pt_vec3 first = pt_vec3_normalize(pt_vec3_reject(reference, along));
    const pt_vec3 outward = corner & 1 ? first : pt_vec3_cross(along, first);
    return pt_vec3_mul_add(corner & 4 ? joint->tail : joint->head, outward,
                           corner & 2 ? -CREATURE_RADIUS : CREATURE_RADIUS);
}

static pt_surface *make_skin(const listed_joint *joints, int count, float scale)
{
    static const int BOX[BOX_INDICES] = {0, 1, 5, 0, 5, 4, 1, 2, 6, 1, 6, 5, 2, 3, 7, 2, 7, 6,
                                         3, 0, 4, 3, 4, 7, 0, 2, 1, 0, 3, 2, 4, 5, 6, 4, 6, 7};
    const int vertices = BOX_CORNERS * count;
    float *positions = pt_block_create(&pt_floats_type, 3 * vertices);
    int *starts = pt_block_create(&pt_ints_type, vertices + 1);
    pt_influence *influences = pt_block_create(&pt_influences_type, vertices);
    int *indices = pt_block_create(&pt_ints_type, BOX_INDICES * count);
    for (int vertex = 0; vertex < vertices; vertex++) {
        const int joint = vertex / BOX_CORNERS;
        const pt_vec3 position = pt_vec3_scale(box_corner(&joints[joint], vertex % BOX_CORNERS), scale);
        memcpy(positions + 3 * vertex, &position, sizeof position);
        starts[vertex + 1] = vertex + 1;
        influences[vertex] = (pt_influence){joint, 1};
    }
    for (int i = 0; i < pt_count(indices); i++) {
        indices[i] = i / BOX_INDICES * BOX_CORNERS + BOX[i % BOX_INDICES];
    }
    pt_surface *surface = pt_block_create(&pt_surfaces_type, 1);
    *surface = (pt_surface){.positions = positions,
                            .indices = indices,
                            .influence_starts = starts,
                            .influences = influences,
                            .material = pt_material_create()};
    return surface;
}

void creature_open(fixture *made, const creature_joint *table, creature_options options)
{
    listed_joint joints[MAX_JOINTS];
    const int count = list_joints(table, joints);
    rng random = {options.seed};
    pt_model_builder builder = {0};
    for (int i = 0; i < count; i++) {
        char number[NAME_SIZE];
        snprintf(number, sizeof number, "j%d", i);
        const pt_transform world = {pt_vec3_scale(joints[i].head, options.scale),
                                    options.seed ? rng_rotation(&random) : PT_QUAT_IDENTITY,
                                    {1, 1, 1}};
        const char *name = pt_block_from_text(options.is_named ? joints[i].name : number);
        assert_true(pt_model_builder_add_joint(&builder, name, joints[i].parent, world));
    }
    pt_model_builder_add_mesh(&builder, pt_block_from_text("skin"))->surfaces =
        make_skin(joints, count, options.scale);

    pt_model model = {0};
    const pt_document *document = NULL;
    pt_error error;
    assert_ok(pt_model_builder_finish(&builder, &model, &error));
    assert_ok(pt_document_create(&model, "creature", &document, &error));
    fixture_open_on(made, document);
    pt_block_release(document);
    pt_model_release(&model);
    pt_model_builder_release(&builder);
}

float creature_bottom(fixture *made)
{
    const float *vertices = vertices_at(made, made->editor.time);
    float bottom = INFINITY;
    for (int i = 1; i < pt_count(vertices); i += 3) {
        bottom = pt_minf(vertices[i], bottom);
    }
    pt_block_release(vertices);
    return bottom;
}
