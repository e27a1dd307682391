/* FBX geometry, skins, blend shapes and materials. */
#include <stdio.h>
#include <string.h>

#include "io/common/image_loader.h"
#include "support/fbx_fixture.h"

#define MOVED(name, x, y, z) FBX_ARRAY(name, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1)
#define LAYER(mapping, reference) \
    "MappingInformationType: '" mapping "'\nReferenceInformationType: '" reference "'\n"
#define SHAPE(x, y, z) FBX_ARRAY("Indexes", 2) FBX_ARRAY("Vertices", x, y, z)

/* One pixel each: green with no alpha to speak of, and black. */
static const char CLEAR_GREEN_TGA[] = "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x20\x08\0\xff\0\x10";
static const char BLACK_TGA[] = "\0\0\2\0\0\0\0\0\0\0\0\0\1\0\1\0\x18\0\0\0\0";

static const pt_surface *surfaces_of(const fbx_fixture *made)
{
    return fbx_object(made)->bindings->mesh->surfaces;
}

TEST(a_geometric_transform_moves_the_mesh_and_not_the_children)
{
    fbx_scene scene = {0};
    const int node = fbx_add_mesh(&scene, FBX_ROOT, "Model::a/Mesh",
                                  FBX_PROPERTIES(FBX_AT(0, 0, 1) FBX_VECTOR("GeometricTranslation", 5, 0, 0)
                                                     FBX_VECTOR("GeometricRotation", 0, 0, 90)
                                                         FBX_VECTOR("GeometricScaling", 2, 1, 1)),
                                  FBX_TRIANGLE);
    fbx_connect(&scene, node + 1, fbx_add(&scene, node, "Model::b/Mesh", ""), NULL);
    fbx_fixture made = {0};
    fbx_open(&made, &scene);
    assert_true(fbx_has_vertex(&made, (pt_vec3){5, 2, 1}));
    assert_true(fbx_has_vertex(&made, (pt_vec3){1, 0, 1}));
    fbx_close(&made);
}

TEST(polygons_are_parted_by_material_and_keep_their_attributes)
{
    fbx_scene scene = {0};
    const int node =
        fbx_add_mesh(&scene, FBX_ROOT, "Model::a/Mesh", "",
                     FBX_ARRAY("Vertices", 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 1)
                         FBX_ARRAY("PolygonVertexIndex", 0, 1, 2, -4, 0, -5, 0, 3,
                                   -5) "LayerElementNormal: 0 {\n" LAYER("ByPolygon", "Direct")
                             FBX_ARRAY("Normals", 0, 0, 2, 0, 0, 0, 1, 0,
                                       0) "}\n"
                                          "LayerElementUV: 0 {\n" LAYER("ByPolygonVertex", "IndexToDirect")
                                              FBX_ARRAY("UV", 0, 0, 0.5, 0.25)
                                                  FBX_ARRAY("UVIndex", 1, 0, 0, 0, 0, 0, -1, 0,
                                                            0) "}\n"
                                                               "LayerElementMaterial: 0 {\n" LAYER(
                                                                   "ByPolygon", "IndexToDirect")
                                                                   FBX_ARRAY("Materials", 1, 0, 0) "}\n");
    fbx_add(&scene, node, "Material::red/", FBX_PROPERTIES(FBX_VECTOR("DiffuseColor", 1, 0, 0)));
    fbx_add(&scene, node, "Material::glass/", FBX_PROPERTIES(FBX_NUMBER("Opacity", 0.25)));
    fbx_fixture made = {0};
    fbx_open(&made, &scene);
    const pt_surface *surfaces = surfaces_of(&made);
    assert_int_equal(pt_count(surfaces), 2);
    assert_int_equal(pt_surface_triangle_count(&surfaces[0]), 1);
    assert_vec3_near(surfaces[0].material->colour, 0, (pt_vec3){1, 0, 0});
    assert_memory_equal(surfaces[0].normals, ((float[]){1, 0, 0}), 3 * sizeof(float));
    assert_int_equal(pt_surface_triangle_count(&surfaces[1]), 2);
    assert_int_equal(pt_surface_vertex_count(&surfaces[1]), 4);
    assert_near(surfaces[1].material->alpha, 0.25, 0);
    assert_memory_equal(surfaces[1].normals, ((float[]){0, 0, 1}), 3 * sizeof(float));
    assert_memory_equal(surfaces[1].uvs[0], ((float[]){0.5F, 0.75F, 0, 1}), 4 * sizeof(float));
    fbx_close(&made);
}

