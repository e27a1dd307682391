/* Where the user was in a document when it was saved. It is no part of what edits change. */
#ifndef PT_BOOKMARK_H
#define PT_BOOKMARK_H

#include "base/vec3.h"

/* The camera, as a change from the one that frames the scene. */
typedef struct pt_orbit {
    float azimuth;   /* degrees about +Y; at 0 the camera is on +Z, in front of the character */
    float elevation; /* degrees above the level, -90..90 */
    float zoom;      /* 1 fills the frame */
    pt_vec3 pan; /* of the point that is looked at, along world axes, in heights of the unzoomed picture */
    bool orthographic;
} pt_orbit;

typedef struct pt_bookmark {
    bool given;
    float time;
    int object, joint; /* the active ones */
    pt_orbit orbit;
} pt_bookmark;

static inline bool pt_bookmark_equal(const pt_bookmark *a, const pt_bookmark *b)
{
    return a->time == b->time && a->object == b->object && a->joint == b->joint &&
           a->orbit.azimuth == b->orbit.azimuth && a->orbit.elevation == b->orbit.elevation &&
           a->orbit.zoom == b->orbit.zoom && pt_vec3_equal(a->orbit.pan, b->orbit.pan) &&
           a->orbit.orthographic == b->orbit.orthographic;
}

#endif
