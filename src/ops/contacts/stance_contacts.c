#include "ops/contacts/stance_contacts.h"

#include "eval/contacts/goal.h"
#include "eval/contacts/solve.h"

/* In leg lengths and seconds. */
static const float FADE = 0.15F;
static const float FLAT_SPEED = 0.4F;     /* of the ball about the ankle */
static const float FLAT_DISTANCE = 0.06F; /* that the ball may move about the ankle within one contact */
static const float MIN_FLAT_SECONDS = 0.04F;
static const float TURNING_SECONDS = 0.15F;  /* between two contacts of one stance */
static const float LONGEST_SLIDE = 0.35F;    /* that one stance takes out */
static const float CATCH_UP_SECONDS = 0.25F; /* after such a slide */
static const float BRIDGED_SECONDS = 0.25F;  /* two stances this near in time and place are one */
static const float BRIDGED_DISTANCE = 0.025F;
static const float EDGE_SECONDS =
    0.05F; /* a stance this near the end of a range or a loop has no room to fade */
static const float LOOP_DISTANCE = 0.02F;
static const float LIFT_OFF_HEIGHT = 0.04F; /* above the mean of a stance */

/* How far a stance is moved, along the ground and up, to bring it within the leg's reach. */
static const float MOST_SHIFT = 0.025F;
static const float MOST_LIFT = 0.012F;
enum { SHIFTING_STEPS = 12 };

/* One contact of a stance, in frames. */
typedef struct footprint {
    pt_track_span whole, flat;
    int typical; /* the frame whose rotation is held */
    pt_pivot landing, leaving;
    pt_vec3 ankle; /* in the ground's space */
} footprint;

typedef struct planter {
    pt_foot_tracks *tracks;
    pt_tracked_foot *foot;
    const pt_foot_track *track;
    const float *times;
    pt_track_span span;
    bool is_loop;
    bool keeps_first, keeps_last; /* the pose at that end of the span must not change */
    footprint *prints;            /* of the present stance */
    int print_count;
} planter;

static float seconds_between(const planter *job, int first, int last)
{
    return job->times[last] - job->times[first];
}

static pt_vec3 sole_of(const planter *job, int frame)
{
    return pt_vec3_sub(job->track->ball[frame], job->track->back[frame]);
}

static bool keeps_rotation(const planter *job, int frame)
{
    const pt_vec3 velocity = pt_vec3_sub(pt_track_velocity(job->times, job->track->ball, frame),
                                         pt_track_velocity(job->times, job->track->back, frame));
    return pt_vec3_length(velocity) < FLAT_SPEED * job->track->leg_length;
}

/* The frame in which the foot is nearest to its mean direction. */
static int typical_frame(const planter *job, pt_track_span flat)
{
    pt_vec3 mean = {0, 0, 0};
    for (int frame = flat.first; frame <= flat.last; frame++) {
        mean = pt_vec3_lerp(mean, sole_of(job, frame), 1 / (float)(frame - flat.first + 1));
    }
    int best = flat.first;
    for (int frame = flat.first; frame <= flat.last; frame++) {
        best = pt_vec3_distance(sole_of(job, frame), mean) < pt_vec3_distance(sole_of(job, best), mean)
                   ? frame
                   : best;
    }
    return best;
}

/* A foot that never stops turning is flat for the moment in which its ankle is lowest. */
static void add_lowest_moment(planter *job, pt_track_span stance)
{
    int lowest = stance.first;
    for (int frame = stance.first; frame <= stance.last; frame++) {
        lowest = job->track->back[frame].y < job->track->back[lowest].y ? frame : lowest;
    }
    job->prints[job->print_count++] = (footprint){.flat = {lowest, lowest}, .typical = lowest};
}

static void find_flat_parts(planter *job, pt_track_span stance)
{
    const float reach = FLAT_DISTANCE * job->track->leg_length;
    job->print_count = 0;
    for (int first = stance.first; first <= stance.last;) {
        int end = first;
        while (end <= stance.last && keeps_rotation(job, end) &&
               pt_vec3_distance(sole_of(job, end), sole_of(job, first)) < reach) {
            end++;
        }
        if (end == first || seconds_between(job, first, end - 1) < MIN_FLAT_SECONDS) {
            first = end + 1;
            continue;
        }
        const pt_track_span flat = {first, end - 1};
        job->prints[job->print_count++] = (footprint){.flat = flat, .typical = typical_frame(job, flat)};
        while (first <= stance.last && seconds_between(job, flat.last, first) < TURNING_SECONDS) {
            first++;
        }
    }
    if (job->print_count == 0) {
        add_lowest_moment(job, stance);
    }
}

