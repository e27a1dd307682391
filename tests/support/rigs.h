/* Bare skeletons to solve on, and an editor on the mannequin. */
#ifndef RIGS_H
#define RIGS_H

#include "command/editor.h"
#include "support/test.h"

typedef struct rig {
    pt_armature *armature;
    pt_channel *pose;
    pt_skeleton skeleton;
    pt_arena memory, scratch;
} rig;

/* Joints named "j0", "j1" and so on, each the child of the one before unless `parents` says otherwise. */
void rig_open(rig *made, const pt_transform *rests, const int *parents, int count);

/* A chain of joints along +Y, with these lengths between them. */
void rig_open_straight(rig *made, const float *lengths, int bone_count);
void rig_close(rig *made);

void rig_rest(rig *made);
pt_vec3 rig_head(const rig *made, int joint);

/* From degrees. */
pt_joint_limits limits_of(float bend_low, float bend_high, float twist, float side);

typedef struct desk {
    pt_editor editor;
    pt_buffer printed;
    pt_error error;
} desk;

void desk_open(desk *made);
void desk_open_on(desk *made, const pt_document *document);
void desk_close(desk *made);

/* Runs a script, which must succeed. */
void desk_run(desk *made, const char *format, ...) PT_PRINTF(2, 3);

/* Runs a line that must fail and leave the document as it was, and returns its message. */
const char *desk_refuse(desk *made, const char *line);

pt_vec3 desk_head(desk *made, const char *joint);
pt_quat desk_rotation(desk *made, const char *joint);
pt_quat desk_local(desk *made, const char *joint);

#endif
