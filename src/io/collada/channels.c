/* What channels animate. A target is an id, then sids after slashes, then perhaps a member: ".X", ".ANGLE",
 * "(2)" or "(3)(0)". Ids and sids may have dots of their own. */
#include <stdlib.h>
#include <string.h>

#include "io/collada/animation.h"

/* Cuts the member off a target, and returns which of an element's numbers it is; 0 if there is none. */
static int cut_member(char *target)
{
    static const char *const MEMBERS[] = {".X", ".Y", ".Z", ".ANGLE"};
    char *last = strrchr(target, '/') ? strrchr(target, '/') : target;
    char *dot = strrchr(last, '.');
    for (int i = 0; dot && i < PT_COUNT_OF(MEMBERS); i++) {
        if (strcmp(dot, MEMBERS[i]) == 0) {
            *dot = '\0';
            return i;
        }
    }
    char *bracket = strchr(last, '(');
    if (!bracket) {
        return 0;
    }
    char *end = NULL;
    const unsigned long column = strtoul(bracket + 1, &end, 10);
    const unsigned long row = strncmp(end, ")(", 2) == 0 ? strtoul(end + 2, NULL, 10) : 0;
    *bracket = '\0';
    return column <= INT16_MAX && row < 4 ? (int)(column + 4 * row) : INT16_MAX;
}

/* Prefers a child with the sid, since descendant nodes have transforms with the same sids. */
static const pt_xml_element *find_sid(const pt_xml_element *scope, const char *sid)
{
    PT_XML_EACH (child, scope, NULL) {
        if (strcmp(pt_xml_get_attribute(child, "sid"), sid) == 0) {
            return child;
        }
    }
    const pt_xml_element *below = pt_xml_descendant_with(scope, NULL, "sid", sid);
    return pt_collada_is_transform(below) ? NULL : below;
}

/* `sids` has `count` texts, one after another. NULL unless they lead to something that can be animated. */
static const pt_xml_element *follow_sids(const pt_xml_element *element, const char *sids, int count)
{
    if (count == 1 && strcmp(sids, "visibility") == 0 && pt_xml_is(element, "node")) {
        return element;
    }
    for (int i = 0; i < count; i++, sids += strlen(sids) + 1) {
        element = find_sid(element, sids);
    }
    element = pt_xml_is(element, "float_array") ? element->parent : element;
    return pt_collada_is_transform(element) || pt_xml_is(element, "source") ? element : NULL;
}

/* `occurrence` counts the earlier channels with the same target. If nodes share an id, successive channels
 * go to successive nodes. */
static void resolve(pt_xml *xml, pt_collada_channel *channel, int occurrence)
{
    const char *target = pt_xml_get_attribute(channel->element, "target");
    char *path = pt_xml_allocate(xml, 1, strlen(target) + 1);
    if (!path) {
        return;
    }
    channel->first = cut_member(memcpy(path, target, strlen(target) + 1));
    int sid_count = 0;
    for (char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        sid_count++;
    }
    const char *sids = path + strlen(path) + 1;
    const pt_xml_id *ids = NULL;
    const int id_count = pt_xml_find_all(xml, path, &ids);
    int match_count = 0;
    for (int i = 0; i < id_count; i++) {
        match_count += follow_sids(ids[i].element, sids, sid_count) != NULL;
    }
    channel->repeat = match_count > 0 ? occurrence / match_count : 0;
    int skipped = match_count > 0 ? occurrence % match_count : 0;
    for (int i = 0; !channel->target && i < id_count; i++) {
        const pt_xml_element *found = follow_sids(ids[i].element, sids, sid_count);
        channel->target = found && skipped-- == 0 ? found : NULL;
    }
}

static int compare_targets(const pt_collada_channel *a, const pt_collada_channel *b)
{
    return strcmp(pt_xml_get_attribute(a->element, "target"), pt_xml_get_attribute(b->element, "target"));
}

static int compare_channels(const void *a, const void *b)
{
    const pt_collada_channel *first = a;
    const pt_collada_channel *second = b;
    const int order = compare_targets(first, second);
    return order ? order : (int)(first->element - second->element);
}

void pt_collada_resolve_channels(pt_xml *xml, pt_collada_channel *channels, int count)
{
    if (count > 1) {
        qsort(channels, (size_t)count, sizeof *channels, compare_channels);
    }
    int occurrence = 0;
    for (int i = 0; i < count; i++) {
        occurrence = i > 0 && compare_targets(&channels[i - 1], &channels[i]) == 0 ? occurrence + 1 : 0;
        resolve(xml, &channels[i], occurrence);
    }
}
