/* `posetty doctor`: what the terminal can do, and how to get a better picture. */
#ifndef PT_CLI_DOCTOR_H
#define PT_CLI_DOCTOR_H

#include <stdio.h>

#include "term/graphics_mode.h"

/* Asks the terminal, if there is one, and prints the findings. */
void pt_doctor(const pt_gfx_options *wanted, FILE *stream);

#endif
