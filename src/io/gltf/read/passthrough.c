/* What the model does not hold becomes its armature's passthrough. The JSON is changed in place, so this
 * comes last. */
#include <stdio.h>
#include <string.h>

#include "io/gltf/constants.h"
#include "io/gltf/read/reader.h"
#include "io/gltf/references.h"
#include "model/passthrough.h"

static bool is_labelled(const cJSON *item)
{
    return pt_json_member(item, "name") || pt_json_member(item, "extras");
}

/* Those of the accessor's buffer view count too. */
static bool has_name_or_extras(const pt_gltf_reader *gltf, const cJSON *accessor)
{
    return is_labelled(accessor) ||
           is_labelled(pt_json_item(&gltf->views, pt_json_member(accessor, "bufferView")));
}

/* Removes a reference to an accessor whose values the model holds. See PT_GLTF_REPLACED_KEY for what may
 * stay. */
static void strip_accessor(pt_gltf_reader *gltf, cJSON *owner, const char *key)
{
    const cJSON *reference = pt_json_member(owner, key);
    const cJSON *accessor = pt_json_item(&gltf->accessors.table, reference);
    const int index = reference && accessor ? reference->valueint : -1;
    pt_json_remove(owner, key);
    if (index >= 0) {
        gltf->accessor_uses[index].is_replaced = true;
    }
    if (has_name_or_extras(gltf, accessor)) {
        pt_json_set_number(&gltf->json, pt_json_ensure_object(&gltf->json, owner, key), PT_GLTF_REPLACED_KEY,
                           index);
    }
}

static void strip_influences(pt_gltf_reader *gltf, cJSON *attributes)
{
    for (int set = 0;; set++) {
        char name[32];
        snprintf(name, sizeof name, "JOINTS_%d", set);
        if (!pt_json_member(attributes, name)) {
            return;
        }
        strip_accessor(gltf, attributes, name);
        snprintf(name, sizeof name, "WEIGHTS_%d", set);
        strip_accessor(gltf, attributes, name);
    }
}

static void strip_compression(pt_gltf_reader *gltf, cJSON *primitive)
{
    static const char NAME[] = "KHR_draco_mesh_compression";
    cJSON *extensions = pt_json_get(primitive, "extensions");
    const cJSON *view = pt_json_member(pt_json_member(extensions, NAME), "bufferView");
    if (view && pt_json_item(&gltf->views, view)) {
        gltf->view_uses[view->valueint].is_replaced = true;
    }
    pt_json_remove(extensions, NAME);
    if (extensions && !extensions->child) {
        pt_json_remove(primitive, "extensions");
    }
}

static void strip_surface(pt_gltf_reader *gltf, cJSON *primitive, int surface)
{
    /* The attributes that a morph target can have come first. */
    static const char *const names[] = {"POSITION",   "NORMAL",     "TANGENT",
                                        "TEXCOORD_0", "TEXCOORD_1", "COLOR_0"};
    enum { MORPHED = 3 };
    cJSON *attributes = pt_json_get(primitive, "attributes");
    for (int i = 0; i < PT_COUNT_OF(names); i++) {
        strip_accessor(gltf, attributes, names[i]);
    }
    for (cJSON *target = pt_json_get_first(primitive, "targets"); target; target = target->next) {
        for (int i = 0; i < MORPHED; i++) {
            strip_accessor(gltf, target, names[i]);
        }
    }
    strip_influences(gltf, attributes);
    strip_accessor(gltf, primitive, "indices");
    strip_compression(gltf, primitive);
    pt_json_remove(primitive, "mode");
    pt_json_set_number(&gltf->json, primitive, PT_GLTF_SURFACE_KEY, surface);
}

/* Points, lines and the meshes that no node shows stay whole. */
static void strip_meshes(pt_gltf_reader *gltf)
{
    int index = 0;
    for (cJSON *item = pt_json_get_first(gltf->json.root, "meshes"); item; item = item->next) {
        const pt_mesh *mesh = gltf->meshes.cached[index++];
        int surface = 0;
        for (cJSON *primitive = pt_json_get_first(item, "primitives"); primitive;
             primitive = primitive->next) {
            pt_json_remove(primitive, PT_GLTF_SURFACE_KEY);
            if (!mesh || !pt_gltf_triangle_mode(gltf, primitive)) {
                continue;
            }
            if (pt_surface_triangle_count(&mesh->surfaces[surface]) > 0) {
                strip_surface(gltf, primitive, surface);
            }
            surface++;
        }
    }
}

/* Whether an action has the channel's keys, and an export can write them again. */
static bool is_played(const pt_gltf_reader *gltf, pt_gltf_target target)
{
    switch (target.path) {
    case PT_GLTF_OTHER_PATH:
        return false;
    case PT_GLTF_VISIBLE:
        return gltf->tree[target.node].visibility_bones != NULL;
    case PT_GLTF_WEIGHTS:
    case PT_GLTF_ONE_WEIGHT:
        return gltf->tree[target.node].morph_weights != NULL;
    default:
        return true;
    }
}

/* Whether a played channel has anything that its curve does not hold. */
static bool has_annotations(const pt_gltf_reader *gltf, const cJSON *channel, const cJSON *sampler)
{
    const pt_json_table *accessors = &gltf->accessors.table;
    return pt_json_member(channel, "extras") || pt_json_member(pt_json_member(channel, "target"), "extras") ||
           pt_json_member(sampler, "extras") ||
           has_name_or_extras(gltf, pt_json_item(accessors, pt_json_member(sampler, "input"))) ||
           has_name_or_extras(gltf, pt_json_item(accessors, pt_json_member(sampler, "output")));
}

