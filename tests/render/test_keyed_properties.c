/* Hidden meshes, and keys of the placement, the camera and the lights, through pictures, exports and edits.
 */
#include <stdlib.h>

#include "io/export.h"
#include "ops/rest_measurements.h"
#include "render/picking.h"
#include "render/shot.h"
#include "support/folder.h"
#include "support/posed_vertices.h"

enum { SIDE = 64 };

/* A box beside the mannequin, with a ball that hangs from the box. The box is the active object. */
#define PROPS                                                                                             \
    "object add box size=0.6\nobject move 0.8 1 0\nobject add ball size=0.4 on=box\nobject move 0.8 1.6 " \
    "0\nobject box\n"

#define BLINK                                                                             \
    "action new blink\nkey property hidden\ntime 1\nset hidden on\nkey property hidden\n" \
    "time 2\nset hidden off\nkey property hidden\n"

#define KEY_PLACEMENT \
    "key property object-translation\nkey property object-rotation\nkey property object-scale\n"

/* The active object moves to 1 0.5 2, rotates and grows in a second. */
#define GLIDE                          \
    "action new glide\n" KEY_PLACEMENT \
    "time 1\nobject move 1 0.5 2\nobject turn 20 70 0\nobject scale 1.5\n" KEY_PLACEMENT

static pt_render_settings small_settings(void)
{
    pt_render_settings settings = pt_render_settings_default();
    settings.width = settings.height = SIDE;
    return settings;
}

/* How many pixels differ between two documents at a time, in the framing of the first one's action. */
static int differing_pixels(const pt_document *first, const pt_document *second, float time,
                            pt_drawing_style style)
{
    pt_error error;
    pt_shot shot;
    pt_render_settings settings = small_settings();
    settings.look.style = style;
    assert_ok(pt_shot_plan_animation(&shot, first, &settings, NULL, &error));
    pt_renderer renderers[2] = {0};
    for (int i = 0; i < 2; i++) {
        const pt_shot still = {i ? second : first, settings, .framing = shot.framing, .time = time,
                               .length = 1};
        assert_ok(pt_shot_draw(&still, 0, &renderers[i], &error));
    }
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const pt_rgba a = renderers[0].frame.picture.pixels[i];
        const pt_rgba b = renderers[1].frame.picture.pixels[i];
        count += abs(a.r - b.r) + abs(a.g - b.g) + abs(a.b - b.b) > 12;
    }
    pt_renderer_release(&renderers[0]);
    pt_renderer_release(&renderers[1]);
    pt_shot_release(&shot);
    return count;
}

static void open_with(fixture *made, const char *script)
{
    fixture_open(made);
    fixture_run(made, "%s", script);
}

/* The result has no document. */
static pt_shot plan(const fixture *made)
{
    pt_error error;
    pt_shot shot;
    const pt_render_settings settings = small_settings();
    assert_ok(pt_shot_plan_animation(&shot, made->editor.document, &settings, NULL, &error));
    pt_shot planned = shot;
    planned.document = NULL;
    pt_shot_release(&shot);
    return planned;
}

static pt_vec3 head_at(fixture *made, const char *joint, double time)
{
    fixture_run(made, "time %g", time);
    return fixture_head(made, joint);
}

TEST(a_hidden_mesh_leaves_no_trace_in_the_picture_or_the_framing)
{
    fixture plain;
    fixture hidden;
    fixture_open(&plain);
    open_with(&hidden, "object add box size=0.6\nobject move 0.8 1 0");
    assert_true(differing_pixels(plain.editor.document, hidden.editor.document, 0, PT_STYLE_STUDIO) > 50);
    fixture_run(&hidden, "set hidden on");
    assert_int_equal(differing_pixels(plain.editor.document, hidden.editor.document, 0, PT_STYLE_STUDIO), 0);
    assert_int_equal(differing_pixels(plain.editor.document, hidden.editor.document, 0, PT_STYLE_TOON), 0);
    assert_near(plan(&hidden).framing.distance, plan(&plain).framing.distance, 0);
    fixture_close(&plain);
    fixture_close(&hidden);
}

TEST(a_mesh_is_not_picked_while_its_stepping_keys_hide_it)
{
    pt_error error;
    fixture made;
    open_with(&made, "object add box size=0.6\nobject move 0 1 1\n" BLINK);
    assert_contains(fixture_run_failing(&made, "key tangents hidden out=3"), "no tangents");
    const pt_camera camera = {.eye = {0, 1, 5}, .forward = {0, 0, -1}};
    pt_evaluation posed = {0};
    for (int time = 0; time < 2; time++) {
        assert_ok(pt_evaluate(&posed, made.editor.document, (float)time, NULL, pt_isa_best(), &error));
        assert_int_equal(pt_pick_surface(made.editor.document, &posed, &camera, 0, 0).object, time == 0);
    }
    pt_evaluation_release(&posed);
    fixture_close(&made);
}

