/* Telling apart the actions of a file that share a name. */
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "scene/document.h"

typedef struct entry {
    const char *name; /* link: as the file had it */
    int action;
} entry;

static const pt_block_type entries_type = PT_BLOCK_TYPE(entry, offsetof(entry, name));

static int by_name(const void *a, const void *b)
{
    return strcmp(((const entry *)a)->name, ((const entry *)b)->name);
}

static int by_name_then_order(const void *a, const void *b)
{
    const int order = by_name(a, b);
    return order != 0 ? order : ((const entry *)a)->action - ((const entry *)b)->action;
}

/* A new block of the name with the next number, after *number, that the file does not use. */
static const char *numbered_name(const entry *sorted, const char *name, int *number)
{
    pt_buffer text = {0};
    entry candidate = {0};
    do {
        pt_buffer_clear(&text);
        pt_buffer_printf(&text, "%s.%03d", name, ++*number);
        candidate.name = pt_buffer_text(&text);
    } while (!text.failed && bsearch(&candidate, sorted, (size_t)pt_count(sorted), sizeof *sorted, by_name));
    const char *block = text.failed ? NULL : pt_block_from_text(candidate.name);
    pt_buffer_release(&text);
    return block;
}

pt_status pt_document_number_repeated_actions(const pt_document **document, pt_error *error)
{
    entry *sorted = pt_block_create(&entries_type, pt_count((*document)->actions));
    if (!sorted) {
        return pt_fail_memory(error);
    }
    for (int i = 0; i < pt_count(sorted); i++) {
        sorted[i] = (entry){pt_block_share((*document)->actions[i].name), i};
    }
    qsort(sorted, (size_t)pt_count(sorted), sizeof *sorted, by_name_then_order);
    bool good = true;
    for (int i = 1, number = 0; good && i < pt_count(sorted); i++) {
        if (by_name(&sorted[i], &sorted[i - 1]) != 0) {
            number = 0;
            continue;
        }
        const char *name = numbered_name(sorted, sorted[i].name, &number);
        pt_action *action = name ? pt_document_edit_action(document, sorted[i].action) : NULL;
        good = action != NULL;
        if (good) {
            pt_text_link_assign(&action->name, name);
        }
        pt_block_release(name);
    }
    pt_block_release(sorted);
    return good ? PT_OK : pt_fail_memory(error);
}
