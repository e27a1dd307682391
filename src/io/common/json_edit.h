/* Changing parsed JSON. Running out of memory fails `json`, and a NULL object, array or item is ignored, so a
 * caller makes all its changes and checks once. */
#ifndef PT_IO_COMMON_JSON_EDIT_H
#define PT_IO_COMMON_JSON_EDIT_H

#include "io/common/json_read.h"

/* The member, or NULL if `object` is not an object or lacks the member. */
cJSON *pt_json_get(const cJSON *object, const char *key);

/* Follows a path of keys, as in "/extensions/VRM", up to the last key, and stores that key in *key. */
cJSON *pt_json_get_parent(cJSON *root, const char *path, const char **key);

/* The first item of an array that is a member, or NULL. */
cJSON *pt_json_get_first(const cJSON *object, const char *key);

/* Both functions take over the item, and return it or NULL. Passing NULL as the item means that memory ran
 * out. */
cJSON *pt_json_set(pt_json *json, cJSON *object, const char *key, cJSON *item);
cJSON *pt_json_append(pt_json *json, cJSON *array, cJSON *item);

void pt_json_set_number(pt_json *json, cJSON *object, const char *key, double number);
void pt_json_set_text(pt_json *json, cJSON *object, const char *key, const char *text);

/* The member, which is created if it is missing or of another type. */
cJSON *pt_json_ensure_object(pt_json *json, cJSON *object, const char *key);
cJSON *pt_json_ensure_array(pt_json *json, cJSON *object, const char *key);

void pt_json_remove(cJSON *object, const char *key);

/* Turns an item into a null, without moving it. */
void pt_json_make_null(cJSON *item);

/* Moves one member, if `from` has it. */
void pt_json_move(pt_json *json, cJSON *from, cJSON *to, const char *key);

/* Moves every member that `to` lacks. */
void pt_json_move_missing(pt_json *json, cJSON *from, cJSON *to);

#endif
