#include "io/motion/motion_read.h"

#include "io/arrays/data_file.h"
#include "io/motion/clip_search.h"
#include "io/motion/custom_layout.h"
#include "io/motion/gaps.h"
#include "io/motion/placement.h"
#include "io/motion/position_model.h"
#include "io/motion/smpl/smpl_read.h"
#include "ops/create_document.h"

typedef struct reader {
    const pt_source *source;
    const pt_data *root;
    pt_custom_layout custom;
    pt_position_clips clips;
    pt_clip_search search;
} reader;

static pt_status fail_unknown(const reader *job, pt_error *error)
{
    const pt_data_description held = pt_data_describe(job->root);
    const pt_layout_choice choice = job->search.choice;
    if (choice.only) {
        return pt_fail(error, PT_BAD_INPUT,
                       "it holds %s, but the skeleton has %d joints, which needs (T, %d, 3)", held.text,
                       choice.only->count, choice.only->count);
    }
    for (int i = 0; choice.name && pt_joint_layout_at(i); i++) {
        const pt_joint_layout *layout = pt_joint_layout_at(i);
        if (pt_text_choice(choice.name, layout->name) == 0) {
            return pt_fail(error, PT_BAD_INPUT,
                           "it holds %s, but --layout %s is for positions such as (T, %d, 3)", held.text,
                           layout->name, layout->stored);
        }
    }
    return pt_fail(
        error, PT_BAD_INPUT,
        "it holds %s; posetty knows positions (T, J, 3) with J = 17, 21, 22, 24, 30, 52, 55 or 77, features "
        "(T, 263) or (T, 251), and SMPL poses (T, 72), (T, 156) or (T, 165), also in batches; "
        "--skeleton FILE describes other joints",
        held.text);
}

static pt_status find_clips(reader *job, pt_error *error)
{
    const pt_load_options *options = job->source->options;
    pt_arena *arena = &job->clips.arena;
    if (options->arrays.skeleton
            ? pt_custom_layout_read_file(&job->custom, options, arena, error) != PT_OK
            : !options->arrays.layout &&
                  pt_custom_layout_read_keys(&job->custom, job->root, arena, error) != PT_OK) {
        return error->status;
    }
    job->search.choice =
        (pt_layout_choice){job->custom.joints ? &job->custom.layout : NULL, options->arrays.layout};
    return pt_clip_search_run(&job->search, job->root, error);
}

static void warn_of_doubts(const reader *job)
{
    const pt_reporter *warnings = &job->source->options->warnings;
    const pt_joint_layout *layout = job->clips.items[0].track.layout;
    if (job->search.other_layout.count > 0) {
        pt_report(warnings, "%s: leaving out what is not in the layout %s: %s; --layout chooses another",
                  job->source->path, layout->name, job->search.other_layout.text);
    }
    if (job->search.passed_over.count > 0) {
        pt_report(warnings, "%s: leaving out %s; to open an array as a motion, save it by itself",
                  job->source->path, job->search.passed_over.text);
    }
}

static pt_status build_from_positions(reader *job, pt_model *model, pt_error *error)
{
    if (pt_position_clips_bridge_gaps(&job->clips, job->source, error) != PT_OK ||
        (job->custom.joints && pt_custom_layout_find_roles(&job->custom, &job->clips, error) != PT_OK) ||
        pt_position_clips_place(&job->clips, job->source, error) != PT_OK) {
        return error->status;
    }
    warn_of_doubts(job);
    return pt_position_model_build(model, &job->clips, job->source, error);
}

static pt_status read_rotations(const reader *job, pt_smpl_evidence evidence, pt_model *model,
                                pt_error *error)
{
    return pt_smpl_read(job->root, job->source, job->search.stem, evidence, model, error);
}

static pt_status read_given_rotations(const reader *job, pt_model *model, pt_error *error)
{
    if (read_rotations(job, PT_SMPL_BY_SHAPE, model, error) != PT_OK) {
        return error->status;
    }
    return model->armature ? PT_OK
                           : pt_fail(error, PT_BAD_INPUT,
                                     "it holds %s, but --layout " PT_LAYOUT_SMPL_POSE
                                     " is for the rotations of J = 22, 24, 52 or 55 joints: (T, 3 * J), "
                                     "(T, J, 3) or (T, J, 3, 3)",
                                     pt_data_describe(job->root).text);
}

/* Rotations with telling keys come first. Other arrays are positions if they have a person's limbs. */
static pt_status read_tree(reader *job, pt_model *model, pt_error *error)
{
    const pt_array_options *given = &job->source->options->arrays;
    const bool is_open = !given->layout && !given->skeleton;
    if (given->layout && !given->skeleton && pt_text_choice(given->layout, PT_LAYOUT_SMPL_POSE) == 0) {
        return read_given_rotations(job, model, error);
    }
    if ((is_open && read_rotations(job, PT_SMPL_BY_KEYS, model, error) != PT_OK) ||
        (!model->armature && find_clips(job, error) != PT_OK)) {
        return error->status;
    }
    const bool is_in_doubt =
        is_open && !job->custom.joints && (job->clips.count == 0 || job->search.is_misshapen);
    if (!model->armature && is_in_doubt && read_rotations(job, PT_SMPL_BY_VALUES, model, error) != PT_OK) {
        return error->status;
    }
    if (model->armature) {
        return PT_OK;
    }
    return job->clips.count > 0 ? build_from_positions(job, model, error) : fail_unknown(job, error);
}

static pt_status read_model(const pt_source *source, const char *stem, pt_model *model, pt_error *error)
{
    pt_data_file *file = NULL;
    if (pt_data_file_open(source->bytes, source->size, &file, error) != PT_OK) {
        return error->status;
    }
    reader job = {source, .root = pt_data_file_root(file)};
    job.search = (pt_clip_search){.stem = stem, .clips = &job.clips};
    const pt_status status = read_tree(&job, model, error);
    pt_arena_release(&job.clips.arena);
    return pt_data_file_close(file, status, error);
}

pt_status pt_motion_read(const pt_source *source, const pt_document **document, pt_error *error)
{
    const char *stem = pt_source_stem(source->path);
    pt_model model = {0};
    pt_status status = stem ? read_model(source, stem, &model, error) : pt_fail_memory(error);
    if (status == PT_OK) {
        status = pt_document_create(&model, stem, document, error);
    }
    pt_model_release(&model);
    pt_block_release(stem);
    return status;
}
