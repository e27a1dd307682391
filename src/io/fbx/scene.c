#include "io/fbx/scene.h"

#include <stdlib.h>

static const struct {
    const char *record, *subclass; /* NULL for any */
    pt_fbx_class type;
} CLASSES[] = {
    {"Model", NULL, PT_FBX_MODEL},
    {"Geometry", "Mesh", PT_FBX_MESH},
    {"Geometry", "Shape", PT_FBX_SHAPE},
    {"Deformer", "Skin", PT_FBX_SKIN},
    {"Deformer", "Cluster", PT_FBX_CLUSTER},
    {"Deformer", "BlendShape", PT_FBX_BLEND_SHAPE},
    {"Deformer", "BlendShapeChannel", PT_FBX_BLEND_CHANNEL},
    {"Pose", "BindPose", PT_FBX_POSE},
    {"Material", NULL, PT_FBX_MATERIAL},
    {"Texture", NULL, PT_FBX_TEXTURE},
    {"LayeredTexture", NULL, PT_FBX_TEXTURE},
    {"Video", NULL, PT_FBX_VIDEO},
    {"AnimationStack", NULL, PT_FBX_STACK},
    {"AnimationLayer", NULL, PT_FBX_LAYER},
    {"AnimationCurveNode", NULL, PT_FBX_CURVE_NODE},
    {"AnimationCurve", NULL, PT_FBX_CURVE},
};

/* Returns the row of CLASSES, or -1. */
static int classify(pt_token record, pt_token subclass)
{
    for (int row = 0; row < PT_COUNT_OF(CLASSES); row++) {
        if (pt_fbx_token_equals(record, CLASSES[row].record) &&
            (!CLASSES[row].subclass || pt_fbx_token_equals(subclass, CLASSES[row].subclass))) {
            return row;
        }
    }
    return -1;
}

/* ASCII has "Model::Hips", and binary "Hips\0\1Model". */
static void split_name(const pt_fbx_file *file, pt_token whole, pt_fbx_object *object)
{
    const char *separator = file->is_binary ? "\0\1" : "::";
    const char *found = whole.length > 0 ? memmem(whole.text, (size_t)whole.length, separator, 2) : NULL;
    if (!found) {
        object->name = whole;
        return;
    }
    const pt_token before = {whole.text, (int)(found - whole.text)};
    const pt_token after = {found + 2, whole.length - before.length - 2};
    object->prefix = file->is_binary ? after : before;
    object->name = file->is_binary ? before : after;
}

/* The template of each row of CLASSES. */
static const pt_fbx_properties *read_templates(pt_fbx_file *file)
{
    pt_fbx_properties *templates =
        pt_fbx_allocate(file, &file->arena, PT_COUNT_OF(CLASSES), sizeof *templates);
    const pt_fbx_record *type = pt_fbx_children(pt_fbx_child(&file->root, "Definitions"));
    for (; templates && type; type = type->next) {
        pt_fbx_values values = type->values;
        const int row = classify(pt_fbx_next_value(file, &values).text, (pt_token){0});
        if (row >= 0) {
            templates[row] = pt_fbx_read_properties(file, pt_fbx_child(type, "PropertyTemplate"));
        }
    }
    return templates;
}

static void read_object(pt_fbx_file *file, const pt_fbx_properties *templates, pt_fbx_object *object)
{
    pt_fbx_values values = object->record->values;
    pt_fbx_value name = pt_fbx_next_value(file, &values);
    if (name.kind == PT_FBX_INTEGER) {
        object->id = name.integer;
        name = pt_fbx_next_value(file, &values);
    }
    split_name(file, name.text, object);
    object->subclass = pt_fbx_next_value(file, &values).text;
    const int row = classify(object->record->name, object->subclass);
    if (row >= 0) {
        object->type = CLASSES[row].type;
        object->properties = pt_fbx_read_properties(file, object->record);
        object->properties.defaults = &templates[row];
    }
}

static int compare_keys(const pt_fbx_object *a, const pt_fbx_object *b)
{
    if (a->id != 0 || b->id != 0) {
        return (a->id > b->id) - (a->id < b->id);
    }
    const int order = pt_fbx_compare(a->prefix, b->prefix);
    return order ? order : pt_fbx_compare(a->name, b->name);
}

static int compare_objects(const void *a, const void *b)
{
    const pt_fbx_object *first = *(pt_fbx_object *const *)a;
    const pt_fbx_object *second = *(pt_fbx_object *const *)b;
    const int order = compare_keys(first, second);
    return order ? order : first->index - second->index;
}

