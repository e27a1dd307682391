/* The text files that fbx-extract writes. */
#include <string.h>

#include "support/file_fixture.h"

static const char TRIANGLE[] = "v 1 0 0\nv 0 1.5 0\nv 0 3 0\nf 1 2 3\n";

static const char INPUT[] = "# by hand\nMESH my body.obj skin.txt\nTEXTURE\nSKELETON bend_skel.txt\n";
static const char SKIN[] = "3 3 1\n1 0 1\n1 1 1\n1 2 1\n";
static const char HIERARCHY[] = "3\n0 -1 EULER_XYZ the base\n1 0 EULER_XYZ middle\n2 1 EULER_XYZ tip\n";

/* The middle joint turns a quarter about Z. In the last frame the tip is nowhere. */
#define BEND_ROWS                                   \
    "0 0 0 1 0 0 0  0 0 0 1 0 1 0  0 0 0 1 0 2 0\n" \
    "0 0 0 1 0 0 0  0 0 0 1 0 1 0  0 0 0 1 0 2 0\n" \
    "0 0 0 1 0 0 0  0 0 .70711 .70711 0 1 0  0 0 .70711 .70711 -1 1 0\n"
static const char BEND[] = "2 3\n" BEND_ROWS;
static const char WILD_BEND[] = "3 3\n" BEND_ROWS "0 0 0 1 0 0 0  0 0 0 1 0 1 0  0 0 0 1 8e27 2 0\n";

static folder_path extract_set(const char *clip, bool with_tree)
{
    return folder_with((const char *[]){"input.txt", INPUT, "my body.obj", TRIANGLE, "skin.txt", SKIN,
                                        "bend_skel.txt", clip, with_tree ? "bend_hierarchy.txt" : NULL,
                                        HIERARCHY, NULL});
}

TEST(an_extracted_set_moves_alike_with_or_without_its_hierarchy)
{
    for (int with_tree = 0; with_tree < 2; with_tree++) {
        const folder_path work = extract_set(BEND, with_tree);
        fixture at;
        fixture_open_file(&at, &work, "input.txt");
        const pt_bone *bones = pt_editor_object(&at.editor)->armature->bones;
        assert_int_equal(bones[2].parent, 1);
        assert_int_equal(strcmp(bones[0].name, "the base") == 0, with_tree);
        fixture_run(&at, "action bend\ntime 1");
        assert_true(fixture_has_vertex(&at, &work, (pt_vec3){-2, 1, 0}));
        assert_true(fixture_has_vertex(&at, &work, (pt_vec3){1, 0, 0}));
        fixture_close(&at);
        folder_remove(&work);
    }
}

TEST(an_extracted_joint_that_is_nowhere_is_put_back)
{
    const folder_path work = extract_set(WILD_BEND, true);
    fixture at;
    fixture_open_file(&at, &work, "bend_skel.txt");
    fixture_run(&at, "action bend\ntime 1");
    assert_vec3_near(fixture_head(&at, "tip"), 1e-4, (pt_vec3){0, 2, 0});
    fixture_close(&at);
    folder_remove(&work);
}

PROPERTY_TEST(a_damaged_set_gives_a_sound_document_or_an_error)
{
    const folder_path work = extract_set(BEND, true);
    assert_true(damage_file(&work, "input.txt", "input.txt", INPUT) > 50);
    assert_true(damage_file(&work, "input.txt", "skin.txt", SKIN) > 20);
    assert_true(damage_file(&work, "input.txt", "bend_skel.txt", BEND) > 100);
    assert_true(damage_file(&work, "input.txt", "bend_hierarchy.txt", HIERARCHY) > 20);
    folder_remove(&work);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_extracted_set_moves_alike_with_or_without_its_hierarchy),
        cmocka_unit_test(an_extracted_joint_that_is_nowhere_is_put_back),
        cmocka_unit_test(a_damaged_set_gives_a_sound_document_or_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
