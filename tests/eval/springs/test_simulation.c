/* Springs as a function of document and time: any order, any thread, every edit, and loops. */
#include "eval/cycle.h"
#include "support/shots.h"
#include "support/tails.h"

enum { SAMPLES = 40 };

static void assert_same_bits(pt_vec3 a, pt_vec3 b)
{
    assert_memory_equal(&a, &b, sizeof a);
}

static pt_vec3 uncached_tip(const fixture *at, float time)
{
    pt_block_clear_cache(at->editor.document);
    return tip_at(at, time);
}

typedef struct sampling {
    const pt_document *document;
    float times[SAMPLES];
    pt_vec3 tips[SAMPLES];
} sampling;

static void sample_tip(void *context, int item, int worker)
{
    (void)worker;
    sampling *job = context;
    pt_evaluation posed = {0};
    pt_error error;
    if (pt_evaluate_with_springs(&posed, job->document, job->times[item], PT_SPRINGS_EXACT, &error) ==
        PT_OK) {
        job->tips[item] =
            posed.skeletons[0].world[pt_armature_find(posed.skeletons[0].armature, "Tip")].origin;
    }
    pt_evaluation_release(&posed);
}

PROPERTY_TEST(a_time_gives_the_same_bits_in_any_order_and_on_any_thread)
{
    rng rng = {1};
    fixture at;
    open_sidestep(&at);
    fixture_run(&at, "spring set Tail drag=0.05");
    for (int loops = 0; loops < 2; loops++) {
        sampling job = {.document = at.editor.document};
        for (int i = 0; i < SAMPLES; i++) {
            job.times[i] = rng_between(&rng, 0, 3);
        }
        pt_thread_pool *pool = pt_thread_pool_create(4);
        pt_thread_pool_run(pool, SAMPLES, sample_tip, &job);
        pt_thread_pool_destroy(pool);
        for (int i = 0; i < SAMPLES; i += 4) {
            assert_same_bits(job.tips[i], uncached_tip(&at, job.times[i]));
        }
        fixture_run(&at, "time 0\nkey 1.51");
    }
    fixture_close(&at);
}

/* 200 bones for 100 s are more than the cache keeps whole. */
TEST(a_span_that_was_dropped_comes_back_from_its_checkpoint)
{
    fixture at;
    open_tailed(&at, (pt_vec3){0, 1, -2.3F}, 200);
    fixture_run(&at, "spring add Tail colliders=none\nkey 0\nik Hips 0.4 0.95 0\nkey 1\nkey 100");
    const pt_vec3 first = tip_at(&at, 1.1F);
    (void)tip_at(&at, 100);
    assert_same_bits(tip_at(&at, 1.1F), first);
    fixture_close(&at);
}

TEST(every_edit_is_seen_and_undone)
{
    static const char *const EDITS[] = {
        "spring set Tail1 drag=0.5",
        "collider add Hips radius=0.2 x=0.2 z=-0.8",
        "rotate Hips y 40",
        "rotate Hips y 40\nkey 0",
        "retime 0:1 2",
        "object turn y=30",
        "action wave",
    };
    for (int i = 0; i < PT_COUNT_OF(EDITS); i++) {
        fixture at;
        open_sidestep(&at);
        const pt_vec3 before = tip_swing(&at, 0.5F);
        const pt_snapshot start = pt_editor_snapshot(&at.editor, NULL);
        pt_block_retain_links(&pt_snapshots_type, &start);
        fixture_run(&at, "%s", EDITS[i]);
        assert_true(pt_vec3_distance(tip_swing(&at, 0.5F), before) > 1e-3F);
        const pt_vec3 cached = tip_at(&at, 0.5F);
        assert_same_bits(cached, uncached_tip(&at, 0.5F));
        pt_editor_restore(&at.editor, &start);
        pt_block_release_links(&pt_snapshots_type, &start);
        assert_same_bits(tip_swing(&at, 0.5F), before);
        fixture_close(&at);
    }
}

/* The simulations in the document's cache. */
static const void *cached_simulation(const fixture *at, pt_spring_mode mode)
{
    const void *const *value = pt_block_peek_cache(at->editor.document);
    const void *simulation = pt_block_retain(value[mode]);
    pt_block_release(value);
    return simulation;
}

TEST(posing_and_orbiting_simulate_nothing_again)
{
    fixture at;
    open_sidestep(&at);
    fixture_run(&at, "time 0.5");
    const pt_vec3 before = swung_head_in_mode(at.editor.document, "Tip", 0.5F, PT_SPRINGS_WHILE_POSING);
    assert_same_bits(before, tip_at(&at, 0.5F));
    const void *simulation = cached_simulation(&at, PT_SPRINGS_WHILE_POSING);

    fixture_run(&at, "orbit 20 10\nrotate LeftUpperArm z 30");
    assert_same_bits(swung_head_in_mode(at.editor.document, "Tip", 0.5F, PT_SPRINGS_WHILE_POSING), before);
    fixture_run(&at, "ik Tip 0.5 1.2 -0.7 chain=4");
    assert_vec3_near(swung_head_in_mode(at.editor.document, "Tip", 0.5F, PT_SPRINGS_WHILE_POSING), 2e-3,
                     (pt_vec3){0.5F, 1.2F, -0.7F});
    const void *later = cached_simulation(&at, PT_SPRINGS_WHILE_POSING);
    assert_ptr_equal(later, simulation);
    pt_block_release(later);
    pt_block_release(simulation);
    fixture_close(&at);
}

