#include "tui/viewport_mouse.h"

#include "base/text.h"
#include "editor/mode.h"
#include "editor/selection.h"
#include "tui/viewport/handle_mouse.h"
#include "tui/viewport/picking.h"

/* Lengths are in picture heights. */
static const float PICK_RADIUS = 0.04F;
static const float GIZMO_TOLERANCE = 0.016F;
static const float DRAG_THRESHOLD = 0.006F; /* less motion is still a click */
static const float ORBIT_DEGREES_PER_HEIGHT = 200;

/* From cells on the screen to picture heights from the picture's top left. */
static pt_vec3 to_picture(const pt_viewport_mouse *mouse, float x, float y)
{
    const pt_canvas *canvas = mouse->canvas;
    const pt_picture *picture = &canvas->viewport->renderer.frame.picture;
    const float aspect = (float)picture->width / (float)picture->height;
    return (pt_vec3){(x - canvas->image.left) / canvas->image.width * aspect,
                     (y - canvas->image.top) / canvas->image.height, 0};
}

/* With `extends`, the joint is added to the selection. */
static void select_joint(pt_viewport_mouse *mouse, pt_joint_pick picked, bool extends)
{
    const pt_editor *editor = mouse->runner->editor;
    const pt_bone *bones = pt_editor_object(editor)->armature->bones;
    if (picked.joint != PT_NO_BONE && picked.joint != editor->selection.joint) {
        int *kept = extends ? pt_selection_joints(&editor->selection) : NULL;
        pt_buffer line = {0};
        pt_buffer_append_text(&line, "select");
        for (int i = 0; i < pt_count(kept); i++) {
            pt_buffer_append_text(&line, " ");
            pt_word_write(&line, bones[kept[i]].name);
        }
        pt_runner_run_with(mouse->runner, pt_buffer_text(&line), bones[picked.joint].name);
        pt_buffer_release(&line);
        pt_block_release(kept);
    }
    if (picked.joint != PT_NO_BONE && editor->tools.mode == PT_MODE_EDIT) {
        pt_runner_run_with(mouse->runner, "grip", pt_text_choice_name(PT_GRIP_NAMES, (int)picked.grip).text);
    }
}

/* False if there is no mesh under the cursor. */
static bool select_object(pt_viewport_mouse *mouse, pt_vec3 cursor)
{
    const int object =
        pt_viewport_pick_surface(mouse->canvas->viewport, mouse->runner->editor, cursor).object;
    if (object != PT_NO_OBJECT && object != mouse->runner->editor->selection.object) {
        pt_runner_run_with(mouse->runner, "object", mouse->runner->editor->document->objects[object].name);
    }
    return object != PT_NO_OBJECT;
}

/* Moves the brush onto the mesh and paints. False if the active object is not under the cursor. */
static bool paint(pt_viewport_mouse *mouse, pt_vec3 cursor)
{
    const pt_pick pick = pt_viewport_pick_surface(mouse->canvas->viewport, mouse->runner->editor, cursor);
    if (pick.object != mouse->runner->editor->selection.object) {
        return false;
    }
    char line[128];
    snprintf(line, sizeof line, "brush %.9g %.9g %.9g", (double)pick.position.x, (double)pick.position.y,
             (double)pick.position.z);
    pt_runner_run(mouse->runner, line);
    snprintf(line, sizeof line, "weights assign . 0.1 mode=%s at=brush", mouse->erases ? "subtract" : "add");
    pt_runner_run_in_gesture(mouse->runner, line, &mouse->has_undo_step);
    return true;
}

