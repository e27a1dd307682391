/* What `posetty info` prints. */
#include "cli/info.h"
#include "support/file_fixture.h"

TEST(joints_are_listed_under_their_parents_whatever_the_files_order)
{
    const folder_path work = folder_with(
        (const char *[]){"bend_skel.txt", "0 4\n0 0 0 1 0 0 0  0 0 0 1 1 0 0  0 0 0 1 0 1 0  0 0 0 1 2 0 0\n",
                         "bend_hierarchy.txt", "4\n0 -1 X top\n1 0 X arm\n2 0 X leg\n3 1 X hand\n", NULL});
    fixture at;
    fixture_open_file(&at, &work, "bend_skel.txt");
    pt_buffer text = {0};
    pt_info_write_text(at.editor.document, &text);
    assert_contains(pt_buffer_text(&text), "    arm\n      hand\n    leg\n");
    pt_buffer_release(&text);
    fixture_close(&at);
    folder_remove(&work);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(joints_are_listed_under_their_parents_whatever_the_files_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
