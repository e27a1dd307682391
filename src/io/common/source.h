/* What the reader of every format is given: a file's bytes and the user's options. */
#ifndef PT_IO_COMMON_SOURCE_H
#define PT_IO_COMMON_SOURCE_H

#include "io/common/overwrite_guard.h"
#include "model/document.h"
#include "model/imported_model.h"

typedef enum pt_up_axis { PT_UP_AUTO, PT_UP_Y, PT_UP_Z } pt_up_axis;

#define PT_UP_AXIS_NAMES "auto|y|z"

/* Frames a second. */
#define PT_MIN_ARRAY_RATE 0.1
#define PT_MAX_ARRAY_RATE 1000.0

/* What a motion array does not say about itself. The texts are borrowed. */
typedef struct pt_array_options {
    double rate;          /* frames a second; 0 for the file's or the dataset's */
    const char *layout;   /* one of PT_LAYOUT_NAMES; NULL to go by the shape */
    const char *skeleton; /* the path of a file of joints' names and parents, or NULL */
    bool stays_bare;      /* the motion is not put on the mannequin: see pt_load_motion */
} pt_array_options;

/* All zeros are the defaults. */
typedef struct pt_load_options {
    pt_up_axis up;
    bool outside_buffers; /* lets a model read files outside its own folder */
    bool reads_pipes;     /* lets a path be "-" or a pipe, which may mean waiting without end */
    bool has_no_folder;   /* the source's bytes did not come from a folder, so every other file is outside */
    pt_array_options arrays;
    pt_reporter warnings;
    pt_overwrite_guard *guard; /* is told of each file that is read; may be NULL */
    const char *model_path;    /* of the model, while one of its sidecar files is the source; else NULL */
} pt_load_options;

/* A file's bytes, as a reader gets them. */
typedef struct pt_source {
    const char *path;
    const uint8_t *bytes;
    size_t size;
    const pt_load_options *options;
} pt_source;

/* A new block: the file's name without its folder and extension, made printable. NULL if memory runs out. */
char *pt_source_stem(const char *path);

/* Checks the model that a reader has filled, and makes it a document with one object, named after the file.
 */
pt_status pt_source_document(const pt_source *source, pt_model *model, const pt_document **document,
                             pt_error *error);

#endif
