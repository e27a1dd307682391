#include "support/test.h"

#include <string.h>

#include "base/buffer.h"
#include "term/input.h"

static void describe(const pt_event *event, pt_buffer *out)
{
    static const char *const actions[] = {"press", "release", "move"};
    static const char *const buttons[] = {"left", "middle", "right", "none", "up", "down", "west", "east"};
    static const char *const kinds[] = {"csi", "dcs", "osc", "apc"};
    const pt_mouse *mouse = &event->mouse;
    pt_buffer_append_text(out, out->size ? " " : "");
    if (event->kind == PT_EVENT_MOUSE) {
        pt_buffer_printf(out, "%s(%s,%d,%d,%d)", actions[mouse->action], buttons[mouse->button], mouse->x,
                         mouse->y, mouse->modifiers / PT_KEY_SHIFT);
    } else if (event->kind == PT_EVENT_REPLY) {
        pt_buffer_printf(out, "%s(%s%.1s)", kinds[event->reply.kind], event->reply.text, &event->reply.final);
    } else {
        pt_buffer_printf(out, event->kind == PT_EVENT_PASTE ? "'%s'" : "%s", pt_key_to_name(event->key).text);
    }
}

static void feed(pt_input *input, const char *bytes, size_t count, pt_buffer *out)
{
    const uint8_t *cursor = (const uint8_t *)bytes;
    pt_event event;
    while (pt_input_next(input, &cursor, (const uint8_t *)bytes + count, &event)) {
        describe(&event, out);
    }
}

static void stay_silent(pt_input *input, int milliseconds, pt_buffer *out)
{
    for (int wait = pt_input_timeout(input); wait >= 0 && wait <= milliseconds;
         wait = pt_input_timeout(input)) {
        pt_event event;
        milliseconds -= wait;
        if (pt_input_expire(input, &event)) {
            describe(&event, out);
        }
    }
}

/* Sends `piece` bytes at a time, `pause` milliseconds apart, and then nothing. */
static void expect_paced(pt_input input, const char *bytes, size_t piece, int pause, const char *wanted)
{
    pt_buffer got = {0};
    for (size_t sent = 0; sent < strlen(bytes); sent += piece) {
        feed(&input, bytes + sent, strnlen(bytes + sent, piece), &got);
        stay_silent(&input, pause, &got);
    }
    stay_silent(&input, 10000, &got);
    assert_int_equal(pt_input_timeout(&input), -1);
    assert_string_equal(pt_buffer_text(&got), wanted);
    pt_buffer_release(&got);
}

static void expect(const char *bytes, const char *wanted)
{
    for (size_t piece = 1; piece <= strlen(bytes); piece++) {
        expect_paced((pt_input){0}, bytes, piece, 10, wanted);
    }
}

TEST(plain_keys)
{
    expect("qW \t\r\n\177\b\022\034", "q W Space Tab Enter Enter Backspace Backspace Ctrl-r Ctrl-\\");
    expect("é€🙂", "é € 🙂");
    expect("\033x\033é\033\022\033", "Alt-x Alt-é Ctrl-Alt-r Esc");
    expect("\033\033\033[A", "Esc Esc Up");
    expect("\033P", "Alt-P");
    expect("\033[", "Alt-[");
    expect("\033O\033]\033[B", "Alt-O Alt-] Down");
}

TEST(malformed_utf8_is_dropped)
{
    expect("\xc3q\x80\xff\xc0\xafw\xe0\x80\xaf\xed\xa0\x80\xf4\x90\x80\x80\xc2\x9bz\xe2\x82", "q w z");
}

TEST(special_keys_of_many_terminals)
{
    expect("\033[A\033OB\033[1;2C\033[1;7D\033[Z", "Up Down Shift-Right Ctrl-Alt-Left Shift-Tab");
    expect("\033[H\033OF\033[1~\033[4~\033[3;5~\033[5~\033[6~",
           "Home End Home End Ctrl-Delete PageUp PageDown");
    expect("\033OP\033[1;2S\033[15~\033[24~\033[[A\033[[E", "F1 Shift-F4 F5 F12 F1 F5");
    expect("\033[a\033Od\033[3$q\033[5^", "Shift-Up Ctrl-Left Shift-Delete q Ctrl-PageUp");
    expect("\033OM\033Ok\033Op", "Enter + 0");
    expect("\033[27u\033[99;5u\033[113:81;2u\033[9;2u\033[27;5;13~", "Esc Ctrl-c Q Shift-Tab Ctrl-Enter");
}

TEST(the_mouse)
{
    expect("\033[<0;1;1M\033[<32;700;20M\033[<0;5;6m",
           "press(left,0,0,0) move(left,699,19,0) release(left,4,5,0)");
    expect("\033[<65;2;3M\033[<22;2;3M\033[<35;2;3M",
           "press(down,1,2,0) press(right,1,2,5) move(none,1,2,0)");
    expect("\033[M qq\033[M#\377!", "press(left,80,80,0) release(none,222,0,0)");
    expect("\033[<128;1;1M\033[<0;1M\033[<64;1;1m", "");
    expect("\033[<32;-4;-7Mq", "move(left,0,0,0) q");
}

TEST(a_paste_is_never_a_command)
{
    expect("\033[200~:q\r\né\t\003\033[A\033x\033[13u\033[201~q", "':' 'q' 'Enter' 'é' 'Tab' 'x' q");
    expect("\033[200~\033]\033[201~q", "q");
    expect_paced((pt_input){0}, "\033[200~aq", 7, 5000, "'a' q");
}

