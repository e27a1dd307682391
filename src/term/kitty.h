/* Pictures -> images in kitty's graphics protocol, sent in band so that they cross SSH. */
#ifndef PT_TERM_KITTY_H
#define PT_TERM_KITTY_H

#include "base/buffer.h"
#include "term/probe.h"

/* Appends an opaque picture, stretched over `cells` from the cursor, which stays where it is. The image
 * replaces any earlier image of that id, which is positive. */
pt_status pt_kitty_encode(const pt_picture *picture, int id, pt_extent cells, pt_buffer *out,
                          pt_error *error);

/* Appends what takes the image off the screen and out of the terminal's memory. */
void pt_kitty_delete(int id, pt_buffer *out);

#endif
