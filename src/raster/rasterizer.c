/* Spreads the stages of a frame over the pool: vertices, then triangles, then tiles. */
#include <stdlib.h>

#include "raster/shadow_map.h"
#include "raster/tile.h"

/* Vertices or triangles in one job: enough to outweigh the cost of a job, few enough to divide a small model
 * among threads. */
enum { MIN_CHUNK = 1024, CHUNKS_A_WORKER = 16 };

struct pt_rasterizer {
    pt_thread_pool *pool;
    pt_raster_kernels kernels;
    int worker_count;
    pt_bins *bins;
    pt_tile *tiles;
    pt_arena arena;        /* for a frame */
    pt_arena vertex_arena; /* for a pass */
};

typedef struct draw_range {
    const pt_prepared_draw *prepared;
    int first, end;
} draw_range;

/* One tile to draw, or a run of tiles in a row to clear. */
typedef struct tile_task {
    int tile;
    int clear_count;
} tile_task;

/* What the jobs of one pass see. */
typedef struct pass_context {
    pt_rasterizer *rasterizer;
    pt_raster_pass pass;
    draw_range *chunks;
    tile_task *tasks;
    const pt_ground_setup *ground;
    pt_framebuffer *frame; /* NULL while a shadow is cast */
    pt_texel_sink *sink;   /* receives the depths while a shadow is cast */
    const void *target;
} pass_context;

static pt_raster_kernels kernels_for(pt_isa isa)
{
    static const pt_bin_kernel *const bin[] = {PT_KERNEL_VARIANTS(pt_bin_kernel)};
    static const pt_coverage_kernel *const coverage[] = {PT_KERNEL_VARIANTS(pt_coverage_kernel)};
    static const pt_shade_kernel *const shade[] = {PT_KERNEL_VARIANTS(pt_shade_kernel)};
    static const pt_light_kernel *const light[] = {PT_KERNEL_VARIANTS(pt_light_kernel)};
    static const pt_texture_kernel *const texture[] = {PT_KERNEL_VARIANTS(pt_texture_kernel)};
    static const pt_resolve_kernel *const resolve[] = {PT_KERNEL_VARIANTS(pt_resolve_kernel)};
    return (pt_raster_kernels){bin[isa], coverage[isa], shade[isa], light[isa], texture[isa], resolve[isa]};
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
        tiles[worker].blended_entries = (pt_buffer){0};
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
        pt_buffer_release(&rasterizer->tiles[worker].blended_entries);
    }
    pt_arena_release(&rasterizer->arena);
    pt_arena_release(&rasterizer->vertex_arena);
    free(rasterizer->bins);
    free(rasterizer->tiles);
    free(rasterizer);
}

static void project_job(void *context, int item, int worker)
{
    (void)worker;
    const pass_context *work = context;
    const draw_range *range = &work->chunks[item];
    work->pass.kernels.bin->project(work->pass.setup, range->prepared, range->first, range->end,
                                    work->pass.corners);
}

static void bin_job(void *context, int item, int worker)
{
    const pass_context *work = context;
    const draw_range *range = &work->chunks[item];
    work->pass.kernels.bin->bin(work->pass.setup, range->prepared, range->first, range->end,
                                work->pass.corners, &work->pass.bins[worker]);
}

static void tile_job(void *context, int item, int worker)
{
    const pass_context *work = context;
    const tile_task task = work->tasks[item];
    pt_tile *tile = &work->rasterizer->tiles[worker];
    if (!work->frame) {
        pt_tile_cast_shadow(tile, &work->pass, task.tile, work->sink, work->target);
    } else if (task.clear_count > 0) {
        pt_raster_pass_clear_tiles(&work->pass, task.tile, task.clear_count, work->frame);
    } else {
        pt_tile_draw(tile, &work->pass, task.tile, work->ground, work->frame);
    }
}

static int item_count(const pt_prepared_draw *prepared, bool triangles)
{
    return triangles ? prepared->draw.triangle_count : prepared->draw.vertex_count;
}

/* Runs a job over all draws' vertices or triangles. */
static void run_in_chunks(pass_context *work, bool triangles, pt_thread_job *job)
{
    const pt_frame_setup *setup = work->pass.setup;
    int total = 0;
    for (int i = 0; i < setup->draw_count; i++) {
        total += item_count(&setup->draws[i], triangles);
    }
    const int size = pt_divide_up(total, MIN_CHUNK * CHUNKS_A_WORKER * work->pass.worker_count) * MIN_CHUNK;
    int count = 0;
    for (const pt_prepared_draw *prepared = setup->draws; prepared < setup->draws + setup->draw_count;
         prepared++) {
        const int end = item_count(prepared, triangles);
        for (int first = 0; first < end; first += size) {
            work->chunks[count++] = (draw_range){prepared, first, pt_min(first + size, end)};
        }
    }
    pt_thread_pool_run(work->rasterizer->pool, count, job, work);
}

