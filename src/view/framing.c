#include "view/framing.h"

#include "base/box.h"
#include "scene/body.h"
#include "view/solid_bones.h"

/* A portrait lens, 24 degrees from top to bottom, distorts a figure little. */
static const float HALF_HEIGHT = 0.2126F;

enum { SAMPLES_PER_SECOND = 12, FEWEST_SAMPLES = 12, MOST_SAMPLES = 160 };
enum { RIGHT, LEFT, TOP, BOTTOM, SIDE_COUNT };

/* The camera's four side planes, each pushed outward until it has every point behind it. */
typedef struct survey {
    pt_box bounds;
    pt_vec3 normals[SIDE_COUNT];
    float reaches[SIDE_COUNT];
    bool revolves; /* each point stands for the circle that it makes about `axis` */
    pt_vec3 axis;
} survey;

typedef struct surveyor {
    const pt_document *document;
    pt_pool *pool;
    pt_evaluation posed;
} surveyor;

static pt_camera camera_axes(double azimuth, double elevation)
{
    const float sine = (float)pt_sin(pt_radians(azimuth));
    const float cosine = (float)pt_cos(pt_radians(azimuth));
    const float level = (float)pt_cos(pt_radians(elevation));
    pt_camera camera = {
        .right = {cosine, 0, -sine},
        .forward = {-sine * level, (float)-pt_sin(pt_radians(elevation)), -cosine * level},
        .half_height = HALF_HEIGHT,
    };
    camera.up = pt_vec3_cross(camera.right, camera.forward);
    return camera;
}

pt_orbit pt_default_orbit(const pt_document *document)
{
    pt_orbit orbit = pt_settings_default().orbit;
    orbit.azimuth += pt_front_azimuth(document);
    return orbit;
}

static survey start_survey(const pt_camera *camera, const pt_framing_request *request)
{
    survey started = {.bounds = PT_BOX_EMPTY};
    for (int side = 0; side < SIDE_COUNT; side++) {
        const pt_vec3 outward =
            pt_vec3_scale(side < TOP ? camera->right : camera->up, side % 2 ? -1.0F : 1.0F);
        const float slope = HALF_HEIGHT * request->fill * (side < TOP ? request->aspect : 1);
        started.normals[side] = pt_vec3_along(outward, camera->forward, -slope);
        started.reaches[side] = -INFINITY;
    }
    return started;
}

static float level_length(pt_vec3 v)
{
    return sqrtf(v.x * v.x + v.z * v.z);
}

static inline void include_point(survey *found, pt_vec3 point)
{
    if (!pt_vec3_is_finite(point)) {
        return;
    }
    pt_box_include(&found->bounds, point);
    float radius = 0;
    if (found->revolves) {
        radius = level_length(pt_vec3_sub(point, found->axis));
        point = (pt_vec3){found->axis.x, point.y, found->axis.z};
    }
    for (int side = 0; side < SIDE_COUNT; side++) {
        const float swing = found->revolves ? radius * level_length(found->normals[side]) : 0;
        found->reaches[side] =
            pt_maxf(pt_vec3_dot(found->normals[side], point) + swing, found->reaches[side]);
    }
}

static void include_joints(survey *found, const pt_skeleton *skeleton)
{
    const pt_vec3 margin = {0, 0.4F * pt_solid_bones_thickness(skeleton), 0};
    for (int bone = 0; bone < pt_count(skeleton->armature->bones); bone++) {
        if (skeleton->armature->bones[bone].is_joint) {
            include_point(found, pt_vec3_sub(skeleton->world[bone].origin, margin));
            include_point(found, pt_vec3_add(pt_skeleton_tail(skeleton, bone), margin));
        }
    }
}

static pt_status survey_moment(surveyor *job, float time, survey *found, pt_error *error)
{
    if (pt_evaluate(&job->posed, job->document, time, job->pool, pt_isa_best(), error) != PT_OK) {
        return error->status;
    }
    survey widened = *found;
    for (int i = 0; i < job->posed.surface_count; i++) {
        const pt_skinned_surface *skinned = &job->posed.surfaces[i];
        for (int slot = 0; slot < skinned->surface->packed->vertex_count; slot++) {
            include_point(&widened, pt_skinned_position(skinned, slot));
        }
    }
    *found = widened;
    for (int i = 0; i < job->posed.bare_count; i++) {
        include_joints(found, &job->posed.skeletons[job->posed.bare[i]]);
    }
    return PT_OK;
}

