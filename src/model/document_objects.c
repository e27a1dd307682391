/* Looking up objects and bone references by name. */
#include <string.h>

#include "base/text.h"
#include "base/unused_name.h"
#include "model/document.h"

int pt_document_object_named(const pt_document *document, const char *name)
{
    for (int object = 0; object < pt_count(document->objects); object++) {
        if (strcmp(document->objects[object].name, name) == 0) {
            return object;
        }
    }
    return PT_NO_OBJECT;
}

pt_status pt_document_find_object(const pt_document *document, const char *name, int *object, pt_error *error)
{
    const int found = pt_document_object_named(document, name);
    if (found != PT_NO_OBJECT) {
        *object = found;
        return PT_OK;
    }
    pt_suggestion suggestion = {.typed = name};
    for (int i = 0; i < pt_count(document->objects); i++) {
        pt_suggestion_offer(&suggestion, document->objects[i].name);
    }
    return pt_fail(error, PT_BAD_INPUT, "no object is called \"%s\"%s", name,
                   pt_suggestion_phrase(&suggestion, "; `print objects` lists them"));
}

/* Indexes the objects of two documents as one list. */
static const char *object_name_at(const void *context, int index)
{
    const pt_document *const *documents = context;
    const int first_count = pt_count(documents[0]->objects);
    return index < first_count ? documents[0]->objects[index].name
                               : documents[1]->objects[index - first_count].name;
}

const char *pt_document_unused_object_name(const pt_document *document, const pt_document *other,
                                           const char *name)
{
    const pt_document *documents[] = {document, other};
    const int count = pt_count(document->objects) + (other == document ? 0 : pt_count(other->objects));
    return pt_unused_name(name, &(pt_name_list){count, object_name_at, documents});
}

bool pt_document_resolve(const pt_document *document, int holder, const pt_bone_reference *reference,
                         pt_bone_handle *handle)
{
    const int object = reference->object ? pt_document_object_named(document, reference->object) : holder;
    if (object == PT_NO_OBJECT) {
        return false;
    }
    *handle = (pt_bone_handle){
        object,
        reference->bone ? pt_armature_find(document->objects[object].armature, reference->bone) : PT_NO_BONE};
    return !reference->bone || handle->bone != PT_NO_BONE;
}

pt_bone_reference pt_document_reference_to(const pt_document *document, int holder, pt_bone_handle handle)
{
    const pt_object *object = &document->objects[handle.object];
    return (pt_bone_reference){handle.object == holder ? NULL : object->name,
                               handle.bone == PT_NO_BONE ? NULL : object->armature->bones[handle.bone].name};
}

bool pt_document_parent_of(const pt_document *document, int object, pt_bone_handle *parent)
{
    const pt_bone_reference *reference = &document->objects[object].parent;
    return reference->object && pt_document_resolve(document, object, reference, parent);
}
