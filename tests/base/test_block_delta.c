/* Patches, twins and deltas, against plain copies. */
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

#include "base/binary_diff.h"
#include "base/block_delta.h"
#include "base/block_usage.h"
#include "base/scalar.h"

enum { COUNT = 3000, ROOM = 2 * COUNT };

static int *random_ints(rng *rng, int count)
{
    int *numbers = pt_block_create(&pt_ints_type, count);
    for (int i = 0; i < count; i++) {
        numbers[i] = (int)(rng_bits(rng) >> 4);
    }
    return numbers;
}

/* Returns the patch's size. */
static size_t check_patch(pt_bytes base, pt_bytes target)
{
    pt_buffer patch = {0};
    pt_diff_write(base, target, 0, &patch);
    size_t size = 0;
    assert_true(pt_diff_measure((pt_bytes){patch.bytes, patch.size}, base.size, &size));
    assert_int_equal(size, target.size);
    uint8_t *made = malloc(size + 1);
    pt_diff_apply((pt_bytes){patch.bytes, patch.size}, base.start, made);
    assert_memory_equal(made, target.start, size);
    free(made);
    size = patch.size;
    pt_buffer_release(&patch);
    return size;
}

PROPERTY_TEST(a_patch_grows_with_the_edits_and_not_with_the_array)
{
    rng rng = {1};
    for (int round = 0; round < 200; round++) {
        const int *base = random_ints(&rng, COUNT);
        int target[ROOM];
        int count = COUNT;
        memcpy(target, base, COUNT * sizeof *base);
        const int edits = rng_below(&rng, 8);
        for (int edit = 0; edit < edits; edit++) {
            const int at = rng_below(&rng, count - 8);
            const int removed = rng_below(&rng, 5);
            const int added = rng_below(&rng, 5);
            memmove(target + at + added, target + at + removed,
                    (size_t)(count - at - removed) * sizeof *target);
            memset(target + at, edit, (size_t)added * sizeof *target);
            count += added - removed;
        }
        const pt_bytes from = pt_bytes_of_block(base);
        const size_t size = check_patch(from, (pt_bytes){(uint8_t *)target, (size_t)count * sizeof *target});
        assert_true(size <= 32 + 120 * (size_t)edits);
        check_patch((pt_bytes){from.start, (size_t)rng_below(&rng, 200)},
                    (pt_bytes){(uint8_t *)target + round % 3, (size_t)rng_below(&rng, 200)});
        pt_block_release(base);
    }
}

TEST(a_table_of_offsets_that_shifts_has_a_small_patch)
{
    int starts[2][COUNT];
    for (int i = 0; i < COUNT; i++) {
        starts[0][i] = i * i;
        starts[1][i] = i * i + (i > 1000) - 3 * (i > 2000);
    }
    assert_true(check_patch((pt_bytes){(uint8_t *)starts[0], sizeof starts[0]},
                            (pt_bytes){(uint8_t *)starts[1], sizeof starts[1]}) < 100);
}

TEST(a_patch_that_reaches_outside_is_refused)
{
    const uint32_t patches[][4] = {{1, 0, 0, 0}, {0, 97, 4, 0}, {0, UINT32_MAX, 2, 0}, {0, 0, 3, 1}};
    size_t size = 0;
    for (int i = 0; i < PT_COUNT_OF(patches); i++) {
        assert_false(pt_diff_measure((pt_bytes){(const uint8_t *)patches[i], sizeof *patches}, 100, &size));
    }
    assert_true(pt_diff_measure((pt_bytes){(const uint8_t *)patches[1], sizeof *patches}, 101, &size));
    assert_false(pt_diff_measure((pt_bytes){(const uint8_t *)patches[1], 15}, 101, &size));
}

PROPERTY_TEST(editing_tails_never_changes_a_block_that_is_held)
{
    enum { HOLDERS = 3 };
    rng rng = {2};
    const int *held[HOLDERS] = {0};
    static int wanted[HOLDERS][ROOM];
    for (int step = 0; step < 20000; step++) {
        const int own = rng_below(&rng, HOLDERS);
        const int other = (own + 1 + rng_below(&rng, HOLDERS - 1)) % HOLDERS;
        if (rng_below(&rng, 2)) {
            pt_block_release(held[own]);
            held[own] = pt_block_retain(held[other]);
            memcpy(wanted[own], wanted[other], sizeof wanted[own]);
        }
        const int count = 200 + rng_below(&rng, 40);
        const int first = rng_below(&rng, count);
        int *edited = step % 7 ? pt_block_edit_tail(held[own], &pt_ints_type, count, first)
                               : pt_block_resize(held[own], &pt_ints_type, count);
        edited[first] = wanted[own][first] = step;
        memset(wanted[own] + count, 0, 40 * sizeof(int));
        held[own] = edited;
        for (int i = 0; i < HOLDERS; i++) {
            assert_true(!held[i] || memcmp(held[i], wanted[i], (size_t)pt_count(held[i]) * sizeof(int)) == 0);
        }
    }
    for (int i = 0; i < HOLDERS; i++) {
        pt_block_release(held[i]);
    }
}