static pt_status survey_action(surveyor *job, survey *found, pt_error *error)
{
    const float end = pt_document_end(job->document);
    const int steps = end > 0 ? (int)pt_clampf(end * SAMPLES_PER_SECOND, FEWEST_SAMPLES, MOST_SAMPLES) : 0;
    pt_status status = survey_moment(job, 0, found, error);
    for (int step = 1; status == PT_OK && step <= steps; step++) {
        status = survey_moment(job, end * (float)step / (float)steps, found, error);
    }
    return status;
}

static pt_status survey_request(surveyor *job, const pt_framing_request *request, survey *found,
                                pt_error *error)
{
    const pt_status status = request->whole_action ? survey_action(job, found, error)
                                                   : survey_moment(job, request->time, found, error);
    const float size = pt_box_longest_side(&found->bounds);
    if (status == PT_OK && size == 0) {
        /* Nothing, or a single point, is framed as a unit box. */
        const pt_vec3 centre = pt_box_is_empty(&found->bounds) ? (pt_vec3){0, 0, 0} : found->bounds.low;
        include_point(found, pt_vec3_add(centre, (pt_vec3){0.5F, 0.5F, 0.5F}));
        include_point(found, pt_vec3_sub(centre, (pt_vec3){0.5F, 0.5F, 0.5F}));
    }
    return status;
}

/* Adds the whole action without the unkeyed edits, so that a lifted character does not take the ground along.
 */
static pt_status survey_unedited(surveyor *job, const pt_framing_request *request, survey *found,
                                 pt_error *error)
{
    if (!pt_pose_has_edits(job->document->objects[0].pose)) {
        return !request->whole_action && pt_document_end(job->document) > 0 ? survey_action(job, found, error)
                                                                            : PT_OK;
    }
    const pt_document *unedited = pt_document_unedited(job->document, 0);
    job->document = unedited;
    const pt_status status = unedited ? survey_action(job, found, error) : pt_fail_memory(error);
    pt_block_release(unedited);
    return status;
}

/* The lowest point, unless that is just a humanoid's sword or toe dipping through the floor that it rests on.
 */
static pt_status find_floor(const pt_document *document, const pt_box *bounds, float *floor, pt_error *error)
{
    const pt_object *first = &document->objects[0];
    pt_box rest;
    *floor = bounds->low.y;
    if (pt_document_end(document) == 0 || pt_count(first->bindings) == 0 ||
        pt_armature_find_role(first->armature, PT_ROLE_FOOT) == PT_NO_BONE) {
        return PT_OK;
    }
    if (pt_body_bounds(document, 0, &rest, error) != PT_OK) {
        return error->status;
    }
    const float dip = rest.low.y - *floor;
    *floor = dip > 0 && dip < (pt_count(document->objects) == 1 ? 0.45F : 0.05F) * (rest.high.y - rest.low.y)
                 ? rest.low.y
                 : *floor;
    return PT_OK;
}

/* The eye goes where two opposite planes meet: of the two pairs, the one that needs it farther back. */
static pt_framing conclude(const survey *found, const pt_camera *camera, float floor)
{
    const float *reaches = found->reaches;
    const float depth_across =
        (reaches[RIGHT] + reaches[LEFT]) / (2 * pt_vec3_dot(found->normals[RIGHT], camera->forward));
    const float depth_upright =
        (reaches[TOP] + reaches[BOTTOM]) / (2 * pt_vec3_dot(found->normals[TOP], camera->forward));
    const pt_vec3 centre = pt_box_centre(&found->bounds);
    const float centre_depth = pt_vec3_dot(centre, camera->forward);
    pt_vec3 pivot = pt_vec3_scale(camera->forward, centre_depth);
    pivot = pt_vec3_along(pivot, camera->right, (reaches[RIGHT] - reaches[LEFT]) / 2);
    pivot = pt_vec3_along(pivot, camera->up, (reaches[TOP] - reaches[BOTTOM]) / 2);

    const float size = pt_box_longest_side(&found->bounds);
    const float footprint = level_length(pt_vec3_sub(found->bounds.high, centre));
    return (pt_framing){
        .pivot = pivot,
        .distance = pt_maxf(centre_depth - pt_minf(depth_across, depth_upright), 0.6F * size),
        .size = size,
        .ground_centre = {centre.x, floor, centre.z},
        .ground_radius = pt_maxf(0.7F * size, 1.3F * footprint),
    };
}

