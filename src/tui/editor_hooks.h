/* Shows what commands report: notices as the message, results in the pager, and the progress of a long job.
 */
#ifndef PT_TUI_EDITOR_HOOKS_H
#define PT_TUI_EDITOR_HOOKS_H

#include "tui/poser_parts.h"

/* Replaces the editor's hooks. Only the progress hook draws, and only commands that write frames or bake call
 * it. */
void pt_editor_hooks_install(pt_poser *poser);

#endif