/* Edits the last element while the block is shared, as an edit inside a transaction does. */
static const int *edit_last_element(const int *block)
{
    const int *edited = pt_block_edit_tail(pt_block_retain(block), &pt_ints_type, COUNT, COUNT - 1);
    pt_block_release(block);
    return edited;
}

TEST(a_large_block_keeps_no_spare_after_its_first_edits)
{
    const int *block = pt_block_create(&pt_ints_type, COUNT);
    const size_t size = pt_block_memory_size(block);
    block = edit_last_element(edit_last_element(block));
    assert_int_equal(pt_block_memory_size(block), size);
    pt_block_release(block);
}

TEST(appending_to_a_shared_block_takes_turns_between_two_copies)
{
    const int *versions[4] = {edit_last_element(edit_last_element(pt_block_create(&pt_ints_type, COUNT)))};
    for (int i = 1; i < PT_COUNT_OF(versions); i++) {
        versions[i] = pt_block_edit_tail(pt_block_retain(versions[i - 1]), &pt_ints_type, COUNT, COUNT - 1);
        assert_int_equal(pt_block_known_prefix(versions[i], versions[i - 1]), COUNT - 1);
        pt_block_release(versions[i - 1]);
    }
    assert_ptr_equal(versions[3], versions[1]);
    pt_block_release(versions[3]);
}

static size_t size_of(const void *tree)
{
    pt_block_usage census = {0};
    const size_t size = pt_block_usage_count(&census, tree);
    pt_block_usage_release(&census);
    return size;
}

PROPERTY_TEST(a_delta_restores_a_tree_with_what_it_shared)
{
    rng rng = {3};
    const int **old = pt_block_create(&pt_links_type, 4);
    const int **newer = pt_block_create(&pt_links_type, 4);
    old[0] = random_ints(&rng, COUNT);
    old[1] = pt_block_retain(old[0]);
    old[2] = random_ints(&rng, COUNT);
    old[3] = random_ints(&rng, COUNT);
    for (int i = 0; i < 4; i++) {
        int *changed = pt_block_edit(pt_block_retain(old[i]));
        changed[100 * i]++;
        newer[i] = changed;
    }
    assert_in_range(size_of(old), 3 * COUNT * sizeof(int), 3 * COUNT * sizeof(int) + 500);
    const int *kept = pt_block_retain(old[3]);
    const pt_delta *delta = NULL;
    assert_true(pt_delta_create(newer, old, &delta));
    assert_true(size_of(delta) < 1000);
    pt_block_release(old);

    const void *restored = NULL;
    assert_true(pt_delta_apply(delta, newer, &restored));
    const int *const *again = restored;
    assert_ptr_equal(again[0], again[1]);
    assert_ptr_equal(again[3], kept);
    for (int i = 0; i < 4 * COUNT; i++) {
        assert_int_equal(again[i / COUNT][i % COUNT] + (i % COUNT == i / COUNT * 100),
                         newer[i / COUNT][i % COUNT]);
    }
    pt_block_release(restored);
    pt_block_release(delta);
    pt_block_release(kept);
    pt_block_release(newer);
}

TEST(a_weak_reference_ends_with_an_edit)
{
    int *block = pt_block_create(&pt_ints_type, 1);
    const void *const *weak = pt_block_weak(block);
    assert_ptr_equal(*weak, block);
    block = pt_block_edit(block);
    assert_null(*weak);
    pt_block_release(block);
    pt_block_release(weak);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_patch_grows_with_the_edits_and_not_with_the_array),
        cmocka_unit_test(a_table_of_offsets_that_shifts_has_a_small_patch),
        cmocka_unit_test(a_patch_that_reaches_outside_is_refused),
        cmocka_unit_test(editing_tails_never_changes_a_block_that_is_held),
        cmocka_unit_test(a_large_block_keeps_no_spare_after_its_first_edits),
        cmocka_unit_test(appending_to_a_shared_block_takes_turns_between_two_copies),
        cmocka_unit_test(a_delta_restores_a_tree_with_what_it_shared),
        cmocka_unit_test(a_weak_reference_ends_with_an_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
