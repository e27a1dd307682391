#include "io/bvh/bvh_read.h"

#include "io/bvh/bvh_conventions.h"
#include "io/bvh/bvh_rest.h"

bool pt_bvh_recognise(const pt_source *source)
{
    return pt_token_is(pt_tokenizer_first_word(source->bytes, source->size, NULL), "hierarchy");
}

static pt_status build_armature(const pt_bvh_file *bvh, pt_model *model, pt_error *error)
{
    pt_bone *bones = pt_block_create(&pt_bones_type, pt_count(bvh->joints));
    bool good = bones != NULL;
    for (int i = 0; good && i < pt_count(bones); i++) {
        const pt_bvh_joint *joint = &bvh->joints[i];
        bones[i] = (pt_bone){.name = pt_token_name(joint->name),
                             .parent = joint->parent,
                             .is_joint = true,
                             .rest = {joint->offset, PT_QUAT_IDENTITY, {1, 1, 1}},
                             .tail = joint->end,
                             .tail_is_given = pt_vec3_length(joint->end) > 0};
        if (joint->parent != PT_NO_BONE) {
            bones[joint->parent].tail_is_given = false;
        }
        good = bones[i].name != NULL;
    }
    if (!good) {
        pt_block_release(bones);
        return pt_fail_memory(error);
    }
    return pt_armature_create(bones, &model->armature, error);
}

/* Appends the joint's curves. `curves` has room for them. */
static bool add_curves(const pt_bvh_file *bvh, int joint, const pt_curve *like, pt_curve *curves, int *count)
{
    float *values[PT_SCALE + 1] = {NULL};
    for (pt_property property = PT_TRANSLATION; property <= PT_SCALE; property++) {
        const int width = pt_property_width(property);
        if (pt_bvh_channels_for(&bvh->joints[joint], property) == 0) {
            continue;
        }
        values[property] = pt_block_create(&pt_floats_type, width * bvh->frames);
        if (!values[property]) {
            return false;
        }
        curves[(*count)++] = (pt_curve){pt_bone_path(pt_block_retain(like->path.bone), property), PT_LINEAR,
                                        width, pt_block_retain(like->times), .values = values[property]};
    }
    for (int frame = 0; bvh->joints[joint].channel_count > 0 && frame < bvh->frames; frame++) {
        const pt_transform local = pt_bvh_local(bvh, joint, frame);
        for (pt_property property = PT_TRANSLATION; property <= PT_SCALE; property++) {
            const int width = pt_property_width(property);
            float value[4];
            pt_property_read(&local, property, value);
            for (int i = 0; values[property] && i < width; i++) {
                values[property][frame * width + i] = value[i];
            }
        }
    }
    return true;
}

static bool build_action(const pt_bvh_file *bvh, const char *path, pt_model *model)
{
    pt_action *action = pt_block_create(&pt_actions_type, 1);
    float *times = action ? pt_block_create(&pt_floats_type, bvh->frames) : NULL;
    pt_curve *curves = times ? pt_block_create(&pt_curves_type, bvh->columns) : NULL;
    model->actions = action;
    for (int frame = 0; frame < pt_count(times); frame++) {
        times[frame] = (float)(frame * (double)bvh->frame_time);
    }
    int count = 0;
    bool good = curves != NULL;
    for (int i = 0; good && i < pt_count(bvh->joints); i++) {
        good = add_curves(bvh, i, &(pt_curve){.path.bone = model->armature->bones[i].name, .times = times},
                          curves, &count);
    }
    pt_block_release(times);
    if (curves) {
        action->curves = pt_block_resize(curves, &pt_curves_type, count);
        action->name = pt_source_stem(path);
        action->fps = bvh->frame_time > 0 ? pt_minf(1 / bvh->frame_time, 1e6F) : 0;
    }
    return good && action->name;
}

static pt_status build_model(pt_bvh_file *bvh, const pt_source *source, pt_model *model, pt_error *error)
{
    if (!pt_bvh_detect_conventions(bvh, &model->z_up)) {
        return pt_fail_memory(error);
    }
    model->z_up = source->options->up == PT_UP_AUTO ? model->z_up : source->options->up == PT_UP_Z;
    if (build_armature(bvh, model, error) != PT_OK) {
        return error->status;
    }
    if (bvh->frames == 0 || bvh->columns == 0) {
        return PT_OK;
    }
    const bool good = build_action(bvh, source->path, model) &&
                      (pt_count(bvh->joints) < PT_BVH_MIN_BODY_JOINTS ||
                       pt_bvh_find_rest(model, source->options->up == PT_UP_AUTO));
    return good ? PT_OK : pt_fail_memory(error);
}

pt_status pt_bvh_read(const pt_source *source, pt_model *model, pt_error *error)
{
    pt_bvh_file bvh;
    const pt_status status =
        pt_bvh_parse(source, &bvh, error) == PT_OK ? build_model(&bvh, source, model, error) : error->status;
    pt_bvh_file_release(&bvh);
    return status;
}
