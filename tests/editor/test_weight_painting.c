/* Changing weights by hand. */
#include <string.h>

#include "support/skin_snapshot.h"
#include "support/tube.h"

/* A joint's weight on the tube, at a height that is a multiple of an eighth. */
static float weight_at(fixture *made, float height, const char *joint)
{
    skin_snapshot now;
    skin_open(&now, made);
    const float weight = skin_weight(&now, (int)(height * TUBE_RINGS_A_BONE) * TUBE_SIDES, joint);
    skin_close(&now);
    return weight;
}

PROPERTY_TEST(other_joints_give_way_and_a_parent_takes_what_is_given_up)
{
    fixture d;
    tube_open(&d, 4);
    skin_snapshot rest;
    skin_open(&rest, &d);
    fixture_run(&d, "weights assign j3 0.2\nweights assign j0 0.5 mode=add");
    assert_near(weight_at(&d, 1.5F, "j0"), 0.5, 1e-6);
    assert_near(weight_at(&d, 1.5F, "j1"), 0.4, 1e-6);
    assert_near(weight_at(&d, 1.5F, "j3"), 0.1, 1e-6);
    assert_true(skin_farthest_move(&rest, &d) < 1e-5F);
    fixture_run(&d, "undo\nundo\nweights assign j2 0.25 mode=subtract");
    assert_near(weight_at(&d, 2.5F, "j1"), 0.25, 1e-6);
    assert_near(weight_at(&d, 1.5F, "j1"), 1, 0);
    skin_close(&rest);
    fixture_close(&d);
}

TEST(the_brush_is_soft_and_finds_vertices_where_they_are_posed)
{
    fixture d;
    tube_open(&d, 0);
    fixture_run(&d, "rotate j0 z -90");
    d.editor.tools.brush = (pt_brush){tube_vertex(&d, 20, 0), 0.5F};
    fixture_run(&d, "weights assign j0 0.8 at=brush");
    assert_near(weight_at(&d, 2.5F, "j0"), 0.8, 1e-6);
    assert_near(weight_at(&d, 2.875F, "j0"), 0.4, 1e-5);
    assert_near(weight_at(&d, 1.875F, "j0"), 0, 0);
    assert_contains(fixture_run_failing(&d, "weights smooth at=0,2.5,0 radius=0.5"), "no vertex");
    d.editor.merges_undo_steps = true;
    fixture_run(&d, "weights smooth at=brush\nundo");
    assert_near(weight_at(&d, 2.5F, "j0"), 0, 0);
    fixture_close(&d);
}

TEST(smooth_normalise_prune_and_limit)
{
    fixture d;
    tube_open(&d, 0);
    fixture_run(&d, "weights smooth");
    assert_near(weight_at(&d, 1, "j0"), 1.0 / 6, 1e-6); /* half the weight of its six neighbours */
    fixture_run(&d, "weights prune 0.2");
    assert_near(weight_at(&d, 1, "j1"), 1, 0);
    fixture_run(&d, "weights smooth 5\nweights limit 1");
    assert_near(weight_at(&d, 0.875F, "j0"), 1, 0);
    fixture_run(&d, "weights assign j3 0.25 at=0,1.5,0.1 radius=0.5\nweights normalise j3");
    assert_near(weight_at(&d, 1.5F, "j3"), 1, 1e-6);
    assert_near(weight_at(&d, 1.875F, "j3"), 0.5, 1e-5);
    fixture_close(&d);
}

TEST(a_change_of_nothing_is_no_step)
{
    fixture d;
    fixture_open(&d);
    const pt_document *before = d.editor.document;
    fixture_run(&d, "weights prune 0\nweights limit\nprint weights LeftEye");
    assert_ptr_equal(d.editor.document, before);
    assert_contains(pt_buffer_text(&d.printed),
                    "\"groups\":[{\"name\":\"LeftEye\",\"vertices\":250,\"sum\":250,\"strongest\":1}]}");
    fixture_close(&d);
}

TEST(mirroring_mends_a_side_and_no_seam_cracks)
{
    fixture d;
    fixture_open(&d);
    fixture_run(&d, "rotate RightLowerArm y 70");
    skin_snapshot own;
    skin_open(&own, &d);
    const pt_vec3 hand = fixture_head(&d, "RightHand");
    fixture_run(&d, "weights assign Head 0.7 at=%g,%g,%g radius=0.2", (double)hand.x, (double)hand.y,
                (double)hand.z);
    assert_true(skin_farthest_move(&own, &d) > 0.1F);
    fixture_run(&d, "weights mirror");
    assert_true(skin_farthest_move(&own, &d) < 0.002F);
    fixture_run(&d, "weights smooth at=0,1.2,0.1 radius=0.4\nweights assign Root 1 part=0.031,1.628,0.09");
    skin_snapshot after;
    skin_open(&after, &d);
    skin_check_seams(&after);
    int moved = 0;
    for (int vertex = 0; vertex < own.count; vertex++) {
        moved += skin_weight(&after, vertex, "Root") == 1;
        assert_true(skin_weight(&after, vertex, "Root") == 0 ||
                    pt_vec3_distance(own.posed[vertex], (pt_vec3){0.031F, 1.628F, 0.06F}) < 0.04F);
    }
    assert_true(moved > 0);
    skin_close(&own);
    skin_close(&after);
    fixture_close(&d);
}

TEST(bad_input_is_refused)
{
    static const char *const cases[][2] = {
        {"weights assign j9 1", "j9"},
        {"weights assign j1 1.5", "from 0 to 1"},
        {"weights assign j1 1 mode=mix", "set|add|subtract"},
        {"weights assign j1 1 mesh=tub", "no mesh called"},
        {"weights assign j3 1", "a control"},
        {"weights smooth 0", "from 1 to 100"},
        {"weights smooth at=1,2", "not a point"},
        {"weights smooth at=0,1,0", "needs radius"},
        {"weights smooth at=0,1,0 radius=-1", "above 0"},
        {"weights smooth radius=1", "needs at="},
        {"weights mirror from=up", "left|right"},
        {"weights normalise j3", "has no weight"},
        {"weights limit 2.5", "whole number"},
        {"autoweight limit=0", "whole number"},
        {"autoweight only=j3", "no joint"},
        {"render x.png weights=j9", "j9"},
    };
    fixture d;
    tube_open(&d, 0);
    pt_object *object = pt_document_edit_object(&d.editor.document, 0);
    pt_armature *armature = pt_block_edit(object->armature);
    pt_bone *bones = pt_block_edit(armature->bones);
    bones[3].use = PT_USE_CONTROL;
    armature->bones = bones;
    object->armature = armature;
    for (int i = 0; i < PT_COUNT_OF(cases); i++) {
        assert_contains(fixture_run_failing(&d, cases[i][0]), cases[i][1]);
    }
    fixture_close(&d);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(other_joints_give_way_and_a_parent_takes_what_is_given_up),
        cmocka_unit_test(the_brush_is_soft_and_finds_vertices_where_they_are_posed),
        cmocka_unit_test(smooth_normalise_prune_and_limit),
        cmocka_unit_test(a_change_of_nothing_is_no_step),
        cmocka_unit_test(mirroring_mends_a_side_and_no_seam_cracks),
        cmocka_unit_test(bad_input_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
