#include "io/gltf/references.h"

#include <ctype.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/scalar.h"

#define SPRING_BONE "/extensions/VRMC_springBone"
#define SECONDARY_ANIMATION "/extensions/VRM/secondaryAnimation"
#define PRIMITIVE "/meshes/#/primitives/#"
#define ANY_EXTENSION "*/extensions/*"

enum { MAX_DEPTH = 16, MAX_KEY_LENGTH = 63 };

const pt_gltf_list_rule pt_gltf_list_rules[PT_GLTF_KIND_COUNT] = {
    [PT_GLTF_NODES] = {"/nodes", NULL},
    [PT_GLTF_SKINS] = {"/skins", NULL},
    [PT_GLTF_MESHES] = {"/meshes", NULL},
    [PT_GLTF_CAMERAS] = {"/cameras", NULL},
    [PT_GLTF_MATERIALS] = {"/materials", NULL},
    [PT_GLTF_TEXTURES] = {"/textures", NULL},
    [PT_GLTF_IMAGES] = {"/images", NULL},
    [PT_GLTF_SAMPLERS] = {"/samplers", NULL},
    [PT_GLTF_LIGHTS] = {"/extensions/KHR_lights_punctual/lights", NULL},
    [PT_GLTF_IMAGE_LIGHTS] = {"/extensions/EXT_lights_image_based/lights", NULL},
    [PT_GLTF_IES_LIGHTS] = {"/extensions/EXT_lights_ies/lights", NULL},
    [PT_GLTF_VARIANTS] = {"/extensions/KHR_materials_variants/variants", NULL},
    [PT_GLTF_XMP_PACKETS] = {"/extensions/KHR_xmp_json_ld/packets", NULL},
    [PT_GLTF_VRM0_MATERIALS] = {"/extensions/VRM/materialProperties", NULL},
    [PT_GLTF_COLLIDERS] = {SPRING_BONE "/colliders", "node"},
    [PT_GLTF_COLLIDER_GROUPS] = {SPRING_BONE "/colliderGroups", "colliders"},
    [PT_GLTF_SPRINGS] = {SPRING_BONE "/springs", "joints"},
    [PT_GLTF_VRM0_COLLIDER_GROUPS] = {SECONDARY_ANIMATION "/colliderGroups", "node"},
    [PT_GLTF_VRM0_SPRINGS] = {SECONDARY_ANIMATION "/boneGroups", "bones"},
    [PT_GLTF_SCENES] = {"/scenes", NULL},
    [PT_GLTF_ANIMATIONS] = {"/animations", NULL},
    [PT_GLTF_ACCESSORS] = {"/accessors", NULL},
    [PT_GLTF_VIEWS] = {"/bufferViews", NULL},
};

/* A member that holds an index, or an array of them. */
typedef struct reference_rule {
    const char *key;   /* NULL for any */
    const char *owner; /* a shell pattern for its object's path, in which # stands for every index */
    pt_gltf_kind kind;
    int dependents; /* how many of the enclosing objects are removed if the reference is */
} reference_rule;

