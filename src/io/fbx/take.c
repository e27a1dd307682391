#include "io/fbx/take.h"

enum { FIRST_HEADER_WITH_TIME_CODE = 1004, OLD_TIME_CODE = 127 };

static double read_ticks_per_second(pt_fbx_file *file)
{
    const pt_fbx_record *header = pt_fbx_child(&file->root, "FBXHeaderExtension");
    const pt_fbx_value code = pt_fbx_field(file, pt_fbx_child(header, "OtherFlags"), "TCDefinition");
    const bool is_new =
        pt_fbx_field(file, header, "FBXHeaderVersion").integer >= FIRST_HEADER_WITH_TIME_CODE &&
        pt_fbx_is_number(code) && code.integer != OLD_TIME_CODE;
    return is_new ? 141120000.0 : 46186158000.0;
}

double pt_fbx_frame_time(const pt_fbx_scene *scene)
{
    /* Indexed by TimeMode. The rate 0 stands for CustomFrameRate. */
    static const double RATES[] = {30, 120, 100,  60,         50, 48, 30, 30,         30 / 1.001, 30 / 1.001,
                                   25, 24,  1000, 24 / 1.001, 0,  96, 72, 60 / 1.001, 120 / 1.001};
    const double stated =
        RATES[pt_fbx_enum(scene->file, &scene->settings, "TimeMode", PT_COUNT_OF(RATES), 0)];
    const double custom = (double)pt_fbx_number(scene->file, &scene->settings, "CustomFrameRate", 0);
    if (stated > 0) {
        return 1 / stated;
    }
    return 1 / (custom >= 1 && custom <= 1000 ? custom : RATES[0]);
}

/* Adds an empty track to the front of the object's list. NULL on failure. */
static pt_fbx_track *add_track(pt_fbx_take *take, const pt_fbx_object *object, pt_token property,
                               const pt_fbx_layer *layer)
{
    pt_fbx_file *file = take->scene->file;
    pt_fbx_track *track = pt_fbx_charge_budget(file, sizeof *track / sizeof(float)) == PT_OK
                              ? pt_fbx_allocate(file, take->arena, 1, sizeof *track)
                              : NULL;
    if (track) {
        *track =
            (pt_fbx_track){property, layer, .defaults = {NAN, NAN, NAN}, .next = take->tracks[object->index]};
        take->tracks[object->index] = track;
    }
    return track;
}

/* A curve node calls its components "d|X", "d|Y" and "d|Z", or a single component after the property. */
static void read_curve_node(pt_fbx_file *file, const pt_fbx_object *node, pt_fbx_track *track)
{
    static const char *const NAMES[3] = {"d|X", "d|Y", "d|Z"};
    for (int i = 0; i < 3; i++) {
        track->defaults[i] = pt_fbx_number(file, &node->properties, NAMES[i], NAN);
    }
    track->defaults[0] = pt_fbx_number(file, &node->properties, "d|DeformPercent", track->defaults[0]);
    PT_FBX_EACH_LINK (link, node->sources, PT_FBX_CURVE) {
        const int component =
            pt_fbx_token_equals(link->property, NAMES[1]) + 2 * pt_fbx_token_equals(link->property, NAMES[2]);
        track->records[component] = link->object->record;
        pt_fbx_charge_budget(file, 1);
    }
}

static pt_fbx_curve read_weight(const pt_fbx_take *take, const pt_fbx_object *layer)
{
    pt_fbx_file *file = take->scene->file;
    const pt_fbx_record *record = NULL;
    PT_FBX_EACH_LINK (link, layer->sources, PT_FBX_CURVE_NODE) {
        const pt_fbx_object *curve = pt_fbx_token_equals(link->property, "Weight")
                                         ? pt_fbx_first_linked(link->object->sources, PT_FBX_CURVE)
                                         : NULL;
        record = curve ? curve->record : record;
    }
    pt_fbx_curve weight = pt_fbx_read_curve(file, record, take->ticks_per_second, take->arena);
    weight.default_value = pt_fbx_number(file, &layer->properties, "Weight", 100);
    return weight;
}

static void read_layer(pt_fbx_take *take, const pt_fbx_object *object, bool is_base)
{
    pt_fbx_file *file = take->scene->file;
    const pt_fbx_properties *properties = &object->properties;
    pt_fbx_layer *layer = pt_fbx_allocate(file, take->arena, 1, sizeof *layer);
    if (!layer) {
        return;
    }
    *layer = (pt_fbx_layer){
        is_base, (pt_fbx_blend_mode)pt_fbx_enum(file, properties, "BlendMode", PT_FBX_BLEND_COUNT, 0),
        pt_fbx_number(file, properties, "RotationAccumulationMode", 0) == 0,
        pt_fbx_number(file, properties, "ScaleAccumulationMode", 0) == 0, read_weight(take, object)};
    PT_FBX_EACH_LINK (node, object->sources, PT_FBX_CURVE_NODE) {
        const pt_fbx_link *target = node->property.length == 0 ? node->object->destinations : NULL;
        for (; target && pt_fbx_charge_budget(file, 1) == PT_OK; target = target->next) {
            pt_fbx_track *track =
                target->property.length > 0 ? add_track(take, target->object, target->property, layer) : NULL;
            if (track) {
                read_curve_node(file, node->object, track);
            }
        }
    }
}

static bool has_flag(pt_fbx_file *file, const pt_fbx_object *layer, const char *flag)
{
    return pt_fbx_number(file, &layer->properties, flag, 0) != 0;
}

