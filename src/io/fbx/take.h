/* A take: the properties of objects that it keys, and their values at any time through all its layers.
 * Version 7 has a stack of layers with a curve node for each property; version 6 has channels under Takes. */
#ifndef PT_IO_FBX_TAKE_H
#define PT_IO_FBX_TAKE_H

#include "io/fbx/bake.h"
#include "io/fbx/transform.h"

/* The curves of one property in one layer. An object's tracks are listed from the highest layer. */
typedef struct pt_fbx_track {
    pt_token property;
    const struct pt_fbx_layer *layer;
    const pt_fbx_record *records[3]; /* of each component's curve, or NULL */
    float defaults[3];               /* NaN where the layer leaves the component alone */
    pt_fbx_curve *curves;            /* one for each component; NULL until they are loaded */
    struct pt_fbx_track *next;
} pt_fbx_track;

typedef struct pt_fbx_take {
    const pt_fbx_scene *scene;
    pt_arena *arena;
    pt_token name;
    double ticks_per_second;
    double start, stop;    /* seconds; the stop is not after the start if the file gives no range */
    pt_fbx_track **tracks; /* for each of the scene's objects: the list of its tracks */
} pt_fbx_take;

/* An iterator over a scene's takes, made by pt_fbx_iterate_takes. */
typedef struct pt_fbx_take_iterator {
    const pt_fbx_scene *scene;
    int object;                  /* the next object that may be a stack */
    const pt_fbx_record *record; /* the next record that may be a take of version 6 */
    double ticks_per_second;
} pt_fbx_take_iterator;

pt_fbx_take_iterator pt_fbx_iterate_takes(const pt_fbx_scene *scene);

/* Resets the arena and reads the next take into it. False at the end, and on failure. */
bool pt_fbx_next_take(pt_fbx_take_iterator *takes, pt_arena *arena, pt_fbx_take *take);

/* The duration of a frame in seconds, from the file's frame rate. */
double pt_fbx_frame_time(const pt_fbx_scene *scene);

/* What a property stands for, which decides how its layers combine. */
typedef enum pt_fbx_quantity { PT_FBX_PLAIN, PT_FBX_ROTATION, PT_FBX_SCALE } pt_fbx_quantity;

typedef enum pt_fbx_blend_mode {
    PT_FBX_ADDITIVE,
    PT_FBX_OVERRIDE,
    PT_FBX_PASS_THROUGH,
    PT_FBX_BLEND_COUNT
} pt_fbx_blend_mode;

typedef struct pt_fbx_layer {
    bool is_base;
    pt_fbx_blend_mode blend;
    bool composes_rotations, multiplies_scales; /* if false, the layer blends them as plain numbers */
    pt_fbx_curve weight;                        /* percent */
} pt_fbx_layer;

/* One property of one object in one take. */
typedef struct pt_fbx_channel {
    pt_vec3 saved; /* the value below the lowest layer; a single number is in x */
    pt_fbx_quantity quantity;
    int rotation_order;
    const pt_fbx_track **tracks; /* from the lowest layer */
    int track_count;
} pt_fbx_channel;

/* take_channel.c: loads the tracks and curves of a channel whose other fields are set. */
void pt_fbx_channel_load(const pt_fbx_take *take, const pt_fbx_object *object, pt_token property,
                         pt_fbx_channel *channel);

pt_vec3 pt_fbx_channel_sample(const pt_fbx_channel *channel, double time);
void pt_fbx_channel_add_knots(const pt_fbx_channel *channel, pt_fbx_baker *baker);

#endif
