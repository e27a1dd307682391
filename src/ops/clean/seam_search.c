#include "ops/clean/seam_search.h"

#include "anim/sample.h"
#include "ops/clean/resampling.h"
#include "rig/limb.h"

enum { SEARCH_FPS = 30 }; /* of the first, coarse search */

/* Seconds. A long clip is cut only near its ends, which keeps the search linear. */
static const float LONGEST_TRIM = 15;
static const float LONGEST_SLACK = 2; /* around a length that was asked for */

static const float LENGTH_SLACK = 0.3F;
static const float MIN_SHARE = 0.45F; /* of the time and of the motion */

/* A difference in velocity counts as the distance that it makes in these seconds. */
static const float VELOCITY_SECONDS = 0.1F;

/* In sizes of the character. A seam costs the distance between its two poses, plus these: for trimming the
 * whole clip, for ending somewhere else, and for ending with another heading. */
static const float TRIM_COST = 0.015F;
static const float TRAVEL_COST = 0.005F;
static const float TURN_COST = 0.04F;
static const float LARGEST_CLIMB_COST = 0.04F;

/* The squared sine of half of the turn that has the full cost: 35 degrees. */
static const float FULL_TURN_COST_AT = 0.09F;

static const float MORPH_SIZE = 0.1F; /* how far a morph weight of 1 counts as moving a joint */
static const float SAME_POSE = 1e-3F;

static const float PARTIAL_FRAME_COST = 0.3F; /* as a share of the cost, for a last frame of no length */

/* One frame, as seams compare it. */
typedef struct frame_features {
    float time;
    pt_vec3 position; /* of the body */
    pt_quat heading;
    float *numbers; /* the pose relative to the body's position and heading, and then its velocity */
    float motion;   /* the distance that the joints have moved since the first frame */
} frame_features;

typedef struct searcher {
    pt_clip *clip;
    const pt_seam_request *request;
    int *joints; /* the nodes that are compared */
    int joint_count;
    int pose_width;    /* numbers in a pose */
    pt_quat from_rest; /* undoes the body's rotation at rest */
    pt_affine *world;
    float *nearby; /* room for one pose */
} searcher;

pt_quat pt_quat_heading(pt_quat rotation)
{
    return pt_quat_normalize((pt_quat){0, rotation.y, 0, rotation.w});
}

static bool is_compared_morph(const pt_clip *clip, int curve)
{
    return pt_curve_has_weights(&clip->curves[curve]) && pt_clip_selects(clip, curve);
}

/* A root that stays behind is no part of the pose. Fingers and the like would outvote the limbs, and count
 * only if nothing else is chosen. */
static void choose_joints(searcher *job)
{
    const pt_clip *clip = job->clip;
    const pt_armature *armature = clip->object->armature;
    const int body = pt_armature_body(armature);
    for (int pass = 0; pass < 2 && job->joint_count == 0; pass++) {
        for (int bone = 0; bone < pt_count(armature->bones); bone++) {
            const bool is_carried = body == PT_NO_BONE || pt_armature_is_above(armature, body, bone);
            if (armature->bones[bone].is_joint && is_carried &&
                (pass > 0 || !pt_joint_is_detail(armature, bone)) &&
                (!clip->mask || pt_bone_mask_contains(clip->mask, armature, bone))) {
                job->joints[job->joint_count++] = pt_clip_node_of(bone);
            }
        }
    }
    job->pose_width = 3 * job->joint_count;
    for (int curve = 0; curve < pt_count(clip->curves); curve++) {
        job->pose_width += is_compared_morph(clip, curve) ? clip->curves[curve].width : 0;
    }
}

static bool open_searcher(searcher *job, pt_clip *clip, const pt_seam_request *request)
{
    *job = (searcher){.clip = clip,
                      .request = request,
                      .joints = pt_arena_allocate(&clip->arena, clip->node_count, sizeof(int)),
                      .world = pt_arena_allocate(&clip->arena, clip->node_count, sizeof(pt_affine))};
    if (!job->joints || !job->world) {
        return false;
    }
    choose_joints(job);
    const pt_affine placement = pt_affine_from_transform(&clip->object->placement);
    pt_affine rest = pt_armature_rest_of(clip->object->armature, pt_armature_body(clip->object->armature));
    rest = pt_affine_mul(&placement, &rest);
    job->from_rest = pt_quat_inverse(pt_affine_decompose(&rest).rotation);
    job->nearby = pt_arena_allocate(&clip->arena, job->pose_width + 1, sizeof *job->nearby);
    return job->nearby != NULL;
}

