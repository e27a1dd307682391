/* The steps from an FBX scene to a model, and what they share. Each step does nothing once the file has
 * failed. */
#ifndef PT_IO_FBX_READER_H
#define PT_IO_FBX_READER_H

#include "io/common/classic_material.h"
#include "io/fbx/take.h"

enum { PT_FBX_NO_NODE = -1 };

/* One slider of a mesh. It has one morph target, or several if it has in-between shapes. */
typedef struct pt_fbx_blend_channel {
    const pt_fbx_object *owner; /* of the property that holds its value in percent */
    pt_token property;
    float saved;
    int first_morph, morph_count;
    const float *stops; /* rising: the percent at which each of its morph targets is reached */
} pt_fbx_blend_channel;

typedef struct pt_fbx_blend_channels {
    const pt_fbx_blend_channel *channels;
    int count, morph_count;
} pt_fbx_blend_channels;

/* A Model of the file. Its transforms are its bone's: see pt_fbx_transform.origin. */
typedef struct pt_fbx_node {
    const pt_fbx_object *model;
    const pt_fbx_object *geometry; /* of its mesh, which in version 6 is the model itself; NULL for none */
    int parent;                    /* an earlier node, or PT_FBX_NO_NODE */
    pt_fbx_transform transform;
    pt_fbx_local saved, rest;
    pt_affine saved_world;
    bool is_skinned_to; /* a skin follows it */
    bool is_joint;
    bool is_keyed;         /* in some take */
    bool is_left_out;      /* a camera, a light, or a node that only serves those */
    bool is_hidden;        /* its mesh is not shown */
    bool passes_scale;     /* a child needs its pt_fbx_scales */
    bool has_uneven_scale; /* at some time */

    /* A bone between it and its parent takes its translation and its compensation, because with the parent's
     * uneven scale those and the rest make no single transform. */
    bool has_helper;

    int bone;                      /* or PT_NO_BONE; a helper is the bone before it */
    pt_fbx_blend_channels sliders; /* of its mesh, if that is shown */
} pt_fbx_node;

typedef struct pt_fbx_reader {
    const pt_source *source;
    pt_fbx_file *file;
    pt_fbx_scene scene;
    pt_arena scratch;   /* for one mesh or one take */
    pt_fbx_node *nodes; /* parents first */
    int node_count;
    int *node_of;    /* for each of the scene's objects: its node, or PT_FBX_NO_NODE */
    pt_vec3 up;      /* in the file's world */
    int keyed_takes; /* how many takes have keys */
    pt_model *model;

    /* For each of the scene's objects, a link to what has been made of it, or NULL: of a material ours, and
     * of a video its image as colours and then as numbers. */
    const void **made;
    bool *is_unreadable; /* for each of the scene's objects: a video that has been warned of */
    pt_image_cache images;
    pt_opacity_cache opacities;
} pt_fbx_reader;

/* NULL at the top. */
static inline pt_fbx_node *pt_fbx_parent(const pt_fbx_reader *reader, const pt_fbx_node *node)
{
    return node->parent == PT_FBX_NO_NODE ? NULL : &reader->nodes[node->parent];
}


/* fbx_nodes.c: lists the nodes as the file saved them. */
void pt_fbx_read_nodes(pt_fbx_reader *reader);

/* The node that a cluster of a skin follows; NULL if it has none. */
pt_fbx_node *pt_fbx_cluster_node(const pt_fbx_reader *reader, const pt_fbx_object *cluster);

/* False if the record has no such 4x4 matrix. */
bool pt_fbx_read_matrix(pt_fbx_file *file, const pt_fbx_record *record, const char *name, pt_affine *matrix);

/* fbx_hidden.c: marks the nodes whose meshes are not shown, with a warning. */
void pt_fbx_find_hidden(pt_fbx_reader *reader);

/* fbx_survey.c: finds what is keyed, and gives nodes the helpers that their rest or their keys need. */
void pt_fbx_scan_takes(pt_fbx_reader *reader);

/* A node's translation, rotation or scale in a take, and a slider's value. */
pt_fbx_channel pt_fbx_node_channel(const pt_fbx_take *take, const pt_fbx_node *node, pt_property property);
pt_fbx_channel pt_fbx_blend_value_channel(const pt_fbx_take *take, const pt_fbx_blend_channel *slider);

/* fbx_rest.c: finds each node's rest. */
void pt_fbx_find_rest_pose(pt_fbx_reader *reader);

/* fbx_armature.c: `axes` turns the file's world into the model's. */
void pt_fbx_make_armature(pt_fbx_reader *reader, const pt_transform *axes);

/* fbx_mesh.c: gives the model its bindings, and the nodes their sliders. */
void pt_fbx_make_bindings(pt_fbx_reader *reader);

/* fbx_shapes.c: writes the weights of a channel's morph targets at a value in percent. */
void pt_fbx_blend_weights(const pt_fbx_blend_channel *channel, float percent, float *weights);

/* In the file's seconds. */
typedef struct pt_fbx_range {
    double start, stop;
} pt_fbx_range;

/* fbx_range.c: the part of a take that becomes an action. False if the take has no keys. */
bool pt_fbx_find_range(const pt_fbx_reader *reader, const pt_fbx_take *take, pt_fbx_range *range);

/* fbx_animation.c */
void pt_fbx_make_actions(pt_fbx_reader *reader);

#endif
