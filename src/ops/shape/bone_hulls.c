#include "ops/shape/bone_hulls.h"

#include "ops/rest_cache.h"
#include "ops/rest_measurements.h"

static const pt_block_type hulls_type = {.element_size = sizeof(pt_bone_hull)};

static pt_vec3 hull_direction(int index)
{
    const int cell = index < PT_HULL_DIRECTIONS / 2 ? index : index + 1; /* of 3x3x3, without the middle */
    const int x = cell % 3 - 1;
    const int y = cell / 3 % 3 - 1;
    const int z = cell / 9 - 1;
    return (pt_vec3){(float)x, (float)y, (float)z};
}

static pt_vec3 farthest_corner(const pt_vec3 *corners, int count, pt_vec3 direction)
{
    int best = 0;
    float farthest = pt_vec3_dot(corners[0], direction);
    for (int i = 1; i < count; i++) {
        const float distance = pt_vec3_dot(corners[i], direction);
        if (distance > farthest) {
            best = i;
            farthest = distance;
        }
    }
    return corners[best];
}

static void add_point(pt_bone_hull *hull, pt_vec3 point)
{
    for (int i = 0; i < hull->count; i++) {
        if (pt_vec3_equal(hull->points[i], point)) {
            return;
        }
    }
    hull->points[hull->count++] = point;
}

static pt_bone_hull fit_hull(const pt_skeleton *rest, const pt_rest_skin *skin, int bone)
{
    const int count = 3 * (skin->starts[bone + 1] - skin->starts[bone]);
    const pt_bone *own = &rest->armature->bones[bone];
    pt_affine inverse;
    if (count == 0 || !pt_affine_invert(&rest->world[bone], &inverse)) {
        return (pt_bone_hull){.count = own->is_joint && (own->deforms || own->limb_part != PT_LIMB_NONE)};
    }
    const pt_vec3 *corners = skin->corners + (ptrdiff_t)3 * skin->starts[bone];
    pt_bone_hull hull = {0};
    for (int i = 0; i < PT_HULL_DIRECTIONS; i++) {
        add_point(&hull, pt_affine_point(&inverse, farthest_corner(corners, count, hull_direction(i))));
    }
    return hull;
}

static pt_status fit_hulls(const pt_document *document, int object, const void **result, pt_arena *arena,
                           pt_error *error)
{
    const pt_armature *armature = document->objects[object].armature;
    const pt_transform into_body = pt_armature_into_body(armature);
    pt_rest_skin skin;
    if (pt_object_rest_skin(document, object, &into_body, &skin, arena, error) != PT_OK) {
        return error->status;
    }
    pt_skeleton rest;
    pt_bone_hull *hulls = pt_skeleton_init(&rest, armature, &into_body, arena)
                              ? pt_block_create(&hulls_type, pt_count(armature->bones))
                              : NULL;
    if (!hulls) {
        return pt_fail_memory(error);
    }
    pt_skeleton_update(&rest);
    for (int bone = 0; bone < pt_count(hulls); bone++) {
        hulls[bone] = fit_hull(&rest, &skin, bone);
    }
    *result = hulls;
    return PT_OK;
}

static pt_status measure_hulls(const pt_document *document, int object, const void **result, pt_error *error)
{
    pt_arena arena = {0};
    const pt_status status = fit_hulls(document, object, result, &arena, error);
    pt_arena_release(&arena);
    return status;
}

pt_status pt_object_bone_hulls(const pt_document *document, int object, const pt_bone_hull **hulls,
                               pt_error *error)
{
    const void *result = NULL;
    const pt_status status = pt_rest_cache_get(document, object, measure_hulls, &result, error);
    *hulls = result;
    return status;
}

float pt_bone_hull_bottom(const pt_bone_hull *hull, const pt_affine *world)
{
    const pt_vec3 up = {world->x.y, world->y.y, world->z.y};
    float lowest = INFINITY;
    for (int i = 0; i < hull->count; i++) {
        lowest = pt_minf(pt_vec3_dot(hull->points[i], up), lowest);
    }
    return lowest + world->origin.y;
}
