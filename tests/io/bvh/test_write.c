#include "support/test.h"

#include <stdlib.h>
#include <string.h>

#include "io/bvh/bvh_write.h"
#include "io/export.h"
#include "support/folder.h"
#include "support/gltf_file.h"
#include "support/rigs.h"

enum { MOST_JOINTS = 128 };

typedef struct bvh_joint {
    const char *name; /* NULL for an End Site */
    int parent;
    pt_vec3 offset;
    const char *channels[6];
    int channel_count;
    pt_vec3 head; /* in the frame last read, as are the next two fields */
    pt_quat turn;
    double values[6];
} bvh_joint;

/* A small reader, which shares nothing with the writer. */
typedef struct bvh {
    pt_buffer text;
    char *rest;
    bvh_joint joints[MOST_JOINTS];
    int count, frames;
    double frame_time;
} bvh;

static const char *word(bvh *file)
{
    const char *found = strtok_r(file->rest, " \t\n", &file->rest);
    assert_non_null(found);
    return found ? found : "";
}

static double number(bvh *file)
{
    char *end = NULL;
    const double value = strtod(word(file), &end);
    assert_true(*end == 0 && isfinite(value));
    return value;
}

/* From after its first word to before its children. */
static int read_joint(bvh *file, bool is_end, int parent)
{
    assert_true(file->count < MOST_JOINTS);
    bvh_joint *joint = &file->joints[file->count];
    const char *name = word(file);
    *joint = (bvh_joint){.name = is_end ? NULL : name, .parent = parent};
    assert_string_equal(word(file), "{");
    assert_string_equal(word(file), "OFFSET");
    joint->offset.x = (float)number(file);
    joint->offset.y = (float)number(file);
    joint->offset.z = (float)number(file);
    if (!is_end) {
        assert_string_equal(word(file), "CHANNELS");
        joint->channel_count = (int)number(file);
        assert_in_range(joint->channel_count, 3, 6);
    }
    for (int i = 0; i < joint->channel_count; i++) {
        joint->channels[i] = word(file);
    }
    return file->count++;
}

static void bvh_open(bvh *file, const pt_document *document, double fps)
{
    *file = (bvh){0};
    pt_error error;
    assert_ok(pt_bvh_write(document, &(pt_export_request){.fps = fps}, &file->text, &error));
    pt_buffer_text(&file->text);
    file->rest = (char *)file->text.bytes;
    assert_string_equal(word(file), "HIERARCHY");
    assert_string_equal(word(file), "ROOT");
    for (int open = read_joint(file, false, -1); open >= 0;) {
        const char *next = word(file);
        if (strcmp(next, "}") == 0) {
            assert_true(!file->joints[open].name || open < file->count - 1);
            open = file->joints[open].parent;
        } else {
            open = read_joint(file, strcmp(next, "JOINT") != 0, open);
        }
    }
    assert_string_equal(word(file), "MOTION");
    assert_string_equal(word(file), "Frames:");
    file->frames = (int)number(file);
    assert_string_equal(word(file), "Frame");
    assert_string_equal(word(file), "Time:");
    file->frame_time = number(file);
}

static void read_frame(bvh *file)
{
    for (bvh_joint *joint = file->joints; joint < file->joints + file->count; joint++) {
        float position[3] = {joint->offset.x, joint->offset.y, joint->offset.z};
        const bvh_joint parent =
            joint->parent < 0 ? (bvh_joint){.turn = PT_QUAT_IDENTITY} : file->joints[joint->parent];
        joint->turn = parent.turn;
        for (int i = 0; i < joint->channel_count; i++) {
            const int axis = joint->channels[i][0] - 'X';
            joint->values[i] = number(file);
            if (strcmp(joint->channels[i] + 1, "position") == 0) {
                position[axis] = (float)joint->values[i];
            } else {
                joint->turn = pt_quat_mul(
                    joint->turn, pt_quat_from_axis_angle(pt_vec3_axis(axis), pt_radians(joint->values[i])));
            }
        }
        joint->head = pt_vec3_add(
            parent.head, pt_quat_rotate(parent.turn, (pt_vec3){position[0], position[1], position[2]}));
    }
}

static const bvh_joint *find(const bvh *file, const char *name)
{
    for (int i = 0; i < file->count; i++) {
        if (file->joints[i].name && strcmp(file->joints[i].name, name) == 0) {
            return &file->joints[i];
        }
    }
    fail_msg("there is no joint \"%s\"", name);
    return file->joints;
}

