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

/* The link's time for the image at rest and those still ahead of it. The next key's picture waits behind
 * them. */
static const double RESTING_FRAME_SECONDS = 0.5;

/* A terminal keeps only so many images to repaint its window from, so patches give way to a whole image this
 * often. That gets more time than other moving frames, or it would be far rougher than what it replaces. */
static const double WHOLE_INTERVAL = 5;
static const double WHOLE_FRAME_SECONDS = 0.28;

typedef struct grade {
    int colours;     /* of sixel */
    pt_extent block; /* likewise; only runs of four or more save bytes, and rows within a band */
    int shrink;      /* of kitty */
    int bits;        /* likewise */
} grade;

static const grade GRADES[] = {
    {256, {1, 1}, 1, 8}, {96, {1, 1}, 1, 7}, {56, {1, 1}, 1, 6}, {32, {1, 1}, 1, 5}, {20, {1, 1}, 2, 6},
    {20, {2, 2}, 2, 5},  {16, {4, 3}, 3, 5}, {12, {6, 6}, 4, 5}, {8, {12, 6}, 6, 4},
};

enum { LAST_RESTING_GRADE = 3, LAST_GRADE = PT_COUNT_OF(GRADES) - 1 };

void pt_image_sender_release(pt_image_sender *painter)
{
    pt_sixel_destroy(painter->sixel);
    pt_picture_release(&painter->shown);
    pt_picture_release(&painter->latest);
    pt_picture_release(&painter->scratch);
}

void pt_image_sender_forget(pt_image_sender *painter, pt_buffer *out)
{
    if (painter->holds_kitty_image) {
        pt_kitty_delete(painter->kitty_id, out);
    }
    painter->holds_kitty_image = false;
    painter->rough = false;
    painter->thrifty = false;
    pt_picture_release(&painter->latest);
}

double pt_image_sender_sharpen_time(const pt_image_sender *painter, const pt_pacer *pacer)
{
    /* A terminal that was busy for a moment looks like a slow link. */
    const bool misjudged = painter->thrifty && pacer->count == 0 &&
                           painter->best_bytes <= pt_pacer_budget(pacer, RESTING_FRAME_SECONDS / 2);
    return painter->rough || misjudged ? painter->last_change + REST_SECONDS : (double)INFINITY;
}

/* One frame's images. */
typedef struct plan {
    const pt_picture *picture;
    const pt_image_placement *job;
    bool whole;
    int count;
    pt_dirty_rect patches[PT_MAX_DIRTY_RECTS];
} plan;

static void move_to(const pt_image_placement *job, pt_dirty_rect patch, pt_buffer *out)
{
    const int right = patch.left / job->choice.cell.pixels.width;
    const int down = patch.top / job->choice.cell.pixels.height;
    if (!job->at_cursor) {
        pt_buffer_printf(out, "\033[%d;%dH", job->row + down + 1, job->column + right + 1);
        return;
    }
    if (down > 0) {
        pt_buffer_printf(out, "\033[%dB", down);
    }
    if (right > 0) {
        pt_buffer_printf(out, "\033[%dC", right);
    }
}

static pt_status write_kitty(pt_image_sender *painter, const plan *frame, const grade *quality,
                             pt_buffer *out, pt_error *error)
{
    const bool sharp = quality == GRADES;
    if (!sharp && pt_picture_shrink(frame->picture, quality->shrink, quality->bits, &painter->scratch,
                                    error) != PT_OK) {
        return error->status;
    }
    painter->holds_kitty_image = true;
    return pt_kitty_encode(sharp ? frame->picture : &painter->scratch, painter->kitty_id, frame->job->cells,
                           out, error);
}

static pt_status write_sixel(pt_image_sender *painter, const plan *frame, pt_dirty_rect patch,
                             const grade *quality, pt_buffer *out, pt_error *error)
{
    painter->sixel = painter->sixel ? painter->sixel : pt_sixel_create();
    if (!painter->sixel) {
        return pt_fail_memory(error);
    }
    const bool as_it_is = frame->whole && quality->block.height == 1;
    if (!as_it_is &&
        pt_dirty_rect_extract(frame->picture, patch, quality->block, &painter->scratch, error) != PT_OK) {
        return error->status;
    }
    return pt_sixel_encode(painter->sixel, as_it_is ? frame->picture : &painter->scratch,
                           pt_min(quality->colours, pt_probe_registers(frame->job->probe)), out, error);
}

static pt_status write_frame(pt_image_sender *painter, const plan *frame, int level, pt_buffer *out,
                             pt_error *error)
{
    const size_t start = out->size;
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < frame->count; i++) {
        pt_buffer_append_text(out, "\0337");
        move_to(frame->job, frame->patches[i], out);
        status = frame->job->choice.gfx == PT_GFX_KITTY
                     ? write_kitty(painter, frame, &GRADES[level], out, error)
                     : write_sixel(painter, frame, frame->patches[i], &GRADES[level], out, error);
        pt_buffer_append_text(out, "\0338");
    }
    painter->thrifty = level > 0;
    painter->last_bytes = out->size - start;
    painter->best_bytes = level == 0 && frame->whole ? painter->last_bytes : painter->best_bytes;
    return status;
}

