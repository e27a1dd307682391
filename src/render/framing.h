/* Where the camera and the ground go, found from the skinned vertices. */
#ifndef PT_RENDER_FRAMING_H
#define PT_RENDER_FRAMING_H

#include "eval/evaluate.h"
#include "render/camera_dolly.h"
#include "render/settings.h"

#define PT_DEFAULT_FILL 0.86F /* the usual share of the frame that a scene takes */

typedef struct pt_framing {
    pt_vec3 pivot;     /* what the camera looks at and orbits */
    float distance;    /* from the eye to the pivot, at zoom 1 */
    float size;        /* the longest side of what was framed; positive */
    float half_height; /* the lens, as in pt_camera */
    float span;        /* the distance that the scene's width alone needs, times the picture's aspect */
    pt_vec3 centre;    /* of a sphere that holds the scene */
    float radius;
    pt_vec3 ground_centre;
    float ground_radius;
    pt_dolly dolly;     /* that the places above go along */
    float checker_side; /* of the floor's squares, if it has steps */
} pt_framing;

typedef struct pt_framing_request {
    pt_orbit orbit;    /* only its angles, lens and projection count */
    float aspect;      /* width over height */
    float fill;        /* the share of the frame's width or height that the scene takes */
    bool turntable;    /* leave room for a whole turn about the ground's centre */
    bool whole_action; /* frame a fixed sample of the current actions, and not one moment */
    float time;        /* that moment */
    bool follows;      /* a character that travels in the whole action */
} pt_framing_request;

/* The ground lies under the lowest point of the whole action either way, so a jump is seen to leave it. */
pt_status pt_framing_fit(const pt_document *document, const pt_framing_request *request, pt_thread_pool *pool,
                         pt_framing *framing, pt_error *error);

/* One framing for all the actions, each played in place and seen from every side. The ground's centre is
 * under the root at rest. */
pt_status pt_framing_fit_all_actions(const pt_document *document, const pt_framing_request *request,
                                     pt_framing *framing, pt_error *error);

/* The dolly that keeps the current action in place for that. */
pt_status pt_framing_in_place_dolly(const pt_document *document, pt_dolly *dolly, pt_error *error);

/* As it is at a time, having gone along its dolly. */
pt_framing pt_framing_at(const pt_framing *framing, float time);

void pt_framing_translate(pt_framing *framing, pt_vec3 shift);

#endif
