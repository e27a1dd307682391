/* Where a user's own files of the program are, by the XDG Base Directory Specification, and where a path
 * leads. */
#ifndef PT_OS_USER_FOLDERS_H
#define PT_OS_USER_FOLDERS_H

#include "base/buffer.h"

/* Each appends a path that ends in "/posetty/". The folder may not exist. */
void pt_state_folder(pt_buffer *path);
void pt_config_folder(pt_buffer *path);

/* Makes the state folder if it is missing, and closes it to other users. */
pt_status pt_state_folder_make(pt_error *error);

/* Appends the path with the home folder in place of the tilde of a leading "~/". */
void pt_path_expand_home(const char *path, pt_buffer *expanded);

/* A block of the text of a path from the root, with links resolved as far as the path exists, so that one
 * file has one name. NULL if memory runs out. */
const char *pt_path_canonical(const char *path);

#endif
