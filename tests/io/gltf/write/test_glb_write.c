#include "support/test.h"

#include <cjson/cJSON.h>
#include <string.h>

#include "image/png.h"
#include "io/common/image_loader.h"
#include "io/export.h"
#include "io/gltf/write/glb_write.h"
#include "support/folder.h"
#include "support/gltf_file.h"
#include "support/rigs.h"

/* A written file: read back as a document, and its JSON. */
typedef struct copy {
    gltf_file file;
    cJSON *json;
} copy;

static copy copy_of(const pt_document *document, float time)
{
    copy made = {0};
    pt_error error;
    pt_buffer *bytes = &made.file.bytes;
    assert_ok(pt_glb_write(document, &(pt_export_request){.path = "a.glb", .time = time}, bytes, &error));
    assert_int_equal(bytes->size % 4, 0);
    check_ok(gltf_read(&made.file, bytes->bytes, bytes->size), &made.file.error, __FILE__, __LINE__);
    uint32_t length = 0;
    memcpy(&length, bytes->bytes + 12, sizeof length);
    made.json = cJSON_ParseWithLength((const char *)bytes->bytes + 20, length);
    assert_non_null(made.json);
    return made;
}

static void copy_release(copy *made)
{
    cJSON_Delete(made->json);
    gltf_release(&made->file);
}

static int count_of(const copy *made, const char *key)
{
    return cJSON_GetArraySize(cJSON_GetObjectItem(made->json, key));
}

static void assert_same_surface(const pt_skinned_surface *got, const pt_skinned_surface *wanted,
                                double tolerance)
{
    assert_int_equal(pt_surface_vertex_count(got->surface), pt_surface_vertex_count(wanted->surface));
    for (int vertex = 0; vertex < pt_surface_vertex_count(got->surface); vertex++) {
        assert_vec3_near(pt_skinned_position(got, got->packed->slots[vertex]), tolerance,
                         pt_skinned_position(wanted, wanted->packed->slots[vertex]));
    }
}

/* The copy, playing one of its actions, has the vertices and joints that the document shows. */
static void assert_alike(copy *made, int action, const pt_document *document, float time, double tolerance)
{
    pt_evaluation wanted = {0};
    pt_error error;
    assert_ok(pt_evaluate(&wanted, document, time, NULL, pt_isa_best(), &error));
    gltf_pose(&made->file, action, time);
    const pt_evaluation *got = &made->file.posed;
    assert_int_equal(got->surface_count, wanted.surface_count);
    for (int i = 0; i < got->surface_count; i++) {
        assert_same_surface(&got->surfaces[i], &wanted.surfaces[i], tolerance);
    }
    const pt_bone *bones = document->objects[0].armature->bones;
    for (int bone = 0; bone < pt_count(bones); bone++) {
        const int twin = pt_armature_find(got->skeletons->armature, bones[bone].name);
        assert_int_not_equal(twin, PT_NO_BONE);
        assert_int_equal(got->skeletons->armature->bones[twin].is_joint, bones[bone].is_joint);
        assert_vec3_near(got->skeletons->world[twin].origin, tolerance, wanted.skeletons->world[bone].origin);
    }
    pt_evaluation_release(&wanted);
}

static void assert_moves_alike(copy *made, const pt_document *document, int steps, double tolerance)
{
    const float end = pt_document_end(document);
    const int action = document->objects[0].action;
    assert_near(pt_curves_end(made->file.document->actions[action].curves), end, 1e-6);
    for (int step = 0; step <= steps; step++) {
        assert_alike(made, action, document, end * (float)step / (float)steps, tolerance);
    }
}

TEST(the_mannequin_moves_as_it_did_and_gives_the_same_bytes_again)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action wave");
    copy first = copy_of(at.editor.document, 0);
    assert_int_equal(count_of(&first, "animations"), pt_count(at.editor.document->actions));
    assert_int_equal(count_of(&first, "nodes"), pt_count(at.editor.document->objects[0].armature->bones));
    assert_moves_alike(&first, at.editor.document, 3, 1e-6);

    fixture other;
    fixture_open(&other);
    copy second = copy_of(other.editor.document, 0);
    assert_int_equal(second.file.bytes.size, first.file.bytes.size);
    assert_memory_equal(second.file.bytes.bytes, first.file.bytes.bytes, first.file.bytes.size);
    copy_release(&first);
    copy_release(&second);
    fixture_close(&at);
    fixture_close(&other);
}

