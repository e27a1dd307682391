/* ncurses encodes characters, and finds their widths, through libc's locale. */
#ifndef PT_TUI_SCREEN_UTF8_LOCALE_H
#define PT_TUI_SCREEN_UTF8_LOCALE_H

#include <stdbool.h>

/* Makes libc's wide characters UTF-8. False if the machine has no such locale. */
bool pt_use_utf8_locale(void);

#endif
