/* Containers of arrays, against the values that Python put into them. write_files.py writes most of the
 * files. Those in samples/ need programs that the tests do without, and samples/write_samples.py wrote them.
 */
#include <glob.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/arrays/data_file.h"
#include "support/shell.h"

static int write_files(void **state)
{
    char folder[PATH_MAX];
    if (!realpath("tests/io/arrays", folder) || enter_scratch_folder(state) != 0) {
        return -1;
    }
    shell_ok("cp '%s'/samples/* . && /usr/bin/python3 '%s'/write_files.py", folder, folder);
    return 0;
}

/* NOLINTBEGIN(misc-no-recursion): a tree's depth is limited */
static void write_tree(const pt_data *data, pt_buffer *text);

static void write_array(const pt_array *array, pt_buffer *text)
{
    pt_error error;
    double *doubles = calloc((size_t)array->count + 1, sizeof *doubles);
    float *floats = calloc((size_t)array->count + 1, sizeof *floats);
    assert_ok(pt_array_read_doubles(array, doubles, &error));
    assert_ok(pt_array_read_floats(array, floats, &error));
    pt_buffer_printf(text, "%s<", pt_array_shape_text(array).text);
    for (int i = 0; i < array->count; i++) {
        assert_true(floats[i] == (float)doubles[i] || (isnan(floats[i]) && isnan(doubles[i])));
        pt_buffer_printf(text, "%.17g ", doubles[i]);
    }
    pt_buffer_append_text(text, ">");
    free(doubles);
    free(floats);
}

static void write_items(const pt_data *data, pt_buffer *text)
{
    const bool has_keys = data->kind == PT_DATA_DICT;
    pt_buffer_append_text(text, has_keys ? "{" : "[");
    for (int i = 0; i < data->count; i++) {
        if (has_keys) {
            pt_buffer_printf(text, "%s: ", pt_data_key(data, i));
        }
        write_tree(has_keys ? pt_data_find(data, pt_data_key(data, i)) : pt_data_item(data, i), text);
        pt_buffer_append_text(text, ", ");
    }
    pt_buffer_append_text(text, has_keys ? "}" : "]");
}

static void write_tree(const pt_data *data, pt_buffer *text)
{
    switch (data->kind) {
    case PT_DATA_NONE:
        pt_buffer_append_text(text, "None");
        break;
    case PT_DATA_NUMBER:
        pt_buffer_printf(text, "%.17g", data->number);
        break;
    case PT_DATA_TEXT:
        pt_buffer_printf(text, "'%s'", data->text);
        break;
    case PT_DATA_ARRAY:
        write_array(&data->array, text);
        break;
    case PT_DATA_LIST:
    case PT_DATA_DICT:
        write_items(data, text);
        break;
    }
}
/* NOLINTEND(misc-no-recursion) */

typedef struct opened_file {
    pt_buffer bytes;
    pt_data_file *file;
    const pt_data *root;
} opened_file;

static opened_file open_file(const char *name)
{
    opened_file opened = {.bytes = read_file(name)};
    pt_error error;
    if (!pt_data_file_recognise(&(pt_source){.bytes = opened.bytes.bytes, .size = opened.bytes.size})) {
        fail_msg("%s is not recognised", name);
    }
    if (pt_data_file_open(opened.bytes.bytes, opened.bytes.size, &opened.file, &error) != PT_OK) {
        fail_msg("%s: %s", name, error.message);
    }
    opened.root = pt_data_file_root(opened.file);
    return opened;
}

static pt_status close_file(opened_file *opened, pt_status so_far, pt_error *error)
{
    const pt_status status = pt_data_file_close(opened->file, so_far, error);
    pt_buffer_release(&opened->bytes);
    return status;
}

static void check_tree(const char *name, const char *wanted)
{
    opened_file opened = open_file(name);
    pt_buffer tree = {0};
    write_tree(opened.root, &tree);
    pt_error error;
    assert_ok(close_file(&opened, PT_OK, &error));
    const char *got = pt_buffer_text(&tree);
    size_t same = 0;
    while (got[same] && got[same] == wanted[same]) {
        same++;
    }
    if (got[same] != wanted[same]) {
        fail_msg("%s: at %zu, \"%.80s\" should be \"%.80s\"", name, same, got + same, wanted + same);
    }
    pt_buffer_release(&tree);
}

