/* Whole processes, from a model file to a GIF or to frames. docs/performance.md gives the method. Each line
 * for the shell has the model in MODEL and a scratch folder in WORK. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bench.h"
#include "image/decode.h"
#include "os/file.h"
#include "render/camera.h"

#define RENDER "\"$POSETTY\" render \"$MODEL\" --size 512x512 --fps 24 "
#define OUR_GIF RENDER "--frames 0:47 -o $WORK/ours.gif"
#define ENCODE(folder)                                                       \
    "ffmpeg -v error -y -r 24 -i $WORK/" folder "/%04d.png -filter_complex " \
    "'split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none' $WORK/" folder ".gif"
#define BLENDER                                                                                             \
    "xvfb-run -a blender --background --factory-startup --python-exit-code 1 --python tools/bench/film.py " \
    "-- "                                                                                                   \
    "\"$MODEL\" $WORK/blender/ $CAMERA >$WORK/log 2>&1"

enum { FRAMES = 48, SIDE = 512 };

static const double LEAST_OVERLAP = 0.9;

static pt_status read_frame(const char *folder, int frame, pt_picture *picture, pt_error *error)
{
    char path[256];
    pt_buffer bytes = {0};
    snprintf(path, sizeof path, "%s/%s/%04d.png", getenv("WORK"), folder, frame);
    const pt_status status = pt_file_read(path, &bytes, error) == PT_OK
                                 ? pt_image_decode(bytes.bytes, bytes.size, picture, error)
                                 : error->status;
    pt_buffer_release(&bytes);
    return status;
}

/* The fraction of the pixels that are the character's in either picture which are so in both. */
static double overlap(const pt_picture *wanted, const pt_picture *theirs, const pt_picture *mask)
{
    (void)wanted;
    const pt_rgba back = theirs->pixels[0];
    double both = 0;
    double either = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const pt_rgba pixel = theirs->pixels[i];
        const bool is_theirs = abs(pixel.r - back.r) + abs(pixel.g - back.g) + abs(pixel.b - back.b) > 12;
        both += is_theirs && mask->pixels[i].a > 0;
        either += is_theirs || mask->pixels[i].a > 0;
    }
    return both / either;
}

typedef double judge(const pt_picture *wanted, const pt_picture *got, const pt_picture *mask);

/* The mean over the frames of a folder, against our own PNGs. */
static pt_status judge_frames(const pt_shot *shot, const char *folder, judge *score, double *mean,
                              pt_error *error)
{
    pt_renderer masker = {0};
    pt_picture pictures[2] = {{0}, {0}};
    bool good = true;
    *mean = 0;
    for (int frame = 0; good && frame < FRAMES; frame++) {
        good = bench_draw_mask(shot, frame, &masker, error) == PT_OK &&
               read_frame("frames", frame, &pictures[0], error) == PT_OK &&
               read_frame(folder, frame, &pictures[1], error) == PT_OK && pictures[1].pixels;
        *mean += good ? score(&pictures[0], &pictures[1], &masker.frame.picture) / FRAMES : 0;
        pt_picture_release(&pictures[0]);
        pt_picture_release(&pictures[1]);
    }
    pt_renderer_release(&masker);
    return good ? PT_OK : error->status;
}

static pt_status beside_blender(const pt_shot *shot, int samples, pt_error *error)
{
    const pt_camera camera = pt_framing_camera(&shot->framing, &shot->settings.orbit, 0);
    char numbers[256];
    snprintf(numbers, sizeof numbers, "%d %g %g %g %g %g %g", samples, (double)camera.eye.x,
             (double)camera.eye.y, (double)camera.eye.z, (double)shot->settings.orbit.azimuth,
             (double)shot->settings.orbit.elevation, (double)camera.half_height);
    setenv("CAMERA", numbers, 1);
    double seconds[2];
    double shared = 0;
    if (bench_compare_lines(BLENDER " && " ENCODE("blender"), OUR_GIF, 3, seconds, error) != PT_OK ||
        judge_frames(shot, "blender", overlap, &shared, error) != PT_OK) {
        return error->status;
    }
    printf("| Blender with %d samples, and ffmpeg | %.0f | %.0f | %.0fx | %.0f MB at most; the figures "
           "overlap by %.0f%% |\n",
           samples, 1000 * seconds[0], 1000 * seconds[1], seconds[0] / seconds[1],
           bench_number("/usr/bin/time -f %M " OUR_GIF " 2>&1") / 1000, 100 * shared);
    return shared >= LEAST_OVERLAP ? PT_OK : pt_fail(error, PT_BAD_INPUT, "Blender drew something else");
}