/* Every frame has the heads that the document shows, and its End Sites are at the tails. */
static void assert_moves_like(bvh *file, const pt_document *document)
{
    const pt_bone *bones = document->objects[0].armature->bones;
    pt_evaluation wanted = {0};
    pt_error error;
    for (int frame = 0; frame < file->frames; frame++) {
        read_frame(file);
        assert_ok(pt_evaluate_bones(&wanted, document, (float)(frame * file->frame_time), &error));
        for (int bone = 0; bone < pt_count(bones); bone++) {
            const bvh_joint *joint = bones[bone].is_joint ? find(file, bones[bone].name) : NULL;
            const pt_affine *world = &wanted.skeletons->world[bone];
            if (joint) {
                assert_vec3_near(joint->head, 1e-4, world->origin);
            }
            if (joint && !joint[1].name) {
                assert_vec3_near(joint[1].head, 1e-4, pt_affine_point(world, bones[bone].tail));
            }
        }
    }
    assert_null(strtok_r(file->rest, " \n", &file->rest));
    pt_evaluation_release(&wanted);
    pt_buffer_release(&file->text);
}

TEST(a_pinned_action_has_every_frame_and_one_at_or_past_its_end)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action new Reach\nkey 0\nik RightHand -0.3 1.4 0.3\nrotate Spine z 20\nkey 0.53\n"
                     "time 0.2\npin LeftHand");
    bvh file;
    bvh_open(&file, at.editor.document, 10);
    assert_int_equal(file.frames, 7);
    assert_near(file.frame_time, 0.1, 1e-9);
    assert_int_equal(find(&file, "LeftHand")->channel_count, 3);
    assert_moves_like(&file, at.editor.document);
    bvh_open(&file, at.editor.document, 100);
    assert_int_equal(file.frames, 54);
    pt_buffer_release(&file.text);
    fixture_close(&at);
}

TEST(with_no_current_action_it_is_the_first_or_else_the_edited_pose)
{
    fixture at;
    fixture_open(&at);
    pt_error error;
    assert_ok(pt_document_set_action(&at.editor.document, 0, PT_NO_ACTION, &error));
    bvh file;
    bvh_open(&file, at.editor.document, 5);
    assert_int_equal(at.editor.document->objects[0].action, PT_NO_ACTION);
    const pt_document *playing = pt_block_retain(at.editor.document);
    assert_ok(pt_document_set_action(&playing, 0, 0, &error));
    assert_near((file.frames - 1) / 5.0, pt_document_end(playing), 0.19);
    assert_moves_like(&file, playing);
    pt_block_release(playing);

    fixture_run(&at, "ik LeftHand 0.3 1.5 0.3");
    bvh_open(&file, at.editor.document, 5);
    assert_int_equal(file.frames, 1);
    assert_moves_like(&file, at.editor.document);
    fixture_close(&at);
}

TEST(plain_nodes_scale_mirrors_and_placement_are_folded_in)
{
    gltf_file file = {0};
    gltf_add_floats(&file, 1, 0, 1);
    gltf_add_floats(&file, 4, 0, 0, 0, 1, 0.36F, 0.48F, 0, 0.8F);
    gltf_load(&file, "'skins':[{'joints':[1,3,4,5]}],'nodes':["
                     "{'name':'rig','scale':[-2,2,2],'rotation':[0,0.6,0,0.8],'children':[1]},"
                     "{'name':'hip','translation':[1,2,3],'rotation':[0.6,0,0,0.8],'children':[2]},"
                     "{'name':'helper','translation':[0,1,0],'children':[3]},"
                     "{'name':'knee','translation':[0,1,0],'rotation':[0,0,0.6,0.8],'children':[4]},"
                     "{'name':'foot','translation':[1,0,0]},{'name':'loose','translation':[0,0,7]}],"
                     "'animations':[{'samplers':[{'input':0,'output':1}],'channels':["
                     "{'sampler':0,'target':{'node':1,'path':'rotation'}},"
                     "{'sampler':0,'target':{'node':2,'path':'rotation'}},"
                     "{'sampler':0,'target':{'node':3,'path':'rotation'}}]}]");
    pt_document_edit_object(&file.document, 0)->placement.rotation = (pt_quat){0.6F, 0, 0, 0.8F};
    gltf_pose(&file, 0, 0);
    bvh read;
    bvh_open(&read, file.document, 8);
    assert_int_equal(read.frames, 9);
    assert_string_equal(read.joints[0].name, "Root");
    assert_int_equal(find(&read, "hip")->channel_count, 3);
    assert_int_equal(find(&read, "knee")->channel_count, 6);
    assert_int_equal(find(&read, "foot")->channel_count, 3);
    assert_moves_like(&read, file.document);
    gltf_release(&file);
}

