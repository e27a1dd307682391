/* The types of an array's elements, which numpy calls dtypes. */
#ifndef PT_IO_ARRAYS_ELEMENT_H
#define PT_IO_ARRAYS_ELEMENT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

typedef enum pt_element_kind {
    PT_ELEMENT_FLOAT,
    PT_ELEMENT_BFLOAT16, /* the upper half of a float */
    PT_ELEMENT_SIGNED,
    PT_ELEMENT_UNSIGNED, /* also a boolean */
    PT_ELEMENT_BYTES,    /* a string, padded with zeros */
    PT_ELEMENT_UTF32,    /* a string, padded with zeros */
    PT_ELEMENT_OBJECT,   /* pickled */
} pt_element_kind;

typedef struct pt_element_type {
    pt_element_kind kind;
    int size; /* bytes */
    bool is_big_endian;
} pt_element_type;

/* Reads numpy's name for a type, such as "<f4" or "U12". */
pt_status pt_element_type_parse(const char *name, pt_element_type *type, pt_error *error);

bool pt_element_is_number(pt_element_type type);
double pt_element_number(pt_element_type type, const uint8_t *bytes);

#endif
