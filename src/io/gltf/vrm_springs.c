#include "io/gltf/vrm_springs.h"

#include <string.h>

#include "base/printable.h"
#include "base/unused_name.h"

enum { MAX_GROUPS = 1000 };

/* Metres: the length that version 0 gives a bone with no child. */
static const float LEAF_LENGTH = 0.07F;

typedef struct spring_reader {
    pt_json *json;
    pt_arena *arena;
    pt_vrm_nodes nodes;
    int *bone_of_node;
    pt_vrm_springs result;
    const char *group_names[MAX_GROUPS]; /* owned */
    int group_count;
    int first_group; /* of the version that is being read */
} spring_reader;

static void *allocate(const spring_reader *reader, int count, size_t size)
{
    return pt_json_allocated(reader->json, pt_arena_allocate_zeroed(reader->arena, count + 1, size));
}

static void check_memory(const spring_reader *reader, bool good)
{
    if (!good) {
        pt_json_allocated(reader->json, NULL);
    }
}

/* -1 unless the item is a number below the count. */
static int index_below(const cJSON *item, int count)
{
    return item && cJSON_IsNumber(item) && item->valueint >= 0 && item->valueint < count ? item->valueint
                                                                                         : -1;
}

static int bone_of(const spring_reader *reader, const cJSON *reference)
{
    const int node = index_below(reference, reader->nodes.count);
    return node < 0 ? PT_NO_BONE : reader->bone_of_node[node];
}

static pt_vec3 read_array(pt_json *json, const cJSON *object, const char *key, pt_vec3 fallback)
{
    float values[3];
    return pt_json_numbers(json, object, key, values, 3) ? (pt_vec3){values[0], values[1], values[2]}
                                                         : fallback;
}

static pt_vec3 read_old_vector(pt_json *json, const cJSON *object, const char *key, pt_vec3 fallback)
{
    const cJSON *vector = pt_json_object(json, object, key);
    return vector ? pt_vrm0_vector((pt_vec3){pt_json_number(json, vector, "x", 0),
                                             pt_json_number(json, vector, "y", 0),
                                             pt_json_number(json, vector, "z", 0)})
                  : fallback;
}

static float read_radius(pt_json *json, const cJSON *object, const char *key)
{
    return pt_maxf(pt_json_number(json, object, key, 0), 0);
}

static const char *group_name_at(const void *context, int index)
{
    return ((const spring_reader *)context)->group_names[index];
}

/* Starts the next group, and returns its name, which is the item's or else the bone's. NULL after a failure.
 */
static const char *start_group(spring_reader *reader, const cJSON *item, int bone)
{
    const char *given = pt_json_text(reader->json, item, "name", "");
    const char *fallback = bone == PT_NO_BONE ? "colliders" : reader->nodes.bones[bone].name;
    const char *text = *given ? given : fallback;
    if (reader->group_count == MAX_GROUPS) {
        pt_json_fail(reader->json, item, "there are more than %d groups of colliders", MAX_GROUPS);
    }
    if (reader->json->failed) {
        return NULL;
    }
    const char *printable = pt_text_printable_block(text, (int)strlen(text));
    const char *name =
        printable ? pt_unused_name(printable, &(pt_name_list){reader->group_count, group_name_at, reader})
                  : NULL;
    pt_block_release(printable);
    check_memory(reader, name != NULL);
    reader->group_names[reader->group_count] = name;
    reader->group_count += name != NULL;
    return name;
}

static void add_collider(const spring_reader *reader, int bone, const pt_collider *collider)
{
    if (bone != PT_NO_BONE && !reader->json->failed) {
        check_memory(reader, pt_colliders_append(&reader->result.joints[bone].colliders, collider));
    }
}

/* An extended shape replaces the plain one, which is there for programs that do not know it. */
static void read_collider(const spring_reader *reader, const cJSON *item, const char *group)
{
    static const char *const SHAPES[] = {
        [PT_COLLIDER_SPHERE] = "sphere", [PT_COLLIDER_CAPSULE] = "capsule", [PT_COLLIDER_PLANE] = "plane"};
    pt_json *json = reader->json;
    const cJSON *extended = pt_json_object(
        json, pt_json_object(json, pt_json_object(json, item, "extensions"), PT_VRM_EXTENDED_COLLIDER),
        "shape");
    const cJSON *shapes = extended && extended->child ? extended : pt_json_object(json, item, "shape");
    for (int kind = 0; kind < PT_COUNT_OF(SHAPES); kind++) {
        const cJSON *shape = pt_json_object(json, shapes, SHAPES[kind]);
        if (shape) {
            const pt_collider collider = {
                .name = group,
                .shape = (pt_collider_shape)kind,
                .offset = read_array(json, shape, "offset", (pt_vec3){0, 0, 0}),
                .tail = kind == PT_COLLIDER_PLANE ? read_array(json, shape, "normal", (pt_vec3){0, 0, 1})
                                                  : read_array(json, shape, "tail", (pt_vec3){0, 0, 0}),
                .radius = read_radius(json, shape, "radius"),
                .is_inside = kind != PT_COLLIDER_PLANE && pt_json_flag(json, shape, "inside"),
            };
            add_collider(reader, bone_of(reader, pt_json_member(item, "node")), &collider);
            return;
        }
    }
}

