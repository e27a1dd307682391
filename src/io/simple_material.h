/* Materials for the formats that say less than glTF does. */
#ifndef PT_SIMPLE_MATERIAL_H
#define PT_SIMPLE_MATERIAL_H

#include "io/image.h"

/* Each shares the image, which may be NULL. The second shows it untinted, and cuts out its holes. */
void pt_sampler_take_image(pt_sampler *map, const pt_image *image);
void pt_material_take_texture(pt_material *material, const pt_image *image);

/* Grey, and shown from both sides, for a format that does not say which is a face's front. NULL if memory
 * runs out. */
pt_material *pt_two_sided_material(void);

/* For a format that has no word for the mode. */
void pt_material_choose_alpha(pt_material *material);

#endif
