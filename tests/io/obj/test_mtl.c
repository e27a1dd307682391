#include <stdio.h>
#include <string.h>

#include "image/decode.h"
#include "io/common/image_loader.h"
#include "io/import.h"
#include "support/folder.h"
#include "support/shell.h"

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n"
#define FACE "f 1/1 2/1 3/1\n"

static const folder_path HERE = {"."};
static char warnings[4096];
static const pt_document *document;

static void note_warning(void *context, const char *line)
{
    (void)context;
    snprintf(warnings + strlen(warnings), sizeof warnings - strlen(warnings), "%s\n", line);
}

/* The result lasts until the next call. */
static const pt_surface *open_obj(const char *path, const char *text)
{
    pt_error error;
    folder_write(&HERE, path, text, strlen(text));
    pt_block_release(document);
    document = NULL;
    warnings[0] = 0;
    assert_ok(pt_load(path, &(pt_load_options){.warnings.report = note_warning}, &document, &error));
    return document->objects->bindings->mesh->surfaces;
}

/* The material that these lines describe, for a model in the folder "zip/source". */
static const pt_material *material_of(const char *lines)
{
    char text[1024];
    snprintf(text, sizeof text, "newmtl m\n%s\n", lines);
    folder_write(&HERE, "zip/source/lib.mtl", text, strlen(text));
    return open_obj("zip/source/hero.obj", "mtllib lib.mtl\n" TRIANGLE "usemtl m\n" FACE)->material;
}

static void start_anew(void)
{
    shell_ok("rm -rf zip && mkdir -p zip/source");
}

static void paint(const char *name, const char *colour)
{
    shell_ok("cd zip/source && mkdir -p \"$(dirname './%s')\" && convert -size 8x8 'xc:%s' './%s'", name,
             colour, name);
}

static void assert_pixel(const pt_texture_map *map, pt_rgba wanted)
{
    pt_error error;
    pt_picture picture = {0};
    assert_non_null(map->image);
    const uint8_t *bytes = map->image->bytes;
    assert_ok(pt_image_decode(bytes, (size_t)pt_count(bytes), &picture, &error));
    assert_memory_equal(picture.pixels, &wanted, sizeof wanted);
    pt_picture_release(&picture);
}

TEST(a_texture_is_found_however_its_line_is_written)
{
    static const char *const CASES[][2] = {
        {"01 skin.tga", "map_Kd 01 skin.tga"},
        {"01 skin.tga", "map_Kd -s 1 1 01 skin.tga"},
        {"01 skin.tga", "map_Kd -bm 1 01 skin.tga"},
        {"skin #a.tga", "map_Kd -s 1 1 1 skin #a.tga"},
        {"skin.tga", "map_Kd skin.tga # the skin"},
        {"caf\xc3\xa9.tga", "map_Kd caf\351.tga"},
        {"my skin.bmp", "map_Kd \"my skin.bmp\""},
        {"my skin.bmp", "map_Kd -clamp on \"C:\\My Maps\\my skin.bmp\" # quoted"},
        {"-skin.png", "map_Kd -skin.png"},
        {"a - b.png", "map_Kd a - b.png"},
        {"skin.png", "map_Kd -imfchan l -blendu off -blendv on -cc on -mm 0 1 -t 0 0 0 -texres 512 skin.png"},
        {"skin.png", "map_Kd -type sphere -boost 1e-2 -novel 3 -o -.5 skin.png -bm 0.5"},
        {"hero.fbm/skin.png", "map_Kd skin.png"},
        {"Textures/skin.png", "map_Kd skin.png"},
        {"maps/body/skin.png", "map_Kd D:\\work\\body\\Skin.PNG"},
        {"../textures/skin.png", "map_Kd /home/someone/skin.png"},
    };
    for (int i = 0; i < PT_COUNT_OF(CASES); i++) {
        start_anew();
        paint(CASES[i][0], "red");
        const pt_material *material = material_of(CASES[i][1]);
        assert_string_equal(warnings, "");
        assert_pixel(&material->colour_map, (pt_rgba){255, 0, 0, 255});
    }
}

TEST(a_picture_of_the_same_stem_stands_in_with_a_warning)
{
    static const char *const FILES[] = {"my skin.png", "../textures/my_skin.bmp", "textures/My Skin.tga.png"};
    for (int i = 0; i < PT_COUNT_OF(FILES); i++) {
        start_anew();
        paint(FILES[i], "red");
        assert_pixel(&material_of("map_Kd my skin.tga")->colour_map, (pt_rgba){255, 0, 0, 255});
        assert_contains(warnings, "for the missing texture my skin.tga");
        shell_ok("echo junk >'zip/source/my skin.tga'");
        assert_pixel(&material_of("map_Kd my skin.tga")->colour_map, (pt_rgba){255, 0, 0, 255});
        assert_contains(warnings, "for the unreadable texture");
    }
    paint("../textures/my skin.tga", "blue");
    shell_ok("rm 'zip/source/my skin.tga'");
    assert_pixel(&material_of("map_Kd my skin.tga")->colour_map, (pt_rgba){0, 0, 255, 255});
}