TEST(pins_are_baked_and_an_empty_action_keeps_its_index)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action new Empty\naction new Reach\nkey 0\nik RightHand -0.3 1.4 0.3\n"
                     "rotate Spine z 20\nkey 0.53\ntime 0.2\npin LeftHand");
    const pt_document *before = at.editor.document;
    const int count = pt_count(before->actions);
    copy made = copy_of(before, 0);
    assert_int_equal(count_of(&made, "animations"), count);
    for (int action = 0; action < count; action++) {
        assert_string_equal(made.file.document->actions[action].name, before->actions[action].name);
        assert_true(pt_count(made.file.document->actions[action].curves) > 0);
    }
    assert_moves_alike(&made, before, 7, 2e-3);
    copy_release(&made);
    fixture_close(&at);
}

TEST(an_unkeyed_pose_is_the_last_action_under_a_free_name)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action wave\ntime 0.7\nik LeftHand 0.3 1.5 0.3");
    const int count = pt_count(at.editor.document->actions);
    copy made = copy_of(at.editor.document, 0.7F);
    assert_int_equal(count_of(&made, "animations"), count + 1);
    assert_string_equal(made.file.document->actions[count].name, "Pose");
    assert_true(pt_curves_end(made.file.document->actions[count].curves) == 0);
    assert_alike(&made, count, at.editor.document, 0.7F, 1e-5);
    copy_release(&made);

    fixture_run(&at, "action new Pose\nrotate Head x 10");
    made = copy_of(at.editor.document, 0);
    assert_string_equal(made.file.document->actions[count + 1].name, "Pose.001");
    copy_release(&made);
    fixture_close(&at);
}

TEST(a_pin_is_a_pose_only_if_it_moves_something)
{
    fixture at;
    fixture_open(&at);
    pt_error error;
    assert_ok(pt_document_set_action(&at.editor.document, 0, PT_NO_ACTION, &error));
    fixture_run(&at, "pin LeftHand");
    const int count = pt_count(at.editor.document->actions);
    copy made = copy_of(at.editor.document, 0);
    assert_int_equal(count_of(&made, "animations"), count);
    copy_release(&made);

    const pt_document *moved = pt_block_retain(at.editor.document);
    const int hand = pt_armature_find(moved->objects[0].armature, "LeftHand");
    pt_object *object = pt_document_edit_object(&moved, 0);
    pt_joint_target target = *pt_object_target(object, hand);
    target.pin.position = (pt_vec3){0.3F, 1.3F, 0.3F};
    assert_true(pt_object_set_target(object, object->action, hand, &target));
    made = copy_of(moved, 0);
    assert_alike(&made, count, moved, 0, 1e-5);
    copy_release(&made);
    pt_block_release(moved);
    fixture_close(&at);
}

/* Five influences, a joint listed twice, joints with no common root, a joint in no used skin, and a skinned
 * mesh with a rigid surface and a morph target that only one surface has. */
