#include "render/framing.h"

#include "eval/assign_actions.h"
#include "ops/rest_measurements.h"
#include "render/frustum_fit.h"
#include "render/stick_figure.h"

/* The camera follows if the root travels MIN_TRAVEL of the scene's size, and following shrinks the scene to
 * less than MAX_FOLLOWED_SIZE of that size.
 */
static const float MIN_TRAVEL = 0.35F;
static const float MAX_FOLLOWED_SIZE = 0.85F;

typedef struct scene_sampler {
    const pt_document *document;
    pt_thread_pool *pool;
    pt_evaluation posed;
    pt_dolly dolly;
    bool shows_raw;
} scene_sampler;

static pt_status include_relative_to(scene_sampler *sampler, float time, pt_vec3 origin, pt_frustum_fit *fit,
                                     pt_error *error)
{
    if (pt_evaluate(&sampler->posed, sampler->document, time, sampler->pool, pt_isa_best(), error) != PT_OK) {
        return error->status;
    }
    if (sampler->shows_raw) {
        pt_stick_figures_include(&sampler->posed, time, origin, fit);
    }
    pt_frustum_fit_add_scene(fit, sampler->document, &sampler->posed, origin);
    return PT_OK;
}

static pt_status include_moment(scene_sampler *sampler, float time, pt_frustum_fit *fit, pt_error *error)
{
    return include_relative_to(sampler, time, pt_dolly_at(&sampler->dolly, time), fit, error);
}

static pt_status include_moments(scene_sampler *sampler, const pt_framing_request *request,
                                 pt_frustum_fit *fit, pt_error *error)
{
    pt_status status =
        request->moment_count == 0 ? include_moment(sampler, request->time, fit, error) : PT_OK;
    for (int i = 0; status == PT_OK && i < request->moment_count; i++) {
        const pt_moment *moment = &request->moments[i];
        status = include_relative_to(sampler, moment->time, pt_vec3_scale(moment->offset, -1), fit, error);
    }
    return status;
}

/* Adds the moments at which keys show a mesh, which may be hidden again before the next even step. */
static pt_status include_appearances(scene_sampler *sampler, const pt_action *action, pt_frustum_fit *fit,
                                     pt_error *error)
{
    pt_status status = PT_OK;
    int left = PT_MAX_DOLLY_STEPS;
    for (int i = 0; action && i < pt_count(action->curves); i++) {
        const pt_curve *curve = &action->curves[i];
        for (int key = 1; curve->path.property == PT_HIDDEN && key < pt_count(curve->times); key++) {
            if (status == PT_OK && curve->values[key] < curve->values[key - 1] && left-- > 0) {
                status = include_moment(sampler, curve->times[key], fit, error);
            }
        }
    }
    return status;
}

static pt_status include_action(scene_sampler *sampler, pt_frustum_fit *fit, pt_error *error)
{
    const float end = pt_document_end(sampler->document);
    const int steps = pt_dolly_step_count(end);
    pt_status status = include_moment(sampler, 0, fit, error);
    for (int step = 1; status == PT_OK && step <= steps; step++) {
        status = include_moment(sampler, end * (float)step / (float)steps, fit, error);
    }
    for (int object = 0; status == PT_OK && object < pt_count(sampler->document->objects); object++) {
        status = include_appearances(sampler, pt_document_action_of(sampler->document, object), fit, error);
    }
    return status;
}

static bool hides_a_mesh(const pt_evaluation *posed)
{
    bool hides = false;
    for (int i = 0; i < posed->surface_count; i++) {
        hides |= posed->surfaces[i].hidden;
    }
    return hides;
}

/* A scene whose meshes are all hidden is framed by the boxes that they have at rest. */
static pt_status include_rest_bounds(const pt_document *document, pt_frustum_fit *fit, pt_error *error)
{
    for (int object = 0; object < pt_count(document->objects); object++) {
        pt_box box;
        if (pt_object_rest_bounds(document, object, &box, error) != PT_OK) {
            return error->status;
        }
        for (int corner = 0; !pt_box_is_empty(&box) && corner < 8; corner++) {
            pt_frustum_fit_add_point(fit, (pt_vec3){corner & 1 ? box.high.x : box.low.x,
                                                    corner & 2 ? box.high.y : box.low.y,
                                                    corner & 4 ? box.high.z : box.low.z});
        }
    }
    return PT_OK;
}

static pt_status include_request(scene_sampler *sampler, const pt_framing_request *request,
                                 pt_frustum_fit *fit, pt_error *error)
{
    pt_status status = request->whole_action ? include_action(sampler, fit, error)
                                             : include_moments(sampler, request, fit, error);
    if (status == PT_OK && pt_box_is_empty(&fit->bounds) && hides_a_mesh(&sampler->posed)) {
        status = include_rest_bounds(sampler->document, fit, error);
    }
    const float size = pt_box_longest_side(&fit->bounds);
    if (status == PT_OK && size == 0) {
        /* Nothing, or a single point, is framed as a unit box. */
        const pt_vec3 centre = pt_box_is_empty(&fit->bounds) ? (pt_vec3){0, 0, 0} : fit->bounds.low;
        pt_frustum_fit_add_point(fit, pt_vec3_add(centre, (pt_vec3){0.5F, 0.5F, 0.5F}));
        pt_frustum_fit_add_point(fit, pt_vec3_sub(centre, (pt_vec3){0.5F, 0.5F, 0.5F}));
    }
    return status;
}

