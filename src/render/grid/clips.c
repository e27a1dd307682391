#include "render/grid/clips.h"

#include "eval/assign_actions.h"

static const pt_block_type CLIPS_TYPE =
    PT_BLOCK_TYPE(pt_figure_clip, offsetof(pt_figure_clip, document), offsetof(pt_figure_clip, label),
                  offsetof(pt_figure_clip, source_name));

pt_status pt_figure_clips_append(const pt_figure_clip **clips, const pt_figure_clip *clip, pt_error *error)
{
    const int count = pt_count(*clips);
    const char *label = pt_block_from_text(clip->label);
    const char *source_name = pt_block_from_text(clip->source_name);
    pt_figure_clip *grown = label && source_name ? pt_block_resize(*clips, &CLIPS_TYPE, count + 1) : NULL;
    if (!grown) {
        pt_block_release(label);
        pt_block_release(source_name);
        return pt_fail_memory(error);
    }
    grown[count] =
        (pt_figure_clip){pt_block_retain(clip->document), label, source_name, clip->source, clip->time};
    *clips = grown;
    return PT_OK;
}

pt_status pt_figure_clips_append_action(const pt_figure_clip **clips, const pt_document *document, int action,
                                        float time, pt_error *error)
{
    /* Unkeyed edits belong to the action that was current. */
    const pt_document *playing = document->objects[0].action == action
                                     ? pt_block_retain(document)
                                     : pt_document_without_edits(document, 0);
    pt_status status =
        playing ? pt_document_choose_action(&playing, 0, action, error) : pt_fail_memory(error);
    if (status == PT_OK) {
        const pt_figure_clip clip = {playing, pt_action_label(&document->actions[action]), "", .time = time};
        status = pt_figure_clips_append(clips, &clip, error);
    }
    pt_block_release(playing);
    return status;
}
