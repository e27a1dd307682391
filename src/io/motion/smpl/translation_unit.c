#include "io/motion/smpl/translation_unit.h"

#include "io/motion/clip_names.h"
#include "io/motion/motion_clip.h"

/* The first is the measure of the others: a translation that is left out. */
enum { IGNORED, METRES, CENTIMETRES, MILLIMETRES, UNIT_COUNT };
static const float UNITS[UNIT_COUNT] = {0, 1, 0.01F, 0.001F};

static const float IMPOSSIBLE_SPEED = 30; /* metres a second */
static const float NEAR_ORIGIN = 10;      /* a root that stays within so many units is in metres */

/* How far the stiller foot moves from a frame to the next, with the translation in each unit. */
static void measure_step(const pt_rotation_clips *clips, const pt_rotation_clip *clip, int frame,
                         float slides[UNIT_COUNT])
{
    pt_vec3 before[PT_MAX_ROTATION_JOINTS];
    pt_vec3 after[PT_MAX_ROTATION_JOINTS];
    pt_rotation_clip_pose(clips, clip, frame, before);
    pt_rotation_clip_pose(clips, clip, frame + 1, after);
    const pt_vec3 travel = pt_vec3_sub(after[0], before[0]);
    for (int unit = 0; unit < UNIT_COUNT; unit++) {
        slides[unit] = INFINITY;
        for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
            const int foot = pt_joint_layout_find(clips->layout, pt_landmark_on(PT_ROLE_FOOT, side));
            const pt_vec3 step =
                pt_vec3_mul_add(pt_vec3_sub(after[foot], before[foot]), travel, UNITS[unit] - 1);
            slides[unit] = pt_minf(slides[unit], pt_vec3_length(step));
        }
    }
}

/* In the right unit, the translation makes the standing foot stiller. Read as metres, it then makes that foot
 * slide about 100 or 1000 times as fast as with no translation. */
static bool plants_feet(const float speeds[UNIT_COUNT], int unit)
{
    const float least_part = 0.2F;
    return speeds[unit] < speeds[IGNORED] && speeds[METRES] * UNITS[unit] > least_part * speeds[IGNORED];
}

static int find_unit(const pt_rotation_clips *clips, const pt_rotation_clip *clip, float fps)
{
    const int count = pt_min(clip->frames - 1, PT_TRACK_SAMPLES);
    float speeds[UNIT_COUNT] = {0};
    float reach = 0;
    for (int i = 0; i < count; i++) {
        const int frame = (int)((int64_t)(clip->frames - 1) * i / count);
        float slides[UNIT_COUNT];
        measure_step(clips, clip, frame, slides);
        for (int unit = 0; unit < UNIT_COUNT; unit++) {
            speeds[unit] += slides[unit] * fps / (float)count;
        }
        reach = pt_maxf(reach, pt_vec3_length(clip->root[frame]));
    }
    if (reach < NEAR_ORIGIN) {
        return METRES;
    }
    const int stiller = speeds[MILLIMETRES] < speeds[CENTIMETRES] ? MILLIMETRES : CENTIMETRES;
    if (plants_feet(speeds, stiller) || speeds[METRES] > IMPOSSIBLE_SPEED) {
        return stiller;
    }
    return plants_feet(speeds, CENTIMETRES) ? CENTIMETRES : METRES;
}

void pt_rotation_clips_scale_to_metres(const pt_rotation_clips *clips, const pt_source *source)
{
    pt_clip_names names[UNIT_COUNT] = {{0}};
    for (const pt_rotation_clip *clip = clips->items; clip < clips->items + clips->count; clip++) {
        const bool is_known = clip->has_known_unit || clip->world == PT_WORLD_ON_FLOOR;
        const int unit = is_known ? METRES : find_unit(clips, clip, (float)pt_motion_rate(source, clip->fps));
        for (int frame = 0; frame < clip->frames; frame++) {
            clip->root[frame] = pt_vec3_scale(clip->root[frame], UNITS[unit]);
        }
        pt_clip_names_add(&names[unit],
                          clips->count + clips->lost.count > 1 && clip->name ? clip->name : "the motion");
    }
    for (int unit = CENTIMETRES; unit < UNIT_COUNT; unit++) {
        if (names[unit].count > 0) {
            pt_report(&source->options->warnings,
                      "%s: taking the translation in %s for %s, which fit the steps better than metres; "
                      "\"smpl_scaling\" gives the units in a metre",
                      source->path, names[unit].text, unit == CENTIMETRES ? "centimetres" : "millimetres");
        }
    }
}
