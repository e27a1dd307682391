#include "raster/tile.h"

#include <stdlib.h>

typedef struct blended_entry {
    pt_sort_key key; /* first, so that pt_sort_key_compare sorts blended entries */
    pt_bin_entry entry;
} blended_entry;

pt_rect pt_raster_pass_tile_rect(const pt_raster_pass *pass, int index)
{
    const int left = index % pass->columns * PT_TILE_SIZE;
    const int top = index / pass->columns * PT_TILE_SIZE;
    return (pt_rect){left, top, pt_min(left + PT_TILE_SIZE, pass->setup->format.width) - 1,
                     pt_min(top + PT_TILE_SIZE, pass->setup->format.height) - 1};
}

bool pt_raster_pass_tile_is_empty(const pt_raster_pass *pass, int index)
{
    for (int worker = 0; worker < pass->worker_count; worker++) {
        const pt_tile_bins *bins = &pass->bins[worker].tiles[index];
        if (bins->opaque.count > 0 || bins->special.count > 0) {
            return false;
        }
    }
    return true;
}

static void shade_pixels(pt_tile *tile)
{
    pt_tile_find_colours(tile);
    tile->pass->kernels.resolve->set_pixels(&tile->output, tile->pass->setup, &tile->batch);
}

static void shade_samples(pt_tile *tile)
{
    pt_tile_find_colours(tile);
    tile->pass->kernels.resolve->set_samples(&tile->output, tile->pass->setup, &tile->batch);
}

static void blend_samples(pt_tile *tile)
{
    pt_tile_find_colours(tile);
    tile->pass->kernels.resolve->blend_samples(&tile->output, tile->pass->setup, &tile->batch);
}

/* Each fragment is one sample, which it takes if its alpha is enough and it is still the nearest. */
static void claim_masked(pt_tile *tile)
{
    const pt_fragment_batch *batch = &tile->batch;
    pt_coverage *coverage = &tile->coverage;
    pt_tile_find_base_colours(tile);
    for (int i = 0; i < batch->count; i++) {
        const int pixel = batch->locations[i] % PT_TILE_PIXELS;
        const int sample = __builtin_ctz((unsigned)batch->locations[i] >> PT_SAMPLE_MASK_SHIFT);
        const int slot =
            pt_slot_of(coverage->setup->pattern.count, pixel % PT_TILE_SIZE, pixel / PT_TILE_SIZE, sample);
        const float nearness = batch->nearness[i];
        const bool wins =
            nearness > coverage->nearness[slot] ||
            (nearness == coverage->nearness[slot] && batch->triangles[i] < coverage->triangles[slot]);
        if (wins && batch->colours[3][i] >= batch->prepared->alpha_cutoff) {
            coverage->nearness[slot] = nearness;
            coverage->triangles[slot] = batch->triangles[i];
        }
    }
}

static void flush(pt_tile *tile, pt_batch_action *action)
{
    if (tile->batch.count > 0) {
        action(tile);
        tile->batch.count = 0;
    }
}

/* Triangles mostly come in runs of one draw, so `guess` is tried first unless it is NULL. */
static const pt_prepared_draw *draw_of(const pt_frame_setup *setup, const pt_prepared_draw *guess,
                                       int triangle)
{
    const bool is_match = guess && triangle >= guess->first_triangle &&
                          triangle < guess->first_triangle + guess->draw.triangle_count;
    return is_match ? guess : pt_prepared_draw_of_triangle(setup, triangle);
}

/* Blending takes a pixel's hits as one fragment, and masking each on its own. */
static void queue_hits(void *context, int triangle)
{
    pt_tile *tile = context;
    const pt_sample_hits *hits = &tile->hits;
    pt_fragment_batch *batch = &tile->batch;
    const int samples = tile->pass->setup->pattern.count;
    const bool by_pixel = tile->action == blend_samples;
    const pt_prepared_draw *prepared = draw_of(tile->pass->setup, batch->prepared, triangle);
    if (prepared != batch->prepared) {
        flush(tile, tile->action);
        batch->prepared = prepared;
    }
    int last_pixel = -1;
    for (int i = 0; i < hits->count; i++) {
        const int location = pt_location_of_slot(samples, hits->slots[i]);
        if (by_pixel && location % PT_TILE_PIXELS == last_pixel) {
            batch->locations[batch->count - 1] |= location;
            continue;
        }
        if (batch->count == PT_FRAGMENT_BATCH_SIZE) {
            flush(tile, tile->action);
        }
        last_pixel = location % PT_TILE_PIXELS;
        batch->locations[batch->count] = location;
        batch->triangles[batch->count] = triangle;
        batch->nearness[batch->count++] = hits->nearness[i];
    }
}

