#include "tui/screen/utf8_locale.h"

#ifdef PT_STATIC

/* glibc reads every UTF-8 locale from files, which the static program cannot count on. So it stays in the C
 * locale, and is linked with these UTF-8 versions of the three functions that ncurses needs for output. */
#include <utf8proc.h>
#include <wchar.h>
#include <wctype.h>

#include "base/utf8.h"

int iswprint(wint_t character)
{
    const utf8proc_category_t category = utf8proc_category((utf8proc_int32_t)character);
    return category != UTF8PROC_CATEGORY_CN && category != UTF8PROC_CATEGORY_CC &&
           category != UTF8PROC_CATEGORY_CS && category != UTF8PROC_CATEGORY_ZL &&
           category != UTF8PROC_CATEGORY_ZP;
}

int wcwidth(wchar_t character)
{
    if (character == 0) {
        return 0;
    }
    return iswprint((wint_t)character) ? utf8proc_charwidth((utf8proc_int32_t)character) : -1;
}

size_t wcrtomb(char *bytes, wchar_t character, mbstate_t *state)
{
    (void)state;
    return bytes ? (size_t)pt_utf8_encode((uint32_t)character, bytes) : 1;
}

bool pt_use_utf8_locale(void)
{
    return true;
}

#else

#include <locale.h>
#include <stdlib.h>

bool pt_use_utf8_locale(void)
{
    return setlocale(LC_CTYPE, "C.UTF-8") || (setlocale(LC_CTYPE, "") && MB_CUR_MAX > 1);
}

#endif