/* The first rule that matches applies. */
static const reference_rule RULES[] = {
    {"bufferView", "*", PT_GLTF_VIEWS, 0},
    {"input", "/animations/#/samplers/#", PT_GLTF_ACCESSORS, 0},
    {"output", "/animations/#/samplers/#", PT_GLTF_ACCESSORS, 0},
    {"node", "/animations/#/channels/#/target", PT_GLTF_NODES, 2},
    {"nodes", "/scenes/#", PT_GLTF_NODES, 0},
    {"children", "/nodes/#", PT_GLTF_NODES, 0},
    {"mesh", "/nodes/#", PT_GLTF_MESHES, 0},
    {"skin", "/nodes/#", PT_GLTF_SKINS, 0},
    {"camera", "/nodes/#", PT_GLTF_CAMERAS, 0},
    {"joints", "/skins/#", PT_GLTF_NODES, 0},
    {"skeleton", "/skins/#", PT_GLTF_NODES, 0},
    {"inverseBindMatrices", "/skins/#", PT_GLTF_ACCESSORS, 0},
    {NULL, PRIMITIVE "/attributes", PT_GLTF_ACCESSORS, 0},
    {NULL, PRIMITIVE "/targets/#", PT_GLTF_ACCESSORS, 0},
    {"indices", PRIMITIVE, PT_GLTF_ACCESSORS, 0},
    {"material", PRIMITIVE, PT_GLTF_MATERIALS, 0},
    {"index", "*Texture", PT_GLTF_TEXTURES, 1},
    {"index", "/materials/#/extensions/*", PT_GLTF_TEXTURES, 1},
    {"source", "/textures/#*", PT_GLTF_IMAGES, 0},
    {"sampler", "/textures/#", PT_GLTF_SAMPLERS, 0},

    {NULL, "/nodes/#/extensions/EXT_mesh_gpu_instancing/attributes", PT_GLTF_ACCESSORS, 0},
    {"indices", PRIMITIVE "/extensions/*", PT_GLTF_ACCESSORS, 0},
    {"ids", "/nodes/#/extensions/MSFT_lod", PT_GLTF_NODES, 0},
    {"ids", "/materials/#/extensions/MSFT_lod", PT_GLTF_MATERIALS, 0},
    {"light", "*/KHR_lights_punctual", PT_GLTF_LIGHTS, 1},
    {"light", "*/EXT_lights_image_based", PT_GLTF_IMAGE_LIGHTS, 1},
    {"light", "*/EXT_lights_ies", PT_GLTF_IES_LIGHTS, 1},
    {"specularImages", "*/EXT_lights_image_based/lights/#", PT_GLTF_IMAGES, 0},
    {"variants", "*/KHR_materials_variants/mappings/#", PT_GLTF_VARIANTS, 0},
    {"packet", "*/KHR_xmp_json_ld", PT_GLTF_XMP_PACKETS, 1},

    {"source", "*/VRMC_node_constraint/constraint/*", PT_GLTF_NODES, 3},
    {"colliders", SPRING_BONE "/colliderGroups/#", PT_GLTF_COLLIDERS, 0},
    {"colliderGroups", SPRING_BONE "/springs/#", PT_GLTF_COLLIDER_GROUPS, 0},
    {"center", SPRING_BONE "/springs/#", PT_GLTF_NODES, 0},
    {"node", "/extensions/VRMC_vrm/*/morphTargetBinds/#", PT_GLTF_MESH_NODES, 1},
    {"node", "/extensions/VRMC_vrm/firstPerson/meshAnnotations/#", PT_GLTF_MESH_NODES, 1},
    {"thumbnailImage", "/extensions/VRMC_vrm/meta", PT_GLTF_IMAGES, 0},
    {"bones", SECONDARY_ANIMATION "/boneGroups/#", PT_GLTF_NODES, 0},
    {"center", SECONDARY_ANIMATION "/boneGroups/#", PT_GLTF_NODES, 0},
    {"colliderGroups", SECONDARY_ANIMATION "/boneGroups/#", PT_GLTF_VRM0_COLLIDER_GROUPS, 0},
    {"firstPersonBone", "/extensions/VRM/firstPerson", PT_GLTF_NODES, 0},
    {NULL, "/extensions/VRM/materialProperties/#/textureProperties", PT_GLTF_TEXTURES, 0},

    {"node", ANY_EXTENSION, PT_GLTF_NODES, 1},
    {"nodes", ANY_EXTENSION, PT_GLTF_NODES, 0},
    {"connectedNode", ANY_EXTENSION, PT_GLTF_NODES, 1},
    {"mesh", ANY_EXTENSION, PT_GLTF_MESHES, 1},
    {"skin", ANY_EXTENSION, PT_GLTF_SKINS, 0},
    {"camera", ANY_EXTENSION, PT_GLTF_CAMERAS, 0},
    {"material", ANY_EXTENSION, PT_GLTF_MATERIALS, 0},
    {"texture", ANY_EXTENSION, PT_GLTF_TEXTURES, 0},
    {"image", ANY_EXTENSION, PT_GLTF_IMAGES, 0},
    {"accessor", ANY_EXTENSION, PT_GLTF_ACCESSORS, 0},
};

/* An object or an array that is being walked. */
typedef struct walk_level {
    cJSON *item;
    cJSON *next; /* of its children */
    size_t path_length;
    bool has_lost_child, is_removed;
} walk_level;

typedef struct reference_walk {
    pt_json *json;
    pt_gltf_index_map index_map;
    walk_level levels[MAX_DEPTH];
    int depth;
    char path[(MAX_DEPTH + 2) * (MAX_KEY_LENGTH + 1)];
} reference_walk;

/* The rule for a number at the walk's current path, or NULL. */
static const reference_rule *find_rule(reference_walk *walk, const cJSON *number)
{
    int owner = walk->depth;
    const char *key = number->string;
    while (!key && owner > 0) {
        key = walk->levels[owner--].item->string;
    }
    char *end = walk->path + walk->levels[owner].path_length;
    const char replaced = *end;
    *end = '\0';
    const reference_rule *found = NULL;
    for (int i = 0; key && !found && i < PT_COUNT_OF(RULES); i++) {
        const reference_rule *own = &RULES[i];
        const bool fits = own->key ? *key == *own->key && strcmp(key, own->key) == 0 &&
                                         fnmatch(own->owner, walk->path, 0) == 0
                                   : strcmp(own->owner, walk->path) == 0;
        found = fits ? own : NULL;
    }
    *end = replaced;
    return found;
}

