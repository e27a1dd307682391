#include "render/sequence/draw_sequence.h"

#include "render/sequence/line_mesh.h"
#include "render/stick_figure.h"

/* Half a line's width: in heights of the picture, and at least in pixels. */
static const float LINE_RADIUS = 1.0F / 340;
static const float MIN_LINE_PIXELS = 0.7F;

/* Factors on that: for the oldest end of a trail, the path that lies ahead, and the dot under a pose. */
static const float THIN = 0.45F;
static const float DOT = 2.2F;

/* How pale the first pose is, where objects keep colours of their own. */
static const float MAX_PALENESS = 0.72F;

/* The floor of a sequence figure is chequered, with squares of this side in heights of the character. */
static const float CHECKER_CONTRAST = 0.07F;
static const float CHECKER_SIDE = 0.3F;

/* Poses cast shadows as sharp as a lone character does, whose floor has this radius in its heights. */
static const float SHADOW_BLUR_SCALE = 0.8F;

static const pt_vec3 PATH_COLOUR = {0.02F, 0.42F, 0.3F};

typedef struct frame_job {
    const pt_sequence *sequence;
    const pt_document *document;
    float now;
    pt_renderer *renderer;
    float floor, line_radius;
    pt_line_mesh lines;
    pt_evaluation evaluations[PT_MAX_STROBE_POSES];
    pt_render_layer layers[PT_MAX_STROBE_POSES + 1];
    int layer_count;
} frame_job;

static void translate(pt_evaluation *posed, pt_vec3 offset)
{
    const float shifts[3] = {offset.x, offset.y, offset.z};
    for (int i = 0; i < posed->surface_count; i++) {
        const pt_skinned_surface *skinned = &posed->surfaces[i];
        for (int axis = 0; pt_skinned_is_subject(skinned) && axis < 3; axis++) {
            for (int slot = 0; slot < skinned->packed->vertex_count; slot++) {
                skinned->positions[axis][slot] += shifts[axis];
            }
        }
    }
    for (int object = 0; object < pt_count(posed->document->objects); object++) {
        pt_skeleton *skeleton = &posed->skeletons[object];
        skeleton->placement.origin = pt_vec3_add(skeleton->placement.origin, offset);
        for (int bone = 0; bone < pt_count(skeleton->armature->bones); bone++) {
            skeleton->world[bone].origin = pt_vec3_add(skeleton->world[bone].origin, offset);
        }
    }
}

static void add_layer(frame_job *job, pt_evaluation *posed, float time)
{
    const pt_sequence *sequence = job->sequence;
    pt_render_layer layer = {.posed = posed, .time = time, .shows_raw = sequence->shows_raw};
    if (sequence->strobe.is_spread) {
        translate(posed, pt_strobe_offset(&sequence->strobe, time));
    }
    if (sequence->strobe.count > 0) {
        const float progress = pt_strobe_progress(&sequence->strobe, time);
        layer.is_painted = true;
        layer.paints_sticks = sequence->settings.colours[0].a != 0;
        layer.colour = pt_strobe_colour(&sequence->settings, progress);
        layer.paleness = MAX_PALENESS * (1 - progress);
        layer.omits_backdrops = job->layer_count > 0;
        layer.omits_fixed_objects = job->layer_count > 0 && !sequence->strobe.is_spread;
    }
    job->layers[job->layer_count++] = layer;
}

/* A still has all the poses. In an animation the character leaves each behind as it passes. */
static pt_status add_layers(frame_job *job, pt_error *error)
{
    const pt_strobe *strobe = &job->sequence->strobe;
    const bool animated = job->sequence->animated;
    if (animated || strobe->count == 0) {
        add_layer(job, &job->renderer->posed, job->now);
    }
    for (int i = 0; i < strobe->count && (!animated || strobe->poses[i].time < job->now); i++) {
        const float time = strobe->poses[i].time;
        if (pt_evaluate(&job->evaluations[i], job->document, time, job->renderer->pool, pt_isa_best(),
                        error) != PT_OK) {
            return error->status;
        }
        add_layer(job, &job->evaluations[i], time);
    }
    return PT_OK;
}

static pt_vec3 colour_of(const frame_job *job, const pt_trail *trail, float time)
{
    const pt_sequence *sequence = job->sequence;
    if (job->renderer->tints) {
        return pt_renderer_tint(job->renderer, trail->object);
    }
    if (trail->joint != PT_NO_BONE) {
        return pt_default_side_colours.of[trail->side];
    }
    if (sequence->strobe.count == 0) {
        return PATH_COLOUR;
    }
    /* The first pose's colour would vanish on a white floor, as a line is not shaded. */
    const float progress = pt_strobe_progress(&sequence->strobe, time);
    return pt_vec3_scale(pt_strobe_colour(&sequence->settings, progress), 0.6F);
}

