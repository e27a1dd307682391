/* A file gives only heads. A bone whose tail the user has not placed runs to its children, and one with no
 * child ahead of it runs on until it is near the skin. */
#include "autorig/heat_bones.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

static const char HELPER_WORDS[] = "ik|pole|target|control|ctrl|ctl|mch|slot|socket|handslot";
static const float ALONG = 0.985F; /* the cosine within which a child is on a bone's axis */
static const float AHEAD = 0.85F;  /* and within which it is ahead of the bone */
static const float SKIN_SHARE = 0.85F;
static const float SHORTEST = 1e-5F;

enum { PROBES = 14, PROBES_THAT_MAY_ESCAPE = 3, SAMPLES = 3, MOST_BURIED = 32 };

typedef struct joint {
    pt_vec3 head;
    bool gives, is_parent;
    int children, giving_children, leaf_children;
    int child;    /* the last of them */
    pt_vec3 axis; /* in its own space: the way to its only child, or else its parent's axis */
    float ahead;  /* the cosine to the child that is most nearly ahead */
} joint;

typedef struct layout {
    const pt_skeleton *rest;
    const pt_bone *bones;
    const pt_aabb_tree *tree;
    joint *joints;
    bool keeps_axis; /* its bones mostly run along one of their own axes */
} layout;

/* Words end at whatever is no letter, and where the letter case rises. */
static bool has_helper_name(const char *name)
{
    while (*name) {
        char word[16] = {0};
        size_t length = 0;
        while (isalpha((unsigned char)name[length]) &&
               !(length > 0 && islower((unsigned char)name[length - 1]) &&
                 isupper((unsigned char)name[length]))) {
            length++;
        }
        if (length > 0 && length < sizeof word &&
            pt_text_choice(memcpy(word, name, length), HELPER_WORDS) >= 0) {
            return true;
        }
        name += length > 0 ? length : 1;
    }
    return false;
}

static bool stop_at_once(void *context, int triangle, float share)
{
    (void)triangle;
    (void)share;
    *(bool *)context = true;
    return false;
}

/* Whether nearly all lines from it meet the mesh, which may be open. They are askew, to miss symmetric gaps.
 */
static bool is_enclosed(const pt_aabb_tree *tree, pt_vec3 point)
{
    static const pt_vec3 ways[PROBES / 2] = {
        {2, 0.1F, 0.2F},     {0.2F, 2, 0.1F},     {0.1F, 0.2F, 2},     {1.3F, 1.1F, 1.2F},
        {-1.1F, 1.2F, 1.3F}, {1.2F, -1.3F, 1.1F}, {1.1F, 1.3F, -1.2F},
    };
    int escaped = 0;
    for (int i = 0; i < PROBES && escaped <= PROBES_THAT_MAY_ESCAPE; i++) {
        bool met = false;
        pt_aabb_tree_intersect(tree, point, pt_vec3_mul_add(point, ways[i / 2], i % 2 ? -1 : 1), stop_at_once,
                               &met);
        escaped += !met;
    }
    return escaped <= PROBES_THAT_MAY_ESCAPE;
}

static pt_vec3 tail_of(const layout *job, int bone)
{
    return pt_welded_mesh_normalise_position(job->tree->shell,
                                             pt_affine_point(&job->rest->world[bone], job->bones[bone].tail));
}

/* A root on the floor ends in the hips, so it is the start of a bone that counts. */
static bool starts_inside(const layout *job, int bone)
{
    bool inside = false;
    for (int i = 0; i < SAMPLES && !inside; i++) {
        const float share = 0.02F + 0.2F * (float)i;
        inside = is_enclosed(job->tree, pt_vec3_lerp(job->joints[bone].head, tail_of(job, bone), share));
    }
    return inside;
}

static bool gives_heat(const layout *job, int bone, pt_heat_role role)
{
    const int parent = job->bones[bone].parent_joint;
    if (role == PT_HEAT_NONE || (role == PT_HEAT_GUESS && has_helper_name(job->bones[bone].name))) {
        return false;
    }
    return role == PT_HEAT_ALWAYS || (role == PT_HEAT_LIKELY && !job->joints[bone].is_parent) ||
           (parent != PT_NO_BONE && job->joints[parent].gives) || starts_inside(job, bone);
}

