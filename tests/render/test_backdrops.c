/* The mannequin, rigged and bare, among sky domes, sky boxes and floors. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "io/import.h"
#include "ops/rest_measurements.h"
#include "support/gltf_file.h"
#include "support/shell.h"

enum { SEGMENTS = 12 };

/* The others append a mesh to an OBJ file, which starts as a copy of this one. */
static FILE *start_obj(const char *copied)
{
    shell_ok("cp %s scene.obj", copied);
    return fopen("scene.obj", "a");
}

static void add_quad(FILE *obj, const pt_vec3 corners[4])
{
    for (int i = 0; i < 4; i++) {
        fprintf(obj, "v %g %g %g\n", (double)corners[i].x, (double)corners[i].y, (double)corners[i].z);
    }
    fputs("f -4 -3 -2 -1\n", obj);
}

static void add_floor(FILE *obj, float reach)
{
    fputs("o floor\n", obj);
    add_quad(obj,
             (pt_vec3[]){{-reach, 0, -reach}, {-reach, 0, reach}, {reach, 0, reach}, {reach, 0, -reach}});
}

static void add_box(FILE *obj, pt_vec3 centre, float reach, bool as_six_meshes)
{
    for (int side = 0; side < 6; side++) {
        if (side == 0 || as_six_meshes) {
            fprintf(obj, "o box%d\n", side);
        }
        const pt_vec3 middle = pt_vec3_mul_add(centre, pt_vec3_axis(side / 2), side % 2 ? reach : -reach);
        pt_vec3 corners[4];
        for (int i = 0; i < 4; i++) {
            corners[i] = pt_vec3_mul_add(middle, pt_vec3_axis((side / 2 + 1) % 3), i < 2 ? reach : -reach);
            corners[i] =
                pt_vec3_mul_add(corners[i], pt_vec3_axis((side / 2 + 2) % 3), i % 3 ? reach : -reach);
        }
        add_quad(obj, corners);
    }
}

static pt_vec3 on_sphere(float radius, int ring, int segment)
{
    const float down = (float)PT_PI * (float)ring / SEGMENTS;
    const float around = 2 * (float)PT_PI * (float)segment / SEGMENTS;
    return pt_vec3_scale((pt_vec3){sinf(down) * cosf(around), cosf(down), sinf(down) * sinf(around)}, radius);
}

static void add_dome(FILE *obj, float radius, int rings)
{
    fputs("o dome\n", obj);
    for (int ring = 0; ring < rings; ring++) {
        for (int i = 0; i < SEGMENTS; i++) {
            add_quad(obj, (pt_vec3[]){on_sphere(radius, ring, i), on_sphere(radius, ring + 1, i),
                                      on_sphere(radius, ring + 1, i + 1), on_sphere(radius, ring, i + 1)});
        }
    }
}

/* The first letter of each binding's kind of backdrop, but "c" for scenery. */
static void assert_kinds(const pt_document *document, const char *wanted)
{
    char found[64] = "";
    for (int i = 0; i < pt_count(document->objects->bindings); i++) {
        found[i] = "ngcs"[document->objects->bindings[i].backdrop];
    }
    assert_string_equal(found, wanted);
}

static void finish_obj(FILE *obj, const char *wanted)
{
    pt_error error;
    const pt_document *document = NULL;
    fclose(obj);
    assert_ok(pt_load("scene.obj", &(pt_load_options){0}, &document, &error));
    assert_kinds(document, wanted);
    pt_block_release(document);
}

static void assert_same_picture(const char *first, const char *second, const char *options)
{
    shell_ok("posetty render %s %s --size 64x64 -o a.png && posetty render %s %s --size 64x64 -o b.png && "
             "cmp a.png b.png",
             first, options, second, options);
}

static int export_mannequin(void **state)
{
    enter_scratch_folder(state);
    shell_ok("posetty export -o bare.obj && : >empty.obj");
    return 0;
}

TEST(a_sky_of_any_shape_leaves_the_picture_as_it_was)
{
    static const char *const KINDS[] = {"ns", "ns", "ns", "nssssss"};
    for (int i = 0; i < PT_COUNT_OF(KINDS); i++) {
        FILE *obj = start_obj("bare.obj");
        if (i < 2) {
            add_dome(obj, i == 0 ? 500 : 4, i == 0 ? SEGMENTS : SEGMENTS / 2);
        } else {
            add_box(obj, (pt_vec3){1, 2, 3}, 50, i == 3);
        }
        finish_obj(obj, KINDS[i]);
        assert_same_picture("bare.obj", "scene.obj", "");
    }
}

TEST(a_huge_floor_is_drawn_but_not_framed_and_all_is_saved_and_exported)
{
    FILE *obj = start_obj("bare.obj");
    add_floor(obj, 100);
    add_dome(obj, 100, SEGMENTS / 2);
    finish_obj(obj, "ngs");
    shell_ok("posetty export scene.obj -o scene.posetty && posetty export scene.posetty -o scene.glb");
    assert_same_picture("bare.obj", "scene.posetty", "--ground off --style toon");
    assert_same_picture("scene.obj", "scene.glb", "");
    assert_contains(shell_ok("posetty info scene.glb"), "triangles, taken for sky");

    shell_ok("posetty render scene.obj --size 64x64 --background none -o a.png");
    pt_picture picture = read_png("a.png");
    assert_int_equal(picture.pixels[63 * 64].a, 255);
    pt_picture_release(&picture);
}