/* With marked joints, a ring rotates them all, as the keys x, y and z do. */
static void turn_handle(pt_viewport_mouse *mouse, const pt_handle_motion *motion)
{
    const pt_editor *editor = mouse->runner->editor;
    const double degrees = pt_degrees(pt_handle_motion_angle(motion, mouse->part.axis));
    const bool turns_all = editor->tools.mode == PT_MODE_POSE && pt_count(editor->selection.marks) > 0;
    char line[128];
    snprintf(line, sizeof line, "%s %c %.9g axes=%s", turns_all ? "rotate selected" : "turn",
             "xyz"[mouse->part.axis], degrees, pt_axes_name(editor->tools.axes));
    mouse->degrees += degrees;
    pt_report(&editor->hooks.notices, "Turning by %.0f degrees about %c", floor(mouse->degrees + 0.5),
              "XYZ"[mouse->part.axis]);
    pt_runner_run_in_gesture(mouse->runner, line, &mouse->has_undo_step);
}

static void slide_handle(pt_viewport_mouse *mouse, const pt_handle_motion *motion)
{
    const int axis = mouse->part.kind == PT_GIZMO_PART_ARROW
                         ? mouse->part.axis
                         : pt_selection_latched_axis(&mouse->runner->editor->selection);
    const pt_vec3 offset = pt_handle_motion_offset(motion, axis);
    char line[128];
    snprintf(line, sizeof line, "slide %.9g %.9g %.9g", (double)offset.x, (double)offset.y, (double)offset.z);
    pt_runner_run_in_gesture(mouse->runner, line, &mouse->has_undo_step);
}

static void drag_handle(pt_viewport_mouse *mouse, pt_vec3 from, pt_vec3 to)
{
    pt_viewport *viewport = mouse->canvas->viewport;
    pt_handle_motion motion;
    if (pt_handle_motion_measure(&motion, viewport, mouse->in_side_view ? &viewport->side : &viewport->main,
                                 mouse->runner->editor, from, to)) {
        viewport->grabbed = mouse->part;
        (mouse->part.kind == PT_GIZMO_PART_RING ? turn_handle : slide_handle)(mouse, &motion);
    }
}

/* A key of the motion path moves in the view plane. */
static void drag_path_key(pt_viewport_mouse *mouse, pt_vec3 motion)
{
    const pt_viewport *viewport = mouse->canvas->viewport;
    pt_vec3 at;
    if (!pt_viewport_project(viewport, mouse->key_target, &at)) {
        return;
    }
    const pt_camera *camera = &viewport->main.camera;
    const float height = 2 * camera->half_height * (camera->orthographic ? 1 : at.z);
    const pt_vec3 target = pt_vec3_mul_add(
        pt_vec3_mul_add(mouse->key_target, camera->right, motion.x * height), camera->up, -motion.y * height);
    char line[128];
    snprintf(line, sizeof line, "path move %.9g %.9g %.9g %.9g", (double)viewport->selected_key_time,
             (double)target.x, (double)target.y, (double)target.z);
    mouse->key_target = target;
    pt_runner_run_in_gesture(mouse->runner, line, &mouse->has_undo_step);
}

/* False if there is no key under the cursor. */
static bool select_path_key(pt_viewport_mouse *mouse, pt_vec3 cursor, float radius)
{
    pt_viewport *viewport = mouse->canvas->viewport;
    const int key = pt_viewport_pick_path_key(viewport, mouse->runner->editor, cursor, radius);
    if (key >= 0) {
        viewport->selected_key_time = viewport->path.points[key].time;
        mouse->key_target = viewport->path.points[key].position;
    }
    return key >= 0;
}

/* A joint under the cursor is selected. Anywhere else in the small picture, a drag moves the same handle. */
static pt_mouse_drag begin_side_view_drag(pt_viewport_mouse *mouse, pt_vec3 cursor, float radius)
{
    pt_editor *editor = mouse->runner->editor;
    pt_viewport *viewport = mouse->canvas->viewport;
    if (editor->tools.mode == PT_MODE_POSE || editor->tools.mode == PT_MODE_EDIT) {
        select_joint(mouse, pt_viewport_pick_joint(viewport, editor, cursor, 0.7F * radius), false);
    }
    mouse->in_side_view = true;
    viewport->holds_side_view = true;
    return PT_MOUSE_DRAG_HANDLE;
}

