/* Dragging the gizmo's arrows and rings, and dragging in the side view, in an image and in braille. */
#include "editor/mode.h"
#include "support/rigs.h"
#include "tui/viewport/handle_mouse.h"
#include "tui/viewport_mouse.h"

/* A poser without its terminal. The mouse has pixels in an image, and only whole cells in braille. */
typedef struct stage {
    fixture at;
    bool dots;
    pt_viewport viewport;
    pt_canvas canvas;
    pt_message message;
    pt_dirty_flags dirty;
    pt_tutorial tutorial;
    pt_command_runner runner;
    pt_viewport_mouse mouse;
} stage;

enum { COLUMNS = 80, ROWS = 22, WIDTH = 480, HEIGHT = 264 };

static void draw(stage *on)
{
    pt_error error;
    if (on->dots) {
        assert_ok(pt_cells_resize(&on->canvas.cells, COLUMNS, ROWS, &error));
        assert_ok(
            pt_viewport_draw_dots(&on->viewport, &on->at.editor, false, false, &on->canvas.cells, &error));
    } else {
        assert_ok(pt_viewport_draw_pixels(&on->viewport, &on->at.editor, WIDTH, HEIGHT, &error));
    }
}

static void stage_open(stage *on, bool dots, const char *script)
{
    *on = (stage){.dots = dots, .viewport = {.skips_antialiasing = true, .rings = PT_RINGS_ON}};
    fixture_open(&on->at);
    on->canvas = (pt_canvas){.viewport = &on->viewport, .image = {.width = COLUMNS, .height = ROWS}};
    on->runner = (pt_command_runner){&pt_builtin_commands, &on->at.editor, &on->message, &on->dirty,
                                     .tutorial = &on->tutorial};
    on->mouse = (pt_viewport_mouse){.runner = &on->runner, .canvas = &on->canvas};
    fixture_run(&on->at, "ik RightHand -0.45 1.15 0.2\nselect RightHand\n%s", script);
    draw(on);
}

static void stage_close(stage *on)
{
    pt_cells_release(&on->canvas.cells);
    pt_viewport_release(&on->viewport);
    fixture_close(&on->at);
}

static pt_ik_target handle(stage *on)
{
    pt_error error;
    assert_ok(pt_editor_evaluate_displayed(&on->at.editor, &error));
    return pt_editor_handle(&on->at.editor, pt_editor_skeleton(&on->at.editor)).target;
}

/* Screen positions are in cells. */
static pt_vec3 seen_in(const stage *on, const pt_pane *pane, pt_vec3 point)
{
    pt_vec3 at;
    assert_true(pt_viewport_project_in(&on->viewport, pane, point, &at));
    return (pt_vec3){at.x * 2 * ROWS, at.y * ROWS, 0};
}

static pt_vec3 seen(const stage *on, pt_vec3 point)
{
    return seen_in(on, &on->viewport.main, point);
}

/* The world length of an arrow, from the size that it is drawn at. */
static float arrow_length(stage *on)
{
    pt_handle_motion still;
    const pt_vec3 nowhere = {0, 0, 0};
    assert_true(pt_handle_motion_measure(&still, &on->viewport, &on->viewport.main, &on->at.editor, nowhere,
                                         nowhere));
    return pt_gizmo_world_length(&still.canvas, still.gizmo.origin,
                                 on->dots ? 0.11F * 4 * ROWS : 36 * still.canvas.unit);
}

/* Returns where the press was reported. */
static pt_vec3 press(stage *on, pt_vec3 at)
{
    const pt_vec3 reported = on->dots ? (pt_vec3){floorf(at.x) + 0.5F, floorf(at.y) + 0.5F, 0} : at;
    pt_viewport_mouse_press(&on->mouse, &(pt_mouse){.button = PT_MOUSE_LEFT}, reported.x, reported.y);
    return reported;
}

static void move(stage *on, pt_vec3 to)
{
    pt_viewport_mouse_drag(&on->mouse, to.x, to.y);
    draw(on);
}

static void release(stage *on)
{
    pt_viewport_mouse_release(&on->mouse, on->mouse.x, on->mouse.y);
    draw(on);
}