/* The pose at any time, in sizes of the character, relative to the body's position and heading at `frame`. */
static void read_pose(const searcher *job, float time, const frame_features *frame, float *numbers)
{
    const pt_clip *clip = job->clip;
    pt_clip_pose(clip, clip->curves, time, job->world);
    for (int i = 0; i < job->joint_count; i++, numbers += 3) {
        const int node = job->joints[i];
        const pt_vec3 tail = pt_affine_point(&job->world[node], pt_clip_bone(clip, node)->tail);
        const pt_vec3 relative =
            pt_quat_rotate(pt_quat_inverse(frame->heading), pt_vec3_sub(tail, frame->position));
        const pt_vec3 scaled = pt_vec3_scale(relative, 1 / clip->size);
        memcpy(numbers, &scaled, sizeof scaled);
    }
    for (int curve = 0; curve < pt_count(clip->curves); curve++) {
        if (is_compared_morph(clip, curve)) {
            pt_curve_sample(&clip->curves[curve], time, numbers);
            for (int i = 0; i < clip->curves[curve].width; i++) {
                *numbers++ *= MORPH_SIZE;
            }
        }
    }
}

static bool read_features(const searcher *job, float time, frame_features *frame)
{
    pt_clip *clip = job->clip;
    const pt_affine body = pt_clip_world(clip, clip->curves, pt_clip_body(clip), time);
    *frame = (frame_features){
        .time = time,
        .position = body.origin,
        .heading = pt_quat_heading(pt_quat_mul(pt_affine_decompose(&body).rotation, job->from_rest)),
        .numbers = pt_arena_allocate(&clip->arena, 2 * job->pose_width + 1, sizeof(float)),
    };
    if (!frame->numbers) {
        return false;
    }
    const float before = pt_maxf(time - 1.0F / SEARCH_FPS, job->request->range.first);
    const float after = pt_minf(time + 1.0F / SEARCH_FPS, job->request->range.last);
    float *velocity = frame->numbers + job->pose_width;
    read_pose(job, time, frame, frame->numbers);
    read_pose(job, before, frame, job->nearby);
    read_pose(job, after, frame, velocity);
    for (int i = 0; i < job->pose_width; i++) {
        velocity[i] = (velocity[i] - job->nearby[i]) * VELOCITY_SECONDS / (after - before);
    }
    return true;
}

/* The features of every `stride`th frame from `first`, and of `last`. */
typedef struct feature_list {
    frame_features *frames;
    int count;
} feature_list;

static bool list_features(const searcher *job, const float *times, int count, int stride, feature_list *list)
{
    list->count = pt_divide_up(count - 1, stride) + 1;
    list->frames = pt_arena_allocate(&job->clip->arena, list->count, sizeof *list->frames);
    for (int i = 0; list->frames && i < list->count; i++) {
        frame_features *frame = &list->frames[i];
        if (!read_features(job, times[pt_min(i * stride, count - 1)], frame)) {
            return false;
        }
        if (i > 0) {
            frame->motion =
                frame[-1].motion + pt_values_distance(frame->numbers, frame[-1].numbers, job->pose_width);
        }
    }
    return list->frames != NULL;
}

static float seam_cost(const searcher *job, const frame_features *start, const frame_features *end)
{
    const pt_time_range range = job->request->range;
    const float mismatch = pt_values_distance(start->numbers, end->numbers, 2 * job->pose_width) /
                           sqrtf((float)pt_max(job->joint_count, 1));
    const pt_vec3 moved = pt_vec3_scale(pt_vec3_sub(end->position, start->position), 1 / job->clip->size);
    const float half_turn_sine = fabsf(pt_quat_mul(end->heading, pt_quat_inverse(start->heading)).y);
    const float length = end->time - start->time;
    const float wanted = job->request->length > 0 ? job->request->length : range.last - range.first;
    return mismatch + TRIM_COST * fabsf(length / wanted - 1) + pt_minf(fabsf(moved.y), LARGEST_CLIMB_COST) +
           TRAVEL_COST * pt_minf(4 * pt_vec3_length(moved), 1) +
           TURN_COST * pt_minf(half_turn_sine * half_turn_sine / FULL_TURN_COST_AT, 1);
}