static void choose_givers(const layout *job, const pt_heat_role *roles)
{
    const int count = pt_count(job->bones);
    for (int bone = 0; bone < count; bone++) {
        job->joints[bone].head =
            pt_welded_mesh_normalise_position(job->tree->shell, job->rest->world[bone].origin);
        if (job->bones[bone].is_joint && job->bones[bone].parent_joint != PT_NO_BONE) {
            job->joints[job->bones[bone].parent_joint].is_parent = true;
        }
    }
    bool holds_any = false;
    for (int bone = 0; bone < count && !holds_any; bone++) {
        holds_any = roles[bone] != PT_HEAT_NONE && starts_inside(job, bone);
    }
    bool any = false;
    for (int bone = 0; holds_any && bone < count; bone++) {
        job->joints[bone].gives = gives_heat(job, bone, roles[bone]);
        any |= job->joints[bone].gives;
    }
    for (int bone = 0; !any && bone < count; bone++) {
        job->joints[bone].gives = roles[bone] != PT_HEAT_NONE;
    }
}

/* The joint that runs to this one; PT_NO_BONE for a control or what lies on its parent's head. */
static int leader_of(const layout *job, int bone)
{
    const pt_bone *own = &job->bones[bone];
    const bool is_control = own->use == PT_USE_CONTROL || has_helper_name(own->name);
    if (!own->is_joint || own->parent_joint == PT_NO_BONE || (is_control && !job->joints[bone].gives)) {
        return PT_NO_BONE;
    }
    const float length = pt_vec3_distance(job->joints[bone].head, job->joints[own->parent_joint].head);
    return length > SHORTEST ? own->parent_joint : PT_NO_BONE;
}

static pt_vec3 way_between(const layout *job, int from, int to)
{
    return pt_vec3_normalize(pt_vec3_sub(job->joints[to].head, job->joints[from].head));
}

static void count_children(const layout *job)
{
    for (int bone = pt_count(job->bones) - 1; bone >= 0; bone--) {
        const int leader = leader_of(job, bone);
        if (leader != PT_NO_BONE) {
            job->joints[leader].children++;
            job->joints[leader].giving_children += job->joints[bone].gives;
            job->joints[leader].leaf_children += job->joints[bone].children == 0;
            job->joints[leader].child = bone;
        }
    }
}

static void find_axes(layout *job)
{
    int votes[3] = {0};
    int voters = 0;
    for (int bone = 0; bone < pt_count(job->bones); bone++) {
        joint *at = &job->joints[bone];
        pt_affine inverse;
        if (at->children == 1 && pt_affine_invert(&job->rest->world[bone], &inverse)) {
            at->axis = pt_vec3_normalize(pt_affine_direction(&inverse, way_between(job, bone, at->child)));
            voters++;
            for (int axis = 0; axis < 3; axis++) {
                votes[axis] += fabsf(pt_vec3_dot(at->axis, pt_vec3_axis(axis))) > ALONG;
            }
        }
    }
    int best = votes[1] >= votes[0] ? 1 : 0;
    best = votes[2] > votes[best] ? 2 : best;
    job->keeps_axis = 4 * votes[best] > 3 * voters;
    const pt_vec3 usual = pt_vec3_axis(best);
    for (int bone = 0; bone < pt_count(job->bones); bone++) {
        joint *at = &job->joints[bone];
        const int parent = job->bones[bone].parent_joint;
        const pt_vec3 known = at->children == 1 || parent == PT_NO_BONE ? at->axis : job->joints[parent].axis;
        at->axis = pt_vec3_scale(usual, pt_vec3_dot(known, usual) < -AHEAD ? -1 : 1);
    }
}

