/* What the parts of the OBJ reader share: the file's statements, checked, as arrays. */
#ifndef PT_IO_OBJ_OBJ_DATA_H
#define PT_IO_OBJ_OBJ_DATA_H

#include "io/common/model_builder.h"
#include "io/common/weight_rows.h"

enum { PT_OBJ_NONE = -1 };

/* Smoothing groups other than the file's own numbers. */
enum { PT_OBJ_FLAT = 0, PT_OBJ_BY_ANGLE = -1 };

/* Indices from 0. The last two may be PT_OBJ_NONE. */
typedef struct pt_obj_corner {
    int position, uv, normal;
} pt_obj_corner;

typedef struct pt_obj_face {
    int first, count; /* among the corners */
    int smoothing;
    int line;
} pt_obj_face;

/* Faces that follow one `o` or `g`. Runs of one object and name make one mesh, with a surface for each
 * material. */
typedef struct pt_obj_face_group {
    int object;
    pt_token name;
    int first, count; /* among the faces */
    pt_token material_name;
    const pt_material *material; /* borrowed */
} pt_obj_face_group;

typedef struct pt_obj_data {
    int position_count, corner_count, face_count, run_count;
    const pt_vec3 *positions;
    const pt_vec3 *colours; /* linear, one a position; or NULL */
    const float *uvs;       /* u, v, with v running down */
    const pt_vec3 *normals; /* unit or zero */
    const pt_obj_corner *corners;
    const pt_obj_face *faces;
    pt_obj_face_group *runs;
    const pt_weight_rows *weights; /* one a position; or NULL */
} pt_obj_data;

/* A unit normal for each corner: the file's, or else one smoothed over the faces that meet there. The caller
 * frees them. NULL if memory runs out. */
pt_vec3 *pt_obj_corner_normals(const pt_obj_data *obj);

/* Reorders the runs. */
pt_status pt_obj_build(const pt_obj_data *obj, pt_model_builder *kit, pt_error *error);

#endif
