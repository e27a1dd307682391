/* An object's passthrough, parsed for one export. */
#ifndef PT_IO_GLTF_WRITE_SOURCE_FILE_H
#define PT_IO_GLTF_WRITE_SOURCE_FILE_H

#include "io/gltf/references.h"
#include "io/gltf/write/writer.h"
#include "model/passthrough.h"

enum { PT_GLB_UNASSIGNED = -2 };

/* One of a file's lists. */
typedef struct pt_glb_items {
    int count;
    cJSON **items;       /* NULL for an item that is not an object */
    int *export_indices; /* of each item; PT_GLB_NONE if it is deleted, or PT_GLB_UNASSIGNED */
} pt_glb_items;

/* What has become of one of a file's nodes. */
typedef struct pt_glb_source_node {
    int bone;       /* in the export's armature, or PT_NO_BONE if it is deleted */
    int old_bone;   /* in the passthrough */
    int mesh, skin; /* as in the file, or PT_GLB_NONE */
    int mesh_node;  /* the writer's node that shows its mesh, or PT_GLB_NONE if the mesh is passed through */
    int scene;      /* see pt_glb_source_mark_scene */
    bool is_shown;  /* a binding has its mesh */
    bool is_hidden; /* in the file, by its own flag */
    bool has_instances;
    bool is_split; /* the bones that the reader added for its mesh have been edited, so they stay nodes */
} pt_glb_source_node;

typedef struct pt_glb_source_skin {
    int written;                   /* the writer's skin that replaces it, or PT_GLB_NONE */
    const pt_vertex_group *groups; /* link: of that skin */
    bool has_lost_joints;
} pt_glb_source_skin;

/* The writer's own JSON is a source too, with only a root and lists. */
typedef struct pt_glb_source {
    const pt_passthrough *passthrough;
    int object;
    struct pt_glb_source *original; /* the source of the first object with this passthrough; may be itself */
    cJSON *root;                    /* without its lists */
    cJSON *detached;                /* an array that owns the lists */
    pt_glb_items lists[PT_GLTF_KIND_COUNT];
    int *bones; /* for each of the passthrough's bones: the object's, or PT_NO_BONE */
    pt_glb_source_node *nodes;
    pt_glb_source_skin *skins;
    int scene; /* the default scene, or PT_GLB_NONE if the file has none */
} pt_glb_source;

/* Fills glb->sources. */
void pt_glb_open_sources(pt_glb_writer *glb);
void pt_glb_close_sources(pt_glb_writer *glb);

/* Parses the text and detaches the lists from the root. The source must be closed, also after a failure. */
void pt_glb_source_parse(pt_glb_writer *glb, pt_glb_source *source, const uint8_t *text, size_t size);
void pt_glb_source_close(pt_glb_source *source);

/* Gives the source a list of `count` unassigned items that have no JSON yet. */
void pt_glb_source_create_list(pt_glb_writer *glb, pt_glb_source *source, pt_gltf_kind kind, int count);

/* The index that a member of an item holds, or PT_GLB_NONE if that names no item of the kind. */
int pt_glb_source_index(const pt_glb_source *source, pt_gltf_kind kind, const cJSON *reference);

/* The file's node that had a binding's mesh, and that node's mesh and skin; or PT_GLB_NONE. The source may be
 * NULL. */
int pt_glb_source_node_of(const pt_glb_source *source, const pt_binding *binding);
int pt_glb_source_mesh_of(const pt_glb_source *source, const pt_binding *binding);
int pt_glb_source_skin_of(const pt_glb_source *source, const pt_binding *binding);

/* The file's node that had a binding's mesh, if that node's own flag hid the mesh; otherwise PT_GLB_NONE. */
int pt_glb_source_hidden_node_of(const pt_glb_source *source, const pt_binding *binding);

/* A node's KHR_node_visibility, or NULL. */
cJSON *pt_glb_source_visibility(const pt_glb_source *source, int node);

/* The file's node at the top of the tree that a bone was in, or PT_GLB_NONE for an added bone. */
int pt_glb_source_root_of(const pt_glb_source *source, const pt_bone *bone);

/* Sets the `scene` of the nodes that a scene lists. */
void pt_glb_source_mark_scene(pt_glb_source *source, int scene);

/* Whether every bone of the file is still there under its parent, and there is no other bone. */
bool pt_glb_source_keeps_tree(const pt_glb_source *source, const pt_armature *armature);

/* The source whose animation an action is, or NULL if it came from elsewhere. */
pt_glb_source *pt_glb_source_of_action(const pt_glb_writer *glb, const pt_action *action);

#endif
