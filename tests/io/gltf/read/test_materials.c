#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>
#include <png.h>

#include "model/image.h"
#include "raster/texture_layout.h"
#include "render/texture_cache.h"
#include "support/folder.h"
#include "support/gltf_file.h"

#define WITH_MATERIAL(members) \
    GLTF_NODE                  \
    ",'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0}]}],'materials':[{" members "}]"
#define BASE_TEXTURE "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}"
#define WITH_IMAGE(members) WITH_MATERIAL(BASE_TEXTURE) ",'textures':[{'source':0}],'images':[{" members "}]"

static const uint8_t two_pixels[] = {128, 128, 128, 128, 128, 128};

static const pt_material *material_of(gltf_file *file, const char *body)
{
    gltf_load(file, body);
    return file->posed.surfaces[0].surface->material;
}

static size_t write_png(uint8_t bytes[256])
{
    png_image image = {.version = PNG_IMAGE_VERSION, .width = 2, .height = 1, .format = PNG_FORMAT_RGB};
    png_alloc_size_t size = 256;
    assert_true(png_image_write_to_memory(&image, bytes, &size, 0, two_pixels, 0, NULL));
    return size;
}

/* View 1 holds the PNG. */
static gltf_file triangle_with_png(void)
{
    gltf_file file = {0};
    uint8_t png[256];
    gltf_add_triangle(&file);
    gltf_add_view(&file, 0, png, write_png(png));
    return file;
}

static void add_jpeg_view(gltf_file *file)
{
    unsigned char *bytes = NULL;
    unsigned long size = 0;
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &bytes, &size);
    jpeg.image_width = 2;
    jpeg.image_height = 1;
    jpeg.input_components = 3;
    jpeg.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    jpeg_write_scanlines(&jpeg, &(JSAMPROW){(JSAMPROW)two_pixels}, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    gltf_add_view(file, 0, bytes, size);
    free(bytes);
}

/* sRGB 128 is 21.586% of the light. */
static void assert_two_grey_texels(const pt_image *image)
{
    pt_error error;
    const pt_texture *texture = NULL;
    assert_non_null(image);
    assert_ok(pt_image_texture(image, 0, false, &texture, &error));
    pt_block_release(texture); /* the image keeps it */
    assert_int_equal(texture->width, 2);
    assert_int_equal(texture->height, 1);
    const int red = texture->texels[1] & PT_TEXEL_MAX;
    assert_near(red * red * PT_TEXEL_SCALE, 0.21586, 0.001);
}

TEST(an_empty_material_has_the_specifications_defaults)
{
    gltf_file file = triangle_with_png();
    const pt_material *material = material_of(&file, WITH_MATERIAL(""));
    assert_vec3_near(material->colour, 0, (pt_vec3){1, 1, 1});
    assert_vec3_near(material->emission, 0, (pt_vec3){0, 0, 0});
    assert_true(material->alpha == 1 && material->metallic == 1 && material->roughness == 1);
    assert_int_equal(material->alpha_mode, PT_ALPHA_OPAQUE);
    assert_false(material->double_sided || material->unlit);
    gltf_release(&file);
}

TEST(alpha_modes_sides_and_unlit_are_read)
{
    gltf_file file = triangle_with_png();
    const pt_material *material = material_of(&file, WITH_MATERIAL("'alphaMode':'MASK','doubleSided':true"));
    assert_true(material->alpha_mode == PT_ALPHA_MASK && material->alpha_cutoff == 0.5F);
    assert_true(material->double_sided);
    material = material_of(&file, WITH_MATERIAL("'alphaMode':'MASK','alphaCutoff':0.25"));
    assert_near(material->alpha_cutoff, 0.25, 0);
    material =
        material_of(&file, WITH_MATERIAL("'alphaMode':'BLEND','extensions':{'KHR_materials_unlit':{}},"
                                         "'pbrMetallicRoughness':{'baseColorFactor':[0.5,0.25,1,0.75]}"));
    assert_true(material->alpha_mode == PT_ALPHA_BLEND && material->alpha == 0.75F && material->unlit);
    assert_vec3_near(material->colour, 0, (pt_vec3){0.5F, 0.25F, 1});
    gltf_release(&file);
}

