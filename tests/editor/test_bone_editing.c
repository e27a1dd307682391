/* Editing an armature: what moves, what must not, and what follows a name. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "eval/rest_pose.h"
#include "model/validate.h"
#include "rig/symmetry.h"
#include "support/posed_vertices.h"
#include "support/tube.h"

static const pt_bone *bone_named(fixture *at, const char *name)
{
    const pt_armature *armature = pt_editor_object(&at->editor)->armature;
    const int bone = pt_armature_find(armature, name);
    assert_int_not_equal(bone, PT_NO_BONE);
    return &armature->bones[bone];
}

static const char *parent_of(fixture *at, const char *name)
{
    const int parent = bone_named(at, name)->parent_joint;
    return parent == PT_NO_BONE ? "" : pt_editor_object(&at->editor)->armature->bones[parent].name;
}

static const char *active(fixture *at)
{
    return pt_editor_object(&at->editor)->armature->bones[at->editor.selection.joint].name;
}

/* A bone's head or tail at rest, in world space. */
static pt_vec3 end_of(fixture *at, const char *name, bool tail)
{
    pt_arena arena = {0};
    pt_skeleton rest;
    assert_true(pt_rest_skeleton(&rest, at->editor.document, at->editor.selection.object, &arena));
    const int bone = (int)(bone_named(at, name) - rest.armature->bones);
    const pt_vec3 end = tail ? pt_skeleton_tail(&rest, bone) : rest.world[bone].origin;
    pt_arena_release(&arena);
    return end;
}

static void rename_every_joint(fixture *at)
{
    const pt_armature *before = pt_block_retain(pt_editor_object(&at->editor)->armature);
    for (int bone = 0; bone < pt_count(before->bones); bone++) {
        if (before->bones[bone].is_joint) {
            fixture_run(at, "rename \"%s\" \"b %d\"", before->bones[bone].name, bone);
        }
    }
    pt_block_release(before);
}

/* Each joint in turn gets a random parent that is not its descendant, or no parent. */
static void reparent_at_random(fixture *at, rng *rng, int times)
{
    for (int i = 0; i < times; i++) {
        const pt_armature *armature = pt_editor_object(&at->editor)->armature;
        const int child = rng_below(rng, pt_count(armature->bones));
        const int parent = rng_below(rng, pt_count(armature->bones));
        if (!armature->bones[child].is_joint) {
            continue;
        }
        if (armature->bones[parent].is_joint && !pt_armature_is_above(armature, child, parent)) {
            fixture_run(at, "bone parent offset \"%s\" \"%s\"", armature->bones[child].name,
                        armature->bones[parent].name);
        } else {
            fixture_run(at, "bone unparent clear \"%s\"", armature->bones[child].name);
        }
    }
}

TEST(after_renaming_every_bone_everything_moves_as_before)
{
    fixture at;
    fixture_open(&at);
    fixture_run(
        &at, "rotate Head y 40\npose store look joints=Neck\nreset\naction new both\n"
             "strip add wave joints=RightShoulder\nconstrain LeftHand copy-rotation RightHand space=local\n"
             "object add ball on=RightHand\nobject mannequin\nobject copy twin\naction wave\n"
             "constrain Head track mannequin/RightHand\nkey influence Head 0\ntime 1\nkey influence Head 1");
    const float *rest = vertices_at_rest(&at);
    const float *moving = vertices_at(&at, 0.7F);
    fixture_run(&at, "pose apply look");
    const float *looking = vertices_at(&at, 0);
    fixture_run(&at, "undo");
    rename_every_joint(&at);
    assert_true(vertices_max_distance(rest, vertices_at_rest(&at)) == 0);
    assert_true(vertices_max_distance(moving, vertices_at(&at, 0.7F)) == 0);
    fixture_run(&at, "pose apply look");
    assert_true(vertices_max_distance(looking, vertices_at(&at, 0)) == 0);
    assert_ptr_equal(at.editor.document->objects[0].armature, at.editor.document->objects[2].armature);
    assert_contains(fixture_run_failing(&at, "rename \"b 3\" \"b 4\""), "already a joint called \"b 4\"");
    assert_contains(fixture_run_failing(&at, "rename \"b 3\" \"\""), "printable");
    pt_block_release(rest);
    pt_block_release(moving);
    pt_block_release(looking);
    fixture_close(&at);
}

