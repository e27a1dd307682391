/* An editor on an FBX scene. */
#ifndef FBX_FIXTURE_H
#define FBX_FIXTURE_H

#include "support/fbx_scene.h"
#include "support/file_fixture.h"

#define FBX_AT(x, y, z) FBX_VECTOR("Lcl Translation", x, y, z)

/* A mesh with its corners at the origin, at X and at Y. */
#define FBX_TRIANGLE \
    FBX_ARRAY("Vertices", 0, 0, 0, 1, 0, 0, 0, 1, 0) FBX_ARRAY("PolygonVertexIndex", 0, 1, -3)

typedef struct fbx_fixture {
    fixture at;
    folder_path folder; /* holds the file as scene.fbx */
    pt_buffer warnings;
} fbx_fixture;

/* fbx_open releases the scene. The file must load, and its binary forms must give the same document as its
 * text. A fixture that already has a folder keeps it. */
void fbx_open(fbx_fixture *made, fbx_scene *scene);
void fbx_open_text(fbx_fixture *made, const char *text);
void fbx_close(fbx_fixture *made);

/* The message with which these bytes are refused. */
pt_error fbx_refusal(const void *bytes, size_t size);

/* Returns the id of the node, which the geometry's follows. */
int fbx_add_mesh(fbx_scene *scene, int parent, const char *head, const char *properties,
                 const char *geometry);

/* Gives a node one curve of a property, in a curve node of its own. */
void fbx_animate(fbx_scene *scene, int layer, int node, const char *property, const char *component,
                 fbx_keys keys);

pt_vec3 fbx_head_at(fbx_fixture *made, double time, const char *joint);

static inline bool fbx_has_vertex(fbx_fixture *made, pt_vec3 position)
{
    return fixture_has_vertex(&made->at, &made->folder, position);
}

static inline const pt_object *fbx_object(const fbx_fixture *made)
{
    return made->at.editor.document->objects;
}

#endif