static void draw_waiting(pt_tile *tile)
{
    if (tile->waiting_count > 0) {
        tile->pass->kernels.coverage->draw_entries(&tile->coverage, tile->waiting, tile->waiting_count,
                                                   tile->pass->corners, &tile->hits);
        tile->waiting_count = 0;
    }
}

static void begin_specials(pt_tile *tile, pt_batch_action *action)
{
    tile->action = action;
    tile->waiting_count = 0;
    tile->batch.prepared = NULL;
    tile->batch.count = 0;
    tile->hits.take = queue_hits;
    tile->hits.context = tile;
}

static void draw_special(pt_tile *tile, pt_bin_entry entry)
{
    if (entry.corners[0] != PT_CLIPPED) {
        tile->waiting[tile->waiting_count++] = entry;
        if (tile->waiting_count == PT_WAITING_ENTRIES) {
            draw_waiting(tile);
        }
        return;
    }
    draw_waiting(tile);
    const pt_prepared_draw *prepared = pt_prepared_draw_of_triangle(tile->pass->setup, entry.triangle);
    pt_sample_hits *hits = prepared->alpha_mode == PT_ALPHA_OPAQUE ? NULL : &tile->hits;
    pt_screen_triangle pieces[PT_MAX_CLIPPED_TRIANGLES];
    const int count = pt_triangle_clip(tile->pass->setup, prepared, entry.triangle, pieces);
    for (int i = 0; i < count; i++) {
        tile->pass->kernels.coverage->draw_screen_triangle(&tile->coverage, &pieces[i], entry.triangle, hits);
    }
}

static void end_specials(pt_tile *tile)
{
    draw_waiting(tile);
    flush(tile, tile->action);
}

static pt_sort_key sort_key_of(const pt_raster_pass *pass, const pt_prepared_draw *prepared,
                               pt_bin_entry entry)
{
    if (entry.corners[0] == PT_CLIPPED) {
        return pt_triangle_sort_key(pass->setup, prepared, entry.triangle);
    }
    float depths[3];
    for (int i = 0; i < 3; i++) {
        const pt_screen_vertex *corner = &pass->corners[entry.corners[i]];
        depths[i] = pass->setup->projection.orthographic ? -corner->nearness : corner->w;
    }
    return (pt_sort_key){depths[0] + (depths[1] + depths[2]), entry.triangle};
}

/* Fills the coverage, and sets the blended triangles aside. */
static void find_nearest(pt_tile *tile, const pt_raster_pass *pass, int index)
{
    tile->pass = pass;
    tile->coverage.setup = pass->setup;
    tile->coverage.rect = pt_raster_pass_tile_rect(pass, index);
    pt_buffer_clear(&tile->blended_entries);
    pass->kernels.coverage->clear(&tile->coverage);
    for (int worker = 0; worker < pass->worker_count; worker++) {
        pt_bin *bin = &pass->bins[worker].tiles[index].opaque;
        if (bin->count > 0) {
            pass->kernels.coverage->draw_entries(&tile->coverage, bin->entries, bin->count, pass->corners,
                                                 NULL);
            bin->count = 0;
        }
    }
    const pt_prepared_draw *prepared = NULL;
    begin_specials(tile, claim_masked);
    for (int worker = 0; worker < pass->worker_count; worker++) {
        pt_bin *bin = &pass->bins[worker].tiles[index].special;
        for (int i = 0; i < bin->count; i++) {
            const pt_bin_entry entry = bin->entries[i];
            prepared = draw_of(pass->setup, prepared, entry.triangle);
            if (prepared->alpha_mode == PT_ALPHA_BLEND) {
                const blended_entry blended = {sort_key_of(pass, prepared, entry), entry};
                pt_buffer_append(&tile->blended_entries, &blended, sizeof blended);
            } else {
                draw_special(tile, entry);
            }
        }
        bin->count = 0;
    }
    end_specials(tile);
    tile->failed |= tile->blended_entries.failed;
}

