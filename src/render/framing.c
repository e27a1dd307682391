#include "render/framing.h"

#include "base/box.h"
#include "ops/rest_measurements.h"
#include "render/camera.h"
#include "render/skeleton_mesh.h"

/* The camera follows if the root travels MIN_TRAVEL of the scene's size, and following shrinks the scene to
 * less than MAX_FOLLOWED_SIZE of that size.
 */
static const float MIN_TRAVEL = 0.35F;
static const float MAX_FOLLOWED_SIZE = 0.85F;

/* A part is an outlier, and is not framed, if it is this many times as far from the body as any other joint.
 */
static const float OUTLIER_RATIO = 100;

enum { RIGHT, LEFT, TOP, BOTTOM, SIDE_COUNT };

/* A bounding box, and the four side planes of the view frustum, each pushed outward until all points lie
 * inside. */
typedef struct frustum_fit {
    pt_box bounds;
    pt_vec3 normals[SIDE_COUNT];
    float offsets[SIDE_COUNT];
    bool revolves; /* each point stands for the circle that it makes about `axis` */
    pt_vec3 axis;
    pt_vec3 dolly_position; /* the dolly's position at the time being sampled */
} frustum_fit;

typedef struct scene_sampler {
    const pt_document *document;
    pt_thread_pool *pool;
    pt_evaluation posed;
    pt_dolly dolly;
} scene_sampler;

/* How far a side plane leans out for each unit of depth. */
static float slope_of(int side, const pt_camera *camera, const pt_framing_request *request)
{
    return camera->half_height * request->fill * (side < TOP ? request->aspect : 1);
}

static frustum_fit start_fit(const pt_camera *camera, const pt_framing_request *request)
{
    frustum_fit started = {.bounds = PT_BOX_EMPTY};
    for (int side = 0; side < SIDE_COUNT; side++) {
        const pt_vec3 outward =
            pt_vec3_scale(side < TOP ? camera->right : camera->up, side % 2 ? -1.0F : 1.0F);
        const float slope = slope_of(side, camera, request);
        started.normals[side] =
            pt_vec3_mul_add(outward, camera->forward, request->orbit.orthographic ? 0 : -slope);
        started.offsets[side] = -INFINITY;
    }
    return started;
}

static float horizontal_length(pt_vec3 v)
{
    return sqrtf(v.x * v.x + v.z * v.z);
}

static inline void include_point(frustum_fit *fit, pt_vec3 point)
{
    if (!pt_vec3_is_finite(point)) {
        return;
    }
    point = pt_vec3_sub(point, fit->dolly_position);
    pt_box_include(&fit->bounds, point);
    float radius = 0;
    if (fit->revolves) {
        radius = horizontal_length(pt_vec3_sub(point, fit->axis));
        point = (pt_vec3){fit->axis.x, point.y, fit->axis.z};
    }
    for (int side = 0; side < SIDE_COUNT; side++) {
        const float swing = fit->revolves ? radius * horizontal_length(fit->normals[side]) : 0;
        fit->offsets[side] = pt_maxf(pt_vec3_dot(fit->normals[side], point) + swing, fit->offsets[side]);
    }
}

static void include_joints(frustum_fit *fit, const pt_skeleton *skeleton)
{
    const pt_vec3 margin = {0, 0.4F * pt_skeleton_mesh_thickness(skeleton), 0};
    const bool has_hips = pt_armature_find_role(skeleton->armature, PT_ROLE_HIPS) != PT_NO_BONE;
    for (int bone = 0; bone < pt_count(skeleton->armature->bones); bone++) {
        if (pt_skeleton_mesh_has_bone(skeleton->armature, has_hips, bone)) {
            include_point(fit, pt_vec3_sub(skeleton->world[bone].origin, margin));
            include_point(fit, pt_vec3_add(pt_skeleton_tail(skeleton, bone), margin));
        }
    }
}

/* Clips hide a part by moving its joint very far away. Returns the distance from the body beyond which that
 * part lies, or infinity if there is none. Vertices that are partly weighted to the body move only part of
 * the distance. */
