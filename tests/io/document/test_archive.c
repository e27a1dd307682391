/* Saved documents: they come back whole, from every released version, and damage is named. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/text.h"
#include "commands/run.h"
#include "io/common/image_loader.h"
#include "io/document/archive.h"
#include "io/document/records.h"
#include "io/document/upgrade.h"
#include "model/validate.h"
#include "os/file.h"
#include "render/shot.h"
#include "support/random_commands.h"
#include "support/tube.h"

/* A textured tube on four joints a unit apart. In "sway" the second turns 90 degrees about Z over two
 * seconds, and the first has a cubic X that is 0.25 at one second, where it was saved, with the third turned
 * 45 degrees more. */
#define SAMPLE "tests/io/document/version4-actions.posetty"

static pt_buffer bytes_of(const pt_document *document)
{
    pt_error error;
    pt_archive_writer writer = {0};
    pt_buffer bytes = {0};
    assert_ok(pt_archive_write(&writer, PT_DOCUMENT_MAGIC, document, &bytes, &error));
    pt_archive_writer_release(&writer);
    return bytes;
}

/* From a copy of exactly this size, so that a sanitizer sees any read past it. */
static pt_status read_bytes(const uint8_t *bytes, size_t size, const pt_document **document, pt_error *error)
{
    uint8_t *copy = memcpy(malloc(size + !size), bytes, size);
    const pt_status status =
        pt_load_source(&(pt_source){"a.posetty", copy, size, &(pt_load_options){0}}, document, error);
    free(copy);
    return status;
}

static pt_buffer read_sample(void)
{
    pt_error error;
    pt_buffer file = {0};
    assert_ok(pt_file_read(SAMPLE, &file, &error));
    return file;
}

static void draw(const pt_editor *editor, pt_renderer *renderer)
{
    pt_error error;
    pt_shot shot;
    pt_render_settings settings = editor->document->settings;
    settings.width = settings.height = 48;
    assert_ok(pt_shot_plan_still(&shot, editor->document, &settings, editor->time, NULL, &error));
    assert_ok(pt_shot_draw(&shot, 0, renderer, &error));
    pt_shot_release(&shot);
}

TEST(version_4_keeps_actions_and_poses)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "open " SAMPLE);
    const float half = sqrtf(0.5F);
    assert_vec3_near(fixture_head(&at, "high"), 1e-5, (pt_vec3){0.25F - half, 1 + half, 0});
    assert_vec3_near(fixture_head(&at, "tip"), 1e-5, (pt_vec3){-0.75F - half, 1 + half, 0});
    const pt_object *tube = pt_editor_object(&at.editor);
    assert_string_equal(tube->armature->bones[at.editor.selection.joint].name, "high");
    assert_near(at.editor.document->settings.orbit.elevation, 20, 0);
    assert_true(pt_object_target(tube, 0)->frozen && tube->joints[1].stiffness == 0.5F &&
                pt_object_target(tube, 3)->pin.has_position);
    assert_near(pt_degrees(pt_quarter_tangent_angle(tube->joints[2].limits.high.about[PT_BEND])), 120, 1e-4);
    const pt_surface *surface = tube->bindings->mesh->surfaces;
    assert_true(surface->material->colour_map.image && surface->colours && pt_count(surface->morphs) == 1);
    assert_int_equal(pt_surface_triangle_count(surface), 24);
    const pt_document *document = at.editor.document;
    const pt_strip *strip = document->actions[2].strips;
    assert_true(document->skinning == PT_SKINNING_DQS &&
                pt_action_mode_at(&document->actions[1], 0) == PT_EASE);
    assert_true(pt_strip_curves(document->actions, strip) == document->actions[1].curves && strip->additive &&
                strip->speed == 2);
    assert_string_equal(strip->mask->bone, "low");
    assert_string_equal(document->poses->name, "bent");
    fixture_close(&at);
}

/* The same tube, reaching for a control at (1, 2, 0) with its elbow toward +Z and a box on its tip, at the
 * end of a fade. A twin at (5, 0, 0) reaches as high as that elbow. */
