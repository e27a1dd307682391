/* From a document and a time to bones and vertices. The action or its strips come first; then the unkeyed
 * edits; constraints, IK and pins, in the order of eval/dependency_graph.h; contacts; springs; morphs; and
 * the skin. Nothing carries over from one evaluation to the next but memory. */
#ifndef PT_EVAL_EVALUATE_H
#define PT_EVAL_EVALUATE_H

#include "model/document.h"
#include "rig/skeleton.h"
#include "skin/skinning.h"

/* A joint that one contact holds with full influence. */
typedef struct pt_planted_joint {
    pt_bone_handle joint;
    const pt_contact *contact;
    pt_vec3 goal; /* in the world */
    float limb_length;
} pt_planted_joint;

/* A zeroed evaluation is empty. Results borrow from the document and last until the next evaluation. */
typedef struct pt_evaluation {
    pt_arena arena;

    /* The document with each property's value at the time: its influences, morph weights and so on. */
    const pt_document *document;
    const pt_document *animated; /* owns `document` if that differs from the one that was given; else NULL */

    /* Owned: `document` with only the targets and constraints that act, if that differs; else NULL. */
    const pt_document *solved;

    pt_skeleton *skeletons;        /* one per object */
    const pt_transform **unpinned; /* for each object, the locals that its action and edits give */
    pt_transform *
        *unconstrained; /* `unpinned` with the pins and contacts solved, which is what a keyframe stores */
    int pin_iterations; /* the solver's iterations for the pins */

    int planted_count;
    pt_planted_joint *planted;

    /* NULL, or by object and bone: a contact or a spring has changed the bone's local transform. */
    bool **is_held;

    /* Owned: the result of pt_document_skinned_bindings, which keeps `surfaces` valid. */
    const pt_binding *const *skinned_bindings;
    int surface_count, meshless_count;
    pt_skinned_surface *surfaces; /* by object, then binding, then surface */
    int *meshless;                /* the objects that have no mesh, and are drawn as their bones */
} pt_evaluation;

void pt_evaluation_release(pt_evaluation *evaluation);

/* The skeletons alone, and without springs: the pose that edits work on. */
pt_status pt_evaluate_bones(pt_evaluation *evaluation, const pt_document *document, float time,
                            pt_error *error);

/* pt_evaluate_bones without its last stage, the contacts. */
pt_status pt_evaluate_before_contacts(pt_evaluation *evaluation, const pt_document *document, float time,
                                      pt_error *error);

/* Makes `is_held` ready for use, and keeps any flags that it has. False if memory runs out. */
bool pt_evaluation_allocate_held_flags(pt_evaluation *evaluation);

/* After some bones' locals have been changed, and flagged in `is_held`: poses whatever depends on those bones
 * again. */
pt_status pt_evaluate_around_held_bones(pt_evaluation *evaluation, pt_error *error);

/* How far a planted joint is from its goal. */
static inline float pt_planted_joint_error(const pt_evaluation *evaluation, const pt_planted_joint *planted)
{
    return pt_vec3_distance(evaluation->skeletons[planted->joint.object].world[planted->joint.bone].origin,
                            planted->goal);
}

/* An object's IK settings, with the pins and frozen joints that acted: in a mix, also those of the strips. */
pt_ik_rig pt_evaluation_ik_rig(const pt_evaluation *evaluation, int object);

/* Skins the surfaces, after the skeletons of the same document have been evaluated. */
pt_status pt_evaluate_surfaces(pt_evaluation *evaluation, const pt_document *document, pt_thread_pool *pool,
                               pt_isa isa, pt_error *error);

/* The skeletons with their springs, and the surfaces. */
pt_status pt_evaluate(pt_evaluation *evaluation, const pt_document *document, float time,
                      pt_thread_pool *pool, pt_isa isa, pt_error *error);

/* Where an object's surfaces start among those of an evaluation. One past the last object, their count. */
int pt_first_surface_of(const pt_document *document, int object);

/* The largest distance between matching points of two evaluations of one document, as a fraction of the
 * scene's size, after `a` has been moved by `offset`. 1 if a mesh is hidden in only one evaluation. */
float pt_evaluations_distance(const pt_evaluation *a, const pt_evaluation *b, pt_vec3 offset);

#endif
