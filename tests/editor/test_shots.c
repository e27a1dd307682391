/* A character, its props and the camera play, retime and export as one shot. */
#include <cjson/cJSON.h>
#include <stdio.h>
#include <stdlib.h>

#include "editor/properties.h"
#include "render/shot.h"
#include "support/folder.h"
#include "support/rigs.h"

/* The ball rests until 1 s, is carried until 2 s, and flies to (0, 0.1, 3) by 3 s. */
static const char THROW[] =
    "action new throw\nkey 0\nobject add ball\nobject move -0.3 0.9 0.4\nobject mannequin\n"
    "ik RightHand -0.3 0.95 0.4 chain=limb\nkey 1\npass ball RightHand\n"
    "ik RightHand -0.3 1.7 0.3 chain=limb\nkey 2\npass ball world\n"
    "object ball\ntime 3\nobject move 0 0.1 3\nkey object\nobject mannequin\n";

static void open_throw(fixture *at)
{
    fixture_open(at);
    fixture_run(at, "%s", THROW);
}

static pt_vec3 bone_at(const fixture *at, const char *name, float time)
{
    const pt_document *document = at->editor.document;
    pt_evaluation posed = {0};
    pt_error error;
    assert_int_equal(pt_evaluate_bones(&posed, document, time, &error), PT_OK);
    pt_vec3 position = {NAN, NAN, NAN};
    for (int object = 0; object < pt_count(document->objects); object++) {
        const int bone = pt_armature_find(document->objects[object].armature, name);
        position = bone == PT_NO_BONE ? position : posed.skeletons[object].world[bone].origin;
    }
    pt_evaluation_release(&posed);
    return position;
}

#define assert_at(actual, ...) assert_vec3_near(actual, 2e-4, __VA_ARGS__)

/* No step of a millisecond is faster than 20 m/s. */
static void assert_never_jumps(const fixture *at, const char *name)
{
    for (int step = 1; step <= 100; step++) {
        const float time = 0.05F * (float)step;
        assert_true(pt_vec3_distance(bone_at(at, name, time - 0.0005F), bone_at(at, name, time + 0.0005F)) <
                    0.02F);
    }
}

static const char *printed(fixture *at, const char *line)
{
    pt_buffer_clear(&at->printed);
    fixture_run(at, "%s", line);
    return pt_buffer_text(&at->printed);
}

TEST(a_ball_is_taken_carried_and_thrown)
{
    fixture at;
    open_throw(&at);
    assert_at(bone_at(&at, "ball", 0.5F), (pt_vec3){-0.3F, 0.9F, 0.4F});
    const float grip = pt_vec3_distance(bone_at(&at, "ball", 1), bone_at(&at, "RightHand", 1));
    assert_near(pt_vec3_distance(bone_at(&at, "ball", 1.6F), bone_at(&at, "RightHand", 1.6F)), grip, 1e-4);
    assert_at(bone_at(&at, "ball", 2.5F), pt_vec3_lerp(bone_at(&at, "ball", 2), (pt_vec3){0, 0.1F, 3}, 0.5F));
    assert_never_jumps(&at, "ball");
    fixture_close(&at);
}

TEST(edits_in_time_take_the_ball_along)
{
    static const struct {
        const char *edit;
        float before[3], after[3];
    } CASES[] = {
        {"retime 0:2 4", {0.5F, 1.5F, 2.5F}, {1, 3, 4.5F}},
        {"action trim 1.25:2.75", {1.25F, 1.75F, 2.5F}, {0, 0.5F, 1.25F}},
        {"key move 0.5 1:3", {1, 1.5F, 2.5F}, {1.5F, 2, 3}},
    };
    for (int i = 0; i < 2 * PT_COUNT_OF(CASES); i++) {
        fixture at;
        fixture edited;
        open_throw(&at);
        open_throw(&edited);
        fixture_run(&edited, "object %s\n%s", i % 2 ? "ball" : "mannequin", CASES[i / 2].edit);
        for (int k = 0; k < 3; k++) {
            assert_at(bone_at(&edited, "ball", CASES[i / 2].after[k]),
                      bone_at(&at, "ball", CASES[i / 2].before[k]));
        }
        assert_never_jumps(&edited, "ball");
        fixture_close(&at);
        fixture_close(&edited);
    }
}

