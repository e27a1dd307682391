/* The rows of model/property.h, with the offsets of their members. */
#include "model/document.h"

/* A face's values are found by name and not by offset, so its rows take only their sizes from this. */
typedef struct face_values {
    float weight;
    pt_gaze gaze;
} face_values;

#define STRUCT_OF_BONE pt_bone
#define STRUCT_OF_MESH pt_binding
#define STRUCT_OF_JOINT pt_joint_settings
#define STRUCT_OF_CONSTRAINT pt_constraint
#define STRUCT_OF_OBJECT pt_object
#define STRUCT_OF_SCENE pt_document
#define STRUCT_OF_FACE face_values

#define PREFIX_OF_BONE ""
#define PREFIX_OF_MESH ""
#define PREFIX_OF_JOINT ""
#define PREFIX_OF_CONSTRAINT ""
#define PREFIX_OF_OBJECT "object_"
#define PREFIX_OF_SCENE ""
#define PREFIX_OF_FACE ""

#define FIELD_OF_NUMBERS(STRUCT, ...) PT_FIELD(STRUCT, FLOATS, __VA_ARGS__)
#define FIELD_OF_ROTATION FIELD_OF_NUMBERS
#define FIELD_OF_SCALE FIELD_OF_NUMBERS
#define FIELD_OF_SWITCH(STRUCT, ...) PT_FIELD(STRUCT, FLAG, __VA_ARGS__)
#define FIELD_OF_WEIGHTS(STRUCT, ...) PT_FIELD(STRUCT, LINK, __VA_ARGS__)

#define INFO(property, OWNER, TYPE, member, name, ...)          \
    {PREFIX_OF_##OWNER name, PT_OWNER_##OWNER, PT_VALUE_##TYPE, \
     FIELD_OF_##TYPE(STRUCT_OF_##OWNER, member, name, __VA_ARGS__)},

const pt_property_info pt_properties[PT_PROPERTY_COUNT] = {PT_PROPERTIES(INFO)};

#define NAME(property, OWNER, TYPE, member, name, ...) "|" PREFIX_OF_##OWNER name

const char pt_property_names[] = PT_PROPERTIES(NAME);
