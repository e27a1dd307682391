/* The steps of a merge that replace the springs which plan.h has chosen. */
#include "io/gltf/write/springs/spring_writer.h"

static bool allocate_arrays(pt_glb_spring_writer *writer, pt_arena *scratch)
{
    const pt_bone *bones = writer->armature->bones;
    writer->rests = pt_arena_allocate(scratch, pt_count(bones) + 1, sizeof *writer->rests);
    int collider_count = 0;
    for (int bone = 0; writer->rests && bone < pt_count(bones); bone++) {
        const pt_affine local = pt_affine_from_transform(&bones[bone].rest);
        writer->rests[bone] = bones[bone].parent == PT_NO_BONE
                                  ? local
                                  : pt_affine_mul(&writer->rests[bones[bone].parent], &local);
        collider_count += pt_count(writer->plan->bones[bone].colliders);
    }
    writer->groups = pt_arena_allocate(scratch, collider_count + 1, sizeof *writer->groups);
    return pt_json_allocated(writer->json, writer->rests) && pt_json_allocated(writer->json, writer->groups);
}

static void declare_extension(pt_glb_merge *merge, int version)
{
    pt_json *json = &merge->json;
    cJSON *extensions = pt_json_ensure_object(json, json->root, "extensions");
    if (version == 0) {
        pt_json_ensure_object(json, pt_json_get(extensions, "VRM"), "secondaryAnimation");
        return;
    }
    pt_json_set_text(json, pt_json_ensure_object(json, extensions, PT_VRM_SPRINGS), "specVersion", "1.0");
    pt_glb_use_extension(merge, PT_VRM_SPRINGS);
}

static void write_object(pt_glb_merge *merge, int object)
{
    const pt_glb_writer *glb = merge->glb;
    pt_glb_spring_writer writer = {merge,
                                   &merge->json,
                                   object,
                                   &glb->spring_plans[object],
                                   pt_glb_armature(glb, object),
                                   .changed_bone = NULL};
    pt_arena scratch = {0};
    if (allocate_arrays(&writer, &scratch)) {
        declare_extension(merge, writer.plan->version);
        for (int bone = 0; bone < pt_count(writer.armature->bones); bone++) {
            pt_glb_write_colliders(&writer, bone);
        }
        pt_glb_write_chains(&writer, &scratch);
    }
    pt_arena_release(&scratch);
    if (writer.changed_bone) {
        pt_report(
            &glb->request->warnings,
            "%s: VRM 0.x has one setting for a whole chain, and no planes or inner colliders, so the springs "
            "differ at \"%s\"; a .posetty file keeps them",
            glb->request->path, writer.changed_bone);
    }
}

void pt_glb_drop_replaced_springs(pt_glb_merge *merge)
{
    for (int object = 0; object < pt_count(merge->glb->document->objects); object++) {
        const pt_glb_source *source =
            merge->glb->spring_plans[object].bones ? merge->glb->sources[object] : NULL;
        for (pt_gltf_kind kind = PT_GLTF_COLLIDERS; source && pt_gltf_kind_names_nodes(kind); kind++) {
            for (int i = 0; i < source->lists[kind].count; i++) {
                source->lists[kind].export_indices[i] = PT_GLB_NONE;
            }
        }
    }
}

void pt_glb_merge_springs(pt_glb_merge *merge)
{
    for (int object = 0; object < pt_count(merge->glb->document->objects) && !merge->json.failed; object++) {
        if (merge->glb->spring_plans[object].bones) {
            write_object(merge, object);
        }
    }
}

void pt_glb_mark_baked_springs(pt_glb_merge *merge, const pt_glb_animation *animation, cJSON *item)
{
    cJSON *extras = pt_json_get(item, "extras");
    if (animation->has_baked_springs && (!extras || cJSON_IsObject(extras))) {
        pt_json_set(&merge->json, pt_json_ensure_object(&merge->json, item, "extras"), PT_VRM_BAKED_KEY,
                    cJSON_CreateTrue());
    } else {
        pt_json_remove(extras, PT_VRM_BAKED_KEY);
    }
}
