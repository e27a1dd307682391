#include "editor/keys/key_set.h"

static const pt_block_type ranges_type = {.element_size = sizeof(pt_time_range)};

static const pt_block_type key_set_type = PT_BLOCK_TYPE(
    pt_key_set, offsetof(pt_key_set, action), offsetof(pt_key_set, path.bone),
    offsetof(pt_key_set, path.constraint), offsetof(pt_key_set, path.name), offsetof(pt_key_set, ranges));

pt_time_range *pt_key_set_append(const pt_key_set **set, const pt_key_set *track, int range_count)
{
    const int count = pt_count(*set);
    pt_time_range *ranges = pt_block_create(&ranges_type, range_count);
    pt_key_set *grown = ranges ? pt_block_resize(*set, &key_set_type, count + 1) : NULL;
    if (!grown) {
        pt_block_release(ranges);
        return NULL;
    }
    grown[count] = (pt_key_set){track->action, track->kind, track->path, NULL};
    pt_block_retain_links(&key_set_type, &grown[count]);
    grown[count].ranges = ranges;
    *set = grown;
    return ranges;
}

const pt_time_range *pt_key_set_find(const pt_key_set *set, const pt_key_set *track, int *hint)
{
    for (int i = 0; i < pt_count(set); i++) {
        const int index = (*hint + i) % pt_count(set);
        const pt_key_set *entry = &set[index];
        if (entry->kind == track->kind && pt_paths_equal(entry->path, track->path) &&
            strcmp(entry->action, track->action) == 0) {
            *hint = index + 1;
            return entry->ranges;
        }
    }
    return NULL;
}

void pt_sheet_state_release(pt_sheet_state *state)
{
    pt_block_release(state->selected);
    pt_block_release(state->copied);
    pt_block_release(state->copied_from);
    *state = (pt_sheet_state){0};
}
