/* The words of `render` that ask for a grid or an overlay of actions. */
#ifndef PT_COMMANDS_VIEW_FIGURE_ARGUMENTS_H
#define PT_COMMANDS_VIEW_FIGURE_ARGUMENTS_H

#include "commands/call.h"
#include "output/render_request.h"

/* Fills request->figure, which gets no clips if no figure is asked for. The caller releases the clips, also
 * on failure. */
pt_status pt_call_figure(const pt_call *call, pt_render_request *request);

#endif
