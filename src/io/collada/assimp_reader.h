/* From Assimp's scene to a document. All of this runs in a process that then ends, so it releases nothing. */
#ifndef PT_ASSIMP_READER_H
#define PT_ASSIMP_READER_H

#include <assimp/scene.h>

#include "base/arena.h"
#include "base/buffer.h"
#include "io/image.h"

/* Assimp spells an FBX node's pivots out as a line of helper nodes above it. Those are folded into it. */
typedef struct pt_assimp_node {
    const struct aiNode *node;
    int parent;         /* an earlier node, or -1 */
    int bone;           /* PT_NO_BONE for a helper */
    pt_curve curves[3]; /* by property, in the clip that is being read; with no times if it is not keyed */
} pt_assimp_node;

typedef struct pt_assimp {
    const pt_source *source;
    const struct aiScene *scene;
    pt_error *error;
    pt_arena arena;
    pt_assimp_node *nodes; /* depth first */
    pt_assimp_node **by_name;
    int node_count;
    pt_model model;
    const pt_material **materials; /* those made so far */
    const pt_image **embedded;     /* likewise, by texture */
    const pt_surface **surfaces;   /* likewise, by mesh, of those that any node may share */
    pt_image_cache images;
} pt_assimp;

/* assimp_import.c. `steps` are Assimp's flags for post-processing. NULL on failure. */
const struct aiScene *pt_assimp_import(const pt_source *source, const char *extension, unsigned steps,
                                       pt_error *error);

/* assimp_nodes.c */
pt_status pt_assimp_convert(const pt_source *source, const char *extension, const pt_document **document,
                            pt_error *error);

/* NULL if none has the name. */
pt_assimp_node *pt_assimp_find(const pt_assimp *reader, const char *name);

/* Of a node with the helpers above it, as its curves have them at that time. */
pt_transform pt_assimp_local(const pt_assimp *reader, const pt_assimp_node *node, float time);

/* The helper just above it, or NULL. */
static inline const pt_assimp_node *pt_assimp_helper(const pt_assimp *reader, const pt_assimp_node *node)
{
    return node->parent >= 0 && reader->nodes[node->parent].bone == PT_NO_BONE ? &reader->nodes[node->parent]
                                                                               : NULL;
}

static inline pt_affine pt_assimp_affine(const struct aiMatrix4x4 *m)
{
    return (pt_affine){
        {m->a1, m->b1, m->c1}, {m->a2, m->b2, m->c2}, {m->a3, m->b3, m->c3}, {m->a4, m->b4, m->c4}};
}

/* assimp_mesh.c: all the meshes of a node, as one. */
pt_status pt_assimp_bind(pt_assimp *reader, const pt_assimp_node *node, pt_binding *binding);

/* assimp_material.c. Borrowed; NULL if memory runs out. */
const pt_material *pt_assimp_material(pt_assimp *reader, unsigned index);

/* assimp_animation.c */
pt_status pt_assimp_add_actions(pt_assimp *reader, const pt_document **document);

#endif
