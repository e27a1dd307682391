/* Making the nodes of a tree, by the rules at the top of data.h. */
#ifndef PT_IO_ARRAYS_DATA_BUILDER_H
#define PT_IO_ARRAYS_DATA_BUILDER_H

#include "io/arrays/data.h"
#include "io/arrays/layout.h"

/* A terminated copy in valid UTF-8. Other bytes are taken for Latin-1, and zeros at the end are dropped. NULL
 * leaves the cause in *error. */
char *pt_data_copy_text(const uint8_t *bytes, size_t size, pt_data_budget *budget, pt_error *error);

/* For numbers or strings. The layout is copied, and its storage is borrowed. */
pt_status pt_data_from_layout(const pt_array_layout *layout, pt_data_budget *budget, pt_data *data,
                              pt_error *error);

/* A list, or an array if the items make one. The items are copied. */
pt_status pt_data_from_items(const pt_data *items, int count, pt_data_budget *budget, pt_data *data,
                             pt_error *error);

#endif
