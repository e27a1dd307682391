#include "rig/armature_analysis.h"

#include "rig/limb.h"

/* The heads of a joint's child joints, in its own space. */
typedef struct child_summary {
    int count;
    pt_vec3 sum;
    float distances;      /* the sum of the heads' distances */
    int size;             /* of the tree below the joint, in joints */
    int largest_size;     /* the size of the largest child's tree, including that child */
    pt_vec3 largest_head; /* the head of the child with the largest tree */
} child_summary;

/* With no vertices to go by, as in a bare motion file, every joint counts. */
static void mark_deforming(const pt_armature *armature, pt_bone *bones, const bool *moves_vertices)
{
    bool any = false;
    for (int bone = 0; bone < pt_count(bones); bone++) {
        const int joint = pt_nearest_joint(armature, bone);
        if (moves_vertices[bone] && joint != PT_NO_BONE) {
            bones[joint].was_weighted = true;
            any = true;
        }
    }
    for (int bone = 0; bone < pt_count(bones); bone++) {
        bones[bone].deforms =
            any ? moves_vertices[bone] : bones[bone].is_joint && bones[bone].use != PT_USE_CONTROL;
    }
}

/* Children come after their parents, so going backward, the first joint that has gathered all the deforming
 * bones is the lowest. `gathered` is zeroed scratch for each bone. */
static int find_root(const pt_armature *armature, int *gathered)
{
    const pt_bone *bones = armature->bones;
    int total = 0;
    for (int bone = 0; bone < pt_count(bones); bone++) {
        const int joint = pt_nearest_joint(armature, bone);
        if (bones[bone].deforms && joint != PT_NO_BONE) {
            gathered[joint]++;
            total++;
        }
    }
    for (int bone = pt_count(bones) - 1; bone >= 0 && total > 0; bone--) {
        if (gathered[bone] == total) {
            return bone;
        }
        if (bones[bone].parent_joint != PT_NO_BONE) {
            gathered[bones[bone].parent_joint] += gathered[bone];
        }
    }
    return PT_NO_BONE;
}

/* A bone that is meant to get weights counts from here on, but does not affect the choice of root. */
static void spread_deforming_upward(pt_bone *bones)
{
    for (int bone = pt_count(bones) - 1; bone >= 0; bone--) {
        bones[bone].deforms |= bones[bone].use == PT_USE_DEFORM;
        if (bones[bone].deforms && bones[bone].parent != PT_NO_BONE) {
            bones[bones[bone].parent].deforms = true;
        }
    }
}

static pt_vec3 head_in_parent_joint(const pt_bone *bones, const pt_affine *world, int joint)
{
    pt_affine inverse;
    const bool flat = !pt_affine_invert(&world[bones[joint].parent_joint], &inverse);
    return flat ? (pt_vec3){0, 0, 0} : pt_affine_point(&inverse, world[joint].origin);
}

/* A joint with children ends at the mean of their heads or, if they point apart as from hips, at the child
 * with the largest tree. A leaf continues along its parent's axis, since a rig keeps to one convention. */
static pt_vec3 infer_tail(const pt_bone *bones, int joint, const child_summary *children)
{
    if (pt_vec3_length(children->sum) < 0.4F * children->distances &&
        pt_vec3_length(children->largest_head) > 0) {
        return children->largest_head;
    }
    if (pt_vec3_length(children->sum) > 0) {
        return pt_vec3_scale(children->sum, 1 / (float)children->count);
    }
    const int parent = bones[joint].parent_joint;
    return parent == PT_NO_BONE ? (pt_vec3){0, 0.1F, 0} : pt_vec3_scale(bones[parent].tail, 0.6F);
}