TEST(a_curve_that_named_no_bone_stays_idle_when_a_bone_takes_its_name)
{
    fixture at;
    tube_open(&at, 0);
    fixture_run(&at, "object add box\nrotate box z 40\nkey\nobject delete\naction new own\nkey");
    pt_action *own = pt_document_edit_action(&at.editor.document, 1);
    pt_curve *curves = pt_block_edit(own->curves);
    own->curves = curves;
    const pt_curve *stray =
        pt_curves_find(at.editor.document->actions[0].curves, pt_bone_path("box", PT_ROTATION));
    pt_block_release_links(&pt_curves_type, &curves[pt_count(curves) - 1]);
    curves[pt_count(curves) - 1] = *stray;
    pt_block_retain_links(&pt_curves_type, stray);
    const float *before = vertices_at(&at, 0);
    fixture_run(&at, "rename j1 box");
    assert_true(vertices_max_distance(before, vertices_at(&at, 0)) == 0);
    pt_block_release(before);
    fixture_close(&at);
}

TEST(another_armature_keeps_its_motion_when_a_shared_action_follows_an_edit)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action new mix\nstrip add wave\nobject add @mannequin\naction mix\nobject mannequin");
    const float *before = vertices_at(&at, 0.6F);
    fixture_run(&at, "rename RightLowerArm forearm\nbone roll RightUpperArm 33");
    assert_near(vertices_max_distance(before, vertices_at(&at, 0.6F)), 0, 1e-5);
    pt_block_release(before);
    fixture_close(&at);
}

PROPERTY_TEST(no_edit_moves_the_mesh_at_rest)
{
    for (uint64_t seed = 1; seed <= 6; seed++) {
        rng rng = {seed};
        fixture at;
        tube_open(&at, seed);
        fixture_run(&at, "object turn 10 20 30\nobject scale 2\nobject add box on=j2\nprevious object");
        const float *rest = vertices_at_rest(&at);
        reparent_at_random(&at, &rng, 8);
        fixture_run(&at,
                    "bone head j1 0.3 1 0.2\nbone tail j2 1 3 0\nbone roll j0 70\nbone subdivide 3 j1\n"
                    "bone unparent clear j3\nbone parent connected j2 j3\nbone delete j1\nbone delete j2 j0");
        assert_near(vertices_max_distance(rest, vertices_at_rest(&at)), 0, 2e-5);
        fixture_run(&at, "bone delete j1.001 j1.002 j3");
        assert_int_equal(at.editor.selection.joint, PT_NO_BONE);
        assert_near(vertices_max_distance(rest, vertices_at_rest(&at)), 0, 2e-5);
        pt_error error;
        assert_ok(pt_validate_document(at.editor.document, &error));
        pt_block_release(rest);
        fixture_close(&at);
    }
}

TEST(a_rigid_mesh_stays_when_its_joint_is_moved_and_then_follows_it)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "open tests/io/document/version4-actions.posetty\nobject add box size=1\nobject move 5 "
                     "0 0\nbone add lid\n"
                     "bone unparent clear box");
    const float *rest = vertices_at_rest(&at);
    fixture_run(&at, "bone head box 6 0 0\nbone tail box 7 1 0");
    assert_near(vertices_max_distance(rest, vertices_at_rest(&at)), 0, 1e-5);
    const float *before = vertices_at(&at, 0);
    fixture_run(&at, "rotate box y 180");
    assert_near(vertices_max_distance(before, vertices_at(&at, 0)), 2 * hypot(1.5, 0.5), 0.1);
    pt_block_release(rest);
    pt_block_release(before);
    fixture_close(&at);
}

TEST(rolls_and_tails_change_no_action_limit_or_unkeyed_edit)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action wave\nhinge LeftLowerArm\nrotate LeftUpperLeg x -40\nfreeze LeftUpperLeg\n"
                     "ik LeftHand 0.4 1.2 0.3\nlocal Hips location y -0.1\npin RightFoot");
    const float *before = vertices_at(&at, 0.6F);
    fixture_run(&at,
                "bone roll RightUpperArm 20\nbone roll RightLowerArm -130\nbone roll LeftLowerArm 45\n"
                "bone roll LeftUpperLeg 90\nbone roll Root 60\nbone roll RightFoot 50\nbone tail RightHand "
                "-0.8 1.5 0.1");
    assert_near(vertices_max_distance(before, vertices_at(&at, 0.6F)), 0, 2e-4);
    assert_near(pt_degrees(bone_named(&at, "RightLowerArm")->roll), -130, 1e-3);
    fixture_run(&at, "ik LeftHand 0.4 1.2 0.3\nprint ik");
    assert_contains(pt_buffer_text(&at.printed), "\"reached\":true");
    pt_block_release(before);
    fixture_close(&at);
}

