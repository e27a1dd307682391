#include "io/arrays/budget.h"

#include <stdint.h>

#include "base/limits.h"
#include "base/memory_hints.h"

enum { MEGABYTE = 1000 * 1000, BASE_BYTES = 64 * MEGABYTE, BYTES_PER_FILE_BYTE = 50 };

pt_data_budget pt_data_budget_for_file(size_t file_size)
{
    const uint64_t most = 2 * (uint64_t)PT_MAX_FILE_BYTES;
    const uint64_t limit = BASE_BYTES + BYTES_PER_FILE_BYTE * (uint64_t)file_size;
    return (pt_data_budget){.limit = (size_t)(limit < most ? limit : most)};
}

void pt_data_budget_release(pt_data_budget *budget)
{
    pt_arena_release(&budget->arena);
}

pt_status pt_data_budget_check(const pt_data_budget *budget, size_t size, pt_error *error)
{
    if (size > budget->limit - budget->spent) {
        return pt_fail(error, PT_BAD_INPUT,
                       "it unpacks to more than %zu MB, the limit for a file of its size",
                       budget->limit / MEGABYTE);
    }
    return PT_OK;
}

pt_status pt_data_budget_charge(pt_data_budget *budget, size_t size, pt_error *error)
{
    const pt_status status = pt_data_budget_check(budget, size, error);
    if (status == PT_OK) {
        budget->spent += size;
    }
    return status;
}

void pt_data_budget_refund(pt_data_budget *budget, size_t size)
{
    budget->spent -= size;
}

void *pt_data_budget_allocate(pt_data_budget *budget, size_t size, pt_error *error)
{
    if (pt_data_budget_check(budget, size, error) != PT_OK ||
        pt_data_budget_charge(budget, pt_round_up_to_cache_line(size), error) != PT_OK) {
        return NULL;
    }
    void *memory = pt_arena_allocate_zeroed(&budget->arena, 1, size);
    if (!memory) {
        (void)pt_fail_memory(error);
    }
    return memory;
}
