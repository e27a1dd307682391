#include "scene/retargeting.h"

#include "humanoid/recording.h"
#include "humanoid/retarget.h"
#include "scene/bake_times.h"
#include "scene/evaluate.h"
#include "scene/measure.h"

enum { SAMPLED_FPS = 30 };

static int find_humanoid(const pt_document *document)
{
    for (int object = 0; object < pt_count(document->objects); object++) {
        if (pt_armature_is_humanoid(document->objects[object].armature)) {
            return object;
        }
    }
    return 0;
}

pt_status pt_retargeter_open(pt_retargeter *job, const pt_document *source, const pt_document *document,
                             int object, pt_error *error)
{
    *job = (pt_retargeter){.source = source, .object = find_humanoid(source)};
    if (pt_object_figure(document, object, &job->to, &job->arena, error) != PT_OK) {
        return error->status;
    }
    const pt_status status = pt_object_figure(source, job->object, &job->from, &job->arena, error);
    if (status == PT_BAD_INPUT) {
        pt_error_locate(error, "open the source, mend it and save it first");
    }
    return status;
}

void pt_retargeter_release(pt_retargeter *job)
{
    pt_arena_release(&job->arena);
}

static pt_status read_clip(pt_retargeter *job, const pt_document *playing, const pt_clip *clip,
                           pt_error *error)
{
    pt_evaluation posed = {0};
    pt_status status = PT_OK;
    for (int frame = 0; status == PT_OK && frame < pt_count(clip->times); frame++) {
        status = pt_evaluate_bones(&posed, playing, clip->times[frame], error);
        if (status == PT_OK) {
            clip->postures[frame] = pt_figure_read(&job->from, posed.skeletons[job->object].locals);
        }
    }
    pt_evaluation_release(&posed);
    return status;
}

static pt_status convert(pt_retargeter *job, const pt_document *playing, const float *times, bool locks_feet,
                         const pt_curve **curves, pt_error *error)
{
    pt_arena scratch = {0};
    const pt_clip theirs = {&job->from, times, pt_arena_take(&scratch, pt_count(times), sizeof(pt_posture))};
    const pt_clip ours = {&job->to, times, pt_arena_take(&scratch, pt_count(times), sizeof(pt_posture))};
    pt_status status =
        theirs.postures && ours.postures ? read_clip(job, playing, &theirs, error) : pt_fail_memory(error);
    if (status == PT_OK && pt_count(playing->objects[job->object].bindings) == 0 &&
        !pt_clip_calibrate(&theirs, &scratch)) {
        status = pt_fail_memory(error);
    }
    if (status == PT_OK) {
        pt_clip_retarget(&ours, &theirs);
        const bool good = !locks_feet || pt_clip_lock_feet(&ours, &theirs, &scratch);
        *curves = good ? pt_postures_record(&job->to, ours.postures, times) : NULL;
        status = *curves ? PT_OK : pt_fail_memory(error);
    }
    pt_arena_release(&scratch);
    return status;
}

static bool is_finite(const pt_curve *curves)
{
    bool finite = true;
    for (int i = 0; i < pt_count(curves); i++) {
        for (int k = 0; k < pt_count(curves[i].values); k++) {
            finite &= isfinite(curves[i].values[k]) != 0;
        }
    }
    return finite;
}

pt_status pt_retargeter_run(pt_retargeter *job, int action, bool locks_feet, const pt_curve **curves,
                            pt_error *error)
{
    const pt_document *playing = pt_document_unedited(job->source, job->object);
    const float *times = playing && pt_document_set_action(&playing, job->object, action, error) == PT_OK
                             ? pt_sample_times(playing, SAMPLED_FPS)
                             : NULL;
    const pt_curve *made = NULL;
    pt_status status = times ? convert(job, playing, times, locks_feet, &made, error) : pt_fail_memory(error);
    if (status == PT_OK && !is_finite(made)) {
        status = pt_fail(error, PT_BAD_INPUT, "\"%s\" goes beyond what numbers can hold",
                         job->source->actions[action].name);
    }
    *curves = status == PT_OK ? pt_block_share(made) : NULL;
    pt_block_release(made);
    pt_block_release(times);
    pt_block_release(playing);
    return status;
}
