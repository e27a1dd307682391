#include "io/common/json_read.h"

#include <errno.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/buffer.h"

enum { MAX_PATH_DEPTH = 16 };

static int line_at(const char *text, const char *location)
{
    int line = 1;
    for (; text < location; text++) {
        line += *text == '\n';
    }
    return line;
}

typedef struct json_nesting {
    int depth, max_depth; /* at the end of the text, and at most */
    bool in_string;
} json_nesting;

static json_nesting measure_nesting(const char *text, size_t length)
{
    json_nesting found = {0};
    for (size_t at = 0; at < length; at++) {
        if (text[at] == '"') {
            found.in_string = !found.in_string;
        } else if (found.in_string) {
            at += text[at] == '\\';
        } else {
            found.depth += (text[at] == '{' || text[at] == '[') - (text[at] == '}' || text[at] == ']');
            found.max_depth = found.depth > found.max_depth ? found.depth : found.max_depth;
        }
    }
    return found;
}

static bool starts_with(const char *at, const char *end, const char *word)
{
    return (size_t)(end - at) >= strlen(word) && strncasecmp(at, word, strlen(word)) == 0;
}

static bool follows_comma(const char *text, const char *at)
{
    while (at > text && strchr(" \t\r\n", at[-1])) {
        at--;
    }
    return at > text && at[-1] == ',';
}

/* Names a common mistake that people and exporters make in JSON, or returns NULL. */
static const char *name_mistake(const char *text, const char *at, const char *end)
{
    const char *number = at + starts_with(at, end, "-");
    if (starts_with(number, end, "nan") || starts_with(number, end, "inf")) {
        return "NaN and Infinity are not numbers in JSON";
    }
    if (starts_with(at, end, "//") || starts_with(at, end, "/*")) {
        return "JSON has no comments";
    }
    if ((starts_with(at, end, "]") || starts_with(at, end, "}")) && follows_comma(text, at)) {
        return "no comma may follow the last item";
    }
    return starts_with(at, end, "'") || starts_with(at, end, "“") ? "text takes plain double quotes" : NULL;
}

/* `at` is where cJSON stopped, which is a byte too far if it wanted a member's name. */
static pt_status fail_syntax(const char *text, size_t length, const char *at, pt_error *error)
{
    const json_nesting found = measure_nesting(text, length);
    if (found.max_depth > CJSON_NESTING_LIMIT) {
        return pt_fail(error, PT_BAD_INPUT, "the JSON nests past the limit of %d levels",
                       CJSON_NESTING_LIMIT);
    }
    const char *mistake = name_mistake(text, at, text + length);
    if (!mistake && at > text) {
        mistake = name_mistake(text, at - 1, text + length);
    }
    const bool is_open = found.depth > 0 || found.in_string;
    const char *unclosed = is_open ? "it is cut short, or lacks a closing bracket or quote" : NULL;
    const char *cause = mistake ? mistake : unclosed;
    return pt_fail(error, PT_BAD_INPUT, "the JSON is not valid at line %d, byte %td%s%s", line_at(text, at),
                   at - text, cause ? ": " : "", cause ? cause : "");
}

pt_status pt_json_parse(pt_json *json, const char *text, size_t length, pt_error *error)
{
    const char *end = text;

    /* cJSON keeps its last error in a global, and scenes of the C API may load on several threads. */
    static pthread_mutex_t parser_lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&parser_lock);
    errno = 0;
    *json = (pt_json){.root = cJSON_ParseWithLengthOpts(text, length, &end, false), .error = error};
    const bool lacks_memory = !json->root && errno == ENOMEM;
    pthread_mutex_unlock(&parser_lock);

    /* Writers pad with spaces, and some with zeros. */
    while (json->root && end < text + length && strchr(" \t\r\n", *end)) {
        end++;
    }
    if (cJSON_IsObject(json->root) && end == text + length) {
        return PT_OK;
    }
    pt_json_release(json);
    return lacks_memory ? pt_fail_memory(error) : fail_syntax(text, length, end, error);
}

void pt_json_release(pt_json *json)
{
    cJSON_Delete(json->root);
    json->root = NULL;
}

/* Items do not know their parents, so this searches from the root. Returns the depth, or 0 if the item is not
 * found. */
static int find_path(const cJSON *root, const cJSON *wanted, const cJSON *path[MAX_PATH_DEPTH])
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
        } else if (path[depth]->child && depth + 1 < MAX_PATH_DEPTH) {
            path[depth + 1] = path[depth]->child;
            depth++;
        } else {
            path[depth] = path[depth]->next;
        }
    }
    return 0;
}

