#include "term/environment.h"

#include <stdlib.h>
#include <string.h>

#include "base/scalar.h"

bool pt_environment_is_unicode(void)
{
    static const char *const NAMES[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (int i = 0; i < PT_COUNT_OF(NAMES); i++) {
        const char *locale = getenv(NAMES[i]);
        if (locale && *locale) {
            return strcasestr(locale, "UTF-8") || strcasestr(locale, "UTF8");
        }
    }
    return true;
}

bool pt_environment_allows_colour(void)
{
    const char *refusal = getenv("NO_COLOR");
    return !refusal || !*refusal;
}
