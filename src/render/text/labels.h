/* The text on a picture: a caption in a band above the scene, and a frame counter in a corner. */
#ifndef PT_RENDER_TEXT_LABELS_H
#define PT_RENDER_TEXT_LABELS_H

#include "model/document.h"
#include "render/text/typesetter.h"

/* The font, colour, size and width for a caption on a picture with these settings. Borrows the font. */
pt_text_style pt_caption_style(const pt_document *document, const pt_render_settings *settings);

/* The document's caption, or else the text of the first object's action. NULL if there is none, or if the
 * settings hide captions. */
const char *pt_caption_of(const pt_document *document, const pt_render_settings *settings);

/* Warns of what a reader would miss in a text that has been measured. */
void pt_caption_warn(const char *text, const pt_text_extent *extent, const pt_reporter *warnings);

/* Borrows from a document. A zeroed plan draws nothing. */
typedef struct pt_labels {
    int picture_height;  /* that the sizes are for; they scale with a picture of another height */
    const char *caption; /* or NULL */
    pt_text_style style;
    pt_text_extent extent; /* of the caption; it has no lines if the picture is too small */
    int band_height;
    pt_counter counter;
    pt_text_style counter_style;
} pt_labels;

pt_status pt_labels_plan(pt_labels *labels, const pt_document *document, const pt_render_settings *settings,
                         pt_error *error);

void pt_labels_warn(const pt_labels *labels, const pt_reporter *warnings);

/* The rows that the caption takes from the top of a picture. */
int pt_labels_band_height(const pt_labels *labels, int picture_height);

/* Makes `picture` of the caption's band above the scene. */
pt_status pt_labels_draw_caption(const pt_labels *labels, const pt_picture *scene, int picture_height,
                                 pt_typesetter *typesetter, pt_picture *picture, pt_error *error);

typedef struct pt_counter_text {
    char text[64];
} pt_counter_text;

pt_counter_text pt_counter_format(pt_counter counter, double seconds, double fps);

pt_status pt_labels_draw_counter(const pt_labels *labels, double seconds, double fps,
                                 pt_typesetter *typesetter, pt_picture *picture, pt_error *error);

#endif
