#include "io/motion/position_model.h"

#include "io/motion/fit/body_fit.h"
#include "io/motion/fit/tree_fit.h"
#include "io/motion/placement.h"

/* Metres. A body that stands nearer to 0 than this is taken to float above that floor or sink into it. */
static const float MAX_FLOOR_FAULT = 0.3F;

typedef struct model_skeleton {
    bool is_body;
    pt_fit_skeleton body;
    pt_fit_tree tree;
} model_skeleton;

static const pt_raw_joint *create_raw_joints(const pt_body_track *track)
{
    const pt_joint_layout *layout = track->layout;
    pt_raw_joint *joints = pt_block_create(&pt_raw_joints_type, layout->count);
    for (int joint = 0; joints && joint < layout->count; joint++) {
        joints[joint] = (pt_raw_joint){pt_block_from_text(layout->joints[joint].name),
                                       layout->joints[joint].parent, PT_ROLE_NONE};
        if (!joints[joint].name) {
            pt_block_release(joints);
            return NULL;
        }
    }
    for (pt_role role = PT_ROLE_ROOT; joints && role < PT_ROLE_COUNT; role++) {
        if (pt_body_track_has(track, role)) {
            joints[track->joints[role]].role = role;
        }
    }
    return joints;
}

static const void *create_copy(const pt_block_type *type, const void *elements, int count)
{
    void *block = count > 0 ? pt_block_create(type, count) : NULL;
    if (block) {
        memcpy(block, elements, (size_t)count * type->element_size);
    }
    return block;
}

const pt_raw_motion *pt_position_clip_create_raw(const pt_position_clip *clip, double fps, float floor)
{
    const pt_body_track *track = &clip->track;
    pt_raw_motion *raw = pt_block_create(&pt_raw_motion_type, 1);
    if (!raw) {
        return NULL;
    }
    *raw = (pt_raw_motion){
        pt_block_from_text(track->layout->name),
        create_raw_joints(track),
        create_copy(&pt_floats_type, track->positions, 3 * track->frames * track->layout->count),
        create_copy(&pt_ints_type, clip->gaps, clip->gap_count),
        (float)fps,
        floor,
        clip->unit,
        clip->unit_is_guessed};
    if (!raw->layout || !raw->joints || !raw->positions || pt_count(raw->gaps) != clip->gap_count) {
        pt_block_release(raw);
        return NULL;
    }
    return raw;
}

static pt_status add_action(pt_model *model, const model_skeleton *skeleton, const pt_position_clips *clips,
                            int index, const pt_source *source, pt_error *error)
{
    const pt_position_clip *positions = &clips->items[index];
    const pt_body_track *track = &positions->track;
    const double stated = positions->fps != 0 ? positions->fps : clips->fps;
    const double fps = pt_motion_rate(source, stated != 0 ? stated : track->layout->fps);
    if (pt_motion_check_rate(fps, error) != PT_OK) {
        return error->status;
    }
    const float ground = pt_body_track_ground(track);
    const bool is_on_zero = positions->is_placed || (skeleton->is_body && fabsf(ground) < MAX_FLOOR_FAULT);
    const bool has_others = clips->count + clips->lost.count > 1;
    pt_motion_clip clip = {has_others ? positions->name : NULL, positions->caption, track->frames, fps,
                           .raw = pt_position_clip_create_raw(positions, fps, is_on_zero ? 0 : ground)};
    pt_arena scratch = {0};
    bool good = clip.raw != NULL;
    if (good && skeleton->is_body) {
        pt_body_track_move_to_ground(track, is_on_zero);
        good = pt_body_fit(&skeleton->body, track, &clip, &scratch);
    } else if (good) {
        good = pt_tree_fit(&skeleton->tree, track, &clip, &scratch);
    }
    const pt_status status = good ? pt_motion_add_clip(model, source, &clip, error) : pt_fail_memory(error);
    pt_block_release(clip.raw);
    pt_arena_release(&scratch);
    return status;
}

/* The clip that gives the skeleton its proportions. */
static const pt_body_track *first_sound_track(const pt_position_clips *clips)
{
    for (int i = 0; i < clips->count; i++) {
        if (!clips->items[i].is_misshapen) {
            return &clips->items[i].track;
        }
    }
    return &clips->items[0].track;
}

pt_status pt_position_model_build(pt_model *model, pt_position_clips *clips, const pt_source *source,
                                  pt_error *error)
{
    const pt_body_track *first = first_sound_track(clips);
    model_skeleton skeleton = {.is_body = pt_joint_layout_is_body(first->layout)};
    pt_status status = PT_OK;
    if (skeleton.is_body) {
        pt_fit_skeleton_init(&skeleton.body, first);
        status = pt_motion_set_skeleton(model, skeleton.body.joints, skeleton.body.count, error);
    } else {
        status = pt_fit_tree_init(&skeleton.tree, first->layout, first->positions, &clips->arena)
                     ? pt_motion_set_skeleton(model, skeleton.tree.joints, skeleton.tree.count, error)
                     : pt_fail_memory(error);
        model->unit = 0;
    }
    for (int i = 0; status == PT_OK && i < clips->count; i++) {
        status = add_action(model, &skeleton, clips, i, source, error);
    }
    return status == PT_OK ? pt_lost_clips_insert_stand_ins(&clips->lost, model, source, error) : status;
}
