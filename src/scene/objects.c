/* A document's objects, as they name one another. */
#include <string.h>

#include "base/buffer.h"
#include "base/text.h"
#include "scene/document.h"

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

const char *pt_document_unused_object_name(const pt_document *document, const pt_document *other,
                                           const char *name)
{
    pt_buffer unique = {0};
    pt_buffer_append_text(&unique, name);
    const int stem = pt_text_stem_length(name);
    for (int number = 1;
         !unique.failed && (pt_document_object_named(document, pt_buffer_text(&unique)) != PT_NO_OBJECT ||
                            pt_document_object_named(other, pt_buffer_text(&unique)) != PT_NO_OBJECT);
         number++) {
        pt_buffer_clear(&unique);
        pt_buffer_printf(&unique, "%.*s.%03d", stem, name, number);
    }
    const char *block = unique.failed ? NULL : pt_block_from_text(pt_buffer_text(&unique));
    pt_buffer_release(&unique);
    return block;
}

bool pt_document_resolve(const pt_document *document, int holder, const pt_address *address, pt_spot *spot)
{
    const int object = address->object ? pt_document_object_named(document, address->object) : holder;
    if (object == PT_NO_OBJECT) {
        return false;
    }
    *spot =
        (pt_spot){object, address->bone ? pt_armature_find(document->objects[object].armature, address->bone)
                                        : PT_NO_BONE};
    return !address->bone || spot->bone != PT_NO_BONE;
}

pt_address pt_document_address(const pt_document *document, int holder, pt_spot spot)
{
    const pt_object *object = &document->objects[spot.object];
    return (pt_address){spot.object == holder ? NULL : object->name,
                        spot.bone == PT_NO_BONE ? NULL : object->armature->bones[spot.bone].name};
}

bool pt_document_parent_of(const pt_document *document, int object, pt_spot *parent)
{
    const pt_address *address = &document->objects[object].parent;
    return address->object && pt_document_resolve(document, object, address, parent);
}
