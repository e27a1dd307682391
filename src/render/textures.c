#include "render/textures.h"

#include "base/pointer_map.h"
#include "render/texel_density.h"
#include "render/texture_cache.h"

/* A level with no longer side than this is cheap, and is kept without asking whether it is needed. */
enum { SMALL_SIDE = 1024 };

/* One image in one frame. */
typedef struct pt_texture_use {
    const pt_image *image;
    int level;
    bool may_be_finer;
    const pt_texture *texture; /* owned */
    pt_error error;            /* if `texture` is NULL */
} pt_texture_use;

typedef struct texture_binder {
    pt_textures *textures;
    const pt_camera *camera;
    pt_framebuffer_format format;
    pt_pointer_map numbers; /* of the images' uses, from 1 */
} texture_binder;

/* The coarsest level whose longer side is at least `side`. */
static int level_with_side(const pt_image *image, float side)
{
    int level = 0;
    while ((float)(pt_max(image->info.width, image->info.height) >> (level + 1)) >= side) {
        level++;
    }
    return level;
}

static bool has_same_mapping(const pt_texture_map *a, const pt_texture_map *b)
{
    const float(*m)[3] = a->transform;
    const float(*n)[3] = b->transform;
    return a->uv_set == b->uv_set && m[0][0] == n[0][0] && m[0][1] == n[0][1] && m[1][0] == n[1][0] &&
           m[1][1] == n[1][1];
}

static bool record_levels_needed(texture_binder *job, const pt_render_item *item)
{
    const pt_texture_map *maps[] = {PT_MAPS_OF(&item->material)};
    const pt_texture_map *measured = NULL;
    float side = 0;
    for (int i = 0; i < PT_COUNT_OF(maps); i++) {
        const pt_image *image = maps[i]->image;
        if (!image) {
            continue;
        }
        int *number = pt_pointer_map_at(&job->numbers, image);
        if (!number) {
            return false;
        }
        if (*number == 0) {
            *number = ++job->textures->use_count;
            job->textures->uses[*number - 1] =
                (pt_texture_use){.image = image, .level = level_with_side(image, SMALL_SIDE)};
        }
        pt_texture_use *use = &job->textures->uses[*number - 1];
        if (use->level == 0) {
            continue;
        }
        if (!measured || !has_same_mapping(measured, maps[i])) {
            measured = maps[i];
            side = pt_texture_side_needed(&item->draw, measured, job->camera, job->format);
        }
        const pt_image_info *facts = &image->info;
        const float aspect =
            (float)pt_max(facts->width, facts->height) / (float)pt_min(facts->width, facts->height);
        use->level = pt_min(use->level, level_with_side(image, pt_maxf(side * aspect, SMALL_SIDE)));
    }
    return true;
}

/* Coarsens each texture that is larger than `max_bytes` bytes, and returns the bytes of all. */
static size_t limit_each(const pt_textures *textures, size_t max_bytes)
{
    size_t total = 0;
    for (pt_texture_use *use = textures->uses; use < textures->uses + textures->use_count; use++) {
        const int last = pt_texture_last_level(use->image->info.width, use->image->info.height);
        while (use->level < last && pt_image_texture_size(use->image, use->level) > max_bytes) {
            use->level++;
        }
        total += pt_image_texture_size(use->image, use->level);
    }
    return total;
}

/* What is left of the budget lets images keep the finer levels that an earlier frame needed. Returns the
 * bytes that are left after that. */
static size_t fit_budget(const pt_textures *textures)
{
    const size_t budget = textures->budget ? textures->budget : PT_TEXTURE_BUDGET;
    size_t max_bytes = budget;
    size_t total = limit_each(textures, max_bytes);
    while (total > budget && max_bytes > 0) {
        max_bytes /= 2;
        total = limit_each(textures, max_bytes);
    }
    for (pt_texture_use *use = textures->uses; use < textures->uses + textures->use_count; use++) {
        const size_t needed = pt_image_texture_size(use->image, use->level);
        const size_t kept = pt_image_cached_size(use->image);
        const size_t extra = kept > needed ? kept - needed : 0;
        use->may_be_finer = total + extra <= budget;
        total += use->may_be_finer ? extra : 0;
    }
    return total < budget ? budget - total : 0;
}