static void remove_child(reference_walk *walk, cJSON *child, int dependents)
{
    walk_level *parent = &walk->levels[walk->depth];
    if (dependents > 0 && dependents <= walk->depth && cJSON_IsObject(parent->item)) {
        walk->levels[walk->depth + 1 - dependents].is_removed = true;
    }
    parent->has_lost_child = true;
    cJSON_Delete(cJSON_DetachItemViaPointer(parent->item, child));
}

/* VRM 0 writes -1 for none. */
static void map_number(reference_walk *walk, cJSON *number)
{
    const reference_rule *found =
        number->valueint >= 0 && number->valuedouble == number->valueint ? find_rule(walk, number) : NULL;
    if (!found) {
        return;
    }
    const int index = walk->index_map.map(walk->index_map.context, found->kind, number->valueint);
    if (index < 0) {
        remove_child(walk, number, found->dependents);
    } else {
        cJSON_SetNumberHelper(number, index);
    }
}

/* Maps a JSON pointer of KHR_animation_pointer, as in "/materials/2/emissiveFactor". Its channel is removed
 * if the animated item is. */
static void map_pointer(reference_walk *walk, cJSON *pointer)
{
    enum { LEVELS_TO_CHANNEL = 4 };
    const char *text = pointer->valuestring;
    for (pt_gltf_kind kind = 0; kind < PT_GLTF_KIND_COUNT; kind++) {
        const char *list = pt_gltf_list_rules[kind].path;
        const size_t length = strlen(list);
        if (strncmp(text, list, length) != 0 || text[length] != '/' ||
            !isdigit((unsigned char)text[length + 1])) {
            continue;
        }
        char *rest = NULL;
        const long old = strtol(text + length + 1, &rest, 10);
        const int index =
            walk->index_map.map(walk->index_map.context, kind, old < INT_MAX ? (int)old : INT_MAX);
        if (index < 0) {
            remove_child(walk, pointer, LEVELS_TO_CHANNEL);
        } else if (index != old) {
            pt_buffer mapped = {0};
            pt_buffer_printf(&mapped, "%s/%d%s", list, index, rest);
            const char *whole = pt_buffer_text(&mapped);
            pt_json_allocated(walk->json, mapped.failed ? NULL : cJSON_SetValuestring(pointer, whole));
            pt_buffer_release(&mapped);
        }
        return;
    }
}

static void enter(reference_walk *walk, cJSON *child)
{
    const size_t start = walk->levels[walk->depth].path_length;
    const char *step = child->string ? child->string : "#";
    const size_t length = strnlen(step, MAX_KEY_LENGTH);
    walk->path[start] = '/';
    memcpy(walk->path + start + 1, step, length);
    walk->path[start + 1 + length] = '\0';
    walk->levels[++walk->depth] =
        (walk_level){.item = child, .next = child->child, .path_length = start + 1 + length};
}

/* glTF allows no empty array. */
static void leave(reference_walk *walk)
{
    const walk_level done = walk->levels[walk->depth--];
    const bool is_emptied = done.has_lost_child && cJSON_IsArray(done.item) && !done.item->child;
    if (walk->depth >= 0 && (done.is_removed || is_emptied)) {
        remove_child(walk, done.item, 0);
    }
}

static bool has_key(const cJSON *item, const char *key)
{
    return item->string && strcmp(item->string, key) == 0;
}

/* On entry, the walk's path is the item's. */
static void map_all(reference_walk *walk, cJSON *item)
{
    walk->levels[0] = (walk_level){.item = item, .next = item->child, .path_length = strlen(walk->path)};
    while (walk->depth >= 0) {
        walk_level *parent = &walk->levels[walk->depth];
        cJSON *child = parent->is_removed ? NULL : parent->next;
        if (!child) {
            leave(walk);
            continue;
        }
        parent->next = child->next;
        if (walk->index_map.visit_extension && child->string && has_key(parent->item, "extensions")) {
            walk->index_map.visit_extension(walk->index_map.context, child->string);
        }
        if (cJSON_IsNumber(child)) {
            map_number(walk, child);
        } else if (cJSON_IsString(child) && has_key(child, "pointer") &&
                   has_key(parent->item, "KHR_animation_pointer")) {
            map_pointer(walk, child);
        } else if (child->child && walk->depth + 1 < MAX_DEPTH && !has_key(child, "extras")) {
            enter(walk, child);
        }
    }
}

void pt_gltf_map_root(pt_json *json, cJSON *root, pt_gltf_index_map index_map)
{
    map_all(&(reference_walk){.json = json, .index_map = index_map}, root);
}

void pt_gltf_map_item(pt_json *json, cJSON *item, pt_gltf_kind kind, pt_gltf_index_map index_map)
{
    reference_walk walk = {.json = json, .index_map = index_map};
    snprintf(walk.path, sizeof walk.path, "%s/#", pt_gltf_list_rules[kind].path);
    map_all(&walk, item);
}