TEST(hand_overs_follow_later_edits)
{
    static const char *const EDITS[] = {
        "time 2\nik RightHand -0.5 1.4 0.2 chain=limb\nkey",
        "time 1\nik RightHand -0.4 1 0.3 chain=limb\nkey",
        "key move 0.25 2 joints=RightShoulder",
        "object ball\ninterpolate smooth 0:3",
        "time 1.5\npass ball LeftHand",
    };
    for (int i = 0; i < PT_COUNT_OF(EDITS); i++) {
        fixture at;
        open_throw(&at);
        fixture_run(&at, "%s\ntime 0", EDITS[i]);
        assert_never_jumps(&at, "ball");
        assert_at(bone_at(&at, "ball", 0.9F), (pt_vec3){-0.3F, 0.9F, 0.4F});
        assert_at(bone_at(&at, "ball", 3), (pt_vec3){0, 0.1F, 3});
        fixture_close(&at);
    }
}

TEST(a_hanging_prop_can_be_let_go_in_one_shot)
{
    fixture at;
    fixture_open(&at);
    fixture_run(
        &at,
        "object add ball on=RightHand\nobject mannequin\naction wave\naction copy toss\nselect RightHand\n"
        "time 1\ntoggle grab\nobject ball\ntime 2\nobject move 0 0 2\nkey object");
    assert_at(bone_at(&at, "ball", 0.6F), bone_at(&at, "RightHand", 0.6F));
    assert_at(bone_at(&at, "ball", 1.5F),
              pt_vec3_lerp(bone_at(&at, "RightHand", 1), (pt_vec3){0, 0, 2}, 0.5F));
    assert_contains(fixture_run_failing(&at, "pass ball world"), "nothing holds");
    fixture_run(&at, "time 1\nobject move 1 1 1");
    assert_contains(fixture_run_failing(&at, "key object"), "let go at 1.00 s");
    fixture_run(&at, "action wave");
    assert_at(bone_at(&at, "ball", 1.5F), bone_at(&at, "RightHand", 1.5F));
    fixture_close(&at);
}

TEST(moving_a_carried_prop_changes_the_grip)
{
    fixture at;
    open_throw(&at);
    fixture_run(&at, "object ball\ntime 1.5\nobject move 0 1.5 0.5\nkey object\ntime 0");
    assert_at(bone_at(&at, "ball", 1.5F), (pt_vec3){0, 1.5F, 0.5F});
    assert_at(bone_at(&at, "ball", 0.5F), (pt_vec3){-0.3F, 0.9F, 0.4F});
    assert_at(bone_at(&at, "ball", 3), (pt_vec3){0, 0.1F, 3});
    assert_never_jumps(&at, "ball");
    fixture_close(&at);
}

TEST(a_shot_is_chosen_copied_renamed_and_deleted_whole)
{
    fixture at;
    open_throw(&at);
    fixture_run(&at, "action wave");
    assert_at(bone_at(&at, "ball", 3), (pt_vec3){-0.3F, 0.9F, 0.4F});
    fixture_run(&at, "object ball\naction throw\naction copy lob\nretime 0:3 6");
    assert_at(bone_at(&at, "ball", 6), (pt_vec3){0, 0.1F, 3});
    fixture_run(&at, "object rename stone\nobject mannequin\naction throw\naction rename pitch");
    assert_at(bone_at(&at, "ball", 3), (pt_vec3){0, 0.1F, 3});
    assert_contains(printed(&at, "print shot"),
                    "{\"name\":\"pitch.stone\",\"object\":\"stone\",\"duration\":3}");
    fixture_run(&at, "action delete lob");
    assert_int_equal(pt_count(at.editor.document->actions), 3);
    fixture_run(&at, "object delete stone");
    assert_int_equal(pt_count(at.editor.document->actions), 2);
    fixture_close(&at);
}

