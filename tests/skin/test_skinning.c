#include "support/test.h"

#include "skin/skinning.h"
#include "support/packing.h"

enum { GROUPS = 40, TARGETS = 3 };

typedef struct rig {
    pt_affine palette[1 + GROUPS];
    float morph_weights[TARGETS];
} rig;

static float *random_floats(rng *rng, int count)
{
    float *values = pt_block_create(&pt_floats_type, count);
    for (int i = 0; i < count; i++) {
        values[i] = rng_between(rng, -1, 1);
    }
    return values;
}

static void add_influences(rng *rng, pt_surface *surface, int max_influences)
{
    const int vertex_count = pt_surface_vertex_count(surface);
    int *starts = pt_block_create(&pt_ints_type, vertex_count + 1);
    pt_influence *influences = pt_block_create(&pt_influences_type, vertex_count * max_influences);
    for (int vertex = 0; vertex < vertex_count; vertex++) {
        pt_influence *row = influences + starts[vertex];
        const int count = 1 + rng_below(rng, max_influences);
        for (int i = 0; i < count; i++) {
            row[i].group = rng_below(rng, GROUPS);
            row[i].weight = rng_between(rng, 0.01F, 1);
        }
        starts[vertex + 1] = starts[vertex] + pt_influences_normalize(row, count);
    }
    surface->influence_starts = starts;
    surface->influences = influences;
}

/* Every vertex is used. If `max_influences` is 0, the surface is rigid. */
static const pt_surface *random_surface(rng *rng, int vertex_count, int max_influences)
{
    pt_surface *surface = pt_block_create(&pt_surfaces_type, 1);
    surface->positions = random_floats(rng, 3 * vertex_count);
    surface->normals = random_floats(rng, 3 * vertex_count);
    int *indices = pt_block_create(&pt_ints_type, 3 * vertex_count);
    for (int i = 0; i < pt_count(indices); i++) {
        indices[i] = i % 3 == 2 ? i / 3 : rng_below(rng, vertex_count);
    }
    surface->indices = indices;
    pt_morph *morphs = pt_block_create(&pt_morphs_type, TARGETS);
    morphs[0] = (pt_morph){.positions = random_floats(rng, 3 * vertex_count),
                           .normals = random_floats(rng, 3 * vertex_count)};
    float *one_vertex = pt_block_create(&pt_floats_type, 3 * vertex_count);
    one_vertex[rng_below(rng, 3 * vertex_count)] = 1;
    morphs[2].positions = one_vertex;
    surface->morphs = morphs;
    if (max_influences > 0) {
        add_influences(rng, surface, max_influences);
    }
    return surface;
}

/* The bones differ little enough that no blend of them is close to flat. */
static rig random_rig(rng *rng)
{
    rig rig = {.morph_weights = {0.3F, 1, -2}};
    for (int entry = 0; entry <= GROUPS; entry++) {
        pt_affine *m = &rig.palette[entry];
        m->x = pt_vec3_add(rng_point(rng, 0.3F), (pt_vec3){0, 2, 0});
        m->y = pt_vec3_add(rng_point(rng, 0.3F), (pt_vec3){0, 0, 1});
        m->z = pt_vec3_add(rng_point(rng, 0.3F), (pt_vec3){3, 0, 0});
        m->origin = rng_point(rng, 5);
    }
    return rig;
}

static void add_weighted(double sum[4][3], const pt_affine *m, double weight)
{
    const pt_vec3 columns[] = {m->x, m->y, m->z, m->origin};
    for (int i = 0; i < 4; i++) {
        sum[i][0] += weight * columns[i].x;
        sum[i][1] += weight * columns[i].y;
        sum[i][2] += weight * columns[i].z;
    }
}

static void blend_plainly(const pt_skinned_surface *skinned, int vertex, double matrix[4][3])
{
    const pt_surface *surface = skinned->surface;
    if (!surface->influences) {
        add_weighted(matrix, &skinned->palette[0], 1);
        return;
    }
    for (int i = surface->influence_starts[vertex]; i < surface->influence_starts[vertex + 1]; i++) {
        add_weighted(matrix, &skinned->palette[1 + surface->influences[i].group],
                     surface->influences[i].weight);
    }
}

static void morph_plainly(const pt_skinned_surface *skinned, int vertex, double position[3], double normal[3])
{
    const pt_surface *surface = skinned->surface;
    for (int axis = 0; axis < 3; axis++) {
        const int at = 3 * vertex + axis;
        position[axis] = surface->positions[at];
        normal[axis] = surface->normals[at];
        for (int target = 0; target < TARGETS; target++) {
            const pt_morph *morph = &surface->morphs[target];
            const double weight = skinned->morph_weights[target];
            position[axis] += morph->positions ? weight * morph->positions[at] : 0;
            normal[axis] += morph->normals ? weight * morph->normals[at] : 0;
        }
    }
}

static double length_of(const double v[3])
{
    return sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
}

