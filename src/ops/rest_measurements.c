#include "ops/rest_measurements.h"

#include "eval/evaluate.h"
#include "eval/rest_pose.h"
#include "model/property_access.h"
#include "ops/rest_cache.h"
#include "ops/rest_triangles.h"

/* Shows the hidden meshes of the first object that are not spare. False if memory runs out. */
static bool show_measured_meshes(const pt_document **document)
{
    const pt_binding *bindings = pt_block_retain((*document)->objects[0].bindings);
    bool good = true;
    for (int i = 0; good && i < pt_count(bindings); i++) {
        const pt_property_handle handle = {PT_HIDDEN, .index = i, .width = 1};
        good = pt_binding_is_spare(bindings, i) || pt_property_set(document, handle, (const float[]){0});
    }
    pt_block_release(bindings);
    return good;
}

/* A new document with the object, followed by its ancestors without their meshes. NULL if memory runs out. */
static const pt_document *isolate(const pt_document *document, int object)
{
    pt_document *fewer = pt_block_create(&pt_document_type, 1);
    if (!fewer) {
        return NULL;
    }
    fewer->skinning = document->skinning;
    const pt_document *isolated = fewer;
    bool good = pt_document_append_object_copy(&isolated, &document->objects[object]) != NULL &&
                show_measured_meshes(&isolated);
    pt_bone_handle above = {object, PT_NO_BONE};
    for (int left = pt_count(document->objects) - 1;
         good && left > 0 && pt_document_parent_of(document, above.object, &above); left--) {
        pt_object *parent = pt_document_append_object_copy(&isolated, &document->objects[above.object]);
        if (parent) {
            pt_block_release(parent->bindings);
            parent->bindings = NULL;
        }
        good = parent != NULL;
    }
    if (!good) {
        pt_block_release(isolated);
    }
    return good ? isolated : NULL;
}

static pt_box bounds_of(const pt_evaluation *posed)
{
    const pt_skeleton *skeleton = &posed->skeletons[0];
    pt_box box = PT_BOX_EMPTY;
    for (int i = 0; i < posed->surface_count; i++) {
        for (int slot = 0; slot < posed->surfaces[i].packed->vertex_count; slot++) {
            pt_box_include(&box, pt_skinned_position(&posed->surfaces[i], slot));
        }
    }
    for (int bone = 0; posed->surface_count == 0 && bone < pt_count(skeleton->armature->bones); bone++) {
        if (skeleton->armature->bones[bone].is_joint) {
            pt_box_include(&box, skeleton->world[bone].origin);
        }
    }
    return box;
}

/* In the results the object comes first, and has the only surfaces. Its spare meshes are hidden. The caller
 * releases both results, also on failure. */
static pt_status evaluate_at_rest(const pt_document *document, int object, const pt_document **rest,
                                  pt_evaluation *posed, pt_error *error)
{
    const pt_document *isolated = isolate(document, object);
    *rest = isolated ? pt_document_at_rest(isolated) : NULL;
    pt_block_release(isolated);
    *posed = (pt_evaluation){0};
    return *rest ? pt_evaluate(posed, *rest, 0, NULL, pt_isa_best(), error) : pt_fail_memory(error);
}

static void keep_subject(pt_evaluation *posed)
{
    int kept = 0;
    for (int i = 0; i < posed->surface_count; i++) {
        if (pt_skinned_is_subject(&posed->surfaces[i])) {
            posed->surfaces[kept++] = posed->surfaces[i];
        }
    }
    posed->surface_count = kept;
}

pt_status pt_object_rest_bounds(const pt_document *document, int object, pt_box *box, pt_error *error)
{
    const pt_document *rest = NULL;
    pt_evaluation posed;
    const pt_status status = evaluate_at_rest(document, object, &rest, &posed, error);
    if (status == PT_OK) {
        keep_subject(&posed);
        *box = bounds_of(&posed);
    }
    pt_evaluation_release(&posed);
    pt_block_release(rest);
    return status;
}

/* As evaluate_at_rest, with the armature at `placement` and no parent. */
static pt_status evaluate_alone(const pt_document *document, int object, const pt_transform *placement,
                                const pt_document **rest, pt_evaluation *posed, pt_error *error)
{
    pt_object unparented = document->objects[object];
    unparented.parent = (pt_bone_reference){0};
    unparented.placement = *placement;
    pt_document *empty = pt_block_create(&pt_document_type, 1);
    const pt_document *alone = empty;
    if (empty) {
        empty->skinning = document->skinning;
    }
    *rest = NULL;
    *posed = (pt_evaluation){0};
    const pt_status status = alone && pt_document_append_object_copy(&alone, &unparented)
                                 ? evaluate_at_rest(alone, 0, rest, posed, error)
                                 : pt_fail_memory(error);
    pt_block_release(alone);
    return status;
}

