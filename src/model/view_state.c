#include "model/view_state.h"

#include "base/limits.h"

static bool orbits_equal(const pt_orbit *a, const pt_orbit *b)
{
    return a->azimuth == b->azimuth && a->elevation == b->elevation && a->zoom == b->zoom &&
           pt_vec3_equal(a->pan, b->pan) && a->orthographic == b->orthographic && a->roll == b->roll &&
           a->lens == b->lens && a->distance == b->distance && a->has_aim == b->has_aim &&
           pt_vec3_equal(a->aim, b->aim);
}

static bool looks_equal(const pt_look *a, const pt_look *b)
{
    bool equal = a->style == b->style && a->ambient == b->ambient && a->shadows == b->shadows;
    for (int i = 0; i < PT_STUDIO_LIGHT_COUNT; i++) {
        const pt_studio_light *ours = &a->lights[i];
        const pt_studio_light *theirs = &b->lights[i];
        equal &= ours->azimuth == theirs->azimuth && ours->elevation == theirs->elevation &&
                 ours->strength == theirs->strength && pt_vec3_equal(ours->colour, theirs->colour);
    }
    return equal;
}

static bool pictures_equal(const pt_picture_settings *a, const pt_picture_settings *b)
{
    return a->width == b->width && a->height == b->height && a->samples == b->samples &&
           a->background == b->background && a->fps == b->fps && a->ground == b->ground &&
           a->turntable == b->turntable && a->follows == b->follows && a->shows_bones == b->shows_bones;
}

bool pt_view_state_same_work(const pt_view_state *a, const pt_view_state *b)
{
    return looks_equal(&a->look, &b->look) && pictures_equal(&a->picture, &b->picture);
}

bool pt_view_state_equal(const pt_view_state *a, const pt_view_state *b)
{
    return a->time == b->time && a->object == b->object && a->joint == b->joint &&
           orbits_equal(&a->orbit, &b->orbit) && pt_view_state_same_work(a, b);
}

static bool picture_is_in_range(const pt_picture_settings *picture)
{
    return pt_min(picture->width, picture->height) >= 1 &&
           pt_max(picture->width, picture->height) <= PT_MAX_PICTURE_SIDE &&
           (picture->samples == 1 || picture->samples == 4) && picture->background >= 0 &&
           picture->background <= PT_NO_BACKGROUND &&
           (picture->fps == 0 || (picture->fps >= 0.01F && picture->fps <= 1000));
}

bool pt_view_state_is_in_range(const pt_view_state *mark)
{
    const pt_orbit *orbit = &mark->orbit;
    bool good = orbit->zoom > 0 && orbit->distance >= 0 &&
                (orbit->lens == 0 || (orbit->lens >= PT_SHORTEST_LENS && orbit->lens <= PT_LONGEST_LENS)) &&
                mark->look.ambient >= 0 && mark->look.ambient <= PT_STRONGEST_LIGHT;
    for (const pt_studio_light *lamp = mark->look.lights; lamp < mark->look.lights + PT_STUDIO_LIGHT_COUNT;
         lamp++) {
        good &= lamp->strength >= 0 && lamp->strength <= PT_STRONGEST_LIGHT;
    }
    return good && picture_is_in_range(&mark->picture);
}
