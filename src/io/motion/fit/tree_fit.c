#include "io/motion/fit/tree_fit.h"

#include "ops/retarget/joint_aim.h"

static void append_children(pt_fit_tree *tree, const pt_joint_layout *layout, const pt_vec3 *pose, int parent)
{
    for (int joint = 0; joint < layout->count; joint++) {
        if (layout->joints[joint].parent == (parent == PT_NO_BONE ? PT_NO_BONE : tree->order[parent])) {
            tree->order[tree->count] = joint;
            tree->joints[tree->count++] =
                (pt_motion_joint){layout->joints[joint].name, parent, PT_ROLE_NONE, pose[joint]};
        }
    }
}

bool pt_fit_tree_init(pt_fit_tree *tree, const pt_joint_layout *layout, const pt_vec3 *pose, pt_arena *arena)
{
    *tree = (pt_fit_tree){0, pt_arena_allocate(arena, layout->count, sizeof(pt_motion_joint)),
                          pt_arena_allocate(arena, layout->count, sizeof(int))};
    if (!tree->joints || !tree->order) {
        return false;
    }
    for (int parent = PT_NO_BONE; parent < tree->count; parent++) {
        append_children(tree, layout, pose, parent);
    }
    return true;
}

/* `worlds` holds the previous frame's rotations, and each joint is aimed on from there, so that it never
 * flips. */
static bool fit_frame(const pt_fit_tree *tree, const pt_vec3 *pose, pt_quat *worlds, pt_arena *scratch)
{
    int *parents = pt_arena_allocate(scratch, tree->count, sizeof *parents);
    pt_vec3 *from = pt_arena_allocate(scratch, tree->count, sizeof *from);
    pt_vec3 *to = pt_arena_allocate(scratch, tree->count, sizeof *to);
    if (!parents || !from || !to) {
        return false;
    }
    for (int i = 0; i < tree->count; i++) {
        const int parent = tree->joints[i].parent;
        parents[i] = parent;
        to[i] = pose[tree->order[i]];
        from[i] = to[i];
        if (parent != PT_NO_BONE) {
            const pt_vec3 bone = pt_vec3_sub(tree->joints[i].head, tree->joints[parent].head);
            from[i] = pt_vec3_add(from[parent], pt_quat_rotate(worlds[parent], bone));
        }
    }
    const pt_quat *changes = pt_aim_joints(&(pt_two_poses){tree->count, parents, from, to}, scratch);
    for (int i = 0; changes && i < tree->count; i++) {
        worlds[i] = pt_quat_normalize(pt_quat_mul(changes[i], worlds[i]));
    }
    return changes != NULL;
}

bool pt_tree_fit(const pt_fit_tree *tree, const pt_body_track *track, pt_motion_clip *clip, pt_arena *arena)
{
    pt_vec3 *root = pt_arena_allocate(arena, track->frames, sizeof *root);
    pt_quat *locals = pt_arena_allocate(arena, track->frames, (size_t)tree->count * sizeof *locals);
    pt_quat *worlds = pt_arena_allocate(arena, tree->count, sizeof *worlds);
    bool good = root && locals && worlds;
    for (int i = 0; good && i < tree->count; i++) {
        worlds[i] = PT_QUAT_IDENTITY;
    }
    clip->root = root;
    clip->rotations = locals;
    pt_arena scratch = {0};
    for (int frame = 0; good && frame < track->frames; frame++) {
        pt_arena_reset(&scratch);
        good = fit_frame(tree, pt_body_track_frame(track, frame), worlds, &scratch);
        root[frame] = pt_body_track_frame(track, frame)[tree->order[0]];
        for (int i = 0; i < tree->count; i++) {
            const int parent = tree->joints[i].parent;
            *locals++ = parent == PT_NO_BONE
                            ? worlds[i]
                            : pt_quat_normalize(pt_quat_mul(pt_quat_inverse(worlds[parent]), worlds[i]));
        }
    }
    pt_arena_release(&scratch);
    return good;
}
