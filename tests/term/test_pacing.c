/* The pacer against a simulated link, and the image sender against libsixel's reading of what it sends. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/decoders.h"
#include "support/test.h"
#include "term/image_sender.h"

/* Sends frames of one size for ten seconds, as soon as the pacer lets it, and counts them. */
static int run_link(pt_pacer *pacer, double rate, double round_trip, size_t bytes)
{
    double answers[1300];
    int sent = 0;
    int answered = 0;
    double busy_until = 0;
    pt_pacer_add_round_trip(pacer, round_trip);
    for (int tick = 1000; tick < 11000; tick++) {
        const double now = tick / 1e3;
        for (; answered < sent && answers[answered] <= now; answered++) {
            pt_pacer_answered(pacer, now);
        }
        if (now >= pt_pacer_next_time(pacer)) {
            assert_true(pt_pacer_send(pacer, bytes, now));
            busy_until = fmax(busy_until, now) + (double)bytes / rate;
            answers[sent++] = busy_until + round_trip;
            assert_in_range(sent - answered, 1, 2);
        }
    }
    return sent;
}

TEST(two_frames_fill_the_link_and_tell_its_rate)
{
    pt_pacer pacer = {0};
    assert_in_range(run_link(&pacer, 125e3, 0.1, 25000), 49, 52);
    assert_near((double)pt_pacer_budget(&pacer, 1), 125e3, 3e3);
    pacer = (pt_pacer){0};
    assert_in_range(run_link(&pacer, 125e3, 0.1, 5000), 138, 145);
    assert_near((double)pt_pacer_budget(&pacer, 1), 125e3, 6e3);
}

TEST(a_cap_holds_however_fast_the_answers_come)
{
    pt_pacer pacer = {.rate_cap = 100e3};
    assert_in_range(run_link(&pacer, 1e9, 0.001, 20000), 49, 51);
    assert_int_equal(pt_pacer_budget(&pacer, 0.5), 50000);
}

TEST(lost_answers_slow_the_frames_but_never_stop_them)
{
    pt_pacer pacer = {0};
    pt_pacer_add_round_trip(&pacer, 0.1);
    assert_true(pt_pacer_send(&pacer, 100, 1) && pt_pacer_send(&pacer, 100, 1.1));
    const double timed_out_count = pt_pacer_next_time(&pacer);
    assert_near(timed_out_count, 3, 1);
    assert_false(pt_pacer_send(&pacer, 100, timed_out_count));
    assert_near(pt_pacer_next_time(&pacer) - timed_out_count, 0.1, 0.05);
    pt_pacer_answered(&pacer, 5);
    assert_true(pt_pacer_send(&pacer, 100, 5));
}

enum { WIDTH = 420, HEIGHT = 312, CELL_X = 7, CELL_Y = 13 };

typedef struct simulated_screen {
    pt_image_sender sender;
    pt_probe probe;
    pt_pacer pacer;
    pt_image_placement job;
    pt_picture picture, screen;
    size_t bytes; /* of the last frame */
    int patch_count, whole_count;
} simulated_screen;

static void screen_open(simulated_screen *self, double rate)
{
    pt_error error;
    *self = (simulated_screen){
        .sender.kitty_id = 1, .probe.name = "test", .pacer = {.expects_answers = true, .rate = rate}};
    self->job = (pt_image_placement){.choice = {.gfx = PT_GFX_SIXEL, .cell = {{CELL_X, CELL_Y}, "the test"}},
                                     .probe = &self->probe,
                                     .pacer = &self->pacer,
                                     .cells = {60, 24}};
    assert_ok(pt_picture_resize(&self->picture, WIDTH, HEIGHT, &error));
    assert_ok(pt_picture_resize(&self->screen, WIDTH, HEIGHT, &error));
}

static void screen_close(simulated_screen *self)
{
    pt_image_sender_release(&self->sender);
    pt_picture_release(&self->picture);
    pt_picture_release(&self->screen);
}

static void draw_square(pt_picture *picture, int left, int top, int side)
{
    rng grain = {7};
    for (int i = 0; i < side * side; i++) {
        const uint8_t grey = (uint8_t)(120 + i % side / 2 + rng_below(&grain, 24));
        picture->pixels[(top + i / side) * WIDTH + left + i % side] = (pt_rgba){grey, grey, 60, 255};
    }
    pt_picture_mark_used(picture, left, top, left + side - 1, top + side - 1);
}

static void show_sixels(simulated_screen *self, const char *text)
{
    for (const char *at = strstr(text, "\0337\033["); at; at = strstr(at + 1, "\0337\033[")) {
        char *end = NULL;
        const int top = ((int)strtol(at + 4, &end, 10) - 1) * CELL_Y;
        const int left = ((int)strtol(end + 1, &end, 10) - 1) * CELL_X;
        pt_picture image = decode_sixel((const uint8_t *)end + 1, (size_t)(strstr(end, "\033\\") + 1 - end));
        assert_true(left + image.width <= WIDTH && top + image.height <= HEIGHT);
        assert_int_equal(image.width % CELL_X + image.height % CELL_Y + image.height % 6, 0);
        for (int i = 0; i < image.width * image.height; i++) {
            assert_int_equal(image.pixels[i].a, 255);
            self->screen.pixels[(top + i / image.width) * WIDTH + left + i % image.width] = image.pixels[i];
        }
        *(image.width == WIDTH && image.height == HEIGHT ? &self->whole_count : &self->patch_count) += 1;
        pt_picture_release(&image);
    }
}

