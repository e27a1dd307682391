#include "humanoid/facing.h"

#include "base/box.h"
#include "humanoid/bone_mapper.h"
#include "rig/side_names.h"

enum { MAX_PLANES = 24, MAX_SIBLINGS = 64 };

/* Fractions of the rig's size: how far a joint may be from its twin's mirror image. */
static const float TWIN_TOLERANCE = 0.04F;

/* Degrees from an axis within which the facing snaps to the axis: for a symmetric rest, and for a posed
 * rest. */
static const double SYMMETRIC_SNAP = 3;
static const double POSED_SNAP = 25;

/* An upright plane, in model space. */
typedef struct mirror_plane {
    pt_vec3 normal, point;
} mirror_plane;

typedef struct symmetry {
    float score; /* 1 if every joint is on the plane or has an exact twin */
    int pairs;
} symmetry;

typedef struct facing_search {
    pt_bone_mapper mapper;
    int *twins; /* scratch, by bone */
    int joint_count;
    pt_vec3 centre; /* the joints' mean */
    float size;
} facing_search;

static bool is_deforming_joint(const facing_search *job, int joint)
{
    const pt_bone *bone = &job->mapper.armature->bones[joint];
    return bone->is_joint && bone->deforms;
}

static float distance_to_reflection(const facing_search *job, const mirror_plane *mirror, int joint,
                                    int other)
{
    const pt_vec3 head = job->mapper.joints[joint].head;
    const float offset = pt_vec3_dot(pt_vec3_sub(head, mirror->point), mirror->normal);
    return pt_vec3_distance(pt_vec3_mul_add(head, mirror->normal, -2 * offset),
                            job->mapper.joints[other].head);
}

/* A joint's twin is a child of its parent's twin. The result may be the joint itself. */
static int nearest_to_reflection(const facing_search *job, const mirror_plane *mirror, int joint)
{
    const int parent = pt_bone_mapper_parent(&job->mapper, joint);
    const int twin_parent = parent == PT_NO_BONE ? PT_NO_BONE : job->twins[parent];
    int nearest = joint;
    int other = twin_parent == PT_NO_BONE ? PT_NO_BONE : job->mapper.joints[twin_parent].first_child;
    for (int tried = 0; other != PT_NO_BONE && tried < MAX_SIBLINGS; tried++) {
        const bool is_own = nearest == joint && twin_parent != parent;
        if (is_own || distance_to_reflection(job, mirror, joint, other) <
                          distance_to_reflection(job, mirror, joint, nearest)) {
            nearest = other;
        }
        other = job->mapper.joints[other].next_sibling;
    }
    return nearest;
}

static symmetry measure_symmetry(const facing_search *job, const mirror_plane *mirror)
{
    symmetry found = {0, 0};
    for (int joint = 0; joint < pt_count(job->mapper.armature->bones); joint++) {
        job->twins[joint] =
            is_deforming_joint(job, joint) ? nearest_to_reflection(job, mirror, joint) : joint;
        const float miss = distance_to_reflection(job, mirror, joint, job->twins[joint]) / job->size;
        if (is_deforming_joint(job, joint)) {
            found.score += 1 / (1 + miss / TWIN_TOLERANCE) / (float)job->joint_count;
            found.pairs += job->twins[joint] > joint && miss < 2 * TWIN_TOLERANCE;
        }
    }
    return found;
}

static pt_vec3 level(pt_vec3 direction)
{
    return pt_vec3_normalize((pt_vec3){direction.x, 0, direction.z});
}

/* The candidate planes: two along the axes through the centre, then those between siblings at the same
 * height. */
static int gather_planes(const facing_search *job, mirror_plane *planes)
{
    const pt_bone_mapper *mapper = &job->mapper;
    int count = 0;
    planes[count++] = (mirror_plane){pt_vec3_axis(0), job->centre};
    planes[count++] = (mirror_plane){pt_vec3_axis(2), job->centre};
    for (int joint = 0; joint < pt_count(mapper->armature->bones) && count < MAX_PLANES; joint++) {
        int other = is_deforming_joint(job, joint) ? mapper->joints[joint].next_sibling : PT_NO_BONE;
        for (int tried = 0; other != PT_NO_BONE && tried < MAX_SIBLINGS && count < MAX_PLANES; tried++) {
            const pt_vec3 span = pt_bone_mapper_offset(mapper, joint, other);
            if (is_deforming_joint(job, other) && fabsf(span.y) < 0.1F * pt_vec3_length(span)) {
                planes[count++] =
                    (mirror_plane){level(span), pt_vec3_mul_add(mapper->joints[joint].head, span, 0.5F)};
            }
            other = mapper->joints[other].next_sibling;
        }
    }
    return count;
}

static bool has_part(const facing_search *job, pt_body_part part)
{
    for (int joint = 0; joint < pt_count(job->mapper.armature->bones); joint++) {
        if (is_deforming_joint(job, joint) && pt_bone_mapper_part(&job->mapper, joint) == part) {
            return true;
        }
    }
    return false;
}

/* The normal of the plane of symmetry, with either sign; zero if there is none. An earlier plane wins a near
 * tie, so a table with four legs still faces +Z. A fish has no twins, and must be recognised by a name. */
static pt_vec3 across_by_shape(const facing_search *job)
{
    mirror_plane planes[MAX_PLANES];
    const int count = gather_planes(job, planes);
    const bool is_animal = has_part(job, PT_BODY_HEAD) || has_part(job, PT_BODY_TAIL);
    pt_vec3 across = {0, 0, 0};
    float best = 0.5F;
    for (int i = 0; i < count; i++) {
        const symmetry found = measure_symmetry(job, &planes[i]);
        if (found.score > best + 0.05F && (i == 0 || found.pairs >= 2 || is_animal)) {
            across = planes[i].normal;
            best = found.score;
        }
    }
    return across;
}

