/* MD5, fbx-extract sets, Pinocchio's rigs and MTL materials. */
#include <string.h>

#include "cli/info.h"
#include "support/file_fixture.h"

/* Z is up. The third vertex has five weights of 0.2, of which only the last is on the arm. */
static const char MD5_MESH[] =
    "MD5Version 10\ncommandline \"\"\nnumJoints 2\nnumMeshes 1\n"
    "joints {\n \"base\" -1 ( 0 0 0 ) ( 0 0 0 )\n \"arm\" 0 ( 0 0 1 ) ( 0 0 0 ) // base\n}\n"
    "mesh {\n shader \"\"\n numverts 3\n vert 0 ( 0 0 ) 0 1\n vert 1 ( 1 0 ) 1 1\n vert 2 ( 0 1 ) 2 5\n"
    " numtris 1\n tri 0 0 1 2\n numweights 7\n weight 0 0 1 ( 1 0 0 )\n weight 1 1 0.5 ( 0 0 1 )\n"
    " weight 2 0 0.2 ( 0 -3 0 )\n weight 3 0 0.2 ( 0 -3 0 )\n weight 4 0 0.2 ( 0 -3 0 )\n"
    " weight 5 0 0.2 ( 0 -3 0 )\n weight 6 1 0.2 ( 0 -3 -1 )\n}\n";

static const char MD5_ANIM[] =
    "MD5Version 10\ncommandline \"\"\nnumFrames 2\nnumJoints 2\nframeRate 2\nnumAnimatedComponents 1\n"
    "hierarchy {\n \"base\" -1 0 0\n \"arm\" 0 1 0\n}\n"
    "bounds {\n ( 0 0 0 ) ( 1 1 1 )\n ( 0 0 0 ) ( 1 1 1 )\n}\n"
    "baseframe {\n ( 0 0 0 ) ( 0 0 0 )\n ( 0 0 1 ) ( 0 0 0 )\n}\nframe 0 {\n 0\n}\nframe 1 {\n 1\n}\n";

static const char TRIANGLE[] = "v 1 0 0\nv 0 1.5 0\nv 0 3 0\nf 1 2 3\n";
static const char INPUT[] = "# by hand\nMESH my body.obj skin.txt\nTEXTURE\nSKELETON bend_skel.txt\n";
static const char SKIN[] = "3 3 1\n1 0 1\n1 1 1\n1 2 1\n";
static const char HIERARCHY[] = "3\n0 -1 EULER_XYZ the base\n1 0 EULER_XYZ middle\n2 1 EULER_XYZ tip\n";

/* The middle joint turns a quarter about Z. In the last frame the tip is nowhere. */
#define BEND_ROWS                                   \
    "0 0 0 1 0 0 0  0 0 0 1 0 1 0  0 0 0 1 0 2 0\n" \
    "0 0 0 1 0 0 0  0 0 0 1 0 1 0  0 0 0 1 0 2 0\n" \
    "0 0 0 1 0 0 0  0 0 .70711 .70711 0 1 0  0 0 .70711 .70711 -1 1 0\n"
static const char BEND[] = "2 3\n" BEND_ROWS;
static const char WILD_BEND[] = "3 3\n" BEND_ROWS "0 0 0 1 0 0 0  0 0 0 1 0 1 0  0 0 0 1 8e27 2 0\n";

static const char PINOCCHIO_JOINTS[] = "0 0 0 0 -1\n1 0 1 0 0\n2 0 3 0 1\n";
static const char PINOCCHIO_WEIGHTS[] = "1 0\n0 1\n\n0 1\n";

static const char PAINTED[] = "mtllib C:\\Users\\me\\Paint.MTL\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n"
                              "usemtl red glass\nf 1 2 3\nusemtl pictured\nf 1/1 3/1 2/1\n";
static const char PAINT[] =
    "newmtl red glass\r\nKD 1 0 0\r\nd 0.5\r\nnewmtl pictured\r\nmap_Kd -s 1 1 1 ..\\Dot.TGA";

static folder_path extract_set(const char *clip, bool with_tree)
{
    return folder_with((const char *[]){"input.txt", INPUT, "my body.obj", TRIANGLE, "skin.txt", SKIN,
                                        "bend_skel.txt", clip, with_tree ? "bend_hierarchy.txt" : NULL,
                                        HIERARCHY, NULL});
}

TEST(an_md5_stands_upright_and_every_weight_counts)
{
    const folder_path work =
        folder_with((const char *[]){"a.bin", MD5_MESH, "slide.md5anim", MD5_ANIM, NULL});
    fixture at;
    fixture_open_file(&at, &work, "a.bin");
    assert_true(fixture_has_vertex(&at, &work, (pt_vec3){0, 0, 3}));
    fixture_run(&at, "import %s\naction slide\ntime 0.5", folder_file(&work, "slide.md5anim").text);
    assert_vec3_near(fixture_head(&at, "arm"), 1e-5, (pt_vec3){1, 1, 0});
    assert_true(fixture_has_vertex(&at, &work, (pt_vec3){0.2F, 0, 3}));
    assert_true(fixture_has_vertex(&at, &work, (pt_vec3){1, 0, 0}));
    fixture_close(&at);
    folder_remove(&work);
}

TEST(an_extracted_set_moves_alike_with_or_without_its_hierarchy)
{
    for (int with_tree = 0; with_tree < 2; with_tree++) {
        const folder_path work = extract_set(BEND, with_tree);
        fixture at;
        fixture_open_file(&at, &work, "input.txt");
        const pt_bone *bones = pt_editor_object(&at.editor)->armature->bones;
        assert_int_equal(bones[2].parent, 1);
        assert_int_equal(strcmp(bones[0].name, "the base") == 0, with_tree);
        fixture_run(&at, "action bend\ntime 1");
        assert_true(fixture_has_vertex(&at, &work, (pt_vec3){-2, 1, 0}));
        assert_true(fixture_has_vertex(&at, &work, (pt_vec3){1, 0, 0}));
        fixture_close(&at);
        folder_remove(&work);
    }
}

