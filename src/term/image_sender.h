/* Keeps an image on the terminal up to date, in as many bytes as the link has time for. A fast link gets
 * whole, sharp images. A slow link gets dirty rectangles, then fewer colours, then larger pixels, and a
 * whole, sharp image once the picture rests. It does no I/O and reads no clock; times are seconds. */
#ifndef PT_TERM_IMAGE_SENDER_H
#define PT_TERM_IMAGE_SENDER_H

#include "term/dirty_rects.h"
#include "term/graphics_mode.h"
#include "term/sixel.h"

/* Start with {.kitty_id = ...}. */
typedef struct pt_image_sender {
    int kitty_id; /* positive */

    pt_sixel *sixel;
    pt_picture latest; /* the last picture that was given; empty if nothing is on the screen */
    pt_picture shown;  /* while `is_degraded`, each pixel as it was when last sent, in full quality */
    pt_picture scratch;
    bool holds_kitty_image;
    bool is_degraded;              /* the screen has dirty rectangles, or an image of a quality for motion */
    bool has_reduced_quality;      /* the last image was not of quality level 0 */
    int quality_level;             /* of the last image that moved; 0 is the sharpest */
    size_t best_bytes, last_bytes; /* of the last whole image of quality level 0, and of the last frame */
    double last_change, whole_is_due;
} pt_image_sender;

typedef struct pt_image_placement {
    pt_gfx_choice choice; /* sixel or kitty */
    const pt_probe *probe;
    const pt_pacer *pacer;
    bool at_cursor;  /* the image starts at the cursor, and not at `column` and `row` */
    int column, row; /* from 0 */
    pt_extent cells; /* that a kitty image is stretched over */
    double now;
} pt_image_placement;

void pt_image_sender_release(pt_image_sender *sender);

/* Appends what brings the screen to this opaque picture, which may be nothing. The cursor ends where it was.
 */
pt_status pt_image_sender_send(pt_image_sender *sender, const pt_picture *picture,
                               const pt_image_placement *placement, pt_buffer *out, pt_error *error);

/* The image has been wiped, or is to go elsewhere. Appends the deletion of a kitty image, which text does not
 * wipe. */
void pt_image_sender_forget(pt_image_sender *sender, pt_buffer *out);

/* From this time, sending the same picture again sharpens it. INFINITY if it is as sharp as the link allows.
 */
double pt_image_sender_sharpen_time(const pt_image_sender *sender, const pt_pacer *pacer);

#endif