/* A large square that stands, and a small one at this step of its way. Returns the screen's PSNR. */
static double send_picture(simulated_screen *self, int step, double now)
{
    pt_error error;
    pt_buffer out = {0};
    pt_picture_clear(&self->picture, (pt_rgba){51, 51, 51, 255});
    draw_square(&self->picture, 230, 60, 180);
    draw_square(&self->picture, 10 + step % 16 * 9, 5 + step % 23 * 11, 60);
    self->job.now = now;
    self->patch_count = 0;
    self->whole_count = 0;
    assert_ok(pt_image_sender_send(&self->sender, &self->picture, &self->job, &out, &error));
    self->bytes = out.size;
    if (self->job.choice.gfx == PT_GFX_SIXEL) {
        show_sixels(self, pt_buffer_text(&out));
    }
    pt_buffer_release(&out);
    return picture_psnr(&self->picture, &self->screen);
}

PROPERTY_TEST(a_fast_link_gets_whole_images_and_nothing_twice)
{
    simulated_screen self;
    screen_open(&self, 1e8);
    for (int step = 0; step < 3; step++) {
        assert_true(send_picture(&self, step, step) > 42);
        assert_int_equal(self.whole_count, 1);
        assert_true(isinf(pt_image_sender_sharpen_time(&self.sender, &self.pacer)));
    }
    send_picture(&self, 2, 100);
    assert_int_equal(self.bytes, 0);
    screen_close(&self);
}

PROPERTY_TEST(a_slow_link_gets_patches_and_now_and_then_a_whole_image)
{
    simulated_screen self;
    screen_open(&self, 125e3);
    send_picture(&self, 0, 100);
    int wholes = 0;
    for (int step = 1; step <= 60; step++) {
        assert_true(send_picture(&self, step, 100 + step / 10.0) > 34);
        assert_true(self.whole_count == 1 || (self.patch_count > 0 && self.bytes < 125000 / 10));
        wholes += self.whole_count;
    }
    assert_int_equal(wholes, 1);
    send_picture(&self, 60, 106.01);
    assert_int_equal(self.bytes, 0);
    assert_true(send_picture(&self, 60, pt_image_sender_sharpen_time(&self.sender, &self.pacer)) > 42);
    assert_int_equal(self.whole_count, 1);
    assert_true(isinf(pt_image_sender_sharpen_time(&self.sender, &self.pacer)));
    screen_close(&self);
}

PROPERTY_TEST(a_link_that_was_misjudged_gets_its_colours_back)
{
    simulated_screen self;
    screen_open(&self, 20e3);
    const double has_reduced_quality = send_picture(&self, 0, 1);
    assert_true(isinf(pt_image_sender_sharpen_time(&self.sender, &self.pacer)));
    self.pacer.rate = 1e7;
    assert_true(send_picture(&self, 0, 2) > has_reduced_quality + 0.5);
    assert_true(isinf(pt_image_sender_sharpen_time(&self.sender, &self.pacer)));
    screen_close(&self);
}

static void check_degrades_without_dirty_rects(simulated_screen *self)
{
    send_picture(self, 0, 1);
    send_picture(self, 1, 1.1);
    assert_int_equal(self->patch_count, 0);
    assert_in_range(self->bytes, 1, 125000 / 10);
    const size_t is_degraded = self->bytes;
    send_picture(self, 1, 2);
    assert_true(self->bytes > 2 * is_degraded);
    screen_close(self);
}

PROPERTY_TEST(where_patches_are_unsafe_whole_images_get_rougher)
{
    simulated_screen self;
    screen_open(&self, 125e3);
    self.job.choice.cell.source = NULL;
    check_degrades_without_dirty_rects(&self);
    screen_open(&self, 125e3);
    snprintf(self.probe.name, sizeof self.probe.name, "tmux 3.4");
    check_degrades_without_dirty_rects(&self);
    screen_open(&self, 125e3);
    self.job.choice.gfx = PT_GFX_KITTY;
    check_degrades_without_dirty_rects(&self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_frames_fill_the_link_and_tell_its_rate),
        cmocka_unit_test(a_cap_holds_however_fast_the_answers_come),
        cmocka_unit_test(lost_answers_slow_the_frames_but_never_stop_them),
        cmocka_unit_test(a_fast_link_gets_whole_images_and_nothing_twice),
        cmocka_unit_test(a_slow_link_gets_patches_and_now_and_then_a_whole_image),
        cmocka_unit_test(a_link_that_was_misjudged_gets_its_colours_back),
        cmocka_unit_test(where_patches_are_unsafe_whole_images_get_rougher),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