TEST(cubic_keys_and_morphs_outlast_an_edit_of_the_rest)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "open tests/io/document/version4-actions.posetty\nunpin\ntime 0");
    const float *before = vertices_at(&at, 0.8F);
    fixture_run(&at, "bone roll %s 77\nbone roll low -20",
                pt_editor_object(&at.editor)->armature->bones[0].name);
    assert_near(vertices_max_distance(before, vertices_at(&at, 0.8F)), 0, 1e-5);
    pt_block_release(before);
    fixture_close(&at);
}

PROPERTY_TEST(a_bone_rotates_about_its_new_head_as_it_did_about_the_old)
{
    fixture at;
    tube_open(&at, 3);
    fixture_run(&at, "rotate j1 z 90\nkey\nbone head j1 0 1.5 0");
    assert_vec3_near(end_of(&at, "j0", true), 1e-6, (pt_vec3){0, 1.5F, 0});
    assert_vec3_near(fixture_head(&at, "j3"), 1e-5, (pt_vec3){-1.5F, 1.5F, 0});
    fixture_close(&at);
}

PROPERTY_TEST(deleting_hands_over_the_weights_and_tells_what_went)
{
    fixture at;
    tube_open(&at, 2);
    at.editor.load.warnings = at.editor.hooks.results;
    fixture_run(&at, "key\nconstrain j3 copy-scale j1\nconstrain j1 limit-rotation x=10\nbone delete j1");
    assert_contains(pt_buffer_text(&at.printed),
                    "2 constraints, 1 curve of 1 action: limit-rotation of j1, copy-scale of j3, Action");
    assert_string_equal(parent_of(&at, "j2"), "j0");
    assert_string_equal(active(&at), "j0");
    assert_int_equal(pt_count(pt_editor_object(&at.editor)->bindings->groups), 3);
    fixture_run(&at, "rotate j0 z 90");
    assert_vec3_near(tube_centre(&at, 12), 1e-5, (pt_vec3){-1.5F, 0, 0});
    fixture_close(&at);
}

TEST(parenting_connects_or_keeps_the_offset_and_refuses_a_loop)
{
    fixture at;
    tube_open(&at, 0);
    fixture_run(&at, "bone add loose 2 0 0 2 1 0\ntoggle mark\nfind j0\nbone parent offset");
    assert_string_equal(parent_of(&at, "loose"), "j0");
    assert_vec3_near(end_of(&at, "loose", false), 1e-6, (pt_vec3){2, 0, 0});
    fixture_run(&at, "bone parent connected loose j1");
    assert_vec3_near(end_of(&at, "loose", false), 1e-6, (pt_vec3){0, 2, 0});
    assert_vec3_near(end_of(&at, "loose", true), 1e-6, (pt_vec3){2, 1, 0});
    fixture_run(&at, "bone tail j1 0 2.5 0\nbone unparent disconnect loose\nbone tail j1 0 2 0");
    assert_vec3_near(end_of(&at, "loose", false), 1e-6, (pt_vec3){0, 2.5F, 0});
    assert_string_equal(parent_of(&at, "loose"), "j1");
    fixture_run(&at, "bone unparent clear");
    assert_string_equal(parent_of(&at, "loose"), "");
    assert_contains(fixture_run_failing(&at, "bone parent offset j0 j2"), "j0 -> j2 -> j1 -> j0");
    assert_contains(fixture_run_failing(&at, "bone parent offset"), "two joints");
    assert_contains(fixture_run_failing(&at, "bone tail j0 0 0 0"), "no length");
    assert_contains(fixture_run_failing(&at, "bone add j2"), "already");
    fixture_run(&at, "constrain j0 copy-location loose");
    assert_contains(fixture_run_failing(&at, "bone parent offset loose j1"), "j0 -> loose -> j1 -> j0");
    fixture_close(&at);
}