TEST(version_4_keeps_constraints)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "open tests/io/document/version4-constraints.posetty");
    const pt_object *objects = at.editor.document->objects;
    const pt_bone *bendy = &objects[2].armature->bones[at.editor.selection.joint];
    assert_true(at.editor.selection.object == 2 && objects[0].armature == objects[2].armature);
    assert_true(bendy->bbone.segments == 4 && bendy->bbone.ease_in == 0.5F && bendy->bbone.ease_out == 2);
    assert_near(pt_degrees(bendy->bbone.roll_out), 20, 1e-4);
    assert_vec3_near(fixture_head(&at, "tip"), 1e-4, (pt_vec3){6, 1.5F, 0});
    fixture_run(&at, "print constraints");
    assert_contains(pt_buffer_text(&at.printed), "\"low\":[-10,0,0],\"high\":[20,0,0]");
    assert_contains(pt_buffer_text(&at.printed), "\"joint\":\"box\"},\"along\":0,\"influence\":0.5");
    fixture_run(&at, "object tube");
    assert_vec3_near(fixture_head(&at, "high"), 1e-4, (pt_vec3){0.5F, 1.5F, sqrtf(0.5F)});
    fixture_run(&at, "time 0\nobject box");
    assert_vec3_near(fixture_head(&at, "box"), 1e-4, (pt_vec3){0, 3, 0});
    fixture_close(&at);
}

/* A stick figure on a box, facing +X, with human limits and a map that leaves out its root. */
TEST(version_4_keeps_the_humanoid_map)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "open tests/io/document/version4-humanoid.posetty");
    const pt_object *object = pt_editor_object(&at.editor);
    assert_true(object->armature->map_is_given && object->armature->facing == 90);
    assert_int_equal(pt_armature_find_role(object->armature, PT_ROLE_ROOT), PT_NO_BONE);
    const pt_joint_limits *limits =
        &object->joints[pt_armature_find_role(object->armature, PT_ROLE_UPPER_ARM)].limits;
    assert_true(limits->is_human && pt_vec3_length(limits->centre) < 0.01F);
    fixture_run(&at, "tpose");
    assert_near(fixture_head(&at, "@LeftHand").z, -0.2 - 0.4 * sqrt(2), 1e-5);
    fixture_close(&at);
}

/* A triangle with a normal, a finish and an occlusion map, and a look of its own. */
TEST(version_4_opens_whole)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "open tests/io/document/version4.posetty");
    const pt_material *material = pt_editor_object(&at.editor)->bindings->mesh->surfaces->material;
    const pt_render_settings *settings = &at.editor.document->settings;
    assert_true(material->metallic_roughness_map.image && material->occlusion_map.image);
    assert_null(pt_editor_object(&at.editor)->bindings->mesh->morph_names);
    assert_true(material->normal_map.image && material->normal_map.image->content == PT_TEXTURE_DATA);
    assert_true(material->normal_scale == 0.5F && material->occlusion_strength == 0.25F);
    assert_true(settings->orbit.lens == 35 && settings->orbit.roll == 5 && settings->orbit.distance == 4);
    assert_true(settings->orbit.has_aim && settings->orbit.aim.z == 2);
    assert_true(settings->look.style == PT_STYLE_TOON && settings->look.ambient == 0.5F &&
                !settings->look.shadows);
    assert_true(settings->look.lights[PT_KEY_LIGHT].strength == 2 &&
                settings->look.lights[PT_KEY_LIGHT].colour.y == 0);
    fixture_run(&at, "open tests/io/document/version4-humanoid.posetty");
    settings = &at.editor.document->settings;
    assert_true(settings->look.style == PT_STYLE_STUDIO && settings->look.lights[PT_KEY_LIGHT].strength > 0);
    fixture_close(&at);
}

/* A skinned mesh with three morph targets, of which the second has no name, over a wide floor. Its joint is
 * pinned, frozen and limited in the action "held", and not in "free", which is current. */
TEST(version_5_opens_whole)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "open tests/io/document/version5.posetty");
    const pt_binding *bindings = pt_editor_object(&at.editor)->bindings;
    assert_string_equal(pt_mesh_morph_name(bindings[0].mesh, 0), "smile");
    assert_null(pt_mesh_morph_name(bindings[0].mesh, 1));
    assert_string_equal(pt_mesh_morph_name(bindings[0].mesh, 2), "blink");
    assert_string_equal(pt_text_choice_name(PT_BACKDROP_NAMES, bindings[0].backdrop).text, "none");
    assert_string_equal(pt_text_choice_name(PT_BACKDROP_NAMES, bindings[1].backdrop).text, "ground");
    const pt_render_settings *settings = &at.editor.document->settings;
    assert_true(settings->width == 320 && settings->background.a == 0 && settings->fps == 29.97);
    for (int held = 0; held < 2; held++) {
        const pt_object *object = pt_editor_object(&at.editor);
        const int joint = at.editor.selection.joint;
        const pt_joint_target *head = pt_object_target(object, joint);
        assert_true(head->frozen == held && head->pin.has_position == held);
        const pt_property_path path =
            pt_influence_path(object->armature->bones[joint].name, object->joints[joint].constraints[0].name);
        assert_near(fixture_value_at(&at, path, 0), held, 0);
        fixture_run(&at, "action held");
    }
    fixture_close(&at);
}

