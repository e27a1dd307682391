/* The table of file formats. Opening, exporting and every list of formats in a message go by it. */
#ifndef PT_IO_FORMATS_H
#define PT_IO_FORMATS_H

#include "io/common/export_request.h"
#include "io/common/source.h"

/* What a file that posetty writes in a format holds. */
typedef enum pt_format_content {
    PT_HOLDS_MODEL,      /* meshes, rigs and all actions */
    PT_HOLDS_DOCUMENT,   /* everything, settings included. Its rigs are opened as they were saved */
    PT_HOLDS_MOTION,     /* the frames of one action, and no mesh */
    PT_HOLDS_POSED_MESH, /* the meshes at one moment */
    PT_HOLDS_ARRAYS,     /* motions with no body; they are read, and never written */
} pt_format_content;

enum { PT_MAX_SUFFIXES = 4 };

/* Ends of file names, in lower case. Unused entries are NULL. */
typedef const char *pt_suffixes[PT_MAX_SUFFIXES];

typedef struct pt_format {
    const char *name; /* in messages */
    pt_format_content content;
    bool is_binary; /* a file that `recognise` accepts is never taken for UTF-16 text */

    /* Reading. A format has either `read_model` or `read_document`. The caller of `read_model` releases the
     * model, also on failure. */
    pt_suffixes read_suffixes;
    bool (*recognise)(const pt_source *source); /* by its bytes */
    pt_status (*read_model)(const pt_source *source, pt_model *model, pt_error *error);
    pt_status (*read_document)(const pt_source *source, const pt_document **document, pt_error *error);

    /* Files that only accompany a model, and what a user who opens such a file should open instead. */
    pt_suffixes sidecar_suffixes;
    const char *main_file;

    /* Writing, which is optional. */
    pt_suffixes write_suffixes;
    pt_status (*write)(const pt_document *document, const pt_export_request *request, pt_buffer *bytes,
                       pt_error *error);

    /* Where an output holds its checksum: see io/common/output_checksum.h. The default is no checksum, so
     * every file that an export replaces is kept as a backup. */
    pt_output_kind output_kind;
} pt_format;

/* By the file's bytes or, failing that, by its name, so that the right reader says what is wrong. NULL if
 * neither fits a format. */
const pt_format *pt_format_to_read(const pt_source *source);

/* By the path's suffix. NULL if no format fits. */
const pt_format *pt_format_to_write(const char *path);
const pt_format *pt_format_of_sidecar(const char *path);

/* Whether the path has the suffix of a format that can be read. */
bool pt_has_model_extension(const char *path);

/* Whether the path has the suffix of a motion array. */
bool pt_has_array_extension(const char *path);

/* A list for a message, as in "a, b or c". */
typedef struct pt_format_list {
    char text[200];
} pt_format_list;

pt_format_list pt_readable_formats(void);
pt_format_list pt_writable_extensions(void);

#endif
