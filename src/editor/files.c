#include "editor/files.h"

#include <string.h>
#include <unistd.h>

#include "humanoid/bone_map.h"
#include "io/export.h"
#include "ops/merge.h"
#include "ops/retarget/face_match.h"
#include "os/user_folders.h"
#include "render/shot.h"

pt_status pt_editor_open_file(pt_editor *editor, const char *path, pt_error *error)
{
    const pt_document *opened = NULL;
    if (pt_load(path, &editor->load, &opened, error) != PT_OK) {
        return error->status;
    }
    const bool has_unsaved_edits = pt_open_documents_have_unsaved_edits(&editor->open_documents);
    const pt_status status = pt_editor_open(editor, opened, NULL, error);
    if (status == PT_OK) {
        const bool is_motion = pt_count(opened->objects[0].bindings) == 0 && pt_count(opened->actions) > 0;
        pt_report(&editor->hooks.notices, "Opened %s%s%s", path,
                  has_unsaved_edits ? "; undo goes back to the unsaved work" : "",
                  is_motion ? ". To put it on your character, undo and :retarget it" : "");
    }
    pt_block_release(opened);
    return status;
}

/* A download that was meant as a clip may carry another character's mesh. */
static void warn_of_second_character(const pt_document *before, int object, const pt_document *added,
                                     const char *path, const pt_reporter *warnings)
{
    const pt_object *character = &before->objects[object];
    const bool has_clip = pt_count(added->actions) > 0 && !added->view_state.given &&
                          pt_action_moves(&added->actions[pt_actions_first_moving(added->actions)]);
    if (has_clip && character->action == PT_NO_ACTION && pt_count(character->bindings) > 0 &&
        pt_armature_is_humanoid(character->armature) && pt_armature_is_humanoid(added->objects[0].armature)) {
        pt_report(warnings,
                  "%s has a mesh on another skeleton, so it is a second character; to put only its motion on "
                  "\"%s\", give it to the `retarget` command instead",
                  path, character->name);
    }
}

void pt_warn_of_unbound_meshes(const pt_object *object, const pt_reporter *warnings)
{
    const pt_bone *bones = object->armature->bones;
    bool is_bound = false;
    for (int bone = 0; bone < pt_count(bones); bone++) {
        is_bound |= bones[bone].was_weighted;
    }
    if (!is_bound && pt_count(object->bindings) > 0 && pt_armature_joint_count(object->armature) > 0) {
        pt_report(warnings,
                  "no mesh of \"%s\" has weights or hangs from a joint, so only its skeleton moves; "
                  "`autoweight` binds the meshes",
                  object->name);
    }
}

/* Takes over the reference to `added`. */
static pt_status merge_file(const char *path, const pt_load_options *options, const pt_document *added,
                            const pt_document **document, int object, pt_error *error)
{
    const pt_object *first = &(*document)->objects[object];
    if (pt_count(first->bindings) == 0 && pt_count(added->objects[0].bindings) > 0 &&
        pt_count((*document)->actions) > 0) {
        pt_report(&options->warnings, "%s has no mesh; name %s first to play the motion on it", first->name,
                  path);
    }
    const pt_document *before = pt_block_retain(*document);
    const pt_status status = pt_document_merge(document, object, added, error);
    if (status != PT_OK) {
        pt_error_locate(error, "%s", path);
    } else if (pt_count((*document)->objects) > pt_count(before->objects)) {
        warn_of_second_character(before, object, added, path, &options->warnings);
    } else {
        pt_warn_of_unbound_meshes(&(*document)->objects[object], &options->warnings);
        pt_warn_of_unmatched_face(added->actions, pt_count(added->actions), added->objects[0].bindings,
                                  &(*document)->objects[object], &options->warnings);
    }
    pt_block_release(before);
    pt_block_release(added);
    return status;
}

pt_status pt_import_file(const char *path, const pt_load_options *options, const pt_document **document,
                         int object, pt_error *error)
{
    const pt_document *added = NULL;
    return pt_load_motion(path, options, &added, error) == PT_OK
               ? merge_file(path, options, added, document, object, error)
               : error->status;
}

pt_status pt_import_source(const pt_source *source, const pt_document **document, int object, pt_error *error)
{
    pt_load_options options = *source->options;
    options.arrays.stays_bare = true;
    const pt_source bare = {source->path, source->bytes, source->size, &options};
    const pt_document *added = NULL;
    return pt_load_source(&bare, &added, error) == PT_OK
               ? merge_file(source->path, &options, added, document, object, error)
               : error->status;
}

