#include "humanoid/facing.h"

#include "base/box.h"
#include "humanoid/auto_map.h"
#include "rig/side_names.h"

enum { MOST_PLANES = 24, MOST_SIBLINGS = 64 };

/* Shares of the rig's size: how far a joint may be from its twin's mirror image. */
static const float TWIN_TOLERANCE = 0.04F;

/* Degrees from an axis that are put down to a rest that is not quite even, and to one that is a pose. */
static const double EVEN_SNAP = 3;
static const double POSED_SNAP = 25;

/* An upright plane, in model space. */
typedef struct plane {
    pt_vec3 normal, point;
} plane;

typedef struct symmetry {
    float score; /* 1 if every joint is on the plane or has an exact twin */
    int pairs;
} symmetry;

typedef struct search {
    pt_bone_mapper mapper;
    int *twins; /* scratch, by bone */
    int joint_count;
    pt_vec3 centre; /* the joints' mean */
    float size;
} search;

float pt_facing_from_left(pt_vec3 left, double snap)
{
    if (fabsf(left.x) + fabsf(left.z) <= fabsf(left.y)) {
        return 0;
    }
    const double degrees = pt_degrees(pt_atan2((double)-left.z, (double)left.x));
    const double square = 90 * floor(degrees / 90 + 0.5);
    if (fabs(degrees - square) > snap) {
        return (float)degrees;
    }
    /* Never -180, and adding 0 turns -0 into 0. */
    return fabs(square) == 180 ? 180 : (float)(square + 0.0);
}

static bool counts(const search *job, int joint)
{
    const pt_bone *bone = &job->mapper.armature->bones[joint];
    return bone->is_joint && bone->deforms;
}

static float distance_from_image(const search *job, const plane *mirror, int joint, int other)
{
    const pt_vec3 head = job->mapper.joints[joint].head;
    const float offset = pt_vec3_dot(pt_vec3_sub(head, mirror->point), mirror->normal);
    return pt_vec3_distance(pt_vec3_mul_add(head, mirror->normal, -2 * offset),
                            job->mapper.joints[other].head);
}

/* Twins hang from twins, so the joint's is among the children of its parent's. It may be the joint itself. */
static int nearest_to_image(const search *job, const plane *mirror, int joint)
{
    const int parent = pt_bone_mapper_parent(&job->mapper, joint);
    const int holder = parent == PT_NO_BONE ? PT_NO_BONE : job->twins[parent];
    int nearest = joint;
    int other = holder == PT_NO_BONE ? PT_NO_BONE : job->mapper.joints[holder].first_child;
    for (int tried = 0; other != PT_NO_BONE && tried < MOST_SIBLINGS; tried++) {
        const bool is_own = nearest == joint && holder != parent;
        if (is_own || distance_from_image(job, mirror, joint, other) <
                          distance_from_image(job, mirror, joint, nearest)) {
            nearest = other;
        }
        other = job->mapper.joints[other].next_sibling;
    }
    return nearest;
}