/* A collider is copied into each group that lists it. One that is in no group pushes nothing. */
static void read_groups(spring_reader *reader, const cJSON *extension)
{
    pt_json *json = reader->json;
    const pt_json_table colliders = pt_json_make_table(json, extension, "colliders", reader->arena);
    for (const cJSON *group = pt_json_first(json, extension, "colliderGroups"); group; group = group->next) {
        const cJSON *first = pt_json_first(json, group, "colliders");
        const int bone = bone_of(reader, pt_json_member(pt_json_item(&colliders, first), "node"));
        const char *name = start_group(reader, group, bone);
        for (const cJSON *entry = first; name && entry; entry = entry->next) {
            read_collider(reader, pt_json_item(&colliders, entry), name);
        }
    }
}

static void read_old_groups(spring_reader *reader, const cJSON *animation)
{
    pt_json *json = reader->json;
    for (const cJSON *group = pt_json_first(json, animation, "colliderGroups"); group; group = group->next) {
        const int bone = bone_of(reader, pt_json_member(group, "node"));
        const char *name = start_group(reader, group, bone);
        for (const cJSON *item = pt_json_first(json, group, "colliders"); name && item; item = item->next) {
            const pt_collider collider = {.name = name,
                                          .offset = read_old_vector(json, item, "offset", (pt_vec3){0, 0, 0}),
                                          .radius = read_radius(json, item, "radius")};
            add_collider(reader, bone, &collider);
        }
    }
}

/* A new block of the names of a spring's groups. */
static const char **read_group_names(const spring_reader *reader, const cJSON *spring)
{
    const cJSON *list = pt_json_array(reader->json, spring, "colliderGroups");
    const char **names = NULL;
    for (const cJSON *entry = list ? list->child : NULL; entry && !reader->json->failed;
         entry = entry->next) {
        const int group = index_below(entry, reader->group_count - reader->first_group);
        const int count = pt_count(names);
        const char **more =
            group < 0 ? NULL
                      : pt_json_allocated(reader->json, pt_block_resize(names, &pt_links_type, count + 1));
        if (more) {
            more[count] = pt_block_retain(reader->group_names[reader->first_group + group]);
            names = more;
        }
    }
    return names;
}

/* Gives a bone the spring of an origin, unless it has a spring or the tail has no length. */
static void add_spring(const spring_reader *reader, int bone, const pt_vrm_spring_origin *origin,
                       pt_vec3 tail, const char *const *groups)
{
    pt_json *json = reader->json;
    if (reader->result.joints[bone].spring || !(pt_vec3_length(tail) > 0) || !pt_vec3_is_finite(tail)) {
        return;
    }
    pt_spring *spring = pt_json_allocated(json, pt_spring_create());
    if (!spring) {
        return;
    }
    const cJSON *item = origin->joint ? origin->joint : origin->spring;
    const char *stiffness_key = origin->joint ? "stiffness" : "stiffiness"; /* sic */
    spring->stiffness = pt_clampf(pt_json_number(json, item, stiffness_key, 1), 0, PT_MAX_SPRING_FORCE);
    spring->drag = pt_clampf(pt_json_number(json, item, "dragForce", origin->joint ? 0.5F : 0.4F), 0, 1);
    spring->gravity =
        pt_clampf(pt_json_number(json, item, "gravityPower", 0), -PT_MAX_SPRING_FORCE, PT_MAX_SPRING_FORCE);
    spring->gravity_direction =
        (origin->joint ? read_array : read_old_vector)(json, item, "gravityDir", spring->gravity_direction);
    spring->radius = read_radius(json, item, "hitRadius");
    spring->tail = tail;
    spring->centre =
        origin->centre == PT_NO_BONE ? NULL : pt_block_retain(reader->nodes.bones[origin->centre].name);
    spring->colliders = pt_block_retain(groups);
    reader->result.joints[bone].spring = spring;
    reader->result.origins[bone] = *origin;
}

