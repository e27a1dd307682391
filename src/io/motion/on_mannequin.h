/* Showing a motion that has no body of its own. */
#ifndef PT_IO_MOTION_ON_MANNEQUIN_H
#define PT_IO_MOTION_ON_MANNEQUIN_H

#include "model/document.h"

/* Replaces a document of one humanoid skeleton by `mannequin`, with the skeleton's name and only its actions.
 * The first of those is current. */
pt_status pt_document_put_on_mannequin(const pt_document **document, const pt_document *mannequin,
                                       pt_error *error);

#endif
