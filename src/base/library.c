#include "base/library.h"

#include <dlfcn.h>
#include <string.h>

pt_status pt_library_function(const char *library, const char *name, void *pointer, pt_error *error)
{
    void *handle = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
    const void *function = handle ? dlsym(handle, name) : NULL;
    if (!function) {
        const char *why = dlerror();
        return pt_fail(error, PT_IO, "this file needs %s, which `make setup` installs: %s", library,
                       why ? why : name);
    }
    memcpy(pointer, (const void *)&function, sizeof function);
    return PT_OK;
}
