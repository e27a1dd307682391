/* The binary and the ASCII parser, and the tree builder that both use. */
#ifndef PT_IO_FBX_SYNTAX_H
#define PT_IO_FBX_SYNTAX_H

#include "io/fbx/file.h"

/* A tree that is being read. `links` has, for each depth, where the next record is linked in. */
typedef struct pt_fbx_tree_builder {
    pt_fbx_file *file;
    int depth;
    pt_fbx_record *parents[PT_FBX_MAX_DEPTH];
    const pt_fbx_record **links[PT_FBX_MAX_DEPTH];
} pt_fbx_tree_builder;

/* Appends a record at the current depth. NULL on failure. */
pt_fbx_record *pt_fbx_add_record(pt_fbx_tree_builder *builder, pt_token name, pt_fbx_values values);

/* Makes later records children of `record`, until the builder's depth is lowered again. */
void pt_fbx_enter_record(pt_fbx_tree_builder *builder, pt_fbx_record *record);

pt_fbx_value pt_fbx_real_value(double number);

bool pt_fbx_is_binary(const uint8_t *bytes, size_t size);

void pt_fbx_parse_binary(pt_fbx_tree_builder *builder);
void pt_fbx_parse_ascii(pt_fbx_tree_builder *builder);

pt_fbx_value pt_fbx_next_binary(pt_fbx_file *file, pt_fbx_values *values);
pt_fbx_value pt_fbx_next_ascii(pt_fbx_values *values);

/* The size in bytes of a number with this type letter; 0 if the letter is not a number's. */
int pt_fbx_number_size(char type);

pt_fbx_value pt_fbx_binary_number(const pt_fbx_file *file, char type, const uint8_t *bytes);

#endif
