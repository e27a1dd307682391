/* One model in each of the text formats, in the current folder. */
#ifndef LOAD_FILES_H
#define LOAD_FILES_H

#include <stdbool.h>

enum { LOAD_VERTICES = 20000, LOAD_JOINTS = 50, LOAD_FRAMES = 300 };

/* With `scale` times those vertices and frames. */
bool load_files_write(int scale);
void load_files_remove(void);

#endif
