#include "render/framing.h"

#include "base/box.h"
#include "ops/rest_measurements.h"
#include "render/camera.h"
#include "render/skeleton_mesh.h"

/* A camera follows if the root goes this share of the scene's size, and the scene then shrinks to this one.
 */
static const float LEAST_TRAVEL = 0.35F;
static const float WORTH_FOLLOWING = 0.85F;

/* A part is out of the picture if it is this many times as far from the body as any other joint. */
static const float PARKED_RATIO = 100;

enum { RIGHT, LEFT, TOP, BOTTOM, SIDE_COUNT };

/* The camera's four side planes, each pushed outward until it has every point behind it. */
typedef struct survey {
    pt_box bounds;
    pt_vec3 normals[SIDE_COUNT];
    float reaches[SIDE_COUNT];
    bool revolves; /* each point stands for the circle that it makes about `axis` */
    pt_vec3 axis;
    pt_vec3 shift; /* the way that the camera has gone at the moment being surveyed */
} survey;

typedef struct surveyor {
    const pt_document *document;
    pt_thread_pool *pool;
    pt_evaluation posed;
    pt_dolly dolly;
} surveyor;

/* How far a side plane leans out for each unit of depth. */
static float slope_of(int side, const pt_camera *camera, const pt_framing_request *request)
{
    return camera->half_height * request->fill * (side < TOP ? request->aspect : 1);
}

