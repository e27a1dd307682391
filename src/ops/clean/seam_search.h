/* Choosing where to cut a clip so that it loops best. */
#ifndef PT_OPS_CLEAN_SEAM_SEARCH_H
#define PT_OPS_CLEAN_SEAM_SEARCH_H

#include "ops/clean/clip.h"

/* Seconds. */
#define PT_SHORTEST_LOOP 0.4F

typedef struct pt_seam_request {
    pt_time_range range; /* to search; at least PT_SHORTEST_LOOP long */
    float length;        /* about how long the loop is to be, or 0 for as long as a good seam allows */
    double output_fps;   /* among equally good seams, a loop of whole frames at this rate wins */
} pt_seam_request;

/* Finds the two frames that agree best in pose and velocity, wherever the body is and whichever way it faces.
 * Unless a length is asked for, they enclose nearly half of the time and of the motion, or more, and a range
 * that already loops is kept whole. False if memory runs out. */
bool pt_seam_find(pt_clip *clip, const pt_seam_request *request, pt_time_range *loop);

/* The part of a rotation that is about the vertical. */
pt_quat pt_quat_heading(pt_quat rotation);

#endif
