/* Buffer views, accessors and animations of an export. A file with many clips has tens of thousands of them,
 * so they stay structs until their indices are final, and are printed once. They never become a JSON tree. */
#ifndef PT_IO_GLTF_WRITE_RECORDS_H
#define PT_IO_GLTF_WRITE_RECORDS_H

#include <cjson/cJSON.h>

#include "base/buffer.h"
#include "io/gltf/channel_path.h"
#include "model/action.h"

typedef struct pt_glb_view {
    size_t offset, size; /* in the binary chunk */
    int target;
    const cJSON *
        original; /* borrowed: has the name and extras of a source file's view that it replaces, or is NULL */
} pt_glb_view;

typedef struct pt_glb_accessor {
    int view; /* of a sparse accessor: the view of its values */
    int component_type, count, width;
    bool has_bounds;
    float min[4], max[4];
    bool is_sparse;
    int sparse_count, sparse_index_view;
    const cJSON *original; /* borrowed: the accessor of a source file that it replaces, or NULL */
} pt_glb_accessor;

typedef struct pt_glb_sampler {
    int input, output; /* accessors */
    pt_interpolation interpolation;
} pt_glb_sampler;

/* Each channel has a sampler of its own, at its own index. */
typedef struct pt_glb_channel {
    int node; /* or the camera, if there is a `lens` */
    pt_gltf_path path;
    const char *lens; /* NULL, or the path of a number within a camera, such as "perspective/yfov" */
    pt_glb_sampler sampler;
    const cJSON *original; /* borrowed: an entry of a source file's PT_GLTF_PLAYED_KEY, or NULL */
} pt_glb_channel;

typedef struct pt_glb_animation {
    const char *name;         /* link */
    const pt_action *action;  /* borrowed: the action that it stands for, or NULL */
    pt_glb_channel *channels; /* link */

    /* link, or NULL if the times are as in the source file: new keys for each channel that posetty does not
     * play. An input of -1 keeps the file's keys. */
    const pt_glb_sampler *retimed;

    bool has_baked_springs; /* its keys hold the motion of springs that the export has too */
} pt_glb_animation;

const char *pt_glb_interpolation_name(pt_interpolation interpolation);

/* Each function appends one JSON object, with the name and the extras of the record's `original`. An array of
 * indices maps the writer's numbering to the export's, and is NULL if the two are equal. */
void pt_glb_print_view(pt_buffer *json, const pt_glb_view *view);
void pt_glb_print_accessor(pt_buffer *json, const pt_glb_accessor *accessor, const int *view_indices);
void pt_glb_print_sampler(pt_buffer *json, const pt_glb_channel *channel, const int *accessor_indices);
void pt_glb_print_channel(pt_buffer *json, const pt_glb_channel *channel, int sampler,
                          const int *node_indices);

#endif
