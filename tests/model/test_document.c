#include "support/test.h"

#include "anim/unkeyed_edits.h"
#include "ops/merge.h"
#include "support/gltf_file.h"

#define SKIN "'skins':[{'joints':[0,1]}]"
#define BONES "{'name':'hip','children':[1]},{'name':'leg','children':[2]}"
#define BODY GLTF_MESH "," SKIN ",'nodes':[" BONES ",{'mesh':0}]"
#define SLIDE(name, node)                                     \
    "{'name':'" name "','samplers':[{'input':1,'output':2}]," \
    "'channels':[{'sampler':0,'target':{'path':'translation','node':" #node "}}]}"

static gltf_file load(const char *path, const char *body)
{
    gltf_file file = {.path = path};
    gltf_add_triangle(&file);
    gltf_add_floats(&file, 1, 0, 1);
    gltf_add_floats(&file, 3, 0, 0, 0, 4, 0, 0);
    gltf_load(&file, body);
    return file;
}

static pt_status merge(gltf_file *character, const char *path, const char *body)
{
    gltf_file added = load(path, body);
    const pt_status status = pt_document_merge(&character->document, 0, added.document, &character->error);
    gltf_release(&added);
    return status;
}

TEST(a_file_without_a_mesh_adds_its_lone_action_by_bone_name_under_the_files_name)
{
    gltf_file file = load("hero.glb", BODY);
    assert_int_equal(merge(&file, "moves/walk.v2.glb",
                           "'nodes':[{'name':'other'},{'name':'leg'}],'animations':[" SLIDE("Take 1", 1) "]"),
                     PT_OK);
    assert_int_equal(pt_count(file.document->objects), 1);
    assert_int_equal(file.document->objects[0].action, 0);
    assert_string_equal(file.document->actions[0].name, "walk.v2");
    gltf_pose(&file, 0, 0.5F);
    assert_vec3_near(gltf_position(&file, 0, 0), 0, (pt_vec3){3, 0, 0});
    gltf_release(&file);
}

TEST(an_animated_copy_of_the_character_adds_only_actions_and_the_last_is_current)
{
    gltf_file file = load("hero.glb", BODY ",'animations':[" SLIDE("run", 0) "]");
    assert_int_equal(file.document->objects[0].action, PT_NO_ACTION);
    assert_int_equal(merge(&file, "more.glb", BODY ",'animations':[" SLIDE("run", 0) "," SLIDE("hop", 1) "]"),
                     PT_OK);
    assert_int_equal(pt_count(file.document->objects), 1);
    assert_string_equal(file.document->actions[1].name, "run.001");
    assert_string_equal(pt_document_action_of(file.document, 0)->name, "hop");
    gltf_release(&file);
}

TEST(a_still_copy_or_another_skeleton_adds_an_object)
{
    gltf_file file = load("hero.glb", BODY);
    assert_int_equal(merge(&file, "twin.glb", BODY), PT_OK);
    assert_int_equal(merge(&file, "dog.glb",
                           GLTF_MESH "," SKIN
                                     ",'nodes':[{'name':'leg','children':[1]},{'name':'hip','mesh':0}],"
                                     "'animations':[" SLIDE("wag", 0) "]"),
                     PT_OK);
    assert_int_equal(pt_count(file.document->objects), 3);
    assert_string_equal(file.document->objects[2].name, "dog");
    assert_int_equal(file.document->objects[0].action, PT_NO_ACTION);
    gltf_pose(&file, PT_NO_ACTION, 0);
    assert_int_equal(file.posed.surface_count, 3);
    gltf_release(&file);
}

TEST(actions_that_name_no_bone_are_refused)
{
    gltf_file file = load("hero.glb", BODY);
    assert_int_equal(merge(&file, "fly.glb", "'nodes':[{'name':'wing'}],'animations':[" SLIDE("fly", 0) "]"),
                     PT_BAD_INPUT);
    assert_contains(file.error.message, "no action that names a bone of \"hero\"");
    assert_int_equal(pt_count(file.document->actions), 0);
    gltf_release(&file);
}

TEST(repeated_action_names_are_numbered_on)
{
    gltf_file file = load("hero.glb", BODY ",'animations':[" SLIDE("a.2147483647", 0) "]");
    for (int i = 0; i <= 1000; i++) {
        assert_non_null(pt_document_append_action(&file.document, "a"));
    }
    assert_string_equal(file.document->actions[1].name, "a");
    assert_string_equal(file.document->actions[2].name, "a.001");
    assert_string_equal(file.document->actions[1001].name, "a.1000");
    gltf_release(&file);
}

TEST(an_action_is_found_by_name_before_index)
{
    pt_error error;
    gltf_file file = load("hero.glb", BODY ",'animations':[" SLIDE("Walking", 0) "," SLIDE("0", 0) "]");
    int action = PT_NO_ACTION;
    assert_ok(pt_document_find_action(file.document, "0", &action, &error));
    assert_int_equal(action, 1);
    assert_ok(pt_document_find_action(file.document, "Walking", &action, &error));
    assert_int_equal(action, 0);
    assert_ok(pt_document_find_action(file.document, "1", &action, &error));
    assert_int_equal(action, 1);
    assert_int_equal(pt_document_find_action(file.document, "2", &action, &error), PT_BAD_INPUT);
    assert_contains(error.message, "from 0 to 1");
    assert_int_equal(pt_document_find_action(file.document, "Walkng", &action, &error), PT_BAD_INPUT);
    assert_contains(error.message, "did you mean \"Walking\"?");
    gltf_release(&file);
}

TEST(an_edit_overrides_the_action_and_copies_only_the_way_to_it)
{
    gltf_file file = load("hero.glb", BODY ",'animations':[" SLIDE("run", 0) "]");
    const pt_document *snapshot = pt_block_retain(file.document);
    pt_object *object = pt_document_edit_object(&file.document, 0);
    pt_transform moved = object->armature->bones[0].rest;
    moved.translation.y += 7;
    assert_true(pt_object_set_bone_edit(object, 0, PT_TRANSLATION, &moved));
    gltf_pose(&file, 0, 1);
    assert_vec3_near(gltf_position(&file, 0, 0), 0, (pt_vec3){1, 7, 0});
    assert_false(pt_object_has_edits(&snapshot->objects[0]));
    assert_ptr_equal(snapshot->actions, file.document->actions);
    assert_ptr_equal(snapshot->objects[0].bindings, file.document->objects[0].bindings);
    pt_block_release(snapshot);
    gltf_release(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_without_a_mesh_adds_its_lone_action_by_bone_name_under_the_files_name),
        cmocka_unit_test(an_animated_copy_of_the_character_adds_only_actions_and_the_last_is_current),
        cmocka_unit_test(a_still_copy_or_another_skeleton_adds_an_object),
        cmocka_unit_test(actions_that_name_no_bone_are_refused),
        cmocka_unit_test(repeated_action_names_are_numbered_on),
        cmocka_unit_test(an_action_is_found_by_name_before_index),
        cmocka_unit_test(an_edit_overrides_the_action_and_copies_only_the_way_to_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
