/* What a render is asked to write, and what it reports back. */
#ifndef PT_OUTPUT_RENDER_REQUEST_H
#define PT_OUTPUT_RENDER_REQUEST_H

#include "base/progress.h"
#include "io/common/overwrite_guard.h"
#include "output/frame_source.h"
#include "render/grid/request.h"
#include "render/shot.h"

enum { PT_MAX_SHEET_DIRECTIONS = 64 };

/* A field that is zero has its default. */
typedef struct pt_render_request {
    const char *path; /* x.png, x.gif, x.mp4, dir/%04d.png, or - for raw RGBA frames on standard output */
    pt_render_settings settings;
    pt_weight_view weights;
    float time; /* of a still */
    pt_frame_range frames;
    size_t max_bytes;    /* of a GIF */
    bool skips_existing; /* of numbered frames */
    int sheet_directions;
    bool sheet_has_all_actions;
    pt_figure_request figure;  /* if it has clips, they are drawn in place of the document */
    const pt_framing *framing; /* see pt_shot_use_viewport_framing */
    pt_progress progress;
    const pt_overwrite_guard *guard;
    pt_reporter warnings;
} pt_render_request;

static inline pt_destination pt_render_destination(const pt_render_request *request, const char *path,
                                                   pt_output_kind kind)
{
    return (pt_destination){path, kind, request->guard, request->warnings, PT_NO_FILE};
}

typedef struct pt_render_result {
    int frame_count;
    int width, height;           /* before any reduction; 0 for a sprite sheet */
    double fps;                  /* before any reduction */
    char quality_reductions[96]; /* how a GIF was reduced to fit max_bytes; empty if it was not */
} pt_render_result;

#endif
