/* Blocks, arenas and buffers. Leaks and stray writes show with SANITIZE=1. */
#include "support/test.h"

#include <string.h>

#include "base/arena.h"
#include "base/block.h"
#include "base/buffer.h"
#include "base/hash_table.h"
#include "base/pointer_map.h"

TEST(a_block_is_copied_only_while_it_is_shared)
{
    int *first = pt_block_create(&pt_ints_type, 2);
    first[1] = 7;
    assert_ptr_equal(pt_block_edit(first), first);
    int *second = pt_block_edit(pt_block_retain(first));
    assert_ptr_not_equal(second, first);
    second[1]++;
    assert_true(first[1] == 7 && second[1] == 8);
    assert_ptr_equal(pt_block_edit(first), first);
    pt_block_release(first);
    pt_block_release(second);
}

TEST(links_are_shared_by_a_copy_and_let_go_by_shrinking)
{
    char *text = pt_block_from_text("leaf");
    const void **list = pt_block_create(&pt_links_type, 2);
    list[1] = pt_block_retain(text);
    const void **copy = pt_block_edit(pt_block_retain(list));
    pt_block_release(list);
    assert_ptr_equal(copy[1], text);
    copy = pt_block_resize(copy, &pt_links_type, 1);
    assert_ptr_equal(pt_block_edit(text), text);
    copy = pt_block_resize(copy, &pt_links_type, 2);
    assert_null(copy[1]);
    pt_block_release(copy);
    pt_block_release(text);
}

PROPERTY_TEST(snapshots_of_a_block_never_change)
{
    enum { SNAPSHOTS = 200, LONGEST = 50 };
    static int wanted[SNAPSHOTS][LONGEST];
    const int *snapshots[SNAPSHOTS];
    int plain[LONGEST] = {0};
    int *block = NULL;
    rng rng = {1};
    for (int i = 0; i < 3 * SNAPSHOTS; i++) {
        const int count = 1 + rng_below(&rng, LONGEST - 1);
        const int place = rng_below(&rng, count);
        block = pt_block_resize(block, &pt_ints_type, count);
        memset(plain + count, 0, (LONGEST - count) * sizeof *plain);
        block[place] = i;
        plain[place] = i;
        if (i % 3 == 0) {
            snapshots[i / 3] = pt_block_retain(block);
            memcpy(wanted[i / 3], plain, sizeof plain);
        }
    }
    for (int i = 0; i < SNAPSHOTS; i++) {
        assert_memory_equal(snapshots[i], wanted[i], pt_count(snapshots[i]) * sizeof(int));
        pt_block_release(snapshots[i]);
    }
    pt_block_release(block);
}

static uint8_t *fill_arena(pt_arena *arena)
{
    enum { PIECES = 100 };
    uint8_t *pieces[PIECES];
    for (int i = 0; i < PIECES; i++) {
        pieces[i] = pt_arena_allocate_zeroed(arena, i + 1, 37);
        assert_int_equal((uintptr_t)pieces[i] % 64, 0);
        assert_int_equal(pieces[i][37 * i], 0);
        memset(pieces[i], i, 37 * (i + 1));
    }
    for (int i = 0; i < PIECES; i++) {
        assert_true(pieces[i][0] == i && pieces[i][37 * i + 36] == i);
    }
    pt_arena_reset(arena);
    return pieces[0];
}

TEST(an_arena_gives_separate_aligned_pieces_and_soon_stops_allocating)
{
    pt_arena arena = {0};
    fill_arena(&arena);
    fill_arena(&arena);
    const uint8_t *settled = fill_arena(&arena);
    assert_ptr_equal(fill_arena(&arena), settled);
    pt_arena_release(&arena);
}

TEST(a_buffer_prints_any_length_and_remembers_a_failure)
{
    pt_buffer buffer = {0};
    for (int width = 1; width < 600; width++) {
        pt_buffer_clear(&buffer);
        pt_buffer_printf(&buffer, "%*d", width, 7);
        assert_int_equal(strlen(pt_buffer_text(&buffer)), width);
        assert_int_equal(buffer.bytes[width - 1], '7');
    }
    pt_error error;
    assert_null(pt_buffer_reserve(&buffer, SIZE_MAX));
    pt_buffer_append_text(&buffer, "more");
    assert_int_equal(pt_buffer_check(&buffer, &error), PT_NO_MEMORY);
    pt_buffer_release(&buffer);
}

TEST(a_hash_table_gives_back_every_index_of_a_hash_as_it_grows)
{
    enum { HASHES = 1000, REPEATS = 5 };
    pt_hash_table table = {0};
    pt_hash_search search = pt_hash_table_search(&table, 7);
    assert_false(pt_hash_search_next(&search));
    for (int index = 0; index < HASHES * REPEATS; index++) {
        assert_true(pt_hash_table_add(&table, (uint64_t)(index % HASHES) << 12, index));
    }
    for (int hash = 0; hash < 2 * HASHES; hash++) {
        int repeats_seen = 0;
        for (search = pt_hash_table_search(&table, (uint64_t)hash << 12); pt_hash_search_next(&search);) {
            repeats_seen += search.index % HASHES == hash ? 1 << search.index / HASHES : 0;
        }
        assert_int_equal(repeats_seen, hash < HASHES ? (1 << REPEATS) - 1 : 0);
    }
    pt_hash_table_clear(&table);
    search = pt_hash_table_search(&table, 0);
    assert_false(pt_hash_search_next(&search));
    pt_hash_table_release(&table);
}

TEST(a_pointer_map_keeps_a_number_for_each_address)
{
    static const char keys[500];
    pt_pointer_map map = {0};
    for (int i = 0; i < PT_COUNT_OF(keys); i += 2) {
        *pt_pointer_map_at(&map, &keys[i]) += i;
        *pt_pointer_map_at(&map, &keys[i]) += 1;
    }
    for (int i = 0; i < PT_COUNT_OF(keys); i++) {
        assert_int_equal(pt_pointer_map_get(&map, &keys[i]), i % 2 ? 0 : i + 1);
    }
    pt_pointer_map_release(&map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_block_is_copied_only_while_it_is_shared),
        cmocka_unit_test(links_are_shared_by_a_copy_and_let_go_by_shrinking),
        cmocka_unit_test(snapshots_of_a_block_never_change),
        cmocka_unit_test(an_arena_gives_separate_aligned_pieces_and_soon_stops_allocating),
        cmocka_unit_test(a_buffer_prints_any_length_and_remembers_a_failure),
        cmocka_unit_test(a_hash_table_gives_back_every_index_of_a_hash_as_it_grows),
        cmocka_unit_test(a_pointer_map_keeps_a_number_for_each_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
