/* A file gives only the heads of bones. A bone whose tail the user has not set gets a segment to each child,
 * and a bone with no child ahead of it is extended to near the skin. */
#include "autorig/heat_bones.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

static const char HELPER_WORDS[] = "ik|pole|target|control|ctrl|ctl|mch|slot|socket|handslot";
static const float ALONG = 0.985F; /* above this cosine, a child is on a bone's axis */
static const float AHEAD = 0.85F;  /* above this cosine, a child is ahead of the bone */
static const float DEPTH_FACTOR = 0.85F;
static const float MIN_LENGTH = 1e-5F;

enum { RAYS = 14, MAX_ESCAPED_RAYS = 3, SAMPLES = 3, MAX_BURIED_SURFACES = 32 };

typedef struct heat_joint {
    pt_vec3 head;
    bool emits, is_parent;
    int children, emitting_children, leaf_children;
    int child;    /* the last child */
    pt_vec3 axis; /* in the joint's space: the direction to its only child, or else its parent's axis */
    float ahead;  /* the cosine to the child that is most nearly ahead */
} heat_joint;

typedef struct segment_builder {
    const pt_skeleton *rest;
    const pt_bone *bones;
    const pt_aabb_tree *tree;
    heat_joint *joints;
    bool has_common_axis; /* the bones mostly run along the same local axis */
} segment_builder;

/* A word ends at any character that is not a letter, and before a capital that follows a small letter. */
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

static bool note_hit_and_stop(void *context, int triangle, float factor)
{
    (void)triangle;
    (void)factor;
    *(bool *)context = true;
    return false;
}

/* Whether nearly all rays from a point hit the mesh, which may be open. The rays are askew, to miss symmetric
 * gaps. */
static bool is_enclosed(const pt_aabb_tree *tree, pt_vec3 point)
{
    static const pt_vec3 directions[RAYS / 2] = {
        {2, 0.1F, 0.2F},     {0.2F, 2, 0.1F},     {0.1F, 0.2F, 2},     {1.3F, 1.1F, 1.2F},
        {-1.1F, 1.2F, 1.3F}, {1.2F, -1.3F, 1.1F}, {1.1F, 1.3F, -1.2F},
    };
    int escaped = 0;
    for (int i = 0; i < RAYS && escaped <= MAX_ESCAPED_RAYS; i++) {
        bool hit = false;
        pt_aabb_tree_intersect(tree, point, pt_vec3_mul_add(point, directions[i / 2], i % 2 ? -1 : 1),
                               note_hit_and_stop, &hit);
        escaped += !hit;
    }
    return escaped <= MAX_ESCAPED_RAYS;
}

static pt_vec3 tail_of(const segment_builder *job, int bone)
{
    return pt_welded_mesh_normalise_position(job->tree->mesh,
                                             pt_affine_point(&job->rest->world[bone], job->bones[bone].tail));
}

/* Only the start of a bone is sampled, because a root on the floor ends inside the hips. */
static bool starts_inside(const segment_builder *job, int bone)
{
    bool inside = false;
    for (int i = 0; i < SAMPLES && !inside; i++) {
        const float factor = 0.02F + 0.2F * (float)i;
        inside = is_enclosed(job->tree, pt_vec3_lerp(job->joints[bone].head, tail_of(job, bone), factor));
    }
    return inside;
}

static bool emits_heat(const segment_builder *job, int bone, pt_heat_role role)
{
    const int parent = job->bones[bone].parent_joint;
    if (role == PT_HEAT_NONE || (role == PT_HEAT_GUESS && has_helper_name(job->bones[bone].name))) {
        return false;
    }
    return role == PT_HEAT_ALWAYS || (role == PT_HEAT_LIKELY && !job->joints[bone].is_parent) ||
           (parent != PT_NO_BONE && job->joints[parent].emits) || starts_inside(job, bone);
}

