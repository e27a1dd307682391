/* From a Collada file to a document. Assimp reads the meshes. The rest comes from the XML itself, since
 * Assimp loses names, clips, curves and morphs, differently in each version.
 *
 * All of this runs in a process that then ends, so it releases nothing. A failure is kept in `xml`. */
#ifndef PT_IO_COLLADA_READER_H
#define PT_IO_COLLADA_READER_H

#include "io/collada/xml.h"
#include "io/common/classic_material.h"

/* The part of a node's matrix that its bone cannot hold. */
typedef struct pt_collada_shear {
    pt_affine matrix, inverse;
} pt_collada_shear;

/* One occurrence of a <node> in the scene, which has several if the node is instanced. Its index is also
 * its bone's. */
typedef struct pt_collada_node {
    const pt_xml_element *element; /* the first is the <visual_scene> */
    int parent;                    /* an earlier node, or PT_NO_BONE */
    int end;                       /* the node's descendants follow it, up to this index */
    pt_transform saved, rest;
    const pt_collada_shear *shear, *parent_shear; /* as saved; NULL for none */
    bool is_joint, has_mesh, is_keyed;
    const pt_xml_element *morph; /* the <morph> of the node's mesh, or NULL */
} pt_collada_node;

/* One use of a <skin>. */
typedef struct pt_collada_skin {
    const pt_xml_element *instance, *element; /* the <instance_controller> and the <skin> */
    int instance_node;                        /* the node that has the instance */
    int joint_count;
    const char *const *names;
    int *nodes;               /* by joint; PT_NO_BONE for a name that is not in the scene */
    pt_affine *inverse_binds; /* by joint, without the bind shape matrix */
} pt_collada_skin;

typedef struct pt_collada_reader {
    const pt_source *source;
    pt_xml *xml;
    pt_collada_node *nodes; /* depth first */
    int node_count;
    pt_vec3 up;                      /* in the file's world */
    struct pt_collada_label *labels; /* the nodes' ids, sids and names, sorted */
    pt_collada_skin *skins;          /* by holder, then in the file's order */
    int skin_count;
    struct pt_collada_clip *clips;
    int clip_count;
    pt_model model;

    /* Caches of what has been converted, indexed by element. */
    struct pt_collada_geometry **geometries;
    const pt_material **materials;
    const pt_image **embedded;

    pt_image_cache images;
    pt_opacity_cache opacities;
} pt_collada_reader;

/* convert.c: runs all the steps. */
pt_status pt_collada_convert(const pt_source *source, const pt_document **document, pt_error *error);

/* source.c: the numbers of a <source>: item i starts at values[i * stride]. */
typedef struct pt_collada_array {
    const float *values;
    int count, stride;
} pt_collada_array;

const pt_xml_element *pt_collada_float_array(const pt_xml *xml, const pt_xml_element *source);

/* The array is empty for a NULL source, and after a failure. */
pt_collada_array pt_collada_read_array(pt_xml *xml, const pt_xml_element *source);
const char *const *pt_collada_read_names(pt_xml *xml, const pt_xml_element *source, int *count);

/* An element's <input> with that semantic, and the <source> that it names. NULL if it has no such input. */
const pt_xml_element *pt_collada_input(const pt_xml_element *parent, const char *semantic);
const pt_xml_element *pt_collada_source(pt_xml *xml, const pt_xml_element *parent, const char *semantic);

/* The positions of a <geometry>. Their stride is 3 or more. */
pt_collada_array pt_collada_read_positions(pt_xml *xml, const pt_xml_element *geometry);

/* transform.c: whether the element is a <matrix>, a <rotate> or another transform. */
bool pt_collada_is_transform(const pt_xml_element *element);

/* A callback that may change the `count` numbers of a transform before they are used. */
typedef struct pt_collada_override {
    void (*apply)(const void *context, const pt_xml_element *transform, float *values, int count);
    const void *context;
} pt_collada_override;

/* The product of a <node>'s transforms. `override` may be NULL. */
pt_affine pt_collada_node_matrix(pt_xml *xml, const pt_xml_element *node,
                                 const pt_collada_override *override);

/* A matrix from 16 numbers, row by row. */
pt_affine pt_collada_matrix(const float *rows);

/* shear.c: the shear of a node whose `parent_shear` is set; NULL if the node has none. */
const pt_collada_shear *pt_collada_find_shear(pt_xml *xml, const pt_collada_node *node);

/* The transform of a node's bone. A mirror takes the signs of `scale` if it can. `override` may be NULL. */
pt_transform pt_collada_local_transform(pt_xml *xml, const pt_collada_node *node,
                                        const pt_collada_override *override, pt_vec3 scale);

/* Put the nodes' shears into the skins' inverse bind matrices, and into a surface that has no skin. */
void pt_collada_shear_skins(pt_collada_reader *reader);
void pt_collada_shear_surface(pt_xml *xml, const pt_collada_shear *shear, pt_surface *surface);

