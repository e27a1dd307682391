#include "image/resize.h"

#include "base/vec3.h"

enum { FINE_STEPS = 8191 };

/* Between sRGB bytes and linear light, both ways. */
typedef struct curves {
    float linear[256];
    uint8_t encoded[FINE_STEPS + 1];
} curves;

/* A byte stands for all that is nearer to it than to its neighbours, so that each comes back as it was. */
static void fill_curves(curves *made)
{
    for (int i = 0; i < 256; i++) {
        made->linear[i] = pt_srgb_to_linear((float)i / 255);
    }
    for (int step = 0, byte = 0; step <= FINE_STEPS; step++) {
        while (byte < 255 && 2 * (float)step > (made->linear[byte] + made->linear[byte + 1]) * FINE_STEPS) {
            byte++;
        }
        made->encoded[step] = (uint8_t)byte;
    }
}

/* The stretch of old pixels under a new one, along one side. */
typedef struct stretch {
    float start, end;
} stretch;

static stretch stretch_of(int index, int new_side, int old_side)
{
    return (stretch){(float)((double)index * old_side / new_side),
                     (float)((index + 1.0) * old_side / new_side)};
}

static float overlap(stretch under, int pixel)
{
    return pt_minf(under.end, (float)pixel + 1) - pt_maxf(under.start, (float)pixel);
}

static uint8_t encode(const curves *by, float linear)
{
    return by->encoded[(int)(pt_minf(linear, 1) * FINE_STEPS + 0.5F)];
}

static pt_rgba mean_of(const pt_picture *from, stretch across, stretch down, const curves *by)
{
    pt_vec3 sum = {0, 0, 0};
    float alpha = 0;
    for (int y = (int)down.start; (float)y < down.end; y++) {
        for (int x = (int)across.start; (float)x < across.end; x++) {
            const pt_rgba pixel = from->pixels[y * from->width + x];
            const float weight = overlap(across, x) * overlap(down, y) * pixel.a;
            sum = pt_vec3_mul_add(
                sum, (pt_vec3){by->linear[pixel.r], by->linear[pixel.g], by->linear[pixel.b]}, weight);
            alpha += weight;
        }
    }
    const float mean_alpha = pt_minf(alpha / ((across.end - across.start) * (down.end - down.start)), 255);
    return mean_alpha < 0.5F ? (pt_rgba){0}
                             : (pt_rgba){encode(by, sum.x / alpha), encode(by, sum.y / alpha),
                                         encode(by, sum.z / alpha), (uint8_t)(mean_alpha + 0.5F)};
}

pt_status pt_picture_scale(const pt_picture *from, int width, int height, pt_picture *to, pt_error *error)
{
    if (pt_picture_resize(to, width, height, error) != PT_OK) {
        return error->status;
    }
    curves by;
    fill_curves(&by);
    for (int y = 0; y < height; y++) {
        const stretch down = stretch_of(y, height, from->height);
        for (int x = 0; x < width; x++) {
            to->pixels[y * width + x] = mean_of(from, stretch_of(x, width, from->width), down, &by);
        }
    }
    to->background = from->background;
    pt_picture_mark_used(to, 0, 0, width - 1, height - 1);
    return PT_OK;
}

static uint8_t blend(const curves *by, uint8_t under, uint8_t over, uint8_t alpha)
{
    return encode(by, by->linear[under] + (by->linear[over] - by->linear[under]) * ((float)alpha / 255));
}

void pt_picture_flatten(pt_picture *picture, pt_rgba background)
{
    curves by;
    fill_curves(&by);
    for (pt_rgba *own = picture->pixels; own < picture->pixels + picture->width * picture->height; own++) {
        *own = (pt_rgba){blend(&by, background.r, own->r, own->a), blend(&by, background.g, own->g, own->a),
                         blend(&by, background.b, own->b, own->a), 255};
    }
    pt_picture_mark_used(picture, 0, 0, picture->width - 1, picture->height - 1);
}
