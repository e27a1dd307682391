/* Where a take starts and stops. Takes may share their curves and differ only in the range that they state.
 * But the range of a file's only take is often just the timeline that the scene happened to show. */
#include "base/limits.h"
#include "io/fbx/reader.h"

enum { MARGIN_FRAMES = 2 };

typedef struct key_extent {
    pt_fbx_range stated; /* widened by MARGIN_FRAMES */
    pt_fbx_range keys;   /* start > stop while there are no keys */
    int moving;          /* the number of curves that are not constant */
    int early, late;     /* moving curves with keys before and after the stated range */
} key_extent;

static void count_curves(const pt_fbx_channel *channel, key_extent *extent)
{
    for (int i = 0; i < 3 * channel->track_count; i++) {
        const pt_fbx_curve *curve = &channel->tracks[i / 3]->curves[i % 3];
        if (curve->count == 0) {
            continue;
        }
        const pt_fbx_range own = {curve->keys[0].time, curve->keys[curve->count - 1].time};
        extent->keys = (pt_fbx_range){fmin(extent->keys.start, own.start), fmax(extent->keys.stop, own.stop)};
        if (!pt_fbx_curve_is_constant(curve)) {
            extent->moving++;
            extent->early += own.start < extent->stated.start;
            extent->late += own.stop > extent->stated.stop;
        }
    }
}

/* Only for a take with no other keys, and only curves that change: exporters key every node's Visibility. */
static void count_visibility_curves(const pt_fbx_reader *reader, const pt_fbx_take *take, key_extent *extent)
{
    key_extent found = *extent;
    for (const pt_fbx_node *node = reader->nodes; node < reader->nodes + reader->node_count; node++) {
        const pt_fbx_visibility visibility = pt_fbx_load_visibility(reader, take, node);
        for (int i = 0; i < visibility.count; i++) {
            count_curves(&visibility.channels[i], &found);
        }
    }
    *extent = found.moving > 0 ? found : *extent;
}

static key_extent measure_keys(const pt_fbx_reader *reader, const pt_fbx_take *take)
{
    const double margin = MARGIN_FRAMES * pt_fbx_frame_time(&reader->scene);
    key_extent extent = {.stated = {take->start - margin, take->stop + margin},
                         .keys = {(double)INFINITY, -(double)INFINITY}};
    for (const pt_fbx_node *node = reader->nodes; node < reader->nodes + reader->node_count; node++) {
        for (int i = 0; !node->is_omitted && i < PT_FBX_TRS; i++) {
            const pt_fbx_channel channel = pt_fbx_node_channel(take, node, (pt_property)i);
            count_curves(&channel, &extent);
        }
        for (int i = 0; !node->is_hidden && i < node->blend_channels.count; i++) {
            const pt_fbx_channel channel =
                pt_fbx_blend_value_channel(take, &node->blend_channels.channels[i]);
            count_curves(&channel, &extent);
        }
    }
    if (extent.keys.start > extent.keys.stop) {
        count_visibility_curves(reader, take, &extent);
    }
    return extent;
}

bool pt_fbx_find_range(const pt_fbx_reader *reader, const pt_fbx_take *take, pt_fbx_range *range)
{
    const key_extent extent = measure_keys(reader, take);
    const bool holds_keys =
        take->stop > take->start && extent.keys.stop >= take->start && extent.keys.start < take->stop;
    const bool is_only_take = reader->keyed_take_count <= 1;
    range->start =
        !holds_keys || (is_only_take && 2 * extent.early > extent.moving) ? extent.keys.start : take->start;
    range->stop =
        !holds_keys || (is_only_take && 2 * extent.late > extent.moving) ? extent.keys.stop : take->stop;
    if (fmin(extent.keys.stop, range->stop) - range->start > PT_MAX_SECONDS) {
        pt_fbx_fail(reader->file, "take \"%.*s\" is past the limit of %d s", PT_TOKEN_QUOTED(take->name),
                    PT_MAX_SECONDS);
    }
    range->stop = fmin(range->stop, range->start + PT_MAX_SECONDS);
    return extent.keys.start <= extent.keys.stop && !reader->file->failed;
}
