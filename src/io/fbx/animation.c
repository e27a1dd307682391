/* Converts takes to actions. */

#include "anim/curve_edit.h"
#include "anim/sample.h"
#include "io/fbx/reader.h"

enum { SCALES_WIDTH = sizeof(pt_fbx_scales) / sizeof(float) };

/* One take that is being baked. */
typedef struct take_baker {
    pt_fbx_reader *reader;
    const pt_fbx_take *take;
    pt_fbx_baker baker;
    pt_curve *curves; /* a block: the action's curves so far */
    pt_curve *scales; /* a block: each node's pt_fbx_scales, if a child needs them and they change */
} take_baker;

/* The parts of a node's transform that can be baked. */
typedef enum node_part { TRANSLATION, ROTATION, SCALE, COMPENSATION, SCALES, NODE_PART_COUNT } node_part;

static const int WIDTHS[NODE_PART_COUNT] = {3, 4, 3, 3, SCALES_WIDTH};

typedef struct node_sampler {
    const pt_fbx_node *node;
    pt_fbx_channel channels[PT_FBX_TRS];
    pt_fbx_scales parent_scales;
    const pt_curve *parent_curve; /* replaces parent_scales unless it is NULL */
    double start;
    node_part part;
    bool depends_on[PT_FBX_TRS]; /* the channels that the chosen part depends on */
} node_sampler;

static void read_part(const pt_fbx_node *node, const pt_fbx_local *local, node_part which,
                      float value[SCALES_WIDTH])
{
    const pt_vec3 scale = node->has_helper ? local->scales.whole : pt_fbx_local_transform(local).scale;
    const void *parts[NODE_PART_COUNT] = {&local->translation, &local->rotation, &scale, &local->compensation,
                                          &local->scales};
    memcpy(value, parts[which], (size_t)WIDTHS[which] * sizeof *value);
}

static void sample_node(const void *context, double time, float *value)
{
    const node_sampler *sampler = context;
    pt_vec3 values[PT_FBX_TRS] = {{0, 0, 0}, {0, 0, 0}, {1, 1, 1}};
    for (int i = 0; i < PT_FBX_TRS; i++) {
        values[i] = sampler->depends_on[i] ? pt_fbx_channel_sample(&sampler->channels[i], time) : values[i];
    }
    pt_fbx_scales parent = sampler->parent_scales;
    if (sampler->parent_curve) {
        float numbers[SCALES_WIDTH];
        pt_curve_sample(sampler->parent_curve, (float)(time - sampler->start), numbers);
        memcpy(&parent, numbers, sizeof parent);
    }
    const pt_fbx_local local = pt_fbx_evaluate(&sampler->node->transform, values, &parent);
    read_part(sampler->node, &local, sampler->part, value);
}

/* Chooses the part to sample, and adds its knots. Returns whether the take animates it. */
static bool prepare_part(take_baker *bake, node_sampler *sampler, node_part which)
{
    const bool has_pivots = which == TRANSLATION && pt_fbx_has_pivots(&sampler->node->transform);
    sampler->part = which;
    sampler->depends_on[PT_TRANSLATION] = which == TRANSLATION;
    sampler->depends_on[PT_ROTATION] = which == ROTATION || has_pivots;
    sampler->depends_on[PT_SCALE] = which == SCALE || which == SCALES || has_pivots;
    bool is_animated = sampler->parent_curve && (which >= SCALE || has_pivots);
    if (is_animated) {
        pt_fbx_add_baked_knots(&bake->baker, sampler->parent_curve);
    }
    for (int i = 0; i < PT_FBX_TRS; i++) {
        if (sampler->depends_on[i]) {
            pt_fbx_channel_add_knots(&sampler->channels[i], &bake->baker);
            is_animated |= sampler->channels[i].track_count > 0;
        }
    }
    return is_animated;
}