/* Checks the `count` files whose names have this start against their .wanted files. */
static void check_trees(const char *start, size_t count)
{
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%s*.wanted", start);
    glob_t found;
    assert_int_equal(glob(name, 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, count);
    for (size_t i = 0; i < count; i++) {
        const char *path = found.gl_pathv[i];
        pt_buffer wanted = read_file(path);
        snprintf(name, sizeof name, "%.*s", (int)(strlen(path) - strlen(".wanted")), path);
        check_tree(name, pt_buffer_text(&wanted));
        pt_buffer_release(&wanted);
    }
    globfree(&found);
}

static void check_bytes_refused(const void *bytes, size_t size, const char *words)
{
    pt_data_file *file = NULL;
    pt_error error = {0};
    assert_int_not_equal(pt_data_file_open(bytes, size, &file, &error), PT_OK);
    assert_contains(error.message, words);
    assert_null(file);
}

static void check_refused(const char *name, const char *words)
{
    pt_buffer bytes = read_file(name);
    check_bytes_refused(bytes.bytes, bytes.size, words);
    pt_buffer_release(&bytes);
}

/* For a copy of a sample in which `old` has been replaced by as many bytes. */
static void check_refused_when_changed(const char *name, const char *old, const char *changed,
                                       const char *words)
{
    pt_buffer bytes = read_file(name);
    uint8_t *place = memmem(bytes.bytes, bytes.size, old, strlen(old));
    assert_non_null(place);
    for (size_t i = 0; old[i]; i++) {
        place[i] = (uint8_t)changed[i];
    }
    check_bytes_refused(bytes.bytes, bytes.size, words);
    pt_buffer_release(&bytes);
}

TEST(an_npy_is_read_in_any_type_byte_order_and_memory_order)
{
    check_trees("type-", 54);
}

TEST(an_npy_is_read_in_any_version_and_shape)
{
    check_trees("shape-", 8);
}

TEST(arrays_of_strings_are_texts)
{
    check_trees("text-", 3);
}

TEST(an_npz_is_a_dictionary)
{
    check_trees("npz-", 2);
}

TEST(pickles_of_every_protocol_give_the_same_tree)
{
    check_trees("pickle-", 15);
}

TEST(joblib_files_are_read_raw_and_compressed)
{
    check_trees("joblib-", 9);
}

TEST(the_pickles_of_python_2_and_numpy_2_are_read)
{
    static const char *const NAMES[] = {"python2-protocol0.pkl", "python2-protocol2.pkl", "python2.npy",
                                        "numpy2-protocol5.pkl", "numpy2.npz"};
    for (int i = 0; i < PT_COUNT_OF(NAMES); i++) {
        check_tree(NAMES[i], "{poses: (2, 2, 3)<0 1 2 6 7 8 3 4 5 9 10 11 >, rate: 120, "
                             "text: ['caf\xc3\xa9', 'it's\n\\', ], }");
    }
}

TEST(torch_tensors_are_read_with_their_strides_and_offsets)
{
    static const char *const NAMES[] = {"torch.pt", "torch-legacy.pt", "torch-in-pickle.pkl"};
    for (int i = 0; i < PT_COUNT_OF(NAMES); i++) {
        check_tree(NAMES[i], "{whole: (2, 3)<0 1 2 3 4 5 >, transposed: (3, 2)<0 3 1 4 2 5 >, "
                             "sliced: (2,)<3 5 >, expanded: (2, 2)<1 1 4 4 >, scalar: 4, empty: (0, 3)<>, "
                             "half: (2,)<0.5 -3 >, bfloat: (2,)<0.5 -3 >, long: (2,)<0 -3 >, "
                             "parameter: (2,)<0.5 -3 >, size: (2,)<2 3 >, }");
    }
}

TEST(a_tensor_must_lie_in_its_storage)
{
    /* The shape (2, 3) and the strides (3, 1) are pairs of the opcode K and a byte. */
    check_refused_when_changed("torch-legacy.pt", "K\2K\3\x86", "K\3K\3\x86", "needs 36 bytes, but only 24");
    check_refused_when_changed("torch-legacy.pt", "K\3K\1\x86", "K\4K\1\x86", "needs 28 bytes, but only 24");
}

TEST(members_that_are_not_used_stay_packed_and_do_no_harm)
{
    opened_file opened = open_file("unused.npz");
    pt_error error;
    assert_int_equal(opened.root->count, 3);
    assert_int_equal(pt_data_find(opened.root, "poses")->array.count, 9);
    assert_string_equal(pt_data_describe(opened.root).text, "a dictionary of poses (3, 3), zeros, object");
    assert_ok(close_file(&opened, PT_OK, &error));
}

static void check_member_refused(const char *name, const char *key, const char *words)
{
    opened_file opened = open_file(name);
    pt_error error;
    assert_int_equal(pt_data_find(opened.root, key)->kind, PT_DATA_NONE);
    assert_int_equal(close_file(&opened, PT_OK, &error), PT_BAD_INPUT);
    assert_contains(error.message, words);
}

TEST(a_member_that_is_needed_and_unreadable_fails_the_file)
{
    check_member_refused("unused.npz", "zeros", "zeros.npy: it unpacks to more than 65 MB");
    check_member_refused("unused.npz", "object", "object.npy: the pickle names collections.Counter");

    opened_file opened = open_file("unused.npz");
    pt_error error;
    assert_int_equal(pt_data_item(opened.root, 2)->kind, PT_DATA_NONE);
    assert_int_equal(close_file(&opened, pt_fail(&error, PT_BAD_INPUT, "no motion"), &error), PT_BAD_INPUT);
    assert_contains(error.message, "collections.Counter");
}

TEST(a_damaged_archive_is_refused)
{
    check_refused("cut.npz", "the file may be cut short");
    check_refused("bzip2.npz", "poses.npy: it is packed by ZIP method 12");
    check_refused("other.npz", "no .npy files");

    opened_file opened = open_file("checksum.npz");
    float values[9000];
    pt_error error;
    const pt_status status = pt_array_read_floats(&pt_data_find(opened.root, "poses")->array, values, &error);
    assert_int_equal(close_file(&opened, status, &error), PT_BAD_INPUT);
    assert_string_equal(error.message, "poses.npy: the member is damaged: its checksum is wrong");
}

TEST(a_header_is_checked_against_the_file)
{
    check_refused("cut.npy", "(3, 3) needs 72 bytes, but only 71");
    check_refused("large.npy", "(1000000, 22, 3) needs 264000000 bytes, but only 12");
    check_refused("huge.npy", "claims 10000000000 elements");
    check_refused("negative.npy", "expected the length of an axis at \"-1, 3)");
    check_refused("nine-axes.npy", "more than 8 axes");
    check_refused("version.npy", "version 4");
    check_refused("complex.npy", "complex numbers of the type '<c16'");
    check_refused("records.npy", "array of records");
}

TEST(any_other_global_is_refused_by_its_name)
{
    for (int protocol = 0; protocol <= 5; protocol++) {
        char name[32];
        snprintf(name, sizeof name, "call-%d.pkl", protocol);
        check_refused(name, protocol < 3 ? "names __builtin__.print, which is refused"
                                         : "names builtins.print, which is refused");
    }
    static const char MENTIONED_ONLY[] = "cnumpy\nndarray\n)R.";
    check_bytes_refused(MENTIONED_ONLY, strlen(MENTIONED_ONLY), "calls numpy.ndarray");
}

TEST(a_pickle_without_bounds_is_refused)
{
    check_refused("cycle.pkl", "contains itself");
    check_refused("deep.pkl", "nested more than 32 deep");
    check_refused("doubled.pkl", "unpacks to more than 64 MB");
    check_refused("repeated.pkl", "unpacks to more than 69 MB");
    check_refused("zeros.pkl", "the limit for a file of its size");
}

TEST(a_pickle_that_cannot_be_read_says_why)
{
    check_refused("cut.pkl", "the pickle is cut short");
    check_refused("xz.pkl", "<(xz -dc <FILE)");
}

/* Each start is in memory of its exact size, so that a sanitizer sees a read past the end. */
TEST(a_file_that_is_cut_anywhere_is_refused)
{
    static const char *const NAMES[] = {"python2-protocol0.pkl", "python2.npy",
                                        "numpy2-protocol5.pkl",  "numpy2.npz",
                                        "torch-legacy.pt",       "shape-version-2.npy"};
    for (int i = 0; i < PT_COUNT_OF(NAMES); i++) {
        pt_buffer whole = read_file(NAMES[i]);
        for (size_t size = 1; size < whole.size; size++) {
            uint8_t *start = malloc(size);
            check_bytes_refused(memcpy(start, whole.bytes, size), size, " ");
            free(start);
        }
        pt_buffer_release(&whole);
    }
}

TEST(other_archives_and_texts_are_not_taken_for_arrays)
{
    shell_ok("echo 'v 0 0 0' >model.obj && gzip -k model.obj");
    static const char *const NAMES[] = {"model.obj", "model.obj.gz", "other.npz"};
    for (int i = 0; i < PT_COUNT_OF(NAMES); i++) {
        pt_buffer bytes = read_file(NAMES[i]);
        assert_false(pt_data_file_recognise(&(pt_source){.bytes = bytes.bytes, .size = bytes.size}));
        pt_buffer_release(&bytes);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_npy_is_read_in_any_type_byte_order_and_memory_order),
        cmocka_unit_test(an_npy_is_read_in_any_version_and_shape),
        cmocka_unit_test(arrays_of_strings_are_texts),
        cmocka_unit_test(an_npz_is_a_dictionary),
        cmocka_unit_test(pickles_of_every_protocol_give_the_same_tree),
        cmocka_unit_test(joblib_files_are_read_raw_and_compressed),
        cmocka_unit_test(the_pickles_of_python_2_and_numpy_2_are_read),
        cmocka_unit_test(torch_tensors_are_read_with_their_strides_and_offsets),
        cmocka_unit_test(a_tensor_must_lie_in_its_storage),
        cmocka_unit_test(members_that_are_not_used_stay_packed_and_do_no_harm),
        cmocka_unit_test(a_member_that_is_needed_and_unreadable_fails_the_file),
        cmocka_unit_test(a_damaged_archive_is_refused),
        cmocka_unit_test(a_header_is_checked_against_the_file),
        cmocka_unit_test(any_other_global_is_refused_by_its_name),
        cmocka_unit_test(a_pickle_without_bounds_is_refused),
        cmocka_unit_test(a_pickle_that_cannot_be_read_says_why),
        cmocka_unit_test(a_file_that_is_cut_anywhere_is_refused),
        cmocka_unit_test(other_archives_and_texts_are_not_taken_for_arrays),
    };
    return cmocka_run_group_tests(tests, write_files, leave_scratch_folder);
}
