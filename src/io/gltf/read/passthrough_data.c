/* The bytes that a passthrough needs. Each accessor and image that stays gets a buffer view of its own, so
 * that nothing is kept for lying beside it. The model has opened without them, so a fault in one is only a
 * warning. */
#include <string.h>

#include "base/limits.h"
#include "io/common/image_loader.h"
#include "io/gltf/constants.h"
#include "io/gltf/read/reader.h"
#include "io/gltf/references.h"
#include "model/passthrough.h"

typedef struct keeper {
    pt_gltf_reader *gltf;
    pt_json *json;
    cJSON *view_list;
    const uint8_t **views; /* a block: the bytes of each item of that list */
    size_t total_size;
} keeper;

/* Where an accessor's elements are, or those of its sparse part. */
typedef struct elements {
    const uint8_t *bytes;
    size_t count, size, stride;
    bool are_vertices; /* each must then start at a multiple of four bytes */
    int target;
} elements;

const uint8_t *pt_gltf_copy_bytes(pt_gltf_reader *gltf, pt_span span)
{
    uint8_t *bytes = pt_gltf_block(gltf, &pt_bytes_type, (int)span.size);
    return bytes && span.size > 0 ? memcpy(bytes, span.bytes, span.size) : bytes;
}

static bool has_room(keeper *job, size_t size)
{
    job->total_size += size;
    if (job->total_size > PT_MAX_FILE_BYTES) {
        pt_json_fail(job->json, NULL, "it is past the limit of 2 GB");
    }
    return !job->json->failed;
}

/* Takes over the bytes, and makes the owner name them. Returns the new view, or NULL. */
static cJSON *give_view(keeper *job, cJSON *owner, const uint8_t *bytes)
{
    const int index = pt_count(job->views);
    const uint8_t **views =
        pt_json_allocated(job->json, bytes ? pt_block_resize(job->views, &pt_links_type, index + 1) : NULL);
    if (!views) {
        pt_block_release(bytes);
        return NULL;
    }
    job->views = views;
    views[index] = bytes;
    pt_json_remove(owner, "byteOffset");
    pt_json_set_number(job->json, owner, "bufferView", index);
    return pt_json_append(job->json, job->view_list, cJSON_CreateObject());
}

