#include "io/arrays/inflate.h"

#define ZLIB_CONST
#include <zlib.h>

#include "base/byte_order.h"

enum { ZLIB_OR_GZIP = MAX_WBITS + 32, GZIP_MAGIC = 0x1f8b, ZLIB_FIRST_BYTE = 0x78, STEP_BYTES = 1 << 18 };

bool pt_inflate_recognise(const uint8_t *bytes, size_t size)
{
    if (size < 2) {
        return false;
    }
    const uint64_t start = pt_read_big_endian(bytes, 2);
    return start == GZIP_MAGIC || (bytes[0] == ZLIB_FIRST_BYTE && start % 31 == 0);
}

size_t pt_inflate_head(const uint8_t *bytes, size_t size, uint8_t *head, size_t capacity)
{
    z_stream stream = {.next_in = bytes, .avail_in = (uInt)size, .avail_out = (uInt)capacity};
    stream.next_out = head;
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK) {
        return 0;
    }
    (void)inflate(&stream, Z_NO_FLUSH);
    inflateEnd(&stream);
    return capacity - stream.avail_out;
}

static pt_status inflate_all(z_stream *stream, pt_data_budget *budget, pt_buffer *unpacked, pt_error *error)
{
    int result = Z_OK;
    while (result == Z_OK) {
        stream->next_out = pt_buffer_reserve(unpacked, STEP_BYTES);
        stream->avail_out = STEP_BYTES;
        result = stream->next_out ? inflate(stream, Z_NO_FLUSH) : Z_MEM_ERROR;
        const size_t count = STEP_BYTES - stream->avail_out;
        unpacked->size += count;
        if (pt_data_budget_charge(budget, count, error) != PT_OK) {
            return error->status;
        }
    }
    if (result == Z_MEM_ERROR) {
        return pt_fail_memory(error);
    }
    if (result != Z_STREAM_END) {
        return pt_fail(error, PT_BAD_INPUT, "the compressed data is %s",
                       result == Z_BUF_ERROR ? "cut short" : "damaged");
    }
    return PT_OK;
}

pt_status pt_inflate(const uint8_t *bytes, size_t size, pt_data_budget *budget, pt_buffer *unpacked,
                     pt_error *error)
{
    z_stream stream = {.next_in = bytes, .avail_in = (uInt)size};
    if (inflateInit2(&stream, ZLIB_OR_GZIP) != Z_OK) {
        return pt_fail_memory(error);
    }
    const pt_status status = inflate_all(&stream, budget, unpacked, error);
    inflateEnd(&stream);
    return status;
}
