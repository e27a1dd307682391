#include "ops/clean/character_scale.h"

#include "ops/rest_measurements.h"

/* Metres. A character is taken for a person if its size is unknown, if it is so small that a centimetre would
 * be coarse, or if it is a humanoid too large to believe. */
static const float PERSON = 1.8F;
static const float TALLEST_PERSON = 2.3F;
static const float SMALLEST_BELIEVABLE = 0.25F;
static const float LARGEST_BELIEVABLE = 15;

/* The least height of what stands upright, as a share of its longest side. */
static const float UPRIGHT = 0.7F;

/* The length of a world unit in metres. */
static float choose_unit(const pt_document *document, float size)
{
    const float metres = document->unit * size;
    const bool is_humanoid = pt_armature_find_role(document->objects[0].armature, PT_ROLE_HIPS) != PT_NO_BONE;
    if (metres >= SMALLEST_BELIEVABLE && (metres <= LARGEST_BELIEVABLE || !is_humanoid)) {
        return document->unit;
    }
    static const float METRIC_UNITS[] = {1, 0.01F, 0.001F};
    for (int i = 0; i < PT_COUNT_OF(METRIC_UNITS); i++) {
        if (METRIC_UNITS[i] * size >= PERSON && METRIC_UNITS[i] * size <= TALLEST_PERSON) {
            return METRIC_UNITS[i];
        }
    }
    return PERSON / size;
}

pt_status pt_character_scale_measure(const pt_document *document, pt_character_scale *scale, pt_error *error)
{
    pt_box box;
    if (pt_object_rest_bounds(document, 0, &box, error) != PT_OK) {
        return error->status;
    }
    const float longest = pt_box_longest_side(&box);
    const float height = box.high.y - box.low.y;
    const float size = height > UPRIGHT * longest ? height : longest;
    const float stated_or_metre = document->unit > 0 ? document->unit : 1;
    const float unit = size > 0 ? choose_unit(document, size) : stated_or_metre;
    *scale = (pt_character_scale){size > 0 ? size : PERSON / unit, 0.01F / unit};
    return PT_OK;
}
