/* What the environment says of the terminal. */
#ifndef PT_TERM_ENVIRONMENT_H
#define PT_TERM_ENVIRONMENT_H

#include <stdbool.h>

/* Goes by the locale's name, since SSH often forwards a locale that the server lacks. With no locale set, as
 * in most containers, UTF-8 is assumed. */
bool pt_environment_is_unicode(void);

/* False under NO_COLOR. */
bool pt_environment_allows_colour(void);

/* By COLORFGBG, for a terminal that does not tell its background. */
bool pt_environment_has_background(void);
bool pt_environment_is_light(void);

/* "tmux", "screen", "zellij" or NULL. Of these variables only TERM crosses SSH. */
const char *pt_environment_multiplexer(void);

bool pt_environment_is_dumb(void);

#endif
