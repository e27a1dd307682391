/* The names of numbered frames, as in "dir/%04d.png". Any other % stands for itself. */
#ifndef PT_OUTPUT_FRAME_PATH_H
#define PT_OUTPUT_FRAME_PATH_H

#include "base/buffer.h"

/* How many placeholders for a number the pattern has: "%d", "%4d" or "%04d". */
int pt_frame_path_placeholder_count(const char *pattern);

/* Appends the pattern with the number, padded with zeros, for each placeholder. */
void pt_frame_path_format(const char *pattern, int frame, pt_buffer *path);

/* The length of the folders that all frames share, with the last slash. */
int pt_frame_path_folder_length(const char *pattern);

/* The frame whose path is this name, or starts with it as a folder; -1 if there is none. */
int pt_frame_path_number(const char *pattern, const char *name);

/* Where the last number of the file's name starts; the path's end if it has none. */
const char *pt_frame_path_last_number(const char *path);

/* Whether two paths differ only in the last number of the file's name. */
bool pt_frame_paths_differ_only_in_number(const char *a, const char *b);

#endif
