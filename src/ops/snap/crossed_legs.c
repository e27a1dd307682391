#include "ops/snap/crossed_legs.h"

enum { MAX_THIGH_LIFT = 60, MIN_SHIN_SWING = 12, MAX_SHIN_SWING = 110 }; /* degrees */

static const float MIN_LAP_SLOPE = -0.65F; /* the Y of a thigh's direction */
static const float MAX_LAP_RISE = 12;      /* degrees */
static const float PELVIS_ROLL = 7;        /* degrees */
static const float FOOT_DROP = 20;         /* degrees */

/* On the floor. */
enum { FOLDING_ROUNDS = 4 };
static const float MAX_FLOOR_SEAT = 0.3F; /* the hips' height, in lengths of the leg */
static const float FOLDED_KNEE_RISE = 18; /* degrees */
static const float FOLDED_FOOT_DROP = 45; /* degrees */

/* How far the legs press into each other, in radii of the thinner. Thighs flatten where they cross. */
static const float THIGH_SQUEEZE = 0.7F; /* at its middle; the knee is as firm as the shin */
static const float SHIN_SQUEEZE = 0.2F;

/* In radii of the knee. */
static const float OVERHANGS[] = {0.9F, 1.2F, 1.5F,
                                  1.8F}; /* how far the upper knee may be beyond the lower */

static const float OVERHANG_EFFORT = 14; /* the degrees of lift or swing that one radius is worth */

typedef struct crossing {
    pt_figure figure;
    const pt_body_shape *shape;
    pt_role upper, lower; /* the two thighs */
    pt_vec3 over;         /* level, from the upper leg's side to the lower's */
    float knee_radius;
    float floor;
} crossing;

static pt_vec3 toward_other_side(pt_figure figure, pt_side side)
{
    const pt_vec3 across = pt_figure_side_direction(figure, PT_ROLE_HIPS, side, (pt_vec3){-1, 0, 0});
    return pt_vec3_normalize(pt_vec3_reject(across, PT_UPWARD));
}

bool pt_figure_has_lap(pt_figure figure, pt_side side)
{
    return pt_vec3_normalize(pt_figure_span(figure, pt_role_on(PT_ROLE_UPPER_LEG, side))).y > MIN_LAP_SLOPE;
}

bool pt_figure_crosses_leg(pt_figure figure, pt_side side)
{
    const pt_role knee = pt_role_on(PT_ROLE_LOWER_LEG, side);
    const pt_vec3 offset =
        pt_vec3_sub(pt_figure_head(figure, knee), pt_figure_head(figure, pt_role_mirrored(knee)));
    const float leg = pt_figure_leg_length(figure);
    return offset.y > 0 && pt_vec3_dot(offset, toward_other_side(figure, side)) > -0.03F * leg &&
           pt_figure_has_lap(figure, pt_role_side(pt_role_mirrored(knee)));
}

static bool is_between(const pt_bone_capsule *capsule, pt_role first, pt_role last)
{
    return capsule->role >= first && capsule->role <= last && !capsule->is_socket;
}

/* Whether some parts of the upper leg are clear of the lower leg and the floor. */
static bool is_clear(const crossing *legs, pt_role first, pt_role last)
{
    const pt_body_shape *shape = legs->shape;
    bool clear = true;
    for (int i = 0; i < shape->capsule_count; i++) {
        if (!is_between(&shape->capsules[i], first, last)) {
            continue;
        }
        const pt_tapered_capsule own = pt_body_shape_capsule(shape, legs->figure.skeleton, i);
        clear &= own.ends[1].y - own.radii[1] >= legs->floor;
        for (int k = 0; k < shape->capsule_count; k++) {
            if (is_between(&shape->capsules[k], legs->lower, legs->lower + 3)) {
                const pt_tapered_capsule other = pt_body_shape_capsule(shape, legs->figure.skeleton, k);
                const pt_separation apart = pt_capsule_from_capsule(&own, &other);
                const float softness =
                    shape->capsules[i].role == legs->upper ? pt_minf(2 * (1 - apart.along), 1) : 0;
                const float squeeze = SHIN_SQUEEZE + (THIGH_SQUEEZE - SHIN_SQUEEZE) * softness;
                clear &= apart.gap >= -squeeze * pt_minf(pt_capsule_radius(&own, apart.along),
                                                         pt_capsule_radius(&other, 0.5F));
            }
        }
    }
    return clear;
}

static float measure_knee(const crossing *legs)
{
    float radius = 0.06F * pt_figure_leg_length(legs->figure);
    for (int i = 0; i < legs->shape->capsule_count; i++) {
        if (is_between(&legs->shape->capsules[i], legs->lower, legs->lower)) {
            radius = pt_body_shape_capsule(legs->shape, legs->figure.skeleton, i).radii[1];
        }
    }
    return radius;
}

static pt_vec3 reflect(pt_vec3 vector, pt_vec3 normal)
{
    return pt_vec3_mul_add(vector, normal, -2 * pt_vec3_dot(vector, normal));
}

