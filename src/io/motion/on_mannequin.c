#include "io/motion/on_mannequin.h"

#include "model/shot_parts.h"
#include "ops/merge.h"

static pt_status dress(const pt_document **dressed, const pt_document *motion, pt_error *error)
{
    pt_document *own = pt_document_edit(dressed);
    if (!own) {
        return pt_fail_memory(error);
    }
    pt_block_release(own->actions);
    own->actions = NULL;
    if (pt_document_merge(dressed, 0, motion, error) != PT_OK ||
        pt_document_rename_object(dressed, 0, motion->objects[0].name, error) != PT_OK) {
        return error->status;
    }
    return pt_document_switch_action(dressed, 0, 0, error);
}

pt_status pt_document_put_on_mannequin(const pt_document **document, const pt_document *mannequin,
                                       pt_error *error)
{
    const pt_document *dressed = pt_block_retain(mannequin);
    if (dress(&dressed, *document, error) != PT_OK) {
        pt_block_release(dressed);
        return error->status;
    }
    pt_block_release(*document);
    *document = dressed;
    return PT_OK;
}