/* Sways from side to side. */
static void open_sway(fixture *at, float start, float period)
{
    open_tailed(at, (pt_vec3){0, 1, -0.9F}, 4);
    fixture_run(
        at, "spring add Tail lag=0.15\naction new sway\nkey %g\nik Hips 0.3 0.95 0\nkey %g\ntime %g\nkey %g",
        (double)start, (double)start + 0.36, (double)start, (double)(start + period));
}

TEST(a_loop_starts_with_the_swing_of_its_later_repeats)
{
    fixture at;
    open_sway(&at, 0, 0.7F);
    pt_vec3 looped[8];
    for (int i = 0; i < 8; i++) {
        looped[i] = tip_at(&at, 0.7F * (float)i / 7);
    }
    assert_true(pt_vec3_length(tip_swing(&at, 0)) > 0.02F);
    assert_vec3_near(looped[7], 1e-5, looped[0]);

    fixture_run(&at, "action new long\nstrip add sway repeat=8.5");
    assert_vec3_near(tip_swing(&at, 0), 1e-5, (pt_vec3){0, 0, 0});
    for (int i = 0; i < 8; i++) {
        assert_vec3_near(tip_at(&at, 0.7F * (6 + (float)i / 7)), 1e-3, looped[i]);
    }
    fixture_close(&at);
}

TEST(a_loop_closes_even_if_its_springs_never_repeat)
{
    for (int lead_in = 0; lead_in < 2; lead_in++) {
        const float start = (float)lead_in / 24;
        fixture at;
        open_sway(&at, start, 0.71F); /* no whole number of steps */
        fixture_run(&at, "spring set Tail drag=0 stiffness=0.3");
        assert_vec3_near(tip_at(&at, start + 0.71F), 1e-4, tip_at(&at, start));
        pt_cycle cycle;
        pt_error error;
        assert_ok(pt_cycle_find(at.editor.document, (pt_vec3){0, 0, 0}, NULL, &cycle, &error));
        assert_true(cycle.loops);
        fixture_close(&at);
    }
}

TEST(a_cycle_that_stops_a_frame_short_is_a_loop)
{
    fixture at;
    open_sway(&at, 0, 0.7F);
    fixture_run(&at, "action trim 0:0.67");
    assert_true(pt_vec3_length(tip_swing(&at, 0)) > 0.02F);
    assert_vec3_near(tip_swing(&at, 0.67F), 1e-3, tip_swing(&at, 0));
    fixture_close(&at);
}

TEST(a_walk_that_travels_is_a_loop)
{
    fixture at;
    open_tailed(&at, (pt_vec3){0, 0.4F, -0.3F}, 4);
    fixture_run(&at, "spring add Tail like=cloth\nwalk 0 8\naction trim 2:5\nclean loop");
    const float end = pt_document_end(at.editor.document);
    assert_true(shot_bone_at(&at, "Hips", end).z > shot_bone_at(&at, "Hips", 0).z + 0.5F);
    assert_true(tip_swing(&at, 0).z < -0.05F);
    assert_vec3_near(tip_swing(&at, end), 1e-3, tip_swing(&at, 0));
    assert_vec3_near(tip_swing(&at, 0.02F), 0.015, tip_swing(&at, 0));
    assert_vec3_near(tip_swing(&at, end - 0.02F), 0.015, tip_swing(&at, 0));
    fixture_close(&at);
}

TEST(a_copy_swings_by_itself)
{
    fixture at;
    open_sidestep(&at);
    const pt_vec3 alone = tip_swing(&at, 0.5F);
    fixture_run(&at, "object copy twin\nobject mannequin\nspring set Tail drag=0.9");
    assert_vec3_near(tip_swing(&at, 0.5F), 1e-4, alone);
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_time_gives_the_same_bits_in_any_order_and_on_any_thread),
        cmocka_unit_test(a_span_that_was_dropped_comes_back_from_its_checkpoint),
        cmocka_unit_test(every_edit_is_seen_and_undone),
        cmocka_unit_test(posing_and_orbiting_simulate_nothing_again),
        cmocka_unit_test(a_loop_starts_with_the_swing_of_its_later_repeats),
        cmocka_unit_test(a_loop_closes_even_if_its_springs_never_repeat),
        cmocka_unit_test(a_cycle_that_stops_a_frame_short_is_a_loop),
        cmocka_unit_test(a_walk_that_travels_is_a_loop),
        cmocka_unit_test(a_copy_swings_by_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
