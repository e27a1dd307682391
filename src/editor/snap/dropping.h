/* Letting an object fall straight down. It keeps its rotation, and the objects that it carries go with it. */
#ifndef PT_EDITOR_SNAP_DROPPING_H
#define PT_EDITOR_SNAP_DROPPING_H

#include "editor/editor.h"

/* Both stand for an object to land on. */
enum { PT_DROP_ON_ANYTHING = -1, PT_DROP_ON_FLOOR = -2 };

/* An object that has sunk into the floor or a prop rises out of it. To land on a given object, it first moves
 * over that object's middle. */
pt_status pt_editor_drop_object(pt_editor *editor, int object, int support, pt_error *error);

/* Stands the active object on the floor behind another, facing the same way. */
pt_status pt_editor_stand_behind(pt_editor *editor, int other, pt_error *error);

#endif
