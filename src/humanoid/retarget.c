#include "humanoid/retarget.h"

/* In leg lengths. */
static const float NEAR_HOME = 0.5F; /* a motion that starts further off is brought to the rig */
static const float GROUND_NOISE = 0.04F;
static const float SHORTEST_SPAN = 0.03F; /* that shows a direction */

static const float NATURAL_LEAN = 4; /* degrees by which an upright trunk may lean either way */

enum { MOST_SPINE = 4 };

/* Swings a role's turn, so that it takes the span between two joints in the T-pose to their span as posed. */
static void aim(const pt_humanoid *figure, pt_humanoid_pose *posture, pt_role role, pt_role from, pt_role to)
{
    const pt_affine *world = figure->scratch.world;
    const pt_vec3 in_tpose = pt_vec3_sub(figure->bones[to].head, figure->bones[from].head);
    const pt_vec3 posed =
        pt_vec3_sub(world[figure->bones[to].joint].origin, world[figure->bones[from].joint].origin);
    if (pt_minf(pt_vec3_length(in_tpose), pt_vec3_length(posed)) > SHORTEST_SPAN * figure->leg) {
        const pt_quat swing = pt_quat_from_to(pt_quat_rotate(posture->turns[role], in_tpose), posed);
        posture->turns[role] = pt_quat_normalize(pt_quat_mul(swing, posture->turns[role]));
    }
}

/* The hips are then placed so that the tops of the legs are where they were. */
pt_humanoid_pose pt_humanoid_read_aimed_pose(pt_humanoid *figure, const pt_transform *locals)
{
    static const pt_role BONES[] = {PT_ROLE_UPPER_ARM, PT_ROLE_LOWER_ARM, PT_ROLE_UPPER_LEG,
                                    PT_ROLE_LOWER_LEG};
    const pt_role right_leg = pt_role_mirrored(PT_ROLE_UPPER_LEG);
    pt_humanoid_pose posture = pt_humanoid_read_pose(figure, locals);
    aim(figure, &posture, PT_ROLE_HIPS, right_leg, PT_ROLE_UPPER_LEG);
    for (int i = 0; i < PT_SIDES * PT_COUNT_OF(BONES); i++) {
        const pt_role role = pt_role_on(BONES[i / PT_SIDES], (pt_side)(i % PT_SIDES));
        aim(figure, &posture, role, role, role + 1);
    }
    for (pt_role role = PT_ROLE_SPINE; role < PT_ROLE_UPPER_CHEST; role++) {
        if (pt_humanoid_has(figure, role) && pt_humanoid_has(figure, role + 1)) {
            aim(figure, &posture, role, role, role + 1);
        }
    }
    const pt_affine *world = figure->scratch.world;
    const pt_vec3 seat = pt_vec3_lerp(world[figure->bones[PT_ROLE_UPPER_LEG].joint].origin,
                                      world[figure->bones[right_leg].joint].origin, 0.5F);
    posture.hips =
        pt_vec3_add(posture.hips, pt_vec3_sub(seat, pt_humanoid_pose_hip_centre(figure, &posture)));
    return posture;
}

/* Degrees forward, of the line from the seat to the shoulders in the T-pose. */
static float lean_of(const pt_humanoid *figure)
{
    const pt_humanoid_pose tpose = pt_humanoid_tpose(figure);
    const pt_vec3 shoulders = pt_vec3_lerp(figure->bones[PT_ROLE_UPPER_ARM].head,
                                           figure->bones[pt_role_mirrored(PT_ROLE_UPPER_ARM)].head, 0.5F);
    const pt_vec3 trunk = pt_vec3_sub(shoulders, pt_humanoid_pose_hip_centre(figure, &tpose));
    return (float)pt_degrees(pt_atan2((double)trunk.z, (double)trunk.y));
}

void pt_humanoid_clip_correct_lean(const pt_humanoid_clip *clip, const pt_humanoid *character)
{
    static const pt_role TRUNK[] = {PT_ROLE_HIPS, PT_ROLE_SPINE, PT_ROLE_CHEST, PT_ROLE_UPPER_CHEST};
    const pt_humanoid *figure = clip->figure;
    const float theirs = lean_of(figure);
    const float ours = lean_of(character);
    const float usual = pt_clampf(theirs, pt_minf(ours, -NATURAL_LEAN), pt_maxf(ours, NATURAL_LEAN));
    const float excess =
        (theirs - (theirs > usual ? ours : usual)) * pt_smooth_step(fabsf(theirs - usual) / NATURAL_LEAN);
    const pt_quat lean = pt_quat_from_axis_angle(pt_vec3_axis(0), pt_radians((double)excess));
    for (int frame = 0; excess != 0 && frame < pt_count(clip->times); frame++) {
        pt_humanoid_pose *posture = &clip->postures[frame];
        const pt_vec3 seat = pt_humanoid_pose_hip_centre(figure, posture);
        for (int i = 0; i < PT_COUNT_OF(TRUNK); i++) {
            posture->turns[TRUNK[i]] = pt_quat_mul(posture->turns[TRUNK[i]], lean);
        }
        posture->hips =
            pt_vec3_add(posture->hips, pt_vec3_sub(seat, pt_humanoid_pose_hip_centre(figure, posture)));
    }
}

