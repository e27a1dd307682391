#include "support/synthetic_motion.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "anim/curve_edit.h"
#include "ops/create_document.h"

static void record_person(synthetic_motion *motion, fixture *at, int frame)
{
    for (int joint = 0; joint < motion->count; joint++) {
        const pt_quat rotation = fixture_rotation(at, motion->names[joint]);
        motion->heads[frame][joint] = fixture_head(at, motion->names[joint]);
        motion->turns[frame][joint] =
            frame == BIND_POSE ? rotation
                               : pt_quat_mul(rotation, pt_quat_inverse(motion->turns[BIND_POSE][joint]));
    }
}

int motion_joint(const synthetic_motion *motion, const char *name)
{
    int joint = motion->count - 1;
    while (joint >= 0 && strcmp(motion->names[joint], name) != 0) {
        joint--;
    }
    return joint;
}

synthetic_motion *motion_of_humanoid(int lean)
{
    synthetic_motion *motion = calloc(1, sizeof *motion);
    fixture at;
    fixture_open(&at);
    const pt_bone *bones = pt_editor_object(&at.editor)->armature->bones;
    for (int bone = 0; bone < pt_count(bones); bone++) {
        if (bones[bone].role >= PT_ROLE_HIPS && !pt_role_is_detail(bones[bone].role)) {
            motion->parents[motion->count] = motion_joint(motion, bones[bones[bone].parent].name);
            snprintf(motion->names[motion->count++], sizeof motion->names[0], "%s", bones[bone].name);
        }
    }
    record_person(motion, &at, BIND_POSE);
    fixture_run(&at, "walk 0.6 1.5 2.5 2.5");
    for (int frame = 0; frame < MOTION_FRAMES; frame++) {
        fixture_run(&at, "time %g\nselect Spine\nturn x %d axes=body", 0.8 + (double)frame / MOTION_FPS,
                    lean);
        record_person(motion, &at, frame);
    }
    for (int joint = 0; joint < motion->count; joint++) {
        motion->turns[BIND_POSE][joint] = PT_QUAT_IDENTITY;
    }
    fixture_close(&at);
    return motion;
}

static void pose_beast(synthetic_motion *motion, int frame)
{
    rng random = {7};
    for (int joint = 0; joint < motion->count; joint++) {
        const int parent = motion->parents[joint];
        const double angle = 0.5 * pt_sin(0.4 * frame + (double)rng_between(&random, 0, 6));
        const pt_quat own = pt_quat_from_axis_angle(pt_vec3_normalize(rng_point(&random, 1)), angle);
        const pt_vec3 *bind = motion->heads[BIND_POSE];
        motion->turns[frame][joint] = parent < 0 ? own : pt_quat_mul(motion->turns[frame][parent], own);
        motion->heads[frame][joint] =
            parent < 0 ? pt_vec3_mul_add(bind[joint], (pt_vec3){0.02F, 0, 0.1F}, (float)frame)
                       : pt_vec3_add(motion->heads[frame][parent],
                                     pt_quat_rotate(motion->turns[frame][parent],
                                                    pt_vec3_sub(bind[joint], bind[parent])));
    }
}

