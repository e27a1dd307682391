/* assets/fallback.terminfo, as the build has compiled it. */
#ifndef PT_TUI_SCREEN_FALLBACK_TERMINFO_H
#define PT_TUI_SCREEN_FALLBACK_TERMINFO_H

#define PT_FALLBACK_TERMINAL "posetty"

/* "hex:" and the compiled entry, as the variable TERMINFO takes it. */
const char *pt_fallback_terminfo(void);

#endif
