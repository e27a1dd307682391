/* Spreads the stages of a frame over the pool: vertices, then triangles, then tiles. */
#include <stdlib.h>

#include "raster/shadow_map.h"
#include "raster/tile.h"

/* Vertices or triangles in one job: enough to outweigh handing it out, few enough to share a small model. */
enum { SMALLEST_CHUNK = 1024, CHUNKS_A_WORKER = 16 };

struct pt_rasterizer {
    pt_thread_pool *pool;
    pt_raster_kernels kernels;
    int worker_count;
    pt_bins *bins;
    pt_tile *tiles;
    pt_arena arena;        /* for a frame */
    pt_arena corner_arena; /* for a pass */
};

typedef struct chunk {
    const pt_prepared_draw *part;
    int first, end;
} chunk;

/* One tile to draw, or some in a row to blank. */
typedef struct task {
    int tile;
    int blank_count;
} task;

/* What the jobs of one pass see. */
typedef struct work {
    pt_rasterizer *rasterizer;
    pt_raster_pass pass;
    chunk *chunks;
    task *tasks;
    const pt_ground_setup *ground;
    pt_framebuffer *frame; /* NULL while a shadow is cast */
    pt_texel_sink *sink;   /* which then takes the depths */
    const void *target;
} work;

static pt_raster_kernels kernels_for(pt_isa isa)
{
    static const pt_bin_kernel *const bin[] = {PT_KERNEL_VARIANTS(pt_bin_kernel)};
    static const pt_coverage_kernel *const cover[] = {PT_KERNEL_VARIANTS(pt_coverage_kernel)};
    static const pt_shade_kernel *const shade[] = {PT_KERNEL_VARIANTS(pt_shade_kernel)};
    static const pt_light_kernel *const light[] = {PT_KERNEL_VARIANTS(pt_light_kernel)};
    static const pt_texture_kernel *const texture[] = {PT_KERNEL_VARIANTS(pt_texture_kernel)};
    static const pt_resolve_kernel *const paint[] = {PT_KERNEL_VARIANTS(pt_resolve_kernel)};
    return (pt_raster_kernels){bin[isa], cover[isa], shade[isa], light[isa], texture[isa], paint[isa]};
}

pt_rasterizer *pt_rasterizer_create(pt_thread_pool *pool, pt_isa isa)
{
    const int worker_count = pt_thread_pool_size(pool);
    pt_rasterizer *rasterizer = malloc(sizeof *rasterizer);
    pt_bins *bins = calloc((size_t)worker_count, sizeof *bins);
    pt_tile *tiles = aligned_alloc(_Alignof(pt_tile), (size_t)worker_count * sizeof *tiles);
    if (!rasterizer || !bins || !tiles) {
        free(rasterizer);
        free(bins);
        free(tiles);
        return NULL;
    }
    for (int worker = 0; worker < worker_count; worker++) {
        tiles[worker].layers = (pt_buffer){0};
    }
    *rasterizer = (pt_rasterizer){.pool = pool,
                                  .kernels = kernels_for(isa),
                                  .worker_count = worker_count,
                                  .bins = bins,
                                  .tiles = tiles};
    return rasterizer;
}

void pt_rasterizer_destroy(pt_rasterizer *rasterizer)
{
    if (!rasterizer) {
        return;
    }
    for (int worker = 0; worker < rasterizer->worker_count; worker++) {
        pt_bins_release(&rasterizer->bins[worker]);
        pt_buffer_release(&rasterizer->tiles[worker].layers);
    }
    pt_arena_release(&rasterizer->arena);
    pt_arena_release(&rasterizer->corner_arena);
    free(rasterizer->bins);
    free(rasterizer->tiles);
    free(rasterizer);
}

static void project_job(void *context, int item, int worker)
{
    (void)worker;
    const work *w = context;
    const chunk *own = &w->chunks[item];
    w->pass.kernels.bin->project(w->pass.plan, own->part, own->first, own->end, w->pass.corners);
}

static void bin_job(void *context, int item, int worker)
{
    const work *w = context;
    const chunk *own = &w->chunks[item];
    w->pass.kernels.bin->bin(w->pass.plan, own->part, own->first, own->end, w->pass.corners,
                             &w->pass.bins[worker]);
}

static void tile_job(void *context, int item, int worker)
{
    const work *w = context;
    const task own = w->tasks[item];
    pt_tile *tile = &w->rasterizer->tiles[worker];
    if (!w->frame) {
        pt_tile_cast_shadow(tile, &w->pass, own.tile, w->sink, w->target);
    } else if (own.blank_count > 0) {
        pt_raster_pass_clear_tiles(&w->pass, own.tile, own.blank_count, w->frame);
    } else {
        pt_tile_draw(tile, &w->pass, own.tile, w->ground, w->frame);
    }
}

static int item_count(const pt_prepared_draw *part, bool triangles)
{
    return triangles ? part->draw.triangle_count : part->draw.vertex_count;
}

/* Runs a job over all parts' vertices or triangles. */
static void run_in_chunks(work *w, bool triangles, pt_thread_job *job)
{
    const pt_frame_setup *plan = w->pass.plan;
    int total = 0;
    for (int i = 0; i < plan->part_count; i++) {
        total += item_count(&plan->parts[i], triangles);
    }
    const int size =
        pt_divide_up(total, SMALLEST_CHUNK * CHUNKS_A_WORKER * w->pass.worker_count) * SMALLEST_CHUNK;
    int count = 0;
    for (const pt_prepared_draw *part = plan->parts; part < plan->parts + plan->part_count; part++) {
        const int end = item_count(part, triangles);
        for (int first = 0; first < end; first += size) {
            w->chunks[count++] = (chunk){part, first, pt_min(first + size, end)};
        }
    }
    pt_thread_pool_run(w->rasterizer->pool, count, job, w);
}

