/* What the parts of the OBJ reader share: the file's statements, checked, as arrays. */
#ifndef PT_IO_OBJ_OBJ_DATA_H
#define PT_IO_OBJ_OBJ_DATA_H

#include "io/common/model_builder.h"
#include "io/common/weight_rows.h"

enum { PT_OBJ_NONE = -1 };

/* Smoothing groups other than the file's own numbers. */
enum { PT_OBJ_FLAT = 0, PT_OBJ_BY_ANGLE = -1 };

/* Indices from 0. `uv` and `normal` may be PT_OBJ_NONE. */
typedef struct pt_obj_corner {
    int position, uv, normal;
} pt_obj_corner;

typedef struct pt_obj_face {
    int first, count; /* among the corners */
    int smoothing;
    int line;
} pt_obj_face;

/* Consecutive faces under one `o`, `g` or `usemtl`. Groups with the same object and name make one mesh,
 * with a surface for each material. */
typedef struct pt_obj_face_group {
    int object;
    pt_token name;
    int first, count; /* among the faces */
    pt_token material_name;
    const pt_material *material; /* borrowed */
} pt_obj_face_group;

typedef struct pt_obj_data {
    int position_count, corner_count, face_count, group_count;
    const pt_vec3 *positions;
    const pt_vec3 *colours; /* linear, one a position; or NULL */
    const float *uvs;       /* u, v, with v running down */
    const pt_vec3 *normals; /* unit or zero */
    const pt_obj_corner *corners;
    const pt_obj_face *faces;
    pt_obj_face_group *groups;
    const pt_weight_rows *weights; /* one a position; or NULL */
} pt_obj_data;

/* A unit normal for each corner: the file's, or else a normal smoothed over the faces that meet there. The
 * caller frees them. NULL if memory runs out. */
pt_vec3 *pt_obj_corner_normals(const pt_obj_data *obj);

/* Adds the meshes to a model builder. Reorders obj->groups. */
pt_status pt_obj_build(const pt_obj_data *obj, pt_model_builder *model_builder, pt_error *error);

#endif
