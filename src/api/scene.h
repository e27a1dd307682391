/* The scene behind the public handle, which is an editor with no screen, and what the API's calls share. */
#ifndef PT_API_SCENE_H
#define PT_API_SCENE_H

#include "api/open_options.h"
#include "editor/editor.h"
#include "posetty.h"

/* See posetty_hold_framing. */
typedef struct pt_held_framing {
    bool is_wanted;
    bool is_fitted; /* the members below are set */
    pt_framing framing;
    int width, height;
    uint64_t subject; /* a hash of what else the framing was fitted for */
} pt_held_framing;

struct posetty_scene {
    pt_thread_pool *pool;
    pt_editor editor;
    pt_renderer renderer;
    pt_held_framing held;
    pt_buffer output, warnings, picture_warnings;
    pt_open_options options;
    pt_overwrite_guard guard;
};

/* Both fill `error`, if there is one and the call has failed, and return the public status. */
posetty_status pt_api_report(pt_status status, const pt_error *cause, posetty_error *error);
posetty_status pt_api_refuse(const char *message, posetty_error *error);

/* Appends each report to the buffer as a line. */
pt_reporter pt_api_line_reporter(pt_buffer *lines);

typedef pt_status pt_api_text_call(posetty_scene *scene, const char *text, const void *context,
                                   pt_error *error);

/* Wraps each call that reads or writes text, in the C locale and with the write signals blocked. It starts
 * the scene's output and warnings anew. */
posetty_status pt_api_call(posetty_scene *scene, pt_api_text_call *call, const char *text,
                           const void *context, posetty_error *error);

#endif