/* Takes over the channel, and makes it an entry of the animation's PT_GLTF_PLAYED_KEY. */
static void keep_played_channel(pt_gltf_reader *gltf, cJSON *animation, cJSON *channel, const cJSON *sampler,
                                pt_gltf_target target)
{
    pt_json *json = &gltf->json;
    cJSON *entry = pt_json_append(json, pt_json_ensure_array(json, animation, PT_GLTF_PLAYED_KEY), channel);
    cJSON *plain_target = pt_json_get(entry, "target");
    pt_json_remove(plain_target, "extensions");
    pt_json_set_number(json, plain_target, "node", target.node);
    pt_json_set_text(json, plain_target, "path",
                     pt_gltf_path_name(target.path == PT_GLTF_ONE_WEIGHT ? PT_GLTF_WEIGHTS : target.path));
    cJSON *own_sampler = pt_json_set(json, entry, "sampler", cJSON_Duplicate(sampler, true));
    strip_accessor(gltf, own_sampler, "input");
    strip_accessor(gltf, own_sampler, "output");
}

/* Each channel that stays gets a sampler of its own, at its own index. */
static void strip_channels(pt_gltf_reader *gltf, cJSON *animation, pt_action *action)
{
    pt_json *json = &gltf->json;
    const pt_json_table samplers = pt_json_make_table(json, animation, "samplers", &gltf->arena);
    cJSON *channels = pt_json_get(animation, "channels");
    cJSON *kept = pt_json_allocated(json, cJSON_CreateArray());
    cJSON *next = NULL;
    int count = 0;
    pt_json_remove(animation, PT_GLTF_PLAYED_KEY);
    for (cJSON *channel = pt_json_get_first(animation, "channels"); channel && !json->failed;
         channel = next) {
        next = channel->next;
        const pt_gltf_target target = pt_gltf_read_target(gltf, channel);
        const cJSON *sampler = pt_json_item(&samplers, pt_json_member(channel, "sampler"));
        if (!is_played(gltf, target)) {
            pt_gltf_read_unplayed_channel(gltf, sampler, count, action);
            pt_json_append(json, kept, cJSON_Duplicate(sampler, true));
            pt_json_set_number(json, channel, "sampler", count++);
        } else if (has_annotations(gltf, channel, sampler)) {
            keep_played_channel(gltf, animation, cJSON_DetachItemViaPointer(channels, channel), sampler,
                                target);
        } else {
            cJSON_Delete(cJSON_DetachItemViaPointer(channels, channel));
        }
    }
    for (cJSON *sampler = pt_json_get_first(animation, "samplers"); sampler; sampler = sampler->next) {
        strip_accessor(gltf, sampler, "input");
        strip_accessor(gltf, sampler, "output");
    }
    pt_json_set(json, animation, "samplers", kept);
}

static int *list_nodes(pt_gltf_reader *gltf, int bone_count)
{
    int *nodes = pt_gltf_block(gltf, &pt_ints_type, bone_count);
    for (int bone = 0; bone < pt_count(nodes); bone++) {
        nodes[bone] = bone < gltf->nodes.count ? gltf->node_of_bone[bone] : PT_INSTANCE_BONE;
    }
    for (int node = 0; nodes && node < gltf->nodes.count; node++) {
        for (const pt_gltf_visibility_bone *entry = gltf->tree[node].visibility_bones; entry;
             entry = entry->next) {
            nodes[entry->bone] = node;
        }
    }
    return nodes;
}

static const uint8_t *print_json(pt_gltf_reader *gltf)
{
    char *text = pt_json_allocated(&gltf->json, cJSON_PrintUnformatted(gltf->json.root));
    const size_t size = text ? strlen(text) : 0;
    const uint8_t *bytes = text ? pt_gltf_copy_bytes(gltf, (pt_span){(const uint8_t *)text, size}) : NULL;
    cJSON_free(text);
    return bytes;
}

/* Records in the bones and the actions where they came from. */
static void mark_sources(pt_gltf_reader *gltf, pt_model *model, pt_action *actions,
                         pt_passthrough *passthrough)
{
    pt_bone *bones = pt_json_allocated(&gltf->json, pt_armature_edit_bones(model->armature));
    for (int bone = 0; bone < pt_count(bones); bone++) {
        bones[bone].source_bone = bone + 1;
    }
    passthrough->bones = pt_block_retain(bones);
    passthrough->node_count = gltf->nodes.count;
    passthrough->nodes = list_nodes(gltf, pt_count(bones));
    for (int i = 0; i < pt_count(actions); i++) {
        actions[i].source_json = pt_block_retain(passthrough->json);
        actions[i].source_animation = i;
    }
}

void pt_gltf_read_passthrough(pt_gltf_reader *gltf, pt_model *model)
{
    pt_passthrough *passthrough = pt_gltf_block(gltf, &pt_passthrough_type, 1);
    model->armature->passthrough = passthrough;
    gltf->accessor_uses = pt_gltf_scratch(gltf, gltf->accessors.table.count, sizeof(pt_gltf_use));
    gltf->view_uses = pt_gltf_scratch(gltf, gltf->views.count, sizeof(pt_gltf_use));
    pt_action *actions = pt_json_allocated(&gltf->json, pt_block_edit(model->actions));
    model->actions = actions ? actions : model->actions;
    if (!passthrough || !actions || gltf->json.failed) {
        return;
    }
    strip_meshes(gltf);
    int index = 0;
    for (cJSON *item = pt_json_get_first(gltf->json.root, "animations"); item; item = item->next) {
        strip_channels(gltf, item, &actions[index++]);
    }
    if (!gltf->json.failed) {
        pt_gltf_keep_data(gltf, passthrough);
    }
    if (!gltf->json.failed) {
        passthrough->json = print_json(gltf);
        mark_sources(gltf, model, actions, passthrough);
    }
}
