/* The files beside an OBJ: Pinocchio's rig, and materials under another machine's paths. */
#include "support/file_fixture.h"

static const char TRIANGLE[] = "v 1 0 0\nv 0 1.5 0\nv 0 3 0\nf 1 2 3\n";

static const char PINOCCHIO_JOINTS[] = "0 0 0 0 -1\n1 0 1 0 0\n2 0 3 0 1\n";
static const char PINOCCHIO_WEIGHTS[] = "1 0\n0 1\n\n0 1\n";

static const char PAINTED[] = "mtllib C:\\Users\\me\\Paint.MTL\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n"
                              "usemtl red glass\nf 1 2 3\nusemtl pictured\nf 1/1 3/1 2/1\n";
static const char PAINT[] =
    "newmtl red glass\r\nKD 1 0 0\r\nd 0.5\r\nnewmtl pictured\r\nmap_Kd -s 1 1 1 ..\\Dot.TGA";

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

PROPERTY_TEST(a_mesh_still_opens_with_a_damaged_rig_or_damaged_materials)
{
    const folder_path work = folder_with((const char *[]){"my body.obj", TRIANGLE, "attachment.out",
                                                          PINOCCHIO_WEIGHTS, "a.obj", PAINTED, NULL});
    assert_int_equal(damage_file(&work, "my body.obj", "skeleton.out", PINOCCHIO_JOINTS), 0);
    assert_int_equal(damage_file(&work, "my body.obj", "attachment.out", PINOCCHIO_WEIGHTS), 0);
    assert_int_equal(damage_file(&work, "a.obj", "paint.mtl", PAINT), 0);
    folder_remove(&work);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pinocchio_weight_follows_the_bone_that_ends_at_its_joint),
        cmocka_unit_test(materials_and_pictures_are_found_despite_another_machines_paths),
        cmocka_unit_test(a_mesh_still_opens_with_a_damaged_rig_or_damaged_materials),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
