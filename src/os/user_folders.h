/* The user's state and configuration folders, by the XDG Base Directory Specification, and resolving paths.
 */
#ifndef PT_OS_USER_FOLDERS_H
#define PT_OS_USER_FOLDERS_H

#include "base/buffer.h"

/* Append a path that ends in "/posetty/". The folder may not exist. */
void pt_state_folder(pt_buffer *path);
void pt_config_folder(pt_buffer *path);

/* Makes the state folder if it is missing, and closes it to other users. */
pt_status pt_state_folder_make(pt_error *error);

/* Appends the path with the home folder in place of the tilde of a leading "~/". */
void pt_path_expand_home(const char *path, pt_buffer *expanded);

/* A new block with the absolute path, with links resolved as far as the path exists, so that one file has one
 * name. NULL if memory runs out. */
const char *pt_path_canonical(const char *path);

#endif
