/* The result is the mean, over every level from 0 to 1, of the solution for the goals whose influence is
 * above that level. It takes one solve for each distinct influence. */
#include "ik/influence.h"

typedef struct influence_blend {
    pt_skeleton *skeleton;
    pt_ik_rig rig;
    const pt_ik_goal *goals;
    const float *influences;
    int count;
    pt_ik_goal *chosen;
    pt_transform *start, *mean;
    pt_arena scratch; /* for pt_ik_solve */
} influence_blend;

/* Solves for the goals whose influence is above a level, from the starting pose. *next_level gets the lowest
 * of their influences. */
static bool solve_above(influence_blend *job, float level, float *next_level)
{
    pt_ik_request request = {.goals = job->chosen};
    *next_level = 1;
    for (int i = 0; i < job->count; i++) {
        if (job->influences[i] > level) {
            job->chosen[request.goal_count++] = job->goals[i];
            *next_level = pt_minf(job->influences[i], *next_level);
        }
    }
    pt_skeleton_restore(job->skeleton, job->start);
    pt_ik_result result;
    return request.goal_count == 0 || pt_ik_solve(job->skeleton, job->rig, &request, &job->scratch, &result);
}

static bool blend(influence_blend *job)
{
    const pt_transform *locals = job->skeleton->locals;
    float level = 0;
    while (level < 1) {
        float next = 0;
        if (!solve_above(job, level, &next)) {
            return false;
        }
        for (int bone = 0; bone < pt_count(job->rig.joints); bone++) {
            const bool copies = level == 0 || pt_transform_equal(&job->mean[bone], &locals[bone]);
            job->mean[bone] =
                copies ? locals[bone]
                       : pt_transform_blend(&job->mean[bone], &locals[bone], (next - level) / next);
        }
        level = next;
    }
    pt_skeleton_restore(job->skeleton, job->mean);
    return true;
}

bool pt_ik_solve_with_influences(pt_skeleton *skeleton, pt_ik_rig rig, const pt_ik_goal *goals,
                                 const float *influences, int count)
{
    pt_arena arena = {0};
    influence_blend job = {
        .skeleton = skeleton,
        .rig = rig,
        .goals = goals,
        .influences = influences,
        .count = count,
        .chosen = pt_arena_allocate(&arena, count, sizeof(pt_ik_goal)),
        .start = pt_skeleton_copy_locals(skeleton, &arena),
        .mean = pt_arena_allocate(&arena, pt_count(rig.joints), sizeof(pt_transform)),
    };
    const bool good = job.chosen && job.start && job.mean && blend(&job);
    pt_arena_release(&job.scratch);
    pt_arena_release(&arena);
    return good;
}