static void load_odd_skin(gltf_file *file)
{
    gltf_add_triangle(file);
    gltf_add(file, GLTF_U8, 4, false, GLTF_ARRAY(uint8_t, 0, 1, 2, 3, 1, 0, 0, 0, 3, 2, 0, 0));
    gltf_add_floats(file, 4, 0.1F, 0.2F, 0.3F, 0.15F, 1, 0, 0, 0, 0.5F, 0.5F, 0, 0);
    gltf_add(file, GLTF_U8, 4, false, GLTF_ARRAY(uint8_t, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0));
    gltf_add_floats(file, 4, 0.25F, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    gltf_add_floats(file, 1, 0, 1);
    gltf_add_floats(file, 3, 0, 0, 0, 1, 2, 3);
    gltf_load(file,
              "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2,"
              "'JOINTS_1':3,'WEIGHTS_1':4}},{'attributes':{'POSITION':0},'targets':[{'POSITION':0}]}]}],"
              "'skins':[{'joints':[1,2,3,4,1]},{'joints':[5]}],"
              "'nodes':[{'name':'body','mesh':0,'skin':0,'translation':[5,0,0],'weights':[0.5]},"
              "{'name':'a','children':[2]},{'name':'b','translation':[0,1,0]},"
              "{'name':'c','scale':[2,1,1]},{'name':'d','rotation':[0,0.6,0,0.8]},{'name':'idle'}],"
              "'animations':[{'samplers':[{'input':5,'output':6},{'input':5,'output':5}],'channels':["
              "{'sampler':0,'target':{'node':1,'path':'translation'}},"
              "{'sampler':1,'target':{'node':0,'path':'weights'}}]}]");
}

TEST(an_odd_skin_is_made_regular_and_moves_the_same)
{
    gltf_file file = {0};
    load_odd_skin(&file);
    pt_document_edit_object(&file.document, 0)->placement.rotation = (pt_quat){0.6F, 0, 0, 0.8F};
    copy made = copy_of(file.document, 0);
    assert_alike(&made, PT_NO_ACTION, file.document, 0, 1e-5);
    gltf_pose(&file, 0, 0);
    assert_moves_alike(&made, file.document, 3, 1e-5);

    const pt_object *object = &made.file.document->objects[0];
    assert_int_equal(pt_count(object->bindings), 2);
    assert_string_not_equal(object->bindings[0].groups[0].bone, object->bindings[0].groups[4].bone);
    assert_null(object->bindings[1].groups);
    for (int bone = 1; bone < pt_count(object->armature->bones); bone++) {
        assert_true(pt_armature_is_above(object->armature, 0, bone));
    }
    copy_release(&made);
    gltf_release(&file);
}

TEST(the_first_set_of_weights_has_the_heaviest)
{
    gltf_file file = {0};
    load_odd_skin(&file);
    copy made = copy_of(file.document, 0);

    /* With the second set's name spoilt, it reads as in a program that takes four influences. */
    pt_buffer *bytes = &made.file.bytes;
    memcpy(memmem(bytes->bytes, bytes->size, "JOINTS_1", 8), "_OINTS_1", 8);
    memcpy(memmem(bytes->bytes, bytes->size, "WEIGHTS_1", 9), "_EIGHTS_1", 9);
    assert_int_equal(gltf_read(&made.file, bytes->bytes, bytes->size), PT_OK);
    const pt_surface *surface = made.file.document->objects[0].bindings[0].mesh->surfaces;
    assert_int_equal(surface->influence_starts[1], 4);
    for (int i = 0; i < 4; i++) {
        assert_int_equal(surface->influences[i].group, i + 1);
    }
    copy_release(&made);
    gltf_release(&file);
}

TEST(objects_share_a_mesh_and_an_action_drives_each_that_has_its_bones)
{
    gltf_file file = {0};
    load_odd_skin(&file);
    gltf_pose(&file, 0, 0);
    pt_object *twin = pt_document_append_object(&file.document);
    *twin = file.document->objects[0];
    twin->placement.translation.z = 4;
    const void *const links[] = {twin->name, twin->armature, twin->joints, twin->bindings};
    for (int i = 0; i < PT_COUNT_OF(links); i++) {
        pt_block_retain(links[i]);
    }
    copy made = copy_of(file.document, 0);
    assert_int_equal(count_of(&made, "meshes"), 2);
    assert_moves_alike(&made, file.document, 2, 1e-5);
    copy_release(&made);
    gltf_release(&file);
}

TEST(keys_before_zero_or_at_one_time_become_legal_and_move_the_same)
{
    gltf_file file = {0};
    gltf_add_triangle(&file);
    gltf_add_floats(&file, 1, -1, 1);
    gltf_add_floats(&file, 3, 0, 0, 0, 1, 0, 0, 3, 1, 0, 0, 2, 0, 0, 0, 1, 0, 0, 0);
    gltf_add_floats(&file, 1, 0, 0, 0.5F, 0.5F, 1);
    gltf_add_floats(&file, 3, 9, 9, 9, 1, 1, 1, 2, 2, 2, 4, 4, 4, 3, 3, 3);
    gltf_add_floats(&file, 1, 0.25F);
    gltf_add_floats(&file, 4, 0, 0, 0, 0, 0, 3, 0, 4, 0, 0, 0, 0);
    gltf_load(&file, GLTF_MESH "," GLTF_NODE ",'animations':[{'samplers':["
                               "{'input':1,'output':2,'interpolation':'CUBICSPLINE'},{'input':3,'output':4},"
                               "{'input':5,'output':6,'interpolation':'CUBICSPLINE'}],'channels':["
                               "{'sampler':1,'target':{'node':0,'path':'translation'}},"
                               "{'sampler':0,'target':{'node':0,'path':'translation'}},"
                               "{'sampler':1,'target':{'node':0,'path':'scale'}},"
                               "{'sampler':2,'target':{'node':0,'path':'rotation'}}]}]");
    gltf_pose(&file, 0, 0);
    copy made = copy_of(file.document, 0);
    assert_moves_alike(&made, file.document, 16, 1e-5);
    const pt_curve *curves = made.file.document->actions[0].curves;
    assert_int_equal(pt_count(curves), 3);
    for (int i = 0; i < pt_count(curves); i++) {
        for (int key = 0; key < pt_count(curves[i].times); key++) {
            assert_true(key == 0 ? curves[i].times[0] >= 0 : curves[i].times[key] > curves[i].times[key - 1]);
        }
    }
    assert_int_equal(curves[1].interpolation, PT_LINEAR);
    assert_near(curves[1].values[3], 0.8, 1e-6);
    copy_release(&made);
    gltf_release(&file);
}

static void assert_same_map(const pt_texture_map *got, const pt_texture_map *wanted)
{
    assert_non_null(wanted->image);
    assert_int_equal(pt_count(got->image->bytes), pt_count(wanted->image->bytes));
    assert_memory_equal(got->image->bytes, wanted->image->bytes, (size_t)pt_count(wanted->image->bytes));
    assert_true(got->uv_set == wanted->uv_set && got->nearest == wanted->nearest);
    assert_true(got->wrap_u == wanted->wrap_u && got->wrap_v == wanted->wrap_v);
    for (int i = 0; i < 6; i++) {
        assert_near(got->transform[i / 3][i % 3], wanted->transform[i / 3][i % 3], 1e-6);
    }
}

static void load_painted(gltf_file *file)
{
    gltf_add_triangle(file);
    gltf_add_floats(file, 3, 0, 0, 0, 0, 0, 2, 0.25F, 0.5F, 1);
    pt_rgba pixel = {1, 2, 3, 255};
    pt_buffer png = {0};
    pt_error error;
    assert_ok(pt_png_encode(&(pt_picture){.width = 1, .height = 1, .pixels = &pixel}, (pt_png_origin){0},
                            NULL, &png, &error));
    gltf_add_view(file, 0, png.bytes, png.size);
    pt_buffer_release(&png);
    gltf_load(file,
              GLTF_NODE ",'meshes':[{'primitives':[{'material':0,'attributes':{'POSITION':0,'NORMAL':1,"
                        "'COLOR_0':1}},{'material':1,'attributes':{'POSITION':0}}]}],"
                        "'images':[{'bufferView':2}],'textures':[{'source':0,'sampler':0},{'source':0}],"
                        "'samplers':[{'magFilter':9728,'wrapS':33071,'wrapT':33648}],'materials':[{"
                        "'pbrMetallicRoughness':{'baseColorFactor':[0.1,0.2,0.3,0.4],'metallicFactor':0.5,"
                        "'baseColorTexture':{'index':0,'texCoord':1,'extensions':{'KHR_texture_transform':"
                        "{'offset':[0.5,0.25],'rotation':2.5,'scale':[-2,3]}}}},"
                        "'emissiveFactor':[1,0.5,0],'emissiveTexture':{'index':1},"
                        "'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':4}},"
                        "'alphaMode':'MASK','alphaCutoff':0.3,'doubleSided':true},"
                        "{'extensions':{'KHR_materials_unlit':{}}}]");
}

TEST(maps_that_hold_numbers_are_kept)
{
    pt_error error;
    const pt_document *document = NULL;
    assert_ok(pt_load("tests/io/document/version4.posetty", &(pt_load_options){0}, &document, &error));
    copy made = copy_of(document, 0);
    const pt_material *got = made.file.document->objects[0].bindings[0].mesh->surfaces->material;
    const pt_material *wanted = document->objects[0].bindings[0].mesh->surfaces->material;
    assert_same_map(&got->normal_map, &wanted->normal_map);
    assert_same_map(&got->metallic_roughness_map, &wanted->metallic_roughness_map);
    assert_same_map(&got->occlusion_map, &wanted->occlusion_map);
    assert_true(got->normal_scale == 0.5F && got->occlusion_strength == 0.25F);
    copy_release(&made);
    pt_block_release(document);
}

TEST(materials_keep_their_images_and_attributes_are_put_in_range)
{
    gltf_file file = {0};
    load_painted(&file);
    copy made = copy_of(file.document, 0);
    const pt_surface *surfaces = made.file.document->objects[0].bindings[0].mesh->surfaces;
    const pt_material *got = surfaces[0].material;
    const pt_material *wanted = file.document->objects[0].bindings[0].mesh->surfaces[0].material;
    assert_same_map(&got->colour_map, &wanted->colour_map);
    assert_same_map(&got->emission_map, &wanted->emission_map);
    assert_vec3_near(got->colour, 0, wanted->colour);
    assert_vec3_near(got->emission, 0, (pt_vec3){4, 2, 0});
    assert_true(got->alpha == 0.4F && got->metallic == 0.5F && got->roughness == 1);
    assert_true(got->alpha_mode == PT_ALPHA_MASK && got->alpha_cutoff == 0.3F && got->double_sided);
    assert_true(!got->unlit && surfaces[1].material->unlit);
    assert_int_equal(count_of(&made, "images"), 1);
    assert_int_equal(count_of(&made, "extensionsUsed"), 3);

    assert_true(surfaces[0].uvs[0] && surfaces[0].uvs[1] && !surfaces[1].uvs[0]);
    assert_true(surfaces[0].colours[6] == 1 && surfaces[0].colours[8] == 0.25F);
    for (int i = 0; i < 9; i += 3) {
        const float *normal = surfaces[0].normals + i;
        assert_near(pt_vec3_length((pt_vec3){normal[0], normal[1], normal[2]}), 1, 1e-6);
    }
    copy_release(&made);
    gltf_release(&file);
}

static void keep_line(void *context, const char *line)
{
    pt_buffer_append_text(context, line);
}

TEST(dual_quaternions_get_a_warning_and_a_missing_folder_an_error)
{
    gltf_file file = {0};
    load_odd_skin(&file);
    const folder_path folder = folder_create();
    const folder_path path = folder_file(&folder, "x.glb");
    pt_buffer warnings = {0};
    const pt_export_request request = {.path = path.text, .warnings = {keep_line, &warnings}};
    pt_error error;
    assert_ok(pt_export(file.document, &request, &error));
    assert_int_equal(warnings.size, 0);

    pt_document *document = pt_block_edit(file.document);
    document->skinning = PT_SKINNING_DQS;
    file.document = document;
    assert_ok(pt_export(file.document, &request, &error));
    assert_contains(pt_buffer_text(&warnings), "glTF has only linear blending");

    const folder_path astray = folder_file(&folder, "missing/x.glb");
    assert_int_equal(pt_export(file.document, &(pt_export_request){.path = astray.text}, &error), PT_IO);
    assert_int_equal(folder_entry_count(&folder), 1);
    pt_buffer_release(&warnings);
    folder_remove(&folder);
    gltf_release(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mannequin_moves_as_it_did_and_gives_the_same_bytes_again),
        cmocka_unit_test(pins_are_baked_and_an_empty_action_keeps_its_index),
        cmocka_unit_test(an_unkeyed_pose_is_the_last_action_under_a_free_name),
        cmocka_unit_test(a_pin_is_a_pose_only_if_it_moves_something),
        cmocka_unit_test(an_odd_skin_is_made_regular_and_moves_the_same),
        cmocka_unit_test(the_first_set_of_weights_has_the_heaviest),
        cmocka_unit_test(objects_share_a_mesh_and_an_action_drives_each_that_has_its_bones),
        cmocka_unit_test(keys_before_zero_or_at_one_time_become_legal_and_move_the_same),
        cmocka_unit_test(maps_that_hold_numbers_are_kept),
        cmocka_unit_test(materials_keep_their_images_and_attributes_are_put_in_range),
        cmocka_unit_test(dual_quaternions_get_a_warning_and_a_missing_folder_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
