/* The poser's main loop. Events run commands, which change the editor; a frame is then drawn from the editor.
 */
#ifndef PT_TUI_EVENT_LOOP_H
#define PT_TUI_EVENT_LOOP_H

#include "tui/poser_parts.h"

/* Takes over the terminal, which must be open, until the user quits or a signal ends the loop. */
pt_status pt_event_loop_run(pt_poser *poser, pt_error *error);

#endif
