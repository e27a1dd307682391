/* Which channels make an action. A file's <animation_clip> elements say so. Without them all channels play
 * together, unless several animate the same thing: then they are separate clips. */
#include <stdlib.h>

#include "io/collada/animation.h"

typedef struct clip_list {
    pt_collada_reader *reader;
    const pt_collada_sampler **samplers; /* a cache of samplers, by element */
    pt_buffer clips;
} clip_list;

/* The time range from 0, or from an earlier first key, with no end. */
static pt_time_range full_range(const pt_collada_channel *channels, int count)
{
    pt_time_range range = {0, INFINITY};
    for (int i = 0; i < count; i++) {
        range.first = pt_minf(range.first, channels[i].sampler->times.values[0]);
    }
    return range;
}

static void gather_channels(const pt_xml_element *top, pt_buffer *channels)
{
    for (const pt_xml_element *element = top; top && element < top->end; element++) {
        if (pt_xml_is(element, "channel")) {
            pt_buffer_append(channels, &(pt_collada_channel){.element = element}, sizeof(pt_collada_channel));
        }
    }
}

static int compare_repeats(const void *a, const void *b)
{
    const pt_collada_channel *first = a;
    const pt_collada_channel *second = b;
    const int order = first->repeat - second->repeat;
    return order ? order : (int)(first->element - second->element);
}

static const pt_collada_sampler *sampler_of(clip_list *list, const pt_xml_element *channel)
{
    pt_xml *xml = list->reader->xml;
    const pt_xml_element *element = pt_xml_resolve_required(xml, channel, "source", "sampler");
    if (!element) {
        return NULL;
    }
    const pt_collada_sampler **known = &list->samplers[pt_xml_index(xml, element)];
    *known = *known ? *known : pt_collada_read_sampler(xml, element);
    return *known;
}

/* Visibility is read only where its keys are numbers. */
static bool is_readable(pt_xml *xml, const pt_collada_channel *channel)
{
    if (!pt_xml_is(channel->target, "node")) {
        return channel->target != NULL;
    }
    const pt_xml_element *sampler = pt_xml_resolve(xml, channel->element, "source", "sampler");
    return sampler && pt_xml_child(pt_collada_source(xml, sampler, "OUTPUT"), "float_array");
}

/* Takes over the gathered channels, and keeps those that have keys and a known target, sorted by repeat. */
static pt_collada_clip read_channels(clip_list *list, const pt_buffer *gathered)
{
    pt_collada_clip clip = {.name = "", .channels = (void *)gathered->bytes};
    const int count = (int)(gathered->size / sizeof *clip.channels);
    pt_xml_check_memory(list->reader->xml, !gathered->failed);
    pt_collada_resolve_channels(list->reader->xml, clip.channels, count);
    for (int i = 0; i < count; i++) {
        pt_collada_channel channel = clip.channels[i];
        channel.sampler = is_readable(list->reader->xml, &channel) ? sampler_of(list, channel.element) : NULL;
        if (channel.sampler) {
            clip.channels[clip.channel_count++] = channel;
        }
    }
    if (clip.channel_count > 1) {
        qsort(clip.channels, (size_t)clip.channel_count, sizeof *clip.channels, compare_repeats);
    }
    return clip;
}

static void append_clip(clip_list *list, const pt_collada_clip *clip)
{
    pt_buffer_append(&list->clips, clip, clip->channel_count > 0 ? sizeof *clip : 0);
}

static void add_clip(clip_list *list, const pt_xml_element *element)
{
    pt_xml *xml = list->reader->xml;
    pt_buffer channels = {0};
    PT_XML_EACH (instance, element, "instance_animation") {
        gather_channels(pt_xml_resolve(xml, instance, "url", "animation"), &channels);
    }
    if (channels.size == 0) {
        gather_channels(pt_xml_child(xml->root, "library_animations"), &channels);
    }
    pt_collada_clip clip = read_channels(list, &channels);
    const float start =
        pt_xml_get_float(xml, element, "start", full_range(clip.channels, clip.channel_count).first);
    const float end = pt_xml_get_float(xml, element, "end", start);
    clip.name = pt_xml_get_attribute(element, *pt_xml_get_attribute(element, "name") ? "name" : "id");
    clip.range = (pt_time_range){start, end > start ? end : INFINITY};
    append_clip(list, &clip);
}

