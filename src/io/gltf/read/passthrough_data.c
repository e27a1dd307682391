/* The bytes that a passthrough needs. Each kept accessor and image gets a buffer view of its own, so that no
 * data is kept just for sharing a view. The model has opened without these bytes, so a fault in them is only
 * a warning. */
#include <string.h>

#include "base/limits.h"
#include "io/common/image_loader.h"
#include "io/gltf/constants.h"
#include "io/gltf/read/reader.h"
#include "io/gltf/references.h"
#include "model/passthrough.h"

typedef struct passthrough_collector {
    pt_gltf_reader *gltf;
    pt_json *json;
    cJSON *view_list;
    cJSON **file_views;    /* the items that the list had at first */
    const uint8_t **views; /* a block: the bytes of each item of that list */
    size_t total_size;
} passthrough_collector;

/* Where the elements of an accessor, or of its sparse part, are. */
typedef struct element_range {
    const uint8_t *bytes;
    size_t count, size, stride;
    bool are_vertices; /* each element must then start at a multiple of four bytes */
    int target;
} element_range;

const uint8_t *pt_gltf_copy_bytes(pt_gltf_reader *gltf, pt_span span)
{
    uint8_t *bytes = pt_gltf_block(gltf, &pt_bytes_type, (int)span.size);
    return bytes && span.size > 0 ? memcpy(bytes, span.bytes, span.size) : bytes;
}

/* Adds to the size of all that is kept, which has a limit. */
static pt_status add_to_total(passthrough_collector *keeper, size_t size)
{
    keeper->total_size += size;
    if (keeper->total_size > PT_MAX_FILE_BYTES) {
        pt_json_fail(keeper->json, NULL, "it is past the limit of 2 GB");
    }
    return pt_json_status(keeper->json);
}

/* A new object with the name and extras of the buffer view that the owner has in the file, or NULL if memory
 * runs out. The view is split among its users, and a long member goes only to the first, so that the export
 * stays small. */
static cJSON *inherit_view_labels(const passthrough_collector *keeper, const cJSON *owner)
{
    enum { MAX_REPEATED_BYTES = 1024 };
    static const char *const KEYS[] = {"name", "extras"};
    const pt_gltf_reader *gltf = keeper->gltf;
    const cJSON *reference = pt_json_member(owner, "bufferView");
    const bool is_replaced =
        reference && pt_json_item(&gltf->views, reference) && !gltf->view_uses[reference->valueint].is_named;
    cJSON *view = is_replaced ? keeper->file_views[reference->valueint] : NULL;
    cJSON *labels = pt_json_allocated(keeper->json, cJSON_CreateObject());
    for (int i = 0; i < PT_COUNT_OF(KEYS); i++) {
        char printed[MAX_REPEATED_BYTES];
        cJSON *member = pt_json_get(view, KEYS[i]);
        if (member && cJSON_PrintPreallocated(member, printed, sizeof printed, false)) {
            pt_json_set(keeper->json, labels, KEYS[i], cJSON_Duplicate(member, true));
        } else {
            pt_json_move(keeper->json, view, labels, KEYS[i]);
        }
    }
    return labels;
}

/* Takes over the bytes, and adds a buffer view of them that the owner names. Returns the new view, or NULL.
 */
static cJSON *add_view(passthrough_collector *keeper, cJSON *owner, const uint8_t *bytes)
{
    const int index = pt_count(keeper->views);
    const uint8_t **views = pt_json_allocated(
        keeper->json, bytes ? pt_block_resize(keeper->views, &pt_links_type, index + 1) : NULL);
    if (!views) {
        pt_block_release(bytes);
        return NULL;
    }
    keeper->views = views;
    views[index] = bytes;
    cJSON *view = inherit_view_labels(keeper, owner);
    pt_json_remove(owner, "byteOffset");
    pt_json_set_number(keeper->json, owner, "bufferView", index);
    return pt_json_append(keeper->json, keeper->view_list, view);
}

static void add_packed_view(passthrough_collector *keeper, cJSON *owner, element_range from)
{
    const size_t stride = from.are_vertices ? (from.size + 3) / 4 * 4 : from.size;
    if (add_to_total(keeper, from.count * stride) != PT_OK ||
        pt_gltf_charge_budget(keeper->gltf, owner, (int64_t)(from.count * stride / 4)) != PT_OK) {
        return;
    }
    uint8_t *bytes = pt_gltf_block(keeper->gltf, &pt_bytes_type, (int)(from.count * stride));
    for (size_t i = 0; bytes && i < from.count; i++) {
        memcpy(bytes + i * stride, from.bytes + i * from.stride, from.size);
    }
    cJSON *view = add_view(keeper, owner, bytes);
    if (stride != from.size) {
        pt_json_set_number(keeper->json, view, "byteStride", (double)stride);
    }
    if (from.target != 0) {
        pt_json_set_number(keeper->json, view, "target", from.target);
    }
}

