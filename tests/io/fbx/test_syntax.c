/* FBX syntax: version 6, saved text, old versions, damage and limits. */
#include <stdlib.h>
#include <string.h>

#include "model/validate.h"
#include "os/file.h"
#include "support/fbx_fixture.h"

static const char VERSION_6[] = "tools/fuzz/seeds/fbx.6";
static const char VERSION_7[] = "tools/fuzz/seeds/fbx.7";

/* A fuzzer's seed, with each `from` replaced. */
static pt_buffer read_seed(const char *path, char from, const char *to)
{
    pt_buffer file = {0};
    pt_buffer text = {0};
    pt_error error;
    assert_ok(pt_file_read(path, &file, &error));
    for (const char *at = pt_buffer_text(&file); *at; at++) {
        pt_buffer_append(&text, *at == from ? to : at, *at == from ? strlen(to) : 1);
    }
    pt_buffer_release(&file);
    return text;
}

TEST(version_6_connects_by_name_and_keeps_its_keys_under_takes)
{
    pt_buffer text = read_seed(VERSION_6, '"', "'");
    fbx_fixture made = {0};
    fbx_open_text(&made, pt_buffer_text(&text));
    assert_near(made.at.editor.document->unit, 1, 0);
    assert_contains(pt_buffer_text(&made.warnings), "paint.png");
    assert_true(fbx_has_vertex(&made, (pt_vec3){0, 1, 1}));
    assert_vec3_near(fbx_head_at(&made, 0.5, "arm"), 1e-4, (pt_vec3){0.125F, 1, 2});
    assert_vec3_near(fbx_head_at(&made, 1.9, "arm"), 1e-5, (pt_vec3){1, 1, 2});
    assert_vec3_near(fbx_head_at(&made, 2.5, "arm"), 1e-5, (pt_vec3){6, 1, 2});
    assert_true(fbx_has_vertex(&made, (pt_vec3){7, 0, 2}));
    assert_true(fbx_has_vertex(&made, (pt_vec3){0, 1, 2}));
    fbx_close(&made);
    pt_buffer_release(&text);
}

TEST(line_ends_wrapping_comments_and_a_byte_order_mark_change_nothing)
{
    static const struct {
        char from;
        const char *to;
    } CHANGES[] = {
        {'\n', "\r\n"}, {'\n', "\r"}, {',', "\n\t,"}, {',', ", ; \"a: {\n"}, {';', "\xef\xbb\xbf;"}};
    for (int i = 0; i < PT_COUNT_OF(CHANGES); i++) {
        pt_buffer text = read_seed(VERSION_6, CHANGES[i].from, CHANGES[i].to);
        const folder_path work = folder_with((const char *[]){"a.data", pt_buffer_text(&text), NULL});
        fixture at;
        fixture_open_file(&at, &work, "a.data");
        fixture_run(&at, "action reach\ntime 2.5");
        assert_true(fixture_has_vertex(&at, &work, (pt_vec3){7, 0, 2}));
        fixture_close(&at);
        folder_remove(&work);
        pt_buffer_release(&text);
    }
}

static pt_error refusal_of_text(const char *text, fbx_form form)
{
    pt_buffer file = {0};
    fbx_encode_text(text, form, &file);
    const pt_error error = fbx_refusal(file.bytes, file.size);
    pt_buffer_release(&file);
    return error;
}

TEST(version_5_is_named_and_not_called_damaged)
{
    static const char *const OLD[] = {"; FBX 5.0.0 project file\nModel: 'a' {\n}\n",
                                      "FBXVersion: 3000\nModel: 'a' {\n}\n"};
    for (int i = 0; i < 2; i++) {
        const pt_error error = refusal_of_text(OLD[i], i ? FBX_BINARY : FBX_ASCII);
        assert_contains(error.message, "it is FBX 5 or older");
        assert_contains(error.message, "convert it");
        assert_null(strstr(error.message, "damaged"));
    }
}

static pt_error refusal_of_scene(fbx_scene *scene)
{
    pt_buffer file = {0};
    fbx_encode(scene, FBX_BINARY, &file);
    const pt_error error = fbx_refusal(file.bytes, file.size);
    pt_buffer_release(&file);
    fbx_release(scene);
    *scene = (fbx_scene){0};
    return error;
}

