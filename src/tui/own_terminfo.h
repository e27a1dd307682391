/* A description of what all terminals of today can do, for a machine that has no terminfo database. */
#ifndef PT_TUI_OWN_TERMINFO_H
#define PT_TUI_OWN_TERMINFO_H

#include "base/buffer.h"

#define PT_OWN_TERMINAL "posetty"

/* Appends "hex:" and the compiled entry, as the variable TERMINFO takes it. */
void pt_own_terminfo(pt_buffer *text);

#endif
