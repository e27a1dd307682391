/* Where one joint is at any time, without contacts and unkeyed edits. A contact takes its place from that. */
#ifndef PT_EVAL_CONTACTS_PROBE_H
#define PT_EVAL_CONTACTS_PROBE_H

#include "eval/evaluate.h"
#include "ik/limb_reach.h"

/* A joint in the world. */
typedef struct pt_joint_sample {
    pt_vec3 position;
    pt_quat rotation;
    pt_vec3 ball;      /* from the joint to the ball of the foot, in the space of `rotation` */
    pt_quat toes;      /* in the space of `rotation` */
    pt_vec3 top;       /* the position of the limb's top */
    pt_quat body;      /* takes X, Y and Z to the object's left, up and forward */
    float limb_length; /* see pt_limb_length */
    pt_affine carrier; /* the space of what the contact is on; the identity for the world */
} pt_joint_sample;

/* A curve and the transform that it animates. */
typedef struct pt_probed_curve {
    const pt_curve *curve;
    pt_property property;
    pt_transform *transform;
} pt_probed_curve;

/* Where only an action's own curves move the joint, a probe poses just the joint's ancestors. Otherwise it
 * evaluates the scene. It must not be moved. */
typedef struct pt_joint_probe {
    const pt_document *document; /* owned */
    int object;
    pt_limb_joints limb;
    pt_bone_reference on; /* borrowed */
    int strip;            /* of the mix, whose action's clock the times are on; or -1 */
    float mix_time;       /* when that action is at time 0 */
    float mix_rate;       /* seconds of the mix in a second of that action */

    pt_arena arena;
    pt_evaluation posed;

    /* For the ancestors alone. */
    bool is_plain;
    bool *is_needed; /* by bone */
    pt_probed_curve *curves;
    int curve_count;
    pt_transform placement;
    pt_skeleton skeleton;
} pt_joint_probe;

/* `on` may be NULL. The caller releases the probe, also on failure. */
pt_status pt_joint_probe_open(pt_joint_probe *probe, const pt_document *document, pt_bone_handle joint,
                              const pt_bone_reference *on, pt_error *error);
void pt_joint_probe_release(pt_joint_probe *probe);

/* Makes the probe follow one strip of the mix, in the repeat that plays at `mix_time`, where the strip's
 * action is at `strip_time`. That strip then has the limb to itself. */
pt_status pt_joint_probe_follow_strip(pt_joint_probe *probe, int strip, float mix_time, float strip_time,
                                      pt_error *error);

pt_status pt_joint_probe_sample(pt_joint_probe *probe, float time, pt_joint_sample *sample, pt_error *error);

/* The probe's joint in an evaluation of its document. */
pt_joint_sample pt_joint_probe_read(const pt_joint_probe *probe, const pt_evaluation *posed);

#endif
