#include "ops/rest_measurements.h"

#include "eval/evaluate.h"
#include "eval/rest_pose.h"
#include "model/property_access.h"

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

/* In the results the object comes first, and has the only surfaces, without backdrops and spare meshes. The
 * caller releases both results, also on failure. */
static pt_status evaluate_at_rest(const pt_document *document, int object, const pt_document **rest,
                                  pt_evaluation *posed, pt_error *error)
{
    const pt_document *isolated = isolate(document, object);
    *rest = isolated ? pt_document_at_rest(isolated) : NULL;
    pt_block_release(isolated);
    *posed = (pt_evaluation){0};
    const pt_status status =
        *rest ? pt_evaluate(posed, *rest, 0, NULL, pt_isa_best(), error) : pt_fail_memory(error);
    keep_subject(posed);
    return status;
}

pt_status pt_object_rest_bounds(const pt_document *document, int object, pt_box *box, pt_error *error)
{
    const pt_document *rest = NULL;
    pt_evaluation posed;
    const pt_status status = evaluate_at_rest(document, object, &rest, &posed, error);
    if (status == PT_OK) {
        *box = bounds_of(&posed);
    }
    pt_evaluation_release(&posed);
    pt_block_release(rest);
    return status;
}

static bool measure_skin(pt_evaluation *posed, pt_humanoid *humanoid)
{
    int count = 0;
    for (int i = 0; i < posed->surface_count; i++) {
        count += posed->surfaces[i].packed->vertex_count;
    }
    pt_vec3 *vertices = pt_arena_allocate(&posed->arena, count, sizeof *vertices);
    pt_affine into_armature;
    if (!vertices || !pt_affine_invert(&posed->skeletons[0].placement, &into_armature)) {
        return vertices != NULL;
    }
    pt_vec3 *next = vertices;
    for (int i = 0; i < posed->surface_count; i++) {
        for (int slot = 0; slot < posed->surfaces[i].packed->vertex_count; slot++) {
            *next++ = pt_affine_point(&into_armature, pt_skinned_position(&posed->surfaces[i], slot));
        }
    }
    pt_humanoid_measure_mesh(humanoid, vertices, count);
    return true;
}

pt_status pt_object_humanoid(const pt_document *document, int object, pt_humanoid *humanoid, pt_arena *arena,
                             pt_error *error)
{
    const pt_object *own = &document->objects[object];
    if (pt_humanoid_create(humanoid, own->armature, pt_count(own->bindings) > 0, arena, error) != PT_OK) {
        pt_error_locate(error, "%s", own->name);
        return error->status;
    }
    const pt_document *rest = NULL;
    pt_evaluation posed;
    pt_status status = evaluate_at_rest(document, object, &rest, &posed, error);
    if (status == PT_OK && !measure_skin(&posed, humanoid)) {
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
