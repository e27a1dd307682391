#include "io/common/json_edit.h"

#include <stdio.h>
#include <string.h>

cJSON *pt_json_get(const cJSON *object, const char *key)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

cJSON *pt_json_get_parent(cJSON *root, const char *path, const char **key)
{
    cJSON *owner = root;
    *key = path + 1;
    for (const char *end = strchr(*key, '/'); end; end = strchr(*key, '/')) {
        char step[64];
        snprintf(step, sizeof step, "%.*s", (int)(end - *key), *key);
        owner = pt_json_get(owner, step);
        *key = end + 1;
    }
    return owner;
}

cJSON *pt_json_get_first(const cJSON *object, const char *key)
{
    const cJSON *array = pt_json_get(object, key);
    return array && cJSON_IsArray(array) ? array->child : NULL;
}

cJSON *pt_json_set(pt_json *json, cJSON *object, const char *key, cJSON *item)
{
    if (pt_json_allocated(json, item) && cJSON_IsObject(object)) {
        pt_json_remove(object, key);
        if (pt_json_allocated(json, cJSON_AddItemToObject(object, key, item) ? item : NULL)) {
            return item;
        }
    }
    cJSON_Delete(item);
    return NULL;
}

cJSON *pt_json_append(pt_json *json, cJSON *array, cJSON *item)
{
    if (pt_json_allocated(json, item) && cJSON_IsArray(array) && cJSON_AddItemToArray(array, item)) {
        return item;
    }
    cJSON_Delete(item);
    return NULL;
}

void pt_json_set_number(pt_json *json, cJSON *object, const char *key, double number)
{
    pt_json_set(json, object, key, cJSON_CreateNumber(number));
}

void pt_json_set_text(pt_json *json, cJSON *object, const char *key, const char *text)
{
    pt_json_set(json, object, key, cJSON_CreateString(text));
}

cJSON *pt_json_ensure_object(pt_json *json, cJSON *object, const char *key)
{
    cJSON *member = pt_json_get(object, key);
    return cJSON_IsObject(member) ? member : pt_json_set(json, object, key, cJSON_CreateObject());
}

cJSON *pt_json_ensure_array(pt_json *json, cJSON *object, const char *key)
{
    cJSON *member = pt_json_get(object, key);
    return cJSON_IsArray(member) ? member : pt_json_set(json, object, key, cJSON_CreateArray());
}

void pt_json_remove(cJSON *object, const char *key)
{
    for (cJSON *member = pt_json_get(object, key); member; member = pt_json_get(object, key)) {
        cJSON_Delete(cJSON_DetachItemViaPointer(object, member));
    }
}

void pt_json_make_null(cJSON *item)
{
    cJSON_Delete(item->child);
    item->child = NULL;
    item->type = cJSON_NULL;
}

void pt_json_move(pt_json *json, cJSON *from, cJSON *to, const char *key)
{
    cJSON *member = pt_json_get(from, key);
    if (member) {
        pt_json_set(json, to, key, cJSON_DetachItemViaPointer(from, member));
    }
}

void pt_json_move_missing(pt_json *json, cJSON *from, cJSON *to)
{
    cJSON *next = NULL;
    for (cJSON *member = from && cJSON_IsObject(from) ? from->child : NULL; member; member = next) {
        next = member->next;
        if (!pt_json_get(to, member->string)) {
            pt_json_set(json, to, member->string, cJSON_DetachItemViaPointer(from, member));
        }
    }
}