/* Two triangles in one place. The first is bound to "jaw" at Y = 1, and saved at Y = 1.5. Of the second, one
 * point is bound to "skull" and the others to nothing. Returns the jaw. */
static int add_mouth(fbx_scene *scene)
{
    const int skull = fbx_add(scene, FBX_ROOT, "Model::skull/LimbNode", "");
    const int jaw = fbx_add(scene, skull, "Model::jaw/LimbNode", FBX_PROPERTIES(FBX_AT(0, 1.5, 0)));
    const int mesh = fbx_add_mesh(scene, FBX_ROOT, "Model::lips/Mesh", "",
                                  FBX_ARRAY("Vertices", 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1)
                                      FBX_ARRAY("PolygonVertexIndex", 0, 1, -3, 3, 4, -6));
    const int skin = fbx_add(scene, mesh + 1, "Deformer::/Skin", "");
    fbx_connect(scene, jaw,
                fbx_add(scene, skin, "Deformer::/Cluster",
                        FBX_ARRAY("Indexes", 0, 1, 2) FBX_ARRAY("Weights", 1, 0.5, 1)
                            MOVED("Transform", 0, -1, 0) MOVED("TransformLink", 0, 1, 0)),
                NULL);
    fbx_connect(scene, skull,
                fbx_add(scene, skin, "Deformer::/Cluster",
                        FBX_ARRAY("Indexes", 3) FBX_ARRAY("Weights", 1) MOVED("Transform", 0, 0, 0)
                            MOVED("TransformLink", 0, 0, 0)),
                NULL);
    return jaw;
}

TEST(a_file_with_no_keys_stands_as_it_was_saved_and_touching_points_part)
{
    fbx_scene scene = {0};
    add_mouth(&scene);
    fbx_fixture made = {0};
    fbx_open(&made, &scene);
    assert_true(fbx_has_vertex(&made, (pt_vec3){1, 0.5F, 0}));
    assert_true(fbx_has_vertex(&made, (pt_vec3){1, 0, 0}));
    fbx_close(&made);
}

TEST(every_skin_of_a_mesh_moves_it)
{
    fbx_scene scene = {0};
    const int mesh = fbx_add_mesh(&scene, FBX_ROOT, "Model::a/Mesh", "", FBX_TRIANGLE);
    for (int i = 0; i < 2; i++) {
        const int joint = fbx_add(&scene, FBX_ROOT, "Model::b/LimbNode", FBX_PROPERTIES(FBX_AT(0, 0, 5)));
        const int skin = fbx_add(&scene, mesh + 1, "Deformer::/Skin", "");
        fbx_connect(
            &scene, joint,
            fbx_add(&scene, skin, "Deformer::/Cluster",
                    i ? FBX_ARRAY("Indexes", 1) FBX_ARRAY("Weights", 1) MOVED("Transform", 0, 0, 0) : ""),
            NULL);
    }
    fbx_fixture made = {0};
    fbx_open(&made, &scene);
    assert_true(fbx_has_vertex(&made, (pt_vec3){1, 0, 5}));
    fbx_close(&made);
}

