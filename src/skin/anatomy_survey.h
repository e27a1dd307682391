/* What the parts of the search for joints share. The body faces +Z here, and points are in its solid's cells.
 * Shares that stand for human proportions only guide the search, or decide where the shape does not. */
#ifndef PT_ANATOMY_SURVEY_H
#define PT_ANATOMY_SURVEY_H

#include "skin/anatomy.h"
#include "skin/routes.h"

typedef struct pt_survey {
    pt_solid solid;
    float middle;     /* the X of the plane between left and right */
    float floor, top; /* Y */
    pt_vec3 core;     /* deep in the trunk, on that plane */
    float crotch;     /* Y */
    pt_anatomy found;
} pt_survey;

static inline float pt_survey_height(const pt_survey *survey)
{
    return survey->top - survey->floor;
}

static inline pt_vec3 pt_survey_mirror(const pt_survey *survey, pt_vec3 point)
{
    return (pt_vec3){2 * survey->middle - point.x, point.y, point.z};
}

/* The level cut through the body nearest to a point. */
pt_section pt_survey_level(const pt_survey *survey, pt_vec3 point);

/* The middle line of a leg, from the crotch to the sole. */
pt_track pt_survey_leg_track(const pt_survey *survey, pt_side side);
void pt_survey_leg(pt_survey *survey, pt_side side);

/* By routes that start from the middle lines of the trunk and the legs. False if that side has no arm. */
bool pt_survey_arm(pt_survey *survey, const pt_routes *routes, pt_side side);

/* The first comes before the limbs, and the second after them. */
void pt_survey_core(pt_survey *survey);
void pt_survey_trunk(pt_survey *survey);

/* Unlike the rest, this works in the mesh's space, on a finer solid of its own. False if memory runs out. */
bool pt_survey_fingers(const pt_triangles *mesh, const pt_vec3 arm[PT_LIMB_POINTS],
                       pt_vec3 fingers[PT_FINGER_COUNT][PT_FINGER_POINTS], bool *found);

#endif
