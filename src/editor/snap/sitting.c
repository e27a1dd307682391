#include "editor/snap/sitting.h"

#include "editor/contacts/planted_posing.h"
#include "editor/snap/landmarks.h"
#include "editor/snap/legs.h"
#include "editor/snap/resting.h"
#include "ops/snap/arms.h"
#include "ops/snap/crossed_legs.h"
#include "ops/snap/seat.h"
#include "ops/snap/sweep.h"

enum { ROUNDS = 4 }; /* of posing, and measuring the skin again */

/* Degrees of forward pitch, from the hips to the head. */
enum { TRUNK_ROLE_COUNT = PT_ROLE_HEAD - PT_ROLE_HIPS + 1 };
static const float ON_SEAT[TRUNK_ROLE_COUNT] = {-7, 2, 6, 7, 4, 0};
static const float ON_FLOOR[TRUNK_ROLE_COUNT] = {-22, -2, 12, 16, 8, 0};
static const float KNEELING[TRUNK_ROLE_COUNT] = {2, 3, 3, 3, 2, 0};

static const float MAX_SLOPE_ON_SEAT = 7; /* degrees; a steeper thigh would cut the seat's edge */
static const float MAX_SLOPE_KNEELING = 40;

/* In lengths of the leg. */
static const float MAX_SEAT_DISTANCE = 4;
static const float MIN_SEAT_SIDE = 0.12F;

typedef struct sitting {
    int object; /* or PT_SIT_ON_FLOOR or PT_SIT_ON_AIR */
    pt_seat seat;
} sitting;

static pt_vec3 level_offset(pt_vec3 from, pt_vec3 to)
{
    return pt_vec3_reject(pt_vec3_sub(to, from), PT_UPWARD);
}

/* The size that the pelvis is measured by, since a cartoon's thighs may be shorter than its hips are wide. */
static float pelvis_size(pt_figure figure)
{
    const float half_width =
        pt_vec3_distance(pt_figure_head(figure, PT_ROLE_UPPER_LEG), pt_figure_hip_centre(figure));
    return pt_maxf(pt_vec3_length(pt_figure_span(figure, PT_ROLE_UPPER_LEG)), 2.5F * half_width);
}

/* The joints of a tail or a skirt hang from the hips too, but have no role. */
static bool bears_weight(const void *context, const pt_patch_triangle *triangle)
{
    const pt_armature *armature = context;
    const pt_role role = pt_role_at_or_above(armature, triangle->owner.bone);
    return role != PT_ROLE_HIPS || armature->bones[triangle->owner.bone].role == PT_ROLE_HIPS;
}

/* The skin that a person sits on. */
static pt_patch pelvis_skin(pt_snap_scene *scene)
{
    const pt_figure figure = scene->figure;
    const pt_role_set roles =
        PT_ROLE_BIT(PT_ROLE_HIPS) | PT_ROLE_BIT(PT_ROLE_SPINE) | PT_BOTH_ROLE_BITS(PT_ROLE_UPPER_LEG);
    pt_patch skin = pt_snap_scene_skin_of_roles(scene, scene->editor->selection.object, roles);
    skin = pt_patch_near(skin, pt_figure_hip_centre(figure), 0.55F * pelvis_size(figure), &scene->memory);
    return pt_patch_select(skin, bears_weight, figure.skeleton->armature, &scene->memory);
}

static pt_sitter describe_sitter(pt_snap_scene *scene)
{
    const pt_figure figure = scene->figure;
    pt_sitter sitter = {pt_figure_hip_centre(figure), pt_figure_heading(figure),
                        pt_vec3_length(pt_figure_span(figure, PT_ROLE_UPPER_LEG)), 0};
    const pt_vec3 behind = pt_figure_direction(figure, PT_ROLE_HIPS, (pt_vec3){0, 0, -1});
    const float size = pelvis_size(figure);
    sitter.rear =
        pt_clampf(pt_patch_extent(pelvis_skin(scene), sitter.position, behind), 0.2F * size, 0.7F * size) +
        0.05F * size;
    return sitter;
}

