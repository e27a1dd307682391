#include "io/common/overwrite_guard.h"

#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/block.h"
#include "base/text.h"
#include "io/common/backup.h"
#include "io/common/output_checksum.h"
#include "os/stop_signals.h"
#include "os/user_folders.h"

enum { LOCK_TRIES = 250, MICROSECONDS_PER_TRY = 2000 };

static const pt_block_type inputs_type = PT_BLOCK_TYPE(pt_input_file, offsetof(pt_input_file, path));

void pt_overwrite_guard_release(pt_overwrite_guard *guard)
{
    pt_block_release(guard->inputs);
    *guard = (pt_overwrite_guard){0};
}

pt_status pt_overwrite_guard_add_input(pt_overwrite_guard *guard, const char *path, pt_input_use use,
                                       pt_error *error)
{
    if (!guard) {
        return PT_OK;
    }
    const int count = pt_count(guard->inputs);
    const char *canonical = pt_path_canonical(path);
    pt_input_file *inputs = canonical ? pt_block_resize(guard->inputs, &inputs_type, count + 1) : NULL;
    if (!inputs) {
        pt_block_release(canonical);
        return pt_fail_memory(error);
    }
    inputs[count] = (pt_input_file){canonical, pt_file_version_of(path), use};
    guard->inputs = inputs;
    return PT_OK;
}

/* An opened file counts only until it is replaced. A needed file counts for as long as it has its path. */
static bool is_input(const pt_overwrite_guard *guard, const char *canonical, pt_file_version version,
                     pt_input_use use)
{
    for (int i = 0; guard && i < pt_count(guard->inputs); i++) {
        const pt_input_file *input = &guard->inputs[i];
        if (input->use == use &&
            (input->version == version || (use == PT_INPUT_NEEDED && strcmp(input->path, canonical) == 0))) {
            return true;
        }
    }
    return false;
}

static pt_status apply_rule_to_file(const pt_destination *destination, const char *canonical,
                                    bool *needs_backup, pt_error *error)
{
    const char *path = destination->path;
    const pt_file_version version = pt_file_version_of(path);
    if (is_input(destination->guard, canonical, version, PT_INPUT_NEEDED)) {
        return pt_fail(error, PT_BAD_INPUT, "%s: it is one of the inputs; write to another name or folder",
                       path);
    }
    if (destination->last_seen == version) {
        return PT_OK;
    }
    if (destination->last_seen != PT_NO_FILE) {
        return pt_fail(
            error, PT_BAD_INPUT,
            "%s has changed on disk; save under another name, or `w!` replaces it and keeps a backup", path);
    }
    const bool was_opened = is_input(destination->guard, canonical, version, PT_INPUT_OPENED);
    const pt_output_kind kind = destination->kind;
    if (!pt_output_has_required_content(path, kind) && !(was_opened && pt_text_ends_with(path, ".json"))) {
        return pt_fail(error, PT_BAD_INPUT, "%s: the file there is not %s; write to another name", path,
                       pt_output_required_content(kind));
    }
    if (needs_backup) {
        *needs_backup = was_opened || !pt_output_checksum_matches(path, kind);
    }
    return PT_OK;
}

/* `needs_backup` starts false. It may be NULL, which saves reading the whole file. */
static pt_status apply_rule(const pt_destination *destination, bool *needs_backup, pt_error *error)
{
    struct stat info;
    if (strcmp(destination->path, "-") == 0 || stat(destination->path, &info) != 0 ||
        !S_ISREG(info.st_mode) || info.st_size == 0) {
        return PT_OK;
    }
    const char *canonical = pt_path_canonical(destination->path);
    const pt_status status =
        canonical ? apply_rule_to_file(destination, canonical, needs_backup, error) : pt_fail_memory(error);
    pt_block_release(canonical);
    return status;
}

pt_status pt_destination_check(const pt_destination *destination, pt_error *error)
{
    return apply_rule(destination, NULL, error);
}

pt_status pt_destination_open(const pt_destination *destination, pt_output_file *output, pt_error *error)
{
    const pt_status status = pt_destination_check(destination, error);
    return status == PT_OK ? pt_output_file_open(output, destination->path, error) : status;
}

/* Of two documents that are saved at once, the second must see the first. A lock that is held for long is
 * some other program's, and is not waited for. Negative if the folder cannot be opened. */
static int lock_folder_of(const char *path)
{
    char *name = strdup(path);
    const int folder = name ? open(dirname(name), O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    free(name);
    for (int tried = 0; folder >= 0 && tried < LOCK_TRIES; tried++) {
        if (flock(folder, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) {
            break;
        }
        usleep(MICROSECONDS_PER_TRY);
    }
    return folder;
}

static pt_status replace(const pt_destination *destination, pt_output_file *output, pt_error *error)
{
    pt_buffer backup = {0};
    bool needs_backup = false;
    pt_status status = pt_output_checksum_write(output, destination->kind, error);
    if (status == PT_OK) {
        status = apply_rule(destination, &needs_backup, error);
    }
    if (status == PT_OK && needs_backup) {
        status = pt_backup_make(output, &backup, error);
    }
    status = pt_output_file_close(output, status, error);
    if (status == PT_OK && backup.size > 0) {
        pt_report(&destination->warnings, "replaced %s; the old one is now %s", destination->path,
                  pt_buffer_text(&backup));
    }
    pt_buffer_release(&backup);
    return status;
}

/* Syncing the folder makes the new name last. Not every file system can, and the file is whole either way. */
static pt_status replace_document(const pt_destination *destination, pt_output_file *output, pt_error *error)
{
    if (fsync(output->descriptor) != 0 && errno != EINVAL) {
        return pt_output_file_close(output, pt_file_fail(error, output->name, "write"), error);
    }
    const int folder = lock_folder_of(output->path);
    const pt_status status = replace(destination, output, error);
    if (folder >= 0) {
        flock(folder, LOCK_UN);
        fsync(folder);
        close(folder);
    }
    return status;
}

pt_status pt_destination_close(const pt_destination *destination, pt_output_file *output, pt_status so_far,
                               pt_error *error)
{
    if (so_far != PT_OK || !output->path) {
        return pt_output_file_close(output, so_far, error);
    }
    return destination->kind == PT_OUTPUT_DOCUMENT ? replace_document(destination, output, error)
                                                   : replace(destination, output, error);
}

/* Signals are held, since the file may have a temporary name. They are not held for a pipe, which may never
 * be read. */
pt_status pt_destination_write(const pt_destination *destination, const pt_buffer *contents, pt_error *error)
{
    pt_output_file output;
    if (pt_buffer_check(contents, error) != PT_OK ||
        pt_destination_open(destination, &output, error) != PT_OK) {
        return error->status;
    }
    const sigset_t signals = pt_stop_signals_block();
    if (!output.path) {
        pt_stop_signals_restore(&signals);
    }
    pt_status status = pt_output_file_write(&output, contents->bytes, contents->size, error);
    status = pt_destination_close(destination, &output, status, error);
    pt_stop_signals_restore(&signals);
    return status;
}

bool pt_destination_remove(const pt_destination *destination)
{
    pt_error ignored;
    bool needs_backup = false;
    return pt_output_checksum_matches(destination->path, destination->kind) &&
           apply_rule(destination, &needs_backup, &ignored) == PT_OK && !needs_backup &&
           unlink(destination->path) == 0;
}
