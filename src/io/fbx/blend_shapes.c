/* Blend shapes. In version 7 a deformer has channels, each with a shape and maybe in-between ones. In version
 * 6 the shapes lie in the mesh, and their values are properties of the node. */
#include "base/limits.h"
#include "io/fbx/geometry.h"

enum { MAX_SHAPES_IN_CHANNEL = 1024 };

/* The shapes are the corners of a line that also passes through the plain mesh at 0 percent. Past the last
 * corner it goes straight on. */
void pt_fbx_blend_weights(const pt_fbx_blend_channel *channel, float percent, float *weights)
{
    const int count = channel->morph_count;
    int plain = 0;
    for (int i = 0; i < count; i++) {
        weights[i] = 0;
        plain += channel->stops[i] < 0;
    }
    float stops[2] = {0};
    int morphs[2] = {-1, -1};
    for (int corner = 0; corner <= count && (corner < 2 || stops[1] < percent); corner++) {
        stops[0] = stops[1];
        morphs[0] = morphs[1];
        morphs[1] = corner == plain ? -1 : corner - (corner > plain);
        stops[1] = morphs[1] < 0 ? 0 : channel->stops[morphs[1]];
    }
    const float share = stops[1] > stops[0] ? (percent - stops[0]) / (stops[1] - stops[0]) : 1;
    for (int i = 0; i < 2; i++) {
        if (morphs[i] >= 0) {
            weights[morphs[i]] = pt_clampf(i == 0 ? 1 - share : share, -1e6F, 1e6F);
        }
    }
}

/* The arrays are being filled, and have room for all of one mesh. */
typedef struct collection {
    pt_fbx_reader *reader;
    pt_fbx_blend_channel *channels;
    pt_fbx_shape *shapes;
    float *stops;
    const char **names;
    int channel_count, shape_count;
} collection;

static pt_fbx_shape read_shape(pt_fbx_reader *reader, const pt_fbx_record *record)
{
    return (pt_fbx_shape){
        pt_fbx_read_ints(reader->file, pt_fbx_child(record, "Indexes"), &reader->scratch),
        pt_fbx_read_floats(reader->file, pt_fbx_child(record, "Vertices"), &reader->scratch),
        pt_fbx_read_floats(reader->file, pt_fbx_child(record, "Normals"), &reader->scratch)};
}

static pt_fbx_blend_channel *add_channel(collection *all, const pt_fbx_object *owner, pt_token property,
                                         float fallback)
{
    pt_fbx_values values = pt_fbx_property_values(&owner->properties, property);
    pt_fbx_blend_channel *channel = &all->channels[all->channel_count++];
    *channel = (pt_fbx_blend_channel){
        owner, property, pt_fbx_number_or(pt_fbx_next_value(all->reader->file, &values), fallback),
        all->shape_count, .stops = all->stops + all->shape_count};
    return channel;
}

/* Keeps the channel's shapes in the order of their stops. */
static void add_shape(collection *all, pt_fbx_blend_channel *channel, const pt_fbx_record *record, float stop)
{
    int place = all->shape_count++;
    for (; place > channel->first_morph && all->stops[place - 1] > stop; place--) {
        all->stops[place] = all->stops[place - 1];
        all->shapes[place] = all->shapes[place - 1];
    }
    all->stops[place] = stop;
    all->shapes[place] = read_shape(all->reader, record);
    channel->morph_count++;
}

/* An in-between shape gets its percent after the name, as in "Smile@50". */
static void name_shapes(collection *all, const pt_fbx_blend_channel *channel, pt_token name)
{
    for (int i = 0; i < channel->morph_count; i++) {
        pt_buffer text = {0};
        pt_buffer_append(&text, name.text, (size_t)name.length);
        if (i < channel->morph_count - 1) {
            pt_buffer_printf(&text, "@%.0f", (double)channel->stops[i]);
        }
        pt_fbx_check_memory(all->reader->file, !text.failed);
        all->names[channel->first_morph + i] =
            pt_fbx_copy_name(all->reader->file, (pt_token){(const char *)text.bytes, (int)text.size});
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

static void weigh_points(pt_fbx_reader *reader, pt_fbx_shape *shape, pt_fbx_floats percents)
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

/* FullWeights has the stop of each shape. For a lone shape Blender writes a weight for each point instead. */
static void read_channel(collection *all, const pt_fbx_object *deformer, const pt_fbx_object *object)
{
    pt_fbx_file *file = all->reader->file;
    const int count = pt_fbx_count_links(object->sources, PT_FBX_SHAPE);
    if (count > MAX_SHAPES_IN_CHANNEL) {
        pt_fbx_fail(file, "a blend shape is past the limit of %d in-between shapes", MAX_SHAPES_IN_CHANNEL);
    }
    if (count == 0 || file->failed) {
        return;
    }
    const pt_fbx_floats stops =
        pt_fbx_read_floats(file, pt_fbx_child(object->record, "FullWeights"), &all->reader->scratch);
    pt_fbx_blend_channel *channel =
        add_channel(all, object, pt_fbx_token("DeformPercent"),
                    pt_fbx_number_or(pt_fbx_field(file, object->record, "DeformPercent"), 0));
    PT_FBX_EACH_LINK (link, object->sources, PT_FBX_SHAPE) {
        const int i = channel->morph_count;
        const bool is_stated = stops.count == count && isfinite(stops.values[i]) && stops.values[i] != 0;
        add_shape(all, channel, link->object->record,
                  is_stated ? stops.values[i] : 100 * (float)(i + 1) / (float)count);
    }
    if (count == 1 && stops.count > 1) {
        weigh_points(all->reader, &all->shapes[channel->first_morph], stops);
    }
    name_shapes(all, channel, channel_name(deformer, object));
}

static void read_listed_shape(collection *all, const pt_fbx_node *node, const pt_fbx_record *record)
{
    pt_fbx_values values = record->values;
    const pt_token name = pt_fbx_next_value(all->reader->file, &values).text;
    pt_fbx_blend_channel *channel = add_channel(all, node->model, name, 0);
    add_shape(all, channel, record, 100);
    name_shapes(all, channel, name);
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
    collection all = {reader, pt_fbx_allocate(file, &file->arena, count, sizeof *all.channels),
                      pt_fbx_allocate(file, &reader->scratch, count, sizeof *all.shapes),
                      pt_fbx_allocate(file, &file->arena, count, sizeof *all.stops),
                      .names = pt_block_create(&pt_links_type, count)};
    if (pt_fbx_check_memory(file, all.names != NULL) != PT_OK) {
        return all.names;
    }
    for (const pt_fbx_record *child = node->geometry->record->children; child; child = child->next) {
        if (pt_fbx_token_equals(child->name, "Shape")) {
            read_listed_shape(&all, node, child);
        }
    }
    PT_FBX_EACH_LINK (deformer, node->geometry->sources, PT_FBX_BLEND_SHAPE) {
        PT_FBX_EACH_LINK (channel, deformer->object->sources, PT_FBX_BLEND_CHANNEL) {
            read_channel(&all, deformer->object, channel->object);
        }
    }
    node->sliders = (pt_fbx_blend_channels){all.channels, all.channel_count, all.shape_count};
    geometry->shapes = all.shapes;
    geometry->shape_count = all.shape_count;
    return all.names;
}
