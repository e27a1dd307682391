/* A temporary folder for one test's files. */
#ifndef FOLDER_H
#define FOLDER_H

#include "base/buffer.h"

typedef struct folder_path {
    char text[1024];
} folder_path;

folder_path folder_create(void);

/* Removes the folder and all that is in it. */
void folder_remove(const folder_path *folder);

folder_path folder_file(const folder_path *folder, const char *name);

/* Does not count the entries of subfolders. */
int folder_entry_count(const folder_path *folder);

/* folder_write and folder_assert_text use stdio, not the code under test. */
void folder_write(const folder_path *folder, const char *name, const void *bytes, size_t size);
void folder_assert_text(const folder_path *folder, const char *name, const char *wanted);

#endif
