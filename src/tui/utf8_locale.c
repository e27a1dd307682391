#include "tui/utf8_locale.h"

#include <locale.h>
#include <stdlib.h>

#ifdef PT_OWN_LOCALE
#include <stdio.h>
#include <unistd.h>

#include "base/embed.h"
#include "os/file.h"
#include "os/user_folders.h"

/* The static file brings the table that its C library was built for. That library reads locales only from a
 * folder, so the table lies in one for a moment. */
PT_EMBED(pt_own_locale, PT_OWN_LOCALE);
extern const uint8_t pt_own_locale_bytes[];
extern const uint32_t pt_own_locale_size;

static bool load_through(const char *parent)
{
    char folder[4096];
    char path[sizeof folder + 16];
    snprintf(folder, sizeof folder, "%slocale-XXXXXX", parent);
    pt_error ignored;
    if (pt_file_make_folders(folder, &ignored) != PT_OK || !mkdtemp(folder)) {
        return false;
    }
    snprintf(path, sizeof path, "%s/LC_CTYPE", folder);
    FILE *file = fopen(path, "wbe");
    const bool is_whole = file && fwrite(pt_own_locale_bytes, pt_own_locale_size, 1, file) == 1;
    const bool is_written = file && fclose(file) == 0 && is_whole;
    setenv("LOCPATH", parent, 1);
    const bool is_loaded = is_written && setlocale(LC_CTYPE, pt_path_base_name(folder));
    unsetenv("LOCPATH");
    unlink(path);
    rmdir(folder);
    return is_loaded;
}

static bool use_own_locale(void)
{
    pt_buffer state = {0};
    pt_state_folder(&state);
    const bool is_loaded = load_through(pt_buffer_text(&state)) || load_through("/tmp/");
    pt_buffer_release(&state);
    return is_loaded;
}
#else
static bool use_own_locale(void)
{
    return false;
}
#endif

bool pt_use_utf8_locale(void)
{
    return use_own_locale() || setlocale(LC_CTYPE, "C.UTF-8") || (setlocale(LC_CTYPE, "") && MB_CUR_MAX > 1);
}
