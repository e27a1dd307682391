/* Bone heat, on characters and on meshes that are made to be awkward. */
#include <string.h>
#include <unistd.h>

#include "model/validate.h"
#include "ops/rerig/replace_armature.h"
#include "support/skin_snapshot.h"
#include "support/tube.h"

enum { RINGS = 25, SIDES = 8, PIPE = RINGS * (SIDES + 1), QUADS = (RINGS - 1) * SIDES };

/* Open at both ends and split along a seam, with a morph target that widens it. */
static const pt_mesh *make_pipe(const char *name, pt_vec3 foot, float radius, float height)
{
    float *positions = pt_block_create(&pt_floats_type, 3 * PIPE);
    float *widening = pt_block_create(&pt_floats_type, 3 * PIPE);
    int *indices = pt_block_create(&pt_ints_type, 6 * QUADS);
    for (int vertex = 0; vertex < PIPE; vertex++) {
        const int ring = vertex / (SIDES + 1);
        const int side = vertex % (SIDES + 1);
        const double angle = 2 * PT_PI * side / SIDES;
        const pt_vec3 out = {radius * (float)sin(angle), 0, radius * (float)cos(angle)};
        const pt_vec3 at =
            pt_vec3_mul_add(pt_vec3_add(foot, out), pt_vec3_axis(1), height * (float)ring / (RINGS - 1));
        memcpy(positions + 3 * vertex, &at, sizeof at);
        memcpy(widening + 3 * vertex, &out, sizeof out);
        const int quad[6] = {vertex, vertex + 1,         vertex + SIDES + 2,
                             vertex, vertex + SIDES + 2, vertex + SIDES + 1};
        if (ring < RINGS - 1 && side < SIDES) {
            memcpy(indices + 6 * (ring * SIDES + side), quad, sizeof quad);
        }
    }
    pt_morph *morph = pt_block_create(&pt_morphs_type, 1);
    morph->positions = widening;
    pt_surface *surface = pt_block_create(&pt_surfaces_type, 1);
    *surface = (pt_surface){
        .positions = positions, .indices = indices, .morphs = morph, .material = pt_material_create()};
    pt_mesh *mesh = pt_block_create(&pt_mesh_type, 1);
    *mesh = (pt_mesh){.name = pt_block_from_text(name), .surfaces = surface};
    return mesh;
}

static void install(fixture *made, pt_binding *bindings)
{
    pt_error error;
    assert_ok(pt_document_rebind(&made->editor.document, 0, bindings, &error));
    pt_block_release(bindings);
}

/* The tube's joints, with these meshes hung from the first. Takes them over. */
static void open_bare(fixture *made, const pt_mesh *const *meshes, int count)
{
    tube_open(made, 0);
    pt_binding *bindings = pt_block_create(&pt_bindings_type, count);
    for (int i = 0; i < count; i++) {
        bindings[i] = (pt_binding){.mesh = meshes[i],
                                   .node = pt_block_from_text("j0"),
                                   .morph_weights = pt_block_create(&pt_floats_type, 1)};
    }
    install(made, bindings);
}

static const pt_mesh *make_body(void)
{
    return make_pipe("body", (pt_vec3){0, 0, 0}, 0.2F, 3);
}

static pt_binding *edit_bindings(const fixture *made)
{
    return pt_block_edit(pt_block_retain(made->editor.document->objects->bindings));
}

/* Along a pipe of radius r, heat of 4 / r^2 falls off as exp(-2 y / r) on either side of a joint. */
TEST(a_bare_open_pipe_gets_the_weights_of_the_heat_equation)
{
    fixture d;
    open_bare(&d, (const pt_mesh *[]){make_pipe("body", (pt_vec3){0, 0, 0}, 0.5F, 3)}, 1);
    fixture_run(&d, "autoweight only=j0,j1");
    skin_snapshot after;
    skin_open(&after, &d);
    skin_check_seams(&after);
    for (int vertex = 0; vertex < PIPE; vertex++) {
        const double y = (double)after.posed[vertex].y - 1;
        const double far_side = 0.5 * exp(-2 * fabs(y) / 0.5);
        assert_near(skin_weight(&after, vertex, y < 0 ? "j1" : "j0"), far_side, 0.03);
    }
    skin_close(&after);
    fixture_close(&d);
}

