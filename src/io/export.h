/* Writing a document to a file of any format. */
#ifndef PT_IO_EXPORT_H
#define PT_IO_EXPORT_H

#include "io/common/export_request.h"

/* Fails unless the path's extension names a format that can be written. */
pt_status pt_export_check_path(const char *path, pt_error *error);

/* The file is replaced whole or not at all, by the rule of io/common/overwrite_guard.h. */
pt_status pt_export(const pt_document *document, const pt_export_request *request, pt_error *error);

#endif
