/* Each allocation that a reader, the GLB writer or an evaluation makes is made to fail in turn. The linker
 * redirects allocations to this file. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/arrays/data_file.h"
#include "io/gltf/write/glb_write.h"
#include "model/passthrough.h"
#include "model/validate.h"
#include "os/file.h"
#include "support/file_fixture.h"
#include "support/tails.h"
#include "support/tube.h"

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming) */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *old, size_t size);
void *__real_aligned_alloc(size_t alignment, size_t size);

static int countdown = -1;

static bool fails(void)
{
    const bool is_turn = countdown >= 0 && countdown-- == 0;
    errno = is_turn ? ENOMEM : errno;
    return is_turn;
}

void *__wrap_malloc(size_t size)
{
    return fails() ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return fails() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *old, size_t size)
{
    return fails() ? NULL : __real_realloc(old, size);
}

void *__wrap_aligned_alloc(size_t alignment, size_t size)
{
    return fails() ? NULL : __real_aligned_alloc(alignment, size);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming) */

/* A reader may go on without something, but what it gives must be sound. The sanitizers see any leak. */
static void load_with_failing_allocations(const folder_path *folder, const char *name)
{
    int refused = 0;
    bool has_failed = true;
    for (int turn = 0; has_failed; turn++) {
        const pt_document *document = NULL;
        pt_error error = {0};
        countdown = turn;
        const pt_status status =
            pt_load(folder_file(folder, name).text, &(pt_load_options){0}, &document, &error);
        has_failed = countdown < 0;
        countdown = -1;
        if (status == PT_OK) {
            assert_ok(pt_validate_document(document, &error));
        } else {
            assert_true(has_failed && error.message[0]);
        }
        refused += status != PT_OK;
        pt_block_release(document);
    }
    assert_true(refused > 10);
}

/* Loads a fuzzer's seed, whose form feeds divide it among these files. */
static void load_seed_with_failing_allocations(const char *seed, const char *const *names)
{
    const folder_path work = folder_create();
    pt_buffer text = {0};
    pt_error error;
    assert_ok(pt_file_read(seed, &text, &error));
    const char *at = pt_buffer_text(&text);
    for (const char *const *name = names; *name; name++) {
        const size_t length = strcspn(at, "\f");
        folder_write(&work, *name, at, length);
        at += length + (at[length] != '\0');
    }
    load_with_failing_allocations(&work, names[0]);
    pt_buffer_release(&text);
    folder_remove(&work);
}

TEST(the_text_formats_survive_any_failed_allocation)
{
    load_seed_with_failing_allocations("tools/fuzz/seeds/md5.mesh", (const char *[]){"a.md5mesh", NULL});
    load_seed_with_failing_allocations("tools/fuzz/seeds/md5.anim", (const char *[]){"a.md5anim", NULL});
    load_seed_with_failing_allocations(
        "tools/fuzz/seeds/obj.set",
        (const char *[]){"a.obj", "a.mtl", "skeleton.out", "attachment.out", NULL});
    load_seed_with_failing_allocations(
        "tools/fuzz/seeds/extract.set",
        (const char *[]){"input.txt", "a.obj", "a_skin.txt", "a_skel.txt", "a_hierarchy.txt", NULL});
}

TEST(fbx_and_gltf_with_extensions_survive_any_failed_allocation)
{
    load_seed_with_failing_allocations("tools/fuzz/seeds/gltf.extensions", (const char *[]){"a.gltf", NULL});
    load_seed_with_failing_allocations("tools/fuzz/seeds/fbx.6", (const char *[]){"a.fbx", NULL});
    load_seed_with_failing_allocations("tools/fuzz/seeds/fbx.7", (const char *[]){"a.fbx", NULL});
}

TEST(the_formats_that_we_write_survive_any_failed_allocation)
{
    static const char *const NAMES[] = {"a.glb", "a.posetty", "a.bvh"};
    const folder_path work = folder_create();
    fixture at;
    fixture_open(&at);
    fixture_run(
        &at,
        "open @box\nbone add a 0 0 0 0 0.5 0\nbone extrude b\nautoweight\nkey 0\nrotate b x 30\nkey 0.1");
    for (int i = 0; i < PT_COUNT_OF(NAMES); i++) {
        fixture_run(&at, "%s %s", i == 1 ? "save" : "export", folder_file(&work, NAMES[i]).text);
        load_with_failing_allocations(&work, NAMES[i]);
    }
    fixture_close(&at);
    folder_remove(&work);
}

