/* Steps of an armature edit that change which bones there are, their names and their parents. With symmetry
 * on, each step also acts on the other side. Points are in world space. */
#ifndef PT_EDITOR_RIGGING_BONE_STRUCTURE_H
#define PT_EDITOR_RIGGING_BONE_STRUCTURE_H

#include "editor/rigging/armature_edit.h"

/* A NULL name, head or tail stands for the default: "Bone", upright, at the parent's tail or at the centre of
 * the mesh. */
typedef struct pt_new_bone {
    const char *name;
    int parent;
    pt_bone_use use;
    const pt_vec3 *head, *tail;
} pt_new_bone;

/* Adds an unconnected bone, and selects it. */
pt_status pt_bones_add(pt_armature_edit *edit, const pt_new_bone *request, pt_error *error);

/* Adds a connected child to each selected bone, and selects the children. The name and the tail may be NULL.
 */
pt_status pt_bones_extrude(pt_armature_edit *edit, const char *name, const pt_vec3 *tail, pt_error *error);

/* Cuts each selected bone into equal pieces. */
pt_status pt_bones_subdivide(pt_armature_edit *edit, int pieces, pt_error *error);

/* Gives a twin to each selected bone that has none. */
pt_status pt_bones_mirror(pt_armature_edit *edit, pt_error *error);

/* Deletes the selected bones. */
void pt_bones_delete(pt_armature_edit *edit);

/* Makes the active bone the parent of the other selected bones. */
pt_status pt_bones_set_parent(pt_armature_edit *edit, bool connected, pt_error *error);

/* Clears the parents of the selected bones, or only disconnects the bones from their parents' tails. */
pt_status pt_bones_clear_parent(pt_armature_edit *edit, bool only_disconnects, pt_error *error);

/* Sets the use of the selected bones. */
void pt_bones_set_use(pt_armature_edit *edit, pt_bone_use use);

/* With symmetry on, a name that has a side gives the twin the name of the other side. */
pt_status pt_bones_rename(pt_armature_edit *edit, int joint, const char *name, pt_error *error);

#endif