static float outlier_distance(const pt_skeleton *skeleton, pt_vec3 body)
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
    return majority > 0 && reach > 0 && farthest > OUTLIER_RATIO * reach ? farthest / 10 : INFINITY;
}

static pt_status include_moment(scene_sampler *sampler, float time, frustum_fit *fit, pt_error *error)
{
    if (pt_evaluate(&sampler->posed, sampler->document, time, sampler->pool, pt_isa_best(), error) != PT_OK) {
        return error->status;
    }
    fit->dolly_position = pt_dolly_at(&sampler->dolly, time);
    const pt_skeleton *first = &sampler->posed.skeletons[0];
    const int root = pt_count(sampler->document->objects) == 1 ? first->armature->root : PT_NO_BONE;
    const pt_vec3 body = pt_skeleton_space(first, root)->origin;
    const float limit = root == PT_NO_BONE ? INFINITY : outlier_distance(first, body);
    frustum_fit widened = *fit;
    for (int i = 0; i < sampler->posed.surface_count; i++) {
        const pt_skinned_surface *skinned = &sampler->posed.surfaces[i];
        for (int slot = 0; !skinned->backdrop && slot < skinned->surface->packed->vertex_count; slot++) {
            const pt_vec3 point = pt_skinned_position(skinned, slot);
            if (limit == INFINITY || pt_vec3_distance(point, body) < limit) {
                include_point(&widened, point);
            }
        }
    }
    *fit = widened;
    for (int i = 0; i < sampler->posed.bare_count; i++) {
        include_joints(fit, &sampler->posed.skeletons[sampler->posed.bare[i]]);
    }
    fit->dolly_position = (pt_vec3){0, 0, 0};
    return PT_OK;
}

static pt_status include_action(scene_sampler *sampler, frustum_fit *fit, pt_error *error)
{
    const float end = pt_document_end(sampler->document);
    const int steps = pt_dolly_step_count(end);
    pt_status status = include_moment(sampler, 0, fit, error);
    for (int step = 1; status == PT_OK && step <= steps; step++) {
        status = include_moment(sampler, end * (float)step / (float)steps, fit, error);
    }
    return status;
}

static pt_status include_request(scene_sampler *sampler, const pt_framing_request *request, frustum_fit *fit,
                                 pt_error *error)
{
    const pt_status status = request->whole_action ? include_action(sampler, fit, error)
                                                   : include_moment(sampler, request->time, fit, error);
    const float size = pt_box_longest_side(&fit->bounds);
    if (status == PT_OK && size == 0) {
        /* Nothing, or a single point, is framed as a unit box. */
        const pt_vec3 centre = pt_box_is_empty(&fit->bounds) ? (pt_vec3){0, 0, 0} : fit->bounds.low;
        include_point(fit, pt_vec3_add(centre, (pt_vec3){0.5F, 0.5F, 0.5F}));
        include_point(fit, pt_vec3_sub(centre, (pt_vec3){0.5F, 0.5F, 0.5F}));
    }
    return status;
}

/* Samples the action again from a following camera, and keeps the result if the character travels and is then
 * shown larger.
 */
static pt_status try_following(scene_sampler *sampler, const pt_framing_request *request,
                               const frustum_fit *start, frustum_fit *fit, pt_error *error)
{
    const float size = pt_box_longest_side(&fit->bounds);
    frustum_fit following = *start;
    pt_status status = pt_dolly_build(&sampler->dolly, sampler->document, &sampler->posed, error);
    const bool travels = status == PT_OK && pt_dolly_extent(&sampler->dolly) > MIN_TRAVEL * size;
    if (travels) {
        status = include_request(sampler, request, &following, error);
    }
    const pt_vec3 before = pt_vec3_sub(fit->bounds.high, fit->bounds.low);
    const pt_vec3 after = pt_vec3_sub(following.bounds.high, following.bounds.low);
    if (travels && horizontal_length(after) < MAX_FOLLOWED_SIZE * horizontal_length(before)) {
        *fit = following;
    } else {
        sampler->dolly = (pt_dolly){0};
    }
    return status;
}

