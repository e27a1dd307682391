#include "editor/meshes/visibility.h"

#include <fnmatch.h>

#include "base/text.h"
#include "editor/keying.h"
#include "editor/properties.h"

enum { MAX_REPORTED_NAMES = 4 };

/* The ways to read a name, in the order in which they are tried. */
typedef enum match_kind { NODE_NAME, MESH_NAME, EVERY_MESH, PATTERN, MATCH_KIND_COUNT } match_kind;

static bool matches(const pt_binding *binding, const char *name, match_kind kind)
{
    switch (kind) {
    case NODE_NAME:
        return strcmp(binding->node, name) == 0;
    case MESH_NAME:
        return strcmp(binding->mesh->name, name) == 0;
    case EVERY_MESH:
        return strcmp(name, "all") == 0;
    default:
        return fnmatch(name, binding->node, FNM_CASEFOLD) == 0 ||
               fnmatch(name, binding->mesh->name, FNM_CASEFOLD) == 0;
    }
}

/* The name of another object that has a mesh of this name, or NULL. */
static const char *other_owner(const pt_document *document, const char *name)
{
    for (int object = 0; object < pt_count(document->objects); object++) {
        const pt_binding *bindings = document->objects[object].bindings;
        for (int i = 0; i < pt_count(bindings); i++) {
            if (matches(&bindings[i], name, PATTERN)) {
                return document->objects[object].name;
            }
        }
    }
    return NULL;
}

static pt_status fail_to_match(const pt_editor *editor, const char *name, pt_error *error)
{
    const pt_object *object = pt_editor_object(editor);
    const char *owner = other_owner(editor->document, name);
    if (owner) {
        return pt_fail(error, PT_BAD_INPUT,
                       "the mesh \"%s\" belongs to \"%s\"; `object` makes that the active object", name,
                       owner);
    }
    if (pt_count(object->bindings) == 0) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" has no meshes", object->name);
    }
    pt_suggestion suggestion = {.typed = name};
    int containing = 0;
    for (int i = 0; i < pt_count(object->bindings); i++) {
        containing += pt_text_match_of(name, object->bindings[i].node) >= PT_MATCH_SUBSTRING;
        pt_suggestion_offer(&suggestion, object->bindings[i].node);
        pt_suggestion_offer(&suggestion, object->bindings[i].mesh->name);
    }
    if (containing > 1 && *name) {
        return pt_fail(error, PT_BAD_INPUT, "no mesh is called \"%s\"; the pattern *%s* matches %d", name,
                       name, containing);
    }
    return pt_fail(error, PT_BAD_INPUT, "no mesh %s \"%s\"%s", strpbrk(name, "*?") ? "matches" : "is called",
                   name, pt_suggestion_phrase(&suggestion, "; `print meshes` lists them"));
}

pt_status pt_editor_match_meshes(const pt_editor *editor, const char *name, bool *chosen, pt_error *error)
{
    const pt_binding *bindings = pt_editor_object(editor)->bindings;
    bool found = false;
    for (match_kind kind = 0; !found && kind < MATCH_KIND_COUNT; kind++) {
        for (int i = 0; i < pt_count(bindings); i++) {
            if (matches(&bindings[i], name, kind)) {
                chosen[i] = true;
                found = true;
            }
        }
    }
    return found ? PT_OK : fail_to_match(editor, name, error);
}

/* A curve holds its first key's value before that key, so a new curve starts with the stored value at time 0.
 */
static pt_status key_hidden(pt_editor *editor, pt_property_handle handle, pt_property_path path, float hidden,
                            pt_error *error)
{
    const float time = editor->time;
    pt_status status = PT_OK;
    if (time > PT_KEY_TOLERANCE && !pt_property_is_animated(editor->document, handle)) {
        float stored = 0;
        pt_property_get(editor->document, handle, &stored);
        editor->time = 0;
        status = pt_editor_key_property(editor, path, 1, &stored, error);
        editor->time = time;
    }
    return status == PT_OK ? pt_editor_key_property(editor, path, 1, &hidden, error) : status;
}

static void report(const pt_editor *editor, const bool *chosen, bool hides, const char *ending)
{
    const pt_binding *bindings = pt_editor_object(editor)->bindings;
    pt_buffer names = {0};
    int count = 0;
    for (int i = 0; i < pt_count(bindings); i++) {
        if (chosen[i] && ++count <= MAX_REPORTED_NAMES) {
            pt_buffer_printf(&names, "%s%s", count > 1 ? ", " : "", bindings[i].node);
        }
    }
    if (count > MAX_REPORTED_NAMES) {
        pt_buffer_printf(&names, " and %d more", count - MAX_REPORTED_NAMES);
    }
    pt_report(&editor->hooks.notices, "%s %s%s", hides ? "Hid" : "Showing", pt_buffer_text(&names), ending);
    pt_buffer_release(&names);
}

pt_status pt_editor_hide_meshes(pt_editor *editor, const bool *chosen, bool hides, bool keys, pt_error *error)
{
    const float value = hides ? 1 : 0;
    bool is_edit = false;
    for (int i = 0; i < pt_count(pt_editor_object(editor)->bindings); i++) {
        const pt_property_path path = pt_bone_path(pt_editor_object(editor)->bindings[i].node, PT_HIDDEN);
        pt_property_handle handle;
        if (!chosen[i] || !pt_property_resolve(editor->document, editor->selection.object, path, &handle)) {
            continue;
        }
        is_edit |= pt_property_is_animated(editor->document, handle);
        if ((keys ? key_hidden(editor, handle, path, value, error)
                  : pt_editor_set_property(editor, handle, &value, error)) != PT_OK) {
            return error->status;
        }
    }
    const char *unkeyed = is_edit ? ", as an edit that `key` stores" : "";
    report(editor, chosen, hides, keys ? ", with a key" : unkeyed);
    return PT_OK;
}
