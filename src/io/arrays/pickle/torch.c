/* torch's tensors. Each is a strided view of a storage, which the pickle only names by a key. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/arrays/pickle/reader.h"

/* The arguments are (storage, offset, shape, strides, requires_grad, hooks, metadata), or the first few. */
pt_status pt_torch_tensor(pt_unpickler *unpickler, const pt_pickled *arguments, pt_pickled *result)
{
    const pt_pickled *storage = pt_pickled_item(arguments, 0, PT_PICKLED_STORAGE);
    const pt_pickled *shape = pt_pickled_item(arguments, 2, PT_PICKLED_LIST);
    const pt_pickled *strides = pt_pickled_item(arguments, 3, PT_PICKLED_LIST);
    const pt_pickled *metadata = pt_pickled_item(arguments, 6, PT_PICKLED_DICT);
    int offset = 0;
    if (!storage || !shape ||
        !pt_pickled_to_count(pt_pickled_item(arguments, 1, PT_PICKLED_NUMBER), &offset)) {
        return pt_unpickler_fail(unpickler, "a tensor lacks its storage, offset or shape");
    }
    if (metadata && pt_pickled_find(metadata, "neg", PT_PICKLED_NUMBER)) {
        return pt_fail(unpickler->error, PT_BAD_INPUT, "a tensor is a negated view; save its resolve_neg()");
    }
    pt_array_layout layout;
    if (pt_pickled_start_layout(unpickler, storage->storage.type, shape, &layout) != PT_OK) {
        return unpickler->error->status;
    }
    for (int axis = 0; axis < layout.rank; axis++) {
        if (!pt_pickled_to_count(pt_pickled_item(strides, axis, PT_PICKLED_NUMBER), &layout.strides[axis])) {
            return pt_unpickler_fail(unpickler, "a tensor's stride is missing or out of range");
        }
    }
    const size_t first_byte = (size_t)offset * (size_t)layout.type.size;
    return pt_array_layout_place(&layout, storage->storage.contents, first_byte, unpickler->error) == PT_OK
               ? pt_pickled_set_array(unpickler, &layout, result)
               : unpickler->error->status;
}

pt_status pt_torch_parameter(pt_unpickler *unpickler, const pt_pickled *arguments, pt_pickled *result)
{
    const pt_pickled *tensor = pt_pickled_item(arguments, 0, PT_PICKLED_ARRAY);
    if (!tensor) {
        return pt_unpickler_fail(unpickler, "a parameter lacks its tensor");
    }
    *result = *tensor;
    return PT_OK;
}

static pt_status find_member(pt_unpickler *unpickler, const pt_pickled_storage *storage)
{
    char name[1200];
    snprintf(name, sizeof name, "%sdata/%s", unpickler->torch_folder, pt_pickled_name_of(storage->key).text);
    pt_zip_member *member = pt_zip_find(unpickler->torch_archive, name);
    if (!member) {
        return pt_fail(unpickler->error, PT_BAD_INPUT, "the archive lacks %s, which holds a tensor", name);
    }
    *storage->contents = (pt_array_storage){.member = member, .size = member->size};
    return PT_OK;
}

/* The persistent id is ("storage", class, key, device, count). The format before 1.6 adds a view, or None. */
pt_status pt_torch_find_storage(pt_unpickler *unpickler, const pt_pickled *persistent_id, pt_pickled *storage)
{
    const pt_pickled *class = pt_pickled_item(persistent_id, 1, PT_PICKLED_GLOBAL);
    const pt_pickled *key = pt_pickled_item(persistent_id, 2, PT_PICKLED_STRING);
    int count = 0;
    if (!unpickler->torch_archive && !unpickler->torch_storages) {
        return pt_fail(
            unpickler->error, PT_BAD_INPUT,
            "the pickle refers to data outside itself; if it came out of a torch file, open that file");
    }
    if (!class || class->global->storage_type.size == 0 || !key ||
        !pt_pickled_to_count(pt_pickled_item(persistent_id, 4, PT_PICKLED_NUMBER), &count) ||
        pt_pickled_item(persistent_id, 5, PT_PICKLED_LIST)) {
        return pt_unpickler_fail(unpickler, "a tensor's storage is malformed");
    }
    pt_array_storage *contents =
        pt_data_budget_allocate(unpickler->budget, sizeof *contents, unpickler->error);
    if (!contents) {
        return unpickler->error->status;
    }
    pt_element_type type = class->global->storage_type;
    type.is_big_endian = unpickler->torch_is_big_endian;
    *storage = (pt_pickled){.kind = PT_PICKLED_STORAGE, .storage = {type, contents, key->string}};
    if (unpickler->torch_archive) {
        return find_member(unpickler, &storage->storage);
    }
    contents->size = (size_t)count * (size_t)type.size;
    pt_pickled *waiting = pt_pickled_create(unpickler, *storage);
    return waiting ? pt_pickled_append(unpickler, unpickler->torch_storages, waiting)
                   : unpickler->error->status;
}

