#include "support/humanoid_fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/import.h"
#include "ops/create_document.h"
#include "support/folder.h"

enum { MOST_JOINTS = 160, DEEPEST = 24 };

static const pt_mesh *mesh_on(const pt_armature *armature, const bool *weighted)
{
    const int count = pt_count(armature->bones);
    float *positions = pt_block_create(&pt_floats_type, 9 * count);
    int *starts = pt_block_create(&pt_ints_type, 3 * count + 1);
    pt_influence *influences = pt_block_create(&pt_influences_type, 3 * count);
    int *indices = pt_block_create(&pt_ints_type, 3 * count);
    int bone = 0;
    while (!weighted[bone]) {
        bone++;
    }
    for (int vertex = 0; vertex < 3 * count; vertex++) {
        bone = weighted[vertex / 3] ? vertex / 3 : bone;
        const pt_vec3 head = pt_armature_rest_of(armature, bone).origin;
        const pt_vec3 along =
            pt_vec3_scale(armature->bones[bone].rest.translation, 0.25F * (float)(vertex % 3));
        const pt_vec3 position = pt_vec3_add(pt_vec3_add(head, along), pt_vec3_axis(vertex % 3));
        memcpy(positions + 3 * vertex, &position, sizeof position);
        starts[vertex + 1] = vertex + 1;
        influences[vertex] = (pt_influence){bone, 1};
        indices[vertex] = vertex;
    }
    pt_surface *surface = pt_block_create(&pt_surfaces_type, 1);
    *surface = (pt_surface){.positions = positions,
                            .indices = indices,
                            .influence_starts = starts,
                            .influences = influences,
                            .material = pt_material_create()};
    pt_mesh *mesh = pt_block_create(&pt_mesh_type, 1);
    *mesh = (pt_mesh){.name = pt_block_from_text("skin"), .surfaces = surface};
    return mesh;
}

static const pt_binding *skin_on(const pt_armature *armature, const bool *weighted)
{
    pt_vertex_group *groups = pt_block_create(&pt_vertex_groups_type, pt_count(armature->bones));
    for (int bone = 0; bone < pt_count(groups); bone++) {
        const pt_affine rest = pt_armature_rest_of(armature, bone);
        groups[bone].bone = pt_block_retain(armature->bones[bone].name);
        assert_true(pt_affine_invert(&rest, &groups[bone].inverse_bind));
    }
    pt_binding *binding = pt_block_create(&pt_bindings_type, 1);
    *binding = (pt_binding){
        .mesh = mesh_on(armature, weighted), .node = pt_block_retain(groups[0].bone), .groups = groups};
    return binding;
}

/* `weighted` has a flag for each bone, or is NULL for no mesh. */
static void open_bones(fixture *made, pt_bone *bones, const bool *weighted)
{
    pt_error error;
    pt_model model = {0};
    const pt_document *document = NULL;
    const char *path = pt_block_from_text("/person.glb");
    assert_ok(pt_armature_create(bones, &model.armature, &error));
    model.bindings = weighted ? skin_on(model.armature, weighted) : NULL;
    assert_ok(pt_document_create(&model, "person", &document, &error));
    assert_ok(pt_document_set_path(&document, path, &error));
    fixture_open_on(made, document);
    pt_block_release(path);
    pt_block_release(document);
    pt_model_release(&model);
}

static const char *random_name(rng *random)
{
    char name[16];
    snprintf(name, sizeof name, "b%08u", rng_bits(random) % 100000000U);
    return pt_block_from_text(name);
}

