/* Keeping a file that is about to be replaced. */
#ifndef PT_IO_COMMON_BACKUP_H
#define PT_IO_COMMON_BACKUP_H

#include "os/file.h"

/* Keeps the file that a finished output will replace as NAME~, or else as NAME.~2~, NAME.~3~ and so on, and
 * appends that path. No backup is ever replaced, and a backup with the same bytes is reused. Nothing is kept
 * or appended if the output has the same bytes as the file. */
pt_status pt_backup_make(const pt_output_file *output, pt_buffer *backup_path, pt_error *error);

#endif
