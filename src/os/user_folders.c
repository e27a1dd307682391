#include "os/user_folders.h"

#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/block.h"
#include "os/file.h"

/* Looking an account up loads libraries, which a static program cannot. */
static const char *home_of_account(void)
{
#ifdef PT_STATIC
    return ".";
#else
    const struct passwd *user = getpwuid(getuid());
    return user ? user->pw_dir : ".";
#endif
}

static const char *home_folder(void)
{
    const char *home = getenv("HOME");
    return home && *home ? home : home_of_account();
}

static void append_folder(pt_buffer *path, const char *variable, const char *under_home)
{
    const char *chosen = getenv(variable);
    if (chosen && *chosen) {
        pt_buffer_printf(path, "%s/posetty/", chosen);
        return;
    }
    pt_buffer_printf(path, "%s/%s/posetty/", home_folder(), under_home);
}

void pt_state_folder(pt_buffer *path)
{
    append_folder(path, "XDG_STATE_HOME", ".local/state");
}

void pt_config_folder(pt_buffer *path)
{
    append_folder(path, "XDG_CONFIG_HOME", ".config");
}

pt_status pt_state_folder_make(pt_error *error)
{
    pt_buffer path = {0};
    pt_state_folder(&path);
    const char *folder = pt_buffer_text(&path);
    const pt_status status = path.failed ? pt_fail_memory(error) : pt_file_make_folders(folder, error);
    if (status == PT_OK) {
        /* Some file systems have no modes, and a journal there is still better than none. */
        chmod(folder, 0700);
    }
    pt_buffer_release(&path);
    return status;
}

void pt_path_expand_home(const char *path, pt_buffer *expanded)
{
    const bool is_in_home = strncmp(path, "~/", 2) == 0;
    pt_buffer_printf(expanded, "%s%s", is_in_home ? home_folder() : "", path + is_in_home);
}

const char *pt_path_canonical(const char *path)
{
    pt_buffer absolute = {0};
    char *resolved = realpath(path, NULL);
    if (resolved) {
        pt_buffer_append_text(&absolute, resolved);
    } else {
        const char *slash = strrchr(path, '/');
        const char *name = slash ? slash + 1 : path;
        pt_buffer_printf(&absolute, "%.*s.", (int)(name - path), path);
        resolved = realpath(pt_buffer_text(&absolute), NULL);
        pt_buffer_clear(&absolute);
        pt_buffer_printf(&absolute, "%s%s%s", resolved ? resolved : "", resolved ? "/" : "",
                         resolved ? name : path);
    }
    const char *block = absolute.failed ? NULL : pt_block_from_text(pt_buffer_text(&absolute));
    free(resolved);
    pt_buffer_release(&absolute);
    return block;
}
