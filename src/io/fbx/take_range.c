/* Where a take starts and stops. Takes may share their curves and differ only in the range that they state.
 * But the range of a file's only take is often just the timeline that the scene happened to show. */
#include "base/limits.h"
#include "io/fbx/reader.h"

enum { SPARE_FRAMES = 2 };

typedef struct key_extent {
    pt_fbx_range stated; /* with some frames to spare */
    pt_fbx_range keys;   /* it starts after it stops while there are none */
    int moving;          /* curves */
    int early, late;     /* those of them with keys before and after the stated range */
} key_extent;

static void count_curves(const pt_fbx_channel *channel, key_extent *all)
{
    for (int i = 0; i < 3 * channel->track_count; i++) {
        const pt_fbx_curve *curve = &channel->tracks[i / 3]->curves[i % 3];
        if (curve->count == 0) {
            continue;
        }
        const pt_fbx_range own = {curve->keys[0].time, curve->keys[curve->count - 1].time};
        all->keys = (pt_fbx_range){fmin(all->keys.start, own.start), fmax(all->keys.stop, own.stop)};
        if (!pt_fbx_curve_is_constant(curve)) {
            all->moving++;
            all->early += own.start < all->stated.start;
            all->late += own.stop > all->stated.stop;
        }
    }
}

static key_extent measure_keys(const pt_fbx_reader *reader, const pt_fbx_take *take)
{
    const double spare = SPARE_FRAMES * pt_fbx_frame_time(&reader->scene);
    key_extent all = {.stated = {take->start - spare, take->stop + spare},
                      .keys = {(double)INFINITY, -(double)INFINITY}};
    for (const pt_fbx_node *node = reader->nodes; node < reader->nodes + reader->node_count; node++) {
        for (int i = 0; !node->is_left_out && i < PT_FBX_TRS; i++) {
            const pt_fbx_channel channel = pt_fbx_node_channel(take, node, (pt_property)i);
            count_curves(&channel, &all);
        }
        for (int i = 0; i < node->sliders.count; i++) {
            const pt_fbx_channel channel = pt_fbx_blend_value_channel(take, &node->sliders.channels[i]);
            count_curves(&channel, &all);
        }
    }
    return all;
}

bool pt_fbx_find_range(const pt_fbx_reader *reader, const pt_fbx_take *take, pt_fbx_range *range)
{
    const key_extent all = measure_keys(reader, take);
    const bool holds_keys =
        take->stop > take->start && all.keys.stop >= take->start && all.keys.start < take->stop;
    const bool is_only_take = reader->keyed_takes <= 1;
    range->start = !holds_keys || (is_only_take && 2 * all.early > all.moving) ? all.keys.start : take->start;
    range->stop = !holds_keys || (is_only_take && 2 * all.late > all.moving) ? all.keys.stop : take->stop;
    if (fmin(all.keys.stop, range->stop) - range->start > PT_MAX_SECONDS) {
        pt_fbx_fail(reader->file, "take \"%.*s\" is past the limit of %d s", PT_TOKEN_QUOTED(take->name),
                    PT_MAX_SECONDS);
    }
    range->stop = fmin(range->stop, range->start + PT_MAX_SECONDS);
    return all.keys.start <= all.keys.stop && !reader->file->failed;
}
