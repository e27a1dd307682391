/* Reading BVH, and drawing a skeleton that has no mesh. */
#include <stdlib.h>
#include <string.h>

#include "model/validate.h"
#include "render/shot.h"
#include "support/file_fixture.h"
#include "support/humanoid_fixture.h"

static const char ARM[] =
    "HIERARCHY\nROOT base\n{\n OFFSET 0 0 0\n CHANNELS 3 Zrotation Xrotation Yrotation\n"
    " JOINT left hand\n {\n  OFFSET 0 1 0\n  CHANNELS 2 Xrotation Yposition\n"
    "  End Site\n  {\n   OFFSET 0 0.5 0\n  }\n }\n}\n"
    "MOTION\nFrames: 3\nFrame Time: .5\n0 0 0 0 1\n90 90 0 0 1\n0 0 0 90 3e0\n";

static void note(void *context, const char *line)
{
    pt_buffer_append_text(context, line);
}

/* From a copy of exactly this size, so that a sanitizer sees any read past it. */
static pt_status read_text(const char *text, size_t size, const pt_document **document, pt_buffer *warnings,
                           pt_error *error)
{
    uint8_t *copy = memcpy(malloc(size + 1), text, size);
    const pt_load_options options = {.warnings = {warnings ? note : NULL, warnings}};
    const pt_status status = pt_load_source(&(pt_source){"a.BVH", copy, size, &options}, document, error);
    free(copy);
    return status;
}

static void check_arm(const char *text)
{
    pt_error error;
    const pt_document *document = NULL;
    assert_ok(read_text(text, strlen(text), &document, NULL, &error));
    fixture at;
    fixture_open_on(&at, document);
    fixture_run(&at, "action 0\ntime 0.5");
    assert_vec3_near(fixture_head(&at, "left hand"), 1e-6, (pt_vec3){0, 0, 1});
    fixture_run(&at, "time 1");
    assert_vec3_near(fixture_head(&at, "left hand"), 1e-6, (pt_vec3){0, 3, 0});
    assert_vec3_near(pt_skeleton_tail(&at.editor.posed.skeletons[0], 1), 1e-6, (pt_vec3){0, 3, 0.5F});
    fixture_close(&at);
    pt_block_release(document);
}

TEST(channels_act_in_their_order_however_the_file_was_saved)
{
    check_arm(ARM);
    check_arm("\xef\xbb\xbf\r\nhierarchy\r\nroot base { offset 0 0 0 channels 3 zrotation XROTATION "
              "Yrotation\r\n\r\n"
              "\tJoint left hand{\toffset 0 1 0 channels 2 Xrotation Yposition end site #name: tip { offset "
              "0 0.5 0 } } }\r"
              "motion\r\nframes:3\r\nFrame Time:\t0.5 \r\n0 0 0\r\n0 1\r\n90 90 0 0 1 \r\n\r\n0 0 0 90 3");
}

static const char *failure_of(const char *from, const char *to, pt_error *error)
{
    pt_buffer text = {0};
    const char *place = strstr(ARM, from);
    pt_buffer_printf(&text, "%.*s%s%s", (int)(place - ARM), ARM, to, place + strlen(from));
    const pt_document *document = NULL;
    assert_int_equal(read_text(pt_buffer_text(&text), text.size, &document, NULL, error), PT_BAD_INPUT);
    pt_buffer_release(&text);
    return error->message;
}

TEST(faults_are_named_and_missing_frames_are_a_warning)
{
    pt_error error;
    assert_contains(failure_of("Yposition", "Wposition", &error), "line 9: \"Wposition\" is no channel");
    assert_contains(failure_of("0 0.5 0", "0 0,5 0", &error), "comma");
    assert_contains(failure_of("0 0.5 0", "0 0.5 0 1", &error), "line 12: an OFFSET has 3 numbers");
    assert_contains(failure_of("90 90 0 0 1", "90 90 0 0 1 7", &error),
                    "frame 2 does not have the 5 numbers");
    assert_contains(failure_of(" }\n}\n", " }\n", &error), "\"base\" is not closed");
    assert_contains(failure_of(": .5", ": 0", &error), "a frame lasts");
    const pt_document *document = NULL;
    pt_buffer warnings = {0};
    assert_ok(read_text(ARM, sizeof ARM - 6, &document, &warnings, &error));
    assert_contains(pt_buffer_text(&warnings), "2 of the 3 frames");
    assert_near(pt_curves_end(document->actions->curves), 0.5, 0);
    pt_buffer_release(&warnings);
    pt_block_release(document);
}

PROPERTY_TEST(any_cut_or_changed_byte_gives_a_sound_document_or_an_error)
{
    rng random = {3};
    for (size_t round = 0; round < 3000; round++) {
        char text[sizeof ARM];
        memcpy(text, ARM, sizeof text);
        text[rng_below(&random, sizeof ARM - 1)] = "{}0-9e \n:\x1b"[rng_below(&random, 11)];
        const pt_document *document = NULL;
        pt_error error;
        if (read_text(text, round < sizeof ARM ? round : sizeof ARM - 1, &document, NULL, &error) == PT_OK) {
            assert_ok(pt_validate_document(document, &error));
        }
        pt_block_release(document);
    }
}

TEST(an_exported_walk_comes_back_upright_even_with_z_up)
{
    const folder_path work = folder_create();
    const folder_path file = folder_file(&work, "walk.bvh");
    for (int z_up = 0; z_up < 2; z_up++) {
        fixture at;
        fixture_open(&at);
        fixture_run(&at, "walk 1 2\ntime 1.2");
        const pt_vec3 hand = fixture_head(&at, "LeftHand");
        fixture_run(&at, "object turn x=%d\nexport %s\nopen %s\naction 0\ntime 1.2", 90 * z_up, file.text,
                    file.text);
        assert_vec3_near(fixture_head(&at, "@LeftHand"), 1e-4, hand);
        fixture_close(&at);
    }
    folder_remove(&work);
}

