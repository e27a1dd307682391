#include "anim/face/gaze.h"

#include "rig/side_names.h"

/* Degrees that a human eye can turn, and that ARKit's eyeLook morphs stand for. */
static const float HUMAN_RANGE[PT_EYE_DIRECTIONS] = {45, 45, 40, 30};
static const float MORPH_RANGE[PT_EYE_DIRECTIONS] = {35, 35, 30, 25};
static const float MAX_CONVERGENCE = 25;

static bool is_named_as_eye(const char *name, pt_side side)
{
    static const char *const NEIGHBOURS[] = {"lid",   "brow",   "lash",   "socket",
                                             "glass", "target", "corner", "bag"};
    const pt_name_words words = pt_name_split(name);
    const char *eye = strstr(words.letters, "eye");
    bool is_eye = eye && pt_name_words_side(&words, (int)(eye - words.letters)) == (side == PT_LEFT ? 1 : -1);
    for (int i = 0; is_eye && i < PT_COUNT_OF(NEIGHBOURS); i++) {
        is_eye = !strstr(words.letters, NEIGHBOURS[i]);
    }
    return is_eye;
}

static int find_eye_bone(const pt_object *object, pt_side side, bool must_deform)
{
    const pt_bone *bones = object->armature->bones;
    const int mapped = pt_armature_find_role(object->armature, pt_role_on(PT_ROLE_EYE, side));
    if (mapped != PT_NO_BONE && (bones[mapped].deforms || !must_deform)) {
        return mapped;
    }
    for (int bone = 0; bone < pt_count(bones); bone++) {
        if (bones[bone].is_joint && (bones[bone].deforms || !must_deform) &&
            is_named_as_eye(bones[bone].name, side)) {
            return bone;
        }
    }
    return PT_NO_BONE;
}

static bool has_look_presets(const pt_face *face)
{
    static const char *const NAMES[] = {"lookLeft", "lookRight", "lookUp", "lookDown"};
    bool found = false;
    for (int i = 0; !found && i < PT_COUNT_OF(NAMES); i++) {
        const int index = pt_face_find_expression(face, NAMES[i]);
        found = index >= 0 && face->expressions[index].binds;
    }
    return found;
}

pt_eyes pt_object_eyes(const pt_object *object)
{
    const pt_face *face = object->face;
    const pt_look_kind look = face ? face->look : PT_LOOK_AUTO;
    if (look == PT_LOOK_NOTHING || (look == PT_LOOK_EXPRESSIONS && has_look_presets(face))) {
        return (pt_eyes){.kind = look == PT_LOOK_NOTHING ? PT_EYES_NONE : PT_EYES_EXPRESSIONS};
    }
    const bool must_deform = look != PT_LOOK_BONES && pt_count(object->bindings) > 0;
    pt_eyes eyes = {
        look == PT_LOOK_BONES ? PT_EYES_MAPPED : PT_EYES_AIMED,
        {find_eye_bone(object, PT_LEFT, must_deform), find_eye_bone(object, PT_RIGHT, must_deform)}};
    if (eyes.bones[PT_LEFT] == PT_NO_BONE || eyes.bones[PT_RIGHT] == PT_NO_BONE) {
        const bool has_morphs = face && pt_count(face->eye_morphs) == PT_SIDES * PT_EYE_DIRECTIONS;
        eyes.kind = has_morphs ? PT_EYES_MORPHS : PT_EYES_NONE;
    }
    return eyes;
}

pt_gaze pt_gaze_along(pt_vec3 direction)
{
    const float level = sqrtf(direction.x * direction.x + direction.z * direction.z);
    return (pt_gaze){(float)pt_degrees(pt_atan2((double)direction.x, (double)direction.z)),
                     (float)pt_degrees(pt_atan2((double)direction.y, (double)level)), 0};
}

pt_vec3 pt_gaze_direction(pt_gaze gaze)
{
    const double yaw = pt_radians((double)gaze.yaw);
    const double pitch = pt_radians((double)gaze.pitch);
    return (pt_vec3){(float)(pt_sin(yaw) * pt_cos(pitch)), (float)pt_sin(pitch),
                     (float)(pt_cos(yaw) * pt_cos(pitch))};
}

pt_gaze pt_eyes_clamp(const pt_object *object, const pt_eyes *eyes, pt_gaze gaze)
{
    float range[PT_EYE_DIRECTIONS];
    for (int i = 0; i < PT_EYE_DIRECTIONS; i++) {
        const bool is_vrm = eyes->kind == PT_EYES_MAPPED || eyes->kind == PT_EYES_EXPRESSIONS;
        const float own = eyes->kind == PT_EYES_MORPHS ? MORPH_RANGE[i] : HUMAN_RANGE[i];
        range[i] = is_vrm ? pt_maxf(object->face->ranges[i].input, own) : own;
    }
    const float sideways = pt_maxf(range[PT_EYE_IN], range[PT_EYE_OUT]);
    return (pt_gaze){pt_clampf(gaze.yaw, -sideways, sideways),
                     pt_clampf(gaze.pitch, -range[PT_EYE_DOWN], range[PT_EYE_UP]),
                     pt_clampf(gaze.convergence, -MAX_CONVERGENCE, MAX_CONVERGENCE)};
}

