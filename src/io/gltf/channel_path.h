/* The properties of a node that an animation channel can drive. */
#ifndef PT_IO_GLTF_CHANNEL_PATH_H
#define PT_IO_GLTF_CHANNEL_PATH_H

#include "model/curve.h"

/* The first four values are also those of pt_property. */
typedef enum pt_gltf_path {
    PT_GLTF_TRANSLATION = PT_TRANSLATION,
    PT_GLTF_ROTATION = PT_ROTATION,
    PT_GLTF_SCALE = PT_SCALE,
    PT_GLTF_WEIGHTS = PT_MORPH_WEIGHTS,
    PT_GLTF_VISIBLE,
    PT_GLTF_ONE_WEIGHT,
    PT_GLTF_OTHER_PATH, /* nothing that posetty animates */
} pt_gltf_path;

/* The path within a node, as a channel or a JSON pointer spells it. Only paths up to PT_GLTF_VISIBLE have a
 * name. */
const char *pt_gltf_path_name(pt_gltf_path path);

/* PT_GLTF_OTHER_PATH for an unknown name. */
pt_gltf_path pt_gltf_path_named(const char *name);

#endif
