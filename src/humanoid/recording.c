#include "humanoid/recording.h"

#include <stdlib.h>
#include <string.h>

#include "anim/curve_edit.h"

/* Radians: what rounding leaves of a rotation that does not change. */
static const float STILL = 1e-5F;

/* The values for each role's rotation; the hips' place has the root's slot. */
typedef struct tracks {
    float *values[PT_ROLE_COUNT];
} tracks;

static int width_of(pt_role slot)
{
    return slot == PT_ROLE_ROOT ? 3 : 4;
}

static pt_quat rotation_at(const float *values, int key)
{
    const float *at = values + 4 * key;
    return (pt_quat){at[0], at[1], at[2], at[3]};
}

/* Neighbouring keys lie on one side of the sphere, for readers that blend them without looking. */
static void store_key(const pt_figure *figure, const pt_transform *locals, const tracks *made, int key)
{
    float value[4];
    pt_property_read(&locals[figure->bones[PT_ROLE_HIPS].joint], PT_TRANSLATION, value);
    memcpy(made->values[PT_ROLE_ROOT] + 3 * key, value, 3 * sizeof *value);
    for (pt_role role = PT_ROLE_HIPS; role < PT_ROLE_COUNT; role++) {
        if (made->values[role]) {
            pt_transform local = locals[figure->bones[role].joint];
            if (key > 0 && pt_quat_dot(local.rotation, rotation_at(made->values[role], key - 1)) < 0) {
                local.rotation = pt_quat_negate(local.rotation);
            }
            pt_property_read(&local, PT_ROTATION, made->values[role] + 4 * key);
        }
    }
}

static bool fill(pt_figure *figure, const pt_posture *postures, int count, tracks *made)
{
    const pt_bone *bones = figure->scratch.armature->bones;
    pt_transform *locals = calloc((size_t)pt_count(bones) + 1, sizeof *locals);
    bool good = locals != NULL;
    for (pt_role slot = PT_ROLE_ROOT; good && slot < PT_ROLE_COUNT; slot++) {
        if (slot == PT_ROLE_ROOT || pt_figure_has(figure, slot)) {
            made->values[slot] = pt_block_create(&pt_floats_type, width_of(slot) * count);
            good = made->values[slot] != NULL;
        }
    }
    for (int bone = 0; good && bone < pt_count(bones); bone++) {
        locals[bone] = bones[bone].rest;
    }
    for (int key = 0; good && key < count; key++) {
        pt_figure_write(figure, &postures[key], locals);
        store_key(figure, locals, made, key);
    }
    free(locals);
    return good;
}

static bool is_idle_detail(const pt_bone *bone, const float *values)
{
    bool idle = pt_role_is_finger(bone->role) || bone->role == PT_ROLE_JAW ||
                pt_role_on(bone->role, PT_LEFT) == PT_ROLE_EYE;
    for (int key = 0; idle && key < pt_count(values) / 4; key++) {
        idle = pt_quat_angle_between(rotation_at(values, key), bone->rest.rotation) < STILL;
    }
    return idle;
}

const pt_curve *pt_postures_record(pt_figure *figure, const pt_posture *postures, const float *times)
{
    tracks made = {{NULL}};
    pt_curve *curves = fill(figure, postures, pt_count(times), &made)
                           ? pt_block_create(&pt_curves_type, PT_ROLE_COUNT)
                           : NULL;
    int count = 0;
    for (pt_role slot = PT_ROLE_ROOT; slot < PT_ROLE_COUNT; slot++) {
        if (curves && made.values[slot]) {
            const pt_bone *bone =
                &figure->scratch.armature
                     ->bones[figure->bones[slot == PT_ROLE_ROOT ? PT_ROLE_HIPS : slot].joint];
            const pt_curve curve = {.target = bone->name,
                                    .property = slot == PT_ROLE_ROOT ? PT_TRANSLATION : PT_ROTATION,
                                    .width = width_of(slot),
                                    .times = times,
                                    .values = made.values[slot]};
            if (!is_idle_detail(bone, made.values[slot])) {
                curves[count++] = pt_curve_share(&curve);
            }
        }
        pt_block_release(made.values[slot]);
    }
    return curves ? pt_block_resize(curves, &pt_curves_type, count) : NULL;
}
