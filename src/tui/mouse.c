/* From the mouse to commands. */
#include "base/text.h"
#include "editor/selection.h"
#include "os/clock.h"
#include "tui/state.h"

static const float GRAB_RADIUS = 0.04F; /* in heights of the picture */
static const float DEGREES_A_HEIGHT = 200;

/* Pixels make a drag smooth, but only a true cell size tells where they are. */
void pt_poser_set_mouse_modes(pt_poser *poser, pt_buffer *out)
{
    const pt_tty *tty = &poser->tty;
    pt_pointer *pointer = &poser->pointer;
    const bool in_pixels =
        tty->probe.pixel_mouse && pt_probe_cell_size(&tty->probe, tty->grid, tty->window).source;
    if (in_pixels != pointer->in_pixels) {
        pt_buffer_append_text(out, in_pixels ? "\033[?1016h" : "\033[?1016l\033[?1006h");
    }
    if (poser->playback.playing != pointer->sees_hover) {
        pt_buffer_append_text(out, poser->playback.playing ? "\033[?1003h" : "\033[?1003l\033[?1002h");
    }
    pointer->in_pixels = in_pixels;
    pointer->sees_hover = poser->playback.playing;
}

/* From cells to shares of the picture's height, from its top left. */
static pt_vec3 place_in_picture(const pt_poser *poser, float x, float y)
{
    const pt_canvas *canvas = &poser->canvas;
    const pt_picture *picture = &poser->viewport.renderer.frame.picture;
    const float aspect = (float)picture->width / (float)picture->height;
    return (pt_vec3){(x - canvas->left) / canvas->width * aspect, (y - canvas->top) / canvas->height, 0};
}

/* With `adds`, what is selected stays so. */
static void select_joint(pt_poser *poser, pt_grasp grasp, bool adds)
{
    const pt_editor *editor = poser->editor;
    const pt_bone *bones = pt_editor_object(editor)->armature->bones;
    if (grasp.joint != PT_NO_BONE && grasp.joint != editor->joint) {
        int *kept = adds ? pt_editor_selection(editor) : NULL;
        pt_buffer line = {0};
        pt_buffer_append_text(&line, "select");
        for (int i = 0; i < pt_count(kept); i++) {
            pt_buffer_append_text(&line, " ");
            pt_word_write(&line, bones[kept[i]].name);
        }
        pt_poser_run_on(poser, pt_buffer_text(&line), bones[grasp.joint].name);
        pt_buffer_release(&line);
        pt_block_release(kept);
    }
    if (grasp.joint != PT_NO_BONE && editor->mode == PT_MODE_EDIT) {
        pt_poser_run_on(poser, "grip", pt_text_choice_name(PT_GRIP_NAMES, (int)grasp.grip).text);
    }
}

/* False if there is no mesh at the place. */
static bool select_object(pt_poser *poser, pt_vec3 place)
{
    const int object = pt_poser_surface_at(poser, place).object;
    if (object != PT_NO_OBJECT && object != poser->editor->object) {
        pt_poser_run_on(poser, "object", poser->editor->document->objects[object].name);
    }
    return object != PT_NO_OBJECT;
}

/* Brings the brush to the mesh, and does what its key does. False if the active object is not there. */
static bool paint(pt_poser *poser, pt_vec3 place)
{
    const pt_pick pick = pt_poser_surface_at(poser, place);
    if (pick.object != poser->editor->object) {
        return false;
    }
    char line[128];
    snprintf(line, sizeof line, "brush %.9g %.9g %.9g", (double)pick.position.x, (double)pick.position.y,
             (double)pick.position.z);
    pt_poser_run_line(poser, line);
    snprintf(line, sizeof line, "weights assign . 0.1 mode=%s at=brush",
             poser->pointer.erases ? "subtract" : "add");
    poser->pointer.made_step = pt_poser_push(poser, line, poser->pointer.made_step);
    return true;
}

/* The move in the view plane that follows the pointer, or the one along the latched axis that comes nearest.
 */
