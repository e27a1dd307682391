/* assets/mannequin.glb, built into the program. */
#ifndef PT_IO_BUILTIN_MANNEQUIN_H
#define PT_IO_BUILTIN_MANNEQUIN_H

#include <stdint.h>

extern const uint8_t pt_mannequin_bytes[];
extern const uint32_t pt_mannequin_size;

#endif
