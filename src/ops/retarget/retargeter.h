/* Bringing an action over from another rig: by its bones' names, or from one humanoid to another by their
 * roles.
 */
#ifndef PT_OPS_RETARGET_RETARGETER_H
#define PT_OPS_RETARGET_RETARGETER_H

#include "humanoid/humanoid.h"
#include "model/document.h"
#include "ops/retarget/key_conversion.h"

/* An object of a document. */
typedef struct pt_object_ref {
    const pt_document *document;
    int object;
} pt_object_ref;

/* Borrows the source. It must not be moved. A zeroed one can be released. */
typedef struct pt_retargeter {
    pt_object_ref source;
    const pt_armature *armature; /* a reference to the character's */
    const pt_binding *bindings;  /* likewise */
    pt_rig_comparison rigs;
    bool by_name; /* the conversion is planned; with `by_role`, it is for the joints that have no role */
    pt_key_conversion conversion;
    bool by_role;

    /* References to the source's armature and the character's with a T-pose for their rest, or NULL if their
     * own rests serve. */
    const pt_armature *standing, *standing_character;
    pt_humanoid from, to;
    pt_arena arena;
} pt_retargeter;

/* The object whose actions a file is asked for: its first humanoid, or else its first. */
pt_object_ref pt_document_motion_source(const pt_document *document);

/* Between humanoids it goes by role, unless they have one build and `may_keep_keys`. Fails, naming the cause,
 * if the rigs are neither humanoids nor of the same bones. */
pt_status pt_retargeter_open(pt_retargeter *job, pt_object_ref source, pt_object_ref character,
                             bool may_keep_keys, pt_error *error);
void pt_retargeter_release(pt_retargeter *job);

/* A new block of curves for one of the source's actions. By role, that plays with its strips and constraints,
 * and the feet can be locked. */
pt_status pt_retargeter_run(pt_retargeter *job, int action, bool locks_feet, const pt_curve **curves,
                            pt_error *error);

/* How many of a document's units one of another's is; 1 unless both state theirs. */
float pt_unit_ratio(const pt_document *document, const pt_document *other);

#endif
