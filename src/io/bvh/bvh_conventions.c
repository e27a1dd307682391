#include "io/bvh/bvh_conventions.h"

#include "base/box.h"
#include "base/sort.h"
#include "io/bvh/bvh_positions.h"

enum { SAMPLED_FRAMES = 24 };

/* What the position channels of the joints below the hips may be measured from. */
typedef enum position_origin { FROM_PARENT, FROM_OFFSET, FROM_WORLD } position_origin;

typedef struct convention_detector {
    pt_bvh_file *bvh;
    pt_affine *world;     /* by joint */
    int root_joint_count; /* the number of first joints, down to the joint where the tree forks: a root, and
                             the hips */
} convention_detector;

/* A body's bounding box, over the sampled frames. */
typedef struct body_bounds {
    pt_vec3 size;   /* the mean */
    pt_vec3 lowest; /* the median of the low corner */
    pt_vec3 hips;   /* the mean */
} body_bounds;

static int sampled_frame(const pt_bvh_file *bvh, int sample)
{
    return (bvh->frames - 1) * sample / (SAMPLED_FRAMES - 1);
}

/* Joints are listed depth first, so the first fork is the earliest parent of any joint but its successor. */
static int count_root_joints(const pt_bvh_file *bvh)
{
    int fork = pt_count(bvh->joints);
    for (int joint = 1; joint < pt_count(bvh->joints); joint++) {
        const int parent = bvh->joints[joint].parent;
        fork = parent != PT_NO_BONE && parent != joint - 1 ? pt_min(fork, parent) : fork;
    }
    return fork < pt_count(bvh->joints) ? fork + 1 : 1;
}

/* The bounding box in a frame, or in the zero pose if `frame` is negative. It leaves out the joints above the
 * hips, which may stay behind. */
static pt_box box_at(const convention_detector *detector, int frame)
{
    const pt_bvh_file *bvh = detector->bvh;
    pt_box box = PT_BOX_EMPTY;
    for (int joint = 0; joint < pt_count(bvh->joints); joint++) {
        const int parent = bvh->joints[joint].parent;
        const pt_transform local =
            frame < 0 ? (pt_transform){bvh->joints[joint].offset, PT_QUAT_IDENTITY, {1, 1, 1}}
                      : pt_bvh_local(bvh, joint, frame);
        const pt_affine matrix = pt_affine_from_transform(&local);
        detector->world[joint] =
            parent == PT_NO_BONE ? matrix : pt_affine_mul(&detector->world[parent], &matrix);
        if (joint >= detector->root_joint_count && parent != PT_NO_BONE) {
            pt_box_include(&box, detector->world[joint].origin);
        }
    }
    return pt_box_is_empty(&box) ? (pt_box){{0, 0, 0}, {0, 0, 0}} : box;
}

static body_bounds measure(const convention_detector *detector)
{
    body_bounds found = {.size = {0, 0, 0}};
    float lows[2][SAMPLED_FRAMES];
    for (int sample = 0; sample < SAMPLED_FRAMES; sample++) {
        const pt_box box = box_at(detector, sampled_frame(detector->bvh, sample));
        found.size = pt_vec3_mul_add(found.size, pt_vec3_sub(box.high, box.low), 1.0F / SAMPLED_FRAMES);
        found.hips = pt_vec3_mul_add(found.hips, detector->world[detector->root_joint_count - 1].origin,
                                     1.0F / SAMPLED_FRAMES);
        lows[0][sample] = box.low.y;
        lows[1][sample] = box.low.z;
    }
    pt_sort_floats(lows[0], SAMPLED_FRAMES);
    pt_sort_floats(lows[1], SAMPLED_FRAMES);
    found.lowest = (pt_vec3){0, lows[0][SAMPLED_FRAMES / 2], lows[1][SAMPLED_FRAMES / 2]};
    return found;
}

static float bone_length(const pt_bvh_file *bvh, int joint, int frame, position_origin from)
{
    const pt_bvh_joint *own = &bvh->joints[joint];
    const pt_vec3 position = pt_bvh_local(bvh, joint, frame).translation;
    if (from == FROM_WORLD) {
        return pt_vec3_distance(position, pt_bvh_local(bvh, own->parent, frame).translation);
    }
    return pt_vec3_length(from == FROM_OFFSET ? pt_vec3_add(position, own->offset) : position);
}

/* How far the bones' lengths are from the lengths of their offsets or, for an offset of zero, from their
 * lengths in the first frame. */
