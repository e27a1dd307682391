#include "image/vp8l/entropy_image.h"

#include "base/scalar.h"

enum { GREEN, RED, BLUE, ALPHA, DISTANCE, CODE_COUNT };
enum { DISTANCE_SYMBOLS = 40, MAX_DISTANCE = 1 << 20 };

/* The green code also has the lengths of copies, and the cache's indices. */
typedef struct pt_vp8l_group {
    pt_vp8l_code codes[CODE_COUNT];
} pt_vp8l_group;

/* The lowest distance codes name pixels up to 7 rows above, and from 8 to the left to 7 to the right. They
 * are in order of distance, then of horizontal distance, with left before right. */
static void list_neighbours(pt_vp8l_image *image)
{
    int ranks[PT_VP8L_NEIGHBOURS];
    int count = 0;
    for (int up = 0; up <= 7; up++) {
        for (int left = up == 0 ? 1 : -7; left <= 8; left++) {
            const int rank = 32 * (left * left + up * up) + (left < 0 ? 1 - 2 * left : 2 * left);
            int at = count++;
            for (; at > 0 && ranks[at - 1] > rank; at--) {
                ranks[at] = ranks[at - 1];
                image->neighbour_distances[at] = image->neighbour_distances[at - 1];
            }
            ranks[at] = rank;
            image->neighbour_distances[at] = pt_max(up * image->width + left, 1);
        }
    }
}

static pt_status begin_image(pt_vp8l_image *image, pt_vp8l_bits *bits, int width, int height, pt_arena *arena,
                             pt_error *error)
{
    *image = (pt_vp8l_image){.width = width, .total = width * height};
    list_neighbours(image);
    if (pt_vp8l_bits_read(bits, 1)) {
        image->cache_bits = pt_vp8l_bits_read(bits, 4);
        if (image->cache_bits < 1 || image->cache_bits > PT_VP8L_MAX_CACHE_BITS) {
            return pt_vp8l_fail(error);
        }
        image->cache = pt_arena_allocate_zeroed(arena, 1 << image->cache_bits, sizeof *image->cache);
    }
    while (image->history_mask + 1 < pt_min(image->total, MAX_DISTANCE)) {
        image->history_mask = 2 * image->history_mask + 1;
    }
    image->history = pt_arena_allocate(arena, image->history_mask + 1, sizeof *image->history);
    return image->history && (image->cache || image->cache_bits == 0) ? PT_OK : pt_fail_memory(error);
}

static pt_status read_groups(pt_vp8l_image *image, pt_vp8l_bits *bits, int count, pt_arena *arena,
                             pt_error *error)
{
    const int sizes[CODE_COUNT] = {PT_VP8L_LITERALS + PT_VP8L_LENGTHS +
                                       (image->cache ? 1 << image->cache_bits : 0),
                                   PT_VP8L_LITERALS, PT_VP8L_LITERALS, PT_VP8L_LITERALS, DISTANCE_SYMBOLS};
    image->groups = pt_arena_allocate(arena, count, sizeof *image->groups);
    pt_status status = image->groups ? PT_OK : pt_fail_memory(error);
    for (int i = 0; status == PT_OK && i < count * CODE_COUNT; i++) {
        status = pt_vp8l_code_read(&image->groups[i / CODE_COUNT].codes[i % CODE_COUNT], bits,
                                   sizes[i % CODE_COUNT], arena, error);
    }
    return status;
}

static int group_of(uint32_t tile)
{
    return (int)(tile >> 8 & 0xffff);
}

/* A length or a distance code, from its symbol and further bits. */
static int read_magnitude(pt_vp8l_bits *bits, int symbol)
{
    if (symbol < 4) {
        return symbol + 1;
    }
    const int extra_bits = (symbol - 2) / 2;
    return ((2 + symbol % 2) << extra_bits) + pt_vp8l_bits_read(bits, extra_bits) + 1;
}

/* False if the copy reaches outside the image. */
static bool begin_copy(pt_vp8l_image *image, pt_vp8l_bits *bits, const pt_vp8l_group *group, int symbol)
{
    image->copy_length = read_magnitude(bits, symbol);
    const int code = read_magnitude(bits, pt_vp8l_read_symbol(&group->codes[DISTANCE], bits));
    image->copy_distance =
        code > PT_VP8L_NEIGHBOURS ? code - PT_VP8L_NEIGHBOURS : image->neighbour_distances[code - 1];
    return image->copy_distance <= image->position && image->copy_length <= image->total - image->position;
}

