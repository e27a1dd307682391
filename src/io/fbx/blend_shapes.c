/* Blend shapes. In version 7 a deformer has channels, each with a shape and maybe in-between shapes. In
 * version 6 the shapes lie in the mesh, and their values are properties of the node. */
#include "base/limits.h"
#include "io/fbx/geometry.h"

enum { MAX_SHAPES_IN_CHANNEL = 1024 };

/* The shapes are the corners of a polyline that also passes through the base mesh at 0 percent. The
 * polyline is extended past its last corner. */
void pt_fbx_blend_weights(const pt_fbx_blend_channel *channel, float percent, float *weights)
{
    const int count = channel->morph_count;
    int base_corner = 0;
    for (int i = 0; i < count; i++) {
        weights[i] = 0;
        base_corner += channel->full_weights[i] < 0;
    }
    float full_weights[2] = {0};
    int morphs[2] = {-1, -1};
    for (int corner = 0; corner <= count && (corner < 2 || full_weights[1] < percent); corner++) {
        full_weights[0] = full_weights[1];
        morphs[0] = morphs[1];
        morphs[1] = corner == base_corner ? -1 : corner - (corner > base_corner);
        full_weights[1] = morphs[1] < 0 ? 0 : channel->full_weights[morphs[1]];
    }
    const float factor = full_weights[1] > full_weights[0]
                             ? (percent - full_weights[0]) / (full_weights[1] - full_weights[0])
                             : 1;
    for (int i = 0; i < 2; i++) {
        if (morphs[i] >= 0) {
            weights[morphs[i]] = pt_clampf(i == 0 ? 1 - factor : factor, -1e6F, 1e6F);
        }
    }
}

/* The arrays have room for all the shapes of one mesh. */
typedef struct shape_collector {
    pt_fbx_reader *reader;
    pt_fbx_blend_channel *channels;
    pt_fbx_shape *shapes;
    float *full_weights;
    const char **names;
    int channel_count, shape_count;
} shape_collector;

static pt_fbx_shape read_shape(pt_fbx_reader *reader, const pt_fbx_record *record)
{
    return (pt_fbx_shape){
        pt_fbx_read_ints(reader->file, pt_fbx_child(record, "Indexes"), &reader->scratch),
        pt_fbx_read_floats(reader->file, pt_fbx_child(record, "Vertices"), &reader->scratch),
        pt_fbx_read_floats(reader->file, pt_fbx_child(record, "Normals"), &reader->scratch)};
}

static pt_fbx_blend_channel *add_channel(shape_collector *collector, const pt_fbx_object *owner,
                                         pt_token property, float fallback)
{
    pt_fbx_values values = pt_fbx_property_values(&owner->properties, property);
    pt_fbx_blend_channel *channel = &collector->channels[collector->channel_count++];
    *channel = (pt_fbx_blend_channel){
        owner, property, pt_fbx_number_or(pt_fbx_next_value(collector->reader->file, &values), fallback),
        collector->shape_count, .full_weights = collector->full_weights + collector->shape_count};
    return channel;
}

/* Keeps the channel's shapes in the order of their full weights. */
static void add_shape(shape_collector *collector, pt_fbx_blend_channel *channel, const pt_fbx_record *record,
                      float full_weight)
{
    int index = collector->shape_count++;
    for (; index > channel->first_morph && collector->full_weights[index - 1] > full_weight; index--) {
        collector->full_weights[index] = collector->full_weights[index - 1];
        collector->shapes[index] = collector->shapes[index - 1];
    }
    collector->full_weights[index] = full_weight;
    collector->shapes[index] = read_shape(collector->reader, record);
    channel->morph_count++;
}

/* An in-between shape gets its percent after the name, as in "Smile@50". */
static void name_shapes(shape_collector *collector, const pt_fbx_blend_channel *channel, pt_token name)
{
    for (int i = 0; i < channel->morph_count; i++) {
        pt_buffer text = {0};
        pt_buffer_append(&text, name.text, (size_t)name.length);
        if (i < channel->morph_count - 1) {
            pt_buffer_printf(&text, "@%.0f", (double)channel->full_weights[i]);
        }
        pt_fbx_check_memory(collector->reader->file, !text.failed);
        collector->names[channel->first_morph + i] =
            pt_fbx_copy_name(collector->reader->file, (pt_token){(const char *)text.bytes, (int)text.size});
        pt_buffer_release(&text);
    }
}

/* Maya puts the deformer's name first, as in "blendShape1.Smile". */
static pt_token channel_name(const pt_fbx_object *deformer, const pt_fbx_object *channel)
{
    const pt_token name = channel->name;
    const int length = deformer->name.length;
    const bool has_prefix = name.length > length + 1 && name.text[length] == '.' &&
                            pt_fbx_compare((pt_token){name.text, length}, deformer->name) == 0;
    return has_prefix ? (pt_token){name.text + length + 1, name.length - length - 1} : name;
}