TEST(a_prop_that_was_keyed_first_joins_the_characters_action)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "object add box\nobject move 0 0 1\nkey object 0\nobject move 2 0 1\nkey object 1\n"
                     "object mannequin\naction new push\nkey 0\nkey 1\nretime 0:1 2");
    assert_at(bone_at(&at, "box", 1), (pt_vec3){1, 0, 1});
    fixture_close(&at);
}

TEST(a_catcher_joins_the_shot_and_keeps_its_clip)
{
    fixture at;
    open_throw(&at);
    fixture_run(&at, "object copy partner\naction wave\nobject ball\ntime 2.5\npass ball partner/LeftHand");
    const pt_vec3 caught = bone_at(&at, "ball", 2.75F);
    const float wave_end = pt_curves_end(at.editor.document->actions[0].curves);
    fixture_run(&at, "retime 0:1 2");
    assert_at(bone_at(&at, "ball", 3.75F), caught);
    assert_near(pt_curves_end(at.editor.document->actions[0].curves), wave_end, 0);
    fixture_run(&at, "shot remove partner");
    assert_null(strstr(printed(&at, "print shot"), "partner"));
    fixture_run(&at, "shot add partner");
    assert_contains(printed(&at, "print shot"), "\"object\":\"partner\"");
    fixture_close(&at);
}

TEST(a_mirrored_throw_is_made_with_the_other_hand)
{
    fixture at;
    fixture mirrored;
    open_throw(&at);
    open_throw(&mirrored);
    fixture_run(&mirrored, "action copy other\naction trim 1.25:3\naction mirror");
    for (int step = 0; step <= 7; step++) {
        const pt_vec3 ball = bone_at(&at, "ball", 1.25F + 0.25F * (float)step);
        assert_at(bone_at(&mirrored, "ball", 0.25F * (float)step), (pt_vec3){-ball.x, ball.y, ball.z});
    }
    fixture_run(&mirrored, "action throw");
    assert_at(bone_at(&mirrored, "ball", 1.5F), bone_at(&at, "ball", 1.5F));
    fixture_close(&at);
    fixture_close(&mirrored);
}

TEST(each_shot_keeps_its_own_hand_overs_smooth)
{
    fixture at;
    open_throw(&at);
    fixture_run(&at, "action copy lob\ntime 1\nik RightHand -0.5 1.1 0.2 chain=limb\nkey\naction wave\n"
                     "object ball\nobject move -0.2 0.8 0.4\naction throw");
    assert_never_jumps(&at, "ball");
    fixture_run(&at, "action lob");
    assert_never_jumps(&at, "ball");
    fixture_close(&at);
}

TEST(a_prop_with_no_joint_is_carried_whole)
{
    const folder_path folder = folder_create();
    const folder_path saved = folder_file(&folder, "sword.posetty");
    const char mesh[] = "o blade\nv 0 0 0\nv 0.1 0 0\nv 0 1 0\nf 1 2 3\n";
    folder_write(&folder, "sword.obj", mesh, sizeof mesh - 1);
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action wave\nobject add %s\nobject mannequin\ntime 0.5\npass sword RightHand",
                folder_file(&folder, "sword.obj").text);
    fixture_run(&at, "save %s\nopen %s", saved.text, saved.text);
    const char *blade = at.editor.document->objects[1].armature->bones[0].name;
    const float grip = pt_vec3_distance(bone_at(&at, blade, 0), bone_at(&at, "RightHand", 0.5F));
    assert_true(pt_vec3_distance(bone_at(&at, blade, 0), bone_at(&at, blade, 0.8F)) > 0.1F);
    assert_near(pt_vec3_distance(bone_at(&at, blade, 0.8F), bone_at(&at, "RightHand", 0.8F)), grip, 1e-4);
    fixture_close(&at);
    folder_remove(&folder);
}

