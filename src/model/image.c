#include "model/image.h"

#include "image/decode.h"

#define IMAGE_FIELDS(ROW, T)                                                   \
    ROW(T, LINK, bytes, "bytes", .linked = &pt_bytes_schema, .required = true) \
    ROW(T, CHOICE, content, "content", .choices = "colours|numbers")

PT_DEFINE_SCHEMA(pt_image_type, pt_image_schema, pt_image, IMAGE_FIELDS, PT_OWNER_NONE);

pt_status pt_image_prepare(pt_image *image, pt_error *error)
{
    return pt_image_check(image->bytes, (size_t)pt_count(image->bytes), &image->info, error);
}
