#include "scene/bind_pose.h"

#include "rig/sides.h"

/* Shares of the skeleton's size: the lopsidedness that a rig may be modelled with. */
static const float EVEN = 0.004F;

/* Each skin has a space of its own, so only one can be used. NULL if there is none. */
static const pt_binding *largest_skin(const pt_binding *bindings)
{
    const pt_binding *largest = NULL;
    for (int i = 0; i < pt_count(bindings); i++) {
        largest =
            pt_count(bindings[i].groups) > (largest ? pt_count(largest->groups) : 0) ? &bindings[i] : largest;
    }
    return largest;
}

/* The same turn with each axis laid along the nearest of X, Y and Z. */
static pt_quat squared(pt_quat turn)
{
    pt_vec3 axes[2] = {{0, 0, 0}, {0, 0, 0}};
    for (int i = 0; i < 2; i++) {
        const pt_vec3 image = pt_vec3_reject(pt_quat_rotate(turn, pt_vec3_axis(i)), axes[0]);
        float most = -1;
        for (int axis = 0; axis < 3; axis++) {
            const float along = pt_vec3_dot(image, pt_vec3_axis(axis));
            axes[i] = fabsf(along) > most ? pt_vec3_scale(pt_vec3_axis(axis), copysignf(1, along)) : axes[i];
            most = pt_maxf(fabsf(along), most);
        }
    }
    return pt_quat_from_axes(axes[0], axes[1], pt_vec3_cross(axes[0], axes[1]));
}

/* To the skin's space, for the bones that it has. Returns the topmost in the body, or PT_NO_BONE. */
static int read_turns(const pt_skeleton *rest, const pt_binding *skin, pt_bone *bones)
{
    const pt_armature *armature = rest->armature;
    const int body = pt_armature_body(armature);
    int top = pt_count(armature->bones);
    for (int i = 0; i < pt_count(skin->groups); i++) {
        const int bone = pt_armature_find(armature, skin->groups[i].bone);
        const pt_affine skinning = pt_affine_mul(&rest->world[bone], &skin->groups[i].inverse_bind);
        if (armature->bones[bone].deforms && !pt_affine_mirrors(&skinning)) {
            bones[bone].to_bind = pt_quat_inverse(pt_affine_decompose(&skinning).rotation);
            top = bone >= body ? pt_min(bone, top) : top;
        }
    }
    return top < pt_count(bones) ? top : PT_NO_BONE;
}

/* The skin's space may lie any way round. It is taken to be square to the node that holds the skeleton, in
 * the way that turns the top of the body least. */
static void align_turns(const pt_skeleton *rest, int top, pt_bone *bones)
{
    int first = top;
    while (bones[first].parent_joint != PT_NO_BONE) {
        first = bones[first].parent_joint;
    }
    const pt_quat holder = pt_affine_decompose(pt_skeleton_parent_space(rest, first)).rotation;
    const pt_quat from_skin =
        pt_quat_mul(holder, squared(pt_quat_inverse(pt_quat_mul(bones[top].to_bind, holder))));
    for (int bone = 0; bone < pt_count(bones); bone++) {
        bones[bone].to_bind = pt_quat_mul(from_skin, bones[bone].to_bind);
    }
}

/* The mean difference between the distance of two joints and that of their twins, which needs no mirror
 * plane. Each joint that has a twin is measured to a spread of the others. */
static float lopsidedness(const pt_skeleton *skeleton, const int *twins)
{
    const pt_bone *bones = skeleton->armature->bones;
    const int stride = pt_count(bones) / 64 + 1;
    float sum = 0;
    int count = 0;
    for (int a = 0; a < pt_count(bones); a++) {
        for (int b = a % stride; twins[a] > a && bones[a].deforms && b < pt_count(bones); b += stride) {
            if (bones[b].is_joint && bones[b].deforms) {
                sum += fabsf(
                    pt_vec3_distance(skeleton->world[a].origin, skeleton->world[b].origin) -
                    pt_vec3_distance(skeleton->world[twins[a]].origin, skeleton->world[twins[b]].origin));
                count++;
            }
        }
    }
    return sum / (float)pt_max(count, 1);
}

static bool take_turns(pt_armature *armature, const pt_binding *skin, pt_arena *arena, bool *is_better)
{
    pt_bone *bones = pt_armature_edit_bones(armature);
    pt_skeleton skeleton;
    pt_sides sides;
    if (!bones || !pt_skeleton_init(&skeleton, armature, &PT_TRANSFORM_IDENTITY, arena) ||
        !pt_sides_find(&sides, armature, arena)) {
        return false;
    }
    pt_skeleton_update(&skeleton);
    const float at_rest = lopsidedness(&skeleton, sides.twins);
    const int top =
        at_rest > EVEN * pt_skeleton_size(&skeleton) ? read_turns(&skeleton, skin, bones) : PT_NO_BONE;
    if (top != PT_NO_BONE) {
        align_turns(&skeleton, top, bones);
        pt_skeleton_take_bind_pose(&skeleton);
        *is_better = lopsidedness(&skeleton, sides.twins) < at_rest / 2;
    }
    return true;
}

bool pt_bind_pose_find(pt_armature *armature, const pt_binding *bindings, bool *is_better)
{
    const pt_binding *skin = largest_skin(bindings);
    *is_better = false;
    pt_arena scratch = {0};
    const bool good = !skin || take_turns(armature, skin, &scratch, is_better);
    pt_arena_release(&scratch);
    return good;
}
