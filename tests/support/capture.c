#include "capture.h"

#include <stdio.h>
#include <stdlib.h>

#include "anim/blend.h"
#include "anim/curve_edit.h"
#include "base/random.h"
#include "commands/run.h"

/* Seconds of the generated walk that are left out, while it gets up to speed. */
static const float RUN_UP = 2;

static pt_quat flaw_of(const capture_style *style, const pt_bone *bone, int index, float time,
                       pt_random *random)
{
    const pt_role role = pt_role_on(bone->role, PT_LEFT);
    const bool sways = role > PT_ROLE_HIPS && role < PT_ROLE_UPPER_LEG;
    float degrees[3];
    for (int axis = 0; axis < 3; axis++) {
        const double phase = (double)time * (0.7 + 0.13 * axis + 0.031 * index) + index;
        degrees[axis] = pt_random_between(random, -style->noise, style->noise) +
                        (sways ? style->sway * (float)pt_sin(phase) : 0);
    }
    return pt_quat_from_euler(
        pt_vec3_scale((pt_vec3){degrees[0], degrees[1], degrees[2]}, (float)pt_radians(1)));
}

static bool key_frames(const capture_style *style, const pt_curve *walk, pt_skeleton *skeleton,
                       const pt_curve **curves)
{
    const pt_bone *bones = skeleton->armature->bones;
    pt_random random = {style->seed};
    bool good = true;
    for (int frame = 0; good && (float)frame <= style->seconds * style->fps + 0.5F; frame++) {
        const float time = (float)((double)frame / (double)style->fps);
        pt_skeleton_reset_locals(skeleton);
        pt_skeleton_apply_curves(skeleton, walk, RUN_UP + time);
        for (int bone = 0; good && bone < pt_count(bones); bone++) {
            pt_transform local = skeleton->locals[bone];
            local.rotation = pt_quat_mul(local.rotation, flaw_of(style, &bones[bone], bone, time, &random));
            local.translation.z *= 1 + style->slip;
            if (bones[bone].role >= PT_ROLE_HIPS) {
                good = pt_curves_set_key(curves, bones[bone].name, PT_ROTATION, time, &local);
            }
            if (good && bones[bone].role == PT_ROLE_HIPS) {
                good = pt_curves_set_key(curves, bones[bone].name, PT_TRANSLATION, time, &local);
            }
        }
    }
    return good;
}

pt_status capture_walk(pt_editor *editor, const capture_style *style, pt_error *error)
{
    char line[64];
    (void)snprintf(line, sizeof line, "walk 0 %d", (int)(1.2F * (style->seconds + 2 * RUN_UP)));
    if (pt_command_run(&pt_builtin_commands, editor, line, error) != PT_OK) {
        return error->status;
    }
    pt_action *action = pt_document_edit_action(&editor->document, pt_editor_object(editor)->action);
    const pt_object *object = pt_editor_object(editor);
    const pt_curve *curves = NULL;
    pt_arena arena = {0};
    pt_skeleton skeleton;
    const bool good = action && pt_skeleton_init(&skeleton, object->armature, &object->placement, &arena) &&
                      key_frames(style, action->curves, &skeleton, &curves);
    pt_arena_release(&arena);
    pt_block_release(good ? action->curves : curves);
    if (!good) {
        return pt_fail_memory(error);
    }
    action->curves = curves;
    action->fps = style->fps;
    return PT_OK;
}

pt_status trace_record(motion_trace *trace, const pt_document *document, double fps, pt_error *error)
{
    const pt_armature *armature = document->objects[0].armature;
    *trace = (motion_trace){.frame_count = (int)((double)pt_document_end(document) * fps + 1.5),
                            .bone_count = pt_count(armature->bones),
                            .fps = fps,
                            .armature = pt_block_retain(armature)};
    trace->heads = calloc((size_t)trace->frame_count * (size_t)trace->bone_count, sizeof *trace->heads);
    pt_evaluation posed = {0};
    pt_status status = trace->heads ? PT_OK : pt_fail_memory(error);
    for (int frame = 0; status == PT_OK && frame < trace->frame_count; frame++) {
        status = pt_evaluate_bones(&posed, document, (float)(frame / fps), error);
        for (int bone = 0; status == PT_OK && bone < trace->bone_count; bone++) {
            trace->heads[frame * trace->bone_count + bone] = posed.skeletons[0].world[bone].origin;
        }
    }
    pt_evaluation_release(&posed);
    return status;
}

