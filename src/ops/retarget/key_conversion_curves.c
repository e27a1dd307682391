/* Applies a key conversion to an action's curves. */
#include <string.h>

#include "anim/blend.h"
#include "anim/curve_edit.h"
#include "ops/retarget/key_conversion.h"
#include "rig/skeleton.h"

enum { PROPERTIES = PT_SCALE + 1 };

static const float ROUNDING = 5e-5F; /* radians, or a fraction of a length */

/* From a twin's local values to the character bone's. */
typedef struct local_mapping {
    pt_affine parent;      /* the twin's parent space in the bone's parent space, with the shift */
    pt_quat before, after; /* multiplied on either side of the rotation */
    pt_affine scales;      /* maps the twin's three scales to the bone's */
    float length;          /* the character's size, in the parent's space */
} local_mapping;

/* A curve that is being baked. */
typedef struct converted_track {
    int bone;
    pt_property property;
    float *values; /* a block */
} converted_track;

/* The state of one action's conversion. */
typedef struct conversion_job {
    const pt_key_conversion *conversion;
    const pt_bone_match *match;
    const pt_action *actions; /* of the source document */
    const pt_action *action;
    const pt_curve *(*keyed)[PROPERTIES]; /* by source bone */
    bool *moves;                          /* by source bone */
    pt_skeleton theirs;                   /* only the locals are used */
    pt_curve *curves;                     /* a block with room for every result */
    int count;
    converted_track *tracks;
    int track_count;
} conversion_job;

/* Whether every row of a block of floats is close to the first. */
static bool rows_repeat(const float *rows, int width, float tolerance)
{
    for (int i = width; i < pt_count(rows); i++) {
        if (fabsf(rows[i] - rows[i % width]) > tolerance) {
            return false;
        }
    }
    return true;
}

static bool is_constant(const pt_curve *curve)
{
    float size = 0;
    for (int i = 0; i < curve->width; i++) {
        size += fabsf(curve->values[i]);
    }
    const float tolerance = ROUNDING / 10 * size;
    return rows_repeat(curve->values, curve->width, tolerance) &&
           rows_repeat(curve->tangents, 2 * curve->width, tolerance) && !pt_curve_spins(curve);
}

static void index_curves(conversion_job *job)
{
    for (int i = 0; i < pt_count(job->action->curves); i++) {
        const pt_curve *curve = &job->action->curves[i];
        const int bone = pt_armature_find(job->match->theirs, curve->path.bone);
        if (bone != PT_NO_BONE && pt_property_is_transform(curve->path.property)) {
            job->keyed[bone][curve->path.property] = curve;
            job->moves[bone] |= !is_constant(curve);
        }
    }
}

static float ratio_or_one(float ours, float theirs)
{
    return theirs != 0 ? ours / theirs : 1;
}

/* Each of the bone's axes takes the scale of the twin's axes that it lies along. */
static pt_affine map_scales(const conversion_job *job, int bone, const pt_affine *parent)
{
    const pt_bone_conversion *own = &job->conversion->bones[bone];
    const pt_vec3 ours = job->match->ours->bones[bone].rest.scale;
    const pt_vec3 rest = job->match->theirs->bones[job->match->their_twin[bone]].rest.scale;
    pt_vec3 columns[3];
    for (int i = 0; i < 3; i++) {
        const pt_vec3 axis = pt_quat_rotate(pt_quat_inverse(own->frame.rotation), pt_vec3_axis(i));
        columns[i] = pt_vec3_mul(axis, axis);
    }
    const pt_affine weights = {columns[0], columns[1], columns[2], {0, 0, 0}};
    const pt_vec3 theirs = pt_affine_direction(&weights, rest);
    const pt_vec3 factor = own->scales_from_rest
                               ? (pt_vec3){ratio_or_one(ours.x, theirs.x), ratio_or_one(ours.y, theirs.y),
                                           ratio_or_one(ours.z, theirs.z)}
                               : pt_vec3_scale(own->frame.scale, pt_vec3_length(parent->y));
    return (pt_affine){pt_vec3_mul(columns[0], factor),
                       pt_vec3_mul(columns[1], factor),
                       pt_vec3_mul(columns[2], factor),
                       {0, 0, 0}};
}

/* The mapping for the present pose of the source's skeleton. */
static local_mapping mapping_of(const conversion_job *job, int bone)
{
    const pt_rig_comparison *rigs = job->conversion->rigs;
    const pt_bone_conversion *own = &job->conversion->bones[bone];
    local_mapping result = {pt_key_conversion_parent(job->conversion, bone, job->theirs.locals),
                            .after = own->frame.rotation};
    result.parent.origin = pt_vec3_add(result.parent.origin, own->shift);
    result.before = pt_affine_decompose(&result.parent).rotation;
    result.scales = map_scales(job, bone, &result.parent);
    result.length = ratio_or_one(rigs->size, pt_vec3_length(pt_skeleton_parent_space(&rigs->ours, bone)->y));
    return result;
}

