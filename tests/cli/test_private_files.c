/* Which files a model can have read, and so embedded in what is saved. */
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "support/shell.h"
#include "support/textured_models.h"

static bool holds(const char *file, const char *part)
{
    pt_buffer whole = read_file(file);
    pt_buffer wanted = read_file(part);
    const bool is_found = memmem(whole.bytes, whole.size, wanted.bytes, wanted.size) != NULL;
    pt_buffer_release(&whole);
    pt_buffer_release(&wanted);
    return is_found;
}

static bool embeds(const char *model, const char *options, const char *picture)
{
    shell_ok("rm -f out.*; posetty run %s %s -e 'export out.glb' -e 'save out.posetty'", model, options);
    assert_int_equal(holds("out.glb", picture), holds("out.posetty", picture));
    return holds("out.glb", picture);
}

static void make_folders(void)
{
    shell_ok("rm -rf ./*; mkdir -p private pack/model/sub pack/Textures pack/textures2 pack/model2");
    write_texture("private/photo.png", "#123456");
}

TEST(a_picture_elsewhere_is_read_only_with_permission)
{
    make_folders();
    shell_ok("cd pack; cp ../private/photo.png textures2; cp ../private/photo.png model2; cp "
             "../private/photo.png .; "
             "ln -s ../../private/photo.png model/link.png; ln -s ../../private model/door; ln -s ../private "
             "textures");
    char absolute[PATH_MAX + 32];
    char here[PATH_MAX];
    snprintf(absolute, sizeof absolute, "%s/private/photo.png", getcwd(here, sizeof here));
    const char *const names[] = {"../../private/photo.png",
                                 absolute,
                                 "link.png",
                                 "door/photo.png",
                                 "../photo.png",
                                 "../textures2/photo.png",
                                 "../model2/photo.png",
                                 "../textures/photo.png",
                                 "link.tga",
                                 "sub/../../../PRIVATE/photo.png"};
    for (int i = 0; i < PT_COUNT_OF(names); i++) {
        write_textured_gltf("pack/model/a", names[i]);
        write_textured_obj("pack/model/a", names[i]);
        assert_false(embeds("pack/model/a.gltf", "", "private/photo.png"));
        assert_false(embeds("pack/model/a.obj", "", "private/photo.png"));
        assert_true(embeds("pack/model/a.obj", "--outside-buffers", "private/photo.png"));
    }
    assert_true(embeds("pack/model/a.gltf", "--outside-buffers", "private/photo.png"));
    assert_contains(shell("posetty info pack/model/a.gltf")->err, "--outside-buffers allows that");
}

TEST(pictures_below_the_model_and_in_textures_next_to_it_are_read)
{
    static const char *const NAMES[][2] = {
        {"sub/a.png", "pack/model/sub/a.png"},
        {"../Textures/b.png", "pack/Textures/b.png"},
        {"../../private/photo.png", "pack/model/photo.png"},
    };
    make_folders();
    for (int i = 0; i < PT_COUNT_OF(NAMES); i++) {
        write_texture(NAMES[i][1], "#abcdef");
        write_textured_gltf("pack/model/a", NAMES[i][0]);
        write_textured_obj("pack/model/a", NAMES[i][0]);
        assert_true(embeds("pack/model/a.gltf", "", NAMES[i][1]));
        assert_true(embeds("pack/model/a.obj", "", NAMES[i][1]));
    }
}

TEST(the_limit_is_the_models_wherever_its_materials_are)
{
    make_folders();
    write_texture("pack/model/a.png", "#abcdef");
    write_textured_obj("pack/model/sub/a", "../a.png");
    shell_ok("cd pack/model; sed 's|a.mtl|sub/a.mtl|' sub/a.obj >a.obj");
    assert_true(embeds("pack/model/a.obj", "", "pack/model/a.png"));
    assert_false(embeds("pack/model/sub/a.obj", "", "pack/model/a.png"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_elsewhere_is_read_only_with_permission),
        cmocka_unit_test(pictures_below_the_model_and_in_textures_next_to_it_are_read),
        cmocka_unit_test(the_limit_is_the_models_wherever_its_materials_are),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
