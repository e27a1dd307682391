#include "editor/snap/floor.h"

#include "model/shot_parts.h"
#include "ops/shape/object_shape.h"

static int find_floor_owner(const pt_document *document, int object, bool falling)
{
    if (!falling && !pt_object_is_prop(&document->objects[object])) {
        return object;
    }
    for (int other = 0; other < pt_count(document->objects); other++) {
        if (other != object && !pt_object_is_prop(&document->objects[other])) {
            return other;
        }
    }
    return !pt_object_is_prop(&document->objects[object]) ? object : 0;
}

static float lowest_point(const pt_evaluation *posed, int object)
{
    float lowest = INFINITY;
    const int end = pt_first_surface_of(posed->document, object + 1);
    for (int i = pt_first_surface_of(posed->document, object); i < end; i++) {
        const pt_skinned_surface *surface = &posed->surfaces[i];
        for (int slot = 0; pt_skinned_is_subject(surface) && slot < surface->packed->vertex_count; slot++) {
            lowest = pt_minf(pt_skinned_position(surface, slot).y, lowest);
        }
    }
    return lowest;
}

pt_status pt_find_floor(const pt_document *document, const pt_evaluation *posed, int object, bool falling,
                        float *floor, pt_error *error)
{
    const int owner = find_floor_owner(document, object, falling);
    pt_arena arena = {0};
    pt_body_shape shape;
    if (pt_object_shape(document, owner, &shape, &arena, error) != PT_OK) {
        pt_arena_release(&arena);
        return error->status;
    }
    const pt_affine model = pt_skeleton_model_space(&posed->skeletons[owner]);
    const float unmoved = pt_vec3_length(model.y) * shape.floor;
    float own = 0;
    const bool stands = pt_body_shape_floor(&shape, &posed->skeletons[owner], &own);
    pt_arena_release(&arena);
    float others = INFINITY;
    for (int other = 0; other < pt_count(document->objects); other++) {
        others = other == owner || other == object ? others : pt_minf(lowest_point(posed, other), others);
    }
    *floor = !stands || (falling && owner == object) ? unmoved : pt_minf(own, pt_maxf(others, unmoved));
    return PT_OK;
}
