/* Text layout and drawing. Widths are checked against DejaVu Sans's own tables, and shapes against FreeType.
 */
#include <stdlib.h>
#include <string.h>

#include "base/block.h"
#include "render/text/typesetter.h"
#include "support/shell.h"

static const pt_rgba WHITE = {255, 255, 255, 255};
static const pt_text_style PLAIN = {.size = 20, .colour = {0, 0, 0, 255}, .width = 200};

static pt_text_extent measure(const char *text, pt_text_style style)
{
    pt_error error;
    pt_typesetter typesetter = {0};
    pt_text_extent extent;
    assert_ok(pt_typesetter_measure(&typesetter, text, &style, &extent, &error));
    pt_typesetter_release(&typesetter);
    return extent;
}

enum { BORDER = 30, SIDE = 260 };

static pt_picture draw_with(pt_typesetter *typesetter, const char *text, pt_text_style style,
                            pt_rgba background)
{
    pt_error error;
    pt_picture picture = {0};
    assert_ok(pt_picture_resize(&picture, SIDE, SIDE, &error));
    pt_picture_clear(&picture, background);
    assert_ok(pt_typesetter_draw(typesetter, text, &style, &picture, BORDER, BORDER, &error));
    return picture;
}

static pt_picture draw(const char *text, pt_text_style style)
{
    pt_typesetter typesetter = {0};
    const pt_picture picture = draw_with(&typesetter, text, style, WHITE);
    pt_typesetter_release(&typesetter);
    return picture;
}

typedef struct ink_marks {
    int left, top, right, bottom;
    double area; /* in pixels */
} ink_marks;

/* Also checks that no ink lies in a tile that counts as empty. */
static ink_marks find_ink(const char *text, pt_text_style style)
{
    pt_picture picture = draw(text, style);
    ink_marks ink = {SIDE, SIDE, 0, 0, 0};
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int x = i % SIDE;
        const int y = i / SIDE;
        if (picture.pixels[i].r < 255) {
            ink = (ink_marks){pt_min(ink.left, x), pt_min(ink.top, y), pt_max(ink.right, x),
                              pt_max(ink.bottom, y), ink.area + (255 - picture.pixels[i].r) / 255.0};
            assert_true(picture.tile_used[y / PT_TILE_SIZE * picture.tile_columns + x / PT_TILE_SIZE]);
        }
    }
    pt_picture_release(&picture);
    return ink;
}

static bool are_equal(pt_picture a, pt_picture b)
{
    const bool equal = memcmp(a.pixels, b.pixels, sizeof(pt_rgba) * SIDE * SIDE) == 0;
    pt_picture_release(&a);
    pt_picture_release(&b);
    return equal;
}

/* At 2048 pixels to the em, a pixel is one of the font's units. */
TEST(widths_are_the_fonts_advances_less_its_kerning)
{
    const pt_text_style huge = {.size = 2048, .width = 100000};
    assert_int_equal(measure("A", huge).width, 1401);
    assert_int_equal(measure("HH", huge).width, 2 * 1540);
    assert_int_equal(measure("AV", huge).width, 2 * 1401 - 131);
}

TEST(an_accent_looks_the_same_composed_or_not)
{
    assert_true(are_equal(draw("caf\u00e9 \u1ec7", PLAIN), draw("cafe\u0301 e\u0302\u0323", PLAIN)));
    assert_false(are_equal(draw("caf\u00e9", PLAIN), draw("cafe", PLAIN)));
}

TEST(accents_with_no_composed_form_stack_on_their_letter)
{
    const ink_marks bare = find_ink("Q", PLAIN);
    const ink_marks one = find_ink("Q\u0303", PLAIN);
    const ink_marks two = find_ink("Q\u0303\u0301", PLAIN);
    assert_true(two.top < one.top - 1 && one.top < bare.top - 1);
    assert_int_equal(two.left, bare.left);
    assert_int_equal(two.right, bare.right);
}

TEST(lines_break_where_a_reader_expects)
{
    assert_int_equal(measure(" \t\n", PLAIN).line_count, 0);
    assert_int_equal(measure("a\n\nb\n", PLAIN).line_count, 3);
    assert_true(are_equal(draw("  a\r\nb", PLAIN), draw("a\nb", PLAIN)));
    assert_true(are_equal(draw("one two three four five", PLAIN), draw("one two three\nfour five", PLAIN)));
    assert_true(are_equal(draw("samples/walking_slowly", PLAIN), draw("samples/\nwalking_slowly", PLAIN)));
    assert_true(
        are_equal(draw("one two three\u00a0four five", PLAIN), draw("one two\nthree four five", PLAIN)));
    assert_int_equal(measure("mmmmmmmmmmmmmmmmmmmmmmmmm", PLAIN).line_count, 3);
}

TEST(a_text_that_is_too_long_ends_in_an_ellipsis)
{
    pt_text_style style = PLAIN;
    style.max_lines = 2;
    assert_false(measure("a\nb", style).is_cut);
    assert_true(measure("a\nb\nc", style).is_cut);
    assert_true(are_equal(draw("a\nb\nc", style), draw("a\nb\u2026", PLAIN)));

    char endless[10000] = "";
    memset(endless, 'i', sizeof endless - 1);
    assert_true(measure(endless, PLAIN).is_cut);
}

