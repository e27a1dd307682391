/* The lines are not anti-aliased, and fade in a few steps, since every new colour lengthens a sixel image. */
#include "render/overlay/floor_grid.h"

#include "render/camera.h"

enum {
    MAX_LINES = 40, /* on each side of the centre */
    FADE_STEPS = 3,
    ALPHA_PER_STEP = 19,
    DOTS_PER_SQUARE = 10, /* along a side, in braille */
    DOT_PRIORITY = 40,
};

typedef struct grid_drawing {
    const pt_floor_grid *grid;
    const pt_gizmo_canvas *canvas;
    const uint8_t *covered;
} grid_drawing;

/* From FADE_STEPS near the centre to 0 at the rim. */
static int strength_at(const pt_floor_grid *grid, pt_vec3 point)
{
    const float outward = pt_vec3_distance(point, grid->centre) / grid->radius;
    return (int)pt_clampf(ceilf((1 - outward) * 2 * FADE_STEPS), 0, FADE_STEPS);
}

static void plot(const grid_drawing *job, pt_vec3 at, int alpha)
{
    pt_picture *picture = job->canvas->picture;
    if (!(alpha > 0 && at.x >= 0 && at.y >= 0 && at.x < (float)picture->width &&
          at.y < (float)picture->height) ||
        job->covered[(int)at.y * picture->width + (int)at.x]) {
        return;
    }
    const bool is_light = picture->background.g > 127;
    const uint8_t grey = is_light ? 40 : 200;
    pt_pen_pixel(&(pt_pen){picture, {grey, grey, grey, (uint8_t)alpha}, 1, job->canvas->dots}, (int)at.x,
                 (int)at.y);
}

static bool project(const grid_drawing *job, pt_vec3 point, pt_vec3 *at)
{
    const pt_picture *picture = job->canvas->picture;
    return pt_camera_project(job->canvas->camera, picture->width, picture->height, point, at);
}

/* Narrows a range of factors to where a value that runs from `from` to `to` is not negative. */
static void clip(float from, float to, float range[2])
{
    if (from < 0 && to < 0) {
        range[1] = -1;
    } else if (from < 0) {
        range[0] = pt_maxf(range[0], from / (from - to));
    } else if (to < 0) {
        range[1] = pt_minf(range[1], from / (from - to));
    }
}

/* Cuts a segment down to its part inside the camera's frustum. False if nothing is left. */
static bool clip_to_view(const pt_gizmo_canvas *canvas, pt_vec3 ends[2])
{
    enum { PLANES = 5 };
    const pt_camera *camera = canvas->camera;
    const float aspect = (float)canvas->picture->width / (float)canvas->picture->height;
    float inside[2][PLANES];
    for (int end = 0; end < 2; end++) {
        const pt_vec3 offset = pt_vec3_sub(ends[end], camera->eye);
        const float depth = pt_vec3_dot(offset, camera->forward);
        const float half_height = camera->half_height * (camera->orthographic ? 1 : depth);
        inside[end][0] = depth - 1.01F * camera->near;
        inside[end][1] = half_height * aspect - pt_vec3_dot(offset, camera->right);
        inside[end][2] = half_height * aspect + pt_vec3_dot(offset, camera->right);
        inside[end][3] = half_height - pt_vec3_dot(offset, camera->up);
        inside[end][4] = half_height + pt_vec3_dot(offset, camera->up);
    }
    float range[2] = {0, 1};
    for (int plane = 0; plane < PLANES; plane++) {
        clip(inside[0][plane], inside[1][plane], range);
    }
    const pt_vec3 from = ends[0];
    ends[0] = pt_vec3_lerp(from, ends[1], range[0]);
    ends[1] = pt_vec3_lerp(from, ends[1], range[1]);
    return range[0] < range[1];
}

static void draw_solid_line(const grid_drawing *job, pt_vec3 ends[2])
{
    pt_vec3 from;
    pt_vec3 to;
    if (!clip_to_view(job->canvas, ends) || !project(job, ends[0], &from) || !project(job, ends[1], &to)) {
        return;
    }
    const pt_picture *picture = job->canvas->picture;
    const float length = pt_minf(pt_maxf(fabsf(to.x - from.x), fabsf(to.y - from.y)),
                                 (float)(picture->width + picture->height));
    const float depth_ratio = job->canvas->camera->orthographic ? 1 : to.z / from.z;
    for (int step = 0; (float)step < length; step++) {
        const float on_screen = (float)step / length;
        const float in_world = on_screen / (on_screen + (1 - on_screen) * depth_ratio);
        const int strength = strength_at(job->grid, pt_vec3_lerp(ends[0], ends[1], in_world));
        plot(job, pt_vec3_lerp(from, to, on_screen), ALPHA_PER_STEP * strength);
    }
}

/* The dots too are fixed in the world. Toward the rim, only those where two lines cross are left. */
static void draw_dotted_line(const grid_drawing *job, const pt_vec3 ends[2], pt_vec3 along)
{
    const float gap = job->grid->spacing / DOTS_PER_SQUARE;
    const float start = pt_vec3_dot(ends[0], along);
    const float first = ceilf(start / gap);
    const int count = (int)(pt_vec3_distance(ends[0], ends[1]) / gap);
    for (int i = 0; i <= count; i++) {
        const pt_vec3 point = pt_vec3_mul_add(ends[0], along, (first + (float)i) * gap - start);
        const bool is_crossing = fmodf(first + (float)i, DOTS_PER_SQUARE) == 0;
        pt_vec3 at;
        if (strength_at(job->grid, point) > (is_crossing ? 0 : 1) && project(job, point, &at)) {
            plot(job, at, DOT_PRIORITY);
        }
    }
}

void pt_floor_grid_draw(const pt_floor_grid *grid, const pt_gizmo_canvas *canvas, const uint8_t *covered)
{
    pt_floor_grid limited = *grid;
    limited.radius = pt_minf(grid->radius, MAX_LINES * grid->spacing);
    const grid_drawing job = {&limited, canvas, covered};
    for (int axis = 0; limited.radius > 0 && axis <= 2; axis += 2) {
        const pt_vec3 across = pt_vec3_axis(axis);
        const pt_vec3 along = pt_vec3_axis(2 - axis);
        const float middle = pt_vec3_dot(grid->centre, across);
        for (int line = -MAX_LINES; line <= MAX_LINES; line++) {
            const float offset = (roundf(middle / grid->spacing) + (float)line) * grid->spacing - middle;
            if (!(fabsf(offset) < limited.radius)) {
                continue;
            }
            const float reach =
                limited.radius * sqrtf(1 - (offset / limited.radius) * (offset / limited.radius));
            const pt_vec3 nearest = pt_vec3_mul_add(grid->centre, across, offset);
            pt_vec3 ends[2] = {pt_vec3_mul_add(nearest, along, -reach),
                               pt_vec3_mul_add(nearest, along, reach)};
            if (canvas->dots) {
                draw_dotted_line(&job, ends, along);
            } else {
                draw_solid_line(&job, ends);
            }
        }
    }
}
