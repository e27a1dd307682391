#include "io/gltf/write/file_hierarchy.h"

#include "ops/rerig/parent_change.h"

/* Scratch for finding one hierarchy. The arrays are in the arena. */
typedef struct hierarchy_search {
    pt_file_hierarchy *hierarchy;
    const pt_passthrough *passthrough;
    pt_arena arena;
    int *
        posed_bones; /* for each of the passthrough's bones: the posed bone, or PT_NO_BONE if it is deleted */
    bool *is_written;   /* for each posed bone */
    int *written_bones; /* for each posed bone: its index in the export, or PT_NO_BONE */
    int *ancestors;     /* room for a chain of bones */
    int written_count;
} hierarchy_search;

static int *allocate_bone_indices(pt_arena *arena, int count)
{
    int *indices = pt_arena_allocate(arena, count, sizeof *indices);
    for (int i = 0; indices && i < count; i++) {
        indices[i] = PT_NO_BONE;
    }
    return indices;
}

/* The passthrough's bone that a bone of the armature came from, or PT_NO_BONE. `bone` may be PT_NO_BONE. */
static int file_bone_of(const pt_passthrough *passthrough, const pt_armature *armature, int bone)
{
    return bone == PT_NO_BONE ? PT_NO_BONE
                              : pt_passthrough_bone(passthrough, armature->bones[bone].source_bone);
}

/* A file's bones are paired by their source, since they may have been renamed. The bones that the repair
 * added have only their names. Of bones that claim one source, as a copy might, the first counts. */
static void pair_bones(hierarchy_search *search)
{
    pt_file_hierarchy *hierarchy = search->hierarchy;
    const pt_passthrough *passthrough = search->passthrough;
    for (int bone = pt_count(hierarchy->posed->bones) - 1; bone >= 0; bone--) {
        const int file_bone = file_bone_of(passthrough, hierarchy->posed, bone);
        if (file_bone != PT_NO_BONE) {
            search->posed_bones[file_bone] = bone;
        }
        hierarchy->repaired_bones[bone] = PT_NO_BONE;
    }
    for (int repaired = 0; repaired < pt_count(hierarchy->repaired->bones); repaired++) {
        const int file_bone = file_bone_of(passthrough, hierarchy->repaired, repaired);
        const int bone = file_bone == PT_NO_BONE
                             ? pt_armature_find(hierarchy->posed, hierarchy->repaired->bones[repaired].name)
                             : search->posed_bones[file_bone];
        if (bone != PT_NO_BONE && file_bone_of(passthrough, hierarchy->posed, bone) == file_bone) {
            hierarchy->repaired_bones[bone] = repaired;
        }
    }
}

static bool has_repaired_parent(const pt_file_hierarchy *hierarchy, int bone)
{
    const int repaired = hierarchy->repaired_bones[bone];
    const int parent = hierarchy->posed->bones[bone].parent;
    if (repaired == PT_NO_BONE) {
        return false;
    }
    const int repaired_parent = hierarchy->repaired->bones[repaired].parent;
    return repaired_parent == PT_NO_BONE
               ? parent == PT_NO_BONE
               : parent != PT_NO_BONE && hierarchy->repaired_bones[parent] == repaired_parent;
}

static bool is_edited(const pt_file_hierarchy *hierarchy, int bone)
{
    return !has_repaired_parent(hierarchy, bone) ||
           !pt_transform_equal(&hierarchy->posed->bones[bone].rest,
                               &hierarchy->repaired->bones[hierarchy->repaired_bones[bone]].rest);
}

bool pt_file_hierarchy_path_is_edited(const pt_file_hierarchy *hierarchy, int bone)
{
    const pt_parent_change change = pt_parent_change_to(hierarchy->posed, bone, hierarchy->parents[bone]);
    const int starts[] = {bone, change.new_parent};
    for (int i = 0; i < PT_COUNT_OF(starts); i++) {
        for (int step = starts[i]; step != change.ancestor; step = hierarchy->posed->bones[step].parent) {
            if (is_edited(hierarchy, step)) {
                return true;
            }
        }
    }
    return false;
}

