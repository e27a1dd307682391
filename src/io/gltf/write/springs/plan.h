/* Which objects' springs an export writes anew. A VRM holds the springs of every object, and a GLB those of
 * the objects that came from a VRM. Springs that are still as their file had them pass through instead. */
#ifndef PT_IO_GLTF_WRITE_SPRINGS_PLAN_H
#define PT_IO_GLTF_WRITE_SPRINGS_PLAN_H

#include "io/gltf/vrm_springs.h"
#include "io/gltf/write/writer.h"

/* One bone of pt_glb_armature. */
typedef struct pt_glb_spring_bone {
    const pt_spring *spring;      /* borrowed, or NULL */
    const pt_collider *colliders; /* borrowed */
    pt_vec3 tail;                 /* of a spring */
    int tail_node;                /* the writer's node there, in version 1 */
    bool continues_chain;         /* the spring belongs with its parent's, in version 1 */
    pt_vrm_spring_origin origin;  /* zeroed unless the source file had a spring on the bone */
} pt_glb_spring_bone;

typedef struct pt_glb_spring_plan {
    pt_glb_spring_bone *bones; /* NULL unless the springs are written anew */
    int version;               /* of VRM: 0 or 1 */
    float scale;               /* from the armature's units to the export's */
    bool is_in_export;         /* the export has springs of this object, written anew or not */
    pt_json source;            /* the passthrough's JSON, which the origins point into */
} pt_glb_spring_plan;

/* Fills the object's plan, once its bones have their nodes. Adds a node for each tail that needs one. */
void pt_glb_plan_springs(pt_glb_writer *glb, int object);
void pt_glb_release_spring_plans(pt_glb_writer *glb);

/* For a document that is about to be baked as an animation. A VRM leaves the springs to the program that
 * plays it, so this takes them out, unless a current action keys their influence. So does an
 * animation that came in one file with the springs, which is written as it came. Returns whether the keys
 * will hold the motion of springs that the export has too. */
bool pt_glb_choose_baked_springs(pt_glb_writer *glb, const pt_document **playing);

/* Whether two springs have the same centre and colliders, as all the joints of a chain have. */
bool pt_springs_share_surroundings(const pt_spring *a, const pt_spring *b);

/* Whether two springs differ at most in their tails and their surroundings. */
bool pt_springs_share_numbers(const pt_spring *a, const pt_spring *b);

#endif