static bool find_seat_on(pt_snap_scene *scene, int object, const pt_sitter *sitter, pt_seat *seat)
{
    const pt_affine space = pt_skeleton_model_space(&scene->posed.skeletons[object]);
    return pt_seat_find(pt_patch_of_object(scene->all, object, &scene->memory), &space, sitter, seat);
}

static sitting find_nearest_seat(pt_snap_scene *scene, const pt_sitter *sitter)
{
    const float leg = pt_figure_leg_length(scene->figure);
    sitting nearest = {.object = PT_SIT_ON_AIR};
    float least = MAX_SEAT_DISTANCE * leg;
    for (int object = 0; object < pt_count(scene->document->objects); object++) {
        pt_seat seat;
        if (pt_armature_joint_count(scene->document->objects[object].armature) > 1 ||
            pt_snap_scene_is_carried(scene, object, PT_NO_BONE) ||
            !find_seat_on(scene, object, sitter, &seat)) {
            continue;
        }

        /* Height counts too, so that a chair is preferred to the table or the rug beside it. */
        const float misfit = fabsf(seat.point.y - scene->floor_height - leg / 2);
        const float distance = pt_vec3_length(level_offset(sitter->position, seat.point)) + 3 * misfit;
        if (distance < least && sqrtf(seat.area) > MIN_SEAT_SIDE * leg) {
            least = distance;
            nearest = (sitting){object, seat};
        }
    }
    return nearest;
}

static pt_status find_sitting(pt_snap_scene *scene, int object, sitting *found, pt_error *error)
{
    const pt_sitter sitter = describe_sitter(scene);
    *found = object == PT_SIT_ON_NEAREST ? find_nearest_seat(scene, &sitter) : (sitting){.object = object};
    if (found->object < 0) {
        found->seat =
            (pt_seat){{sitter.position.x, scene->floor_height, sitter.position.z}, .facing = sitter.heading};
    }
    if (object < 0) {
        return PT_OK;
    }
    const char *name = scene->document->objects[object].name;
    if (object == scene->editor->selection.object || pt_snap_scene_is_carried(scene, object, PT_NO_BONE)) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" moves with the character, and so is no seat", name);
    }
    return find_seat_on(scene, object, &sitter, &found->seat)
               ? PT_OK
               : pt_fail(error, PT_BAD_INPUT, "\"%s\" has no level surface to sit on", name);
}

static void pose_trunk(pt_figure figure, pt_vec3 facing, const float pitches[TRUNK_ROLE_COUNT])
{
    for (pt_role role = PT_ROLE_HIPS; role <= PT_ROLE_HEAD; role++) {
        const float pitch = pitches[role - PT_ROLE_HIPS];
        pt_figure_orient(figure, role, pt_direction_between(PT_UPWARD, facing, pitch),
                         pt_direction_between(facing, PT_DOWNWARD, pitch));
    }
}

/* The height of what is under a point of the body, apart from the body. */
static float ground_under(pt_snap_scene *scene, pt_patch others, pt_vec3 point)
{
    const pt_patch_hit hit = pt_patch_raycast(others, point, PT_DOWNWARD);
    return hit.found ? pt_maxf(hit.point.y, scene->floor_height) : scene->floor_height;
}

/* How far the pelvis is above the seat. A long coat or a huge triangle cannot hold the hips up by much. */
static float gap_to_seat(pt_snap_scene *scene, const sitting *place, const pt_leg_skin *leg)
{
    const pt_figure figure = scene->figure;
    const pt_vec3 hips = pt_figure_hip_centre(figure);
    const float height = hips.y - place->seat.point.y;
    if (place->object == PT_SIT_ON_AIR) {
        return height - pt_level_thigh_height(figure, PT_LEFT, leg);
    }
    const float size = pelvis_size(figure);
    const pt_patch under =
        place->object < 0 ? scene->floor : pt_patch_of_object(scene->all, place->object, &scene->memory);
    const pt_patch seat = pt_patch_near(pt_patch_facing_up(under, &scene->memory), place->seat.point,
                                        0.4F * size, &scene->memory);
    const float gap = pt_patch_sweep(pelvis_skin(scene), seat, PT_DOWNWARD, 0.5F * size, &scene->memory);
    return pt_clampf(gap, height - 0.55F * size, height - 0.05F * size);
}

