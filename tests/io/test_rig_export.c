/* B-Bones, constraints and scenes of many objects, written out and read back. */
#include "support/tube.h"

#include <cjson/cJSON.h>
#include <stdlib.h>
#include <string.h>

#include "anim/curve_edit.h"
#include "io/gltf/write/glb_write.h"
#include "model/validate.h"
#include "os/file.h"
#include "support/folder.h"
#include "support/gltf_file.h"

static const char SWAY[] =
    "action new sway\nkey 0\nrotate j1 z 50\nrotate j2 x -40\nrotate j2 y 70\nkey 0.5\n"
    "rotate j1 z -80\nrotate j3 z 30\nkey 1\ntime 0";

/* Compares at a frame of the bake, and between two frames. */
static const double ON_FRAMES = 2e-5, BETWEEN_FRAMES = 2e-3;

static void write_and_read(gltf_file *file, const fixture *at)
{
    pt_error error;
    *file = (gltf_file){0};
    assert_ok(pt_validate_document(at->editor.document, &error));
    assert_ok(pt_glb_write(at->editor.document,
                           &(pt_export_request){.path = "a.glb", .time = at->editor.time}, &file->bytes,
                           &error));
    check_ok(gltf_read(file, file->bytes.bytes, file->bytes.size), &file->error, __FILE__, __LINE__);
}

static int count_of(const gltf_file *file, const char *key)
{
    uint32_t length = 0;
    memcpy(&length, file->bytes.bytes + 12, sizeof length);
    cJSON *json = cJSON_ParseWithLength((const char *)file->bytes.bytes + 20, length);
    const int count = cJSON_GetArraySize(cJSON_GetObjectItem(json, key));
    cJSON_Delete(json);
    return count;
}

static float farthest_apart(const pt_skinned_surface *a, const pt_skinned_surface *b)
{
    float farthest = 0;
    for (int vertex = 0; vertex < pt_surface_vertex_count(a->surface); vertex++) {
        farthest = pt_maxf(farthest, pt_vec3_distance(pt_skinned_position(a, a->packed->slots[vertex]),
                                                      pt_skinned_position(b, b->packed->slots[vertex])));
    }
    return farthest;
}

/* Every tube of the document has a matching tube in the file, which lists them in the order of its own tree.
 */
static void assert_shows(gltf_file *file, const char *animation, fixture *at, float time, double tolerance)
{
    pt_evaluation *wanted = &at->editor.posed;
    pt_error error;
    int action = PT_NO_ACTION;
    if (animation) {
        assert_ok(pt_document_find_action(file->document, animation, &action, &error));
    }
    gltf_pose(file, action, time);
    assert_ok(pt_evaluate(wanted, at->editor.document, time, NULL, pt_isa_best(), &error));
    assert_int_equal(file->posed.surface_count, wanted->surface_count);
    for (int i = 0; i < wanted->surface_count; i++) {
        float nearest = INFINITY;
        for (int k = 0; k < wanted->surface_count; k++) {
            nearest = pt_minf(nearest, farthest_apart(&wanted->surfaces[i], &file->posed.surfaces[k]));
        }
        assert_near(nearest, 0, tolerance);
    }
}

static void assert_plays(gltf_file *file, const char *animation, fixture *at)
{
    const float end = pt_document_end(at->editor.document);
    for (int step = 0; step <= 10; step++) {
        assert_shows(file, animation, at, end * (float)step / 10, ON_FRAMES);
        assert_shows(file, animation, at, end * (float)step / 10.7F, BETWEEN_FRAMES);
    }
}

/* Another use of the first object's armature and mesh, at rest and with no action. */
static pt_object *add_twin(fixture *at, const char *name, pt_vec3 place)
{
    pt_object *twin = pt_document_append_object(&at->editor.document);
    const pt_object *first = at->editor.document->objects;
    *twin = (pt_object){.name = pt_block_from_text(name),
                        .placement = {place, PT_QUAT_IDENTITY, {1, 1, 1}},
                        .armature = pt_block_retain(first->armature),
                        .joints = pt_joint_settings_create(pt_count(first->joints)),
                        .bindings = pt_block_retain(first->bindings),
                        .action = PT_NO_ACTION};
    return twin;
}

static pt_bone_reference address_of(const char *object, const char *bone)
{
    return (pt_bone_reference){object ? pt_block_from_text(object) : NULL,
                               bone ? pt_block_from_text(bone) : NULL};
}

static pt_constraint *constrain(fixture *at, pt_bone_handle owner, pt_constraint_kind kind,
                                pt_bone_reference target)
{
    pt_constraint *made = pt_block_create(&pt_constraints_type, 1);
    *made = (pt_constraint){.name = pt_block_from_text("rule"),
                            .kind = kind,
                            .target = target,
                            .influence = 1,
                            .axes = PT_ALL_AXES,
                            .inverse = PT_AFFINE_IDENTITY};
    pt_document_edit_joints(&at->editor.document, owner.object)[owner.bone].constraints = made;
    return made;
}

