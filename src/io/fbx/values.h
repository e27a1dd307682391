/* The values of records, in either syntax: one at a time, or as arrays. */
#ifndef PT_IO_FBX_VALUES_H
#define PT_IO_FBX_VALUES_H

#include "io/fbx/file.h"

pt_fbx_value pt_fbx_next_value(pt_fbx_file *file, pt_fbx_values *values);

/* The first value of a record's child. */
pt_fbx_value pt_fbx_field(pt_fbx_file *file, const pt_fbx_record *record, const char *name);

typedef struct pt_fbx_floats {
    const float *values;
    int count;
} pt_fbx_floats;

typedef struct pt_fbx_ints {
    const int *values;
    int count;
} pt_fbx_ints;

typedef struct pt_fbx_longs {
    const int64_t *values;
    int count;
} pt_fbx_longs;

/* Each reads a record's array, or its list of numbers, into the arena. */
pt_fbx_floats pt_fbx_read_floats(pt_fbx_file *file, const pt_fbx_record *record, pt_arena *arena);
pt_fbx_ints pt_fbx_read_ints(pt_fbx_file *file, const pt_fbx_record *record, pt_arena *arena);
pt_fbx_longs pt_fbx_read_longs(pt_fbx_file *file, const pt_fbx_record *record, pt_arena *arena);

/* Appends the bytes of an embedded file. False if an ASCII file's text is not base64. */
bool pt_fbx_read_bytes(pt_fbx_file *file, const pt_fbx_record *record, pt_buffer *bytes);

#endif
