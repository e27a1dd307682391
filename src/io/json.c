#include "io/json.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/buffer.h"

enum { DEEPEST_PATH = 16 };

static int line_at(const char *text, const char *place)
{
    int line = 1;
    for (; text < place; text++) {
        line += *text == '\n';
    }
    return line;
}

pt_status pt_json_parse(pt_json *json, const char *text, size_t length, pt_error *error)
{
    const char *end = text;

    /* cJSON keeps its last error in a global, and scenes of the C API may load on several threads. */
    static pthread_mutex_t parser_lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&parser_lock);
    *json = (pt_json){.root = cJSON_ParseWithLengthOpts(text, length, &end, false), .error = error};
    pthread_mutex_unlock(&parser_lock);

    /* Writers pad with spaces, and some with zeros. */
    while (json->root && end < text + length && strchr(" \t\r\n", *end)) {
        end++;
    }
    if (cJSON_IsObject(json->root) && end == text + length) {
        return PT_OK;
    }
    pt_json_release(json);
    return pt_fail(error, PT_BAD_INPUT, "the JSON is damaged or cut short at line %d, byte %td",
                   line_at(text, end), end - text);
}

void pt_json_release(pt_json *json)
{
    cJSON_Delete(json->root);
    json->root = NULL;
}

/* Items do not know their parents, so this searches from the top. Returns the depth, 0 if it is not found. */
static int find_path(const cJSON *root, const cJSON *wanted, const cJSON *path[DEEPEST_PATH])
{
    int depth = 0;
    path[0] = root->child;
    while (depth >= 0) {
        if (!path[depth]) {
            if (--depth >= 0) {
                path[depth] = path[depth]->next;
            }
        } else if (path[depth] == wanted) {
            return depth + 1;
        } else if (path[depth]->child && depth + 1 < DEEPEST_PATH) {
            path[depth + 1] = path[depth]->child;
            depth++;
        } else {
            path[depth] = path[depth]->next;
        }
    }
    return 0;
}

static void locate(const pt_json *json, const cJSON *place)
{
    const cJSON *path[DEEPEST_PATH];
    const int depth = find_path(json->root, place, path);
    pt_buffer text = {0};
    for (int level = 0; level < depth; level++) {
        if (level == 0 || path[level]->string) {
            pt_buffer_printf(&text, "%s%s", level ? "." : "", path[level]->string);
            continue;
        }
        int index = 0;
        for (const cJSON *item = path[level - 1]->child; item != path[level]; item = item->next) {
            index++;
        }
        pt_buffer_printf(&text, "[%d]", index);
    }
    if (depth > 0) {
        pt_error_locate(json->error, "%s", pt_buffer_text(&text));
    }
    pt_buffer_release(&text);
}

