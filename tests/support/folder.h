/* A temporary folder for one test's files. */
#ifndef FOLDER_H
#define FOLDER_H

#include "base/buffer.h"

typedef struct folder_path {
    char text[1024];
} folder_path;

folder_path folder_create(void);

/* With all that is in it. */
void folder_remove(const folder_path *folder);

folder_path folder_file(const folder_path *folder, const char *name);

/* Not counting those in folders below it. */
int folder_entry_count(const folder_path *folder);

/* These two go through stdio, not through the code under test. */
void folder_write(const folder_path *folder, const char *name, const void *bytes, size_t size);
void folder_assert_text(const folder_path *folder, const char *name, const char *wanted);

#endif
