/* Which channels make an action. A file's <animation_clip> elements say so. Without them all channels play
 * together, unless several animate the same thing: then they are separate takes. */
#include <stdlib.h>

#include "io/collada/animation.h"

typedef struct take_list {
    pt_collada_reader *reader;
    const pt_collada_sampler **samplers; /* by element: those that have been read */
    pt_buffer takes;
} take_list;

/* From 0, or from an earlier first key. */
static pt_time_range whole_clock(const pt_collada_channel *channels, int count)
{
    pt_time_range period = {0, INFINITY};
    for (int i = 0; i < count; i++) {
        period.first = pt_minf(period.first, channels[i].sampler->times.values[0]);
    }
    return period;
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

static const pt_collada_sampler *sampler_of(take_list *list, const pt_xml_element *channel)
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

/* Takes over gathered channels, and keeps those with keys for a target that is known, sorted by repeat. */
static pt_collada_clip read_channels(take_list *list, const pt_buffer *gathered)
{
    pt_collada_clip take = {.name = "", .channels = (void *)gathered->bytes};
    const int count = (int)(gathered->size / sizeof *take.channels);
    pt_xml_check_memory(list->reader->xml, !gathered->failed);
    pt_collada_resolve_channels(list->reader->xml, take.channels, count);
    for (int i = 0; i < count; i++) {
        pt_collada_channel channel = take.channels[i];
        channel.sampler = channel.target ? sampler_of(list, channel.element) : NULL;
        if (channel.sampler) {
            take.channels[take.channel_count++] = channel;
        }
    }
    if (take.channel_count > 1) {
        qsort(take.channels, (size_t)take.channel_count, sizeof *take.channels, compare_repeats);
    }
    return take;
}

static void add_take(take_list *list, const pt_collada_clip *take)
{
    pt_buffer_append(&list->takes, take, take->channel_count > 0 ? sizeof *take : 0);
}

static void add_clip(take_list *list, const pt_xml_element *clip)
{
    pt_xml *xml = list->reader->xml;
    pt_buffer channels = {0};
    PT_XML_EACH (instance, clip, "instance_animation") {
        gather_channels(pt_xml_resolve(xml, instance, "url", "animation"), &channels);
    }
    if (channels.size == 0) {
        gather_channels(pt_xml_child(xml->root, "library_animations"), &channels);
    }
    pt_collada_clip take = read_channels(list, &channels);
    const float start =
        pt_xml_get_float(xml, clip, "start", whole_clock(take.channels, take.channel_count).first);
    const float end = pt_xml_get_float(xml, clip, "end", start);
    take.name = pt_xml_get_attribute(clip, *pt_xml_get_attribute(clip, "name") ? "name" : "id");
    take.period = (pt_time_range){start, end > start ? end : INFINITY};
    add_take(list, &take);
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

/* A take for each repeat, named after the group that has all its channels if there is one. */
static void add_repeats(take_list *list, const pt_collada_clip *all)
{
    for (int first = 0, end = 0; first < all->channel_count; first = end) {
        while (end < all->channel_count && all->channels[end].repeat == all->channels[first].repeat) {
            end++;
        }
        const pt_xml_element *group = group_of(&all->channels[first]);
        const char *name =
            group == group_of(&all->channels[end - 1]) ? pt_xml_get_attribute(group, "name") : "";
        const pt_time_range period = whole_clock(&all->channels[first], end - first);
        add_take(list, &(pt_collada_clip){name, period, &all->channels[first], end - first});
    }
}

/* Whether a group that animates several nodes has a channel that repeats an earlier one. */
static bool groups_are_takes(pt_xml *xml, const pt_collada_clip *all)
{
    struct {
        const pt_xml_element *node;
        bool has_several, has_repeat;
    } *groups = pt_xml_allocate_table(xml, sizeof *groups);
    for (int i = 0; groups && i < all->channel_count; i++) {
        const pt_collada_channel *channel = &all->channels[i];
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

static void add_animations(take_list *list)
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
    if (!groups_are_takes(list->reader->xml, &all)) {
        add_repeats(list, &all);
        return;
    }
    PT_XML_EACH (library, root, "library_animations") {
        PT_XML_EACH (group, library, "animation") {
            pt_buffer own = {0};
            gather_channels(group, &own);
            const pt_collada_clip take = read_channels(list, &own);
            add_repeats(list, &take);
        }
    }
}

static void mark_keyed_nodes(pt_collada_reader *reader)
{
    bool *is_keyed = pt_xml_allocate_table(reader->xml, sizeof *is_keyed);
    for (int take = 0; is_keyed && take < reader->take_count; take++) {
        for (int i = 0; i < reader->takes[take].channel_count; i++) {
            is_keyed[pt_xml_index(reader->xml, reader->takes[take].channels[i].target->parent)] = true;
        }
    }
    for (int i = 0; is_keyed && i < reader->node_count; i++) {
        reader->nodes[i].is_keyed = is_keyed[pt_xml_index(reader->xml, reader->nodes[i].element)];
    }
}

void pt_collada_find_clips(pt_collada_reader *reader)
{
    take_list list = {reader, .samplers = pt_xml_allocate_table(reader->xml, sizeof(void *))};
    if (!list.samplers) {
        return;
    }
    PT_XML_EACH (library, reader->xml->root, "library_animation_clips") {
        PT_XML_EACH (clip, library, "animation_clip") {
            add_clip(&list, clip);
        }
    }
    if (list.takes.size == 0) {
        add_animations(&list);
    }
    pt_xml_check_memory(reader->xml, !list.takes.failed);
    reader->takes = (void *)list.takes.bytes;
    reader->take_count = (int)(list.takes.size / sizeof *reader->takes);
    mark_keyed_nodes(reader);
}
