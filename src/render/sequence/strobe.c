#include "render/sequence/strobe.h"

#include "ops/rest_measurements.h"
#include "render/stick_figure.h"

enum { PATH_SAMPLES = 48 };

static const pt_rgba DEFAULT_COLOURS[2] = {{0xf7, 0xe3, 0xbd, 0xff}, {0xe8, 0x66, 0x1c, 0xff}};

/* In heights of the character. Poses are spread unless the path is MIN_STEP wide for each, or MIN_TRAVEL in
 * all. On a path below AMPLE_TRAVEL they are also spread if half of them crowd an earlier pose. Spread poses
 * have GAP between them. */
static const float MIN_STEP = 0.27F;
static const float MIN_TRAVEL = 1.2F;
static const float AMPLE_TRAVEL = 2;
static const float GAP = 0.07F;

/* Degrees. A path is seen from its side, but a little from the character's front. A row is seen so that the
 * character faces along the row. The camera rises for a path that is as deep as it is wide. */
static const double TOWARD_FRONT = 18;
static const double ROW_AZIMUTH = -40;
static const double LOW_ELEVATION = 13;
static const double HIGH_ELEVATION = 32;

/* Millimetres for a square picture, and more for a wider one, so that the outer poses are not distorted.
 * Every pose of a row is seen from nearly the same direction. */
static const float PATH_LENS = 42;
static const float ROW_LENS = 150;
static const float MIN_LENS = 56;
static const float MAX_LENS = 2000;

typedef struct planner {
    const pt_document *document;
    bool prefers_raw;
    pt_evaluation posed;
    pt_vec3 path[PATH_SAMPLES];         /* of the first object's root */
    pt_vec3 roots[PT_MAX_STROBE_POSES]; /* of the poses */
    pt_vec3 facing;                     /* the sum of the forward directions along the path */
} planner;

static void choose_times(pt_strobe *strobe, const pt_sequence_settings *settings, float end)
{
    const bool has_range = settings->range[0] < settings->range[1];
    const float first = has_range ? pt_minf(settings->range[0], end) : 0;
    const float last = has_range ? pt_minf(settings->range[1], end) : end;
    strobe->count = first < last ? pt_max(settings->poses, 2) : 1;
    for (int i = 0; i < strobe->count - 1; i++) {
        strobe->poses[i].time = first + (last - first) * (float)i / (float)(strobe->count - 1);
    }
    strobe->poses[strobe->count - 1].time = last;
}

static pt_status find_root(planner *job, float time, pt_vec3 *root, pt_error *error)
{
    if (pt_evaluate_bones(&job->posed, job->document, time, error) != PT_OK) {
        return error->status;
    }
    const pt_shown_joints joints = pt_shown_joints_of(&job->posed, 0, time, job->prefers_raw);
    *root = pt_shown_joints_root(&joints);
    return PT_OK;
}

static pt_status sample_path(planner *job, const pt_strobe *strobe, pt_error *error)
{
    const float first = strobe->poses[0].time;
    const float seconds = strobe->poses[strobe->count - 1].time - first;
    for (int i = 0; i < PATH_SAMPLES; i++) {
        if (find_root(job, first + seconds * (float)i / (PATH_SAMPLES - 1), &job->path[i], error) != PT_OK) {
            return error->status;
        }
        const pt_quat axes = pt_skeleton_body_axes(&job->posed.skeletons[0]);
        job->facing = pt_vec3_add(job->facing, pt_quat_rotate(axes, pt_vec3_axis(2)));
    }
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < strobe->count; i++) {
        status = find_root(job, strobe->poses[i].time, &job->roots[i], error);
    }
    return status;
}

static float path_extent(const planner *job, pt_vec3 direction)
{
    float low = INFINITY;
    float high = -INFINITY;
    for (int i = 0; i < PATH_SAMPLES; i++) {
        low = pt_minf(pt_vec3_dot(job->path[i], direction), low);
        high = pt_maxf(pt_vec3_dot(job->path[i], direction), high);
    }
    return high - low;
}

