/* The mean of a picture that holds numbers, such as a normal map. */
#ifndef PT_IO_COMMON_IMAGE_MEAN_H
#define PT_IO_COMMON_IMAGE_MEAN_H

#include "base/quat.h"
#include "model/image.h"

/* False if the image cannot be decoded, which after its check means that memory ran out. */
bool pt_image_data_mean(const pt_image *image, pt_vec3 *mean);

#endif