/* A matrix's columns are padded to four bytes. */
static size_t element_size(pt_json *json, const cJSON *owner, const char *type)
{
    const size_t component = pt_gltf_component_size(pt_json_unsigned(json, owner, "componentType", 0));
    const size_t order = strlen(type) == 4 && type[3] >= '2' && type[3] <= '4' ? (size_t)(type[3] - '0') : 1;
    if (component == 0) {
        pt_json_fail(json, owner, "it has no component type");
    }
    return *type == 'M' ? (order * component + 3) / 4 * 4 * order : order * component;
}

static void keep_elements(passthrough_collector *keeper, cJSON *owner, int count, size_t size)
{
    pt_json *json = keeper->json;
    const pt_span span = pt_gltf_view(keeper->gltf, owner);
    const cJSON *view = pt_json_item(&keeper->gltf->views, pt_json_member(owner, "bufferView"));
    const size_t offset = (size_t)pt_json_unsigned(json, owner, "byteOffset", 0);
    const size_t stated = (size_t)pt_json_unsigned(json, view, "byteStride", 0);
    const size_t stride = stated > 0 ? stated : size;
    const int target = pt_json_unsigned(json, view, "target", 0);
    if (count <= 0 || offset + (size_t)(count - 1) * stride + size > span.size) {
        pt_json_fail(json, owner, "it does not fit its buffer view");
    }
    if (!json->failed) {
        add_packed_view(
            keeper, owner,
            (element_range){span.bytes + offset, (size_t)count, size, stride, stated > 0, target});
    }
}

/* Draco rounds, so the stated bounds no longer hold. */
static void keep_decoded(passthrough_collector *keeper, cJSON *accessor, const pt_gltf_decoded *decoded)
{
    const size_t size = pt_gltf_component_size(decoded->component) * (size_t)decoded->width;
    const size_t count = size > 0 ? decoded->values.size / size : 0;
    pt_json_remove(accessor, "min");
    pt_json_remove(accessor, "max");
    pt_json_set_number(keeper->json, accessor, "count", (double)count);
    pt_json_set_number(keeper->json, accessor, "componentType", decoded->component);
    add_packed_view(keeper, accessor,
                    (element_range){decoded->values.bytes, count, size, size, true, PT_GLTF_VERTEX_DATA});
}

static void keep_accessor(passthrough_collector *keeper, cJSON *accessor, int index)
{
    pt_json *json = keeper->json;
    const size_t size = element_size(json, accessor, pt_json_text(json, accessor, "type", ""));
    if (keeper->gltf->decoded[index].values.bytes) {
        keep_decoded(keeper, accessor, &keeper->gltf->decoded[index]);
    } else if (pt_json_member(accessor, "bufferView")) {
        keep_elements(keeper, accessor, pt_json_unsigned(json, accessor, "count", 0), size);
    }
    const cJSON *sparse = pt_json_member(accessor, "sparse");
    if (sparse) {
        const int count = pt_json_unsigned(json, sparse, "count", 0);
        cJSON *indices = pt_json_get(sparse, "indices");
        keep_elements(keeper, indices, count, element_size(json, indices, "SCALAR"));
        keep_elements(keeper, pt_json_get(sparse, "values"), count, size);
    }
}

/* Whether keeping an item has just failed for a fault of the file. The failure is cleared, and becomes a
 * warning if the item is in use. */
static bool is_lost(passthrough_collector *keeper, bool is_in_use)
{
    const bool lost = pt_json_recover(keeper->json);
    if (lost && is_in_use) {
        pt_gltf_warn_once(keeper->gltf, PT_GLTF_LOST_DATA, "exports will lack what cannot be read: %s",
                          keeper->json->error->message);
    }
    return lost;
}

static void mark_view_replaced(pt_gltf_reader *gltf, const cJSON *owner)
{
    const cJSON *reference = pt_json_member(owner, "bufferView");
    if (reference && pt_json_item(&gltf->views, reference)) {
        gltf->view_uses[reference->valueint].is_replaced = true;
    }
}