/* The horizontal direction in which the path is longest, pointing the way that time runs. */
static pt_vec3 path_direction(const planner *job)
{
    pt_vec3 longest = {0, 0, 0};
    for (int i = 0; i < PATH_SAMPLES; i++) {
        for (int later = i + 1; later < PATH_SAMPLES; later++) {
            pt_vec3 chord = pt_vec3_sub(job->path[later], job->path[i]);
            chord.y = 0;
            longest = pt_vec3_length(chord) > pt_vec3_length(longest) ? chord : longest;
        }
    }
    return pt_vec3_normalize(longest);
}

/* How many poses are much nearer to an earlier one than they would be if they were evenly spaced. */
static int count_crowded(const planner *job, const pt_strobe *strobe, float extent)
{
    const int steps = pt_max(strobe->count - 1, 1);
    const float limit = pt_minf(MIN_STEP * strobe->height, 0.7F * extent / (float)steps);
    int crowded = 0;
    for (int i = 1; i < strobe->count; i++) {
        bool is_crowded = false;
        for (int earlier = 0; earlier < i; earlier++) {
            is_crowded |= pt_horizontal_length(pt_vec3_sub(job->roots[i], job->roots[earlier])) < limit;
        }
        crowded += is_crowded;
    }
    return crowded;
}

static bool has_room(const planner *job, const pt_strobe *strobe, pt_vec3 direction)
{
    const float needed = pt_minf(MIN_STEP * (float)(strobe->count - 1), MIN_TRAVEL);
    const float extent = path_extent(job, direction);
    return extent >= AMPLE_TRAVEL * strobe->height ||
           (extent >= needed * strobe->height &&
            2 * count_crowded(job, strobe, extent) < pt_max(strobe->count, 3));
}

static bool user_chose_view(const pt_document *document, const pt_orbit *orbit)
{
    const pt_orbit standard = pt_default_orbit(document);
    return orbit->has_angles || orbit->azimuth != standard.azimuth || orbit->elevation != standard.elevation;
}

static void look_across_path(const planner *job, pt_vec3 along, pt_orbit *orbit)
{
    const pt_vec3 across = {-along.z, 0, along.x};
    const double depth = (double)pt_minf(path_extent(job, across) / path_extent(job, along), 1);
    const double side = pt_degrees(pt_atan2((double)across.x, (double)across.z));
    pt_orbit_set_angles(orbit, side + (pt_vec3_dot(job->facing, along) < 0 ? -TOWARD_FRONT : TOWARD_FRONT),
                        LOW_ELEVATION + depth * (HIGH_ELEVATION - LOW_ELEVATION));
}

static void look_at_row(const planner *job, pt_orbit *orbit)
{
    const double front = pt_degrees(pt_atan2((double)job->facing.x, (double)job->facing.z));
    pt_orbit_set_angles(orbit, front + ROW_AZIMUTH, LOW_ELEVATION);
}

/* The level direction of the picture's right. */
static pt_vec3 row_direction(const pt_orbit *orbit)
{
    return pt_orbit_camera_axes(&(pt_orbit){.azimuth = orbit->azimuth}, 0).right;
}

static void hide_props(pt_evaluation *posed)
{
    for (int object = 1; object < pt_count(posed->document->objects); object++) {
        if (!pt_is_stick_figure(posed->skeletons[object].armature)) {
            pt_exclude_from_fit(posed, object);
        }
    }
}

/* The fit's offsets are how far the characters reach to the right and to the left. Props do not count, since
 * a thrown ball would leave a wide gap. */
static pt_status measure_pose(planner *job, float time, const pt_render_settings *settings,
                              pt_frustum_fit *fit, pt_error *error)
{
    pt_camera camera = pt_orbit_camera_axes(&(pt_orbit){.azimuth = settings->orbit.azimuth}, 0);
    camera.orthographic = true;
    *fit = pt_frustum_fit_start(&camera, 1, 1);
    if (pt_evaluate(&job->posed, job->document, time, NULL, pt_isa_best(), error) != PT_OK) {
        return error->status;
    }
    const pt_vec3 origin = {0, 0, 0};
    hide_props(&job->posed);
    if (settings->look.style == PT_STYLE_SKELETON) {
        pt_stick_figures_include(&job->posed, time, origin, fit);
    }
    pt_frustum_fit_add_scene(fit, job->document, &job->posed, origin);
    return PT_OK;
}

