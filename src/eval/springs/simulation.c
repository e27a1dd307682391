#include "eval/springs/simulation.h"

#include <string.h>

#include "eval/evaluate.h"

enum {
    SETTLING_STEPS = 2 * PT_SPRING_STEPS_A_SECOND, /* in the first pose, before a motion that does not loop */
    WARM_UP_STEPS = 4 * PT_SPRING_STEPS_A_SECOND,  /* of a loop, before its start */
    CLOSING_STEPS = PT_SPRING_STEPS_A_SECOND,      /* on each side of a loop's end */
    KEPT_SWINGS = 1024 * 1024,
};

static const float SETTLING_DRAG = 0.2F;

static const pt_block_type states_type = {.element_size = sizeof(pt_spring_state)};
static const pt_block_type swings_type = {.element_size = sizeof(pt_quat)};
static const pt_block_type spans_type = PT_BLOCK_TYPE(pt_spring_span, offsetof(pt_spring_span, swings));
static const pt_block_type simulation_type =
    PT_BLOCK_TYPE(pt_spring_simulation, offsetof(pt_spring_simulation, document),
                  offsetof(pt_spring_simulation, rigs), offsetof(pt_spring_simulation, clock.rewinds),
                  offsetof(pt_spring_simulation, checkpoints), offsetof(pt_spring_simulation, spans));

/* Steps all the rigs' states. */
typedef struct runner {
    pt_spring_simulation *simulation;
    pt_spring_state *states; /* a block */
    pt_evaluation posed;
    pt_arena scratch;
    pt_error *error;
} runner;

static void release_runner(runner *run)
{
    pt_block_release(run->states);
    pt_evaluation_release(&run->posed);
    pt_arena_release(&run->scratch);
}

static pt_status pose_at(runner *run, int step)
{
    return pt_evaluate_bones(&run->posed, run->simulation->document,
                             pt_spring_clock_time(&run->simulation->clock, step), run->error);
}

static pt_status start_at(runner *run, int step)
{
    if (pose_at(run, step) != PT_OK) {
        return run->error->status;
    }
    const pt_spring_rig *rigs = run->simulation->rigs;
    for (int i = 0, first = 0; i < pt_count(rigs); first += pt_count(rigs[i++].bones)) {
        pt_springs_start(&rigs[i], &run->posed.skeletons[rigs[i].object], run->states + first);
    }
    return PT_OK;
}

/* One step toward the pose that the runner holds. */
static pt_status take_step(runner *run, float least_drag)
{
    const pt_spring_rig *rigs = run->simulation->rigs;
    const pt_spring_step step = {(float)run->simulation->clock.step, least_drag};
    pt_arena_reset(&run->scratch);
    for (int i = 0, first = 0; i < pt_count(rigs); first += pt_count(rigs[i++].bones)) {
        if (!pt_springs_step(&rigs[i], &run->posed.skeletons[rigs[i].object], step, run->states + first,
                             &run->scratch)) {
            return pt_fail_memory(run->error);
        }
    }
    return PT_OK;
}

static pt_status step_to(runner *run, int step)
{
    return pose_at(run, step) == PT_OK ? take_step(run, 0) : run->error->status;
}

static pt_status settle(runner *run)
{
    pt_status status = start_at(run, 0);
    for (int i = 0; status == PT_OK && i < SETTLING_STEPS; i++) {
        status = take_step(run, SETTLING_DRAG);
    }
    return status;
}

static void rewind_loop(const runner *run)
{
    const pt_spring_rig *rigs = run->simulation->rigs;
    for (int i = 0, first = 0; i < pt_count(rigs); first += pt_count(rigs[i++].bones)) {
        pt_springs_carry(&rigs[i], &run->simulation->clock.rewinds[i], run->states + first);
    }
}

/* Plays the loop's earlier repeats, so that it starts with the swing that it ends with. */
static pt_status warm_up(runner *run)
{
    const int period = run->simulation->clock.loop_steps;
    int step = (period - WARM_UP_STEPS % period) % period;
    pt_status status = start_at(run, step);
    for (int i = 0; status == PT_OK && i < WARM_UP_STEPS; i++) {
        status = step_to(run, ++step);
        if (step == period) {
            rewind_loop(run);
            step = 0;
        }
    }
    return status;
}

/* Retains the runner's states. */
static pt_status append_checkpoint(const runner *run)
{
    const int count = pt_count(run->simulation->checkpoints);
    const pt_spring_state **checkpoints =
        pt_block_resize(run->simulation->checkpoints, &pt_links_type, count + 1);
    if (!checkpoints) {
        return pt_fail_memory(run->error);
    }
    checkpoints[count] = pt_block_retain(run->states);
    run->simulation->checkpoints = checkpoints;
    return PT_OK;
}

static pt_status prepare(pt_spring_simulation *simulation, pt_error *error)
{
    if (pt_spring_clock_find(&simulation->clock, simulation->document, simulation->rigs, error) != PT_OK) {
        return error->status;
    }
    const int bone_count = pt_spring_rigs_bone_count(simulation->rigs);
    const int kept_spans = pt_max(KEPT_SWINGS / ((PT_SPAN_STEPS + 1) * bone_count), 8);
    simulation->spans =
        pt_block_create(&spans_type, pt_min(kept_spans, simulation->clock.last_step / PT_SPAN_STEPS + 1));
    runner run = {
        .simulation = simulation, .states = pt_block_create(&states_type, bone_count), .error = error};
    pt_status status = simulation->spans && run.states ? PT_OK : pt_fail_memory(error);
    if (status == PT_OK) {
        status = simulation->clock.loop_steps > 0 ? warm_up(&run) : settle(&run);
    }
    if (status == PT_OK) {
        status = append_checkpoint(&run);
    }
    release_runner(&run);
    return status;
}

