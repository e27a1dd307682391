#include "image/jpeg_coefficient_masks.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include <jpeglib.h>

/* Stands in for a virtual array of blocks. Its memory is libjpeg's. */
typedef struct mask_array {
    uint64_t *masks; /* one a block: which coefficients are not zero */
    JDIMENSION columns;
    JBLOCKARRAY window; /* the rows that were last asked for */
    JDIMENSION first_row, row_count;
} mask_array;

static jvirt_barray_ptr request_array(j_common_ptr jpeg, int pool, boolean zeroed, JDIMENSION columns,
                                      JDIMENSION rows, JDIMENSION max_rows_at_once)
{
    (void)zeroed;
    const size_t size = (size_t)columns * rows * sizeof(uint64_t);
    mask_array *array = jpeg->mem->alloc_small(jpeg, pool, sizeof *array);
    *array = (mask_array){.columns = columns};
    array->masks = memset(jpeg->mem->alloc_large(jpeg, pool, size), 0, size);
    array->window = jpeg->mem->alloc_barray(jpeg, pool, columns, max_rows_at_once);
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

static void expand(uint64_t mask, JCOEF *block)
{
    memset(block, 0, sizeof(JBLOCK));
    for (; mask; mask &= mask - 1) {
        block[__builtin_ctzll(mask)] = 1;
    }
}

static JBLOCKARRAY access_array(j_common_ptr jpeg, jvirt_barray_ptr handle, JDIMENSION first_row,
                                JDIMENSION row_count, boolean writable)
{
    (void)jpeg;
    (void)writable;
    mask_array *array = (mask_array *)handle;
    uint64_t *mask = array->masks + (size_t)array->first_row * array->columns;
    for (JDIMENSION row = 0; row < array->row_count; row++) {
        for (JDIMENSION column = 0; column < array->columns; column++) {
            *mask++ = mask_of(array->window[row][column]);
        }
    }
    array->first_row = first_row;
    array->row_count = row_count;
    mask = array->masks + (size_t)first_row * array->columns;
    for (JDIMENSION row = 0; row < row_count; row++) {
        for (JDIMENSION column = 0; column < array->columns; column++) {
            expand(*mask++, array->window[row][column]);
        }
    }
    return array->window;
}

void pt_jpeg_keep_only_masks(struct jpeg_decompress_struct *jpeg)
{
    jpeg->mem->request_virt_barray = request_array;
    jpeg->mem->access_virt_barray = access_array;
}