static survey start_survey(const pt_camera *camera, const pt_framing_request *request)
{
    survey started = {.bounds = PT_BOX_EMPTY};
    for (int side = 0; side < SIDE_COUNT; side++) {
        const pt_vec3 outward =
            pt_vec3_scale(side < TOP ? camera->right : camera->up, side % 2 ? -1.0F : 1.0F);
        const float slope = slope_of(side, camera, request);
        started.normals[side] =
            pt_vec3_mul_add(outward, camera->forward, request->orbit.orthographic ? 0 : -slope);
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
    point = pt_vec3_sub(point, found->shift);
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
    const pt_vec3 margin = {0, 0.4F * pt_skeleton_mesh_thickness(skeleton), 0};
    const bool has_hips = pt_armature_find_role(skeleton->armature, PT_ROLE_HIPS) != PT_NO_BONE;
    for (int bone = 0; bone < pt_count(skeleton->armature->bones); bone++) {
        if (pt_skeleton_mesh_has_bone(skeleton->armature, has_hips, bone)) {
            include_point(found, pt_vec3_sub(skeleton->world[bone].origin, margin));
            include_point(found, pt_vec3_add(pt_skeleton_tail(skeleton, bone), margin));
        }
    }
}

/* Clips hide a part by moving its joint very far away. Returns the distance from the body past which that
 * part lies, or infinity if there is none. Vertices that share their weight with the body go only part of the
 * way. */
static float parked_distance(const pt_skeleton *skeleton, pt_vec3 body)
{
    const pt_bone *bones = skeleton->armature->bones;
    float farthest = 0;
    for (int bone = 0; bone < pt_count(bones); bone++) {
        if (bones[bone].is_joint) {
            farthest = pt_maxf(pt_vec3_distance(skeleton->world[bone].origin, body), farthest);
        }
    }
    float reach = 0; /* of the joints that are less than half as far */
    int majority = 0;
    for (int bone = 0; bone < pt_count(bones); bone++) {
        if (bones[bone].is_joint) {
            const float distance = pt_vec3_distance(skeleton->world[bone].origin, body);
            reach = distance < farthest / 2 ? pt_maxf(distance, reach) : reach;
            majority += distance < farthest / 2 ? 1 : -1;
        }
    }
    return majority > 0 && reach > 0 && farthest > PARKED_RATIO * reach ? farthest / 10 : INFINITY;
}

static pt_status survey_moment(surveyor *job, float time, survey *found, pt_error *error)
{
    if (pt_evaluate(&job->posed, job->document, time, job->pool, pt_isa_best(), error) != PT_OK) {
        return error->status;
    }
    found->shift = pt_dolly_at(&job->dolly, time);
    const pt_skeleton *first = &job->posed.skeletons[0];
    const int root = pt_count(job->document->objects) == 1 ? first->armature->root : PT_NO_BONE;
    const pt_vec3 body = pt_skeleton_space(first, root)->origin;
    const float limit = root == PT_NO_BONE ? INFINITY : parked_distance(first, body);
    survey widened = *found;
    for (int i = 0; i < job->posed.surface_count; i++) {
        const pt_skinned_surface *skinned = &job->posed.surfaces[i];
        for (int slot = 0; !skinned->backdrop && slot < skinned->surface->packed->vertex_count; slot++) {
            const pt_vec3 point = pt_skinned_position(skinned, slot);
            if (limit == INFINITY || pt_vec3_distance(point, body) < limit) {
                include_point(&widened, point);
            }
        }
    }
    *found = widened;
    for (int i = 0; i < job->posed.bare_count; i++) {
        include_joints(found, &job->posed.skeletons[job->posed.bare[i]]);
    }
    found->shift = (pt_vec3){0, 0, 0};
    return PT_OK;
}

static pt_status survey_action(surveyor *job, survey *found, pt_error *error)
{
    const float end = pt_document_end(job->document);
    const int steps = pt_dolly_step_count(end);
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

/* Surveys the action anew from a camera that goes along, if the character travels and that shows it larger.
 */
static pt_status try_following(surveyor *job, const pt_framing_request *request, const survey *start,
                               survey *found, pt_error *error)
{
    const float size = pt_box_longest_side(&found->bounds);
    survey along = *start;
    pt_status status = pt_dolly_build(&job->dolly, job->document, &job->posed, error);
    const bool travels = status == PT_OK && pt_dolly_extent(&job->dolly) > LEAST_TRAVEL * size;
    if (travels) {
        status = survey_request(job, request, &along, error);
    }
    const pt_vec3 before = pt_vec3_sub(found->bounds.high, found->bounds.low);
    const pt_vec3 after = pt_vec3_sub(along.bounds.high, along.bounds.low);
    if (travels && level_length(after) < WORTH_FOLLOWING * level_length(before)) {
        *found = along;
    } else {
        job->dolly = (pt_dolly){0};
    }
    return status;
}

/* The whole way along its longer axis is an even number of squares, so that the floor loops with a walk. */
static float check_side_for(const pt_dolly *dolly, float size)
{
    const pt_vec3 way = dolly->points[dolly->steps];
    const float length = pt_maxf(fabsf(way.x), fabsf(way.z));
    const float pairs = roundf(length / (0.45F * size));
    return pairs >= 1 ? length / (2 * pairs) : 0.225F * size;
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
    const pt_document *unedited = pt_document_without_edits(job->document, 0);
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
    if (pt_object_rest_bounds(document, 0, &rest, error) != PT_OK) {
        return error->status;
    }
    const float dip = rest.low.y - *floor;
    const float deepest_share = pt_count(document->objects) == 1 ? 0.45F : 0.05F;
    if (dip > 0 && dip < deepest_share * (rest.high.y - rest.low.y)) {
        *floor = rest.low.y;
    }
    return PT_OK;
}

/* From the middle of the scene, for it to fill the picture between two opposite planes: in perspective, to
 * where those meet. */
static float distance_for(const survey *found, int side, const pt_camera *camera,
                          const pt_framing_request *request)
{
    const float slope = slope_of(side, camera, request);
    const float middle =
        request->orbit.orthographic ? 0 : pt_vec3_dot(pt_box_centre(&found->bounds), camera->forward);
    return middle + (found->reaches[side] + found->reaches[side + 1]) / (2 * slope);
}

static pt_framing conclude(const survey *found, const pt_camera *camera, const pt_framing_request *request,
                           float floor)
{
    const float *reaches = found->reaches;
    const float across = distance_for(found, RIGHT, camera, request);
    const pt_vec3 centre = pt_box_centre(&found->bounds);
    const float centre_depth = pt_vec3_dot(centre, camera->forward);
    pt_vec3 pivot = pt_vec3_scale(camera->forward, centre_depth);
    pivot = pt_vec3_mul_add(pivot, camera->right, (reaches[RIGHT] - reaches[LEFT]) / 2);
    pivot = pt_vec3_mul_add(pivot, camera->up, (reaches[TOP] - reaches[BOTTOM]) / 2);

    const float size = pt_box_longest_side(&found->bounds);
    const float footprint = level_length(pt_vec3_sub(found->bounds.high, centre));
    const float height = found->bounds.high.y - found->bounds.low.y; /* a long way needs more than a rim */
    return (pt_framing){
        .pivot = pivot,
        .distance = pt_maxf(pt_maxf(across, distance_for(found, TOP, camera, request)), 0.6F * size),
        .size = size,
        .half_height = camera->half_height,
        .span = across * request->aspect,
        .centre = centre,
        .radius = 1.15F * pt_vec3_distance(centre, found->bounds.high),
        .ground_centre = {centre.x, floor, centre.z},
        .ground_radius = pt_maxf(pt_maxf(0.7F * size, 1.3F * footprint), 2 * (footprint - height)),
    };
}

pt_status pt_framing_fit(const pt_document *document, const pt_framing_request *request, pt_thread_pool *pool,
                         pt_framing *framing, pt_error *error)
{
    const pt_camera camera = pt_orbit_camera_axes(&request->orbit, 0);
    surveyor job = {.document = document, .pool = pool};
    const survey start = start_survey(&camera, request);
    survey found = start;
    pt_status status = survey_request(&job, request, &found, error);
    if (status == PT_OK && request->whole_action && request->follows) {
        status = try_following(&job, request, &start, &found, error);
    }
    if (status == PT_OK && request->turntable) {
        const pt_vec3 axis = pt_box_centre(&found.bounds);
        found = start;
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
        *framing = conclude(&found, &camera, request, floor);
        framing->dolly = job.dolly;
        framing->checker_side = check_side_for(&job.dolly, framing->size);
    }
    return status;
}

/* Under the root at rest. */
static pt_vec3 standing_point(const pt_object *object, const pt_box *rest)
{
    const pt_armature *armature = object->armature;
    const pt_affine placement = pt_affine_from_transform(&object->placement);
    const pt_vec3 root =
        armature->root == PT_NO_BONE
            ? pt_box_centre(rest)
            : pt_affine_point(&placement, pt_armature_rest_of(armature, armature->root).origin);
    return (pt_vec3){root.x, rest->low.y, root.z};
}

/* An action that only sways, or starts only a little off, stays as it is. */
pt_status pt_framing_in_place_dolly(const pt_document *document, pt_dolly *dolly, pt_error *error)
{
    pt_box rest;
    pt_evaluation scratch = {0};
    const bool good = pt_object_rest_bounds(document, 0, &rest, error) == PT_OK &&
                      pt_dolly_build(dolly, document, &scratch, error) == PT_OK;
    pt_evaluation_release(&scratch);
    if (!good || dolly->steps == 0) {
        return good ? PT_OK : error->status;
    }
    const float far = LEAST_TRAVEL * pt_box_longest_side(&rest);
    pt_vec3 offset = pt_vec3_sub(dolly->start, standing_point(&document->objects[0], &rest));
    offset.y = 0;
    const bool travels =
        pt_vec3_length(dolly->points[dolly->steps]) > far || pt_dolly_extent(dolly) > 2 * far;
    dolly->steps = travels ? dolly->steps : 0;
    dolly->offset = travels || pt_vec3_length(offset) > far ? offset : (pt_vec3){0, 0, 0};
    return PT_OK;
}

static pt_status survey_in_place(surveyor *job, const pt_document *document, int action, survey *found,
                                 pt_error *error)
{
    job->document = pt_block_retain(document);
    pt_status status = pt_document_play(&job->document, 0, action, error);
    if (status == PT_OK) {
        status = pt_framing_in_place_dolly(job->document, &job->dolly, error);
    }
    if (status == PT_OK) {
        status = survey_action(job, found, error);
    }
    pt_block_release(job->document);
    return status;
}

pt_status pt_framing_fit_all_actions(const pt_document *document, const pt_framing_request *request,
                                     pt_framing *framing, pt_error *error)
{
    const pt_camera camera = pt_orbit_camera_axes(&request->orbit, 0);
    surveyor job = {.document = document};
    survey found = start_survey(&camera, request);
    pt_box rest;
    if (pt_object_rest_bounds(document, 0, &rest, error) != PT_OK) {
        return error->status;
    }
    found.revolves = true;
    found.axis = standing_point(&document->objects[0], &rest);
    include_point(&found, found.axis);
    pt_status status =
        pt_count(document->actions) == 0 ? survey_request(&job, request, &found, error) : PT_OK;
    for (int action = 0; status == PT_OK && action < pt_count(document->actions); action++) {
        status = survey_in_place(&job, document, action, &found, error);
    }
    pt_evaluation_release(&job.posed);
    *framing = conclude(&found, &camera, request, rest.low.y);
    framing->ground_centre = found.axis;
    return status;
}

void pt_framing_translate(pt_framing *framing, pt_vec3 shift)
{
    framing->pivot = pt_vec3_add(framing->pivot, shift);
    framing->centre = pt_vec3_add(framing->centre, shift);
    framing->ground_centre = pt_vec3_add(framing->ground_centre, shift);
}

pt_framing pt_framing_at(const pt_framing *framing, float time)
{
    pt_framing moved = *framing;
    pt_framing_translate(&moved, pt_dolly_at(&framing->dolly, time));
    return moved;
}
