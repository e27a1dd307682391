#include "io/common/image_loader.h"

#include <limits.h>
#include <string.h>

#include "image/decode.h"
#include "io/common/sidecar_path.h"
#include "os/file.h"
#include "os/user_folders.h"

enum { MAX_IMAGES = 4096 }; /* for one model */

typedef struct pt_cached_image {
    const char *name;      /* link */
    const pt_image *image; /* link, or NULL */
    pt_texture_content content;
} pt_cached_image;

static const pt_block_type cached_type =
    PT_BLOCK_TYPE(pt_cached_image, offsetof(pt_cached_image, name), offsetof(pt_cached_image, image));

/* A new block of all the file's bytes. */
static pt_status read_block(const pt_byte_source *file, const uint8_t **block, pt_error *error)
{
    uint8_t *bytes = file->size <= INT_MAX ? pt_block_create(&pt_bytes_type, (int)file->size) : NULL;
    *block = bytes;
    return bytes ? pt_byte_source_read(file, 0, file->size, bytes, error) : pt_fail_memory(error);
}

/* Replaces an image's bytes by a buffer's, and checks them. */
static pt_status prepare_from_buffer(pt_image *image, const pt_buffer *buffer, pt_error *error)
{
    pt_block_release(image->bytes);
    image->bytes = NULL;
    if (pt_buffer_check(buffer, error) != PT_OK ||
        read_block(&(pt_byte_source){buffer->bytes, buffer->size, 0}, &image->bytes, error) != PT_OK) {
        return error->status;
    }
    return pt_image_prepare(image, error);
}

static pt_status prepare_converted(pt_image *image, const pt_byte_source *file, pt_error *error)
{
    pt_buffer png = {0};
    pt_status status = pt_image_convert_to_png(file, &png, error);
    if (status == PT_OK) {
        status = prepare_from_buffer(image, &png, error);
    }
    pt_buffer_release(&png);
    return status;
}

/* If an end marker does not mend a damaged file, the error is that of the file as it was. */
static pt_status prepare_unconverted(pt_image *image, const pt_byte_source *file, pt_error *error)
{
    if (read_block(file, &image->bytes, error) != PT_OK) {
        return error->status;
    }
    const pt_status status = pt_image_prepare(image, error);
    if (status != PT_BAD_INPUT || !pt_image_is_png_or_jpeg(image->bytes, file->size)) {
        return status;
    }
    pt_buffer whole = {0};
    pt_error second;
    pt_image_add_end_marker(image->bytes, file->size, &whole);
    const pt_status retried = prepare_from_buffer(image, &whole, &second);
    pt_buffer_release(&whole);
    return retried == PT_NO_MEMORY ? pt_fail_memory(error) : retried;
}

static pt_status create_from_file(const pt_byte_source *file, pt_texture_content content,
                                  const pt_image **image, pt_error *error)
{
    const pt_image_format *format = NULL;
    if (pt_image_format_of(file, &format, error) != PT_OK) {
        return error->status;
    }
    pt_image *created = pt_block_create(&pt_image_type, 1);
    if (!created) {
        return pt_fail_memory(error);
    }
    created->content = content;
    const pt_status status =
        format->check ? prepare_unconverted(created, file, error) : prepare_converted(created, file, error);
    if (status != PT_OK) {
        pt_block_release(created);
        return status;
    }
    *image = created;
    return PT_OK;
}

pt_status pt_image_create(const uint8_t *bytes, size_t size, pt_texture_content content,
                          const pt_image **image, pt_error *error)
{
    return create_from_file(&(pt_byte_source){bytes, size, 0}, content, image, error);
}

pt_status pt_image_cache_check(const pt_image_cache *cache, pt_error *error)
{
    return cache->out_of_memory ? pt_fail_memory(error) : PT_OK;
}

void pt_image_cache_release(pt_image_cache *cache)
{
    pt_block_release(cache->entries);
    *cache = (pt_image_cache){0};
}

/* A new block: the canonical path of the named file, so that each file is read once however it is spelt. NULL
 * if memory runs out. */
