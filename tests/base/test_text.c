/* UTF-8 against libc's iconv, and the numbering of names. The process stays in the C locale. */
#include <iconv.h>
#include <string.h>

#include "base/block.h"
#include "base/scalar.h"
#include "base/text.h"
#include "base/unused_name.h"
#include "base/utf8.h"
#include "support/test.h"

/* -1 if the text does not start with a well-formed character. */
static int decode_with_iconv(iconv_t converter, char *text, int *length)
{
    uint8_t code[4];
    char *in = text;
    char *out = (char *)code;
    iconv(converter, &in, &(size_t){strlen(text)}, &out, &(size_t){sizeof code});
    *length = in > text ? (int)(in - text) : 1;
    return in > text ? code[0] | code[1] << 8 | code[2] << 16 : -1;
}

TEST(utf8_is_decoded_and_encoded_as_iconv_does)
{
    static const int TAILS[] = {0, 'a', 0x80, 0xbf, 0xc0};
    iconv_t converter = iconv_open("UTF-32LE", "UTF-8");
    for (int head = 0x100; head <= 0xffff; head++) {
        for (int tail = 0; tail < 25; tail++) {
            char text[] = {(char)(head >> 8), (char)head, (char)TAILS[tail / 5], (char)TAILS[tail % 5], 0};
            int wanted_length = 0;
            int length = 0;
            const int character = pt_utf8_decode(text, &length);
            assert_int_equal(character, decode_with_iconv(converter, text, &wanted_length));
            assert_int_equal(length, wanted_length);
            if (character >= 0) {
                char encoded[PT_UTF8_MAX];
                assert_int_equal(pt_utf8_length((uint8_t)text[0]), length);
                assert_int_equal(pt_utf8_encode((uint32_t)character, encoded), length);
                assert_memory_equal(encoded, text, (size_t)length);
            }
        }
    }
    iconv_close(converter);
}

TEST(text_loses_only_what_could_steer_a_terminal)
{
    char text[] = "\xe8\x85\x95 \xc3\xa9\033[\xc2\x9b \xe2\x80\xa8 \xe2\x81\xa9 \xff\xe8\x85";
    pt_text_make_printable(text);
    assert_string_equal(text, "\xe8\x85\x95 \xc3\xa9?[?? ??"
                              "? ??"
                              "? ??"
                              "?");
}

static bool is_among(const void *choices, const char *name)
{
    return pt_text_choice(name, choices) >= 0;
}

TEST(numbering_goes_on_from_the_last_number_and_skips_names_in_use)
{
    static const char *const WANTED[] = {"Arm.002", "Arm.004", "Arm.005"};
    const pt_name_test test = {is_among, "Arm|Arm.001|Arm.003"};
    int number = 0;
    for (int i = 0; i < PT_COUNT_OF(WANTED); i++) {
        const char *name = pt_unused_name_after("Arm", &number, test);
        assert_string_equal(name, WANTED[i]);
        pt_block_release(name);
    }
    const char *name = pt_unused_name_after("Leg", &number, test);
    assert_string_equal(name, "Leg");
    pt_block_release(name);
}

static const char *name_at(const void *names, int index)
{
    return ((const char *const *)names)[index];
}

TEST(a_name_gets_the_lowest_free_number)
{
    const char *const names[] = {"box",      "box.001",   "box.003", "box.2",
                                 "box.0002", "boxes.002", NULL,      "rod.999"};
    const char *const cases[][2] = {
        {"box", "box.002"}, {"box.003", "box.002"}, {"rod", "rod"}, {"rod.999", "rod.001"}};
    for (int i = 0; i < PT_COUNT_OF(cases); i++) {
        const char *name = pt_unused_name(cases[i][0], &(pt_name_list){PT_COUNT_OF(names), name_at, names});
        assert_string_equal(name, cases[i][1]);
        pt_block_release(name);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(utf8_is_decoded_and_encoded_as_iconv_does),
        cmocka_unit_test(text_loses_only_what_could_steer_a_terminal),
        cmocka_unit_test(numbering_goes_on_from_the_last_number_and_skips_names_in_use),
        cmocka_unit_test(a_name_gets_the_lowest_free_number),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
