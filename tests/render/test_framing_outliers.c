/* What strays from a body is no part of its picture: a root left behind, a control, or a part parked far
 * away.
 */
#include "support/fbx_fixture.h"
#include "support/shell.h"

static int export_skeleton(void **state)
{
    enter_scratch_folder(state);
    shell_ok("posetty export -e 'action wave' -o plain.bvh");
    return 0;
}

static void assert_same_picture(const char *first, const char *second)
{
    shell_ok("posetty render %s --size 64x64 -o a.png && posetty render %s --size 64x64 -o b.png && cmp "
             "a.png b.png",
             first, second);
}

TEST(a_joint_that_is_no_part_of_the_body_is_neither_drawn_nor_framed)
{
    assert_same_picture("plain.bvh", "plain.bvh -e 'bone add ik_hand 3 0 0 3 2 0' -e 'select Head'");
}

TEST(a_marker_on_the_head_has_no_rod_of_its_own)
{
    assert_same_picture("plain.bvh -e 'bone add top 0 1.9 0 0 2 0 parent=Head'",
                        "plain.bvh -e 'bone add top 0 1.9 0 0.2 1.9 0 parent=Head'");
}

/* A gun of three joints, whose bullet is a fourth. Without a mesh on that, nothing strays. */
static void write_gun(const char *path, bool has_bullet)
{
    fbx_scene scene = {0};
    const int grip = fbx_add(&scene, FBX_ROOT, "Model::grip/LimbNode", "");
    fbx_add_mesh(&scene, grip, "Model::gun/Mesh", "", FBX_TRIANGLE);
    fbx_add(&scene, grip, "Model::hammer/LimbNode", FBX_PROPERTIES(FBX_AT(0, 1, 0)));
    fbx_add(&scene, grip, "Model::barrel/LimbNode", FBX_PROPERTIES(FBX_AT(1, 0, 0)));
    const int bullet = fbx_add(&scene, grip, "Model::bullet/LimbNode", FBX_PROPERTIES(FBX_AT(0, -400, 0)));
    if (has_bullet) {
        fbx_add_mesh(&scene, bullet, "Model::lead/Mesh", "", FBX_TRIANGLE);
    }
    pt_buffer bytes = {0};
    fbx_encode(&scene, FBX_BINARY, &bytes);
    folder_write(&(folder_path){"."}, path, bytes.bytes, bytes.size);
    pt_buffer_release(&bytes);
    fbx_release(&scene);
}

TEST(a_part_that_is_parked_far_away_is_not_framed)
{
    write_gun("loaded.fbx", true);
    write_gun("empty.fbx", false);
    assert_same_picture("loaded.fbx --style flat --ground off", "empty.fbx --style flat --ground off");
}

TEST(a_sheet_names_each_row_after_its_own_action)
{
    write_gun("gun.fbx", true);
    shell_ok("posetty run gun.fbx -e 'action new fire' -e 'key 0' -e 'key 1' -e 'save gun.posetty'");
    shell_ok("posetty run -e 'action wave' -e 'import gun.posetty' -e 'save both.posetty'");
    shell_ok("posetty render both.posetty --sheet 1 --action all --fps 1 --size 8x8 -o sheet.png");
    assert_string_equal(shell_ok("grep -o '\"fire/0\":' sheet.json"), "\"fire/0\":\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_joint_that_is_no_part_of_the_body_is_neither_drawn_nor_framed),
        cmocka_unit_test(a_marker_on_the_head_has_no_rod_of_its_own),
        cmocka_unit_test(a_part_that_is_parked_far_away_is_not_framed),
        cmocka_unit_test(a_sheet_names_each_row_after_its_own_action),
    };
    return cmocka_run_group_tests(tests, export_skeleton, leave_scratch_folder);
}
