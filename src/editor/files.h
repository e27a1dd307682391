/* Opening, importing, recovering, saving and exporting. */
#ifndef PT_EDITOR_FILES_H
#define PT_EDITOR_FILES_H

#include "editor/editor.h"

/* Opens a model or a document in place of the current document. */
pt_status pt_editor_open_file(pt_editor *editor, const char *path, pt_error *error);

/* Merges a later file into a document: its actions, for `object`, or its objects. */
pt_status pt_import_file(const char *path, const pt_load_options *options, const pt_document **document,
                         int object, pt_error *error);

/* As pt_import_file, for bytes that are already in memory. */
pt_status pt_import_source(const pt_source *source, const pt_document **document, int object,
                           pt_error *error);

/* For an object that has just been given a motion: warns if the object has meshes and none follows a joint.
 */
void pt_warn_of_unbound_meshes(const pt_object *object, const pt_reporter *warnings);

/* Reads the journal that pt_journal_find chooses for a file, passing over the journals of `own`, and warns if
 * the file has more journals. */
pt_status pt_recover_journal(const char *file, const pt_open_documents *own, const pt_load_options *options,
                             const pt_document **document, pt_journal_search *found, pt_error *error);

/* Opens the journal that an earlier poser left of the current file. */
pt_status pt_editor_recover(pt_editor *editor, pt_error *error);

/* Deletes the newest journal that an earlier poser left of the current file. */
pt_status pt_editor_discard_recoverable(pt_editor *editor, pt_error *error);

/* Only a plain save builds on what the document's own file holds. A forced save, or an export to that file,
 * replaces the file as it would any other document. */
typedef enum pt_write_mode { PT_WRITE_SAVE, PT_WRITE_FORCED_SAVE, PT_WRITE_EXPORT } pt_write_mode;

/* pt_editor_export, which also tells the user and records the document as saved. */
pt_status pt_editor_write_file(pt_editor *editor, const char *path, pt_write_mode mode, pt_error *error);

/* Writes the document in the format that the path's extension names. See pt_destination for `last_seen`. */
pt_status pt_editor_export(const pt_editor *editor, const char *path, pt_file_version last_seen,
                           pt_error *error);

static inline pt_destination pt_editor_destination(const pt_editor *editor, const char *path,
                                                   pt_output_kind kind)
{
    return (pt_destination){path, kind, editor->load.guard, editor->load.warnings, PT_NO_FILE};
}

#endif