static void drag_handle(pt_poser *poser, pt_vec3 moved)
{
    pt_editor *editor = poser->editor;
    pt_error ignored;
    const pt_skeleton *skeleton = pt_editor_shown_skeleton(editor, &ignored);
    const pt_camera *camera = &poser->viewport.main.camera;
    pt_vec3 at;
    if (!skeleton || !pt_editor_has_handle(editor) ||
        !pt_viewport_project(&poser->viewport, pt_editor_handle(editor, skeleton).target.position, &at)) {
        return;
    }
    const float height = 2 * camera->half_height * (camera->orthographic ? 1 : at.z);
    pt_vec3 offset =
        pt_vec3_mul_add(pt_vec3_scale(camera->right, moved.x * height), camera->up, -moved.y * height);
    if (pt_editor_latched_axis(editor) >= 0) {
        const pt_quat axes = pt_editor_axes_rotation(editor, skeleton, editor->joint, editor->axes);
        const pt_vec3 axis = pt_quat_rotate(axes, pt_vec3_axis(pt_editor_latched_axis(editor)));
        const pt_vec3 seen = pt_vec3_reject(axis, camera->forward);
        const float square = pt_vec3_dot(seen, seen);

        /* An axis that points at the viewer is followed by going up and down. */
        offset = pt_vec3_scale(axis, square > 0.04F ? pt_vec3_dot(offset, seen) / square : -moved.y * height);
    }
    char line[128];
    snprintf(line, sizeof line, "slide %.9g %.9g %.9g", (double)offset.x, (double)offset.y, (double)offset.z);
    poser->pointer.made_step = pt_poser_push(poser, line, poser->pointer.made_step);
}

static void go_to_time(pt_poser *poser, float x)
{
    char line[64];
    snprintf(line, sizeof line, "time %.9g", (double)pt_poser_timeline_time(poser, x));
    pt_poser_run_line(poser, line);
}

static void move(pt_poser *poser, float x, float y)
{
    pt_pointer *pointer = &poser->pointer;
    const pt_vec3 moved =
        pt_vec3_sub(place_in_picture(poser, x, y), place_in_picture(poser, pointer->x, pointer->y));
    if (pointer->grab != PT_GRAB_NONE && !pointer->moved && pt_vec3_length(moved) < 0.006F) {
        return; /* a click that shook */
    }
    char line[128];
    if (pointer->grab == PT_GRAB_HANDLE) {
        drag_handle(poser, moved);
    } else if (pointer->grab == PT_GRAB_BRUSH) {
        paint(poser, place_in_picture(poser, x, y));
    } else if (pointer->grab == PT_GRAB_TIME) {
        go_to_time(poser, x);
    } else if (pointer->grab == PT_GRAB_PAN) {
        snprintf(line, sizeof line, "pan %g %g", (double)-moved.x, (double)moved.y);
        pt_poser_run_line(poser, line);
    } else if (pointer->grab == PT_GRAB_ORBIT) {
        snprintf(line, sizeof line, "orbit %g %g", (double)(-moved.x * DEGREES_A_HEIGHT),
                 (double)(moved.y * DEGREES_A_HEIGHT));
        pt_poser_run_line(poser, line);
    } else if (poser->playback.playing) {
        const float share = (x - 0.5F) / (float)pt_max(poser->screen.columns - 1, 1);
        pt_playback_scrub(&poser->playback, poser->editor, share, pt_clock_now());
        poser->picture_is_stale = true;
    }
    pointer->moved = true;
    pointer->x = x;
    pointer->y = y;
}

