/* Keeping hand-overs smooth while the keys around them change. */
#ifndef PT_OPS_SHOT_HAND_OVER_REFRESH_H
#define PT_OPS_SHOT_HAND_OVER_REFRESH_H

#include "model/document.h"

/* Sets the offset of each hand-over in every shot, and the placement's key wherever an object is let
 * go, so that nothing jumps. Unkeyed edits count only for a hand-over at `now`. `before` is NULL, or the
 * document before the edit, whose hand-overs were smooth. */
pt_status pt_hand_overs_refresh(const pt_document **document, const pt_document *before, float now,
                                pt_error *error);

#endif