/* For legs that are crossed the other way: the leg in the air becomes the mirror image of the other. */
static void put_lower_leg_down(const crossing *legs)
{
    const pt_figure figure = legs->figure;
    pt_figure_aim_limb(figure, legs->lower, reflect(pt_figure_span(figure, legs->upper), legs->over),
                       reflect(pt_figure_span(figure, legs->upper + 1), legs->over));
    pt_figure_orient(figure, legs->lower + 2,
                     reflect(pt_figure_direction(figure, legs->upper + 2, PT_UPWARD), legs->over),
                     reflect(pt_figure_direction(figure, legs->upper + 2, PT_FORWARD), legs->over));
}

/* Rotates the pelvis about one hip joint, until the line to the other rises by some degrees. The spine and
 * the legs keep their directions. */
static void roll_pelvis(pt_figure figure, pt_role pivot, float degrees)
{
    const pt_vec3 hip = pt_figure_head(figure, pivot);
    const pt_vec3 across = pt_vec3_sub(pt_figure_head(figure, pt_role_mirrored(pivot)), hip);
    const pt_vec3 level = pt_vec3_normalize(pt_vec3_reject(across, PT_UPWARD));
    const pt_quat rotation = pt_quat_from_to(across, pt_direction_between(level, PT_UPWARD, degrees));
    pt_figure_rotate(figure, PT_ROLE_HIPS, rotation);
    pt_figure_move(figure, pt_vec3_sub(hip, pt_figure_head(figure, pivot)));
    pt_figure_rotate(figure, PT_ROLE_SPINE, pt_quat_inverse(rotation));
    pt_figure_rotate(figure, pivot, pt_quat_inverse(rotation));
    pt_figure_rotate(figure, pt_role_mirrored(pivot), pt_quat_inverse(rotation));
}

/* On a low seat the foot slides ahead, until the thigh is low enough to cross over. */
static void lower_lap(const crossing *legs)
{
    const pt_figure figure = legs->figure;
    const pt_vec3 thigh = pt_figure_span(figure, legs->lower);
    const pt_vec3 shin = pt_figure_span(figure, legs->lower + 1);
    const pt_vec3 level = pt_vec3_normalize(pt_vec3_reject(thigh, PT_UPWARD));
    const pt_vec3 lowered =
        pt_vec3_scale(pt_direction_between(level, PT_UPWARD, MAX_LAP_RISE), pt_vec3_length(thigh));
    if (lowered.y >= thigh.y) {
        return;
    }
    const pt_vec3 toes = pt_figure_direction(figure, legs->lower + 2, PT_FORWARD);
    const pt_vec3 instep = pt_figure_direction(figure, legs->lower + 2, PT_UPWARD);
    pt_figure_aim_limb(figure, legs->lower, lowered,
                       pt_direction_over(level, (shin.y + thigh.y - lowered.y) / pt_vec3_length(shin)));
    pt_figure_orient(figure, legs->lower + 2, instep, toes);
}

/* The leg rotates about the vertical, so its foot stays on the floor. */
static void bring_lower_knee_in(const crossing *legs)
{
    const pt_figure figure = legs->figure;
    const pt_vec3 hip = pt_figure_head(figure, legs->lower);
    const pt_vec3 thigh = pt_vec3_reject(pt_figure_span(figure, legs->lower), PT_UPWARD);
    const float inward = 0.9F * pt_vec3_dot(pt_vec3_sub(hip, pt_figure_hip_centre(figure)), legs->over);
    const float sine = pt_clampf(inward / pt_vec3_length(thigh), 0, 0.3F);
    const pt_vec3 wanted =
        pt_vec3_mul_add(pt_vec3_scale(pt_figure_heading(figure), sqrtf(1 - sine * sine)), legs->over, -sine);
    const pt_vec3 toes = pt_figure_direction(figure, legs->lower + 2, PT_FORWARD);
    const pt_vec3 instep = pt_figure_direction(figure, legs->lower + 2, PT_UPWARD);
    pt_figure_rotate(figure, legs->lower, pt_rotation_between_frames(PT_UPWARD, thigh, PT_UPWARD, wanted));
    pt_figure_orient(figure, legs->lower + 2, instep, toes);
}

/* Returns the degrees by which the thigh is lifted. */
static int lift_thigh(const crossing *legs, float overhang)
{
    const pt_figure figure = legs->figure;
    const pt_vec3 knee =
        pt_vec3_mul_add(pt_figure_head(figure, legs->lower + 1), legs->over, overhang * legs->knee_radius);
    const pt_vec3 lowest = pt_vec3_normalize(pt_vec3_sub(knee, pt_figure_head(figure, legs->upper)));
    const pt_vec3 up = pt_vec3_normalize(pt_vec3_reject(PT_UPWARD, lowest));
    int degrees = 0;
    do {
        degrees++;
        pt_figure_aim_limb(figure, legs->upper, pt_direction_between(lowest, up, (float)degrees),
                           PT_DOWNWARD);
    } while (degrees < MAX_THIGH_LIFT && !is_clear(legs, legs->upper, legs->upper));
    return degrees;
}

