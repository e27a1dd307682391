/* From the properties of an FBX node to a translation, a rotation and a scale. The node's matrix is T *
 * Roff * Rp * Rpre * R * Rpost^-1 * Rp^-1 * Soff * Sp * S * Sp^-1, and its inherit type says how its parent's
 * scale acts on that matrix. */
#ifndef PT_IO_FBX_TRANSFORM_H
#define PT_IO_FBX_TRANSFORM_H

#include "base/affine.h"
#include "io/fbx/scene.h"

enum { PT_FBX_TRS = 3 }; /* the properties that can be keyed, in the order of pt_property */

/* The values of InheritType. */
typedef enum pt_fbx_inherit {
    PT_FBX_SCALE_ALONG_OWN_AXES, /* RrSs: the parent's scale acts after the node's rotation */
    PT_FBX_SCALE_AS_MATRIX,      /* RSrs: as in glTF */
    PT_FBX_SCALE_COMPENSATED,    /* Rrs: the parent's own scale moves the node and does not scale it */
    PT_FBX_INHERIT_COUNT,
} pt_fbx_inherit;

typedef struct pt_fbx_transform {
    pt_vec3 values[PT_FBX_TRS]; /* as saved; the rotation is Euler degrees */
    pt_vec3 rotation_offset, rotation_pivot, scaling_offset, scaling_pivot;
    pt_quat pre_rotation, post_rotation;
    int rotation_order;
    pt_fbx_inherit inherit;
    pt_transform geometric; /* moves the node's mesh, and not its children */

    /* The origin of the node's bone in the node's space, and of the parent's bone in the parent's space. */
    pt_vec3 origin, parent_origin;
} pt_fbx_transform;

/* The scales of a node that its children's inherit types need. */
typedef struct pt_fbx_scales {
    pt_vec3 inherited; /* from the node's ancestors, along the node's own axes */
    pt_vec3 whole;     /* `inherited` times the node's own scale */
} pt_fbx_scales;

#define PT_FBX_NO_SCALES ((pt_fbx_scales){{1, 1, 1}, {1, 1, 1}})

/* A bone's matrix in its parent's space is translation * compensation * rotation * scales.whole. */
typedef struct pt_fbx_local {
    pt_vec3 translation;
    pt_vec3 compensation; /* a scale that undoes the parent's */
    pt_quat rotation;
    pt_fbx_scales scales;
} pt_fbx_local;

extern const char *const PT_FBX_TRS_NAMES[PT_FBX_TRS];

pt_fbx_transform pt_fbx_read_transform(pt_fbx_file *file, const pt_fbx_properties *properties);

/* Whether rotating or scaling the node moves its bone. */
bool pt_fbx_has_pivots(const pt_fbx_transform *transform);

pt_fbx_local pt_fbx_evaluate(const pt_fbx_transform *transform, const pt_vec3 values[PT_FBX_TRS],
                             const pt_fbx_scales *parent);

pt_affine pt_fbx_local_matrix(const pt_fbx_local *local);

/* The local matrix as one transform, which is exact if the compensation is uniform. */
pt_transform pt_fbx_local_transform(const pt_fbx_local *local);

bool pt_fbx_is_uniform(pt_vec3 scale);

/* The reciprocal of each component, or 1 for a component that is zero. */
pt_vec3 pt_fbx_reciprocal(pt_vec3 scale);

pt_quat pt_fbx_from_euler(pt_vec3 degrees, int order);
pt_vec3 pt_fbx_to_euler(pt_quat rotation, int order);

#endif