/* A bone gets its file's parent back, unless the user has given it another or has deleted that parent. */
static void choose_parents(const hierarchy_search *search)
{
    const pt_file_hierarchy *hierarchy = search->hierarchy;
    for (int bone = 0; bone < pt_count(hierarchy->posed->bones); bone++) {
        const int file_bone = file_bone_of(search->passthrough, hierarchy->posed, bone);
        hierarchy->parents[bone] = hierarchy->posed->bones[bone].parent;
        if (file_bone == PT_NO_BONE || !has_repaired_parent(hierarchy, bone)) {
            continue;
        }
        const int file_parent = search->passthrough->bones[file_bone].parent;
        if (file_parent == PT_NO_BONE || search->posed_bones[file_parent] != PT_NO_BONE) {
            hierarchy->parents[bone] =
                file_parent == PT_NO_BONE ? PT_NO_BONE : search->posed_bones[file_parent];
        }
    }
}

static void mark_bones_in_use(const hierarchy_search *search, const pt_document *document, int object)
{
    const pt_armature *posed = search->hierarchy->posed;
    const pt_binding *bindings = document->objects[object].bindings;
    for (int i = 0; i < pt_count(bindings); i++) {
        search->is_written[pt_armature_find(posed, bindings[i].node)] = true;
        for (int group = 0; group < pt_count(bindings[i].groups); group++) {
            search->is_written[pt_armature_find(posed, bindings[i].groups[group].bone)] = true;
        }
    }
    for (int other = 0; other < pt_count(document->objects); other++) {
        pt_bone_handle parent;
        if (pt_document_parent_of(document, other, &parent) && parent.object == object &&
            parent.bone != PT_NO_BONE) {
            search->is_written[parent.bone] = true;
        }
    }
}

/* A bone that the repair added is left out, unless it has been edited or something depends on it. A written
 * bone's parent is written too: see order_bone. */
static void choose_bones(const hierarchy_search *search, const pt_document *document, int object)
{
    const pt_file_hierarchy *hierarchy = search->hierarchy;
    for (int bone = 0; bone < pt_count(hierarchy->posed->bones); bone++) {
        search->is_written[bone] = file_bone_of(search->passthrough, hierarchy->posed, bone) != PT_NO_BONE ||
                                   is_edited(hierarchy, bone) ||
                                   hierarchy->posed->bones[bone].bbone.segments > 1;
    }
    mark_bones_in_use(search, document, object);
}

/* Gives a bone its index in the export, after its ancestors. False if they form a loop. */
static bool order_bone(hierarchy_search *search, int bone)
{
    const int *parents = search->hierarchy->parents;
    int depth = 0;
    for (; bone != PT_NO_BONE && search->written_bones[bone] == PT_NO_BONE; bone = parents[bone]) {
        if (depth == pt_count(parents)) {
            return false;
        }
        search->ancestors[depth++] = bone;
    }
    while (depth > 0) {
        search->written_bones[search->ancestors[--depth]] = search->written_count++;
    }
    return true;
}

/* The file's bones keep their order, and the others follow. False if the user's parents and the file's form a
 * loop. */
static bool order_bones(hierarchy_search *search)
{
    bool is_tree = true;
    for (int file_bone = 0; is_tree && file_bone < pt_count(search->passthrough->bones); file_bone++) {
        is_tree = order_bone(search, search->posed_bones[file_bone]);
    }
    for (int bone = 0; is_tree && bone < pt_count(search->hierarchy->posed->bones); bone++) {
        is_tree = !search->is_written[bone] || order_bone(search, bone);
    }
    return is_tree;
}

static pt_transform written_rest(const hierarchy_search *search, int bone)
{
    const pt_file_hierarchy *hierarchy = search->hierarchy;
    if (!pt_file_hierarchy_moves(hierarchy, bone)) {
        return hierarchy->posed->bones[bone].rest;
    }
    const pt_transform file_rest =
        search->passthrough->bones[file_bone_of(search->passthrough, hierarchy->posed, bone)].rest;
    if (!pt_file_hierarchy_path_is_edited(hierarchy, bone)) {
        return file_rest;
    }
    const pt_parent_change change = pt_parent_change_to(hierarchy->posed, bone, hierarchy->parents[bone]);
    pt_reparented_locals rest = {{PT_TRANSFORM_IDENTITY, PT_TRANSFORM_IDENTITY}, file_rest};
    pt_parent_change_apply(&change, NULL, &rest);
    return rest.bone;
}