TEST(a_scene_with_nothing_shown_and_a_mesh_that_only_flashes_are_framed)
{
    fixture made;
    open_with(&made, "action new still");
    const float size = plan(&made).framing.size;
    fixture_run(&made, "set hidden on");
    assert_near(plan(&made).framing.size, size, 1e-3);
    fixture_run(&made, "set hidden off\nobject add box\nobject move 9 1 0\nset hidden on\naction new flash\n"
                       "key property hidden\ntime 0.51\nset hidden off\nkey property hidden\n"
                       "time 0.55\nset hidden on\nkey property hidden\ntime 1\nkey property hidden");
    assert_true(plan(&made).framing.size > 9);
    fixture_close(&made);
}

static bool loops_after(const char *script)
{
    fixture made;
    open_with(&made, script);
    const bool loops = plan(&made).cycle.loops;
    fixture_close(&made);
    return loops;
}

#define KEYED(name, from, to)                                                              \
    "action new a\nset " name " " from "\nkey property " name "\ntime 1\nset " name " " to \
    "\nkey property " name

TEST(an_action_loops_only_if_the_camera_the_lights_and_the_hidden_meshes_return)
{
    assert_false(loops_after(KEYED("azimuth", "0", "90")));
    assert_true(loops_after(KEYED("azimuth", "0", "360")));
    assert_false(loops_after(KEYED("ambient", "1", "2")));
    assert_false(loops_after(KEYED("hidden", "off", "on")));
    assert_true(loops_after(BLINK));
}

/* Exports a GLB and opens it again. The pictures must agree at every half second. */
static void check_round_trip(const char *script, const char *action)
{
    fixture made;
    fixture reopened;
    open_with(&made, script);
    fixture_open(&reopened);
    const folder_path folder = folder_create();
    fixture_run(&made, "export %s/a.glb", folder.text);
    fixture_run(&reopened, "open %s/a.glb\n%s", folder.text, action);
    for (int half = 0; half <= (*action ? 4 : 0); half++) {
        assert_in_range(differing_pixels(made.editor.document, reopened.editor.document, (float)half / 2,
                                         PT_STYLE_STUDIO),
                        0, 2);
    }
    folder_remove(&folder);
    fixture_close(&made);
    fixture_close(&reopened);
}

TEST(a_glb_hides_a_mesh_but_not_what_hangs_from_it)
{
    check_round_trip(PROPS "set hidden on", "");
    check_round_trip(PROPS BLINK, "action blink");
    check_round_trip(PROPS BLINK "interpolate smooth 0:2", "action blink");
    check_round_trip(PROPS "object mannequin\nset hidden on\n" BLINK, "action blink");
}

TEST(a_glb_follows_a_keyed_placement)
{
    check_round_trip(GLIDE, "action glide");
    check_round_trip(GLIDE "interpolate ease 0:1", "action glide");
    check_round_trip(PROPS "object hang LeftHand\n" GLIDE, "action glide");
}

TEST(obj_and_bvh_follow_a_keyed_placement_and_obj_leaves_hidden_meshes_out)
{
    pt_error error;
    fixture made;
    open_with(&made, GLIDE "object add box\nset hidden on\nobject mannequin");
    const pt_vec3 hand = head_at(&made, "LeftHand", 1);
    const folder_path folder = folder_create();
    fixture_run(&made, "export %s/a.bvh\nexport %s/a.obj\nobject delete box", folder.text, folder.text);
    const float *vertices = vertices_at(&made, 1);
    pt_box wanted = PT_BOX_EMPTY;
    for (int i = 0; i < pt_count(vertices); i += 3) {
        pt_box_include(&wanted, (pt_vec3){vertices[i], vertices[i + 1], vertices[i + 2]});
    }
    pt_block_release(vertices);
    fixture_run(&made, "open %s/a.bvh\naction 0", folder.text);
    assert_vec3_near(head_at(&made, "LeftHand", 1), 1e-3, hand);
    fixture_run(&made, "open %s/a.obj", folder.text);
    pt_box found;
    assert_ok(pt_object_rest_bounds(made.editor.document, 0, &found, &error));
    assert_vec3_near(found.low, 1e-4, wanted.low);
    assert_vec3_near(found.high, 1e-4, wanted.high);
    folder_remove(&folder);
    fixture_close(&made);
}

