/* ncurses writes characters, and tells their widths, by the process's locale. */
#ifndef PT_TUI_UTF8_LOCALE_H
#define PT_TUI_UTF8_LOCALE_H

#include <stdbool.h>

/* Makes LC_CTYPE one in UTF-8. False if none is to be had. */
bool pt_use_utf8_locale(void);

#endif