TEST(a_round_body_that_follows_a_joint_is_no_sky)
{
    shell_ok("posetty export -e 'object add ball on=Hips' -e 'object scale 200' -o round.glb");
    pt_error error;
    const pt_document *document = NULL;
    assert_ok(pt_load("round.glb", &(pt_load_options){0}, &document, &error));
    assert_kinds(document, "nn");
    pt_block_release(document);
}

TEST(a_skeleton_is_fitted_to_the_character_alone)
{
    FILE *obj = start_obj("bare.obj");
    add_floor(obj, 100);
    finish_obj(obj, "ng");
    shell_ok("for f in bare scene; do posetty export $f.obj -e fit -e 'rotate Hips x 40' -o "
             "$f.posetty; done");
    assert_same_picture("bare.posetty", "scene.posetty", "--ground off");
}

TEST(plain_scenes_and_props_have_no_backdrop)
{
    FILE *obj = start_obj("empty.obj"); /* a crate on a wide floor */
    add_floor(obj, 20);
    add_box(obj, (pt_vec3){0, 0.5F, 0}, 0.5F, false);
    finish_obj(obj, "nn");

    obj = start_obj("empty.obj"); /* a stray face in a crate */
    add_floor(obj, 0.1F);
    add_box(obj, (pt_vec3){0, 0, 0}, 5, false);
    finish_obj(obj, "nn");

    obj = start_obj("bare.obj"); /* a statue on its base */
    add_floor(obj, 3);
    finish_obj(obj, "nn");

    obj = start_obj("bare.obj"); /* a figure at a house's wall */
    add_box(obj, (pt_vec3){0, 10, -9.9F}, 10, false);
    finish_obj(obj, "nn");

    obj = start_obj("bare.obj"); /* one on its roof */
    add_box(obj, (pt_vec3){0, -10, 0}, 10, false);
    finish_obj(obj, "nn");
}

/* Two joints move a triangle that is 1 in every direction. Mesh 1 is a level square from -1 to 1. */
static void load_rig_with(gltf_file *file, const char *nodes)
{
    char body[1024];
    gltf_add_triangle(file);
    gltf_add(file, GLTF_U8, 4, false, GLTF_ARRAY(uint8_t, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0));
    gltf_add_floats(file, 4, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    gltf_add_floats(file, 3, -1, 0, -1, -1, 0, 1, 1, 0, -1, 1, 0, 1);
    snprintf(body, sizeof body,
             "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}}]},"
             "{'primitives':[{'mode':5,'attributes':{'POSITION':3}}]},{'primitives':[{'attributes':{'"
             "POSITION':0}}]}],"
             "'skins':[{'joints':[0,1]}],'nodes':[{'children':[1]},{},{'mesh':0,'skin':0},%s]",
             nodes);
    gltf_load(file, body);
}

TEST(a_rig_on_a_floor_keeps_its_size_and_what_is_near_it)
{
    pt_error error;
    gltf_file file = {0};
    load_rig_with(
        &file,
        "{'mesh':1,'scale':[4,1,4]},{'mesh':2,'translation':[3,5,0]},{'mesh':2,'translation':[0.5,0,0]}");
    assert_kinds(file.document, "ngcn");
    pt_box box;
    assert_ok(pt_object_rest_bounds(file.document, 0, &box, &error));
    assert_vec3_near(box.low, 0, (pt_vec3){0, 0, 0});
    assert_vec3_near(box.high, 0, (pt_vec3){1.5F, 1, 1});
    gltf_release(&file);
}

TEST(a_rig_high_over_a_floor_is_only_a_part_of_its_scene)
{
    gltf_file file = {0};
    load_rig_with(&file, "{'mesh':1,'scale':[9,1,9],'translation':[0,-6,0]},{'mesh':2,'scale':[1,6,1],'"
                         "translation':[0,-6,0]}");
    assert_kinds(file.document, "nnn");
    gltf_release(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sky_of_any_shape_leaves_the_picture_as_it_was),
        cmocka_unit_test(a_huge_floor_is_drawn_but_not_framed_and_all_is_saved_and_exported),
        cmocka_unit_test(a_round_body_that_follows_a_joint_is_no_sky),
        cmocka_unit_test(a_skeleton_is_fitted_to_the_character_alone),
        cmocka_unit_test(plain_scenes_and_props_have_no_backdrop),
        cmocka_unit_test(a_rig_on_a_floor_keeps_its_size_and_what_is_near_it),
        cmocka_unit_test(a_rig_high_over_a_floor_is_only_a_part_of_its_scene),
    };
    return cmocka_run_group_tests(tests, export_mannequin, leave_scratch_folder);
}