static bool measure_skin(pt_evaluation *posed, pt_humanoid *humanoid)
{
    keep_subject(posed);
    int count = 0;
    for (int i = 0; i < posed->surface_count; i++) {
        count += posed->surfaces[i].packed->vertex_count;
    }
    pt_vec3 *vertices = pt_arena_allocate(&posed->arena, count, sizeof *vertices);
    if (!vertices) {
        return false;
    }
    pt_vec3 *next = vertices;
    for (int i = 0; i < posed->surface_count; i++) {
        for (int slot = 0; slot < posed->surfaces[i].packed->vertex_count; slot++) {
            *next++ = pt_skinned_position(&posed->surfaces[i], slot);
        }
    }
    pt_humanoid_measure_mesh(humanoid, vertices, count);
    return true;
}

static pt_status fill_humanoid(const pt_document *document, int object, pt_humanoid *humanoid,
                               pt_arena *arena, pt_error *error)
{
    const pt_object *own = &document->objects[object];
    if (pt_humanoid_create(humanoid, own->armature, pt_count(own->bindings) > 0, arena, error) != PT_OK) {
        pt_error_locate(error, "%s", own->name);
        return error->status;
    }
    const pt_document *rest = NULL;
    pt_evaluation posed;
    pt_status status = evaluate_alone(document, object, &PT_TRANSFORM_IDENTITY, &rest, &posed, error);
    if (status == PT_OK && !measure_skin(&posed, humanoid)) {
        status = pt_fail_memory(error);
    }
    pt_evaluation_release(&posed);
    pt_block_release(rest);
    return status;
}

/* The result is a block of one humanoid, without its skeleton. */
static pt_status measure_humanoid(const pt_document *document, int object, const void **result,
                                  pt_error *error)
{
    static const pt_block_type humanoid_type = {.element_size = sizeof(pt_humanoid)};
    pt_humanoid *humanoid = pt_block_create(&humanoid_type, 1);
    if (!humanoid) {
        return pt_fail_memory(error);
    }
    pt_arena scratch = {0};
    const pt_status status = fill_humanoid(document, object, humanoid, &scratch, error);
    pt_arena_release(&scratch);
    if (status != PT_OK) {
        pt_block_release(humanoid);
        return status;
    }
    humanoid->skeleton = (pt_skeleton){0};
    *result = humanoid;
    return PT_OK;
}

pt_status pt_object_humanoid(const pt_document *document, int object, pt_humanoid *humanoid, pt_arena *arena,
                             pt_error *error)
{
    const void *cached = NULL;
    if (pt_rest_cache_get(document, object, measure_humanoid, &cached, error) != PT_OK) {
        return error->status;
    }
    *humanoid = *(const pt_humanoid *)cached;
    pt_block_release(cached);
    const pt_armature *armature = document->objects[object].armature;
    const pt_transform into_body = pt_armature_into_body(armature);
    if (!pt_skeleton_init(&humanoid->skeleton, armature, &into_body, arena)) {
        return pt_fail_memory(error);
    }
    pt_skeleton_update(&humanoid->skeleton);
    return PT_OK;
}

pt_status pt_object_rest_skin(const pt_document *document, int object, const pt_transform *placement,
                              pt_rest_skin *skin, pt_arena *arena, pt_error *error)
{
    const pt_document *rest = NULL;
    pt_evaluation posed;
    pt_status status = evaluate_alone(document, object, placement, &rest, &posed, error);
    if (status == PT_OK && !pt_gather_rest_skin(&posed, skin, arena)) {
        status = pt_fail_memory(error);
    }
    pt_evaluation_release(&posed);
    pt_block_release(rest);
    return status;
}

pt_status pt_object_height(const pt_document *document, int object, float *height, pt_error *error)
{
    pt_box box;
    if (pt_object_rest_bounds(document, object, &box, error) != PT_OK) {
        return error->status;
    }
    const bool has_mesh = pt_count(document->objects[object].bindings) > 0 && !pt_box_is_empty(&box);
    *height = has_mesh ? box.high.y - box.low.y : pt_box_longest_side(&box);
    return PT_OK;
}
