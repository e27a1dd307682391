#include "io/arrays/zip.h"

#include <errno.h>
#include <minizip/unzip.h>
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"

enum { MAX_NAME_BYTES = 1024, MAX_DEFLATE_RATIO = 1032, MIN_ENTRY_BYTES = 46, IS_ENCRYPTED = 1 };

struct pt_zip {
    const uint8_t *bytes;
    size_t size;
    size_t position; /* minizip's, in `bytes` */
    pt_data_budget *budget;
    unzFile archive;
    int count;
    pt_zip_member *members;
    pt_zip_member **by_name;
};

static voidpf open_memory(voidpf zip, const void *name, int mode)
{
    (void)name;
    (void)mode;
    return zip;
}

static uLong read_memory(voidpf opaque, voidpf stream, void *bytes, uLong wanted)
{
    (void)stream;
    pt_zip *zip = opaque;
    const size_t left = zip->size - zip->position;
    const size_t count = wanted < left ? wanted : left;
    memcpy(bytes, zip->bytes + zip->position, count);
    zip->position += count;
    return count;
}

static ZPOS64_T tell_memory(voidpf opaque, voidpf stream)
{
    (void)stream;
    const pt_zip *zip = opaque;
    return zip->position;
}

static long seek_memory(voidpf opaque, voidpf stream, ZPOS64_T offset, int origin)
{
    (void)stream;
    pt_zip *zip = opaque;
    if (origin != ZLIB_FILEFUNC_SEEK_SET) {
        offset += origin == ZLIB_FILEFUNC_SEEK_END ? zip->size : zip->position;
    }
    if (offset > zip->size) {
        return -1;
    }
    zip->position = (size_t)offset;
    return 0;
}

static int close_memory(voidpf opaque, voidpf stream)
{
    (void)opaque;
    (void)stream;
    return 0;
}

/* minizip asks after a short read. Unless that was an error, it takes the missing bytes for zeros. */
static int is_short_read_an_error(voidpf opaque, voidpf stream)
{
    (void)opaque;
    (void)stream;
    return 1;
}

static pt_status fail_directory(pt_error *error)
{
    return pt_fail(error, PT_BAD_INPUT,
                   "the ZIP archive's directory is missing or damaged; the file may be cut short");
}

static pt_status check_entry(const pt_zip *zip, const unz_file_info64 *entry, pt_error *error)
{
    if (entry->flag & IS_ENCRYPTED) {
        return pt_fail(error, PT_BAD_INPUT, "it is encrypted");
    }
    if (entry->compression_method != 0 && entry->compression_method != Z_DEFLATED) {
        return pt_fail(error, PT_BAD_INPUT, "it is packed by ZIP method %lu; posetty reads only deflate",
                       entry->compression_method);
    }
    const uint64_t ratio = entry->compression_method == Z_DEFLATED ? MAX_DEFLATE_RATIO : 1;
    if (entry->compressed_size > zip->size || entry->uncompressed_size > ratio * entry->compressed_size) {
        return pt_fail(error, PT_BAD_INPUT, "it claims %llu bytes, which the archive cannot hold",
                       (unsigned long long)entry->uncompressed_size);
    }
    return PT_OK;
}

static pt_status read_entry(pt_zip *zip, pt_zip_member *member, pt_error *error)
{
    unz_file_info64 entry;
    char name[MAX_NAME_BYTES + 1] = "";
    if (unzGetCurrentFileInfo64(zip->archive, &entry, name, MAX_NAME_BYTES, NULL, 0, NULL, 0) != UNZ_OK) {
        return fail_directory(error);
    }
    if (check_entry(zip, &entry, error) != PT_OK) {
        return pt_fail_in(error, name);
    }
    char *kept_name = pt_data_budget_allocate(zip->budget, strlen(name) + 1, error);
    if (!kept_name) {
        return error->status;
    }
    *member = (pt_zip_member){.name = memcpy(kept_name, name, strlen(name) + 1),
                              .size = (size_t)entry.uncompressed_size,
                              .zip = zip,
                              .directory_offset = unzGetOffset64(zip->archive)};
    return PT_OK;
}

static int compare_names(const void *first, const void *second)
{
    const pt_zip_member *const *a = first;
    const pt_zip_member *const *b = second;
    return strcmp((*a)->name, (*b)->name);
}

