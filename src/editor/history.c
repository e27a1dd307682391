#include "editor/history.h"

#include "base/block_delta.h"
#include "base/block_usage.h"

/* Forgetting goes over every step, so many steps are forgotten at once. */
enum { SPARE_STEPS = 1000, SPARE_BUDGET_DIVISOR = 8 };

const pt_block_type pt_snapshots_type =
    PT_BLOCK_TYPE(pt_snapshot, offsetof(pt_snapshot, document), offsetof(pt_snapshot, marks),
                  offsetof(pt_snapshot, selected_keys));

/* The pointers are links. */
typedef struct pt_history_step {
    const pt_snapshot *snapshot; /* without its document */
    const pt_delta *document;    /* from the stack's base */
    const pt_delta *older_base;  /* from this step's document; needed after a change of view between steps */
    size_t bytes;                /* with the blocks that it shares, until the steps are counted together */
} pt_history_step;

static const pt_block_type steps_type =
    PT_BLOCK_TYPE(pt_history_step, offsetof(pt_history_step, snapshot), offsetof(pt_history_step, document),
                  offsetof(pt_history_step, older_base));

static void set_base(const pt_document **base, const pt_document *document)
{
    pt_block_retain(document);
    pt_block_release(*base);
    *base = document;
}

static void forget_future(pt_history *history)
{
    pt_block_release(history->future);
    history->future = NULL;
    set_base(&history->future_base, NULL);
}

void pt_history_release(pt_history *history)
{
    forget_future(history);
    pt_block_release(history->past);
    pt_block_release(history->past_base);
    *history = (pt_history){0};
}

static const pt_snapshot *without_document(const pt_snapshot *snapshot)
{
    pt_snapshot *kept = pt_block_create(&pt_snapshots_type, 1);
    if (kept) {
        *kept = *snapshot;
        kept->document = NULL;
        pt_block_retain_links(&pt_snapshots_type, kept);
    }
    return kept;
}

static size_t count_step(pt_block_usage *usage, const pt_history_step *step)
{
    return sizeof *step + pt_block_usage_count(usage, step->snapshot) +
           pt_block_usage_count(usage, step->document) + pt_block_usage_count(usage, step->older_base);
}

/* `next` becomes the stack's base. False, with nothing changed, if memory runs out. */
static bool push(const pt_history_step **stack, const pt_document **base, const pt_snapshot *snapshot,
                 const pt_document *next)
{
    const int count = pt_count(*stack);
    pt_history_step step = {.snapshot = without_document(snapshot)};
    const bool good = step.snapshot && pt_delta_create(next, snapshot->document, &step.document) &&
                      (count == 0 || pt_delta_create(snapshot->document, *base, &step.older_base));
    pt_history_step *grown = good ? pt_block_resize(*stack, &steps_type, count + 1) : NULL;
    if (!grown) {
        pt_block_release_links(&steps_type, &step);
        return false;
    }
    pt_block_usage usage = {0};
    step.bytes = count_step(&usage, &step);
    pt_block_usage_release(&usage);
    grown[count] = step;
    *stack = grown;
    set_base(base, next);
    return true;
}

static size_t budget_of(const pt_history *history)
{
    return history->budget ? history->budget : PT_HISTORY_BYTES;
}

/* The bytes that may remain after the oldest steps have been forgotten. */
static size_t reduced_budget(const pt_history *history)
{
    return budget_of(history) - budget_of(history) / SPARE_BUDGET_DIVISOR;
}

/* Charges a shared block to the latest step that has the block, and to no step if the current document has
 * it. */
static void count_steps_together(pt_history *history)
{
    pt_history_step *steps = pt_block_edit(history->past);
    pt_block_usage usage = {0};
    pt_block_usage_count(&usage, history->past_base);
    for (int i = pt_count(steps) - 1; i >= 0; i--) {
        steps[i].bytes = count_step(&usage, &steps[i]);
    }
    pt_block_usage_release(&usage);
    history->past = steps ? steps : history->past;
}

static void forget_oldest(pt_history *history)
{
    const size_t room = reduced_budget(history);
    const int count = pt_count(history->past);
    int kept = 1;
    size_t bytes = history->past[count - 1].bytes;
    while (kept < pt_min(count, PT_HISTORY_STEPS) && bytes + history->past[count - 1 - kept].bytes <= room) {
        bytes += history->past[count - 1 - kept++].bytes;
    }
    pt_history_step *fewer = pt_block_create(&steps_type, kept);
    if (!fewer) {
        return;
    }
    for (int i = 0; i < kept; i++) {
        fewer[i] = history->past[count - kept + i];
        pt_block_retain_links(&steps_type, &fewer[i]);
    }
    pt_block_release(history->past);
    history->past = fewer;
    history->bytes = bytes;
}

pt_status pt_history_record(pt_history *history, const pt_snapshot *before, const pt_document *after,
                            pt_error *error)
{
    if (!push(&history->past, &history->past_base, before, after)) {
        return pt_fail_memory(error);
    }
    forget_future(history);
    history->recorded++;
    const int count = pt_count(history->past);
    history->bytes += history->past[count - 1].bytes;
    const bool is_over_budget = history->bytes > budget_of(history);
    const bool is_full = count >= PT_HISTORY_STEPS + SPARE_STEPS;
    if (is_over_budget || (is_full && history->bytes > reduced_budget(history))) {
        count_steps_together(history);
    }
    if (is_over_budget || is_full) {
        forget_oldest(history);
    }
    return PT_OK;
}

static pt_status undo_or_redo(pt_history *history, bool is_undo, pt_snapshot *now, pt_error *error)
{
    const pt_history_step **from = is_undo ? &history->past : &history->future;
    const pt_history_step **to = is_undo ? &history->future : &history->past;
    const pt_document **from_base = is_undo ? &history->past_base : &history->future_base;
    const pt_document **to_base = is_undo ? &history->future_base : &history->past_base;
    const int last = pt_count(*from) - 1;
    const pt_history_step *step = &(*from)[last];
    const void *document = NULL;
    const void *older_base = NULL;
    now->command = step->snapshot->command;
    const bool good = pt_delta_apply(step->document, *from_base, &document) &&
                      (last == 0 || pt_delta_apply(step->older_base, document, &older_base)) &&
                      push(to, to_base, now, document);
    if (good) {
        *now = *step->snapshot;
        now->document = document;
        pt_block_retain_links(&pt_snapshots_type, now);
        *from = pt_block_resize(*from, &steps_type, last);
        set_base(from_base, older_base);
    }
    pt_block_release(document);
    pt_block_release(older_base);
    return good ? PT_OK : pt_fail_memory(error);
}

pt_status pt_history_undo(pt_history *history, pt_snapshot *now, pt_error *error)
{
    if (pt_count(history->past) == 0) {
        return pt_fail(error, PT_BAD_INPUT, "there is nothing to undo");
    }
    return undo_or_redo(history, true, now, error);
}

pt_status pt_history_redo(pt_history *history, pt_snapshot *now, pt_error *error)
{
    if (pt_count(history->future) == 0) {
        return pt_fail(error, PT_BAD_INPUT, "there is nothing to redo");
    }
    return undo_or_redo(history, false, now, error);
}