void pt_json_fail(pt_json *json, const cJSON *place, const char *format, ...)
{
    if (json->failed) {
        return;
    }
    char cause[sizeof json->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    pt_error_set(json->error, PT_BAD_INPUT, "%s", cause);
    locate(json, place);
    json->failed = true;
}

void *pt_json_allocated(pt_json *json, void *memory)
{
    if (!memory && !json->failed) {
        pt_error_set(json->error, PT_NO_MEMORY, "out of memory");
    }
    json->failed |= !memory;
    return memory;
}

const cJSON *pt_json_member(const cJSON *object, const char *key)
{
    const cJSON *item = cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
    return cJSON_IsNull(item) ? NULL : item;
}

static const cJSON *of_kind(pt_json *json, const cJSON *item, cJSON_bool (*is_kind)(const cJSON *),
                            const char *kind)
{
    if (item && !is_kind(item)) {
        pt_json_fail(json, item, "must be %s", kind);
        return NULL;
    }
    return item;
}

static cJSON_bool is_float(const cJSON *item)
{
    return cJSON_IsNumber(item) && fabs(item->valuedouble) <= (double)FLT_MAX;
}

static cJSON_bool is_whole(const cJSON *item)
{
    return cJSON_IsNumber(item) && item->valuedouble >= 0 && item->valuedouble <= INT_MAX &&
           item->valuedouble == floor(item->valuedouble);
}

const cJSON *pt_json_object(pt_json *json, const cJSON *object, const char *key)
{
    return of_kind(json, pt_json_member(object, key), cJSON_IsObject, "an object");
}

const cJSON *pt_json_array(pt_json *json, const cJSON *object, const char *key)
{
    return of_kind(json, pt_json_member(object, key), cJSON_IsArray, "an array");
}

const cJSON *pt_json_first(pt_json *json, const cJSON *object, const char *key)
{
    const cJSON *array = pt_json_array(json, object, key);
    return array ? array->child : NULL;
}

const char *pt_json_text(pt_json *json, const cJSON *object, const char *key, const char *fallback)
{
    const cJSON *item = of_kind(json, pt_json_member(object, key), cJSON_IsString, "a string");
    return item ? item->valuestring : fallback;
}

bool pt_json_flag(pt_json *json, const cJSON *object, const char *key)
{
    return cJSON_IsTrue(of_kind(json, pt_json_member(object, key), cJSON_IsBool, "true or false"));
}

float pt_json_number(pt_json *json, const cJSON *object, const char *key, float fallback)
{
    const cJSON *item = of_kind(json, pt_json_member(object, key), is_float, "a finite number");
    return item ? (float)item->valuedouble : fallback;
}

static int whole_value(pt_json *json, const cJSON *item, int fallback)
{
    return of_kind(json, item, is_whole, "a whole number from 0 to 2147483647") ? item->valueint : fallback;
}

static const cJSON *wanted_member(pt_json *json, const cJSON *object, const char *key, bool required)
{
    const cJSON *item = pt_json_member(object, key);
    if (!item && required) {
        pt_json_fail(json, object, "\"%s\" is missing", key);
    }
    return item;
}

int pt_json_whole(pt_json *json, const cJSON *object, const char *key, int fallback)
{
    const bool required = fallback == PT_JSON_REQUIRED;
    return whole_value(json, wanted_member(json, object, key, required), required ? 0 : fallback);
}

bool pt_json_numbers(pt_json *json, const cJSON *object, const char *key, float *values, int count)
{
    const cJSON *array = pt_json_array(json, object, key);
    if (!array) {
        return false;
    }
    if (cJSON_GetArraySize(array) != count) {
        pt_json_fail(json, array, "must have %d numbers, not %d", count, cJSON_GetArraySize(array));
        return false;
    }
    for (const cJSON *item = array->child; item; item = item->next) {
        *values++ = of_kind(json, item, is_float, "a finite number") ? (float)item->valuedouble : 0;
    }
    return true;
}

pt_json_table pt_json_make_table(pt_json *json, const cJSON *object, const char *key, pt_arena *arena)
{
    const cJSON *array = pt_json_array(json, object, key);
    pt_json_table table = {.name = key};
    table.items =
        pt_json_allocated(json, pt_arena_take(arena, cJSON_GetArraySize(array), sizeof(const cJSON *)));
    for (const cJSON *item = array && table.items ? array->child : NULL; item; item = item->next) {
        table.items[table.count++] = of_kind(json, item, cJSON_IsObject, "an object");
    }
    return table;
}

int pt_json_index(pt_json *json, const cJSON *item, const pt_json_table *table)
{
    const int index = whole_value(json, item, -1);
    if (index >= table->count) {
        pt_json_fail(json, item, "there is no %s[%d]: the file has %d", table->name, index, table->count);
        return -1;
    }
    return index;
}

int pt_json_reference(pt_json *json, const cJSON *object, const char *key, const pt_json_table *table,
                      bool required)
{
    return pt_json_index(json, wanted_member(json, object, key, required), table);
}