static void give_elements(keeper *job, cJSON *owner, elements from)
{
    const size_t stride = from.are_vertices ? (from.size + 3) / 4 * 4 : from.size;
    if (!has_room(job, from.count * stride) ||
        !pt_gltf_charge_budget(job->gltf, owner, (int64_t)(from.count * stride / 4))) {
        return;
    }
    uint8_t *bytes = pt_gltf_block(job->gltf, &pt_bytes_type, (int)(from.count * stride));
    for (size_t i = 0; bytes && i < from.count; i++) {
        memcpy(bytes + i * stride, from.bytes + i * from.stride, from.size);
    }
    cJSON *view = give_view(job, owner, bytes);
    if (stride != from.size) {
        pt_json_set_number(job->json, view, "byteStride", (double)stride);
    }
    if (from.target != 0) {
        pt_json_set_number(job->json, view, "target", from.target);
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

static void keep_elements(keeper *job, cJSON *owner, int count, size_t size)
{
    pt_json *json = job->json;
    const pt_span span = pt_gltf_view(job->gltf, owner);
    const cJSON *view = pt_json_item(&job->gltf->views, pt_json_member(owner, "bufferView"));
    const size_t offset = (size_t)pt_json_unsigned(json, owner, "byteOffset", 0);
    const size_t stated = (size_t)pt_json_unsigned(json, view, "byteStride", 0);
    const size_t stride = stated > 0 ? stated : size;
    const int target = pt_json_unsigned(json, view, "target", 0);
    if (count <= 0 || offset + (size_t)(count - 1) * stride + size > span.size) {
        pt_json_fail(json, owner, "it does not fit its buffer view");
    }
    if (!json->failed) {
        give_elements(job, owner,
                      (elements){span.bytes + offset, (size_t)count, size, stride, stated > 0, target});
    }
}

/* Draco rounds, so the stated bounds no longer hold. */
static void keep_decoded(keeper *job, cJSON *accessor, const pt_gltf_decoded *decoded)
{
    const size_t size = pt_gltf_component_size(decoded->component) * (size_t)decoded->width;
    const size_t count = size > 0 ? decoded->values.size / size : 0;
    pt_json_remove(accessor, "min");
    pt_json_remove(accessor, "max");
    pt_json_set_number(job->json, accessor, "count", (double)count);
    pt_json_set_number(job->json, accessor, "componentType", decoded->component);
    give_elements(job, accessor,
                  (elements){decoded->values.bytes, count, size, size, true, PT_GLTF_VERTEX_DATA});
}

static void keep_accessor(keeper *job, cJSON *accessor, int index)
{
    pt_json *json = job->json;
    const size_t size = element_size(json, accessor, pt_json_text(json, accessor, "type", ""));
    if (job->gltf->decoded[index].values.bytes) {
        keep_decoded(job, accessor, &job->gltf->decoded[index]);
    } else if (pt_json_member(accessor, "bufferView")) {
        keep_elements(job, accessor, pt_json_unsigned(json, accessor, "count", 0), size);
    }
    const cJSON *sparse = pt_json_member(accessor, "sparse");
    if (sparse) {
        const int count = pt_json_unsigned(json, sparse, "count", 0);
        cJSON *indices = pt_json_get(sparse, "indices");
        keep_elements(job, indices, count, element_size(json, indices, "SCALAR"));
        keep_elements(job, pt_json_get(sparse, "values"), count, size);
    }
}

/* Whether keeping something has failed for a fault of the file, which is then told of if it was in use. */
static bool is_lost(keeper *job, bool is_in_use)
{
    const bool lost = pt_json_recover(job->json);
    if (lost && is_in_use) {
        pt_gltf_warn_once(job->gltf, PT_GLTF_LOST_DATA, "exports will lack what cannot be read: %s",
                          job->json->error->message);
    }
    return lost;
}

static void take_view(pt_gltf_reader *gltf, const cJSON *owner)
{
    const cJSON *reference = pt_json_member(owner, "bufferView");
    if (reference && pt_json_item(&gltf->views, reference)) {
        gltf->view_uses[reference->valueint].taken = true;
    }
}

/* An accessor that has neither becomes a null. */
static void keep_name_and_extras(cJSON *accessor)
{
    cJSON *next = NULL;
    for (cJSON *member = accessor->child; member; member = next) {
        next = member->next;
        if (strcmp(member->string, "name") != 0 && strcmp(member->string, "extras") != 0) {
            cJSON_Delete(cJSON_DetachItemViaPointer(accessor, member));
        }
    }
    if (!accessor->child) {
        pt_json_make_null(accessor);
    }
}

static void keep_accessors(keeper *job)
{
    cJSON *item = pt_json_get_first(job->json->root, "accessors");
    for (int index = 0; item && !job->json->failed; item = item->next, index++) {
        const pt_gltf_use use = job->gltf->accessor_uses[index];
        const cJSON *sparse = pt_json_member(item, "sparse");
        take_view(job->gltf, item);
        take_view(job->gltf, pt_json_member(sparse, "indices"));
        take_view(job->gltf, pt_json_member(sparse, "values"));
        const bool stays = use.named || (!use.taken && job->gltf->has_unknown_extension);
        if (stays) {
            keep_accessor(job, item, index);
        }
        if (!stays && use.taken) {
            keep_name_and_extras(item);
        } else if (!stays || is_lost(job, use.named)) {
            pt_json_make_null(item);
        } else if (!use.named) {
            pt_json_set(job->json, item, PT_GLTF_PINNED_KEY, cJSON_CreateTrue());
        }
    }
}

/* NULL for what is no picture that glTF or an extension allows. */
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

/* Its own bytes, unless the texture's are the same, mended, or in a format that glTF allows where these are
 * not. A URI that leads to no picture stays a URI. */
static void embed_image(keeper *job, cJSON *item, int index, pt_span file)
{
    const pt_gltf_reader *gltf = job->gltf;
    const pt_image *image =
        gltf->images.made[index] ? gltf->images.made[index] : gltf->number_images.made[index];
    const pt_span drawn = image ? (pt_span){image->bytes, (size_t)pt_count(image->bytes)} : (pt_span){0};
    const char *own_type = media_type(file);
    const bool shares = image && (!own_type || own_type == media_type(drawn));
    const char *type = shares ? media_type(drawn) : own_type;
    if ((!type && pt_json_member(item, "uri")) || !has_room(job, file.size)) {
        return;
    }
    give_view(job, item, shares ? pt_block_retain(image->bytes) : pt_gltf_copy_bytes(job->gltf, file));
    pt_json_remove(item, "uri");
    if (type) {
        pt_json_set_text(job->json, item, "mimeType", type);
    }
}

static void keep_images(keeper *job)
{
    pt_gltf_reader *gltf = job->gltf;
    cJSON *item = pt_json_get_first(job->json->root, "images");
    for (int index = 0; item && !job->json->failed; item = item->next, index++) {
        pt_buffer contents = {0};
        pt_span file = {0};
        pt_error error;
        take_view(gltf, item);
        const pt_status status = pt_gltf_image_file(gltf, item, &contents, &file, &error);
        if (status == PT_OK) {
            embed_image(job, item, index, file);
        } else if (status == PT_NO_MEMORY) {
            pt_json_allocated(job->json, NULL);
        }
        if (is_lost(job, true) || status != PT_OK) {
            pt_json_remove(item, "bufferView");
        }
        pt_buffer_release(&contents);
    }
}

/* Those that extensions name. */
static void keep_views(keeper *job)
{
    cJSON *item = job->view_list->child;
    for (int index = 0; index < job->gltf->views.count && !job->json->failed; item = item->next, index++) {
        const pt_gltf_use use = job->gltf->view_uses[index];
        if (!use.named && (use.taken || !job->gltf->has_unknown_extension)) {
            continue;
        }
        const pt_span span = pt_gltf_view_at(job->gltf, index);
        if (has_room(job, span.size) && pt_gltf_charge_budget(job->gltf, NULL, (int64_t)span.size / 4)) {
            job->views[index] = pt_gltf_copy_bytes(job->gltf, span);
        }
        if (!is_lost(job, use.named) && !use.named) {
            pt_json_set(job->json, item, PT_GLTF_PINNED_KEY, cJSON_CreateTrue());
        }
    }
}

static void forget_buffers(keeper *job)
{
    static const char *const places[] = {"buffer", "byteOffset", "byteLength"};
    cJSON *view = job->view_list->child;
    for (int index = 0; view; view = view->next, index++) {
        cJSON *extensions = pt_json_get(view, "extensions");
        for (int i = 0; i < PT_COUNT_OF(places); i++) {
            pt_json_remove(view, places[i]);
        }
        pt_json_remove(extensions, "EXT_meshopt_compression");
        pt_json_remove(extensions, "KHR_meshopt_compression");
        if (extensions && !extensions->child) {
            pt_json_remove(view, "extensions");
        }
        if (!job->views[index]) {
            pt_json_make_null(view);
        }
    }
    pt_json_remove(job->json->root, "buffers");
}

static int note_use(void *context, pt_gltf_kind kind, int index)
{
    const pt_gltf_reader *gltf = context;
    if (kind == PT_GLTF_ACCESSORS && index < gltf->accessors.table.count) {
        gltf->accessor_uses[index].named = true;
    } else if (kind == PT_GLTF_VIEWS && index < gltf->views.count) {
        gltf->view_uses[index].named = true;
    }
    return index;
}

/* The lists that get new views are set aside meanwhile. */
static void note_uses(keeper *job)
{
    static const char *const keys[] = {"accessors", "bufferViews", "images"};
    cJSON *root = job->json->root;
    cJSON *aside[PT_COUNT_OF(keys)];
    for (int i = 0; i < PT_COUNT_OF(keys); i++) {
        aside[i] = cJSON_DetachItemFromObjectCaseSensitive(root, keys[i]);
    }
    pt_gltf_map_root(job->json, root, (pt_gltf_index_map){.map = note_use, .context = job->gltf});
    for (int i = 0; i < PT_COUNT_OF(keys); i++) {
        if (aside[i]) {
            pt_json_set(job->json, root, keys[i], aside[i]);
        }
    }
}

void pt_gltf_keep_data(pt_gltf_reader *gltf, pt_passthrough *passthrough)
{
    keeper job = {.gltf = gltf, .json = &gltf->json};
    note_uses(&job);
    job.view_list = pt_json_ensure_array(job.json, job.json->root, "bufferViews");
    job.views = pt_gltf_block(gltf, &pt_links_type, gltf->views.count);
    if (job.view_list && job.views) {
        keep_accessors(&job);
        keep_images(&job);
        keep_views(&job);
    }
    if (job.view_list && job.views && !job.json->failed) {
        forget_buffers(&job);
    }
    passthrough->views = job.views;
}
