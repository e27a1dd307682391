#include "image/jpeg_coefficients.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>

#include <jerror.h>

/* Stands in for a virtual array of blocks. Its memory is libjpeg's, except for each row of values. */
typedef struct pt_coefficient_array {
    struct pt_coefficient_array *next;
    JDIMENSION columns, rows;
    uint64_t *masks;    /* one a block: which coefficients are not zero */
    JCOEF **values;     /* for each row: those coefficients. NULL if the store keeps none */
    JBLOCKARRAY window; /* the rows that were last asked for */
    JDIMENSION first_row, changed_rows;
} pt_coefficient_array;

static void *allocate_zeroed(j_common_ptr jpeg, int pool, size_t size)
{
    return memset(jpeg->mem->alloc_large(jpeg, pool, size), 0, size);
}

static jvirt_barray_ptr request_array(j_common_ptr jpeg, int pool, boolean zeroed, JDIMENSION columns,
                                      JDIMENSION rows, JDIMENSION max_rows_at_once)
{
    (void)zeroed;
    pt_jpeg_coefficients *store = jpeg->client_data;
    pt_coefficient_array *array = jpeg->mem->alloc_small(jpeg, pool, sizeof *array);
    *array = (pt_coefficient_array){.next = store->arrays, .columns = columns, .rows = rows};
    array->masks = allocate_zeroed(jpeg, pool, (size_t)columns * rows * sizeof *array->masks);
    array->values = store->keeps_values ? allocate_zeroed(jpeg, pool, rows * sizeof *array->values) : NULL;
    array->window = jpeg->mem->alloc_barray(jpeg, pool, columns, max_rows_at_once);
    store->arrays = array;
    return (jvirt_barray_ptr)array;
}

static uint64_t mask_of(const JCOEF *block)
{
    enum { AT_ONCE = sizeof(uint64_t) / sizeof(JCOEF) };
    uint64_t mask = 0;
    for (int first = 0; first < DCTSIZE2; first += AT_ONCE) {
        uint64_t any = 0;
        memcpy(&any, block + first, sizeof any);
        for (int i = first; any && i < first + AT_ONCE; i++) {
            mask |= (uint64_t)(block[i] != 0) << i;
        }
    }
    return mask;
}

static void pack_row(j_common_ptr jpeg, const pt_coefficient_array *array, JDIMENSION row, JBLOCKROW blocks)
{
    uint64_t *masks = array->masks + (size_t)row * array->columns;
    size_t count = 0;
    for (JDIMENSION column = 0; column < array->columns; column++) {
        masks[column] = mask_of(blocks[column]);
        count += (size_t)__builtin_popcountll(masks[column]);
    }
    if (!array->values || count == 0) {
        return;
    }
    JCOEF *value = realloc(array->values[row], count * sizeof *value);
    if (!value) {
        ERREXIT1(jpeg, JERR_OUT_OF_MEMORY, 0);
        return;
    }
    array->values[row] = value;
    for (JDIMENSION column = 0; column < array->columns; column++) {
        for (uint64_t mask = masks[column]; mask; mask &= mask - 1) {
            *value++ = blocks[column][__builtin_ctzll(mask)];
        }
    }
}

static void unpack_row(const pt_coefficient_array *array, JDIMENSION row, JBLOCKROW blocks)
{
    const uint64_t *masks = array->masks + (size_t)row * array->columns;
    const JCOEF *value = array->values ? array->values[row] : NULL;
    memset(blocks, 0, array->columns * sizeof(JBLOCK));
    for (JDIMENSION column = 0; column < array->columns; column++) {
        for (uint64_t mask = masks[column]; mask; mask &= mask - 1) {
            blocks[column][__builtin_ctzll(mask)] = (JCOEF)(value ? *value++ : 1);
        }
    }
}

static JBLOCKARRAY access_array(j_common_ptr jpeg, jvirt_barray_ptr handle, JDIMENSION first_row,
                                JDIMENSION row_count, boolean writable)
{
    pt_coefficient_array *array = (pt_coefficient_array *)handle;
    if (first_row + row_count > array->rows) {
        ERREXIT(jpeg, JERR_BAD_VIRTUAL_ACCESS);
    }
    for (JDIMENSION row = 0; row < array->changed_rows; row++) {
        pack_row(jpeg, array, array->first_row + row, array->window[row]);
    }
    array->first_row = first_row;
    array->changed_rows = writable ? row_count : 0;
    for (JDIMENSION row = 0; row < row_count; row++) {
        unpack_row(array, first_row + row, array->window[row]);
    }
    return array->window;
}

void pt_jpeg_coefficients_install(struct jpeg_decompress_struct *jpeg)
{
    jpeg->mem->request_virt_barray = request_array;
    jpeg->mem->access_virt_barray = access_array;
}

void pt_jpeg_coefficients_release(pt_jpeg_coefficients *store)
{
    for (; store->arrays; store->arrays = store->arrays->next) {
        for (JDIMENSION row = 0; store->arrays->values && row < store->arrays->rows; row++) {
            free(store->arrays->values[row]);
        }
    }
}
