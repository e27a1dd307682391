/* Cleaning up the captured motion in the active object's current action. Each function reports what it
 * changed. */
#ifndef PT_EDITOR_CLEAN_CLEAN_ACTION_H
#define PT_EDITOR_CLEAN_CLEAN_ACTION_H

#include "editor/editor.h"
#include "ops/clean/reduce.h"

typedef struct pt_clean_request {
    const pt_time_range *range; /* NULL for the whole action; it is an error to leave the action */
    const pt_bone_mask *mask;   /* NULL for every curve */
} pt_clean_request;

pt_status pt_editor_clean_reduce(pt_editor *editor, const pt_clean_request *request,
                                 const pt_reduce_options *options, pt_error *error);
/* The cutoff is in hertz. */
pt_status pt_editor_clean_smooth(pt_editor *editor, const pt_clean_request *request, float cutoff,
                                 pt_error *error);

typedef struct pt_loop_options {
    bool
        trims; /* searches the range for the best seam, and cuts the shot there; otherwise closes the range */
    float length; /* about how long a trimmed loop is to be, in seconds, or 0 */
    float blend;  /* seconds on each side of the seam, or 0 to choose by the gap */
} pt_loop_options;

pt_status pt_editor_clean_loop(pt_editor *editor, const pt_clean_request *request,
                               const pt_loop_options *options, pt_error *error);

pt_status pt_editor_clean_feet(pt_editor *editor, const pt_clean_request *request, pt_error *error);

#endif