/* In the first action, from 1 at its start to 0.2 at its end. */
static void fade_out(fixture *at, const char *bone)
{
    pt_action *action = pt_document_edit_action(&at->editor.document, 0);
    pt_curve *curves = pt_block_resize(action->curves, &pt_curves_type, pt_count(action->curves) + 1);
    pt_curve *curve = &curves[pt_count(curves) - 1];
    *curve = (pt_curve){pt_influence_path(pt_block_from_text(bone), pt_block_from_text("rule")), .width = 1};
    assert_true(pt_curve_set_key(curve, 0, (float[]){1}) && pt_curve_set_key(curve, 1, (float[]){0.2F}));
    action->curves = curves;
}

/* The first object sways, the last object copies one of its rotations, and the middle object tracks the last
 * object's tip. */
static void open_followers(fixture *at)
{
    tube_open(at, 0);
    fixture_run(at, "bone bend j1 segments=4\n%s", SWAY);
    add_twin(at, "second", (pt_vec3){2, 0, 1});
    add_twin(at, "first", (pt_vec3){-2, 0, 0});
    constrain(at, (pt_bone_handle){2, 1}, PT_COPY_ROTATION, address_of("tube", "j1"));
    constrain(at, (pt_bone_handle){1, 2}, PT_TRACK, address_of("first", "j3"));
}

PROPERTY_TEST(bendy_bones_become_joints_at_rest_in_actions_and_in_a_pose)
{
    fixture at;
    gltf_file file;
    tube_open(&at, 4);
    fixture_run(&at, "bone bend j1 segments=5 ease=2,1 roll=20,0\nbone bend j2 segments=3\n%s", SWAY);
    write_and_read(&file, &at);
    assert_int_equal(pt_armature_joint_count(file.document->objects->armature), 4 + 6 + 4);
    assert_int_equal(count_of(&file, "animations"), 1);
    assert_shows(&file, NULL, &at, 0, ON_FRAMES);
    assert_plays(&file, "sway", &at);
    gltf_release(&file);

    fixture_run(&at, "time 0.3\nrotate j2 z 60");
    write_and_read(&file, &at);
    assert_shows(&file, "Pose", &at, 0.3F, ON_FRAMES);
    gltf_release(&file);
    fixture_close(&at);
}

PROPERTY_TEST(keyed_bends_are_baked_into_the_segment_joints)
{
    fixture at;
    gltf_file file;
    tube_open(&at, 4);
    fixture_run(&at,
                "bone bend j1 segments=5\naction new flex\nkey\ntime 1\nselect j1\nset bend-curve-in 0.4 0\n"
                "set bend-roll 0 70\nset bend-bulge 1 -0.5\nset bend-ease 1 0\nkey");
    write_and_read(&file, &at);
    assert_plays(&file, "flex", &at);
    gltf_release(&file);

    fixture_run(&at, "time 0.3\nset bend-curve-out 0 0.5");
    write_and_read(&file, &at);
    assert_shows(&file, "Pose", &at, 0.3F, ON_FRAMES);
    gltf_release(&file);
    fixture_close(&at);
}

TEST(a_constraint_is_baked_with_its_keyed_influence)
{
    fixture at;
    gltf_file file;
    tube_open(&at, 0);
    fixture_run(&at, "%s", SWAY);
    fade_out(&at, "j2");

    /* With no constraint of that name the action is plain, and the curve is left out. */
    write_and_read(&file, &at);
    assert_plays(&file, "sway", &at);
    gltf_release(&file);

    pt_constraint *copy = constrain(&at, (pt_bone_handle){0, 2}, PT_COPY_ROTATION, address_of(NULL, "j1"));
    copy->space = PT_SPACE_LOCAL;
    copy->mix = PT_MIX_AFTER;
    write_and_read(&file, &at);
    assert_plays(&file, "sway", &at);
    gltf_release(&file);
    fixture_close(&at);
}

TEST(objects_with_no_action_follow_through_a_chain)
{
    fixture at;
    gltf_file file;
    open_followers(&at);
    write_and_read(&file, &at);
    assert_int_equal(count_of(&file, "animations"), 2);
    assert_plays(&file, "Scene", &at);

    /* The action's own animation is played by all that have its bones. */
    pt_document_edit_object(&at.editor.document, 1)->action = 0;
    pt_document_edit_object(&at.editor.document, 2)->action = 0;
    assert_plays(&file, "sway", &at);
    gltf_release(&file);
    write_and_read(&file, &at);
    assert_int_equal(count_of(&file, "animations"), 1);
    gltf_release(&file);
    fixture_close(&at);
}

TEST(constraints_that_nothing_animates_give_a_pose)
{
    fixture at;
    gltf_file file;
    open_followers(&at);
    pt_document_edit_object(&at.editor.document, 0)->action = PT_NO_ACTION;
    write_and_read(&file, &at);
    assert_shows(&file, "Pose", &at, 0, ON_FRAMES);
    gltf_release(&file);
    fixture_close(&at);
}

