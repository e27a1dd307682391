/* Where an object's trees of bones go: under one node, or beside each other, or outside the scene. */
#include "io/gltf/write/source_file.h"

/* The root above each bone. NULL after a failure. */
static const int *find_roots(pt_glb_writer *glb, const pt_bone *bones)
{
    int *roots = pt_glb_allocated(glb, pt_arena_allocate(&glb->arena, pt_count(bones) + 1, sizeof *roots));
    for (int bone = 0; roots && bone < pt_count(bones); bone++) {
        roots[bone] = bones[bone].parent == PT_NO_BONE ? bone : roots[bones[bone].parent];
    }
    return roots;
}

/* Whether a root differs from the first root seen, which *first remembers. */
static bool is_another(int *first, int root)
{
    *first = *first == PT_NO_BONE ? root : *first;
    return root != *first;
}

/* A file whose tree is unchanged needs a common root only if one skin spans several trees, and not just for
 * having several trees. */
bool pt_glb_needs_common_root(pt_glb_writer *glb, int object)
{
    const pt_object *own = &glb->document->objects[object];
    const pt_armature *armature = pt_glb_armature(glb, object);
    const pt_bone *bones = armature->bones;
    const int *roots = find_roots(glb, bones);
    bool checks_all_joints =
        !glb->sources[object] || !pt_glb_source_keeps_tree(glb->sources[object], armature);
    for (int bone = 0; bone < pt_count(bones); bone++) {
        checks_all_joints |= pt_glb_joint_needs_skin(glb, object, bone);
    }
    bool has_several_roots = false;
    int first = PT_NO_BONE;
    for (int bone = 0; roots && checks_all_joints && bone < pt_count(bones); bone++) {
        has_several_roots |= bones[bone].is_joint && is_another(&first, roots[bone]);
    }
    for (int i = 0; roots && i < pt_count(own->bindings); i++) {
        const pt_vertex_group *groups = own->bindings[i].groups;
        first = checks_all_joints ? first : PT_NO_BONE;
        for (int group = 0; group < pt_count(groups); group++) {
            has_several_roots |= is_another(&first, roots[pt_armature_find(armature, groups[group].bone)]);
        }
    }
    return has_several_roots;
}

/* A tree that affects what is shown belongs in the scene. */
static void include_used_trees(pt_glb_writer *glb, int object, bool *is_outside)
{
    const pt_object *own = &glb->document->objects[object];
    const pt_armature *armature = pt_glb_armature(glb, object);
    const int *roots = find_roots(glb, armature->bones);
    for (int bone = 0; roots && bone < pt_count(armature->bones); bone++) {
        is_outside[roots[bone]] &= !pt_glb_joint_needs_skin(glb, object, bone);
    }
    for (int i = 0; roots && i < pt_count(own->bindings); i++) {
        const pt_binding *binding = &own->bindings[i];
        if (pt_glb_stays_hidden(glb, object, binding)) {
            continue;
        }
        is_outside[roots[pt_armature_find(armature, binding->node)]] = false;
        for (int group = 0; group < pt_count(binding->groups); group++) {
            is_outside[roots[pt_armature_find(armature, binding->groups[group].bone)]] = false;
        }
    }
    for (int other = 0; roots && other < pt_count(glb->document->objects); other++) {
        pt_bone_handle parent;
        if (pt_glb_parent_of(glb, other, &parent) && parent.object == object && parent.bone != PT_NO_BONE) {
            is_outside[roots[parent.bone]] = false;
        }
    }
}

const bool *pt_glb_find_roots_outside_scene(pt_glb_writer *glb, int object)
{
    pt_glb_source *source = glb->sources[object];
    const pt_bone *bones = pt_glb_armature(glb, object)->bones;
    if (!source || source->scene == PT_GLB_NONE) {
        return NULL;
    }
    pt_glb_source_mark_scene(source, source->scene);
    bool *is_outside =
        pt_glb_allocated(glb, pt_arena_allocate(&glb->arena, pt_count(bones) + 1, sizeof *is_outside));
    bool any = false;
    for (int bone = 0; is_outside && bone < pt_count(bones); bone++) {
        const int root =
            bones[bone].parent == PT_NO_BONE ? pt_glb_source_root_of(source, &bones[bone]) : PT_GLB_NONE;
        is_outside[bone] = root != PT_GLB_NONE && source->nodes[root].scene != source->scene;
        any |= is_outside[bone];
    }
    if (any) {
        include_used_trees(glb, object, is_outside);
    }
    return is_outside;
}
