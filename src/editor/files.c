#include "editor/files.h"

#include "humanoid/bone_map.h"
#include "ops/merge.h"
#include "os/user_folders.h"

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

pt_status pt_import_file(const char *path, const pt_load_options *options, const pt_document **document,
                         int object, pt_error *error)
{
    const pt_document *added = NULL;
    if (pt_load(path, options, &added, error) != PT_OK) {
        return error->status;
    }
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
    }
    pt_block_release(before);
    pt_block_release(added);
    return status;
}

pt_status pt_recover_journal(const char *file, const pt_open_documents *own, const pt_load_options *options,
                             const pt_document **document, pt_journal_search *found, pt_error *error)
{
    const char *whole = pt_source_name(file);
    if (!whole) {
        return pt_fail_memory(error);
    }
    *found = pt_open_documents_find_other_journals(own, whole);
    pt_status status = found->count
                           ? pt_load(found->path, options, document, error)
                           : pt_fail(error, PT_BAD_INPUT, "%s: it has no unsaved edits to recover", file);
    if (status == PT_OK) {
        status = pt_document_set_path(document, whole, error);
    }
    if (status == PT_OK) {
        status = pt_overwrite_guard_add_input(options->guard, whole, PT_INPUT_OPENED, error);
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
    pt_block_release(whole);
    return status;
}
