#include "io/bvh/bvh_conventions.h"

#include "base/box.h"
#include "base/sort.h"
#include "io/bvh/bvh_positions.h"

enum { SURVEYED_FRAMES = 24 };

/* What the position channels of the joints below the hips may be measured from. */
typedef enum origin { FROM_PARENT, FROM_OFFSET, FROM_WORLD, ORIGINS } origin;

typedef struct survey {
    pt_bvh_file *text;
    pt_affine *world; /* by joint */
    int carriers;     /* the first joints, down to the one where the tree forks: a root, and the hips */
} survey;

/* A body's box through the motion. */
typedef struct extent {
    pt_vec3 size;   /* the mean */
    pt_vec3 lowest; /* the median of the low corner */
    pt_vec3 hips;   /* the mean */
} extent;

static int surveyed_frame(const pt_bvh_file *text, int sample)
{
    return (text->frames - 1) * sample / (SURVEYED_FRAMES - 1);
}

/* Joints are listed depth first, so the first fork is the earliest parent of any joint but its successor. */
static int count_carriers(const pt_bvh_file *text)
{
    int fork = pt_count(text->joints);
    for (int joint = 1; joint < pt_count(text->joints); joint++) {
        const int parent = text->joints[joint].parent;
        fork = parent != PT_NO_BONE && parent != joint - 1 ? pt_min(fork, parent) : fork;
    }
    return fork < pt_count(text->joints) ? fork + 1 : 1;
}

/* For a frame, or for the zero pose if that is negative. It leaves out the joints above the hips, which may
 * stay behind. */
static pt_box box_at(const survey *job, int frame)
{
    const pt_bvh_file *text = job->text;
    pt_box box = PT_BOX_EMPTY;
    for (int joint = 0; joint < pt_count(text->joints); joint++) {
        const int parent = text->joints[joint].parent;
        const pt_transform local =
            frame < 0 ? (pt_transform){text->joints[joint].offset, PT_QUAT_IDENTITY, {1, 1, 1}}
                      : pt_bvh_local(text, joint, frame);
        const pt_affine matrix = pt_affine_from_transform(&local);
        job->world[joint] = parent == PT_NO_BONE ? matrix : pt_affine_mul(&job->world[parent], &matrix);
        if (joint >= job->carriers && parent != PT_NO_BONE) {
            pt_box_include(&box, job->world[joint].origin);
        }
    }
    return pt_box_is_empty(&box) ? (pt_box){{0, 0, 0}, {0, 0, 0}} : box;
}

static extent measure(const survey *job)
{
    extent found = {.size = {0, 0, 0}};
    float lows[2][SURVEYED_FRAMES];
    for (int sample = 0; sample < SURVEYED_FRAMES; sample++) {
        const pt_box box = box_at(job, surveyed_frame(job->text, sample));
        found.size = pt_vec3_mul_add(found.size, pt_vec3_sub(box.high, box.low), 1.0F / SURVEYED_FRAMES);
        found.hips =
            pt_vec3_mul_add(found.hips, job->world[job->carriers - 1].origin, 1.0F / SURVEYED_FRAMES);
        lows[0][sample] = box.low.y;
        lows[1][sample] = box.low.z;
    }
    pt_sort_floats(lows[0], SURVEYED_FRAMES);
    pt_sort_floats(lows[1], SURVEYED_FRAMES);
    found.lowest = (pt_vec3){0, lows[0][SURVEYED_FRAMES / 2], lows[1][SURVEYED_FRAMES / 2]};
    return found;
}

static float bone_length(const pt_bvh_file *text, int joint, int frame, origin from)
{
    const pt_bvh_joint *own = &text->joints[joint];
    const pt_vec3 position = pt_bvh_local(text, joint, frame).translation;
    if (from == FROM_WORLD) {
        return pt_vec3_distance(position, pt_bvh_local(text, own->parent, frame).translation);
    }
    return pt_vec3_length(from == FROM_OFFSET ? pt_vec3_add(position, own->offset) : position);
}

