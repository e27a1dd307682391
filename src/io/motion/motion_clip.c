#include "io/motion/motion_clip.h"

#include "base/limits.h"

pt_status pt_motion_set_skeleton(pt_model *model, const pt_motion_joint *joints, int count, pt_error *error)
{
    pt_bone *bones = pt_block_create(&pt_bones_type, count);
    bool good = bones != NULL;
    bool has_roles = false;
    for (int i = 0; good && i < count; i++) {
        const pt_motion_joint *joint = &joints[i];
        const pt_vec3 origin = joint->parent == PT_NO_BONE ? (pt_vec3){0, 0, 0} : joints[joint->parent].head;
        bones[i] = (pt_bone){.name = pt_block_from_text(joint->name),
                             .parent = joint->parent,
                             .rest = {pt_vec3_sub(joint->head, origin), PT_QUAT_IDENTITY, {1, 1, 1}},
                             .is_joint = true,
                             .role = joint->role};
        has_roles |= joint->role != PT_ROLE_NONE;
        good = bones[i].name != NULL;
    }
    if (!good) {
        pt_block_release(bones);
        return pt_fail_memory(error);
    }
    if (pt_armature_create(bones, &model->armature, error) != PT_OK) {
        return error->status;
    }
    model->armature->map_is_given = has_roles;
    model->unit = 1;
    return PT_OK;
}

pt_status pt_motion_check_rate(double fps, pt_error *error)
{
    if (!(fps >= PT_MIN_ARRAY_RATE && fps <= PT_MAX_ARRAY_RATE)) {
        return pt_fail(error, PT_BAD_INPUT,
                       "its rate of %g frames a second is out of range; --rate gives another", fps);
    }
    return PT_OK;
}

double pt_motion_rate(const pt_source *source, double stated)
{
    return source->options->arrays.rate > 0 ? source->options->arrays.rate : stated;
}

static const float *root_keys(const pt_motion_clip *clip)
{
    float *values = pt_block_create(&pt_floats_type, 3 * clip->frames);
    for (int frame = 0; values && frame < clip->frames; frame++) {
        memcpy(values + 3 * frame, &clip->root[frame], sizeof(pt_vec3));
    }
    return values;
}

static const float *rotation_keys(const pt_motion_clip *clip, int joint, int joints)
{
    float *values = pt_block_create(&pt_floats_type, 4 * clip->frames);
    for (int frame = 0; values && frame < clip->frames; frame++) {
        const pt_quat *rotation = &clip->rotations[(size_t)frame * (size_t)joints + (size_t)joint];
        memcpy(values + 4 * frame, rotation, sizeof *rotation);
    }
    return values;
}

/* False if memory runs out. */
static bool add_curves(pt_action *action, const pt_bone *bones, const pt_motion_clip *clip, double fps)
{
    const int joints = pt_count(bones);
    float *times = pt_block_create(&pt_floats_type, clip->frames);
    pt_curve *curves = times ? pt_block_create(&pt_curves_type, joints + 1) : NULL;
    action->curves = curves;
    for (int frame = 0; frame < pt_count(times); frame++) {
        times[frame] = (float)(frame / fps);
    }
    bool good = curves != NULL;
    for (int i = 0; good && i <= joints; i++) {
        const int joint = pt_max(i - 1, 0);
        const pt_property property = i == 0 ? PT_TRANSLATION : PT_ROTATION;
        curves[i] = (pt_curve){pt_bone_path(pt_block_retain(bones[joint].name), property), PT_LINEAR,
                               pt_property_width(property), pt_block_retain(times),
                               .values = i == 0 ? root_keys(clip) : rotation_keys(clip, joint, joints)};
        good = curves[i].values != NULL;
    }
    pt_block_release(times);
    return good;
}

static char *printable_block(const char *text)
{
    return pt_text_printable_block(text, (int)strlen(text));
}

pt_status pt_motion_add_clip(pt_model *model, const pt_source *source, const pt_motion_clip *clip,
                             pt_error *error)
{
    const double fps = pt_motion_rate(source, clip->fps);
    if (pt_motion_check_rate(fps, error) != PT_OK) {
        return error->status;
    }
    if (clip->frames < 1 || clip->frames > PT_MAX_FRAMES || clip->frames / fps > PT_MAX_SECONDS) {
        return pt_fail(error, PT_BAD_INPUT, "it has %d frames, and a clip has from 1 to %d, in at most %d s",
                       clip->frames, PT_MAX_FRAMES, PT_MAX_SECONDS);
    }
    const int index = pt_count(model->actions);
    pt_action *actions = pt_block_resize(model->actions, &pt_actions_type, index + 1);
    if (!actions) {
        return pt_fail_memory(error);
    }
    model->actions = actions;
    pt_action *action = &actions[index];
    action->name = clip->name ? printable_block(clip->name) : pt_source_stem(source->path);
    action->caption = clip->caption ? printable_block(clip->caption) : NULL;
    action->fps = (float)fps;
    action->raw = pt_block_retain(clip->raw);
    const bool good = action->name && (action->caption || !clip->caption) &&
                      add_curves(action, model->armature->bones, clip, fps);
    return good ? PT_OK : pt_fail_memory(error);
}
