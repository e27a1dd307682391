/* The humanoid roles of a user's skeleton. */
#include "humanoid/bone_names.h"
#include "io/motion/custom_layout.h"
#include "io/motion/fit/tree_fit.h"
#include "ops/create_document.h"

static void clear_roles(pt_custom_layout *custom)
{
    for (int joint = 0; joint < custom->layout.count; joint++) {
        custom->joints[joint].landmark = PT_ROLE_NONE;
    }
}

/* As for the skeleton of a model file. */
static pt_status detect_roles(pt_custom_layout *custom, const pt_fit_tree *tree, bool z_up, pt_error *error)
{
    pt_model model = {.z_up = z_up};
    const pt_document *document = NULL;
    pt_status status = pt_motion_set_skeleton(&model, tree->joints, tree->count, error);
    if (status == PT_OK) {
        status = pt_document_create(&model, PT_LAYOUT_CUSTOM, &document, error);
    }
    for (int i = 0; status == PT_OK && i < tree->count; i++) {
        custom->joints[tree->order[i]].landmark = document->objects[0].armature->bones[i].role;
    }
    pt_block_release(document);
    pt_model_release(&model);
    return status;
}

static pt_role keypoint_role(pt_body_part part)
{
    static const pt_role ROLES[PT_BODY_COUNT] = {
        [PT_BODY_HIP] = PT_ROLE_UPPER_LEG,       [PT_BODY_LOWER_LEG] = PT_ROLE_LOWER_LEG,
        [PT_BODY_FOOT] = PT_ROLE_FOOT,           [PT_BODY_SHOULDER] = PT_ROLE_UPPER_ARM,
        [PT_BODY_LOWER_ARM] = PT_ROLE_LOWER_ARM, [PT_BODY_WRIST] = PT_ROLE_HAND,
        [PT_BODY_NECK] = PT_ROLE_NECK,           [PT_BODY_HEAD] = PT_ROLE_HEAD,
    };
    return ROLES[part];
}

/* Sets of keypoints have no spine and are joined in any way, so only their names tell what they are. A set
 * with a tail is an animal's. */
static void name_keypoints(pt_custom_layout *custom)
{
    clear_roles(custom);
    for (int joint = 0; joint < custom->layout.count; joint++) {
        const pt_bone_name_info name = pt_bone_name_parse(custom->joints[joint].name);
        if (name.part == PT_BODY_TAIL) {
            clear_roles(custom);
            return;
        }
        const pt_role role = pt_role_on(keypoint_role(name.part), name.side < 0 ? PT_RIGHT : PT_LEFT);
        if (pt_role_has_side(role) == (name.side != 0) &&
            pt_joint_layout_find(&custom->layout, role) == PT_NO_BONE) {
            custom->joints[joint].landmark = role;
        }
    }
}

static pt_status find_roles(pt_custom_layout *custom, const pt_vec3 *pose, pt_arena *arena, pt_error *error)
{
    pt_fit_tree tree;
    if (!pt_fit_tree_init(&tree, &custom->layout, pose, arena)) {
        return pt_fail_memory(error);
    }
    if (detect_roles(custom, &tree, false, error) != PT_OK ||
        (!pt_joint_layout_is_body(&custom->layout) && detect_roles(custom, &tree, true, error) != PT_OK)) {
        return error->status;
    }
    if (!pt_joint_layout_is_body(&custom->layout)) {
        name_keypoints(custom);
    }
    if (!pt_joint_layout_is_body(&custom->layout)) {
        clear_roles(custom);
    }
    return PT_OK;
}

pt_status pt_custom_layout_find_roles(pt_custom_layout *custom, pt_position_clips *clips, pt_error *error)
{
    if (!custom->has_given_roles &&
        find_roles(custom, clips->items[0].track.positions, &clips->arena, error) != PT_OK) {
        return error->status;
    }
    for (int i = 0; i < clips->count; i++) {
        pt_body_track *track = &clips->items[i].track;
        *track = pt_body_track_of(&custom->layout, track->positions, track->frames);
    }
    return PT_OK;
}
