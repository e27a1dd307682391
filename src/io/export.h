/* Writing a document out, whole or as a model file. */
#ifndef PT_IO_EXPORT_H
#define PT_IO_EXPORT_H

#include "base/progress.h"
#include "io/common/overwrite_guard.h"
#include "model/document.h"

typedef struct pt_export_request {
    const char *path; /* its extension chooses the format */
    float time;       /* of the pose, in seconds */
    double fps;       /* of a format that has frames; 0 for the motion's own rate */
    pt_reporter warnings;
    int object; /* of a format that holds only one */
    const pt_overwrite_guard *guard;
    pt_file_version last_seen; /* see pt_destination */
    pt_progress progress;
} pt_export_request;

/* Fails unless the path's extension names a format that can be written. */
pt_status pt_export_check_path(const char *path, pt_error *error);

/* The file is replaced whole or not at all, by the rule of io/common/overwrite_guard.h. */
pt_status pt_export(const pt_document *document, const pt_export_request *request, pt_error *error);

#endif