pt_status pt_recover_journal(const char *file, const pt_open_documents *own, const pt_load_options *options,
                             const pt_document **document, pt_journal_search *found, pt_error *error)
{
    const char *canonical = pt_source_name(file);
    if (!canonical) {
        return pt_fail_memory(error);
    }
    *found = pt_open_documents_find_other_journals(own, canonical);
    pt_status status = found->count
                           ? pt_load(found->path, options, document, error)
                           : pt_fail(error, PT_BAD_INPUT, "%s: it has no unsaved edits to recover", file);
    if (status == PT_OK) {
        status = pt_document_set_path(document, canonical, error);
    }
    if (status == PT_OK) {
        status = pt_overwrite_guard_add_input(options->guard, canonical, PT_INPUT_OPENED, error);
    }
    if (status == PT_OK && found->is_outdated) {
        pt_report(&options->warnings, "%s has changed since these edits began, and they lack that change",
                  file);
    }
    if (status == PT_OK && found->count > 1) {
        pt_report(&options->warnings,
                  "%s has %d journals; this is %s, and the others beside it open as documents", file,
                  found->count, found->path);
    }
    pt_block_release(canonical);
    return status;
}

pt_status pt_editor_recover(pt_editor *editor, pt_error *error)
{
    const pt_document *recovered = NULL;
    pt_journal_search found;
    pt_status status = pt_recover_journal(editor->document->path, &editor->open_documents, &editor->load,
                                          &recovered, &found, error);
    if (status == PT_OK) {
        status = pt_editor_open(editor, recovered, &found, error);
    }
    if (status == PT_OK) {
        pt_report(&editor->hooks.notices, "Recovered the unsaved edits");
    }
    pt_block_release(recovered);
    return status;
}

pt_status pt_editor_discard_recoverable(pt_editor *editor, pt_error *error)
{
    const pt_journal_search found =
        pt_open_documents_find_other_journals(&editor->open_documents, editor->document->path);
    if (found.count == 0 || found.in_use || unlink(found.path) != 0) {
        return pt_fail(error, PT_BAD_INPUT, "no earlier poser has left unsaved edits of this file");
    }
    pt_report(&editor->hooks.notices, "Discarded them%s", found.count > 1 ? "; there are more" : "");
    return PT_OK;
}

/* The version of the document's own file that `save` may replace with no backup. There is none if the file
 * holds unkeyed edits that have since been dropped. */
static pt_file_version replaceable_version(const pt_open_document *opened, const char *path)
{
    const pt_file_version base = pt_open_document_base_version(opened);
    return opened->has_dropped_saved_edits && base == pt_file_version_of(path) ? PT_NO_FILE : base;
}

pt_status pt_editor_write_file(pt_editor *editor, const char *path, pt_write_mode mode, pt_error *error)
{
    pt_open_document *opened = pt_editor_sync_open_document(editor);
    const char *canonical = pt_path_canonical(path);
    if (!canonical) {
        return pt_fail_memory(error);
    }
    const char *own_path = pt_open_document_save_path(opened);
    const bool is_own_file = own_path && strcmp(own_path, canonical) == 0;
    const pt_file_version last_seen =
        is_own_file && mode == PT_WRITE_SAVE ? replaceable_version(opened, path) : PT_NO_FILE;

    /* The notice comes first, so that a warning about a backup is what stays on the screen. */
    pt_report(&editor->hooks.notices, "%s %s", mode == PT_WRITE_EXPORT ? "Wrote" : "Saved", path);
    const pt_status status = pt_editor_export(editor, path, last_seen, error);
    if (status == PT_OK && (is_own_file || mode != PT_WRITE_EXPORT)) {
        pt_open_document_mark_saved(opened, pt_block_retain(canonical));
    }
    pt_block_release(canonical);
    return status;
}

pt_status pt_editor_export(const pt_editor *editor, const char *path, pt_file_version last_seen,
                           pt_error *error)
{
    const pt_view_state view_state = pt_editor_view_state(editor);
    const pt_document *marked = pt_document_with_view_state(editor->document, &view_state);
    const double fps = editor->document->settings.fps_is_given ? editor->document->settings.fps : 0;
    const pt_export_request request = {
        .path = path,
        .time = editor->time,
        .fps = fps,
        .warnings = editor->load.warnings,
        .object = editor->selection.object,
        .guard = editor->load.guard,
        .last_seen = last_seen,
        .progress = editor->hooks.progress,
        .track_camera = pt_shot_track_camera,
    };
    const pt_status status = marked ? pt_export(marked, &request, error) : pt_fail_memory(error);
    pt_block_release(marked);
    return status;
}
