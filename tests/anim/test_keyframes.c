#include "support/test.h"

#include "anim/keying.h"
#include "support/gltf_file.h"

enum { BONES = 3 };

/* A chain of three joints. Its action moves the tip with keys at 1 and 7, and has others at 0, 2, 4, 6 and 8.
 */
static gltf_file animated_chain(const char *interpolation)
{
    const bool cubic = interpolation[0] == 'C';
    gltf_file file = {0};
    gltf_add_floats(&file, 1, 1, 7);
    if (cubic) {
        gltf_add_floats(&file, 3, 9, 9, 9, 1, 2, 3, 1, -2, 0, 0, 3, 1, 7, 5, 4, 8, 8, 8);
    } else {
        gltf_add_floats(&file, 3, 1, 2, 3, 7, 5, 4);
    }
    gltf_add_floats(&file, 1, 0, 2, 4, 6, 8);
    gltf_add_floats(&file, 3, 1, 1, 1, 2, 2, 2, 3, 3, 3, 2, 2, 2, 1, 1, 1);
    pt_buffer body = {0};
    pt_buffer_printf(&body,
                     "'nodes':[{'name':'a','children':[1]},{'name':'b','children':[2],'translation':[0,1,0]},"
                     "{'name':'c'}],'skins':[{'joints':[0,1,2]}],'animations':[{'samplers':["
                     "{'input':0,'output':1,'interpolation':'%s'},{'input':2,'output':3}],'channels':["
                     "{'sampler':0,'target':{'node':2,'path':'translation'}},"
                     "{'sampler':1,'target':{'node':2,'path':'scale'}}]}]",
                     interpolation);
    gltf_load(&file, pt_buffer_text(&body));
    pt_buffer_release(&body);
    return file;
}

typedef struct locals {
    pt_transform of[BONES];
} locals;

static locals locals_at(gltf_file *file, float time)
{
    gltf_pose(file, 0, time);
    const pt_transform *now = file->posed.skeletons[0].locals;
    return (locals){{now[0], now[1], now[2]}};
}

static void key(gltf_file *file, float time, const locals *pose)
{
    pt_error error;
    gltf_pose(file, 0, time);
    for (int bone = 0; bone < BONES; bone++) {
        file->posed.skeletons[0].locals[bone] = pose->of[bone];
    }
    assert_ok(pt_action_key_pose(pt_document_edit_action(&file->document, 0),
                                 &(pt_pose){.skeleton = file->posed.skeletons}, NULL, NULL, time, &error));
}

static void assert_same_pose(locals got, locals wanted)
{
    for (int bone = 0; bone < BONES; bone++) {
        assert_vec3_near(got.of[bone].translation, 1e-4, wanted.of[bone].translation);
        assert_vec3_near(got.of[bone].scale, 1e-4, wanted.of[bone].scale);
        assert_near(fabsf(pt_quat_dot(got.of[bone].rotation, wanted.of[bone].rotation)), 1, 1e-6);
    }
}

static void change_one_bone(rng *rng, locals *pose)
{
    pt_transform *local = &pose->of[rng_below(rng, BONES)];
    local->rotation = rng_rotation(rng);
    *(rng_below(rng, 2) ? &local->scale : &local->translation) = rng_point(rng, 3);
}

/* Keys random poses at whole seconds, in any order, and keeps a plain table of what each key must show. */
static void key_at_random(const char *interpolation, uint64_t seed)
{
    enum { SECONDS = 12 };
    gltf_file file = animated_chain(interpolation);
    rng rng = {seed};
    bool is_key[SECONDS] = {[0] = true, true, true, [4] = true, [6] = true, true, true};
    locals wanted[SECONDS];
    for (int time = 0; time < SECONDS; time++) {
        wanted[time] = locals_at(&file, time);
    }
    for (int round = 0; round < 10; round++) {
        const int keyed = rng_below(&rng, SECONDS);
        is_key[keyed] = true;
        wanted[keyed] = locals_at(&file, keyed);
        change_one_bone(&rng, &wanted[keyed]);
        key(&file, keyed, &wanted[keyed]);
        for (int time = 0; time < SECONDS; time++) {
            if (is_key[time]) {
                assert_same_pose(locals_at(&file, time), wanted[time]);
            }
        }
    }
    gltf_release(&file);
}

PROPERTY_TEST(a_key_shows_its_pose_and_leaves_the_poses_at_other_keys)
{
    for (int seed = 0; seed < 40; seed++) {
        key_at_random("LINEAR", seed);
        key_at_random("STEP", seed);
        key_at_random("CUBICSPLINE", seed);
    }
}

TEST(keying_leaves_a_snapshot_alone)
{
    gltf_file file = animated_chain("LINEAR");
    const pt_document *snapshot = pt_block_retain(file.document);
    const locals pose = locals_at(&file, 0);
    key(&file, 9, &pose);
    assert_near(pt_curves_end(file.document->actions[0].curves), 9, 0);
    assert_near(pt_curves_end(snapshot->actions[0].curves), 8, 0);
    assert_int_equal(pt_count(snapshot->actions[0].curves), 2);
    assert_int_equal(pt_count(snapshot->actions[0].curves[0].values), 6);
    pt_block_release(snapshot);
    gltf_release(&file);
}

TEST(a_first_key_holds_every_rotation_and_the_roots_translation)
{
    pt_error error;
    gltf_file file = animated_chain("LINEAR");
    pt_action *action = pt_document_append_action(&file.document, "new");
    assert_ok(
        pt_action_key_pose(action, &(pt_pose){.skeleton = file.posed.skeletons}, NULL, NULL, 0.5F, &error));
    assert_ok(pt_action_key_pose(action, &(pt_pose){.skeleton = file.posed.skeletons}, NULL, NULL, 0.50001F,
                                 &error));
    assert_int_equal(pt_count(action->curves), BONES + 1);
    assert_int_equal(pt_count(pt_curves_find(action->curves, pt_bone_path("a", PT_TRANSLATION))->times), 1);
    assert_non_null(pt_curves_find(action->curves, pt_bone_path("c", PT_ROTATION)));
    assert_null(pt_curves_find(action->curves, pt_bone_path("b", PT_TRANSLATION)));
    gltf_release(&file);
}

TEST(key_times_are_those_of_all_curves)
{
    gltf_file file = animated_chain("LINEAR");
    const pt_action *action = file.document->actions;
    const float wanted[] = {0, 1, 2, 4, 6, 7, 8};
    int count = 0;
    const float *times = pt_action_key_times(action, &file.posed.arena, &count);
    assert_int_equal(count, PT_COUNT_OF(wanted));
    assert_memory_equal(times, wanted, sizeof wanted);
    float found = -1;
    assert_true(pt_action_key_after(action, 6, &found) && found == 7);
    assert_true(pt_action_key_before(action, 2, &found) && found == 1);
    assert_false(pt_action_key_after(action, 8, &found) || pt_action_key_before(action, 0, &found));
    gltf_release(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_key_shows_its_pose_and_leaves_the_poses_at_other_keys),
        cmocka_unit_test(keying_leaves_a_snapshot_alone),
        cmocka_unit_test(a_first_key_holds_every_rotation_and_the_roots_translation),
        cmocka_unit_test(key_times_are_those_of_all_curves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
