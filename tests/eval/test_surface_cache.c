/* Evaluations follow edits that are made through the model alone, and compute nothing twice. */
#include "support/tube.h"

#include "eval/bbone_bindings.h"
#include "eval/surface_cache.h"

enum { RING = 12, VERTEX = RING * TUBE_SIDES }; /* halfway along "j1" */

static pt_binding *edit_binding(fixture *at)
{
    pt_object *object = pt_document_edit_object(&at->editor.document, 0);
    pt_binding *binding = pt_block_edit(object->bindings);
    object->bindings = binding;
    return binding;
}

static void shift_vertex(pt_surface *surface, float x)
{
    float *positions = pt_block_edit(surface->positions);
    positions[3 * VERTEX] += x;
    surface->positions = positions;
}

/* A new reference to the packing that an evaluation skins for a surface. */
static const pt_packed_surface *evaluated_packing(const pt_document *document, int surface)
{
    pt_evaluation posed = {0};
    pt_error error;
    assert_ok(pt_evaluate(&posed, document, 0, NULL, pt_isa_best(), &error));
    const pt_packed_surface *packed = pt_block_retain(posed.surfaces[surface].packed);
    pt_evaluation_release(&posed);
    return packed;
}

static bool is_skinned_with(const pt_document *document, int surface, const pt_packed_surface *wanted)
{
    const pt_packed_surface *packed = evaluated_packing(document, surface);
    const bool same = packed == wanted;
    pt_block_release(packed);
    return same;
}

TEST(moved_vertices_are_seen_with_and_without_bendy_bones)
{
    for (int segments = 1; segments <= 4; segments += 3) {
        fixture at;
        tube_open(&at, 0);
        fixture_run(&at, "bone bend j1 segments=%d", segments);
        pt_vec3 wanted = tube_rest_vertex(RING, 0);
        for (int edit = 0; edit < 3; edit++) {
            assert_vec3_near(tube_vertex(&at, RING, 0), 1e-6, wanted);
            shift_vertex(pt_binding_edit_surfaces(edit_binding(&at)), 0.25F);
            wanted.x += 0.25F;
        }
        fixture_close(&at);
    }
}

TEST(changed_weights_are_seen_and_a_snapshot_keeps_the_old)
{
    fixture at;
    tube_open(&at, 0);
    fixture_run(&at, "rotate j1 z 90");
    assert_near(tube_vertex(&at, RING, 0).y, 1, 1e-5);
    const pt_document *snapshot = pt_block_retain(at.editor.document);
    const pt_packed_surface *before = evaluated_packing(snapshot, 0);

    pt_surface *surface = pt_binding_edit_surfaces(edit_binding(&at));
    pt_influence *influences = pt_block_edit(surface->influences);
    influences[VERTEX].group = 0;
    surface->influences = influences;
    assert_vec3_near(tube_vertex(&at, RING, 0), 1e-6, tube_rest_vertex(RING, 0));
    assert_true(is_skinned_with(snapshot, 0, before));
    pt_block_release(before);
    pt_block_release(snapshot);
    fixture_close(&at);
}

TEST(a_bone_that_becomes_bendy_is_seen)
{
    fixture at;
    fixture commanded;
    tube_open(&at, 0);
    tube_open(&commanded, 0);
    fixture_run(&at, "rotate j2 z 60");
    fixture_run(&commanded, "rotate j2 z 60");
    for (int segments = 2; segments <= 8; segments *= 2) {
        const pt_vec3 before = tube_vertex(&at, RING + 1, 0);
        fixture_run(&commanded, "bone bend j1 segments=%d", segments);
        pt_object *object = pt_document_edit_object(&at.editor.document, 0);
        pt_armature *armature = pt_block_edit(object->armature);
        pt_bone *bones = pt_block_edit(armature->bones);
        bones[1].bbone = pt_editor_object(&commanded.editor)->armature->bones[1].bbone;
        armature->bones = bones;
        object->armature = armature;
        assert_vec3_near(tube_vertex(&at, RING + 1, 0), 0, tube_vertex(&commanded, RING + 1, 0));
        assert_true(pt_vec3_distance(tube_vertex(&at, RING + 1, 0), before) > 1e-4F);
    }
    fixture_close(&at);
    fixture_close(&commanded);
}

