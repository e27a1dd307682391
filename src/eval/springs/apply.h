/* The stage of an evaluation that follows the contacts: spring bones swing away from their pose. */
#ifndef PT_EVAL_SPRINGS_APPLY_H
#define PT_EVAL_SPRINGS_APPLY_H

#include "eval/evaluate.h"
#include "eval/springs/simulation_cache.h"
#include "eval/springs/spring_rig.h"

/* Whether the object has springs, and they act: that is while any object has a current action. */
bool pt_object_springs_act(const pt_document *document, int object);

/* pt_evaluate_bones, and then the springs. */
pt_status pt_evaluate_with_springs(pt_evaluation *evaluation, const pt_document *document, float time,
                                   pt_spring_mode mode, pt_error *error);

#endif