TEST(formats_that_were_never_released_are_refused)
{
    pt_buffer file = read_sample();
    for (uint8_t version = 0; version < 4; version++) {
        const pt_document *document = NULL;
        pt_error error;
        file.bytes[PT_MAGIC_SIZE] = version;
        assert_int_equal(read_bytes(file.bytes, file.size, &document, &error), PT_UNSUPPORTED);
        assert_contains(error.message, "older than any release of posetty");
    }
    pt_buffer_release(&file);
}

/* `succeeded` has a flag for each kind of line. */
static void run_at_random(fixture *at, rng *rng, int kind, bool *succeeded)
{
    const pt_armature *armature = pt_editor_object(&at->editor)->armature;
    const int bone = rng_below(rng, pt_max(pt_count(armature->bones), 1));
    const char *joint = bone < pt_count(armature->bones) ? armature->bones[bone].name : "";
    pt_buffer line = {0};
    for (const char *letter = random_commands[kind]; *letter; letter++) {
        if (*letter == 'J') {
            pt_word_write(&line, joint);
        } else if (*letter == 'N') {
            pt_buffer_printf(&line, "%g", (double)rng_between(rng, -0.3F, 1.2F));
        } else {
            pt_buffer_append(&line, letter, 1);
        }
    }
    if (strcmp(random_commands[kind], "redo") == 0) {
        (void)pt_command_run(&pt_builtin_commands, &at->editor, "undo", &at->error);
    }
    succeeded[kind] |=
        pt_command_run(&pt_builtin_commands, &at->editor, pt_buffer_text(&line), &at->error) == PT_OK;
    pt_buffer_release(&line);
    pt_error error;
    assert_ok(pt_validate_document(at->editor.document, &error));
}

static void check_same_bytes(pt_buffer a, pt_buffer b)
{
    assert_int_equal(a.size, b.size);
    assert_memory_equal(a.bytes, b.bytes, a.size);
}

/* Undo leaves the camera where it is. */
static pt_buffer bytes_without_camera(const pt_document *document)
{
    const pt_document *copy = pt_block_retain(document);
    pt_document_edit(&copy)->settings.orbit = pt_render_settings_default().orbit;
    const pt_buffer bytes = bytes_of(copy);
    pt_block_release(copy);
    return bytes;
}

static void check_reopening(fixture *at)
{
    pt_error error;
    const pt_view_state view_state = pt_editor_view_state(&at->editor);
    const pt_document *marked = pt_document_with_view_state(at->editor.document, &view_state);
    pt_buffer saved = bytes_of(marked);
    const pt_document *reopened = NULL;
    assert_ok(read_bytes(saved.bytes, saved.size, &reopened, &error));
    pt_buffer saved_again = bytes_of(reopened);
    check_same_bytes(saved, saved_again);

    fixture twin;
    fixture_open(&twin);
    assert_ok(pt_editor_open(&twin.editor, reopened, NULL, &error));
    pt_renderer renderers[2] = {0};
    for (int i = 0; i < 2; i++) {
        fixture_run(i ? &twin : at, "print joints");
        draw(i ? &twin.editor : &at->editor, &renderers[i]);
    }
    check_same_bytes(at->printed, twin.printed);
    assert_memory_equal(renderers[0].frame.picture.pixels, renderers[1].frame.picture.pixels,
                        sizeof(pt_rgba[48 * 48]));
    pt_renderer_release(&renderers[0]);
    pt_renderer_release(&renderers[1]);
    fixture_close(&twin);
    pt_buffer_release(&saved);
    pt_buffer_release(&saved_again);
    pt_block_release(reopened);
    pt_block_release(marked);
}

