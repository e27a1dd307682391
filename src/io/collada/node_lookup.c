/* A node may have an id, which should be unique in the file; a sid, which is unique only in its skeleton; and
 * a name, which is the artist's. */
#include <stdlib.h>
#include <string.h>

#include "io/collada/reader.h"

static const char *const ATTRIBUTES[] = {
    [PT_COLLADA_SID] = "sid", [PT_COLLADA_ID] = "id", [PT_COLLADA_NAME] = "name"};

typedef struct pt_collada_label {
    const char *text;
    int node;
} pt_collada_label;

static int compare_labels(const void *a, const void *b)
{
    const pt_collada_label *first = a;
    const pt_collada_label *second = b;
    const int order = strcmp(first->text, second->text);
    return order ? order : first->node - second->node;
}

/* Each kind has a run of its own, with an entry for every node. */
void pt_collada_index_labels(pt_collada_reader *reader)
{
    const int count = reader->node_count;
    reader->labels = pt_xml_allocate(reader->xml, PT_COUNT_OF(ATTRIBUTES) * count, sizeof *reader->labels);
    for (int kind = 0; reader->labels && kind < PT_COUNT_OF(ATTRIBUTES); kind++) {
        pt_collada_label *labels = reader->labels + kind * count;
        for (int node = 0; node < count; node++) {
            labels[node] =
                (pt_collada_label){pt_xml_get_attribute(reader->nodes[node].element, ATTRIBUTES[kind]), node};
        }
        qsort(labels, (size_t)count, sizeof *labels, compare_labels);
    }
}

/* The scene itself, which often has its character's name, is never found. */
int pt_collada_find_node(const pt_collada_reader *reader, pt_collada_label_kind kind, const char *label,
                         int first, int end)
{
    const pt_collada_label *labels = reader->labels + (int)kind * reader->node_count;
    const pt_collada_label wanted = {label, pt_max(first, 1)};
    int low = 0;
    for (int high = reader->node_count; low < high;) {
        const int middle = (low + high) / 2;
        const bool is_later = compare_labels(&labels[middle], &wanted) < 0;
        low = is_later ? middle + 1 : low;
        high = is_later ? high : middle;
    }
    const bool found = *label && low < reader->node_count && strcmp(labels[low].text, label) == 0;
    return found && labels[low].node < end ? labels[low].node : PT_NO_BONE;
}

int pt_collada_find_nearest_node(const pt_collada_reader *reader, pt_collada_label_kind kind,
                                 const char *label, int node)
{
    int found = PT_NO_BONE;
    for (; found == PT_NO_BONE && node != PT_NO_BONE; node = reader->nodes[node].parent) {
        found = pt_collada_find_node(reader, kind, label, node, reader->nodes[node].end);
    }
    return found;
}

static const char *skip_punctuation(const char *text)
{
    return text + strspn(text, " ._-:|");
}

static bool differ_only_in_punctuation(const char *a, const char *b)
{
    a = skip_punctuation(a);
    b = skip_punctuation(b);
    while (*a && *a == *b) {
        a = skip_punctuation(a + 1);
        b = skip_punctuation(b + 1);
    }
    return *a == *b;
}

static bool is_unique(const pt_collada_reader *reader, const char *name)
{
    const int first = pt_collada_find_node(reader, PT_COLLADA_NAME, name, 0, reader->node_count);
    return pt_collada_find_node(reader, PT_COLLADA_NAME, name, first + 1, reader->node_count) == PT_NO_BONE;
}

/* Clips bind by name, and the same rig in another format has the artist's names. So a name is taken where the
 * id is something else, such as "Armature_Hips" or "node7". An id that matches as it is needs no quotes. */
const char *pt_collada_bone_name(const pt_collada_reader *reader, int node)
{
    const pt_xml_element *element = reader->nodes[node].element;
    const char *id = pt_xml_get_attribute(element, *pt_xml_get_attribute(element, "id") ? "id" : "sid");
    const char *name = pt_xml_get_attribute(element, "name");
    const bool name_is_better = *name && is_unique(reader, name) && !differ_only_in_punctuation(id, name);
    return name_is_better || !*id ? name : id;
}
