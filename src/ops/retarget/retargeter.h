/* Retargeting an action from another rig: by bone names, or between humanoids by roles. */
#ifndef PT_OPS_RETARGET_RETARGETER_H
#define PT_OPS_RETARGET_RETARGETER_H

#include "anim/placement_keys.h"
#include "humanoid/humanoid.h"
#include "model/document.h"
#include "ops/retarget/key_conversion.h"

/* An object of a document. */
typedef struct pt_object_ref {
    const pt_document *document;
    int object;
} pt_object_ref;

/* Borrows the source, and must not be moved. A zeroed retargeter can be released. */
typedef struct pt_retargeter {
    pt_object_ref source;
    const pt_armature *armature;   /* a reference to the character's armature */
    const pt_binding *bindings;    /* a reference to the character's bindings */
    const pt_face *face;           /* a reference to the character's face, or NULL */
    pt_placement_change placement; /* from the source to the character */
    pt_rig_comparison rigs;
    bool by_name; /* `conversion` is planned; with `by_role`, it serves the joints that have no role */
    pt_key_conversion conversion;
    bool by_role; /* if neither is set, only the face comes over */

    /* Conversion by name bakes an action's pins and constraints. A caller that copies them, or wants only the
     * keys, turns that off after opening. */
    bool skips_baking;

    /* References to the source's and the character's armatures with a T-pose as their rest; NULL where the
     * original rest serves. */
    const pt_armature *source_tpose, *character_tpose;
    pt_humanoid from, to;
    pt_arena arena;
} pt_retargeter;

/* The object whose actions a file provides: its first humanoid, or else its first object. */
pt_object_ref pt_document_motion_source(const pt_document *document);

/* Humanoids are retargeted by role, unless they have the same proportions and `may_keep_keys`. Fails, naming
 * the cause, if the rigs are not humanoids and do not have the same bones. */
pt_status pt_retargeter_open(pt_retargeter *job, pt_object_ref source, pt_object_ref character,
                             bool may_keep_keys, pt_error *error);
void pt_retargeter_release(pt_retargeter *job);

/* A new block of curves for one of the source's actions, with the effect of its strips, pins and constraints.
 * By role, the feet can be locked. */
pt_status pt_retargeter_run(pt_retargeter *job, int action, bool locks_feet, const pt_curve **curves,
                            pt_error *error);

/* The length of a unit of `other` in the units of `document`; 1 unless both documents state their unit. */
float pt_unit_ratio(const pt_document *document, const pt_document *other);

#endif
