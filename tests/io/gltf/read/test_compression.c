/* Draco and meshopt data, from their makers' own encoders. */
#include <stdio.h>
#include <string.h>

#include "io/common/base64.h"
#include "io/gltf/read/meshopt_version1.h"
#include "support/gltf_file.h"
#include "support/shell.h"

/* The triangle of gltf_add_triangle, as attributes 0 to 3: positions; joints and weights that give vertex 2 a
 * quarter of joint 0 and the rest of joint 1; and bytes of a colour whose red is 51. */
static const char DRACO_TRIANGLE[] =
    "RFJBQ08CAgEAAAABAwEAAQIBBAAJAwAABAIEAAEECQQAAgICBAADAgECAQABAQADA1UVrSoDBHCBMTAAAAAA/z8AAAABAQACAwFA"
    "AQAQAwAAAAABAAAAAAEBAAMDrSpVFQOgeoEBBgAAAAD/DwAAAAEBAQFnWTVVBf+PVQUEIkuPgAAAAAD/AAAAAAAAAAAAAAAAAAAA"
    "AACAPw4AAIA+AAAAAAAAAAAAAAAAAABAPww=";

/* The 260 elements of wanted_word, at level 3. They take two blocks, and every control mode and channel mode.
 */
static const char MESHOPT_WORDS[] =
    "oYWbuqsAAAAAAAECAQECAgEBAgIBAQICAQECAgEBAgIBAQICAQECAgEBAgIBAQICAQECAgEBAgIBAQICAQECAgEBAgIBAQIClaqq"
    "6gAAgIiIioqqqqrq7gQEBEJCQkRCRERERERERGREZGRkZGRmZGZmZmZmZmaGZoaGhoaGiIaIiIiIiIiIqIioqKioqKqoqqqqqqqq"
    "qsqqysrKysrMyszMzMzMzMzszOzs7Ozs7uzu7u7u7u7u/u7+/hAQEBAOEA4QDhAQEA4QEBAQEBBBEARBAgBwDABvcDAAb3DAAG9w"
    "AANvcAAMb3AASkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpK"
    "SkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpK"
    "SkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpK"
    "SkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpKSkpK/v///wAiRGaIqszuEBASEhQUFhYYGBoaHBweHiAgIiIkJCYm"
    "KCgqKiwsLi4wMDIyNDQ2Njg4Ojo8PD4+QEBCQkRERkZISEpKTExOTlBQUlJUVFZWWFhaWlxcXl5gYGJiZGRmZmhoampsbG5ucHBy"
    "cnR0dnZ4eHp6fHx+foCAgoKEhIaGiIiKioyMjo6QkJKSlJSWlpiYmpqcnJ6eoKCioqSkpqaoqKqqrKyurrCwsrK0tLa2uLi6ury8"
    "vr7AwMLCxMTGxsjIysrMzM7O0NDS0tTU1tbY2Nra3Nze3uDg4uLk5Obm6Ojq6uzs7u7w8PLy9PT29vj4+vr8/P7+AAkbCT8JGwk3"
    "GQs5DxkLORcJOwkfCTsJFzkLGQ85Cxk3CRsJPwkbCTcZCzkPGQs5Fwk7CR8JOwkXOQsZDzkLGTcJGwk/CRsJNxkLOQ8ZCzkXCTsJ"
    "Hwk7CRc5CxkPOQsZNwkbCT8JGwk3GQs5DxkLORcJOwkfCTsJFzkLGQ85Cxk3CRsJPwkbCTcZCzkPGQs5Fwk7CR8JOwkXOQsZDzkL"
    "GTcJGwk/CRsJNxkLOQ8ZCzkXCTsJHwk7CRc5CxkPOQsZNwkbCT8JGwk3GQs5DxkLORcJOwkfCTsJFzkLGQ85Cxk3CRsJPwkbCTcZ"
    "CzkPGQs5Fwk7CR8JOwkXOQsZDzkLGQA+TZr2xgrC7o5dKiZpetKeIZK6VpkVHbEugkp5NloN/oGN2kkGNf1RMZ1q5tY67aHhUvrp"
    "plUiDpFCikaJGjJBvs3ldrl1vW7x3apZFgWtHl4SxSkZlWLOrgLK+bYlcn4B8qXJhrV90U7i6mapRW3eYS2FltnVonERPfU5CWWy"
    "wcGyZQk59T0RcaLV2ZaFLWHebUWpZuriTtF9tYbJpfIBfnIltvnKAq7OYpUZKcUSXh6tBRZZqt3xbr11uXblzb5BMhqJRopCkQ4i"
    "Vabp+lLhoe061uZqnTFR/TUGSdqNgf4NWjZ5SoIusR0VmVa6kiGe0nppJipdju7CCsb2mk2v+7qrAgAAABAQEBBKSkpKAAACAgEB"
    "AQE3CRsJPj5NmgAAAAAAAMgAAAAAAAAAgD8AAAAAAAEyAA==";