TEST(a_coat_follows_the_body_and_a_button_stays_whole)
{
    fixture d;
    const pt_mesh *meshes[] = {make_body(), make_pipe("coat", (pt_vec3){0, 0, 0}, 0.22F, 1.5F),
                               make_pipe("button", (pt_vec3){0, 0.96F, 0.25F}, 0.02F, 0.08F),
                               make_pipe("staff", (pt_vec3){2, 2.2F, 0}, 0.01F, 0.6F)};
    open_bare(&d, meshes, PT_COUNT_OF(meshes));
    fixture_run(&d, "autoweight");
    skin_snapshot after;
    skin_open(&after, &d);
    for (int ring = 0; ring < RINGS; ring += 2) {
        assert_near(skin_weight(&after, PIPE + ring * (SIDES + 1), "j1"),
                    skin_weight(&after, ring / 2 * (SIDES + 1), "j1"), 0.03);
    }
    const pt_weight_table *weights = &after.sheet.weights;
    for (int vertex = 0; vertex < PIPE; vertex++) {
        assert_true(pt_weight_rows_equal(pt_weight_row_of(weights, 2 * PIPE),
                                         pt_weight_row_of(weights, 2 * PIPE + vertex)));
        assert_true(skin_weight(&after, 3 * PIPE + vertex, "j0") == 0);
    }
    assert_near(skin_weight(&after, 2 * PIPE, "j1"), 0.5, 0.05);
    skin_close(&after);
    fixture_close(&d);
}

TEST(one_mesh_on_two_joints_is_left_alone_or_weighted_for_each)
{
    fixture d;
    const pt_mesh *half = make_pipe("half", (pt_vec3){0, 0, 0}, 0.25F, 1);
    open_bare(&d, (const pt_mesh *[]){make_body(), pt_block_retain(half), half}, 3);
    fixture_run(&d, "autoweight mesh=body");
    pt_binding *bindings = edit_bindings(&d);
    pt_block_release(bindings[2].node);
    bindings[2].node = pt_block_from_text("j2");
    install(&d, bindings);
    skin_snapshot before;
    skin_open(&before, &d);
    fixture_run(&d, "autoweight");
    assert_ptr_equal(d.editor.document->objects->bindings[2].mesh, half);
    fixture_run(&d, "autoweight mesh=all");
    assert_true(skin_farthest_move(&before, &d) < 1e-6F);
    skin_snapshot after;
    skin_open(&after, &d);
    assert_true(skin_weight(&after, PIPE + PIPE / 2, "j0") > 0.9F);
    assert_true(skin_weight(&after, 2 * PIPE + PIPE / 2, "j2") > 0.9F);
    skin_close(&before);
    skin_close(&after);
    fixture_close(&d);
}

static void widen(fixture *made, float weight)
{
    pt_binding *bindings = edit_bindings(made);
    float *weights = pt_block_edit(bindings->morph_weights);
    weights[0] = weight;
    bindings->morph_weights = weights;
    install(made, bindings);
}

TEST(a_mesh_that_was_bound_in_another_pose_keeps_its_shape_and_its_morphs)
{
    for (int dual = 0; dual < 2; dual++) {
        fixture d;
        open_bare(&d, (const pt_mesh *[]){make_body()}, 1);
        fixture_run(&d, "skinning %s\nautoweight", dual ? "dqs" : "lbs");
        pt_binding *bindings = edit_bindings(&d);
        pt_vertex_group *groups = pt_block_edit(bindings->groups);
        const pt_transform askew = {{0.05F, 0, 0}, pt_quat_from_axis_angle(pt_vec3_axis(1), 0.6), {1, 1, 1}};
        const pt_affine matrix = pt_affine_from_transform(&askew);
        groups[1].inverse_bind = pt_affine_mul(&matrix, &groups[1].inverse_bind);
        bindings->groups = groups;
        install(&d, bindings);
        skin_snapshot plain;
        skin_snapshot wide;
        skin_open(&plain, &d);
        widen(&d, 1);
        skin_open(&wide, &d);
        fixture_run(&d, "autoweight limit=1");
        assert_true(skin_farthest_move(&wide, &d) < 1e-5F);
        widen(&d, 0);
        assert_true(skin_farthest_move(&plain, &d) < 1e-5F);
        skin_close(&plain);
        skin_close(&wide);
        fixture_close(&d);
    }
}

/* Corners on a coarse grid give slivers, doubled faces, fins and vertices on the bones. */
static const pt_mesh *make_tangle(rng *random)
{
    pt_mesh *mesh = pt_block_edit(make_body());
    pt_surface *surface = pt_block_edit(mesh->surfaces);
    float *positions = pt_block_edit(surface->positions);
    const int coarseness = 1 + rng_below(random, 8);
    for (int i = 0; i < 3 * PIPE; i++) {
        positions[i] = rng_below(random, 500) ? (float)rng_below(random, coarseness) / 2 : NAN;
    }
    surface->positions = positions;
    mesh->surfaces = surface;
    return mesh;
}

