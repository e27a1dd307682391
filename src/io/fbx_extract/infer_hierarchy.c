/* A joint keeps its position in its parent's space. Where several parents would fit, as among fingers that
 * never move, a joint continues the previous joint if it is in line with it, and otherwise branches from the
 * highest. */
#include "io/fbx_extract/infer_hierarchy.h"

#include "base/box.h"
#include "io/common/model_builder.h"

enum { SAMPLES = 24, MAX_DEPTH = 256 };

static const float MAX_DRIFT = 2e-4F;         /* as a fraction of the skeleton's size */
static const float MIN_IN_LINE_COSINE = 0.6F; /* between a bone and the next */

typedef struct parent_search {
    const pt_transform *worlds;
    int joints, frames;
    const int *parents;
    float tolerance;
} parent_search;

static pt_vec3 offset_in(const parent_search *search, int frame, int parent, int joint)
{
    const pt_transform *worlds = search->worlds + (size_t)frame * (size_t)search->joints;
    return pt_transform_relative_to(&worlds[parent], &worlds[joint]).translation;
}

static float offset_drift(const parent_search *search, int parent, int joint)
{
    const pt_vec3 first = offset_in(search, search->frames - 1, parent, joint);
    float farthest = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
        const int frame = (int)((int64_t)(search->frames - 1) * sample / SAMPLES);
        farthest = pt_maxf(
            farthest,
            pt_vec3_distance(offset_in(search, pt_max(frame, search->frames > 2), parent, joint), first));
    }
    return farthest;
}

static bool is_in_line(const parent_search *search, int parent, int joint)
{
    const int above = search->parents[parent];
    const pt_vec3 head = search->worlds[parent].translation;
    return above != PT_NO_BONE &&
           pt_vec3_dot(pt_vec3_normalize(pt_vec3_sub(head, search->worlds[above].translation)),
                       pt_vec3_normalize(pt_vec3_sub(search->worlds[joint].translation, head))) >
               MIN_IN_LINE_COSINE;
}

/* Chooses among the previous joint and its ancestors. */
static int choose_parent(const parent_search *search, int joint)
{
    int best = joint - 1;
    float min_drift = offset_drift(search, best, joint);
    if (min_drift <= search->tolerance && is_in_line(search, best, joint)) {
        return best;
    }
    for (int above = search->parents[best], steps = 0; above != PT_NO_BONE && steps < MAX_DEPTH;
         above = search->parents[above], steps++) {
        const float distance = offset_drift(search, above, joint);
        if (distance < min_drift || distance <= search->tolerance) {
            best = above;
            min_drift = distance;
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
    const parent_search search = {worlds, joints, frames, parents, MAX_DRIFT * pt_box_longest_side(&box)};
    for (int joint = 0; joint < joints; joint++) {
        parents[joint] = joint == 0 ? PT_NO_BONE : choose_parent(&search, joint);
    }
}
