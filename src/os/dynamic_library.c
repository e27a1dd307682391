#include "os/dynamic_library.h"

#include <dlfcn.h>
#include <string.h>

/* A static program cannot safely load the machine's libraries. */
static void *open_library(const char *library)
{
#ifdef PT_STATIC
    (void)library;
    return NULL;
#else
    return dlopen(library, RTLD_LAZY | RTLD_LOCAL);
#endif
}

bool pt_dynamic_library_is_installed(const char *library)
{
    return open_library(library) != NULL;
}

pt_status pt_dynamic_library_function(const char *library, const char *name, void *pointer, pt_error *error)
{
    void *handle = open_library(library);
    const void *function = handle ? dlsym(handle, name) : NULL;
    if (!function) {
        const char *why = dlerror();
        return pt_fail(error, PT_UNSUPPORTED, "this file needs %s, which is not installed: %s", library,
                       why ? why : name);
    }
    memcpy(pointer, (const void *)&function, sizeof function);
    return PT_OK;
}

pt_status pt_fail_built_without(const char *what, const char *package, pt_error *error)
{
#ifdef PT_STATIC
    return pt_fail(error, PT_UNSUPPORTED,
                   "%s is not in the static posetty; a build with %s can `export` the file as a GLB", what,
                   package);
#else
    return pt_fail(error, PT_UNSUPPORTED, "%s is not in this build of posetty: install %s and build again",
                   what, package);
#endif
}
