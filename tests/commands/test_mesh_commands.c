/* `mesh hide`, `mesh show` and `print meshes`. */
#include <stdio.h>

#include "commands/completion.h"
#include "support/folder.h"
#include "support/rigs.h"

/* One object with four meshes. The last two are instances of the mesh "Plate". */
static void open_armoury(fixture *at)
{
    static const char GLTF[] =
        "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0,1,2,3]}],\"nodes\":["
        "{\"name\":\"Sword[1]\",\"mesh\":0},{\"name\":\"Long Sword\",\"mesh\":0},"
        "{\"name\":\"Round_Shield\",\"mesh\":1},{\"name\":\"Spike_Shield\",\"mesh\":1}],\"meshes\":["
        "{\"name\":\"Blade\",\"primitives\":[{\"attributes\":{\"POSITION\":0}}]},"
        "{\"name\":\"Plate\",\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"type\":\"VEC3\",\"count\":3}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"buffers\":[{\"byteLength\":36,\"uri\":"
        "\"data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}]}";
    folder_path folder = folder_create();
    char path[sizeof folder.text + 16];
    snprintf(path, sizeof path, "%s/armoury.gltf", folder.text);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(GLTF, file);
    fclose(file);
    fixture_open(at);
    fixture_run(at, "open %s", path);
    folder_remove(&folder);
}

/* `wanted` has an H for each hidden mesh and a dot for each other. */
static void assert_hidden(fixture *at, float time, const char *wanted)
{
    const pt_binding *bindings = pt_editor_object(&at->editor)->bindings;
    char found[8] = "";
    for (int i = 0; i < pt_count(bindings); i++) {
        found[i] = fixture_value_at(at, pt_bone_path(bindings[i].node, PT_HIDDEN), time) != 0 ? 'H' : '.';
    }
    assert_string_equal(found, wanted);
}

TEST(meshes_are_chosen_by_names_patterns_and_all)
{
    static const char *const CASES[][2] = {
        {"Sword[1]", "H..."}, {"\"long sword\" Spike_Shield", ".H.H"}, {"*sword*", "HH.."}, {"Plate", "..HH"},
        {"all", "HHHH"},
    };
    fixture at;
    open_armoury(&at);
    for (int i = 0; i < PT_COUNT_OF(CASES); i++) {
        fixture_run(&at, "mesh hide %s", CASES[i][0]);
        assert_hidden(&at, 0, CASES[i][1]);
        fixture_run(&at, "undo");
        assert_hidden(&at, 0, "....");
    }
    fixture_run(&at, "mesh hide all\nmesh show R*\nprint meshes");
    assert_contains(pt_buffer_text(&at.printed),
                    "{\"name\":\"Round_Shield\",\"mesh\":\"Plate\",\"hidden\":false,");
    assert_contains(pt_buffer_text(&at.printed),
                    "{\"name\":\"Spike_Shield\",\"mesh\":\"Plate\",\"hidden\":true,");
    fixture_close(&at);
}

TEST(a_mesh_stays_hidden_in_every_action_unless_it_is_keyed)
{
    fixture at;
    open_armoury(&at);
    fixture_run(&at,
                "action new a\nmesh hide Plate\ntime 1\nmesh hide Sword[1] key=on\nmesh show Round* key=on");
    assert_hidden(&at, 0.9F, "..HH");
    assert_hidden(&at, 1, "H..H");
    fixture_run(&at, "time 2\nmesh show Sword[1]\nkey");
    assert_hidden(&at, 1.9F, "H..H");
    assert_hidden(&at, 2, "...H");
    fixture_run(&at, "autokey on\ntime 3\nmesh hide Long*");
    assert_hidden(&at, 2.9F, "...H");
    assert_hidden(&at, 3, ".H.H");
    fixture_run(&at, "action new b\nreset");
    assert_hidden(&at, 3, "..HH");
    fixture_close(&at);
}

TEST(an_unknown_mesh_is_an_error_that_hides_nothing)
{
    fixture at;
    open_armoury(&at);
    assert_contains(fixture_run_failing(&at, "mesh hide Blade Round_Sheild"),
                    "did you mean \"Round_Shield\"");
    assert_contains(fixture_run_failing(&at, "mesh hide shield"), "*shield* matches 2");
    assert_contains(fixture_run_failing(&at, "mesh show axe*"), "no mesh matches");
    fixture_run(&at, "object add box");
    assert_contains(fixture_run_failing(&at, "mesh hide Plate"), "belongs to \"armoury\"");
    fixture_close(&at);
}

TEST(every_name_on_the_line_is_completed)
{
    fixture at;
    open_armoury(&at);
    pt_completions found = {0};
    pt_complete(&pt_builtin_commands, &at.editor, "mesh hide Round_Shield Lo", &found);
    assert_int_equal(found.count, 1);
    assert_string_equal(pt_completion_at(&found, 0), "\"Long Sword\"");
    pt_buffer_release(&found.words);
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(meshes_are_chosen_by_names_patterns_and_all),
        cmocka_unit_test(a_mesh_stays_hidden_in_every_action_unless_it_is_keyed),
        cmocka_unit_test(an_unknown_mesh_is_an_error_that_hides_nothing),
        cmocka_unit_test(every_name_on_the_line_is_completed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