static float path_length(const pt_vec3 *points, int first, int last)
{
    float length = 0;
    for (int frame = first; frame < last; frame++) {
        length += pt_vec3_distance(points[frame], points[frame + 1]);
    }
    return length;
}

static pt_pivot pivot_between(const planter *job, int first, int last)
{
    return path_length(job->track->back, first, last) < path_length(job->track->ball, first, last)
               ? PT_PIVOT_ANKLE
               : PT_PIVOT_BALL;
}

/* Each footprint starts with its pivot where the previous one left it. The middle third of the turn between
 * them is a fade from one to the other. */
static void chain_prints(const planter *job, pt_track_span stance)
{
    footprint *prints = job->prints;
    prints[0].whole.first = stance.first;
    prints[0].landing = pivot_between(job, stance.first, prints[0].flat.first);
    prints[0].ankle = job->track->back[prints[0].typical];
    for (int i = 1; i < job->print_count; i++) {
        footprint *before = &prints[i - 1];
        const int turning = prints[i].flat.first - before->flat.last;
        const int fading = pt_clamp(
            (int)(FADE * (float)turning / seconds_between(job, before->flat.last, prints[i].flat.first)), 1,
            pt_max(turning / 3, 1));
        before->whole.last = before->flat.last + (turning - fading) / 2;
        prints[i].whole.first = before->whole.last + fading;
        before->leaving = prints[i].landing = pivot_between(job, before->flat.last, prints[i].flat.first);
        const pt_vec3 swing = pt_vec3_sub(sole_of(job, before->typical), sole_of(job, prints[i].typical));
        prints[i].ankle = pt_vec3_mul_add(before->ankle, swing, before->leaving == PT_PIVOT_BALL ? 1 : 0);
    }
    footprint *last = &prints[job->print_count - 1];
    last->whole.last = stance.last;
    last->leaving = pivot_between(job, last->flat.last, stance.last);
}

/* From the action's foot to the planted one. */
static pt_vec3 correction_at(const planter *job, const footprint *print, int frame)
{
    const bool is_on_ball = (frame < print->flat.first && print->landing == PT_PIVOT_BALL) ||
                            (frame > print->flat.last && print->leaving == PT_PIVOT_BALL);
    return is_on_ball
               ? pt_vec3_sub(pt_vec3_add(print->ankle, sole_of(job, print->typical)), job->track->ball[frame])
               : pt_vec3_sub(print->ankle, job->track->back[frame]);
}

/* Along the ground, the mean over the stance. In height, that of its longest flat part. */
static pt_vec3 usual_correction(const planter *job)
{
    pt_vec3 mean = {0, 0, 0};
    int count = 0;
    const footprint *longest = job->prints;
    for (const footprint *print = job->prints; print < job->prints + job->print_count; print++) {
        for (int frame = print->whole.first; frame <= print->whole.last; frame++) {
            mean = pt_vec3_lerp(mean, correction_at(job, print, frame), 1 / (float)++count);
        }
        longest =
            print->flat.last - print->flat.first > longest->flat.last - longest->flat.first ? print : longest;
    }
    mean.y = correction_at(job, longest, longest->typical).y;
    return mean;
}

/* From the planted ankle toward the top of the leg, by as much as the leg falls shortest in the stance. */
static pt_vec3 worst_shortfall(const planter *job, pt_vec3 shift)
{
    pt_vec3 worst = {0, 0, 0};
    for (const footprint *print = job->prints; print < job->prints + job->print_count; print++) {
        for (int frame = print->whole.first; frame <= print->whole.last; frame++) {
            const pt_vec3 leg = pt_vec3_sub(job->foot->top[frame], job->track->back[frame]);
            const pt_vec3 span = pt_vec3_sub(leg, pt_vec3_add(correction_at(job, print, frame), shift));
            const float excess =
                pt_vec3_length(span) - pt_maxf(pt_vec3_length(leg), PT_LONGEST_SPAN * job->track->leg_length);
            worst = excess > pt_vec3_length(worst) ? pt_vec3_scale(pt_vec3_normalize(span), excess) : worst;
        }
    }
    return worst;
}

/* Moves a stance by `shift`, and a little further if the body then has to sink less. */
static pt_vec3 shift_within_reach(const planter *job, pt_vec3 shift)
{
    const float length = job->track->leg_length;
    pt_vec3 extra = {0, 0, 0};
    for (int step = 0; step < SHIFTING_STEPS; step++) {
        extra = pt_vec3_add(extra, worst_shortfall(job, pt_vec3_add(shift, extra)));
        const float level = pt_vec3_length((pt_vec3){extra.x, 0, extra.z});
        const float factor = level > MOST_SHIFT * length ? MOST_SHIFT * length / level : 1;
        extra = (pt_vec3){extra.x * factor, pt_clampf(extra.y, 0, MOST_LIFT * length), extra.z * factor};
    }
    return pt_vec3_add(shift, extra);
}

