/* A joint keeps its place in its parent's space. Where several would do, as among fingers that never move, it
 * goes on from the last if it lies in line with that, and else branches from the first. */
#include "io/fbx_extract/infer_hierarchy.h"

#include "base/box.h"
#include "io/common/model_builder.h"

enum { SAMPLES = 24, DEEPEST = 256 };

static const float STILL = 2e-4F;  /* of the skeleton's size */
static const float IN_LINE = 0.6F; /* a cosine */

typedef struct guesser {
    const pt_transform *worlds;
    int joints, frames;
    const int *parents;
    float tolerance;
} guesser;

static pt_vec3 offset_in(const guesser *job, int frame, int parent, int joint)
{
    const pt_transform *worlds = job->worlds + (size_t)frame * (size_t)job->joints;
    return pt_transform_relative_to(&worlds[parent], &worlds[joint]).translation;
}

static float wandering(const guesser *job, int parent, int joint)
{
    const pt_vec3 first = offset_in(job, job->frames - 1, parent, joint);
    float farthest = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
        const int frame = (int)((int64_t)(job->frames - 1) * sample / SAMPLES);
        farthest = pt_maxf(
            farthest, pt_vec3_distance(offset_in(job, pt_max(frame, job->frames > 2), parent, joint), first));
    }
    return farthest;
}

static bool is_in_line(const guesser *job, int parent, int joint)
{
    const int above = job->parents[parent];
    const pt_vec3 head = job->worlds[parent].translation;
    return above != PT_NO_BONE &&
           pt_vec3_dot(pt_vec3_normalize(pt_vec3_sub(head, job->worlds[above].translation)),
                       pt_vec3_normalize(pt_vec3_sub(job->worlds[joint].translation, head))) > IN_LINE;
}

/* Among the joint before it and that one's ancestors. */
static int choose_parent(const guesser *job, int joint)
{
    int best = joint - 1;
    float least = wandering(job, best, joint);
    if (least <= job->tolerance && is_in_line(job, best, joint)) {
        return best;
    }
    for (int above = job->parents[best], steps = 0; above != PT_NO_BONE && steps < DEEPEST;
         above = job->parents[above], steps++) {
        const float distance = wandering(job, above, joint);
        if (distance < least || distance <= job->tolerance) {
            best = above;
            least = distance;
        }
    }
    return best;
}

void pt_fbx_extract_infer_hierarchy(const pt_transform *worlds, int joints, int frames, int *parents)
{
    pt_box box = PT_BOX_EMPTY;
    for (int joint = 0; joint < joints; joint++) {
        pt_box_include(&box, worlds[joint].translation);
    }
    const guesser job = {worlds, joints, frames, parents, STILL * pt_box_longest_side(&box)};
    for (int joint = 0; joint < joints; joint++) {
        parents[joint] = joint == 0 ? PT_NO_BONE : choose_parent(&job, joint);
    }
}