/* The outermost <animation> around a channel. */
static const pt_xml_element *group_of(const pt_collada_channel *channel)
{
    const pt_xml_element *group = channel->element;
    while (pt_xml_is(group->parent, "animation")) {
        group = group->parent;
    }
    return group;
}

/* Adds a clip for each repeat, named after the group that has all its channels if there is one. */
static void add_repeats(clip_list *list, const pt_collada_clip *all)
{
    for (int first = 0, end = 0; first < all->channel_count; first = end) {
        while (end < all->channel_count && all->channels[end].repeat == all->channels[first].repeat) {
            end++;
        }
        const pt_xml_element *group = group_of(&all->channels[first]);
        const char *name =
            group == group_of(&all->channels[end - 1]) ? pt_xml_get_attribute(group, "name") : "";
        const pt_time_range range = full_range(&all->channels[first], end - first);
        append_clip(list, &(pt_collada_clip){name, range, &all->channels[first], end - first});
    }
}

/* Whether a group that animates several nodes has a channel that repeats an earlier one. */
static bool groups_are_clips(pt_xml *xml, const pt_collada_clip *all)
{
    struct {
        const pt_xml_element *node;
        bool has_several, has_repeat;
    } *groups = pt_xml_allocate_table(xml, sizeof *groups);
    for (int i = 0; groups && i < all->channel_count; i++) {
        const pt_collada_channel *channel = &all->channels[i];
        if (pt_xml_is(channel->target, "node")) {
            continue;
        }
        const int group = pt_xml_index(xml, group_of(channel));
        groups[group].has_several |= groups[group].node && groups[group].node != channel->target->parent;
        groups[group].has_repeat |= channel->repeat > 0;
        groups[group].node = channel->target->parent;
        if (groups[group].has_several && groups[group].has_repeat) {
            return true;
        }
    }
    return false;
}

static void add_animations(clip_list *list)
{
    const pt_xml_element *root = list->reader->xml->root;
    pt_buffer channels = {0};
    PT_XML_EACH (library, root, "library_animations") {
        gather_channels(library, &channels);
    }
    const pt_collada_clip all = read_channels(list, &channels);
    if (channels.size > 0 && all.channel_count == 0) {
        pt_report(&list->reader->source->options->warnings,
                  "%s: going on without its animation, which sets no transform or morph weight in this file",
                  list->reader->source->path);
    }
    if (!groups_are_clips(list->reader->xml, &all)) {
        add_repeats(list, &all);
        return;
    }
    PT_XML_EACH (library, root, "library_animations") {
        PT_XML_EACH (group, library, "animation") {
            pt_buffer own = {0};
            gather_channels(group, &own);
            const pt_collada_clip clip = read_channels(list, &own);
            add_repeats(list, &clip);
        }
    }
}

static void mark_keyed_nodes(pt_collada_reader *reader)
{
    bool *is_keyed = pt_xml_allocate_table(reader->xml, sizeof *is_keyed);
    for (int clip = 0; is_keyed && clip < reader->clip_count; clip++) {
        for (int i = 0; i < reader->clips[clip].channel_count; i++) {
            const pt_xml_element *target = reader->clips[clip].channels[i].target;
            is_keyed[pt_xml_index(reader->xml, target->parent)] |= !pt_xml_is(target, "node");
        }
    }
    for (int i = 0; is_keyed && i < reader->node_count; i++) {
        reader->nodes[i].is_keyed = is_keyed[pt_xml_index(reader->xml, reader->nodes[i].element)];
    }
}

void pt_collada_find_clips(pt_collada_reader *reader)
{
    clip_list list = {reader, .samplers = pt_xml_allocate_table(reader->xml, sizeof(void *))};
    if (!list.samplers) {
        return;
    }
    PT_XML_EACH (library, reader->xml->root, "library_animation_clips") {
        PT_XML_EACH (clip, library, "animation_clip") {
            add_clip(&list, clip);
        }
    }
    if (list.clips.size == 0) {
        add_animations(&list);
    }
    pt_xml_check_memory(reader->xml, !list.clips.failed);
    reader->clips = (void *)list.clips.bytes;
    reader->clip_count = (int)(list.clips.size / sizeof *reader->clips);
    mark_keyed_nodes(reader);
}