TEST(takes_that_share_a_curve_of_a_shape_keep_their_own_ranges)
{
    fbx_scene scene = {0};
    const int mesh = fbx_add_mesh(&scene, FBX_ROOT, "Model::face/Mesh", "", FBX_TRIANGLE);
    const int smile = fbx_add(&scene, fbx_add(&scene, mesh + 1, "Deformer::/BlendShape", ""),
                              "Deformer::Smile/BlendShapeChannel", "");
    fbx_add(&scene, smile, "Geometry::/Shape", SHAPE(2, 0, 0));
    const int node = fbx_add_curve_node(&scene, fbx_add_take(&scene, "first", 0, 1), smile, "DeformPercent");
    fbx_add_curve(&scene, node, "d|DeformPercent", FBX_KEYS(FBX_LINEAR, 0, 0, 3, 100));
    fbx_connect(&scene, node, fbx_add_take(&scene, "second", 1, 3), NULL);
    fbx_fixture made = {0};
    fbx_open(&made, &scene);
    assert_near(pt_curves_end(made.at.editor.document->actions[0].curves), 1, 1e-6);
    assert_near(pt_curves_end(made.at.editor.document->actions[1].curves), 2, 1e-6);
    fbx_close(&made);
}

TEST(an_animated_file_rests_as_bound_and_its_takes_keep_the_saved_values)
{
    fbx_scene scene = {0};
    const int jaw = add_mouth(&scene);
    fbx_animate(&scene, fbx_add_take(&scene, "nod", 0, 1), jaw, "Lcl Rotation", "d|X",
                FBX_KEYS(FBX_LINEAR, 0, 0, 1, 20));
    fbx_fixture made = {0};
    fbx_open(&made, &scene);
    assert_vec3_near(fixture_head(&made.at, "jaw"), 1e-6, (pt_vec3){0, 1, 0});
    assert_false(fbx_has_vertex(&made, (pt_vec3){1, 0.5F, 0}));
    assert_vec3_near(fbx_head_at(&made, 0, "jaw"), 1e-6, (pt_vec3){0, 1.5F, 0});
    assert_true(fbx_has_vertex(&made, (pt_vec3){1, 0.5F, 0}));
    fbx_close(&made);
}

/* The neck was bound at Z = 2 in a Y-up file, and the hips are saved with the quarter turn that stands it up.
 */
TEST(a_skin_that_was_bound_lying_down_rests_standing)
{
    fbx_scene scene = {0};
    const int hips = fbx_add(&scene, FBX_ROOT, "Model::hips/LimbNode",
                             FBX_PROPERTIES(FBX_VECTOR("Lcl Rotation", -80, 0, 0)));
    const int neck = fbx_add(&scene, hips, "Model::neck/LimbNode", FBX_PROPERTIES(FBX_AT(0, 0, 2)));
    const int skin = fbx_add(&scene, fbx_add_mesh(&scene, FBX_ROOT, "Model::a/Mesh", "", FBX_TRIANGLE) + 1,
                             "Deformer::/Skin", "");
    fbx_connect(&scene, hips, fbx_add(&scene, skin, "Deformer::/Cluster", MOVED("TransformLink", 0, 0, 0)),
                NULL);
    fbx_connect(&scene, neck, fbx_add(&scene, skin, "Deformer::/Cluster", MOVED("TransformLink", 0, 0, 2)),
                NULL);
    fbx_animate(&scene, fbx_add_take(&scene, "nod", 0, 1), neck, "Lcl Rotation", "d|X",
                FBX_KEYS(FBX_LINEAR, 0, 0, 1, 20));
    fbx_fixture made = {0};
    fbx_open(&made, &scene);
    assert_vec3_near(fixture_head(&made.at, "neck"), 1e-5, (pt_vec3){0, 2, 0});
    assert_near(fbx_head_at(&made, 0, "neck").z, 2 * cos(pt_radians(80)), 1e-5);
    fbx_close(&made);
}

