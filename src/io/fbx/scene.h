/* The objects of an FBX file, their properties, and the connections between them. Version 7 connects
 * objects by number and version 6 by name; this module hides the difference. */
#ifndef PT_IO_FBX_SCENE_H
#define PT_IO_FBX_SCENE_H

#include "base/vec3.h"
#include "io/fbx/values.h"

typedef enum pt_fbx_class {
    PT_FBX_OTHER,
    PT_FBX_MODEL,
    PT_FBX_MESH,
    PT_FBX_SHAPE,
    PT_FBX_SKIN,
    PT_FBX_CLUSTER,
    PT_FBX_BLEND_SHAPE,
    PT_FBX_BLEND_CHANNEL,
    PT_FBX_POSE,
    PT_FBX_MATERIAL,
    PT_FBX_TEXTURE,
    PT_FBX_VIDEO,
    PT_FBX_STACK,
    PT_FBX_LAYER,
    PT_FBX_CURVE_NODE,
    PT_FBX_CURVE,
} pt_fbx_class;

/* The properties of one object, sorted by name. */
typedef struct pt_fbx_properties {
    const struct pt_fbx_property *sorted;
    int count;
    const struct pt_fbx_properties *defaults; /* the template of the object's type, or NULL */
} pt_fbx_properties;

/* One end of a connection. Lists of links are in the file's order. */
typedef struct pt_fbx_link {
    const struct pt_fbx_object *object; /* at the other end */
    pt_token property;                  /* of the destination; empty for the object as a whole */
    const struct pt_fbx_link *next;
} pt_fbx_link;

typedef struct pt_fbx_object {
    pt_fbx_class type;
    int index; /* among the scene's objects */
    int64_t id;
    pt_token prefix, name; /* "Model" and "Hips" of "Model::Hips" */
    pt_token subclass;     /* such as "LimbNode" */
    const pt_fbx_record *record;
    pt_fbx_properties properties;
    const pt_fbx_link *sources; /* the objects connected to this one, such as a node's children and mesh */
    const pt_fbx_link *destinations; /* the objects that this one is connected to */
} pt_fbx_object;

/* A scene and its objects are allocated in the file's arena. */
typedef struct pt_fbx_scene {
    pt_fbx_file *file;
    pt_fbx_object *objects; /* in the file's order */
    pt_fbx_object **sorted; /* by id, or by name where there are no ids */
    int object_count;
    pt_fbx_properties settings;
} pt_fbx_scene;

void pt_fbx_scene_read(pt_fbx_scene *scene, pt_fbx_file *file);

/* The object that a value names, by id or by name; NULL if there is none. */
const pt_fbx_object *pt_fbx_find_object(const pt_fbx_scene *scene, pt_fbx_value reference);

/* The first link, starting at `link`, to an object of the class; NULL if there is none. */
const pt_fbx_link *pt_fbx_find_link(const pt_fbx_link *link, pt_fbx_class type);

/* The object that pt_fbx_find_link leads to, or NULL. */
const pt_fbx_object *pt_fbx_first_linked(const pt_fbx_link *links, pt_fbx_class type);

int pt_fbx_count_links(const pt_fbx_link *links, pt_fbx_class type);

#define PT_FBX_EACH_LINK(link, links, type)                                 \
    for (const pt_fbx_link *(link) = pt_fbx_find_link(links, type); (link); \
         (link) = pt_fbx_find_link((link)->next, type))

/* properties.c: indexes the Properties70 or Properties60 of a record. */
pt_fbx_properties pt_fbx_read_properties(pt_fbx_file *file, const pt_fbx_record *record);

/* The property's values, from the template if the object has none. Empty if neither has it. */
pt_fbx_values pt_fbx_property_values(const pt_fbx_properties *properties, pt_token name);

/* The first of a property's values. */
pt_fbx_value pt_fbx_property(pt_fbx_file *file, const pt_fbx_properties *properties, const char *name);

/* Each returns the fallback for a value that is missing or not finite. */
float pt_fbx_number_or(pt_fbx_value value, float fallback);
float pt_fbx_number(pt_fbx_file *file, const pt_fbx_properties *properties, const char *name, float fallback);
pt_vec3 pt_fbx_vector(pt_fbx_file *file, const pt_fbx_properties *properties, const char *name,
                      pt_vec3 fallback);

/* Returns the fallback also for a value outside 0 to count - 1. */
int pt_fbx_enum(pt_fbx_file *file, const pt_fbx_properties *properties, const char *name, int count,
                int fallback);

#endif
