#include "formats/image.h"

#include <string.h>

#include "image/decode.h"

const pt_block_type pt_image_type =
    PT_BLOCK_TYPE(pt_image, offsetof(pt_image, bytes), offsetof(pt_image, texture));

pt_status pt_image_prepare(pt_image *image, pt_error *error)
{
    pt_picture picture = {0};
    if (pt_image_decode(image->bytes, (size_t)pt_count(image->bytes), &picture, error) != PT_OK) {
        return error->status;
    }
    image->texture = pt_texture_create(&picture);
    pt_picture_release(&picture);
    return image->texture ? PT_OK : pt_fail_memory(error);
}

pt_status pt_image_create(const uint8_t *bytes, size_t size, const pt_image **image, pt_error *error)
{
    pt_image *created = pt_block_create(&pt_image_type, 1);
    uint8_t *copy = created ? pt_block_create(&pt_bytes_type, (int)size) : NULL;
    if (copy) {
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
