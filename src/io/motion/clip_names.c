#include "io/motion/clip_names.h"

#include <stdio.h>

enum { MAX_LISTED = 4, MAX_NAME_BYTES = 60 };

void pt_clip_names_add(pt_clip_names *list, const char *name)
{
    char *end = list->text + list->listed_length;
    const size_t room = sizeof list->text - (size_t)list->listed_length;
    if (list->count < MAX_LISTED) {
        list->listed_length +=
            snprintf(end, room, "%s%.*s", list->count > 0 ? ", " : "", MAX_NAME_BYTES, name);
    } else {
        snprintf(end, room, " and %d more", list->count + 1 - MAX_LISTED);
    }
    list->count++;
}
