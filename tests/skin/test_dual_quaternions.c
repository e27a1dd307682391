#include "support/test.h"

#include "skin/skinning.h"
#include "support/packing.h"

enum { GROUPS = 24, VERTICES = 300 };

/* Each matrix is built from its parts, so that the plain version has nothing to decompose. */
typedef struct rig {
    pt_affine palette[1 + GROUPS];
    pt_quat rotations[1 + GROUPS];
    pt_affine stretches[1 + GROUPS]; /* symmetric */
} rig;

static const float morph_weight = 0.4F;

static float *random_floats(rng *rng, int count)
{
    float *values = pt_block_create(&pt_floats_type, count);
    for (int i = 0; i < count; i++) {
        values[i] = rng_between(rng, -1, 1);
    }
    return values;
}

static pt_surface *random_surface(rng *rng, int vertex_count, int max_influences)
{
    pt_surface *surface = pt_block_create(&pt_surfaces_type, 1);
    surface->positions = random_floats(rng, 3 * vertex_count);
    surface->normals = random_floats(rng, 3 * vertex_count);
    pt_morph *morphs = pt_block_create(&pt_morphs_type, 1);
    morphs[0] = (pt_morph){.positions = random_floats(rng, 3 * vertex_count),
                           .normals = random_floats(rng, 3 * vertex_count)};
    surface->morphs = morphs;
    int *indices = pt_block_create(&pt_ints_type, 3 * vertex_count);
    for (int i = 0; i < pt_count(indices); i++) {
        indices[i] = i % vertex_count;
    }
    surface->indices = indices;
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
    return surface;
}

static pt_affine affine_of(pt_vec3 translation, pt_quat rotation, pt_vec3 scale)
{
    return pt_affine_from_transform(&(pt_transform){translation, rotation, scale});
}

static void set_joint(rng *rng, rig *rig, int entry, pt_vec3 scale)
{
    const pt_vec3 zero = {0};
    const pt_vec3 one = {1, 1, 1};
    const pt_quat axes = rng_rotation(rng);
    const pt_affine into = affine_of(zero, pt_quat_inverse(axes), one);
    const pt_affine back = affine_of(zero, axes, scale);
    rig->stretches[entry] = pt_affine_mul(&back, &into);
    rig->rotations[entry] = rng_rotation(rng);
    const pt_affine rigid = affine_of(rng_point(rng, 3), rig->rotations[entry], one);
    rig->palette[entry] = pt_affine_mul(&rigid, &rig->stretches[entry]);
}

/* Rotations are from the whole sphere, so many pairs lie on opposite sides. Scales are 1 +- `spread`. */
static rig random_rig(rng *rng, float spread)
{
    rig rig;
    for (int entry = 0; entry <= GROUPS; entry++) {
        set_joint(rng, &rig, entry, pt_vec3_add((pt_vec3){1, 1, 1}, rng_point(rng, spread)));
    }
    return rig;
}

/* Joints 1 to 5 become zero, a plane, a line, and two kinds of mirror. */
static void add_odd_joints(rng *rng, rig *rig)
{
    static const pt_vec3 scales[] = {{0, 0, 0}, {1, 0, 2}, {0, 0, 1}, {1, -2, 1}, {-1, -1, -1}};
    for (int i = 0; i < 5; i++) {
        set_joint(rng, rig, 1 + i, scales[i]);
    }
}

static pt_skinned_surface prepare(const pt_surface *surface, const pt_affine *palette, pt_arena *arena)
{
    pt_skinned_surface skinned;
    assert_true(
        pt_skinned_surface_init(&skinned, surface, packing_of(surface), palette, &morph_weight, arena));
    return skinned;
}

static pt_skinned_surface skin_lbs(const pt_surface *surface, const pt_affine *palette, pt_arena *arena)
{
    const pt_skinned_surface skinned = prepare(surface, palette, arena);
    pt_skin(&skinned, 1, NULL, pt_isa_best());
    return skinned;
}

static pt_skinned_surface skin_dqs(const pt_surface *surface, const pt_affine *palette, pt_arena *arena)
{
    pt_skinned_surface skinned = prepare(surface, palette, arena);
    assert_true(pt_skinned_surface_use_dqs(&skinned, arena));
    pt_skin(&skinned, 1, NULL, pt_isa_best());
    return skinned;
}

static pt_vec3 position_of(const pt_skinned_surface *skinned, int vertex)
{
    return pt_skinned_position(skinned, skinned->packed->slots[vertex]);
}

static pt_vec3 normal_of(const pt_skinned_surface *skinned, int vertex)
{
    const int slot = skinned->packed->slots[vertex];
    return (pt_vec3){skinned->normals[0][slot], skinned->normals[1][slot], skinned->normals[2][slot]};
}