TEST(parented_objects_keep_their_tree_and_share_one_mesh)
{
    fixture at;
    gltf_file file;
    tube_open(&at, 0);
    fixture_run(&at,
                "bone bend j2 segments=3\n%s\naction new nod\nkey 0\nrotate j1 x 60\nkey 1.5\naction sway",
                SWAY);
    pt_object *twin = add_twin(&at, "leaf", (pt_vec3){0.5F, 0, 0});
    twin->parent = address_of("branch", NULL);
    twin->placement.scale = (pt_vec3){-1, 0.5F, 1};
    twin->action = 1;
    twin = add_twin(&at, "branch", (pt_vec3){0, 0.3F, 0.1F});
    twin->parent = address_of("tube", "j2");
    twin->placement.rotation = (pt_quat){0.6F, 0, 0, 0.8F};
    twin->placement.scale = (pt_vec3){0.5F, 0.7F, 0.5F};
    add_twin(&at, "shadow", (pt_vec3){0, 0, 0})->parent = address_of("tube", NULL);
    at.editor.selection.object = 2;
    fixture_run(&at, "rotate j1 z 40");

    write_and_read(&file, &at);
    assert_int_equal(count_of(&file, "meshes"), 1);
    assert_int_equal(count_of(&file, "skins"), 4);
    const pt_armature *tree = file.document->objects->armature;
    const int branch = pt_armature_find(tree, "branch");
    assert_int_equal(tree->bones[pt_armature_find(tree, "leaf")].parent, branch);
    assert_contains(tree->bones[tree->bones[branch].parent].name, "j2");
    assert_plays(&file, "Scene", &at);
    assert_shows(&file, "Pose", &at, 0, ON_FRAMES);
    gltf_release(&file);
    fixture_close(&at);
}

static pt_vec3 tip_at(fixture *at, float time)
{
    at->editor.time = time;
    return fixture_skeleton(at)->world[3].origin;
}

TEST(a_baked_action_plays_the_same_though_the_constraints_are_still_there)
{
    fixture at;
    open_followers(&at);
    pt_constraint *copy = constrain(&at, (pt_bone_handle){1, 1}, PT_COPY_ROTATION, address_of("first", "j1"));
    copy->space = PT_SPACE_LOCAL;
    copy->mix = PT_MIX_AFTER;
    at.editor.selection.object = 1;
    pt_vec3 wanted[6];
    for (int i = 0; i < 6; i++) {
        wanted[i] = tip_at(&at, (float)i / 5);
    }
    assert_true(pt_vec3_distance(wanted[0], wanted[2]) > 0.3F);
    fixture_run(&at, "bake alone");
    pt_error error;
    assert_ok(pt_validate_document(at.editor.document, &error));
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < 6; i++) {
            assert_vec3_near(tip_at(&at, (float)i / 5), ON_FRAMES, wanted[i]);
        }
        pt_document_edit_object(&at.editor.document, 0)->action = PT_NO_ACTION;
    }
    at.editor.selection.object = 2;
    assert_contains(fixture_run_failing(&at, "bake idle"), "no action is current");
    fixture_close(&at);
}

TEST(a_bvh_holds_the_active_object_as_its_holder_carries_it)
{
    fixture at;
    open_followers(&at);
    add_twin(&at, "rider", (pt_vec3){0, 1, 0})->parent = address_of("second", "j2");
    at.editor.selection.object = 3;
    const folder_path folder = folder_create();
    const folder_path path = folder_file(&folder, "rider.bvh");
    fixture_run(&at, "set fps 4\nexport %s", path.text);
    pt_buffer text = {0};
    pt_error error;
    assert_ok(pt_file_read(path.text, &text, &error));
    const char *header = "Frames: 5\nFrame Time: 0.250000000\n";
    assert_contains(pt_buffer_text(&text), header);

    /* Each line starts with the root's position. */
    char *next = strstr(pt_buffer_text(&text), header) + strlen(header);
    for (int frame = 0; frame < 5; frame++) {
        pt_vec3 root;
        root.x = strtof(next, &next);
        root.y = strtof(next, &next);
        root.z = strtof(next, &next);
        next = strchr(next, '\n');
        at.editor.time = (float)frame / 4;
        assert_vec3_near(root, 1e-5, fixture_skeleton(&at)->world[0].origin);
    }
    pt_buffer_release(&text);
    folder_remove(&folder);
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bendy_bones_become_joints_at_rest_in_actions_and_in_a_pose),
        cmocka_unit_test(keyed_bends_are_baked_into_the_segment_joints),
        cmocka_unit_test(a_constraint_is_baked_with_its_keyed_influence),
        cmocka_unit_test(objects_with_no_action_follow_through_a_chain),
        cmocka_unit_test(constraints_that_nothing_animates_give_a_pose),
        cmocka_unit_test(parented_objects_keep_their_tree_and_share_one_mesh),
        cmocka_unit_test(a_baked_action_plays_the_same_though_the_constraints_are_still_there),
        cmocka_unit_test(a_bvh_holds_the_active_object_as_its_holder_carries_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