static pt_status pose_seated(pt_snap_scene *scene, const sitting *place, bool is_first, pt_error *error)
{
    const pt_figure figure = scene->figure;
    const pt_leg_skin legs[PT_SIDES] = {pt_leg_skin_of(scene, PT_LEFT), pt_leg_skin_of(scene, PT_RIGHT)};
    const pt_patch others = pt_snap_scene_apart_from(scene, PT_NO_BONE);
    pt_vec3 hips = place->seat.point;
    hips.y = is_first ? hips.y + 0.25F * pelvis_size(figure)
                      : pt_figure_hip_centre(figure).y - gap_to_seat(scene, place, legs);
    pt_figure_move(figure, pt_vec3_sub(hips, pt_figure_hip_centre(figure)));
    const bool is_low = pt_figure_sits_on_floor(figure, scene->floor_height);
    pose_trunk(figure, place->seat.facing, is_low || place->object == PT_SIT_ON_FLOOR ? ON_FLOOR : ON_SEAT);
    pt_figure_move(figure, pt_vec3_sub(hips, pt_figure_hip_centre(figure)));
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        const pt_vec3 ankle = pt_figure_head(figure, pt_role_on(PT_ROLE_FOOT, side));
        const float ground =
            is_first ? scene->floor_height : ground_under(scene, others, (pt_vec3){ankle.x, hips.y, ankle.z});
        pt_figure_seat_leg(figure, side, &legs[side], ground, MAX_SLOPE_ON_SEAT);
    }
    return pt_snap_scene_store(scene, PT_ALL_ROLES, error);
}

/* Each hand goes to the knee if that is raised, or else to the thigh. Beside an upright thigh, the arm hangs.
 */
static pt_status rest_hands(pt_snap_scene *scene, pt_error *error)
{
    pt_status status = PT_OK;
    for (pt_side side = PT_LEFT; status == PT_OK && side < PT_SIDES; side++) {
        const pt_figure figure = scene->figure;
        const float rise = pt_vec3_normalize(pt_figure_span(figure, pt_role_on(PT_ROLE_UPPER_LEG, side))).y;
        const bool is_raised = rise > 0.5F;
        if (rise < -0.9F) {
            pt_figure_hang_arm(figure, side);
            status = pt_snap_scene_store(scene, PT_ARM_ROLES(side), error);
            continue;
        }
        pt_snap_site site = pt_skin_landmark_site(scene, scene->editor->selection.object, figure,
                                                  is_raised ? PT_SKIN_KNEE : PT_SKIN_THIGH, side, side);
        site.ignored = side == PT_LEFT ? PT_ARM_ROLES(PT_RIGHT) : 0; /* which has yet to move */
        float miss = 0;
        status = pt_snap_rest_joint(scene, pt_figure_joint(figure, pt_role_on(PT_ROLE_HAND, side)), &site,
                                    PT_REACH_LIMB, &miss, error);
    }
    return status;
}

static pt_status sit(pt_snap_scene *scene, int object, pt_error *error)
{
    sitting place = {0};
    pt_status status = find_sitting(scene, object, &place, error);
    for (int round = 0; status == PT_OK && round < ROUNDS; round++) {
        status = pose_seated(scene, &place, round == 0, error);
    }
    if (status != PT_OK || rest_hands(scene, error) != PT_OK) {
        return error->status;
    }
    const char *plain =
        place.object == PT_SIT_ON_AIR ? "nothing; `object add chair` brings a chair" : "the floor";
    pt_report(&scene->editor->hooks.notices, "Sitting on %s",
              place.object < 0 ? plain : scene->document->objects[place.object].name);
    return PT_OK;
}

