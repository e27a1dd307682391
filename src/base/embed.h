/* Files built into the program. The assembler includes a file instantly, where a compiler takes seconds over
 * an array. The object file must depend on the embedded file in tools/build.mk. */
#ifndef PT_BASE_EMBED_H
#define PT_BASE_EMBED_H

/* Defines `const uint8_t NAME_bytes[]` and `const uint32_t NAME_size`. */
#define PT_EMBED(name, path)                                             \
    __asm__(".pushsection .rodata\n"                                     \
            ".global " #name "_bytes, " #name "_size\n"                  \
            ".hidden " #name "_bytes, " #name "_size\n"                  \
            ".balign 16\n" #name "_bytes: .incbin \"" path "\"\n"        \
            "1: .balign 4\n" #name "_size: .long 1b - " #name "_bytes\n" \
            ".popsection\n")

#endif