static float length_error(const convention_detector *detector, position_origin from)
{
    const pt_bvh_file *bvh = detector->bvh;
    float error = 0;
    for (int joint = detector->root_joint_count; joint < pt_count(bvh->joints); joint++) {
        const pt_bvh_joint *own = &bvh->joints[joint];
        if (own->parent == PT_NO_BONE || pt_bvh_channels_for(own, PT_TRANSLATION) < 3) {
            continue;
        }
        const float stated = pt_vec3_length(own->offset);
        const float length = stated > 0 ? stated : bone_length(bvh, joint, 0, from);
        for (int sample = 0; sample < SAMPLED_FRAMES; sample++) {
            error += fabsf(bone_length(bvh, joint, sampled_frame(bvh, sample), from) - length);
        }
    }
    return error;
}

/* The origin of positions with which the bones keep their lengths. */
static position_origin find_origin(const convention_detector *detector, bool has_only_positions)
{
    const float usual = length_error(detector, FROM_PARENT);
    const float from_offset = length_error(detector, FROM_OFFSET);
    const float from_world = has_only_positions ? length_error(detector, FROM_WORLD) : INFINITY;
    if (!(pt_minf(from_offset, from_world) < 0.25F * usual)) {
        return FROM_PARENT;
    }
    return from_world < from_offset ? FROM_WORLD : FROM_OFFSET;
}

static void add_offsets(pt_bvh_file *bvh, int first, int end, bool adds)
{
    for (int joint = first; joint < end; joint++) {
        bvh->joints[joint].is_relative_to_offset = adds;
    }
}

static bool is_tall_along_z(const body_bounds *body)
{
    return body->size.z > 1.2F * body->size.y;
}

/* Whether one interpretation puts the body on the floor of an up axis, while the other has it far from the
 * floor. */
static bool is_alone_on_floor(const body_bounds *body, const body_bounds *other, int up)
{
    const float size = pt_maxf(body->size.x, pt_maxf(body->size.y, body->size.z));
    return fabsf(pt_vec3_dot(body->lowest, pt_vec3_axis(up))) < 0.15F * size &&
           fabsf(pt_vec3_dot(other->lowest, pt_vec3_axis(up))) > 0.3F * size;
}

/* The root's positions are interpreted as the other joints' are, unless only the other interpretation puts
 * the body on the floor. To be measured from the offset, the positions must also be nearer to zero than to
 * the offset. */
static void choose_root_convention(const convention_detector *detector, bool others_add)
{
    add_offsets(detector->bvh, 0, detector->root_joint_count, true);
    const body_bounds added = measure(detector);
    add_offsets(detector->bvh, 0, detector->root_joint_count, false);
    const body_bounds written = measure(detector);
    const int up = is_tall_along_z(&written) ? 2 : 1;
    const float height = pt_vec3_dot(written.hips, pt_vec3_axis(up));
    const float offset = pt_vec3_dot(added.hips, pt_vec3_axis(up)) - height;
    const bool adds = others_add
                          ? !is_alone_on_floor(&written, &added, up)
                          : is_alone_on_floor(&added, &written, up) && fabsf(height) < fabsf(height - offset);
    add_offsets(detector->bvh, 0, detector->root_joint_count, adds);
}

/* Z is up if the body is tall that way as it moves, and stands on Z = 0. Where it might as well be lying on
 * Y = 0, it must be tall that way in the zero pose too. A fish is long, but stands on nothing. */
static bool moves_with_z_up(const convention_detector *detector)
{
    const pt_box zero = box_at(detector, -1);
    const body_bounds body = measure(detector);
    const bool rests_tall = zero.high.z - zero.low.z > 2 * (zero.high.y - zero.low.y);
    const bool stands = fabsf(body.lowest.z) < 0.2F * body.size.z;
    const bool may_lie = body.lowest.y > -0.03F * body.size.z && body.lowest.y <= 0.1F * body.size.z;
    return is_tall_along_z(&body) && stands && (rests_tall || !may_lie);
}

bool pt_bvh_detect_conventions(pt_bvh_file *bvh, bool *z_up)
{
    const int count = pt_count(bvh->joints);
    *z_up = false;
    if (bvh->frames == 0 || count < PT_BVH_MIN_BODY_JOINTS) {
        return true;
    }
    pt_arena scratch = {0};
    const convention_detector detector = {bvh, pt_arena_allocate(&scratch, count, sizeof(pt_affine)),
                                          count_root_joints(bvh)};
    bool good = detector.world != NULL;
    if (good) {
        const bool has_only_positions = pt_bvh_has_only_positions(bvh);
        const position_origin from = find_origin(&detector, has_only_positions);
        add_offsets(bvh, detector.root_joint_count, count, from == FROM_OFFSET);
        if (from != FROM_WORLD) {
            choose_root_convention(&detector, from == FROM_OFFSET);
        }
        good = !has_only_positions ||
               pt_bvh_derive_rotations(bvh, from == FROM_WORLD, detector.root_joint_count - 1);
    }
    *z_up = good && moves_with_z_up(&detector);
    pt_arena_release(&scratch);
    return good;
}
