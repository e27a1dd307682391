/* Reading parsed JSON with checks. The first error is kept, with its path, as in "nodes[3].scale". After an
 * error, getters return their fallbacks, so a caller reads a whole object and checks once. A missing object,
 * NULL, has no members. */
#ifndef PT_IO_COMMON_JSON_READ_H
#define PT_IO_COMMON_JSON_READ_H

#include <cJSON.h>
#include <stdbool.h>

#include "base/arena.h"
#include "base/error.h"

enum { PT_JSON_REQUIRED = -2 }; /* as an integer's fallback */

typedef struct pt_json {
    cJSON *root;
    pt_error *error;
    bool failed;
} pt_json;

/* An array of objects with indexing in constant time, which cJSON's own lists lack. */
typedef struct pt_json_table {
    const char *name;
    int count;
    const cJSON **items;
} pt_json_table;

/* The text must hold one object. A syntax error names its line. */
pt_status pt_json_parse(pt_json *json, const char *text, size_t length, pt_error *error);
void pt_json_release(pt_json *json);

void pt_json_fail(pt_json *json, const cJSON *location, const char *format, ...) PT_PRINTF(3, 4);

/* Clears a failure that bad input caused, and says whether there was one. It is for data that a reader can do
 * without, and the reading must not have failed before that data. */
bool pt_json_recover(pt_json *json);

/* PT_OK, or the status of the first failure. */
static inline pt_status pt_json_status(const pt_json *json)
{
    return json->failed ? json->error->status : PT_OK;
}

/* Passes an allocation through, and fails the reading if it is NULL. */
void *pt_json_allocated(pt_json *json, void *memory);

/* Each getter returns NULL, or the fallback, if the member is missing or null, and fails if the member is of
 * another type. */
const cJSON *pt_json_member(const cJSON *object, const char *key);
const cJSON *pt_json_object(pt_json *json, const cJSON *object, const char *key);
const cJSON *pt_json_array(pt_json *json, const cJSON *object, const char *key);
const cJSON *pt_json_first(pt_json *json, const cJSON *object, const char *key); /* of an array's items */
const char *pt_json_text(pt_json *json, const cJSON *object, const char *key, const char *fallback);
bool pt_json_flag(pt_json *json, const cJSON *object, const char *key);
float pt_json_number(pt_json *json, const cJSON *object, const char *key, float fallback);
int pt_json_unsigned(pt_json *json, const cJSON *object, const char *key, int fallback); /* never negative */

/* Fills `values` from an array of exactly `count` numbers, and says whether it did. */
bool pt_json_numbers(pt_json *json, const cJSON *object, const char *key, float *values, int count);

pt_json_table pt_json_make_table(pt_json *json, const cJSON *object, const char *key, pt_arena *arena);

/* An index into the table, or -1 if `item` is NULL or wrong. */
int pt_json_index(pt_json *json, const cJSON *item, const pt_json_table *table);

/* The item that a number names, or NULL. It never fails. */
const cJSON *pt_json_item(const pt_json_table *table, const cJSON *reference);

/* pt_json_index for a member, which may be required. */
int pt_json_reference(pt_json *json, const cJSON *object, const char *key, const pt_json_table *table,
                      bool required);

#endif
