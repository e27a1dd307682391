#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "io/common/tokenizer.h"
#include "io/import.h"

#define SQUARE "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"

/* Two squares that meet along X, the second rising by `y` over a depth of `z`. */
#define HINGE(y, z) "v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nv 0 " y " -" z "\nv 1 " y " -" z "\n"

static void keep_warning(void *context, const char *line)
{
    pt_buffer_printf(context, "%s\n", line);
}

/* From a block of the exact size, so that a sanitizer sees a read past its end. */
static pt_status load_bytes(const char *path, const char *text, size_t size, const pt_document **document,
                            pt_error *error)
{
    uint8_t *bytes = malloc(size + !size);
    memcpy(bytes, text, size);
    const pt_status status =
        pt_load_source(&(pt_source){path, bytes, size, &(pt_load_options){0}}, document, error);
    free(bytes);
    return status;
}

static const pt_document *load(const char *text)
{
    const pt_document *document = NULL;
    pt_error error;
    assert_ok(load_bytes("model.txt", text, strlen(text), &document, &error));
    return document;
}

static void assert_refused(const char *text, const char *message)
{
    const pt_document *document = NULL;
    pt_error error;
    assert_int_equal(load_bytes("a.OBJ", text, strlen(text), &document, &error), PT_BAD_INPUT);
    assert_contains(error.message, message);
}

static const pt_surface *surface_of(const pt_document *document, int mesh)
{
    return document->objects[0].bindings[mesh].mesh->surfaces;
}

static pt_vec3 triple(const float *values, int vertex)
{
    return (pt_vec3){values[3 * vertex], values[3 * vertex + 1], values[3 * vertex + 2]};
}

static pt_vec3 area_vector(const pt_surface *surface, int triangle)
{
    const int *corners = surface->indices + 3 * triangle;
    const pt_vec3 a = triple(surface->positions, corners[0]);
    return pt_vec3_scale(pt_vec3_cross(pt_vec3_sub(triple(surface->positions, corners[1]), a),
                                       pt_vec3_sub(triple(surface->positions, corners[2]), a)),
                         0.5F);
}

PROPERTY_TEST(numbers_agree_with_the_c_library)
{
    rng rng = {1};
    for (int i = 0; i < 20000; i++) {
        char text[80];
        const double value = ldexp(rng_between(&rng, -1, 1), rng_below(&rng, 250) - 125);
        snprintf(text, sizeof text, i % 3 == 0 ? "%.9g" : i % 3 == 1 ? "%+.25E" : "%f", value);
        pt_error error;
        pt_tokenizer tokens = pt_tokenizer_open((const uint8_t *)text, strlen(text), NULL, &error);
        float number = 0;
        assert_int_equal(pt_tokenizer_floats(&tokens, &number, 1, 1), 1);
        assert_true(number == strtof(text, NULL));
    }
}

TEST(every_way_of_saving_and_of_writing_a_face_gives_the_same_square)
{
    static const char *const files[] = {
        SQUARE "f 1 2 3 4\n",
        SQUARE "f -4 -3 -2 -1",
        "f 1 2 3 4\n" SQUARE,
        SQUARE "vt 0 0\nvn 0 0 2\nf 1/1 2//1 3/-1/-1 4/1/\n",
        SQUARE "vn nan nan nan\nf 1//1 2//1 3//1 4//1\n",
        SQUARE "f 1/1/1 2/2/2 3/3/3 4/4/4\n",
        "\xef\xbb\xbf# C:\\models\\\r\nmtllib a.mtl\r\n\r\n  V\t0 0 0 1\r\nv 1. .0 +0 # x\rv 1e0 \\ \r\n "
        "10E-1 0\n"
        "v 0 1 0\nusemtl a\nF 1 2\\\n3 4 \r\n\x1a",
    };
    for (int i = 0; i < PT_COUNT_OF(files); i++) {
        const pt_document *document = load(files[i]);
        const pt_surface *surface = surface_of(document, 0);
        assert_int_equal(pt_armature_joint_count(document->objects[0].armature), 0);
        assert_int_equal(pt_count(surface->positions), 12);
        assert_memory_equal(surface->positions, ((float[]){0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}),
                            12 * sizeof(float));
        assert_memory_equal(surface->indices, ((int[]){0, 1, 2, 0, 2, 3}), 6 * sizeof(int));
        assert_vec3_near(triple(surface->normals, 3), 1e-6, (pt_vec3){0, 0, 1});
        pt_block_release(document);
    }
}

