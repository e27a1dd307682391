/* Doom 3's md5mesh and md5anim. */
#include "support/file_fixture.h"

/* Z is up. The third vertex has five weights of 0.2, of which only the last is on the arm. */
static const char MD5_MESH[] =
    "MD5Version 10\ncommandline \"\"\nnumJoints 2\nnumMeshes 1\n"
    "joints {\n \"base\" -1 ( 0 0 0 ) ( 0 0 0 )\n \"arm\" 0 ( 0 0 1 ) ( 0 0 0 ) // base\n}\n"
    "mesh {\n shader \"\"\n numverts 3\n vert 0 ( 0 0 ) 0 1\n vert 1 ( 1 0 ) 1 1\n vert 2 ( 0 1 ) 2 5\n"
    " numtris 1\n tri 0 0 1 2\n numweights 7\n weight 0 0 1 ( 1 0 0 )\n weight 1 1 0.5 ( 0 0 1 )\n"
    " weight 2 0 0.2 ( 0 -3 0 )\n weight 3 0 0.2 ( 0 -3 0 )\n weight 4 0 0.2 ( 0 -3 0 )\n"
    " weight 5 0 0.2 ( 0 -3 0 )\n weight 6 1 0.2 ( 0 -3 -1 )\n}\n";

static const char MD5_ANIM[] =
    "MD5Version 10\ncommandline \"\"\nnumFrames 2\nnumJoints 2\nframeRate 2\nnumAnimatedComponents 1\n"
    "hierarchy {\n \"base\" -1 0 0\n \"arm\" 0 1 0\n}\n"
    "bounds {\n ( 0 0 0 ) ( 1 1 1 )\n ( 0 0 0 ) ( 1 1 1 )\n}\n"
    "baseframe {\n ( 0 0 0 ) ( 0 0 0 )\n ( 0 0 1 ) ( 0 0 0 )\n}\nframe 0 {\n 0\n}\nframe 1 {\n 1\n}\n";

TEST(an_md5_stands_upright_and_every_weight_counts)
{
    const folder_path work =
        folder_with((const char *[]){"a.bin", MD5_MESH, "slide.md5anim", MD5_ANIM, NULL});
    fixture at;
    fixture_open_file(&at, &work, "a.bin");
    assert_true(fixture_has_vertex(&at, &work, (pt_vec3){0, 0, 3}));
    fixture_run(&at, "import %s\naction slide\ntime 0.5", folder_file(&work, "slide.md5anim").text);
    assert_vec3_near(fixture_head(&at, "arm"), 1e-5, (pt_vec3){1, 1, 0});
    assert_true(fixture_has_vertex(&at, &work, (pt_vec3){0.2F, 0, 3}));
    assert_true(fixture_has_vertex(&at, &work, (pt_vec3){1, 0, 0}));
    fixture_close(&at);
    folder_remove(&work);
}

PROPERTY_TEST(a_damaged_md5_gives_a_sound_document_or_an_error)
{
    const folder_path work = folder_create();
    assert_true(damage_file(&work, "a.md5mesh", "a.md5mesh", MD5_MESH) > 300);
    assert_true(damage_file(&work, "a.md5anim", "a.md5anim", MD5_ANIM) > 200);
    folder_remove(&work);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_md5_stands_upright_and_every_weight_counts),
        cmocka_unit_test(a_damaged_md5_gives_a_sound_document_or_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
