#include "render/camera_dolly.h"

#include "base/box.h"
#include "render/shown_joints.h"

enum { STEPS_PER_SECOND = 12, MIN_STEPS = 12 };

/* The standard deviation of the smoothing: long enough to lose the sway of a step. */
static const float SMOOTHING_SECONDS = 0.3F;

int pt_dolly_step_count(float seconds)
{
    return seconds > 0 ? (int)pt_clampf(seconds * STEPS_PER_SECOND, MIN_STEPS, PT_MAX_DOLLY_STEPS) : 0;
}

/* Each pass of the 1-2-1 filter adds half a step squared to the variance. */
static void smooth(pt_dolly *dolly)
{
    const float deviation = pt_minf(SMOOTHING_SECONDS * (float)dolly->steps / dolly->seconds, MIN_STEPS);
    for (int pass = (int)(2 * deviation * deviation); pass > 0; pass--) {
        pt_vec3 before = dolly->points[0];
        for (int i = 1; i < dolly->steps; i++) {
            const pt_vec3 current = dolly->points[i];
            dolly->points[i] = pt_vec3_lerp(current, pt_vec3_lerp(before, dolly->points[i + 1], 0.5F), 0.5F);
            before = current;
        }
    }
}

pt_status pt_dolly_build(pt_dolly *dolly, const pt_document *document, bool prefers_raw,
                         pt_evaluation *scratch, pt_error *error)
{
    const pt_object *character = &document->objects[0];
    const int root =
        pt_count(character->bindings) > 0 ? character->armature->root : pt_armature_body(character->armature);
    const float seconds = pt_document_end(document);
    *dolly = (pt_dolly){.steps = root == PT_NO_BONE ? 0 : pt_dolly_step_count(seconds), .seconds = seconds};
    for (int i = 0; dolly->steps > 0 && i <= dolly->steps; i++) {
        const float time = seconds * (float)i / (float)dolly->steps;
        if (pt_evaluate_bones(scratch, document, time, error) != PT_OK) {
            return error->status;
        }
        const pt_shown_joints joints = pt_shown_joints_of(scratch, 0, time, prefers_raw);
        const pt_vec3 position =
            joints.raw ? pt_shown_joints_root(&joints) : joints.skeleton->world[root].origin;
        dolly->start = i == 0 ? position : dolly->start;
        dolly->points[i] = (pt_vec3){position.x - dolly->start.x, 0, position.z - dolly->start.z};
        dolly->steps = pt_vec3_is_finite(dolly->points[i]) ? dolly->steps : 0;
    }
    if (dolly->steps > 0) {
        smooth(dolly);
    }
    return PT_OK;
}

/* The central difference at a point, or the one-sided difference at an end. */
static pt_vec3 tangent_at(const pt_dolly *dolly, int i)
{
    const int before = pt_max(i - 1, 0);
    const int after = pt_min(i + 1, dolly->steps);
    return pt_vec3_scale(pt_vec3_sub(dolly->points[after], dolly->points[before]),
                         1 / (float)(after - before));
}

/* Interpolates with a Catmull-Rom spline. */
pt_vec3 pt_dolly_at(const pt_dolly *dolly, float time)
{
    if (dolly->steps == 0) {
        return dolly->offset;
    }
    const float position = pt_clampf(time / dolly->seconds, 0, 1) * (float)dolly->steps;
    const int i = pt_min((int)position, dolly->steps - 1);
    const float t = position - (float)i;
    const pt_vec3 eased =
        pt_vec3_add(dolly->offset, pt_vec3_lerp(dolly->points[i], dolly->points[i + 1], t * t * (3 - 2 * t)));
    return pt_vec3_mul_add(pt_vec3_mul_add(eased, tangent_at(dolly, i), t * (1 - t) * (1 - t)),
                           tangent_at(dolly, i + 1), t * t * (t - 1));
}

float pt_dolly_extent(const pt_dolly *dolly)
{
    pt_box box = PT_BOX_EMPTY;
    for (int i = 0; i <= dolly->steps; i++) {
        pt_box_include(&box, dolly->points[i]);
    }
    return pt_box_longest_side(&box);
}