/* The sum of the offsets from each joint that is named as right to its left twin. Joints that start a limb
 * count most, since no pose moves them apart. False if memory runs out. */
static bool left_by_names(const facing_search *job, pt_vec3 *left)
{
    const pt_bone_mapper *mapper = &job->mapper;
    pt_buffer name = {0};
    *left = (pt_vec3){0, 0, 0};
    for (int joint = 0; joint < pt_count(mapper->armature->bones); joint++) {
        pt_buffer_clear(&name);
        if (mapper->joints[joint].name_info.side <= 0 ||
            !pt_name_mirror(mapper->armature->bones[joint].name, &name)) {
            continue;
        }
        const int twin = pt_armature_find(mapper->armature, pt_buffer_text(&name));
        if (twin != PT_NO_BONE && mapper->armature->bones[twin].is_joint) {
            const bool starts = pt_bone_mapper_parent(mapper, joint) == pt_bone_mapper_parent(mapper, twin);
            *left = pt_vec3_mul_add(*left, pt_bone_mapper_offset(mapper, twin, joint),
                                    starts && is_deforming_joint(job, joint) ? 1 : 0.1F);
        }
    }
    const bool good = !name.failed;
    pt_buffer_release(&name);
    return good;
}

static bool is_of_head(pt_body_part part)
{
    return part == PT_BODY_HEAD || part == PT_BODY_JAW || part == PT_BODY_EYE || part == PT_BODY_FACE;
}

static bool is_of_tail(pt_body_part part)
{
    return part == PT_BODY_TAIL;
}

/* How far ahead of the centre the joints of a body part are, from -1 to 1. */
static float forward_offset_of(const facing_search *job, bool (*is_of_part)(pt_body_part), pt_vec3 forward)
{
    float sum = 0;
    int count = 0;
    for (int joint = 0; joint < pt_count(job->mapper.armature->bones); joint++) {
        if (is_deforming_joint(job, joint) && is_of_part(pt_bone_mapper_part(&job->mapper, joint))) {
            sum += pt_vec3_dot(pt_vec3_sub(job->mapper.joints[joint].head, job->centre), forward);
            count++;
        }
    }
    return count > 0 ? pt_clampf(4 * sum / (float)count / job->size, -1, 1) : 0;
}

/* Positive if the joints rise toward `forward`, as from a tail to a head; from -1 to 1. */
static float rise_toward(const facing_search *job, pt_vec3 forward)
{
    float sum = 0;
    for (int joint = 0; joint < pt_count(job->mapper.armature->bones); joint++) {
        const pt_vec3 offset =
            pt_vec3_scale(pt_vec3_sub(job->mapper.joints[joint].head, job->centre), 1 / job->size);
        sum += is_deforming_joint(job, joint) ? pt_maxf(offset.y, 0) * pt_vec3_dot(offset, forward) : 0;
    }
    return pt_clampf(100 * sum / (float)job->joint_count, -1, 1);
}

/* A head and a tail outweigh the side names, which some rigs give as an onlooker sees them. Most files face
 * +Z, and it takes two clues to overrule that. An unnamed rig that lies across Z faces its higher end. */
static bool is_toward_left(const facing_search *job, pt_vec3 across, bool is_named)
{
    const pt_vec3 forward = pt_vec3_cross(across, pt_vec3_axis(1));
    const float by_ends =
        forward_offset_of(job, is_of_head, forward) - forward_offset_of(job, is_of_tail, forward);
    const float by_convention = 1.05F * forward.z + 0.001F * forward.x;
    return by_ends + (is_named ? 0.7F : 0) + 0.15F * rise_toward(job, forward) + by_convention >= 0;
}

static void measure(facing_search *job)
{
    pt_box box = PT_BOX_EMPTY;
    pt_vec3 sum = {0, 0, 0};
    for (int joint = 0; joint < pt_count(job->mapper.armature->bones); joint++) {
        if (is_deforming_joint(job, joint)) {
            pt_box_include(&box, job->mapper.joints[joint].head);
            sum = pt_vec3_add(sum, job->mapper.joints[joint].head);
            job->joint_count++;
        }
    }
    job->centre = pt_vec3_scale(sum, 1 / (float)pt_max(job->joint_count, 1));
    job->size = pt_box_longest_side(&box);
}

bool pt_facing_find(float *facing, const pt_armature *armature, pt_arena *scratch)
{
    *facing = 0;
    facing_search job = {.twins = pt_arena_allocate(scratch, pt_count(armature->bones), sizeof(int))};
    pt_vec3 named;
    if (!job.twins || !pt_bone_mapper_init(&job.mapper, armature, scratch) || !left_by_names(&job, &named)) {
        return false;
    }
    measure(&job);
    if (!(job.size > 0 && job.size < 1e18F)) {
        return true;
    }
    const bool is_named = pt_vec3_length(named) > 0.01F * job.size;
    const pt_vec3 across = is_named ? level(named) : across_by_shape(&job);
    if (pt_vec3_length(across) > 0 && fabsf(pt_vec3_normalize(named).y) < 0.7F) {
        const bool is_symmetric = measure_symmetry(&job, &(mirror_plane){across, job.centre}).score > 0.9F;
        const pt_vec3 left = is_toward_left(&job, across, is_named) ? across : pt_vec3_scale(across, -1);
        *facing = pt_facing_from_left(left, is_symmetric ? SYMMETRIC_SNAP : POSED_SNAP);
    }
    return true;
}
