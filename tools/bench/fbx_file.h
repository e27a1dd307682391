/* A binary FBX that is built as Mixamo's downloads are: 65 joints with pre-rotations, a skinned mesh of quads
 * with normals and texture coordinates, and a take with a key on every frame. It is about 2 MB at scale 1. */
#ifndef BENCH_FBX_FILE_H
#define BENCH_FBX_FILE_H

#include <stdbool.h>

/* With `scale` times the vertices and the frames. */
bool fbx_file_write(const char *path, int scale);

#endif
