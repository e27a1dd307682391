/* The syntax of FBX, binary or ASCII: a tree of records, each with a name and a list of values. Values stay
 * in the file's bytes until they are asked for, so arrays that nobody reads are never unpacked. */
#ifndef PT_IO_FBX_FILE_H
#define PT_IO_FBX_FILE_H

#include <string.h>

#include "base/arena.h"
#include "base/buffer.h"
#include "io/common/tokenizer.h"

enum { PT_FBX_MAX_DEPTH = 64 };

/* Bytes of the file that hold values. Reading a value moves `next` past it. */
typedef struct pt_fbx_values {
    const uint8_t *next, *end;
} pt_fbx_values;

typedef struct pt_fbx_record {
    pt_token name;
    pt_fbx_values values;
    const struct pt_fbx_record *children, *next;
} pt_fbx_record;

typedef enum pt_fbx_value_kind {
    PT_FBX_NO_VALUE, /* past the last value */
    PT_FBX_INTEGER,
    PT_FBX_REAL,
    PT_FBX_LETTER, /* a flag such as the L of a linear key; `integer` is its code */
    PT_FBX_TEXT,   /* or raw bytes */
    PT_FBX_ARRAY,  /* binary only */
} pt_fbx_value_kind;

typedef struct pt_fbx_value {
    pt_fbx_value_kind kind;
    int64_t integer; /* a real number's whole part; an array's length */
    float real;      /* also set for an integer; NaN if the number is not finite */
    pt_token text;   /* also the bytes of an array */
    char element;    /* of an array: the letter that its elements would have as single values */
    bool deflated;
} pt_fbx_value;

/* The first failure is kept. After it, every array is empty and every allocation NULL. */
typedef struct pt_fbx_file {
    const uint8_t *bytes;
    size_t size;
    bool is_binary, is_big_endian;
    int version; /* as in 7400; 0 if the file does not say */
    pt_fbx_record root;
    pt_arena arena; /* for data that lasts as long as the file is open */
    int64_t budget; /* how many more numbers may be unpacked or computed */
    bool failed;
    pt_error *error;
} pt_fbx_file;

/* Starts a file with no records. The file borrows the bytes, and its arena needs releasing also after a
 * failure. */
void pt_fbx_file_init(pt_fbx_file *file, const uint8_t *bytes, size_t size, pt_error *error);

void pt_fbx_fail(pt_fbx_file *file, const char *format, ...) PT_PRINTF(2, 3);

/* Marks the file as failed unless the status, of a call that was given file->error, is PT_OK. */
void pt_fbx_check(pt_fbx_file *file, pt_status status);

static inline pt_status pt_fbx_status(const pt_fbx_file *file)
{
    return file->failed ? file->error->status : PT_OK;
}

/* Fails the file unless `had_enough`. Also returns an earlier failure. */
static inline pt_status pt_fbx_check_memory(pt_fbx_file *file, bool had_enough)
{
    if (had_enough) {
        return pt_fbx_status(file);
    }
    if (!file->failed) {
        pt_fbx_check(file, pt_fail_memory(file->error));
    }
    return PT_NO_MEMORY;
}

/* Takes from the budget, which keeps a small file from causing unbounded work. Fails if it is spent. */
pt_status pt_fbx_charge_budget(pt_fbx_file *file, int64_t numbers);

/* Returns zeroed elements, or NULL on failure. */
void *pt_fbx_allocate(pt_fbx_file *file, pt_arena *arena, int count, size_t element_size);

static inline bool pt_fbx_token_equals(pt_token token, const char *text)
{
    return (size_t)token.length == strlen(text) &&
           (token.length == 0 || memcmp(token.text, text, strlen(text)) == 0);
}

static inline pt_token pt_fbx_token(const char *text)
{
    return (pt_token){text, (int)strlen(text)};
}

int pt_fbx_compare(pt_token a, pt_token b);

/* The first child with the name, or NULL. Every function that takes a record accepts NULL as an empty
 * record. */
const pt_fbx_record *pt_fbx_child(const pt_fbx_record *record, const char *name);

static inline const pt_fbx_record *pt_fbx_children(const pt_fbx_record *record)
{
    return record ? record->children : NULL;
}

static inline pt_fbx_values pt_fbx_values_of(const pt_fbx_record *record)
{
    return record ? record->values : (pt_fbx_values){0};
}

static inline bool pt_fbx_is_number(pt_fbx_value value)
{
    return value.kind == PT_FBX_INTEGER || value.kind == PT_FBX_REAL || value.kind == PT_FBX_LETTER;
}

/* Appends a text, with the characters that ASCII files escape restored. */
void pt_fbx_append_text(const pt_fbx_file *file, pt_token text, pt_buffer *buffer);

/* A new block with a name from the file, made printable. NULL on failure. */
char *pt_fbx_copy_name(pt_fbx_file *file, pt_token name);

#endif
