#include "io/common/output_checksum.h"

#include <endian.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

enum { MAX_FIELD_SIZE = 32, MAX_TRAILER_SIZE = 12, READ_SIZE = 1 << 15 };
enum { GLB_JSON_LENGTH_OFFSET = 12, GLB_JSON_OFFSET = 20 };

/* The bytes that hold a checksum in a file. */
typedef struct checksum_field {
    uint8_t bytes[MAX_FIELD_SIZE];
    int size;
} checksum_field;

static void append_to_field(checksum_field *field, const void *bytes, int size)
{
    memcpy(field->bytes + field->size, bytes, (size_t)size);
    field->size += size;
}

static void append_big_endian(checksum_field *field, uint32_t number)
{
    const uint32_t stored = htobe32(number);
    append_to_field(field, &stored, sizeof stored);
}

/* Appends 14 characters. */
static void append_as_text(checksum_field *field, uint32_t crc)
{
    char text[16];
    append_to_field(field, text, snprintf(text, sizeof text, "crc32 %08" PRIx32, crc));
}

static void encode_as_whitespace(checksum_field *field, uint32_t crc)
{
    for (int bit = 0; bit < PT_WHITESPACE_CHECKSUM_SIZE; bit++) {
        append_to_field(field, crc >> bit & 1 ? "\t" : " ", 1);
    }
}

static void encode_as_obj_comment(checksum_field *field, uint32_t crc)
{
    append_to_field(field, "# ", 2);
    append_as_text(field, crc);
    append_to_field(field, "\n", 1);
}

/* The case of the type's letters says: optional, private, and not to be copied by an editor. */
static void encode_as_png_chunk(checksum_field *field, uint32_t crc)
{
    append_big_endian(field, sizeof crc);
    append_to_field(field, "ckSM", 4);
    append_big_endian(field, crc);
    append_big_endian(field, (uint32_t)crc32(0, field->bytes + 4, 8));
}

static void encode_as_gif_comment(checksum_field *field, uint32_t crc)
{
    append_to_field(field, "\x21\xfe\x0e", 3);
    append_as_text(field, crc);
    append_to_field(field, "", 1);
}

static void encode_as_mp4_box(checksum_field *field, uint32_t crc)
{
    append_big_endian(field, 8 + 14);
    append_to_field(field, "free", 4);
    append_as_text(field, crc);
}

static const struct {
    void (*encode)(checksum_field *field, uint32_t crc);
    int trailer_size; /* the bytes that stay after the field: a newline, PNG's IEND or GIF's trailer */
} ENCODINGS[] = {
    [PT_OUTPUT_OTHER] = {NULL, 0},
    [PT_OUTPUT_DOCUMENT] = {NULL, 0},
    [PT_OUTPUT_GLB] = {encode_as_whitespace, 0},
    [PT_OUTPUT_BVH] = {encode_as_whitespace, 1},
    [PT_OUTPUT_OBJ] = {encode_as_obj_comment, 0},
    [PT_OUTPUT_PNG] = {encode_as_png_chunk, 12},
    [PT_OUTPUT_GIF] = {encode_as_gif_comment, 1},
    [PT_OUTPUT_MP4] = {encode_as_mp4_box, 0},
    [PT_OUTPUT_SHEET_JSON] = {encode_as_whitespace, 1},
    [PT_OUTPUT_HUMANOID_MAP] = {encode_as_whitespace, 1},
};

static checksum_field encode_field(pt_output_kind kind, uint32_t crc)
{
    checksum_field field = {0};
    ENCODINGS[kind].encode(&field, crc);
    return field;
}

/* Continues a CRC over the file's bytes from `start` up to `end`. False if they cannot be read. */
static bool add_to_crc(int descriptor, off_t start, off_t end, uint32_t *crc)
{
    uint8_t bytes[READ_SIZE];
    while (start < end) {
        const size_t wanted = end - start < READ_SIZE ? (size_t)(end - start) : READ_SIZE;
        const ssize_t count = pread(descriptor, bytes, wanted, start);
        if (count <= 0) {
            return false;
        }
        *crc = (uint32_t)crc32(*crc, bytes, (uInt)count);
        start += count;
    }
    return true;
}

/* Finds the offset of the field in a file that has room for one, and computes the field from all the other
 * bytes. False if the file is too short or cannot be read. */
static bool compute_field(int descriptor, pt_output_kind kind, off_t *offset, checksum_field *field)
{
    struct stat file;
    if (fstat(descriptor, &file) != 0 || !S_ISREG(file.st_mode)) {
        return false;
    }
    off_t end = file.st_size - ENCODINGS[kind].trailer_size;
    if (kind == PT_OUTPUT_GLB) {
        uint32_t length = 0;
        if (pread(descriptor, &length, sizeof length, GLB_JSON_LENGTH_OFFSET) != sizeof length) {
            return false;
        }
        end = GLB_JSON_OFFSET + (off_t)le32toh(length);
    }
    *offset = end - encode_field(kind, 0).size;
    uint32_t crc = 0;
    if (*offset < 0 || end > file.st_size || !add_to_crc(descriptor, 0, *offset, &crc) ||
        !add_to_crc(descriptor, end, file.st_size, &crc)) {
        return false;
    }
    *field = encode_field(kind, crc);
    return true;
}

static bool write_at(int descriptor, off_t offset, const void *bytes, int size)
{
    return lseek(descriptor, offset, SEEK_SET) == offset && pt_write_all(descriptor, bytes, (size_t)size);
}

/* Inserts a blank field before the file's trailer. */
static bool insert_field(int descriptor, pt_output_kind kind)
{
    const checksum_field blank = encode_field(kind, 0);
    const int trailer_size = ENCODINGS[kind].trailer_size;
    const off_t offset = lseek(descriptor, -trailer_size, SEEK_END);
    uint8_t trailer[MAX_TRAILER_SIZE];
    return offset >= 0 && pread(descriptor, trailer, (size_t)trailer_size, offset) == trailer_size &&
           write_at(descriptor, offset, blank.bytes, blank.size) &&
           pt_write_all(descriptor, trailer, (size_t)trailer_size);
}

pt_status pt_output_checksum_write(const pt_output_file *output, pt_output_kind kind, pt_error *error)
{
    if (!ENCODINGS[kind].encode) {
        return PT_OK;
    }
    off_t offset = 0;
    checksum_field field;
    const bool is_written = (kind == PT_OUTPUT_GLB || insert_field(output->descriptor, kind)) &&
                            compute_field(output->descriptor, kind, &offset, &field) &&
                            write_at(output->descriptor, offset, field.bytes, field.size);
    return is_written ? PT_OK : pt_file_fail(error, output->name, "write");
}

bool pt_output_checksum_matches(const char *path, pt_output_kind kind)
{
    const int descriptor = ENCODINGS[kind].encode ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
    if (descriptor < 0) {
        return false;
    }
    off_t offset = 0;
    checksum_field expected;
    uint8_t stored[MAX_FIELD_SIZE];
    const bool matches = compute_field(descriptor, kind, &offset, &expected) &&
                         pread(descriptor, stored, (size_t)expected.size, offset) == expected.size &&
                         memcmp(stored, expected.bytes, (size_t)expected.size) == 0;
    close(descriptor);
    return matches;
}