#define DRACO_PRIMITIVE(view, attributes, ids)                                                       \
    "{'attributes':{" attributes "},'extensions':{'KHR_draco_mesh_compression':{'bufferView':" #view \
    ",'attributes':{" ids "}}}}"
#define DRACO_MESH(primitives) "'meshes':[{'primitives':[" primitives "]}]"
#define ALL_FOUR "'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2,'COLOR_0':3"
#define POSITIONS_OF(view) DRACO_PRIMITIVE(view, "'POSITION':0", "'POSITION':0")

static pt_buffer from_base64(const char *text)
{
    pt_buffer bytes = {0};
    assert_null(pt_base64_decode(text, strlen(text), &bytes));
    return bytes;
}

static void add_base64_view(gltf_file *file, const char *text)
{
    pt_buffer bytes = from_base64(text);
    gltf_add_view(file, 0, bytes.bytes, bytes.size);
    pt_buffer_release(&bytes);
}

static gltf_file draco_triangle(void)
{
#ifndef PT_DRACO_LIBRARY
    skip();
#endif
    gltf_file file = {0};
    add_base64_view(&file, DRACO_TRIANGLE);
    gltf_add_accessor(&file, "'componentType':5126,'type':'VEC3','count':3");
    gltf_add_accessor(&file, "'componentType':5123,'type':'VEC4','count':3");
    gltf_add_accessor(&file, "'componentType':5126,'type':'VEC4','count':3");
    gltf_add_accessor(&file, "'componentType':5121,'type':'VEC4','count':3,'normalized':true");
    return file;
}

TEST(draco_brings_joints_weights_and_colours)
{
    gltf_file file = draco_triangle();
    gltf_load(&file,
              DRACO_MESH(DRACO_PRIMITIVE(
                  0, ALL_FOUR,
                  ALL_FOUR)) ",'skins':[{'joints':[1,2]}],"
                             "'nodes':[{'mesh':0,'skin':0},{'translation':[8,0,0]},{'translation':[0,4,0]}]");
    assert_vec3_near(gltf_position(&file, 0, 0), 2e-3, (pt_vec3){9, 0, 0});
    assert_vec3_near(gltf_position(&file, 0, 1), 2e-3, (pt_vec3){0, 5, 0});
    assert_vec3_near(gltf_position(&file, 0, 2), 2e-3, (pt_vec3){2, 3, 1});
    assert_near(file.posed.surfaces->surface->colours[0], 0.2, 1e-6);
    gltf_release(&file);
}

static void write_grid(const char *path, int side)
{
    FILE *obj = fopen(path, "w");
    for (int i = 0; i < side * side; i++) {
        fprintf(obj, "v %d %d 0\n", i % side, i / side);
    }
    for (int i = 1; i <= side * (side - 1); i++) {
        if (i % side != 0) {
            fprintf(obj, "f %d %d %d\nf %d %d %d\n", i, i + 1, i + side, i + 1, i + side + 1, i + side);
        }
    }
    fclose(obj);
}

