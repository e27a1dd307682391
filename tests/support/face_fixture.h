/* Tiny files with morphs, and the weights that a face is drawn with. */
#ifndef FACE_FIXTURE_H
#define FACE_FIXTURE_H

#include "support/gltf_file.h"
#include "support/rigs.h"

/* A target that doubles the triangle of face_file_start, and a mesh with such targets. */
#define FACE_TARGET "{'POSITION':0}"
#define FACE_MESH(name, names, targets)                  \
    "{'name':'" name "','extras':{'targetNames':[" names \
    "]},'primitives':[{'attributes':{'POSITION':0},'targets':[" targets "]}]}"
#define FACE_TARGETS_2 FACE_TARGET "," FACE_TARGET
#define FACE_TARGETS_4 FACE_TARGETS_2 "," FACE_TARGETS_2

/* Accessor 0 is a triangle, and accessor 1 the times 0 and 1. */
gltf_file face_file_start(void);

/* Each releases the file. */
void face_fixture_open(fixture *made, gltf_file *file, const char *body);
void face_file_save(gltf_file *file, const char *body, const char *folder, const char *name);

/* The weight with which a morph of the first object is skinned at a time, on the last mesh that has it. */
float face_weight_at(fixture *made, const char *morph, float time);

#endif