TEST(a_strip_plays_the_whole_shot)
{
    fixture at;
    open_throw(&at);
    const pt_vec3 carried = bone_at(&at, "ball", 1.5F);
    const pt_vec3 flying = bone_at(&at, "ball", 2.5F);
    fixture_run(&at, "strip add throw start=1 speed=2 repeat=2");
    assert_at(bone_at(&at, "ball", 1.75F), carried);
    assert_at(bone_at(&at, "ball", 3.75F), flying);
    fixture_run(&at, "strip delete");
    assert_null(pt_document_action_of(at.editor.document, 1));
    fixture_close(&at);
}

static pt_camera camera_at(const pt_document *document, float time)
{
    float *times = pt_block_create(&pt_floats_type, 1);
    pt_camera camera;
    pt_error error;
    *times = time;
    assert_int_equal(pt_shot_track_camera(document, times, &camera, &error), PT_OK);
    pt_block_release(times);
    return camera;
}

TEST(a_camera_key_holds_the_view_whatever_changes_later)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action new look\nkey 0\nkey 1\ncamera 40 20\npan 0.1 0.2\nzoom 1.5");
    const pt_camera seen = camera_at(at.editor.document, 0);
    fixture_run(&at, "key camera 0\nzoom 2\nkey camera 1\nobject add box size=9\nset size 100x900");
    const pt_camera first = camera_at(at.editor.document, 0);
    const pt_camera last = camera_at(at.editor.document, 1);
    assert_at(first.eye, seen.eye);
    assert_at(first.forward, seen.forward);
    assert_near(first.half_height, seen.half_height, 1e-6);
    assert_near(last.half_height, seen.half_height, 1e-6);
    assert_at(last.eye, pt_vec3_lerp(first.eye, pt_editor_settings(&at.editor).orbit.aim, 0.5F));
    fixture_run(&at, "set lens 24\nkey camera");
    assert_near(camera_at(at.editor.document, 1).half_height, 0.5 / 1.5, 1e-6);
    fixture_close(&at);
}

static cJSON *read_glb_json(const char *path)
{
    FILE *file = fopen(path, "rb");
    uint32_t header[5];
    assert_non_null(file);
    assert_int_equal(fread(header, sizeof header, 1, file), 1);
    char *text = calloc(header[3] + 1, 1);
    assert_int_equal(fread(text, header[3], 1, file), 1);
    cJSON *json = cJSON_Parse(text);
    free(text);
    fclose(file);
    return json;
}

TEST(a_shot_exports_as_one_animation_with_its_camera)
{
    const folder_path folder = folder_create();
    const folder_path path = folder_file(&folder, "shot.glb");
    fixture at;
    fixture reopened;
    open_throw(&at);
    fixture_run(&at, "key camera 0\norbit 70 10\nzoom 2\nkey camera 3\nexport %s", path.text);
    cJSON *json = read_glb_json(path.text);
    const cJSON *animations = cJSON_GetObjectItem(json, "animations");
    const cJSON *lens = cJSON_GetObjectItem(cJSON_GetObjectItem(json, "cameras")->child, "perspective");
    assert_int_equal(cJSON_GetArraySize(animations), 2);
    assert_string_equal(cJSON_GetObjectItem(animations->child->next, "name")->valuestring, "throw");
    assert_near(cJSON_GetObjectItem(lens, "yfov")->valuedouble, 2 * atan(0.2126), 1e-6);
    cJSON_Delete(json);
    fixture_open(&reopened);
    fixture_run(&reopened, "open %s\naction throw", path.text);
    for (int step = 0; step <= 12; step++) {
        const float time = 0.25F * (float)step;
        assert_at(bone_at(&reopened, "ball", time), bone_at(&at, "ball", time));
        assert_at(bone_at(&reopened, "throw_camera", time), camera_at(at.editor.document, time).eye);
    }
    fixture_close(&at);
    fixture_close(&reopened);
    folder_remove(&folder);
}