static void count_line(void *context, const char *line)
{
    *(int *)context += strstr(line, "lights") != NULL;
}

TEST(an_export_says_once_that_it_drops_light_keys)
{
    pt_error error;
    fixture made;
    open_with(&made, KEYED("ambient", "0", "9") "\naction copy b");
    const folder_path folder = folder_create();
    static const char *const NAMES[] = {"a.glb", "a.bvh", "a.posetty"};
    for (int i = 0; i < PT_COUNT_OF(NAMES); i++) {
        int count = 0;
        const folder_path path = folder_file(&folder, NAMES[i]);
        const pt_export_request request = {.path = path.text, .warnings = {count_line, &count}};
        assert_ok(pt_export(made.editor.document, &request, &error));
        assert_int_equal(count, i < 2);
    }
    folder_remove(&folder);
    fixture_close(&made);
}

TEST(a_mirror_reflects_placement_keys)
{
    fixture made;
    open_with(&made, "object move 3 0 0\n" GLIDE);
    const pt_vec3 left = head_at(&made, "LeftHand", 0.7);
    fixture_run(&made, "action mirror");
    assert_vec3_near(head_at(&made, "RightHand", 0.7), 1e-3, ((pt_vec3){6 - left.x, left.y, left.z}));
    fixture_close(&made);
}

TEST(placement_keys_keep_their_motion_under_a_new_parent_and_in_a_copy)
{
    fixture made;
    open_with(&made, "object add box size=0.15\n" GLIDE);
    const float *before = vertices_at(&made, 0.4F);
    fixture_run(&made, "object hang LeftHand");
    assert_true(vertices_max_distance(before, vertices_at(&made, 0.4F)) < 1e-4F);
    fixture_run(&made, "object rename crate\nobject drop");
    assert_true(vertices_max_distance(before, vertices_at(&made, 0.4F)) < 1e-4F);
    pt_block_release(before);
    const pt_vec3 original = head_at(&made, "box", 0.4);
    fixture_run(&made, "object copy\ntime 0");
    assert_vec3_near(head_at(&made, "box", 0.4), 1e-4, pt_vec3_add(original, (pt_vec3){1.1F * 0.15F, 0, 0}));
    fixture_run(&made, "object crate");
    assert_vec3_near(head_at(&made, "box", 0.4), 1e-4, original);
    fixture_close(&made);
}

TEST(a_deleted_object_does_not_leave_its_placement_keys_to_another)
{
    fixture made;
    open_with(&made, "object add box\n" GLIDE "object delete");
    const pt_vec3 hips = fixture_head(&made, "Hips");
    fixture_run(&made, "action glide");
    assert_vec3_near(head_at(&made, "Hips", 1), 0, hips);
    fixture_close(&made);
}

TEST(placement_keys_are_converted_to_the_unit_of_the_scene)
{
    fixture made;
    open_with(&made, "open @box\n" GLIDE);
    pt_document_edit(&made.editor.document)->unit = 0.01F;
    const pt_vec3 end = head_at(&made, "box", 1);
    const folder_path folder = folder_create();
    fixture_run(&made, "save %s/a.posetty\nopen @mannequin\nobject add %s/a.posetty", folder.text,
                folder.text);
    assert_vec3_near(head_at(&made, "box", 1), 1e-6, pt_vec3_scale(end, 0.01F));
    pt_box box = PT_BOX_EMPTY;
    const float *vertices = vertices_at(&made, 1);
    for (int i = pt_count(vertices) - 3 * 170; i < pt_count(vertices); i += 3) {
        pt_box_include(&box, (pt_vec3){vertices[i], vertices[i + 1], vertices[i + 2]});
    }
    assert_true(pt_box_longest_side(&box) > 0.015F && pt_box_longest_side(&box) < 0.03F);
    pt_block_release(vertices);
    folder_remove(&folder);
    fixture_close(&made);
}

