#include "term/image_sender.h"

#include <math.h>
#include <string.h>

#include "base/scalar.h"
#include "term/kitty.h"
#include "term/sixel_band.h"

/* The link's time for one moving frame. */
static const double FRAME_SECONDS = 0.075;

/* Longer than the gap between the repeats of a held key. */
static const double REST_SECONDS = 0.15;

/* The link's time for the image at rest and the frames still ahead of it. The next key's picture waits behind
 * them. */
static const double RESTING_FRAME_SECONDS = 0.5;

/* A terminal keeps only so many images to repaint its window from, so dirty rectangles give way to a whole
 * image this often. The whole image gets more time than other moving frames, or it would be far rougher than
 * what it replaces. */
static const double WHOLE_INTERVAL = 5;
static const double WHOLE_FRAME_SECONDS = 0.28;

typedef struct quality_level {
    int colours;     /* of sixel */
    pt_extent block; /* of sixel; only runs of four or more save bytes, and rows within a band */
    int shrink;      /* of kitty */
    int bits;        /* of kitty, in each channel */
} quality_level;

static const quality_level QUALITY_LEVELS[] = {
    {256, {1, 1}, 1, 8}, {96, {1, 1}, 1, 7}, {56, {1, 1}, 1, 6}, {32, {1, 1}, 1, 5}, {20, {1, 1}, 2, 6},
    {20, {2, 2}, 2, 5},  {16, {4, 3}, 3, 5}, {12, {6, 6}, 4, 5}, {8, {12, 6}, 6, 4},
};

enum { LAST_RESTING_LEVEL = 3, LAST_LEVEL = PT_COUNT_OF(QUALITY_LEVELS) - 1 };

void pt_image_sender_release(pt_image_sender *sender)
{
    pt_sixel_destroy(sender->sixel);
    pt_picture_release(&sender->shown);
    pt_picture_release(&sender->latest);
    pt_picture_release(&sender->scratch);
}

void pt_image_sender_forget(pt_image_sender *sender, pt_buffer *out)
{
    if (sender->holds_kitty_image) {
        pt_kitty_delete(sender->kitty_id, out);
    }
    sender->holds_kitty_image = false;
    sender->is_degraded = false;
    sender->has_reduced_quality = false;
    pt_picture_release(&sender->latest);
}

double pt_image_sender_sharpen_time(const pt_image_sender *sender, const pt_pacer *pacer)
{
    /* A terminal that was busy for a moment looks like a slow link. */
    const bool is_rate_underestimated =
        sender->has_reduced_quality && pacer->count == 0 &&
        sender->best_bytes <= pt_pacer_budget(pacer, RESTING_FRAME_SECONDS / 2);
    return sender->is_degraded || is_rate_underestimated ? sender->last_change + REST_SECONDS
                                                         : (double)INFINITY;
}

/* One frame's images. */
typedef struct frame_update {
    const pt_picture *picture;
    const pt_image_placement *placement;
    bool whole;
    int count;
    pt_dirty_rect rects[PT_MAX_DIRTY_RECTS];
} frame_update;

static void move_to(const pt_image_placement *placement, pt_dirty_rect rect, pt_buffer *out)
{
    const int right = rect.left / placement->choice.cell.pixels.width;
    const int down = rect.top / placement->choice.cell.pixels.height;
    if (!placement->at_cursor) {
        pt_buffer_printf(out, "\033[%d;%dH", placement->row + down + 1, placement->column + right + 1);
        return;
    }
    if (down > 0) {
        pt_buffer_printf(out, "\033[%dB", down);
    }
    if (right > 0) {
        pt_buffer_printf(out, "\033[%dC", right);
    }
}

static pt_status write_kitty(pt_image_sender *sender, const frame_update *frame, const quality_level *quality,
                             pt_buffer *out, pt_error *error)
{
    const bool sharp = quality == QUALITY_LEVELS;
    if (!sharp &&
        pt_picture_shrink(frame->picture, quality->shrink, quality->bits, &sender->scratch, error) != PT_OK) {
        return error->status;
    }
    sender->holds_kitty_image = true;
    return pt_kitty_encode(sharp ? frame->picture : &sender->scratch, sender->kitty_id,
                           frame->placement->cells, out, error);
}

static pt_status write_sixel(pt_image_sender *sender, const frame_update *frame, pt_dirty_rect rect,
                             const quality_level *quality, pt_buffer *out, pt_error *error)
{
    sender->sixel = sender->sixel ? sender->sixel : pt_sixel_create();
    if (!sender->sixel) {
        return pt_fail_memory(error);
    }
    const bool as_it_is = frame->whole && quality->block.height == 1;
    if (!as_it_is &&
        pt_dirty_rect_extract(frame->picture, rect, quality->block, &sender->scratch, error) != PT_OK) {
        return error->status;
    }
    return pt_sixel_encode(sender->sixel, as_it_is ? frame->picture : &sender->scratch,
                           pt_min(quality->colours, pt_probe_registers(frame->placement->probe)), out, error);
}

static pt_status write_frame(pt_image_sender *sender, const frame_update *frame, int level, pt_buffer *out,
                             pt_error *error)
{
    const size_t start = out->size;
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < frame->count; i++) {
        pt_buffer_append_text(out, "\0337");
        move_to(frame->placement, frame->rects[i], out);
        status = frame->placement->choice.gfx == PT_GFX_KITTY
                     ? write_kitty(sender, frame, &QUALITY_LEVELS[level], out, error)
                     : write_sixel(sender, frame, frame->rects[i], &QUALITY_LEVELS[level], out, error);
        pt_buffer_append_text(out, "\0338");
    }
    sender->has_reduced_quality = level > 0;
    sender->last_bytes = out->size - start;
    sender->best_bytes = level == 0 && frame->whole ? sender->last_bytes : sender->best_bytes;
    return status;
}