TEST(errors_name_the_line_and_the_cause)
{
    assert_refused("# a\r\n\r\nv 0,5 1 2", "a.OBJ: line 3: \"0,5\" has a decimal comma");
    assert_refused("v 1 \\\n2 1e39", "line 2: \"1e39\" is not a finite number");
    assert_refused("v 1 2 .", "\".\" is not a finite number");
    assert_refused("v 1 2", "needs 3 numbers, and has 2");
    assert_refused(SQUARE "f 1 2 5\n\n", "line 5: the face names vertex 5 of only 4");
    assert_refused(SQUARE "vt 0 0\nf 1/2 2/1 3/1", "texture coordinate 2 of only 1");
    assert_refused(SQUARE "f 0 1 2", "counting from 1");
    assert_refused(SQUARE "f 1 2 -5", "reaches back past the 4");
    assert_refused(SQUARE "f 1 2 99999999999", "not a whole number");
    assert_refused(SQUARE "f 1 2", "a face needs 3 corners");
    assert_refused("hello", "no faces");
    const pt_document *document = NULL;
    pt_error error;
    assert_int_equal(load_bytes("a.obj", "v\0 \0001\0 \0", 8, &document, &error), PT_BAD_INPUT);
    assert_contains(error.message, "UTF-16");
}

TEST(what_is_skipped_is_told_once)
{
    static const char text[] = "# no materials\n" SQUARE "usemtl a\nl 1 2\nl 2 3\nw 1\nw 2\nf 1 2 3\n";
    pt_buffer warnings = {0};
    const pt_load_options options = {.warnings = {keep_warning, &warnings}};
    const pt_document *document = NULL;
    pt_error error;
    assert_ok(
        pt_load_source(&(pt_source){"a", (const uint8_t *)text, strlen(text), &options}, &document, &error));
    assert_string_equal(pt_buffer_text(&warnings),
                        "a: points, lines and curves are not drawn\n"
                        "a: line 9: \"w\" is not an OBJ statement; such lines are skipped\n");
    pt_buffer_release(&warnings);
    pt_block_release(document);
}

PROPERTY_TEST(a_concave_face_is_covered_once)
{
    rng rng = {2};
    for (int round = 0; round < 50; round++) {
        const int count = 4 + round;
        const pt_quat turn = rng_rotation(&rng);
        pt_buffer text = {0};
        float radii[64];
        for (int i = 0; i < count; i++) {
            radii[i] = rng_between(&rng, 0.1F, 1);
            const pt_vec3 flat = {radii[i] * cos(2 * PT_PI * i / count),
                                  radii[i] * sin(2 * PT_PI * i / count), 0};
            const pt_vec3 point = pt_quat_rotate(turn, flat);
            pt_buffer_printf(&text, "v %.9g %.9g %.9g\n", point.x, point.y, point.z);
        }
        double area = 0;
        for (int i = 0; i < count; i++) {
            pt_buffer_printf(&text, "%s %d", i ? "" : "f", i + 1);
            area += radii[i] * radii[(i + 1) % count] * sin(2 * PT_PI / count) / 2;
        }
        const pt_document *document = load(pt_buffer_text(&text));
        for (int i = 0; i < count - 2; i++) {
            area -= pt_vec3_length(area_vector(surface_of(document, 0), i));
        }
        assert_near(area, 0, 1e-5);
        pt_block_release(document);
        pt_buffer_release(&text);
    }
}

TEST(objects_and_groups_are_named_meshes_and_a_group_may_be_taken_up_again)
{
    const pt_document *document =
        load(SQUARE "f 1 2 3\no Caf\xc3\xa9 table\ng leg\nf 4 2 3\ng default\nf 1 2 3\n"
                    "g leg\nf 2 3 4\ng empty\no chair\ng leg\nf 1 2 3\n");
    static const char *const names[] = {"mesh", "leg", "Caf\xc3\xa9 table", "leg.001"};
    assert_int_equal(pt_count(document->objects[0].bindings), 4);
    for (int i = 0; i < 4; i++) {
        assert_string_equal(document->objects[0].bindings[i].mesh->name, names[i]);
    }
    assert_memory_equal(surface_of(document, 1)->positions, ((float[]){1, 0, 0, 1, 1, 0, 0, 1, 0}),
                        9 * sizeof(float));
    assert_int_equal(pt_surface_triangle_count(surface_of(document, 1)), 2);
    pt_block_release(document);
}

