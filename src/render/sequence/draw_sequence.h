/* Drawing one frame of a shot, with the poses and trails of its sequence. */
#ifndef PT_RENDER_SEQUENCE_DRAW_SEQUENCE_H
#define PT_RENDER_SEQUENCE_DRAW_SEQUENCE_H

#include "render/renderer.h"
#include "render/sequence/sequence.h"

/* renderer->posed holds the document at `time`. In an animation it is moved to where it is drawn. */
pt_status pt_sequence_draw(const pt_sequence *sequence, const pt_document *document, float time,
                           const pt_draw_list *studio, pt_framebuffer_format format, pt_renderer *renderer,
                           pt_error *error);

#endif