static bool rests_as_saved(const pt_fbx_node *node, node_part which)
{
    float saved[SCALES_WIDTH] = {0};
    float rest[SCALES_WIDTH] = {0};
    read_part(node, &node->saved, which, saved);
    read_part(node, &node->rest, which, rest);
    return memcmp(saved, rest, sizeof rest) == 0;
}

static void add_curve(take_baker *bake, int bone, pt_property property, int width, pt_fbx_sampler sampler)
{
    const int index = pt_count(bake->curves);
    pt_curve *curves = pt_block_resize(bake->curves, &pt_curves_type, index + 1);
    bake->curves = curves ? curves : bake->curves;
    if (pt_fbx_check_memory(bake->reader->file, curves != NULL) == PT_OK) {
        curves[index] =
            pt_curve_create(pt_bone_path(bake->reader->model->armature->bones[bone].name, property), width);
        pt_fbx_bake(&bake->baker, sampler, &curves[index]);
    }
}

/* A part that the take does not animate keeps its saved value, and so needs a key if the rest differs. */
static void bake_node(take_baker *bake, int index)
{
    const pt_fbx_node *node = &bake->reader->nodes[index];
    node_sampler sampler = {node, .parent_scales = PT_FBX_NO_SCALES, .start = bake->baker.start};
    for (int i = 0; i < PT_FBX_TRS; i++) {
        sampler.channels[i] = pt_fbx_node_channel(bake->take, node, (pt_property)i);
    }
    if (node->parent != PT_FBX_NO_NODE && node->transform.inherit != PT_FBX_SCALE_AS_MATRIX) {
        sampler.parent_scales = bake->reader->nodes[node->parent].saved.scales;
        sampler.parent_curve = bake->scales[node->parent].times ? &bake->scales[node->parent] : NULL;
    }
    const pt_fbx_sampler function = {sample_node, &sampler};
    for (node_part which = TRANSLATION; which <= (node->has_helper ? COMPENSATION : SCALE); which++) {
        const bool is_on_helper = node->has_helper && (which == TRANSLATION || which == COMPENSATION);
        if (prepare_part(bake, &sampler, which) || !rests_as_saved(node, which)) {
            add_curve(bake, node->bone - is_on_helper, which == COMPENSATION ? PT_SCALE : (pt_property)which,
                      WIDTHS[which], function);
        }
    }
    if (node->passes_scale_on && prepare_part(bake, &sampler, SCALES)) {
        bake->scales[index] = (pt_curve){.path.property = PT_SCALE, .width = SCALES_WIDTH};
        pt_fbx_bake(&bake->baker, function, &bake->scales[index]);
    }
}

typedef struct morph_sampler {
    pt_fbx_blend_channels blend_channels;
    pt_fbx_channel *channels;
} morph_sampler;

static void sample_morphs(const void *context, double time, float *weights)
{
    const morph_sampler *sampler = context;
    for (int i = 0; i < sampler->blend_channels.count; i++) {
        const pt_fbx_blend_channel *blend_channel = &sampler->blend_channels.channels[i];
        pt_fbx_blend_weights(blend_channel, pt_fbx_channel_sample(&sampler->channels[i], time).x,
                             weights + blend_channel->first_morph);
    }
}

static void bake_morphs(take_baker *bake, const pt_fbx_node *node)
{
    const morph_sampler sampler = {node->blend_channels,
                                   pt_fbx_allocate(bake->reader->file, bake->take->arena,
                                                   node->blend_channels.count, sizeof(pt_fbx_channel))};
    bool is_animated = false;
    for (int i = 0; sampler.channels && i < node->blend_channels.count; i++) {
        sampler.channels[i] = pt_fbx_blend_value_channel(bake->take, &node->blend_channels.channels[i]);
        pt_fbx_channel_add_knots(&sampler.channels[i], &bake->baker);
        is_animated |= sampler.channels[i].track_count > 0;
    }
    if (is_animated) {
        add_curve(bake, node->bone, PT_MORPH_WEIGHTS, node->blend_channels.morph_count,
                  (pt_fbx_sampler){sample_morphs, &sampler});
    }
}

