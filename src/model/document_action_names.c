/* Numbering the actions of a file that share a name. */
#include <stdlib.h>
#include <string.h>

#include "base/unused_name.h"
#include "model/document.h"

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

static bool is_in_file(const void *sorted, const char *name)
{
    return bsearch(&(entry){name, 0}, sorted, (size_t)pt_count(sorted), sizeof(entry), by_name) != NULL;
}

pt_status pt_document_number_repeated_actions(const pt_document **document, pt_error *error)
{
    entry *sorted = pt_block_create(&entries_type, pt_count((*document)->actions));
    if (!sorted) {
        return pt_fail_memory(error);
    }
    for (int i = 0; i < pt_count(sorted); i++) {
        sorted[i] = (entry){pt_block_retain((*document)->actions[i].name), i};
    }
    qsort(sorted, (size_t)pt_count(sorted), sizeof *sorted, by_name_then_order);
    bool good = true;
    for (int i = 1, number = 0; good && i < pt_count(sorted); i++) {
        if (by_name(&sorted[i], &sorted[i - 1]) != 0) {
            number = 0;
            continue;
        }
        const char *name = pt_unused_name_after(sorted[i].name, &number, (pt_name_test){is_in_file, sorted});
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