static void apply_point_weights(pt_fbx_reader *reader, pt_fbx_shape *shape, pt_fbx_floats percents)
{
    const int count = shape->offsets.count;
    float *offsets = pt_fbx_allocate(reader->file, &reader->scratch, count, sizeof *offsets);
    if (!offsets || count != 3 * percents.count) {
        return;
    }
    for (int i = 0; i < count; i++) {
        offsets[i] = shape->offsets.values[i] * (percents.values[i / 3] / 100);
    }
    shape->offsets.values = offsets;
}

/* FullWeights has the percent at which each shape is reached. For a lone shape Blender writes a weight for
 * each point instead. */
static void read_channel(shape_collector *collector, const pt_fbx_object *deformer,
                         const pt_fbx_object *object)
{
    pt_fbx_file *file = collector->reader->file;
    const int count = pt_fbx_count_links(object->sources, PT_FBX_SHAPE);
    if (count > MAX_SHAPES_IN_CHANNEL) {
        pt_fbx_fail(file, "a blend shape is past the limit of %d in-between shapes", MAX_SHAPES_IN_CHANNEL);
    }
    if (count == 0 || file->failed) {
        return;
    }
    const pt_fbx_floats full_weights =
        pt_fbx_read_floats(file, pt_fbx_child(object->record, "FullWeights"), &collector->reader->scratch);
    pt_fbx_blend_channel *channel =
        add_channel(collector, object, pt_fbx_token("DeformPercent"),
                    pt_fbx_number_or(pt_fbx_field(file, object->record, "DeformPercent"), 0));
    PT_FBX_EACH_LINK (link, object->sources, PT_FBX_SHAPE) {
        const int i = channel->morph_count;
        const bool is_stated =
            full_weights.count == count && isfinite(full_weights.values[i]) && full_weights.values[i] != 0;
        add_shape(collector, channel, link->object->record,
                  is_stated ? full_weights.values[i] : 100 * (float)(i + 1) / (float)count);
    }
    if (count == 1 && full_weights.count > 1) {
        apply_point_weights(collector->reader, &collector->shapes[channel->first_morph], full_weights);
    }
    name_shapes(collector, channel, channel_name(deformer, object));
}

static void read_listed_shape(shape_collector *collector, const pt_fbx_node *node,
                              const pt_fbx_record *record)
{
    pt_fbx_values values = record->values;
    const pt_token name = pt_fbx_next_value(collector->reader->file, &values).text;
    pt_fbx_blend_channel *channel = add_channel(collector, node->model, name, 0);
    add_shape(collector, channel, record, 100);
    name_shapes(collector, channel, name);
}

static int count_shapes(pt_fbx_file *file, const pt_fbx_object *mesh)
{
    int64_t count = 0;
    for (const pt_fbx_record *child = mesh->record->children; child; child = child->next) {
        count += pt_fbx_token_equals(child->name, "Shape");
    }
    PT_FBX_EACH_LINK (deformer, mesh->sources, PT_FBX_BLEND_SHAPE) {
        PT_FBX_EACH_LINK (channel, deformer->object->sources, PT_FBX_BLEND_CHANNEL) {
            const int shapes = file->failed ? 0 : pt_fbx_count_links(channel->object->sources, PT_FBX_SHAPE);
            count += pt_fbx_charge_budget(file, 64 * ((int64_t)shapes + 1)) == PT_OK ? shapes : 0;
        }
    }
    if (count > PT_MAX_NODES) {
        pt_fbx_fail(file, "a mesh is past the limit of %d blend shapes", PT_MAX_NODES);
    }
    return file->failed ? 0 : (int)count;
}

const char **pt_fbx_read_shapes(pt_fbx_reader *reader, pt_fbx_node *node, pt_fbx_geometry *geometry)
{
    pt_fbx_file *file = reader->file;
    const int count = count_shapes(file, node->geometry);
    if (count == 0) {
        return NULL;
    }
    shape_collector collector = {reader,
                                 pt_fbx_allocate(file, &file->arena, count, sizeof *collector.channels),
                                 pt_fbx_allocate(file, &reader->scratch, count, sizeof *collector.shapes),
                                 pt_fbx_allocate(file, &file->arena, count, sizeof *collector.full_weights),
                                 .names = pt_block_create(&pt_links_type, count)};
    if (pt_fbx_check_memory(file, collector.names != NULL) != PT_OK) {
        return collector.names;
    }
    for (const pt_fbx_record *child = node->geometry->record->children; child; child = child->next) {
        if (pt_fbx_token_equals(child->name, "Shape")) {
            read_listed_shape(&collector, node, child);
        }
    }
    PT_FBX_EACH_LINK (deformer, node->geometry->sources, PT_FBX_BLEND_SHAPE) {
        PT_FBX_EACH_LINK (channel, deformer->object->sources, PT_FBX_BLEND_CHANNEL) {
            read_channel(&collector, deformer->object, channel->object);
        }
    }
    node->blend_channels =
        (pt_fbx_blend_channels){collector.channels, collector.channel_count, collector.shape_count};
    geometry->shapes = collector.shapes;
    geometry->shape_count = collector.shape_count;
    return collector.names;
}
