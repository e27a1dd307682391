#include "io/image.h"

#include <string.h>

#include "base/folders.h"
#include "image/decode.h"
#include "image/png.h"
#include "image/tga.h"
#include "io/beside.h"

enum { MOST_IMAGES = 4096 }; /* beside one model */

typedef struct pt_cached_image {
    const char *name;      /* link */
    const pt_image *image; /* link, or NULL */
    pt_content content;
} pt_cached_image;

static const pt_block_type cached_type =
    PT_BLOCK_TYPE(pt_cached_image, offsetof(pt_cached_image, name), offsetof(pt_cached_image, image));

const pt_block_type pt_image_type =
    PT_BLOCK_TYPE(pt_image, offsetof(pt_image, bytes), offsetof(pt_image, texture));

pt_status pt_image_prepare(pt_image *image, pt_error *error)
{
    pt_picture picture = {0};
    if (pt_image_decode(image->bytes, (size_t)pt_count(image->bytes), &picture, error) != PT_OK) {
        return error->status;
    }
    image->texture = pt_texture_create(&picture, image->content);
    pt_picture_release(&picture);
    return image->texture ? PT_OK : pt_fail_memory(error);
}

static pt_status create_as_it_is(const uint8_t *bytes, size_t size, pt_content content,
                                 const pt_image **image, pt_error *error)
{
    pt_image *created = pt_block_create(&pt_image_type, 1);
    uint8_t *copy = created ? pt_block_create(&pt_bytes_type, (int)size) : NULL;
    if (copy) {
        created->content = content;
        created->bytes = size > 0 ? memcpy(copy, bytes, size) : copy;
    }
    const pt_status status = copy ? pt_image_prepare(created, error) : pt_fail_memory(error);
    if (status != PT_OK) {
        pt_block_release(created);
        return status;
    }
    *image = created;
    return PT_OK;
}

pt_status pt_image_from_picture(const pt_picture *picture, pt_content content, const pt_image **image,
                                pt_error *error)
{
    pt_buffer png = {0};
    pt_status status = pt_png_encode(picture, NULL, &png, error);
    if (status == PT_OK) {
        status = create_as_it_is(png.bytes, png.size, content, image, error);
    }
    pt_buffer_release(&png);
    return status;
}

pt_status pt_image_create(const uint8_t *bytes, size_t size, pt_content content, const pt_image **image,
                          pt_error *error)
{
    if (!pt_tga_recognise(bytes, size)) {
        return create_as_it_is(bytes, size, content, image, error);
    }
    pt_picture picture = {0};
    pt_status status = pt_tga_decode(bytes, size, &picture, error);
    if (status == PT_OK) {
        status = pt_image_from_picture(&picture, content, image, error);
    }
    pt_picture_release(&picture);
    return status;
}

void pt_image_cache_release(pt_image_cache *cache)
{
    pt_block_release(cache->entries);
    cache->entries = NULL;
}

/* The name of the file that is meant, so that one is read once however it is spelt. NULL if memory runs out.
 */
static const char *true_name(const pt_source *model, const char *name)
{
    pt_buffer path = {0};
    const char *block = pt_beside_find(model->path, name, &path) ? pt_whole_path(pt_buffer_text(&path))
                                                                 : pt_block_from_text(name);
    pt_buffer_release(&path);
    return block;
}

static pt_status read_beside(const pt_source *model, const char *name, pt_content content,
                             const pt_image **image, pt_error *error)
{
    pt_buffer contents = {0};
    pt_status status = pt_beside_read(model->path, name, false, &contents, error);
    if (status == PT_OK && pt_image_create(contents.bytes, contents.size, content, image, error) != PT_OK) {
        status = pt_fail_in(error, name);
    }
    pt_buffer_release(&contents);
    return status;
}

const pt_image *pt_image_beside(pt_image_cache *cache, const pt_source *model, const char *name,
                                pt_content content)
{
    const int count = pt_count(cache->entries);
    const char *key = true_name(model, name);
    for (int i = 0; key && i < count; i++) {
        if (strcmp(cache->entries[i].name, key) == 0 && cache->entries[i].content == content) {
            pt_block_release(key);
            return cache->entries[i].image;
        }
    }
    pt_cached_image *entries =
        key && count <= MOST_IMAGES ? pt_block_resize(cache->entries, &cached_type, count + 1) : NULL;
    if (!entries) {
        pt_block_release(key);
        return NULL;
    }
    cache->entries = entries;
    entries[count] = (pt_cached_image){key, NULL, content};
    pt_error error;
    if (count == MOST_IMAGES) {
        pt_report(&model->options->warnings, "%s: going on without the textures past the limit of %d",
                  model->path, MOST_IMAGES);
    } else if (read_beside(model, name, content, &entries[count].image, &error) != PT_OK) {
        pt_report(&model->options->warnings, "%s: going on without a texture: %s", model->path,
                  error.message);
    }
    return entries[count].image;
}