static bool needs_drawing(const pass_context *work, int index)
{
    return !pt_raster_pass_tile_is_empty(&work->pass, index) ||
           (work->frame && work->ground->visible &&
            pt_ground_may_touch(work->ground, pt_raster_pass_tile_rect(&work->pass, index)));
}

/* A tile that the previous picture left as this same background needs no work. */
static bool needs_clearing(const pass_context *work, int index)
{
    const pt_frame_setup *setup = work->pass.setup;
    return work->frame && (work->frame->picture.tile_used[index] || setup->format.keep_depths_and_normals ||
                           !pt_rgba_equal(work->frame->picture.background, setup->background));
}

static int list_tasks(const pass_context *work)
{
    int count = 0;
    for (int row = 0; row < work->pass.rows; row++) {
        bool in_run = false;
        for (int index = row * work->pass.columns; index < (row + 1) * work->pass.columns; index++) {
            const bool drawn = needs_drawing(work, index);
            const bool is_cleared = !drawn && needs_clearing(work, index);
            if (is_cleared && in_run) {
                work->tasks[count - 1].clear_count++;
            } else if (drawn || is_cleared) {
                work->tasks[count++] = (tile_task){index, is_cleared};
            }
            in_run = is_cleared;
        }
    }
    return count;
}

static bool prepare_pass(pass_context *work, const pt_frame_setup *setup)
{
    pt_rasterizer *rasterizer = work->rasterizer;
    pt_arena_reset(&rasterizer->vertex_arena);
    work->pass = (pt_raster_pass){
        .kernels = rasterizer->kernels,
        .setup = setup,
        .corners =
            pt_arena_allocate(&rasterizer->vertex_arena, setup->vertex_count, sizeof(pt_screen_vertex)),
        .bins = rasterizer->bins,
        .worker_count = rasterizer->worker_count,
        .columns = pt_divide_up(setup->format.width, PT_TILE_SIZE),
        .rows = pt_divide_up(setup->format.height, PT_TILE_SIZE),
    };
    const int max_chunks = setup->draw_count + CHUNKS_A_WORKER * rasterizer->worker_count;
    work->chunks = pt_arena_allocate(&rasterizer->arena, max_chunks, sizeof *work->chunks);
    work->tasks =
        pt_arena_allocate(&rasterizer->arena, work->pass.columns * work->pass.rows, sizeof *work->tasks);
    bool ready = work->pass.corners && work->chunks && work->tasks;
    for (int worker = 0; worker < rasterizer->worker_count; worker++) {
        rasterizer->tiles[worker].failed = false;
        ready = ready && pt_bins_prepare(&rasterizer->bins[worker], work->pass.columns, work->pass.rows);
    }
    return ready;
}

/* Draws into the work's frame, or else into its sink. False if memory runs out. */
static bool run_pass(pt_rasterizer *rasterizer, const pt_frame_setup *setup, pass_context work)
{
    work.rasterizer = rasterizer;
    if (!prepare_pass(&work, setup)) {
        return false;
    }
    run_in_chunks(&work, false, project_job);
    run_in_chunks(&work, true, bin_job);
    pt_thread_pool_run(rasterizer->pool, list_tasks(&work), tile_job, &work);
    if (work.frame) {
        work.frame->picture.background = setup->background;
    }
    bool complete = true;
    for (int worker = 0; worker < rasterizer->worker_count; worker++) {
        complete = complete && !rasterizer->bins[worker].failed && !rasterizer->tiles[worker].failed;
    }
    return complete;
}

static bool cast_shadows(pt_rasterizer *rasterizer, const pt_draw_list *list, pt_frame_setup *setup,
                         pt_ground_setup *ground)
{
    pt_arena *arena = &rasterizer->arena;
    pt_frame_setup view;
    for (pt_shadow_map_kind kind = PT_SHADOW_MAP_KEY; kind <= PT_SHADOW_MAP_AMBIENT; kind++) {
        pt_shadow_map *map = &setup->shadow_maps[kind];
        if (pt_is_shadowed(&list->lighting, (int)kind) &&
            !(pt_shadow_map_begin(map, kind, list, arena, &view) &&
              run_pass(rasterizer, &view, (pass_context){.sink = pt_shadow_map_set, .target = map}) &&
              pt_shadow_map_blur(map, arena))) {
            return false;
        }
    }
    if (ground->shadow_strength > 0) {
        if (!pt_ground_shadow_begin(&ground->shadow, list, arena, &view) ||
            !run_pass(rasterizer, &view,
                      (pass_context){.sink = pt_ground_shadow_set, .target = &ground->shadow})) {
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
    pt_frame_setup setup;
    if (!pt_frame_setup_init(&setup, list, format, &rasterizer->arena)) {
        return false;
    }
    pt_ground_setup ground = pt_ground_setup_of(&list->ground, &setup);
    return cast_shadows(rasterizer, list, &setup, &ground) &&
           run_pass(rasterizer, &setup, (pass_context){.ground = &ground, .frame = frame});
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