/* Takes hold of an arrow or a ring, unless another joint is as near. An object is also held by the gizmo's
 * centre, which may be off its mesh. A mouse that reports only cells is less exact. */
static bool grab_gizmo(pt_viewport_mouse *mouse, pt_vec3 cursor)
{
    pt_editor *editor = mouse->runner->editor;
    const pt_viewport *viewport = mouse->canvas->viewport;
    const float tolerance = pt_maxf(GIZMO_TOLERANCE, 0.6F / mouse->canvas->image.height);
    float distance = 0;
    const pt_gizmo_part part = pt_viewport_pick_gizmo(viewport, editor, cursor, tolerance, &distance);
    if (part.kind == PT_GIZMO_PART_NONE) {
        return false;
    }
    if (editor->tools.mode != PT_MODE_OBJECT) {
        const pt_joint_pick other = pt_viewport_pick_joint(viewport, editor, cursor, tolerance);
        const bool is_as_near =
            other.joint != editor->selection.joint && other.score < distance + tolerance / 2;
        if (part.kind == PT_GIZMO_PART_CENTRE || is_as_near) {
            return false;
        }
    }
    mouse->part = part;
    mouse->picks_on_click = true;
    return true;
}

/* Selects or paints what is under the cursor, and says what a drag will do. With a modifier, a joint is added
 * to the selection. */
static pt_mouse_drag begin_drag(pt_viewport_mouse *mouse, const pt_mouse *event, pt_vec3 cursor)
{
    const pt_mode mode = mouse->runner->editor->tools.mode;
    const bool is_plain = event->button == PT_MOUSE_LEFT && event->modifiers == 0;
    const pt_mouse_drag camera_drag = is_plain ? PT_MOUSE_DRAG_ORBIT : PT_MOUSE_DRAG_PAN;
    const float radius = pt_maxf(PICK_RADIUS, 1.2F / mouse->canvas->image.height);
    const pt_viewport *viewport = mouse->canvas->viewport;
    if (is_plain && pt_viewport_pick_pane(viewport, cursor) == &viewport->side) {
        return begin_side_view_drag(mouse, cursor, radius);
    }
    if (mode == PT_MODE_WEIGHTS && event->modifiers == 0 && event->button != PT_MOUSE_MIDDLE) {
        return paint(mouse, cursor) ? PT_MOUSE_DRAG_BRUSH : camera_drag;
    }
    if (is_plain && select_path_key(mouse, cursor, radius * 0.7F)) {
        return PT_MOUSE_DRAG_PATH_KEY;
    }
    if (is_plain && grab_gizmo(mouse, cursor)) {
        return PT_MOUSE_DRAG_HANDLE;
    }
    if (mode == PT_MODE_OBJECT || event->button != PT_MOUSE_LEFT) {
        return is_plain && select_object(mouse, cursor) ? PT_MOUSE_DRAG_HANDLE : camera_drag;
    }
    const pt_joint_pick picked =
        pt_viewport_pick_joint(mouse->canvas->viewport, mouse->runner->editor, cursor, radius);
    select_joint(mouse, picked, !is_plain && mode != PT_MODE_WEIGHTS);
    if (picked.joint == PT_NO_BONE) {
        return camera_drag;
    }
    return is_plain ? PT_MOUSE_DRAG_HANDLE : PT_MOUSE_DRAG_NONE;
}

/* A click away from every joint selects the object under the cursor, and its nearest joint. */
static void click(pt_viewport_mouse *mouse, pt_vec3 cursor)
{
    select_object(mouse, cursor);
    if (mouse->runner->editor->tools.mode != PT_MODE_OBJECT) {
        select_joint(mouse,
                     pt_viewport_pick_joint(mouse->canvas->viewport, mouse->runner->editor, cursor, INFINITY),
                     false);
    }
}

