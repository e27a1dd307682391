/* Turning the stances of a tracked foot into contacts that change its motion as little as they can.
 *
 * A stance has one contact for each part in which the foot keeps its rotation. Before, between and after
 * those parts the foot rolls, on whichever of its ankle and ball moves less. */
#ifndef PT_OPS_CONTACTS_STANCE_CONTACTS_H
#define PT_OPS_CONTACTS_STANCE_CONTACTS_H

#include "ops/contacts/foot_tracks.h"

/* Appends the contacts, in no order. They and their fades stay within the frames of `span`. */
pt_status pt_append_stance_contacts(const pt_contact **contacts, pt_foot_tracks *tracks,
                                    pt_tracked_foot *foot, pt_track_span span, pt_error *error);

#endif