mannequin_variant variant_open(fixture *made, uint64_t seed)
{
    rng random = {seed};
    fixture real;
    fixture_open(&real);
    mannequin_variant worn = {1, PT_QUAT_IDENTITY};
    if (seed) {
        worn.scale = (float)pt_pow(10, rng_between(&random, -2, 2.5F));
        worn.facing = pt_quat_from_axis_angle(
            pt_vec3_axis(1), pt_radians(10 + 90 * rng_below(&random, 4) + rng_below(&random, 70)));
        fixture_run(&real, "rotate LeftLowerArm y -%d\nrotate LeftUpperArm z -%d\nmirror from=left",
                    rng_below(&random, 40), 20 + rng_below(&random, 60));
    }
    const pt_skeleton *posed = fixture_skeleton(&real);
    const int count = pt_count(posed->armature->bones);
    pt_bone *bones = pt_block_create(&pt_bones_type, count);
    pt_affine *worlds = calloc((size_t)count + 1, sizeof *worlds);
    for (int bone = 0; bone < count; bone++) {
        const pt_bone *own = &posed->armature->bones[bone];
        const pt_transform world = {
            pt_vec3_scale(pt_quat_rotate(worn.facing, posed->world[bone].origin), worn.scale),
            seed ? rng_rotation(&random) : pt_affine_decompose(&posed->world[bone]).rotation,
            {1, 1, 1}};
        worlds[bone] = pt_affine_from_transform(&world);
        pt_affine local = PT_AFFINE_IDENTITY;
        assert_true(own->parent == PT_NO_BONE || pt_affine_invert(&worlds[own->parent], &local));
        local = pt_affine_mul(&local, &worlds[bone]);
        bones[bone] = (pt_bone){.name = seed ? random_name(&random) : pt_block_retain(own->name),
                                .parent = own->parent,
                                .rest = pt_affine_decompose(&local),
                                .is_joint = own->is_joint};
    }
    free(worlds);
    fixture_close(&real);
    open_bones(made, bones, NULL);
    return worn;
}

pt_vec3 variant_head(fixture *made, const mannequin_variant *worn, pt_role role)
{
    char name[40];
    snprintf(name, sizeof name, "@%s", pt_role_name(role).text);
    return pt_vec3_scale(pt_quat_rotate(pt_quat_inverse(worn->facing), fixture_head(made, name)),
                         1 / worn->scale);
}

typedef struct builder {
    pt_bone *bones;
    pt_vec3 heads[MOST_JOINTS];
    bool weighted[MOST_JOINTS];
    int count;
    int open[2][DEEPEST]; /* for each side, the last joint at each depth */
} builder;

static void add_joint(builder *job, const char *pattern, const char *word, int side, int depth, pt_vec3 head)
{
    char name[96];
    const size_t before = strcspn(pattern, "~");
    snprintf(name, sizeof name, "%.*s%s%s", (int)before, pattern, pattern[before] ? word : "",
             pattern + before + (pattern[before] != 0));
    const int parent = depth == 0 ? PT_NO_BONE : job->open[side][depth - 1];
    job->heads[job->count] = head;
    job->bones[job->count] = (pt_bone){
        .name = pt_block_from_text(name), .parent = parent, .rest = PT_TRANSFORM_IDENTITY, .is_joint = true};
    job->bones[job->count].rest.translation =
        parent == PT_NO_BONE ? head : pt_vec3_sub(head, job->heads[parent]);
    job->open[side][depth] = job->count++;
}

static void open_lines(fixture *made, const char *lines, const char *left, const char *right, bool has_mesh)
{
    builder job = {.bones = pt_block_create(&pt_bones_type, MOST_JOINTS)};
    for (const char *line = lines; *line; line += strcspn(line, "\n") + 1) {
        const int depth = (int)strspn(line, " ");
        char pattern[64];
        pt_vec3 head;
        assert_int_equal(sscanf(line, "%63s %f %f %f", pattern, &head.x, &head.y, &head.z), 4);
        job.weighted[job.count] = job.weighted[job.count + 1] = line[strcspn(line, "\n") - 1] != '-';
        add_joint(&job, pattern, left, 0, depth, head);
        if (strchr(pattern, '~')) {
            add_joint(&job, pattern, right, 1, depth, (pt_vec3){-head.x, head.y, head.z});
        } else {
            job.open[1][depth] = job.open[0][depth];
        }
    }
    open_bones(made, pt_block_resize(job.bones, &pt_bones_type, job.count), has_mesh ? job.weighted : NULL);
}

void skeleton_open(fixture *made, const char *lines, const char *left, const char *right)
{
    open_lines(made, lines, left, right, false);
}

void body_open(fixture *made, const char *lines, const char *left, const char *right)
{
    open_lines(made, lines, left, right, true);
}

void fixture_open_copy(fixture *made, fixture *original, const char *name)
{
    const folder_path work = folder_create();
    const folder_path file = folder_file(&work, name);
    fixture_run(original, "%s %s", pt_text_ends_with(name, ".posetty") ? "save" : "export", file.text);
    pt_error error;
    const pt_document *document = NULL;
    assert_ok(pt_load(file.text, &(pt_load_options){0}, &document, &error));
    fixture_open_on(made, document);
    pt_block_release(document);
    folder_remove(&work);
}

void body_load(fixture *made, const char *lines, const char *left, const char *right)
{
    fixture written;
    body_open(&written, lines, left, right);
    fixture_open_copy(made, &written, "body.glb");
    fixture_close(&written);
}