static double area_facing_z(const pt_surface *surface)
{
    double area = 0;
    for (const int *at = surface->indices; at < surface->indices + pt_count(surface->indices); at += 3) {
        const pt_vec3 first = pt_surface_position(surface, at[0]);
        area += pt_vec3_cross(pt_vec3_sub(pt_surface_position(surface, at[1]), first),
                              pt_vec3_sub(pt_surface_position(surface, at[2]), first))
                    .z /
                2;
    }
    return area;
}

TEST(draco_has_no_limit_at_65536_vertices_and_primitives_may_share_an_accessor)
{
    enum { SIDE = 300 };
    gltf_file file = draco_triangle();
    write_grid("grid.obj", SIDE);
    shell_ok("draco_encoder -i grid.obj -o grid.drc -qp 16");
    pt_buffer grid = read_file("grid.drc");
    gltf_add_view(&file, 0, grid.bytes, grid.size);
    gltf_load(&file, GLTF_NODE "," DRACO_MESH(POSITIONS_OF(0) "," POSITIONS_OF(1)));
    const pt_surface *surfaces = file.document->objects->bindings->mesh->surfaces;
    assert_int_equal(pt_surface_vertex_count(&surfaces[0]), 3);
    assert_int_equal(pt_surface_vertex_count(&surfaces[1]), SIDE * SIDE);
    assert_int_equal(pt_surface_triangle_count(&surfaces[1]), 2 * (SIDE - 1) * (SIDE - 1));
    assert_near(area_facing_z(&surfaces[1]), (SIDE - 1) * (SIDE - 1), 1);
    pt_buffer_release(&grid);
    gltf_release(&file);
}

TEST(bad_draco_data_is_named)
{
    gltf_file file = draco_triangle();
    assert_contains(
        gltf_refusal(&file, GLTF_NODE "," DRACO_MESH(DRACO_PRIMITIVE(0, "'POSITION':0", "'POSITION':9"))),
        "its Draco data has no POSITION");
    assert_contains(
        gltf_refusal(&file, GLTF_NODE "," DRACO_MESH(DRACO_PRIMITIVE(0, "'POSITION':0", "'POSITION':2"))),
        "accessors[0]: its type is not that of its Draco data");
    pt_buffer bytes = from_base64(DRACO_TRIANGLE);
    gltf_add_view(&file, 0, bytes.bytes, bytes.size / 2);
    assert_contains(gltf_refusal(&file, GLTF_NODE "," DRACO_MESH(POSITIONS_OF(1))),
                    "meshes[0].primitives[0]: its Draco data is damaged");
    file.binary.bytes[strlen("DRACO")] = 9;
    gltf_assemble_glb(&file, GLTF_NODE "," DRACO_MESH(POSITIONS_OF(0)));
    assert_int_equal(gltf_read(&file, file.bytes.bytes, file.bytes.size), PT_UNSUPPORTED);
    assert_contains(file.error.message, "its Draco data is of a version that");
    pt_buffer_release(&bytes);
    gltf_release(&file);
}

enum { ELEMENTS = 260, WORDS = 4 };

static uint32_t wanted_word(uint32_t i, int word)
{
    const uint32_t words[WORDS] = {i >> 3 | (i * i >> 6 & 255) << 8 | (i % 50 == 0 ? 200 : 0) << 16,
                                   (i * 37 & 65535) | i * i >> 2 << 16, 0x3f800000 ^ (i * 73 & 63) << 13,
                                   i * i * i * 31 & 255};
    return words[word];
}

