#include "editor/keys/row_path.h"

#include "base/limits.h"

/* The order of an object's rows. A limb's is FIRST_LIMB plus its first bone. */
enum {
    PLACEMENT,
    CONTACTS,
    TRUNK,
    HEAD,
    ARMS,
    LEGS = ARMS + PT_SIDES,
    FIRST_LIMB = LEGS + PT_SIDES,
    MORPHS = FIRST_LIMB + PT_MAX_NODES,
    MESHES,
    OTHER,
};

/* An armature with fewer bones than this is a prop's, and needs no parts. */
enum { MIN_BODY_BONES = 5 };

static void add_step(pt_row_path *path, int order, const char *kind, const char *name)
{
    path->steps[path->depth++] = (pt_row_step){order, kind, name};
}

static void add_body_part(pt_row_path *path, const pt_armature *armature, pt_body_region part)
{
    const bool is_left = part.side == PT_LEFT;
    if (part.kind == PT_REGION_TRUNK || part.kind == PT_REGION_HEAD) {
        add_step(path, part.kind == PT_REGION_HEAD ? HEAD : TRUNK, NULL,
                 part.kind == PT_REGION_HEAD ? "head" : "trunk");
    } else if (part.kind == PT_REGION_LEG) {
        add_step(path, LEGS + (int)part.side, NULL, is_left ? "left-leg" : "right-leg");
    } else if (part.kind == PT_REGION_LIMB) {
        add_step(path, FIRST_LIMB + part.top, "limb", armature->bones[part.top].name);
    } else {
        add_step(path, ARMS + (int)part.side, NULL, is_left ? "left-arm" : "right-arm");
    }
    if (part.kind == PT_REGION_HAND) {
        add_step(path, MORPHS, NULL, is_left ? "left-hand" : "right-hand");
    }
}

static void add_joint(pt_row_path *path, const pt_armature *armature, const pt_body_region *parts,
                      const char *name)
{
    const int bone = pt_armature_find(armature, name);
    if (bone == PT_NO_BONE) {
        add_step(path, OTHER, NULL, "other");
        return;
    }
    if (pt_count(armature->bones) >= MIN_BODY_BONES) {
        add_body_part(path, armature, parts[bone]);
    }
    add_step(path, FIRST_LIMB + bone, "joint", name);
}

static void add_morph(pt_row_path *path, pt_property_path curve)
{
    add_step(path, MORPHS, NULL, "morphs");
    if (curve.property == PT_MORPH_WEIGHTS) {
        add_step(path, PT_PROPERTY_COUNT, "weights", curve.bone);
    } else if (curve.name) {
        add_step(path, (int)curve.property, pt_properties[curve.property].name, curve.name);
    } else {
        add_step(path, (int)curve.property, NULL, pt_properties[curve.property].name);
    }
}

static void add_curve(pt_row_path *path, const pt_armature *armature, const pt_body_region *parts,
                      pt_property_path curve)
{
    const pt_property_info *info = &pt_properties[curve.property];
    if (info->owner == PT_OWNER_OBJECT) {
        const char *underscore = strchr(info->name, '_');
        add_step(path, PLACEMENT, NULL, "placement");
        add_step(path, (int)curve.property, "placement", underscore ? underscore + 1 : info->name);
    } else if (info->owner == PT_OWNER_FACE || curve.property == PT_MORPH_WEIGHTS) {
        add_morph(path, curve);
    } else if (info->owner == PT_OWNER_MESH) {
        add_step(path, MESHES, NULL, "meshes");
        add_step(path, 0, "mesh", curve.bone);
    } else {
        add_joint(path, armature, parts, curve.bone);
    }
}

pt_row_path pt_row_path_of(const pt_document *document, const pt_track *track, const pt_body_region *parts)
{
    const pt_object *object = &document->objects[track->object];
    const pt_property_path curve = track->curve->path;
    pt_row_path path = {0};
    if (track->kind == PT_TRACK_CURVE && pt_properties[curve.property].owner == PT_OWNER_SCENE) {
        const bool is_camera = pt_properties[curve.property].field.is_view;
        add_step(&path, pt_count(document->objects) + !is_camera, NULL, is_camera ? "camera" : "lights");
        add_step(&path, (int)curve.property, is_camera ? "camera" : "light",
                 pt_properties[curve.property].name);
        return path;
    }
    add_step(&path, track->object, "object", object->name);
    if (track->kind == PT_TRACK_UNPLAYED) {
        add_step(&path, OTHER, NULL, "other");
    } else if (track->kind == PT_TRACK_CONTACTS) {
        add_step(&path, CONTACTS, NULL, "contacts");
        add_step(&path, 0, "contact", curve.bone);
    } else {
        add_curve(&path, object->armature, parts, curve);
    }
    return path;
}

static int compare_steps(const pt_row_step *a, const pt_row_step *b)
{
    return a->order != b->order ? a->order - b->order : strcmp(a->name, b->name);
}

int pt_row_paths_common_depth(const pt_row_path *a, const pt_row_path *b)
{
    int depth = 0;
    while (depth < pt_min(a->depth, b->depth) && compare_steps(&a->steps[depth], &b->steps[depth]) == 0) {
        depth++;
    }
    return depth;
}

int pt_row_paths_compare(const pt_row_path *a, const pt_row_path *b)
{
    const int depth = pt_row_paths_common_depth(a, b);
    return depth < pt_min(a->depth, b->depth) ? compare_steps(&a->steps[depth], &b->steps[depth])
                                              : a->depth - b->depth;
}