static void show_rings(const pt_viewport_mouse *mouse)
{
    pt_viewport *viewport = mouse->canvas->viewport;
    if (viewport->rings == PT_RINGS_AUTO) {
        viewport->rings = PT_RINGS_ON;
        mouse->runner->dirty->picture = true;
    }
}

void pt_viewport_mouse_press(pt_viewport_mouse *mouse, const pt_mouse *event, float x, float y)
{
    if (event->button == PT_MOUSE_WHEEL_UP || event->button == PT_MOUSE_WHEEL_DOWN) {
        bool has_undo_step = false;
        pt_runner_run_in_gesture(mouse->runner,
                                 event->button == PT_MOUSE_WHEEL_UP ? "zoom 1.1" : "zoom 0.909090909",
                                 &has_undo_step);
    } else if (event->button <= PT_MOUSE_RIGHT) {
        pt_viewport_mouse_cancel(mouse);
        *mouse = (pt_viewport_mouse){mouse->runner,
                                     mouse->canvas,
                                     .erases = event->button == PT_MOUSE_RIGHT,
                                     .part.kind = PT_GIZMO_PART_CENTRE,
                                     .x = x,
                                     .y = y};
        mouse->drag = begin_drag(mouse, event, to_picture(mouse, x, y));
        mouse->picks_on_click |= mouse->drag == PT_MOUSE_DRAG_ORBIT;
        show_rings(mouse);
    }
}

void pt_viewport_mouse_drag(pt_viewport_mouse *mouse, float x, float y)
{
    const pt_vec3 cursor = to_picture(mouse, x, y);
    const pt_vec3 motion = pt_vec3_sub(cursor, to_picture(mouse, mouse->x, mouse->y));
    if (!mouse->has_moved && pt_vec3_length(motion) < DRAG_THRESHOLD) {
        return;
    }
    char line[128];
    if (mouse->drag == PT_MOUSE_DRAG_HANDLE) {
        drag_handle(mouse, to_picture(mouse, mouse->x, mouse->y), cursor);
    } else if (mouse->drag == PT_MOUSE_DRAG_PATH_KEY) {
        drag_path_key(mouse, motion);
    } else if (mouse->drag == PT_MOUSE_DRAG_BRUSH) {
        paint(mouse, cursor);
    } else if (mouse->drag == PT_MOUSE_DRAG_PAN) {
        const float scale = mouse->canvas->viewport->camera.scale;
        snprintf(line, sizeof line, "pan %g %g", (double)(-motion.x * scale), (double)(motion.y * scale));
        pt_runner_run_in_gesture(mouse->runner, line, &mouse->has_undo_step);
    } else {
        snprintf(line, sizeof line, "orbit %g %g", (double)(-motion.x * ORBIT_DEGREES_PER_HEIGHT),
                 (double)(motion.y * ORBIT_DEGREES_PER_HEIGHT));
        pt_runner_run_in_gesture(mouse->runner, line, &mouse->has_undo_step);
    }
    mouse->has_moved = true;
    mouse->x = x;
    mouse->y = y;
}

void pt_viewport_mouse_release(pt_viewport_mouse *mouse, float x, float y)
{
    if (mouse->drag != PT_MOUSE_DRAG_NONE && mouse->picks_on_click && !mouse->has_moved) {
        click(mouse, to_picture(mouse, x, y));
    }
    pt_viewport_mouse_cancel(mouse);
}

void pt_viewport_mouse_cancel(pt_viewport_mouse *mouse)
{
    pt_viewport *viewport = mouse->canvas->viewport;
    mouse->runner->dirty->picture |=
        mouse->drag == PT_MOUSE_DRAG_PATH_KEY || mouse->drag == PT_MOUSE_DRAG_HANDLE;
    mouse->drag = PT_MOUSE_DRAG_NONE;
    viewport->grabbed.kind = PT_GIZMO_PART_NONE;
    viewport->holds_side_view = false;
}
