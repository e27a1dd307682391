/* From a Collada file to a document. Assimp reads the meshes. The rest comes from the XML itself, since
 * Assimp loses names, clips, curves and morphs, differently in each version.
 *
 * All of this runs in a process that then ends, so it releases nothing. A failure is kept in `xml`. */
#ifndef PT_IO_COLLADA_READER_H
#define PT_IO_COLLADA_READER_H

#include "io/collada/xml.h"
#include "io/common/classic_material.h"

/* A place in the scene: one <node> has several if it is instanced. Its index is its bone's. */
typedef struct pt_collada_node {
    const pt_xml_element *element; /* the first is the <visual_scene> */
    int parent;                    /* an earlier node, or PT_NO_BONE */
    int end;                       /* the nodes below it follow it, up to this index */
    pt_transform saved, rest;
    bool is_joint, has_mesh, is_keyed;
    const pt_xml_element *morph; /* the <morph> of its mesh, or NULL */
} pt_collada_node;

/* One use of a <skin>. */
typedef struct pt_collada_skin {
    const pt_xml_element *instance, *element; /* the <instance_controller> and the <skin> */
    int holder;                               /* the node that has the instance */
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
    struct pt_collada_clip *takes;
    int take_count;
    pt_model model;

    /* What has been made so far, by element. */
    struct pt_collada_geometry **geometries;
    const pt_material **materials;
    const pt_image **embedded;

    pt_image_cache images;
    pt_opacity_cache opacities;
} pt_collada_reader;

/* collada_scene.c */
pt_status pt_collada_convert(const pt_source *source, const pt_document **document, pt_error *error);

/* collada_source.c. The numbers of a <source>: item i starts at values[i * stride]. */
typedef struct pt_collada_array {
    const float *values;
    int count, stride;
} pt_collada_array;

const pt_xml_element *pt_collada_float_array(const pt_xml *xml, const pt_xml_element *source);

/* Empty for NULL, and after a failure. */
pt_collada_array pt_collada_read_array(pt_xml *xml, const pt_xml_element *source);
const char *const *pt_collada_read_names(pt_xml *xml, const pt_xml_element *source, int *count);

/* An element's <input> with that semantic, and the <source> that it names. NULL if it has no such input. */
const pt_xml_element *pt_collada_input(const pt_xml_element *parent, const char *semantic);
const pt_xml_element *pt_collada_source(pt_xml *xml, const pt_xml_element *parent, const char *semantic);

/* The positions of a <geometry>. Their stride is 3 or more. */
pt_collada_array pt_collada_read_positions(pt_xml *xml, const pt_xml_element *geometry);

/* collada_transform.c. Whether it is a <matrix>, <rotate> or the like. */
bool pt_collada_is_transform(const pt_xml_element *element);

/* May change the `count` numbers of a transform before they are used. */
typedef struct pt_collada_override {
    void (*apply)(const void *context, const pt_xml_element *transform, float *values, int count);
    const void *context;
} pt_collada_override;

/* The product of a <node>'s transforms. A mirror takes the signs of `scale` if it can. `override` may be
 * NULL. */
pt_transform pt_collada_local_transform(pt_xml *xml, const pt_xml_element *node,
                                        const pt_collada_override *override, pt_vec3 scale);

/* From 16 numbers, row by row. */
pt_affine pt_collada_matrix(const float *rows);

/* collada_nodes.c */
void pt_collada_list_nodes(pt_collada_reader *reader);
void pt_collada_make_armature(pt_collada_reader *reader);

/* collada_labels.c: finding nodes by what they are called, and naming their bones. */
typedef enum pt_collada_label_kind { PT_COLLADA_SID, PT_COLLADA_ID, PT_COLLADA_NAME } pt_collada_label_kind;

void pt_collada_index_labels(pt_collada_reader *reader);

/* The first among the nodes from `first` up to `end`; the nearest relative of `node`. PT_NO_BONE for none. */
int pt_collada_find_node(const pt_collada_reader *reader, pt_collada_label_kind kind, const char *label,
                         int first, int end);