/* The hips, and the joints of the spine that the rig has. Returns how many. */
static int list_spine(const pt_humanoid *figure, pt_role roles[MOST_SPINE])
{
    int count = 0;
    for (pt_role role = PT_ROLE_HIPS; role <= PT_ROLE_UPPER_CHEST; role++) {
        if (pt_humanoid_has(figure, role)) {
            roles[count++] = role;
        }
    }
    return count;
}

/* Each joint turns as the source's spine does at the same share of the way up, so the chests agree. */
static void spread_spine(const pt_humanoid *from, const pt_humanoid_pose *source, const pt_humanoid *to,
                         pt_humanoid_pose *posture)
{
    pt_role theirs[MOST_SPINE] = {0};
    pt_role ours[MOST_SPINE] = {0};
    const int last = list_spine(from, theirs) - 1;
    const int count = list_spine(to, ours);
    for (int i = 1; i < count; i++) {
        const float place = (float)(i * last) / (float)(count - 1);
        const int below = pt_max(pt_min((int)place, last - 1), 0);
        posture->turns[ours[i]] = pt_quat_slerp(source->turns[theirs[below]],
                                                source->turns[theirs[below + 1]], place - (float)below);
    }
    if (!pt_humanoid_has(from, PT_ROLE_NECK)) {
        posture->turns[PT_ROLE_NECK] =
            pt_quat_slerp(source->turns[PT_ROLE_NECK], source->turns[PT_ROLE_HEAD], 0.5F);
    }
}

/* A capture's lone finger bone stands for the whole hand, and says little of that finger. */
static bool drives(const pt_humanoid *from, pt_role role)
{
    if (!pt_role_is_finger(role)) {
        return pt_humanoid_has(from, role) || !pt_role_is_detail(role);
    }
    int joints = 0;
    for (int i = 0; i < PT_FINGER_COUNT * PT_KNUCKLES; i++) {
        joints += pt_humanoid_has(from, pt_finger_role(pt_role_side(role), PT_THUMB, i));
    }
    return pt_humanoid_has(from, role) && joints > 2;
}

static float lower_clearance(const pt_humanoid *figure, const pt_humanoid_pose *posture)
{
    return pt_minf(pt_humanoid_pose_clearance(figure, posture, PT_LEFT),
                   pt_humanoid_pose_clearance(figure, posture, PT_RIGHT)) /
           figure->leg;
}

/* It counts less as the feet cease to bear the body: in the air, under water, or lying down. */
static void meet_ground(const pt_humanoid *from, const pt_humanoid_pose *source, const pt_humanoid *to,
                        pt_humanoid_pose *posture)
{
    const float theirs = lower_clearance(from, source);
    const float seat = (pt_humanoid_pose_hip_centre(from, source).y - from->floor) / from->leg - theirs;
    const float share =
        pt_smooth_step((0.5F - fabsf(theirs)) / 0.3F) * pt_smooth_step((seat - 0.15F) / 0.25F);
    const float wanted = theirs * pt_smooth_step(theirs / GROUND_NOISE);
    posture->hips.y += share * (wanted - lower_clearance(to, posture)) * to->leg;
}

static pt_vec3 home_of(const pt_humanoid *figure)
{
    const pt_humanoid_pose tpose = pt_humanoid_tpose(figure);
    return pt_humanoid_pose_hip_centre(figure, &tpose);
}

void pt_humanoid_clip_retarget(const pt_humanoid_clip *clip, const pt_humanoid_clip *source)
{
    const pt_humanoid *from = source->figure;
    const pt_humanoid *to = clip->figure;
    const pt_vec3 our_home = home_of(to);
    pt_vec3 their_home = home_of(from);
    pt_vec3 start = pt_humanoid_pose_hip_centre(from, &source->postures[0]);
    start.y = their_home.y;
    their_home = pt_vec3_distance(start, their_home) > NEAR_HOME * from->leg ? start : their_home;
    bool driven[PT_ROLE_COUNT];
    for (pt_role role = PT_ROLE_NONE; role < PT_ROLE_COUNT; role++) {
        driven[role] = drives(from, role);
    }
    for (int frame = 0; frame < pt_count(clip->times); frame++) {
        const pt_humanoid_pose *theirs = &source->postures[frame];
        pt_humanoid_pose *ours = &clip->postures[frame];
        *ours = *theirs;
        spread_spine(from, theirs, to, ours);
        for (pt_role role = PT_ROLE_SPINE; role < PT_ROLE_COUNT; role++) {
            if (!driven[role]) {
                pt_humanoid_pose_relax(to, ours, role);
            }
        }
        const pt_vec3 seat =
            pt_vec3_mul_add(our_home, pt_vec3_sub(pt_humanoid_pose_hip_centre(from, theirs), their_home),
                            to->leg / from->leg);
        ours->hips = (pt_vec3){0, 0, 0};
        ours->hips = pt_vec3_sub(seat, pt_humanoid_pose_hip_centre(to, ours));
        meet_ground(from, theirs, to, ours);
    }
}
