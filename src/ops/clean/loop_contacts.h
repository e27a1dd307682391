/* Keeping contacts from opening a seam that has been closed in the keys. */
#ifndef PT_OPS_CLEAN_LOOP_CONTACTS_H
#define PT_OPS_CLEAN_LOOP_CONTACTS_H

#include "ops/clean/clip.h"

/* Where the contacts of a chosen joint move it differently at the two ends of the target's range, replaces
 * those that reach the ends with newly found ones. Adds the number of such joints to *replanted. The target's
 * document is not used. */
pt_status pt_loop_replant(const pt_document **document, pt_clean_target target, int *replanted,
                          pt_error *error);

/* Before the keys are closed: finds the contacts that last from end to end, whose positions the caller must
 * keep. Those from pins become ordinary contacts, since the closed keys may have the joint elsewhere. */
pt_status pt_loop_detach_lasting_contacts(const pt_document **document, pt_clean_target target, bool *has_any,
                                          pt_error *error);

#endif
