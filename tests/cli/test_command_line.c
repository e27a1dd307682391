/* The contract of the command line: order, exit status and messages. */
#include <cjson/cJSON.h>
#include <string.h>

#include "support/shell.h"

static void check_failure(const char *arguments, int status, const char *words)
{
    const shell_result *ran = shell("posetty %s", arguments);
    assert_contains(ran->err, words);
    assert_int_equal(ran->status, status);
    assert_string_equal(ran->out, "");
    assert_string_equal(strchr(ran->err, '\n'), "\n");
}

TEST(wrong_usage_gets_one_line_and_status_2)
{
    check_failure("render --szie 4x4 -o a.png", 2, "did you mean --size?");
    check_failure("rendr -o a.png", 2, "did you mean \"render\"?");
    check_failure("render", 2, "-o out.gif");
    check_failure("render -o", 2, "-o needs a value");
    check_failure("render -o a.jpg", 2, ".png, .gif or .mp4");
    check_failure("render -o a.png --frames 0:5", 2, "holds one frame");
    check_failure("render -o a.gif --frames 5:2", 2, "\"5:2\"");
    check_failure("render -o a.png --size 0x10", 2, "--size must be");
    check_failure("render -o a.png --size 99999x10", 2, "16384");
    check_failure("render -o a.png --aa 3", 2, "1 or 4");
    check_failure("render -o a.png --time nan", 2, "--time must be");
    check_failure("render -o a.png --background reddish", 2, "#rrggbb");
    check_failure("render -o a.png --turntable=1", 2, "takes no value");
    check_failure("run --threads 0", 2, "from 1");
    check_failure("-o a.gif", 2, "posetty render");
    check_failure("export -o a.stl", 2, ".obj");
}

TEST(failures_get_one_line_and_status_1)
{
    shell_ok("echo hello >text.glb; mkdir folder.glb");
    check_failure("info missing.glb", 1, "missing.glb: cannot open: No such file");
    check_failure("info text.glb", 1, "text.glb: it starts neither");
    check_failure("info folder.glb", 1, "folder.glb");
    check_failure("run --action wav", 1, "did you mean \"wave\"?");
    check_failure("run -e 'select LeftHnad'", 1, "did you mean \"LeftHand\"?");
    check_failure("run -e 'nugde x 1'", 1, "did you mean \"nudge\"?");
    check_failure("run -e 'render a.jpg'", 1, ".png, .gif or .mp4");
    check_failure("run -s missing.txt", 1, "missing.txt");
    check_failure("render --size 8x8 -o nowhere/a.png", 1, "nowhere/a.png");
    check_failure("render --size 8x8 -o - >/dev/full", 1, "No space");
    check_failure("", 1, "posetty render");
}

TEST(the_first_failing_command_stops_a_script_and_its_output)
{
    const shell_result *ran =
        shell("echo old >a.obj; printf '# fine\\nreset\\nik Head 1 2\\nprint joints\\n' >s; "
              "posetty export -s s -o a.obj");
    assert_int_equal(ran->status, 1);
    assert_contains(ran->err, "s:3: usage: ik JOINT X Y Z");
    assert_string_equal(ran->out, "");
    assert_string_equal(shell_ok("cat a.obj"), "old\n");
}

TEST(options_apply_before_commands_which_keep_their_order)
{
    shell_ok("echo 'rotate Head y 40' | posetty run -e 'rotate Head x 30' -s - -e 'print joints' --time 0.5 "
             "--action 0 >first");
    shell_ok("posetty run -e 'action wave' -e 'time 0.5' -e 'rotate Head x 30' -e 'rotate Head y 40' -e "
             "'print joints' >second");
    shell_ok("posetty run -e 'action wave' -e 'time 0.5' -e 'rotate Head y 40' -e 'rotate Head x 30' -e "
             "'print joints' >third");
    shell_ok("cmp first second && ! cmp first third");
}

