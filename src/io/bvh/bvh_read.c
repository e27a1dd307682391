#include "io/bvh/bvh_read.h"

#include "base/box.h"
#include "io/bvh/bvh_text.h"

enum { FEWEST_OF_A_BODY = 12, SURVEYED_FRAMES = 24 };

bool pt_bvh_recognise(const pt_source *source)
{
    return pt_token_is(pt_tokens_first_word(source->bytes, source->size, NULL), "hierarchy");
}

static void set_part(pt_vec3 *v, int axis, float value)
{
    float *const parts[] = {&v->x, &v->y, &v->z};
    *parts[axis] = value;
}

/* Positions take the place of the offset, and rotations multiply in the order of their channels. */
static pt_transform local_at(const pt_bvh_text *text, const pt_bvh_joint *joint, int frame)
{
    const float *values = text->values + (size_t)frame * (size_t)text->columns + joint->first_column;
    pt_transform local = PT_TRANSFORM_IDENTITY;
    local.translation = joint->offset;
    for (int i = 0; i < joint->channel_count; i++) {
        const int axis = joint->channels[i] % 3;
        const pt_property property = (pt_property)(joint->channels[i] / 3);
        if (property != PT_ROTATION) {
            set_part(property == PT_TRANSLATION ? &local.translation : &local.scale, axis, values[i]);
        } else if (values[i] != 0) {
            local.rotation = pt_quat_mul(
                local.rotation,
                pt_quat_from_axis_angle(pt_vec3_axis(axis), pt_radians(fmod((double)values[i], 360))));
        }
    }
    return local;
}

/* Some exporters lay every bone along one axis, or give all offsets in the frames. */
static bool has_usable_zero_pose(const pt_bvh_text *text)
{
    pt_vec3 sum = {0, 0, 0};
    float length = 0;
    for (int i = 0; i < pt_count(text->joints); i++) {
        if (text->joints[i].parent != PT_NO_BONE) {
            sum = pt_vec3_add(sum, text->joints[i].offset);
            length += pt_vec3_length(text->joints[i].offset);
        }
    }
    return text->frames == 0 || pt_count(text->joints) < FEWEST_OF_A_BODY ||
           pt_vec3_length(sum) < 0.7F * length;
}

static pt_status build_armature(const pt_bvh_text *text, pt_model *model, pt_error *error)
{
    const bool rests_at_zero = has_usable_zero_pose(text);
    pt_bone *bones = pt_block_create(&pt_bones_type, pt_count(text->joints));
    bool good = bones != NULL;
    for (int i = 0; good && i < pt_count(bones); i++) {
        const pt_bvh_joint *joint = &text->joints[i];
        bones[i] = (pt_bone){.name = pt_token_name(joint->name),
                             .parent = joint->parent,
                             .is_joint = true,
                             .rest = {joint->offset, PT_QUAT_IDENTITY, {1, 1, 1}},
                             .tail = joint->end,
                             .placed = pt_vec3_length(joint->end) > 0};
        bones[i].rest = rests_at_zero ? bones[i].rest : local_at(text, joint, 0);
        if (joint->parent != PT_NO_BONE) {
            bones[joint->parent].placed = false;
        }
        good = bones[i].name != NULL;
    }
    if (!good) {
        pt_block_release(bones);
        return pt_fail_memory(error);
    }
    return pt_armature_create(bones, &model->armature, error);
}

static bool animates(const pt_bvh_joint *joint, pt_property property)
{
    bool found = false;
    for (int i = 0; i < joint->channel_count; i++) {
        found |= joint->channels[i] / 3 == (int)property;
    }
    return found;
}