static pt_vec3 morphed(const float *rest, const float *offsets, int vertex)
{
    const float *v = rest + 3 * vertex;
    const float *offset = offsets + 3 * vertex;
    return pt_vec3_mul_add((pt_vec3){v[0], v[1], v[2]}, (pt_vec3){offset[0], offset[1], offset[2]},
                           morph_weight);
}

typedef struct quad {
    double x, y, z, w;
} quad;

static quad pure(pt_vec3 v)
{
    return (quad){v.x, v.y, v.z, 0};
}

static quad times(quad a, quad b)
{
    return (quad){
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static quad plus(quad a, quad b, double factor)
{
    return (quad){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor, a.w + b.w * factor};
}

static quad conjugate(quad q)
{
    return (quad){-q.x, -q.y, -q.z, q.w};
}

static quad rotated(quad q, quad v)
{
    return times(times(q, v), conjugate(q));
}

static pt_vec3 rounded(quad q)
{
    return (pt_vec3){(float)q.x, (float)q.y, (float)q.z};
}

/* The textbook's sum of unit dual quaternions. The shift that a stretch gives the vertex goes into its
 * joint's translation. The normal is right if the blended transform's transpose takes it back along the one
 * at rest. */
static void check_vertex(const pt_skinned_surface *skinned, const rig *rig, int vertex)
{
    const pt_surface *surface = skinned->surface;
    const pt_vec3 p = morphed(surface->positions, surface->morphs[0].positions, vertex);
    const quad zero = {0};
    quad real = zero;
    quad dual = zero;
    const int first = surface->influence_starts[vertex];
    const int end = surface->influence_starts[vertex + 1];
    for (int i = first; i < end; i++) {
        const int entry = 1 + surface->influences[i].group;
        const pt_quat r = rig->rotations[entry];
        const quad q = {r.x, r.y, r.z, r.w};
        const quad shift = plus(pure(pt_affine_direction(&rig->stretches[entry], p)), pure(p), -1);
        const quad translation = plus(pure(rig->palette[entry].origin), rotated(q, shift), 1);
        const double side = times(real, conjugate(q)).w < 0 ? -1 : 1;
        real = plus(real, q, side * surface->influences[i].weight);
        dual = plus(dual, times(translation, q), side * surface->influences[i].weight / 2);
    }
    const double length = sqrt(times(real, conjugate(real)).w);
    real = plus(zero, real, 1 / length);
    const quad wanted = plus(rotated(real, pure(p)), times(dual, conjugate(real)), 2 / length);
    assert_vec3_near(position_of(skinned, vertex), 2e-5, rounded(wanted));

    const pt_vec3 unrotated = rounded(rotated(conjugate(real), pure(normal_of(skinned, vertex))));
    quad back = zero;
    for (int i = first; i < end; i++) {
        const pt_influence *influence = &surface->influences[i];
        back = plus(back, pure(pt_affine_direction(&rig->stretches[1 + influence->group], unrotated)),
                    influence->weight);
    }
    assert_near(pt_vec3_length(unrotated), 1, 1e-5);
    assert_vec3_near(pt_vec3_normalize(rounded(back)), 2e-5,
                     pt_vec3_normalize(morphed(surface->normals, surface->morphs[0].normals, vertex)));
}

PROPERTY_TEST(any_number_of_influences_matches_a_plain_version_in_double_precision)
{
    static const int sizes[] = {1, 15, 17, VERTICES};
    static const int influence_counts[] = {1, 2, 4, 9, 100};
    rng rng = {1};
    pt_arena arena = {0};
    for (int i = 0; i < 40; i++) {
        const rig rig = random_rig(&rng, i < 20 ? 0 : 0.9F);
        const pt_surface *surface = random_surface(&rng, sizes[i % 4], influence_counts[i / 4 % 5]);
        const pt_skinned_surface skinned = skin_dqs(surface, rig.palette, &arena);
        for (int vertex = 0; vertex < sizes[i % 4]; vertex++) {
            check_vertex(&skinned, &rig, vertex);
        }
        pt_block_release(surface);
    }
    pt_arena_release(&arena);
}

PROPERTY_TEST(a_vertex_with_one_influence_lands_where_lbs_puts_it_under_any_scale)
{
    rng rng = {2};
    pt_arena arena = {0};
    rig rig = random_rig(&rng, 0.9F);
    add_odd_joints(&rng, &rig);
    const pt_surface *surface = random_surface(&rng, VERTICES, 1);
    const pt_skinned_surface dqs = skin_dqs(surface, rig.palette, &arena);
    const pt_skinned_surface lbs = skin_lbs(surface, rig.palette, &arena);
    for (int vertex = 0; vertex < VERTICES; vertex++) {
        assert_true(pt_vec3_equal(position_of(&dqs, vertex), position_of(&lbs, vertex)));
        assert_vec3_near(normal_of(&dqs, vertex), 1e-5, normal_of(&lbs, vertex));
    }
    pt_block_release(surface);
    pt_arena_release(&arena);
}

/* The joint with the most weight decides whether a surface is mirrored, so some surfaces are drawn again. */
static const pt_surface *random_unmirrored_surface(rng *rng, const rig *rig, pt_arena *arena)
{
    const pt_surface *surface = random_surface(rng, VERTICES, 4);
    while (prepare(surface, rig->palette, arena).mirrored) {
        pt_block_release(surface);
        surface = random_surface(rng, VERTICES, 4);
    }
    return surface;
}

PROPERTY_TEST(only_vertices_of_a_flat_joint_or_between_a_mirrored_and_a_plain_one_blend_linearly)
{
    rng rng = {3};
    pt_arena arena = {0};
    rig rig = random_rig(&rng, 0.5F);
    add_odd_joints(&rng, &rig);
    const pt_surface *surface = random_unmirrored_surface(&rng, &rig, &arena);
    const pt_skinned_surface dqs = skin_dqs(surface, rig.palette, &arena);
    const pt_skinned_surface lbs = skin_lbs(surface, rig.palette, &arena);
    for (int vertex = 0; vertex < VERTICES; vertex++) {
        const int lowest = surface->influences[surface->influence_starts[vertex]].group;
        const int highest = surface->influences[surface->influence_starts[vertex + 1] - 1].group;
        if (lowest >= 5) {
            check_vertex(&dqs, &rig, vertex);
        } else if (lowest < 3 || highest >= 5) {
            assert_true(pt_vec3_equal(position_of(&dqs, vertex), position_of(&lbs, vertex)));
            assert_true(pt_vec3_equal(normal_of(&dqs, vertex), normal_of(&lbs, vertex)));
        }
    }
    pt_block_release(surface);
    pt_arena_release(&arena);
}

PROPERTY_TEST(a_parent_that_moves_turns_mirrors_or_scales_evenly_carries_the_result_along)
{
    static const pt_vec3 scales[] = {
        {1, 1, 1}, {-1, 1, 1}, {2, -2, 2}, {1e-4F, 1e-4F, 1e-4F}, {500, 500, 500}};
    rng rng = {4};
    pt_arena arena = {0};
    const rig rig = random_rig(&rng, 0.7F);
    const pt_surface *surface = random_surface(&rng, VERTICES, 5);
    const pt_skinned_surface before = skin_dqs(surface, rig.palette, &arena);
    for (int i = 0; i < 20; i++) {
        const float size = scales[i % 5].z;
        const pt_vec3 origin = rng_point(&rng, 5 * size);
        const pt_affine parent = affine_of(origin, rng_rotation(&rng), scales[i % 5]);
        pt_affine palette[1 + GROUPS];
        for (int entry = 0; entry <= GROUPS; entry++) {
            palette[entry] = pt_affine_mul(&parent, &rig.palette[entry]);
        }
        const pt_skinned_surface after = skin_dqs(surface, palette, &arena);
        for (int vertex = 0; vertex < VERTICES; vertex++) {
            const pt_vec3 normal = pt_affine_direction(&parent, normal_of(&before, vertex));
            assert_vec3_near(position_of(&after, vertex), 2e-5 * size,
                             pt_affine_point(&parent, position_of(&before, vertex)));
            assert_vec3_near(normal_of(&after, vertex), 2e-5, pt_vec3_normalize(normal));
        }
    }
    pt_block_release(surface);
    pt_arena_release(&arena);
}

enum { RINGS = 11, SIDES = 12 };

/* Of radius 1 around Y, with no normals. Its weight passes evenly from group 0 to group 1. */
static const pt_surface *make_tube(void)
{
    pt_surface *surface = pt_block_create(&pt_surfaces_type, 1);
    float *positions = pt_block_create(&pt_floats_type, 3 * RINGS * SIDES);
    int *indices = pt_block_create(&pt_ints_type, RINGS * SIDES);
    int *starts = pt_block_create(&pt_ints_type, RINGS * SIDES + 1);
    pt_influence *influences = pt_block_create(&pt_influences_type, 2 * RINGS * SIDES);
    for (int vertex = 0; vertex < RINGS * SIDES; vertex++) {
        const int ring = vertex / SIDES;
        const float factor = (float)ring / (RINGS - 1);
        positions[3 * vertex] = (float)cos(2 * M_PI * vertex / SIDES);
        positions[3 * vertex + 1] = factor;
        positions[3 * vertex + 2] = (float)sin(2 * M_PI * vertex / SIDES);
        indices[vertex] = vertex;
        pt_influence *row = influences + starts[vertex];
        row[0] = (pt_influence){0, 1 - factor};
        row[1] = (pt_influence){1, factor};
        starts[vertex + 1] = starts[vertex] + pt_influences_normalize(row, 2);
    }
    surface->positions = positions;
    surface->indices = indices;
    surface->influence_starts = starts;
    surface->influences = influences;
    return surface;
}

static pt_affine twisted(double degrees)
{
    return affine_of((pt_vec3){0}, pt_quat_from_axis_angle(pt_vec3_axis(1), degrees * M_PI / 180),
                     (pt_vec3){1, 1, 1});
}

/* Starting the twist all around the circle meets every pairing of q and -q. */
TEST(a_tube_twisted_by_170_degrees_keeps_its_radius_under_dqs_and_collapses_under_lbs)
{
    pt_arena arena = {0};
    const pt_surface *tube = make_tube();
    for (int start = 0; start < 360; start += 15) {
        const pt_affine palette[] = {PT_AFFINE_IDENTITY, twisted(start), twisted(start + 170)};
        const pt_skinned_surface dqs = skin_dqs(tube, palette, &arena);
        const pt_skinned_surface lbs = skin_lbs(tube, palette, &arena);
        for (int vertex = 0; vertex < RINGS * SIDES; vertex++) {
            const pt_vec3 position = position_of(&dqs, vertex);
            assert_near(hypotf(position.x, position.z), 1, 1e-5);
            assert_near(position.y, tube->positions[3 * vertex + 1], 1e-5);
        }
        const int middle = RINGS / 2 * SIDES;
        const pt_affine halfway = twisted(start + 85);
        assert_vec3_near(position_of(&dqs, middle), 1e-5, pt_affine_point(&halfway, (pt_vec3){1, 0.5F, 0}));
        const pt_vec3 collapsed = position_of(&lbs, middle);
        assert_near(hypotf(collapsed.x, collapsed.z), cos(85 * M_PI / 180), 1e-5);
    }
    pt_block_release(tube);
    pt_arena_release(&arena);
}

PROPERTY_TEST(a_surface_reads_only_the_joints_that_it_uses)
{
    rng rng = {5};
    pt_surface *surface = random_surface(&rng, 2, 1);
    pt_influence *influences = pt_block_create(&pt_influences_type, 2);
    influences[0] = (pt_influence){7, 1};
    influences[1] = (pt_influence){5000, 1};
    pt_block_release(surface->influences);
    surface->influences = influences;
    const int wanted[] = {8, 5001};
    assert_int_equal(pt_count(packing_of(surface)->used_entries), 2);
    assert_memory_equal(packing_of(surface)->used_entries, wanted, sizeof wanted);
    pt_block_release(surface);
}

PROPERTY_TEST(every_instruction_set_and_thread_count_gives_the_same_bits)
{
    enum { COUNT = 20001 };
    rng rng = {6};
    pt_arena arena = {0};
    rig rig = random_rig(&rng, 0.7F);
    add_odd_joints(&rng, &rig);
    const pt_surface *surface = random_surface(&rng, COUNT, 6);
    const pt_skinned_surface wanted[] = {skin_lbs(surface, rig.palette, &arena),
                                         skin_dqs(surface, rig.palette, &arena)};
    for (int round = 0; round < 3 * PT_ISA_COUNT; round++) {
        const pt_isa isa = pt_isa_usable(round / 3) ? round / 3 : PT_ISA_BASELINE;
        pt_skinned_surface got[] = {prepare(surface, rig.palette, &arena),
                                    prepare(surface, rig.palette, &arena)};
        assert_true(pt_skinned_surface_use_dqs(&got[1], &arena));
        pt_thread_pool *pool = pt_thread_pool_create(1 << round % 3);
        pt_skin(got, 2, pool, isa);
        pt_thread_pool_destroy(pool);
        for (int i = 0; i < 2; i++) {
            for (int axis = 0; axis < 3; axis++) {
                assert_memory_equal(got[i].positions[axis], wanted[i].positions[axis], COUNT * sizeof(float));
                assert_memory_equal(got[i].normals[axis], wanted[i].normals[axis], COUNT * sizeof(float));
            }
        }
    }
    pt_block_release(surface);
    pt_arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_influences_matches_a_plain_version_in_double_precision),
        cmocka_unit_test(a_vertex_with_one_influence_lands_where_lbs_puts_it_under_any_scale),
        cmocka_unit_test(only_vertices_of_a_flat_joint_or_between_a_mirrored_and_a_plain_one_blend_linearly),
        cmocka_unit_test(a_parent_that_moves_turns_mirrors_or_scales_evenly_carries_the_result_along),
        cmocka_unit_test(a_tube_twisted_by_170_degrees_keeps_its_radius_under_dqs_and_collapses_under_lbs),
        cmocka_unit_test(a_surface_reads_only_the_joints_that_it_uses),
        cmocka_unit_test(every_instruction_set_and_thread_count_gives_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
