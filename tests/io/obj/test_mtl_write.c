/* The MTL, the textures and the vertex colours of an exported OBJ. */
#include "support/gltf_file.h"
#include "support/shell.h"
#include "support/textured_models.h"

#define RENDER "posetty render --size 48x48 --threads 1 "

static void enter_empty_folder(void)
{
    shell_ok("rm -rf ./*");
}

/* A triangle with three vertex colours, and a material on the picture "t.png". */
static void write_model(const char *material)
{
    gltf_file file = {0};
    gltf_add_floats(&file, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    gltf_add_floats(&file, 2, 0, 0, 1, 0, 0, 1);
    gltf_add_floats(&file, 3, 1, 1, 1, 1, 0.215861F, 0, 0, 1, 1);
    pt_buffer body = {0};
    pt_buffer_printf(&body,
                     "'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':0,'TEXCOORD_0':1,'"
                     "COLOR_0':2}}]}]," GLTF_NODE ",'images':[{'uri':'t.png'}],'textures':[{'source':0}],"
                     "'materials':[{'doubleSided':true,%s}]",
                     material);
    gltf_assemble_glb(&file, pt_buffer_text(&body));
    pt_error error;
    assert_ok(pt_file_write("m.glb", &file.bytes, &error));
    pt_buffer_release(&body);
    gltf_release(&file);
}

static void assert_pictures_match(const char *first_path, const char *second_path)
{
    pt_picture first = read_png(first_path);
    pt_picture second = read_png(second_path);
    for (int i = 0; i < first.width * first.height; i++) {
        assert_near(first.pixels[i].r, second.pixels[i].r, 3);
        assert_near(first.pixels[i].g, second.pixels[i].g, 3);
        assert_near(first.pixels[i].b, second.pixels[i].b, 3);
    }
    pt_picture_release(&first);
    pt_picture_release(&second);
}

#define BASE(members) "'pbrMetallicRoughness':{'metallicFactor':0," members "}"

TEST(an_exported_obj_looks_as_its_model_does)
{
    static const char *const MATERIALS[] = {
        BASE("'baseColorFactor':[0.8,0.2,0.1,1]") ",'name':'red #1\\\\'",
        BASE("'baseColorFactor':[0.2,0.9,0.5,1],'baseColorTexture':{'index':0}"),
        BASE("'baseColorTexture':{'index':0,'extensions':{'KHR_texture_transform':{'rotation':1,'offset':[0."
             "3,0]}}}"),
        BASE("'baseColorFactor':[1,1,1,0.7],'baseColorTexture':{'index':0}") ",'alphaMode':'BLEND'",
        BASE("'roughnessFactor':0.4") ",'emissiveFactor':[0.5,0,0.2],'emissiveTexture':{'index':0}",
    };
    enter_empty_folder();
    shell_ok("convert -size 16x16 'gradient:#ff0000ff-#0080ff80' PNG32:t.png && mkdir out");
    for (int i = 0; i < PT_COUNT_OF(MATERIALS); i++) {
        write_model(MATERIALS[i]);
        assert_string_equal(shell_ok("posetty export m.glb -o 'out/-a #b.obj' 2>&1 && " RENDER
                                     "m.glb -o m.png && " RENDER "'out/-a #b.obj' -o a.png 2>&1"),
                            "");
        assert_pictures_match("m.png", "a.png");
    }
    assert_string_equal(shell_ok("grep -E '^(v|f|#MRGB) ' out/*.obj"),
                        "v 0 0 0\nv 1 0 0\nv 0 1 0\n#MRGB ffffffffffff8000ff00ffff\nf 1/1 2/2 3/3\n");
}

TEST(an_untinted_texture_keeps_its_bytes_and_a_second_export_makes_no_backup)
{
    enter_empty_folder();
    write_texture("t.png", "#204080");
    write_textured_gltf("m", "t.png");
    shell_ok("posetty export m.gltf -o a.obj && posetty export m.gltf -o a.obj");
    shell_ok("cmp t.png $(sed -n 's/^map_Kd //p' a.mtl) && grep -qx 'mtllib a.mtl' a.obj && ! ls *~");
    shell_ok("echo 'Ni 2' >>a.mtl && posetty export m.gltf -o a.obj && grep -q Ni a.mtl~");
}

TEST(the_mtl_and_textures_of_an_input_are_not_replaced)
{
    enter_empty_folder();
    write_texture("t.png", "#204080");
    write_textured_obj("a", "t.png");
    shell_ok("cp a.mtl mine && posetty export a.obj -o a.obj && cmp a.mtl mine && grep -qx 'mtllib "
             "a.001.mtl' a.obj");
    shell_ok("posetty export a.obj -o a.obj && cmp t.png a_*.png");
}

TEST(a_batch_writes_an_mtl_for_each_obj_and_a_pipe_gets_none)
{
    enter_empty_folder();
    write_texture("t.png", "#204080");
    write_textured_gltf("m", "t.png");
    write_textured_gltf("n", "t.png");
    assert_string_equal(shell_ok("posetty export --each . -o 'out/{name}.obj' >&2 && ls out/*.mtl"),
                        "out/m.mtl\nout/n.mtl\n");
    shell_ok("ln -s /dev/stdout pipe.obj && posetty export m.gltf -o pipe.obj | cat >piped");
    shell_ok("grep -q '^f ' piped && ! grep mtl piped && ! test -e pipe.mtl");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_exported_obj_looks_as_its_model_does),
        cmocka_unit_test(an_untinted_texture_keeps_its_bytes_and_a_second_export_makes_no_backup),
        cmocka_unit_test(the_mtl_and_textures_of_an_input_are_not_replaced),
        cmocka_unit_test(a_batch_writes_an_mtl_for_each_obj_and_a_pipe_gets_none),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