const pt_fbx_object *pt_fbx_find_object(const pt_fbx_scene *scene, pt_fbx_value reference)
{
    pt_fbx_object key = {.id = reference.integer};
    split_name(scene->file, reference.text, &key);
    if (key.id == 0 && key.name.length == 0) {
        return NULL;
    }
    int low = 0;
    for (int high = scene->object_count; low < high;) {
        const int middle = low + (high - low) / 2;
        const bool is_later = compare_keys(scene->sorted[middle], &key) < 0;
        low = is_later ? middle + 1 : low;
        high = is_later ? high : middle;
    }
    return low < scene->object_count && compare_keys(scene->sorted[low], &key) == 0 ? scene->sorted[low]
                                                                                    : NULL;
}

static void read_objects(pt_fbx_scene *scene, const pt_fbx_record *objects)
{
    pt_fbx_file *file = scene->file;
    int count = 0;
    for (const pt_fbx_record *record = objects->children; record; record = record->next) {
        count++;
    }
    const pt_fbx_properties *templates = read_templates(file);
    scene->objects = pt_fbx_allocate(file, &file->arena, count, sizeof *scene->objects);
    scene->sorted = pt_fbx_allocate(file, &file->arena, count, sizeof(void *));
    if (!scene->sorted) {
        return;
    }
    for (const pt_fbx_record *record = objects->children; record; record = record->next) {
        pt_fbx_object *object = &scene->objects[scene->object_count];
        *object = (pt_fbx_object){.index = scene->object_count, .record = record};
        read_object(file, templates, object);
        scene->sorted[scene->object_count++] = object;
    }
    qsort(scene->sorted, (size_t)count, sizeof(void *), compare_objects);
}

/* The last links of an object's two lists. */
typedef struct list_ends {
    pt_fbx_link *source, *destination;
} list_ends;

static void append_link(const pt_fbx_link **first, pt_fbx_link **last, pt_fbx_link *link)
{
    *(*last ? &(*last)->next : first) = link;
    *last = link;
}

/* As in `C: "OO", source, destination` and `C: "OP", source, destination, "property"`. */
static void read_connection(pt_fbx_scene *scene, pt_fbx_values values, list_ends *ends)
{
    pt_fbx_file *file = scene->file;
    const pt_token kind = pt_fbx_next_value(file, &values).text;
    const pt_fbx_object *source = pt_fbx_find_object(scene, pt_fbx_next_value(file, &values));
    const pt_fbx_object *destination = pt_fbx_find_object(scene, pt_fbx_next_value(file, &values));
    if (!source || !destination || !(pt_fbx_token_equals(kind, "OO") || pt_fbx_token_equals(kind, "OP"))) {
        return;
    }
    pt_fbx_link *links = pt_fbx_allocate(file, &file->arena, 2, sizeof *links);
    if (links) {
        const pt_token property =
            pt_fbx_token_equals(kind, "OP") ? pt_fbx_next_value(file, &values).text : (pt_token){0};
        links[0] = (pt_fbx_link){.object = source, .property = property};
        links[1] = (pt_fbx_link){.object = destination, .property = property};
        append_link(&scene->objects[destination->index].sources, &ends[destination->index].source, &links[0]);
        append_link(&scene->objects[source->index].destinations, &ends[source->index].destination, &links[1]);
    }
}

void pt_fbx_scene_read(pt_fbx_scene *scene, pt_fbx_file *file)
{
    *scene = (pt_fbx_scene){.file = file};
    const pt_fbx_record *objects = pt_fbx_child(&file->root, "Objects");
    const pt_fbx_record *connections = pt_fbx_child(&file->root, "Connections");
    if (!objects || !connections) {
        pt_fbx_fail(file, "it has no %s, so it is cut short or no FBX scene",
                    objects ? "Connections" : "Objects");
        return;
    }
    const pt_fbx_record *settings = pt_fbx_child(&file->root, "GlobalSettings");
    scene->settings =
        pt_fbx_read_properties(file, settings ? settings : pt_fbx_child(objects, "GlobalSettings"));
    read_objects(scene, objects);
    list_ends *ends = pt_fbx_allocate(file, &file->arena, scene->object_count, sizeof *ends);
    for (const pt_fbx_record *record = connections->children; ends && record; record = record->next) {
        read_connection(scene, record->values, ends);
    }
}

const pt_fbx_link *pt_fbx_find_link(const pt_fbx_link *link, pt_fbx_class type)
{
    while (link && link->object->type != type) {
        link = link->next;
    }
    return link;
}

const pt_fbx_object *pt_fbx_first_linked(const pt_fbx_link *links, pt_fbx_class type)
{
    const pt_fbx_link *link = pt_fbx_find_link(links, type);
    return link ? link->object : NULL;
}

int pt_fbx_count_links(const pt_fbx_link *links, pt_fbx_class type)
{
    int count = 0;
    for (; links; links = links->next) {
        count += links->object->type == type;
    }
    return count;
}
