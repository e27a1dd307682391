/* How a drag feels, through the commands that keys run. */
#include <stdio.h>

#include "ik/pins.h"
#include "support/rigs.h"

enum { MAX_BONES = 64, NUDGES = 50, DRAGS = 24 };

typedef struct heads {
    pt_vec3 at[MAX_BONES];
} heads;

static heads heads_of(fixture *at)
{
    heads all = {0};
    const pt_skeleton *skeleton = fixture_skeleton(at);
    for (int bone = 0; bone < pt_count(skeleton->armature->bones); bone++) {
        all.at[bone] = skeleton->world[bone].origin;
    }
    return all;
}

static float farthest_apart(const heads *a, const heads *b)
{
    float farthest = 0;
    for (int bone = 0; bone < MAX_BONES; bone++) {
        assert_true(pt_vec3_is_finite(a->at[bone]));
        farthest = pt_maxf(pt_vec3_distance(a->at[bone], b->at[bone]), farthest);
    }
    return farthest;
}

/* A limb that leaves full stretch by 1.3% of its length moves its middle by 8%, and a hand doubles that. Away
 * from there, no joint may move by more than a few nudges. */
static void drag_out_and_back(fixture *at, char axis, float step_fraction, const char *title)
{
    const pt_object *object = pt_editor_object(&at->editor);
    const int joint = at->editor.selection.joint;
    const float length = pt_chain_length(fixture_skeleton(at), joint,
                                         pt_ik_chain_of(object->armature, pt_object_ik_rig(object), joint));
    const heads start = heads_of(at);
    heads last = start;
    int fast_nudges = 0;
    for (int i = 0; i < 2 * NUDGES; i++) {
        fixture_run(at, "nudge %c %.9g", axis,
                    (double)(length * (i < NUDGES ? step_fraction : -step_fraction)));
        const heads now = heads_of(at);
        if (farthest_apart(&now, &last) > 0.16F * length) {
            fail_msg("%s along %c: nudge %d moved a joint by %.3f chains", title, axis, i,
                     (double)(farthest_apart(&now, &last) / length));
        }
        fast_nudges += farthest_apart(&now, &last) > 5 * fabsf(step_fraction) * length;
        last = now;
    }
    if (fast_nudges > 6) {
        fail_msg("%s along %c: %d nudges moved a joint far", title, axis, fast_nudges);
    }
    if (farthest_apart(&last, &start) > 0.01F * length) {
        fail_msg("%s along %c: came back %.3f chains off", title, axis,
                 (double)(farthest_apart(&last, &start) / length));
    }
}

static void drag_every_way(const char *set_up)
{
    for (int way = 0; way < 6; way++) {
        fixture at;
        fixture_open(&at);
        fixture_run(&at, "%s", set_up);
        drag_out_and_back(&at, "xyz"[way / 2], way % 2 ? 0.013F : -0.013F, set_up);
        fixture_close(&at);
    }
}

TEST(limbs_go_out_and_back_smoothly_from_rest)
{
    drag_every_way("select RightHand");
    drag_every_way("select LeftFoot");
    drag_every_way("select Head");
    drag_every_way("select LeftHand\nnudge y -0.05\npin .\nchain limb");
    drag_every_way("select LeftHand\nchain body");
}

TEST(every_solver_drags_smoothly)
{
    for (pt_solver solver = PT_SOLVER_CCD; solver < PT_SOLVER_COUNT; solver++) {
        char set_up[128];
        snprintf(set_up, sizeof set_up, "solver %s\naction wave\nselect RightHand\nchain 3",
                 pt_solver_name(solver));
        drag_every_way(set_up);
    }
}

TEST(limited_limbs_drag_smoothly)
{
    drag_every_way("select RightHand\nhinge RightLowerArm range=0:150");
    drag_every_way(
        "select LeftFoot\nhinge LeftLowerLeg range=0:140\nlimit LeftUpperLeg bend=-30:120 side=45 twist=45");
}

PROPERTY_TEST(random_poses_go_out_and_back_smoothly)
{
    static const char *const ENDS[] = {"LeftHand", "RightFoot", "RightHand"};
    static const char *const ROTATED[] = {"LeftUpperArm",  "LeftLowerArm",  "RightUpperArm", "RightLowerArm",
                                          "RightUpperLeg", "RightLowerLeg", "Chest"};
    rng rng = {8};
    for (int i = 0; i < DRAGS; i++) {
        fixture at;
        fixture_open(&at);
        for (int k = 0; k < 2 * PT_COUNT_OF(ROTATED); k++) {
            const char axis = "xyz"[rng_below(&rng, 3)];
            fixture_run(&at, "rotate %s %c %f", ROTATED[k / 2], axis, (double)rng_between(&rng, -50, 50));
        }
        fixture_run(&at, "select %s\nchain %s", ENDS[i % 3], i % 2 ? "limb" : "body");
        drag_out_and_back(&at, "xyz"[rng_below(&rng, 3)], i % 4 < 2 ? 0.012F : -0.012F, ENDS[i % 3]);
        fixture_close(&at);
    }
}

/* The limb straightens on the way out, and must not then take its natural side. */
TEST(a_limb_that_is_bent_backward_keeps_that_side_through_a_drag)
{
    static const char *const SET_UPS[] = {
        "rotate RightUpperLeg y 1.302339\nrotate RightLowerLeg x -46.709068\nrotate RightLowerLeg y "
        "-20.046402\nselect RightFoot",
        "rotate LeftLowerArm y 60\nselect LeftHand",
        "rotate LeftLowerArm z 40\nselect LeftHand\nchain body",
        "hinge LeftLowerLeg range=-90:90\nrotate LeftLowerLeg x -50\nselect LeftFoot",
    };
    for (int i = 0; i < PT_COUNT_OF(SET_UPS); i++) {
        drag_every_way(SET_UPS[i]);
    }
}

