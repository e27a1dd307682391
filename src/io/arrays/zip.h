/* A ZIP archive in memory, read through minizip. A member stays packed until its bytes are asked for. */
#ifndef PT_IO_ARRAYS_ZIP_H
#define PT_IO_ARRAYS_ZIP_H

#include <stdint.h>

#include "io/arrays/budget.h"

typedef struct pt_zip pt_zip;

typedef struct pt_zip_member {
    const char *name;
    size_t size; /* unpacked; the archive can hold that much */

    /* For the functions below. */
    pt_zip *zip;
    uint64_t directory_offset;
    const uint8_t *unpacked;
} pt_zip_member;

/* The archive borrows the bytes and the budget. Close it also on failure. */
pt_status pt_zip_open(const uint8_t *bytes, size_t size, pt_data_budget *budget, pt_zip **zip,
                      pt_error *error);
void pt_zip_close(pt_zip *zip);

/* Members are in the archive's order. */
int pt_zip_count(const pt_zip *zip);
pt_zip_member *pt_zip_member_at(const pt_zip *zip, int index);

/* NULL if there is no such member. */
pt_zip_member *pt_zip_find(const pt_zip *zip, const char *name);

/* Unpacks the first `count` bytes, at most the member's size. */
pt_status pt_zip_read_head(const pt_zip_member *member, uint8_t *bytes, size_t count, pt_error *error);

/* The whole member, with its checksum checked. It is unpacked once, and lasts as long as the budget. */
pt_status pt_zip_unpack(pt_zip_member *member, const uint8_t **bytes, pt_error *error);

#endif
