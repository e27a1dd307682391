/* An armature while it is being edited. Each bone has its own matrix, so changing one leaves the others where
 * they are, and a bone keeps its index until the edit is finished. Points are in the armature's space. */
#ifndef PT_OPS_RERIG_EDIT_BONES_H
#define PT_OPS_RERIG_EDIT_BONES_H

#include "model/armature.h"

typedef struct pt_edit_bone {
    pt_bone bone;     /* its parent may come later; its rest is the one from before the edit */
    pt_affine matrix; /* from its space to the armature's */
    bool moved;       /* the matrix has changed, or is new */
    int next_piece;   /* of a subdivided bone, or 0 */
    bool deleted;     /* its parent is then the bone that it hung from */
} pt_edit_bone;

/* A zeroed one can be released. */
typedef struct pt_rig_edit {
    const pt_armature *before; /* owned */
    pt_edit_bone *bones;       /* a block: those of `before`, then the added ones */
} pt_rig_edit;

pt_status pt_rig_edit_begin(pt_rig_edit *edit, const pt_armature *armature, pt_error *error);
void pt_rig_edit_release(pt_rig_edit *edit);

static inline pt_vec3 pt_rig_edit_head(const pt_rig_edit *edit, int bone)
{
    return edit->bones[bone].matrix.origin;
}

static inline pt_vec3 pt_rig_edit_tail(const pt_rig_edit *edit, int bone)
{
    return pt_affine_point(&edit->bones[bone].matrix, edit->bones[bone].bone.tail);
}

/* PT_NO_BONE if there is none. */
int pt_rig_edit_find(const pt_rig_edit *edit, const char *name);
int pt_rig_edit_parent_joint(const pt_rig_edit *edit, int bone);

/* A joint with its +Y from head to tail and no roll, under a joint or PT_NO_BONE. A name in use gets a
 * number, as in "Bone.001". */
pt_status pt_rig_edit_add(pt_rig_edit *edit, const char *name, int parent, pt_vec3 head, pt_vec3 tail,
                          int *added, pt_error *error);

/* A bone that is no joint, named likewise. */
pt_status pt_rig_edit_add_node(pt_rig_edit *edit, const char *name, int parent, const pt_affine *matrix,
                               int *added, pt_error *error);

/* Fails for a name that is in use or is no name. */
pt_status pt_rig_edit_check_name(const pt_rig_edit *edit, const char *name, pt_error *error);
pt_status pt_rig_edit_rename(pt_rig_edit *edit, int bone, const char *name, pt_error *error);

/* A bone swings by the shortest turn, and what is connected to that end comes along. */
void pt_rig_edit_set_ends(pt_rig_edit *edit, int joint, pt_vec3 head, pt_vec3 tail);

/* Radians: its roll, and a further turn about head-to-tail. */
float pt_rig_edit_roll(const pt_rig_edit *edit, int joint);
void pt_rig_edit_twist(pt_rig_edit *edit, int joint, float angle);

/* Connecting brings its head to the parent's tail. PT_NO_BONE clears the parent. Fails for a loop, naming it.
 */
pt_status pt_rig_edit_set_parent(pt_rig_edit *edit, int joint, int parent, bool connected, pt_error *error);

/* Into equal, connected pieces. The joint is the first, and the joints below hang from the last. */
pt_status pt_rig_edit_subdivide(pt_rig_edit *edit, int joint, int pieces, pt_error *error);

/* What hung from it hangs from its parent. */
void pt_rig_edit_delete(pt_rig_edit *edit, int joint);

#endif
