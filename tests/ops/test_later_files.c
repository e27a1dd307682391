/* What a later file gives when it has a mesh, and which action plays when none is chosen. */
#include <stdlib.h>

#include "support/fbx_fixture.h"
#include "support/shell.h"

/* A joint "neck" with a triangle below it. Returns the joint, which the mesh's node and its geometry follow.
 */
static int add_head(fbx_scene *scene)
{
    const int neck = fbx_add(scene, FBX_ROOT, "Model::neck/LimbNode", "");
    fbx_add_mesh(scene, neck, "Model::face/Mesh", "", FBX_TRIANGLE);
    fbx_add(scene, neck, "Model::top/LimbNode", FBX_PROPERTIES(FBX_AT(0, 1, 0)));
    return neck;
}

static void import(fbx_fixture *made, fbx_scene *scene)
{
    pt_buffer file = {0};
    fbx_encode(scene, FBX_BINARY, &file);
    folder_write(&made->folder, "later.fbx", file.bytes, file.size);
    fixture_run(&made->at, "import %s", folder_file(&made->folder, "later.fbx").text);
    pt_buffer_release(&file);
    fbx_release(scene);
}

TEST(a_take_that_holds_the_rest_pose_makes_no_clip_of_a_second_character)
{
    static const float ANGLES[][2] = {{0, 0}, {40, 40}, {0, 2}};
    for (int i = 0; i < PT_COUNT_OF(ANGLES); i++) {
        fbx_scene scene = {0};
        add_head(&scene);
        fbx_fixture made = {0};
        fbx_open(&made, &scene);
        scene = (fbx_scene){0};
        const int neck = add_head(&scene);
        fbx_animate(&scene, fbx_add_take(&scene, "mixamo.com", 0, 1), neck, "Lcl Rotation", "d|X",
                    FBX_KEYS(FBX_LINEAR, 0, ANGLES[i][0], 0.5F, ANGLES[i][1]));
        import(&made, &scene);
        assert_int_equal(pt_count(made.at.editor.document->objects), i == 0 ? 2 : 1);
        fbx_close(&made);
    }
}

/* Returns the channel. It moves the triangle's top corner. */
static int add_shape(fbx_scene *scene, int neck, const char *head, const char *shape)
{
    const int channel = fbx_add(scene, fbx_add(scene, neck + 2, "Deformer::/BlendShape", ""), head, "");
    fbx_add(scene, channel, "Geometry::/Shape", shape);
    return channel;
}

TEST(morph_keys_follow_their_names)
{
    static const char SMILE[] = FBX_ARRAY("Indexes", 2) FBX_ARRAY("Vertices", 4, 0, 0);
    static const char BLINK[] = FBX_ARRAY("Indexes", 2) FBX_ARRAY("Vertices", 0, 0, 4);
    fbx_scene scene = {0};
    int neck = add_head(&scene);
    add_shape(&scene, neck, "Deformer::Smile/BlendShapeChannel", SMILE);
    add_shape(&scene, neck, "Deformer::Blink/BlendShapeChannel", BLINK);
    fbx_fixture made = {0};
    fbx_open(&made, &scene);
    scene = (fbx_scene){0};
    neck = add_head(&scene);
    add_shape(&scene, neck, "Deformer::Jaw/BlendShapeChannel", BLINK);
    add_shape(&scene, neck, "Deformer::Blink/BlendShapeChannel", BLINK);
    const int smile = add_shape(&scene, neck, "Deformer::Smile/BlendShapeChannel", SMILE);
    fbx_animate(&scene, fbx_add_take(&scene, "grin", 0, 1), smile, "DeformPercent", "d|DeformPercent",
                FBX_KEYS(FBX_USER, 0, 0, 1, 100));
    import(&made, &scene);
    fixture_run(&made.at, "time 0.25");
    assert_true(fbx_has_vertex(&made, (pt_vec3){0.625F, 1, 0}));
    fbx_close(&made);
}

TEST(the_default_action_is_the_first_that_moves)
{
    fbx_scene scene = {0};
    const int neck = add_head(&scene);
    fbx_animate(&scene, fbx_add_take(&scene, "pose", 0, 3), neck, "Lcl Rotation", "d|X",
                FBX_KEYS(FBX_LINEAR, 0, 9, 3, 9));
    fbx_animate(&scene, fbx_add_take(&scene, "blip", 0, 1), neck, "Lcl Rotation", "d|X",
                FBX_KEYS(FBX_LINEAR, 0, 0, 0.03F, 9));
    fbx_animate(&scene, fbx_add_take(&scene, "nod", 0, 1), neck, "Lcl Rotation", "d|X",
                FBX_KEYS(FBX_LINEAR, 0, 0, 1, 9));
    fbx_fixture made = {0};
    fbx_open(&made, &scene);
    assert_int_equal(pt_actions_first_moving(made.at.editor.document->actions), 2);
    fixture_run(&made.at, "action delete nod");
    assert_int_equal(pt_actions_first_moving(made.at.editor.document->actions), 0);
    fbx_close(&made);
}

TEST(a_file_that_only_holds_a_pose_gets_a_turntable)
{
    fbx_scene scene = {0};
    const int neck = add_head(&scene);
    fbx_animate(&scene, fbx_add_take(&scene, "pose", 0, 1), neck, "Lcl Rotation", "d|X",
                FBX_KEYS(FBX_LINEAR, 0, 9, 0.03F, 9));
    fbx_fixture made = {0};
    fbx_open(&made, &scene);
    const folder_path file = folder_file(&made.folder, "scene.fbx");
    assert_int_equal(strtol(shell_ok("posetty render %s --size 4x4 -o - | wc -c", file.text), NULL, 10),
                     75 * 4 * 4 * 4);
    assert_contains(shell_ok("posetty info %s", file.text), "Height: 1 units of 0.01 m");
    fbx_close(&made);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_take_that_holds_the_rest_pose_makes_no_clip_of_a_second_character),
        cmocka_unit_test(morph_keys_follow_their_names),
        cmocka_unit_test(the_default_action_is_the_first_that_moves),
        cmocka_unit_test(a_file_that_only_holds_a_pose_gets_a_turntable),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