static pt_vec3 heading_of(const layout *job, int bone)
{
    const int leader = leader_of(job, bone);
    if (!job->keeps_axis && leader != PT_NO_BONE) {
        return way_between(job, leader, bone);
    }
    return pt_vec3_normalize(pt_affine_direction(&job->rest->world[bone], job->joints[bone].axis));
}

static void look_ahead(const layout *job)
{
    for (int bone = 0; bone < pt_count(job->bones); bone++) {
        const int leader = leader_of(job, bone);
        if (leader != PT_NO_BONE) {
            const float cosine = pt_vec3_dot(heading_of(job, leader), way_between(job, leader, bone));
            job->joints[leader].ahead = pt_maxf(job->joints[leader].ahead, cosine);
        }
    }
}

/* How far the mesh goes on from a point, past whatever surfaces are buried in it; 0 if no surface is ahead.
 */
static float depth_along(const pt_aabb_tree *tree, pt_vec3 from, pt_vec3 heading)
{
    float depth = 0;
    for (int i = 0; i < MOST_BURIED; i++) {
        const pt_vec3 start = pt_vec3_mul_add(from, heading, depth + SHORTEST);
        const float step = pt_aabb_tree_first_hit(tree, start, pt_vec3_add(start, heading));
        if (step > 1 || !is_enclosed(tree, pt_vec3_mul_add(start, heading, step / 2))) {
            break;
        }
        depth += SHORTEST + step;
    }
    return depth;
}

/* To near the skin. Where there is none, as far as the tail that was inferred. */
static pt_vec3 run_on(const layout *job, int bone)
{
    const pt_vec3 head = job->joints[bone].head;
    const pt_vec3 heading = heading_of(job, bone);
    const float depth = depth_along(job->tree, head, heading);
    return pt_vec3_mul_add(head, heading,
                           depth > 0 ? SKIN_SHARE * depth : pt_vec3_distance(head, tail_of(job, bone)));
}

/* A head, whose children are only eyes and a jaw, has to fill the skull. */
static bool runs_on(const joint *at)
{
    return at->children == 0 || (at->children > 1 && at->leaf_children == at->children && at->ahead < AHEAD);
}

static bool runs_to(const layout *job, int bone, int child)
{
    const joint *at = &job->joints[bone];
    if (runs_on(at) || (at->giving_children > 0 && !job->joints[child].gives)) {
        return false;
    }
    const float cosine = pt_vec3_dot(heading_of(job, bone), way_between(job, bone, child));
    return !job->keeps_axis || at->ahead < ALONG || cosine > AHEAD || !job->joints[at->child].gives;
}

static int add_segments(const layout *job, int bone, pt_heat_segment *segments)
{
    const pt_vec3 head = job->joints[bone].head;
    int count = 0;
    for (int child = bone + 1; !job->bones[bone].placed && child < pt_count(job->bones); child++) {
        if (job->bones[child].parent_joint == bone && leader_of(job, child) == bone &&
            runs_to(job, bone, child)) {
            segments[count++] = (pt_heat_segment){bone, head, job->joints[child].head};
        }
    }
    if (count == 0) {
        segments[count++] =
            (pt_heat_segment){bone, head, job->bones[bone].placed ? tail_of(job, bone) : run_on(job, bone)};
    }
    return count;
}

bool pt_heat_bones_build(pt_heat_bones *laid, const pt_skeleton *rest, const pt_heat_role *roles,
                         const pt_aabb_tree *tree, pt_arena *arena)
{
    const int count = pt_count(rest->armature->bones);
    layout job = {rest, rest->armature->bones, tree, pt_arena_allocate_zeroed(arena, count, sizeof(joint)),
                  false};
    pt_heat_segment *segments = pt_arena_allocate(arena, 2 * count, sizeof *segments);
    if (!job.joints || !segments) {
        return false;
    }
    choose_givers(&job, roles);
    count_children(&job);
    find_axes(&job);
    look_ahead(&job);
    *laid = (pt_heat_bones){segments, 0};
    for (int bone = 0; bone < count; bone++) {
        if (job.joints[bone].gives) {
            laid->count += add_segments(&job, bone, segments + laid->count);
        }
    }
    return true;
}
