/* A walk through points of the ground. */
#include "editor/keying.h"
#include "editor/walk_recorder.h"

static bool read_speed(const pt_call *call, float *speed)
{
    double factor = 0;
    if (!pt_call_number(call, pt_call_option(call, "speed", "1"), &factor)) {
        return false;
    }
    *speed = (float)factor * PT_WALK_SPEED;
    if (!(factor >= 0.2 && factor <= 1.45)) {
        return pt_call_fail(call, "speed is from 0.2 to 1.45 times an easy walk");
    }
    return true;
}

/* In the gait's space. NULL on failure. */
static const pt_vec3 *read_points(const pt_call *call, pt_walk_recorder *walker)
{
    pt_vec3 *points = pt_arena_allocate(&walker->arena, call->count / 2, sizeof *points);
    if (!points) {
        (void)pt_fail_memory(call->error);
        return NULL;
    }
    pt_affine from_world;
    if (!pt_affine_invert(&walker->to_world, &from_world)) {
        pt_error_set(call->error, PT_BAD_INPUT, "the object is scaled flat");
        return NULL;
    }
    for (int i = 0; i < call->count / 2; i++) {
        double x = 0;
        double z = 0;
        if (!pt_call_number(call, pt_call_text(call, 2 * i), &x) ||
            !pt_call_number(call, pt_call_text(call, 2 * i + 1), &z)) {
            return NULL;
        }
        points[i] = pt_affine_point(&from_world, (pt_vec3){(float)x, walker->to_world.origin.y, (float)z});
        points[i].y = 0;
    }
    return points;
}

static pt_status follow_points(const pt_call *call, pt_walk_recorder *walker)
{
    pt_walk_path *course = &walker->gait.path;
    course->points = read_points(call, walker);
    course->points_left = call->count / 2;
    if (!course->points || !read_speed(call, &course->wanted_speed)) {
        return call->error->status;
    }
    while (pt_walk_recorder_add_frame(walker)) {
        if (pt_gait_is_still(&walker->gait)) {
            return PT_OK;
        }
        pt_gait_advance(&walker->gait);
    }
    return pt_fail(call->error, PT_BAD_INPUT,
                   "that would take more than %d s: a leg is %.3g long in these units", PT_MAX_WALK_SECONDS,
                   (double)pt_vec3_length(walker->to_world.y));
}

static pt_status walk(const pt_call *call)
{
    const char *name = pt_call_option(call, "name", NULL);
    if (call->count % 2 != 0) {
        return pt_fail(call->error, PT_BAD_INPUT, "each point takes two numbers, X and Z");
    }
    if (name && pt_editor_check_action_name(call->editor, name, call->error) != PT_OK) {
        return call->error->status;
    }
    pt_walk_recorder walker;
    pt_status status = pt_walk_recorder_init(&walker, call->editor, call->error);
    if (status == PT_OK) {
        status = follow_points(call, &walker);
    }
    if (status == PT_OK) {
        status = pt_walk_recorder_make_action(&walker, call->editor, name ? name : "Walk", call->error);
    }
    pt_walk_recorder_release(&walker);
    return status;
}

const pt_command pt_walk_commands[] = {
    {"walk", "X Z... [speed=FACTOR] [name=NAME]",
     "Make an action that walks from here through these points of the ground, and make it current.", walk},
    {0},
};