static pt_status read_directory(pt_zip *zip, pt_error *error)
{
    unz_global_info64 summary;
    if (unzGetGlobalInfo64(zip->archive, &summary) != UNZ_OK ||
        summary.number_entry > zip->size / MIN_ENTRY_BYTES) {
        return fail_directory(error);
    }
    const size_t count = (size_t)summary.number_entry;
    zip->members = pt_data_budget_allocate(zip->budget, count * sizeof *zip->members, error);
    zip->by_name = pt_data_budget_allocate(zip->budget, count * sizeof(pt_zip_member *), error);
    if (!zip->members || !zip->by_name) {
        return error->status;
    }
    for (size_t i = 0; i < count; i++) {
        if ((i == 0 ? unzGoToFirstFile(zip->archive) : unzGoToNextFile(zip->archive)) != UNZ_OK) {
            return fail_directory(error);
        }
        if (read_entry(zip, &zip->members[i], error) != PT_OK) {
            return error->status;
        }
        zip->by_name[i] = &zip->members[i];
    }
    zip->count = (int)count;
    qsort(zip->by_name, count, sizeof(pt_zip_member *), compare_names);
    return PT_OK;
}

pt_status pt_zip_open(const uint8_t *bytes, size_t size, pt_data_budget *budget, pt_zip **zip,
                      pt_error *error)
{
    pt_zip *opened = pt_data_budget_allocate(budget, sizeof *opened, error);
    if (!opened) {
        return error->status;
    }
    zlib_filefunc64_def memory = {.zopen64_file = open_memory,
                                  .zread_file = read_memory,
                                  .ztell64_file = tell_memory,
                                  .zseek64_file = seek_memory,
                                  .zclose_file = close_memory,
                                  .zerror_file = is_short_read_an_error,
                                  .opaque = opened};
    *opened = (pt_zip){.bytes = bytes, .size = size, .budget = budget};
    *zip = opened;
    errno = 0;
    opened->archive = unzOpen2_64("", &memory);

    /* If an allocation fails, minizip may go on without the archive's ZIP64 record, and misread it. */
    if (errno == ENOMEM) {
        return pt_fail_memory(error);
    }
    return opened->archive ? read_directory(opened, error) : fail_directory(error);
}

void pt_zip_close(pt_zip *zip)
{
    if (zip && zip->archive) {
        unzClose(zip->archive);
    }
}

int pt_zip_count(const pt_zip *zip)
{
    return zip->count;
}

pt_zip_member *pt_zip_member_at(const pt_zip *zip, int index)
{
    return &zip->members[index];
}

pt_zip_member *pt_zip_find(const pt_zip *zip, const char *name)
{
    const pt_zip_member *wanted = &(pt_zip_member){.name = name};
    pt_zip_member **found =
        bsearch(&wanted, zip->by_name, (size_t)zip->count, sizeof(pt_zip_member *), compare_names);
    return found ? *found : NULL;
}

pt_status pt_zip_read_head(const pt_zip_member *member, uint8_t *bytes, size_t count, pt_error *error)
{
    unzFile archive = member->zip->archive;
    int result = unzSetOffset64(archive, member->directory_offset);
    if (result == UNZ_OK) {
        result = unzOpenCurrentFile(archive);
    }
    if (result == UNZ_OK) {
        const int read_count = unzReadCurrentFile(archive, bytes, (unsigned)count);
        result = unzCloseCurrentFile(archive);
        if (read_count != (int)count) {
            result = read_count < 0 ? read_count : UNZ_BADZIPFILE;
        }
    }
    if (result == UNZ_INTERNALERROR || result == Z_MEM_ERROR) {
        return pt_fail_memory(error);
    }
    if (result != UNZ_OK) {
        return pt_fail(error, PT_BAD_INPUT, "the member is damaged: %s",
                       result == UNZ_CRCERROR ? "its checksum is wrong" : "it cannot be unpacked");
    }
    return PT_OK;
}

pt_status pt_zip_unpack(pt_zip_member *member, const uint8_t **bytes, pt_error *error)
{
    if (!member->unpacked) {
        if (member->size > PT_MAX_FILE_BYTES) {
            return pt_fail(error, PT_BAD_INPUT, "larger than the limit of %d bytes", PT_MAX_FILE_BYTES);
        }
        uint8_t *unpacked = pt_data_budget_allocate(member->zip->budget, member->size, error);
        if (!unpacked || pt_zip_read_head(member, unpacked, member->size, error) != PT_OK) {
            return error->status;
        }
        member->unpacked = unpacked;
    }
    *bytes = member->unpacked;
    return PT_OK;
}