static void read_stack(pt_fbx_take *take, const pt_fbx_object *stack)
{
    pt_fbx_file *file = take->scene->file;
    take->name = stack->name;
    take->start =
        (double)pt_fbx_property(file, &stack->properties, "LocalStart").integer / take->ticks_per_second;
    take->stop =
        (double)pt_fbx_property(file, &stack->properties, "LocalStop").integer / take->ticks_per_second;
    bool has_solo = false;
    PT_FBX_EACH_LINK (link, stack->sources, PT_FBX_LAYER) {
        has_solo |= has_flag(file, link->object, "Solo");
    }
    const pt_fbx_link *base = pt_fbx_find_link(stack->sources, PT_FBX_LAYER);
    PT_FBX_EACH_LINK (link, stack->sources, PT_FBX_LAYER) {
        const bool is_active = !has_solo || link == base || has_flag(file, link->object, "Solo");
        if (is_active && !has_flag(file, link->object, "Mute")) {
            read_layer(take, link->object, link == base);
        }
    }
}

static pt_token name_of(pt_fbx_file *file, const pt_fbx_record *record)
{
    pt_fbx_values values = record->values;
    return pt_fbx_next_value(file, &values).text;
}

static const pt_fbx_record *find_channel(pt_fbx_file *file, const pt_fbx_record *parent, const char *name)
{
    const pt_fbx_record *child = pt_fbx_children(parent);
    while (child && !(pt_fbx_token_equals(child->name, "Channel") &&
                      pt_fbx_token_equals(name_of(file, child), name))) {
        child = child->next;
    }
    return child;
}

/* A channel is a curve, or holds the channels X, Y and Z. */
static void read_channel(pt_fbx_take *take, const pt_fbx_object *model, pt_token property,
                         const pt_fbx_record *channel)
{
    static const pt_fbx_layer ONLY_LAYER = {.is_base = true};
    static const char *const NAMES[3] = {"X", "Y", "Z"};
    pt_fbx_file *file = take->scene->file;
    pt_fbx_track *track = channel ? add_track(take, model, property, &ONLY_LAYER) : NULL;
    for (int i = 0; track && i < 3; i++) {
        const pt_fbx_record *component = find_channel(file, channel, NAMES[i]);
        track->records[i] = component || i > 0 ? component : channel;
        track->defaults[i] = pt_fbx_number_or(pt_fbx_field(file, track->records[i], "Default"), NAN);
    }
}

static void read_channels(pt_fbx_take *take, const pt_fbx_object *model, const pt_fbx_record *record)
{
    static const char *const NAMES[PT_FBX_TRS] = {"T", "R", "S"};
    pt_fbx_file *file = take->scene->file;
    for (int i = 0; i < PT_FBX_TRS; i++) {
        read_channel(take, model, pt_fbx_token(PT_FBX_TRS_NAMES[i]),
                     find_channel(file, find_channel(file, record, "Transform"), NAMES[i]));
    }
    for (const pt_fbx_record *child = record->children; child; child = child->next) {
        if (pt_fbx_token_equals(child->name, "Channel")) {
            read_channel(take, model, name_of(file, child), child);
        }
    }
}

static void read_take(pt_fbx_take *take, const pt_fbx_record *record)
{
    pt_fbx_file *file = take->scene->file;
    pt_fbx_values range = pt_fbx_values_of(pt_fbx_child(record, "LocalTime"));
    take->name = name_of(file, record);
    take->start = (double)pt_fbx_next_value(file, &range).integer / take->ticks_per_second;
    take->stop = (double)pt_fbx_next_value(file, &range).integer / take->ticks_per_second;
    for (const pt_fbx_record *child = record->children; child; child = child->next) {
        pt_fbx_values values = child->values;
        const pt_fbx_object *model = pt_fbx_token_equals(child->name, "Model")
                                         ? pt_fbx_find_object(take->scene, pt_fbx_next_value(file, &values))
                                         : NULL;
        if (model) {
            read_channels(take, model, child);
        }
    }
}

pt_fbx_take_iterator pt_fbx_iterate_takes(const pt_fbx_scene *scene)
{
    return (pt_fbx_take_iterator){scene, 0, pt_fbx_children(pt_fbx_child(&scene->file->root, "Takes")),
                                  read_ticks_per_second(scene->file)};
}

/* Version 7 lists its takes too, but with no models in them. */
bool pt_fbx_next_take(pt_fbx_take_iterator *takes, pt_arena *arena, pt_fbx_take *take)
{
    const pt_fbx_scene *scene = takes->scene;
    while (takes->object < scene->object_count && scene->objects[takes->object].type != PT_FBX_STACK) {
        takes->object++;
    }
    while (takes->record && !pt_fbx_child(takes->record, "Model")) {
        takes->record = takes->record->next;
    }
    const bool is_stack = takes->object < scene->object_count;
    if ((!is_stack && !takes->record) || pt_fbx_charge_budget(scene->file, scene->object_count) != PT_OK) {
        return false;
    }
    pt_arena_reset(arena);
    *take = (pt_fbx_take){scene, arena, .ticks_per_second = takes->ticks_per_second,
                          .tracks = pt_fbx_allocate(scene->file, arena, scene->object_count, sizeof(void *))};
    if (take->tracks && is_stack) {
        read_stack(take, &scene->objects[takes->object++]);
    } else if (take->tracks) {
        read_take(take, takes->record);
        takes->record = takes->record->next;
    }
    return !scene->file->failed;
}
