#include "editor/shot/shot_mirror.h"

#include "editor/key_editing.h"
#include "editor/mirroring.h"

pt_status pt_editor_mirror_shot(pt_editor *editor, pt_error *error)
{
    const pt_document *before = pt_block_retain(editor->document);
    pt_status status = pt_editor_mirror_action(editor, error);
    if (status == PT_OK) {
        status = pt_editor_mirror_props(editor, before, error);
    }
    pt_block_release(before);
    return status;
}