static pt_status beside_ffmpeg(const pt_shot *shot, pt_error *error)
{
    double seconds[2];
    double psnr[2];
    if (bench_compare_lines(ENCODE("frames"), OUR_GIF, 9, seconds, error) != PT_OK ||
        bench_run(
            "cd $WORK; for gif in frames ours; do mkdir $gif-played && ffmpeg -v error -i $gif.gif -vsync 0 "
            "-start_number 0 $gif-played/%04d.png || exit; done",
            error) != PT_OK ||
        judge_frames(shot, "frames-played", bench_masked_psnr, &psnr[0], error) != PT_OK ||
        judge_frames(shot, "ours-played", bench_masked_psnr, &psnr[1], error) != PT_OK) {
        return error->status;
    }
    printf("| ffmpeg, only encoding | %.0f | %.0f | %.1fx | %.0f kB against %.0f; %.1f dB against %.1f |\n",
           1000 * seconds[0], 1000 * seconds[1], seconds[0] / seconds[1],
           bench_number("wc -c <$WORK/ours.gif") / 1000, bench_number("wc -c <$WORK/frames.gif") / 1000,
           psnr[1], psnr[0]);
    return PT_OK;
}

static pt_status beside_one_thread(const char *label, const char *frames, const char *name, pt_error *error)
{
    char lines[2][256];
    double seconds[2];
    for (int i = 0; i < 2; i++) {
        snprintf(lines[i], sizeof lines[i], RENDER "--turntable --frames %s --threads %d -o $WORK/%d/%s",
                 frames, i + 1, i + 1, name);
    }
    if (bench_run("mkdir -p $WORK/1 $WORK/2", error) != PT_OK ||
        bench_compare_lines(lines[0], lines[1], 9, seconds, error) != PT_OK ||
        bench_run("diff -r $WORK/1 $WORK/2", error) != PT_OK) {
        return error->status;
    }
    printf("| One thread, %s | %.0f | %.0f | %.2fx | the same bytes |\n", label, 1000 * seconds[0],
           1000 * seconds[1], seconds[0] / seconds[1]);
    return PT_OK;
}

static pt_status measure(const pt_shot *shot, const char *rows, pt_error *error)
{
    const bool good = bench_run(RENDER "--frames 0:47 -o $WORK/frames/%04d.png", error) == PT_OK &&
                      (!strstr("Blender", rows) || (beside_blender(shot, 8, error) == PT_OK &&
                                                    beside_blender(shot, 5, error) == PT_OK)) &&
                      (!strstr("ffmpeg", rows) || beside_ffmpeg(shot, error) == PT_OK) &&
                      (!strstr("One thread", rows) ||
                       (beside_one_thread("GIF of 48 frames", "0:47", "a.gif", error) == PT_OK &&
                        beside_one_thread("GIF of 240", "0:239", "a.gif", error) == PT_OK &&
                        beside_one_thread("48 PNGs", "0:47", "%d.png", error) == PT_OK));
    return good ? PT_OK : error->status;
}

pt_status bench_film(const bench_request *request, pt_error *error)
{
    printf("| Peer | Peer, ms | posetty, ms | Ratio | Also |\n|---|---|---|---|---|\n");
    char work[] = "/tmp/posetty-bench-XXXXXX";
    if (!mkdtemp(work)) {
        return pt_fail(error, PT_IO, "cannot make a folder in /tmp");
    }
    setenv("WORK", work, 1);
    setenv("MODEL", strcmp(request->model, "@mannequin") == 0 ? "assets/mannequin.glb" : request->model, 1);
    pt_render_settings settings = pt_render_settings_default();
    settings.width = settings.height = SIDE;
    settings.fps = 24;
    const pt_document *document = NULL;
    pt_shot shot = {0};
    const bool good = bench_open(request->model, &document, error) == PT_OK &&
                      pt_shot_plan_animation(&shot, document, &settings, NULL, error) == PT_OK &&
                      measure(&shot, request->rows, error) == PT_OK;
    pt_shot_release(&shot);
    pt_block_release(document);
    return bench_run("rm -r $WORK", error) == PT_OK && good ? PT_OK : error->status;
}