TEST(normals_are_smooth_within_a_group_or_else_below_the_crease_angle)
{
    static const struct {
        const char *text;
        int vertices;
        pt_vec3 normal;
    } cases[] = {
        {HINGE("1", "1") "f 4 3 2 1\nf 1 2 6 5", 6, {0, 0.92388F, 0.38268F}},
        {HINGE("1", "1") "f 4 3 2 1\ng other\nf 1 2 6 5", 4, {0, 0.92388F, 0.38268F}},
        {HINGE("1", "0") "f 4 3 2 1\nf 1 2 6 5", 8, {0, 1, 0}},
        {HINGE("1", "0") "s 1\nf 4 3 2 1\nf 1 2 6 5", 6, {0, 0.70711F, 0.70711F}},
        {HINGE("1", "1") "s 1\nf 4 3 2 1\ns 2\nf 1 2 6 5", 8, {0, 1, 0}},
        {HINGE("1", "1") "s off\nf 4 3 2 1\nf 1 2 6 5", 8, {0, 1, 0}},
    };
    for (int i = 0; i < PT_COUNT_OF(cases); i++) {
        const pt_document *document = load(cases[i].text);
        assert_int_equal(pt_surface_vertex_count(surface_of(document, 0)), cases[i].vertices);
        assert_vec3_near(triple(surface_of(document, 0)->normals, 0), 1e-4, cases[i].normal);
        pt_block_release(document);
    }
}

TEST(colours_become_linear_and_texture_coordinates_run_down)
{
    const pt_document *document = load("v 0 0 0\nv 1 0 0 255 127.5 0\nv 0 1 0\nvt .25 .125\nf 1/1 2/1 3/1");
    const pt_surface *surface = surface_of(document, 0);
    assert_vec3_near(triple(surface->colours, 0), 0, (pt_vec3){1, 1, 1});
    assert_vec3_near(triple(surface->colours + 4, 0), 1e-3, (pt_vec3){1, 0.214F, 0});
    assert_vec3_near(triple(surface->colours + 8, 0), 0, (pt_vec3){1, 1, 1});
    assert_memory_equal(surface->uvs[0], ((float[]){0.25F, 0.875F}), 2 * sizeof(float));
    pt_block_release(document);
}

PROPERTY_TEST(a_damaged_file_is_refused_or_gives_a_sound_mesh)
{
    static const char whole[] =
        "o a\n" SQUARE "v .2 .5 3e38 1 0 1\nvt 0 1\nvn 0 1 0\ns 1\nf 1/1/1 2 -3//1 \\\n5 4\ng b\nf 1 1 2\n";
    static const char letters[] = "0159-./\\ \n#efv";
    rng rng = {3};
    for (int round = 0; round < 3000; round++) {
        char text[sizeof whole];
        memcpy(text, whole, sizeof whole);
        text[rng_below(&rng, sizeof whole)] = letters[rng_below(&rng, sizeof letters)];
        const size_t size = round % 4 ? sizeof whole - 1 : (size_t)rng_below(&rng, sizeof whole);
        const pt_document *document = NULL;
        pt_error error;
        const pt_status status = load_bytes("a.obj", text, size, &document, &error);
        assert_true(status == PT_OK || status == PT_BAD_INPUT);
        const pt_surface *surface = document ? surface_of(document, 0) : &(pt_surface){0};
        for (int i = 0; i < pt_count(surface->indices); i++) {
            assert_in_range(surface->indices[i], 0, pt_surface_vertex_count(surface) - 1);
            assert_near(pt_vec3_length(triple(surface->normals, surface->indices[i])), 1, 1e-5);
        }
        pt_block_release(document);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_agree_with_the_c_library),
        cmocka_unit_test(every_way_of_saving_and_of_writing_a_face_gives_the_same_square),
        cmocka_unit_test(errors_name_the_line_and_the_cause),
        cmocka_unit_test(what_is_skipped_is_told_once),
        cmocka_unit_test(a_concave_face_is_covered_once),
        cmocka_unit_test(objects_and_groups_are_named_meshes_and_a_group_may_be_taken_up_again),
        cmocka_unit_test(normals_are_smooth_within_a_group_or_else_below_the_crease_angle),
        cmocka_unit_test(colours_become_linear_and_texture_coordinates_run_down),
        cmocka_unit_test(a_damaged_file_is_refused_or_gives_a_sound_mesh),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
