/* Files as other programs write them. */
#include <stdlib.h>
#include <string.h>

#include "image/tga.h"
#include "support/opened.h"
#include "support/shell.h"

static const folder_path HERE = {"."};

TEST(gltfpack_with_every_filter_keeps_the_motion)
{
#ifndef PT_MESHOPT_LIBRARY
    skip();
#endif
    shell_ok("posetty export -o a.glb && gltfpack -i a.glb -o b.glb -cc -kn -af 60");
    assert_contains(
        shell_ok("grep -ao 'QUATERNION\\|OCTAHEDRAL\\|EXPONENTIAL' b.glb | sort -u | tr -d '\\n'"),
        "EXPONENTIALOCTAHEDRALQUATERNION");
    desk plain;
    desk packed;
    desk_open_file(&plain, &HERE, "a.glb");
    desk_open_file(&packed, &HERE, "b.glb");
    desk_run(&plain, "action 0\ntime 0.7");
    desk_run(&packed, "action 0\ntime 0.7");
    assert_vec3_near(desk_head(&packed, "RightHand"), 2e-3, desk_head(&plain, "RightHand"));
    desk_close(&plain);
    desk_close(&packed);
    shell_ok("for f in a b; do posetty render $f.glb --size 200x200 --action 0 --time 0.7 -o $f.png; done");
    assert_true(strtod(shell("compare -metric PSNR a.png b.png null:")->err, NULL) > 33);
}

TEST(each_kind_of_tga_from_imagemagick_has_the_pixels_of_its_png)
{
    static const char *const KINDS[] = {"-alpha off", "-compress RLE", "-orient TopLeft -compress none",
                                        "-alpha off -colorspace Gray -type Grayscale",
                                        "-alpha off -colors 16 -type Palette -compress RLE"};
    shell_ok("posetty render --size 37x29 --background none -o a.png");
    for (int i = 0; i < PT_COUNT_OF(KINDS); i++) {
        shell_ok("convert a.png %s b.tga && convert b.tga -auto-orient PNG32:b.png", KINDS[i]);
        pt_buffer bytes = read_file("b.tga");
        pt_picture wanted = read_png("b.png");
        pt_picture found = {0};
        pt_error error;
        assert_ok(pt_tga_decode(bytes.bytes, bytes.size, &found, &error));
        assert_memory_equal(found.pixels, wanted.pixels, sizeof(pt_rgba) * 37 * 29);
        pt_picture_release(&found);
        pt_picture_release(&wanted);
        pt_buffer_release(&bytes);
    }
}

static void check_texture_is_found(const char *file, const char *line)
{
    static const char OBJ[] =
        "# from <COLLADA>\nmtllib x.mtl\t y.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n";
    folder_write(&HERE, "a.obj", OBJ, strlen(OBJ));
    shell_ok("rm -f ./*.tga; convert -size 2x2 xc:red '%s'; : >x.mtl; printf 'newmtl m\\nd -halo 1\\n%s\\n' "
             ">y.mtl",
             file, line);
    desk at;
    desk_open_file(&at, &HERE, "a.obj");
    assert_non_null(pt_editor_object(&at.editor)->bindings->mesh->surfaces->material->colour_map.image);
    desk_close(&at);
}

TEST(textures_with_ordinary_names_are_found)
{
    check_texture_is_found("01 skin.tga", "map_Kd 01 skin.tga");
    check_texture_is_found("skin #2.tga", "map_Kd -s 1 1 1 skin #2.tga");
    check_texture_is_found("skin.tga", "map_Kd skin.tga # the skin");
    check_texture_is_found("caf\xc3\xa9.tga", "map_Kd caf\\351.tga");
}

TEST(what_is_mistaken_for_a_model_is_named)
{
    shell_ok(
        "echo version https://git-lfs.github.com/spec/v1 >a.fbx; echo newmtl a >a.mtl; echo junk >a.vrm");
    assert_contains(shell("posetty info a.fbx")->err, "git lfs pull");
    assert_contains(shell("posetty info a.mtl")->err, "open the OBJ");
    assert_contains(shell("posetty info a.vrm")->err, "neither as a GLB nor as JSON");
    shell_ok("printf 'o a\\342\\200\\256b\\nv 0 0 0\\nv 1 0 0\\nv 0 1 0\\nf 1 2 3\\n' >a.obj");
    assert_contains(shell_ok("posetty info a.obj"), "a???b");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gltfpack_with_every_filter_keeps_the_motion),
        cmocka_unit_test(each_kind_of_tga_from_imagemagick_has_the_pixels_of_its_png),
        cmocka_unit_test(textures_with_ordinary_names_are_found),
        cmocka_unit_test(what_is_mistaken_for_a_model_is_named),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