TEST(angles_run_on_through_whole_turns_and_gimbal_lock)
{
    gltf_file file = {0};
    const float half = sqrtf(0.75F);
    gltf_add_floats(&file, 1, 0, 1, 2, 3);
    gltf_add_floats(&file, 4, 0, 0, 0, 1, 0, half, 0, 0.5F, 0, half, 0, -0.5F, 0, 0, 0, -1);
    gltf_add_floats(&file, 4, 0, 0, 0, 1, 0, 0, half, 0.5F, 0, 0, half, -0.5F, 0, 0, 0, -1);
    gltf_load(&file, "'skins':[{'joints':[0,1]}],'nodes':[{'name':'y','children':[1]},{'name':'z'}],"
                     "'animations':[{'samplers':[{'input':0,'output':1},{'input':0,'output':2}],'channels':["
                     "{'sampler':0,'target':{'node':0,'path':'rotation'}},"
                     "{'sampler':1,'target':{'node':1,'path':'rotation'}}]}]");
    bvh read;
    bvh_open(&read, file.document, 12);
    assert_int_equal(read.frames, 37);
    for (int frame = 0; frame < read.frames; frame++) {
        read_frame(&read);
        for (int i = 0; i < 3; i++) {
            assert_near(find(&read, "y")->values[3 + i], i == 1 ? 10 * frame : 0, 1e-2);
            assert_near(find(&read, "z")->values[i], i == 0 ? 10 * frame : 0, 1e-2);
        }
    }
    pt_buffer_release(&read.text);
    gltf_release(&file);
}

TEST(names_become_single_words_and_stay_distinct)
{
    gltf_file file = {0};
    gltf_load(&file, "'skins':[{'joints':[0,1,2,3]}],'nodes':[{'name':'a b'},{'name':'a_b'},"
                     "{'name':'{\u8155\u3000}'},{'name':'Root'}]");
    bvh read;
    bvh_open(&read, file.document, 25);
    assert_int_equal(read.frames, 1);
    const char *const names[] = {"a_b.001", "a_b", "_\u8155__", "Root"};
    assert_string_equal(read.joints[0].name, "Root.001");
    for (int i = 0; i < PT_COUNT_OF(names); i++) {
        assert_string_equal(read.joints[1 + 2 * i].name, names[i]);
    }
    pt_buffer_release(&read.text);
    gltf_release(&file);
}

static void assert_refused(gltf_file *file, const char *message)
{
    const folder_path folder = folder_create();
    folder_write(&folder, "x.bvh", "old", 3);
    const folder_path path = folder_file(&folder, "x.bvh");
    pt_error error;
    assert_int_equal(pt_export(file->document, &(pt_export_request){.path = path.text, .fps = 25}, &error),
                     PT_BAD_INPUT);
    assert_contains(error.message, message);
    folder_assert_text(&folder, "x.bvh", "old");
    folder_remove(&folder);
    gltf_release(file);
}

TEST(no_joints_too_many_frames_and_overflow_leave_the_old_file)
{
    gltf_file plain = {0};
    gltf_add_triangle(&plain);
    gltf_load(&plain, GLTF_MESH "," GLTF_NODE);
    assert_refused(&plain, "x.bvh: BVH holds only joints");

    gltf_file slow = {0};
    gltf_add_floats(&slow, 1, 900000);
    gltf_add_floats(&slow, 3, 1, 1, 1);
    gltf_load(&slow,
              "'skins':[{'joints':[0]}],'nodes':[{}],'animations':[{'samplers':[{'input':0,'output':1}],"
              "'channels':[{'sampler':0,'target':{'node':0,'path':'scale'}}]}]");
    assert_refused(&slow, "past the limit of 1000000 frames");

    gltf_file giant = {0};
    gltf_load(&giant, "'skins':[{'joints':[1]}],'nodes':[{'scale':[1e30,1,1],'children':[1]},"
                      "{'name':'giant','translation':[1e30,0,0]}]");
    assert_refused(&giant, "\"giant\" is too far out");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pinned_action_has_every_frame_and_one_at_or_past_its_end),
        cmocka_unit_test(with_no_current_action_it_is_the_first_or_else_the_edited_pose),
        cmocka_unit_test(plain_nodes_scale_mirrors_and_placement_are_folded_in),
        cmocka_unit_test(angles_run_on_through_whole_turns_and_gimbal_lock),
        cmocka_unit_test(names_become_single_words_and_stay_distinct),
        cmocka_unit_test(no_joints_too_many_frames_and_overflow_leave_the_old_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