/* It closes the desk and releases the bytes, which are of the document at the start. */
static void check_saving_and_undoing(fixture *at, pt_buffer *first)
{
    check_reopening(at);
    assert_true(pt_count(at->editor.history.past) > 15);
    while (pt_count(at->editor.history.past) > 0) {
        fixture_run(at, "undo");
    }
    pt_buffer last = bytes_without_camera(at->editor.document);
    check_same_bytes(*first, last);
    pt_buffer_release(first);
    pt_buffer_release(&last);
    fixture_close(at);
}

/* Lines that need a humanoid seldom find one late in a run. So those that have not yet succeeded go first. */
static void run_on_mannequin(uint64_t seed, bool *succeeded)
{
    rng rng = {seed};
    fixture at;
    fixture_open(&at);
    pt_buffer first = bytes_without_camera(at.editor.document);
    fixture_run(&at, seed == 1 ? "fit replace=on\nkey\nkey copy" : "action wave\nkey copy");
    for (int kind = 0; kind < random_command_count; kind++) {
        if (!succeeded[kind]) {
            run_at_random(&at, &rng, kind, succeeded);
        }
    }
    for (int i = 0; i < 200; i++) {
        run_at_random(&at, &rng, rng_below(&rng, random_command_count - MESH_COMMAND_COUNT), succeeded);
    }
    check_saving_and_undoing(&at, &first);
}

/* For a line that needs what earlier commands have made: tries it on a shot that has a little of everything.
 */
static void run_in_shot(uint64_t seed, int kind, bool *succeeded)
{
    static const char *const EXTRAS[] = {"",
                                         "pass ball RightHand",
                                         "spring add LeftLowerArm",
                                         "strip add shot\nstrip add shot",
                                         "shot remove ball",
                                         "sheet select all 0:1\nsheet copy",
                                         "time 1\nkey camera\nkey copy",
                                         "bone bend .\nkey property bend-roll",
                                         "key property morph-weights value=0,1,0,0,0",
                                         "object add box\nobject mannequin\nkey property scale"};
    rng rng = {seed};
    fixture at;
    fixture_open(&at);
    pt_buffer first = bytes_without_camera(at.editor.document);
    fixture_run(&at,
                "action new shot\nkey 0\nnudge y 0.2\nkey 1\nnudge z 0.2\nkey 2\nplant . 0:0.5\n"
                "object add ball\nkey object 0\nobject mannequin\ntime 0.25\n%s",
                EXTRAS[seed % PT_COUNT_OF(EXTRAS)]);
    for (int i = 0; i < 8 && !succeeded[kind]; i++) {
        run_at_random(&at, &rng, kind, succeeded);
    }
    if (!succeeded[kind]) {
        pt_buffer_release(&first);
        fixture_close(&at);
        return;
    }
    while (pt_count(at.editor.history.past) <= 15) {
        run_at_random(&at, &rng, rng_below(&rng, random_command_count - MESH_COMMAND_COUNT), succeeded);
    }
    check_saving_and_undoing(&at, &first);
}

/* Everything on a small mesh, which is quick to weight; then posing and animating on the mannequin. */
PROPERTY_TEST(any_run_of_commands_is_saved_whole_and_can_be_undone)
{
    bool succeeded[MAX_RANDOM_COMMANDS] = {0};
    for (uint64_t seed = 7; seed <= 50; seed++) {
        rng rng = {seed};
        fixture at;
        tube_open(&at, seed);
        pt_buffer first = bytes_without_camera(at.editor.document);
        for (int i = 0; i < 200; i++) {
            run_at_random(&at, &rng, rng_below(&rng, random_command_count), succeeded);
        }
        check_saving_and_undoing(&at, &first);
    }
    for (uint64_t seed = 1; seed <= 6; seed++) {
        run_on_mannequin(seed, succeeded);
    }
    for (int kind = 0; kind < random_command_count; kind++) {
        for (uint64_t seed = 51; !succeeded[kind] && seed < 100; seed++) {
            run_in_shot(seed, kind, succeeded);
        }
        if (!succeeded[kind]) {
            fail_msg("\"%s\" never succeeded", random_commands[kind]);
        }
    }
}

static uLong checksum_of(const pt_document *document)
{
    pt_buffer bytes = bytes_without_camera(document);
    const uLong checksum = crc32_z(0, bytes.bytes, bytes.size);
    pt_buffer_release(&bytes);
    return checksum;
}

