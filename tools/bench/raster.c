/* The rasterizer beside llvmpipe. docs/performance.md gives the method. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench.h"
#include "llvmpipe.h"
#include "os/clock.h"
#include "render/camera.h"
#include "render/renderer.h"
#include "subdivide.h"

enum { MOST_THREADS = 2 };

static const int triangle_counts[] = {5000, 75000, 1000000};
static const pt_framebuffer_format formats[] = {
    {800, 600, 1, false}, {800, 600, 4, false}, {1920, 1080, 1, false}, {1920, 1080, 4, false}};
static const float moment = 0.5F;    /* seconds into the first action */
static const double least_psnr = 25; /* below this the two did not draw the same scene */

typedef struct scene {
    const pt_document *document;
    pt_draw_list studio;
    float far;
    pt_framebuffer_format format;
    pt_renderer renderer;
    double peer_started; /* when it was handed the scene */
    pt_error error;      /* of any frame */
} scene;

static void draw_ours(void *context)
{
    scene *s = context;

    /* Has the whole background painted again, as the peer does, though a reused frame would not need it. */
    pt_picture *picture = &s->renderer.frame.picture;
    if (picture->pixels) {
        pt_picture_mark_used(picture, 0, 0, picture->width - 1, picture->height - 1);
    }
    (void)pt_renderer_draw(&s->renderer, s->document, moment, &s->studio, s->format, &s->error);
}

static pt_status frame_scene(scene *s, pt_error *error)
{
    const pt_orbit orbit = pt_render_settings_default().orbit;
    const pt_framing_request request = {.orbit = orbit,
                                        .aspect = (float)s->format.width / (float)s->format.height,
                                        .fill = 0.8F,
                                        .time = moment};
    pt_framing framing;
    if (pt_framing_fit(s->document, &request, s->renderer.pool, &framing, error) != PT_OK) {
        return error->status;
    }
    const pt_light light = {pt_vec3_normalize((pt_vec3){-0.3F, 0.6F, 0.8F}), {0.6F, 0.6F, 0.6F}};
    const pt_vec3 ambient = {0.2F, 0.2F, 0.2F};
    s->studio = (pt_draw_list){
        .camera = pt_framing_camera(&framing, &orbit, 0),
        .lighting = {.light_count = 1, .lights = {light}, .sky = ambient, .ground_ambient = ambient},
        .background = {32, 36, 44, 255},
    };
    s->far = framing.distance + 2 * framing.size;
    return PT_OK;
}

/* Gives the peer the vertices as we skinned them. */
static pt_status create_peer(scene *s, llvmpipe **peer, pt_error *error)
{
    if (frame_scene(s, error) != PT_OK ||
        pt_renderer_draw(&s->renderer, s->document, moment, &s->studio, s->format, error) != PT_OK) {
        return error->status;
    }
    pt_evaluation *posed = &s->renderer.posed;
    pt_render_item *items = pt_arena_allocate(&posed->arena, posed->surface_count, sizeof *items);
    if (!items) {
        return pt_fail_memory(error);
    }
    for (int i = 0; i < posed->surface_count; i++) {
        items[i] = pt_render_item_from_surface(&posed->surfaces[i]);
    }
    pt_draw_list list = s->studio;
    const pt_render_queue queue = {items, posed->surface_count};
    pt_textures *textures = &s->renderer.textures;
    pt_status status = pt_textures_bind(textures, &queue, &list, s->format, NULL, &posed->arena, error);
    s->peer_started = pt_clock_now();
    if (status == PT_OK) {
        status =
            llvmpipe_create(&list, s->far, s->format, pt_thread_pool_size(s->renderer.pool), peer, error);
    }
    pt_textures_unbind(textures);
    return status;
}

static pt_status measure_row(scene *s, const char *label, pt_error *error)
{
    llvmpipe *gl = NULL;
    pt_picture theirs = {0};
    if (create_peer(s, &gl, error) != PT_OK ||
        pt_picture_resize(&theirs, s->format.width, s->format.height, error) != PT_OK) {
        llvmpipe_destroy(gl);
        return error->status;
    }
    contender peer = {.run = llvmpipe_draw, .context = gl};
    contender ours = {.run = draw_ours, .context = s};
    bench_compare(&peer, &ours);
    llvmpipe_read(gl, &theirs);
    const double psnr = bench_psnr(&s->renderer.frame.picture, &theirs);
    pt_picture_release(&theirs);
    llvmpipe_destroy(gl);
    if (s->error.status != PT_OK) {
        *error = s->error;
        return error->status;
    }
    printf("%s %.2f | %.2f | %.1fx | %.1f |\n", label, 1000 * peer.seconds, 1000 * ours.seconds,
           peer.seconds / ours.seconds, psnr);
    fflush(stdout);
    return psnr >= least_psnr ? PT_OK
                              : pt_fail(error, PT_BAD_INPUT, "the two pictures differ: %.1f dB", psnr);
}

