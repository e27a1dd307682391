#include "render/overlay/floor_marks.h"

#include "render/camera.h"

enum { REACH = 4 }; /* marks from the middle to the rim */

static bool is_clear(const pt_camera *camera, const pt_framebuffer *frame, pt_vec3 point, pt_point *pixel)
{
    const pt_picture *picture = &frame->picture;
    pt_vec3 at;
    if (!pt_camera_project(camera, picture->width, picture->height, point, &at) ||
        !(at.x >= 0 && at.y >= 0 && at.x < (float)picture->width && at.y < (float)picture->height)) {
        return false;
    }
    *pixel = (pt_point){at.x, at.y};
    return isinf(frame->depths[(int)at.y * picture->width + (int)at.x]);
}

static void draw_cross(const pt_camera *camera, const pt_framebuffer *frame, const pt_pen *pen,
                       pt_vec3 centre, float arm_length)
{
    for (int axis = 0; axis <= 2; axis += 2) {
        const pt_vec3 arm = pt_vec3_scale(pt_vec3_axis(axis), arm_length);
        pt_point ends[2];
        if (is_clear(camera, frame, pt_vec3_sub(centre, arm), &ends[0]) &&
            is_clear(camera, frame, pt_vec3_add(centre, arm), &ends[1])) {
            pt_pen_line(pen, ends[0], ends[1]);
        }
    }
}

void pt_floor_marks_draw(const pt_framing *framing, const pt_camera *camera, const pt_framebuffer *frame,
                         const pt_pen *pen)
{
    const pt_vec3 centre = framing->ground_centre;
    const float spacing = framing->ground_radius / REACH;
    for (int row = -REACH; row <= REACH; row++) {
        for (int column = -REACH; column <= REACH; column++) {
            const pt_vec3 mark = {(roundf(centre.x / spacing) + (float)column) * spacing, centre.y,
                                  (roundf(centre.z / spacing) + (float)row) * spacing};
            if (pt_vec3_distance(mark, centre) < 0.8F * framing->ground_radius) {
                draw_cross(camera, frame, pen, mark, 0.06F * spacing);
            }
        }
    }
}