/* The dolly's travel along its longer axis is an even number of squares, so that the floor loops with a walk.
 */
static float check_side_for(const pt_dolly *dolly, float size)
{
    const pt_vec3 travel = dolly->points[dolly->steps];
    const float length = pt_maxf(fabsf(travel.x), fabsf(travel.z));
    const float pairs = roundf(length / (0.45F * size));
    return pairs >= 1 ? length / (2 * pairs) : 0.225F * size;
}

/* Adds the whole action without the unkeyed edits, so that a lifted character does not take the ground along.
 */
static pt_status include_unedited(scene_sampler *sampler, const pt_framing_request *request, frustum_fit *fit,
                                  pt_error *error)
{
    if (!pt_pose_has_edits(sampler->document->objects[0].pose)) {
        return !request->whole_action && pt_document_end(sampler->document) > 0
                   ? include_action(sampler, fit, error)
                   : PT_OK;
    }
    const pt_document *unedited = pt_document_without_edits(sampler->document, 0);
    sampler->document = unedited;
    const pt_status status = unedited ? include_action(sampler, fit, error) : pt_fail_memory(error);
    pt_block_release(unedited);
    return status;
}

/* The floor is at the lowest point, unless that is just a humanoid's sword or toe dipping below where the
 * humanoid stands at rest.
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
    const float max_dip_fraction = pt_count(document->objects) == 1 ? 0.45F : 0.05F;
    if (dip > 0 && dip < max_dip_fraction * (rest.high.y - rest.low.y)) {
        *floor = rest.low.y;
    }
    return PT_OK;
}

/* The distance from the scene's centre at which the scene fills the picture between two opposite side planes.
 * In perspective the eye is where the planes meet. */
static float distance_for(const frustum_fit *fit, int side, const pt_camera *camera,
                          const pt_framing_request *request)
{
    const float slope = slope_of(side, camera, request);
    const float middle =
        request->orbit.orthographic ? 0 : pt_vec3_dot(pt_box_centre(&fit->bounds), camera->forward);
    return middle + (fit->offsets[side] + fit->offsets[side + 1]) / (2 * slope);
}

static pt_framing framing_from_fit(const frustum_fit *fit, const pt_camera *camera,
                                   const pt_framing_request *request, float floor)
{
    const float *offsets = fit->offsets;
    const float width_distance = distance_for(fit, RIGHT, camera, request);
    const pt_vec3 centre = pt_box_centre(&fit->bounds);
    const float centre_depth = pt_vec3_dot(centre, camera->forward);
    pt_vec3 pivot = pt_vec3_scale(camera->forward, centre_depth);
    pivot = pt_vec3_mul_add(pivot, camera->right, (offsets[RIGHT] - offsets[LEFT]) / 2);
    pivot = pt_vec3_mul_add(pivot, camera->up, (offsets[TOP] - offsets[BOTTOM]) / 2);

    const float size = pt_box_longest_side(&fit->bounds);
    const float horizontal_radius = horizontal_length(pt_vec3_sub(fit->bounds.high, centre));
    const float height = fit->bounds.high.y - fit->bounds.low.y; /* a long path needs a wider margin */
    return (pt_framing){
        .pivot = pivot,
        .distance = pt_maxf(pt_maxf(width_distance, distance_for(fit, TOP, camera, request)), 0.6F * size),
        .size = size,
        .half_height = camera->half_height,
        .span = width_distance * request->aspect,
        .centre = centre,
        .radius = 1.15F * pt_vec3_distance(centre, fit->bounds.high),
        .ground_centre = {centre.x, floor, centre.z},
        .ground_radius =
            pt_maxf(pt_maxf(0.7F * size, 1.3F * horizontal_radius), 2 * (horizontal_radius - height)),
    };
}

