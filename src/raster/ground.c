#include "raster/ground.h"

/* The ray through a screen point, as linear functions of (x, y, 1), one for each world axis. */
typedef struct linear_vector {
    pt_vec3 x, y, z;
} linear_vector;

static linear_vector by_axis(pt_vec3 per_x, pt_vec3 per_y, pt_vec3 constant)
{
    return (linear_vector){
        {per_x.x, per_y.x, constant.x}, {per_x.y, per_y.y, constant.y}, {per_x.z, per_y.z, constant.z}};
}

/* Rays leave one point in many directions. */
static void set_up_perspective(pt_ground_setup *ground, const pt_projection *projection, pt_vec3 eye)
{
    const linear_vector back = by_axis(projection->back_per_x, projection->back_per_y, projection->back);
    ground->visible = eye.y > 0;
    ground->u = pt_vec3_mul_add(pt_vec3_scale(back.y, eye.x), back.x, -eye.y);
    ground->v = pt_vec3_mul_add(pt_vec3_scale(back.y, eye.z), back.z, -eye.y);
    ground->w = back.y;
}

/* Rays leave many points in one direction. */
static void set_up_orthographic(pt_ground_setup *ground, const pt_frame_setup *setup, pt_vec3 eye,
                                float radius)
{
    const pt_projection *projection = &setup->projection;
    const float step = setup->camera.half_height / projection->centre_y / radius;
    const pt_vec3 per_x = pt_vec3_scale(setup->camera.right, step);
    const pt_vec3 per_y = pt_vec3_scale(setup->camera.up, -step);
    const pt_vec3 corner =
        pt_vec3_mul_add(pt_vec3_mul_add(eye, per_x, -projection->centre_x), per_y, -projection->centre_y);
    const linear_vector start = by_axis(per_x, per_y, corner);
    const pt_vec3 back = projection->back;
    ground->visible = back.y > 0;
    ground->u = pt_vec3_mul_add(pt_vec3_scale(start.x, back.y), start.y, -back.x);
    ground->v = pt_vec3_mul_add(pt_vec3_scale(start.z, back.y), start.y, -back.z);
    ground->w = (pt_vec3){0, 0, back.y};
}

pt_ground_setup pt_ground_setup_of(const pt_ground *ground, const pt_frame_setup *setup)
{
    if (!ground->visible || !(ground->radius > 0)) {
        return (pt_ground_setup){0};
    }
    pt_ground_setup result = {
        .fade_rate = 1 / pt_clampf(ground->fade, 0.001F, 1),
        .colour = ground->colour,
        .opacity = pt_clampf(ground->opacity, 0, 1),
    };
    if (ground->checker_contrast > 0 && ground->checker_side > 1e-3F * ground->radius) {
        result.checker_contrast = ground->checker_contrast;
        result.squares_per_radius = ground->radius / ground->checker_side;
        result.centre_u = fmodf(ground->centre.x / ground->checker_side, 2);
        result.centre_v = fmodf(ground->centre.z / ground->checker_side, 2);
    }
    const pt_vec3 eye = pt_vec3_scale(pt_vec3_sub(setup->camera.eye, ground->centre), 1 / ground->radius);
    if (setup->camera.orthographic) {
        set_up_orthographic(&result, setup, eye, ground->radius);
    } else {
        set_up_perspective(&result, &setup->projection, eye);
    }
    if (result.visible && ground->toward_light.y > 0) {
        result.shadow_strength = pt_clampf(ground->shadow_strength, 0, 1);
    }
    return result;
}

/* The disc lies inside an octagon. Each of its sides is a line on the screen too, and a rectangle with all
 * four corners beyond one side does not touch the disc. */
bool pt_ground_may_touch(const pt_ground_setup *ground, pt_rect rect)
{
    static const float sides[][2] = {{1, 0},       {0, 1},        {-1, 0},       {0, -1},
                                     {0.7F, 0.7F}, {0.7F, -0.7F}, {-0.7F, 0.7F}, {-0.7F, -0.7F}};
    for (int side = 0; ground->visible && side < PT_COUNT_OF(sides); side++) {
        const pt_vec3 along =
            pt_vec3_mul_add(pt_vec3_scale(ground->u, sides[side][0]), ground->v, sides[side][1]);
        const pt_vec3 beyond = pt_vec3_mul_add(along, ground->w, -1.01F);
        const pt_vec3 nearest_corner = {(float)(beyond.x > 0 ? rect.left : rect.right + 1),
                                        (float)(beyond.y > 0 ? rect.top : rect.bottom + 1), 1};
        if (pt_vec3_dot(beyond, nearest_corner) > 0) {
            return false;
        }
    }
    return ground->visible;
}
