/* libjpeg holds every coefficient of a progressive file until its last scan: 400 MB for 8192x8192 pixels.
 * Parsing a later scan depends only on which coefficients are not zero, so a check can keep one bit of each.
 */
#ifndef PT_IMAGE_JPEG_COEFFICIENT_MASKS_H
#define PT_IMAGE_JPEG_COEFFICIENT_MASKS_H

struct jpeg_decompress_struct;

/* Replaces the coefficient arrays of a decoder that has not started. Its pixels are then meaningless. */
void pt_jpeg_keep_only_masks(struct jpeg_decompress_struct *jpeg);

#endif
