/* Keeps an image on the terminal up to date, in as many bytes as the link has time for. A fast link gets
 * whole, sharp images. A slow one gets patches, then fewer colours, then larger pixels, and a whole, sharp
 * image once the picture rests. It does no I/O and reads no clock; times are seconds. */
#ifndef PT_TERM_IMAGE_SENDER_H
#define PT_TERM_IMAGE_SENDER_H

#include "term/dirty_rects.h"
#include "term/graphics_mode.h"
#include "term/sixel.h"

/* Start with {.kitty_id = ...}. */
typedef struct pt_image_sender {
    int kitty_id; /* positive */

    pt_sixel *sixel;
    pt_picture latest; /* the last that was given; empty if nothing is on the screen */
    pt_picture shown;  /* while `rough`, each pixel as it was when last sent, in full quality */
    pt_picture scratch;
    bool holds_kitty_image;
    bool rough;                    /* the screen has patches, or an image of a grade for moving */
    bool thrifty;                  /* the last image was not of grade 0 */
    int grade;                     /* of the last image that moved; 0 is the sharpest */
    size_t best_bytes, last_bytes; /* of the last whole image of grade 0, and of the last frame */
    double last_change, whole_is_due;
} pt_image_sender;

typedef struct pt_image_placement {
    pt_gfx_choice choice; /* of an image mode */
    const pt_probe *probe;
    const pt_pacer *pacer;
    bool at_cursor;  /* the image's corner is there, and not at the next two */
    int column, row; /* from 0 */
    pt_extent cells; /* that a kitty image is stretched over */
    double now;
} pt_image_placement;

void pt_image_sender_release(pt_image_sender *painter);

/* Appends what brings the screen to this opaque picture, which may be nothing. The cursor ends where it was.
 */
pt_status pt_image_sender_send(pt_image_sender *painter, const pt_picture *picture,
                               const pt_image_placement *job, pt_buffer *out, pt_error *error);

/* The image has been wiped, or is to go elsewhere. Appends what deletes one that text does not wipe. */
void pt_image_sender_forget(pt_image_sender *painter, pt_buffer *out);

/* From this time, painting the same picture again sharpens it. INFINITY if it is as sharp as the link allows.
 */
double pt_image_sender_sharpen_time(const pt_image_sender *painter, const pt_pacer *pacer);

#endif
