/* What --help and --version print. */
#ifndef PT_CLI_HELP_H
#define PT_CLI_HELP_H

#include <stdio.h>

#define PT_PURPOSE "Pose and animate a rigged character in a terminal, and render it with no GPU"
#define PT_ABOUT_FILES                                                                                   \
    "FILE can be glTF 2.0, VRM, FBX, Collada, BVH, MD5, OBJ, fbx-extract's input.txt, a .posetty\n"      \
    "document, a motion array (.npy, .npz, .pkl, .pt), or a built-in model: @mannequin (the default),\n" \
    "@box, @rod, @ball or @chair. It can be a pipe, and - reads standard input.\n"

void pt_help_print(FILE *stream);
void pt_version_print(FILE *stream);

#endif
