/* An editor on files that a test writes. */
#ifndef FILE_FIXTURE_H
#define FILE_FIXTURE_H

#include "support/folder.h"
#include "support/rigs.h"

/* Takes names and texts in turn, up to a NULL. */
folder_path folder_with(const char *const *files);

/* Opens one of a folder's files, which must load. */
void fixture_open_file(fixture *made, const folder_path *folder, const char *name);

/* Whether the posed mesh has a vertex there. */
bool fixture_has_vertex(fixture *made, const folder_path *folder, pt_vec3 position);

/* Cuts one of the files at every length, and changes seeded bytes of it, opening `name` each time. Each must
 * give a sound document or a message. Returns how many were refused. */
int damage_file(const folder_path *folder, const char *name, const char *damaged, const char *text);

#endif