TEST(replies_come_whole_between_keys)
{
    expect("q\033P>|XTerm(379)\033\\w\033]11;rgb:0/0/0\ae\033_Gi=1;OK\033\\\033[?2026;2$y\033[0n",
           "q dcs(>|XTerm(379)) w osc(11;rgb:0/0/0) e apc(Gi=1;OK) csi(?2026;2$y) csi(0n)");
    expect("\033[12;40R\033[99~\033[I", "csi(12;40R) csi(99~) csi(I)");
}

TEST(a_reply_is_taken_apart)
{
    const char *bytes = "\033[?12;;99999999999;4:3$y";
    const uint8_t *cursor = (const uint8_t *)bytes;
    pt_event event;
    assert_true(pt_input_next(&(pt_input){0}, &cursor, cursor + strlen(bytes), &event));
    assert_int_equal(event.reply.prefix, '?');
    assert_int_equal(event.reply.intermediate, '$');
    assert_int_equal(event.reply.number_count, 4);
    assert_memory_equal(event.reply.numbers, ((int[]){12, 0, 99999999, 4, 0}), 5 * sizeof(int));
}

TEST(stalled_replies_do_not_turn_into_keys)
{
    const pt_input awaiting = {.awaiting_reply = true};
    expect_paced(awaiting, "\033]11;rgb:e/e/e\033\\\033[?63;4cq", 1, 800, "osc(11;rgb:e/e/e) csi(?63;4c) q");
    expect_paced(awaiting, "\033q\033\033[0n\033", 1, 200, "Esc q Esc csi(0n) Esc");
    expect_paced((pt_input){0}, "\033[?63;4c", 2, 800, "csi(?63;4c)");
    expect_paced((pt_input){0}, "\033[A", 1, 60, "Esc [ A");
}

TEST(broken_and_overlong_sequences_are_dropped_whole)
{
    expect("\033[1;\033[B\033[1?2qw\033Ozw\033^private\033\\", "Down w w");
    expect("\033]11;rgb\003\033Pabc\033[A\033[12", "Ctrl-c Up");
    char bytes[700];
    memset(bytes, '1', sizeof bytes);
    memcpy(bytes + sizeof bytes - 4, "\033\\q", 4);
    memcpy(bytes, (char[]){'\033', 'P'}, 2);
    expect_paced((pt_input){0}, bytes, 7, 10, "q");
    memcpy(bytes + sizeof bytes - 4, "1Aq", 4);
    bytes[1] = '[';
    expect_paced((pt_input){0}, bytes, 7, 10, "q");
}

PROPERTY_TEST(noise_gives_the_same_events_however_it_is_split)
{
    static const char alphabet[] = "\033\033\033\033[[[O]P_\\;:<?$~0012uMmAq\a\r\xc3\xa9\xf0\x80";
    rng rng = {1};
    for (int round = 0; round < 3000; round++) {
        char bytes[60] = {0};
        for (int i = 0; i < 59; i++) {
            bytes[i] = alphabet[rng_below(&rng, sizeof alphabet - 1)];
        }
        pt_input input = {0};
        pt_buffer whole = {0};
        feed(&input, bytes, 59, &whole);
        stay_silent(&input, 10000, &whole);
        expect_paced((pt_input){0}, bytes, 1 + round % 5, 0, pt_buffer_text(&whole));
        pt_buffer_release(&whole);
    }
}

TEST(names_lead_back_to_their_keys)
{
    for (pt_key key = PT_KEY_ESCAPE; key <= PT_KEY_F12; key++) {
        for (int modifiers = 0; modifiers <= PT_KEY_MODIFIERS; modifiers += PT_KEY_SHIFT) {
            assert_int_equal(pt_key_from_name(pt_key_to_name(key | modifiers).text), key | modifiers);
        }
    }
    for (int byte = 0; byte < 128; byte++) {
        assert_int_equal(pt_key_from_name(pt_key_to_name(pt_key_from_ascii(byte)).text),
                         pt_key_from_ascii(byte));
    }
    const char *const same[][2] = {
        {"Shift-q", "Q"},  {"Ctrl-i", "Tab"},  {"ctrl-R", "Ctrl-r"}, {"alt-CTRL-left", "Ctrl-Alt-Left"},
        {"Ctrl-[", "Esc"}, {"Alt--", "Alt--"}, {"€", "€"},
    };
    for (int i = 0; i < PT_COUNT_OF(same); i++) {
        assert_string_equal(pt_key_to_name(pt_key_from_name(same[i][0])).text, same[i][1]);
    }
    const char *const wrong[] = {"", "Ctrl-", "qq", "F13", "\t", "\xc3", "Meta-x"};
    for (int i = 0; i < PT_COUNT_OF(wrong); i++) {
        assert_int_equal(pt_key_from_name(wrong[i]), PT_KEY_NONE);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_keys),
        cmocka_unit_test(malformed_utf8_is_dropped),
        cmocka_unit_test(special_keys_of_many_terminals),
        cmocka_unit_test(the_mouse),
        cmocka_unit_test(a_paste_is_never_a_command),
        cmocka_unit_test(replies_come_whole_between_keys),
        cmocka_unit_test(a_reply_is_taken_apart),
        cmocka_unit_test(stalled_replies_do_not_turn_into_keys),
        cmocka_unit_test(broken_and_overlong_sequences_are_dropped_whole),
        cmocka_unit_test(noise_gives_the_same_events_however_it_is_split),
        cmocka_unit_test(names_lead_back_to_their_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
