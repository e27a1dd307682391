/* FBX files that a test or a benchmark puts together. All text is ASCII FBX with ' for ". */
#ifndef FBX_SCENE_H
#define FBX_SCENE_H

#include "base/buffer.h"

#define FBX_NUMBER(name, value) "P: '" name "', 'double', 'Number', '', " #value "\n"
#define FBX_ENUM(name, value) "P: '" name "', 'int', 'Integer', '', " #value "\n"
#define FBX_VECTOR(name, x, y, z) "P: '" name "', 'Vector3D', 'Vector', '', " #x ", " #y ", " #z "\n"
#define FBX_PROPERTIES(lines) "Properties70: {\n" lines "}\n"
#define FBX_ARRAY(name, ...) name ": *0 {\na: " #__VA_ARGS__ "\n}\n"

enum { FBX_ROOT = 0, FBX_UNCONNECTED = -1 };
enum { FBX_STEP = 0x2, FBX_STEP_NEXT = 0x102, FBX_LINEAR = 0x4, FBX_AUTO = 0x6108, FBX_USER = 0x408 };

typedef enum fbx_form { FBX_ASCII, FBX_BINARY, FBX_WIDE_BIG_ENDIAN, FBX_FORM_COUNT } fbx_form;

/* A zeroed scene is empty. */
typedef struct fbx_scene {
    const char *settings; /* lines of properties, or NULL */
    pt_buffer objects, connections;
    int last_id;
} fbx_scene;

void fbx_release(fbx_scene *scene);

/* `property` may be NULL. */
void fbx_connect(fbx_scene *scene, int source, int destination, const char *property);

/* Returns the new object's id. `head` is as in "Model::arm/LimbNode". */
int fbx_add(fbx_scene *scene, int destination, const char *head, const char *body);

/* Returns the id of its first layer, which follows the stack's own. */
int fbx_add_take(fbx_scene *scene, const char *name, double start, double stop);

typedef struct fbx_keys {
    int count;
    const float *pairs; /* seconds and value */
    int flags;
    float out_slope, in_slope;
    const char *extra; /* more of the curve's records, or NULL */
} fbx_keys;

#define FBX_KEYS(key_flags, ...)                                                           \
    (fbx_keys)                                                                             \
    {                                                                                      \
        (int)(sizeof((float[]){__VA_ARGS__}) / sizeof(float) / 2), (float[]){__VA_ARGS__}, \
            .flags = (key_flags)                                                           \
    }

/* Returns the id of the curve node. */
int fbx_add_curve_node(fbx_scene *scene, int layer, int target, const char *property);

/* `component` is as in "d|X". */
void fbx_add_curve(fbx_scene *scene, int curve_node, const char *component, fbx_keys keys);

/* Each appends an FBX file. fbx_encode_text takes any text, also of version 6. */
void fbx_encode(const fbx_scene *scene, fbx_form form, pt_buffer *file);
void fbx_encode_text(const char *text, fbx_form form, pt_buffer *file);

#endif
