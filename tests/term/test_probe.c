#include "support/test.h"

#include <string.h>

#include "term/probe.h"

#define assert_extent(got, wanted_width, wanted_height) \
    do {                                                \
        assert_int_equal((got).width, wanted_width);    \
        assert_int_equal((got).height, wanted_height);  \
    } while (0)

static const pt_extent grid = {80, 24};
static const pt_extent unknown = {0};

/* Returns the result of the last reply. */
static pt_probe_result feed_replies(pt_probe *probe, const char *bytes)
{
    pt_input input = {0};
    pt_event event;
    pt_probe_result result = PT_PROBE_UNRELATED;
    const uint8_t *cursor = (const uint8_t *)bytes;
    while (pt_input_next(&input, &cursor, (const uint8_t *)bytes + strlen(bytes), &event)) {
        assert_int_equal(event.kind, PT_EVENT_REPLY);
        result = pt_probe_update(probe, &event.reply);
    }
    return result;
}

static pt_probe probe_after(const char *bytes)
{
    pt_probe probe = {0};
    feed_replies(&probe, bytes);
    return probe;
}

TEST(xterm_as_a_vt340)
{
    pt_probe probe = {0};
    assert_int_equal(feed_replies(&probe,
                                  "\033P>|XTerm(379)\033\\\033[?1;0;1024S\033[?2026;0$y\033[?1016;2$y"
                                  "\033]11;rgb:ffff/8080/0000\033\\\033[?2;0;480;312S\033[?2;0;1000;1000S"),
                     PT_PROBE_CAPABILITY);
    assert_false(probe.answered);
    assert_int_equal(feed_replies(&probe, "\033[?63;1;2;4;6;9;15;16;22;28c"), PT_PROBE_DONE);
    assert_true(probe.answered && pt_probe_has_sixel(&probe) && probe.pixel_mouse && probe.has_background);
    assert_false(probe.synchronised_output);
    assert_string_equal(probe.name, "XTerm(379)");
    assert_true(pt_rgba_equal(probe.background, (pt_rgba){255, 128, 0, 255}));
    assert_int_equal(pt_probe_registers(&probe), 256);
    assert_extent(pt_probe_cell_size(&probe, grid, unknown).pixels, 6, 13);

    pt_probe_forget_sizes(&probe);
    assert_extent(pt_probe_max_image(&probe), 1000, 1000);
    assert_extent(pt_probe_cell_size(&probe, grid, unknown).pixels, 10, 20);
    feed_replies(&probe, "\033[?2;0;720;432S\033[?2;0;1000;1000S\033[?63;4c");
    assert_extent(pt_probe_cell_size(&probe, grid, unknown).pixels, 9, 18);
}

TEST(sixel_needs_the_attribute_and_no_tmux)
{
    const char *const without[] = {"",
                                   "\033[?64;1;2;6;14;42c",
                                   "\033[?4;6c",
                                   "\033[?1;4c",
                                   "\033[>41;4;0c",
                                   "\033[?1;0;256S\033[?62c",
                                   "\033P>|tmux 3.4\033\\\033[?1;2;4c"};
    for (int i = 0; i < PT_COUNT_OF(without); i++) {
        const pt_probe probe = probe_after(without[i]);
        assert_false(pt_probe_has_sixel(&probe));
    }
    assert_true(probe_after("\033[?1;2;4c").claims_sixel);
}

TEST(the_cell_size_comes_from_the_best_believable_source)
{
    pt_probe probe = probe_after("\033[6;17;8t\033[4;480;720t");
    assert_extent(pt_probe_cell_size(&probe, grid, (pt_extent){484, 316}).pixels, 8, 17);
    feed_replies(&probe, "\033[6;0;0t");
    assert_extent(pt_probe_cell_size(&probe, grid, (pt_extent){484, 316}).pixels, 9, 20);
    feed_replies(&probe, "\033[4;24;80t\033[?2;0;1000;600S\033[?2;0;1000;1000S");
    assert_extent(pt_probe_cell_size(&probe, grid, (pt_extent){484, 316}).pixels, 6, 13);
    assert_extent(pt_probe_cell_size(&probe, grid, (pt_extent){640, 480}).pixels, 10, 20);
    assert_extent(pt_probe_cell_size(&probe, unknown, (pt_extent){484, 316}).pixels, 10, 20);
}

TEST(limits_are_safe_when_the_terminal_is_silent_or_refuses)
{
    pt_probe probe = probe_after("\033[?1;3;0S\033[?2;3;0S");
    assert_int_equal(pt_probe_registers(&probe), 256);
    assert_extent(pt_probe_max_image(&probe), 1000, 1000);
    feed_replies(&probe, "\033[?2;0;99999;800S\033[?1;0;16S");
    assert_extent(pt_probe_max_image(&probe), 16384, 800);
    assert_int_equal(pt_probe_registers(&probe), 16);
}

TEST(backgrounds_and_names_are_checked)
{
    assert_true(
        pt_rgba_equal(probe_after("\033]11;rgba:f/80/123/0\a").background, (pt_rgba){255, 128, 18, 255}));
    assert_false(probe_after("\033]11;rgb:ff/ff\a\033]11;?\a\033]10;rgb:0/0/0\a\033]11;rgb:12345/0/0\a")
                     .has_background);
    assert_null(strchr(probe_after("\033P>|a\x9bz\033\\").name, '\x9b'));
}

TEST(a_frame_is_acknowledged)
{
    pt_probe probe = {0};
    assert_int_equal(feed_replies(&probe, "\033[0n"), PT_PROBE_FRAME_ACKNOWLEDGED);
    assert_int_equal(feed_replies(&probe, "\033[?997;1n"), PT_PROBE_UNRELATED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(xterm_as_a_vt340),
        cmocka_unit_test(sixel_needs_the_attribute_and_no_tmux),
        cmocka_unit_test(the_cell_size_comes_from_the_best_believable_source),
        cmocka_unit_test(limits_are_safe_when_the_terminal_is_silent_or_refuses),
        cmocka_unit_test(backgrounds_and_names_are_checked),
        cmocka_unit_test(a_frame_is_acknowledged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
