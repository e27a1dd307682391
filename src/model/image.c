#include "model/image.h"

#include <pthread.h>

#include "image/decode.h"

typedef struct pt_decoded_image {
    pthread_mutex_t lock;      /* held while decoding, so that threads which want one texture make it once */
    const pt_texture *texture; /* link, or NULL */
} pt_decoded_image;

static const pt_block_type decoded_type =
    PT_BLOCK_TYPE(pt_decoded_image, offsetof(pt_decoded_image, texture));

#define IMAGE_FIELDS(ROW, T)                                                   \
    ROW(T, LINK, bytes, "bytes", .linked = &pt_bytes_schema, .required = true) \
    ROW(T, CHOICE, content, "content", .choices = "colours|numbers")           \
    ROW(T, UNSAVED, decoded, "decoded")

PT_DEFINE_SCHEMA(pt_image_type, pt_image_schema, pt_image, IMAGE_FIELDS, PT_OWNER_NONE);

pt_status pt_image_prepare(pt_image *image, pt_error *error)
{
    const size_t size = (size_t)pt_count(image->bytes);
    if (pt_image_check(image->bytes, size, &image->facts, error) != PT_OK) {
        return error->status;
    }
    image->decoded = pt_block_create(&decoded_type, 1);
    if (!image->decoded) {
        return pt_fail_memory(error);
    }
    *image->decoded = (pt_decoded_image){.lock = PTHREAD_MUTEX_INITIALIZER};
    return PT_OK;
}

size_t pt_image_texture_size(const pt_image *image, int finest_level)
{
    return pt_texture_size(image->facts.width, image->facts.height, pt_image_has_alpha(image), finest_level);
}

size_t pt_image_kept_size(const pt_image *image)
{
    pthread_mutex_lock(&image->decoded->lock);
    const size_t size = (size_t)pt_count(image->decoded->texture);
    pthread_mutex_unlock(&image->decoded->lock);
    return size;
}

void pt_image_drop_texture(const pt_image *image)
{
    pthread_mutex_lock(&image->decoded->lock);
    pt_block_release(image->decoded->texture);
    image->decoded->texture = NULL;
    pthread_mutex_unlock(&image->decoded->lock);
}

/* NULL, with the error set, on failure. */
static const pt_texture *decode(const pt_image *image, int finest_level, pt_error *error)
{
    pt_row_reader reader;
    pt_error cause = {0};
    const pt_texture *texture = NULL;
    if (pt_row_reader_open(&reader, &(pt_byte_source){image->bytes, (size_t)pt_count(image->bytes), 0},
                           &cause) == PT_OK) {
        const pt_row_stream rows = pt_row_reader_stream(&reader);
        texture = pt_texture_create(&rows, image->content, pt_image_has_alpha(image), finest_level);
    }
    pt_row_reader_close(&reader);
    if (cause.status != PT_OK) {
        *error = cause;
    } else if (!texture) {
        (void)pt_fail_memory(error);
    }
    return texture;
}

pt_status pt_image_texture(const pt_image *image, int level, bool may_be_finer, const pt_texture **texture,
                           pt_error *error)
{
    pt_decoded_image *decoded = image->decoded;
    pthread_mutex_lock(&decoded->lock);
    const int kept = decoded->texture ? pt_texture_finest_level(decoded->texture) : level + 1;
    if (kept > level || (kept < level && !may_be_finer)) {
        pt_block_release(decoded->texture);
        decoded->texture = decode(image, level, error);
    }
    *texture = pt_block_retain(decoded->texture);
    pthread_mutex_unlock(&decoded->lock);
    return *texture ? PT_OK : error->status;
}

pt_status pt_image_mean(const pt_image *image, pt_vec3 *mean, pt_error *error)
{
    const pt_texture *texture =
        decode(image, pt_texture_last_level(image->facts.width, image->facts.height), error);
    if (!texture) {
        return error->status;
    }
    *mean = pt_texture_mean(texture);
    pt_block_release(texture);
    return PT_OK;
}
