#include "render/frustum_fit.h"

#include "render/skeleton_mesh.h"

/* A part is an outlier, and is not framed, if it is this many times as far from the body as any other joint.
 */
static const float OUTLIER_RATIO = 100;

pt_frustum_fit pt_frustum_fit_start(const pt_camera *camera, float aspect, float fill)
{
    pt_frustum_fit fit = {.camera = *camera, .bounds = PT_BOX_EMPTY};
    for (int side = 0; side < PT_FRUSTUM_SIDES; side++) {
        const bool is_horizontal = side < PT_FRUSTUM_TOP;
        const pt_vec3 outward =
            pt_vec3_scale(is_horizontal ? camera->right : camera->up, side % 2 ? -1.0F : 1.0F);
        fit.slopes[side] = camera->half_height * fill * (is_horizontal ? aspect : 1);
        fit.normals[side] =
            pt_vec3_mul_add(outward, camera->forward, camera->orthographic ? 0 : -fit.slopes[side]);
        fit.offsets[side] = -INFINITY;
    }
    return fit;
}

static inline void include_point(pt_frustum_fit *fit, pt_vec3 point, pt_vec3 origin)
{
    if (!pt_vec3_is_finite(point)) {
        return;
    }
    point = pt_vec3_sub(point, origin);
    pt_box_include(&fit->bounds, point);
    float radius = 0;
    if (fit->revolves) {
        radius = pt_horizontal_length(pt_vec3_sub(point, fit->axis));
        point = (pt_vec3){fit->axis.x, point.y, fit->axis.z};
    }
    for (int side = 0; side < PT_FRUSTUM_SIDES; side++) {
        const float swing = fit->revolves ? radius * pt_horizontal_length(fit->normals[side]) : 0;
        fit->offsets[side] = pt_maxf(pt_vec3_dot(fit->normals[side], point) + swing, fit->offsets[side]);
    }
}

static void include_joints(pt_frustum_fit *fit, const pt_skeleton *skeleton, pt_vec3 origin)
{
    const pt_vec3 margin = {0, 0.4F * pt_skeleton_mesh_thickness(skeleton), 0};
    const bool has_hips = pt_armature_find_role(skeleton->armature, PT_ROLE_HIPS) != PT_NO_BONE;
    for (int bone = 0; bone < pt_count(skeleton->armature->bones); bone++) {
        if (pt_skeleton_mesh_has_bone(skeleton->armature, has_hips, bone)) {
            include_point(fit, pt_vec3_sub(skeleton->world[bone].origin, margin), origin);
            include_point(fit, pt_vec3_add(pt_skeleton_tail(skeleton, bone), margin), origin);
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

void pt_frustum_fit_add_point(pt_frustum_fit *fit, pt_vec3 point)
{
    include_point(fit, point, (pt_vec3){0, 0, 0});
}

void pt_frustum_fit_add_scene(pt_frustum_fit *fit, const pt_document *document, const pt_evaluation *posed,
                              pt_vec3 origin)
{
    const pt_skeleton *first = &posed->skeletons[0];
    const int root = pt_count(document->objects) == 1 ? first->armature->root : PT_NO_BONE;
    const pt_vec3 body = pt_skeleton_space(first, root)->origin;
    const float limit = root == PT_NO_BONE ? INFINITY : outlier_distance(first, body);
    pt_frustum_fit widened = *fit; /* a local copy, which the compiler can keep in registers */
    for (int i = 0; i < posed->surface_count; i++) {
        const pt_skinned_surface *skinned = &posed->surfaces[i];
        for (int slot = 0; pt_skinned_is_subject(skinned) && slot < skinned->packed->vertex_count; slot++) {
            const pt_vec3 point = pt_skinned_position(skinned, slot);
            if (limit == INFINITY || pt_vec3_distance(point, body) < limit) {
                include_point(&widened, point, origin);
            }
        }
    }
    *fit = widened;
    for (int i = 0; i < posed->meshless_count; i++) {
        include_joints(fit, &posed->skeletons[posed->meshless[i]], origin);
    }
}

void pt_exclude_from_fit(pt_evaluation *posed, int object)
{
    const int end = pt_first_surface_of(posed->document, object + 1);
    for (int i = pt_first_surface_of(posed->document, object); i < end; i++) {
        posed->surfaces[i].hidden = true;
    }
    int kept = 0;
    for (int i = 0; i < posed->meshless_count; i++) {
        if (posed->meshless[i] != object) {
            posed->meshless[kept++] = posed->meshless[i];
        }
    }
    posed->meshless_count = kept;
}

/* In perspective the eye is where the two planes meet. */
float pt_frustum_fit_distance(const pt_frustum_fit *fit, int side)
{
    const float middle =
        fit->camera.orthographic ? 0 : pt_vec3_dot(pt_box_centre(&fit->bounds), fit->camera.forward);
    return middle + (fit->offsets[side] + fit->offsets[side + 1]) / (2 * fit->slopes[side]);
}

pt_vec3 pt_frustum_fit_pivot(const pt_frustum_fit *fit)
{
    const pt_camera *camera = &fit->camera;
    const float *offsets = fit->offsets;
    pt_vec3 pivot = pt_vec3_scale(camera->forward, pt_vec3_dot(pt_box_centre(&fit->bounds), camera->forward));
    pivot = pt_vec3_mul_add(pivot, camera->right, (offsets[PT_FRUSTUM_RIGHT] - offsets[PT_FRUSTUM_LEFT]) / 2);
    return pt_vec3_mul_add(pivot, camera->up, (offsets[PT_FRUSTUM_TOP] - offsets[PT_FRUSTUM_BOTTOM]) / 2);
}
