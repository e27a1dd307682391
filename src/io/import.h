/* Opening a file of any format as a document. */
#ifndef PT_IO_IMPORT_H
#define PT_IO_IMPORT_H

#include "io/common/source.h"

#define PT_MANNEQUIN "@mannequin"

/* A new block: the canonical name of a file or a built-in model, however its path is written. NULL if memory
 * runs out. */
const char *pt_source_name(const char *path);

/* A model gives a document of one object, named after the file. PT_MANNEQUIN and the props of
 * io/builtin/props.h are built in. Errors start with the path. */
pt_status pt_load(const char *path, const pt_load_options *options, const pt_document **document,
                  pt_error *error);

/* As pt_load, for a file whose actions are wanted for another character. A motion array stays on its own
 * skeleton, where pt_load would put it on the mannequin. */
pt_status pt_load_motion(const char *path, const pt_load_options *options, const pt_document **document,
                         pt_error *error);

/* As pt_load, for bytes that are already in memory. */
pt_status pt_load_source(const pt_source *source, const pt_document **document, pt_error *error);

#endif