static bool is_at_start(const planter *job, pt_track_span stance)
{
    return job->keeps_first && seconds_between(job, job->span.first, stance.first) < EDGE_SECONDS;
}

static bool is_at_end(const planter *job, pt_track_span stance)
{
    return job->keeps_last && seconds_between(job, stance.last, job->span.last) < EDGE_SECONDS;
}

static void place_prints(planter *job, pt_track_span stance)
{
    find_flat_parts(job, stance);
    const bool keeps_edge = is_at_start(job, stance) || is_at_end(job, stance);
    const int edge = is_at_start(job, stance) ? stance.first : stance.last;
    footprint *edge_print = &job->prints[is_at_start(job, stance) ? 0 : job->print_count - 1];
    if (keeps_edge && (edge == edge_print->flat.first || edge == edge_print->flat.last)) {
        edge_print->typical = edge;
    }
    chain_prints(job, stance);
    const pt_vec3 shift = keeps_edge ? pt_vec3_scale(correction_at(job, edge_print, edge), -1)
                                     : shift_within_reach(job, pt_vec3_scale(usual_correction(job), -1));
    for (int i = 0; i < job->print_count; i++) {
        job->prints[i].ankle = pt_vec3_add(job->prints[i].ankle, shift);
    }
}

static pt_status append_contact(const planter *job, const footprint *print, const pt_contact **contacts,
                                pt_error *error)
{
    pt_joint_probe *probe = &job->foot->probe;
    const char *bone = probe->document->objects[probe->object].armature->bones[probe->limb.joint].name;
    pt_contact contact =
        pt_contact_make(bone, (pt_time_range){job->times[print->whole.first], job->times[print->whole.last]});
    contact.fade_in =
        job->keeps_first ? pt_minf(FADE, seconds_between(job, job->span.first, print->whole.first)) : FADE;
    contact.fade_out =
        job->keeps_last ? pt_minf(FADE, seconds_between(job, print->whole.last, job->span.last)) : FADE;
    contact.landing =
        (pt_foot_roll){seconds_between(job, print->whole.first, print->flat.first), print->landing, 0};
    contact.leaving =
        (pt_foot_roll){seconds_between(job, print->flat.last, print->whole.last), print->leaving, 0};
    contact.lowers_body = true;
    const float anchor_time = pt_contact_flat_range(&contact).first;
    pt_joint_sample anchor;
    if (pt_joint_probe_sample(probe, anchor_time, &anchor, error) != PT_OK) {
        return error->status;
    }
    const pt_vec3 ground = job->tracks->ground_velocity;
    pt_joint_sample place = anchor;
    place.position = pt_vec3_mul_add(print->ankle, ground, anchor_time);
    place.rotation = job->foot->rotations[print->typical];
    pt_contact_set_place(&contact, &anchor, &place);
    contact.drift = pt_vec3_scale(pt_quat_rotate(pt_quat_inverse(anchor.body), ground),
                                  pt_contact_length(&contact) / anchor.limb_length);
    return pt_contacts_append(contacts, &contact) ? PT_OK : pt_fail_memory(error);
}

/* How far the stiller end of the foot moves from one frame to another. */
static pt_vec3 slide_between(const planter *job, int first, int last)
{
    const pt_vec3 back = pt_vec3_sub(job->track->back[last], job->track->back[first]);
    const pt_vec3 ball = pt_vec3_sub(job->track->ball[last], job->track->ball[first]);
    return pt_vec3_length(back) < pt_vec3_length(ball) ? back : ball;
}

static bool is_still_between(const planter *job, int first, int last)
{
    return pt_vec3_length(slide_between(job, first, last)) <
           PT_STANCE_SPEED / 2 * job->track->leg_length * seconds_between(job, first, last);
}

/* Whether the frames from an end of the span to a stance are few, and the foot hardly moves in them. */
static bool is_remnant(const planter *job, int first, int last)
{
    return seconds_between(job, first, last) < 2 * EDGE_SECONDS &&
           pt_vec3_length(slide_between(job, first, last)) < BRIDGED_DISTANCE * job->track->leg_length;
}

/* Speeds are measured over a window, which a jump such as that from an opening T-pose reaches into. A foot
 * that rises or sinks slowly is in the air although it is slow. */
