/* A shot: all that decides the pictures of one output, so that any frame can be drawn on any thread. */
#ifndef PT_RENDER_SHOT_H
#define PT_RENDER_SHOT_H

#include "eval/cycle.h"
#include "render/framing.h"
#include "render/renderer.h"
#include "render/sequence/sequence.h"
#include "render/settings.h"
#include "render/text/labels.h"

/* Whether one bone's weights are drawn as a heat map, and whose. */
typedef struct pt_weight_view {
    bool is_shown;
    pt_bone_handle bone;
} pt_weight_view;

/* A zeroed shot is empty. */
typedef struct pt_shot {
    const pt_document *document; /* owned, with the action that is shown made current */
    pt_render_settings settings;
    pt_weight_view weights; /* set after planning */
    const float *tints;     /* owned, or NULL: see pt_renderer; set after planning */
    pt_labels labels;
    pt_sequence sequence;
    pt_framing framing;
    bool animated; /* frame k shows time k / fps; otherwise every frame shows `time` */
    float time;
    pt_cycle cycle;      /* of an animated shot */
    bool keeps_surfaces; /* see pt_framebuffer_format */
    double spin;         /* degrees, added to the turntable's */
    int length;          /* frames of the whole animation, and of one rotation of the turntable */
} pt_shot;

/* The caller releases the shot, also on failure. */
pt_status pt_shot_plan_still(pt_shot *shot, const pt_document *document, const pt_render_settings *settings,
                             float time, pt_thread_pool *pool, pt_error *error);

/* Shows the current action, else the first action, else a turntable. */
pt_status pt_shot_plan_animation(pt_shot *shot, const pt_document *document,
                                 const pt_render_settings *settings, pt_thread_pool *pool, pt_error *error);

/* For a sprite sheet: pt_shot_frame_all_actions makes one framing for all of a document's actions, and
 * pt_shot_plan_in_place plans the current action within that framing. */
pt_status pt_shot_frame_all_actions(const pt_document *document, const pt_render_settings *settings,
                                    pt_framing *framing, pt_error *error);
pt_status pt_shot_plan_in_place(pt_shot *shot, const pt_document *document,
                                const pt_render_settings *settings, const pt_framing *framing,
                                pt_error *error);

void pt_shot_release(pt_shot *shot);

/* Says, once for all the shots, where their sequences are not what the settings seem to ask for. */
void pt_shots_warn_of_sequences(const pt_shot *shots, int count, const pt_reporter *warnings);

/* Takes the viewport's framing, unless that is NULL, for a still or where the user has zoomed or panned. Any
 * other animation keeps its own framing, which holds the whole action, and so does a picture with a sequence.
 */
void pt_shot_use_viewport_framing(pt_shot *shot, const pt_framing *viewport);

/* The framing of an animation of the current actions, with the document's settings. */
pt_status pt_shot_frame_animation(const pt_document *document, pt_thread_pool *pool, pt_framing *framing,
                                  pt_error *error);

/* The camera of that animation at each of a block of times. */
pt_status pt_shot_track_camera(const pt_document *document, const float *times, pt_camera *cameras,
                               pt_error *error);

/* The time that a frame's counter shows. A still after the end of the motion shows its last pose. */
double pt_shot_seconds(const pt_shot *shot, int frame);

/* Leaves the picture in renderer->frame. */
pt_status pt_shot_draw(const pt_shot *shot, int frame, pt_renderer *renderer, pt_error *error);

#endif
