#include "io/arrays/npy.h"

#include <ctype.h>
#include <string.h>

#include "base/byte_order.h"
#include "io/arrays/data_builder.h"
#include "io/arrays/pickle/pickle.h"

static const char MAGIC[] = "\x93NUMPY";

/* numpy itself refuses a header of more than 10000 bytes. */
enum {
    MAGIC_BYTES = sizeof MAGIC - 1,
    LENGTH_OFFSET = MAGIC_BYTES + 2,
    MAX_HEAD_BYTES = 10240,
    MAX_WORD = 32
};

typedef struct npy_header {
    pt_array_layout layout;
    bool is_fortran;
    bool has_type, has_order, has_shape;
    size_t size; /* bytes before the elements */
} npy_header;

bool pt_npy_recognise(const uint8_t *bytes, size_t size)
{
    return size >= MAGIC_BYTES && memcmp(bytes, MAGIC, MAGIC_BYTES) == 0;
}

static pt_status fail_header(const char *expected, const char *text, pt_error *error)
{
    return pt_fail(error, PT_BAD_INPUT, "the .npy header is damaged: expected %s at \"%.20s\"", expected,
                   text);
}

/* Skips spaces, and then the token if it is next. */
static bool accept(const char **text, const char *token)
{
    *text += strspn(*text, " \t\r\n");
    if (strncmp(*text, token, strlen(token)) != 0) {
        return false;
    }
    *text += strlen(token);
    return true;
}

static bool read_quoted(const char **text, char word[MAX_WORD])
{
    if (!accept(text, "'") && !accept(text, "\"")) {
        return false;
    }
    const char *end = strchr(*text, (*text)[-1]);
    if (!end || end - *text >= MAX_WORD) {
        return false;
    }
    memcpy(word, *text, (size_t)(end - *text));
    word[end - *text] = 0;
    *text = end + 1;
    return true;
}

static pt_status read_type(const char **text, npy_header *header, pt_error *error)
{
    char name[MAX_WORD];
    if (accept(text, "[")) {
        return pt_fail(error, PT_BAD_INPUT,
                       "it is an array of records; save its fields as the arrays of an .npz instead");
    }
    if (!read_quoted(text, name)) {
        return fail_header("a type", *text, error);
    }
    header->has_type = true;
    return pt_element_type_parse(name, &header->layout.type, error);
}

static pt_status read_order(const char **text, npy_header *header, pt_error *error)
{
    header->is_fortran = accept(text, "True");
    header->has_order = header->is_fortran || accept(text, "False");
    return header->has_order ? PT_OK : fail_header("True or False", *text, error);
}

static pt_status read_shape(const char **text, npy_header *header, pt_error *error)
{
    if (!accept(text, "(")) {
        return fail_header("a shape", *text, error);
    }
    while (!accept(text, ")")) {
        if (!isdigit((unsigned char)**text)) {
            return fail_header("the length of an axis", *text, error);
        }
        double length = 0;
        for (; isdigit((unsigned char)**text); ++*text) {
            length = 10 * length + (**text - '0');
        }
        if (pt_array_layout_add_axis(&header->layout, length, error) != PT_OK) {
            return error->status;
        }
        accept(text, "L"); /* a long integer of Python 2 */
        accept(text, ",");
    }
    header->has_shape = true;
    return PT_OK;
}

static pt_status read_entry(const char **text, npy_header *header, pt_error *error)
{
    const char *start = *text;
    char key[MAX_WORD];
    if (read_quoted(text, key) && accept(text, ":")) {
        if (strcmp(key, "descr") == 0 && !header->has_type) {
            return read_type(text, header, error);
        }
        if (strcmp(key, "fortran_order") == 0 && !header->has_order) {
            return read_order(text, header, error);
        }
        if (strcmp(key, "shape") == 0 && !header->has_shape) {
            return read_shape(text, header, error);
        }
    }
    return fail_header("each of descr, fortran_order and shape once", start, error);
}

static pt_status read_dictionary(const char *text, npy_header *header, pt_error *error)
{
    if (!accept(&text, "{")) {
        return fail_header("a dictionary", text, error);
    }
    header->layout = pt_array_layout_start((pt_element_type){0});
    while (!header->has_type || !header->has_order || !header->has_shape) {
        if (read_entry(&text, header, error) != PT_OK) {
            return error->status;
        }
        accept(&text, ",");
    }
    pt_array_layout_set_order(&header->layout, header->is_fortran);
    return accept(&text, "}") ? PT_OK : fail_header("the dictionary's end", text, error);
}

/* `head` is the file's first `size` bytes, followed by zeros. */
static pt_status read_header(uint8_t head[MAX_HEAD_BYTES + 1], size_t size, npy_header *header,
                             pt_error *error)
{
    if (!pt_npy_recognise(head, size)) {
        return pt_fail(error, PT_BAD_INPUT, "it does not start as a .npy file does");
    }
    const int version = head[MAGIC_BYTES];
    if (size > MAGIC_BYTES && (version < 1 || version > 3)) {
        return pt_fail(error, PT_UNSUPPORTED, "it is a .npy file of version %d; posetty reads 1 to 3",
                       version);
    }
    const size_t length_bytes = version == 1 ? 2 : 4;
    const size_t start = LENGTH_OFFSET + length_bytes;
    const uint64_t end = start + pt_read_little_endian(head + LENGTH_OFFSET, length_bytes);
    if (end > size) {
        return pt_fail(error, PT_BAD_INPUT, "the .npy header claims %llu bytes, %s", (unsigned long long)end,
                       size < MAX_HEAD_BYTES ? "but the file is cut short" : "which is too long");
    }
    header->size = (size_t)end;
    head[end] = 0;
    return read_dictionary((const char *)head + start, header, error);
}

static pt_status read_head(const pt_array_storage *storage, npy_header *header, pt_error *error)
{
    uint8_t head[MAX_HEAD_BYTES + 1] = {0};
    const size_t size = storage->size < MAX_HEAD_BYTES ? storage->size : MAX_HEAD_BYTES;
    if (!storage->member) {
        memcpy(head, storage->bytes, size);
    } else if (pt_zip_read_head(storage->member, head, size, error) != PT_OK) {
        return error->status;
    }
    return read_header(head, size, header, error);
}

pt_status pt_npy_read(const pt_array_storage *storage, pt_data_budget *budget, pt_data *data, pt_error *error)
{
    npy_header header = {0};
    if (read_head(storage, &header, error) != PT_OK) {
        return error->status;
    }
    const bool is_pickled = header.layout.type.kind == PT_ELEMENT_OBJECT;
    if (!is_pickled && pt_array_layout_place(&header.layout, storage, header.size, error) != PT_OK) {
        return error->status;
    }
    if (pt_element_is_number(header.layout.type) && header.layout.rank > 0) {
        /* The caller takes memory for the elements before it has them unpacked. */
        const size_t floats_size = (size_t)header.layout.count * sizeof(float);
        return !storage->member || pt_data_budget_check(budget, storage->size + floats_size, error) == PT_OK
                   ? pt_data_from_layout(&header.layout, budget, data, error)
                   : error->status;
    }
    const uint8_t *bytes = storage->bytes;
    if (storage->member && pt_zip_unpack(storage->member, &bytes, error) != PT_OK) {
        return error->status;
    }
    return is_pickled ? pt_pickle_read(bytes + header.size, storage->size - header.size, budget, data, error)
                      : pt_data_from_layout(&header.layout, budget, data, error);
}