enum { RUN_LENGTH = 120 };

/* Notes the document before each step, and appends each document to a journal. Returns the count of steps. */
static int run_noting_steps(fixture *at, rng *rng, uLong checksums[RUN_LENGTH + 1], pt_buffer *journal)
{
    pt_error error;
    pt_archive_writer writer = {0};
    bool succeeded[MAX_RANDOM_COMMANDS] = {0};
    for (int i = 0; i < RUN_LENGTH; i++) {
        const int kind = rng_below(rng, random_command_count);
        if (!strstr(random_commands[kind], "undo") && !strstr(random_commands[kind], "redo")) {
            checksums[pt_count(at->editor.history.past)] = checksum_of(at->editor.document);
            run_at_random(at, rng, kind, succeeded);
        }
        const pt_view_state view_state = pt_editor_view_state(&at->editor);
        const pt_document *marked = pt_document_with_view_state(at->editor.document, &view_state);
        assert_ok(pt_archive_write(&writer, PT_JOURNAL_MAGIC, marked, journal, &error));
        pt_block_release(marked);
    }
    const pt_document *recovered = NULL;
    assert_ok(read_bytes(journal->bytes, journal->size, &recovered, &error));
    assert_int_equal(checksum_of(recovered), checksum_of(writer.document));
    pt_block_release(recovered);
    pt_archive_writer_release(&writer);
    return pt_count(at->editor.history.past);
}

PROPERTY_TEST(undo_redo_and_the_journal_give_back_every_document_of_a_run)
{
    int patched_journals = 0;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        rng rng = {seed};
        fixture at;
        tube_open(&at, seed);
        uLong checksums[RUN_LENGTH + 1];
        pt_buffer journal = {0};
        const int steps = run_noting_steps(&at, &rng, checksums, &journal);
        patched_journals += memmem(journal.bytes, journal.size, PT_PATCH_TAG, PT_TAG_SIZE) != NULL;
        checksums[steps] = checksum_of(at.editor.document);
        for (int move = 0; move < 3 * steps; move++) {
            fixture_run(&at, move / steps == 1 ? "redo" : "undo");
            assert_int_equal(checksum_of(at.editor.document), checksums[pt_count(at.editor.history.past)]);
        }
        pt_buffer_release(&journal);
        fixture_close(&at);
    }
    assert_true(patched_journals > 5);
}

TEST(every_cut_and_every_changed_byte_is_refused)
{
    pt_buffer file = read_sample();
    const pt_document *document = NULL;
    pt_error error;
    for (size_t at = PT_MAGIC_SIZE + 4; at < file.size; at += 7) {
        assert_int_equal(read_bytes(file.bytes, at, &document, &error), PT_BAD_INPUT);
        assert_contains(error.message, "cut short");
        file.bytes[at] ^= 0x10;
        assert_int_equal(read_bytes(file.bytes, file.size, &document, &error), PT_BAD_INPUT);
        assert_contains(error.message, "a.posetty: damaged in record");
        file.bytes[at] ^= 0x10;
    }
    file.bytes[PT_MAGIC_SIZE] = 99;
    assert_int_equal(read_bytes(file.bytes, file.size, &document, &error), PT_UNSUPPORTED);
    assert_contains(error.message, "format 99, from a newer posetty");
    pt_buffer_release(&file);
}

static void mend_checksums(const pt_buffer *file)
{
    uint32_t size = 0;
    for (size_t at = PT_MAGIC_SIZE + 4; at + 12 <= file->size; at += 12 + (size_t)size) {
        memcpy(&size, file->bytes + at + 4, sizeof size);
        if (size <= file->size - at - 12) {
            const uint32_t checksum = (uint32_t)crc32(0, file->bytes + at, size + 8);
            memcpy(file->bytes + at + 8 + size, &checksum, sizeof checksum);
        }
    }
}

