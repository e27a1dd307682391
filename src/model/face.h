/* What a file says about a face beyond its morph targets: its expressions, and how its eyes look around. The
 * terms are VRM's. A face is a block, which edits never change. */
#ifndef PT_MODEL_FACE_H
#define PT_MODEL_FACE_H

#include "base/vec3.h"
#include "model/humanoid_role.h"
#include "model/schema.h"

typedef enum pt_bind_kind {
    PT_BIND_MORPH,    /* `value` is a weight to add */
    PT_BIND_COLOUR,   /* linear red, green, blue and alpha to blend to */
    PT_BIND_EMISSION, /* linear red, green and blue to blend to */
    PT_BIND_TEXTURE,  /* the scale and then the offset, in u and v, to blend every map to */
} pt_bind_kind;

/* One effect of an expression at full weight. A bind whose indices are out of range has no effect. */
typedef struct pt_expression_bind {
    pt_bind_kind kind;
    int binding; /* among the object's */
    int index;   /* of the morph target, or else of the surface */
    float value[4];
} pt_expression_bind;

/* The presets that move one part of the face. Other expressions can override them. */
typedef enum pt_face_part { PT_FACE_BLINK, PT_FACE_LOOK, PT_FACE_MOUTH, PT_FACE_PART_COUNT } pt_face_part;

typedef enum pt_override {
    PT_OVERRIDE_NONE,
    PT_OVERRIDE_BLOCK, /* any weight switches the part off */
    PT_OVERRIDE_BLEND, /* the part fades out as the weight rises */
} pt_override;

#define PT_OVERRIDE_NAMES "none|block|blend"

typedef struct pt_expression {
    const char *name;                /* link; a preset has its name in VRM 1.0 */
    const char *label;               /* link, or NULL: the name that a VRM 0 file gives a preset */
    const pt_expression_bind *binds; /* link */
    bool is_binary;                  /* fully on above a weight of 0.5, and otherwise off */
    pt_override overrides[PT_FACE_PART_COUNT];
} pt_expression;

/* What a gaze moves. */
typedef enum pt_look_kind {
    PT_LOOK_AUTO,        /* eye bones, which aim exactly, or else `eye_morphs` */
    PT_LOOK_BONES,       /* eye bones, by the range maps */
    PT_LOOK_EXPRESSIONS, /* the four look presets, by the range maps */
    PT_LOOK_NOTHING,
} pt_look_kind;

/* Inward is toward the nose. */
typedef enum pt_eye_direction {
    PT_EYE_IN,
    PT_EYE_OUT,
    PT_EYE_DOWN,
    PT_EYE_UP,
    PT_EYE_DIRECTIONS
} pt_eye_direction;

/* A gaze of `input` degrees or more gives `output`: degrees for a bone, or an expression's weight. */
typedef struct pt_range_map {
    float input, output;
} pt_range_map;

typedef struct pt_face {
    const pt_expression *expressions; /* link */
    bool is_derived;                  /* the file has no expressions, and these were found by morph names */

    pt_look_kind look;
    pt_vec3 eye_offset; /* in the head's space: where a gaze starts unless eye bones aim exactly */
    pt_range_map ranges[PT_EYE_DIRECTIONS];

    /* link, or NULL: the morphs that turn the left eye in each direction, and then the right eye */
    const pt_expression *eye_morphs;
} pt_face;

/* Where the eyes look, in degrees from the head's forward direction. */
typedef struct pt_gaze {
    float yaw;         /* to the character's left */
    float pitch;       /* up */
    float convergence; /* how far each eye turns inward, for a target straight ahead at the same distance */
} pt_gaze;

extern const pt_block_type pt_expression_binds_type, pt_expressions_type, pt_face_type;
extern const pt_schema pt_expression_binds_schema, pt_expressions_schema, pt_face_schema;

/* The face may be NULL. */
static inline int pt_face_expression_count(const pt_face *face)
{
    return face ? pt_count(face->expressions) : 0;
}

/* The index of the expression with exactly this name, or -1. The face may be NULL. */
int pt_face_find_expression(const pt_face *face, const char *name);

/* False if memory runs out. */
bool pt_expression_add_bind(pt_expression *expression, pt_expression_bind bind);

/* Appends an expression with no binds to a writable face, and copies the name. NULL if memory runs out. */
pt_expression *pt_face_add_expression(pt_face *face, const char *name);

#endif