/* Puts each pose just to the right of the one before, and all at one depth. */
static pt_status spread_poses(planner *job, pt_strobe *strobe, const pt_render_settings *settings,
                              pt_error *error)
{
    const pt_vec3 right = row_direction(&settings->orbit);
    float right_edge = 0;
    for (int i = 0; i < strobe->count; i++) {
        pt_frustum_fit fit;
        if (measure_pose(job, strobe->poses[i].time, settings, &fit, error) != PT_OK) {
            return error->status;
        }
        if (!pt_box_is_empty(&fit.bounds)) {
            const float shift = i == 0 ? 0 : right_edge + GAP * strobe->height + fit.offsets[PT_FRUSTUM_LEFT];
            pt_vec3 back = pt_vec3_reject(pt_vec3_sub(job->roots[0], job->roots[i]), right);
            back.y = 0;
            strobe->poses[i].offset = pt_vec3_mul_add(back, right, shift);
            right_edge = shift + fit.offsets[PT_FRUSTUM_RIGHT];
        }
    }
    return PT_OK;
}

static pt_status lay_out(planner *job, pt_strobe *strobe, pt_render_settings *settings, pt_error *error)
{
    const pt_auto_switch spread = settings->sequence.spread;
    const pt_vec3 along = path_direction(job);
    const bool travels = pt_vec3_length(along) > 0 && has_room(job, strobe, along);
    strobe->is_spread =
        strobe->count > 1 && (spread == PT_SWITCH_ON || (spread == PT_SWITCH_AUTO && !travels));
    if (!user_chose_view(job->document, &settings->orbit)) {
        if (travels && !strobe->is_spread) {
            look_across_path(job, along, &settings->orbit);
        } else {
            look_at_row(job, &settings->orbit);
        }
    }
    if (settings->orbit.lens == 0 && settings->orbit.distance == 0) {
        const float aspect = (float)settings->width / (float)settings->height;
        settings->orbit.lens =
            pt_clampf((strobe->is_spread ? ROW_LENS : PATH_LENS) * aspect, MIN_LENS, MAX_LENS);
    }
    return strobe->is_spread ? spread_poses(job, strobe, settings, error) : PT_OK;
}

pt_status pt_strobe_plan(pt_strobe *strobe, const pt_document *document, bool prefers_raw,
                         pt_render_settings *settings, pt_error *error)
{
    *strobe = (pt_strobe){0};
    choose_times(strobe, &settings->sequence, pt_document_end(document));
    planner job = {.document = document, .prefers_raw = prefers_raw};
    pt_status status = pt_object_height(document, 0, &strobe->height, error);
    if (status == PT_OK) {
        status = sample_path(&job, strobe, error);
    }
    if (status == PT_OK) {
        status = lay_out(&job, strobe, settings, error);
    }
    pt_evaluation_release(&job.posed);
    return status;
}

float pt_strobe_progress(const pt_strobe *strobe, float time)
{
    if (strobe->count < 2) {
        return 1;
    }
    const float first = strobe->poses[0].time;
    return pt_clampf((time - first) / (strobe->poses[strobe->count - 1].time - first), 0, 1);
}

pt_vec3 pt_strobe_offset(const pt_strobe *strobe, float time)
{
    if (!strobe->is_spread) {
        return (pt_vec3){0, 0, 0};
    }
    const float position = pt_strobe_progress(strobe, time) * (float)(strobe->count - 1);
    const int before = pt_min((int)position, strobe->count - 2);
    return pt_vec3_lerp(strobe->poses[before].offset, strobe->poses[before + 1].offset,
                        position - (float)before);
}

/* Mixes the encoded values, whose steps look even. */
static float mix_channel(uint8_t first, uint8_t last, float progress)
{
    return pt_srgb_to_linear(((float)first + progress * (float)(last - first)) / 255);
}

pt_vec3 pt_strobe_colour(const pt_sequence_settings *settings, float progress)
{
    const pt_rgba *ends = settings->colours[0].a != 0 ? settings->colours : DEFAULT_COLOURS;
    return (pt_vec3){mix_channel(ends[0].r, ends[1].r, progress), mix_channel(ends[0].g, ends[1].g, progress),
                     mix_channel(ends[0].b, ends[1].b, progress)};
}
