/* The property table: every value that a curve can animate. A row gives its owner, type, default and range,
 * and so drives sampling, blending, keying, unkeyed edits, equality, validation, saving and `set`. */
#ifndef PT_MODEL_PROPERTY_H
#define PT_MODEL_PROPERTY_H

#include "model/field.h"

/* The struct that holds a property's value when nothing animates it. */
typedef enum pt_owner {
    PT_OWNER_NONE,
    PT_OWNER_BONE,       /* pt_bone */
    PT_OWNER_MESH,       /* pt_binding: every binding on the path's bone */
    PT_OWNER_JOINT,      /* pt_joint_settings */
    PT_OWNER_CONSTRAINT, /* pt_constraint */
    PT_OWNER_OBJECT,     /* pt_object: the object that plays the curve */
    PT_OWNER_SCENE,      /* pt_document */
    PT_OWNER_FACE,       /* the face of the object that plays the curve: see model/face.h */
} pt_owner;

/* How a value is stored and blended. Keys hold all of them as floats. */
typedef enum pt_value_type {
    PT_VALUE_NUMBERS,  /* floats that blend linearly */
    PT_VALUE_ROTATION, /* a unit quaternion, blended by slerp */
    PT_VALUE_SCALE,    /* floats that blend linearly, and multiply in an additive strip */
    PT_VALUE_SWITCH,   /* a bool, whose keys step */
    PT_VALUE_WEIGHTS,  /* a link to as many floats as a mesh has morph targets */
} pt_value_type;

/* A row has the property, its owner and its value type without their prefixes, and then the member, the name
 * and the options of its field (model/field.h). The member of a bone is its rest value. A default outside the
 * range stands for "automatic". */
#define PT_PROPERTIES(ROW)                                                                                 \
    ROW(PT_TRANSLATION, BONE, NUMBERS, rest.translation, "translation", .initial = {0})                    \
    ROW(PT_ROTATION, BONE, ROTATION, rest.rotation, "rotation", .initial = {0, 0, 0, 1})                   \
    ROW(PT_SCALE, BONE, SCALE, rest.scale, "scale", .initial = {1, 1, 1})                                  \
    ROW(PT_MORPH_WEIGHTS, MESH, WEIGHTS, morph_weights, "morph_weights", .linked = &pt_floats_schema)      \
    ROW(PT_HIDDEN, MESH, SWITCH, hidden, "hidden", PT_RANGE(0, 1))                                         \
    ROW(PT_INFLUENCE, CONSTRAINT, NUMBERS, influence, "influence", .initial = {1}, PT_RANGE(0, 1))         \
    ROW(PT_CONTACT_INFLUENCE, JOINT, NUMBERS, contact_influence, "contact_influence", .initial = {1},      \
        PT_RANGE(0, 1))                                                                                    \
    ROW(PT_SPRING_INFLUENCE, JOINT, NUMBERS, spring_influence, "spring_influence", .initial = {1},         \
        PT_RANGE(0, 1))                                                                                    \
    ROW(PT_BEND_EASE, JOINT, NUMBERS, bend.ease, "bend_ease", PT_RANGE(-5, 5))                             \
    ROW(PT_BEND_ROLL, JOINT, NUMBERS, bend.roll, "bend_roll", PT_RANGE(-720, 720))                         \
    ROW(PT_BEND_BULGE, JOINT, NUMBERS, bend.bulge, "bend_bulge", PT_RANGE(-0.95F, 10))                     \
    ROW(PT_BEND_CURVE_IN, JOINT, NUMBERS, bend.curve_in, "bend_curve_in", PT_RANGE(-10, 10))               \
    ROW(PT_BEND_CURVE_OUT, JOINT, NUMBERS, bend.curve_out, "bend_curve_out", PT_RANGE(-10, 10))            \
    ROW(PT_MORPH, FACE, NUMBERS, weight, "morph", .initial = {0})                                          \
    ROW(PT_EXPRESSION, FACE, NUMBERS, weight, "expression", PT_RANGE(0, 1))                                \
    ROW(PT_GAZE, FACE, NUMBERS, gaze, "gaze", PT_RANGE(-180, 180))                                         \
    ROW(PT_OBJECT_TRANSLATION, OBJECT, NUMBERS, placement.translation, "translation", .initial = {0})      \
    ROW(PT_OBJECT_ROTATION, OBJECT, ROTATION, placement.rotation, "rotation", .initial = {0, 0, 0, 1})     \
    ROW(PT_OBJECT_SCALE, OBJECT, SCALE, placement.scale, "scale", .initial = {1, 1, 1})                    \
    ROW(PT_CAMERA_AZIMUTH, SCENE, NUMBERS, settings.orbit.azimuth, "azimuth", .is_view = true)             \
    ROW(PT_CAMERA_ELEVATION, SCENE, NUMBERS, settings.orbit.elevation, "elevation", PT_RANGE(-90, 90),     \
        .is_view = true)                                                                                   \
    ROW(PT_CAMERA_ZOOM, SCENE, NUMBERS, settings.orbit.zoom, "zoom", .initial = {1}, PT_AT_LEAST(FLT_MIN), \
        .is_view = true)                                                                                   \
    ROW(PT_CAMERA_PAN, SCENE, NUMBERS, settings.orbit.pan, "pan", .is_view = true)                         \
    ROW(PT_CAMERA_ROLL, SCENE, NUMBERS, settings.orbit.roll, "roll", PT_RANGE(-360, 360), .is_view = true) \
    ROW(PT_CAMERA_LENS, SCENE, NUMBERS, settings.orbit.lens, "lens", PT_RANGE(8, 2000), .is_view = true)   \
    ROW(PT_CAMERA_DISTANCE, SCENE, NUMBERS, settings.orbit.distance, "distance", PT_RANGE(1e-9F, 1e12F),   \
        .is_view = true)                                                                                   \
    ROW(PT_CAMERA_AIM, SCENE, NUMBERS, settings.orbit.aim, "aim", .is_view = true)                         \
    ROW(PT_AMBIENT, SCENE, NUMBERS, settings.look.ambient, "ambient", .initial = {1}, PT_RANGE(0, 20))     \
    PT_LIGHT_PROPERTIES(ROW, PT_KEY_LIGHT, "key_light", -42, 38, 0.84F, 1, 0.94F, 0.86F)                   \
    PT_LIGHT_PROPERTIES(ROW, PT_FILL_LIGHT, "fill_light", 53, 5, 0.25F, 0.68F, 0.79F, 1)                   \
    PT_LIGHT_PROPERTIES(ROW, PT_RIM_LIGHT, "rim_light", 142, 21, 0.85F, 0.73F, 0.82F, 1)