TEST(the_search_stays_below_the_model_and_in_the_textures_next_to_it)
{
    start_anew();
    paint("../photo.png", "red");
    paint("../private/photo.png", "red");
    paint("../textures/other.png", "red");
    static const char *const LINES[] = {"map_Kd photo.png", "map_Kd private/photo.png", "map_Kd ../photo.tga",
                                        "map_Kd ../private/photo.tga", "map_Kd ../textures/../photo.tga"};
    for (int i = 0; i < PT_COUNT_OF(LINES); i++) {
        assert_null(material_of(LINES[i])->colour_map.image);
        assert_contains(warnings, "going on without a texture");
    }
}

TEST(options_place_the_picture)
{
    start_anew();
    paint("a.png", "red");
    const pt_texture_map *map = &material_of("map_Kd -o 0.25 0.5 -s 2 4 1 -clamp on a.png")->colour_map;
    const float wanted[2][3] = {{2, 0, 0.25F}, {0, 4, -3.5F}};
    assert_memory_equal(map->transform, wanted, sizeof wanted);
    assert_int_equal(map->wrap_v, PT_WRAP_CLAMP);
}

TEST(alpha_counts_only_through_map_d)
{
    start_anew();
    paint("a.png", "#00ff0040");
    paint("b.bmp", "#803000");
    assert_int_equal(material_of("d 1\nmap_Kd a.png")->alpha_mode, PT_ALPHA_OPAQUE);
    const pt_material *material = material_of("map_d a.png\nmap_Kd a.png");
    assert_int_equal(material->alpha_mode, PT_ALPHA_BLEND);
    assert_pixel(&material->colour_map, (pt_rgba){0, 255, 0, 0x40});
    assert_pixel(&material_of("map_Kd a.png\nmap_d -imfchan g b.bmp")->colour_map,
                 (pt_rgba){0, 255, 0, 0x30});
    assert_int_equal(material_of("d 0\nmap_Kd a.png\nmap_d gone.png\nnewmtl n")->alpha_mode, PT_ALPHA_OPAQUE);
}

/* The green triangle's centre is the farther, yet its foot is in front. */
TEST(the_opaque_part_of_a_blended_material_hides_what_is_behind_it)
{
    shell_ok("convert -size 16x16 xc:white -fill gray -draw 'rectangle 0,0 7,15' half.png && "
             "printf 'newmtl g\\nKd 0 1 0\\nmap_d half.png\\nnewmtl r\\nKd 1 0 0\\nmap_d half.png' >two.mtl");
    const pt_surface *surfaces = open_obj(
        "two.obj", "v -1 -1 0.5\nv 1 -1 0.5\nv 0 1 -0.6\nv -1 -1 -0.1\nv 1 -1 -0.1\nv 0 1 0.9\nvt 0.75 0.5\n"
                   "usemtl g\nf 1/1 2/1 3/1\nusemtl r\nf 4/1 5/1 6/1\n");
    assert_int_equal(surfaces->material->alpha_mode, PT_ALPHA_BLEND);
    shell_ok("posetty render two.obj --camera 0,0 --style flat --size 40x40 -o two.png");
    pt_picture picture = read_png("two.png");
    assert_true(pt_rgba_equal(picture.pixels[33 * 40 + 20], (pt_rgba){0, 255, 0, 255}));
    assert_true(pt_rgba_equal(picture.pixels[15 * 40 + 20], (pt_rgba){255, 0, 0, 255}));
    pt_picture_release(&picture);
}

TEST(dissolve_outranks_transparency_and_a_bad_line_changes_nothing)
{
    static const struct {
        const char *lines;
        float alpha;
    } CASES[] = {
        {"d 0.25", 0.25F},
        {"Tr 0.25", 0.75F},
        {"d 0.25\nTr 0.25", 0.25F},
        {"Tr 0.5\nd 1", 1},
        {"Tr 1", 1},
        {"d -halo 0.5", 0.5F},
        {"d 1,0", 1},
        {"d 0\nnewmtl n\nd 1\nnewmtl o\nd 0", 1},
        {"d 0\nnewmtl n\nd 0", 1},
        {"d 0\nnewmtl n\nd 1", 0},
        {"d 0\nnewmtl n", 0},
        {"Kd a\nKd b\nKd c\nKd d\nKd e\nKd f\nd 0.5", 0.5F},
    };
    start_anew();
    for (int i = 0; i < PT_COUNT_OF(CASES); i++) {
        assert_near(material_of(CASES[i].lines)->alpha, CASES[i].alpha, 0);
    }
    assert_vec3_near(material_of("Kd 1 0 0\nKd 0,5 0,5 0,5")->colour, 0, (pt_vec3){1, 0, 0});
    assert_contains(warnings, "line 3: \"0,5\" has a decimal comma");
}