synthetic_motion *motion_of_quadruped(void)
{
    static const struct {
        const char *name;
        int parent;
        pt_vec3 head;
    } JOINTS[] = {
        {"rump", -1, {0, 0.6F, -0.4F}},        {"tail1", 0, {0, 0.65F, -0.55F}},
        {"tail2", 1, {0, 0.6F, -0.8F}},        {"hind1.L", 0, {0.1F, 0.55F, -0.4F}},
        {"hind2.L", 3, {0.1F, 0.3F, -0.3F}},   {"hind3.L", 4, {0.1F, 0, -0.4F}},
        {"hind1.R", 0, {-0.1F, 0.55F, -0.4F}}, {"hind2.R", 6, {-0.1F, 0.3F, -0.3F}},
        {"hind3.R", 7, {-0.1F, 0, -0.4F}},     {"withers", 0, {0, 0.62F, 0.3F}},
        {"skull", 9, {0, 0.8F, 0.55F}},        {"fore1.L", 9, {0.1F, 0.5F, 0.3F}},
        {"fore2.L", 11, {0.1F, 0.3F, 0.25F}},  {"fore3.L", 12, {0.1F, 0, 0.3F}},
        {"fore1.R", 9, {-0.1F, 0.5F, 0.3F}},   {"fore2.R", 14, {-0.1F, 0.3F, 0.25F}},
        {"fore3.R", 15, {-0.1F, 0, 0.3F}},
    };
    synthetic_motion *motion = calloc(1, sizeof *motion);
    motion->count = PT_COUNT_OF(JOINTS);
    for (int joint = 0; joint < motion->count; joint++) {
        snprintf(motion->names[joint], sizeof motion->names[0], "%s", JOINTS[joint].name);
        motion->parents[joint] = JOINTS[joint].parent;
        motion->heads[BIND_POSE][joint] = JOINTS[joint].head;
        motion->turns[BIND_POSE][joint] = PT_QUAT_IDENTITY;
    }
    for (int frame = 0; frame < MOTION_FRAMES; frame++) {
        pose_beast(motion, frame);
    }
    return motion;
}

void motion_stretch(synthetic_motion *motion, const char *joint, float factor)
{
    const int first = motion_joint(motion, joint);
    for (int frame = 0; frame <= BIND_POSE; frame++) {
        pt_vec3 *heads = motion->heads[frame];
        const pt_vec3 bone = pt_vec3_sub(heads[first], heads[motion->parents[first]]);
        for (int i = first; i == first || (i < motion->count && motion->parents[i] >= first); i++) {
            heads[i] = pt_vec3_mul_add(heads[i], bone, factor - 1);
        }
    }
}

/* To its first child, or for a last joint as its parent does. The hips, the head and the toes lie along the
 * body's own axes, as riggers make them. */
static pt_vec3 way_along(const synthetic_motion *motion, int joint)
{
    const char *name = motion->names[joint];
    if (strcmp(name, "Hips") == 0 || strcmp(name, "Head") == 0 || strstr(name, "Toes")) {
        return pt_vec3_axis(strstr(name, "Toes") ? 2 : 1);
    }
    const int tail = joint + 1 < motion->count && motion->parents[joint + 1] == joint ? joint + 1 : joint;
    return pt_vec3_normalize(
        pt_vec3_sub(motion->heads[BIND_POSE][tail], motion->heads[BIND_POSE][motion->parents[tail]]));
}

static pt_quat axes_of(const synthetic_motion *motion, bone_axes axes, int joint)
{
    if (axes == AXES_OF_WORLD || axes == AXES_AT_RANDOM) {
        return axes == AXES_OF_WORLD ? PT_QUAT_IDENTITY : rng_rotation(&(rng){(uint64_t)joint + 1});
    }
    const bool is_flipped = axes == AXES_X_MIRRORED && strstr(motion->names[joint], "Right");
    const pt_vec3 along = pt_vec3_scale(way_along(motion, joint), is_flipped ? -1.0F : 1.0F);
    const pt_vec3 aside =
        pt_vec3_normalize(pt_vec3_reject(pt_vec3_axis(fabsf(along.x) > 0.7F ? 1 : 0), along));
    return axes == AXES_Y_ALONG ? pt_quat_from_axes(aside, along, pt_vec3_cross(aside, along))
                                : pt_quat_from_axes(along, pt_vec3_cross(aside, along), aside);
}

static pt_quat wrapper_rotation(const export_style *style)
{
    return pt_quat_from_axis_angle(pt_vec3_axis(0), style->has_wrapper ? -PT_PI / 2 : 0);
}