TEST(blend_shapes_have_names_defaults_in_betweens_and_keys)
{
    fbx_scene scene = {0};
    const int mesh = fbx_add_mesh(&scene, FBX_ROOT, "Model::face/Mesh", "", FBX_TRIANGLE);
    const int deformer = fbx_add(&scene, mesh + 1, "Deformer::shapes/BlendShape", "");
    const int blink = fbx_add(&scene, deformer, "Deformer::Blink/BlendShapeChannel",
                              "DeformPercent: 75\n" FBX_ARRAY("FullWeights", 100, 100));
    fbx_add(&scene, blink, "Geometry::/Shape", SHAPE(0, 0, 4));
    const int smile = fbx_add(&scene, deformer, "Deformer::shapes.Smile/BlendShapeChannel",
                              FBX_ARRAY("FullWeights", 50, 100));
    fbx_add(&scene, smile, "Geometry::/Shape", SHAPE(2, 0, 0));
    fbx_add(&scene, smile, "Geometry::/Shape", SHAPE(0, 2, 0));
    fbx_animate(&scene, fbx_add_take(&scene, "grin", 0, 2), smile, "DeformPercent", "d|DeformPercent",
                FBX_KEYS(FBX_LINEAR, 0, 0, 2, 200));
    fbx_fixture made = {0};
    fbx_open(&made, &scene);
    const pt_mesh *face = fbx_object(&made)->bindings->mesh;
    assert_string_equal(face->morph_names[0], "Blink");
    assert_string_equal(face->morph_names[1], "Smile@50");
    assert_string_equal(face->morph_names[2], "Smile");
    assert_true(fbx_has_vertex(&made, (pt_vec3){0, 1, 3}));
    static const pt_vec3 CORNERS[] = {{1, 1, 3}, {2, 1, 3}, {1, 2, 3}, {0, 3, 3}, {-1, 4, 3}};
    for (int i = 0; i < PT_COUNT_OF(CORNERS); i++) {
        fixture_run(&made.at, "action 0\ntime %g", (i + 1) / 4.0);
        assert_true(fbx_has_vertex(&made, CORNERS[i]));
    }
    fbx_close(&made);
}

TEST(blenders_weights_for_each_point_scale_a_shape)
{
    fbx_scene scene = {0};
    const int mesh = fbx_add_mesh(&scene, FBX_ROOT, "Model::face/Mesh", "", FBX_TRIANGLE);
    const int channel =
        fbx_add(&scene, fbx_add(&scene, mesh + 1, "Deformer::/BlendShape", ""),
                "Deformer::Key/BlendShapeChannel", "DeformPercent: 100\n" FBX_ARRAY("FullWeights", 100, 25));
    fbx_add(&scene, channel, "Geometry::/Shape",
            FBX_ARRAY("Indexes", 1, 2) FBX_ARRAY("Vertices", 0, 0, 4, 0, 0, 4));
    fbx_fixture made = {0};
    fbx_open(&made, &scene);
    assert_true(fbx_has_vertex(&made, (pt_vec3){1, 0, 4}));
    assert_true(fbx_has_vertex(&made, (pt_vec3){0, 1, 1}));
    fbx_close(&made);
}