TEST(an_emission_map_glows_and_a_bump_map_counts_if_it_holds_normals)
{
    start_anew();
    paint("normals.png", "#8080ff");
    paint("heights.png", "#c0c0c0");
    const pt_material *material = material_of("map_Ke heights.png\nKe 0 0 0\nmap_Bump -bm 0.5 normals.png");
    assert_vec3_near(material->emission, 0, (pt_vec3){1, 1, 1});
    assert_pixel(&material->emission_map, (pt_rgba){0xc0, 0xc0, 0xc0, 255});
    assert_pixel(&material->normal_map, (pt_rgba){0x80, 0x80, 255, 255});
    assert_near(material->normal_scale, 0.5, 0);
    assert_null(material_of("bump heights.png\nmap_Kd .\nmap_d")->normal_map.image);
    assert_string_equal(warnings, "");
}

TEST(the_library_is_found_when_quoted_spaced_renamed_or_not_named)
{
    static const char *const CASES[][2] = {
        {"my lib.mtl", "mtllib my lib.mtl"}, {"my lib.mtl", "mtllib \"my lib.mtl\""},
        {"lib #2.mtl", "mtllib lib #2.mtl"}, {"b.mtl", "mtllib \"empty.mtl\" b.mtl # two"},
        {"hero.mtl", "mtllib untitled.mtl"}, {"hero.mtl", ""},
    };
    for (int i = 0; i < PT_COUNT_OF(CASES); i++) {
        char text[256];
        start_anew();
        shell_ok("cd zip && : >empty.mtl && printf 'newmtl m\\nKd 0 1 0' >'%s'", CASES[i][0]);
        snprintf(text, sizeof text, "%s\n" TRIANGLE "usemtl m\n" FACE, CASES[i][1]);
        assert_vec3_near(open_obj("zip/hero.obj", text)->material->colour, 0, (pt_vec3){0, 1, 0});
        assert_string_equal(warnings, "");
    }
}

TEST(materials_stay_distinct_and_a_missing_one_is_named)
{
    static const char MTL[] = "newmtl Material #25\nKd 1 0 0\nnewmtl Material #26 # green\nKd 0 1 0\n"
                              "newmtl \x83\x41\nKd 1 1 0\nnewmtl \x84\x41\nKd 0 1 1\n"
                              "newmtl a b\nKd 0 0 0\nnewmtl \"a b\"\nKd 0 0 1\n";
    static const char *const NAMES[] = {"Material #25", "Material #26", "\x83\x41",
                                        "\x84\x41",     "a b",          "Material"};
    static const pt_vec3 COLOURS[] = {{1, 0, 0}, {0, 1, 0}, {1, 1, 0},
                                      {0, 1, 1}, {0, 0, 1}, {0.7F, 0.7F, 0.7F}};
    folder_write(&HERE, "a.mtl", MTL, strlen(MTL));
    for (int i = 0; i < PT_COUNT_OF(NAMES); i++) {
        char text[256];
        snprintf(text, sizeof text, "mtllib a.mtl\n" TRIANGLE "usemtl %s\n" FACE, NAMES[i]);
        assert_vec3_near(open_obj("a.obj", text)->material->colour, 0, COLOURS[i]);
    }
    assert_contains(warnings, "no material \"Material\"");
    folder_write(&HERE, "a.mtl", "", 0);
    open_obj("a.obj", "mtllib a.mtl\n" TRIANGLE "usemtl m\n" FACE);
    assert_contains(warnings, "no material \"m\"");
}

static int finish(void **state)
{
    pt_block_release(document);
    return leave_scratch_folder(state);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_texture_is_found_however_its_line_is_written),
        cmocka_unit_test(a_picture_of_the_same_stem_stands_in_with_a_warning),
        cmocka_unit_test(the_search_stays_below_the_model_and_in_the_textures_next_to_it),
        cmocka_unit_test(options_place_the_picture),
        cmocka_unit_test(alpha_counts_only_through_map_d),
        cmocka_unit_test(the_opaque_part_of_a_blended_material_hides_what_is_behind_it),
        cmocka_unit_test(dissolve_outranks_transparency_and_a_bad_line_changes_nothing),
        cmocka_unit_test(an_emission_map_glows_and_a_bump_map_counts_if_it_holds_normals),
        cmocka_unit_test(the_library_is_found_when_quoted_spaced_renamed_or_not_named),
        cmocka_unit_test(materials_stay_distinct_and_a_missing_one_is_named),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, finish);
}