/* The four rows of one studio light, with its default azimuth, elevation, strength and colour. */
#define PT_LIGHT_PROPERTIES(ROW, LIGHT, name, default_azimuth, default_elevation, default_strength, ...) \
    ROW(LIGHT##_AZIMUTH, SCENE, NUMBERS, settings.look.lights[LIGHT].azimuth, name "_azimuth",           \
        .initial = {default_azimuth})                                                                    \
    ROW(LIGHT##_ELEVATION, SCENE, NUMBERS, settings.look.lights[LIGHT].elevation, name "_elevation",     \
        .initial = {default_elevation}, PT_RANGE(-90, 90))                                               \
    ROW(LIGHT##_STRENGTH, SCENE, NUMBERS, settings.look.lights[LIGHT].strength, name "_strength",        \
        .initial = {default_strength}, PT_RANGE(0, 20))                                                  \
    ROW(LIGHT##_COLOUR, SCENE, NUMBERS, settings.look.lights[LIGHT].colour, name "_colour",              \
        .initial = {__VA_ARGS__}, PT_RANGE(0, 1))

#define PT_PROPERTY_ENUMERATOR(property, ...) property,
typedef enum pt_property { PT_PROPERTIES(PT_PROPERTY_ENUMERATOR) PT_PROPERTY_COUNT } pt_property;

/* A bone's translation, rotation and scale come first. */
enum { PT_TRANSFORM_PROPERTIES = PT_SCALE + 1 };

typedef struct pt_property_info {
    const char *name; /* unique: the field's, after "object_" for an object's */
    pt_owner owner;
    pt_value_type type;
    pt_field field;
} pt_property_info;

extern const pt_property_info pt_properties[PT_PROPERTY_COUNT];

/* "|translation|rotation|...", in the table's order. */
extern const char pt_property_names[];

/* The floats in a value; 0 for morph weights, whose number depends on the mesh. */
static inline int pt_property_width(pt_property property)
{
    const pt_property_info *info = &pt_properties[property];
    if (info->type == PT_VALUE_WEIGHTS || info->type == PT_VALUE_SWITCH) {
        return info->type == PT_VALUE_SWITCH;
    }
    return pt_field_float_count(&info->field);
}

/* Whether the property is a bone's translation, rotation or scale. */
static inline bool pt_property_is_transform(pt_property property)
{
    return property <= PT_SCALE;
}

/* Whether the property is a member of a B-Bone's pt_bend. */
static inline bool pt_property_is_bend(pt_property property)
{
    return property >= PT_BEND_EASE && property <= PT_BEND_CURVE_OUT;
}

static inline bool pt_property_is_rotation(pt_property property)
{
    return pt_properties[property].type == PT_VALUE_ROTATION;
}

static inline bool pt_property_is_face(pt_property property)
{
    return pt_properties[property].owner == PT_OWNER_FACE;
}

/* Whether the property's path names a morph or an expression. */
static inline bool pt_property_is_named(pt_property property)
{
    return property == PT_MORPH || property == PT_EXPRESSION;
}

/* Whether the property's path names a bone. */
static inline bool pt_property_is_on_bone(pt_property property)
{
    return pt_properties[property].owner < PT_OWNER_OBJECT;
}

#endif
