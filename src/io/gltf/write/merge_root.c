/* Merging what concerns a file as a whole. */
#include <string.h>

#include "io/gltf/vrm_roles.h"
#include "io/gltf/write/merge.h"

static pt_glb_source *original_source(const pt_glb_merge *merge, int object)
{
    pt_glb_source *source = merge->glb->sources[object];
    return source && source->original == source ? source : NULL;
}

/* Appends a file's copyright notice to the export's, unless it is there already. */
static void add_copyright(pt_glb_merge *merge, const cJSON *root)
{
    cJSON *asset = pt_json_get(merge->json.root, "asset");
    const char *added = cJSON_GetStringValue(pt_json_get(pt_json_get(root, "asset"), "copyright"));
    const char *known = cJSON_GetStringValue(pt_json_get(asset, "copyright"));
    if (!added || strstr(known ? known : "", added)) {
        return;
    }
    pt_buffer text = {0};
    pt_buffer_printf(&text, "%s%s%s", known ? known : "", known && *known ? "; " : "", added);
    const char *whole = pt_buffer_text(&text);
    pt_json_set(&merge->json, asset, "copyright", text.failed ? NULL : cJSON_CreateString(whole));
    pt_buffer_release(&text);
}

/* A file has one asset and one avatar, so a later file's credits go into the extras of an item that came from
 * that file. */
void pt_glb_keep_credits(pt_glb_merge *merge, cJSON *root, cJSON *item)
{
    pt_json *json = &merge->json;
    add_copyright(merge, root);
    const cJSON *asset = pt_json_get(root, "asset");
    cJSON *vrm = pt_vrm_extension(root);
    const cJSON *own = pt_json_get(item, "extras");
    const bool has_credits =
        pt_json_get(asset, "extras") || pt_json_get(asset, "copyright") || pt_json_get(root, "extras") || vrm;
    if (!has_credits || (own && !cJSON_IsObject(own))) {
        return;
    }
    cJSON *credits = pt_json_ensure_object(json, pt_json_ensure_object(json, item, "extras"), "source");
    const cJSON *parts[] = {asset, pt_json_get(root, "extras"), pt_json_get(vrm, "meta")};
    for (int i = 0; i < PT_COUNT_OF(parts); i++) {
        if (parts[i]) {
            pt_json_set(json, credits, parts[i]->string, cJSON_Duplicate(parts[i], true));
        }
    }
}

/* Whether all that an extension holds is in lists, which have been joined. */
static bool is_joined(const cJSON *extension)
{
    const cJSON *member = extension->child;
    while (member && member->string &&
           (strcmp(member->string, "specVersion") == 0 || (cJSON_IsArray(member) && !member->child))) {
        member = member->next;
    }
    return member == NULL;
}

static void add_extensions(pt_glb_merge *merge, pt_glb_source *source)
{
    pt_json *json = &merge->json;
    cJSON *from = pt_json_get(source->root, "extensions");
    const cJSON *vrm = pt_vrm_extension(source->root);
    cJSON *next = NULL;
    for (cJSON *extension = from && cJSON_IsObject(from) ? from->child : NULL; extension; extension = next) {
        cJSON *to = pt_json_ensure_object(json, json->root, "extensions");
        const cJSON *known = pt_json_get(to, extension->string);
        next = extension->next;
        if (!known && (extension != vrm || !merge->avatar)) {
            merge->avatar = extension == vrm ? source : merge->avatar;
            pt_json_set(json, to, extension->string, cJSON_DetachItemViaPointer(from, extension));
        } else if (!is_joined(extension) && !cJSON_Compare(known, extension, true)) {
            pt_report(&merge->glb->request->warnings,
                      "%s: a file has room for one %.80s, so that of \"%s\" is left out",
                      merge->glb->request->path, extension == vrm ? "VRM avatar" : extension->string,
                      merge->glb->document->objects[source->object].name);
        }
    }
}

static void put_first(cJSON *object, cJSON *member)
{
    if (object && member && object->child != member) {
        cJSON_InsertItemInArray(object, 0, cJSON_DetachItemViaPointer(object, member));
    }
}

/* The asset comes first in the JSON, and the generator first in the asset. */
void pt_glb_combine_roots(pt_glb_merge *merge)
{
    pt_json *json = &merge->json;
    cJSON *asset = pt_json_ensure_object(json, json->root, "asset");
    pt_json_set_text(json, asset, "version", "2.0");
    pt_json_set_text(json, asset, "generator", "posetty");
    put_first(asset, pt_json_get(asset, "generator"));
    put_first(json->root, asset);
    merge->avatar = pt_vrm_extension(json->root) ? merge->main : NULL;
    for (int object = 0; object < pt_count(merge->glb->document->objects); object++) {
        pt_glb_source *source = original_source(merge, object);
        if (source && source != merge->main) {
            pt_glb_keep_credits(merge, source->root,
                                merge->written.lists[PT_GLTF_NODES].items[merge->glb->objects[object].top]);
            add_extensions(merge, source);
        }
    }
}

static bool some_primitive_has(const pt_glb_merge *merge, const char *extension)
{
    const pt_glb_slot *meshes = merge->lists[PT_GLTF_MESHES].slots;
    bool found = false;
    for (int i = 0; i < pt_count(meshes); i++) {
        for (const cJSON *item = pt_json_get_first(meshes[i].item, "primitives"); item; item = item->next) {
            found |= pt_json_get(pt_json_get(item, "extensions"), extension) != NULL;
        }
    }
    return found;
}

/* Compressed data is written plain, but for Draco's in a mesh that was never decoded. */
static bool is_still_used(const pt_glb_merge *merge, const char *name)
{
    if (strcmp(name, "KHR_draco_mesh_compression") == 0) {
        return some_primitive_has(merge, name);
    }
    if (strcmp(name, "VRM") == 0 || strcmp(name, "VRMC_vrm") == 0) {
        return pt_json_get(pt_json_get(merge->json.root, "extensions"), name) != NULL;
    }
    return strcmp(name, "EXT_meshopt_compression") != 0 && strcmp(name, "KHR_meshopt_compression") != 0;
}

/* `names` is an object, for its look-up. */
static void gather_names(pt_json *json, const cJSON *root, const char *key, cJSON *names)
{
    for (const cJSON *item = pt_json_get_first(root, key); item; item = item->next) {
        const char *name = cJSON_GetStringValue(item);
        if (name && !pt_json_get(names, name)) {
            pt_json_set(json, names, name, cJSON_CreateNull());
        }
    }
}

/* Lists the extensions that any file lists under the key, in their order, and then `others`. */
static void declare(pt_glb_merge *merge, const char *key, cJSON *others)
{
    pt_json *json = &merge->json;
    cJSON *names = pt_json_allocated(json, cJSON_CreateObject());
    for (int object = 0; object < pt_count(merge->glb->document->objects); object++) {
        const pt_glb_source *source = original_source(merge, object);
        gather_names(json, source ? source->root : NULL, key, names);
    }
    gather_names(json, merge->written.root, key, names);
    pt_json_move_missing(json, others, names);
    pt_json_remove(json->root, key);
    for (const cJSON *name = names ? names->child : NULL; name; name = name->next) {
        if (is_still_used(merge, name->string)) {
            pt_json_append(json, pt_json_ensure_array(json, json->root, key),
                           cJSON_CreateString(name->string));
        }
    }
    cJSON_Delete(names);
}

void pt_glb_declare_extensions(pt_glb_merge *merge)
{
    declare(merge, "extensionsUsed", merge->extensions);
    declare(merge, "extensionsRequired", NULL);
}