pt_affine pt_bone_into_body(const pt_armature *armature, int bone)
{
    const pt_transform transform = pt_armature_into_body(armature);
    const pt_affine into_body = pt_affine_from_transform(&transform);
    const pt_affine rest = pt_armature_rest_of(armature, bone);
    return pt_affine_mul(&into_body, &rest);
}

/* The unit direction from the other eye to this one. */
static pt_vec3 outward(const pt_object *object, const pt_eyes *eyes, pt_side side)
{
    if (eyes->kind == PT_EYES_AIMED) {
        const pt_vec3 between = pt_vec3_sub(pt_bone_into_body(object->armature, eyes->bones[side]).origin,
                                            pt_bone_into_body(object->armature, eyes->bones[!side]).origin);
        return pt_vec3_normalize(between);
    }
    return (pt_vec3){pt_side_sign(side), 0, 0};
}

/* The direction from one eye to the point where the two converge. The look presets move both eyes alike. */
static pt_gaze gaze_of_eye(const pt_object *object, const pt_eyes *eyes, pt_side side)
{
    const pt_gaze gaze = pt_eyes_clamp(object, eyes, object->gaze);
    if (gaze.convergence == 0 || eyes->kind == PT_EYES_EXPRESSIONS) {
        return gaze;
    }
    const double angle = pt_radians((double)gaze.convergence);
    const pt_vec3 ahead = pt_vec3_scale(pt_gaze_direction(gaze), (float)pt_cos(angle));
    return pt_gaze_along(pt_vec3_mul_add(ahead, outward(object, eyes, side), (float)-pt_sin(angle)));
}

static float map_range(pt_range_map map, float degrees)
{
    return degrees > 0 ? map.output * (degrees < map.input ? degrees / map.input : 1) : 0;
}

void pt_eye_amounts(const pt_object *object, const pt_eyes *eyes, pt_side side,
                    float amounts[PT_EYE_DIRECTIONS])
{
    const pt_gaze gaze = gaze_of_eye(object, eyes, side);
    const float out = gaze.yaw * pt_side_sign(side);
    const float degrees[PT_EYE_DIRECTIONS] = {-out, out, -gaze.pitch, gaze.pitch};
    for (int i = 0; i < PT_EYE_DIRECTIONS; i++) {
        if (eyes->kind == PT_EYES_AIMED) {
            amounts[i] = pt_maxf(degrees[i], 0);
        } else {
            const bool is_vrm = eyes->kind != PT_EYES_MORPHS;
            amounts[i] =
                map_range(is_vrm ? object->face->ranges[i] : (pt_range_map){MORPH_RANGE[i], 1}, degrees[i]);
        }
    }
}

/* A rotation about one of the body's axes, in the space that `from_body` leads to. */
static pt_quat turn_about(const pt_affine *from_body, int axis, float degrees)
{
    const pt_vec3 direction = pt_vec3_normalize(pt_affine_direction(from_body, pt_vec3_axis(axis)));
    return pt_quat_from_axis_angle(
        direction, pt_radians((double)(pt_affine_is_mirrored(from_body) ? -degrees : degrees)));
}

void pt_skeleton_apply_gaze(pt_skeleton *skeleton, const pt_object *object)
{
    const pt_eyes eyes = pt_gaze_is_ahead(object->gaze) ? (pt_eyes){0} : pt_object_eyes(object);
    if (!pt_eyes_are_bones(&eyes)) {
        return;
    }
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        const int bone = eyes.bones[side];
        const pt_affine into_body = pt_bone_into_body(object->armature, object->armature->bones[bone].parent);
        pt_affine from_body;
        if (!pt_affine_invert(&into_body, &from_body)) {
            continue;
        }
        float turns[PT_EYE_DIRECTIONS];
        pt_eye_amounts(object, &eyes, side, turns);
        const pt_quat yaw =
            turn_about(&from_body, 1, (turns[PT_EYE_OUT] - turns[PT_EYE_IN]) * pt_side_sign(side));
        const pt_quat pitch = turn_about(&from_body, 0, turns[PT_EYE_DOWN] - turns[PT_EYE_UP]);
        pt_quat *local = &skeleton->locals[bone].rotation;
        *local = pt_quat_normalize(pt_quat_mul(pt_quat_mul(yaw, pitch), *local));
    }
    pt_skeleton_update(skeleton);
}
