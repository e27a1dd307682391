#include "humanoid/retarget.h"

/* In leg lengths. */
static const float MAX_START_OFFSET = 0.5F; /* a motion that starts further off is brought to the rig */
static const float GROUND_NOISE = 0.04F;
static const float SHORTEST_SPAN = 0.03F; /* the shortest offset that gives a direction */

static const float NATURAL_LEAN = 4; /* degrees by which an upright trunk may lean either way */

enum { MAX_SPINE_JOINTS = 4 };

/* Swings a role's rotation, so that it maps the offset between two joints in the T-pose to their posed
 * offset. */
static void aim(const pt_humanoid *humanoid, pt_humanoid_pose *pose, pt_role role, pt_role from, pt_role to)
{
    const pt_affine *world = humanoid->skeleton.world;
    const pt_vec3 in_tpose = pt_vec3_sub(humanoid->bones[to].head, humanoid->bones[from].head);
    const pt_vec3 posed =
        pt_vec3_sub(world[humanoid->bones[to].joint].origin, world[humanoid->bones[from].joint].origin);
    if (pt_minf(pt_vec3_length(in_tpose), pt_vec3_length(posed)) > SHORTEST_SPAN * humanoid->leg_length) {
        const pt_quat swing = pt_quat_from_to(pt_quat_rotate(pose->rotations[role], in_tpose), posed);
        pose->rotations[role] = pt_quat_normalize(pt_quat_mul(swing, pose->rotations[role]));
    }
}

/* After aiming the bones, moves the hips so that the tops of the legs keep their positions. */
pt_humanoid_pose pt_humanoid_read_aimed_pose(pt_humanoid *humanoid, const pt_transform *locals)
{
    static const pt_role BONES[] = {PT_ROLE_UPPER_ARM, PT_ROLE_LOWER_ARM, PT_ROLE_UPPER_LEG,
                                    PT_ROLE_LOWER_LEG};
    const pt_role right_leg = pt_role_mirrored(PT_ROLE_UPPER_LEG);
    pt_humanoid_pose pose = pt_humanoid_read_pose(humanoid, locals);
    aim(humanoid, &pose, PT_ROLE_HIPS, right_leg, PT_ROLE_UPPER_LEG);
    for (int i = 0; i < PT_SIDES * PT_COUNT_OF(BONES); i++) {
        const pt_role role = pt_role_on(BONES[i / PT_SIDES], (pt_side)(i % PT_SIDES));
        aim(humanoid, &pose, role, role, role + 1);
    }
    for (pt_role role = PT_ROLE_SPINE; role < PT_ROLE_UPPER_CHEST; role++) {
        if (pt_humanoid_has(humanoid, role) && pt_humanoid_has(humanoid, role + 1)) {
            aim(humanoid, &pose, role, role, role + 1);
        }
    }
    const pt_affine *world = humanoid->skeleton.world;
    const pt_vec3 hip_centre = pt_vec3_lerp(world[humanoid->bones[PT_ROLE_UPPER_LEG].joint].origin,
                                            world[humanoid->bones[right_leg].joint].origin, 0.5F);
    pose.hips = pt_vec3_add(pose.hips, pt_vec3_sub(hip_centre, pt_humanoid_pose_hip_centre(humanoid, &pose)));
    return pose;
}

/* The forward lean in degrees of the line from the hip centre to the shoulders, in the T-pose. */
static float lean_of(const pt_humanoid *humanoid)
{
    const pt_humanoid_pose tpose = pt_humanoid_tpose(humanoid);
    const pt_vec3 shoulders = pt_vec3_lerp(humanoid->bones[PT_ROLE_UPPER_ARM].head,
                                           humanoid->bones[pt_role_mirrored(PT_ROLE_UPPER_ARM)].head, 0.5F);
    const pt_vec3 trunk = pt_vec3_sub(shoulders, pt_humanoid_pose_hip_centre(humanoid, &tpose));
    return (float)pt_degrees(pt_atan2((double)trunk.z, (double)trunk.y));
}

void pt_humanoid_clip_correct_lean(const pt_humanoid_clip *clip, const pt_humanoid *character)
{
    static const pt_role TRUNK[] = {PT_ROLE_HIPS, PT_ROLE_SPINE, PT_ROLE_CHEST, PT_ROLE_UPPER_CHEST};
    const pt_humanoid *humanoid = clip->humanoid;
    const float theirs = lean_of(humanoid);
    const float ours = lean_of(character);
    const float usual = pt_clampf(theirs, pt_minf(ours, -NATURAL_LEAN), pt_maxf(ours, NATURAL_LEAN));
    const float excess =
        (theirs - (theirs > usual ? ours : usual)) * pt_smooth_step(fabsf(theirs - usual) / NATURAL_LEAN);
    const pt_quat lean = pt_quat_from_axis_angle(pt_vec3_axis(0), pt_radians((double)excess));
    for (int frame = 0; excess != 0 && frame < pt_count(clip->times); frame++) {
        pt_humanoid_pose *pose = &clip->poses[frame];
        const pt_vec3 hip_centre = pt_humanoid_pose_hip_centre(humanoid, pose);
        for (int i = 0; i < PT_COUNT_OF(TRUNK); i++) {
            pose->rotations[TRUNK[i]] = pt_quat_mul(pose->rotations[TRUNK[i]], lean);
        }
        pose->hips =
            pt_vec3_add(pose->hips, pt_vec3_sub(hip_centre, pt_humanoid_pose_hip_centre(humanoid, pose)));
    }
}