static int count_triangles(const pt_document *document)
{
    const pt_binding *bindings = document->objects[0].bindings;
    int count = 0;
    for (int i = 0; i < pt_count(bindings); i++) {
        count += (int)pt_mesh_measure(bindings[i].mesh).triangles;
    }
    return count;
}

static pt_status measure_formats(scene *s, const bench_request *request, pt_error *error)
{
    for (int i = 0; i < PT_COUNT_OF(formats); i++) {
        s->format = formats[i];
        char label[80];
        snprintf(label, sizeof label, "| %d | %d | %dx%d | %s |", pt_thread_pool_size(s->renderer.pool),
                 count_triangles(s->document), s->format.width, s->format.height,
                 s->format.samples == 1 ? "off" : "4x");
        if (strstr(label, request->rows) && measure_row(s, label, error) != PT_OK) {
            return error->status;
        }
    }
    return PT_OK;
}

static pt_status measure_sizes(scene *s, const bench_request *request, pt_error *error)
{
    if (bench_open(request->model, &s->document, error) != PT_OK) {
        return error->status;
    }
    if (count_triangles(s->document) == 0) {
        return pt_fail(error, PT_BAD_INPUT, "%s has no triangles", request->model);
    }
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < PT_COUNT_OF(triangle_counts); i++) {
        while (status == PT_OK && 2 * count_triangles(s->document) < triangle_counts[i]) {
            status = subdivide(&s->document, error);
        }
        status = status == PT_OK ? measure_formats(s, request, error) : status;
    }
    return status;
}

static int measure_with_threads(const bench_request *request, int threads)
{
    pt_thread_pool *pool = pt_thread_pool_create(threads);
    scene s = {.renderer = {.pool = pool}};
    pt_error error;
    const pt_status status = measure_sizes(&s, request, &error);
    if (status != PT_OK) {
        fprintf(stderr, "bench: raster: %s\n", error.message);
    }
    pt_renderer_release(&s.renderer);
    pt_block_release(s.document);
    pt_thread_pool_destroy(pool);
    return status == PT_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* Mesa takes one thread count a process, so each gets its own. */
pt_status bench_raster(const bench_request *request, pt_error *error)
{
    printf("| Threads | Triangles | Size | Anti-aliasing | llvmpipe, ms | posetty, ms | Ratio | PSNR, dB |\n"
           "|---|---|---|---|---|---|---|---|\n");
    fflush(stdout);
    for (int threads = 1; threads <= MOST_THREADS; threads++) {
        const pid_t child = fork();
        if (child == 0) {
            _exit(measure_with_threads(request, threads));
        }
        int status = 0;
        if (child < 0 || waitpid(child, &status, 0) != child || status != 0) {
            return pt_fail(error, PT_IO, "the run with %d of %d threads failed", threads, MOST_THREADS);
        }
    }
    return PT_OK;
}

/* In a fresh process, from the scene being at hand to the end of its first frame. */
static bool time_first_frame(const char *model, double *seconds)
{
    const pid_t child = fork();
    if (child == 0) {
        scene s = {.format = {800, 600, 4, false}, .renderer.pool = pt_thread_pool_create(pt_cpu_count())};
        llvmpipe *gl = NULL;
        if (bench_open(model, &s.document, &s.error) != PT_OK || create_peer(&s, &gl, &s.error) != PT_OK) {
            _exit(EXIT_FAILURE);
        }
        llvmpipe_draw(gl);
        *seconds = pt_clock_now() - s.peer_started;
        _exit(EXIT_SUCCESS);
    }
    int ending = 1;
    return child > 0 && waitpid(child, &ending, 0) == child && ending == 0;
}

pt_status bench_start(const bench_request *request, pt_error *error)
{
    enum { ROUNDS = 15 };
    char line[1024];
    snprintf(line, sizeof line, "exec \"$POSETTY\" render '%s' --time %g -o \"$POSETTY.png\"", request->model,
             (double)moment);
    double ours[ROUNDS];
    double *theirs = mmap(NULL, sizeof ours, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    bool good = theirs != MAP_FAILED;
    for (int round = 0; good && round < ROUNDS; round++) {
        good = time_first_frame(request->model, &theirs[round]);
        const double start = pt_clock_now();
        good = good && bench_run(line, error) == PT_OK;
        ours[round] = pt_clock_now() - start;
    }
    if (good) {
        const double medians[2] = {bench_median(theirs, ROUNDS), bench_median(ours, ROUNDS)};
        printf("| llvmpipe's first frame, ms | posetty, start to PNG, ms | Ratio |\n|---|---|---|\n| %.0f | "
               "%.1f | %.1fx |\n",
               1000 * medians[0], 1000 * medians[1], medians[0] / medians[1]);
    }
    munmap(theirs, sizeof ours);
    return good ? PT_OK : pt_fail(error, PT_IO, "one side did not draw");
}
