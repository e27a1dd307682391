#include "render/skeleton_mesh.h"

enum {
    SIDES = 12,
    CAP_RINGS = 4,
    RINGS = 2 * CAP_RINGS,
    CAPSULE_VERTICES = SIDES * RINGS,
    CAPSULE_INDICES = 6 * SIDES * (RINGS - 1),
    MAX_CAPSULES = 4096,
};

static const pt_material CLAY = {.colour = {1, 1, 1}, .alpha = 1, .roughness = 0.6F};
static const pt_vec3 TINTS[] = {{0.2F, 0.4F, 0.78F}, {0.8F, 0.26F, 0.18F}, {0.72F, 0.68F, 0.6F}};

typedef struct capsule {
    pt_vec3 ends[2];
    float radii[2];
    pt_vec3 tint;
} capsule;

typedef struct capsule_builder {
    float *positions[3], *normals[3], *colours;
    int *indices;
    int *joints; /* that each capsule moves with */
    int count;
    pt_vec3 circle[SIDES], cap[CAP_RINGS]; /* unit vectors: around a capsule, and from its side to its end */
} capsule_builder;

bool pt_skeleton_mesh_has_bone(const pt_armature *armature, bool has_hips, int bone)
{
    const pt_bone *bones = armature->bones;
    const int parent = bones[bone].parent_joint;
    const bool is_on_head = bones[bone].is_tip && parent != PT_NO_BONE && bones[parent].role == PT_ROLE_HEAD;
    int joint = bones[bone].is_joint && !is_on_head ? bone : PT_NO_BONE;
    while (has_hips && joint != PT_NO_BONE && bones[joint].role < PT_ROLE_HIPS) {
        joint = bones[joint].parent_joint;
    }
    return joint != PT_NO_BONE && bones[bone].role != PT_ROLE_ROOT;
}

float pt_skeleton_mesh_thickness(const pt_skeleton *skeleton)
{
    const pt_bone *bones = skeleton->armature->bones;
    const bool has_hips = pt_armature_find_role(skeleton->armature, PT_ROLE_HIPS) != PT_NO_BONE;
    float longest = 0;
    for (int bone = 0; bone < pt_count(bones); bone++) {
        if (pt_skeleton_mesh_has_bone(skeleton->armature, has_hips, bone)) {
            longest = pt_maxf(
                longest, pt_vec3_distance(skeleton->world[bone].origin, pt_skeleton_tail(skeleton, bone)));
        }
    }
    return 0.12F * longest;
}

static void put_vertex(const capsule_builder *job, int vertex, pt_vec3 position, pt_vec3 normal, pt_vec3 tint)
{
    const float parts[3][3] = {
        {position.x, position.y, position.z}, {normal.x, normal.y, normal.z}, {tint.x, tint.y, tint.z}};
    for (int i = 0; i < 3; i++) {
        job->positions[i][vertex] = parts[0][i];
        job->normals[i][vertex] = parts[1][i];
        job->colours[4 * vertex + i] = parts[2][i];
    }
    job->colours[4 * vertex + 3] = 1;
}

static void add_capsule(capsule_builder *job, const capsule *shape, int joint)
{
    const pt_vec3 along = pt_vec3_normalize(pt_vec3_sub(shape->ends[1], shape->ends[0]));
    const pt_quat rotation = pt_quat_from_to(pt_vec3_axis(1), along);
    if (pt_vec3_length(along) == 0 || job->count == MAX_CAPSULES) {
        return;
    }
    const int first = job->count * CAPSULE_VERTICES;
    job->joints[job->count] = joint;
    int *index = job->indices + job->count++ * CAPSULE_INDICES;
    for (int vertex = 0; vertex < CAPSULE_VERTICES; vertex++) {
        const int ring = vertex / SIDES;
        const int end = ring >= CAP_RINGS;
        const pt_vec3 slope = job->cap[end ? ring - CAP_RINGS : CAP_RINGS - 1 - ring];
        const pt_vec3 around = job->circle[vertex % SIDES];
        const pt_vec3 normal = pt_quat_rotate(
            rotation, (pt_vec3){around.x * slope.x, end ? slope.y : -slope.y, around.y * slope.x});
        put_vertex(job, first + vertex, pt_vec3_mul_add(shape->ends[end], normal, shape->radii[end]), normal,
                   shape->tint);
        const int beside = ring * SIDES + (vertex + 1) % SIDES;
        const int quad[] = {vertex, vertex + SIDES, beside, beside, vertex + SIDES, beside + SIDES};
        for (int i = 0; ring < RINGS - 1 && i < PT_COUNT_OF(quad); i++) {
            *index++ = first + quad[i];
        }
    }
}