/* A slope is mapped like a value, but without the shift. */
static pt_transform map_local(const local_mapping *map, const pt_transform *local, bool is_slope)
{
    return (pt_transform){is_slope ? pt_affine_direction(&map->parent, local->translation)
                                   : pt_affine_point(&map->parent, local->translation),
                          pt_quat_mul(map->before, pt_quat_mul(local->rotation, map->after)),
                          pt_affine_direction(&map->scales, local->scale)};
}

static bool keeps_directions(const pt_affine *matrix)
{
    return pt_vec3_distance(matrix->x, pt_vec3_axis(0)) + pt_vec3_distance(matrix->y, pt_vec3_axis(1)) +
               pt_vec3_distance(matrix->z, pt_vec3_axis(2)) <
           3 * ROUNDING;
}

static bool changes(const local_mapping *map, pt_property property)
{
    if (property == PT_TRANSLATION) {
        return !keeps_directions(&map->parent) || pt_vec3_length(map->parent.origin) > ROUNDING * map->length;
    }
    if (property == PT_ROTATION) {
        return pt_quat_angle_between(map->before, PT_QUAT_IDENTITY) > ROUNDING ||
               pt_quat_angle_between(map->after, PT_QUAT_IDENTITY) > ROUNDING;
    }
    return !keeps_directions(&map->scales);
}

static bool differs(const pt_transform *a, const pt_transform *b, pt_property property, float length)
{
    if (property == PT_ROTATION) {
        return pt_quat_angle_between(a->rotation, b->rotation) > 10 * ROUNDING;
    }
    return property == PT_TRANSLATION
               ? pt_vec3_distance(a->translation, b->translation) > ROUNDING * length
               : pt_vec3_distance(a->scale, b->scale) > 10 * ROUNDING * pt_vec3_length(b->scale);
}

static pt_curve *add_curve(conversion_job *job, const pt_curve *like, int bone)
{
    pt_curve *curve = &job->curves[job->count++];
    *curve = pt_curve_retain(like);
    if (bone != PT_NO_BONE) {
        pt_text_link_assign(&curve->path.bone, job->match->ours->bones[bone].name);
    }
    return curve;
}

static pt_transform map_key(const void *map, pt_property property, pt_transform key, bool is_slope)
{
    (void)property;
    return map_local(map, &key, is_slope);
}

/* A property that the twin holds without keys gets one key, if the bone's rest differs from that value. */
static bool convert_bone(conversion_job *job, int bone)
{
    const int twin = job->match->their_twin[bone];
    const pt_bone *own = &job->match->ours->bones[bone];
    const local_mapping map = mapping_of(job, bone);
    const pt_transform held = map_local(&map, &job->theirs.locals[twin], false);
    const bool holds = job->conversion->rigs->kinds[bone] != PT_BONE_ATTACHED;
    bool good = true;
    for (pt_property property = PT_TRANSLATION; good && property <= PT_SCALE; property++) {
        if (job->keyed[twin][property]) {
            pt_curve *curve = add_curve(job, job->keyed[twin][property], bone);
            good = !changes(&map, property) || pt_curve_map(curve, map_key, &map);
        } else if (holds && differs(&held, &own->rest, property, map.length)) {
            const pt_curve like = {pt_bone_path(own->name, property), .width = pt_property_width(property)};
            good = pt_curve_key_transform(add_curve(job, &like, bone), 0, &held);
        }
    }
    return good;
}

static bool add_tracks(conversion_job *job, int bone, int keys)
{
    bool good = true;
    for (pt_property property = PT_TRANSLATION; good && property <= PT_SCALE; property++) {
        float *values = pt_block_create(&pt_floats_type, pt_property_width(property) * keys);
        job->tracks[job->track_count++] = (converted_track){bone, property, values};
        good = values != NULL;
    }
    return good;
}

/* Keeps neighbouring quaternions in one hemisphere, for readers that interpolate without checking the
 * sign. */
static void store_key(const converted_track *own, pt_transform local, int key)
{
    const int width = pt_property_width(own->property);
    pt_transform before = local;
    if (key > 0) {
        pt_property_write(&before, own->property, own->values + (key - 1) * width);
    }
    if (pt_quat_dot(before.rotation, local.rotation) < 0) {
        local.rotation = pt_quat_negate(local.rotation);
    }
    float value[4];
    pt_property_read(&local, own->property, value);
    memcpy(own->values + key * width, value, (size_t)width * sizeof *value);
}

