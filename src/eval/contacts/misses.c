#include "eval/contacts/misses.h"

#include "eval/contacts/active.h"
#include "eval/evaluate.h"

enum { MAX_SEARCHED_FRAMES = 3000, MAX_MISSES = 1000, MAX_NAMED_MISSES = 3 };

/* In limb lengths. */
static const float TOLERANCE = 0.004F;

static void note_miss(pt_contact_misses *misses, const pt_contact *contact, int frame, float distance)
{
    for (int i = misses->count - 1; i >= 0; i--) {
        if (misses->list[i].contact == contact) {
            misses->list[i].last_frame = frame;
            misses->list[i].distance = pt_maxf(misses->list[i].distance, distance);
            return;
        }
    }
    if (misses->count < MAX_MISSES) {
        misses->list[misses->count++] = (pt_contact_miss){contact, frame, frame, distance};
    }
}

static void note_frame(pt_contact_misses *misses, const pt_evaluation *posed, int object, int frame)
{
    for (int i = 0; i < posed->planted_count; i++) {
        const pt_planted_joint *planted = &posed->planted[i];
        const float distance = pt_planted_joint_error(posed, planted);
        if (planted->joint.object == object && distance > TOLERANCE * planted->limb_length) {
            note_miss(misses, planted->contact, frame, distance);
        }
    }
}

pt_status pt_contact_misses_find(pt_contact_misses *misses, const pt_document *document, int object,
                                 pt_time_range range, pt_arena *arena, pt_error *error)
{
    *misses = (pt_contact_misses){0};
    if (!pt_object_has_contacts(document, object)) {
        return PT_OK;
    }
    misses->grid = pt_document_frame_grid(document, object);
    misses->list = pt_arena_allocate(arena, MAX_MISSES, sizeof *misses->list);
    const pt_document *unedited = misses->list ? pt_document_without_edits(document, object) : NULL;
    if (!unedited) {
        return pt_fail_memory(error);
    }
    const double end = (double)pt_minf(range.last, pt_document_end(document));
    const int first = (int)fmin(ceil(pt_frame_at(misses->grid, (double)range.first)), 1e9);
    const int last = (int)fmin(floor(pt_frame_at(misses->grid, end)), 1e9);
    const int step = 1 + pt_max(last - first, 0) / MAX_SEARCHED_FRAMES;
    pt_evaluation posed = {0};
    pt_status status = PT_OK;
    for (int frame = pt_max(first, 0); status == PT_OK && frame <= last; frame += step) {
        status = pt_evaluate_bones(&posed, unedited, (float)pt_frame_time(misses->grid, frame), error);
        if (status == PT_OK) {
            note_frame(misses, &posed, object, frame);
        }
    }
    pt_evaluation_release(&posed);
    pt_block_release(unedited);
    return status;
}

pt_status pt_warn_of_missed_contacts(const pt_document *document, int object, const char *bone,
                                     pt_time_range range, const pt_reporter *warnings, pt_error *error)
{
    pt_arena arena = {0};
    pt_contact_misses misses;
    const pt_status status = pt_contact_misses_find(&misses, document, object, range, &arena, error);
    int count = 0;
    for (int i = 0; status == PT_OK && i < misses.count; i++) {
        const pt_contact_miss *miss = &misses.list[i];
        if ((!bone || strcmp(bone, miss->contact->bone) == 0) && count++ < MAX_NAMED_MISSES) {
            pt_report(warnings,
                      "\"%s\" cannot reach its contact in frames %d to %d (%.2f to %.2f s), by up to %.2g",
                      miss->contact->bone, miss->first_frame, miss->last_frame,
                      pt_frame_time(misses.grid, miss->first_frame),
                      pt_frame_time(misses.grid, miss->last_frame), (double)miss->distance);
        }
    }
    if (count > MAX_NAMED_MISSES) {
        pt_report(warnings, "%d more contacts are out of reach; `print contacts` lists them",
                  count - MAX_NAMED_MISSES);
    }
    pt_arena_release(&arena);
    return status;
}
