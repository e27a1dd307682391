#include "render/picking.h"

typedef struct ray {
    pt_vec3 origin, direction;
} ray;

/* How far along the ray a triangle is, after Moeller and Trumbore; infinity if it is missed. */
static float distance_to(const ray *line, pt_vec3 a, pt_vec3 b, pt_vec3 c)
{
    const pt_vec3 first = pt_vec3_sub(b, a);
    const pt_vec3 second = pt_vec3_sub(c, a);
    const pt_vec3 from_corner = pt_vec3_sub(line->origin, a);
    const pt_vec3 across = pt_vec3_cross(line->direction, second);
    const pt_vec3 upward = pt_vec3_cross(from_corner, first);
    const float volume = pt_vec3_dot(first, across);
    if (volume == 0) {
        return INFINITY;
    }
    const float u = pt_vec3_dot(from_corner, across) / volume;
    const float v = pt_vec3_dot(line->direction, upward) / volume;
    const float distance = pt_vec3_dot(second, upward) / volume;
    return u >= 0 && v >= 0 && u + v <= 1 && distance > 0 ? distance : INFINITY;
}

static float nearest_in(const ray *line, const pt_skinned_surface *skinned)
{
    const int *indices = skinned->packed->indices;
    float nearest = INFINITY;
    for (int i = 0; i < pt_count(indices); i += 3) {
        nearest = pt_minf(distance_to(line, pt_skinned_position(skinned, indices[i]),
                                      pt_skinned_position(skinned, indices[i + 1]),
                                      pt_skinned_position(skinned, indices[i + 2])),
                          nearest);
    }
    return nearest;
}

static int count_surfaces(const pt_object *object)
{
    int count = 0;
    for (int i = 0; i < pt_count(object->bindings); i++) {
        count += pt_count(object->bindings[i].mesh->surfaces);
    }
    return count;
}

pt_pick pt_pick_surface(const pt_document *document, const pt_evaluation *posed, const pt_camera *camera,
                        float right, float up)
{
    const pt_vec3 aside = pt_vec3_scale(pt_vec3_mul_add(pt_vec3_scale(camera->right, right), camera->up, up),
                                        2 * camera->half_height);
    const ray line = camera->orthographic ? (ray){pt_vec3_add(camera->eye, aside), camera->forward}
                                          : (ray){camera->eye, pt_vec3_add(camera->forward, aside)};
    pt_pick pick = {.object = PT_NO_OBJECT};
    float nearest = INFINITY;
    const pt_skinned_surface *next = posed->surfaces;
    for (int object = 0; object < pt_count(document->objects); object++) {
        for (int left = count_surfaces(&document->objects[object]); left > 0; left--, next++) {
            const float distance = pt_skinned_is_subject(next) ? nearest_in(&line, next) : INFINITY;
            if (distance < nearest) {
                nearest = distance;
                pick = (pt_pick){object, pt_vec3_mul_add(line.origin, line.direction, distance)};
            }
        }
    }
    return pick;
}
