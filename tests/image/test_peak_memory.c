/* The program's peak memory with a texture whose pixels alone would take 64 MB. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/scalar.h"
#include "support/shell.h"
#include "support/textured_models.h"

enum { MAX_KILOBYTES = 50 * 1000 };

static void write_picture(const char *options, const char *file)
{
    shell_ok("convert -size 2x2 xc:red -fill blue -draw 'point 0,0' -depth 8 -sample 4096x4096 %s %s",
             options, file);
}

/* Runs `posetty SUBCOMMAND MODEL`, with `-o OUTPUT` unless that is NULL. */
static void assert_small(const char *what, const char *subcommand, const char *model, const char *output)
{
    const char *program = getenv("POSETTY");
    const pid_t child = fork();
    if (child == 0) {
        if (program && freopen("out.txt", "w", stdout) && freopen("err.txt", "w", stderr)) {
            execl(program, "posetty", subcommand, model, output ? "-o" : NULL, output, (char *)NULL);
        }
        _exit(1);
    }
    int status = 1;
    struct rusage usage;
    assert_int_equal(wait4(child, &status, 0, &usage), child);
    assert_int_equal(status, 0);
    shell_ok("! grep 'without' err.txt");
#ifndef __SANITIZE_ADDRESS__ /* which holds back freed memory */
    if (usage.ru_maxrss > MAX_KILOBYTES) {
        fail_msg("%s with %s takes %ld kB", subcommand, what, usage.ru_maxrss);
    }
#else
    (void)what;
#endif
}

static void assert_exported(const char *what)
{
    shell_ok("rm -f a.glb");
    assert_small(what, "export", "a.obj", "a.glb");
    shell_ok("LC_ALL=C grep -qaP 'IHDR\\x00\\x00\\x10\\x00\\x00\\x00\\x10\\x00' a.glb");
}

TEST(a_texture_of_any_format_is_converted_by_rows)
{
    static const char *const KINDS[][2] = {
        {"-type TrueColorAlpha", "t.bmp"},
        {"-type TrueColor -compress RLE", "t.tga"},
        {"-interlace GIF", "t.gif"},
        {"-type TrueColor -compress RLE", "t.psd"},
        {"", "t.ppm"},
        {"-define dds:compression=none -define dds:mipmaps=0", "t.dds"},
        {"-define webp:method=0", "t.webp"},
#ifdef PT_TIFF_LIBRARY
        {"-type TrueColorAlpha -compress LZW -define tiff:rows-per-strip=4096", "t.tif"},
#endif
    };
    for (int i = 0; i < PT_COUNT_OF(KINDS); i++) {
        write_picture(KINDS[i][0], KINDS[i][1]);
        write_textured_obj("a", KINDS[i][1]);
        assert_exported(KINDS[i][1]);
        shell_ok("rm %s", KINDS[i][1]);
    }
}

TEST(a_lossless_webp_is_kept_or_converted_by_rows)
{
    write_picture("-define webp:lossless=true -define webp:method=0", "t.webp");
    write_textured_obj("a", "t.webp");
    assert_small("a lossless WebP", "export", "a.obj", "a.posetty");
    assert_small("a saved WebP", "info", "a.posetty", NULL);
    write_textured_gltf("b", "t.webp");
    assert_small("a glTF's WebP", "export", "b.gltf", "b.glb");
    assert_exported("a lossless WebP");
    shell_ok("grep -qa WEBPVP8L a.posetty && grep -qa WEBPVP8L b.glb");
}

TEST(an_opacity_map_of_another_size_is_merged_by_rows)
{
    write_picture("-interlace PNG -quality 10", "colour.png");
    write_picture("-sample 4000x4000 -colorspace Gray -quality 10", "opacity.png");
    write_textured_obj("a", "colour.png");
    shell_ok("echo 'map_d opacity.png' >>a.mtl");
    assert_exported("an opacity map");
    shell_ok("grep -qa '\"alphaMode\":\"BLEND\"' a.glb");
}

TEST(a_progressive_jpeg_and_an_upside_down_opacity_map_are_merged_by_rows)
{
    write_picture("-interlace JPEG", "colour.jpg");
    write_picture("-colorspace Gray -quality 10", "opacity.png");
    write_textured_obj("a", "colour.jpg");
    shell_ok("echo 'map_d -s 1 -1 1 opacity.png' >>a.mtl");
    assert_exported("an upside-down opacity map");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_texture_of_any_format_is_converted_by_rows),
        cmocka_unit_test(a_lossless_webp_is_kept_or_converted_by_rows),
        cmocka_unit_test(an_opacity_map_of_another_size_is_merged_by_rows),
        cmocka_unit_test(a_progressive_jpeg_and_an_upside_down_opacity_map_are_merged_by_rows),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
