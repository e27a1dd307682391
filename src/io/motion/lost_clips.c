#include "io/motion/lost_clips.h"

#include "io/motion/motion_clip.h"

static const char *name_of(const pt_lost_clip *clip)
{
    return clip->name ? clip->name : "a sample";
}

void pt_lost_clips_add(pt_lost_clips *lost, pt_lost_clip clip, const pt_source *source, const char *cause)
{
    lost->items[lost->count++] = clip;
    pt_report(&source->options->warnings, "%s: %s has no motion, so the rest pose keeps its place: %s",
              source->path, name_of(&clip), cause);
}

static pt_status move_last_action(pt_model *model, int index, pt_error *error)
{
    pt_action *actions = pt_block_edit(model->actions);
    if (!actions) {
        return pt_fail_memory(error);
    }
    model->actions = actions;
    const int last = pt_count(actions) - 1;
    const pt_action moved = actions[last];
    memmove(&actions[index + 1], &actions[index], (size_t)(last - index) * sizeof *actions);
    actions[index] = moved;
    return PT_OK;
}

static pt_status insert_stand_in(const pt_lost_clip *lost, const pt_quat *rest, pt_model *model,
                                 const pt_source *source, pt_error *error)
{
    const pt_vec3 root = pt_armature_rest_of(model->armature, 0).origin;
    pt_buffer caption = {0};
    pt_buffer_printf(&caption, "(NaN: no motion) %s", lost->caption ? lost->caption : name_of(lost));
    const pt_motion_clip clip = {lost->name, pt_buffer_text(&caption), 1, model->actions[0].fps, &root, rest,
                                 NULL};
    const bool good =
        pt_buffer_check(&caption, error) == PT_OK && pt_motion_add_clip(model, source, &clip, error) == PT_OK;
    pt_buffer_release(&caption);
    return good ? move_last_action(model, lost->index, error) : error->status;
}

pt_status pt_lost_clips_insert_stand_ins(const pt_lost_clips *lost, pt_model *model, const pt_source *source,
                                         pt_error *error)
{
    const int joints = pt_count(model->armature->bones);
    pt_arena scratch = {0};
    pt_quat *rest = pt_arena_allocate(&scratch, joints, sizeof *rest);
    for (int joint = 0; rest && joint < joints; joint++) {
        rest[joint] = PT_QUAT_IDENTITY;
    }
    pt_status status = rest ? PT_OK : pt_fail_memory(error);
    for (int i = 0; status == PT_OK && i < lost->count; i++) {
        status = insert_stand_in(&lost->items[i], rest, model, source, error);
    }
    pt_arena_release(&scratch);
    return status;
}
