#include "api/scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/host_state_guard.h"

static posetty_status public_status(pt_status status)
{
    switch (status) {
    case PT_OK:
        return POSETTY_OK;
    case PT_IO:
        return POSETTY_IO;
    case PT_NO_MEMORY:
        return POSETTY_NO_MEMORY;
    case PT_UNSUPPORTED:
        return POSETTY_UNSUPPORTED;
    default:
        return POSETTY_BAD_INPUT;
    }
}

posetty_status pt_api_report(pt_status status, const pt_error *cause, posetty_error *error)
{
    const posetty_status kind = public_status(status);
    if (status != PT_OK && error) {
        error->status = kind;
        snprintf(error->message, sizeof error->message, "%s", cause->message);
    }
    return kind;
}

posetty_status pt_api_refuse(const char *message, posetty_error *error)
{
    pt_error cause;
    return pt_api_report(pt_fail(&cause, PT_BAD_INPUT, "%s", message), &cause, error);
}

static void append_line(void *buffer, const char *line)
{
    pt_buffer_printf(buffer, "%s\n", line);
}

pt_reporter pt_api_line_reporter(pt_buffer *lines)
{
    return (pt_reporter){append_line, lines};
}

posetty_status pt_api_call(posetty_scene *scene, pt_api_text_call *call, const char *text,
                           const void *context, posetty_error *error)
{
    if (!scene || !text) {
        return pt_api_refuse(scene ? "the path or the commands are NULL" : "the scene is NULL", error);
    }
    char *own = strdup(text); /* the text may be the scene's own output, which is cleared next */
    pt_buffer_clear(&scene->output);
    pt_buffer_clear(&scene->warnings);
    pt_error cause;
    pt_host_state_guard guard;
    const bool has_entered = own && pt_host_state_guard_enter(&guard);
    pt_status status = has_entered ? call(scene, own, context, &cause) : pt_fail_memory(&cause);
    if (has_entered) {
        pt_host_state_guard_leave(&guard);
    }
    free(own);
    if (status == PT_OK) {
        status = pt_buffer_check(&scene->output, &cause);
    }
    return pt_api_report(status, &cause, error);
}
