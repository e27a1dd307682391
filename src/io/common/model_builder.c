#include "io/common/model_builder.h"

#include <string.h>

#include "base/limits.h"
#include "model/imported_model.h"

static const pt_block_type transforms_type = {.element_size = sizeof(pt_transform)};

void pt_model_builder_release(pt_model_builder *builder)
{
    pt_block_release(builder->bones);
    pt_block_release(builder->worlds);
    pt_block_release(builder->bindings);
    *builder = (pt_model_builder){0};
}

static bool add_bone(pt_model_builder *builder, pt_bone bone)
{
    pt_bone *bones =
        bone.name ? pt_block_resize(builder->bones, &pt_bones_type, pt_count(builder->bones) + 1) : NULL;
    if (!bones) {
        pt_block_release(bone.name);
        return false;
    }
    builder->bones = bones;
    bones[pt_count(bones) - 1] = bone;
    return true;
}

pt_transform pt_transform_relative_to(const pt_transform *parent, const pt_transform *world)
{
    const pt_quat back = pt_quat_inverse(parent->rotation);
    return (pt_transform){pt_quat_rotate(back, pt_vec3_sub(world->translation, parent->translation)),
                          pt_quat_normalize(pt_quat_mul(back, world->rotation)),
                          {1, 1, 1}};
}

bool pt_model_builder_add_joint(pt_model_builder *builder, const char *name, int parent, pt_transform world)
{
    const pt_transform rest =
        parent == PT_NO_BONE ? world : pt_transform_relative_to(&builder->worlds[parent], &world);
    if (!add_bone(builder, (pt_bone){name, parent, rest, .is_joint = true})) {
        return false;
    }
    pt_transform *worlds = pt_block_resize(builder->worlds, &transforms_type, pt_count(builder->bones));
    if (worlds) {
        builder->worlds = worlds;
        worlds[pt_count(worlds) - 1] = world;
    }
    return worlds != NULL;
}

pt_mesh *pt_model_builder_add_mesh(pt_model_builder *builder, const char *name)
{
    if (!add_bone(builder, (pt_bone){name, PT_NO_BONE, .rest = PT_TRANSFORM_IDENTITY})) {
        return NULL;
    }
    pt_binding *bindings = pt_bindings_resize(builder->bindings, pt_count(builder->bindings) + 1);
    if (!bindings) {
        return NULL;
    }
    builder->bindings = bindings;
    pt_mesh *mesh = pt_block_create(&pt_mesh_type, 1);
    if (mesh) {
        mesh->name = pt_block_retain(name);
        bindings[pt_count(bindings) - 1].mesh = mesh;
    }
    return mesh;
}

static const pt_vertex_group *bind_at_rest(const pt_model_builder *builder, const pt_armature *armature)
{
    pt_vertex_group *groups = pt_block_create(&pt_vertex_groups_type, pt_count(builder->worlds));
    for (int joint = 0; joint < pt_count(groups); joint++) {
        const pt_transform inverse =
            pt_transform_relative_to(&builder->worlds[joint], &PT_TRANSFORM_IDENTITY);
        groups[joint] = (pt_vertex_group){pt_block_retain(armature->bones[joint].name),
                                          .inverse_bind = pt_affine_from_transform(&inverse)};
    }
    return groups;
}

pt_status pt_model_builder_finish(pt_model_builder *builder, pt_model *model, pt_error *error)
{
    pt_bone *bones = builder->bones;
    if (!bones) {
        return pt_fail(error, PT_BAD_INPUT, "it has no joints and no faces, so there is nothing to show");
    }
    builder->bones = NULL;
    if (pt_armature_create(bones, &model->armature, error) != PT_OK) {
        return error->status;
    }
    const pt_vertex_group *groups = bind_at_rest(builder, model->armature);
    if (!groups) {
        return pt_fail_memory(error);
    }
    for (int i = 0; i < pt_count(builder->bindings); i++) {
        pt_binding *binding = &builder->bindings[i];
        binding->node = pt_block_retain(model->armature->bones[pt_count(groups) + i].name);
        pt_mesh *mesh = pt_block_edit(binding->mesh);
        if (!mesh) {
            pt_block_release(groups);
            return pt_fail_memory(error);
        }
        binding->mesh = mesh;
        pt_text_link_assign(&mesh->name, binding->node);
        binding->groups = binding->mesh->surfaces->influences ? pt_block_retain(groups) : NULL;
    }
    pt_block_release(groups);
    model->bindings = pt_block_retain(builder->bindings);
    return PT_OK;
}

static bool fill_curve(pt_curve *curve, const pt_transform *locals, int stride)
{
    const int frames = pt_count(curve->times);
    float *values = pt_block_create(&pt_floats_type, frames * curve->width);
    for (int frame = 0; values && frame < frames; frame++) {
        float value[4];
        pt_property_read(&locals[(size_t)frame * (size_t)stride], curve->path.property, value);
        memcpy(values + frame * curve->width, value, (size_t)curve->width * sizeof *value);
    }
    curve->values = values;
    return values != NULL;
}

pt_status pt_model_add_clip(pt_model *model, const char *name, const pt_transform *locals, int joints,
                            int frames, double fps, pt_error *error)
{
    const int index = pt_count(model->actions);
    pt_action *actions = name ? pt_block_resize(model->actions, &pt_actions_type, index + 1) : NULL;
    if (!actions) {
        pt_block_release(name);
        return pt_fail_memory(error);
    }
    model->actions = actions;
    actions[index].name = name;
    if (frames > PT_MAX_FRAMES || !(fps > 0 && fps <= 1000 && frames / fps <= PT_MAX_SECONDS)) {
        return pt_fail(error, PT_BAD_INPUT, "a clip has at most %d frames, 1000 a second, and %d s",
                       PT_MAX_FRAMES, PT_MAX_SECONDS);
    }
    actions[index].fps = (float)fps;
    float *times = pt_block_create(&pt_floats_type, frames);
    pt_curve *curves = times ? pt_block_create(&pt_curves_type, 2 * joints) : NULL;
    actions[index].curves = curves;
    for (int frame = 0; frame < pt_count(times); frame++) {
        times[frame] = (float)(frame / fps);
    }
    bool good = curves != NULL;
    for (int i = 0; good && i < 2 * joints; i++) {
        curves[i] = (pt_curve){pt_bone_path(pt_block_retain(model->armature->bones[i / 2].name),
                                            i % 2 ? PT_ROTATION : PT_TRANSLATION),
                               PT_LINEAR, 3 + i % 2, .times = pt_block_retain(times)};
        good = fill_curve(&curves[i], locals + i / 2, joints);
    }
    pt_block_release(times);
    return good ? PT_OK : pt_fail_memory(error);
}