pt_status pt_spring_simulation_create(const pt_document *document, const pt_spring_simulation **simulation,
                                      pt_error *error)
{
    pt_spring_simulation *created = pt_block_create(&simulation_type, 1);
    if (!created) {
        return pt_fail_memory(error);
    }
    created->document = pt_block_retain(document);
    created->rigs = pt_spring_rigs_create(document);
    if ((created->rigs ? prepare(created, error) : pt_fail_memory(error)) != PT_OK) {
        pt_block_release(created);
        return error->status;
    }
    *simulation = created;
    return PT_OK;
}

/* Goes from a span's checkpoint to the next, and fills `swings`. */
static pt_status record_span(runner *run, int index, pt_quat *swings)
{
    const pt_spring_state *checkpoint = run->simulation->checkpoints[index];
    const int count = pt_count(checkpoint);
    pt_block_release(run->states);
    run->states = pt_block_create(&states_type, count);
    if (!run->states) {
        return pt_fail_memory(run->error);
    }
    memcpy(run->states, checkpoint, (size_t)count * sizeof *checkpoint);
    pt_status status = PT_OK;
    for (int step = 0; status == PT_OK && step <= PT_SPAN_STEPS; step++) {
        status = step > 0 ? step_to(run, index * PT_SPAN_STEPS + step) : PT_OK;
        for (int i = 0; i < count; i++) {
            swings[step * count + i] = run->states[i].swing;
        }
    }
    return status;
}

static int slot_of_span(const pt_spring_simulation *simulation, int index)
{
    return index % pt_max(pt_count(simulation->spans), 1);
}

/* The span must have its checkpoint. */
static pt_status simulate_span(runner *run, int index)
{
    pt_spring_simulation *simulation = run->simulation;
    pt_spring_span *spans = pt_block_edit(simulation->spans);
    simulation->spans = spans ? spans : simulation->spans;
    pt_quat *swings =
        spans ? pt_block_create(&swings_type, (PT_SPAN_STEPS + 1) * pt_count(simulation->checkpoints[0]))
              : NULL;
    if (!swings) {
        return pt_fail_memory(run->error);
    }
    if (record_span(run, index, swings) != PT_OK) {
        pt_block_release(swings);
        return run->error->status;
    }
    pt_spring_span *kept = &spans[slot_of_span(simulation, index)];
    pt_block_release(kept->swings);
    *kept = (pt_spring_span){swings, index};
    return index + 1 == pt_count(simulation->checkpoints) ? append_checkpoint(run) : PT_OK;
}

static pt_status simulate_up_to_span(const pt_spring_simulation **simulation, int index, pt_error *error)
{
    runner run = {.simulation = pt_block_edit(*simulation), .error = error};
    if (!run.simulation) {
        return pt_fail_memory(error);
    }
    *simulation = run.simulation;
    pt_status status = PT_OK;
    for (int i = pt_min(index, pt_count(run.simulation->checkpoints) - 1); status == PT_OK && i <= index;
         i++) {
        status = simulate_span(&run, i);
    }
    release_runner(&run);
    return status;
}

/* The swings at a step, followed by those at the next. They last until the simulation changes. NULL on
 * failure. */
static const pt_quat *find_step(const pt_spring_simulation **simulation, int step, pt_error *error)
{
    const int index = step / PT_SPAN_STEPS;
    const int slot = slot_of_span(*simulation, index);
    const pt_spring_span *kept = &(*simulation)->spans[slot];
    if ((!kept->swings || kept->index != index) && simulate_up_to_span(simulation, index, error) != PT_OK) {
        return NULL;
    }
    return (*simulation)->spans[slot].swings + step % PT_SPAN_STEPS * pt_count((*simulation)->checkpoints[0]);
}

/* The warm-up leaves a gap between a loop's end and its start, if the springs are slow to forget or never
 * repeat. The gap is closed by a correction that fades in before the end, and out after it. */
static pt_status close_loop(const pt_spring_simulation **simulation, double position, pt_quat *swings,
                            pt_error *error)
{
    const int period = (*simulation)->clock.loop_steps;
    const float nearness =
        period > 0 ? (float)(1 - fabs(position - period) / pt_min(period, CLOSING_STEPS)) : 0;
    if (nearness <= 0) {
        return PT_OK;
    }
    const pt_quat *at_end = find_step(simulation, period, error);
    if (!at_end) {
        return error->status;
    }
    const pt_spring_state *at_start = (*simulation)->checkpoints[0];
    for (int i = 0; i < pt_count(at_start); i++) {
        const pt_quat gap = pt_quat_mul(at_start[i].swing, pt_quat_inverse(at_end[i]));
        swings[i] = pt_quat_mul(pt_quat_slerp(PT_QUAT_IDENTITY, gap, pt_smooth_step(nearness)), swings[i]);
    }
    return PT_OK;
}

pt_status pt_spring_simulation_sample(const pt_spring_simulation **simulation, float time, pt_quat *swings,
                                      pt_error *error)
{
    const pt_spring_clock *clock = &(*simulation)->clock;
    const double position = fmin(fmax(((double)time - clock->start) / clock->step, 0), clock->last_step);
    const int step = (int)position;
    const pt_quat *before = find_step(simulation, step, error);
    if (!before) {
        return error->status;
    }
    const int count = pt_count((*simulation)->checkpoints[0]);
    for (int i = 0; i < count; i++) {
        swings[i] = pt_quat_slerp(before[i], before[count + i], (float)(position - step));
    }
    return close_loop(simulation, position, swings, error);
}