TEST(undo_and_redo_are_seen)
{
    fixture at;
    tube_open(&at, 0);
    fixture_run(&at, "bone bend j1\nrotate j2 z 60");
    pt_vec3 states[4];
    for (int i = 0; i < PT_COUNT_OF(states); i++) {
        const pt_snapshot before = {.document = pt_block_retain(at.editor.document)};
        shift_vertex(pt_binding_edit_surfaces(edit_binding(&at)), 0.25F);
        pt_error error;
        assert_ok(pt_history_record(&at.editor.history, &before, at.editor.document, &error));
        pt_block_release(before.document);
        states[i] = tube_vertex(&at, RING, 0);
        assert_true(i == 0 || pt_vec3_distance(states[i], states[i - 1]) > 0.2F);
    }
    for (int i = PT_COUNT_OF(states) - 2; i >= 0; i--) {
        fixture_run(&at, "undo");
        assert_vec3_near(tube_vertex(&at, RING, 0), 0, states[i]);
    }
    fixture_run(&at, "redo");
    assert_vec3_near(tube_vertex(&at, RING, 0), 0, states[1]);
    fixture_close(&at);
}

TEST(an_edit_packs_only_its_own_surface_again)
{
    for (int segments = 1; segments <= 4; segments += 3) {
        fixture at;
        tube_open(&at, 0);
        fixture_run(&at, "bone bend j1 segments=%d", segments);
        pt_binding *binding = edit_binding(&at);
        pt_mesh *mesh = pt_block_edit(binding->mesh);
        pt_surface *surfaces = pt_block_resize(mesh->surfaces, &pt_surfaces_type, 2);
        surfaces[1] = surfaces[0];
        pt_block_retain_links(&pt_surfaces_type, &surfaces[1]);
        mesh->surfaces = surfaces;
        binding->mesh = mesh;

        const pt_packed_surface *first = evaluated_packing(at.editor.document, 0);
        const pt_packed_surface *second = evaluated_packing(at.editor.document, 1);
        shift_vertex(&pt_binding_edit_surfaces(edit_binding(&at))[1], 1);
        assert_true(is_skinned_with(at.editor.document, 0, first));
        assert_false(is_skinned_with(at.editor.document, 1, second));
        pt_block_release(first);
        pt_block_release(second);
        fixture_close(&at);
    }
}

TEST(hiding_a_mesh_keeps_its_split)
{
    fixture at;
    tube_open(&at, 0);
    fixture_run(&at, "bone bend j1");
    const pt_document *shown = pt_block_retain(at.editor.document);
    const pt_packed_surface *packed = evaluated_packing(shown, 0);
    edit_binding(&at)->hidden = true;
    const pt_binding *const *skinned = pt_document_skinned_bindings(at.editor.document);
    assert_true(skinned[0]->hidden);
    assert_ptr_equal(pt_mesh_packed_surfaces(skinned[0]->mesh)[0], packed);
    pt_block_release(skinned);
    pt_block_release(packed);
    pt_block_release(shown);
    fixture_close(&at);
}

enum { THREADS = 8 };

typedef struct shared_document {
    const pt_document *document;
    const pt_packed_surface *packings[THREADS];
} shared_document;

static void evaluate_job(void *context, int item, int worker)
{
    (void)worker;
    shared_document *job = context;
    pt_evaluation posed = {0};
    pt_error error;
    const pt_status status = pt_evaluate(&posed, job->document, 0, NULL, pt_isa_best(), &error);
    job->packings[item] = status == PT_OK ? posed.surfaces->packed : NULL;
    pt_evaluation_release(&posed);
}

TEST(threads_that_evaluate_at_once_get_one_packing)
{
    fixture at;
    tube_open(&at, 0);
    fixture_run(&at, "bone bend j1");
    pt_thread_pool *pool = pt_thread_pool_create(THREADS);
    for (int round = 0; round < 20; round++) {
        shift_vertex(pt_binding_edit_surfaces(edit_binding(&at)), 0.25F);
        shared_document job = {.document = at.editor.document};
        pt_thread_pool_run(pool, THREADS, evaluate_job, &job);
        for (int i = 0; i < THREADS; i++) {
            assert_true(is_skinned_with(job.document, 0, job.packings[i]));
        }
    }
    pt_thread_pool_destroy(pool);
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moved_vertices_are_seen_with_and_without_bendy_bones),
        cmocka_unit_test(changed_weights_are_seen_and_a_snapshot_keeps_the_old),
        cmocka_unit_test(a_bone_that_becomes_bendy_is_seen),
        cmocka_unit_test(undo_and_redo_are_seen),
        cmocka_unit_test(an_edit_packs_only_its_own_surface_again),
        cmocka_unit_test(hiding_a_mesh_keeps_its_split),
        cmocka_unit_test(threads_that_evaluate_at_once_get_one_packing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