TEST(a_meshopt_stream_of_version_1_decodes_exactly_and_only_at_its_own_length)
{
    pt_buffer stream = from_base64(MESHOPT_WORDS);
    uint32_t words[ELEMENTS][WORDS];
    assert_int_equal(pt_meshopt_decode_attributes(words, ELEMENTS, sizeof *words, stream.bytes, stream.size),
                     0);
    for (int i = 0; i < ELEMENTS * WORDS; i++) {
        assert_int_equal(words[i / WORDS][i % WORDS], wanted_word(i / WORDS, i % WORDS));
    }
    for (size_t size = 0; size < stream.size; size++) {
        assert_int_not_equal(pt_meshopt_decode_attributes(words, ELEMENTS, sizeof *words, stream.bytes, size),
                             0);
    }
    pt_buffer_release(&stream);
}

/* A triangle with three colours in a compressed view. */
static pt_status read_colours(gltf_file *file, const char *base64, int stride)
{
    pt_buffer stream = from_base64(base64);
    gltf_add_triangle(file);
    pt_buffer_printf(
        &file->views,
        ",{'buffer':1,'byteLength':%d,'extensions':{'KHR_meshopt_compression':{'buffer':0,"
        "'byteOffset':%zu,'byteLength':%zu,'byteStride':%d,'count':3,'mode':'ATTRIBUTES','filter':'COLOR'}}}",
        3 * stride, file->binary.size, stream.size, stride);
    pt_buffer_append(&file->binary, stream.bytes, stream.size);
    pt_buffer_release(&stream);
    pt_buffer_printf(&file->accessors,
                     ",{'bufferView':1,'componentType':%d,'type':'VEC4','count':3,'normalized':true}",
                     stride == 4 ? GLTF_U8 : GLTF_U16);
    gltf_assemble_glb(file,
                      GLTF_NODE ",'extensionsRequired':['KHR_meshopt_compression'],"
                                "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'COLOR_0':1}}]}]");
    return gltf_read(file, file->bytes.bytes, file->bytes.size);
}

/* The wanted values are those of meshoptimizer's own decoder. */
TEST(the_meshopt_colour_filter_works_at_both_depths)
{
    static const char *const streams[] = {
        "of8ALAAAbxoAHjIAHR8AAAAAAAAAAAAAAAAAAAAAAAAAEB/xPwA=",
        "of//AM0AAAoAAMlmABsGAAHMAAgMAAIAAAUHAAAAAAAAAAAAAAAAAAAABP8HAfz/DwAA"};
    static const int wanted[2][12] = {{251, 4, 0, 255, 53, 154, 255, 130, 4, 255, 101, 0},
                                      {65519, 16, 0, 65535, 13107, 39321, 65535, 32776, 0, 65535, 26214, 0}};
    for (int deep = 0; deep < 2; deep++) {
        gltf_file file = {0};
        assert_int_equal(read_colours(&file, streams[deep], deep ? 8 : 4), PT_OK);
        const float *colours = file.document->objects->bindings->mesh->surfaces->colours;
        for (int i = 0; i < 12; i++) {
            assert_near(colours[i] * (deep ? 65535 : 255), wanted[deep][i], 0.01);
        }
        gltf_release(&file);
    }
}

TEST(a_later_meshopt_version_is_not_called_damage)
{
    gltf_file file = {0};
    assert_int_equal(read_colours(&file, "ogAA", 4), PT_BAD_INPUT);
    assert_contains(file.error.message, "its meshopt data is of version 2; posetty reads 0 and 1");
    gltf_release(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(draco_brings_joints_weights_and_colours),
        cmocka_unit_test(draco_has_no_limit_at_65536_vertices_and_primitives_may_share_an_accessor),
        cmocka_unit_test(bad_draco_data_is_named),
        cmocka_unit_test(a_meshopt_stream_of_version_1_decodes_exactly_and_only_at_its_own_length),
        cmocka_unit_test(the_meshopt_colour_filter_works_at_both_depths),
        cmocka_unit_test(a_later_meshopt_version_is_not_called_damage),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