TEST(what_the_font_lacks_is_a_box_and_is_reported)
{
    assert_int_equal(measure("a \u8d70\u8def", PLAIN).missing_character, 0x8d70);
    assert_int_equal(measure("\u03a9 \u0416 \u2192\n\u200b", PLAIN).missing_character, 0);
    assert_true(find_ink("\u8d70", PLAIN).area > 20);
    assert_true(are_equal(draw("\033", PLAIN), draw("\u8d70", PLAIN)));
    assert_true(are_equal(draw("a\xff", PLAIN), draw("a\ufffd", PLAIN)));
    assert_true(measure("\u05e9", PLAIN).has_right_to_left);
}

TEST(text_on_a_clear_picture_has_its_own_colour_at_the_edges)
{
    pt_text_style style = PLAIN;
    style.colour = (pt_rgba){200, 100, 50, 255};
    pt_typesetter typesetter = {0};
    pt_picture picture = draw_with(&typesetter, "Os", style, (pt_rgba){0});
    int edge_count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const pt_rgba pixel = picture.pixels[i];
        edge_count += pixel.a > 0 && pixel.a < 255;
        assert_true(pixel.a == 0 || memcmp(&pixel, &style.colour, 3) == 0);
    }
    assert_true(edge_count > 50);
    pt_picture_release(&picture);
    pt_typesetter_release(&typesetter);
}

extern const uint8_t pt_built_in_font_bytes[];
extern const uint32_t pt_built_in_font_size;

TEST(freetype_and_stb_truetype_agree_on_the_same_font)
{
    uint8_t *bytes = pt_block_create(&pt_bytes_type, (int)pt_built_in_font_size);
    memcpy(bytes, pt_built_in_font_bytes, pt_built_in_font_size);
    pt_text_style chosen = PLAIN;
    chosen.font = bytes;
    static const char TEXT[] = "AVATAR: a na\u00efve person jumps, Q\u0303";
    assert_int_equal(measure(TEXT, chosen).width, measure(TEXT, PLAIN).width);
    pt_picture ours = draw(TEXT, PLAIN);
    pt_picture theirs = draw(TEXT, chosen);
    double difference = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        difference += abs(ours.pixels[i].r - theirs.pixels[i].r) / 255.0;
    }
    assert_near(difference / find_ink(TEXT, PLAIN).area, 0, 0.08);
    pt_picture_release(&ours);
    pt_picture_release(&theirs);
    pt_block_release(bytes);
}

PROPERTY_TEST(ink_stays_in_the_measured_box_and_earlier_texts_leave_no_trace)
{
    static const char *const PIECES[] = {"a",      "W",      " ", " ",  "turns", "-",
                                         "\u00c9", "\u8d70", "j", "%s", "\n"};
    rng random = {1};
    pt_typesetter reused = {0};
    for (int round = 0; round < 40; round++) {
        pt_buffer text = {0};
        pt_buffer_append_text(&text, "x");
        for (int i = rng_below(&random, 40); i > 0; i--) {
            pt_buffer_append_text(&text, PIECES[rng_below(&random, PT_COUNT_OF(PIECES))]);
        }
        pt_text_style style = PLAIN;
        style.size = (float)(10 + 5 * rng_below(&random, 4));
        style.width = 60 + rng_below(&random, 140);
        style.max_lines = 1 + rng_below(&random, 6);
        style.alignment = (pt_text_alignment)rng_below(&random, 3);
        const char *words = pt_buffer_text(&text);
        const ink_marks ink = find_ink(words, style);
        const pt_text_extent extent = measure(words, style);
        assert_true(extent.width <= style.width && extent.line_count <= style.max_lines);
        assert_true(ink.left >= BORDER - 2 && ink.right <= BORDER + style.width + 2);
        assert_true(ink.top >= BORDER - 1 && ink.bottom <= BORDER + extent.height);
        assert_true(are_equal(draw_with(&reused, words, style, WHITE), draw(words, style)));
        pt_buffer_release(&text);
    }
    pt_typesetter_release(&reused);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(widths_are_the_fonts_advances_less_its_kerning),
        cmocka_unit_test(an_accent_looks_the_same_composed_or_not),
        cmocka_unit_test(accents_with_no_composed_form_stack_on_their_letter),
        cmocka_unit_test(lines_break_where_a_reader_expects),
        cmocka_unit_test(a_text_that_is_too_long_ends_in_an_ellipsis),
        cmocka_unit_test(what_the_font_lacks_is_a_box_and_is_reported),
        cmocka_unit_test(text_on_a_clear_picture_has_its_own_colour_at_the_edges),
        cmocka_unit_test(freetype_and_stb_truetype_agree_on_the_same_font),
        cmocka_unit_test(ink_stays_in_the_measured_box_and_earlier_texts_leave_no_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