static int written_bone(const hierarchy_search *search, int bone)
{
    return bone == PT_NO_BONE ? PT_NO_BONE : search->written_bones[bone];
}

static pt_status create_written_armature(const hierarchy_search *search, pt_error *error)
{
    pt_file_hierarchy *hierarchy = search->hierarchy;
    const pt_armature *posed = hierarchy->posed;
    pt_bone *bones = pt_block_create(&pt_bones_type, search->written_count);
    if (!bones) {
        return pt_fail_memory(error);
    }
    for (int bone = 0; bone < pt_count(posed->bones); bone++) {
        if (search->written_bones[bone] != PT_NO_BONE) {
            pt_bone *written = &bones[search->written_bones[bone]];
            *written = posed->bones[bone];
            written->parent = written_bone(search, hierarchy->parents[bone]);
            written->rest = written_rest(search, bone);
            pt_block_retain_links(&pt_bones_type, written);
        }
    }
    pt_armature *armature = NULL;
    if (pt_armature_create(bones, &armature, error) != PT_OK) {
        return error->status;
    }
    armature->root = written_bone(search, posed->root);
    armature->map_is_given = posed->map_is_given;
    armature->passthrough = pt_block_retain(posed->passthrough);
    hierarchy->written = armature;
    return PT_OK;
}

static pt_status create_repaired_armature(pt_file_hierarchy *hierarchy, const pt_bone *repaired_bones,
                                          pt_error *error)
{
    pt_bone *bones = pt_block_edit(pt_block_retain(repaired_bones));
    if (!bones) {
        pt_block_release(repaired_bones);
        return pt_fail_memory(error);
    }
    pt_armature *repaired = NULL;
    const pt_status status = pt_armature_create(bones, &repaired, error);
    hierarchy->repaired = repaired;
    return status;
}

/* Leaves `written` NULL if the repair cannot be undone. */
static pt_status undo_repair(hierarchy_search *search, const pt_document *document, int object,
                             pt_error *error)
{
    pt_file_hierarchy *hierarchy = search->hierarchy;
    const int count = pt_count(hierarchy->posed->bones);
    hierarchy->repaired_bones = pt_block_create(&pt_ints_type, count);
    hierarchy->parents = pt_block_create(&pt_ints_type, count);
    search->posed_bones = allocate_bone_indices(&search->arena, pt_count(search->passthrough->bones));
    search->written_bones = allocate_bone_indices(&search->arena, count);
    search->ancestors = allocate_bone_indices(&search->arena, count);
    search->is_written = pt_arena_allocate(&search->arena, count, sizeof *search->is_written);
    if (!hierarchy->repaired_bones || !hierarchy->parents || !search->posed_bones || !search->written_bones ||
        !search->ancestors || !search->is_written) {
        return pt_fail_memory(error);
    }
    if (create_repaired_armature(hierarchy, search->passthrough->repaired_bones, error) != PT_OK) {
        return error->status;
    }
    pair_bones(search);
    choose_parents(search);
    choose_bones(search, document, object);
    return order_bones(search) ? create_written_armature(search, error) : PT_OK;
}

pt_status pt_file_hierarchy_init(pt_file_hierarchy *hierarchy, const pt_document *document, int object,
                                 bool undoes_repair, pt_error *error)
{
    const pt_armature *posed = document->objects[object].armature;
    *hierarchy = (pt_file_hierarchy){.posed = posed};
    pt_status status = PT_OK;
    if (undoes_repair && posed->passthrough && posed->passthrough->repaired_bones) {
        hierarchy_search search = {.hierarchy = hierarchy, .passthrough = posed->passthrough};
        status = undo_repair(&search, document, object, error);
        pt_arena_release(&search.arena);
    }
    if (!hierarchy->written) {
        pt_file_hierarchy_release(hierarchy);
        *hierarchy = (pt_file_hierarchy){.posed = posed, .written = pt_block_retain(posed)};
    }
    return status;
}

void pt_file_hierarchy_release(pt_file_hierarchy *hierarchy)
{
    pt_block_release(hierarchy->written);
    pt_block_release(hierarchy->repaired);
    pt_block_release(hierarchy->repaired_bones);
    pt_block_release(hierarchy->parents);
    *hierarchy = (pt_file_hierarchy){0};
}