TEST(an_extracted_joint_that_is_nowhere_is_put_back)
{
    const folder_path work = extract_set(WILD_BEND, true);
    fixture at;
    fixture_open_file(&at, &work, "bend_skel.txt");
    fixture_run(&at, "action bend\ntime 1");
    assert_vec3_near(fixture_head(&at, "tip"), 1e-4, (pt_vec3){0, 2, 0});
    fixture_close(&at);
    folder_remove(&work);
}

TEST(a_pinocchio_weight_follows_the_bone_that_ends_at_its_joint)
{
    const folder_path work = folder_with((const char *[]){
        "man.OBJ", TRIANGLE, "skeleton.out", PINOCCHIO_JOINTS, "attachment.out", PINOCCHIO_WEIGHTS, NULL});
    fixture at;
    fixture_open_file(&at, &work, "man.OBJ");
    const pt_bone *bones = pt_editor_object(&at.editor)->armature->bones;
    int middle = 0;
    while (fixture_head(&at, bones[middle].name).y < 0.5F) {
        middle++;
    }
    fixture_run(&at, "rotate \"%s\" z 90", bones[middle].name);
    assert_true(fixture_has_vertex(&at, &work, (pt_vec3){-2, 1, 0}));
    assert_true(fixture_has_vertex(&at, &work, (pt_vec3){1, 0, 0}));
    fixture_close(&at);
    folder_remove(&work);
}

TEST(joints_are_listed_under_their_parents_whatever_the_files_order)
{
    const folder_path work = folder_with(
        (const char *[]){"bend_skel.txt", "0 4\n0 0 0 1 0 0 0  0 0 0 1 1 0 0  0 0 0 1 0 1 0  0 0 0 1 2 0 0\n",
                         "bend_hierarchy.txt", "4\n0 -1 X top\n1 0 X arm\n2 0 X leg\n3 1 X hand\n", NULL});
    fixture at;
    fixture_open_file(&at, &work, "bend_skel.txt");
    pt_buffer text = {0};
    pt_info_write_text(at.editor.document, &text);
    assert_contains(pt_buffer_text(&text), "    arm\n      hand\n    leg\n");
    pt_buffer_release(&text);
    fixture_close(&at);
    folder_remove(&work);
}

TEST(materials_and_pictures_are_found_despite_another_machines_paths)
{
    static const uint8_t DOT[] = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 255, 0, 0};
    const folder_path work = folder_with((const char *[]){"a.obj", PAINTED, "paint.mtl", PAINT, NULL});
    folder_write(&work, "dot.tga", DOT, sizeof DOT);
    fixture at;
    fixture_open_file(&at, &work, "a.obj");
    const pt_surface *surfaces = pt_editor_object(&at.editor)->bindings->mesh->surfaces;
    assert_int_equal(pt_count(surfaces), 2);
    assert_vec3_near(surfaces[1].material->colour, 0, (pt_vec3){1, 0, 0});
    assert_near(surfaces[1].material->alpha, 0.5, 0);
    assert_int_equal(surfaces[1].material->alpha_mode, PT_ALPHA_BLEND);
    assert_non_null(surfaces[0].material->colour_map.image);
    fixture_close(&at);
    folder_remove(&work);
}

PROPERTY_TEST(any_cut_or_changed_byte_gives_a_sound_document_or_an_error)
{
    const folder_path work = extract_set(BEND, true);
    assert_true(damage_file(&work, "a.md5mesh", "a.md5mesh", MD5_MESH) > 300);
    assert_true(damage_file(&work, "a.md5anim", "a.md5anim", MD5_ANIM) > 200);
    assert_true(damage_file(&work, "input.txt", "input.txt", INPUT) > 50);
    assert_true(damage_file(&work, "input.txt", "skin.txt", SKIN) > 20);
    assert_true(damage_file(&work, "input.txt", "bend_skel.txt", BEND) > 100);
    assert_true(damage_file(&work, "input.txt", "bend_hierarchy.txt", HIERARCHY) > 20);

    /* Without its rig or its materials, a mesh still opens. */
    folder_write(&work, "attachment.out", PINOCCHIO_WEIGHTS, strlen(PINOCCHIO_WEIGHTS));
    folder_write(&work, "a.obj", PAINTED, strlen(PAINTED));
    assert_int_equal(damage_file(&work, "my body.obj", "skeleton.out", PINOCCHIO_JOINTS), 0);
    assert_int_equal(damage_file(&work, "my body.obj", "attachment.out", PINOCCHIO_WEIGHTS), 0);
    assert_int_equal(damage_file(&work, "a.obj", "paint.mtl", PAINT), 0);
    folder_remove(&work);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_md5_stands_upright_and_every_weight_counts),
        cmocka_unit_test(an_extracted_set_moves_alike_with_or_without_its_hierarchy),
        cmocka_unit_test(an_extracted_joint_that_is_nowhere_is_put_back),
        cmocka_unit_test(a_pinocchio_weight_follows_the_bone_that_ends_at_its_joint),
        cmocka_unit_test(joints_are_listed_under_their_parents_whatever_the_files_order),
        cmocka_unit_test(materials_and_pictures_are_found_despite_another_machines_paths),
        cmocka_unit_test(any_cut_or_changed_byte_gives_a_sound_document_or_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