static void draw_blended(pt_tile *tile, pt_batch_action *action)
{
    begin_specials(tile, action);
    for (size_t at = 0; at < tile->blended_entries.size; at += sizeof(blended_entry)) {
        blended_entry blended;
        memcpy(&blended, tile->blended_entries.bytes + at, sizeof blended);
        draw_special(tile, blended.entry);
    }
    end_specials(tile);
}

/* Moves a batch of one draw's fragments out of the list's first `end`, and returns how many are left. */
static int take_batch(pt_fragment_batch *batch, const pt_frame_setup *setup, pt_fragments *list, int end)
{
    const int start = pt_max(end - PT_FRAGMENT_BATCH_SIZE, 0);
    batch->prepared = pt_prepared_draw_of_triangle(setup, list->triangles[end - 1]);
    if (setup->draw_count == 1) {
        batch->count = end - start;
        memcpy(batch->locations, list->locations + start, (size_t)batch->count * sizeof *list->locations);
        memcpy(batch->triangles, list->triangles + start, (size_t)batch->count * sizeof *list->triangles);
        return start;
    }
    const int first = batch->prepared->first_triangle;
    const unsigned span = (unsigned)batch->prepared->draw.triangle_count;
    int taken = 0;
    int kept = start;
    for (int i = start; i < end; i++) {
        const int location = list->locations[i];
        const int triangle = list->triangles[i];
        const bool belongs = (unsigned)(triangle - first) < span;
        batch->locations[taken] = list->locations[kept] = location;
        batch->triangles[taken] = list->triangles[kept] = triangle;
        taken += belongs;
        kept += !belongs;
    }
    batch->count = taken;
    return kept;
}

static void shade_all(pt_tile *tile, pt_fragments *list, pt_batch_action *action)
{
    while (list->count > 0) {
        list->count = take_batch(&tile->batch, tile->pass->setup, list, list->count);
        flush(tile, action);
    }
}

static void shade_triangles(pt_tile *tile)
{
    const size_t blended_count = tile->blended_entries.size / sizeof(blended_entry);
    tile->pass->kernels.coverage->collect(&tile->coverage, &tile->whole, &tile->partial);
    shade_all(tile, &tile->whole, blended_count > 0 ? shade_samples : shade_pixels);
    shade_all(tile, &tile->partial, shade_samples);
    if (blended_count > 0) {
        qsort(tile->blended_entries.bytes, blended_count, sizeof(blended_entry), pt_sort_key_compare);
        draw_blended(tile, blend_samples);
    }
}

static void clear_depths_and_normals(pt_framebuffer *frame, pt_rect rect)
{
    const int width = rect.right - rect.left + 1;
    for (int y = rect.top; y <= rect.bottom; y++) {
        const int first = y * frame->picture.width + rect.left;
        for (int x = 0; x < width; x++) {
            frame->depths[first + x] = INFINITY;
        }
        memset(frame->normals + first, 0, (size_t)width * sizeof *frame->normals);
    }
}

static void store_normals(pt_tile *tile, pt_framebuffer *frame)
{
    const pt_raster_pass *pass = tile->pass;
    const pt_camera *camera = &pass->setup->camera;
    pt_fragment_batch *batch = &tile->batch;
    pass->kernels.shade->locate(batch, &tile->coverage, pass->corners);
    pass->kernels.shade->find_normals(batch, pass->setup);
    for (int i = 0; i < batch->count; i++) {
        const pt_vec3 normal = {batch->normals[0][i], batch->normals[1][i], batch->normals[2][i]};
        frame->normals[(int)batch->y[i] * frame->picture.width + (int)batch->x[i]] =
            (pt_vec3){pt_vec3_dot(normal, camera->right), pt_vec3_dot(normal, camera->up),
                      -pt_vec3_dot(normal, camera->forward)};
    }
}

static void keep_depths_and_normals(pt_tile *tile, pt_framebuffer *frame)
{
    const pt_frame_setup *setup = tile->pass->setup;
    const pt_coverage *coverage = &tile->coverage;
    pt_fragments *list = &tile->whole;
    for (int y = 0; y <= coverage->rect.bottom - coverage->rect.top; y++) {
        float *depths = frame->depths + (coverage->rect.top + y) * frame->picture.width + coverage->rect.left;
        for (int x = 0; x <= coverage->rect.right - coverage->rect.left; x++) {
            const int slot = pt_slot_of(setup->pattern.count, x, y, 0);
            if (coverage->triangles[slot] != PT_NO_TRIANGLE) {
                depths[x] = pt_depth_of(&setup->projection, coverage->nearness[slot]);
                list->locations[list->count] = y * PT_TILE_SIZE + x + (1 << PT_SAMPLE_MASK_SHIFT);
                list->triangles[list->count++] = coverage->triangles[slot];
            }
        }
    }
    while (list->count > 0) {
        list->count = take_batch(&tile->batch, setup, list, list->count);
        store_normals(tile, frame);
    }
}

