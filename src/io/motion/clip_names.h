/* The names of several clips or arrays, for one warning about them all. */
#ifndef PT_IO_MOTION_CLIP_NAMES_H
#define PT_IO_MOTION_CLIP_NAMES_H

typedef struct pt_clip_names {
    int count;
    int listed_length; /* of `text`, without the number of further names */
    char text[300];    /* as in "a, b, c, d and 12 more" */
} pt_clip_names;

/* A list starts zeroed. */
void pt_clip_names_add(pt_clip_names *list, const char *name);

#endif
