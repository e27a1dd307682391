#include "io/obj/mtl_textures.h"

#include <inttypes.h>

#include "base/hash.h"
#include "image/formats.h"
#include "image/png.h"

enum { ALPHA = 3 };

typedef struct pt_mtl_texture {
    const pt_image *image; /* borrowed */
    pt_pixel_mapping mapping;
    const char *name; /* borrowed */
} pt_mtl_texture;

static const pt_block_type textures_type = {.element_size = sizeof(pt_mtl_texture)};

static uint8_t to_byte(float fraction)
{
    return (uint8_t)(pt_clampf(fraction, 0, 1) * 255 + 0.5F);
}

pt_pixel_mapping pt_pixel_mapping_identity(void)
{
    pt_pixel_mapping mapping = {.channels = {0, 1, 2, ALPHA}};
    for (int channel = 0; channel < 4; channel++) {
        for (int value = 0; value < 256; value++) {
            mapping.tables[channel][value] = (uint8_t)value;
        }
    }
    return mapping;
}

pt_pixel_mapping pt_pixel_mapping_tint(pt_vec3 colour)
{
    const float factors[3] = {colour.x, colour.y, colour.z};
    pt_pixel_mapping mapping = pt_pixel_mapping_identity();
    for (int channel = 0; channel < 3; channel++) {
        for (int value = 0; value < 256; value++) {
            const float linear = factors[channel] * pt_srgb_to_linear((float)value / 255);
            mapping.tables[channel][value] = to_byte(pt_linear_to_srgb(pt_clampf(linear, 0, 1)));
        }
    }
    return mapping;
}

pt_pixel_mapping pt_pixel_mapping_grey(int channel, float factor)
{
    pt_pixel_mapping mapping;
    memset(mapping.channels, channel, sizeof mapping.channels);
    for (int i = 0; i < 4; i++) {
        for (int value = 0; value < 256; value++) {
            mapping.tables[i][value] = i == ALPHA ? 255 : to_byte(factor * (float)value / 255);
        }
    }
    return mapping;
}

void pt_pixel_mapping_cut_alpha(pt_pixel_mapping *mapping, float cutoff)
{
    for (int value = 0; value < 256; value++) {
        mapping->tables[ALPHA][value] = (float)value / 255 < cutoff ? 0 : 255;
    }
}

typedef struct mapped_rows {
    const pt_pixel_mapping *mapping;
    pt_row_reader reader;
    pt_picture row;
} mapped_rows;

static const pt_rgba *next_mapped_row(void *context)
{
    mapped_rows *rows = context;
    const pt_pixel_mapping *mapping = rows->mapping;
    const pt_rgba *pixels = pt_row_reader_next(&rows->reader);
    for (int x = 0; pixels && x < rows->row.width; x++) {
        const uint8_t old[4] = {pixels[x].r, pixels[x].g, pixels[x].b, pixels[x].a};
        uint8_t mapped[4];
        for (int i = 0; i < 4; i++) {
            mapped[i] = mapping->tables[i][old[mapping->channels[i]]];
        }
        rows->row.pixels[x] = (pt_rgba){mapped[0], mapped[1], mapped[2], mapped[ALPHA]};
    }
    return pixels ? rows->row.pixels : NULL;
}

static pt_status encode_texture(const pt_image *image, const pt_pixel_mapping *mapping, pt_buffer *file,
                                pt_error *error)
{
    const pt_byte_source source = {image->bytes, (size_t)pt_count(image->bytes), 0};
    const pt_pixel_mapping identity = pt_pixel_mapping_identity();
    if (memcmp(mapping, &identity, sizeof identity) == 0 &&
        pt_image_is_png_or_jpeg(image->bytes, source.size)) {
        pt_buffer_append(file, image->bytes, source.size);
        return pt_buffer_check(file, error);
    }
    mapped_rows rows = {.mapping = mapping};
    const pt_row_stream stream = {image->info.width, image->info.height, next_mapped_row, &rows};
    const bool is_opaque = image->info.is_opaque || mapping->channels[ALPHA] != ALPHA;
    const bool done = pt_row_reader_open(&rows.reader, &source, error) == PT_OK &&
                      pt_picture_resize(&rows.row, stream.width, 1, error) == PT_OK &&
                      pt_png_encode_rows(&stream, is_opaque, file, error) == PT_OK;
    pt_row_reader_close(&rows.reader);
    pt_picture_release(&rows.row);
    return done ? PT_OK : error->status;
}

static pt_status add_file(pt_mtl_textures *textures, pt_mtl_texture *texture, pt_error *error)
{
    pt_buffer file = {0};
    pt_buffer path = {0};
    pt_status status = encode_texture(texture->image, &texture->mapping, &file, error);
    if (status == PT_OK) {
        pt_buffer_printf(&path, "%s_%012" PRIx64 ".%s", textures->stem,
                         pt_hash_bytes(PT_HASH_START, file.bytes, file.size) >> 16,
                         file.bytes && file.bytes[0] == 0xff ? "jpg" : "png");
        const char *added = pt_export_sidecars_add(textures->sidecars, &path, PT_OUTPUT_OTHER, &file);
        texture->name = added ? pt_path_base_name(added) : NULL;
        status = added ? PT_OK : pt_fail_memory(error);
    }
    pt_buffer_release(&file);
    pt_buffer_release(&path);
    return status;
}

pt_status pt_mtl_textures_add(pt_mtl_textures *textures, const pt_image *image,
                              const pt_pixel_mapping *mapping, const char **name, pt_error *error)
{
    const int count = pt_count(textures->known);
    for (int i = 0; i < count; i++) {
        const pt_mtl_texture *known = &textures->known[i];
        if (known->image == image && memcmp(&known->mapping, mapping, sizeof *mapping) == 0) {
            *name = known->name;
            return PT_OK;
        }
    }
    pt_mtl_texture texture = {.image = image, .mapping = *mapping};
    if (add_file(textures, &texture, error) != PT_OK) {
        return error->status;
    }
    pt_mtl_texture *known = pt_block_resize(textures->known, &textures_type, count + 1);
    if (!known) {
        return pt_fail_memory(error);
    }
    known[count] = texture;
    textures->known = known;
    *name = texture.name;
    return PT_OK;
}

void pt_mtl_textures_release(pt_mtl_textures *textures)
{
    pt_block_release(textures->known);
    textures->known = NULL;
}
