/* Meshes that the file's own program would not show: hidden meshes, lower levels of detail, collision
 * hulls, and meshes that keys hide for a time. */
#include "io/fbx/reader.h"

static bool starts_with(pt_token name, const char *start)
{
    return pt_fbx_token_equals((pt_token){name.text, pt_min(name.length, (int)strlen(start))}, start);
}

/* Recognises the prefixes that Unreal gives collision hulls. */
static bool is_collision_hull(pt_token name)
{
    return starts_with(name, "UCX_") || starts_with(name, "UBX_") || starts_with(name, "USP_") ||
           starts_with(name, "UCP_");
}

/* The level of detail in a name such as Unity's "Body_LOD1"; -1 for any other name. */
static int level_in_name(pt_token name)
{
    const int length = (int)strlen("_LOD0");
    if (name.length < length ||
        !pt_token_is((pt_token){name.text + name.length - length, length - 1}, "_lod")) {
        return -1;
    }
    const char digit = name.text[name.length - 1];
    return digit >= '0' && digit <= '9' ? digit - '0' : -1;
}

/* A node that was hidden when the file was saved still counts as visible if its keys show it. */
static bool is_invisible(pt_fbx_file *file, const pt_fbx_object *model)
{
    bool has_keys = false;
    PT_FBX_EACH_LINK (link, model->sources, PT_FBX_CURVE_NODE) {
        const pt_fbx_object *curve = pt_fbx_token_equals(link->property, "Visibility")
                                         ? pt_fbx_first_linked(link->object->sources, PT_FBX_CURVE)
                                         : NULL;
        const pt_fbx_floats values = pt_fbx_read_floats(
            file, curve ? pt_fbx_child(curve->record, "KeyValueFloat") : NULL, &file->arena);
        for (int i = 0; i < values.count; i++) {
            has_keys |= values.values[i] > 0;
        }
    }
    return !has_keys && pt_fbx_number(file, &model->properties, "Visibility", 1) == 0;
}

/* A LodGroup's first child, which follows it directly, has the most detail. A hidden joint hides nothing:
 * riggers hide skeletons, and still expect the props that hang from them. */
static bool is_hidden(const pt_fbx_reader *reader, const pt_fbx_node *node, bool has_top_level)
{
    const pt_fbx_node *parent = pt_fbx_parent(reader, node);
    if (parent && pt_fbx_token_equals(parent->model->subclass, "LodGroup") && node != parent + 1) {
        return true;
    }
    if (node->geometry &&
        (is_collision_hull(node->model->name) || (has_top_level && level_in_name(node->model->name) > 0))) {
        return true;
    }
    const bool inherits = parent && parent->is_hidden && !parent->geometry;
    return (!node->is_joint || node->geometry) && (inherits || is_invisible(reader->file, node->model));
}

void pt_fbx_find_hidden(pt_fbx_reader *reader)
{
    pt_fbx_node *end = reader->nodes + (reader->file->failed ? 0 : reader->node_count);
    bool has_top_level = false;
    for (const pt_fbx_node *node = reader->nodes; node < end; node++) {
        has_top_level |= node->geometry && level_in_name(node->model->name) == 0;
    }
    bool shows_a_mesh = false;
    for (pt_fbx_node *node = reader->nodes; node < end; node++) {
        node->is_hidden = is_hidden(reader, node, has_top_level);
        shows_a_mesh |= node->geometry && !node->is_hidden;
    }
    for (pt_fbx_node *node = reader->nodes; node < end; node++) {
        node->ignores_visibility = node->is_hidden;
        node->is_hidden &= shows_a_mesh;
    }
}

/* The parent, if hiding the parent hides the node. */
static const pt_fbx_node *group_of(const pt_fbx_reader *reader, const pt_fbx_node *node)
{
    const pt_fbx_node *parent = pt_fbx_parent(reader, node);
    return parent && !parent->geometry && !parent->is_joint ? parent : NULL;
}

pt_fbx_visibility pt_fbx_load_visibility(const pt_fbx_reader *reader, const pt_fbx_take *take,
                                         const pt_fbx_node *node)
{
    if (!node->geometry || node->ignores_visibility) {
        return (pt_fbx_visibility){0};
    }
    int depth = 0;
    for (const pt_fbx_node *above = node; above; above = group_of(reader, above)) {
        depth++;
    }
    pt_fbx_visibility visibility = {pt_fbx_allocate(reader->file, take->arena, depth, sizeof(pt_fbx_channel)),
                                    0};
    for (; visibility.channels && node; node = group_of(reader, node)) {
        pt_fbx_channel *channel = &visibility.channels[visibility.count++];
        *channel = (pt_fbx_channel){
            .saved.x = pt_fbx_number(reader->file, &node->model->properties, "Visibility", 1)};
        pt_fbx_channel_load(take, node->model, pt_fbx_token("Visibility"), channel);
    }
    return visibility;
}

bool pt_fbx_is_visible_at(const pt_fbx_visibility *visibility, double time)
{
    bool visible = true;
    for (int i = 0; visible && i < visibility->count; i++) {
        visible = pt_fbx_channel_sample(&visibility->channels[i], time).x > 0;
    }
    return visible;
}