TEST(hidden_meshes_lower_levels_and_hulls_are_loaded_as_hidden)
{
    fbx_scene scene = {0};
    const int group = fbx_add(&scene, FBX_ROOT, "Model::levels/LodGroup", "");
    fbx_add_mesh(&scene, group, "Model::near/Mesh", "", FBX_TRIANGLE);
    fbx_add_mesh(&scene, group, "Model::far/Mesh", "", FBX_TRIANGLE);
    fbx_add_mesh(&scene, FBX_ROOT, "Model::proxy/Mesh", FBX_PROPERTIES(FBX_NUMBER("Visibility", 0)),
                 FBX_TRIANGLE);
    fbx_add_mesh(&scene, FBX_ROOT, "Model::UCX_near/Mesh", "", FBX_TRIANGLE);
    const int hand =
        fbx_add(&scene, FBX_ROOT, "Model::hand/LimbNode", FBX_PROPERTIES(FBX_NUMBER("Visibility", 0)));
    fbx_add_mesh(&scene, hand, "Model::sword_LOD0/Mesh", "", FBX_TRIANGLE);
    fbx_add_mesh(&scene, hand, "Model::sword_LOD1/Mesh", "", FBX_TRIANGLE);
    fbx_fixture made = {0};
    fbx_open(&made, &scene);
    const pt_binding *bindings = fbx_object(&made)->bindings;
    assert_int_equal(pt_count(bindings), 6);
    for (int i = 0; i < pt_count(bindings); i++) {
        const bool is_shown =
            strcmp(bindings[i].node, "near") == 0 || strcmp(bindings[i].node, "sword_LOD0") == 0;
        assert_int_equal(bindings[i].hidden, !is_shown);
    }
    assert_int_equal(made.warnings.size, 0);
    fbx_close(&made);
}

TEST(visibility_keys_of_a_mesh_and_of_its_group_hide_it)
{
    fbx_scene scene = {0};
    const int group = fbx_add(&scene, FBX_ROOT, "Model::group/Null", "");
    const int lamp = fbx_add_mesh(&scene, group, "Model::lamp/Mesh", "", FBX_TRIANGLE);
    const int steady = fbx_add_mesh(&scene, FBX_ROOT, "Model::steady/Mesh", "", FBX_TRIANGLE);
    const int take = fbx_add_take(&scene, "blink", 0, 4);
    fbx_animate(&scene, take, lamp, "Visibility", "d|Visibility", FBX_KEYS(FBX_STEP, 0, 1, 1, 0, 2, 1));
    fbx_animate(&scene, take, group, "Visibility", "d|Visibility", FBX_KEYS(FBX_STEP, 0, 1, 3, 0, 4, 1));
    fbx_animate(&scene, take, steady, "Visibility", "d|Visibility", FBX_KEYS(FBX_STEP, 0, 1, 4, 1));
    fbx_fixture made = {0};
    fbx_open(&made, &scene);
    fixture_run(&made.at, "action 0");
    assert_int_equal(pt_count(made.at.editor.document->actions->curves), 1);
    for (int half = 0; half <= 8; half++) {
        assert_near(fixture_value_at(&made.at, pt_bone_path("lamp", PT_HIDDEN), (float)half / 2),
                    half / 2 % 2, 0);
    }
    fbx_close(&made);
}

/* Takes pairs of a property and the file that is linked to it, up to a NULL. */
static const pt_material *open_material(fbx_fixture *made, const char *const *links)
{
    fbx_scene scene = {0};
    const int mesh = fbx_add_mesh(&scene, FBX_ROOT, "Model::a/Mesh", "", FBX_TRIANGLE);
    const int material =
        fbx_add(&scene, mesh, "Material::a/", FBX_PROPERTIES(FBX_VECTOR("EmissiveColor", 0, 0, 0)));
    for (; *links; links += 2) {
        char body[80];
        snprintf(body, sizeof body, "RelativeFilename: 'C:\\art\\%s'\n", links[1]);
        fbx_connect(&scene, fbx_add(&scene, FBX_UNCONNECTED, "Texture::/", body), material, links[0]);
    }
    made->folder = folder_create();
    folder_write(&made->folder, "green.tga", CLEAR_GREEN_TGA, sizeof CLEAR_GREEN_TGA - 1);
    folder_write(&made->folder, "black.tga", BLACK_TGA, sizeof BLACK_TGA - 1);
    fbx_open(made, &scene);
    assert_int_equal(made->warnings.size, 0);
    return surfaces_of(made)->material;
}