/* nodes.c: lists the scene's nodes, and converts them to the model's armature. */
void pt_collada_list_nodes(pt_collada_reader *reader);
void pt_collada_make_armature(pt_collada_reader *reader);

/* node_lookup.c: finds nodes by their sid, id or name, and names their bones. */
typedef enum pt_collada_label_kind { PT_COLLADA_SID, PT_COLLADA_ID, PT_COLLADA_NAME } pt_collada_label_kind;

void pt_collada_index_labels(pt_collada_reader *reader);

/* pt_collada_find_node finds the first match from `first` up to `end`, and pt_collada_find_nearest_node
 * the nearest relative of `node` that matches. Both return PT_NO_BONE for none. */
int pt_collada_find_node(const pt_collada_reader *reader, pt_collada_label_kind kind, const char *label,
                         int first, int end);
int pt_collada_find_nearest_node(const pt_collada_reader *reader, pt_collada_label_kind kind,
                                 const char *label, int node);

const char *pt_collada_bone_name(const pt_collada_reader *reader, int node);

/* rest_pose.c: sets each node's rest transform. */
void pt_collada_find_rest_pose(pt_collada_reader *reader);

/* instance.c: what an <instance_geometry> or <instance_controller> leads to; each may be NULL. */
typedef struct pt_collada_instance {
    const pt_xml_element *geometry, *skin, *morph;
} pt_collada_instance;

pt_collada_instance pt_collada_resolve_instance(const pt_collada_reader *reader,
                                                const pt_xml_element *instance);

/* mesh.c: gives the model a binding for each mesh that a node holds. */
void pt_collada_make_bindings(pt_collada_reader *reader);

/* geometry.c: the faces of one <triangles>, <polylist> or similar element. */
typedef struct pt_collada_primitive {
    const pt_xml_element *element;
    pt_surface surface;          /* with no material, weights or morphs */
    const int *position_indices; /* for each vertex, which of the geometry's positions it has */
    pt_surface rigid;            /* the last finished surface with no weights or morphs, for sharing */
} pt_collada_primitive;

typedef struct pt_collada_geometry {
    pt_collada_array positions;
    pt_collada_primitive *primitives;
    int primitive_count;
    bool has_colours; /* some vertex colour is not black */
} pt_collada_geometry;

/* Reads a <geometry>, or returns it from the cache. NULL on failure. */
pt_collada_geometry *pt_collada_read_geometry(pt_collada_reader *reader, const pt_xml_element *element);

/* assimp_input.c: whether a child of <mesh> has faces. */
bool pt_collada_has_faces(const pt_xml_element *element);

/* The <input> of a primitive's first or second set of texture coordinates, or NULL. */
const pt_xml_element *pt_collada_uv_input(const pt_xml_element *primitive, int set);

/* Appends a Collada file whose scene has a node for each primitive of a <mesh>. Assimp renumbers vertices,
 * so each is given a tangent that holds the number of its position: x + PT_COLLADA_RADIX * y. */
enum { PT_COLLADA_RADIX = 4096 };
void pt_collada_write_mesh(pt_xml *xml, const pt_xml_element *mesh, int position_count, pt_buffer *text);

/* assimp.c: loads Assimp. Call it before parsing: libxml2 would load the system's C++ runtime, which may
 * be too old for an Assimp from elsewhere. */
pt_status pt_collada_load_assimp(pt_xml *xml);

/* Has Assimp import the text of pt_collada_write_mesh. NULL on failure. */
const struct aiScene *pt_collada_import_mesh(pt_xml *xml, const pt_xml_element *mesh, int position_count);
void pt_collada_release_scene(pt_xml *xml, const struct aiScene *scene);

/* skin.c: lists the uses of skins, and marks their joints. */
void pt_collada_find_skins(pt_collada_reader *reader);

/* Gives a binding its vertex groups, and weights to its surfaces, one for each of the geometry's
 * primitives. */
void pt_collada_add_skin(pt_collada_reader *reader, const pt_collada_skin *skin,
                         const pt_collada_geometry *geometry, pt_binding *binding, pt_surface *surfaces);

/* morphs.c: gives the surfaces their morph targets, the mesh their names, and the binding their weights at
 * rest. */
void pt_collada_add_morphs(pt_collada_reader *reader, const pt_xml_element *morph,
                           const pt_collada_geometry *geometry, pt_binding *binding, pt_mesh *mesh,
                           pt_surface *surfaces);

/* The <source> of a <morph>'s weights, or NULL. */
const pt_xml_element *pt_collada_morph_weights(pt_xml *xml, const pt_xml_element *morph);

/* material.c: the material of a primitive in an instance. It is borrowed, and NULL on failure. */
const pt_material *pt_collada_material(pt_collada_reader *reader, const pt_xml_element *instance,
                                       const pt_xml_element *primitive);

/* image.c: the picture of a <texture> in an <effect>, with its placement but not its UV set. */
pt_classic_map pt_collada_read_map(pt_collada_reader *reader, const pt_xml_element *effect,
                                   const pt_xml_element *texture, pt_texture_content content);

#endif
