/* Where the camera and the ground go, found from the skinned vertices. */
#ifndef PT_RENDER_FRAMING_H
#define PT_RENDER_FRAMING_H

#include "eval/evaluate.h"
#include "render/camera.h"
#include "render/camera_dolly.h"

#define PT_DEFAULT_FILL 0.86F /* the fraction of the frame that a scene takes */

typedef struct pt_framing {
    pt_vec3 pivot;     /* what the camera looks at and orbits */
    float distance;    /* from the eye to the pivot, at zoom 1 */
    float size;        /* the longest side of the framed bounding box; positive */
    float half_height; /* the lens, as in pt_camera */
    float span;        /* the distance that the scene's width alone needs, times the picture's aspect */
    pt_vec3 centre;    /* of the scene's bounding sphere */
    float radius;
    pt_vec3 ground_centre;
    float ground_radius;
    pt_dolly dolly;     /* along which the positions above travel */
    float checker_side; /* of the floor's checker squares, if the dolly moves */
} pt_framing;

/* The scene at a time, moved by an offset. */
typedef struct pt_moment {
    float time;
    pt_vec3 offset;
} pt_moment;

struct pt_frustum_fit;

typedef struct pt_framing_request {
    pt_orbit orbit;    /* only its angles, lens and projection count */
    float aspect;      /* width over height */
    float fill;        /* the fraction of the frame's width or height that the scene takes */
    bool turntable;    /* leave room for a full rotation about the ground's centre */
    bool whole_action; /* frame a fixed sample of the current actions, and not one moment */
    float time;        /* of that moment, unless whole_action is set */
    bool follows;      /* follow a character that travels; needs whole_action */
    bool shows_raw; /* frame stick figures, of raw positions where an action has them, and use their floor */

    /* Framed in place of the one moment, if there are any. */
    const pt_moment *moments;
    int moment_count;

    /* If not NULL, adds other points, once the height of the floor is known. */
    void (*include_more)(const void *context, float floor, struct pt_frustum_fit *fit);
    const void *context;
} pt_framing_request;

/* Even for a single moment, the ground lies under the lowest point of the whole action, so a jump is seen to
 * leave the ground. */
pt_status pt_framing_fit(const pt_document *document, const pt_framing_request *request, pt_thread_pool *pool,
                         pt_framing *framing, pt_error *error);

/* One framing for all the actions, each played in place and seen from every side. The ground's centre is
 * under the root at rest. */
pt_status pt_framing_fit_all_actions(const pt_document *document, const pt_framing_request *request,
                                     pt_framing *framing, pt_error *error);

/* The dolly that keeps the current action in place, within a framing from pt_framing_fit_all_actions. */
pt_status pt_framing_in_place_dolly(const pt_document *document, pt_dolly *dolly, pt_error *error);

/* The framing moved along its dolly to a time. */
pt_framing pt_framing_at(const pt_framing *framing, float time);

void pt_framing_translate(pt_framing *framing, pt_vec3 shift);

/* `spin` is the turntable's angle in degrees. */
pt_camera pt_framing_camera(const pt_framing *framing, const pt_orbit *orbit, double spin);

/* Gives an orbit the aim, distance and lens that it has in this framing, and no pan. Its camera is then the
 * same in any framing. */
void pt_framing_make_absolute(const pt_framing *framing, pt_orbit *orbit);

/* Pans and zooms so that the picture has this point in its middle, and this height in world units. */
void pt_framing_focus(const pt_framing *framing, pt_vec3 point, float height, pt_orbit *orbit);

#endif
