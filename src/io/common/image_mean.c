#include "io/common/image_mean.h"

#include "image/row_reader.h"
#include "raster/texture.h"

bool pt_image_data_mean(const pt_image *image, pt_vec3 *mean)
{
    const pt_byte_source source = {image->bytes, (size_t)pt_count(image->bytes), 0};
    const pt_texture *texel = NULL;
    pt_row_reader reader;
    pt_error error = {0};
    if (pt_row_reader_open(&reader, &source, &error) == PT_OK) {
        const pt_row_stream rows = pt_row_reader_stream(&reader);
        texel = pt_texture_create(&rows, PT_TEXTURE_DATA, false,
                                  pt_texture_last_level(image->info.width, image->info.height));
    }
    pt_row_reader_close(&reader);
    if (!texel) {
        return false;
    }
    *mean = pt_texture_mean(texel);
    pt_block_release(texel);
    return true;
}
