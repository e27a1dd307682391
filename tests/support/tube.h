/* An editor on a tube of radius 0.1 that stands on a chain of connected joints: "j0", "j1" and "j2" are 1
 * long each, and "j3" is their tip. Each ring of vertices follows one joint alone. */
#ifndef TUBE_H
#define TUBE_H

#include "support/rigs.h"

enum { TUBE_RINGS_A_BONE = 8, TUBE_RINGS = 3 * TUBE_RINGS_A_BONE + 1, TUBE_SIDES = 4 };

/* Ring r lies at the height r / TUBE_RINGS_A_BONE. Unless the seed is 0, the joints' own axes lie at random.
 */
void tube_open(fixture *made, uint64_t seed);

/* As the document shows it now, in the world. */
pt_vec3 tube_vertex(fixture *made, int ring, int side);
pt_vec3 tube_centre(fixture *made, int ring);

pt_vec3 tube_rest_vertex(int ring, int side);

#endif
