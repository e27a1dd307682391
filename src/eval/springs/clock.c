#include "eval/springs/clock.h"

#include "eval/cycle.h"

/* Seconds: how long springs go on after the actions' end, and at most. */
enum { SETTLING_SECONDS = 10, MAX_SECONDS = 3600 };

/* Both are looser than in eval/cycle.c, so that springs close every loop that a render repeats. The first is
 * a fraction of the skeleton's size, and the second a multiple of a frame's motion. */
static const float SAME_POSE = 5e-3F;
static const float SEAM_STEP = 2;

/* A fraction of the skeleton's size: the least that a body in its stride changes shape in a frame. */
static const float STRIDING = 1e-3F;

static const pt_block_type rewinds_type = {.element_size = sizeof(pt_affine)};

/* The first two frames of the motion and the last two. */
typedef enum loop_frame { FIRST, SECOND, LAST_BUT_ONE, LAST, LOOP_FRAMES } loop_frame;

typedef enum seam_kind {
    SEAM_OPEN,
    SEAM_LEADS_IN, /* the last frame leads into the first */
    SEAM_REPEATS,  /* the last frame is the first again */
} seam_kind;

typedef struct seam_test {
    const pt_evaluation *frames;
    const pt_spring_rig *rig;
    bool travels; /* poses are compared after their bodies have been brought together */
} seam_test;

static const pt_skeleton *skeleton_in(const seam_test *test, loop_frame frame)
{
    return &test->frames[frame].skeletons[test->rig->object];
}

static pt_affine motion_between(const seam_test *test, loop_frame from, loop_frame to)
{
    const int body = pt_armature_body(skeleton_in(test, from)->armature);
    pt_affine into_body;
    return test->travels && pt_affine_invert(pt_skeleton_space(skeleton_in(test, from), body), &into_body)
               ? pt_affine_mul(pt_skeleton_space(skeleton_in(test, to), body), &into_body)
               : PT_AFFINE_IDENTITY;
}

/* Controls and markers beside the body need not return to where they were. */
static bool is_part_of_body(const pt_armature *armature, int body, int bone)
{
    const pt_bone *own = &armature->bones[bone];
    return own->is_joint && (body == PT_NO_BONE || (own->deforms == armature->bones[body].deforms &&
                                                    pt_armature_is_above(armature, body, bone)));
}

/* As a fraction of the skeleton's size. */
static float distance_between(const seam_test *test, loop_frame from, loop_frame to)
{
    const pt_skeleton *a = skeleton_in(test, from);
    const pt_skeleton *b = skeleton_in(test, to);
    const pt_affine motion = motion_between(test, from, to);
    const int body = pt_armature_body(a->armature);
    float farthest = 0;
    for (int bone = 0; bone < pt_count(a->armature->bones); bone++) {
        if (is_part_of_body(a->armature, body, bone)) {
            const pt_vec3 head = pt_affine_point(&motion, a->world[bone].origin);
            const pt_vec3 tail = pt_affine_point(&motion, pt_skeleton_tail(a, bone));
            farthest = pt_maxf(farthest, pt_vec3_distance(head, b->world[bone].origin));
            farthest = pt_maxf(farthest, pt_vec3_distance(tail, pt_skeleton_tail(b, bone)));
        }
    }
    return farthest / pt_maxf(test->rig->size * pt_skeleton_scale(a), FLT_MIN);
}

/* Many cycles stop a frame short of their first pose. With no lead-in to show that, both ends must be moving.
 */
static seam_kind classify_seam(const seam_test *test, bool has_lead_in)
{
    const float seam = distance_between(test, LAST, FIRST);
    if (seam <= SAME_POSE) {
        return SEAM_REPEATS;
    }
    const float first = distance_between(test, FIRST, SECOND);
    const float last = distance_between(test, LAST_BUT_ONE, LAST);
    const float frame = has_lead_in ? pt_maxf(first, last) : pt_minf(first, last);
    return seam <= SEAM_STEP * frame ? SEAM_LEADS_IN : SEAM_OPEN;
}

/* A loop may travel, if the body stays upright and is in its stride at the start. A jump from one stand to
 * another is no loop, and neither is a prop that slides. */
static seam_kind find_seam(const pt_evaluation *frames, const pt_spring_rig *rig, bool has_lead_in,
                           pt_affine *rewind)
{
    const seam_test in_place = {frames, rig, false};
    const seam_test travelling = {frames, rig, true};
    const pt_affine travel = motion_between(&travelling, LAST, FIRST);
    const bool strides = pt_vec3_distance(travel.y, pt_vec3_axis(1)) < 0.1F &&
                         distance_between(&travelling, FIRST, SECOND) > STRIDING;
    const seam_kind still = classify_seam(&in_place, has_lead_in);
    const seam_kind moving = strides ? classify_seam(&travelling, has_lead_in) : SEAM_OPEN;
    *rewind = moving > still ? travel : PT_AFFINE_IDENTITY;
    return moving > still ? moving : still;
}

static pt_status find_scene_seam(const pt_document *document, const pt_spring_rig *rigs, pt_affine *rewinds,
                                 seam_kind *seam, pt_error *error)
{
    const float lead_in = pt_document_lead_in(document);
    const float end = pt_document_end(document);
    const float frame = lead_in > 0 ? lead_in : 1.0F / 30;
    const float times[LOOP_FRAMES] = {lead_in, lead_in + frame, end - frame, end};
    pt_evaluation frames[LOOP_FRAMES] = {0};
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < LOOP_FRAMES; i++) {
        status = pt_evaluate_bones(&frames[i], document, times[i], error);
    }
    *seam = SEAM_REPEATS;
    for (int i = 0; status == PT_OK && i < pt_count(rigs); i++) {
        const seam_kind own = find_seam(frames, &rigs[i], lead_in > 0, &rewinds[i]);
        *seam = own < *seam ? own : *seam;
    }
    for (int i = 0; i < LOOP_FRAMES; i++) {
        pt_evaluation_release(&frames[i]);
    }
    return status;
}

pt_status pt_spring_clock_find(pt_spring_clock *clock, const pt_document *document, const pt_spring_rig *rigs,
                               pt_error *error)
{
    const float end = pt_document_end(document);
    pt_affine *rewinds = pt_block_create(&rewinds_type, pt_count(rigs));
    *clock = (pt_spring_clock){
        .step = 1.0 / PT_SPRING_STEPS_A_SECOND,
        .last_step = ((int)pt_minf(end, MAX_SECONDS) + SETTLING_SECONDS + 1) * PT_SPRING_STEPS_A_SECOND,
        .rewinds = rewinds,
    };
    if (!rewinds) {
        return pt_fail_memory(error);
    }
    seam_kind seam = SEAM_OPEN;
    if (end > PT_INSTANT && end <= MAX_SECONDS &&
        find_scene_seam(document, rigs, rewinds, &seam, error) != PT_OK) {
        return error->status;
    }
    if (seam != SEAM_OPEN) {
        clock->start = seam == SEAM_REPEATS ? (double)pt_document_lead_in(document) : 0;
        const double period = (double)end - clock->start;
        clock->loop_steps = (int)floor(period * PT_SPRING_STEPS_A_SECOND + 0.5);
        clock->step = period / clock->loop_steps;
    }
    return PT_OK;
}