/* Each joint swings toward the next, so the last one only marks a tail. */
static void read_chain(const spring_reader *reader, const cJSON *spring)
{
    const pt_armature armature = {.bones = reader->nodes.bones};
    const char *const *groups = read_group_names(reader, spring);
    pt_vrm_spring_origin origin = {.spring = spring,
                                   .centre = bone_of(reader, pt_json_member(spring, "center"))};
    int bone = PT_NO_BONE;
    for (const cJSON *joint = pt_json_first(reader->json, spring, "joints"); joint; joint = joint->next) {
        origin.tail = bone_of(reader, pt_json_member(joint, "node"));
        if (origin.tail == PT_NO_BONE) {
            continue;
        }
        if (bone != PT_NO_BONE && pt_armature_is_above(&armature, bone, origin.tail)) {
            add_spring(reader, bone, &origin, pt_armature_between(&armature, NULL, origin.tail, bone).origin,
                       groups);
        }
        bone = origin.tail;
        origin.joint = joint;
    }
    pt_block_release(groups);
}

static pt_vec3 old_tail_of(const pt_vrm_nodes *nodes, int bone)
{
    const bool has_child = bone + 1 < nodes->count && nodes->bones[bone + 1].parent == bone;
    return has_child ? nodes->bones[bone + 1].rest.translation
                     : pt_vec3_scale(pt_vec3_normalize(nodes->bones[bone].rest.translation), LEAF_LENGTH);
}

/* A group of version 0 names roots, and all the nodes below them swing. Below two roots, the nearer counts.
 */
static void read_old_springs(const spring_reader *reader, const cJSON *animation)
{
    const pt_json_table table = pt_json_make_table(reader->json, animation, "boneGroups", reader->arena);
    int *owners = allocate(reader, reader->nodes.count, sizeof *owners); /* indices plus one */
    const char *const **names = pt_json_allocated(reader->json, pt_block_create(&pt_links_type, table.count));
    for (int i = table.count - 1; owners && names && i >= 0; i--) {
        names[i] = read_group_names(reader, table.items[i]);
        for (const cJSON *root = pt_json_first(reader->json, table.items[i], "bones"); root;
             root = root->next) {
            if (bone_of(reader, root) != PT_NO_BONE) {
                owners[bone_of(reader, root)] = i + 1;
            }
        }
    }
    for (int bone = 0; owners && names && bone < reader->nodes.count; bone++) {
        const int parent = reader->nodes.bones[bone].parent;
        owners[bone] = owners[bone] > 0 || parent == PT_NO_BONE ? owners[bone] : owners[parent];
        if (owners[bone] > 0) {
            const cJSON *group = table.items[owners[bone] - 1];
            const pt_vrm_spring_origin origin = {.spring = group,
                                                 .tail = PT_NO_BONE,
                                                 .centre = bone_of(reader, pt_json_member(group, "center"))};
            add_spring(reader, bone, &origin, old_tail_of(&reader->nodes, bone), names[owners[bone] - 1]);
        }
    }
    pt_block_release(names);
}

static void read_both_versions(spring_reader *reader, const cJSON *extension, const cJSON *animation)
{
    for (int bone = 0; bone < reader->nodes.count; bone++) {
        reader->bone_of_node[reader->nodes.nodes[bone]] = bone;
    }
    read_groups(reader, extension);
    for (const cJSON *spring = pt_json_first(reader->json, extension, "springs"); spring;
         spring = spring->next) {
        read_chain(reader, spring);
    }
    reader->first_group = reader->group_count;
    read_old_groups(reader, animation);
    read_old_springs(reader, animation);
}

pt_vrm_springs pt_vrm_read_springs(pt_json *json, pt_vrm_nodes nodes, pt_arena *arena)
{
    const cJSON *extensions = pt_json_member(json->root, "extensions");
    const cJSON *extension = pt_json_object(json, extensions, PT_VRM_SPRINGS);
    const cJSON *animation = pt_json_object(json, pt_json_member(extensions, "VRM"), "secondaryAnimation");
    if (!extension && !animation) {
        return (pt_vrm_springs){0};
    }
    spring_reader reader = {.json = json, .arena = arena, .nodes = nodes};
    reader.bone_of_node = allocate(&reader, nodes.count, sizeof *reader.bone_of_node);
    reader.result.origins = allocate(&reader, nodes.count, sizeof *reader.result.origins);
    reader.result.joints = pt_json_allocated(json, pt_joint_settings_create(pt_count(nodes.bones)));
    if (reader.bone_of_node && reader.result.origins && reader.result.joints) {
        read_both_versions(&reader, extension, animation);
    }
    for (int i = 0; i < reader.group_count; i++) {
        pt_block_release(reader.group_names[i]);
    }
    if (json->failed) {
        pt_block_release(reader.result.joints);
        return (pt_vrm_springs){0};
    }
    return reader.result;
}
