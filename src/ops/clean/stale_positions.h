/* Raw positions describe an action only until its motion is edited. */
#ifndef PT_OPS_CLEAN_STALE_POSITIONS_H
#define PT_OPS_CLEAN_STALE_POSITIONS_H

#include "model/document.h"

/* Drops the raw positions of each action whose bones' keys or contacts are no longer those that it had, or
 * was copied with, in `before`. False if memory runs out. */
bool pt_document_drop_stale_positions(const pt_document **document, const pt_document *before);

#endif