/* Returns the degrees by which the shin is swung out from the vertical. */
static int hang_shin(const crossing *legs)
{
    const pt_figure figure = legs->figure;
    const pt_role shin = legs->upper + 1;
    const pt_vec3 thigh = pt_figure_span(figure, legs->upper);
    const pt_vec3 away = pt_vec3_normalize(pt_vec3_mul_add(pt_figure_heading(figure), legs->over, 0.6F));
    int degrees = MIN_SHIN_SWING;
    do {
        degrees += 2;
        pt_figure_aim_limb(figure, legs->upper, thigh,
                           pt_direction_between(PT_DOWNWARD, away, (float)degrees));
        const pt_vec3 up = pt_figure_direction(figure, shin, PT_UPWARD);
        const pt_vec3 forward = pt_figure_direction(figure, shin, PT_FORWARD);
        pt_figure_orient(figure, shin + 1, pt_direction_between(up, forward, FOOT_DROP),
                         pt_direction_between(forward, up, -FOOT_DROP));
    } while (degrees < MAX_SHIN_SWING && !is_clear(legs, shin, shin + 2));
    return degrees;
}

/* Returns the effort of the pose. A thick leg must cross further before its shin can hang. */
static float lay_leg(const crossing *legs, float overhang)
{
    const int lift = lift_thigh(legs, overhang);
    const int swing = hang_shin(legs);
    return (float)(lift + swing) + OVERHANG_EFFORT * overhang;
}

/* The lowest point of the capsules of some roles. */
static float lowest_of(const crossing *legs, pt_role first, pt_role last)
{
    float lowest = INFINITY;
    for (int i = 0; i < legs->shape->capsule_count; i++) {
        if (is_between(&legs->shape->capsules[i], first, last)) {
            const pt_tapered_capsule own = pt_body_shape_capsule(legs->shape, legs->figure.skeleton, i);
            lowest = pt_minf(pt_minf(own.ends[0].y - own.radii[0], own.ends[1].y - own.radii[1]), lowest);
        }
    }
    return lowest;
}

/* The knee falls outward, and the foot lies on its edge under the other knee. `ahead` is in lengths of the
 * leg. */
static void fold_on_floor(const crossing *legs, pt_role top, float ahead)
{
    const pt_figure figure = legs->figure;
    const float leg = pt_figure_leg_length(figure);
    const pt_vec3 over = toward_other_side(figure, pt_role_side(top));
    pt_vec3 ankle = pt_vec3_mul_add(pt_figure_hip_centre(figure), pt_figure_heading(figure), ahead * leg);
    ankle = pt_vec3_mul_add(ankle, over, 0.12F * leg);
    ankle.y = legs->floor;
    for (int round = 0; round < FOLDING_ROUNDS; round++) {
        pt_figure_reach(figure, top, ankle,
                        pt_direction_between(pt_vec3_scale(over, -1), PT_UPWARD, FOLDED_KNEE_RISE));
        const pt_vec3 up = pt_figure_direction(figure, top + 1, PT_UPWARD);
        const pt_vec3 toes = pt_vec3_reject(
            pt_direction_between(pt_figure_direction(figure, top + 1, PT_FORWARD), up, -FOLDED_FOOT_DROP),
            PT_UPWARD);
        pt_figure_orient(figure, top + 2, pt_vec3_reject(up, pt_vec3_normalize(toes)), toes);
        ankle.y += legs->floor - lowest_of(legs, top + 1, top + 3);
    }
}

bool pt_figure_sits_on_floor(pt_figure figure, float floor)
{
    return pt_figure_hip_centre(figure).y - floor < MAX_FLOOR_SEAT * pt_figure_leg_length(figure);
}

void pt_figure_cross_leg(pt_figure figure, const pt_body_shape *shape, pt_side side, float floor)
{
    const pt_role upper = pt_role_on(PT_ROLE_UPPER_LEG, side);
    crossing legs = {figure,        shape, upper, pt_role_mirrored(upper), toward_other_side(figure, side),
                     .floor = floor};
    if (pt_figure_sits_on_floor(figure, floor)) {
        fold_on_floor(&legs, legs.lower, 0.25F);
        fold_on_floor(&legs, legs.upper, 0.45F);
        return;
    }
    legs.knee_radius = measure_knee(&legs);
    if (pt_figure_crosses_leg(figure, pt_role_side(legs.lower))) {
        roll_pelvis(figure, legs.upper, 0);
        put_lower_leg_down(&legs);
    }
    roll_pelvis(figure, legs.lower, PELVIS_ROLL);
    lower_lap(&legs);
    bring_lower_knee_in(&legs);
    float best = OVERHANGS[0];
    float least = INFINITY;
    for (int i = 0; i < PT_COUNT_OF(OVERHANGS); i++) {
        const float effort = lay_leg(&legs, OVERHANGS[i]);
        best = effort < least ? OVERHANGS[i] : best;
        least = pt_minf(effort, least);
    }
    lay_leg(&legs, best);
}