TEST(alpha_cuts_only_where_opacity_is_linked_and_an_emission_map_glows)
{
    fbx_fixture made = {0};
    const pt_material *material = open_material(&made, (const char *[]){"DiffuseColor", "green.tga", NULL});
    assert_true(material->colour_map.image && material->alpha_mode == PT_ALPHA_OPAQUE);
    fbx_close(&made);
    material = open_material(
        &made, (const char *[]){"DiffuseColor", "green.tga", "TransparentColor", "green.tga", NULL});
    assert_int_not_equal(material->alpha_mode, PT_ALPHA_OPAQUE);
    fbx_close(&made);
    material = open_material(&made, (const char *[]){"3dsMax|Parameters|cutout_map", "black.tga", NULL});
    assert_int_not_equal(material->alpha_mode, PT_ALPHA_OPAQUE);
    fbx_close(&made);
    material = open_material(&made, (const char *[]){"Maya|DiffuseTexture", "green.tga", NULL});
    assert_non_null(material->colour_map.image);
    fbx_close(&made);
    material = open_material(&made, (const char *[]){"EmissiveColor", "green.tga", NULL});
    assert_true(material->emission_map.image && material->emission.y == 1);
    fbx_close(&made);
}

/* The base64 is that of CLEAR_GREEN_TGA, in two pieces. Only the video that nothing uses holds it. */
TEST(an_embedded_picture_is_found_by_its_file_name)
{
    fbx_scene scene = {0};
    const int mesh = fbx_add_mesh(&scene, FBX_ROOT, "Model::a/Mesh", "", FBX_TRIANGLE);
    const int layered = fbx_add(&scene, FBX_UNCONNECTED, "LayeredTexture::/", "");
    fbx_connect(&scene, layered, fbx_add(&scene, mesh, "Material::a/", ""), "DiffuseColor");
    fbx_add(&scene, fbx_add(&scene, layered, "Texture::/", ""), "Video::/Clip",
            "RelativeFilename: 'gone.tga'\n");
    fbx_add(&scene, FBX_UNCONNECTED, "Video::/Clip",
            "RelativeFilename: 'gone.tga'\nContent: ,\n'AAACAAAAAAAAAAAAAQ==',\n'AAEAIAgA/wAQ'\n");
    pt_buffer file = {0};
    fbx_encode(&scene, FBX_ASCII, &file);
    pt_error error;
    const pt_document *document = NULL;
    const pt_image *wanted = NULL;
    assert_ok(pt_load_source(&(pt_source){"a.fbx", file.bytes, file.size, &(pt_load_options){0}}, &document,
                             &error));
    assert_ok(pt_image_create((const uint8_t *)CLEAR_GREEN_TGA, sizeof CLEAR_GREEN_TGA - 1, PT_TEXTURE_COLOUR,
                              &wanted, &error));
    const pt_image *got = document->objects->bindings->mesh->surfaces->material->colour_map.image;
    assert_non_null(got);
    assert_int_equal(pt_count(got->bytes), pt_count(wanted->bytes));
    assert_memory_equal(got->bytes, wanted->bytes, (size_t)pt_count(wanted->bytes));
    pt_block_release(wanted);
    pt_block_release(document);
    pt_buffer_release(&file);
    fbx_release(&scene);
}

/* The clusters leave out the quarter turn of the group above the hips, and the neck is saved bent. */
TEST(a_skin_that_was_bound_in_its_armatures_space_rests_there)
{
    fbx_scene scene = {0};
    const int rig =
        fbx_add(&scene, FBX_ROOT, "Model::rig/Null", FBX_PROPERTIES(FBX_VECTOR("Lcl Rotation", 0, 90, 0)));
    const int hips = fbx_add(&scene, rig, "Model::hips/LimbNode", "");
    const int neck = fbx_add(&scene, hips, "Model::neck/LimbNode",
                             FBX_PROPERTIES(FBX_AT(0, 2, 1) FBX_VECTOR("Lcl Rotation", 20, 0, 0)));
    const int skin = fbx_add(&scene, fbx_add_mesh(&scene, FBX_ROOT, "Model::a/Mesh", "", FBX_TRIANGLE) + 1,
                             "Deformer::/Skin", "");
    fbx_connect(&scene, hips, fbx_add(&scene, skin, "Deformer::/Cluster", MOVED("TransformLink", 0, 0, 0)),
                NULL);
    fbx_connect(&scene, neck, fbx_add(&scene, skin, "Deformer::/Cluster", MOVED("TransformLink", 0, 2, 1)),
                NULL);
    fbx_animate(&scene, fbx_add_take(&scene, "nod", 0, 1), neck, "Lcl Rotation", "d|X",
                FBX_KEYS(FBX_LINEAR, 0, 0, 1, 20));
    fbx_fixture made = {0};
    fbx_open(&made, &scene);
    assert_vec3_near(fixture_head(&made.at, "neck"), 1e-5, (pt_vec3){1, 2, 0});
    fbx_close(&made);
}

