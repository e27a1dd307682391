/* Collada: colours, opacity and the ways to name a picture. */
#include <stdio.h>

#include "image/decode.h"
#include "io/common/image_loader.h"
#include "support/collada_fixture.h"
#include "support/shell.h"

#define UV_INPUT(set) "<input semantic='TEXCOORD' source='#uv" #set "' offset='0' set='" #set "'/>"
#define PART(symbol, indices)                                                              \
    "<triangles count='1' material='" symbol "'>" INPUT_AT("VERTEX", "g-v", 0) UV_INPUT(1) \
        UV_INPUT(3) "<p>" indices "</p></triangles>"
#define SQUARE(parts)                       \
    MESH("g", 4, "0 0 0 1 0 0 1 1 0 0 1 0", \
         ALL(FLOATS("uv1", 4, 2, "0 0 1 0 1 1 0 1"), FLOATS("uv3", 4, 2, "0.5 0.25 1 0 1 1 0 1"), parts))
#define MATERIAL(id, parameters, shader)                                                                   \
    "<library_effects><effect id='" id "-fx'><profile_COMMON>" parameters "<technique><phong>" shader      \
    "</phong></technique></profile_COMMON></effect></library_effects><library_materials><material id='" id \
    "'><instance_effect url='#" id "-fx'/></material></library_materials>"
#define BIND(symbol, id)                                  \
    "<instance_material symbol='" symbol "' target='#" id \
    "'><bind_vertex_input semantic='second' input_set='3'/></instance_material>"
#define SHOW_WITH(bindings)                                                        \
    "<node><instance_geometry url='#g'><bind_material><technique_common>" bindings \
    "</technique_common></bind_material></instance_geometry></node>"

#define DIFFUSE(rgb) "<diffuse><color>  " rgb " 1  </color></diffuse>"
#define TEXTURE(property, name) "<" property "><texture texture='" name "' texcoord='first'/></" property ">"
#define IMAGE(inside) "<image id='image'>" inside "</image>"

/* The folder has "my skin.png", which is half see-through. */
static const pt_surface *open_with(collada_fixture *file, const char *images, const char *parameters,
                                   const char *shader)
{
    pt_buffer text = {0};
    collada_prepare(file);
    shell_ok("convert -size 4x4 'xc:#ff000080' 'PNG32:%s/my skin.png'", file->folder.text);
    pt_buffer_printf(
        &text,
        DAE(ALL("<library_images>%s</library_images>", MATERIAL("m", "%s", "%s"), SQUARE(PART("a", "0 1 2"))),
            SHOW_WITH(BIND("a", "m"))),
        images, parameters, shader);
    collada_load(file, pt_buffer_text(&text));
    pt_buffer_release(&text);
    return collada_object(file)->bindings->mesh->surfaces;
}

#define TRANSPARENT(mode, colour, factor)                                                        \
    "<transparent " mode "><color>" colour "</color></transparent><transparency><float>" #factor \
    "</float></transparency>"

TEST(opacity_follows_each_mode_and_nothing_vanishes)
{
    static const struct {
        const char *shader;
        float alpha;
    } CASES[] = {
        {"", 1},
        {TRANSPARENT("", "0 0 0 0.5", 0.5), 0.25F},
        {TRANSPARENT("opaque='A_ONE'", "1 1 1 1", 1), 1},
        {TRANSPARENT("opaque='A_ZERO'", "1 1 1 0.5", 0.5), 0.75F},
        {TRANSPARENT("opaque='RGB_ZERO'", "0 0 0 1", 1), 1},
        {TRANSPARENT("opaque='RGB_ZERO'", "0.4 0.4 0.4 1", 0.5), 0.8F},
        {TRANSPARENT("opaque='RGB_ONE'", "0.4 0.4 0.4 1", 0.5), 0.2F},
        {TRANSPARENT("", "1 1 1 1", 0), 1},
        {TRANSPARENT("opaque='RGB_ZERO'", "1 1 1 1", 1), 1},
    };
    for (int i = 0; i < PT_COUNT_OF(CASES); i++) {
        collada_fixture file;
        const pt_material *material = open_with(&file, "", "", CASES[i].shader)->material;
        assert_float_equal(material->alpha, CASES[i].alpha, 1e-5);
        assert_int_equal(material->alpha_mode, CASES[i].alpha < 1 ? PT_ALPHA_BLEND : PT_ALPHA_OPAQUE);
        collada_close(&file);
    }
}

