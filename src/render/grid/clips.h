/* The clips that a figure compares. Each is a document with its own current action. */
#ifndef PT_RENDER_GRID_CLIPS_H
#define PT_RENDER_GRID_CLIPS_H

#include "model/document.h"

/* As a clip's time: a still shows the middle of the clip. */
#define PT_CLIP_MIDDLE (-1.0F)

typedef struct pt_figure_clip {
    const pt_document *document; /* link; may be NULL if the clip is not on the page that is drawn */
    const char *label;           /* link: its caption, unless the user gives one */
    const char *source_name;     /* link: of the file or folder that it came from */
    int source;                  /* the same for the consecutive clips of one file or folder */
    float time;                  /* of a still */
} pt_figure_clip;

/* Appends to a block of clips. The document is retained, and the texts are copied. */
pt_status pt_figure_clips_append(const pt_figure_clip **clips, const pt_figure_clip *clip, pt_error *error);

/* The text that a motion was generated from, or else its name. */
static inline const char *pt_action_label(const pt_action *action)
{
    return action->caption && *action->caption ? action->caption : action->name;
}

/* Appends a clip in which the first object plays this action. */
pt_status pt_figure_clips_append_action(const pt_figure_clip **clips, const pt_document *document, int action,
                                        float time, pt_error *error);

#endif
