/* Undoing the repair of a rig for an export. Opening a glTF file hangs loose parts, such as IK feet, from the
 * body, and may add joints. An export has the file's own tree of nodes instead, apart from the user's edits.
 */
#ifndef PT_IO_GLTF_WRITE_FILE_HIERARCHY_H
#define PT_IO_GLTF_WRITE_FILE_HIERARCHY_H

#include "model/document.h"
#include "model/passthrough.h"

/* A zeroed hierarchy can be released. The arrays are blocks with an entry for each bone of `posed`, and are
 * NULL if there is nothing to undo. */
typedef struct pt_file_hierarchy {
    const pt_armature *posed; /* borrowed: the object's armature */
    const pt_armature
        *written; /* link: the armature of the export, with the same bone names. It is never evaluated */
    const pt_armature *repaired; /* link: the armature as it was when the file had been opened */
    int *repaired_bones;         /* the bone in `repaired`, or PT_NO_BONE for a bone that the user added */
    int *parents;                /* the bone of `posed` that is the parent in the export */
} pt_file_hierarchy;

/* `written` is `posed` itself unless `undoes_repair` is set and there is a repair that can be undone. The
 * caller releases the hierarchy, also on failure. */
pt_status pt_file_hierarchy_init(pt_file_hierarchy *hierarchy, const pt_document *document, int object,
                                 bool undoes_repair, pt_error *error);
void pt_file_hierarchy_release(pt_file_hierarchy *hierarchy);

/* Whether the export gives a bone of `posed` another parent. */
static inline bool pt_file_hierarchy_moves(const pt_file_hierarchy *hierarchy, int bone)
{
    return hierarchy->parents && hierarchy->parents[bone] != hierarchy->posed->bones[bone].parent;
}

/* Whether the user has edited the rest or the parent of a bone that has a part in where a moved bone is,
 * relative to its parent in the export. */
bool pt_file_hierarchy_path_is_edited(const pt_file_hierarchy *hierarchy, int bone);

#endif