TEST(retargeting_and_importing_carry_the_keys_that_need_no_bone)
{
    static const char *const SOURCES[] = {"", "action new mix\nstrip add glide\n"};
    static const char *const COMMANDS[][2] = {{"retarget", "glide"}, {"retarget", "mix"}, {"import", ""}};
    for (int i = 0; i < PT_COUNT_OF(COMMANDS); i++) {
        fixture made;
        open_with(&made,
                  GLIDE "set ambient 3\nset hidden on\nkey property ambient\nkey property hidden\nkey\n"
                        "time 0\nset ambient 1\nkey property ambient\n");
        fixture_run(&made, "set hidden off\nkey property hidden\n%s", SOURCES[i == 1]);
        const pt_vec3 hand = head_at(&made, "LeftHand", 1);
        const folder_path folder = folder_create();
        fixture_run(&made, "save %s/a.posetty\nopen @mannequin\nobject move 5 0 0", folder.text);
        fixture_run(&made, "%s %s/a.posetty %s", COMMANDS[i][0], folder.text, COMMANDS[i][1]);
        assert_vec3_near(head_at(&made, "LeftHand", 1), 5e-3, pt_vec3_add(hand, (pt_vec3){5, 0, 0}));
        assert_near(fixture_value_at(&made, (pt_property_path){.property = PT_AMBIENT}, 0.5F), 2, 1e-4);
        const pt_property_path hidden =
            pt_bone_path(made.editor.document->objects->bindings->node, PT_HIDDEN);
        assert_near(fixture_value_at(&made, hidden, 1), 1, 0);
        folder_remove(&folder);
        fixture_close(&made);
    }
}

TEST(edits_of_keys_and_of_the_rig_take_every_kind_of_curve_along)
{
    fixture made;
    open_with(&made,
              KEYED("ambient", "1",
                    "3") "\nset hidden on\nkey property hidden\nobject move 2 0 0\n"
                         "key property object-translation\nkey\ntime 0\nset hidden off\nkey property hidden\n"
                         "object move 0 0 0\nkey property object-translation\nkey\n");
    fixture_run(&made,
                "retime 0:1 2\nkey move 1 0:2\naction trim 1:3\nkey copy 0:2\nkey paste 3\nkey delete 0:2\n"
                "bone rename LeftHand Paw\naction travel none\nhumanoid conform\nbake baked");
    const pt_property_path hidden = pt_bone_path(made.editor.document->objects->bindings->node, PT_HIDDEN);
    assert_near(fixture_value_at(&made, (pt_property_path){.property = PT_AMBIENT}, 4), 2, 1e-4);
    assert_near(fixture_value_at(&made, (pt_property_path){.property = PT_OBJECT_TRANSLATION}, 4), 1, 1e-4);
    assert_near(fixture_value_at(&made, hidden, 4.9F), 0, 0);
    assert_near(fixture_value_at(&made, hidden, 5), 1, 0);
    fixture_close(&made);
}

TEST(a_sheet_keeps_its_camera_still)
{
    pt_error error;
    fixture made;
    open_with(&made, KEYED("zoom", "1", "3") "\nkey");
    const pt_render_settings settings = small_settings();
    pt_framing framing;
    pt_shot shot;
    assert_ok(pt_shot_frame_all_actions(made.editor.document, &settings, &framing, &error));
    assert_ok(pt_shot_plan_in_place(&shot, made.editor.document, &settings, &framing, &error));
    assert_true(shot.cycle.loops);
    assert_null(
        pt_curves_find(shot.document->actions->curves, (pt_property_path){.property = PT_CAMERA_ZOOM}));
    pt_shot_release(&shot);
    fixture_close(&made);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hidden_mesh_leaves_no_trace_in_the_picture_or_the_framing),
        cmocka_unit_test(a_mesh_is_not_picked_while_its_stepping_keys_hide_it),
        cmocka_unit_test(a_scene_with_nothing_shown_and_a_mesh_that_only_flashes_are_framed),
        cmocka_unit_test(an_action_loops_only_if_the_camera_the_lights_and_the_hidden_meshes_return),
        cmocka_unit_test(a_glb_hides_a_mesh_but_not_what_hangs_from_it),
        cmocka_unit_test(a_glb_follows_a_keyed_placement),
        cmocka_unit_test(obj_and_bvh_follow_a_keyed_placement_and_obj_leaves_hidden_meshes_out),
        cmocka_unit_test(an_export_says_once_that_it_drops_light_keys),
        cmocka_unit_test(a_mirror_reflects_placement_keys),
        cmocka_unit_test(placement_keys_keep_their_motion_under_a_new_parent_and_in_a_copy),
        cmocka_unit_test(a_deleted_object_does_not_leave_its_placement_keys_to_another),
        cmocka_unit_test(placement_keys_are_converted_to_the_unit_of_the_scene),
        cmocka_unit_test(retargeting_and_importing_carry_the_keys_that_need_no_bone),
        cmocka_unit_test(edits_of_keys_and_of_the_rig_take_every_kind_of_curve_along),
        cmocka_unit_test(a_sheet_keeps_its_camera_still),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
