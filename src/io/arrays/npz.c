#include "io/arrays/npz.h"

#include <string.h>

#include "base/text.h"
#include "io/arrays/data_builder.h"
#include "io/arrays/npy.h"

static const char SUFFIX[] = ".npy";

typedef struct npz_member {
    pt_array_storage storage;
    bool is_opened;
    bool is_needed;
    pt_data data;
    pt_error failure; /* its status is PT_OK if there is none */
} npz_member;

struct pt_npz {
    pt_data_budget *budget;
    int count;
    npz_member *members;
};

pt_status pt_npz_read(const pt_zip *zip, pt_data_budget *budget, pt_data *data, pt_error *error)
{
    const size_t most = (size_t)pt_zip_count(zip);
    pt_npz *npz = pt_data_budget_allocate(budget, sizeof *npz, error);
    npz_member *members = pt_data_budget_allocate(budget, most * sizeof *members, error);
    const char **keys = pt_data_budget_allocate(budget, most * sizeof *keys, error);
    if (!npz || !members || !keys) {
        return error->status;
    }
    int count = 0;
    for (int i = 0; i < pt_zip_count(zip); i++) {
        pt_zip_member *member = pt_zip_member_at(zip, i);
        if (!pt_text_ends_with(member->name, SUFFIX)) {
            continue;
        }
        const size_t length = strlen(member->name) - strlen(SUFFIX);
        char *key = pt_data_copy_text((const uint8_t *)member->name, length, budget, error);
        if (!key) {
            return error->status;
        }
        pt_text_make_printable(key);
        keys[count] = key;
        members[count++].storage = (pt_array_storage){.member = member, .size = member->size};
    }
    if (count == 0) {
        return pt_fail(error, PT_BAD_INPUT, "it is a ZIP archive with no .npy files and no torch data");
    }
    *npz = (pt_npz){.budget = budget, .count = count, .members = members};
    *data = (pt_data){.kind = PT_DATA_DICT, .count = count, .keys = keys, .npz = npz};
    return PT_OK;
}

const pt_data *pt_npz_item(pt_npz *npz, int index, bool is_needed)
{
    npz_member *member = &npz->members[index];
    if (!member->is_opened &&
        pt_npy_read(&member->storage, npz->budget, &member->data, &member->failure) != PT_OK) {
        pt_error_locate(&member->failure, "%s", member->storage.member->name);
    }
    member->is_opened = true;
    member->is_needed |= is_needed;
    return &member->data;
}

pt_status pt_npz_check(const pt_npz *npz, bool needed_only, pt_error *error)
{
    for (int i = 0; i < npz->count; i++) {
        const npz_member *member = &npz->members[i];
        if (member->failure.status != PT_OK && (member->is_needed || !needed_only)) {
            *error = member->failure;
            return error->status;
        }
    }
    return PT_OK;
}
