/* A path names one property of an object or of the scene. It holds names and no indices, so a curve plays on
 * any armature that has those names. */
#ifndef PT_MODEL_PROPERTY_PATH_H
#define PT_MODEL_PROPERTY_PATH_H

#include <string.h>

#include "base/affine.h"
#include "model/property.h"

typedef struct pt_property_path {
    pt_property property;
    const char *bone;       /* link: the owner, or the bone that it is on; NULL for an object or the scene */
    const char *constraint; /* link; NULL unless the owner is a constraint */
    const char *name;       /* link: a morph's or an expression's; NULL for any other property */
} pt_property_path;

/* The path borrows the name. */
static inline pt_property_path pt_bone_path(const char *bone, pt_property property)
{
    return (pt_property_path){.property = property, .bone = bone};
}

/* The path borrows the names. */
static inline pt_property_path pt_influence_path(const char *bone, const char *constraint)
{
    return (pt_property_path){.property = PT_INFLUENCE, .bone = bone, .constraint = constraint};
}

/* For a morph, an expression or, with no name, the gaze. The path borrows the name. */
static inline pt_property_path pt_face_path(pt_property property, const char *name)
{
    return (pt_property_path){.property = property, .name = name};
}

/* Either may be NULL. */
static inline bool pt_path_names_equal(const char *a, const char *b)
{
    return a == b || (a && b && strcmp(a, b) == 0);
}

static inline bool pt_paths_equal(pt_property_path a, pt_property_path b)
{
    return a.property == b.property && pt_path_names_equal(a.bone, b.bone) &&
           pt_path_names_equal(a.constraint, b.constraint) && pt_path_names_equal(a.name, b.name);
}

/* Whether the path has the names that its property's owner needs, and no others. */
bool pt_path_is_valid(pt_property_path path);

static inline pt_quat pt_quat_from_floats(const float *xyzw)
{
    return (pt_quat){xyzw[0], xyzw[1], xyzw[2], xyzw[3]};
}

/* A bone's translation, rotation or scale, to and from the floats of a key. Writing normalizes a rotation. */
void pt_property_read(const pt_transform *transform, pt_property property, float *value);
void pt_property_write(pt_transform *transform, pt_property property, const float *value);

/* Whether two transforms have the same translation, rotation or scale, bit for bit. */
bool pt_property_equal(const pt_transform *a, const pt_transform *b, pt_property property);

#endif
