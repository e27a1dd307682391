/* Listing the files of a folder and its subfolders. */
#ifndef PT_OS_FOLDER_WALK_H
#define PT_OS_FOLDER_WALK_H

#include "base/buffer.h"

bool pt_path_is_folder(const char *path);

/* Appends the path of each file that `wanted` accepts, with its terminator. A folder's entries are in the
 * order of their names, where 2 comes before 10. Hidden entries and links to folders are left out. A
 * subfolder that cannot be listed is a warning. */
pt_status pt_folder_walk(const char *folder, bool (*wanted)(const char *path), pt_buffer *paths,
                         const pt_reporter *warnings, pt_error *error);

#endif
