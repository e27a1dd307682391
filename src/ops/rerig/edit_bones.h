/* An armature in edit mode, like Blender's edit bones. Each bone has its own matrix, so changing a bone
 * leaves the others in place, and a bone keeps its index until the edit is finished. Points are in the
 * armature's space. */
#ifndef PT_OPS_RERIG_EDIT_BONES_H
#define PT_OPS_RERIG_EDIT_BONES_H

#include "base/unused_name.h"
#include "model/armature.h"

typedef struct pt_edit_bone {
    pt_bone bone;     /* `parent` may be a later bone; `rest` is from before the edit */
    pt_affine matrix; /* from the bone's space to the armature's */
    bool moved;       /* the matrix has changed, or is new */
    int next_piece;   /* of a subdivided bone, or 0 */
    bool deleted;     /* `bone.parent` is then the parent at the time of deletion */
} pt_edit_bone;

/* A zeroed edit can be released. */
typedef struct pt_rig_edit {
    const pt_armature *before; /* owned */
    pt_edit_bone *bones;       /* a block: the bones of `before`, then the added bones */
    const char **new_names;    /* a block of links; the bones borrow their names from it and from `before` */
    pt_hash_table new_name_table; /* of the bones that were added or renamed */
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

/* PT_NO_BONE if no bone has the name. */
int pt_rig_edit_find(const pt_rig_edit *edit, const char *name);
int pt_rig_edit_parent_joint(const pt_rig_edit *edit, int bone);

/* The names of the bones that are not deleted. Valid until a bone is added. */
pt_name_list pt_rig_edit_names(const pt_rig_edit *edit);

/* Adds a joint with its +Y from head to tail and no roll, under a joint or PT_NO_BONE. A name in use gets a
 * number, as in "Bone.001". */
pt_status pt_rig_edit_add(pt_rig_edit *edit, const char *name, int parent, pt_vec3 head, pt_vec3 tail,
                          int *added, pt_error *error);

/* Adds a bone that is not a joint. A name in use gets a number. */
pt_status pt_rig_edit_add_node(pt_rig_edit *edit, const char *name, int parent, const pt_affine *matrix,
                               int *added, pt_error *error);

/* Fails for a name that is in use or invalid. */
pt_status pt_rig_edit_check_name(const pt_rig_edit *edit, const char *name, pt_error *error);
pt_status pt_rig_edit_rename(pt_rig_edit *edit, int bone, const char *name, pt_error *error);

/* The bone swings by the shortest rotation, and the bones connected to a moved end follow. */
void pt_rig_edit_set_ends(pt_rig_edit *edit, int joint, pt_vec3 head, pt_vec3 tail);

/* A joint's roll, in radians. pt_rig_edit_twist adds an angle to the roll. */
float pt_rig_edit_roll(const pt_rig_edit *edit, int joint);
void pt_rig_edit_twist(pt_rig_edit *edit, int joint, float angle);

/* Connecting moves the joint's head to the parent's tail. PT_NO_BONE clears the parent. Fails for a loop,
 * naming its joints. */
pt_status pt_rig_edit_set_parent(pt_rig_edit *edit, int joint, int parent, bool connected, pt_error *error);

/* Cuts a bone into equal, connected pieces. The joint is the first piece, and its child joints move to the
 * last. */
pt_status pt_rig_edit_subdivide(pt_rig_edit *edit, int joint, int pieces, pt_error *error);

/* The joint's children move to its parent. */
void pt_rig_edit_delete(pt_rig_edit *edit, int joint);

#endif