void trace_release(motion_trace *trace)
{
    free(trace->heads);
    pt_block_release(trace->armature);
    *trace = (motion_trace){0};
}

static bool is_in_body(const motion_trace *trace, int bone)
{
    return pt_armature_is_above(trace->armature, pt_armature_body(trace->armature), bone);
}

float trace_distance(const motion_trace *a, const motion_trace *b, int first, int last)
{
    float furthest = 0;
    for (int i = first * a->bone_count; i < (last + 1) * a->bone_count; i++) {
        furthest = pt_maxf(furthest, pt_vec3_distance(a->heads[i], b->heads[i]));
    }
    return furthest;
}

/* The first frame is left out, since it may be a T-pose. */
double trace_jerk(const motion_trace *trace)
{
    double sum = 0;
    for (int frame = 4; frame < trace->frame_count; frame++) {
        for (int bone = 0; bone < trace->bone_count; bone++) {
            const pt_vec3 outer =
                pt_vec3_sub(trace_head(trace, frame, bone), trace_head(trace, frame - 3, bone));
            const pt_vec3 inner =
                pt_vec3_sub(trace_head(trace, frame - 1, bone), trace_head(trace, frame - 2, bone));
            const pt_vec3 jerk = pt_vec3_mul_add(outer, inner, -3);
            sum += (double)pt_vec3_dot(jerk, jerk);
        }
    }
    return sqrt(sum / (trace->frame_count * trace->bone_count));
}

/* Frames before 0 come from the previous repeat. */
static pt_vec3 repeated_head(const motion_trace *trace, int frame, int bone)
{
    const int body = pt_armature_body(trace->armature);
    const int last = trace->frame_count - 1;
    const pt_vec3 travel = pt_vec3_reject(
        pt_vec3_sub(trace_head(trace, last, body), trace_head(trace, 0, body)), pt_vec3_axis(1));
    return frame >= 0 ? trace_head(trace, frame, bone)
                      : pt_vec3_sub(trace_head(trace, last + frame, bone), travel);
}

static double acceleration_at(const motion_trace *trace, int frame)
{
    double sum = 0;
    for (int bone = 0; bone < trace->bone_count; bone++) {
        const pt_vec3 sides =
            pt_vec3_add(repeated_head(trace, frame - 1, bone), repeated_head(trace, frame + 1, bone));
        const pt_vec3 change = pt_vec3_mul_add(sides, repeated_head(trace, frame, bone), -2);
        sum += is_in_body(trace, bone) ? (double)pt_vec3_dot(change, change) : 0;
    }
    return sqrt(sum);
}

/* A gap shows on frame -1, and a kink on frame 0. */
double trace_seam_roughness(const motion_trace *trace)
{
    double around = 0;
    for (int distance = 1; distance <= pt_max((int)(0.1 * trace->fps), 3); distance++) {
        around = fmax(around, fmax(acceleration_at(trace, distance), acceleration_at(trace, -1 - distance)));
    }
    return fmax(acceleration_at(trace, -1), acceleration_at(trace, 0)) / around;
}

double trace_slide(const motion_trace *trace, const motion_trace *standing, int skipped, float speed)
{
    const int span = (int)(0.05 * trace->fps) + 1;
    double slide = 0;
    for (pt_side side = PT_LEFT; side <= PT_RIGHT; side++) {
        const int foot = pt_armature_find_role(trace->armature, pt_role_on(PT_ROLE_FOOT, side));
        for (int frame = 0; foot != PT_NO_BONE && frame + span < trace->frame_count; frame += span) {
            const int from = pt_max(skipped + frame - span, 0);
            const int to = pt_min(skipped + frame + 2 * span, standing->frame_count - 1);
            const float moved =
                pt_vec3_distance(trace_head(standing, from, foot), trace_head(standing, to, foot));
            const pt_vec3 step =
                pt_vec3_sub(trace_head(trace, frame + span, foot), trace_head(trace, frame, foot));
            if ((double)moved * trace->fps < (double)speed * (to - from)) {
                slide += (double)pt_vec3_length(pt_vec3_reject(step, pt_vec3_axis(1)));
            }
        }
    }
    return slide;
}
