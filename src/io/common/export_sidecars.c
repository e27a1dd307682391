#include "io/common/export_sidecars.h"

#include "base/block.h"

typedef struct pt_export_sidecar {
    const char *path; /* link */
    pt_output_kind kind;
    pt_buffer contents;
} pt_export_sidecar;

static const pt_block_type files_type = PT_BLOCK_TYPE(pt_export_sidecar, offsetof(pt_export_sidecar, path));

const char *pt_export_sidecars_add(pt_export_sidecars *sidecars, pt_buffer *path, pt_output_kind kind,
                                   pt_buffer *contents)
{
    const char *text = pt_buffer_text(path);
    const int count = pt_count(sidecars->files);
    for (int i = 0; i < count; i++) {
        if (strcmp(sidecars->files[i].path, text) == 0) {
            pt_buffer_release(contents);
            return sidecars->files[i].path;
        }
    }
    const char *own_path = path->failed || contents->failed ? NULL : pt_block_from_text(text);
    pt_export_sidecar *files = own_path ? pt_block_resize(sidecars->files, &files_type, count + 1) : NULL;
    if (!files) {
        pt_block_release(own_path);
        pt_buffer_release(contents);
        return NULL;
    }
    files[count] = (pt_export_sidecar){own_path, kind, *contents};
    sidecars->files = files;
    *contents = (pt_buffer){0};
    return own_path;
}

static bool is_on_disk(const pt_export_sidecar *file)
{
    pt_buffer stored = {0};
    pt_file_read_head(file->path, file->contents.size + 1, &stored);
    const bool is_same = stored.size > 0 && stored.size == file->contents.size &&
                         memcmp(stored.bytes, file->contents.bytes, stored.size) == 0;
    pt_buffer_release(&stored);
    return is_same;
}

static pt_destination destination_of(const pt_export_sidecar *file, const pt_destination *main_file)
{
    return (pt_destination){file->path, file->kind, main_file->guard, main_file->warnings, PT_NO_FILE};
}

pt_status pt_export_sidecars_write(const pt_export_sidecars *sidecars, const pt_destination *main_file,
                                   pt_error *error)
{
    const pt_export_sidecar *files = sidecars->files;
    for (int i = 0; i < pt_count(files); i++) {
        const pt_destination destination = destination_of(&files[i], main_file);
        if (pt_destination_check(&destination, error) != PT_OK && !is_on_disk(&files[i])) {
            return error->status;
        }
    }
    for (int i = 0; i < pt_count(files); i++) {
        const pt_destination destination = destination_of(&files[i], main_file);
        if (!is_on_disk(&files[i]) &&
            pt_destination_write(&destination, &files[i].contents, error) != PT_OK) {
            return error->status;
        }
    }
    return PT_OK;
}

void pt_export_sidecars_release(pt_export_sidecars *sidecars)
{
    for (int i = 0; i < pt_count(sidecars->files); i++) {
        pt_buffer_release(&sidecars->files[i].contents);
    }
    pt_block_release(sidecars->files);
    sidecars->files = NULL;
}
