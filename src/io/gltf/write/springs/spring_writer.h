/* What the parts that write one object's springs share. A failure goes into `json`. */
#ifndef PT_IO_GLTF_WRITE_SPRINGS_SPRING_WRITER_H
#define PT_IO_GLTF_WRITE_SPRINGS_SPRING_WRITER_H

#include "io/gltf/write/merge.h"
#include "io/gltf/write/springs/plan.h"

typedef struct pt_glb_collider_group {
    const char *name; /* borrowed */
    int bone;         /* PT_NO_BONE in version 1, where a group may span bones */
    cJSON *colliders;
    int index; /* in the export */
} pt_glb_collider_group;

typedef struct pt_glb_spring_writer {
    pt_glb_merge *merge;
    pt_json *json;
    int object;
    const pt_glb_spring_plan *plan;
    const pt_armature *armature;
    pt_glb_collider_group *groups;
    int group_count;
    pt_affine *rests;         /* by bone, in the armature's space */
    const char *changed_bone; /* the first whose spring or colliders version 0 cannot hold, or NULL */
} pt_glb_spring_writer;

/* spring_writer.c */

/* The index in the export of one of the writer's nodes, and of a bone's node. */
int pt_glb_spring_export_node(const pt_glb_spring_writer *writer, int node);
int pt_glb_spring_node_of(const pt_glb_spring_writer *writer, int bone);

/* Appends an empty item to one of the export's lists. `index` may be NULL. */
cJSON *pt_glb_spring_add_item(const pt_glb_spring_writer *writer, pt_gltf_kind kind, int *index);

/* In the form that the version has. */
void pt_glb_spring_set_vector(const pt_glb_spring_writer *writer, cJSON *object, const char *key,
                              pt_vec3 vector);

/* For a length in the armature's units. */
void pt_glb_spring_set_length(const pt_glb_spring_writer *writer, cJSON *object, const char *key,
                              float length);

/* For a bone whose spring or colliders version 0 cannot hold. */
void pt_glb_spring_note_change(pt_glb_spring_writer *writer, int bone);

/* colliders.c: writes a bone's colliders, and fills `groups`. */
void pt_glb_write_colliders(pt_glb_spring_writer *writer, int bone);

/* chains.c: follows the colliders. */
void pt_glb_write_chains(pt_glb_spring_writer *writer, pt_arena *scratch);

#endif