static inline uint32_t remember(pt_vp8l_image *image, uint32_t pixel)
{
    image->history[image->position++ & image->history_mask] = pixel;
    if (image->cache) {
        image->cache[0x1e35a7bdU * pixel >> (32 - image->cache_bits)] = pixel;
    }
    return pixel;
}

static uint32_t read_literal(const pt_vp8l_group *group, pt_vp8l_bits *bits, int green)
{
    const uint32_t red = (uint32_t)pt_vp8l_read_symbol(&group->codes[RED], bits);
    const uint32_t blue = (uint32_t)pt_vp8l_read_symbol(&group->codes[BLUE], bits);
    const uint32_t alpha = (uint32_t)pt_vp8l_read_symbol(&group->codes[ALPHA], bits);
    return alpha << 24 | red << 16 | (uint32_t)green << 8 | blue;
}

pt_status pt_vp8l_image_read_row(pt_vp8l_image *image, pt_vp8l_bits *bits, uint32_t *row, pt_error *error)
{
    const int y = image->position / image->width;
    const pt_vp8l_tiles *tiles = &image->group_tiles;
    for (int x = 0; x < image->width;) {
        if (image->copy_length > 0) {
            row[x++] = remember(
                image, image->history[(image->position - image->copy_distance) & image->history_mask]);
            image->copy_length--;
            continue;
        }
        const pt_vp8l_group *group =
            &image->groups[tiles->pixels ? group_of(pt_vp8l_tile_at(tiles, x, y)) : 0];
        const int symbol = pt_vp8l_read_symbol(&group->codes[GREEN], bits);
        if (symbol < PT_VP8L_LITERALS) {
            row[x++] = remember(image, read_literal(group, bits, symbol));
        } else if (image->cache && symbol >= PT_VP8L_LITERALS + PT_VP8L_LENGTHS) {
            row[x++] = remember(image, image->cache[symbol - PT_VP8L_LITERALS - PT_VP8L_LENGTHS]);
        } else if (!begin_copy(image, bits, group, symbol - PT_VP8L_LITERALS)) {
            return pt_vp8l_fail(error);
        }
    }
    return pt_vp8l_bits_overran(bits) ? pt_vp8l_fail(error) : PT_OK;
}

pt_status pt_vp8l_read_subimage(uint32_t *pixels, pt_vp8l_bits *bits, int width, int height, pt_error *error)
{
    pt_arena scratch = {0};
    pt_vp8l_image image;
    pt_status status = begin_image(&image, bits, width, height, &scratch, error);
    if (status == PT_OK) {
        status = read_groups(&image, bits, 1, &scratch, error);
    }
    for (int y = 0; status == PT_OK && y < height; y++) {
        status = pt_vp8l_image_read_row(&image, bits, pixels + y * width, error);
    }
    pt_arena_release(&scratch);
    return status;
}

pt_status pt_vp8l_tiles_read(pt_vp8l_tiles *tiles, pt_vp8l_bits *bits, int width, int height, pt_arena *arena,
                             pt_error *error)
{
    tiles->bits = 2 + pt_vp8l_bits_read(bits, 3);
    tiles->width = pt_divide_up(width, 1 << tiles->bits);
    tiles->height = pt_divide_up(height, 1 << tiles->bits);
    uint32_t *pixels = pt_arena_allocate(arena, tiles->width * tiles->height, sizeof *pixels);
    tiles->pixels = pixels;
    return pixels ? pt_vp8l_read_subimage(pixels, bits, tiles->width, tiles->height, error)
                  : pt_fail_memory(error);
}

pt_status pt_vp8l_image_open(pt_vp8l_image *image, pt_vp8l_bits *bits, int width, int height, pt_arena *arena,
                             pt_error *error)
{
    pt_vp8l_tiles *tiles = &image->group_tiles;
    if (begin_image(image, bits, width, height, arena, error) != PT_OK ||
        (pt_vp8l_bits_read(bits, 1) &&
         pt_vp8l_tiles_read(tiles, bits, width, height, arena, error) != PT_OK)) {
        return error->status;
    }
    int count = 1;
    for (int i = 0; i < tiles->width * tiles->height; i++) {
        count = pt_max(count, group_of(tiles->pixels[i]) + 1);
    }
    return read_groups(image, bits, count, arena, error);
}
