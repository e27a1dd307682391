/* Layering actions: a mix is an action that is made of strips, each of which plays another action. */
#ifndef PT_EDITOR_STRIPS_H
#define PT_EDITOR_STRIPS_H

#include "editor/editor.h"

/* Adds a strip on a new track, and selects the strip. The strip goes into the current action if that is a mix
 * or is empty, and otherwise into a new mix. */
pt_status pt_editor_add_strip(pt_editor *editor, int action, pt_error *error);

/* The selected strip, which must exist, made writable. NULL if memory runs out. */
pt_strip *pt_editor_edit_strip(pt_editor *editor);

/* Deletes the selected strip, which must exist. */
pt_status pt_editor_delete_strip(pt_editor *editor, pt_error *error);

#endif