/* Lists the hips and the spine roles that the rig has. Returns their count. */
static int list_spine(const pt_humanoid *humanoid, pt_role roles[MAX_SPINE_JOINTS])
{
    int count = 0;
    for (pt_role role = PT_ROLE_HIPS; role <= PT_ROLE_UPPER_CHEST; role++) {
        if (pt_humanoid_has(humanoid, role)) {
            roles[count++] = role;
        }
    }
    return count;
}

/* Each spine joint takes the rotation of the source's spine at the same fraction of its height, so the chests
 * agree. */
static void resample_spine(const pt_humanoid *from, const pt_humanoid_pose *source, const pt_humanoid *to,
                           pt_humanoid_pose *pose)
{
    pt_role theirs[MAX_SPINE_JOINTS] = {0};
    pt_role ours[MAX_SPINE_JOINTS] = {0};
    const int last = list_spine(from, theirs) - 1;
    const int count = list_spine(to, ours);
    for (int i = 1; i < count; i++) {
        const float position = (float)(i * last) / (float)(count - 1);
        const int below = pt_max(pt_min((int)position, last - 1), 0);
        pose->rotations[ours[i]] = pt_quat_slerp(
            source->rotations[theirs[below]], source->rotations[theirs[below + 1]], position - (float)below);
    }
    if (!pt_humanoid_has(from, PT_ROLE_NECK)) {
        pose->rotations[PT_ROLE_NECK] =
            pt_quat_slerp(source->rotations[PT_ROLE_NECK], source->rotations[PT_ROLE_HEAD], 0.5F);
    }
}

/* A capture's single finger bone represents the whole hand, and says little about that finger. */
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

static float lower_clearance(const pt_humanoid *humanoid, const pt_humanoid_pose *pose)
{
    return pt_minf(pt_humanoid_pose_clearance(humanoid, pose, PT_LEFT),
                   pt_humanoid_pose_clearance(humanoid, pose, PT_RIGHT)) /
           humanoid->leg_length;
}

/* Gives the lower foot the source's height above the floor. The correction fades as the feet stop bearing the
 * body: in the air, under water, or lying down. */
static void match_ground_clearance(const pt_humanoid *from, const pt_humanoid_pose *source,
                                   const pt_humanoid *to, pt_humanoid_pose *pose)
{
    const float theirs = lower_clearance(from, source);
    const float hip_centre =
        (pt_humanoid_pose_hip_centre(from, source).y - from->floor) / from->leg_length - theirs;
    const float factor =
        pt_smooth_step((0.5F - fabsf(theirs)) / 0.3F) * pt_smooth_step((hip_centre - 0.15F) / 0.25F);
    const float wanted = theirs * pt_smooth_step(theirs / GROUND_NOISE);
    pose->hips.y += factor * (wanted - lower_clearance(to, pose)) * to->leg_length;
}

static pt_vec3 tpose_hip_centre(const pt_humanoid *humanoid)
{
    const pt_humanoid_pose tpose = pt_humanoid_tpose(humanoid);
    return pt_humanoid_pose_hip_centre(humanoid, &tpose);
}

void pt_humanoid_clip_retarget(const pt_humanoid_clip *clip, const pt_humanoid_clip *source)
{
    const pt_humanoid *from = source->humanoid;
    const pt_humanoid *to = clip->humanoid;
    const pt_vec3 our_origin = tpose_hip_centre(to);
    pt_vec3 their_origin = tpose_hip_centre(from);
    pt_vec3 start = pt_humanoid_pose_hip_centre(from, &source->poses[0]);
    start.y = their_origin.y;
    their_origin =
        pt_vec3_distance(start, their_origin) > MAX_START_OFFSET * from->leg_length ? start : their_origin;
    bool driven[PT_ROLE_COUNT];
    for (pt_role role = PT_ROLE_NONE; role < PT_ROLE_COUNT; role++) {
        driven[role] = drives(from, role);
    }
    for (int frame = 0; frame < pt_count(clip->times); frame++) {
        const pt_humanoid_pose *theirs = &source->poses[frame];
        pt_humanoid_pose *ours = &clip->poses[frame];
        *ours = *theirs;
        resample_spine(from, theirs, to, ours);
        for (pt_role role = PT_ROLE_SPINE; role < PT_ROLE_COUNT; role++) {
            if (!driven[role]) {
                pt_humanoid_pose_relax(to, ours, role);
            }
        }
        const pt_vec3 hip_centre =
            pt_vec3_mul_add(our_origin, pt_vec3_sub(pt_humanoid_pose_hip_centre(from, theirs), their_origin),
                            to->leg_length / from->leg_length);
        ours->hips = (pt_vec3){0, 0, 0};
        ours->hips = pt_vec3_sub(hip_centre, pt_humanoid_pose_hip_centre(to, ours));
        match_ground_clearance(from, theirs, to, ours);
    }
}
