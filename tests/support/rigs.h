/* Bare skeletons to solve on, and an editor on the mannequin. */
#ifndef RIGS_H
#define RIGS_H

#include "commands/run.h"
#include "support/test.h"

typedef struct rig {
    pt_armature *armature;
    pt_joint_settings *joints;
    pt_joint_target *targets;
    pt_skeleton skeleton;
    pt_arena memory, scratch;
} rig;

/* Joints named "j0", "j1" and so on, each the child of the one before unless `parents` says otherwise. */
void rig_open(rig *made, const pt_transform *rests, const int *parents, int count);

/* A chain of joints along +Y, with these lengths between them. */
void rig_open_straight(rig *made, const float *lengths, int bone_count);
void rig_close(rig *made);

static inline pt_ik_rig rig_for_ik(const rig *made)
{
    return (pt_ik_rig){made->joints, made->targets};
}

void rig_rest(rig *made);
pt_vec3 rig_head(const rig *made, int joint);

/* From degrees. */
pt_joint_limits limits_of(float bend_low, float bend_high, float twist, float side);

typedef struct fixture {
    pt_editor editor;
    pt_buffer printed;
    pt_error error;
} fixture;

void fixture_open(fixture *made);
void fixture_open_on(fixture *made, const pt_document *document);
void fixture_close(fixture *made);

/* Runs a script, which must succeed. */
void fixture_run(fixture *made, const char *format, ...) PT_PRINTF(2, 3);

/* Runs a line that must fail and leave the document as it was, and returns its message. */
const char *fixture_run_failing(fixture *made, const char *line);

/* The active object's skeleton as it stands now, valid until the next evaluation. */
pt_skeleton *fixture_skeleton(fixture *made);

pt_vec3 fixture_head(fixture *made, const char *joint);
pt_quat fixture_rotation(fixture *made, const char *joint);
pt_quat fixture_local(fixture *made, const char *joint);

/* The first number of one of the active object's properties at a time; not for a bone's transform. */
float fixture_value_at(const fixture *made, pt_property_path path, float time);

#endif
