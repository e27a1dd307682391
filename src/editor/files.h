/* The ways besides pt_load in which a file comes in, for the command line and for commands alike. */
#ifndef PT_EDITOR_FILES_H
#define PT_EDITOR_FILES_H

#include "editor/editor.h"

/* For an object that has just been given a motion: warns if it has meshes and none follows a joint. */
void pt_warn_of_unbound_meshes(const pt_object *object, const pt_reporter *warnings);

/* Merges a later file into a document. */
pt_status pt_import_file(const char *path, const pt_load_options *options, const pt_document **document,
                         int object, pt_error *error);

/* Reads the journal that pt_journal_find chooses for a file, and warns if there are others. */
pt_status pt_recover_journal(const char *file, const pt_open_documents *own, const pt_load_options *options,
                             const pt_document **document, pt_journal_search *found, pt_error *error);

#endif