/* A trail widens toward its newest end. A path is thin where the character has yet to come. */
static pt_line_end line_end(const frame_job *job, int index, pt_trail_span span, float time)
{
    const pt_sequence *sequence = job->sequence;
    const pt_trail *trail = &sequence->trails.list[index];
    const bool is_ahead = time > job->now && (sequence->animated || sequence->strobe.count == 0);
    float width = is_ahead ? THIN : 1;
    if (trail->joint != PT_NO_BONE) {
        width = THIN + (1 - THIN) * (time - span.first) / (span.last - span.first);
    }
    return (pt_line_end){pt_sequence_trail_point(sequence, index, time, job->floor),
                         colour_of(job, trail, time), width * job->line_radius};
}

static int segment_count(const pt_trails *trails, pt_trail_span span)
{
    if (span.last <= span.first) {
        return 0;
    }
    return pt_trails_sample_before(trails, span.last) - pt_trails_sample_before(trails, span.first) + 1;
}

static void add_trail(frame_job *job, int index)
{
    const pt_sequence *sequence = job->sequence;
    const pt_trails *trails = &sequence->trails;
    const pt_trail_span span = pt_sequence_trail_span(sequence, index, job->now);
    const int first = pt_trails_sample_before(trails, span.first);
    for (int sample = first; sample < first + segment_count(trails, span); sample++) {
        const pt_line_end from =
            line_end(job, index, span, pt_maxf(pt_trails_time(trails, sample), span.first));
        const pt_line_end to =
            line_end(job, index, span, pt_minf(pt_trails_time(trails, sample + 1), span.last));
        pt_line_mesh_add(&job->lines, &from, &to);
    }
    for (int i = 0; trails->list[index].joint == PT_NO_BONE && i < sequence->strobe.count; i++) {
        pt_line_end dot = line_end(job, index, span, sequence->strobe.poses[i].time);
        dot.radius *= DOT;
        pt_line_mesh_add(&job->lines, &dot, &dot);
    }
}

/* False if memory runs out. */
static bool build_lines(frame_job *job, const pt_camera *camera, pt_arena *arena)
{
    const pt_sequence *sequence = job->sequence;
    int capacity = 0;
    for (int i = 0; i < sequence->trails.count; i++) {
        capacity += segment_count(&sequence->trails, pt_sequence_trail_span(sequence, i, job->now)) +
                    sequence->strobe.count;
    }
    if (!pt_line_mesh_init(&job->lines, camera, capacity, arena)) {
        return false;
    }
    for (int i = 0; i < sequence->trails.count; i++) {
        add_trail(job, i);
    }
    return true;
}

pt_status pt_sequence_draw(const pt_sequence *sequence, const pt_document *document, float time,
                           const pt_draw_list *studio, pt_framebuffer_format format, pt_renderer *renderer,
                           pt_error *error)
{
    frame_job job = {.sequence = sequence,
                     .document = document,
                     .now = time,
                     .renderer = renderer,
                     .floor = studio->ground.centre.y,
                     .line_radius = pt_maxf(LINE_RADIUS, MIN_LINE_PIXELS / (float)format.height)};
    pt_draw_list list = *studio;
    list.ground.max_blur_scale = SHADOW_BLUR_SCALE * sequence->strobe.height;
    if (sequence->strobe.count > 0 && !sequence->strobe.is_spread) {
        list.ground.checker_contrast = CHECKER_CONTRAST;
        list.ground.checker_side = CHECKER_SIDE * sequence->strobe.height;
    }
    pt_arena arena = {0};
    pt_status status = add_layers(&job, error);
    if (status == PT_OK && sequence->trails.count > 0 && !build_lines(&job, &list.camera, &arena)) {
        status = pt_fail_memory(error);
    }
    if (status == PT_OK) {
        const pt_render_item lines = pt_line_mesh_item(&job.lines);
        const pt_render_scene scene = {job.layers, job.layer_count, job.lines.count > 0 ? &lines : NULL};
        status = pt_renderer_draw_scene(renderer, &scene, &list, format, error);
    }
    pt_arena_release(&arena);
    for (int i = 0; i < sequence->strobe.count; i++) {
        pt_evaluation_release(&job.evaluations[i]);
    }
    return status;
}
