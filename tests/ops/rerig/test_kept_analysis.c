/* A rig edit keeps the rolls and axes that it cannot have changed. They must equal a whole new analysis. */
#include <stdio.h>

#include "ops/rerig/replace_armature.h"
#include "support/rigs.h"

static void assert_equals_new_analysis(const pt_object *object)
{
    pt_error error;
    pt_armature *fresh = pt_block_edit(pt_block_retain(object->armature));
    assert_ok(pt_armature_infer_from_bindings(fresh, object->bindings, &error));
    for (int bone = 0; bone < pt_count(fresh->bones); bone++) {
        const pt_bone *kept = &object->armature->bones[bone];
        assert_near(kept->roll, fresh->bones[bone].roll, 0);
        assert_memory_equal(&kept->axes, &fresh->bones[bone].axes, sizeof kept->axes);
        assert_int_equal(kept->limb_part, fresh->bones[bone].limb_part);
    }
    pt_block_release(fresh);
}

static const char *random_joint(const pt_armature *armature, rng *rng)
{
    int bone = 0;
    do {
        bone = rng_below(rng, pt_count(armature->bones));
    } while (!armature->bones[bone].is_joint);
    return armature->bones[bone].name;
}

static void run_random_edit(fixture *at, rng *rng, int step)
{
    const pt_armature *armature = pt_editor_object(&at->editor)->armature;
    const char *joint = random_joint(armature, rng);
    const char *other = random_joint(armature, rng);
    const pt_vec3 point = rng_point(rng, 1);
    char lines[6][256];
    snprintf(lines[0], sizeof *lines, "bone add New%d %f %f %f parent=%s", step, (double)point.x,
             (double)point.y, (double)point.z, joint);
    snprintf(lines[1], sizeof *lines, "bone add New%d parent=%s use=control", step, joint);
    snprintf(lines[2], sizeof *lines, "bone tail %s %f %f %f", joint, (double)point.x, (double)point.y,
             (double)point.z);
    snprintf(lines[3], sizeof *lines, "bone roll %s %d", joint, rng_below(rng, 180));
    snprintf(lines[4], sizeof *lines, "bone delete %s", joint);
    snprintf(lines[5], sizeof *lines, "bone parent offset %s %s", joint, other);
    const int kind = rng_below(rng, PT_COUNT_OF(lines) - (joint == other));
    const pt_status status = pt_command_run(&pt_builtin_commands, &at->editor, lines[kind], &at->error);
    if (status != PT_OK) {
        assert_contains(at->error.message, "a loop is not allowed");
    }
}

PROPERTY_TEST(edits_leave_what_a_new_analysis_finds)
{
    rng rng = {1};
    fixture at;
    fixture_open(&at);
    for (int step = 0; step < 80; step++) {
        run_random_edit(&at, &rng, step);
        assert_equals_new_analysis(pt_editor_object(&at.editor));
    }
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(edits_leave_what_a_new_analysis_finds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