/* What a button takes hold of in the picture. A joint under a modifier joins the selection. */
static pt_grab take_hold(pt_poser *poser, const pt_mouse *mouse, pt_vec3 place)
{
    const pt_mode mode = poser->editor->mode;
    const bool is_plain = mouse->button == PT_MOUSE_LEFT && mouse->modifiers == 0;
    const pt_grab otherwise = is_plain ? PT_GRAB_ORBIT : PT_GRAB_PAN;
    if (mode == PT_MODE_WEIGHTS && mouse->modifiers == 0 && mouse->button != PT_MOUSE_MIDDLE) {
        return paint(poser, place) ? PT_GRAB_BRUSH : otherwise;
    }
    if (mode == PT_MODE_OBJECT || mouse->button != PT_MOUSE_LEFT) {
        return is_plain && select_object(poser, place) ? PT_GRAB_HANDLE : otherwise;
    }
    const pt_grasp grasp =
        pt_poser_joint_near(poser, place, pt_maxf(GRAB_RADIUS, 1.2F / poser->canvas.height));
    select_joint(poser, grasp, !is_plain && mode != PT_MODE_WEIGHTS);
    if (grasp.joint == PT_NO_BONE) {
        return otherwise;
    }
    return is_plain ? PT_GRAB_HANDLE : PT_GRAB_NONE;
}

/* A click away from every joint takes the object there, and its nearest joint. */
static void click(pt_poser *poser, pt_vec3 place)
{
    if (poser->editor->mode != PT_MODE_OBJECT) {
        select_object(poser, place);
        select_joint(poser, pt_poser_joint_near(poser, place, INFINITY), false);
    }
}

static void press(pt_poser *poser, const pt_mouse *mouse, float x, float y)
{
    pt_pointer *pointer = &poser->pointer;
    poser->message[0] = 0;
    poser->text_is_stale = true;
    poser->held.key = PT_KEY_NONE;
    const pt_area timeline = poser->panels.timeline;
    if (mouse->button == PT_MOUSE_LEFT && (int)y >= timeline.row && (int)y < timeline.row + timeline.rows) {
        pointer->grab = PT_GRAB_TIME;
        pointer->moved = true;
        go_to_time(poser, x);
    }
    if (pt_poser_click_in_panels(poser, mouse, (int)x, (int)y) || y >= (float)poser->panels.view.rows) {
        return;
    }
    if (mouse->button == PT_MOUSE_WHEEL_UP || mouse->button == PT_MOUSE_WHEEL_DOWN) {
        pt_poser_run_line(poser, mouse->button == PT_MOUSE_WHEEL_UP ? "zoom 1.1" : "zoom 0.909090909");
    } else if (mouse->button <= PT_MOUSE_RIGHT) {
        *pointer = (pt_pointer){pointer->in_pixels, pointer->sees_hover,
                                .erases = mouse->button == PT_MOUSE_RIGHT, .x = x, .y = y};
        pointer->grab = take_hold(poser, mouse, place_in_picture(poser, x, y));
    }
}

void pt_poser_take_mouse(pt_poser *poser, const pt_mouse *mouse)
{
    const pt_tty *tty = &poser->tty;
    pt_pointer *pointer = &poser->pointer;
    const pt_extent cell = pointer->in_pixels ? pt_probe_cell_size(&tty->probe, tty->grid, tty->window).pixels
                                              : (pt_extent){1, 1};
    const float x = ((float)mouse->x + 0.5F) / (float)cell.width;
    const float y = ((float)mouse->y + 0.5F) / (float)cell.height;
    if (poser->pager.open && (mouse->button == PT_MOUSE_WHEEL_UP || mouse->button == PT_MOUSE_WHEEL_DOWN)) {
        pt_pager_press(&poser->pager, mouse->button == PT_MOUSE_WHEEL_UP ? PT_KEY_UP : PT_KEY_DOWN);
        poser->text_is_stale = true;
    }
    if (poser->pager.open || poser->asks_to_quit || poser->choosing || poser->canvas.height == 0) {
        pointer->grab = PT_GRAB_NONE;
    } else if (mouse->action == PT_MOUSE_PRESS) {
        press(poser, mouse, x, y);
    } else if (mouse->action == PT_MOUSE_MOVE) {
        move(poser, x, y);
    } else {
        if (pointer->grab == PT_GRAB_ORBIT && !pointer->moved) {
            click(poser, place_in_picture(poser, x, y));
        }
        pointer->grab = PT_GRAB_NONE;
    }
}
