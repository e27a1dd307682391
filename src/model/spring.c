#include "model/spring.h"

#define SPRING_FIELDS(ROW, T)                                                                \
    ROW(T, FLOATS, stiffness, "stiffness", .initial = {1}, PT_RANGE(0, PT_MAX_SPRING_FORCE)) \
    ROW(T, FLOATS, drag, "drag", .initial = {0.5F}, PT_RANGE(0, 1))                          \
    ROW(T, FLOATS, gravity, "gravity", PT_RANGE(-PT_MAX_SPRING_FORCE, PT_MAX_SPRING_FORCE))  \
    ROW(T, FLOATS, gravity_direction, "gravity_direction", .initial = {0, -1, 0})            \
    ROW(T, FLAG, rests_in_gravity, "rests_in_gravity")                                       \
    ROW(T, FLOATS, metre, "metre", .initial = {1}, PT_AT_LEAST(FLT_MIN))                     \
    ROW(T, FLOATS, tail, "tail")                                                             \
    ROW(T, FLOATS, radius, "radius", PT_AT_LEAST(0))                                         \
    ROW(T, TEXT, centre, "centre")                                                           \
    ROW(T, LINK, colliders, "colliders", .linked = &pt_texts_schema)                         \
    ROW(T, FLAG, hits_all_colliders, "hits_all_colliders")                                   \
    ROW(T, FLAG, hits_floor, "hits_floor")                                                   \
    ROW(T, FLOATS, floor, "floor")

PT_DEFINE_SCHEMA(pt_spring_type, pt_spring_schema, pt_spring, SPRING_FIELDS, PT_OWNER_NONE);

#define COLLIDER_FIELDS(ROW, T)                                        \
    ROW(T, TEXT, name, "name", .required = true)                       \
    ROW(T, CHOICE, shape, "shape", .choices = PT_COLLIDER_SHAPE_NAMES) \
    ROW(T, FLOATS, offset, "offset")                                   \
    ROW(T, FLOATS, tail, "tail")                                       \
    ROW(T, FLOATS, radius, "radius", PT_AT_LEAST(0))                   \
    ROW(T, FLAG, is_inside, "inside")                                  \
    ROW(T, FLAG, is_fitted, "fitted")

PT_DEFINE_SCHEMA(pt_colliders_type, pt_colliders_schema, pt_collider, COLLIDER_FIELDS, PT_OWNER_NONE);

pt_spring *pt_spring_create(void)
{
    pt_spring *spring = pt_block_create(&pt_spring_type, 1);
    if (spring) {
        pt_schema_init(&pt_spring_schema, spring);
    }
    return spring;
}

bool pt_spring_add_collider_name(pt_spring *spring, const char *name)
{
    const int count = pt_count(spring->colliders);
    const char *copy = pt_block_from_text(name);
    const char **names = copy ? pt_block_resize(spring->colliders, &pt_links_type, count + 1) : NULL;
    if (!names) {
        pt_block_release(copy);
        return false;
    }
    names[count] = copy;
    spring->colliders = names;
    return true;
}

bool pt_colliders_append(const pt_collider **colliders, const pt_collider *collider)
{
    const int count = pt_count(*colliders);
    const char *name = pt_block_from_text(collider->name);
    pt_collider *more = name ? pt_block_resize(*colliders, &pt_colliders_type, count + 1) : NULL;
    if (!more) {
        pt_block_release(name);
        return false;
    }
    more[count] = *collider;
    more[count].name = name;
    *colliders = more;
    return true;
}