static pt_vec3 tint_of(const pt_bone *bones, int joint)
{
    while (bones[joint].role == PT_ROLE_NONE && bones[joint].parent_joint != PT_NO_BONE) {
        joint = bones[joint].parent_joint;
    }
    return TINTS[pt_role_has_side(bones[joint].role) ? pt_role_side(bones[joint].role) : PT_SIDES];
}

/* The capsule from a joint to a child's head or to its own tail. */
static capsule capsule_from(const pt_skeleton *skeleton, int joint, pt_vec3 end, float thickness)
{
    const pt_bone *bones = skeleton->armature->bones;
    const pt_vec3 head = skeleton->world[joint].origin;
    if (bones[joint].role == PT_ROLE_HEAD) {
        const pt_vec3 up = pt_vec3_normalize(
            pt_affine_direction(&skeleton->world[joint], pt_quat_rotate(bones[joint].axes, pt_vec3_axis(1))));
        return (capsule){
            {pt_vec3_mul_add(head, up, 0.4F * thickness), pt_vec3_mul_add(head, up, 1.3F * thickness)},
            {1.35F * thickness, 1.65F * thickness},
            TINTS[PT_SIDES]};
    }
    const bool is_trunk = bones[joint].role >= PT_ROLE_HIPS && bones[joint].role <= PT_ROLE_UPPER_CHEST;
    const float radius = is_trunk
                             ? 1.05F * thickness
                             : pt_minf(thickness, 0.3F * thickness + 0.09F * pt_vec3_distance(head, end));
    const float small = pt_minf(radius, 0.6F * pt_vec3_distance(head, end));
    return (capsule){{head, end}, {small, 0.72F * small}, tint_of(bones, joint)};
}

static bool allocate(capsule_builder *job, int capsules, pt_arena *arena)
{
    bool good = true;
    for (int i = 0; i < 3; i++) {
        job->positions[i] =
            pt_arena_allocate_zeroed(arena, capsules * CAPSULE_VERTICES + PT_VERTEX_PADDING, sizeof(float));
        job->normals[i] =
            pt_arena_allocate_zeroed(arena, capsules * CAPSULE_VERTICES + PT_VERTEX_PADDING, sizeof(float));
        good &= job->positions[i] && job->normals[i];
    }
    job->colours = pt_arena_allocate(arena, capsules * CAPSULE_VERTICES, sizeof(float[4]));
    job->indices = pt_arena_allocate(arena, capsules * CAPSULE_INDICES, sizeof(int));
    job->joints = pt_arena_allocate(arena, capsules, sizeof(int));
    for (int i = 0; i < SIDES; i++) {
        job->circle[i] =
            (pt_vec3){(float)pt_cos(2 * PT_PI * i / SIDES), (float)pt_sin(2 * PT_PI * i / SIDES), 0};
    }
    for (int i = 0; i < CAP_RINGS; i++) {
        job->cap[i] = job->circle[i]; /* a quarter of the circle */
    }
    return good && job->colours && job->indices && job->joints;
}

bool pt_skeleton_mesh_build(const pt_skeleton *skeleton, pt_skeleton_mesh *mesh, pt_arena *arena)
{
    const pt_bone *bones = skeleton->armature->bones;
    const float thickness = pt_skeleton_mesh_thickness(skeleton);
    const bool has_hips = pt_armature_find_role(skeleton->armature, PT_ROLE_HIPS) != PT_NO_BONE;
    capsule_builder job = {.count = 0};
    if (!allocate(&job, pt_min(2 * pt_count(bones), MAX_CAPSULES), arena)) {
        return false;
    }
    for (int joint = 0; joint < pt_count(bones); joint++) {
        const int parent = bones[joint].parent_joint;
        if (bones[joint].is_joint && parent != PT_NO_BONE &&
            pt_skeleton_mesh_has_bone(skeleton->armature, has_hips, parent)) {
            const capsule link = capsule_from(skeleton, parent, skeleton->world[joint].origin, thickness);
            add_capsule(&job, &link, parent);
        }
        if (bones[joint].is_tip && pt_skeleton_mesh_has_bone(skeleton->armature, has_hips, joint)) {
            const capsule tip = capsule_from(skeleton, joint, pt_skeleton_tail(skeleton, joint), thickness);
            add_capsule(&job, &tip, joint);
        }
    }
    const pt_draw draw = {
        .vertex_count = job.count * CAPSULE_VERTICES,
        .positions = {job.positions[0], job.positions[1], job.positions[2]},
        .normals = {job.normals[0], job.normals[1], job.normals[2]},
        .colours = job.colours,
        .triangle_count = job.count * CAPSULE_INDICES / 3,
        .indices = job.indices,
    };
    *mesh = (pt_skeleton_mesh){{.draw = draw, .material = CLAY}, job.joints, CAPSULE_INDICES / 3};
    return true;
}
