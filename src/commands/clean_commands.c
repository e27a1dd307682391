/* Cleaning up captured motion. */
#include "commands/groups.h"
#include "commands/joint_arguments.h"
#include "commands/time_arguments.h"
#include "editor/clean/clean_action.h"
#include "ops/clean/seam_search.h"

#define CLEAN_NAMES "loop|smooth|reduce|feet"
#define TARGET_USAGE "[FROM:TO] " PT_MASK_USAGE

/* Reads the optional range into *range, and the mask. On success the caller releases the request's mask. */
static pt_status read_request(const pt_call *call, pt_time_range *range, pt_clean_request *request)
{
    *request = (pt_clean_request){.range = call->count > 0 ? range : NULL};
    if (pt_call_time_range(call, 0, range) != PT_OK) {
        return call->error->status;
    }
    if (request->range && range->last <= range->first) {
        return pt_call_fail(call, "\"%s\" is one moment; give a range as FROM:TO, in seconds",
                            pt_call_text(call, 0));
    }
    return pt_call_mask(call, &request->mask);
}

/* Leaves the number as it is if the option was not given. */
static pt_status read_bounded(const pt_call *call, const char *name, const float bounds[2], const char *unit,
                              float *number)
{
    if (pt_call_float_option(call, name, number) != PT_OK) {
        return call->error->status;
    }
    if (pt_call_option(call, name, NULL) && !(*number >= bounds[0] && *number <= bounds[1])) {
        return pt_call_fail(call, "%s= must be from %g to %g %s", name, (double)bounds[0], (double)bounds[1],
                            unit);
    }
    return PT_OK;
}

static pt_status clean_loop(const pt_call *call)
{
    /* Trimming for a few joints would change all the others. */
    const bool has_mask = pt_call_option(call, "joints", NULL) || pt_call_option(call, "only", NULL);
    pt_loop_options options = {.trims = !has_mask || pt_call_option(call, "length", NULL)};
    if (pt_call_switch_option(call, "trim", &options.trims) != PT_OK ||
        pt_call_duration_option(call, "length", &options.length) != PT_OK ||
        pt_call_duration_option(call, "blend", &options.blend) != PT_OK) {
        return call->error->status;
    }
    if (pt_call_option(call, "length", NULL) && options.length < PT_SHORTEST_LOOP) {
        return pt_call_fail(call, "length= is too short to loop; it takes at least %.1f s",
                            (double)PT_SHORTEST_LOOP);
    }
    if (options.length > 0 && !options.trims) {
        return pt_call_fail(call, "length= trims the action, so it cannot go with trim=off");
    }
    pt_time_range range;
    pt_clean_request request;
    if (read_request(call, &range, &request) != PT_OK) {
        return call->error->status;
    }
    const pt_status status = pt_editor_clean_loop(call->editor, &request, &options, call->error);
    pt_block_release(request.mask);
    return status;
}

static pt_status clean_smooth(const pt_call *call)
{
    float cutoff = 10;
    pt_time_range range;
    pt_clean_request request;
    if (read_bounded(call, "cutoff", (const float[]){1, 100}, "hertz", &cutoff) != PT_OK ||
        read_request(call, &range, &request) != PT_OK) {
        return call->error->status;
    }
    const pt_status status = pt_editor_clean_smooth(call->editor, &request, cutoff, call->error);
    pt_block_release(request.mask);
    return status;
}

static pt_status clean_reduce(const pt_call *call)
{
    pt_reduce_options options = {.tolerance = 1};
    int interpolation = PT_REDUCE_AUTO;
    pt_time_range range;
    pt_clean_request request;
    if (read_bounded(call, "tolerance", (const float[]){0.001F, 100}, "centimetres", &options.tolerance) !=
            PT_OK ||
        pt_call_choice_option(call, "interpolation", PT_REDUCE_INTERPOLATION_NAMES, &interpolation) !=
            PT_OK ||
        read_request(call, &range, &request) != PT_OK) {
        return call->error->status;
    }
    options.interpolation = (pt_reduce_interpolation)interpolation;
    const pt_status status = pt_editor_clean_reduce(call->editor, &request, &options, call->error);
    pt_block_release(request.mask);
    return status;
}

static pt_status clean_feet(const pt_call *call)
{
    pt_time_range range;
    pt_clean_request request;
    if (read_request(call, &range, &request) != PT_OK) {
        return call->error->status;
    }
    const pt_status status = pt_editor_clean_feet(call->editor, &request, call->error);
    pt_block_release(request.mask);
    return status;
}

/* The four have rows of their own, so this gets only a word that is none of them. */
static pt_status clean(const pt_call *call)
{
    int choice = 0;
    if (pt_call_choice_argument(call, 0, CLEAN_NAMES, &choice) != PT_OK) {
        return call->error->status;
    }
    return pt_call_fail(call, "write `clean %s` without quotes", pt_call_text(call, 0));
}

const pt_command pt_clean_commands[] = {
    {"clean", CLEAN_NAMES, "Clean up the captured motion in the current action, in one of these four ways.",
     clean},
    {"clean loop", TARGET_USAGE " [length=SECONDS] [trim=on|off] [blend=SECONDS]",
     "Trim the action to its best seam, and close the seam in pose and velocity. Travel is kept. length= "
     "asks for a loop of about "
     "that length. With trim=off, the default for chosen joints, the ends stay where they are.",
     clean_loop},
    {"clean smooth", TARGET_USAGE " [cutoff=HERTZ]",
     "Take out jitter and spikes, and keep peaks and impacts. Steady vibration above the cutoff, 10 by "
     "default, is jitter.",
     clean_smooth},
    {"clean reduce",
     TARGET_USAGE " [tolerance=CENTIMETRES] [interpolation=" PT_REDUCE_INTERPOLATION_NAMES "]",
     "Delete as many keys as possible without moving any joint by more than the tolerance, 1 cm by default. "
     "Cubic interpolation needs fewer keys.",
     clean_reduce},
    {"clean feet", TARGET_USAGE,
     "Find when each foot stands, and plant it there with a contact. Name hands with only= to plant those.",
     clean_feet},
    {0},
};
