/* What a shot shows of other moments than a frame's own: the poses of a sequence figure, paths and trails. */
#ifndef PT_RENDER_SEQUENCE_SEQUENCE_H
#define PT_RENDER_SEQUENCE_SEQUENCE_H

#include "render/sequence/strobe.h"
#include "render/sequence/trails.h"

/* A zeroed sequence adds nothing to a picture. */
typedef struct pt_sequence {
    pt_sequence_settings settings;
    bool animated;
    bool shows_raw;    /* the skeleton style draws some object's raw positions */
    bool lacks_motion; /* the settings ask for poses or trails, but nothing moves */
    pt_strobe strobe;
    pt_trails trails;
} pt_sequence;

/* Whether the settings ask for anything that needs an action. */
bool pt_sequence_is_wanted(const pt_sequence_settings *settings);

/* May turn the settings' orbit: see pt_strobe_plan. The caller releases the sequence, also on failure. */
pt_status pt_sequence_plan(pt_sequence *sequence, const pt_document *document, pt_render_settings *settings,
                           bool animated, pt_error *error);

void pt_sequence_release(pt_sequence *sequence);

/* Whether the picture has other things in it than the scene that the poser shows. */
bool pt_sequence_changes_framing(const pt_sequence *sequence);

/* pt_framing_fit, with room for the poses and the trails. */
pt_status pt_sequence_fit(const pt_sequence *sequence, const pt_document *document,
                          pt_framing_request request, pt_thread_pool *pool, pt_framing *framing,
                          pt_error *error);

/* The part of a trail that is drawn at a time. It is empty if `last` is not after `first`. */
typedef struct pt_trail_span {
    float first, last;
} pt_trail_span;

pt_trail_span pt_sequence_trail_span(const pt_sequence *sequence, int trail, float now);

/* Where a trail is drawn for a time. */
pt_vec3 pt_sequence_trail_point(const pt_sequence *sequence, int trail, float time, float floor);

#endif