/* Keeps those of the accessor and of its view. An accessor that has none becomes a null. */
static void keep_name_and_extras(const passthrough_collector *keeper, cJSON *accessor)
{
    cJSON *view = inherit_view_labels(keeper, accessor);
    cJSON *next = NULL;
    for (cJSON *member = accessor->child; member; member = next) {
        next = member->next;
        if (strcmp(member->string, "name") != 0 && strcmp(member->string, "extras") != 0) {
            cJSON_Delete(cJSON_DetachItemViaPointer(accessor, member));
        }
    }
    if (view && view->child) {
        pt_json_set(keeper->json, accessor, PT_GLTF_VIEW_KEY, view);
    } else {
        cJSON_Delete(view);
    }
    if (!accessor->child) {
        pt_json_make_null(accessor);
    }
}

static void keep_accessors(passthrough_collector *keeper)
{
    cJSON *item = pt_json_get_first(keeper->json->root, "accessors");
    for (int index = 0; item && !keeper->json->failed; item = item->next, index++) {
        const pt_gltf_use use = keeper->gltf->accessor_uses[index];
        const cJSON *sparse = pt_json_member(item, "sparse");
        mark_view_replaced(keeper->gltf, item);
        mark_view_replaced(keeper->gltf, pt_json_member(sparse, "indices"));
        mark_view_replaced(keeper->gltf, pt_json_member(sparse, "values"));
        const bool stays = use.is_named || (!use.is_replaced && keeper->gltf->has_unknown_extension);
        if (stays) {
            keep_accessor(keeper, item, index);
        }
        if (!stays && use.is_replaced) {
            keep_name_and_extras(keeper, item);
        } else if (!stays || is_lost(keeper, use.is_named)) {
            pt_json_make_null(item);
        } else if (!use.is_named) {
            pt_json_set(keeper->json, item, PT_GLTF_PINNED_KEY, cJSON_CreateTrue());
        }
    }
}

/* The MIME type; NULL unless the file is an image that glTF or an extension allows. */
static const char *media_type(pt_span file)
{
    static const struct {
        size_t offset;
        const char *signature, *type;
    } TYPES[] = {{0, "\x89PNG", "image/png"},  {0, "\xff\xd8\xff", "image/jpeg"},
                 {8, "WEBP", "image/webp"},    {0, "\xabKTX 20", "image/ktx2"},
                 {4, "ftypavi", "image/avif"}, {0, "DDS ", "image/vnd-ms.dds"}};
    for (int i = 0; i < PT_COUNT_OF(TYPES); i++) {
        const size_t length = strlen(TYPES[i].signature);
        if (file.size >= TYPES[i].offset + length &&
            memcmp(file.bytes + TYPES[i].offset, TYPES[i].signature, length) == 0) {
            return TYPES[i].type;
        }
    }
    return NULL;
}

/* Embeds the image's file. The texture's bytes are used instead if they are in the same format, and so equal
 * or repaired, or if glTF does not allow the file's format. A URI that leads to no image stays a URI. */
static void embed_image(passthrough_collector *keeper, cJSON *item, int index, pt_span file)
{
    const pt_gltf_reader *gltf = keeper->gltf;
    const pt_image *image =
        gltf->images.cached[index] ? gltf->images.cached[index] : gltf->data_images.cached[index];
    const pt_span texture = image ? (pt_span){image->bytes, (size_t)pt_count(image->bytes)} : (pt_span){0};
    const char *own_type = media_type(file);
    const bool uses_texture = image && (!own_type || own_type == media_type(texture));
    const char *type = uses_texture ? media_type(texture) : own_type;
    if ((!type && pt_json_member(item, "uri")) || add_to_total(keeper, file.size) != PT_OK) {
        return;
    }
    add_view(keeper, item,
             uses_texture ? pt_block_retain(image->bytes) : pt_gltf_copy_bytes(keeper->gltf, file));
    pt_json_remove(item, "uri");
    if (type) {
        pt_json_set_text(keeper->json, item, "mimeType", type);
    }
}

static void keep_images(passthrough_collector *keeper)
{
    pt_gltf_reader *gltf = keeper->gltf;
    cJSON *item = pt_json_get_first(keeper->json->root, "images");
    for (int index = 0; item && !keeper->json->failed; item = item->next, index++) {
        pt_buffer contents = {0};
        pt_span file = {0};
        pt_error error;
        mark_view_replaced(gltf, item);
        const pt_status status = pt_gltf_image_file(gltf, item, &contents, &file, &error);
        if (status == PT_OK) {
            embed_image(keeper, item, index, file);
        } else if (status == PT_NO_MEMORY) {
            pt_json_allocated(keeper->json, NULL);
        }
        if (is_lost(keeper, true) || status != PT_OK) {
            pt_json_remove(item, "bufferView");
        }
        pt_buffer_release(&contents);
    }
}