TEST(a_saved_shot_imports_whole)
{
    const folder_path folder = folder_create();
    const folder_path path = folder_file(&folder, "shot.posetty");
    fixture at;
    fixture other;
    open_throw(&at);
    fixture_run(&at, "save %s", path.text);
    fixture_open(&other);
    fixture_run(&other, "action new throw\nkey 0\nimport %s\nretime 0:3 6", path.text);
    assert_contains(printed(&other, "print shot"), "{\"name\":\"throw.001\"");
    assert_at(bone_at(&other, "ball", 3), bone_at(&at, "ball", 1.5F));
    fixture_run(&other, "retarget %s all", path.text);
    assert_at(bone_at(&other, "Head", 1.5F), bone_at(&at, "Head", 1.5F));
    fixture_close(&at);
    fixture_close(&other);
    folder_remove(&folder);
}

TEST(an_imported_shot_finds_its_bones_and_props_under_other_names)
{
    const folder_path folder = folder_create();
    const folder_path path = folder_file(&folder, "shot.posetty");
    fixture at;
    fixture other;
    open_throw(&at);
    fixture_run(&at, "time 0\nplant LeftHand 2:3 on=ball\nrename RightHand rig:RightHand\nsave %s",
                path.text);
    fixture_open(&other);
    fixture_run(&other, "import %s\nsave %s", path.text, folder_file(&folder, "again.posetty").text);
    assert_at(bone_at(&other, "ball", 1.5F), bone_at(&at, "ball", 1.5F));
    fixture_run(&other, "object add %s", path.text);
    assert_contains(printed(&other, "print contacts"), "ball.001");
    fixture_close(&at);
    fixture_close(&other);
    folder_remove(&folder);
}

TEST(an_expression_and_a_muted_contact_come_over_as_they_were)
{
    const folder_path folder = folder_create();
    const folder_path path = folder_file(&folder, "face.posetty");
    fixture at;
    fixture_open(&at);
    fixture_run(
        &at,
        "action new f\nexpression blinkLeft 0.4\nkey 0\nik Hips 0.1 0.96 0\nkey 1\nplant LeftFoot 0:1\n"
        "key property contact-influence of=LeftFoot value=0\nsave %s",
        path.text);
    const pt_vec3 foot = bone_at(&at, "LeftFoot", 1);
    for (int i = 0; i < 2; i++) {
        fixture_run(&at, "%s %s", i ? "retarget" : "import", path.text);
        assert_contains(printed(&at, "print morphs"), "\"blink_left\",\"weight\":0.4");
        assert_vec3_near(bone_at(&at, "LeftFoot", 1), 0.01, foot);
    }
    fixture_close(&at);
    folder_remove(&folder);
}

TEST(baking_keeps_the_rate_and_the_place_in_the_shot)
{
    fixture at;
    open_throw(&at);
    const pt_vec3 carried = bone_at(&at, "ball", 1.5F);
    fixture_run(&at, "object ball\nbake flight\nobject mannequin\naction rate 48\nbake body\nretime 0:3 6");
    assert_vec3_near(bone_at(&at, "ball", 3), 0.002, carried);
    assert_near(pt_editor_action(&at.editor)->fps, 48, 0);
    fixture_close(&at);
}

TEST(a_mix_that_is_not_playing_follows_its_shot)
{
    fixture at;
    open_throw(&at);
    fixture_run(
        &at,
        "strip add throw\naction throw\nobject add box\nobject move 0 0 0\nkey object 0\nobject move 2 0 0\n"
        "key object 1\nobject mannequin\naction Mix");
    assert_at(bone_at(&at, "box", 0.5F), (pt_vec3){1, 0, 0});
    fixture_close(&at);
}