#define POSE_ENTRY "PoseNode: {\nNode: %d\n" MOVED("Matrix", 0, 0, 0) "}\n"

/* The hips are saved far from a keyed group, which is no sign that the bind pose is another skeleton's. */
TEST(a_top_joints_distance_from_its_group_is_no_bone_length)
{
    fbx_scene scene = {0};
    const int group = fbx_add(&scene, FBX_ROOT, "Model::group/Null", "");
    const int hips = fbx_add(&scene, group, "Model::hips/LimbNode", FBX_PROPERTIES(FBX_AT(0, 5, 0)));
    const int skin = fbx_add(&scene, fbx_add_mesh(&scene, FBX_ROOT, "Model::a/Mesh", "", FBX_TRIANGLE) + 1,
                             "Deformer::/Skin", "");
    fbx_connect(&scene, hips, fbx_add(&scene, skin, "Deformer::/Cluster", MOVED("TransformLink", 0, 1, 0)),
                NULL);
    pt_buffer entry = {0};
    pt_buffer_printf(&entry, POSE_ENTRY, group);
    fbx_add(&scene, FBX_ROOT, "Pose::bind/BindPose", pt_buffer_text(&entry));
    fbx_animate(&scene, fbx_add_take(&scene, "tilt", 0, 1), group, "Lcl Rotation", "d|X",
                FBX_KEYS(FBX_LINEAR, 0, 0, 1, 20));
    fbx_fixture made = {0};
    fbx_open(&made, &scene);
    assert_vec3_near(fixture_head(&made.at, "hips"), 1e-5, (pt_vec3){0, 1, 0});
    fbx_close(&made);
    pt_buffer_release(&entry);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_geometric_transform_moves_the_mesh_and_not_the_children),
        cmocka_unit_test(polygons_are_parted_by_material_and_keep_their_attributes),
        cmocka_unit_test(a_file_with_no_keys_stands_as_it_was_saved_and_touching_points_part),
        cmocka_unit_test(every_skin_of_a_mesh_moves_it),
        cmocka_unit_test(takes_that_share_a_curve_of_a_shape_keep_their_own_ranges),
        cmocka_unit_test(an_animated_file_rests_as_bound_and_its_takes_keep_the_saved_values),
        cmocka_unit_test(a_skin_that_was_bound_lying_down_rests_standing),
        cmocka_unit_test(blend_shapes_have_names_defaults_in_betweens_and_keys),
        cmocka_unit_test(blenders_weights_for_each_point_scale_a_shape),
        cmocka_unit_test(hidden_meshes_lower_levels_and_hulls_are_loaded_as_hidden),
        cmocka_unit_test(alpha_cuts_only_where_opacity_is_linked_and_an_emission_map_glows),
        cmocka_unit_test(an_embedded_picture_is_found_by_its_file_name),
        cmocka_unit_test(a_skin_that_was_bound_in_its_armatures_space_rests_there),
        cmocka_unit_test(a_top_joints_distance_from_its_group_is_no_bone_length),
        cmocka_unit_test(visibility_keys_of_a_mesh_and_of_its_group_hide_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
