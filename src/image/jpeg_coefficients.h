/* libjpeg holds every coefficient of a progressive file until its last scan: up to 400 MB for 8192x8192
 * pixels. Most are zero, so this store keeps one bit for each, and the values of the others. */
#ifndef PT_IMAGE_JPEG_COEFFICIENTS_H
#define PT_IMAGE_JPEG_COEFFICIENTS_H

#include <stdbool.h>

struct jpeg_decompress_struct;

/* A zeroed store is empty. */
typedef struct pt_jpeg_coefficients {
    /* Parsing a later scan depends only on which coefficients are not zero, so a check needs no values. The
     * pixels are then meaningless. */
    bool keeps_values;
    struct pt_coefficient_array *arrays; /* a list, in libjpeg's memory */
} pt_jpeg_coefficients;

/* Replaces the coefficient arrays of a decoder that has not started. Its `client_data` points to the store.
 */
void pt_jpeg_coefficients_install(struct jpeg_decompress_struct *jpeg);

/* Must come before the decoder is finished or destroyed. */
void pt_jpeg_coefficients_release(pt_jpeg_coefficients *store);

#endif
