/* Motion made visible in one picture. With `dots` the picture is a layer of marks for braille. */
#ifndef PT_RENDER_OVERLAY_MOTION_H
#define PT_RENDER_OVERLAY_MOTION_H

#include "render/renderer.h"

typedef struct pt_motion_view {
    const pt_document *document;
    int object; /* that moves; its unkeyed edits are left out */
    float time;
    const pt_draw_list *studio;
    bool dots;
    pt_picture *picture;
    const float *depths; /* of what is in it, which ghosts need */
    int samples;         /* that it was drawn with */
} pt_motion_view;

/* The shapes of the keyframes before and after. The renderer is scratch. */
pt_status pt_motion_draw_ghosts(const pt_motion_view *view, pt_renderer *renderer, pt_error *error);

/* Where a joint goes in the current action, with a bead on each keyframe. */
pt_status pt_motion_draw_path(const pt_motion_view *view, int joint, pt_error *error);

#endif
