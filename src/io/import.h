/* The one way from a file to a document. */
#ifndef PT_IO_IMPORT_H
#define PT_IO_IMPORT_H

#include "io/common/overwrite_guard.h"
#include "model/document.h"

#define PT_MANNEQUIN "@mannequin"

typedef enum pt_up_axis { PT_UP_AUTO, PT_UP_Y, PT_UP_Z } pt_up_axis;

#define PT_UP_AXIS_NAMES "auto|y|z"

/* A zeroed one is the default. */
typedef struct pt_load_options {
    pt_up_axis up;
    bool outside_buffers; /* lets a model read files outside its own folder */
    pt_reporter warnings;
    pt_overwrite_guard *guard; /* is told of each file that is read; may be NULL */
    const char *model_path;    /* while a file that a model names is the source, that model's; else NULL */
} pt_load_options;

/* A file's bytes, as a reader gets them. */
typedef struct pt_source {
    const char *path;
    const uint8_t *bytes;
    size_t size;
    const pt_load_options *options;
} pt_source;

/* A block of the one name that a file has however its path is written. NULL if memory runs out. */
const char *pt_source_name(const char *path);

/* A block of its name without its folder and extension, made printable. NULL if memory runs out. */
char *pt_source_stem(const char *path);

bool pt_has_model_extension(const char *path);

/* Where every reader of models ends: checks what it has found, and names it after the file. */
pt_status pt_source_document(const pt_source *source, pt_model *model, const pt_document **document,
                             pt_error *error);

/* A model gives a document of one object, named after the file. PT_MANNEQUIN and the props of
 * io/builtin/props.h are built in. Errors start with the path. */
pt_status pt_load(const char *path, const pt_load_options *options, const pt_document **document,
                  pt_error *error);
pt_status pt_load_source(const pt_source *source, const pt_document **document, pt_error *error);

#endif