TEST(a_props_start_can_be_changed_after_it_is_thrown)
{
    fixture at;
    open_throw(&at);
    fixture_run(&at, "retime 0.25:0.5 0.25\nobject ball\ntime 0\nobject move -0.3 0.8 0.6\nkey "
                     "object\ninterpolate smooth 0:3");
    assert_at(bone_at(&at, "ball", 1), (pt_vec3){-0.3F, 0.8F, 0.6F});
    fixture_run(&at, "interpolate slerp 0:3\ntime 0.5\nobject move -0.3 0.8 0.4\nkey object");
    assert_at(bone_at(&at, "ball", 0.25F), (pt_vec3){-0.3F, 0.8F, 0.5F});
    assert_at(bone_at(&at, "ball", 1), (pt_vec3){-0.3F, 0.8F, 0.4F});
    assert_never_jumps(&at, "ball");
    assert_contains(fixture_run_failing(&at, "curve set object-translation 2 channel=y value=2.2"),
                    "let go at 2.00 s");
    fixture_close(&at);
}

TEST(a_prop_is_delayed_with_the_arm_that_takes_it)
{
    fixture at;
    open_throw(&at);
    const pt_vec3 carried = bone_at(&at, "ball", 1.5F);
    const pt_vec3 flying = bone_at(&at, "ball", 2.5F);
    fixture_run(&at, "key offset 0.2 joints=RightShoulder loop=off");
    assert_at(bone_at(&at, "ball", 1.7F), carried);
    assert_at(bone_at(&at, "ball", 2.7F), flying);
    fixture_close(&at);
}

TEST(a_slider_that_is_keyed_alone_starts_from_rest)
{
    fixture at;
    open_throw(&at);
    fixture_run(&at, "time 2\nmorph smile 1\nkey morph smile\ntime 1.5");
    assert_contains(printed(&at, "print morphs"), "\"smile\",\"weight\":0.5,");
    fixture_close(&at);
}

TEST(a_prop_can_be_let_go_earlier)
{
    fixture at;
    open_throw(&at);
    fixture_run(&at, "retime 1.5:1.75 0.25\ntime 1.25\npass ball world");
    assert_never_jumps(&at, "ball");
    fixture_close(&at);
}

TEST(a_pasted_range_brings_the_ball_along)
{
    fixture at;
    open_throw(&at);
    fixture_run(&at, "key copy 0:3\nkey paste 4");
    for (int step = 0; step <= 6; step++) {
        assert_at(bone_at(&at, "ball", 4 + 0.5F * (float)step), bone_at(&at, "ball", 0.5F * (float)step));
    }
    assert_contains(fixture_run_failing(&at, "action trim 8:9"), "after the action's end");
    assert_contains(fixture_run_failing(&at, "retime 8:9 2"), "after the action's end");
    fixture_close(&at);
}

TEST(a_new_prop_stands_for_the_shot_around_it)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at,
                "object add box\nkey object 0\nobject mannequin\naction wave\nobject add ball\nretime 0:2 4");
    assert_near(pt_curves_end(at.editor.document->actions[0].curves), 4, 1e-5);
    assert_string_equal(pt_document_action_of(at.editor.document, 1)->shot, "wave");
    assert_contains(fixture_run_failing(&at, "clean smooth"), "`object mannequin`");
    fixture_close(&at);
}

TEST(a_face_key_at_another_time_leaves_the_body)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "walk 0 3");
    const pt_vec3 hips = bone_at(&at, "Hips", 2);
    fixture_run(&at, "morph smile 1\nkey 2");
    assert_at(bone_at(&at, "Hips", 2), hips);
    assert_contains(printed(&at, "print morphs"), "\"smile\",\"weight\":1,");
    fixture_close(&at);
}

TEST(cleaning_keeps_the_contacts_that_were_made_by_hand)
{
    static const char *const SCRIPTS[] = {
        "key 0\nik Hips 0 0.7 0\nkey 1\nik Hips 0 0.94 0\nkey 2\nplant LeftFoot 0:2\nplant RightFoot "
        "0:2\nclean feet",
        "pin LeftFoot\nkey 0\nselect Hips\nnudge y -0.3\nkey 1\nunpin\nclean loop trim=off",
    };
    for (int i = 0; i < PT_COUNT_OF(SCRIPTS); i++) {
        fixture at;
        fixture_open(&at);
        const pt_vec3 foot = bone_at(&at, "LeftFoot", 0);
        fixture_run(&at, "%s", SCRIPTS[i]);
        for (int step = 0; step <= 10; step++) {
            assert_vec3_near(bone_at(&at, "LeftFoot", 0.1F * (float)step), 0.005, foot);
        }
        fixture_close(&at);
    }
}

