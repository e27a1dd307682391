/* Meshes, as their file gave them, and the bindings that join them to bones. All arrays are links. */
#ifndef PT_MODEL_MESH_H
#define PT_MODEL_MESH_H

#include "base/affine.h"
#include "base/block.h"
#include "model/material.h"
#include "model/morph.h"

typedef struct pt_influence {
    int group; /* among a binding's vertex groups */
    float weight;
} pt_influence;

/* Triangles of one material. */
typedef struct pt_surface {
    const float *positions;       /* x, y, z per vertex */
    const float *normals;         /* x, y, z per vertex, or NULL for flat shading */
    const float *tangents;        /* x, y, z and handedness per vertex, or NULL. Only exports use them */
    const float *uvs[PT_UV_SETS]; /* u, v per vertex, or NULL */
    const float *colours;         /* linear r, g, b, a per vertex, or NULL */
    const int *indices;           /* three per triangle, counter-clockwise */

    /* Vertex v has influences[influence_starts[v]] up to the next vertex's start: any number of them, in
     * ascending order of group, with positive weights that sum to 1. Both are NULL on a rigid surface. */
    const int *influence_starts;
    const pt_influence *influences;

    const pt_morph *morphs;
    const pt_material *material;
} pt_surface;

typedef struct pt_mesh {
    const char *name;
    const pt_surface *surfaces;
    const char *const *morph_names; /* a block of pt_links_type, or NULL: see pt_mesh_morph_name */
} pt_mesh;

typedef struct pt_vertex_group {
    const char *bone;       /* by name */
    pt_affine inverse_bind; /* from the mesh's space to the bone's */
    int segment; /* 0 in a document; in eval/bbone_bindings.h, which of the bone's segment joints, from 1 */
} pt_vertex_group;

/* The kind of a mesh that is not part of the character. Framing and measuring leave every backdrop out. */
typedef enum pt_backdrop {
    PT_BACKDROP_NONE,
    PT_BACKDROP_GROUND, /* shown and hidden with the studio's floor */
    PT_BACKDROP_SCENERY,
    PT_BACKDROP_SKY, /* never drawn: it would hide the character or the background */
} pt_backdrop;

#define PT_BACKDROP_NAMES "none|ground|scenery|sky"

/* One use of a mesh. With vertex groups, skinned surfaces follow those bones alone; all else follows `node`.
 */
typedef struct pt_binding {
    const pt_mesh *mesh;
    const char *node; /* a bone's name */
    const pt_vertex_group *groups;
    const float *morph_weights; /* at rest: one for each morph target */
    pt_backdrop backdrop;
    int source_bone; /* the index, plus one, of its bone in the source file, or 0: see model/passthrough.h */
    bool hidden;
} pt_binding;

extern const pt_block_type pt_influences_type, pt_surfaces_type, pt_mesh_type, pt_vertex_groups_type,
    pt_bindings_type;
extern const pt_schema pt_influences_schema, pt_surfaces_schema, pt_mesh_schema, pt_vertex_groups_schema,
    pt_bindings_schema;

/* pt_block_resize for bindings, which gives new elements their defaults. */
pt_binding *pt_bindings_resize(const pt_binding *bindings, int count);

static inline int pt_surface_vertex_count(const pt_surface *surface)
{
    return pt_count(surface->positions) / 3;
}

static inline int pt_surface_triangle_count(const pt_surface *surface)
{
    return pt_count(surface->indices) / 3;
}

static inline pt_vec3 pt_surface_position(const pt_surface *surface, int vertex)
{
    const float *xyz = surface->positions + 3 * vertex;
    return (pt_vec3){xyz[0], xyz[1], xyz[2]};
}

/* A vertex's influences. A vertex of a rigid surface has one, of group -1, for the binding's node. */
static inline const pt_influence *pt_surface_influences(const pt_surface *surface, int vertex, int *count)
{
    static const pt_influence node_alone = {.group = -1, .weight = 1};
    if (!surface->influences) {
        *count = 1;
        return &node_alone;
    }
    *count = surface->influence_starts[vertex + 1] - surface->influence_starts[vertex];
    return surface->influences + surface->influence_starts[vertex];
}

/* Takes over the two blocks. */
void pt_surface_set_influences(pt_surface *surface, const int *starts, const pt_influence *influences);

typedef struct pt_mesh_size {
    int64_t vertices, triangles;
    int morphs;
} pt_mesh_size;

pt_mesh_size pt_mesh_measure(const pt_mesh *mesh);

/* The name of morph target number `morph` of every surface, or NULL if the file gave it none. */
static inline const char *pt_mesh_morph_name(const pt_mesh *mesh, int morph)
{
    return morph < pt_count(mesh->morph_names) ? mesh->morph_names[morph] : NULL;
}

/* The name by which curves and users find a binding's morph target, as a new reference: the file's name or,
 * if that is missing or an earlier target has it too, "MESH/INDEX". NULL if memory runs out. */
const char *pt_binding_morph_label(const pt_binding *binding, int morph);

/* The morph target with this name, or that "MESH/INDEX" stands for; -1 if there is none. */
int pt_binding_find_morph(const pt_binding *binding, const char *name);

/* Sorts, merges and normalizes one vertex's influences, of which there must be at least one, and returns the
 * new count. If none has a positive weight, the first gets a weight of 1. */
int pt_influences_normalize(pt_influence *influences, int count);

/* Whether one of a block of bindings is hidden while another shows the character, as a lower level of detail
 * is. Measuring, fitting and weighting leave a spare mesh out. A rigid mesh does not stand for a skinned one.
 */
bool pt_binding_is_spare(const pt_binding *bindings, int index);

/* Makes the binding's mesh and its surfaces writable. NULL if memory runs out. */
pt_surface *pt_binding_edit_surfaces(pt_binding *binding);

/* A vertex that no triangle uses may name a group that its binding does not have. */
static inline int pt_group_or_first(pt_influence influence, int group_count)
{
    return influence.group < group_count ? influence.group : 0;
}

#endif
