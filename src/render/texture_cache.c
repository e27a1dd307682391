#include "render/texture_cache.h"

/* The cached value of an image. */
typedef struct cached_texture {
    const uint8_t *bytes; /* link: what was decoded */
    pt_texture_content content;
    const pt_texture *texture; /* link */
} cached_texture;

static const pt_block_type cached_texture_type =
    PT_BLOCK_TYPE(cached_texture, offsetof(cached_texture, bytes), offsetof(cached_texture, texture));

typedef struct texture_request {
    const pt_image *image;
    int level;
    bool may_be_finer;
    pt_error decoder_error; /* PT_OK after a failure means that memory ran out */
} texture_request;

size_t pt_image_texture_size(const pt_image *image, int finest_level)
{
    return pt_texture_size(image->info.width, image->info.height, pt_image_has_alpha(image), finest_level);
}

size_t pt_image_cached_size(const pt_image *image)
{
    const cached_texture *cached = pt_block_peek_cache(image);
    const size_t size = cached ? (size_t)pt_count(cached->texture) : 0;
    pt_block_release(cached);
    return size;
}

static bool satisfies(const cached_texture *cached, const texture_request *request)
{
    if (cached->bytes != request->image->bytes || cached->content != request->image->content) {
        return false;
    }
    const int level = pt_texture_finest_level(cached->texture);
    return level == request->level || (level < request->level && request->may_be_finer);
}

/* NULL on failure. */
static const pt_texture *decode(texture_request *request)
{
    const pt_image *image = request->image;
    const pt_byte_source source = {image->bytes, (size_t)pt_count(image->bytes), 0};
    const pt_texture *texture = NULL;
    pt_row_reader reader;
    if (pt_row_reader_open(&reader, &source, &request->decoder_error) == PT_OK) {
        const pt_row_stream rows = pt_row_reader_stream(&reader);
        texture = pt_texture_create(&rows, image->content, pt_image_has_alpha(image), request->level);
    }
    pt_row_reader_close(&reader);
    return texture;
}

static bool refresh_texture(const void **value, void *context)
{
    texture_request *request = context;
    if (*value && satisfies(*value, request)) {
        return true;
    }

    /* The old texture goes first, so that the two never take memory at once. */
    pt_block_release(*value);
    const pt_texture *texture = decode(request);
    cached_texture *cached = texture ? pt_block_create(&cached_texture_type, 1) : NULL;
    *value = cached;
    if (!cached) {
        pt_block_release(texture);
        return false;
    }
    *cached = (cached_texture){pt_block_retain(request->image->bytes), request->image->content, texture};
    return true;
}

pt_status pt_image_texture(const pt_image *image, int level, bool may_be_finer, const pt_texture **texture,
                           pt_error *error)
{
    texture_request request = {.image = image, .level = level, .may_be_finer = may_be_finer};
    const cached_texture *cached = pt_block_refresh_cache(image, refresh_texture, &request);
    if (cached) {
        *texture = pt_block_retain(cached->texture);
        pt_block_release(cached);
        return PT_OK;
    }
    if (request.decoder_error.status == PT_OK) {
        return pt_fail_memory(error);
    }
    *error = request.decoder_error;
    return error->status;
}