/* Raises *level until the link has time for the frame, or it is `last`. */
static pt_status write_within(pt_image_sender *painter, const plan *frame, double seconds, int *level,
                              int last, pt_buffer *out, pt_error *error)
{
    const size_t start = out->size;
    for (; write_frame(painter, frame, *level, out, error) == PT_OK; ++*level) {
        if (painter->last_bytes <= pt_pacer_budget(frame->job->pacer, seconds) || *level == last) {
            return PT_OK;
        }
        out->size = start;
    }
    return error->status;
}

/* A patch must land on its pixels exactly, and a multiplexer drops old images from under new ones. */
static bool may_patch(const pt_image_placement *job)
{
    return job->choice.gfx == PT_GFX_SIXEL && job->choice.cell.source && !pt_probe_multiplexer(job->probe);
}

/* Some terminals replace whole cells, and some paint whole bands, so a patch is made of both. */
static pt_extent patch_grain(pt_extent cell)
{
    pt_extent grain = cell;
    while (grain.height % PT_SIXEL_BAND_HEIGHT != 0) {
        grain.height += cell.height;
    }
    return grain;
}

static pt_status write_at_rest(pt_image_sender *painter, const plan *frame, pt_buffer *out, pt_error *error)
{
    int level = 0;
    painter->rough = false;
    const double seconds = fmax(RESTING_FRAME_SECONDS - pt_pacer_backlog(frame->job->pacer), 0);
    return write_within(painter, frame, seconds, &level, LAST_RESTING_GRADE, out, error);
}

static pt_status write_motion(pt_image_sender *painter, plan *frame, pt_buffer *out, pt_error *error)
{
    const pt_image_placement *job = frame->job;
    const double seconds = fmax(FRAME_SECONDS, job->pacer->round_trip / 2);
    const size_t budget = pt_pacer_budget(job->pacer, seconds);
    if (painter->best_bytes <= budget) {
        painter->rough = false;
        painter->grade = 0;
        return write_frame(painter, frame, 0, out, error);
    }
    if (!painter->rough) {
        pt_dirty_rect_copy(&painter->latest, frame->patches[0], &painter->shown);
    }
    const bool needs_whole = painter->rough && job->now >= painter->whole_is_due;
    painter->whole_is_due =
        !painter->rough || needs_whole ? job->now + WHOLE_INTERVAL : painter->whole_is_due;
    painter->rough = true;
    if (may_patch(job) && needs_whole) {
        int level = LAST_RESTING_GRADE;
        return write_within(painter, frame, WHOLE_FRAME_SECONDS, &level, LAST_GRADE, out, error);
    }
    if (may_patch(job)) {
        frame->whole = false;
        frame->count = pt_dirty_rects_find(&painter->shown, frame->picture,
                                           patch_grain(job->choice.cell.pixels), frame->patches);
    }
    /* A better grade is tried only with room to spare, lest two alternate. */
    painter->grade = pt_max(painter->grade - (painter->last_bytes < budget / 4 * 3), 0);
    return write_within(painter, frame, seconds, &painter->grade, LAST_GRADE, out, error);
}

static pt_status remember(pt_image_sender *painter, const plan *frame, pt_error *error)
{
    const pt_picture *picture = frame->picture;
    if (pt_picture_resize(&painter->shown, picture->width, picture->height, error) != PT_OK ||
        pt_picture_resize(&painter->latest, picture->width, picture->height, error) != PT_OK) {
        return error->status;
    }
    for (int i = 0; painter->rough && i < frame->count; i++) {
        pt_dirty_rect_copy(picture, frame->patches[i], &painter->shown);
    }
    pt_dirty_rect_copy(picture, (pt_dirty_rect){0, 0, picture->width, picture->height}, &painter->latest);
    painter->latest.background = picture->background;
    painter->last_change = frame->job->now;
    return PT_OK;
}

pt_status pt_image_sender_send(pt_image_sender *painter, const pt_picture *picture,
                               const pt_image_placement *job, pt_buffer *out, pt_error *error)
{
    /* Another background repaints the cells, which wipes all of the image. */
    const pt_picture *latest = &painter->latest;
    const bool follows = latest->width == picture->width && latest->height == picture->height &&
                         pt_rgba_equal(latest->background, picture->background);
    const size_t size = (size_t)picture->width * (size_t)picture->height * sizeof(pt_rgba);
    const bool moves = follows && memcmp(latest->pixels, picture->pixels, size) != 0;
    const double due = pt_image_sender_sharpen_time(painter, job->pacer);
    const bool wants_sharpening = isfinite(due) && job->now >= due;
    if (follows && !moves && !wants_sharpening) {
        return PT_OK;
    }
    plan frame = {picture, job, .whole = true, .count = 1,
                  .patches = {{0, 0, picture->width, picture->height}}};
    const pt_status status =
        moves ? write_motion(painter, &frame, out, error) : write_at_rest(painter, &frame, out, error);
    return status == PT_OK ? remember(painter, &frame, error) : status;
}
