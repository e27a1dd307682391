#include "io/export.h"

#include <sys/stat.h>

#include "io/formats.h"

pt_status pt_export_check_path(const char *path, pt_error *error)
{
    return pt_format_to_write(path) ? PT_OK
                                    : pt_fail(error, PT_BAD_USAGE, "%s: the name must end in %s", path,
                                              pt_writable_extensions().text);
}

static bool is_pipe_or_device(const char *path)
{
    struct stat file;
    return stat(path, &file) == 0 && !S_ISREG(file.st_mode);
}

pt_status pt_export(const pt_document *document, const pt_export_request *request, pt_error *error)
{
    const pt_format *format = pt_format_to_write(request->path);
    if (!format) {
        return pt_export_check_path(request->path, error);
    }
    const pt_destination destination = {request->path, format->output_kind, request->guard, request->warnings,
                                        request->last_seen};
    if (pt_destination_check(&destination, error) != PT_OK) {
        return error->status;
    }
    pt_buffer bytes = {0};
    pt_export_sidecars sidecars = {0};
    pt_export_request with_sidecars = *request;
    with_sidecars.sidecars = is_pipe_or_device(request->path) ? NULL : &sidecars;
    pt_status status = format->write(document, &with_sidecars, &bytes, error);
    pt_progress_finish(&request->progress);
    if (status != PT_OK) {
        pt_error_locate(error, "%s", request->path);
    } else if (pt_buffer_check(&bytes, error) != PT_OK ||
               pt_export_sidecars_write(&sidecars, &destination, error) != PT_OK) {
        status = error->status;
    } else {
        status = pt_destination_write(&destination, &bytes, error);
    }
    pt_export_sidecars_release(&sidecars);
    pt_buffer_release(&bytes);
    return status;
}
