#include "io/arrays/data_file.h"

#include <stdlib.h>
#include <string.h>

#include "base/byte_order.h"
#include "base/scalar.h"
#include "io/arrays/inflate.h"
#include "io/arrays/npy.h"
#include "io/arrays/npz.h"
#include "io/arrays/pickle/pickle.h"

enum { HEAD_BYTES = 32, ZIP_NAME_LENGTH_OFFSET = 26, ZIP_NAME_OFFSET = 30 };

struct pt_data_file {
    pt_data_budget budget;
    pt_buffer inflated;
    pt_zip *zip;
    pt_data root;
};

static bool starts_with(const uint8_t *bytes, size_t size, const char *start)
{
    return size >= strlen(start) && memcmp(bytes, start, strlen(start)) == 0;
}

static bool is_zip(const uint8_t *bytes, size_t size)
{
    return starts_with(bytes, size, "PK\3\4") || starts_with(bytes, size, "PK\5\6");
}

static bool first_member_ends_with(const uint8_t *bytes, size_t size, const char *ending)
{
    if (size < ZIP_NAME_OFFSET) {
        return false;
    }
    const size_t end = ZIP_NAME_OFFSET + (size_t)pt_read_little_endian(bytes + ZIP_NAME_LENGTH_OFFSET, 2);
    return end <= size && memcmp(bytes + end - strlen(ending), ending, strlen(ending)) == 0;
}

bool pt_data_file_recognise(const pt_source *source)
{
    const uint8_t *bytes = source->bytes;
    size_t size = source->size;
    if (is_zip(bytes, size)) {
        return first_member_ends_with(bytes, size, ".npy") ||
               first_member_ends_with(bytes, size, "/data.pkl");
    }
    uint8_t head[HEAD_BYTES];
    if (pt_inflate_recognise(bytes, size)) {
        size = pt_inflate_head(bytes, size, head, sizeof head);
        bytes = head;
    }
    return pt_npy_recognise(bytes, size) || pt_pickle_recognise(bytes, size);
}

static pt_status read_zip(pt_data_file *file, const uint8_t *bytes, size_t size, pt_error *error)
{
    if (pt_zip_open(bytes, size, &file->budget, &file->zip, error) != PT_OK) {
        return error->status;
    }
    return pt_torch_archive_recognise(file->zip)
               ? pt_torch_archive_read(file->zip, &file->budget, &file->root, error)
               : pt_npz_read(file->zip, &file->budget, &file->root, error);
}

/* Fails for joblib's compressors other than zlib and gzip. */
static pt_status check_compression(const uint8_t *bytes, size_t size, pt_error *error)
{
    static const struct {
        const char *start, *program;
    } COMPRESSORS[] = {{"BZh", "bzip2"}, {"\3757zXZ", "xz"}, {"\4\"M\30", "lz4"}, {"(\265/\375", "zstd"}};
    for (int i = 0; i < PT_COUNT_OF(COMPRESSORS); i++) {
        if (starts_with(bytes, size, COMPRESSORS[i].start)) {
            return pt_fail(error, PT_BAD_INPUT, "it is compressed by %s; open it as <(%s -dc <FILE)",
                           COMPRESSORS[i].program, COMPRESSORS[i].program);
        }
    }
    return PT_OK;
}

static pt_status read_root(pt_data_file *file, const uint8_t *bytes, size_t size, pt_error *error)
{
    if (is_zip(bytes, size)) {
        return read_zip(file, bytes, size, error);
    }
    if (pt_inflate_recognise(bytes, size)) {
        if (pt_inflate(bytes, size, &file->budget, &file->inflated, error) != PT_OK) {
            return error->status;
        }
        bytes = file->inflated.bytes;
        size = file->inflated.size;
    }
    if (pt_npy_recognise(bytes, size)) {
        pt_array_storage *storage = pt_data_budget_allocate(&file->budget, sizeof *storage, error);
        if (!storage) {
            return error->status;
        }
        *storage = (pt_array_storage){.bytes = bytes, .size = size};
        return pt_npy_read(storage, &file->budget, &file->root, error);
    }
    if (pt_pickle_recognise(bytes, size)) {
        return pt_pickle_read(bytes, size, &file->budget, &file->root, error);
    }
    if (check_compression(bytes, size, error) != PT_OK) {
        return error->status;
    }
    return pt_fail(error, PT_BAD_INPUT, "it does not start as a .npy, .npz, pickle or torch file does");
}

pt_status pt_data_file_open(const uint8_t *bytes, size_t size, pt_data_file **file, pt_error *error)
{
    pt_data_file *opened = calloc(1, sizeof *opened);
    if (!opened) {
        return pt_fail_memory(error);
    }
    opened->budget = pt_data_budget_for_file(size);
    const pt_status status = read_root(opened, bytes, size, error);
    if (status != PT_OK) {
        (void)pt_data_file_close(opened, status, error);
        return status;
    }
    *file = opened;
    return PT_OK;
}

const pt_data *pt_data_file_root(const pt_data_file *file)
{
    return &file->root;
}

pt_status pt_data_file_close(pt_data_file *file, pt_status so_far, pt_error *error)
{
    const pt_npz *npz = file->root.npz;
    pt_status status = npz ? pt_npz_check(npz, true, error) : PT_OK;
    if (npz && status == PT_OK && so_far != PT_OK) {
        status = pt_npz_check(npz, false, error);
    }
    pt_zip_close(file->zip);
    pt_buffer_release(&file->inflated);
    pt_data_budget_release(&file->budget);
    free(file);
    return status == PT_OK ? so_far : status;
}