/* Raises *level until the link has time for the frame, or it is `last`. */
static pt_status write_within(pt_image_sender *sender, const frame_update *frame, double seconds, int *level,
                              int last, pt_buffer *out, pt_error *error)
{
    const size_t start = out->size;
    for (; write_frame(sender, frame, *level, out, error) == PT_OK; ++*level) {
        if (sender->last_bytes <= pt_pacer_budget(frame->placement->pacer, seconds) || *level == last) {
            return PT_OK;
        }
        out->size = start;
    }
    return error->status;
}

/* A dirty rectangle must land on its pixels exactly, and a multiplexer drops old images from under new ones.
 */
static bool may_send_rects(const pt_image_placement *placement)
{
    return placement->choice.gfx == PT_GFX_SIXEL && placement->choice.cell.source &&
           !pt_probe_multiplexer(placement->probe);
}

/* Some terminals replace whole cells, and some paint whole bands, so a dirty rectangle is aligned to both. */
static pt_extent rect_alignment(pt_extent cell)
{
    pt_extent alignment = cell;
    while (alignment.height % PT_SIXEL_BAND_HEIGHT != 0) {
        alignment.height += cell.height;
    }
    return alignment;
}

static pt_status write_at_rest(pt_image_sender *sender, const frame_update *frame, pt_buffer *out,
                               pt_error *error)
{
    int level = 0;
    sender->is_degraded = false;
    const double seconds = fmax(RESTING_FRAME_SECONDS - pt_pacer_backlog(frame->placement->pacer), 0);
    return write_within(sender, frame, seconds, &level, LAST_RESTING_LEVEL, out, error);
}

static pt_status write_motion(pt_image_sender *sender, frame_update *frame, pt_buffer *out, pt_error *error)
{
    const pt_image_placement *placement = frame->placement;
    const double seconds = fmax(FRAME_SECONDS, placement->pacer->round_trip / 2);
    const size_t budget = pt_pacer_budget(placement->pacer, seconds);
    if (sender->best_bytes <= budget) {
        sender->is_degraded = false;
        sender->quality_level = 0;
        return write_frame(sender, frame, 0, out, error);
    }
    if (!sender->is_degraded) {
        pt_dirty_rect_copy(&sender->latest, frame->rects[0], &sender->shown);
    }
    const bool needs_whole = sender->is_degraded && placement->now >= sender->whole_is_due;
    sender->whole_is_due =
        !sender->is_degraded || needs_whole ? placement->now + WHOLE_INTERVAL : sender->whole_is_due;
    sender->is_degraded = true;
    if (may_send_rects(placement) && needs_whole) {
        int level = LAST_RESTING_LEVEL;
        return write_within(sender, frame, WHOLE_FRAME_SECONDS, &level, LAST_LEVEL, out, error);
    }
    if (may_send_rects(placement)) {
        frame->whole = false;
        frame->count = pt_dirty_rects_find(&sender->shown, frame->picture,
                                           rect_alignment(placement->choice.cell.pixels), frame->rects);
    }
    /* A better quality is tried only with room to spare, so that two levels do not alternate. */
    sender->quality_level = pt_max(sender->quality_level - (sender->last_bytes < budget / 4 * 3), 0);
    return write_within(sender, frame, seconds, &sender->quality_level, LAST_LEVEL, out, error);
}

static pt_status record_sent(pt_image_sender *sender, const frame_update *frame, pt_error *error)
{
    const pt_picture *picture = frame->picture;
    if (pt_picture_resize(&sender->shown, picture->width, picture->height, error) != PT_OK ||
        pt_picture_resize(&sender->latest, picture->width, picture->height, error) != PT_OK) {
        return error->status;
    }
    for (int i = 0; sender->is_degraded && i < frame->count; i++) {
        pt_dirty_rect_copy(picture, frame->rects[i], &sender->shown);
    }
    pt_dirty_rect_copy(picture, (pt_dirty_rect){0, 0, picture->width, picture->height}, &sender->latest);
    sender->latest.background = picture->background;
    sender->last_change = frame->placement->now;
    return PT_OK;
}

pt_status pt_image_sender_send(pt_image_sender *sender, const pt_picture *picture,
                               const pt_image_placement *placement, pt_buffer *out, pt_error *error)
{
    /* Another background repaints the cells, which wipes all of the image. */
    const pt_picture *latest = &sender->latest;
    const bool follows = latest->width == picture->width && latest->height == picture->height &&
                         pt_rgba_equal(latest->background, picture->background);
    const size_t size = (size_t)picture->width * (size_t)picture->height * sizeof(pt_rgba);
    const bool moves = follows && memcmp(latest->pixels, picture->pixels, size) != 0;
    const double due = pt_image_sender_sharpen_time(sender, placement->pacer);
    const bool wants_sharpening = isfinite(due) && placement->now >= due;
    if (follows && !moves && !wants_sharpening) {
        return PT_OK;
    }
    frame_update frame = {picture, placement, .whole = true, .count = 1,
                          .rects = {{0, 0, picture->width, picture->height}}};
    const pt_status status =
        moves ? write_motion(sender, &frame, out, error) : write_at_rest(sender, &frame, out, error);
    return status == PT_OK ? record_sent(sender, &frame, error) : status;
}