static bool needs_drawing(const work *w, int index)
{
    return !pt_raster_pass_tile_is_empty(&w->pass, index) ||
           (w->frame && w->ground->visible &&
            pt_ground_may_touch(w->ground, pt_raster_pass_tile_rect(&w->pass, index)));
}

/* A tile that the frame's last picture left as this background is right as it is. */
static bool needs_blanking(const work *w, int index)
{
    const pt_frame_setup *plan = w->pass.plan;
    return w->frame && (w->frame->picture.tile_used[index] || plan->format.keep_depths_and_normals ||
                        !pt_rgba_equal(w->frame->picture.background, plan->background));
}

static int list_tasks(const work *w)
{
    int count = 0;
    for (int row = 0; row < w->pass.rows; row++) {
        bool in_run = false;
        for (int index = row * w->pass.columns; index < (row + 1) * w->pass.columns; index++) {
            const bool drawn = needs_drawing(w, index);
            const bool blank = !drawn && needs_blanking(w, index);
            if (blank && in_run) {
                w->tasks[count - 1].blank_count++;
            } else if (drawn || blank) {
                w->tasks[count++] = (task){index, blank};
            }
            in_run = blank;
        }
    }
    return count;
}

static bool prepare_pass(work *w, const pt_frame_setup *plan)
{
    pt_rasterizer *rasterizer = w->rasterizer;
    pt_arena_reset(&rasterizer->corner_arena);
    w->pass = (pt_raster_pass){
        .kernels = rasterizer->kernels,
        .plan = plan,
        .corners = pt_arena_allocate(&rasterizer->corner_arena, plan->corner_count, sizeof(pt_screen_vertex)),
        .bins = rasterizer->bins,
        .worker_count = rasterizer->worker_count,
        .columns = pt_divide_up(plan->format.width, PT_TILE_SIZE),
        .rows = pt_divide_up(plan->format.height, PT_TILE_SIZE),
    };
    const int most_chunks = plan->part_count + CHUNKS_A_WORKER * rasterizer->worker_count;
    w->chunks = pt_arena_allocate(&rasterizer->arena, most_chunks, sizeof *w->chunks);
    w->tasks = pt_arena_allocate(&rasterizer->arena, w->pass.columns * w->pass.rows, sizeof *w->tasks);
    bool ready = w->pass.corners && w->chunks && w->tasks;
    for (int worker = 0; worker < rasterizer->worker_count; worker++) {
        rasterizer->tiles[worker].failed = false;
        ready = ready && pt_bins_prepare(&rasterizer->bins[worker], w->pass.columns, w->pass.rows);
    }
    return ready;
}

/* Draws into the work's frame, or else into its sink. False if memory runs out. */
static bool run_pass(pt_rasterizer *rasterizer, const pt_frame_setup *plan, work w)
{
    w.rasterizer = rasterizer;
    if (!prepare_pass(&w, plan)) {
        return false;
    }
    run_in_chunks(&w, false, project_job);
    run_in_chunks(&w, true, bin_job);
    pt_thread_pool_run(rasterizer->pool, list_tasks(&w), tile_job, &w);
    if (w.frame) {
        w.frame->picture.background = plan->background;
    }
    bool complete = true;
    for (int worker = 0; worker < rasterizer->worker_count; worker++) {
        complete = complete && !rasterizer->bins[worker].failed && !rasterizer->tiles[worker].failed;
    }
    return complete;
}

static bool cast_shadows(pt_rasterizer *rasterizer, const pt_draw_list *list, pt_frame_setup *plan,
                         pt_ground_setup *ground)
{
    pt_arena *arena = &rasterizer->arena;
    pt_frame_setup view;
    for (pt_shadow_map_kind reach = PT_SHADOW_MAP_KEY; reach <= PT_SHADOW_MAP_AMBIENT; reach++) {
        pt_shadow_map *map = &plan->occluders[reach];
        if (pt_is_shadowed(&list->lighting, (int)reach) &&
            !(pt_shadow_map_begin(map, reach, list, arena, &view) &&
              run_pass(rasterizer, &view, (work){.sink = pt_shadow_map_set, .target = map}) &&
              pt_shadow_map_blur(map, arena))) {
            return false;
        }
    }
    if (ground->shadow_strength > 0) {
        if (!pt_ground_shadow_begin(&ground->shadow, list, arena, &view) ||
            !run_pass(rasterizer, &view, (work){.sink = pt_ground_shadow_set, .target = &ground->shadow})) {
            return false;
        }
        pt_ground_shadow_blur(&ground->shadow);
    }
    return true;
}

static bool draw(pt_rasterizer *rasterizer, const pt_draw_list *list, pt_framebuffer_format format,
                 pt_framebuffer *frame)
{
    pt_arena_reset(&rasterizer->arena);
    pt_frame_setup plan;
    if (!pt_frame_setup_init(&plan, list, format, &rasterizer->arena)) {
        return false;
    }
    pt_ground_setup ground = pt_ground_setup_of(&list->ground, &plan);
    return cast_shadows(rasterizer, list, &plan, &ground) &&
           run_pass(rasterizer, &plan, (work){.ground = &ground, .frame = frame});
}

pt_status pt_rasterizer_draw(pt_rasterizer *rasterizer, const pt_draw_list *list,
                             pt_framebuffer_format format, pt_framebuffer *frame, pt_error *error)
{
    const pt_status status = pt_framebuffer_prepare(frame, format, error);
    if (status != PT_OK) {
        return status;
    }
    return draw(rasterizer, list, format, frame) ? PT_OK : pt_fail_memory(error);
}