float pt_bone_roll(const pt_affine *world, pt_vec3 tail)
{
    const pt_vec3 up = pt_vec3_axis(1);
    const pt_quat own = pt_quat_mul(pt_affine_decompose(world).rotation, pt_quat_from_to(up, tail));
    const pt_quat unrolled = pt_quat_from_to(up, pt_quat_rotate(own, up));
    pt_quat twist = pt_quat_mul(pt_quat_inverse(unrolled), own);
    twist = twist.w < 0 ? pt_quat_negate(twist) : twist;
    return (float)(2 * pt_atan2((double)twist.y, (double)twist.w));
}

static void add_child(child_summary *summary, pt_vec3 head, int size)
{
    summary->count++;
    summary->sum = pt_vec3_add(summary->sum, head);
    summary->distances += pt_vec3_length(head);
    summary->size += size;
    if (size >= summary->largest_size) {
        summary->largest_size = size;
        summary->largest_head = head;
    }
}

static void infer_tails(pt_bone *bones, const pt_affine *world, child_summary *children)
{
    for (int bone = pt_count(bones) - 1; bone >= 0; bone--) {
        if (bones[bone].is_joint && bones[bone].parent_joint != PT_NO_BONE) {
            add_child(&children[bones[bone].parent_joint], head_in_parent_joint(bones, world, bone),
                      children[bone].size + 1);
        }
    }
    for (int bone = 0; bone < pt_count(bones); bone++) {
        if (bones[bone].is_joint) {
            const int parent = bones[bone].parent_joint;
            bones[bone].tail =
                bones[bone].tail_is_given ? bones[bone].tail : infer_tail(bones, bone, &children[bone]);
            bones[bone].connected = parent != PT_NO_BONE && children[parent].count == 1 &&
                                    pt_vec3_length(children[parent].sum) > 0;
        }
    }
}

/* Makes the bones writable, and gives their skeleton at rest in model space. NULL if memory runs out. */
static pt_bone *edit_at_rest(pt_armature *armature, pt_skeleton *rest, pt_arena *scratch)
{
    const pt_transform upright = pt_armature_upright(armature);
    pt_bone *bones = pt_armature_edit_bones(armature);
    if (!bones || !pt_skeleton_init(rest, armature, &upright, scratch)) {
        return NULL;
    }
    pt_skeleton_update(rest);
    return bones;
}

pt_status pt_armature_infer_tails(pt_armature *armature, pt_error *error)
{
    pt_arena scratch = {0};
    pt_skeleton rest;
    pt_bone *bones = edit_at_rest(armature, &rest, &scratch);
    child_summary *children =
        bones ? pt_arena_allocate_zeroed(&scratch, pt_count(bones), sizeof *children) : NULL;
    if (children) {
        infer_tails(bones, rest.world, children);
    }
    pt_arena_release(&scratch);
    return children ? PT_OK : pt_fail_memory(error);
}

pt_status pt_armature_infer_shape(pt_armature *armature, const bool *moves_vertices,
                                  const pt_known_shape *known, pt_error *error)
{
    pt_arena scratch = {0};
    pt_skeleton rest;
    pt_bone *bones = edit_at_rest(armature, &rest, &scratch);
    int *gathered = bones ? pt_arena_allocate_zeroed(&scratch, pt_count(bones), sizeof *gathered) : NULL;
    if (gathered) {
        mark_deforming(armature, bones, moves_vertices);
        armature->root = find_root(armature, gathered);
        spread_deforming_upward(bones);
        for (int bone = 0; bone < pt_count(bones); bone++) {
            if (!known || !known->roll[bone]) {
                bones[bone].roll =
                    bones[bone].is_joint ? pt_bone_roll(&rest.world[bone], bones[bone].tail) : 0;
            }
        }
        const pt_transform into_body = pt_armature_into_body(armature);
        rest.placement = pt_affine_from_transform(&into_body);
        pt_skeleton_update(&rest);
    }
    const bool good =
        gathered && pt_limbs_infer(bones, armature->root, rest.world, known ? known->axes : NULL, &scratch);
    pt_arena_release(&scratch);
    return good ? PT_OK : pt_fail_memory(error);
}
