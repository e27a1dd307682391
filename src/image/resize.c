#include "image/resize.h"

#include "base/vec3.h"

enum { FINE_STEPS = 8191 };

/* Between sRGB bytes and linear light, both ways. */
typedef struct srgb_tables {
    float linear[256];
    uint8_t encoded[FINE_STEPS + 1];
} srgb_tables;

/* Each linear value maps to the nearest byte, so a byte survives the round trip. */
static void fill_tables(srgb_tables *tables)
{
    for (int i = 0; i < 256; i++) {
        tables->linear[i] = pt_srgb_to_linear((float)i / 255);
    }
    for (int step = 0, byte = 0; step <= FINE_STEPS; step++) {
        while (byte < 255 &&
               2 * (float)step > (tables->linear[byte] + tables->linear[byte + 1]) * FINE_STEPS) {
            byte++;
        }
        tables->encoded[step] = (uint8_t)byte;
    }
}

/* The span of source pixels under one new pixel, along one side. */
typedef struct source_span {
    float start, end;
} source_span;

static source_span span_of(int index, int new_side, int old_side)
{
    return (source_span){(float)((double)index * old_side / new_side),
                         (float)((index + 1.0) * old_side / new_side)};
}

static float overlap(source_span under, int pixel)
{
    return pt_minf(under.end, (float)pixel + 1) - pt_maxf(under.start, (float)pixel);
}

static uint8_t encode(const srgb_tables *tables, float linear)
{
    return tables->encoded[(int)(pt_minf(linear, 1) * FINE_STEPS + 0.5F)];
}

static pt_rgba mean_of(const pt_picture *from, source_span across, source_span down,
                       const srgb_tables *tables)
{
    pt_vec3 sum = {0, 0, 0};
    float alpha = 0;
    for (int y = (int)down.start; (float)y < down.end; y++) {
        for (int x = (int)across.start; (float)x < across.end; x++) {
            const pt_rgba pixel = from->pixels[y * from->width + x];
            const float weight = overlap(across, x) * overlap(down, y) * pixel.a;
            sum = pt_vec3_mul_add(
                sum, (pt_vec3){tables->linear[pixel.r], tables->linear[pixel.g], tables->linear[pixel.b]},
                weight);
            alpha += weight;
        }
    }
    const float mean_alpha = pt_minf(alpha / ((across.end - across.start) * (down.end - down.start)), 255);
    return mean_alpha < 0.5F ? (pt_rgba){0}
                             : (pt_rgba){encode(tables, sum.x / alpha), encode(tables, sum.y / alpha),
                                         encode(tables, sum.z / alpha), (uint8_t)(mean_alpha + 0.5F)};
}

pt_status pt_picture_scale(const pt_picture *from, int width, int height, pt_picture *to, pt_error *error)
{
    if (pt_picture_resize(to, width, height, error) != PT_OK) {
        return error->status;
    }
    srgb_tables tables;
    fill_tables(&tables);
    for (int y = 0; y < height; y++) {
        const source_span down = span_of(y, height, from->height);
        for (int x = 0; x < width; x++) {
            to->pixels[y * width + x] = mean_of(from, span_of(x, width, from->width), down, &tables);
        }
    }
    to->background = from->background;
    pt_picture_mark_used(to, 0, 0, width - 1, height - 1);
    return PT_OK;
}

static uint8_t blend(const srgb_tables *tables, uint8_t under, uint8_t over, uint8_t alpha)
{
    return encode(tables, tables->linear[under] +
                              (tables->linear[over] - tables->linear[under]) * ((float)alpha / 255));
}

void pt_picture_flatten(pt_picture *picture, pt_rgba background)
{
    srgb_tables tables;
    fill_tables(&tables);
    for (pt_rgba *pixel = picture->pixels; pixel < picture->pixels + picture->width * picture->height;
         pixel++) {
        *pixel = (pt_rgba){blend(&tables, background.r, pixel->r, pixel->a),
                           blend(&tables, background.g, pixel->g, pixel->a),
                           blend(&tables, background.b, pixel->b, pixel->a), 255};
    }
    pt_picture_mark_used(picture, 0, 0, picture->width - 1, picture->height - 1);
}