static const char *cache_key(const pt_source *model, const char *name)
{
    pt_buffer path = {0};
    const bool exists =
        pt_sidecar_find(model, name, &path) || pt_sidecar_find_substitute(model, name, "", &path);
    const char *found = pt_buffer_text(&path);
    const char *block = NULL;
    if (!path.failed) {
        block = exists ? pt_path_canonical(found) : pt_block_from_text(name);
    }
    pt_buffer_release(&path);
    return block;
}

static pt_status read_named_file(const pt_source *model, const char *name, pt_texture_content content,
                                 const pt_image **image, pt_error *error)
{
    pt_byte_source file;
    if (pt_sidecar_open(model, name, &file, error) != PT_OK) {
        return error->status;
    }
    const pt_status status = create_from_file(&file, content, image, error);
    pt_byte_source_close(&file);
    return status == PT_OK ? PT_OK : pt_fail_in(error, name);
}

/* Reads another image with the same stem, as in a download whose textures were converted. `error` holds what
 * is wrong with the named file, and keeps that unless memory runs out. */
static pt_status read_substitute(const pt_source *model, const char *name, pt_texture_content content,
                                 const pt_image **image, pt_error *error)
{
    pt_buffer named = {0};
    pt_buffer path = {0};
    pt_byte_source file;
    pt_error cause = {0};
    pt_sidecar_find(model, name, &named);
    bool found = pt_sidecar_find_substitute(model, name, pt_buffer_text(&named), &path) &&
                 pt_sidecar_open_path(model, pt_buffer_text(&path), &file, &cause) == PT_OK;
    if (found) {
        found = create_from_file(&file, content, image, &cause) == PT_OK;
        pt_byte_source_close(&file);
    }
    if (found) {
        pt_report(&model->options->warnings, "%s: using %s for the %s texture %.120s", model->path,
                  pt_buffer_text(&path), named.size > 0 ? "unreadable" : "missing", pt_path_base_name(name));
    } else if (named.failed || path.failed || cause.status == PT_NO_MEMORY) {
        (void)pt_fail_memory(error);
    }
    pt_buffer_release(&named);
    pt_buffer_release(&path);
    return found ? PT_OK : error->status;
}

/* NULL, with a warning, if neither the named picture nor a substitute can be read. */
static const pt_image *read_or_warn(pt_image_cache *cache, const pt_source *model, const char *name,
                                    pt_texture_content content)
{
    const pt_image *image = NULL;
    pt_error error;
    pt_status status = read_named_file(model, name, content, &image, &error);
    if (status != PT_OK && status != PT_NO_MEMORY) {
        status = read_substitute(model, name, content, &image, &error);
    }
    if (status != PT_OK) {
        pt_report(&model->options->warnings, "%s: going on without a texture: %s", model->path,
                  error.message);
    }
    cache->out_of_memory |= status == PT_NO_MEMORY;
    return image;
}

const pt_image *pt_image_cache_load(pt_image_cache *cache, const pt_source *model, const char *name,
                                    pt_texture_content content)
{
    const char *file = pt_path_base_name(name);
    if (!*file || strcmp(file, ".") == 0) {
        return NULL; /* how exporters write a texture that has no picture */
    }
    const int count = pt_count(cache->entries);
    const char *key = cache_key(model, name);
    for (int i = 0; key && i < count; i++) {
        if (strcmp(cache->entries[i].name, key) == 0 && cache->entries[i].content == content) {
            pt_block_release(key);
            return cache->entries[i].image;
        }
    }
    pt_cached_image *entries =
        key && count <= MAX_IMAGES ? pt_block_resize(cache->entries, &cached_type, count + 1) : NULL;
    if (!entries) {
        cache->out_of_memory |= count <= MAX_IMAGES;
        pt_block_release(key);
        return NULL;
    }
    cache->entries = entries;
    entries[count] = (pt_cached_image){key, NULL, content};
    if (count == MAX_IMAGES) {
        pt_report(&model->options->warnings, "%s: going on without the textures past the limit of %d",
                  model->path, MAX_IMAGES);
    } else {
        entries[count].image = read_or_warn(cache, model, name, content);
    }
    return entries[count].image;
}
