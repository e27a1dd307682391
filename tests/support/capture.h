/* A generated walk with the flaws of motion capture, and measurements of a motion by evaluating it. The
 * benchmark of clean-up uses these too. */
#ifndef CAPTURE_H
#define CAPTURE_H

#include "editor/editor.h"

typedef struct capture_style {
    float seconds, fps;
    float noise; /* degrees: how far each rotation is off about each axis, at most, on each frame */
    float sway;  /* degrees: slow changes above the legs, which never repeat */
    float slip;  /* the share by which the hips outrun the feet */
    uint64_t seed;
} capture_style;

/* Gives the editor's humanoid a current action that walks along +Z, with a key for every joint on every
 * frame. */
pt_status capture_walk(pt_editor *editor, const capture_style *style, pt_error *error);

/* Where the first object's bones are on each frame of its action. */
typedef struct motion_trace {
    pt_vec3 *heads;
    int frame_count, bone_count;
    double fps;
    const pt_armature *armature; /* a reference */
} motion_trace;

/* The caller releases the trace, also on failure. */
pt_status trace_record(motion_trace *trace, const pt_document *document, double fps, pt_error *error);
void trace_release(motion_trace *trace);

static inline pt_vec3 trace_head(const motion_trace *trace, int frame, int bone)
{
    return trace->heads[frame * trace->bone_count + bone];
}

/* The furthest that a joint is apart in two traces, from frame `first` to `last`. */
float trace_distance(const motion_trace *a, const motion_trace *b, int first, int last);

/* The root mean square of the joints' third differences. */
double trace_jerk(const motion_trace *trace);

/* For a motion that repeats with its travel: the joints' acceleration at the seam, as a multiple of the
 * largest within 0.1 s of the seam. */
double trace_seam_roughness(const motion_trace *trace);

/* How far the ankles move along the ground in `trace`, on the frames on which they are nearly still in
 * `standing`. `speed` is the limit of that, in world units a second, and `skipped` frames of `standing`
 * precede the trace. */
double trace_slide(const motion_trace *trace, const motion_trace *standing, int skipped, float speed);

#endif
