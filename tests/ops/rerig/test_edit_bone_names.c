/* Names during a rig edit, against a plain list of them. */
#include <stdio.h>
#include <string.h>

#include "ops/rerig/edit_bones.h"
#include "support/rigs.h"

enum { OLD_BONES = 8, STEPS = 60, NAME_CHOICES = 14 };

/* A deleted bone's name is empty. */
typedef struct name_list {
    int count;
    char names[OLD_BONES + STEPS][32];
} name_list;

static int find_in_list(const name_list *list, const char *name)
{
    for (int bone = 0; bone < list->count; bone++) {
        if (strcmp(list->names[bone], name) == 0) {
            return bone;
        }
    }
    return PT_NO_BONE;
}

static void add_bone(pt_rig_edit *edit, name_list *list, const char *name)
{
    pt_error error;
    int added = PT_NO_BONE;
    assert_ok(
        pt_rig_edit_add(edit, name, PT_NO_BONE, (pt_vec3){0, 0, 0}, (pt_vec3){0, 1, 0}, &added, &error));
    const char *given = edit->bones[added].bone.name;
    assert_int_equal(find_in_list(list, given), PT_NO_BONE);
    assert_int_equal(strcmp(given, name) == 0, find_in_list(list, name) == PT_NO_BONE);
    snprintf(list->names[list->count++], sizeof *list->names, "%s", given);
}

static void make_random_change(pt_rig_edit *edit, name_list *list, rng *rng)
{
    pt_error error;
    char name[32];
    snprintf(name, sizeof name, "Name%d", rng_below(rng, NAME_CHOICES));
    assert_int_equal(pt_rig_edit_find(edit, name), find_in_list(list, name));
    const int bone = rng_below(rng, list->count);
    const int kind = rng_below(rng, 4);
    if (kind == 0 || edit->bones[bone].deleted) {
        add_bone(edit, list, name);
    } else if (kind == 1) {
        pt_rig_edit_delete(edit, bone);
        list->names[bone][0] = 0;
    } else if (find_in_list(list, name) == PT_NO_BONE) {
        assert_ok(pt_rig_edit_rename(edit, bone, name, &error));
        snprintf(list->names[bone], sizeof *list->names, "%s", name);
    } else {
        assert_int_equal(pt_rig_edit_rename(edit, bone, name, &error), PT_BAD_INPUT);
    }
}

static void check_random_edit(rng *rng)
{
    pt_error error;
    name_list list = {.count = OLD_BONES};
    pt_bone *bones = pt_block_create(&pt_bones_type, OLD_BONES);
    for (int bone = 0; bone < OLD_BONES; bone++) {
        snprintf(list.names[bone], sizeof *list.names, "Name%d", bone);
        bones[bone] = (pt_bone){.name = pt_block_from_text(list.names[bone]),
                                .parent = bone - 1,
                                .rest = PT_TRANSFORM_IDENTITY,
                                .is_joint = true};
    }
    pt_armature *armature = NULL;
    pt_rig_edit edit;
    assert_ok(pt_armature_create(bones, &armature, &error));
    assert_ok(pt_rig_edit_begin(&edit, armature, &error));
    pt_block_release(armature);
    for (int step = 0; step < STEPS; step++) {
        make_random_change(&edit, &list, rng);
        for (int bone = 0; bone < list.count; bone++) {
            assert_int_equal(pt_rig_edit_find(&edit, list.names[bone]),
                             *list.names[bone] ? bone : PT_NO_BONE);
        }
    }
    pt_rig_edit_release(&edit);
}

PROPERTY_TEST(names_are_found_through_additions_renamings_and_deletions)
{
    rng rng = {1};
    for (int round = 0; round < 20; round++) {
        check_random_edit(&rng);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_found_through_additions_renamings_and_deletions)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