bool pt_torch_is_legacy_magic(const pt_pickled *first_pickle)
{
    static const double MAGIC = 0x1950a86a20f9469cfc6cp0;
    static const double ROUNDING = 0x1p30;
    return first_pickle->kind == PT_PICKLED_NUMBER && first_pickle->number > MAGIC - ROUNDING &&
           first_pickle->number < MAGIC + ROUNDING;
}

static int compare_keys(pt_pickled_string a, pt_pickled_string b)
{
    return strcmp(pt_pickled_name_of(a).text, pt_pickled_name_of(b).text);
}

static int compare_storages(const void *first, const void *second)
{
    const pt_pickled *const *a = first;
    const pt_pickled *const *b = second;
    return compare_keys((*a)->storage.key, (*b)->storage.key);
}

/* Reads the bytes of the sorted storage at *next, for it and for those after it with the same key. */
static pt_status read_storage(pt_unpickler *unpickler, const pt_pickled_list *storages, int *next)
{
    const pt_pickled_storage first = storages->items[*next]->storage;
    const size_t size = first.contents->size;
    uint64_t count = 0;
    const uint8_t *bytes =
        pt_pickle_read_unsigned(unpickler, 8, &count) == PT_OK ? pt_unpickler_take(unpickler, size) : NULL;
    if (!bytes) {
        return unpickler->error->status;
    }
    for (; *next < storages->count && compare_keys(storages->items[*next]->storage.key, first.key) == 0;
         ++*next) {
        pt_array_storage *contents = storages->items[*next]->storage.contents;
        if (contents->size != size || count != size / (size_t)first.type.size) {
            return pt_unpickler_fail(unpickler, "a tensor's storage has two different sizes");
        }
        contents->bytes = bytes;
    }
    return PT_OK;
}

/* A pickle lists the keys in sorted order, and each storage's count and elements follow in that order. */
static pt_status read_storages(pt_unpickler *unpickler, pt_pickled_list *storages)
{
    pt_pickled *keys = NULL;
    if (pt_unpickle(unpickler, &keys) != PT_OK) {
        return unpickler->error->status;
    }
    if (storages->count > 1) {
        qsort(storages->items, (size_t)storages->count, sizeof(pt_pickled *), compare_storages);
    }
    for (int i = 0, next = 0; next < storages->count; i++) {
        const pt_pickled *key = pt_pickled_item(keys, i, PT_PICKLED_STRING);
        if (!key || compare_keys(key->string, storages->items[next]->storage.key) != 0) {
            return pt_unpickler_fail(unpickler, "a tensor's storage is missing");
        }
        if (read_storage(unpickler, storages, &next) != PT_OK) {
            return unpickler->error->status;
        }
    }
    return PT_OK;
}

pt_status pt_torch_read_after_legacy_magic(pt_unpickler *unpickler, pt_pickled **value)
{
    pt_pickled *version = NULL;
    pt_pickled *system = NULL;
    if (pt_unpickle(unpickler, &version) != PT_OK || pt_unpickle(unpickler, &system) != PT_OK) {
        return unpickler->error->status;
    }
    pt_pickled_list storages = {0};
    unpickler->torch_storages = &storages;
    const pt_status status = pt_unpickle(unpickler, value);
    unpickler->torch_storages = NULL;
    return status == PT_OK ? read_storages(unpickler, &storages) : status;
}

/* In a plain pickle, a tensor's storage is a whole file of the format before 1.6. */
pt_status pt_torch_storage_from_bytes(pt_unpickler *unpickler, const pt_pickled *arguments,
                                      pt_pickled *result)
{
    const pt_pickled *file = pt_pickled_item(arguments, 0, PT_PICKLED_STRING);
    if (!file) {
        return pt_unpickler_fail(unpickler, "a tensor's storage lacks its bytes");
    }
    pt_unpickler inner = {.bytes = file->string.bytes,
                          .size = file->string.size,
                          .depth = unpickler->depth,
                          .budget = unpickler->budget,
                          .error = unpickler->error};
    pt_pickled *value = NULL;
    if (pt_data_budget_charge(inner.budget, inner.size, inner.error) != PT_OK ||
        pt_unpickle(&inner, &value) != PT_OK ||
        (pt_torch_is_legacy_magic(value) && pt_torch_read_after_legacy_magic(&inner, &value) != PT_OK)) {
        return unpickler->error->status;
    }
    if (value->kind != PT_PICKLED_STORAGE) {
        return pt_unpickler_fail(unpickler, "a tensor's storage is malformed");
    }
    *result = *value;
    return PT_OK;
}