static pt_status activate_nearest_humanoid(pt_editor *editor, pt_error *error)
{
    if (pt_editor_evaluate(editor, error) != PT_OK) {
        return error->status;
    }
    int nearest = PT_NO_OBJECT;
    float least = INFINITY;
    for (int object = 0; object < pt_count(editor->document->objects); object++) {
        const pt_skeleton *skeleton = &editor->posed.skeletons[object];
        const float distance =
            pt_vec3_distance(pt_skeleton_space(skeleton, pt_armature_body(skeleton->armature))->origin,
                             pt_editor_skeleton(editor)->placement.origin);
        if (pt_armature_is_humanoid(skeleton->armature) && distance < least) {
            nearest = object;
            least = distance;
        }
    }
    if (nearest == PT_NO_OBJECT) {
        return pt_fail(error, PT_BAD_INPUT,
                       "only a humanoid can sit, and there is none; `humanoid set ROLE JOINT` maps one");
    }
    return pt_editor_switch_object(editor, nearest, error);
}

pt_status pt_editor_sit(pt_editor *editor, int seat, pt_error *error)
{
    if (!pt_armature_is_humanoid(pt_editor_object(editor)->armature)) {
        seat = seat == PT_SIT_ON_NEAREST ? editor->selection.object : seat;
        if (activate_nearest_humanoid(editor, error) != PT_OK) {
            return error->status;
        }
    }
    if (pt_editor_let_go_of_feet(editor, error) != PT_OK) {
        return error->status;
    }
    pt_snap_scene scene;
    pt_status status = pt_snap_scene_open(&scene, editor, false, error);
    if (status == PT_OK) {
        status = sit(&scene, seat, error);
    }
    editor->tools.mode = status == PT_OK ? PT_MODE_POSE : editor->tools.mode;
    return pt_snap_scene_close(&scene, status, error);
}

static pt_status pose_kneeling(pt_snap_scene *scene, pt_side down, pt_vec3 place, pt_error *error)
{
    const pt_figure figure = scene->figure;
    const pt_leg_skin legs[PT_SIDES] = {pt_leg_skin_of(scene, PT_LEFT), pt_leg_skin_of(scene, PT_RIGHT)};
    pose_trunk(figure, pt_figure_heading(figure), KNEELING);
    float lowest = INFINITY;
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        if (down == side || down == PT_SIDES) {
            lowest = pt_minf(pt_figure_kneel_leg(figure, side, &legs[side]), lowest);
        }
    }
    pt_figure_move(figure, pt_vec3_mul_add(level_offset(pt_figure_hip_centre(figure), place), PT_UPWARD,
                                           place.y - lowest));
    if (down != PT_SIDES) {
        const pt_side front = down == PT_LEFT ? PT_RIGHT : PT_LEFT;
        pt_figure_seat_leg(figure, front, &legs[front], place.y, MAX_SLOPE_KNEELING);
    }
    return pt_snap_scene_store(scene, PT_ALL_ROLES, error);
}

static pt_status kneel(pt_snap_scene *scene, pt_side side, pt_error *error)
{
    pt_vec3 place = pt_figure_hip_centre(scene->figure);
    place.y = ground_under(scene, pt_snap_scene_apart_from(scene, PT_NO_BONE), place);
    for (int round = 0; round < ROUNDS; round++) {
        if (pose_kneeling(scene, side, place, error) != PT_OK) {
            return error->status;
        }
    }
    return rest_hands(scene, error);
}

pt_status pt_editor_kneel(pt_editor *editor, pt_side side, pt_error *error)
{
    pt_humanoid humanoid;
    if (pt_editor_humanoid(editor, &humanoid, error) != PT_OK) {
        return error->status;
    }
    if (pt_editor_let_go_of_feet(editor, error) != PT_OK) {
        return error->status;
    }
    pt_snap_scene scene;
    pt_status status = pt_snap_scene_open(&scene, editor, false, error);
    if (status == PT_OK) {
        status = kneel(&scene, side, error);
    }
    return pt_snap_scene_close(&scene, status, error);
}
