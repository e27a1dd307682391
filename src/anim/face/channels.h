/* The channels of a face: its morphs and expressions, each of which can have a curve of its own. */
#ifndef PT_ANIM_FACE_CHANNELS_H
#define PT_ANIM_FACE_CHANNELS_H

#include "model/document.h"

typedef struct pt_face_channel {
    pt_property_path path; /* PT_MORPH or PT_EXPRESSION; its name is a link */
    float weight;          /* its own, which a key stores */
    float shown;           /* with what expressions, their overrides and the gaze do to it */
    bool is_keyed;         /* in the current action or its strips */
    bool is_edited;        /* it has an unkeyed edit */
} pt_face_channel;

/* A new block, which may be empty, of an object's expressions and then its morphs, each name once and in the
 * file's order. The weights are those in `animated`, which is the document at some time. An expression that
 * pt_expression_only_morph replaces is left out, unless it is keyed or edited. NULL if memory runs out. */
const pt_face_channel *pt_face_channels(const pt_document *animated, int object);

/* If a derived expression is only another name for one morph at full weight, that morph's name; else NULL. */
const char *pt_expression_only_morph(const pt_object *object, int expression);

/* A new block of the distinct face paths in a mix's strips, the action's own curves and the edits, as curves
 * with no keys. NULL if memory runs out. */
const pt_curve *pt_face_animated_paths(const pt_document *document, int object);

/* A new block of curves with one key at 0: the gaze, and each channel that is away from its value in `rest`.
 * It is empty for an object that has neither morphs, expressions nor eyes. NULL if memory runs out. */
const pt_curve *pt_face_capture(const pt_document *rest, const pt_document *animated, int object);

#endif
