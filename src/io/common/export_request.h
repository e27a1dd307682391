/* What the writer of every format is given. */
#ifndef PT_IO_COMMON_EXPORT_REQUEST_H
#define PT_IO_COMMON_EXPORT_REQUEST_H

#include "base/progress.h"
#include "io/common/export_sidecars.h"
#include "model/document.h"
#include "raster/draw_list.h"

typedef struct pt_export_request {
    const char *path; /* its extension chooses the format */
    float time;       /* of the pose, in seconds */
    double fps;       /* for a format that has frames; 0 for the motion's own rate */
    pt_reporter warnings;
    int object; /* for a format that holds only one object */
    const pt_overwrite_guard *guard;
    pt_file_version last_seen; /* see pt_destination */
    pt_progress progress;      /* a writer advances it, and pt_export finishes it */

    /* Finds the camera at each of a block of times, as the document plays. If NULL, no camera is written. */
    pt_status (*track_camera)(const pt_document *document, const float *times, pt_camera *cameras,
                              pt_error *error);

    /* Set by pt_export: a writer adds the files that go beside the main file. NULL for a pipe or a device. */
    pt_export_sidecars *sidecars;
} pt_export_request;

#endif
