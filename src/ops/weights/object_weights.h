/* An object's weights, gathered from its bindings into one table for editing, and stored back. */
#ifndef PT_OPS_WEIGHTS_OBJECT_WEIGHTS_H
#define PT_OPS_WEIGHTS_OBJECT_WEIGHTS_H

#include "autorig/bone_heat.h"
#include "eval/evaluate.h"

/* The vertices of some of an object's bindings, by binding and then by surface. */
typedef struct pt_object_weights {
    const pt_document *document; /* borrowed */
    int object;
    pt_skeleton rest;        /* in model space */
    int *first_vertices;     /* for each binding its first vertex, or -1 if the binding is left out */
    pt_indexed_mesh soup;    /* at rest, with no morphs */
    pt_weight_table weights; /* a rigid vertex has all its weight on its binding's node */
} pt_object_weights;

/* Whether the binding is a backdrop or spare, or is rigid on a joint, like a sword, while other bindings
 * follow other bones. */
bool pt_binding_is_prop(const pt_object *object, int binding);

/* `included` has a flag for each binding. The result lives in the arena. False if memory runs out. */
bool pt_object_weights_gather(pt_object_weights *gathered, const pt_document *document, int object,
                              const bool *included, pt_arena *arena);

/* The positions of the gathered vertices in an evaluation of their document. Vertices that no triangle uses
 * are at infinity. NULL if memory runs out. */
const pt_vec3 *pt_object_weights_posed_positions(const pt_object_weights *gathered,
                                                 const pt_evaluation *posed, pt_arena *arena);

/* Gives the object new weights, with a row for each gathered vertex; `gathered` is then stale. Nothing moves
 * at rest: a mesh that was bound in another pose is first baked as it stands at rest. Surfaces with unchanged
 * rows stay shared. */
pt_status pt_object_weights_store(const pt_object_weights *gathered, const pt_weight_table *weights,
                                  const pt_document **document, pt_arena *arena, pt_error *error);

/* Whether a vertex can be bound to the bone: false if the bone is scaled flat at rest. */
bool pt_object_weights_can_bind(const pt_object_weights *gathered, int bone);

/* Which bones automatic weights use when the user names none. NULL if memory runs out. */
pt_heat_role *pt_object_weights_heat_roles(const pt_object_weights *gathered, pt_arena *arena);

/* The bone of an entry of a binding's palette. */
int pt_binding_bone(const pt_binding *binding, const pt_armature *armature, int entry);

/* The matrices, from mesh to skeleton, of the node and of every group that a binding has or its mesh names.
 * NULL if memory runs out. */
pt_affine *pt_binding_palette(const pt_binding *binding, const pt_skeleton *skeleton, pt_arena *arena);

#endif
