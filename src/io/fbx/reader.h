/* The steps from an FBX scene to a model, and the state that they share. A step does nothing once the file
 * has failed. */
#ifndef PT_IO_FBX_READER_H
#define PT_IO_FBX_READER_H

#include "io/common/classic_material.h"
#include "io/fbx/take.h"

enum { PT_FBX_NO_NODE = -1 };

/* One blend channel of a mesh. It has one morph target, or several if it has in-between shapes. */
typedef struct pt_fbx_blend_channel {
    const pt_fbx_object *owner; /* of the property that holds the channel's value in percent */
    pt_token property;
    float saved;
    int first_morph, morph_count;
    const float *full_weights; /* rising: the percent at which each morph target has weight 1 */
} pt_fbx_blend_channel;

typedef struct pt_fbx_blend_channels {
    const pt_fbx_blend_channel *channels;
    int count, morph_count;
} pt_fbx_blend_channels;

/* A Model of the file. The transforms are those of the node's bone: see pt_fbx_transform.origin. */
typedef struct pt_fbx_node {
    const pt_fbx_object *model;
    const pt_fbx_object *geometry; /* in version 6 the model itself; NULL if the node has no mesh */
    int parent;                    /* an earlier node, or PT_FBX_NO_NODE */
    pt_fbx_transform transform;
    pt_fbx_local saved, rest;
    pt_affine saved_world;
    bool is_skin_joint; /* a cluster of a skin names the node */
    bool is_joint;
    bool is_keyed;           /* in some take */
    bool is_omitted;         /* a camera, a light, or a node that only holds or aims them */
    bool is_hidden;          /* the node's mesh is never shown */
    bool ignores_visibility; /* the file always hides the node; is_hidden too, unless no mesh would be left */
    bool passes_scale_on;    /* a child's transform depends on the node's pt_fbx_scales */
    bool has_nonuniform_scale; /* in the saved pose or in any take */

    /* A helper bone between the node and its parent takes the translation and the compensation, which
     * under the parent's nonuniform scale cannot be combined with the rotation in one transform. */
    bool has_helper;

    int bone;                             /* or PT_NO_BONE; a helper's index is bone - 1 */
    pt_fbx_blend_channels blend_channels; /* empty unless the node has a mesh */
} pt_fbx_node;

typedef struct pt_fbx_reader {
    const pt_source *source;
    pt_fbx_file *file;
    pt_fbx_scene scene;
    pt_arena scratch;   /* for one mesh or one take */
    pt_fbx_node *nodes; /* parents first */
    int node_count;
    int *node_of;         /* for each of the scene's objects: its node, or PT_FBX_NO_NODE */
    pt_vec3 up;           /* in the file's world */
    int keyed_take_count; /* how many takes have keys */
    pt_model *model;

    /* Two links for each of the scene's objects, NULL until it is converted: a material's pt_material, or
     * a video's image as colour and as data. */
    const void **converted;
    bool *is_unreadable; /* for each of the scene's objects: a video that has been warned of */
    pt_image_cache images;
    pt_opacity_cache opacities;
} pt_fbx_reader;

/* NULL for a node with no parent. */
static inline pt_fbx_node *pt_fbx_parent(const pt_fbx_reader *reader, const pt_fbx_node *node)
{
    return node->parent == PT_FBX_NO_NODE ? NULL : &reader->nodes[node->parent];
}

/* nodes.c: lists the nodes in the pose that the file saved. */
void pt_fbx_read_nodes(pt_fbx_reader *reader);

/* The node that a skin's cluster follows; NULL if the cluster names none. */
pt_fbx_node *pt_fbx_cluster_node(const pt_fbx_reader *reader, const pt_fbx_object *cluster);

/* Reads the record's child of that name as a 4x4 matrix. False if it is missing or not finite. */
bool pt_fbx_read_matrix(pt_fbx_file *file, const pt_fbx_record *record, const char *name, pt_affine *matrix);

/* visibility.c: marks the nodes whose meshes are never shown. */
void pt_fbx_find_hidden(pt_fbx_reader *reader);

/* The Visibility of a node, and of the groups above the node that hide what they hold. */
typedef struct pt_fbx_visibility {
    pt_fbx_channel *channels; /* in the take's arena */
    int count;
} pt_fbx_visibility;

/* Empty unless the node has a mesh that is shown at rest. */
pt_fbx_visibility pt_fbx_load_visibility(const pt_fbx_reader *reader, const pt_fbx_take *take,
                                         const pt_fbx_node *node);
bool pt_fbx_is_visible_at(const pt_fbx_visibility *visibility, double time);

/* take_scan.c: marks the keyed nodes, and the nodes that need a helper bone. */
void pt_fbx_scan_takes(pt_fbx_reader *reader);

/* The channel of a node's translation, rotation or scale in a take, and that of a blend channel's value. */
pt_fbx_channel pt_fbx_node_channel(const pt_fbx_take *take, const pt_fbx_node *node, pt_property property);
pt_fbx_channel pt_fbx_blend_value_channel(const pt_fbx_take *take, const pt_fbx_blend_channel *blend_channel);

/* rest_pose.c: sets each node's rest transform. */
void pt_fbx_find_rest_pose(pt_fbx_reader *reader);

/* armature.c: gives the model its armature. `axes` maps the file's world to the model's. */
void pt_fbx_make_armature(pt_fbx_reader *reader, const pt_transform *axes);

/* mesh.c: gives the model its bindings, and the nodes their blend channels. */
void pt_fbx_make_bindings(pt_fbx_reader *reader);

/* blend_shapes.c: writes the weights of a channel's morph targets at a value in percent. */
void pt_fbx_blend_weights(const pt_fbx_blend_channel *channel, float percent, float *weights);

/* A time range, in seconds on the file's clock. */
typedef struct pt_fbx_range {
    double start, stop;
} pt_fbx_range;

/* take_range.c: finds the part of a take that becomes an action. False if the take has no keys. */
bool pt_fbx_find_range(const pt_fbx_reader *reader, const pt_fbx_take *take, pt_fbx_range *range);

/* animation.c: gives the model an action for each take that has keys. */
void pt_fbx_make_actions(pt_fbx_reader *reader);

#endif
