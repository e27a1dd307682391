/* What `posetty info` prints: the meshes of every object, the character's joints, and the actions. */
#ifndef PT_CLI_INFO_H
#define PT_CLI_INFO_H

#include "base/buffer.h"
#include "model/document.h"

void pt_info_write_text(const pt_document *document, pt_buffer *text);
void pt_info_write_json(const pt_document *document, pt_buffer *json);

#endif
