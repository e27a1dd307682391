#include "ops/flight/world_unit.h"

#include "ops/rest_measurements.h"

/* Heights in metres. */
static const float PERSON = 1.75F;
static const float SHORTEST_PERSON = 0.9F;
static const float TALLEST_PERSON = 2.5F;
static const float SMALLEST_BELIEVABLE = 0.25F;
static const float LARGEST_BELIEVABLE = 15;

static float unit_of_person(float height)
{
    static const float METRIC_UNITS[] = {1, 0.01F, 0.001F, 100};
    for (int i = 0; i < PT_COUNT_OF(METRIC_UNITS); i++) {
        if (METRIC_UNITS[i] * height >= SHORTEST_PERSON && METRIC_UNITS[i] * height <= TALLEST_PERSON) {
            return METRIC_UNITS[i];
        }
    }
    return PERSON / height;
}

static bool is_believable(float metres)
{
    return metres >= SMALLEST_BELIEVABLE && metres <= LARGEST_BELIEVABLE;
}

/* The first object's height as its file has it, since placing an object does not change the unit. */
static pt_status measure_unplaced(const pt_document *document, float *height, pt_error *error)
{
    const pt_document *unplaced = pt_block_retain(document);
    pt_object *object = pt_document_edit_object(&unplaced, 0);
    if (object) {
        object->placement = pt_armature_upright(object->armature);
        pt_bone_reference_assign(&object->parent, &(pt_bone_reference){0});
    }
    const pt_status status = object ? pt_object_height(unplaced, 0, height, error) : pt_fail_memory(error);
    pt_block_release(unplaced);
    return status;
}

pt_status pt_document_world_unit(const pt_document *document, float *metres, pt_error *error)
{
    const pt_object *first = &document->objects[0];
    float height = 0;
    if (pt_armature_find_role(first->armature, PT_ROLE_HIPS) != PT_NO_BONE &&
        measure_unplaced(document, &height, error) != PT_OK) {
        return error->status;
    }
    const float stated_height = height * document->unit;
    const float scale = pt_vec3_length(first->placement.scale) / pt_vec3_length((pt_vec3){1, 1, 1});
    if (height <= 0 || is_believable(stated_height) || is_believable(stated_height * scale)) {
        *metres = document->unit > 0 ? document->unit : 1;
    } else {
        *metres = unit_of_person(height * (scale > 0 ? scale : 1));
    }
    return PT_OK;
}
