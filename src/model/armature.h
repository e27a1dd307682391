/* An armature: named bones in their rest position. It keeps a file's whole node tree; the bones that a user
 * poses are its joints. It is a block, and many objects may share it. */
#ifndef PT_MODEL_ARMATURE_H
#define PT_MODEL_ARMATURE_H

#include "base/affine.h"
#include "base/block.h"
#include "base/error.h"
#include "base/hash_table.h"
#include "model/humanoid_role.h"
#include "model/schema.h"

enum { PT_NO_BONE = -1 };

typedef enum pt_limb_part {
    PT_LIMB_NONE,
    PT_LIMB_TOP, /* a shoulder or a hip */
    PT_LIMB_ELBOW,
    PT_LIMB_KNEE,
    PT_LIMB_HAND,     /* the end of an arm or a wing */
    PT_LIMB_FOOT,     /* the end of a limb, near the ground */
    PT_LIMB_FLOATING, /* a control, or hips under a root on the floor: translated, never solved by IK */
    PT_LIMB_SEGMENT,  /* a twist bone in the rigid part of an upper or lower limb */
    PT_LIMB_CURVE,    /* inside a tail, a neck or a long wing, which bends as a curve */
    PT_LIMB_HEAD,
    PT_LIMB_TIP, /* the end of a tail, or of another branch that has no hand or foot */
} pt_limb_part;

/* Whether a joint gets automatic weights. A control never does, and a drag translates it without rotating its
 * ancestors. */
typedef enum pt_bone_use { PT_USE_AUTO, PT_USE_DEFORM, PT_USE_CONTROL } pt_bone_use;

#define PT_USE_NAMES "auto|deform|control"

enum { PT_MAX_SEGMENTS = 32, PT_MAX_EASE = 5 };

/* Radians: 360 degrees, with a margin for rounding. */
#define PT_MAX_BBONE_ROLL 6.2832F

/* A B-Bone is a Bezier curve from head to tail, cut into segments. */
typedef struct pt_bbone {
    int segments;            /* below 2 it is a plain bone */
    float ease_in, ease_out; /* scale the handles */
    float roll_in, roll_out; /* radians */
} pt_bbone;

typedef struct pt_bone {
    const char *name;  /* link; unique in the armature */
    int parent;        /* an earlier bone, or PT_NO_BONE, so one forward pass poses them all */
    pt_transform rest; /* in the parent's space */
    bool is_joint;
    pt_bone_use use;
    pt_bbone bbone;
    pt_role role; /* in the humanoid map; only joints have roles, and no two joints share a role */

    /* In the armature's space: the rotation from an asymmetric rest pose to the pose that the skin was bound
     * in. It is all zero on a bone that only follows its parent, and on every bone of most rigs. */
    pt_quat bind_rotation;

    /* Inferred on load, and changed in edit mode. */
    bool connected;     /* its head is its parent joint's tail */
    pt_vec3 tail;       /* in its own space */
    bool tail_is_given; /* the user or the file has set the tail */

    /* The members below are derived: see rig/armature_analysis.h. */
    int parent_joint;  /* the nearest joint above, or PT_NO_BONE */
    bool was_weighted; /* it has moved vertices at some time, so it is no helper */
    bool deforms;      /* it, or a bone below it, moves vertices */
    float roll;   /* radians about head-to-tail, from the shortest rotation that aligns +Y with the bone */
    pt_quat axes; /* in bone space: Y runs along the bone, and X is its natural bending axis */
    bool is_fork; /* two long branches start from the joint, as from a chest */
    bool is_tip;  /* no joint below it moves vertices */
    pt_limb_part limb_part;

    int source_bone; /* its index in the source file plus one, or 0: see model/passthrough.h */
} pt_bone;

typedef struct pt_armature {
    const pt_bone *bones;     /* link */
    pt_hash_table name_table; /* of bone indices; its slots are a link */
    int root;     /* the lowest joint at or above all that move vertices; PT_NO_BONE if they share none */
    bool z_up;    /* see pt_armature_upright */
    float facing; /* degrees about model space's Y, from +Z to the body's forward direction at rest */
    bool map_is_given; /* the roles are the file's or the user's, and are not detected again */
    const struct pt_passthrough *passthrough; /* link; NULL unless it comes from glTF */
} pt_armature;

extern const pt_block_type pt_bones_type, pt_armature_type;
extern const pt_schema pt_bones_schema, pt_armature_schema, pt_passthrough_schema;

/* Takes over `bones`, also on failure. Missing and repeated names are made unique; joints keep their names
 * before other bones do. */
pt_status pt_armature_create(pt_bone *bones, pt_armature **armature, pt_error *error);

/* Makes the bones of a writable armature writable too. NULL if memory runs out. */
pt_bone *pt_armature_edit_bones(pt_armature *armature);

/* From the armature's space to model space, where Y is up. */
pt_transform pt_armature_upright(const pt_armature *armature);

/* Takes X, Y and Z to the body's left, up and forward in model space. */
pt_quat pt_armature_facing(const pt_armature *armature);

/* From the armature's space to the body's own, where it faces +Z. */
pt_transform pt_armature_into_body(const pt_armature *armature);

/* From the space of `lower` to that of a bone above it, or of the armature for PT_NO_BONE. `locals` has a
 * transform for each bone, or is NULL for their rests. */
pt_affine pt_armature_between(const pt_armature *armature, const pt_transform *locals, int lower, int upper);

/* From a bone's space at rest to the armature's; the identity for PT_NO_BONE. */
pt_affine pt_armature_rest_of(const pt_armature *armature, int bone);

/* The `bind_rotation` of the bone or of its nearest ancestor that has one; otherwise the identity. */
pt_quat pt_armature_bind_rotation(const pt_armature *armature, int bone);

/* The position of a bone's head in the armature's space, after every `bind_rotation` above it. */
pt_vec3 pt_armature_bind_head(const pt_armature *armature, int bone);

/* The body's forward direction at rest, in a bone's space or, for PT_NO_BONE, the armature's. Not unit. */
pt_vec3 pt_armature_forward_in(const pt_armature *armature, int bone);

/* PT_NO_BONE if no bone has the name, or the name is NULL. */
int pt_armature_find(const pt_armature *armature, const char *name);

/* The joint that has the role, or PT_NO_BONE. */
int pt_armature_find_role(const pt_armature *armature, pt_role role);

/* The joint that carries the whole body: a humanoid's hips, or else the root, which may be PT_NO_BONE. */
int pt_armature_body(const pt_armature *armature);

/* Looks up a name that a user typed: a joint's name, or else a role's. After "@" it is always a role's. The
 * error suggests the nearest name. */
pt_status pt_armature_find_joint(const pt_armature *armature, const char *name, int *joint, pt_error *error);

/* The bone itself if it is a joint, or else the nearest joint above it, or PT_NO_BONE. */
int pt_nearest_joint(const pt_armature *armature, int bone);

int pt_armature_joint_count(const pt_armature *armature);

/* Whether `upper` is `lower` or one of its ancestors. */
bool pt_armature_is_above(const pt_armature *armature, int upper, int lower);

/* The joint that is `steps` joints above, or PT_NO_BONE. */
int pt_joint_ancestor(const pt_armature *armature, int joint, int steps);

/* How many joints are above a joint. */
int pt_chain_longest(const pt_armature *armature, int joint);

#endif