/* What gets past the checksums must be refused or be safe to pose and draw. */
PROPERTY_TEST(wrong_contents_under_right_checksums_do_no_harm)
{
    pt_buffer sample = read_sample();
    rng rng = {6};
    int refused = 0;
    enum { TRIES = 2500 };
    for (int i = 0; i < TRIES; i++) {
        pt_buffer file = {0};
        pt_buffer_append(&file, sample.bytes, sample.size);
        uint8_t *byte = &file.bytes[rng_below(&rng, (int)file.size)];
        *byte = (uint8_t)(*byte >= '0' && *byte <= '9' ? '0' + rng_below(&rng, 10) : rng_below(&rng, 256));
        mend_checksums(&file);
        const pt_document *document = NULL;
        pt_error error;
        pt_editor editor = {0};
        pt_renderer renderer = {0};
        if (read_bytes(file.bytes, file.size, &document, &error) == PT_OK) {
            assert_ok(pt_editor_init(&editor, document, NULL, NULL, &error));
            pt_command_run(&pt_builtin_commands, &editor, "nudge x 0.1", &error);
            draw(&editor, &renderer);
        }
        refused += !document;
        pt_renderer_release(&renderer);
        pt_editor_release(&editor);
        pt_block_release(document);
        pt_buffer_release(&file);
    }
    assert_in_range(refused, TRIES / 5, TRIES * 4 / 5);
    pt_buffer_release(&sample);
}

TEST(a_journal_that_ends_in_an_edit_gives_the_one_before)
{
    fixture at;
    pt_error error;
    fixture_open(&at);
    fixture_run(&at, "open " SAMPLE);
    pt_archive_writer writer = {0};
    pt_buffer journal = {0};
    size_t ends[3];
    for (int edit = 0; edit < 3; edit++) {
        fixture_run(&at, "stiffness low 0.%d", edit + 1);
        assert_ok(pt_archive_write(&writer, PT_JOURNAL_MAGIC, at.editor.document, &journal, &error));
        ends[edit] = journal.size;
    }
    assert_true(ends[2] - ends[1] < ends[0] / 4);
    for (size_t size = ends[0]; size <= ends[2]; size += size < ends[2] - 9 ? 9 : 1) {
        const pt_document *document = NULL;
        assert_ok(read_bytes(journal.bytes, size, &document, &error));
        assert_near(document->objects->joints[1].stiffness, 0.1 * (1 + (size >= ends[1]) + (size >= ends[2])),
                    1e-6);
        pt_block_release(document);
    }
    pt_archive_writer_release(&writer);
    pt_buffer_release(&journal);
    fixture_close(&at);
}

/* Three joints, each 1 above the last, and a morph target whose weight rests at 0.25. Two actions share a
 * name. The first slides the base along a cubic curve, and keys the weight. Halfway through it, the pose was
 * reset, the middle joint rotated and stretched, and a constraint's influence halved, all unkeyed. */
TEST(version_4_keeps_unkeyed_edits_and_tangents)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "open tests/io/document/version4-edits.posetty");
    const pt_property_path weight = pt_bone_path("tip", PT_MORPH_WEIGHTS);
    const pt_property_path influence = pt_influence_path("tip", "copy-rotation");
    assert_vec3_near(fixture_head(&at, "tip"), 1e-5, (pt_vec3){-2, 1, 0});
    assert_near(fixture_value_at(&at, weight, 0.5F), 0.25, 0);
    assert_near(fixture_value_at(&at, influence, 0.5F), 0.5, 0);
    assert_string_equal(at.editor.document->actions[1].name, "move.001");

    /* Hermite from 0 to 1, leaving with a slope of 4. */
    fixture_run(&at, "time 0.25");
    assert_near(fixture_head(&at, "base").x, 0.15625 + 4 * 0.140625, 1e-6);
    assert_near(fixture_value_at(&at, weight, 0.5F), 0.5, 0);
    assert_near(fixture_value_at(&at, influence, 0.5F), 1, 0);
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_4_keeps_actions_and_poses),
        cmocka_unit_test(version_4_keeps_constraints),
        cmocka_unit_test(version_4_keeps_the_humanoid_map),
        cmocka_unit_test(version_4_opens_whole),
        cmocka_unit_test(version_5_opens_whole),
        cmocka_unit_test(formats_that_were_never_released_are_refused),
        cmocka_unit_test(any_run_of_commands_is_saved_whole_and_can_be_undone),
        cmocka_unit_test(undo_redo_and_the_journal_give_back_every_document_of_a_run),
        cmocka_unit_test(every_cut_and_every_changed_byte_is_refused),
        cmocka_unit_test(wrong_contents_under_right_checksums_do_no_harm),
        cmocka_unit_test(a_journal_that_ends_in_an_edit_gives_the_one_before),
        cmocka_unit_test(version_4_keeps_unkeyed_edits_and_tangents),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