/* The bounds on a loop: its length in seconds, and the motion in it. */
typedef struct loop_limits {
    float shortest, longest;
    float least_motion;
    float longest_trim; /* seconds at each end */
} loop_limits;

static loop_limits limits_of(const pt_seam_request *request, float all_motion)
{
    const float whole = request->range.last - request->range.first;
    if (request->length == 0) {
        return (loop_limits){pt_maxf(MIN_SHARE * whole, PT_SHORTEST_LOOP), whole, MIN_SHARE * all_motion,
                             LONGEST_TRIM};
    }
    const float slack = pt_minf(LENGTH_SLACK * request->length, LONGEST_SLACK);
    const float shortest = pt_maxf(request->length - slack, PT_SHORTEST_LOOP);
    return (loop_limits){shortest, request->length + slack, 0.75F * all_motion * request->length / whole,
                         whole};
}

/* Leaves *best as it is if no loop is within the limits. */
static void search_coarsely(const searcher *job, const feature_list *list, int best[2])
{
    const frame_features *frames = list->frames;
    const frame_features *last = &frames[list->count - 1];
    const loop_limits limits = limits_of(job->request, last->motion);
    float lowest = INFINITY;
    for (int start = 0, nearest = 0;
         start < list->count && frames[start].time <= frames[0].time + limits.longest_trim; start++) {
        const float earliest =
            pt_maxf(frames[start].time + limits.shortest, last->time - limits.longest_trim);
        while (nearest < list->count && frames[nearest].time < earliest - PT_KEY_TOLERANCE) {
            nearest++;
        }
        for (int end = nearest; end < list->count && frames[end].time - frames[start].time <= limits.longest;
             end++) {
            const bool moves = frames[end].motion - frames[start].motion >= limits.least_motion;
            const float cost = moves ? seam_cost(job, &frames[start], &frames[end]) : INFINITY;
            if (cost < lowest) {
                lowest = cost;
                best[0] = start;
                best[1] = end;
            }
        }
    }
}

/* The last frame of a GIF lasts as long as the others, so a loop that ends just after that frame stutters. */
static float partial_frame_factor(const searcher *job, float length)
{
    const double frames = (double)length * job->request->output_fps - 0.01;
    return 1 + PARTIAL_FRAME_COST * (float)(1 - (frames - floor(frames)));
}

/* Tries every frame within a stride of the coarse result. */
static bool search_finely(const searcher *job, const pt_clip_frames *frames, int stride, const int coarse[2],
                          pt_time_range *loop)
{
    feature_list near[2];
    for (int side = 0; side < 2; side++) {
        const int first = pt_max((coarse[side] - 1) * stride, 0);
        const int last = pt_min((coarse[side] + 1) * stride, frames->count - 1);
        if (!list_features(job, frames->times + first, last - first + 1, 1, &near[side])) {
            return false;
        }
    }
    float lowest = INFINITY;
    for (const frame_features *start = near[0].frames; start < near[0].frames + near[0].count; start++) {
        for (const frame_features *end = near[1].frames; end < near[1].frames + near[1].count; end++) {
            const float length = end->time - start->time;
            const float cost = seam_cost(job, start, end) * partial_frame_factor(job, length);
            if (length >= PT_SHORTEST_LOOP - PT_KEY_TOLERANCE && cost < lowest) {
                lowest = cost;
                *loop = (pt_time_range){start->time, end->time};
            }
        }
    }
    return true;
}

bool pt_seam_find(pt_clip *clip, const pt_seam_request *request, pt_time_range *loop)
{
    searcher job;
    pt_clip_frames frames;
    feature_list list;
    *loop = request->range;
    if (!open_searcher(&job, clip, request) ||
        !pt_clip_list_frames(clip, request->range, clip->fps, &frames)) {
        return false;
    }
    const float rate = (float)(frames.count - 1) / (loop->last - loop->first);
    const int stride = pt_max((int)(rate / SEARCH_FPS + 0.5F), 1);
    if (!list_features(&job, frames.times, frames.count, stride, &list)) {
        return false;
    }
    const float gap =
        pt_values_distance(list.frames[0].numbers, list.frames[list.count - 1].numbers, job.pose_width);
    if (request->length == 0 && gap <= SAME_POSE * sqrtf((float)pt_max(job.joint_count, 1))) {
        return true;
    }
    int coarse[2] = {0, list.count - 1};
    search_coarsely(&job, &list, coarse);
    return search_finely(&job, &frames, stride, coarse, loop);
}