static void choose_emitters(const segment_builder *job, const pt_heat_role *roles)
{
    const int count = pt_count(job->bones);
    for (int bone = 0; bone < count; bone++) {
        job->joints[bone].head =
            pt_welded_mesh_normalise_position(job->tree->mesh, job->rest->world[bone].origin);
        if (job->bones[bone].is_joint && job->bones[bone].parent_joint != PT_NO_BONE) {
            job->joints[job->bones[bone].parent_joint].is_parent = true;
        }
    }
    bool contains_any = false;
    for (int bone = 0; bone < count && !contains_any; bone++) {
        contains_any = roles[bone] != PT_HEAT_NONE && starts_inside(job, bone);
    }
    bool any = false;
    for (int bone = 0; contains_any && bone < count; bone++) {
        job->joints[bone].emits = emits_heat(job, bone, roles[bone]);
        any |= job->joints[bone].emits;
    }
    for (int bone = 0; !any && bone < count; bone++) {
        job->joints[bone].emits = roles[bone] != PT_HEAT_NONE;
    }
}

/* The joint whose segment may end at this bone; PT_NO_BONE for a control, or a bone that lies on its parent's
 * head. */
static int segment_parent_of(const segment_builder *job, int bone)
{
    const pt_bone *own = &job->bones[bone];
    const bool is_control = own->use == PT_USE_CONTROL || has_helper_name(own->name);
    if (!own->is_joint || own->parent_joint == PT_NO_BONE || (is_control && !job->joints[bone].emits)) {
        return PT_NO_BONE;
    }
    const float length = pt_vec3_distance(job->joints[bone].head, job->joints[own->parent_joint].head);
    return length > MIN_LENGTH ? own->parent_joint : PT_NO_BONE;
}

static pt_vec3 direction_between(const segment_builder *job, int from, int to)
{
    return pt_vec3_normalize(pt_vec3_sub(job->joints[to].head, job->joints[from].head));
}

static void count_children(const segment_builder *job)
{
    for (int bone = pt_count(job->bones) - 1; bone >= 0; bone--) {
        const int segment_parent = segment_parent_of(job, bone);
        if (segment_parent != PT_NO_BONE) {
            job->joints[segment_parent].children++;
            job->joints[segment_parent].emitting_children += job->joints[bone].emits;
            job->joints[segment_parent].leaf_children += job->joints[bone].children == 0;
            job->joints[segment_parent].child = bone;
        }
    }
}

static void find_axes(segment_builder *job)
{
    int votes[3] = {0};
    int voters = 0;
    for (int bone = 0; bone < pt_count(job->bones); bone++) {
        heat_joint *own = &job->joints[bone];
        pt_affine inverse;
        if (own->children == 1 && pt_affine_invert(&job->rest->world[bone], &inverse)) {
            own->axis =
                pt_vec3_normalize(pt_affine_direction(&inverse, direction_between(job, bone, own->child)));
            voters++;
            for (int axis = 0; axis < 3; axis++) {
                votes[axis] += fabsf(pt_vec3_dot(own->axis, pt_vec3_axis(axis))) > ALONG;
            }
        }
    }
    int best = votes[1] >= votes[0] ? 1 : 0;
    best = votes[2] > votes[best] ? 2 : best;
    job->has_common_axis = 4 * votes[best] > 3 * voters;
    const pt_vec3 usual = pt_vec3_axis(best);
    for (int bone = 0; bone < pt_count(job->bones); bone++) {
        heat_joint *own = &job->joints[bone];
        const int parent = job->bones[bone].parent_joint;
        const pt_vec3 known =
            own->children == 1 || parent == PT_NO_BONE ? own->axis : job->joints[parent].axis;
        own->axis = pt_vec3_scale(usual, pt_vec3_dot(known, usual) < -AHEAD ? -1 : 1);
    }
}

static pt_vec3 direction_of(const segment_builder *job, int bone)
{
    const int segment_parent = segment_parent_of(job, bone);
    if (!job->has_common_axis && segment_parent != PT_NO_BONE) {
        return direction_between(job, segment_parent, bone);
    }
    return pt_vec3_normalize(pt_affine_direction(&job->rest->world[bone], job->joints[bone].axis));
}

