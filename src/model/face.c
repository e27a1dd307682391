#include "model/face.h"

#include <string.h>

#define BIND_FIELDS(ROW, T)                                                  \
    ROW(T, CHOICE, kind, "kind", .choices = "morph|colour|emission|texture") \
    ROW(T, INT, binding, "binding")                                          \
    ROW(T, INT, index, "index")                                              \
    ROW(T, FLOATS, value, "value")

PT_DEFINE_SCHEMA(pt_expression_binds_type, pt_expression_binds_schema, pt_expression_bind, BIND_FIELDS,
                 PT_OWNER_NONE);

#define EXPRESSION_FIELDS(ROW, T)                                                            \
    ROW(T, TEXT, name, "name", .required = true)                                             \
    ROW(T, TEXT, label, "label")                                                             \
    ROW(T, LINK, binds, "binds", .linked = &pt_expression_binds_schema)                      \
    ROW(T, FLAG, is_binary, "binary")                                                        \
    ROW(T, CHOICE, overrides[PT_FACE_BLINK], "override_blink", .choices = PT_OVERRIDE_NAMES) \
    ROW(T, CHOICE, overrides[PT_FACE_LOOK], "override_look", .choices = PT_OVERRIDE_NAMES)   \
    ROW(T, CHOICE, overrides[PT_FACE_MOUTH], "override_mouth", .choices = PT_OVERRIDE_NAMES)

PT_DEFINE_SCHEMA(pt_expressions_type, pt_expressions_schema, pt_expression, EXPRESSION_FIELDS, PT_OWNER_NONE);

#define FACE_FIELDS(ROW, T)                                                    \
    ROW(T, LINK, expressions, "expressions", .linked = &pt_expressions_schema) \
    ROW(T, FLAG, is_derived, "derived")                                        \
    ROW(T, CHOICE, look, "look", .choices = "auto|bones|expressions|nothing")  \
    ROW(T, FLOATS, eye_offset, "eye_offset")                                   \
    ROW(T, FLOATS, ranges, "ranges")                                           \
    ROW(T, LINK, eye_morphs, "eye_morphs", .linked = &pt_expressions_schema)

PT_DEFINE_SCHEMA(pt_face_type, pt_face_schema, pt_face, FACE_FIELDS, PT_OWNER_NONE);

int pt_face_find_expression(const pt_face *face, const char *name)
{
    for (int i = 0; i < pt_face_expression_count(face); i++) {
        if (strcmp(face->expressions[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

bool pt_expression_add_bind(pt_expression *expression, pt_expression_bind bind)
{
    const int count = pt_count(expression->binds);
    pt_expression_bind *binds = pt_block_resize(expression->binds, &pt_expression_binds_type, count + 1);
    if (binds) {
        binds[count] = bind;
        expression->binds = binds;
    }
    return binds != NULL;
}

pt_expression *pt_face_add_expression(pt_face *face, const char *name)
{
    const int count = pt_count(face->expressions);
    const char *copy = pt_block_from_text(name);
    pt_expression *expressions =
        copy ? pt_block_resize(face->expressions, &pt_expressions_type, count + 1) : NULL;
    if (!expressions) {
        pt_block_release(copy);
        return NULL;
    }
    face->expressions = expressions;
    expressions[count].name = copy;
    return &expressions[count];
}