static void sample_hidden(const void *context, double time, float *value)
{
    *value = pt_fbx_is_visible_at(context, time) ? 0 : 1;
}

/* The last curve so far is dropped if it never hides its mesh. */
static void drop_if_always_shown(take_baker *bake)
{
    const int last = pt_count(bake->curves) - 1;
    bool hides = false;
    for (int key = 0; key < pt_count(bake->curves[last].values); key++) {
        hides |= bake->curves[last].values[key] != 0;
    }
    if (!hides) {
        bake->curves = pt_block_resize(bake->curves, &pt_curves_type, last); /* shrinking cannot fail */
    }
}

static void bake_visibility(take_baker *bake, const pt_fbx_node *node)
{
    const pt_fbx_visibility visibility = pt_fbx_load_visibility(bake->reader, bake->take, node);
    bool may_hide = false;
    for (int i = 0; i < visibility.count; i++) {
        pt_fbx_channel_add_knots(&visibility.channels[i], &bake->baker);
        may_hide |= visibility.channels[i].track_count > 0 || visibility.channels[i].saved.x <= 0;
    }
    if (may_hide) {
        add_curve(bake, node->bone, PT_HIDDEN, 1, (pt_fbx_sampler){sample_hidden, &visibility});
    }
    if (may_hide && !bake->reader->file->failed) {
        drop_if_always_shown(bake);
    }
}

/* Mixamo calls every take "mixamo.com". */
static void add_action(pt_fbx_reader *reader, pt_token name, const pt_curve *curves)
{
    pt_model *model = reader->model;
    const int index = pt_count(model->actions);
    pt_action *actions = pt_block_resize(model->actions, &pt_actions_type, index + 1);
    model->actions = actions ? actions : model->actions;
    if (pt_fbx_check_memory(reader->file, actions != NULL) == PT_OK) {
        const bool is_nameless = name.length == 0 || pt_fbx_token_equals(name, "mixamo.com");
        actions[index].name =
            is_nameless ? pt_source_stem(reader->source->path) : pt_fbx_copy_name(reader->file, name);
        actions[index].curves = pt_block_retain(curves);
        actions[index].fps = (float)(1 / pt_fbx_frame_time(&reader->scene));
        pt_fbx_check_memory(reader->file, actions[index].name != NULL);
    }
}

static void bake_take(pt_fbx_reader *reader, const pt_fbx_take *take, pt_fbx_range range)
{
    pt_fbx_file *file = reader->file;
    take_baker bake = {reader,
                       take,
                       {file, range.start, range.stop, .frame_time = pt_fbx_frame_time(&reader->scene)},
                       .scales = pt_block_create(&pt_curves_type, reader->node_count)};
    for (int i = 0; pt_fbx_check_memory(file, bake.scales != NULL) == PT_OK && i < reader->node_count; i++) {
        if (!reader->nodes[i].is_omitted) {
            bake_node(&bake, i);
            bake_morphs(&bake, &reader->nodes[i]);
            bake_visibility(&bake, &reader->nodes[i]);
        }
    }
    if (!file->failed) {
        add_action(reader, take->name, bake.curves);
    }
    pt_block_release(bake.curves);
    pt_block_release(bake.scales);
    pt_fbx_baker_release(&bake.baker);
}

void pt_fbx_make_actions(pt_fbx_reader *reader)
{
    pt_fbx_take_iterator takes = pt_fbx_iterate_takes(&reader->scene);
    pt_fbx_take take;
    while (pt_fbx_next_take(&takes, &reader->scratch, &take)) {
        pt_fbx_range range;
        if (pt_fbx_find_range(reader, &take, &range)) {
            bake_take(reader, &take, range);
        }
    }
}
