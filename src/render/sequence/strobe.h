/* The layout of a sequence figure: which moments it shows, where they stand, and from where they are seen. */
#ifndef PT_RENDER_SEQUENCE_STROBE_H
#define PT_RENDER_SEQUENCE_STROBE_H

#include "render/framing.h"

/* A zeroed strobe has no poses. */
typedef struct pt_strobe {
    int count;
    pt_moment poses[PT_MAX_STROBE_POSES]; /* at even, ascending times */
    bool is_spread;                       /* the poses stand in a row, and not where they happen */
    float height;                         /* of the character, in world units */
} pt_strobe;

/* The document's actions must last some time. Gives the settings' orbit the angles and the lens that show the
 * path, where the user has not chosen them. */
pt_status pt_strobe_plan(pt_strobe *strobe, const pt_document *document, bool prefers_raw,
                         pt_render_settings *settings, pt_error *error);

/* 0 up to the first pose, and 1 from the last. */
float pt_strobe_progress(const pt_strobe *strobe, float time);

/* How far the scene is moved at a time, between the offsets of the poses. */
pt_vec3 pt_strobe_offset(const pt_strobe *strobe, float time);

/* The linear colour for a progress. */
pt_vec3 pt_strobe_colour(const pt_sequence_settings *settings, float progress);

#endif