static symmetry measure_symmetry(const search *job, const plane *mirror)
{
    symmetry found = {0, 0};
    for (int joint = 0; joint < pt_count(job->mapper.armature->bones); joint++) {
        job->twins[joint] = counts(job, joint) ? nearest_to_image(job, mirror, joint) : joint;
        const float miss = distance_from_image(job, mirror, joint, job->twins[joint]) / job->size;
        if (counts(job, joint)) {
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

/* The two along the axes, through the middle; then those between siblings that are at one height. */
static int gather_planes(const search *job, plane *planes)
{
    const pt_bone_mapper *mapper = &job->mapper;
    int count = 0;
    planes[count++] = (plane){pt_vec3_axis(0), job->centre};
    planes[count++] = (plane){pt_vec3_axis(2), job->centre};
    for (int joint = 0; joint < pt_count(mapper->armature->bones) && count < MOST_PLANES; joint++) {
        int other = counts(job, joint) ? mapper->joints[joint].next_sibling : PT_NO_BONE;
        for (int tried = 0; other != PT_NO_BONE && tried < MOST_SIBLINGS && count < MOST_PLANES; tried++) {
            const pt_vec3 span = pt_bone_mapper_offset(mapper, joint, other);
            if (counts(job, other) && fabsf(span.y) < 0.1F * pt_vec3_length(span)) {
                planes[count++] =
                    (plane){level(span), pt_vec3_mul_add(mapper->joints[joint].head, span, 0.5F)};
            }
            other = mapper->joints[other].next_sibling;
        }
    }
    return count;
}

static bool has_term(const search *job, pt_body_part term)
{
    for (int joint = 0; joint < pt_count(job->mapper.armature->bones); joint++) {
        if (counts(job, joint) && pt_bone_mapper_part(&job->mapper, joint) == term) {
            return true;
        }
    }
    return false;
}

/* Across the plane of symmetry, either way; zero if there is none. An earlier plane wins a near tie, so a
 * table with four legs goes on facing +Z. A fish has no twins, and must be known by a name. */
static pt_vec3 across_by_shape(const search *job)
{
    plane planes[MOST_PLANES];
    const int count = gather_planes(job, planes);
    const bool is_animal = has_term(job, PT_BODY_HEAD) || has_term(job, PT_BODY_TAIL);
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

/* The sum of the ways from each joint that is named as the right one to its twin. Those that start a limb
 * count most, since no pose moves them apart. False if memory runs out. */
static bool left_by_names(const search *job, pt_vec3 *left)
{
    const pt_bone_mapper *mapper = &job->mapper;
    pt_buffer name = {0};
    *left = (pt_vec3){0, 0, 0};
    for (int joint = 0; joint < pt_count(mapper->armature->bones); joint++) {
        pt_buffer_clear(&name);
        if (mapper->joints[joint].meaning.side <= 0 ||
            !pt_name_mirror(mapper->armature->bones[joint].name, &name)) {
            continue;
        }
        const int twin = pt_armature_find(mapper->armature, pt_buffer_text(&name));
        if (twin != PT_NO_BONE && mapper->armature->bones[twin].is_joint) {
            const bool starts = pt_bone_mapper_parent(mapper, joint) == pt_bone_mapper_parent(mapper, twin);
            *left = pt_vec3_mul_add(*left, pt_bone_mapper_offset(mapper, twin, joint),
                                    starts && counts(job, joint) ? 1 : 0.1F);
        }
    }
    const bool good = !name.failed;
    pt_buffer_release(&name);
    return good;
}

static bool is_of_head(pt_body_part term)
{
    return term == PT_BODY_HEAD || term == PT_BODY_JAW || term == PT_BODY_EYE || term == PT_BODY_FACE;
}

static bool is_of_tail(pt_body_part term)
{
    return term == PT_BODY_TAIL;
}

/* How far ahead of the middle the joints of a part are, from -1 to 1. */
static float lead_of(const search *job, bool (*is_of_part)(pt_body_part), pt_vec3 forward)
{
    float sum = 0;
    int count = 0;
    for (int joint = 0; joint < pt_count(job->mapper.armature->bones); joint++) {
        if (counts(job, joint) && is_of_part(pt_bone_mapper_part(&job->mapper, joint))) {
            sum += pt_vec3_dot(pt_vec3_sub(job->mapper.joints[joint].head, job->centre), forward);
            count++;
        }
    }
    return count > 0 ? pt_clampf(4 * sum / (float)count / job->size, -1, 1) : 0;
}

/* Positive if the joints rise that way, as from a tail to a head; from -1 to 1. */
static float rise_toward(const search *job, pt_vec3 forward)
{
    float sum = 0;
    for (int joint = 0; joint < pt_count(job->mapper.armature->bones); joint++) {
        const pt_vec3 offset =
            pt_vec3_scale(pt_vec3_sub(job->mapper.joints[joint].head, job->centre), 1 / job->size);
        sum += counts(job, joint) ? pt_maxf(offset.y, 0) * pt_vec3_dot(offset, forward) : 0;
    }
    return pt_clampf(100 * sum / (float)job->joint_count, -1, 1);
}

/* A head and a tail outweigh the names of the sides, which some rigs give as an onlooker sees them. Most
 * files face +Z, and it takes two clues to overrule that. Across Z with no names, it faces the way that it
 * rises. */
static bool is_toward_left(const search *job, pt_vec3 across, bool is_named)
{
    const pt_vec3 forward = pt_vec3_cross(across, pt_vec3_axis(1));
    const float by_ends = lead_of(job, is_of_head, forward) - lead_of(job, is_of_tail, forward);
    const float by_habit = 1.05F * forward.z + 0.001F * forward.x;
    return by_ends + (is_named ? 0.7F : 0) + 0.15F * rise_toward(job, forward) + by_habit >= 0;
}

static void measure(search *job)
{
    pt_box box = PT_BOX_EMPTY;
    pt_vec3 sum = {0, 0, 0};
    for (int joint = 0; joint < pt_count(job->mapper.armature->bones); joint++) {
        if (counts(job, joint)) {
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
    search job = {.twins = pt_arena_allocate(scratch, pt_count(armature->bones), sizeof(int))};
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
        const bool is_even = measure_symmetry(&job, &(plane){across, job.centre}).score > 0.9F;
        const pt_vec3 left = is_toward_left(&job, across, is_named) ? across : pt_vec3_scale(across, -1);
        *facing = pt_facing_from_left(left, is_even ? EVEN_SNAP : POSED_SNAP);
    }
    return true;
}