#define SKIN_IMAGE IMAGE("<init_from>my skin.png</init_from>")

TEST(a_pictures_alpha_counts_only_where_opacity_is_linked)
{
    collada_fixture file;
    assert_int_equal(open_with(&file, SKIN_IMAGE, "", TEXTURE("diffuse", "image"))->material->alpha_mode,
                     PT_ALPHA_OPAQUE);
    collada_close(&file);
    const pt_material *material =
        open_with(&file, SKIN_IMAGE, "",
                  ALL(TEXTURE("diffuse", "image"),
                      "<transparent opaque='RGB_ZERO'><texture texture='image'/>", "</transparent>"))
            ->material;
    assert_int_equal(material->alpha_mode, PT_ALPHA_BLEND);
    assert_true(material->alpha == 1);
    collada_close(&file);
}

/* The picture is red, whose brightness is 54 of 255, with an alpha of 128. */
TEST(an_opacity_map_follows_its_mode_but_in_autodesks_files)
{
    static const struct {
        const char *tool, *mode, *factor;
        int alpha;
    } CASES[] = {
        {"", "RGB_ZERO", "1", 201}, {"", "RGB_ZERO", "0.5", 228},
        {"", "RGB_ONE", "1", 54},   {"", "A_ZERO", "0.5", 191},
        {"", "A_ONE", "1", 128},    {"FBX COLLADA exporter", "RGB_ZERO", "1", 128},
    };
    for (int i = 0; i < PT_COUNT_OF(CASES); i++) {
        char images[256];
        char shader[256];
        snprintf(images, sizeof images,
                 SKIN_IMAGE "</library_images><asset><contributor><authoring_tool>%s</authoring_tool>"
                            "</contributor></asset><library_images>",
                 CASES[i].tool);
        snprintf(shader, sizeof shader,
                 "<transparent opaque='%s'><texture texture='image'/></transparent>"
                 "<transparency><float>%s</float></transparency>",
                 CASES[i].mode, CASES[i].factor);
        collada_fixture file;
        const uint8_t *bytes = open_with(&file, images, "", shader)->material->colour_map.image->bytes;
        pt_picture picture = {0};
        pt_error error;
        assert_ok(pt_image_decode(bytes, (size_t)pt_count(bytes), &picture, &error));
        assert_int_equal(picture.pixels[0].a, CASES[i].alpha);
        pt_picture_release(&picture);
        collada_close(&file);
    }
}

#define SAMPLER(inside) "<newparam sid='sampler'><sampler2D>" inside "</sampler2D></newparam>"
#define THROUGH_SURFACE                                                                           \
    ALL("<newparam sid='surface'><surface><init_from>image</init_from>", "</surface></newparam>", \
        SAMPLER("<source>surface</source>"))

TEST(a_picture_is_found_however_it_is_named)
{
    static const char *const CASES[][2] = {
        {IMAGE("<init_from>\n ./my%20skin.png\n</init_from>"), THROUGH_SURFACE},
        {IMAGE("<init_from>file:///C:/art/my%20skin.png</init_from>"), THROUGH_SURFACE},
        {IMAGE("<init_from>textures/C:\\Users\\Eric\\Desktop\\my skin.png</init_from>"), THROUGH_SURFACE},
        {IMAGE("<init_from><ref>my%20skin.png</ref></init_from>"), SAMPLER("<instance_image url='#image'/>")},
        {IMAGE(ALL("<init_from><hex>"
                   "424d3a000000000000003600000028000000010000000100000001001800\n000000000400000000000000000"
                   "000000000000000000000 0000FF00</hex>",
                   "</init_from>")),
         THROUGH_SURFACE},
    };
    for (int i = 0; i < PT_COUNT_OF(CASES); i++) {
        collada_fixture file;
        assert_non_null(open_with(&file, CASES[i][0], CASES[i][1], TEXTURE("diffuse", "sampler"))
                            ->material->colour_map.image);
        assert_string_equal(file.warnings, "");
        collada_close(&file);
    }
}

TEST(a_missing_picture_is_a_warning)
{
    collada_fixture file;
    assert_null(open_with(&file, IMAGE("<init_from>lost.png</init_from>"), "", TEXTURE("diffuse", "image"))
                    ->material->colour_map.image);
    assert_contains(file.warnings, "lost.png");
    collada_close(&file);
}