/* How far the bones' lengths are from those of their offsets or, where those are zero, of the first frame. */
static float stretch_of(const survey *job, origin from)
{
    const pt_bvh_file *text = job->text;
    float stretch = 0;
    for (int joint = job->carriers; joint < pt_count(text->joints); joint++) {
        const pt_bvh_joint *own = &text->joints[joint];
        if (own->parent == PT_NO_BONE || pt_bvh_channels_for(own, PT_TRANSLATION) < 3) {
            continue;
        }
        const float stated = pt_vec3_length(own->offset);
        const float length = stated > 0 ? stated : bone_length(text, joint, 0, from);
        for (int sample = 0; sample < SURVEYED_FRAMES; sample++) {
            stretch += fabsf(bone_length(text, joint, surveyed_frame(text, sample), from) - length);
        }
    }
    return stretch;
}

/* The reading in which the bones keep their lengths. */
static origin find_origin(const survey *job, bool has_only_positions)
{
    const float usual = stretch_of(job, FROM_PARENT);
    const float from_offset = stretch_of(job, FROM_OFFSET);
    const float from_world = has_only_positions ? stretch_of(job, FROM_WORLD) : INFINITY;
    if (!(pt_minf(from_offset, from_world) < 0.25F * usual)) {
        return FROM_PARENT;
    }
    return from_world < from_offset ? FROM_WORLD : FROM_OFFSET;
}

static void add_offsets(pt_bvh_file *text, int first, int end, bool adds)
{
    for (int joint = first; joint < end; joint++) {
        text->joints[joint].adds_offset = adds;
    }
}

static bool is_tall_along_z(const extent *body)
{
    return body->size.z > 1.2F * body->size.y;
}

/* Whether a reading puts the body on the floor of an up axis, while another has it far off. */
static bool alone_finds_floor(const extent *body, const extent *other, int up)
{
    const float size = pt_maxf(body->size.x, pt_maxf(body->size.y, body->size.z));
    return fabsf(pt_vec3_dot(body->lowest, pt_vec3_axis(up))) < 0.15F * size &&
           fabsf(pt_vec3_dot(other->lowest, pt_vec3_axis(up))) > 0.3F * size;
}

/* The root's positions are read as the other joints' are, unless only the other reading finds the floor. To
 * be measured from the offset, they must also be nearer to zero than to that. */
static void settle_carriers(const survey *job, bool others_add)
{
    add_offsets(job->text, 0, job->carriers, true);
    const extent added = measure(job);
    add_offsets(job->text, 0, job->carriers, false);
    const extent written = measure(job);
    const int up = is_tall_along_z(&written) ? 2 : 1;
    const float height = pt_vec3_dot(written.hips, pt_vec3_axis(up));
    const float offset = pt_vec3_dot(added.hips, pt_vec3_axis(up)) - height;
    const bool adds = others_add
                          ? !alone_finds_floor(&written, &added, up)
                          : alone_finds_floor(&added, &written, up) && fabsf(height) < fabsf(height - offset);
    add_offsets(job->text, 0, job->carriers, adds);
}

/* Z is up if the body is tall that way as it moves, and stands on Z = 0. Where it might as well be lying on
 * Y = 0, it must be tall that way in the zero pose too. A fish is long, but stands on nothing. */
static bool moves_with_z_up(const survey *job)
{
    const pt_box zero = box_at(job, -1);
    const extent body = measure(job);
    const bool rests_tall = zero.high.z - zero.low.z > 2 * (zero.high.y - zero.low.y);
    const bool stands = fabsf(body.lowest.z) < 0.2F * body.size.z;
    const bool may_lie = body.lowest.y > -0.03F * body.size.z && body.lowest.y <= 0.1F * body.size.z;
    return is_tall_along_z(&body) && stands && (rests_tall || !may_lie);
}

bool pt_bvh_detect_conventions(pt_bvh_file *text, bool *z_up)
{
    const int count = pt_count(text->joints);
    *z_up = false;
    if (text->frames == 0 || count < PT_BVH_MIN_BODY_JOINTS) {
        return true;
    }
    pt_arena scratch = {0};
    const survey job = {text, pt_arena_allocate(&scratch, count, sizeof(pt_affine)), count_carriers(text)};
    bool good = job.world != NULL;
    if (good) {
        const bool has_only_positions = pt_bvh_has_only_positions(text);
        const origin from = find_origin(&job, has_only_positions);
        add_offsets(text, job.carriers, count, from == FROM_OFFSET);
        if (from != FROM_WORLD) {
            settle_carriers(&job, from == FROM_OFFSET);
        }
        good = !has_only_positions || pt_bvh_derive_rotations(text, from == FROM_WORLD, job.carriers - 1);
    }
    *z_up = good && moves_with_z_up(&job);
    pt_arena_release(&scratch);
    return good;
}