/* Samples the action again from a following camera, and keeps the result if the character travels and is then
 * shown larger.
 */
static pt_status try_following(scene_sampler *sampler, const pt_framing_request *request,
                               const pt_frustum_fit *start, pt_frustum_fit *fit, pt_error *error)
{
    const float size = pt_box_longest_side(&fit->bounds);
    pt_frustum_fit following = *start;
    pt_status status =
        pt_dolly_build(&sampler->dolly, sampler->document, sampler->shows_raw, &sampler->posed, error);
    const bool travels = status == PT_OK && pt_dolly_extent(&sampler->dolly) > MIN_TRAVEL * size;
    if (travels) {
        status = include_request(sampler, request, &following, error);
    }
    const pt_vec3 before = pt_vec3_sub(fit->bounds.high, fit->bounds.low);
    const pt_vec3 after = pt_vec3_sub(following.bounds.high, following.bounds.low);
    if (travels && pt_horizontal_length(after) < MAX_FOLLOWED_SIZE * pt_horizontal_length(before)) {
        *fit = following;
    } else {
        sampler->dolly = (pt_dolly){0};
    }
    return status;
}

/* The dolly's travel along its longer axis is an even number of squares, so that the floor loops with a walk.
 */
static float checker_side_for(const pt_dolly *dolly, float size)
{
    const pt_vec3 travel = dolly->points[dolly->steps];
    const float length = pt_maxf(fabsf(travel.x), fabsf(travel.z));
    const float pairs = roundf(length / (0.45F * size));
    return pairs >= 1 ? length / (2 * pairs) : 0.225F * size;
}

/* Adds the whole action without the unkeyed edits, so that a lifted character does not take the ground along.
 */
