#include "command/history.h"

enum { LEAST_STEPS = 10000, FORGOTTEN_AT_ONCE = 1000 };

const pt_block_type pt_snapshots_type =
    PT_BLOCK_TYPE(pt_snapshot, offsetof(pt_snapshot, document), offsetof(pt_snapshot, marks));

void pt_history_release(pt_history *history)
{
    pt_block_release(history->past);
    pt_block_release(history->future);
    *history = (pt_history){0};
}

static pt_status push(const pt_snapshot **stack, const pt_snapshot *snapshot, pt_error *error)
{
    const int count = pt_count(*stack);
    pt_snapshot *grown = pt_block_resize(*stack, &pt_snapshots_type, count + 1);
    if (!grown) {
        return pt_fail_memory(error);
    }
    grown[count] = *snapshot;
    pt_block_share_links(&pt_snapshots_type, snapshot);
    *stack = grown;
    return PT_OK;
}

static void forget_oldest(pt_history *history)
{
    const int kept = pt_count(history->past) - FORGOTTEN_AT_ONCE;
    pt_snapshot *fewer = pt_block_create(&pt_snapshots_type, kept);
    if (!fewer) {
        return;
    }
    for (int i = 0; i < kept; i++) {
        fewer[i] = history->past[FORGOTTEN_AT_ONCE + i];
        pt_block_share_links(&pt_snapshots_type, &fewer[i]);
    }
    pt_block_release(history->past);
    history->past = fewer;
}

pt_status pt_history_record(pt_history *history, const pt_snapshot *before, pt_error *error)
{
    if (push(&history->past, before, error) != PT_OK) {
        return error->status;
    }
    pt_block_release(history->future);
    history->future = NULL;
    history->recorded++;
    if (pt_count(history->past) >= LEAST_STEPS + FORGOTTEN_AT_ONCE) {
        forget_oldest(history);
    }
    return PT_OK;
}

static pt_status travel(const pt_snapshot **from, const pt_snapshot **to, pt_snapshot *now, pt_error *error)
{
    const int last = pt_count(*from) - 1;
    const pt_snapshot reached = (*from)[last];
    now->command = reached.command;
    if (push(to, now, error) != PT_OK) {
        return error->status;
    }
    *now = reached;
    pt_block_share_links(&pt_snapshots_type, now);
    *from = pt_block_resize(*from, &pt_snapshots_type, last);
    return PT_OK;
}

pt_status pt_history_undo(pt_history *history, pt_snapshot *now, pt_error *error)
{
    if (pt_count(history->past) == 0) {
        return pt_fail(error, PT_BAD_INPUT, "there is nothing to undo");
    }
    return travel(&history->past, &history->future, now, error);
}

pt_status pt_history_redo(pt_history *history, pt_snapshot *now, pt_error *error)
{
    if (pt_count(history->future) == 0) {
        return pt_fail(error, PT_BAD_INPUT, "there is nothing to redo");
    }
    return travel(&history->future, &history->past, now, error);
}
