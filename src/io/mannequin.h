/* assets/mannequin.glb, built into the program. */
#ifndef PT_MANNEQUIN_H
#define PT_MANNEQUIN_H

#include <stdint.h>

extern const uint8_t pt_mannequin_bytes[];
extern const uint32_t pt_mannequin_size;

#endif
