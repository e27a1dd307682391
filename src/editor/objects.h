/* Adding, copying, renaming and deleting objects. A new object becomes the active object. */
#ifndef PT_EDITOR_OBJECTS_H
#define PT_EDITOR_OBJECTS_H

#include "editor/editor.h"

typedef struct pt_new_object {
    const char *path;
    const char *name;             /* or NULL for the file's own */
    float size;                   /* of its longest side, in world units; 0 keeps the file's own */
    bool is_prop;                 /* a prop starts at the active joint; a model, beside the active object */
    bool is_seat;                 /* a prop that stands on the floor behind the active object instead */
    const pt_bone_handle *parent; /* that it snaps to, or NULL */
} pt_new_object;

pt_status pt_editor_add_object(pt_editor *editor, const pt_new_object *request, pt_error *error);

/* The copy stands beside the active object, clear of it. With a NULL name the copy gets a numbered name. */
pt_status pt_editor_copy_object(pt_editor *editor, const char *name, pt_error *error);

/* Renames the active object. */
pt_status pt_editor_rename_object(pt_editor *editor, const char *name, pt_error *error);

/* The object's children stay where they are. */
pt_status pt_editor_delete_object(pt_editor *editor, int object, pt_error *error);

#endif