static void check_arrow(bool dots, const char *script, int axis)
{
    stage on;
    stage_open(&on, dots, script);
    const pt_vec3 start = handle(&on).position;
    const pt_quat axes = pt_editor_axes_rotation(&on.at.editor, pt_editor_skeleton(&on.at.editor),
                                                 on.at.editor.selection.joint, on.at.editor.tools.axes);
    const pt_vec3 direction = pt_quat_rotate(axes, pt_vec3_axis(axis));
    const pt_vec3 goal = pt_vec3_mul_add(start, direction, 0.25F);
    const pt_vec3 way = pt_vec3_sub(seen(&on, goal), seen(&on, start));
    const pt_vec3 from = press(&on, seen(&on, pt_vec3_mul_add(start, direction, 0.9F * arrow_length(&on))));

    /* The pointer strays from the line on its way, and the handle does not. */
    move(&on, pt_vec3_add(from, (pt_vec3){3, -2, 0}));
    assert_vec3_near(pt_vec3_reject(pt_vec3_sub(handle(&on).position, start), direction), 1e-5,
                     (pt_vec3){0, 0, 0});
    move(&on, pt_vec3_add(from, way));
    release(&on);
    assert_vec3_near(handle(&on).position, 1e-3, goal);
    fixture_run(&on.at, "undo");
    assert_vec3_near(handle(&on).position, 1e-5, start);
    stage_close(&on);
}

TEST(an_arrow_follows_the_pointer_along_its_axis_in_one_undo_step)
{
    for (int round = 0; round < 6; round++) {
        check_arrow(round % 2, "camera 40 25\nzoom 1.05", round / 2);
    }
    check_arrow(false, "camera 40 25\nzoom 1.05\nnext projection\naxes view", 0);
    check_arrow(false, "camera 40 25\nzoom 1.05\nobject turn y=20\nmode object\naxes local", 2);
    check_arrow(true, "camera 40 25\nzoom 1.05\nmode edit", 1);
}

/* Leads the pointer along a ring from a direction, and returns the rotation that the handle has made. */
static pt_quat lead_round(stage *on, int axis, pt_vec3 radial, int degrees)
{
    const pt_ik_target start = handle(on);
    const pt_vec3 arm = pt_vec3_scale(pt_vec3_normalize(radial), 1.6F * arrow_length(on));
    const pt_vec3 first = seen(on, pt_vec3_add(start.position, arm));
    const pt_vec3 error = pt_vec3_sub(press(on, first), first);
    for (int angle = 15; angle <= degrees; angle += 15) {
        const pt_quat turn = pt_quat_from_axis_angle(pt_vec3_axis(axis), pt_radians(angle));
        const pt_vec3 to =
            pt_vec3_add(seen(on, pt_vec3_add(start.position, pt_quat_rotate(turn, arm))), error);
        pt_viewport_mouse_drag(&on->mouse, to.x, to.y);
    }
    release(on);
    return pt_quat_mul(handle(on).rotation, pt_quat_inverse(start.rotation));
}

static void check_rotation(pt_quat got, int axis, double degrees, double tolerance)
{
    const pt_vec3 vector = pt_vec3_scale(pt_quat_to_rotation_vector(got), (float)pt_degrees(1));
    assert_vec3_near(pt_vec3_reject(vector, pt_vec3_axis(axis)), 0.1, (pt_vec3){0, 0, 0});
    assert_near(pt_vec3_dot(vector, pt_vec3_axis(axis)), degrees, tolerance);
}

TEST(a_ring_follows_the_pointer_about_its_axis)
{
    static const pt_vec3 NEAR_SIDES[] = {{0, 1, 0.8F}, {1, 0, 1}, {1, -0.7F, 0}};
    for (int round = 0; round < 6; round++) {
        stage on;
        const int axis = round / 2;
        stage_open(&on, round % 2, "camera 40 35");
        const pt_vec3 hand = fixture_head(&on.at, "RightHand");
        const pt_quat before = fixture_rotation(&on.at, "RightHand");
        check_rotation(lead_round(&on, axis, NEAR_SIDES[axis], 120), axis, 120, on.dots ? 15 : 4);
        assert_vec3_near(fixture_head(&on.at, "RightHand"), 1e-4, hand);
        fixture_run(&on.at, "undo");
        assert_near(pt_quat_angle_between(fixture_rotation(&on.at, "RightHand"), before), 0, 1e-3);
        stage_close(&on);
    }
}