static void refine_ends(const planter *job, int from, pt_track_span *stance)
{
    const pt_track_span found = *stance;
    while (stance->first > from && seconds_between(job, stance->first, found.first) < EDGE_SECONDS &&
           is_still_between(job, stance->first - 1, stance->first)) {
        stance->first--;
    }
    if (from == job->span.first && is_remnant(job, from, stance->first)) {
        stance->first = from;
    }
    const float *clearance = job->track->clearance;
    float sum = 0;
    for (int frame = found.first; frame <= found.last; frame++) {
        sum += clearance[frame];
    }
    const float highest = sum / (float)(found.last - found.first + 1) + LIFT_OFF_HEIGHT;
    while (stance->first < stance->last && clearance[stance->first] > highest) {
        stance->first++;
    }
    while (stance->last > stance->first && clearance[stance->last] > highest) {
        stance->last--;
    }
}

/* Advances *from past the stance. */
static bool next_stance(const planter *job, int *from, pt_track_span *stance)
{
    if (!pt_foot_track_next_stance(job->track, *from, stance) || stance->first >= job->span.last) {
        return false;
    }
    pt_track_span next;
    while (stance->last < job->span.last && pt_foot_track_next_stance(job->track, stance->last + 1, &next) &&
           seconds_between(job, stance->last, next.first) < BRIDGED_SECONDS &&
           pt_vec3_length(slide_between(job, stance->last, next.first)) <
               BRIDGED_DISTANCE * job->track->leg_length) {
        stance->last = next.last;
    }
    if (stance->last > job->span.last || is_remnant(job, stance->last, job->span.last)) {
        stance->last = job->span.last;
    }
    const int after = stance->last + 1;
    refine_ends(job, *from, stance);
    *from = after;
    return true;
}

/* Ends a part of a stance where the foot has slid farther than a leg can make up for, or where it needs room
 * to fade back to a pose that must not change. */
static int end_of_part(const planter *job, pt_track_span part)
{
    pt_vec3 slide = {0, 0, 0};
    int last = part.first;
    while (last < part.last && pt_vec3_length(slide) < LONGEST_SLIDE * job->track->leg_length) {
        slide = pt_vec3_add(slide, slide_between(job, last, last + 1));
        last++;
    }
    const bool closes_loop =
        job->is_loop && job->span.first == 0 && job->span.last == pt_count(job->times) - 1;
    const bool needs_fade = is_at_start(job, part) && job->keeps_last && !closes_loop;
    while (needs_fade && last > part.first && seconds_between(job, last, job->span.last) < FADE) {
        last--;
    }
    return last;
}

static pt_status plant_stance(planter *job, pt_track_span stance, const pt_contact **contacts,
                              pt_error *error)
{
    for (int first = stance.first; first < stance.last;) {
        const pt_track_span part = {first, end_of_part(job, (pt_track_span){first, stance.last})};
        place_prints(job, part);
        for (int i = 0; i < job->print_count; i++) {
            if (append_contact(job, &job->prints[i], contacts, error) != PT_OK) {
                return error->status;
            }
        }
        while (first < stance.last && seconds_between(job, part.last, first) < CATCH_UP_SECONDS) {
            first++;
        }
    }
    return PT_OK;
}

static pt_vec3 leg_seen_from_foot(const pt_tracked_foot *foot, int frame)
{
    return pt_quat_rotate(pt_quat_inverse(foot->rotations[frame]),
                          pt_vec3_sub(foot->top[frame], foot->track.back[frame]));
}

/* Whether every leg ends in the pose that it starts in, whichever way the body then faces. */
static bool is_loop(const pt_foot_tracks *tracks)
{
    bool closes = true;
    for (const pt_tracked_foot *foot = tracks->feet; foot < tracks->feet + tracks->count; foot++) {
        closes &= pt_vec3_distance(leg_seen_from_foot(foot, 0),
                                   leg_seen_from_foot(foot, pt_count(tracks->times) - 1)) <
                  LOOP_DISTANCE * foot->track.leg_length;
    }
    return closes;
}

pt_status pt_append_stance_contacts(const pt_contact **contacts, pt_foot_tracks *tracks,
                                    pt_tracked_foot *foot, pt_track_span span, pt_error *error)
{
    const int frames = pt_count(tracks->times);
    planter job = {.tracks = tracks,
                   .foot = foot,
                   .track = &foot->track,
                   .times = tracks->times,
                   .span = span,
                   .is_loop = is_loop(tracks),
                   .keeps_first = span.first > 0 || is_loop(tracks),
                   .keeps_last = span.last < frames - 1 || is_loop(tracks),
                   .prints = pt_arena_allocate(&tracks->arena, frames / 2 + 1, sizeof(footprint))};
    pt_status status = job.prints ? PT_OK : pt_fail_memory(error);
    pt_track_span stance;
    for (int from = span.first; status == PT_OK && next_stance(&job, &from, &stance);) {
        status = plant_stance(&job, stance, contacts, error);
    }
    return status;
}