TEST(what_cannot_be_right_is_refused_with_its_cause)
{
    fbx_scene scene = {0};
    fbx_add_mesh(&scene, FBX_ROOT, "Model::a/Mesh", "",
                 FBX_ARRAY("Vertices", 0, 0, 0) FBX_ARRAY("PolygonVertexIndex", 0, 7, -1));
    assert_contains(refusal_of_scene(&scene).message, "a polygon uses vertex 7 of 1");
    fbx_add(&scene, fbx_add(&scene, 2, "Model::a/LimbNode", ""), "Model::b/LimbNode", "");
    assert_contains(refusal_of_scene(&scene).message, "their own ancestors");
    fbx_add(&scene, FBX_ROOT, "Model::a/Camera", "");
    assert_contains(refusal_of_scene(&scene).message, "nothing to show");
    assert_contains(
        refusal_of_text("Objects: {\nModel: 'Model::a', 'Limb' {\nProperties60: {\n"
                        "Property: 'Color', 'ColorRGB', '',0,8,0,8,0,8\n}\n}\n}\nConnections: {\n}\n",
                        FBX_ASCII)
            .message,
        "decimal commas");
    assert_contains(fbx_refusal("Kaydara FBX Binary   \x1a \xe8\x1c   ", 28).message, "saved as text");
    assert_contains(refusal_of_text("FBXHeaderExtension: {\n}\n\n}\n", FBX_ASCII).message, "line 4");
}

TEST(a_small_file_cannot_ask_for_endless_work)
{
    fbx_scene scene = {0};
    const int joint = fbx_add(&scene, FBX_ROOT, "Model::a/LimbNode", "");
    fbx_keys keys = FBX_KEYS(FBX_LINEAR, 0, 0, 0.01F, 1);
    keys.extra = "Post-Extrapolation: {\nType: A\nRepetition: -1\n}\n";
    fbx_animate(&scene, fbx_add_take(&scene, "long", 0, 90000), joint, "Lcl Translation", "d|X", keys);
    assert_contains(refusal_of_scene(&scene).message, "past the limit of 1000000 keys");

    pt_buffer text = {0};
    for (int i = 0; i < 70; i++) {
        pt_buffer_append_text(&text, "FBXHeaderExtension: {\n");
    }
    assert_contains(fbx_refusal(text.bytes, text.size).message, "limit of 64 levels");
    pt_buffer_release(&text);
}

/* From a block of exactly that size, so that the sanitizers see any read past it. */
static bool loads(const uint8_t *bytes, size_t size)
{
    uint8_t *copy = memcpy(malloc(size), bytes, size);
    const pt_document *document = NULL;
    pt_error error;
    const bool loaded =
        pt_load_source(&(pt_source){"a.fbx", copy, size, &(pt_load_options){0}}, &document, &error) == PT_OK;
    if (loaded) {
        assert_ok(pt_validate_document(document, &error));
    }
    pt_block_release(document);
    free(copy);
    return loaded;
}

PROPERTY_TEST(a_cut_file_is_refused_and_a_changed_one_is_sound_or_refused)
{
    rng rolls = {3};
    for (int form = FBX_ASCII; form <= FBX_BINARY; form++) {
        pt_buffer text = read_seed(VERSION_7, '"', "'");
        pt_buffer file = {0};
        fbx_encode_text(pt_buffer_text(&text), (fbx_form)form, &file);
        assert_true(loads(file.bytes, file.size));
        for (size_t at = 1; at < file.size - 16; at++) {
            assert_false(loads(file.bytes, at));
            const uint8_t kept = file.bytes[at];
            file.bytes[at] = form == FBX_ASCII ? (uint8_t) "0129-.e,:{}\""[rng_below(&rolls, 12)]
                                               : (uint8_t)rng_bits(&rolls);
            loads(file.bytes, file.size);
            file.bytes[at] = kept;
        }
        pt_buffer_release(&file);
        pt_buffer_release(&text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_6_connects_by_name_and_keeps_its_keys_under_takes),
        cmocka_unit_test(line_ends_wrapping_comments_and_a_byte_order_mark_change_nothing),
        cmocka_unit_test(version_5_is_named_and_not_called_damaged),
        cmocka_unit_test(what_cannot_be_right_is_refused_with_its_cause),
        cmocka_unit_test(a_small_file_cannot_ask_for_endless_work),
        cmocka_unit_test(a_cut_file_is_refused_and_a_changed_one_is_sound_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