TEST(a_ring_seen_from_its_edge_turns_with_its_near_side)
{
    stage on;
    stage_open(&on, false, "camera 0 0\nnext projection\nmode object");
    const pt_ik_target start = handle(&on);
    const float radius = 1.6F * arrow_length(&on);
    const pt_vec3 left = pt_vec3_add(start.position, (pt_vec3){-0.7F * radius, 0, 0});
    press(&on, seen(&on, left));
    move(&on, seen(&on, pt_vec3_add(left, (pt_vec3){radius, 0, 0})));
    check_rotation(pt_quat_mul(handle(&on).rotation, pt_quat_inverse(start.rotation)), 1, pt_degrees(1), 0.1);
    stage_close(&on);
}

TEST(a_ring_rotates_every_selected_joint_and_a_hidden_ring_nothing)
{
    stage on;
    stage_open(&on, false, "camera 40 35\nselect LeftHand RightHand");
    const pt_quat before = fixture_rotation(&on.at, "LeftHand");
    const pt_vec3 radial = {0, 1, 0.8F};
    lead_round(&on, 0, radial, 60);
    check_rotation(pt_quat_mul(fixture_rotation(&on.at, "LeftHand"), pt_quat_inverse(before)), 0, 60, 4);
    on.viewport.rings = PT_RINGS_OFF;
    draw(&on);
    check_rotation(lead_round(&on, 0, radial, 60), 0, 0, 0.1);
    stage_close(&on);
}

TEST(a_joint_under_the_gizmo_can_still_be_picked)
{
    for (int dots = 0; dots < 2; dots++) {
        stage on;
        stage_open(&on, dots, "reset\ncamera 0 0");
        press(&on, seen(&on, fixture_head(&on.at, "RightLowerArm")));
        release(&on);
        assert_string_equal(
            pt_editor_object(&on.at.editor)->armature->bones[on.at.editor.selection.joint].name,
            "RightLowerArm");
        stage_close(&on);
    }
}

TEST(a_drag_in_the_side_view_moves_in_its_plane_and_keeps_it_in_its_corner)
{
    for (int dots = 0; dots < 2; dots++) {
        stage on;
        stage_open(&on, dots, "camera 0 0\nselect Head");
        const pt_pane *side = &on.viewport.side;
        const pt_vec3 start = fixture_head(&on.at, "RightHand");
        const pt_vec3 goal = pt_vec3_add(start, (pt_vec3){0, 0.2F, 0.15F});
        const pt_vec3 way = pt_vec3_sub(seen_in(&on, side, goal), seen_in(&on, side, start));
        const pt_vec3 from = press(&on, seen_in(&on, side, start));
        move(&on, pt_vec3_add(from, way));
        release(&on);
        assert_vec3_near(fixture_head(&on.at, "RightHand"), 1e-3, goal);

        /* Away from every joint, and on past the side view's edge. The character then covers its corner. */
        fixture_run(&on.at, "mode object");
        press(&on, (pt_vec3){COLUMNS - 0.5F, 0.5F, 0});
        fixture_run(&on.at, "zoom 1.05\nobject move 1.2 0 0");
        move(&on, (pt_vec3){COLUMNS - 30.5F, 0.5F, 0});
        assert_int_equal(on.viewport.side_place, PT_INSET_RIGHT);
        const pt_vec3 moved = handle(&on).position;
        assert_vec3_near(moved, 1e-4, (pt_vec3){1.2F, 0, moved.z});
        assert_true(moved.z < -1);
        stage_close(&on);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_arrow_follows_the_pointer_along_its_axis_in_one_undo_step),
        cmocka_unit_test(a_ring_follows_the_pointer_about_its_axis),
        cmocka_unit_test(a_ring_seen_from_its_edge_turns_with_its_near_side),
        cmocka_unit_test(a_ring_rotates_every_selected_joint_and_a_hidden_ring_nothing),
        cmocka_unit_test(a_joint_under_the_gizmo_can_still_be_picked),
        cmocka_unit_test(a_drag_in_the_side_view_moves_in_its_plane_and_keeps_it_in_its_corner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
