#include "formats/mannequin.h"

/* The assembler reads the file in no time, where a compiler takes seconds over an array of this size. */
__asm__(".pushsection .rodata\n"
        ".global pt_mannequin_bytes, pt_mannequin_size\n"
        ".balign 16\n"
        "pt_mannequin_bytes: .incbin \"assets/mannequin.glb\"\n"
        "1: .balign 4\n"
        "pt_mannequin_size: .long 1b - pt_mannequin_bytes\n"
        ".popsection\n");