TEST(an_edit_reaches_every_user_and_the_selection_outlasts_it)
{
    fixture at;
    tube_open(&at, 0);
    fixture_run(&at, "object copy twin\nrotate j2 z 30\nselect j2 j1\nmode edit\nbone subdivide 4");
    const pt_object *objects = at.editor.document->objects;
    assert_true(objects[0].armature == objects[1].armature && objects[0].bindings == objects[1].bindings);
    assert_int_equal(pt_armature_joint_count(objects[0].armature), 10);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(pt_count(objects[i].joints), pt_count(objects[i].armature->bones));
        assert_int_equal(
            pt_object_bone_is_edited(&objects[i], pt_armature_find(objects[i].armature, "j2"), PT_ROTATION),
            i);
    }
    assert_string_equal(parent_of(&at, "j2"), "j1.003");
    assert_near(end_of(&at, "j1.002", false).y, 1.5, 1e-6);
    for (int undone = 0; undone < 2; undone++) {
        fixture_run(&at, undone ? "undo" : "mode pose");
        assert_string_equal(active(&at), "j1");
        assert_string_equal(pt_editor_object(&at.editor)->armature->bones[at.editor.selection.marks[0]].name,
                            "j2");
    }
    fixture_close(&at);
}

TEST(the_keys_move_ends_in_edit_mode_on_both_sides)
{
    fixture at;
    fixture_open(&at);
    const pt_vec3 elbow = end_of(&at, "LeftLowerArm", false);
    fixture_run(
        &at, "action wave\nmode edit\nsymmetry on\nselect LeftUpperArm LeftLowerArm\ngrip bone\nnudge x 0.1");
    assert_vec3_near(end_of(&at, "LeftLowerArm", false), 1e-6, (pt_vec3){elbow.x + 0.1F, elbow.y, elbow.z});
    assert_vec3_near(end_of(&at, "RightUpperArm", true), 1e-6, (pt_vec3){-elbow.x - 0.1F, elbow.y, elbow.z});
    fixture_run(
        &at, "select Head\nbone extrude horn 0.2 2 0\nnudge y 0.1\nbone extrude\nswivel 25\nrename . tip_l");
    assert_vec3_near(end_of(&at, "horn.R", true), 1e-6, (pt_vec3){-0.2F, 2.1F, 0});
    assert_string_equal(parent_of(&at, "tip_r"), "horn.R");
    assert_near(pt_degrees(bone_named(&at, "tip_r")->roll), -25, 1e-3);
    fixture_run(&at, "bone delete");
    assert_int_equal(pt_armature_find(pt_editor_object(&at.editor)->armature, "tip_r"), PT_NO_BONE);
    assert_int_equal(at.editor.tools.mode, PT_MODE_EDIT);
    fixture_run(&at, "rotate Head y 10");
    assert_int_equal(at.editor.tools.mode, PT_MODE_POSE);
    fixture_close(&at);
}

TEST(sides_are_found_by_position_when_names_say_nothing)
{
    fixture at;
    fixture_open(&at);
    pt_arena arena = {0};
    pt_symmetry named;
    pt_symmetry placed;
    assert_true(pt_symmetry_find(&named, pt_editor_object(&at.editor)->armature, &arena));
    rename_every_joint(&at);
    const pt_armature *armature = pt_editor_object(&at.editor)->armature;
    assert_true(pt_symmetry_find(&placed, armature, &arena));
    assert_memory_equal(named.twins, placed.twins, pt_count(armature->bones) * sizeof(int));
    pt_arena_release(&arena);
    fixture_close(&at);
}

/* Scaled nodes, rigid parts, and bind poses that are not the rest pose. */
PROPERTY_TEST(real_rigs_keep_their_shape_and_their_actions)
{
    static const char *const MODELS[] = {"CesiumMan", "Fox", "RobotExpressive", "RiggedFigure", "Knight"};
    if (access("../shared/models/gltf", R_OK) != 0) {
        skip();
    }
    for (int i = 0; i < PT_COUNT_OF(MODELS); i++) {
        rng rng = {(uint64_t)i + 1};
        fixture at;
        fixture_open(&at);
        fixture_run(&at, "open ../shared/models/gltf/%s.glb\naction 0", MODELS[i]);
        const float *rest = vertices_at_rest(&at);
        const float *moving = vertices_at(&at, 0.4F);
        rename_every_joint(&at);
        assert_true(vertices_max_distance(moving, vertices_at(&at, 0.4F)) == 0);
        reparent_at_random(&at, &rng, 20);
        fixture_run(&at, "next joint\nmode edit\ngrip bone\nnudge x step\nbone delete");
        assert_near(vertices_max_distance(rest, vertices_at_rest(&at)) / at.editor.tools.default_step, 0,
                    0.01);
        pt_block_release(rest);
        pt_block_release(moving);
        fixture_close(&at);
    }
}

