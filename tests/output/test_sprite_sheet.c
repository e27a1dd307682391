/* Sprite sheets and their JSON. */
#include <cJSON.h>

#include "support/shell.h"

#define SMALL " --size 96x96 --fps 6 "
#define TWO_ACTIONS \
    "posetty export -e 'action new a/b' -e 'key 0' -e 'nudge y 0.9' -e 'key 0.5' -o two.posetty"

static double number_in(const cJSON *object, const char *part, const char *key)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItem(cJSON_GetObjectItem(object, part), key));
}

/* The lowest row of a frame's cell that has anything in it. */
static int sole_of(const pt_picture *sheet, const cJSON *frame)
{
    const int left = (int)number_in(frame, "frame", "x");
    const int top = (int)number_in(frame, "frame", "y");
    int sole = -1;
    for (int i = 0; i < 64 * 64; i++) {
        sole = sheet->pixels[(top + i / 64) * sheet->width + left + i % 64].a > 64 ? i / 64 : sole;
    }
    return sole;
}

TEST(a_sheet_has_a_row_a_direction_and_one_ground_point)
{
    shell_ok(TWO_ACTIONS "; S='--size 64x64 --fps 2 --camera 0,0 --sheet 4 --action'; posetty render "
                         "two.posetty $S all -o s.png "
                         "&& posetty render two.posetty $S wave -o one.png && convert s.png -crop "
                         "256x256+0+0 +repage top.png");
    assert_string_equal(shell("compare -metric AE one.png top.png null:")->err, "0");
    cJSON *json = cJSON_Parse(shell_ok("cat s.json"));
    const cJSON *frames = cJSON_GetObjectItem(json, "frames");
    pt_picture sheet = read_png("s.png");
    assert_true(sheet.width == 4 * 64 && sheet.height == 8 * 64);
    assert_int_equal(cJSON_GetArraySize(frames), 4 * (4 + 2));
    assert_int_equal(
        cJSON_GetArraySize(cJSON_GetObjectItem(cJSON_GetObjectItem(json, "animations"), "a/b/90")), 2);
    assert_true(number_in(cJSON_GetObjectItem(frames, "a/b/90/1"), "frame", "y") == 5 * 64);
    for (const cJSON *frame = frames->child; frame; frame = frame->next) {
        assert_near(sole_of(&sheet, frame) + 1, 64 * number_in(frame, "anchor", "y"), 1.5);
    }
    pt_picture_release(&sheet);
    cJSON_Delete(json);
    shell_ok("S='--sheet 2 --size 32x32 --fps 1'; posetty render $S -e 'key 0' -e 'key 1' -o here.png && "
             "posetty render $S "
             "-e 'select Hips' -e 'nudge x 5' -e 'key 0' -e 'key 1' -o away.png && compare -metric AE -fuzz "
             "3%% here.png away.png null:");
    assert_contains(shell("posetty render --sheet 8 --size 4000x4000 -o big.png")->err, "past the limit");
}

TEST(a_pin_made_with_no_action_holds_however_the_action_is_chosen)
{
    shell_ok("posetty run -e 'pin RightHand' -e 'pin LeftHand' -e 'save pinned'");
    shell_ok("S() { posetty render --sheet 1 --size 32x32 --fps 2 --threads 1 \"$@\"; }; "
             "S pinned.posetty -e 'action 0' -o chosen.png && S -o free.png && ! cmp chosen.png free.png && "
             "S pinned.posetty --action all -o all.png && cmp chosen.png all.png && "
             "S pinned.posetty --action 0 -o option.png && cmp chosen.png option.png && "
             "S pinned.posetty -o first.png && cmp chosen.png first.png");
    shell_ok("posetty run pinned.posetty -e 'action 0' -e 'time 1' -e 'print joints' >wanted && "
             "posetty run pinned.posetty --time 1 -e 'print joints' | cmp - wanted");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sheet_has_a_row_a_direction_and_one_ground_point),
        cmocka_unit_test(a_pin_made_with_no_action_holds_however_the_action_is_chosen),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