/* A normal is right if the matrix's transpose takes it back to the direction of the rest normal. */
static void check_vertex(const pt_skinned_surface *skinned, int vertex)
{
    double m[4][3] = {{0}};
    double p[3];
    double n[3];
    blend_plainly(skinned, vertex, m);
    morph_plainly(skinned, vertex, p, n);
    const int slot = skinned->packed->slots[vertex];
    const double got[3] = {skinned->normals[0][slot], skinned->normals[1][slot], skinned->normals[2][slot]};
    double back[3];
    for (int i = 0; i < 3; i++) {
        assert_near(skinned->positions[i][slot], m[0][i] * p[0] + m[1][i] * p[1] + m[2][i] * p[2] + m[3][i],
                    1e-5);
        back[i] = m[i][0] * got[0] + m[i][1] * got[1] + m[i][2] * got[2];
    }
    assert_near(length_of(got), 1, 1e-6);
    for (int i = 0; i < 3; i++) {
        assert_near(back[i] / length_of(back), n[i] / length_of(n), 1e-5);
    }
}

PROPERTY_TEST(any_number_of_influences_matches_a_plain_sum_in_double_precision)
{
    static const int sizes[] = {1, 15, 16, 17, 500};
    static const int influence_counts[] = {0, 1, 4, 9, 100};
    rng rng = {1};
    pt_arena arena = {0};
    for (int i = 0; i < 25; i++) {
        const rig rig = random_rig(&rng);
        const pt_surface *surface = random_surface(&rng, sizes[i % 5], influence_counts[i / 5]);
        pt_skinned_surface skinned;
        assert_true(pt_skinned_surface_init(&skinned, surface, packing_of(surface), rig.palette,
                                            rig.morph_weights, &arena));
        pt_skin(&skinned, 1, NULL, pt_isa_best());
        for (int vertex = 0; vertex < sizes[i % 5]; vertex++) {
            check_vertex(&skinned, vertex);
        }
        for (int k = 0; k < pt_count(surface->indices); k++) {
            assert_int_equal(packing_of(surface)->indices[k],
                             packing_of(surface)->slots[surface->indices[k]]);
        }
        pt_block_release(surface);
    }
    pt_arena_release(&arena);
}

static void assert_same_bits(const pt_skinned_surface *a, const pt_skinned_surface *b)
{
    const size_t size = (size_t)a->packed->vertex_count * sizeof(float);
    for (int axis = 0; axis < 3; axis++) {
        assert_memory_equal(a->positions[axis], b->positions[axis], size);
        assert_memory_equal(a->normals[axis], b->normals[axis], size);
    }
}

PROPERTY_TEST(every_instruction_set_and_thread_count_gives_the_same_bits)
{
    /* Large enough that the pieces of work start and end within surfaces. */
    enum { COUNT = 4 };
    static const int sizes[COUNT] = {5000, 3, 20001, 700};
    rng rng = {2};
    const rig rig = random_rig(&rng);
    pt_arena arena = {0};
    pt_skinned_surface wanted[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const pt_surface *surface = random_surface(&rng, sizes[i], 6);
        assert_true(pt_skinned_surface_init(&wanted[i], surface, packing_of(surface), rig.palette,
                                            rig.morph_weights, &arena));
        pt_skin(&wanted[i], 1, NULL, PT_ISA_BASELINE);
    }
    for (int round = 0; round < 4 * PT_ISA_COUNT; round++) {
        const pt_isa isa = pt_isa_usable(round / 4) ? round / 4 : PT_ISA_BASELINE;
        pt_skinned_surface got[COUNT];
        for (int i = 0; i < COUNT; i++) {
            assert_true(pt_skinned_surface_init(&got[i], wanted[i].surface, packing_of(wanted[i].surface),
                                                rig.palette, rig.morph_weights, &arena));
        }
        pt_thread_pool *pool = pt_thread_pool_create(1 << round % 4);
        pt_skin(got, COUNT, pool, isa);
        pt_thread_pool_destroy(pool);
        for (int i = 0; i < COUNT; i++) {
            assert_same_bits(&got[i], &wanted[i]);
        }
    }
    for (int i = 0; i < COUNT; i++) {
        pt_block_release(wanted[i].surface);
    }
    pt_arena_release(&arena);
}

TEST(tidying_sorts_joins_and_normalises_influences)
{
    pt_influence row[] = {{7, 1}, {3, 2}, {9, 0}, {7, 3}, {1, -5}, {0, 2}};
    const pt_influence wanted[] = {{0, 0.25F}, {3, 0.25F}, {7, 0.5F}};
    assert_int_equal(pt_influences_normalize(row, PT_COUNT_OF(row)), 3);
    assert_memory_equal(row, wanted, sizeof wanted);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_influences_matches_a_plain_sum_in_double_precision),
        cmocka_unit_test(every_instruction_set_and_thread_count_gives_the_same_bits),
        cmocka_unit_test(tidying_sorts_joins_and_normalises_influences),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
