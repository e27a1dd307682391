#include "render/sequence/sequence.h"

#include "render/frustum_fit.h"

/* Of a trail in an ordinary animation. */
static const float TRAIL_SECONDS = 1;

bool pt_sequence_is_wanted(const pt_sequence_settings *settings)
{
    return settings->poses > 0 || settings->path == PT_SWITCH_ON || settings->trails[0] != '\0';
}

static pt_status check_range(const pt_sequence_settings *settings, float end, pt_error *error)
{
    if (settings->range[0] < settings->range[1] && settings->range[0] >= end) {
        return pt_fail(error, PT_BAD_INPUT, "strobe-range starts at %g s, but the motion ends at %g s",
                       (double)settings->range[0], (double)end);
    }
    return PT_OK;
}

pt_status pt_sequence_plan(pt_sequence *sequence, const pt_document *document, pt_render_settings *settings,
                           bool animated, pt_error *error)
{
    const pt_sequence_settings *wanted = &settings->sequence;
    const float end = pt_document_end(document);
    *sequence = (pt_sequence){
        .settings = *wanted,
        .animated = animated,
        .shows_raw = settings->look.style == PT_STYLE_SKELETON && pt_document_has_raw_motion(document),
        .lacks_motion = pt_sequence_is_wanted(wanted) && end <= 0,
    };
    if (sequence->lacks_motion) {
        return PT_OK;
    }
    if (wanted->poses > 0 &&
        (check_range(wanted, end, error) != PT_OK ||
         pt_strobe_plan(&sequence->strobe, document, sequence->shows_raw, settings, error) != PT_OK)) {
        return error->status;
    }
    const bool stands_on_path = sequence->strobe.count > 0 && !sequence->strobe.is_spread;
    const bool has_paths = wanted->path == PT_SWITCH_ON || (wanted->path == PT_SWITCH_AUTO && stands_on_path);
    return pt_trails_sample(&sequence->trails, document, wanted->trails, has_paths, sequence->shows_raw,
                            error);
}

void pt_sequence_release(pt_sequence *sequence)
{
    pt_trails_release(&sequence->trails);
    *sequence = (pt_sequence){0};
}

bool pt_sequence_changes_framing(const pt_sequence *sequence)
{
    return sequence->shows_raw || sequence->strobe.count > 0 || sequence->trails.count > 0;
}

pt_trail_span pt_sequence_trail_span(const pt_sequence *sequence, int trail, float now)
{
    const pt_strobe *strobe = &sequence->strobe;
    pt_trail_span span = {0, sequence->trails.seconds};
    if (strobe->count > 0) {
        span = (pt_trail_span){strobe->poses[0].time, strobe->poses[strobe->count - 1].time};
        now = sequence->animated ? now : span.last;
    }
    const float chosen = sequence->settings.trail_seconds;
    if (sequence->trails.list[trail].joint == PT_NO_BONE || (!sequence->animated && chosen == 0)) {
        return span;
    }
    const float standard = strobe->count > 0 ? INFINITY : TRAIL_SECONDS;
    return (pt_trail_span){pt_maxf(span.first, now - (chosen > 0 ? chosen : standard)),
                           pt_minf(span.last, now)};
}

pt_vec3 pt_sequence_trail_point(const pt_sequence *sequence, int trail, float time, float floor)
{
    pt_vec3 point = pt_vec3_add(pt_trails_position(&sequence->trails, trail, time),
                                pt_strobe_offset(&sequence->strobe, time));
    point.y = sequence->trails.list[trail].joint == PT_NO_BONE ? floor : point.y;
    return point;
}

typedef struct trails_at_time {
    const pt_sequence *sequence;
    float now;
} trails_at_time;

static void include_trails(const void *context, float floor, pt_frustum_fit *fit)
{
    const trails_at_time *shown = context;
    const pt_trails *trails = &shown->sequence->trails;
    for (int trail = 0; trail < trails->count; trail++) {
        const pt_trail_span span = pt_sequence_trail_span(shown->sequence, trail, shown->now);
        for (int sample = 0; span.first < span.last && sample < trails->sample_count; sample++) {
            const float time = pt_clampf(pt_trails_time(trails, sample), span.first, span.last);
            pt_frustum_fit_add_point(fit, pt_sequence_trail_point(shown->sequence, trail, time, floor));
        }
    }
}

/* The poses, and in an animation also the moments between them. Returns their number. */
static int list_moments(const pt_sequence *sequence, float end, pt_moment *moments)
{
    const pt_strobe *strobe = &sequence->strobe;
    int count = 0;
    for (; count < strobe->count; count++) {
        moments[count] = strobe->poses[count];
    }
    const int steps = pt_dolly_step_count(end);
    for (int step = 0; sequence->animated && step <= steps; step++) {
        const float time = end * (float)step / (float)steps;
        moments[count++] = (pt_moment){time, pt_strobe_offset(strobe, time)};
    }
    return count;
}

pt_status pt_sequence_fit(const pt_sequence *sequence, const pt_document *document,
                          pt_framing_request request, pt_thread_pool *pool, pt_framing *framing,
                          pt_error *error)
{
    pt_moment moments[PT_MAX_STROBE_POSES + PT_MAX_DOLLY_STEPS + 1];
    const trails_at_time shown = {sequence, request.time};
    request.shows_raw = sequence->shows_raw;
    if (sequence->strobe.count > 0) {
        request.moments = moments;
        request.moment_count = list_moments(sequence, pt_document_end(document), moments);
        request.whole_action = false;
        request.follows = false;
    }
    if (!request.whole_action) {
        request.include_more = include_trails;
        request.context = &shown;
    }
    return pt_framing_fit(document, &request, pool, framing, error);
}