pt_status pt_framing_fit(const pt_document *document, const pt_framing_request *request, pt_thread_pool *pool,
                         pt_framing *framing, pt_error *error)
{
    const pt_camera camera = pt_orbit_camera_axes(&request->orbit, 0);
    scene_sampler sampler = {.document = document, .pool = pool};
    const frustum_fit start = start_fit(&camera, request);
    frustum_fit fit = start;
    pt_status status = include_request(&sampler, request, &fit, error);
    if (status == PT_OK && request->whole_action && request->follows) {
        status = try_following(&sampler, request, &start, &fit, error);
    }
    if (status == PT_OK && request->turntable) {
        const pt_vec3 axis = pt_box_centre(&fit.bounds);
        fit = start;
        fit.revolves = true;
        fit.axis = axis;
        status = include_request(&sampler, request, &fit, error);
    }
    frustum_fit all_moments = fit;
    if (status == PT_OK) {
        status = include_unedited(&sampler, request, &all_moments, error);
    }
    pt_evaluation_release(&sampler.posed);
    float floor = 0;
    if (status == PT_OK) {
        status = find_floor(document, &all_moments.bounds, &floor, error);
    }
    if (status == PT_OK) {
        const pt_vec3 centre = pt_box_centre(&fit.bounds);
        include_point(&fit, (pt_vec3){centre.x, floor, centre.z});
        *framing = framing_from_fit(&fit, &camera, request, floor);
        framing->dolly = sampler.dolly;
        framing->checker_side = check_side_for(&sampler.dolly, framing->size);
    }
    return status;
}

/* The point on the floor under the root at rest. */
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

/* An action that only sways, or starts only slightly off centre, gets a dolly that stands still. */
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
    const float far = MIN_TRAVEL * pt_box_longest_side(&rest);
    pt_vec3 offset = pt_vec3_sub(dolly->start, standing_point(&document->objects[0], &rest));
    offset.y = 0;
    const bool travels =
        pt_vec3_length(dolly->points[dolly->steps]) > far || pt_dolly_extent(dolly) > 2 * far;
    dolly->steps = travels ? dolly->steps : 0;
    dolly->offset = travels || pt_vec3_length(offset) > far ? offset : (pt_vec3){0, 0, 0};
    return PT_OK;
}

static pt_status include_action_in_place(scene_sampler *sampler, const pt_document *document, int action,
                                         frustum_fit *fit, pt_error *error)
{
    sampler->document = pt_block_retain(document);
    pt_status status = pt_document_play(&sampler->document, 0, action, error);
    if (status == PT_OK) {
        status = pt_framing_in_place_dolly(sampler->document, &sampler->dolly, error);
    }
    if (status == PT_OK) {
        status = include_action(sampler, fit, error);
    }
    pt_block_release(sampler->document);
    return status;
}

pt_status pt_framing_fit_all_actions(const pt_document *document, const pt_framing_request *request,
                                     pt_framing *framing, pt_error *error)
{
    const pt_camera camera = pt_orbit_camera_axes(&request->orbit, 0);
    scene_sampler sampler = {.document = document};
    frustum_fit fit = start_fit(&camera, request);
    pt_box rest;
    if (pt_object_rest_bounds(document, 0, &rest, error) != PT_OK) {
        return error->status;
    }
    fit.revolves = true;
    fit.axis = standing_point(&document->objects[0], &rest);
    include_point(&fit, fit.axis);
    pt_status status =
        pt_count(document->actions) == 0 ? include_request(&sampler, request, &fit, error) : PT_OK;
    for (int action = 0; status == PT_OK && action < pt_count(document->actions); action++) {
        status = include_action_in_place(&sampler, document, action, &fit, error);
    }
    pt_evaluation_release(&sampler.posed);
    *framing = framing_from_fit(&fit, &camera, request, rest.low.y);
    framing->ground_centre = fit.axis;
    return status;
}

void pt_framing_translate(pt_framing *framing, pt_vec3 dolly_position)
{
    framing->pivot = pt_vec3_add(framing->pivot, dolly_position);
    framing->centre = pt_vec3_add(framing->centre, dolly_position);
    framing->ground_centre = pt_vec3_add(framing->ground_centre, dolly_position);
}

pt_framing pt_framing_at(const pt_framing *framing, float time)
{
    pt_framing moved = *framing;
    pt_framing_translate(&moved, pt_dolly_at(&framing->dolly, time));
    return moved;
}
