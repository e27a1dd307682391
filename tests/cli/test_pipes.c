/* Models that come from standard input, from <(...) and from named pipes. */
#include "support/terminal.h"

static int export_models(void **state)
{
    if (enter_scratch_folder(state) != 0) {
        return -1;
    }
    shell_ok("posetty export --action wave --fps 2 -o wave.bvh && for ending in glb obj posetty; do "
             "posetty export @chair -o chair.$ending || exit; done");
    return 0;
}

static void check_failure(const char *line, int status, const char *words)
{
    const shell_result *ran = shell("%s", line);
    assert_contains(ran->err, words);
    assert_int_equal(ran->status, status);
}

TEST(a_piped_model_gives_the_picture_that_its_file_does)
{
    shell_ok("for file in chair.glb chair.obj chair.posetty wave.bvh; do "
             "posetty render $file --size 32x32 -o - >wanted && "
             "cat $file | posetty render - --outside-buffers --size 32x32 -o - | cmp - wanted || exit; done");
}

TEST(any_file_of_the_command_line_may_be_a_pipe)
{
    shell_ok("posetty run @mannequin wave.bvh --time 1 -e 'print joints' >wanted");
    shell_ok(
        "bash -c '\"$POSETTY\" run @mannequin <(cat wave.bvh) --time 1 -e \"print joints\"' | cmp - wanted");
    shell_ok("cat wave.bvh | posetty run @mannequin /dev/stdin --time 1 -e 'print joints' | cmp - wanted");
    shell_ok("cat wave.bvh | posetty run -e 'import -' -e 'time 1' -e 'print joints' | cmp - wanted");
    shell_ok("mkfifo named && { timeout 60 cp wave.bvh named & } && "
             "posetty run @mannequin named --time 1 -e 'print joints' | cmp - wanted");
    assert_contains(shell_ok("posetty info - <wave.bvh"), "0  standard input:");
}

TEST(an_array_is_recognised_in_a_pipe_whatever_holds_it)
{
    shell_ok(
        "posetty run wave.bvh -e 'print joints' >joints.json && /usr/bin/python3 - <<'END'\n"
        "import json, pickle, numpy\n"
        "places = {joint['name']: joint['position'] for joint in json.load(open('joints.json'))['joints']}\n"
        "names = ('Hips ?UpperLeg Spine ?LowerLeg Chest ?Foot UpperChest ?Toes Neck ?Shoulder Head '\n"
        "         '?UpperArm ?LowerArm ?Hand').split()\n"
        "pose = [places[name.replace('?', side)] for name in names\n"
        "        for side in (['Left', 'Right'] if '?' in name else [''])]\n"
        "motion = numpy.array([numpy.add(pose, [0, 0, frame / 10]) for frame in range(5)])\n"
        "numpy.save('a.npy', motion)\n"
        "numpy.savez_compressed('a.npz', joints=motion)\n"
        "pickle.dump({'joints': motion.tolist()}, open('a.pkl', 'wb'))\n"
        "END");
    shell_ok("posetty run a.npy --time 0.1 -e 'print joints' >wanted && gzip -k a.npy && "
             "for file in a.npy a.npy.gz a.npz a.pkl; do "
             "cat $file | posetty run - --time 0.1 -e 'print joints' | cmp - wanted || exit; done");
}

TEST(a_pipe_that_cannot_be_used_says_why)
{
    check_failure("true | posetty info -", 1, "standard input: nothing came through it");
    check_failure("echo words | posetty info -", 1, "standard input: not a model");
    check_failure("posetty info - - <wave.bvh", 2, "only one file or script");
    check_failure("posetty run - -s - <wave.bvh", 2, "only one file or script");
    check_failure("posetty info /dev/null", 1, "is not a regular file");
}

TEST(a_piped_model_reads_no_other_file_unless_it_is_allowed_to)
{
    shell_ok("printf 'mtllib red.mtl\\nv 0 0 0\\nv 1 0 0\\nv 0 1 0\\nusemtl m\\nf 1 2 3\\n' >red.obj && "
             "printf 'newmtl m\\nKd 1 0 0\\n' >red.mtl");
    check_failure("posetty info - <red.obj", 0, "a piped model has no folder; --outside-buffers");
    assert_string_equal(shell("posetty info - --outside-buffers <red.obj")->err, "");
}

TEST(a_pipe_in_a_folder_does_not_stall_the_batch)
{
    shell_ok("mkdir folder && mkfifo folder/a.glb && cp chair.glb folder/b.glb");
    check_failure("timeout 60 \"$POSETTY\" render --each folder --size 16x16 -o 'out/{name}.png'", 1,
                  "folder/a.glb: a pipe can be read only if the command line names it");
    shell_ok("test -s out/b.png");
}

TEST(a_file_that_is_redirected_in_and_then_replaced_is_backed_up)
{
    shell_ok("mkdir own && cp chair.glb own/a.glb && posetty export - -e 'object add box' -o own/a.glb "
             "<own/a.glb");
    shell_ok("for file in own/*; do cmp -s $file chair.glb && exit; done; false");
}

TEST(the_poser_takes_its_keys_from_the_terminal_after_a_piped_model)
{
    terminal term;
    terminal_start(&term, (terminal_traits){.columns = 120, .rows = 30}, "posetty - <wave.bvh");
    terminal_wait_for(&term, "RightHand");
    terminal_expect(&term, ":open -\r", "a pipe can be read only");
    terminal_type(&term, ":q\r");
    assert_int_equal(terminal_finish(&term), 0);
    terminal_close(&term);
}

TEST(a_terminal_is_not_waited_on_for_a_model)
{
    terminal term;
    terminal_start(&term, (terminal_traits){0}, "posetty info -");
    assert_int_equal(terminal_finish(&term), 1);
    assert_contains(terminal_text(&term), "standard input is a terminal");
    terminal_close(&term);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_piped_model_gives_the_picture_that_its_file_does),
        cmocka_unit_test(any_file_of_the_command_line_may_be_a_pipe),
        cmocka_unit_test(an_array_is_recognised_in_a_pipe_whatever_holds_it),
        cmocka_unit_test(a_pipe_that_cannot_be_used_says_why),
        cmocka_unit_test(a_piped_model_reads_no_other_file_unless_it_is_allowed_to),
        cmocka_unit_test(a_pipe_in_a_folder_does_not_stall_the_batch),
        cmocka_unit_test(a_file_that_is_redirected_in_and_then_replaced_is_backed_up),
        cmocka_unit_test(the_poser_takes_its_keys_from_the_terminal_after_a_piped_model),
        cmocka_unit_test(a_terminal_is_not_waited_on_for_a_model),
    };
    return cmocka_run_group_tests(tests, export_models, leave_scratch_folder);
}