TEST(a_bare_skeleton_is_drawn_with_its_left_in_blue)
{
    fixture at;
    variant_open(&at, 0);
    fixture_run(&at, "camera 0 0\nset size 120x120\nset ground off\nset background none");
    pt_error error;
    pt_shot shot;
    pt_renderer renderer = {0};
    assert_ok(pt_shot_plan_still(&shot, at.editor.document, &at.editor.document->settings, 0, NULL, &error));
    assert_ok(pt_shot_draw(&shot, 0, &renderer, &error));
    int blues[2] = {0};
    int covered = 0;
    for (int i = 0; i < 120 * 120; i++) {
        const pt_rgba pixel = renderer.frame.picture.pixels[i];
        covered += pixel.a == 255;
        blues[i % 120 >= 60] += pixel.a == 255 && pixel.b > pixel.r + 40;
    }
    assert_in_range(covered, 600, 3000);
    assert_true(blues[1] > 200 && blues[0] < 10);
    pt_renderer_release(&renderer);
    pt_shot_release(&shot);
    fixture_close(&at);
}

/* Limbs of no length, which nothing could guess. */
static void write_vrm(pt_buffer *text, bool is_old)
{
    static const char *const NAMES[] = {"hips",
                                        "spine",
                                        "head",
                                        "leftUpperArm",
                                        "leftLowerArm",
                                        "leftHand",
                                        "leftThumbProximal",
                                        "rightUpperArm",
                                        "rightLowerArm",
                                        "rightHand",
                                        "leftUpperLeg",
                                        "leftLowerLeg",
                                        "leftFoot",
                                        "rightUpperLeg",
                                        "rightLowerLeg",
                                        "rightFoot"};
    static const char *const CHILDREN[] = {"1,10,13", "2,3,7", "",   "4",  "5", "6",  "",   "8",
                                           "9",       "",      "11", "12", "",  "14", "15", ""};
    pt_buffer_append_text(text, "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[");
    for (int i = 0; i < PT_COUNT_OF(NAMES); i++) {
        pt_buffer_printf(text, "%s{\"name\":\"n%d\",\"children\":[%s],\"translation\":[%d,0,0]}",
                         i ? "," : "", i, CHILDREN[i], (i == 13) - (i == 10));
    }
    pt_buffer_printf(text, "],\"extensions\":{\"%s\":{\"humanoid\":{\"humanBones\":%c",
                     is_old ? "VRM" : "VRMC_vrm", is_old ? '[' : '{');
    for (int i = 0; i < PT_COUNT_OF(NAMES); i++) {
        pt_buffer_printf(text, "%s%s%s%s\"node\":%d}", i ? "," : "", is_old ? "{\"bone\":\"" : "\"", NAMES[i],
                         is_old ? "\"," : "\":{", i);
    }
    pt_buffer_printf(text, "%c}}}}", is_old ? ']' : '}');
}

TEST(a_vrm_is_mapped_by_its_own_table)
{
    for (int is_old = 0; is_old < 2; is_old++) {
        pt_buffer text = {0};
        const pt_document *document = NULL;
        pt_error error;
        write_vrm(&text, is_old);
        assert_ok(read_text(pt_buffer_text(&text), text.size, &document, NULL, &error));
        const pt_armature *armature = document->objects[0].armature;
        assert_true(armature->map_is_given && armature->facing == 180);
        assert_int_equal(armature->bones[pt_armature_find(armature, "n6")].role,
                         pt_finger_role(PT_LEFT, PT_THUMB, !is_old));
        pt_block_release(document);
        pt_buffer_release(&text);
    }
}

/* Sixteen joints in a row along Z, which swim 3 above the floor. */
TEST(a_long_low_creature_is_not_stood_on_end)
{
    pt_buffer text = {0};
    pt_buffer_append_text(&text,
                          "HIERARCHY\nROOT j0\n{\nOFFSET 0 0 0\nCHANNELS 3 Xposition Yposition Zposition\n");
    for (int i = 1; i < 16; i++) {
        pt_buffer_printf(&text, "JOINT j%d\n{\nOFFSET 0 0.01 1\nCHANNELS 0\n", i);
    }
    for (int i = 0; i < 16; i++) {
        pt_buffer_append_text(&text, "}\n");
    }
    pt_buffer_append_text(&text, "MOTION\nFrames: 2\nFrame Time: 1\n0 3 -7\n0 3 -8\n");
    const folder_path work = folder_with((const char *[]){"eel.bvh", pt_buffer_text(&text), NULL});
    fixture at;
    fixture_open_file(&at, &work, "eel.bvh");
    fixture_run(&at, "action 0");
    assert_vec3_near(fixture_head(&at, "j15"), 1e-4, (pt_vec3){0, 3.15F, 8});
    fixture_close(&at);
    folder_remove(&work);
    pt_buffer_release(&text);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(channels_act_in_their_order_however_the_file_was_saved),
        cmocka_unit_test(faults_are_named_and_missing_frames_are_a_warning),
        cmocka_unit_test(any_cut_or_changed_byte_gives_a_sound_document_or_an_error),
        cmocka_unit_test(an_exported_walk_comes_back_upright_even_with_z_up),
        cmocka_unit_test(a_bare_skeleton_is_drawn_with_its_left_in_blue),
        cmocka_unit_test(a_vrm_is_mapped_by_its_own_table),
        cmocka_unit_test(a_long_low_creature_is_not_stood_on_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