/* Appends the joint's curves, for which there is room. */
static bool add_curves(const pt_bvh_text *text, const pt_bvh_joint *joint, const pt_curve *like,
                       pt_curve *curves, int *count)
{
    float *values[PT_SCALE + 1] = {NULL};
    for (pt_property property = PT_TRANSLATION; property <= PT_SCALE; property++) {
        const int width = pt_property_width(property);
        if (!animates(joint, property)) {
            continue;
        }
        values[property] = pt_block_create(&pt_floats_type, width * text->frames);
        if (!values[property]) {
            return false;
        }
        curves[(*count)++] =
            (pt_curve){pt_block_share(like->target), property, PT_LINEAR, width, pt_block_share(like->times),
                       .values = values[property]};
    }
    for (int frame = 0; joint->channel_count > 0 && frame < text->frames; frame++) {
        const pt_transform local = local_at(text, joint, frame);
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

static bool build_action(const pt_bvh_text *text, const char *path, pt_model *model)
{
    pt_action *action = pt_block_create(&pt_actions_type, 1);
    float *times = action ? pt_block_create(&pt_floats_type, text->frames) : NULL;
    pt_curve *curves = times ? pt_block_create(&pt_curves_type, text->columns) : NULL;
    model->actions = action;
    for (int frame = 0; frame < pt_count(times); frame++) {
        times[frame] = (float)(frame * (double)text->frame_time);
    }
    int count = 0;
    bool good = curves != NULL;
    for (int i = 0; good && i < pt_count(text->joints); i++) {
        good =
            add_curves(text, &text->joints[i],
                       &(pt_curve){.target = model->armature->bones[i].name, .times = times}, curves, &count);
    }
    pt_block_release(times);
    if (curves) {
        action->curves = pt_block_resize(curves, &pt_curves_type, count);
        action->name = pt_source_stem(path);
    }
    return good && action->name;
}

/* Without the root, which may be a marker that stays behind. */
static pt_box box_of(pt_skeleton *skeleton)
{
    pt_box box = PT_BOX_EMPTY;
    pt_skeleton_update(skeleton);
    for (int bone = 0; bone < pt_count(skeleton->armature->bones); bone++) {
        if (skeleton->armature->bones[bone].parent != PT_NO_BONE) {
            pt_box_include(&box, skeleton->world[bone].origin);
        }
    }
    return box;
}

/* Z is up if the body is tall that way as it moves, and stands on Z = 0. One that could as well be lying on
 * Y = 0 must be tall that way at rest too. */
static bool moves_with_z_up(const pt_bvh_text *text, pt_skeleton *skeleton)
{
    const pt_box rest = box_of(skeleton);
    pt_vec3 size = {0, 0, 0};
    pt_vec3 floor = {0, 0, 0};
    for (int sample = 0; text->frames > 0 && sample < SURVEYED_FRAMES; sample++) {
        for (int i = 0; i < pt_count(text->joints); i++) {
            skeleton->locals[i] =
                local_at(text, &text->joints[i], (text->frames - 1) * sample / (SURVEYED_FRAMES - 1));
        }
        const pt_box box = box_of(skeleton);
        size = pt_vec3_add(size, pt_vec3_sub(box.high, box.low));
        floor = pt_vec3_add(floor, (pt_vec3){0, fabsf(box.low.y), fabsf(box.low.z)});
    }
    return pt_count(text->joints) >= FEWEST_OF_A_BODY && size.z > 1.2F * size.y && floor.z < 0.2F * size.z &&
           (floor.y > 0.1F * size.z || rest.high.z - rest.low.z > rest.high.y - rest.low.y);
}

pt_status pt_bvh_read(const pt_source *source, pt_model *model, pt_error *error)
{
    pt_bvh_text text;
    pt_arena scratch = {0};
    pt_skeleton skeleton;
    pt_status status = pt_bvh_parse(source, &text, error);
    if (status == PT_OK) {
        status = build_armature(&text, model, error);
    }
    if (status == PT_OK &&
        ((text.frames > 0 && text.columns > 0 && !build_action(&text, source->path, model)) ||
         !pt_skeleton_init(&skeleton, model->armature, &PT_TRANSFORM_IDENTITY, &scratch))) {
        status = pt_fail_memory(error);
    }
    if (status == PT_OK) {
        model->z_up = moves_with_z_up(&text, &skeleton);
    }
    pt_arena_release(&scratch);
    pt_bvh_text_release(&text);
    return status;
}