TEST(png_and_jpeg_textures_are_decoded_from_srgb)
{
    gltf_file file = triangle_with_png();
    add_jpeg_view(&file);
    const pt_material *material = material_of(
        &file,
        WITH_MATERIAL(
            BASE_TEXTURE
            ",'emissiveTexture':{'index':1},'emissiveFactor':[1,0,0]") ",'textures':[{'source':0,'sampler':0}"
                                                                       ",{'source':1}],'images':[{'"
                                                                       "bufferView':1},{'bufferView':2}],"
                                                                       "'samplers':[{'wrapS':33071,'wrapT':"
                                                                       "33648,'magFilter':9728}]");
    assert_two_grey_texels(material->colour_map.image);
    assert_two_grey_texels(material->emission_map.image);
    assert_vec3_near(material->emission, 0, (pt_vec3){1, 0, 0});
    assert_true(material->colour_map.wrap_u == PT_WRAP_CLAMP &&
                material->colour_map.wrap_v == PT_WRAP_MIRROR);
    assert_true(material->colour_map.nearest && !material->emission_map.nearest);
    assert_int_equal(material->emission_map.wrap_u, PT_WRAP_REPEAT);
    assert_int_equal(file.warnings.size, 0);
    gltf_release(&file);
}

TEST(a_texture_may_be_a_file_or_a_data_uri)
{
    const folder_path folder = folder_create();
    const folder_path model = folder_file(&folder, "a.glb");
    gltf_file file = triangle_with_png();
    file.path = model.text;
    uint8_t png[256];
    const size_t size = write_png(png);
    folder_write(&folder, "my skin.png", png, size);
    assert_two_grey_texels(material_of(&file, WITH_IMAGE("'uri':'my%20skin.png'"))->colour_map.image);

    pt_buffer body = {0};
    pt_buffer_append_text(&body, WITH_MATERIAL(BASE_TEXTURE) ",'textures':[{'source':0}],"
                                                             "'images':[{'uri':'data:image/png;base64,");
    append_base64(&body, png, size);
    pt_buffer_append_text(&body, "'}]");
    assert_two_grey_texels(material_of(&file, pt_buffer_text(&body))->colour_map.image);
    pt_buffer_release(&body);
    gltf_release(&file);
    folder_remove(&folder);
}

TEST(a_texture_transform_scales_then_rotates_then_offsets)
{
    /* With v running down, a counter-clockwise rotation of 90 degrees takes +u to -v. So (1, 1) scales to (2,
     * 3) and rotates to (3, -2). */
    gltf_file file = triangle_with_png();
    const pt_material *material = material_of(
        &file,
        WITH_MATERIAL(
            "'pbrMetallicRoughness':{'baseColorTexture':{'index':0,'extensions':{"
            "'KHR_texture_transform':{'offset':[10,20],'rotation':1.57079633,"
            "'scale':[2,3],'texCoord':1}}}}") ",'textures':[{'source':0}],'images':[{'bufferView':1}]");
    const float(*rows)[3] = material->colour_map.transform;
    assert_near(rows[0][0] + rows[0][1] + rows[0][2], 13, 1e-5);
    assert_near(rows[1][0] + rows[1][1] + rows[1][2], 18, 1e-5);
    assert_int_equal(material->colour_map.uv_set, 1);
    gltf_release(&file);
}

TEST(an_unreadable_texture_is_only_a_warning)
{
    const char *const bodies[] = {
        WITH_IMAGE("'uri':'no such picture.png'"),
        WITH_IMAGE("'uri':'data:image/png;base64,iVBORw0KGgo='"),
        WITH_IMAGE("'uri':'data:image/png;base64,'"),
        WITH_IMAGE("'uri':'.'"),
        WITH_IMAGE("'bufferView':0"),
        WITH_IMAGE("'name':'no data'"),
        WITH_MATERIAL(BASE_TEXTURE) ",'textures':[{}]",
    };
    gltf_file file = triangle_with_png();
    for (int i = 0; i < PT_COUNT_OF(bodies); i++) {
        assert_null(material_of(&file, bodies[i])->colour_map.image);
        assert_contains(pt_buffer_text(&file.warnings), "tiny.glb: going on without");
    }
    gltf_release(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_material_has_the_specifications_defaults),
        cmocka_unit_test(alpha_modes_sides_and_unlit_are_read),
        cmocka_unit_test(png_and_jpeg_textures_are_decoded_from_srgb),
        cmocka_unit_test(a_texture_may_be_a_file_or_a_data_uri),
        cmocka_unit_test(a_texture_transform_scales_then_rotates_then_offsets),
        cmocka_unit_test(an_unreadable_texture_is_only_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