static pt_status read_array(const pt_buffer *bytes, const char *key, float values[static 12], pt_error *error)
{
    pt_data_file *file = NULL;
    if (pt_data_file_open(bytes->bytes, bytes->size, &file, error) != PT_OK) {
        return error->status;
    }
    const pt_data *found = pt_data_find(pt_data_file_root(file), key);
    const bool is_array = found->kind == PT_DATA_ARRAY;
    return pt_data_file_close(file, is_array ? pt_array_read_floats(&found->array, values, error) : PT_OK,
                              error);
}

TEST(an_array_is_read_or_else_out_of_memory)
{
    static const struct {
        const char *path, *key;
    } SAMPLES[] = {{"tests/io/arrays/samples/numpy2.npz", "poses"},
                   {"tests/io/arrays/samples/python2.npy", "poses"},
                   {"tests/io/arrays/samples/torch.pt", "whole"},
                   {"tests/io/arrays/samples/torch-in-pickle.pkl", "whole"}};
    for (int i = 0; i < PT_COUNT_OF(SAMPLES); i++) {
        pt_buffer bytes = {0};
        pt_error error;
        assert_ok(pt_file_read(SAMPLES[i].path, &bytes, &error));
        bool has_failed = true;
        for (int turn = 0; has_failed; turn++) {
            float values[12] = {0};
            countdown = turn;
            const pt_status status = read_array(&bytes, SAMPLES[i].key, values, &error);
            has_failed = countdown < 0;
            countdown = -1;
            if (status == PT_OK) {
                assert_true(values[2] == 2);
            } else if (status != PT_NO_MEMORY || !has_failed) {
                fail_msg("%s, allocation %d: %s", SAMPLES[i].path, turn, error.message);
            }
        }
        pt_buffer_release(&bytes);
    }
}

static pt_status open_and_export(const char *model, const char *output, pt_buffer *glb, pt_error *error)
{
    const pt_document *document = NULL;
    pt_buffer_clear(glb);
    pt_status status = pt_load(model, &(pt_load_options){0}, &document, error);
    if (status == PT_OK) {
        status = pt_glb_write(document, &(pt_export_request){.path = output}, glb, error);
    }
    pt_block_release(document);
    return status;
}

static void export_with_failing_allocations(const char *model, const char *output)
{
    pt_buffer whole = {0};
    pt_error error;
    assert_ok(open_and_export(model, output, &whole, &error));
    bool has_failed = true;
    for (int turn = 0; has_failed; turn++) {
        pt_buffer glb = {0};
        countdown = turn;
        const pt_status status = open_and_export(model, output, &glb, &error);
        has_failed = countdown < 0;
        countdown = -1;
        if (status == PT_OK) {
            assert_int_equal(glb.size, whole.size);
            assert_memory_equal(glb.bytes, whole.bytes, whole.size);
        } else if (status != PT_NO_MEMORY || strstr(error.message, "damaged")) {
            fail_msg("allocation %d: %s", turn, error.message);
        }
        pt_buffer_release(&glb);
    }
    pt_buffer_release(&whole);
}

TEST(an_export_is_whole_or_else_out_of_memory_and_nothing_is_called_damaged)
{
    const folder_path work = folder_create();
    const folder_path saved = folder_file(&work, "a.posetty");
    fixture at;
    fixture_open(&at);
    fixture_run(&at,
                "open tests/io/gltf/avatar0.gltf\nobject add tests/io/gltf/avatar1.gltf\nbone delete "
                "hair3\naction 0\nretime 0:1 2\nsave %s",
                saved.text);
    fixture_close(&at);
    export_with_failing_allocations(saved.text, "a.vrm");
    export_with_failing_allocations("tests/io/gltf/avatar1.gltf", "a.vrm");
    folder_remove(&work);
}

TEST(an_export_that_puts_loose_parts_back_survives_any_failed_allocation)
{
    const folder_path work = folder_create();
    const folder_path skeleton = folder_file(&work, "a.bvh");
    const folder_path loose = folder_file(&work, "loose.glb");
    const folder_path saved = folder_file(&work, "a.posetty");
    fixture at;
    fixture_open(&at);
    fixture_run(&at,
                "rotate Head y 5\nexport %s\nopen %s\nbone parent offset LeftFoot Root\nexport %s\nopen %s",
                skeleton.text, skeleton.text, loose.text, loose.text);
    assert_non_null(at.editor.document->objects[0].armature->passthrough->repaired_bones);
    fixture_run(&at, "action new kick\nrotate LeftUpperLeg x 40\nkey 0.1 only=LeftUpperLeg\nsave %s",
                saved.text);
    fixture_close(&at);
    export_with_failing_allocations(saved.text, "a.glb");
    folder_remove(&work);
}