PROPERTY_TEST(tangles_get_valid_weights_and_do_not_move)
{
    rng random = {11};
    for (int round = 0; round < 16; round++) {
        fixture d;
        open_bare(&d, (const pt_mesh *[]){make_tangle(&random), make_tangle(&random)}, 2);
        skin_snapshot before;
        skin_open(&before, &d);
        fixture_run(&d, "autoweight\nweights smooth\nweights mirror");
        assert_true(skin_farthest_move(&before, &d) < 1e-5F);
        pt_error error;
        assert_ok(pt_validate_surface(d.editor.document->objects->bindings->mesh->surfaces, &error));
        skin_close(&before);
        fixture_close(&d);
    }
}

static void scale_root(fixture *made, float scale)
{
    pt_object *object = pt_document_edit_object(&made->editor.document, 0);
    pt_armature *armature = pt_block_edit(object->armature);
    pt_bone *bones = pt_block_edit(armature->bones);
    bones[0].rest.scale = (pt_vec3){-scale, scale, scale};
    armature->bones = bones;
    armature->z_up = true;
    object->armature = armature;
}

TEST(neither_scale_nor_mirroring_nor_the_up_axis_matters)
{
    skin_snapshot results[3];
    for (int i = 0; i < 3; i++) {
        fixture d;
        open_bare(&d, (const pt_mesh *[]){make_body()}, 1);
        if (i > 0) {
            scale_root(&d, i == 1 ? 1e-4F : 1e4F);
        }
        fixture_run(&d, "autoweight only=j0,j1,j2");
        skin_open(&results[i], &d);
        for (int vertex = 0; vertex < PIPE; vertex++) {
            assert_near(skin_weight(&results[i], vertex, "j1"), skin_weight(&results[0], vertex, "j1"), 1e-3);
        }
        fixture_close(&d);
    }
    for (int i = 0; i < 3; i++) {
        skin_close(&results[i]);
    }
}

TEST(the_mannequin_bends_as_it_was_made_to_on_any_number_of_threads)
{
    fixture d;
    fixture_open(&d);
    fixture_run(&d, "rotate LeftUpperArm z -60\nrotate LeftLowerArm x -80\nrotate RightUpperLeg x -60\n"
                    "rotate RightLowerLeg x 70\nrotate Head y 40");
    skin_snapshot own;
    skin_snapshot alone;
    skin_open(&own, &d);
    fixture_run(&d, "weights assign Hips 1");
    assert_true(skin_farthest_move(&own, &d) > 0.4F);
    fixture_run(&d, "autoweight");
    assert_true(skin_farthest_move(&own, &d) < 0.04F * 1.75F);
    skin_open(&alone, &d);
    skin_check_seams(&alone);
    for (int vertex = 0; vertex < own.count; vertex++) {
        assert_true(skin_weight(&alone, vertex, "Root") == 0);
        assert_near(skin_weight(&alone, vertex, "LeftEye"), skin_weight(&own, vertex, "LeftEye"), 0.3);
    }
    d.editor.pool = pt_thread_pool_create(3);
    fixture_run(&d, "undo\nautoweight");
    assert_true(skin_farthest_move(&alone, &d) == 0);
    pt_thread_pool_destroy(d.editor.pool);
    skin_close(&own);
    skin_close(&alone);
    fixture_close(&d);
}

TEST(human_male_comes_within_a_hundredth_of_its_height_of_its_own_weights)
{
    const char *path = "../shared/models/gltf/human-male.glb";
    if (access(path, R_OK) != 0) {
        print_message("not checked: there is no %s\n", path);
        return;
    }
    fixture d;
    fixture_open(&d);
    fixture_run(&d,
                "open %s\nrotate upperarm_l z -60\nrotate lowerarm_l x -80\nrotate thigh_r x -60\n"
                "rotate calf_r x 70",
                path);
    skin_snapshot own;
    skin_open(&own, &d);
    fixture_run(&d, "weights assign pelvis 1\nautoweight");
    assert_true(skin_farthest_move(&own, &d) < 0.01F * 1.83F);
    skin_close(&own);
    fixture_close(&d);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bare_open_pipe_gets_the_weights_of_the_heat_equation),
        cmocka_unit_test(a_coat_follows_the_body_and_a_button_stays_whole),
        cmocka_unit_test(one_mesh_on_two_joints_is_left_alone_or_weighted_for_each),
        cmocka_unit_test(a_mesh_that_was_bound_in_another_pose_keeps_its_shape_and_its_morphs),
        cmocka_unit_test(tangles_get_valid_weights_and_do_not_move),
        cmocka_unit_test(neither_scale_nor_mirroring_nor_the_up_axis_matters),
        cmocka_unit_test(the_mannequin_bends_as_it_was_made_to_on_any_number_of_threads),
        cmocka_unit_test(human_male_comes_within_a_hundredth_of_its_height_of_its_own_weights),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