static void keep_coverage(const pt_tile *tile, pt_framebuffer *frame)
{
    const pt_coverage *coverage = &tile->coverage;
    const int samples = tile->pass->setup->pattern.count;
    for (int y = 0; y <= coverage->rect.bottom - coverage->rect.top; y++) {
        uint8_t *covered =
            frame->covered + (coverage->rect.top + y) * frame->picture.width + coverage->rect.left;
        for (int x = 0; x <= coverage->rect.right - coverage->rect.left; x++) {
            covered[x] = coverage->triangles[pt_slot_of(samples, x, y, 0)] != PT_NO_TRIANGLE;
        }
    }
}

void pt_raster_pass_clear_tiles(const pt_raster_pass *pass, int first, int count, pt_framebuffer *frame)
{
    const pt_rect rect = pt_rect_union(pt_raster_pass_tile_rect(pass, first),
                                       pt_raster_pass_tile_rect(pass, first + count - 1));
    pass->kernels.resolve->clear_rect(pass->setup, rect, &frame->picture);
    memset(frame->picture.tile_used + first, 0, (size_t)count);
    if (pass->setup->format.keep_depths_and_normals) {
        clear_depths_and_normals(frame, rect);
    }
}

/* The tile's rows are far apart, so the processor does not prefetch them by itself. */
static void prefetch_rows(const pt_picture *picture, pt_rect rect)
{
    for (int y = rect.top; y <= rect.bottom; y++) {
        const pt_rgba *row = picture->pixels + y * picture->width;
        __builtin_prefetch(row + rect.left, 1, 2);
        __builtin_prefetch(row + (rect.left + rect.right) / 2, 1, 2);
        __builtin_prefetch(row + rect.right, 1, 2);
    }
}

void pt_tile_draw(pt_tile *tile, const pt_raster_pass *pass, int index, const pt_ground_setup *ground,
                  pt_framebuffer *frame)
{
    const pt_rect rect = pt_raster_pass_tile_rect(pass, index);
    const bool has_triangles = !pt_raster_pass_tile_is_empty(pass, index);
    prefetch_rows(&frame->picture, rect);
    pass->kernels.resolve->start(&tile->output, pass->setup,
                                 pt_ground_may_touch(ground, rect) ? ground : NULL, rect);
    if (has_triangles) {
        find_nearest(tile, pass, index);
        shade_triangles(tile);
    }
    frame->picture.tile_used[index] =
        pass->kernels.resolve->write_to_picture(&tile->output, pass->setup, rect, &frame->picture);
    const pt_framebuffer_format *format = &pass->setup->format;
    if (has_triangles && (format->keep_depths_and_normals || frame->keeps_coverage)) {
        draw_blended(tile, claim_masked);
    }
    if (has_triangles && frame->keeps_coverage) {
        keep_coverage(tile, frame);
    }
    if (format->keep_depths_and_normals) {
        clear_depths_and_normals(frame, rect);
        if (has_triangles) {
            keep_depths_and_normals(tile, frame);
        }
    }
}

void pt_tile_cast_shadow(pt_tile *tile, const pt_raster_pass *pass, int index, pt_texel_sink *sink,
                         const void *target)
{
    find_nearest(tile, pass, index);
    const pt_coverage *coverage = &tile->coverage;
    for (int x = 0; x < PT_TILE_SIZE; x += 2) {
        for (int y = 0; y < PT_TILE_SIZE; y += 2) {
            const int upper = pt_slot_of(1, x, y, 0);
            const int lower = pt_slot_of(1, x, y + 1, 0);
            const int32_t *triangles = coverage->triangles;
            const float *near = coverage->nearness;
            if ((triangles[upper] & triangles[upper + 1] & triangles[lower] & triangles[lower + 1]) !=
                PT_NO_TRIANGLE) {
                sink(target, (coverage->rect.left + x) / 2, (coverage->rect.top + y) / 2,
                     (const float[]){near[upper], near[upper + 1], near[lower], near[lower + 1]});
            }
        }
    }
}