TEST(a_map_has_its_set_of_coordinates_and_its_wrapping)
{
    collada_fixture file;
    const pt_surface *surface =
        open_with(&file, SKIN_IMAGE, SAMPLER("<source>image</source><wrap_t>MIRROR</wrap_t>"),
                  ALL("<diffuse><texture texture='sampler' texcoord='second'/></diffuse>",
                      TEXTURE("emission", "image")));
    assert_int_equal(surface->material->colour_map.uv_set, 1);
    assert_int_equal(surface->material->colour_map.wrap_v, PT_WRAP_MIRROR);
    assert_int_equal(surface->material->emission_map.uv_set, 0);
    assert_true(surface->uvs[1][0] == 0.5F && surface->uvs[1][1] == 0.75F);
    collada_close(&file);
}

TEST(each_instance_binds_its_own_materials)
{
    collada_fixture file;
    collada_open(&file, DAE(ALL(MATERIAL("red", "", DIFFUSE("1 0 0")), MATERIAL("blue", "", DIFFUSE("0 0 1")),
                                SQUARE(PART("a", "0 1 2") PART("b", "3 0 2"))),
                            ALL(SHOW_WITH(BIND("a", "red") BIND("b", "red")),
                                SHOW_WITH(BIND("a", "red") BIND("b", "blue")))));
    const pt_binding *bindings = collada_object(&file)->bindings;
    assert_vec3_near(bindings[0].mesh->surfaces[1].material->colour, 0, (pt_vec3){1, 0, 0});
    assert_vec3_near(bindings[1].mesh->surfaces[1].material->colour, 0, (pt_vec3){0, 0, 1});
    assert_vec3_near(pt_surface_position(&bindings[1].mesh->surfaces[1], 0), 0, (pt_vec3){0, 1, 0});
    collada_close(&file);
}

#define COLOURED(colour)                                                                                   \
    MESH("g", 3, "0 0 0 1 0 0 0 1 0",                                                                      \
         ALL("<source id='c'><float_array id='ca'>" colour "</float_array><technique_common>",             \
             "<accessor source='#ca' count='1' stride='4'><param name='R'/><param name='G'/><param "       \
             "name='B'/>",                                                                                 \
             "<param name='A'/></accessor></technique_common></source><triangles count='1' material='a'>", \
             INPUT_AT("VERTEX", "g-v", 0), INPUT_AT("COLOR", "c", 1), "<p>0 0 1 0 2 0</p></triangles>"))

TEST(vertex_colours_are_srgb_and_unused_if_black_or_beside_a_map)
{
    collada_fixture file;
    collada_open(&file, DAE(COLOURED("0.5 0 1 0"), NODE(INSTANCE_GEOMETRY("g"))));
    const float *colours = collada_object(&file)->bindings->mesh->surfaces->colours;
    assert_vec3_near(((pt_vec3){colours[0], colours[1], colours[2]}), 1e-4, (pt_vec3){0.21404F, 0, 1});
    assert_near(colours[3], 1, 0);
    collada_close(&file);

    collada_open(&file, DAE(COLOURED("0 0 0 1"), NODE(INSTANCE_GEOMETRY("g"))));
    assert_null(collada_object(&file)->bindings->mesh->surfaces->colours);
    collada_close(&file);

    collada_prepare(&file);
    shell_ok("convert -size 4x4 xc:red '%s/a.png'", file.folder.text);
    collada_load(&file,
                 DAE(ALL("<library_images>", IMAGE("<init_from>a.png</init_from>"), "</library_images>",
                         MATERIAL("m", "", TEXTURE("diffuse", "image")), COLOURED("0.5 0 1 1")),
                     SHOW_WITH(BIND("a", "m"))));
    const pt_surface *surface = collada_object(&file)->bindings->mesh->surfaces;
    assert_non_null(surface->material->colour_map.image);
    assert_null(surface->colours);
    collada_close(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opacity_follows_each_mode_and_nothing_vanishes),
        cmocka_unit_test(a_pictures_alpha_counts_only_where_opacity_is_linked),
        cmocka_unit_test(an_opacity_map_follows_its_mode_but_in_autodesks_files),
        cmocka_unit_test(a_picture_is_found_however_it_is_named),
        cmocka_unit_test(a_missing_picture_is_a_warning),
        cmocka_unit_test(a_map_has_its_set_of_coordinates_and_its_wrapping),
        cmocka_unit_test(each_instance_binds_its_own_materials),
        cmocka_unit_test(vertex_colours_are_srgb_and_unused_if_black_or_beside_a_map),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