/* Images that earlier frames drew and this frame does not, keep their textures while there is room. */
static bool remember_images(const texture_binder *job, size_t room)
{
    pt_textures *textures = job->textures;
    const pt_image **images =
        pt_block_create(&pt_links_type, textures->use_count + pt_count(textures->images));
    if (!images) {
        return false;
    }
    int count = 0;
    for (; count < textures->use_count; count++) {
        images[count] = pt_block_retain(textures->uses[count].image);
    }
    for (int i = 0; i < pt_count(textures->images); i++) {
        const pt_image *image = textures->images[i];
        if (pt_pointer_map_get(&job->numbers, image) || !pt_block_is_shared(image)) {
            continue;
        }
        const size_t size = pt_image_cached_size(image);
        if (size > 0 && size <= room) {
            room -= size;
            images[count++] = pt_block_retain(image);
        } else {
            pt_block_clear_cache(image);
        }
    }
    pt_block_release(textures->images);
    textures->images = pt_block_resize(images, &pt_links_type, count);
    return true;
}

static void decode_job(void *context, int item, int worker)
{
    (void)worker;
    pt_texture_use *use = (pt_texture_use *)context + item;
    (void)pt_image_texture(use->image, use->level, use->may_be_finer, &use->texture, &use->error);
}

static int image_count_of(const pt_render_item *item)
{
    const pt_texture_map *maps[] = {PT_MAPS_OF(&item->material)};
    int count = 0;
    for (int i = 0; item->draw.triangle_count > 0 && i < PT_COUNT_OF(maps); i++) {
        count += maps[i]->image != NULL;
    }
    return count;
}

/* Makes the item's draw, whose material goes in *material. */
static pt_status bind_item(const texture_binder *job, const pt_render_item *item, pt_draw *draw,
                           pt_draw_material *material, pt_error *error)
{
    *material = pt_render_item_draw_material(item);
    *draw = item->draw;
    draw->material = material;
    const pt_texture_map *maps[] = {PT_MAPS_OF(&item->material)};
    pt_sampler *samplers[] = {PT_MAPS_OF(material)};
    for (int i = 0; draw->triangle_count > 0 && i < PT_COUNT_OF(maps); i++) {
        if (maps[i]->image) {
            const pt_texture_use *use =
                &job->textures->uses[pt_pointer_map_get(&job->numbers, maps[i]->image) - 1];
            if (!use->texture) {
                *error = use->error;
                return error->status;
            }
            samplers[i]->texture = use->texture;
            samplers[i]->finest_level = use->level;
        }
    }
    return PT_OK;
}

/* False if memory runs out. An image that fails to decode keeps its error in its use. */
static bool decode_images(texture_binder *job, const pt_render_queue *queue, pt_thread_pool *pool,
                          pt_arena *arena)
{
    pt_textures *textures = job->textures;
    int max_uses = 0;
    for (int i = 0; i < queue->count; i++) {
        max_uses += image_count_of(&queue->items[i]);
    }
    if (max_uses == 0) {
        return true;
    }
    textures->uses = pt_arena_allocate(arena, max_uses, sizeof *textures->uses);
    bool good = textures->uses != NULL;
    for (int i = 0; good && i < queue->count; i++) {
        good = image_count_of(&queue->items[i]) == 0 || record_levels_needed(job, &queue->items[i]);
    }
    good = good && remember_images(job, fit_budget(textures));
    if (good) {
        pt_thread_pool_run(pool, textures->use_count, decode_job, textures->uses);
    }
    return good;
}

pt_status pt_textures_bind(pt_textures *textures, const pt_render_queue *queue, pt_draw_list *list,
                           pt_framebuffer_format format, pt_thread_pool *pool, pt_arena *arena,
                           pt_error *error)
{
    texture_binder job = {.textures = textures, .camera = &list->camera, .format = format};
    pt_draw *draws = pt_arena_allocate(arena, queue->count, sizeof *draws);
    pt_draw_material *materials = pt_arena_allocate(arena, queue->count, sizeof *materials);
    const bool good = draws && materials && decode_images(&job, queue, pool, arena);
    pt_status status = good ? PT_OK : pt_fail_memory(error);
    for (int i = 0; good && status == PT_OK && i < queue->count; i++) {
        status = bind_item(&job, &queue->items[i], &draws[i], &materials[i], error);
    }
    pt_pointer_map_release(&job.numbers);
    list->draws = draws;
    list->draw_count = status == PT_OK ? queue->count : 0;
    return status;
}

void pt_textures_release(pt_textures *textures)
{
    pt_block_release(textures->images);
    *textures = (pt_textures){0};
}

void pt_textures_unbind(pt_textures *textures)
{
    for (int i = 0; i < textures->use_count; i++) {
        pt_block_release(textures->uses[i].texture);
    }
    textures->use_count = 0;
}