TEST(scripts_are_read_as_people_save_them)
{
    shell_ok("printf 'select Head\\nnudge z 0.1\\nprint joints\\n' >clean; posetty run -s clean >wanted");
    shell_ok("printf '\\357\\273\\277# note\\r\\n\\r\\n\\tSELECT \"Head\"  # it\\r\\nnudge\\tZ +.1\\rprint "
             "joints' >odd; posetty run -s odd | cmp - wanted");
    shell_ok("printf '\\377\\376r\\0e\\0' >wide");
    check_failure("run -s wide", 1, "UTF-16");
    check_failure("run -e 'nudge z 0,1'", 1, "decimals take a point");
}

TEST(a_script_may_come_through_a_pipe)
{
    assert_contains(shell_ok("echo 'print poses' | posetty run -s /dev/stdin"), "poses");
}

TEST(a_save_that_fails_leaves_the_old_document_whole)
{
    shell_ok("mkdir saves; posetty run -e key -e 'save saves/a.posetty'; cp saves/a.posetty before");
    const shell_result *ran = shell("ulimit -f 100; posetty run -e 'save saves/a.posetty'");
    assert_int_equal(ran->status, 1);
    assert_contains(ran->err, "saves/a.posetty: cannot write: File too large");
    assert_string_equal(shell_ok("cmp before saves/a.posetty; ls -A saves"), "a.posetty\n");
    check_failure("run -e 'save nowhere/a.posetty'", 1, "nowhere/a.posetty: cannot write: No such file");
}

TEST(the_skinning_option_reaches_the_mesh_and_is_saved)
{
    /* An OBJ names its MTL, so the files to compare are written under one name. */
    shell_ok("echo 'rotate LeftLowerArm x 150' >twist; for s in lbs dqs; do "
             "posetty export -s twist --skinning $s -o posed.obj && mv posed.obj $s.obj; done");
    shell_ok("posetty export -s twist --skinning dqs -o twist.posetty; posetty export twist.posetty -o "
             "posed.obj; cmp dqs.obj posed.obj");
    shell_ok("posetty export twist.posetty --skinning lbs -o posed.obj; cmp lbs.obj posed.obj && ! cmp "
             "lbs.obj dqs.obj");
    check_failure("run --skinning fast", 2, "lbs|dqs");
}

TEST(info_lists_meshes_joints_and_actions)
{
    assert_contains(shell_ok("posetty info"), "\n    Hips  (root)\n      Spine\n");
    cJSON *info = cJSON_Parse(shell_ok("posetty info @mannequin --json"));
    const cJSON *action = cJSON_GetObjectItem(info, "actions")->child;
    assert_int_equal(cJSON_GetArraySize(cJSON_GetObjectItem(info, "joints")), 56);
    assert_true(cJSON_GetObjectItem(cJSON_GetObjectItem(info, "meshes")->child, "triangles")->valueint >=
                10000);
    assert_string_equal(cJSON_GetObjectItem(action, "name")->valuestring, "wave");
    assert_near(cJSON_GetObjectItem(action, "duration")->valuedouble, 2, 1e-6);
    cJSON_Delete(info);
}

TEST(likely_slips_get_a_hint)
{
    check_failure("run -e 'size 40x40'", 1, "`set size WxH`");
    assert_contains(shell_ok("posetty help"), "--frames");
}

TEST(help_and_version_go_to_standard_output)
{
    assert_contains(shell_ok("posetty render --help"), "--background COLOUR|none");
    assert_contains(shell_ok("posetty --version"), "posetty 0.");
    assert_contains(shell_ok("posetty run -e 'help nudge'"), "nudge x|y|z DISTANCE");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_usage_gets_one_line_and_status_2),
        cmocka_unit_test(failures_get_one_line_and_status_1),
        cmocka_unit_test(the_first_failing_command_stops_a_script_and_its_output),
        cmocka_unit_test(options_apply_before_commands_which_keep_their_order),
        cmocka_unit_test(scripts_are_read_as_people_save_them),
        cmocka_unit_test(a_script_may_come_through_a_pipe),
        cmocka_unit_test(a_save_that_fails_leaves_the_old_document_whole),
        cmocka_unit_test(the_skinning_option_reaches_the_mesh_and_is_saved),
        cmocka_unit_test(info_lists_meshes_joints_and_actions),
        cmocka_unit_test(likely_slips_get_a_hint),
        cmocka_unit_test(help_and_version_go_to_standard_output),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
