/* Lines in the scene, as flat strips with round ends that face the camera. Bodies hide them as they hide any
 * surface. */
#ifndef PT_RENDER_SEQUENCE_LINE_MESH_H
#define PT_RENDER_SEQUENCE_LINE_MESH_H

#include "render/render_queue.h"

typedef struct pt_line_end {
    pt_vec3 position;
    pt_vec3 colour; /* linear, and not lit */
    float radius;   /* half the width, in heights of the picture */
} pt_line_end;

typedef struct pt_line_mesh {
    pt_camera camera;
    float *positions[3], *colours;
    int *indices;
    int count, capacity; /* of segments */
} pt_line_mesh;

/* The arrays are in the arena. False if memory runs out. */
bool pt_line_mesh_init(pt_line_mesh *mesh, const pt_camera *camera, int capacity, pt_arena *arena);

/* Ends that coincide make a dot. The mesh must have room. */
void pt_line_mesh_add(pt_line_mesh *mesh, const pt_line_end *from, const pt_line_end *to);

/* Borrows the mesh's arrays. */
pt_render_item pt_line_mesh_item(const pt_line_mesh *mesh);

#endif
