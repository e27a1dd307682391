/* A whole file that is compressed by zlib or gzip, as joblib writes them. */
#ifndef PT_IO_ARRAYS_INFLATE_H
#define PT_IO_ARRAYS_INFLATE_H

#include "base/buffer.h"
#include "io/arrays/budget.h"

bool pt_inflate_recognise(const uint8_t *bytes, size_t size);

/* Unpacks up to `capacity` bytes from the start, and returns their count. */
size_t pt_inflate_head(const uint8_t *bytes, size_t size, uint8_t *head, size_t capacity);

/* Appends all that the bytes unpack to, and charges it to the budget. */
pt_status pt_inflate(const uint8_t *bytes, size_t size, pt_data_budget *budget, pt_buffer *unpacked,
                     pt_error *error);

#endif
