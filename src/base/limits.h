/* Sizes past which input is refused. They keep every count, and its products with small factors, in an int.
 */
#ifndef PT_BASE_LIMITS_H
#define PT_BASE_LIMITS_H

enum {
    PT_MAX_FILE_BYTES = 2000 * 1000 * 1000,
    PT_MAX_PICTURE_SIDE = 16384, /* pixels, for textures and for output */
    PT_MAX_FRAMES = 1000000,
    PT_MAX_SECONDS = 1000000,
    PT_MAX_NODES = 1000000,
    PT_MAX_VERTICES = 32 * 1024 * 1024,  /* in a scene, counting every instance */
    PT_MAX_TRIANGLES = 64 * 1024 * 1024, /* in a scene, counting every instance */
    PT_MAX_THREADS = 256,
};

#endif