static void locate(const pt_json *json, const cJSON *location)
{
    const cJSON *path[MAX_PATH_DEPTH];
    const int depth = find_path(json->root, location, path);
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

void pt_json_fail(pt_json *json, const cJSON *location, const char *format, ...)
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
    locate(json, location);
    json->failed = true;
}

bool pt_json_recover(pt_json *json)
{
    const bool recovers = json->failed && json->error->status != PT_NO_MEMORY;
    json->failed &= !recovers;
    return recovers;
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

static const cJSON *of_type(pt_json *json, const cJSON *item, cJSON_bool (*is_type)(const cJSON *),
                            const char *kind)
{
    if (item && !is_type(item)) {
        pt_json_fail(json, item, "must be %s", kind);
        return NULL;
    }
    return item;
}

static cJSON_bool is_float(const cJSON *item)
{
    return cJSON_IsNumber(item) && fabs(item->valuedouble) <= (double)FLT_MAX;
}

static cJSON_bool is_unsigned(const cJSON *item)
{
    return cJSON_IsNumber(item) && item->valuedouble >= 0 && item->valuedouble <= INT_MAX &&
           item->valuedouble == floor(item->valuedouble);
}

const cJSON *pt_json_object(pt_json *json, const cJSON *object, const char *key)
{
    return of_type(json, pt_json_member(object, key), cJSON_IsObject, "an object");
}

const cJSON *pt_json_array(pt_json *json, const cJSON *object, const char *key)
{
    return of_type(json, pt_json_member(object, key), cJSON_IsArray, "an array");
}

const cJSON *pt_json_first(pt_json *json, const cJSON *object, const char *key)
{
    const cJSON *array = pt_json_array(json, object, key);
    return array ? array->child : NULL;
}

const char *pt_json_text(pt_json *json, const cJSON *object, const char *key, const char *fallback)
{
    const cJSON *item = of_type(json, pt_json_member(object, key), cJSON_IsString, "a string");
    return item ? item->valuestring : fallback;
}

bool pt_json_flag(pt_json *json, const cJSON *object, const char *key)
{
    return cJSON_IsTrue(of_type(json, pt_json_member(object, key), cJSON_IsBool, "true or false"));
}

float pt_json_number(pt_json *json, const cJSON *object, const char *key, float fallback)
{
    const cJSON *item = of_type(json, pt_json_member(object, key), is_float, "a finite number");
    return item ? (float)item->valuedouble : fallback;
}

static int unsigned_value(pt_json *json, const cJSON *item, int fallback)
{
    return of_type(json, item, is_unsigned, "a whole number from 0 to 2147483647") ? item->valueint
                                                                                   : fallback;
}

static const cJSON *find_member(pt_json *json, const cJSON *object, const char *key, bool required)
{
    const cJSON *item = pt_json_member(object, key);
    if (!item && required) {
        pt_json_fail(json, object, "\"%s\" is missing", key);
    }
    return item;
}

int pt_json_unsigned(pt_json *json, const cJSON *object, const char *key, int fallback)
{
    const bool required = fallback == PT_JSON_REQUIRED;
    return unsigned_value(json, find_member(json, object, key, required), required ? 0 : fallback);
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
        *values++ = of_type(json, item, is_float, "a finite number") ? (float)item->valuedouble : 0;
    }
    return true;
}

pt_json_table pt_json_make_table(pt_json *json, const cJSON *object, const char *key, pt_arena *arena)
{
    const cJSON *array = pt_json_array(json, object, key);
    pt_json_table table = {.name = key};
    table.items =
        pt_json_allocated(json, pt_arena_allocate(arena, cJSON_GetArraySize(array), sizeof(const cJSON *)));
    for (const cJSON *item = array && table.items ? array->child : NULL; item; item = item->next) {
        table.items[table.count++] = of_type(json, item, cJSON_IsObject, "an object");
    }
    return table;
}

int pt_json_index(pt_json *json, const cJSON *item, const pt_json_table *table)
{
    const int index = unsigned_value(json, item, -1);
    if (index >= table->count) {
        pt_json_fail(json, item, "there is no %s[%d]: the file has %d", table->name, index, table->count);
        return -1;
    }
    return index;
}

const cJSON *pt_json_item(const pt_json_table *table, const cJSON *reference)
{
    const bool is_index = cJSON_IsNumber(reference) && reference->valuedouble == reference->valueint &&
                          reference->valueint >= 0 && reference->valueint < table->count;
    return is_index ? table->items[reference->valueint] : NULL;
}

int pt_json_reference(pt_json *json, const cJSON *object, const char *key, const pt_json_table *table,
                      bool required)
{
    return pt_json_index(json, find_member(json, object, key, required), table);
}