int pt_collada_find_nearest_node(const pt_collada_reader *reader, pt_collada_label_kind kind,
                                 const char *label, int node);

const char *pt_collada_bone_name(const pt_collada_reader *reader, int node);

/* collada_rest.c */
void pt_collada_find_rest_pose(pt_collada_reader *reader);

/* collada_mesh.c. What an <instance_geometry> or <instance_controller> leads to; each may be NULL. */
typedef struct pt_collada_instance {
    const pt_xml_element *geometry, *skin, *morph;
} pt_collada_instance;

pt_collada_instance pt_collada_resolve_instance(const pt_collada_reader *reader,
                                                const pt_xml_element *instance);
void pt_collada_make_bindings(pt_collada_reader *reader);

/* collada_geometry.c. The faces of one <triangles>, <polylist> and so on. */
typedef struct pt_collada_primitive {
    const pt_xml_element *element;
    pt_surface surface; /* not packed, and with no material, weights or morphs */
    const int *origins; /* for each vertex, which of the geometry's positions it has */
    pt_surface rigid;   /* the last finished surface with no weights or morphs, for sharing */
} pt_collada_primitive;

typedef struct pt_collada_geometry {
    pt_collada_array positions;
    pt_collada_primitive *parts;
    int part_count;
    bool has_paint; /* some vertex colour is not black */
} pt_collada_geometry;

/* NULL on failure. */
pt_collada_geometry *pt_collada_read_geometry(pt_collada_reader *reader, const pt_xml_element *element);

/* collada_assimp_input.c. Whether a child of <mesh> has faces. */
bool pt_collada_has_faces(const pt_xml_element *element);

/* The <input> of a part's first or second set of texture coordinates, or NULL. */
const pt_xml_element *pt_collada_uv_input(const pt_xml_element *part, int set);

/* Appends a Collada file whose scene has a node for each part of a <mesh>. Assimp renumbers vertices, so each
 * is given a tangent that holds the number of its position: x + PT_COLLADA_RADIX * y. */
enum { PT_COLLADA_RADIX = 4096 };
void pt_collada_write_mesh(pt_xml *xml, const pt_xml_element *mesh, int position_count, pt_buffer *text);

/* collada_assimp.c. This comes before parsing: libxml2 would load the system's C++ runtime, which may be too
 * old for an Assimp from elsewhere. */
pt_status pt_collada_load_assimp(pt_xml *xml);

/* The scene of what pt_collada_write_mesh gives; NULL on failure. */
const struct aiScene *pt_collada_import_mesh(pt_xml *xml, const pt_xml_element *mesh, int position_count);
void pt_collada_release_scene(pt_xml *xml, const struct aiScene *scene);

/* collada_skin.c */
void pt_collada_find_skins(pt_collada_reader *reader);

/* Gives a binding its groups, and its surfaces, which are the geometry's parts, their weights. */
void pt_collada_add_skin(pt_collada_reader *reader, const pt_collada_skin *skin,
                         const pt_collada_geometry *geometry, pt_binding *binding, pt_surface *surfaces);

/* collada_morphs.c. Likewise with morph targets, their names and their weights at rest. */
void pt_collada_add_morphs(pt_collada_reader *reader, const pt_xml_element *morph,
                           const pt_collada_geometry *geometry, pt_binding *binding, pt_mesh *mesh,
                           pt_surface *surfaces);

/* The <source> of a <morph>'s weights, or NULL. */
const pt_xml_element *pt_collada_morph_weights(pt_xml *xml, const pt_xml_element *morph);

/* collada_material.c. Borrowed; NULL on failure. */
const pt_material *pt_collada_material(pt_collada_reader *reader, const pt_xml_element *instance,
                                       const pt_xml_element *part);

/* collada_image.c. The picture of a <texture> in an <effect>, with its placement but not its set. */
pt_classic_map pt_collada_read_map(pt_collada_reader *reader, const pt_xml_element *effect,
                                   const pt_xml_element *texture, pt_texture_content content);

#endif
