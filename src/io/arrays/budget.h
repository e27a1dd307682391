/* The memory for one file's tree. A few bytes of a file can ask for any amount, through compression, repeated
 * references or strides of zero, so all that a file unpacks to is charged to a budget that grows with its
 * size. That bounds the time too. */
#ifndef PT_IO_ARRAYS_BUDGET_H
#define PT_IO_ARRAYS_BUDGET_H

#include "base/arena.h"
#include "base/error.h"

typedef struct pt_data_budget {
    pt_arena arena;
    size_t limit; /* bytes */
    size_t spent;
} pt_data_budget;

pt_data_budget pt_data_budget_for_file(size_t file_size);
void pt_data_budget_release(pt_data_budget *budget);

/* Both fail if fewer than `size` bytes are left. */
pt_status pt_data_budget_check(const pt_data_budget *budget, size_t size, pt_error *error);
pt_status pt_data_budget_charge(pt_data_budget *budget, size_t size, pt_error *error);

/* Takes back a charge for memory that has been freed. */
void pt_data_budget_refund(pt_data_budget *budget, size_t size);

/* Zeroed memory that lasts as long as the budget. NULL leaves the cause in *error. */
void *pt_data_budget_allocate(pt_data_budget *budget, size_t size, pt_error *error);

#endif
