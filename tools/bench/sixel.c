/* The sixel encoder beside libsixel. docs/performance.md gives the method. */
#include <sixel.h>
#include <stdio.h>
#include <stdlib.h>

#include "bench.h"
#include "term/sixel.h"

static const double LEAST_PSNR = 25;

typedef struct side {
    const pt_picture *picture;
    pt_buffer rgb; /* the picture, as libsixel takes it */
    pt_sixel *encoder;
    pt_buffer bytes;
} side;

static int keep_bytes(char *bytes, int size, void *context)
{
    pt_buffer_append(context, bytes, (size_t)size);
    return size;
}

static void encode_theirs(void *context)
{
    side *own = context;
    const int width = own->picture->width;
    const int height = own->picture->height;
    sixel_output_t *output = NULL;
    sixel_dither_t *dither = NULL;
    pt_buffer_clear(&own->bytes);
    sixel_output_new(&output, keep_bytes, &own->bytes, NULL);
    sixel_dither_new(&dither, SIXEL_PALETTE_MAX, NULL);
    sixel_dither_initialize(dither, own->rgb.bytes, width, height, SIXEL_PIXELFORMAT_RGB888, SIXEL_LARGE_AUTO,
                            SIXEL_REP_AUTO, SIXEL_QUALITY_AUTO);
    sixel_dither_set_diffusion_type(dither, SIXEL_DIFFUSE_NONE);
    sixel_encode(own->rgb.bytes, width, height, 3, dither, output);
    sixel_dither_unref(dither);
    sixel_output_unref(output);
}

static void encode_ours(void *context)
{
    side *own = context;
    pt_error ignored;
    pt_buffer_clear(&own->bytes);
    (void)pt_sixel_encode(own->encoder, own->picture, SIXEL_PALETTE_MAX, &own->bytes, &ignored);
}

/* Through libsixel's decoder. 0 if that fails. */
static double quality_of(const side *own, const pt_picture *mask)
{
    unsigned char *indices = NULL;
    unsigned char *colours = NULL;
    int width = 0;
    int height = 0;
    int count = 0;
    pt_picture shown = {0};
    pt_error ignored;
    const bool good = sixel_decode_raw(own->bytes.bytes, (int)own->bytes.size, &indices, &width, &height,
                                       &colours, &count, NULL) == SIXEL_OK &&
                      width == mask->width && height == mask->height &&
                      pt_picture_resize(&shown, width, height, &ignored) == PT_OK;
    for (int i = 0; good && i < width * height; i++) {
        const unsigned char *colour = colours + 3 * indices[i];
        shown.pixels[i] = (pt_rgba){colour[0], colour[1], colour[2], 255};
    }
    const double psnr = good ? bench_masked_psnr(own->picture, &shown, mask) : 0;
    pt_picture_release(&shown);
    free(indices);
    free(colours);
    return psnr;
}

static pt_status measure(const char *label, const pt_picture *picture, const pt_picture *mask,
                         pt_error *error)
{
    side sides[2] = {{.picture = picture}, {.picture = picture, .encoder = pt_sixel_create()}};
    for (int i = 0; i < picture->width * picture->height; i++) {
        pt_buffer_append(&sides[0].rgb, &picture->pixels[i], 3);
    }
    const bool is_ready = sides[1].encoder && !sides[0].rgb.failed;
    contender peer = {.run = encode_theirs, .context = &sides[0]};
    contender ours = {.run = encode_ours, .context = &sides[1]};
    if (is_ready) {
        bench_compare(&peer, &ours);
        printf("| %s | %.2f | %.2f | %.1fx | %.0f | %.0f | %.1f | %.1f |\n", label, 1000 * peer.seconds,
               1000 * ours.seconds, peer.seconds / ours.seconds, (double)sides[0].bytes.size / 1000,
               (double)sides[1].bytes.size / 1000, quality_of(&sides[0], mask), quality_of(&sides[1], mask));
    }
    const bool agree =
        is_ready && fmin(quality_of(&sides[0], mask), quality_of(&sides[1], mask)) > LEAST_PSNR;
    for (int i = 0; i < 2; i++) {
        pt_sixel_destroy(sides[i].encoder);
        pt_buffer_release(&sides[i].rgb);
        pt_buffer_release(&sides[i].bytes);
    }
    return agree ? PT_OK : pt_fail(error, PT_BAD_INPUT, "one side did not encode the picture");
}

pt_status bench_sixel(const bench_request *request, pt_error *error)
{
    printf("| Picture | libsixel, ms | posetty, ms | Ratio | libsixel, kB | posetty, kB | libsixel, dB | "
           "posetty, dB |\n"
           "|---|---|---|---|---|---|---|---|\n");
    pt_render_settings settings = pt_render_settings_default();
    const pt_document *document = NULL;
    pt_shot shot = {0};
    pt_renderer renderer = {0};
    pt_renderer masker = {0};
    pt_status status = bench_open(request->model, &document, error) == PT_OK
                           ? pt_shot_plan_still(&shot, document, &settings, 0.5F, NULL, error)
                           : error->status;
    status = status == PT_OK ? bench_draw_mask(&shot, 0, &masker, error) : status;
    static const char *const LABELS[] = {"No ground", "Default", "Default, with empty tiles not marked"};
    pt_picture *picture = &renderer.frame.picture;
    for (int row = 0; status == PT_OK && row < PT_COUNT_OF(LABELS); row++) {
        shot.settings.ground = row > 0;
        status = pt_shot_draw(&shot, 0, &renderer, error);
        if (status == PT_OK && row == 2) {
            pt_picture_mark_used(picture, 0, 0, picture->width - 1, picture->height - 1);
        }
        status = status == PT_OK ? measure(LABELS[row], picture, &masker.frame.picture, error) : status;
    }
    pt_renderer_release(&renderer);
    pt_renderer_release(&masker);
    pt_shot_release(&shot);
    pt_block_release(document);
    return status;
}