pt_transform motion_local(const synthetic_motion *motion, const export_style *style, int frame, int joint)
{
    const int parent = motion->parents[joint];
    const float scale = (style->size > 0 ? style->size : 1) * (style->has_wrapper ? 100.0F : 1.0F);
    const pt_quat into_parent = pt_quat_inverse(
        parent < 0 ? wrapper_rotation(style)
                   : pt_quat_mul(motion->turns[frame][parent], axes_of(motion, style->axes, parent)));
    const pt_vec3 span = pt_vec3_sub(motion->heads[frame][joint],
                                     parent < 0 ? (pt_vec3){0, 0, 0} : motion->heads[frame][parent]);
    const pt_quat rotation = pt_quat_mul(motion->turns[frame][joint], axes_of(motion, style->axes, joint));
    return (pt_transform){pt_vec3_scale(pt_quat_rotate(into_parent, span), scale),
                          pt_quat_normalize(pt_quat_mul(into_parent, rotation)),
                          {1, 1, 1}};
}

static const pt_action *action_of(const synthetic_motion *motion, const export_style *style,
                                  const pt_bone *joints)
{
    pt_action *action = pt_block_create(&pt_actions_type, 1);
    action->name = pt_block_from_text("take");
    for (int joint = 0; joint < motion->count; joint++) {
        for (int frame = 0; frame < MOTION_FRAMES; frame++) {
            const pt_transform local = motion_local(motion, style, frame, joint);
            for (pt_property property = PT_TRANSLATION; property <= PT_ROTATION; property++) {
                assert_true(pt_curves_set_key(&action->curves, joints[joint].name, property,
                                              (float)frame / MOTION_FPS, &local));
            }
        }
    }
    return action;
}

const pt_document *motion_document(const synthetic_motion *motion, const export_style *style, bool is_clip)
{
    const float scale = style->has_wrapper ? 0.01F : 1;
    pt_bone *bones = pt_block_create(&pt_bones_type, motion->count + 1);
    bones[0] = (pt_bone){pt_block_from_text(style->has_wrapper ? "Armature" : "Scene"), PT_NO_BONE,
                         .rest = {{0, 0, 0}, wrapper_rotation(style), {scale, scale, scale}}};
    for (int joint = 0; joint < motion->count; joint++) {
        char name[64];
        snprintf(name, sizeof name, "%s%s", style->space ? style->space : "", motion->names[joint]);
        bones[joint + 1] = (pt_bone){pt_block_from_text(name), motion->parents[joint] + 1,
                                     motion_local(motion, style, style->rest, joint), .is_joint = true};
    }
    pt_error error;
    pt_model model = {.actions = is_clip ? action_of(motion, style, bones + 1) : NULL};
    const pt_document *document = NULL;
    const char *path = pt_block_from_text("/take.glb");
    assert_ok(pt_armature_create(bones, &model.armature, &error));
    assert_ok(pt_document_create(&model, is_clip ? "clip" : "rig", &document, &error));
    assert_ok(pt_document_set_path(&document, path, &error));
    pt_block_release(path);
    pt_model_release(&model);
    return document;
}

double motion_direction_error(const synthetic_motion *motion, fixture *at, const char *head, const char *tail)
{
    double worst = 0;
    for (int frame = 0; frame < MOTION_FRAMES; frame++) {
        fixture_run(at, "time %g", (double)frame / MOTION_FPS);
        const pt_vec3 *heads = motion->heads[frame];
        const pt_vec3 wanted =
            pt_vec3_sub(heads[motion_joint(motion, tail)], heads[motion_joint(motion, head)]);
        const pt_vec3 got = pt_vec3_sub(fixture_head(at, tail), fixture_head(at, head));
        worst = fmax(worst, pt_atan2((double)pt_vec3_length(pt_vec3_cross(got, wanted)),
                                     (double)pt_vec3_dot(got, wanted)));
    }
    return pt_degrees(worst);
}

double motion_limb_error(const synthetic_motion *motion, fixture *at)
{
    static const pt_role BONES[] = {PT_ROLE_UPPER_ARM, PT_ROLE_LOWER_ARM, PT_ROLE_UPPER_LEG,
                                    PT_ROLE_LOWER_LEG};
    double worst = 0;
    for (int i = 0; i < PT_SIDES * PT_COUNT_OF(BONES); i++) {
        const pt_role role = pt_role_on(BONES[i / PT_SIDES], (pt_side)(i % PT_SIDES));
        worst = fmax(
            worst, motion_direction_error(motion, at, pt_role_name(role).text, pt_role_name(role + 1).text));
    }
    return worst;
}
