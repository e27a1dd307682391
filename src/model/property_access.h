/* From a property's path to its value in a document. There is one accessor for each kind of owner. */
#ifndef PT_MODEL_PROPERTY_ACCESS_H
#define PT_MODEL_PROPERTY_ACCESS_H

#include "model/document.h"

/* A path with its names looked up in one object. It is valid for every document with the same structure. */
typedef struct pt_property_handle {
    pt_property property;
    int object;
    int bone;         /* PT_NO_BONE for the object's and the scene's properties */
    int index;        /* of the binding, of the expression, or of the constraint on the bone */
    int width;        /* floats in the value */
    int morph;        /* for PT_MORPH: the target of the binding */
    const char *name; /* borrowed from the path */
} pt_property_handle;

/* False if the object has nothing of those names. */
bool pt_property_resolve(const pt_document *document, int object, pt_property_path path,
                         pt_property_handle *handle);

/* A mesh's property is that of every mesh on its bone, and a morph is that of every mesh with the name.
 * Advances the handle to the next such mesh; false if there is none. */
bool pt_property_resolve_next(const pt_document *document, pt_property_handle *handle);

/* For a property of meshes, of B-Bones, of springs, of the object or of the scene: writes a handle for each
 * owner that has it, and returns the count. */
int pt_property_list(const pt_document *document, int object, pt_property property,
                     pt_property_handle *handles);

/* The inverse of pt_property_resolve. The path borrows the document's names. */
pt_property_path pt_property_path_of(const pt_document *document, pt_property_handle handle);

/* Whether a property of the camera is left to the framing, and so has no value. Storing one ends that. */
bool pt_property_is_automatic(const pt_document *document, pt_property_handle handle);

/* Whether the stored value equals `value`. */
bool pt_property_has_value(const pt_document *document, pt_property_handle handle, const float *value);

/* Copies the stored value, which for a bone is its rest. */
void pt_property_get(const pt_document *document, pt_property_handle handle, float *value);

/* Stores a value, clamped to its range, unless the document has it already. Nothing that depends on the value
 * is updated, so use ops/rerig to change a bone's rest. False if memory runs out. */
bool pt_property_set(const pt_document **document, pt_property_handle handle, const float *value);

#endif
