#include "os/byte_source.h"

#include <sys/mman.h>
#include <unistd.h>

#include "os/file.h"

pt_status pt_byte_source_open(pt_byte_source *source, const char *path, pt_error *error)
{
    *source = (pt_byte_source){0};
    return pt_file_open_regular(path, &source->descriptor, &source->size, error);
}

void pt_byte_source_close(pt_byte_source *source)
{
    close(source->descriptor);
    *source = (pt_byte_source){0};
}

pt_status pt_byte_source_read(const pt_byte_source *source, size_t offset, size_t count, void *bytes,
                              pt_error *error)
{
    if (offset > source->size || count > source->size - offset) {
        return pt_fail(error, PT_BAD_INPUT, "the file is cut short");
    }
    if (source->bytes) {
        memcpy(bytes, source->bytes + offset, count);
        return PT_OK;
    }
    for (size_t done = 0; done < count;) {
        const ssize_t got =
            pread(source->descriptor, (char *)bytes + done, count - done, (off_t)(offset + done));
        if (got > 0) {
            done += (size_t)got;
        } else if (got == 0 || errno != EINTR) {
            return pt_fail(error, PT_IO, "cannot read: %s", got ? strerror(errno) : "the file has shrunk");
        }
    }
    return PT_OK;
}

pt_status pt_byte_source_read_padded(const pt_byte_source *source, size_t offset, size_t count, void *bytes,
                                     pt_error *error)
{
    const size_t left = offset < source->size ? source->size - offset : 0;
    const size_t present = count < left ? count : left;
    memset((char *)bytes + present, 0, count - present);
    return present > 0 ? pt_byte_source_read(source, offset, present, bytes, error) : PT_OK;
}

void *pt_byte_source_map(const pt_byte_source *source)
{
    void *mapping = mmap(NULL, source->size, PROT_READ, MAP_PRIVATE, source->descriptor, 0);
    return mapping == MAP_FAILED ? NULL : mapping;
}

void pt_byte_source_unmap(const pt_byte_source *source, void *mapping)
{
    munmap(mapping, source->size);
}

void pt_byte_source_drop_pages(const pt_byte_source *source, void *mapping)
{
    (void)madvise(mapping, source->size, MADV_DONTNEED);
}