static pt_status include_unedited(scene_sampler *sampler, const pt_framing_request *request,
                                  pt_frustum_fit *fit, pt_error *error)
{
    if (!pt_object_has_edits(&sampler->document->objects[0])) {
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

/* Raw positions keep the array's floor, so that feet are seen to sink or to float. */
static pt_status find_raw_floor(scene_sampler *sampler, float *floor, pt_error *error)
{
    if (pt_evaluate_bones(&sampler->posed, sampler->document, 0, error) != PT_OK) {
        return error->status;
    }
    for (int object = pt_count(sampler->document->objects) - 1; object >= 0; object--) {
        const pt_shown_joints joints = pt_shown_joints_of(&sampler->posed, object, 0, true);
        if (joints.raw) {
            *floor = pt_affine_point(&joints.raw_to_world, (pt_vec3){0, joints.raw->floor, 0}).y;
        }
    }
    return PT_OK;
}

static pt_frustum_fit start_fit(const pt_framing_request *request)
{
    pt_camera camera = pt_orbit_camera_axes(&request->orbit, 0);
    camera.orthographic = request->orbit.orthographic;
    return pt_frustum_fit_start(&camera, request->aspect, request->fill);
}

static pt_framing framing_from_fit(const pt_frustum_fit *fit, const pt_framing_request *request, float floor)
{
    const float width_distance = pt_frustum_fit_distance(fit, PT_FRUSTUM_RIGHT);
    const pt_vec3 centre = pt_box_centre(&fit->bounds);
    const float size = pt_box_longest_side(&fit->bounds);
    const float horizontal_radius = pt_horizontal_length(pt_vec3_sub(fit->bounds.high, centre));
    const float height = fit->bounds.high.y - fit->bounds.low.y; /* a long path needs a wider margin */
    return (pt_framing){
        .pivot = pt_frustum_fit_pivot(fit),
        .distance =
            pt_maxf(pt_maxf(width_distance, pt_frustum_fit_distance(fit, PT_FRUSTUM_TOP)), 0.6F * size),
        .size = size,
        .half_height = fit->camera.half_height,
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
    scene_sampler sampler = {.document = document, .pool = pool, .shows_raw = request->shows_raw};
    const pt_frustum_fit start = start_fit(request);
    pt_frustum_fit fit = start;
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
    pt_frustum_fit all_moments = fit;
    float floor = 0;
    if (status == PT_OK && request->shows_raw) {
        status = find_raw_floor(&sampler, &floor, error);
    } else if (status == PT_OK) {
        status = include_unedited(&sampler, request, &all_moments, error);
        status = status == PT_OK ? find_floor(document, &all_moments.bounds, &floor, error) : status;
    }
    pt_evaluation_release(&sampler.posed);
    if (status == PT_OK && request->include_more) {
        request->include_more(request->context, floor, &fit);
    }
    if (status == PT_OK) {
        const pt_vec3 centre = pt_box_centre(&fit.bounds);
        pt_frustum_fit_add_point(&fit, (pt_vec3){centre.x, floor, centre.z});
        *framing = framing_from_fit(&fit, request, floor);
        framing->dolly = sampler.dolly;
        framing->checker_side = checker_side_for(&sampler.dolly, framing->size);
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
    pt_status status = pt_object_rest_bounds(document, 0, &rest, error);
    if (status == PT_OK) {
        status = pt_dolly_build(dolly, document, false, &scratch, error);
    }
    pt_evaluation_release(&scratch);
    if (status != PT_OK || dolly->steps == 0) {
        return status;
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
                                         pt_frustum_fit *fit, pt_error *error)
{
    sampler->document = pt_block_retain(document);
    pt_status status = pt_document_choose_action(&sampler->document, 0, action, error);
    if (status == PT_OK) {
        status = pt_framing_in_place_dolly(sampler->document, &sampler->dolly, error);
    }
    if (status == PT_OK) {
        status = include_action(sampler, fit, error);
    }
    if (status == PT_OK && pt_box_longest_side(&fit->bounds) == 0 && hides_a_mesh(&sampler->posed)) {
        status = include_rest_bounds(document, fit, error);
    }
    pt_block_release(sampler->document);
    return status;
}

pt_status pt_framing_fit_all_actions(const pt_document *document, const pt_framing_request *request,
                                     pt_framing *framing, pt_error *error)
{
    scene_sampler sampler = {.document = document};
    pt_frustum_fit fit = start_fit(request);
    pt_box rest;
    if (pt_object_rest_bounds(document, 0, &rest, error) != PT_OK) {
        return error->status;
    }
    fit.revolves = true;
    fit.axis = standing_point(&document->objects[0], &rest);
    pt_frustum_fit_add_point(&fit, fit.axis);
    pt_status status =
        pt_count(document->actions) == 0 ? include_request(&sampler, request, &fit, error) : PT_OK;
    for (int action = 0; status == PT_OK && action < pt_count(document->actions); action++) {
        status = include_action_in_place(&sampler, document, action, &fit, error);
    }
    pt_evaluation_release(&sampler.posed);
    *framing = framing_from_fit(&fit, request, rest.low.y);
    framing->ground_centre = fit.axis;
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

static float distance_of(const pt_framing *framing, const pt_orbit *orbit)
{
    return orbit->distance > 0 ? orbit->distance : framing->distance;
}

/* A keyed lens differs from the one that the framing was fitted with. */
static float half_height_of(const pt_framing *framing, const pt_orbit *orbit)
{
    return pt_orbit_uses_lens(orbit) ? pt_orbit_camera_axes(orbit, 0).half_height : framing->half_height;
}

/* The height in world units of the unzoomed picture, at the point that is looked at. */
static float unzoomed_height(const pt_framing *framing, const pt_orbit *orbit)
{
    return 2 * half_height_of(framing, orbit) * distance_of(framing, orbit);
}

pt_camera pt_framing_camera(const pt_framing *framing, const pt_orbit *orbit, double spin)
{
    pt_camera camera = pt_orbit_camera_axes(orbit, spin);
    const float distance = distance_of(framing, orbit);
    const pt_quat turntable = pt_quat_from_axis_angle(pt_vec3_axis(1), pt_radians(spin));
    const pt_vec3 axis = orbit->has_aim ? orbit->aim : framing->ground_centre;
    const pt_vec3 panned = pt_vec3_mul_add(orbit->has_aim ? orbit->aim : framing->pivot, orbit->pan,
                                           unzoomed_height(framing, orbit));
    const pt_vec3 pivot = pt_vec3_add(axis, pt_quat_rotate(turntable, pt_vec3_sub(panned, axis)));

    /* Zooming changes the lens and not the distance, so the eye never ends up inside the model. */
    camera.eye = pt_vec3_mul_add(pivot, camera.forward, -distance);
    camera.half_height = half_height_of(framing, orbit) / orbit->zoom;
    camera.orthographic = orbit->orthographic;
    camera.half_height *= orbit->orthographic ? distance : 1;
    camera.near = 0.01F * distance;
    return camera;
}

void pt_framing_focus(const pt_framing *framing, pt_vec3 point, float height, pt_orbit *orbit)
{
    orbit->has_aim = false;
    orbit->pan = pt_vec3_scale(pt_vec3_sub(point, framing->pivot), 1 / unzoomed_height(framing, orbit));
    orbit->zoom = unzoomed_height(framing, orbit) / height;
}

void pt_framing_make_absolute(const pt_framing *framing, pt_orbit *orbit)
{
    const float half_height = half_height_of(framing, orbit);
    orbit->aim = pt_vec3_mul_add(orbit->has_aim ? orbit->aim : framing->pivot, orbit->pan,
                                 unzoomed_height(framing, orbit));
    orbit->has_aim = true;
    orbit->pan = (pt_vec3){0, 0, 0};
    orbit->lens = pt_orbit_uses_lens(orbit) ? orbit->lens : PT_HALF_FILM_HEIGHT / half_height;
    orbit->distance = distance_of(framing, orbit);
}