/* Keeps the buffer views that extensions name. */
static void keep_views(passthrough_collector *keeper)
{
    cJSON *item = keeper->view_list->child;
    for (int index = 0; index < keeper->gltf->views.count && !keeper->json->failed;
         item = item->next, index++) {
        const pt_gltf_use use = keeper->gltf->view_uses[index];
        if (!use.is_named && (use.is_replaced || !keeper->gltf->has_unknown_extension)) {
            continue;
        }
        const pt_span span = pt_gltf_view_at(keeper->gltf, index);
        if (add_to_total(keeper, span.size) == PT_OK &&
            pt_gltf_charge_budget(keeper->gltf, NULL, (int64_t)span.size / 4) == PT_OK) {
            keeper->views[index] = pt_gltf_copy_bytes(keeper->gltf, span);
        }
        if (!is_lost(keeper, use.is_named) && !use.is_named) {
            pt_json_set(keeper->json, item, PT_GLTF_PINNED_KEY, cJSON_CreateTrue());
        }
    }
}

/* An export has one buffer, which gets the name and extras of the file's first. */
static void keep_buffer_labels(const passthrough_collector *keeper)
{
    pt_json *json = keeper->json;
    cJSON *buffers = cJSON_DetachItemFromObjectCaseSensitive(json->root, "buffers");
    cJSON *first = cJSON_GetArrayItem(buffers, 0);
    if (pt_json_get(first, "name") || pt_json_get(first, "extras")) {
        cJSON *kept =
            pt_json_append(json, pt_json_ensure_array(json, json->root, "buffers"), cJSON_CreateObject());
        pt_json_move(json, first, kept, "name");
        pt_json_move(json, first, kept, "extras");
    }
    cJSON_Delete(buffers);
}

static void remove_buffers(passthrough_collector *keeper)
{
    static const char *const RANGE_KEYS[] = {"buffer", "byteOffset", "byteLength"};
    cJSON *view = keeper->view_list->child;
    for (int index = 0; view; view = view->next, index++) {
        cJSON *extensions = pt_json_get(view, "extensions");
        for (int i = 0; i < PT_COUNT_OF(RANGE_KEYS); i++) {
            pt_json_remove(view, RANGE_KEYS[i]);
        }
        pt_json_remove(extensions, "EXT_meshopt_compression");
        pt_json_remove(extensions, "KHR_meshopt_compression");
        if (extensions && !extensions->child) {
            pt_json_remove(view, "extensions");
        }
        if (!keeper->views[index]) {
            pt_json_make_null(view);
        }
    }
    keep_buffer_labels(keeper);
}

static int mark_named(void *context, pt_gltf_kind kind, int index)
{
    const pt_gltf_reader *gltf = context;
    if (kind == PT_GLTF_ACCESSORS && index < gltf->accessors.table.count) {
        gltf->accessor_uses[index].is_named = true;
    } else if (kind == PT_GLTF_VIEWS && index < gltf->views.count) {
        gltf->view_uses[index].is_named = true;
    }
    return index;
}

/* Finds which accessors and views are named. The lists that will get new views are detached meanwhile. */
static void find_named_items(passthrough_collector *keeper)
{
    static const char *const keys[] = {"accessors", "bufferViews", "images"};
    cJSON *root = keeper->json->root;
    cJSON *detached[PT_COUNT_OF(keys)];
    for (int i = 0; i < PT_COUNT_OF(keys); i++) {
        detached[i] = cJSON_DetachItemFromObjectCaseSensitive(root, keys[i]);
    }
    pt_gltf_map_root(keeper->json, root, (pt_gltf_index_map){.map = mark_named, .context = keeper->gltf});
    for (int i = 0; i < PT_COUNT_OF(keys); i++) {
        if (detached[i]) {
            pt_json_set(keeper->json, root, keys[i], detached[i]);
        }
    }
}

void pt_gltf_keep_data(pt_gltf_reader *gltf, pt_passthrough *passthrough)
{
    passthrough_collector keeper = {.gltf = gltf, .json = &gltf->json};
    find_named_items(&keeper);
    keeper.view_list = pt_json_ensure_array(keeper.json, keeper.json->root, "bufferViews");
    keeper.views = pt_gltf_block(gltf, &pt_links_type, gltf->views.count);
    keeper.file_views = pt_gltf_scratch(gltf, gltf->views.count, sizeof(cJSON *));
    if (keeper.view_list && keeper.views && keeper.file_views) {
        cJSON *view = keeper.view_list->child;
        for (int index = 0; index < gltf->views.count; index++, view = view->next) {
            keeper.file_views[index] = view;
        }
        keep_accessors(&keeper);
        keep_images(&keeper);
        keep_views(&keeper);
    }
    if (keeper.view_list && keeper.views && !keeper.json->failed) {
        remove_buffers(&keeper);
    }
    passthrough->views = keeper.views;
}