static void find_forward_children(const segment_builder *job)
{
    for (int bone = 0; bone < pt_count(job->bones); bone++) {
        const int segment_parent = segment_parent_of(job, bone);
        if (segment_parent != PT_NO_BONE) {
            const float cosine =
                pt_vec3_dot(direction_of(job, segment_parent), direction_between(job, segment_parent, bone));
            job->joints[segment_parent].ahead = pt_maxf(job->joints[segment_parent].ahead, cosine);
        }
    }
}

/* How far the mesh goes on from a point, past any surfaces that are buried in it; 0 if no surface is ahead.
 */
static float depth_along(const pt_aabb_tree *tree, pt_vec3 from, pt_vec3 direction)
{
    float depth = 0;
    for (int i = 0; i < MAX_BURIED_SURFACES; i++) {
        const pt_vec3 start = pt_vec3_mul_add(from, direction, depth + MIN_LENGTH);
        const float step = pt_aabb_tree_first_hit(tree, start, pt_vec3_add(start, direction));
        if (step > 1 || !is_enclosed(tree, pt_vec3_mul_add(start, direction, step / 2))) {
            break;
        }
        depth += MIN_LENGTH + step;
    }
    return depth;
}

/* A tail near the skin ahead of the bone. If no skin is ahead, the bone keeps its inferred length. */
static pt_vec3 extended_tail(const segment_builder *job, int bone)
{
    const pt_vec3 head = job->joints[bone].head;
    const pt_vec3 direction = direction_of(job, bone);
    const float depth = depth_along(job->tree, head, direction);
    return pt_vec3_mul_add(head, direction,
                           depth > 0 ? DEPTH_FACTOR * depth : pt_vec3_distance(head, tail_of(job, bone)));
}

/* A head, whose children are only eyes and a jaw, has to fill the skull. */
static bool extends_to_skin(const heat_joint *own)
{
    return own->children == 0 ||
           (own->children > 1 && own->leaf_children == own->children && own->ahead < AHEAD);
}

static bool has_segment_to(const segment_builder *job, int bone, int child)
{
    const heat_joint *own = &job->joints[bone];
    if (extends_to_skin(own) || (own->emitting_children > 0 && !job->joints[child].emits)) {
        return false;
    }
    const float cosine = pt_vec3_dot(direction_of(job, bone), direction_between(job, bone, child));
    return !job->has_common_axis || own->ahead < ALONG || cosine > AHEAD || !job->joints[own->child].emits;
}

static int add_segments(const segment_builder *job, int bone, pt_heat_segment *segments)
{
    const pt_vec3 head = job->joints[bone].head;
    int count = 0;
    for (int child = bone + 1; !job->bones[bone].tail_is_given && child < pt_count(job->bones); child++) {
        if (job->bones[child].parent_joint == bone && segment_parent_of(job, child) == bone &&
            has_segment_to(job, bone, child)) {
            segments[count++] = (pt_heat_segment){bone, head, job->joints[child].head};
        }
    }
    if (count == 0) {
        segments[count++] = (pt_heat_segment){
            bone, head, job->bones[bone].tail_is_given ? tail_of(job, bone) : extended_tail(job, bone)};
    }
    return count;
}

bool pt_heat_bones_build(pt_heat_bones *bones, const pt_skeleton *rest, const pt_heat_role *roles,
                         const pt_aabb_tree *tree, pt_arena *arena)
{
    const int count = pt_count(rest->armature->bones);
    segment_builder job = {rest, rest->armature->bones, tree,
                           pt_arena_allocate_zeroed(arena, count, sizeof(heat_joint)), false};
    pt_heat_segment *segments = pt_arena_allocate(arena, 2 * count, sizeof *segments);
    if (!job.joints || !segments) {
        return false;
    }
    choose_emitters(&job, roles);
    count_children(&job);
    find_axes(&job);
    find_forward_children(&job);
    *bones = (pt_heat_bones){segments, 0};
    for (int bone = 0; bone < count; bone++) {
        if (job.joints[bone].emits) {
            bones->count += add_segments(&job, bone, segments + bones->count);
        }
    }
    return true;
}