TEST(a_contact_on_a_treadmill_stands_still_to_its_end)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "walk 0 3\nclean feet\naction travel none");
    const pt_contact *contacts = pt_editor_action(&at.editor)->contacts;
    const float start = pt_contact_flat_range(&contacts[1]).first + 0.02F;
    fixture_run(&at, "plant LeftFoot %f:%f", start, start + 0.1F);
    assert_vec3_near(bone_at(&at, "LeftFoot", start + 0.101F), 0.005, bone_at(&at, "LeftFoot", start));
    fixture_close(&at);
}

/* In the document, a box rises 1 m in 2 s, and takes a ball at 1 s. */
TEST(hand_overs_of_format_4_join_their_holders_shot)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "open tests/io/document/version4-hand-over.posetty");
    const pt_vec3 start = bone_at(&at, "ball", 0);
    assert_at(bone_at(&at, "ball", 2), pt_vec3_add(start, (pt_vec3){0, 0.5F, 0}));
    fixture_run(&at, "object box\nretime 0:2 4");
    assert_at(bone_at(&at, "ball", 1.9F), start);
    assert_at(bone_at(&at, "ball", 4), pt_vec3_add(start, (pt_vec3){0, 0.5F, 0}));
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_is_taken_carried_and_thrown),
        cmocka_unit_test(edits_in_time_take_the_ball_along),
        cmocka_unit_test(hand_overs_follow_later_edits),
        cmocka_unit_test(a_hanging_prop_can_be_let_go_in_one_shot),
        cmocka_unit_test(moving_a_carried_prop_changes_the_grip),
        cmocka_unit_test(a_shot_is_chosen_copied_renamed_and_deleted_whole),
        cmocka_unit_test(a_prop_that_was_keyed_first_joins_the_characters_action),
        cmocka_unit_test(a_catcher_joins_the_shot_and_keeps_its_clip),
        cmocka_unit_test(a_mirrored_throw_is_made_with_the_other_hand),
        cmocka_unit_test(each_shot_keeps_its_own_hand_overs_smooth),
        cmocka_unit_test(a_prop_with_no_joint_is_carried_whole),
        cmocka_unit_test(a_strip_plays_the_whole_shot),
        cmocka_unit_test(a_camera_key_holds_the_view_whatever_changes_later),
        cmocka_unit_test(a_shot_exports_as_one_animation_with_its_camera),
        cmocka_unit_test(a_saved_shot_imports_whole),
        cmocka_unit_test(a_props_start_can_be_changed_after_it_is_thrown),
        cmocka_unit_test(a_prop_is_delayed_with_the_arm_that_takes_it),
        cmocka_unit_test(a_slider_that_is_keyed_alone_starts_from_rest),
        cmocka_unit_test(a_prop_can_be_let_go_earlier),
        cmocka_unit_test(a_pasted_range_brings_the_ball_along),
        cmocka_unit_test(a_new_prop_stands_for_the_shot_around_it),
        cmocka_unit_test(a_face_key_at_another_time_leaves_the_body),
        cmocka_unit_test(cleaning_keeps_the_contacts_that_were_made_by_hand),
        cmocka_unit_test(a_contact_on_a_treadmill_stands_still_to_its_end),
        cmocka_unit_test(an_imported_shot_finds_its_bones_and_props_under_other_names),
        cmocka_unit_test(an_expression_and_a_muted_contact_come_over_as_they_were),
        cmocka_unit_test(baking_keeps_the_rate_and_the_place_in_the_shot),
        cmocka_unit_test(a_mix_that_is_not_playing_follows_its_shot),
        cmocka_unit_test(hand_overs_of_format_4_join_their_holders_shot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
