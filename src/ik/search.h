/* Runs a solver's iterations, and gets it out of saddle points and local minima. */
#ifndef PT_IK_SEARCH_H
#define PT_IK_SEARCH_H

#include "ik/problem.h"

/* Brings the errors to zero, or as near as the request's solver gets, and adds to the result's iterations and
 * restarts. False if memory runs out. */
bool pt_ik_search(pt_ik_problem *problem, const pt_ik_request *request, pt_ik_result *result);

#endif
