#include "editor/snap/legs.h"

/* Degrees. */
enum { MAX_TIPTOE = 35, HANGING_FOOT = 20 };
static const float SPREAD = 8;
static const float SHIN_SLANT = 7;
static const float MAX_THIGH_RISE = 52;
static const float KNEELING_THIGH = -4;
static const float KNEELING_FOOT = 95; /* how far it is tilted down from flat */
static const float TUCKED_TOES = 60;

static float sine_of(float degrees)
{
    return (float)pt_sin(pt_radians((double)degrees));
}

static float cosine_of(float degrees)
{
    return (float)pt_cos(pt_radians((double)degrees));
}

/* The capsules of a bare skeleton have no sole, so the humanoid's own estimate stands in. */
static pt_patch estimate_foot(pt_snap_scene *scene)
{
    const pt_sole sole = scene->humanoid.sole;
    const float scale = pt_figure_leg_length(scene->figure) / scene->humanoid.leg_length;
    pt_patch_triangle *outline = pt_patch_allocate(&scene->memory, 1, sizeof *outline);
    if (outline) {
        *outline = (pt_patch_triangle){.corners = {{0, 0, 0},
                                                   {0, -scale * sole.depth, scale * sole.heel},
                                                   {0, -scale * sole.depth, scale * sole.tip}}};
    }
    return (pt_patch){outline, outline ? 1 : 0};
}

pt_leg_skin pt_leg_skin_of(pt_snap_scene *scene, pt_side side)
{
    const pt_figure figure = scene->figure;
    const pt_role foot = pt_role_on(PT_ROLE_FOOT, side);
    const pt_snap_pad sole = pt_snap_pad_of(scene, pt_figure_joint(figure, foot));
    const pt_snap_pad knee = pt_snap_pad_of(scene, pt_figure_joint(figure, foot - 1));
    pt_patch_move(sole.skin, pt_figure_head(figure, foot),
                  pt_rotation_between_frames(sole.facing, sole.along, PT_DOWNWARD, PT_FORWARD),
                  (pt_vec3){0, 0, 0});
    const bool has_skin = sole.skin.count > 0 && pt_count(pt_editor_object(scene->editor)->bindings) > 0;
    return (pt_leg_skin){has_skin ? sole.skin : estimate_foot(scene),
                         pt_maxf(pt_patch_extent(knee.skin, knee.centre, PT_DOWNWARD), 0)};
}

/* How far the foot reaches below its ankle, with the toes tilted down. */
static float foot_depth(const pt_leg_skin *skin, float tilt)
{
    return pt_maxf(
        pt_patch_extent(skin->foot, (pt_vec3){0, 0, 0}, pt_direction_between(PT_DOWNWARD, PT_FORWARD, tilt)),
        0);
}

static void tilt_foot(pt_figure figure, pt_role role, pt_vec3 ahead, float tilt)
{
    pt_figure_orient(figure, role, pt_direction_between(PT_UPWARD, ahead, tilt),
                     pt_direction_between(ahead, PT_DOWNWARD, tilt));
}

static pt_vec3 spread_direction(pt_figure figure, pt_side side)
{
    return pt_direction_between(pt_figure_heading(figure),
                                pt_figure_side_direction(figure, PT_ROLE_HIPS, side, (pt_vec3){1, 0, 0}),
                                SPREAD);
}

float pt_level_thigh_height(pt_figure figure, pt_side side, const pt_leg_skin *skin)
{
    const float shin = pt_vec3_length(pt_figure_span(figure, pt_role_on(PT_ROLE_LOWER_LEG, side)));
    return foot_depth(skin, 0) + shin * cosine_of(SHIN_SLANT);
}

/* The tilt at which the foot just reaches down by a depth. */
static float tilt_to_reach(const pt_leg_skin *skin, float depth)
{
    float before = foot_depth(skin, 0);
    for (int degrees = 1; degrees <= MAX_TIPTOE; degrees++) {
        const float reached = foot_depth(skin, (float)degrees);
        if (reached >= depth) {
            return (float)degrees - pt_clampf((reached - depth) / (reached - before), 0, 1);
        }
        before = reached;
    }
    return HANGING_FOOT;
}

void pt_figure_seat_leg(pt_figure figure, pt_side side, const pt_leg_skin *skin, float ground,
                        float max_slope)
{
    const pt_role top = pt_role_on(PT_ROLE_UPPER_LEG, side);
    const pt_vec3 ahead = spread_direction(figure, side);
    const float thigh = pt_vec3_length(pt_figure_span(figure, top));
    const float shin = pt_vec3_length(pt_figure_span(figure, top + 1));
    const float hip = pt_figure_head(figure, top).y - ground;
    const float wanted = (pt_level_thigh_height(figure, side, skin) - hip) / thigh;
    const float rise = pt_clampf(wanted, -sine_of(max_slope), sine_of(MAX_THIGH_RISE));
    const float knee = hip + rise * thigh;
    const float drop = pt_minf(knee - foot_depth(skin, 0), shin * cosine_of(SHIN_SLANT));
    pt_figure_aim_limb(figure, top, pt_direction_over(ahead, rise), pt_direction_over(ahead, -drop / shin));
    const float tilt = wanted < rise ? tilt_to_reach(skin, knee - drop) : 0;
    tilt_foot(figure, top + 2, ahead, tilt);
    tilt_foot(figure, top + 3, ahead, tilt);
}

float pt_figure_kneel_leg(pt_figure figure, pt_side side, const pt_leg_skin *skin)
{
    const pt_role top = pt_role_on(PT_ROLE_UPPER_LEG, side);
    const pt_vec3 ahead = pt_figure_heading(figure);
    const float shin = pt_vec3_length(pt_figure_span(figure, top + 1));
    const float rise = (foot_depth(skin, KNEELING_FOOT) - skin->knee_depth) / shin;
    pt_figure_aim_limb(figure, top, pt_direction_between(PT_DOWNWARD, ahead, KNEELING_THIGH),
                       pt_direction_over(pt_vec3_scale(ahead, -1), pt_clampf(rise, -0.3F, 0.85F)));
    tilt_foot(figure, top + 2, ahead, KNEELING_FOOT);
    tilt_foot(figure, top + 3, ahead, KNEELING_FOOT - TUCKED_TOES);
    return pt_minf(pt_figure_head(figure, top + 1).y - skin->knee_depth,
                   pt_figure_head(figure, top + 2).y - foot_depth(skin, KNEELING_FOOT));
}
