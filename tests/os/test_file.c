#include "support/test.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "os/file.h"
#include "support/folder.h"

static pt_status write_text(const folder_path *folder, const char *name, const char *text, pt_error *error)
{
    pt_buffer contents = {0};
    pt_buffer_append_text(&contents, text);
    const pt_status status = pt_file_write(folder_file(folder, name).text, &contents, error);
    pt_buffer_release(&contents);
    return status;
}

TEST(the_old_file_stands_until_the_new_one_is_closed_well)
{
    const folder_path folder = folder_create();
    const folder_path path = folder_file(&folder, "a");
    folder_write(&folder, "a", "old", 3);
    const pt_status endings[] = {PT_CANCELLED, PT_OK};
    for (int i = 0; i < 2; i++) {
        pt_error error;
        pt_output_file output;
        assert_ok(pt_output_file_open(&output, path.text, &error));
        assert_ok(pt_output_file_write(&output, "new", 3, &error));
        folder_assert_text(&folder, "a", "old");
        assert_int_equal(pt_output_file_close(&output, endings[i], &error), endings[i]);
        folder_assert_text(&folder, "a", endings[i] == PT_OK ? "new" : "old");
        assert_int_equal(folder_entry_count(&folder), 1);
    }
    folder_remove(&folder);
}

TEST(a_write_that_fails_halfway_leaves_the_old_file_and_no_litter)
{
    const folder_path folder = folder_create();
    folder_write(&folder, "a", "old", 3);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    pt_error error;
    const pt_status status = write_text(&folder, "a", "more than four bytes", &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_int_equal(status, PT_IO);
    assert_contains(error.message, "/a: cannot write: ");
    folder_assert_text(&folder, "a", "old");
    assert_int_equal(folder_entry_count(&folder), 1);
    folder_remove(&folder);
}

TEST(replacing_follows_a_link_and_keeps_permissions)
{
    const folder_path folder = folder_create();
    folder_write(&folder, "real", "old", 3);
    assert_int_equal(chmod(folder_file(&folder, "real").text, 0640), 0);
    assert_int_equal(symlink("real", folder_file(&folder, "link").text), 0);
    pt_error error;
    assert_ok(write_text(&folder, "link", "new", &error));
    folder_assert_text(&folder, "real", "new");
    struct stat info;
    assert_int_equal(stat(folder_file(&folder, "real").text, &info), 0);
    assert_int_equal(info.st_mode & 0777, 0640);
    folder_remove(&folder);
}

TEST(missing_folders_are_an_error_until_they_are_made)
{
    const folder_path folder = folder_create();
    pt_error error;
    assert_int_equal(write_text(&folder, "a/b/c", "text", &error), PT_IO);
    assert_ok(pt_file_make_folders(folder_file(&folder, "a/b/c").text, &error));
    assert_ok(write_text(&folder, "a/b/c", "text", &error));
    assert_int_equal(write_text(&folder, "a/b", "text", &error), PT_IO);
    folder_assert_text(&folder, "a/b/c", "text");
    folder_remove(&folder);
}

TEST(only_regular_files_are_read)
{
    const folder_path folder = folder_create();
    folder_write(&folder, "a", "text", 4);
    assert_int_equal(mkfifo(folder_file(&folder, "pipe").text, 0600), 0);
    pt_buffer contents = {0};
    pt_error error;
    assert_ok(pt_file_read(folder_file(&folder, "a").text, &contents, &error));
    assert_string_equal(pt_buffer_text(&contents), "text");
    assert_int_equal(pt_file_read(folder_file(&folder, "pipe").text, &contents, &error), PT_IO);
    assert_contains(error.message, "pipe: is not a regular file");
    assert_int_equal(pt_file_read(folder.text, &contents, &error), PT_IO);
    assert_contains(error.message, "is a folder");
    pt_buffer_release(&contents);
    folder_remove(&folder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_old_file_stands_until_the_new_one_is_closed_well),
        cmocka_unit_test(a_write_that_fails_halfway_leaves_the_old_file_and_no_litter),
        cmocka_unit_test(replacing_follows_a_link_and_keeps_permissions),
        cmocka_unit_test(missing_folders_are_an_error_until_they_are_made),
        cmocka_unit_test(only_regular_files_are_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