/* With the spine at its limits, the last millimetres of reach take a large twist. */
TEST(the_other_arm_does_not_jump_as_the_body_reaches_full_stretch)
{
    for (int way = 0; way < 6; way++) {
        fixture at;
        fixture_open(&at);
        fixture_run(
            &at, "limits human\nrotate Chest y 30\nrotate RightUpperArm z -50\nselect RightHand\nchain body");
        heads last = heads_of(&at);
        for (int i = 0; i < NUDGES; i++) {
            fixture_run(&at, "nudge %c %s0.012", "xyz"[way / 2], way % 2 ? "" : "-");
            const heads now = heads_of(&at);
            assert_near(farthest_apart(&now, &last), 0, 0.16);
            last = now;
        }
        fixture_close(&at);
    }
}

TEST(straight_limbs_fold_their_natural_way)
{
    for (pt_solver solver = 0; solver < PT_SOLVER_COUNT; solver++) {
        fixture at;
        fixture_open(&at);
        const pt_vec3 hand = fixture_head(&at, "RightHand");
        fixture_run(&at, "solver %s\nselect RightHand\nnudge x 0.2\nselect LeftFoot\nnudge y 0.2",
                    pt_solver_name(solver));
        assert_vec3_near(fixture_head(&at, "RightHand"), 1e-3, pt_vec3_add(hand, (pt_vec3){0.2F, 0, 0}));
        assert_true(fixture_head(&at, "RightLowerArm").z < hand.z - 0.1F);
        assert_true(fixture_head(&at, "LeftLowerLeg").z > 0.15F);
        fixture_close(&at);
    }
}

TEST(a_leg_that_jumps_bends_its_knee_forward)
{
    for (int i = 0; i < 2 * PT_SOLVER_COUNT; i++) {
        fixture at;
        fixture_open(&at);
        const pt_quat rest = fixture_local(&at, "LeftLowerLeg");
        fixture_run(&at, "%s\nik LeftFoot 0.1 0.6 0.5 solver=%s",
                    i % 2 ? "limit LeftUpperLeg bend=-30:120 side=45 twist=45" : "",
                    pt_solver_name((pt_solver)(i / 2)));
        assert_vec3_near(fixture_head(&at, "LeftFoot"), 1e-3, (pt_vec3){0.1F, 0.6F, 0.5F});
        assert_true(
            pt_quat_to_rotation_vector(pt_quat_mul(pt_quat_inverse(rest), fixture_local(&at, "LeftLowerLeg")))
                .x > 1);
        fixture_close(&at);
    }
}

TEST(a_small_edit_moves_nothing_far)
{
    static const char *const SET_UPS[] = {
        "pin LeftHand\nik LeftHand 0.2 1.2 0.8",
        "action wave\npin LeftHand\nik LeftHand 0.2 1.2 0.8",
        "pin LeftFoot\npin RightFoot\nselect Hips\nnudge y -0.35",
        "ik LeftHand 0.2 1.2 0.8\nselect LeftHand",
        "pole RightHand 0 3 0\nhinge RightLowerArm range=40:90\nreset",
    };
    static const char *const EDITS[] = {"rotate Spine y 0.01", "pin RightHand", "freeze LeftLowerLeg",
                                        "nudge z 0.0001",      "key",           "unpin"};
    for (int i = 0; i < PT_COUNT_OF(SET_UPS) * PT_COUNT_OF(EDITS); i++) {
        fixture at;
        fixture_open(&at);
        fixture_run(&at, "%s", SET_UPS[i / PT_COUNT_OF(EDITS)]);
        const heads before = heads_of(&at);
        fixture_run(&at, "%s", EDITS[i % PT_COUNT_OF(EDITS)]);
        const heads after = heads_of(&at);
        if (farthest_apart(&before, &after) > 0.01F) {
            fail_msg("%s, then %s: %f", SET_UPS[i / PT_COUNT_OF(EDITS)], EDITS[i % PT_COUNT_OF(EDITS)],
                     (double)farthest_apart(&before, &after));
        }
        fixture_close(&at);
    }
}

TEST(a_target_out_of_reach_is_kept_and_a_longer_chain_gets_there)
{
    fixture at;
    fixture_open(&at);
    const pt_vec3 hand = fixture_head(&at, "RightHand");
    const pt_vec3 head = fixture_head(&at, "Head");
    fixture_run(&at, "nudge x -1\nnudge x 0.95");
    assert_vec3_near(fixture_head(&at, "RightHand"), 1e-3, hand);
    assert_vec3_near(fixture_head(&at, "Head"), 0, head);
    assert_near(at.editor.drag.result.distance, 0.05, 1e-3);
    fixture_run(&at, "chain body");
    assert_vec3_near(fixture_head(&at, "RightHand"), 1e-3, pt_vec3_add(hand, (pt_vec3){-0.05F, 0, 0}));
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(limbs_go_out_and_back_smoothly_from_rest),
        cmocka_unit_test(every_solver_drags_smoothly),
        cmocka_unit_test(limited_limbs_drag_smoothly),
        cmocka_unit_test(random_poses_go_out_and_back_smoothly),
        cmocka_unit_test(a_limb_that_is_bent_backward_keeps_that_side_through_a_drag),
        cmocka_unit_test(the_other_arm_does_not_jump_as_the_body_reaches_full_stretch),
        cmocka_unit_test(straight_limbs_fold_their_natural_way),
        cmocka_unit_test(a_leg_that_jumps_bends_its_knee_forward),
        cmocka_unit_test(a_small_edit_moves_nothing_far),
        cmocka_unit_test(a_target_out_of_reach_is_kept_and_a_longer_chain_gets_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
