/* Writing a document out as a model file. */
#ifndef PT_EXPORT_H
#define PT_EXPORT_H

#include "scene/document.h"

/* Fails unless the path's extension names a format that can be written. */
pt_status pt_export_check_path(const char *path, pt_error *error);

pt_status pt_export(const pt_document *document, float time, const char *path, pt_error *error);

#endif