pt_status pt_framing_fit(const pt_document *document, const pt_framing_request *request, pt_pool *pool,
                         pt_framing *framing, pt_error *error)
{
    const pt_camera camera = camera_axes((double)request->orbit.azimuth, (double)request->orbit.elevation);
    surveyor job = {.document = document, .pool = pool};
    survey found = start_survey(&camera, request);
    pt_status status = survey_request(&job, request, &found, error);
    if (status == PT_OK && request->turntable) {
        const pt_vec3 axis = pt_box_centre(&found.bounds);
        found = start_survey(&camera, request);
        found.revolves = true;
        found.axis = axis;
        status = survey_request(&job, request, &found, error);
    }
    survey all_moments = found;
    if (status == PT_OK) {
        status = survey_unedited(&job, request, &all_moments, error);
    }
    pt_evaluation_release(&job.posed);
    float floor = 0;
    if (status == PT_OK) {
        status = find_floor(document, &all_moments.bounds, &floor, error);
    }
    if (status == PT_OK) {
        const pt_vec3 centre = pt_box_centre(&found.bounds);
        include_point(&found, (pt_vec3){centre.x, floor, centre.z});
        *framing = conclude(&found, &camera, floor);
    }
    return status;
}

pt_camera pt_framing_camera(const pt_framing *framing, const pt_orbit *orbit, double spin)
{
    pt_camera camera = camera_axes((double)orbit->azimuth + spin, (double)orbit->elevation);
    const pt_quat turn = pt_quat_from_axis_angle(pt_vec3_axis(1), pt_radians(spin));
    const pt_vec3 panned = pt_vec3_along(framing->pivot, orbit->pan, 2 * HALF_HEIGHT * framing->distance);
    const pt_vec3 from_axis = pt_vec3_sub(panned, framing->ground_centre);
    const pt_vec3 pivot = pt_vec3_add(framing->ground_centre, pt_quat_rotate(turn, from_axis));

    /* Zooming changes the lens and not the distance, so the eye never ends up inside the model. */
    camera.eye = pt_vec3_along(pivot, camera.forward, -framing->distance);
    camera.half_height /= orbit->zoom;
    camera.orthographic = orbit->orthographic;
    camera.half_height *= orbit->orthographic ? framing->distance : 1;
    camera.near = 0.01F * framing->distance;
    return camera;
}

pt_quat pt_orbit_rotation(const pt_orbit *orbit)
{
    const pt_camera camera = camera_axes((double)orbit->azimuth, (double)orbit->elevation);
    return pt_quat_from_axes(camera.right, camera.up, pt_vec3_scale(camera.forward, -1));
}

void pt_framing_focus(const pt_framing *framing, pt_vec3 point, float height, pt_orbit *orbit)
{
    const float whole_height = 2 * HALF_HEIGHT * framing->distance;
    orbit->pan = pt_vec3_scale(pt_vec3_sub(point, framing->pivot), 1 / whole_height);
    orbit->zoom = whole_height / height;
}

void pt_orbit_pan(pt_orbit *orbit, float right, float up)
{
    const pt_camera camera = camera_axes((double)orbit->azimuth, (double)orbit->elevation);
    orbit->pan = pt_vec3_along(orbit->pan, camera.right, right / orbit->zoom);
    orbit->pan = pt_vec3_along(orbit->pan, camera.up, up / orbit->zoom);
}

bool pt_camera_project(const pt_camera *camera, int width, int height, pt_vec3 point, pt_vec3 *projected)
{
    const pt_vec3 offset = pt_vec3_sub(point, camera->eye);
    const float depth = pt_vec3_dot(offset, camera->forward);
    const float pixels_per_unit =
        (float)height / (2 * camera->half_height * (camera->orthographic ? 1 : depth));
    *projected = (pt_vec3){(float)width / 2 + pt_vec3_dot(offset, camera->right) * pixels_per_unit,
                           (float)height / 2 - pt_vec3_dot(offset, camera->up) * pixels_per_unit, depth};
    return depth >= camera->near && pt_vec3_is_finite(*projected);
}
