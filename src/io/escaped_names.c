#include "io/escaped_names.h"

#include <string.h>

#include "base/text.h"

static bool has_escape(const char *name)
{
    for (const char *at = name ? strchr(name, '%') : NULL; at; at = strchr(at + 1, '%')) {
        if (at[1] && strchr("89ABCDEF", at[1]) && at[2] && strchr("0123456789ABCDEF", at[2])) {
            return true;
        }
    }
    return false;
}

/* The first name that looks escaped, or NULL. */
static const char *find_escaped(const pt_document *document)
{
    const pt_object *object = &document->objects[0];
    for (int i = 0; i < pt_count(object->armature->bones); i++) {
        if (has_escape(object->armature->bones[i].name)) {
            return object->armature->bones[i].name;
        }
    }
    for (int i = 0; i < pt_count(document->actions); i++) {
        if (has_escape(document->actions[i].name)) {
            return document->actions[i].name;
        }
    }
    for (int i = 0; i < pt_count(object->bindings); i++) {
        const pt_mesh *mesh = object->bindings[i].mesh;
        for (int morph = -1; morph < pt_count(mesh->morph_names); morph++) {
            const char *name = morph < 0 ? mesh->name : mesh->morph_names[morph];
            if (has_escape(name)) {
                return name;
            }
        }
    }
    return NULL;
}

/* A name that the file or its path spells out with the percent signs was never escaped. */
void pt_warn_of_escaped_names(const pt_source *source, const pt_document *document)
{
    const char *name = find_escaped(document);
    const size_t length = name ? (size_t)pt_text_stem_length(name) : 0;
    if (name && !memmem(source->bytes, source->size, name, length) && !strstr(source->path, name)) {
        pt_report(
            &source->options->warnings,
            "%s: it has names that are not UTF-8, so their bytes are spelled out, as in \"%.80s\"; export it "
            "as UTF-8 to get the real ones",
            source->path, name);
    }
}