TEST(older_bones_get_twins)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "bone add wing.L 0.1 1.4 -0.1 0.5 1.6 -0.3 parent=LeftShoulder\nbone extrude tip.L\n"
                     "bone mirror tip.L wing.L\nselect tip.R\ngo parent\ngo parent");
    assert_vec3_near(fixture_head(&at, "tip.R"), 1e-6, (pt_vec3){-0.5F, 1.6F, -0.3F});
    assert_string_equal(pt_editor_object(&at.editor)->armature->bones[at.editor.selection.joint].name,
                        "RightShoulder");
    assert_contains(fixture_run_failing(&at, "bone mirror tip.L"), "twin already");
    fixture_close(&at);
}

TEST(copied_keys_are_pasted_only_on_the_rest_that_they_are_for)
{
    fixture at;
    fixture_open(&at);
    fixture_run(
        &at,
        "key 0\nkey copy\nconstrain LeftFoot ik\nkey paste 1\nbone tail LeftLowerArm y=1.2\nkey copy\nundo");
    assert_contains(fixture_run_failing(&at, "key paste 2"), "another rest");
    fixture_close(&at);
}

TEST(a_partial_autoweight_does_not_spoil_the_next)
{
    fixture at;
    tube_open(&at, 0);
    fixture_run(&at, "autoweight\nprint weights");
    char *whole = strdup(pt_buffer_text(&at.printed));
    fixture_run(&at, "autoweight only=j1,j2\nautoweight\nprint weights");
    assert_string_equal(pt_buffer_text(&at.printed), whole);
    free(whole);
    fixture_close(&at);
}

TEST(a_vertex_that_no_triangle_uses_may_name_any_group)
{
    fixture at;
    tube_open(&at, 0);
    pt_object *object = pt_document_edit_object(&at.editor.document, 0);
    pt_binding *binding = pt_block_edit(object->bindings);
    object->bindings = binding;
    pt_surface *surface = pt_binding_edit_surfaces(binding);
    pt_influence *influences = pt_block_edit(surface->influences);
    influences[pt_count(influences) - 1].group = 60000;
    surface->influences = influences;
    surface->indices =
        pt_block_resize(surface->indices, &pt_ints_type, pt_count(surface->indices) - 6 * TUBE_SIDES);
    fixture_run(&at, "bone delete j1");
    assert_vec3_near(tube_vertex(&at, 10, 1), 1e-6, tube_rest_vertex(10, 1));
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_renaming_every_bone_everything_moves_as_before),
        cmocka_unit_test(a_curve_that_named_no_bone_stays_idle_when_a_bone_takes_its_name),
        cmocka_unit_test(another_armature_keeps_its_motion_when_a_shared_action_follows_an_edit),
        cmocka_unit_test(no_edit_moves_the_mesh_at_rest),
        cmocka_unit_test(a_rigid_mesh_stays_when_its_joint_is_moved_and_then_follows_it),
        cmocka_unit_test(rolls_and_tails_change_no_action_limit_or_unkeyed_edit),
        cmocka_unit_test(cubic_keys_and_morphs_outlast_an_edit_of_the_rest),
        cmocka_unit_test(a_bone_rotates_about_its_new_head_as_it_did_about_the_old),
        cmocka_unit_test(deleting_hands_over_the_weights_and_tells_what_went),
        cmocka_unit_test(parenting_connects_or_keeps_the_offset_and_refuses_a_loop),
        cmocka_unit_test(an_edit_reaches_every_user_and_the_selection_outlasts_it),
        cmocka_unit_test(the_keys_move_ends_in_edit_mode_on_both_sides),
        cmocka_unit_test(sides_are_found_by_position_when_names_say_nothing),
        cmocka_unit_test(real_rigs_keep_their_shape_and_their_actions),
        cmocka_unit_test(older_bones_get_twins),
        cmocka_unit_test(copied_keys_are_pasted_only_on_the_rest_that_they_are_for),
        cmocka_unit_test(a_partial_autoweight_does_not_spoil_the_next),
        cmocka_unit_test(a_vertex_that_no_triangle_uses_may_name_any_group),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
