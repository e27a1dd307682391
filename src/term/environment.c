#include "term/environment.h"

#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"

static const char *value_of(const char *name)
{
    const char *value = getenv(name);
    return value ? value : "";
}

bool pt_environment_is_unicode(void)
{
    static const char *const NAMES[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (int i = 0; i < PT_COUNT_OF(NAMES); i++) {
        const char *locale = value_of(NAMES[i]);
        if (*locale) {
            return strcasestr(locale, "UTF-8") || strcasestr(locale, "UTF8");
        }
    }
    return true;
}

bool pt_environment_allows_colour(void)
{
    return !*value_of("NO_COLOR");
}

bool pt_environment_has_background(void)
{
    return strchr(value_of("COLORFGBG"), ';') != NULL;
}

bool pt_environment_is_light(void)
{
    const char *background = strrchr(value_of("COLORFGBG"), ';');
    return background && (strcmp(background, ";7") == 0 || strcmp(background, ";15") == 0);
}

const char *pt_environment_multiplexer(void)
{
    if (*value_of("TMUX") || strncmp(value_of("TERM"), "tmux", 4) == 0) {
        return "tmux";
    }
    if (*value_of("STY") || strncmp(value_of("TERM"), "screen", 6) == 0) {
        return "screen";
    }
    return *value_of("ZELLIJ") ? "zellij" : NULL;
}

bool pt_environment_is_dumb(void)
{
    return strcmp(value_of("TERM"), "dumb") == 0;
}