TEST(a_texture_is_never_lost_in_silence)
{
    static const char OBJ[] = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n";
    static const char MTL[] = "newmtl m\nmap_Kd red.psd\nmap_d grey.pgm\nmap_Ke red.tga\n";
    static const uint8_t RED[] = {[2] = 2, [12] = 1, [14] = 1, [16] = 24, [20] = 255};
    const folder_path work =
        folder_with((const char *[]){"a.obj", OBJ, "a.mtl", MTL, "grey.pgm", "P5 1 1 255 x", NULL});
    folder_write(&work, "red.tga", RED, sizeof RED);
    bool has_failed = true;
    for (int turn = 0; has_failed; turn++) {
        const pt_document *document = NULL;
        pt_error error = {0};
        countdown = turn;
        const pt_status status =
            pt_load(folder_file(&work, "a.obj").text, &(pt_load_options){0}, &document, &error);
        has_failed = countdown < 0;
        countdown = -1;
        if (status == PT_OK) {
            const pt_material *material = document->objects->bindings->mesh->surfaces->material;
            assert_true(material->colour.x == 1 && material->alpha_mode == PT_ALPHA_BLEND &&
                        material->emission_map.image);
        } else {
            assert_true(has_failed && status == PT_NO_MEMORY);
        }
        pt_block_release(document);
    }
    folder_remove(&work);
}

/* A failure leaves no half-made cache for the next evaluation. */
TEST(an_evaluation_survives_any_failed_allocation)
{
    fixture at;
    tube_open(&at, 0);
    fixture_run(&at, "bone bend j1\nrotate j2 z 60");
    const pt_vec3 wanted = tube_vertex(&at, 13, 0);
    fixture_close(&at);
    int refused = 0;
    bool has_failed = true;
    for (int turn = 0; has_failed; turn++) {
        tube_open(&at, 0);
        fixture_run(&at, "bone bend j1\nrotate j2 z 60");
        pt_evaluation posed = {0};
        pt_error error = {0};
        countdown = turn;
        const pt_status status = pt_evaluate(&posed, at.editor.document, 0, NULL, pt_isa_best(), &error);
        has_failed = countdown < 0;
        countdown = -1;
        assert_true(status == PT_OK || (has_failed && status == PT_NO_MEMORY));
        refused += status != PT_OK;
        assert_vec3_near(tube_vertex(&at, 13, 0), 0, wanted);
        pt_evaluation_release(&posed);
        fixture_close(&at);
    }
    assert_true(refused > 20);
}

TEST(a_simulation_of_springs_survives_any_failed_allocation)
{
    fixture at;
    tube_open(&at, 0);
    fixture_run(&at, "spring add j1 gravity=1\nkey object 0\nobject move 0.3 0 0\nkey object 0.2");
    const pt_document *document = at.editor.document;
    const pt_vec3 wanted = swung_head(document, "j2", 0.1F);
    int refused = 0;
    bool has_failed = true;
    for (int turn = 0; has_failed; turn++) {
        pt_evaluation posed = {0};
        pt_error error = {0};
        pt_block_clear_cache(document);
        countdown = turn;
        const pt_status status = pt_evaluate_with_springs(&posed, document, 0.1F, PT_SPRINGS_EXACT, &error);
        has_failed = countdown < 0;
        countdown = -1;
        assert_true(status == PT_OK || (has_failed && status == PT_NO_MEMORY));
        refused += status != PT_OK;
        assert_vec3_near(swung_head(document, "j2", 0.1F), 0, wanted);
        pt_evaluation_release(&posed);
    }
    assert_true(refused > 20);
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_text_formats_survive_any_failed_allocation),
        cmocka_unit_test(fbx_and_gltf_with_extensions_survive_any_failed_allocation),
        cmocka_unit_test(the_formats_that_we_write_survive_any_failed_allocation),
        cmocka_unit_test(an_array_is_read_or_else_out_of_memory),
        cmocka_unit_test(an_export_is_whole_or_else_out_of_memory_and_nothing_is_called_damaged),
        cmocka_unit_test(an_export_that_puts_loose_parts_back_survives_any_failed_allocation),
        cmocka_unit_test(an_evaluation_survives_any_failed_allocation),
        cmocka_unit_test(a_simulation_of_springs_survives_any_failed_allocation),
        cmocka_unit_test(a_texture_is_never_lost_in_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