static bool leaves_rest(const conversion_job *job, const converted_track *own)
{
    const pt_transform *rest = &job->match->ours->bones[own->bone].rest;
    const float length = mapping_of(job, own->bone).length;
    bool leaves = own->property == PT_ROTATION;
    for (int at = 0; !leaves && at < pt_count(own->values); at += pt_property_width(own->property)) {
        pt_transform local = *rest;
        pt_property_write(&local, own->property, own->values + at);
        leaves = differs(&local, rest, own->property, length);
    }
    return leaves;
}

static void play_source(conversion_job *job, float time)
{
    (void)pt_pose_apply_action(&(pt_pose){.skeleton = &job->theirs}, job->actions, job->action, time);
}

static void bake_tracks(conversion_job *job, const float *times)
{
    for (int key = 0; job->track_count > 0 && key < pt_count(times); key++) {
        pt_skeleton_reset_locals(&job->theirs);
        play_source(job, times[key]);
        for (int first = 0; first < job->track_count; first += PROPERTIES) {
            const int bone = job->tracks[first].bone;
            const local_mapping map = mapping_of(job, bone);
            const pt_transform local =
                map_local(&map, &job->theirs.locals[job->match->their_twin[bone]], false);
            for (int i = first; i < first + PROPERTIES; i++) {
                store_key(&job->tracks[i], local, key);
            }
        }
    }
    for (int i = 0; i < job->track_count; i++) {
        const converted_track *own = &job->tracks[i];
        if (leaves_rest(job, own)) {
            add_curve(job,
                      &(pt_curve){{.property = own->property},
                                  PT_LINEAR,
                                  pt_property_width(own->property),
                                  times,
                                  .values = own->values},
                      own->bone);
        }
    }
}

/* Morph weights and influences follow their bones' names. A curve that names no character bone is kept, since
 * it may be another object's. ops/retarget/face_match.h carries the face. */
static void add_other_curves(conversion_job *job)
{
    for (int i = 0; i < pt_count(job->action->curves); i++) {
        const pt_curve *curve = &job->action->curves[i];
        const int theirs = pt_armature_find(job->match->theirs, curve->path.bone);
        const int ours = theirs == PT_NO_BONE ? PT_NO_BONE : job->match->our_twin[theirs];
        if (!pt_property_is_face(curve->path.property) &&
            (ours == PT_NO_BONE || !pt_property_is_transform(curve->path.property))) {
            add_curve(job, curve, ours);
        }
    }
}

static bool convert(conversion_job *job, const float *times)
{
    index_curves(job);
    play_source(job, 0);
    bool good = true;
    for (int bone = 0; good && bone < pt_count(job->match->ours->bones); bone++) {
        if (job->match->their_twin[bone] != PT_NO_BONE) {
            const bool bakes =
                job->action->strips || pt_key_conversion_parent_moves(job->conversion, bone, job->moves);
            good = bakes ? add_tracks(job, bone, pt_count(times)) : convert_bone(job, bone);
        }
    }
    if (good) {
        bake_tracks(job, times);
        add_other_curves(job);
    }
    return good;
}

const pt_curve *pt_key_conversion_apply(const pt_key_conversion *conversion, const pt_action *actions,
                                        const pt_action *action, const float *times)
{
    const pt_bone_match *match = &conversion->rigs->match;
    const int most_tracks = PROPERTIES * pt_count(match->ours->bones);
    pt_arena scratch = {0};
    conversion_job job = {.conversion = conversion, .match = match, .actions = actions, .action = action};
    job.keyed = pt_arena_allocate_zeroed(&scratch, pt_count(match->theirs->bones), sizeof *job.keyed);
    job.moves = pt_arena_allocate_zeroed(&scratch, pt_count(match->theirs->bones), sizeof *job.moves);
    job.tracks = pt_arena_allocate(&scratch, most_tracks, sizeof *job.tracks);
    job.curves = pt_block_create(&pt_curves_type, most_tracks + pt_count(action->curves));
    const bool good = job.keyed && job.moves && job.tracks && job.curves &&
                      pt_skeleton_init(&job.theirs, match->theirs, &PT_TRANSFORM_IDENTITY, &scratch) &&
                      convert(&job, times);
    for (int i = 0; i < job.track_count; i++) {
        pt_block_release(job.tracks[i].values);
    }
    pt_arena_release(&scratch);
    if (!good) {
        pt_block_release(job.curves);
        return NULL;
    }
    return pt_block_resize(job.curves, &pt_curves_type, job.count);
}
