/* VRM 1.0 has "expressions" and "lookAt", where VRM 0 has "blendShapeMaster" and "firstPerson". */
#include "io/gltf/read/vrm_face.h"

#include "anim/face/names.h"

typedef struct face_reader {
    pt_gltf_reader *gltf;
    const pt_binding *bindings;
    pt_face *face;
} face_reader;

static const cJSON *first_of(const cJSON *object, const char *key)
{
    const cJSON *list = pt_json_member(object, key);
    return list ? list->child : NULL;
}

static const char *text_of(const cJSON *object, const char *key)
{
    const char *text = cJSON_GetStringValue(pt_json_member(object, key));
    return text ? text : "";
}

static float number_or(const cJSON *item, float fallback)
{
    return cJSON_IsNumber(item) && fabs(item->valuedouble) < 1e6 ? (float)item->valuedouble : fallback;
}

static int index_of(const cJSON *object, const char *key)
{
    const cJSON *item = pt_json_member(object, key);
    return cJSON_IsNumber(item) ? item->valueint : -1;
}

/* Numbers that the array lacks stay as they are. */
static void read_numbers(const cJSON *object, const char *key, float *numbers, int count)
{
    const cJSON *item = first_of(object, key);
    for (int i = 0; item && i < count; i++, item = item->next) {
        numbers[i] = number_or(item, numbers[i]);
    }
}

static void add_bind(const face_reader *reader, pt_expression *expression, pt_expression_bind bind)
{
    if (!reader->gltf->json.failed && !pt_expression_add_bind(expression, bind)) {
        pt_json_allocated(&reader->gltf->json, NULL);
    }
}

/* VRM 1.0 names a node and gives a factor, and VRM 0 names a mesh and gives a percentage. */
static void bind_morph(const face_reader *reader, const cJSON *item, bool is_version0,
                       pt_expression *expression)
{
    pt_gltf_reader *gltf = reader->gltf;
    const int target = index_of(item, is_version0 ? "mesh" : "node");
    const float weight = number_or(pt_json_member(item, "weight"), 0) / (is_version0 ? 100.0F : 1.0F);
    pt_expression_bind bind = {PT_BIND_MORPH, .index = index_of(item, "index"), .value = {weight}};
    pt_gltf_charge_budget(gltf, item, pt_count(reader->bindings));
    for (int bone = 0; bone < gltf->nodes.count && !gltf->json.failed; bone++) {
        const int node = gltf->node_of_bone[bone];
        const pt_gltf_node *own = &gltf->tree[node];
        for (int i = 0; own->shown_mesh >= 0 && i < own->mesh_bone_count; i++, bind.binding++) {
            if ((is_version0 ? own->shown_mesh : node) == target && bind.index >= 0 &&
                bind.index < pt_count(own->morph_weights)) {
                add_bind(reader, expression, bind);
            }
        }
    }
}

/* Binds every surface that has the file's material with this index, which may be out of range. */
static void bind_material(const face_reader *reader, int material, pt_expression_bind bind,
                          pt_expression *expression)
{
    pt_gltf_reader *gltf = reader->gltf;
    const bool exists = material >= 0 && material < gltf->materials.table.count;
    for (bind.binding = 0; exists && bind.binding < pt_count(reader->bindings); bind.binding++) {
        const pt_surface *surfaces = reader->bindings[bind.binding].mesh->surfaces;
        pt_gltf_charge_budget(gltf, gltf->materials.table.items[material], pt_count(surfaces));
        for (bind.index = 0; bind.index < pt_count(surfaces); bind.index++) {
            if (surfaces[bind.index].material == gltf->materials.cached[material]) {
                add_bind(reader, expression, bind);
            }
        }
    }
}

/* NULL if the name is empty or in use. */
static pt_expression *add_expression(const face_reader *reader, const char *name)
{
    const char *printable = *name ? pt_gltf_printable(reader->gltf, name) : NULL;
    pt_expression *added = NULL;
    if (printable && pt_face_find_expression(reader->face, printable) < 0) {
        added = pt_json_allocated(&reader->gltf->json, pt_face_add_expression(reader->face, printable));
    }
    pt_block_release(printable);
    return added;
}

static void read_material_binds(const face_reader *reader, const cJSON *item, pt_expression *expression)
{
    for (const cJSON *entry = first_of(item, "materialColorBinds"); entry; entry = entry->next) {
        const int type = pt_text_choice(text_of(entry, "type"), "color|emissionColor");
        pt_expression_bind bind = {type == 0 ? PT_BIND_COLOUR : PT_BIND_EMISSION, .value = {1, 1, 1, 1}};
        read_numbers(entry, "targetValue", bind.value, 4);
        bind_material(reader, type < 0 ? -1 : index_of(entry, "material"), bind, expression);
    }
    for (const cJSON *entry = first_of(item, "textureTransformBinds"); entry; entry = entry->next) {
        pt_expression_bind bind = {PT_BIND_TEXTURE, .value = {1, 1, 0, 0}};
        read_numbers(entry, "scale", bind.value, 2);
        read_numbers(entry, "offset", bind.value + 2, 2);
        bind_material(reader, index_of(entry, "material"), bind, expression);
    }
}

static void read_expression(const face_reader *reader, const cJSON *item)
{
    static const char *const OVERRIDES[PT_FACE_PART_COUNT] = {"overrideBlink", "overrideLookAt",
                                                              "overrideMouth"};
    pt_expression *expression = add_expression(reader, item->string ? item->string : "");
    if (!expression) {
        return;
    }
    expression->is_binary = cJSON_IsTrue(pt_json_member(item, "isBinary"));
    for (pt_face_part part = 0; part < PT_FACE_PART_COUNT; part++) {
        expression->overrides[part] =
            (pt_override)pt_max(pt_text_choice(text_of(item, OVERRIDES[part]), PT_OVERRIDE_NAMES), 0);
    }
    for (const cJSON *entry = first_of(item, "morphTargetBinds"); entry; entry = entry->next) {
        bind_morph(reader, entry, false, expression);
    }
    read_material_binds(reader, item, expression);
}

/* `keys` name the four range maps, and then a map's input and output. */
static void read_ranges(pt_face *face, const cJSON *look, const char *const keys[PT_EYE_DIRECTIONS + 2])
{
    for (int i = 0; i < PT_EYE_DIRECTIONS; i++) {
        const cJSON *map = pt_json_member(look, keys[i]);
        face->ranges[i] =
            (pt_range_map){pt_clampf(number_or(pt_json_member(map, keys[PT_EYE_DIRECTIONS]), 90), 0, 180),
                           number_or(pt_json_member(map, keys[PT_EYE_DIRECTIONS + 1]),
                                     face->look == PT_LOOK_BONES ? 10 : 1)};
    }
}

static void read_version1(const face_reader *reader, const cJSON *vrm)
{
    static const char *const KINDS[] = {"preset", "custom"};
    static const char *const RANGES[] = {"rangeMapHorizontalInner", "rangeMapHorizontalOuter",
                                         "rangeMapVerticalDown",    "rangeMapVerticalUp",
                                         "inputMaxValue",           "outputScale"};
    for (int i = 0; i < PT_COUNT_OF(KINDS); i++) {
        for (const cJSON *item = first_of(pt_json_member(vrm, "expressions"), KINDS[i]); item;
             item = item->next) {
            read_expression(reader, item);
        }
    }
    const cJSON *look = pt_json_member(vrm, "lookAt");
    if (look) {
        float offset[3] = {0};
        read_numbers(look, "offsetFromHeadBone", offset, 3);
        reader->face->eye_offset = (pt_vec3){offset[0], offset[1], offset[2]};
        reader->face->look =
            strcmp(text_of(look, "type"), "expression") == 0 ? PT_LOOK_EXPRESSIONS : PT_LOOK_BONES;
        read_ranges(reader->face, look, RANGES);
    }
}

/* The values are Unity's: colours are sRGB, and v runs upward. */
static void read_material_value(const face_reader *reader, const cJSON *entry, pt_expression *expression)
{
    static const pt_bind_kind KINDS[] = {PT_BIND_COLOUR, PT_BIND_EMISSION, PT_BIND_TEXTURE};
    const int property = pt_text_choice(text_of(entry, "propertyName"), "_Color|_EmissionColor|_MainTex_ST");
    pt_expression_bind bind = {KINDS[pt_max(property, 0)], .value = {1, 1, 1, 1}};
    read_numbers(entry, "targetValue", bind.value, 4);
    for (int i = 0; bind.kind == PT_BIND_COLOUR && i < 3; i++) {
        bind.value[i] = pt_srgb_to_linear(pt_clampf(bind.value[i], 0, 1));
    }
    if (bind.kind == PT_BIND_TEXTURE) {
        bind.value[3] = 1 - bind.value[3] - bind.value[1];
    }
    const pt_json_table *materials = &reader->gltf->materials.table;
    for (int i = 0; property >= 0 && i < materials->count; i++) {
        if (strcmp(text_of(materials->items[i], "name"), text_of(entry, "materialName")) == 0) {
            bind_material(reader, i, bind, expression);
        }
    }
}

static void read_group(const face_reader *reader, const cJSON *group)
{
    const char *preset = pt_expression_preset(text_of(group, "presetName"));
    const bool is_preset = preset && pt_face_find_expression(reader->face, preset) < 0;
    pt_expression *expression = add_expression(reader, is_preset ? preset : text_of(group, "name"));
    if (!expression) {
        return;
    }
    expression->label = is_preset ? pt_gltf_printable(reader->gltf, text_of(group, "name")) : NULL;
    expression->is_binary = cJSON_IsTrue(pt_json_member(group, "isBinary"));
    for (const cJSON *entry = first_of(group, "binds"); entry; entry = entry->next) {
        bind_morph(reader, entry, true, expression);
    }
    for (const cJSON *entry = first_of(group, "materialValues"); entry; entry = entry->next) {
        read_material_value(reader, entry, expression);
    }
}

static void read_version0(const face_reader *reader, const cJSON *vrm)
{
    static const char *const RANGES[] = {"lookAtHorizontalInner",
                                         "lookAtHorizontalOuter",
                                         "lookAtVerticalDown",
                                         "lookAtVerticalUp",
                                         "xRange",
                                         "yRange"};
    for (const cJSON *group = first_of(pt_json_member(vrm, "blendShapeMaster"), "blendShapeGroups"); group;
         group = group->next) {
        read_group(reader, group);
    }
    const cJSON *look = pt_json_member(vrm, "firstPerson");
    if (look) {
        const cJSON *offset = pt_json_member(look, "firstPersonBoneOffset");
        reader->face->eye_offset =
            (pt_vec3){number_or(pt_json_member(offset, "x"), 0), number_or(pt_json_member(offset, "y"), 0),
                      -number_or(pt_json_member(offset, "z"), 0)};
        reader->face->look =
            strcmp(text_of(look, "lookAtTypeName"), "BlendShape") == 0 ? PT_LOOK_EXPRESSIONS : PT_LOOK_BONES;
        read_ranges(reader->face, look, RANGES);
    }
}

void pt_gltf_read_vrm_face(pt_gltf_reader *gltf, pt_model *model)
{
    const cJSON *version1 = pt_gltf_extension(gltf, gltf->json.root, "VRMC_vrm");
    const cJSON *version0 = pt_gltf_extension(gltf, gltf->json.root, "VRM");
    const face_reader reader = {gltf, model->bindings,
                                version1 || version0 ? pt_gltf_block(gltf, &pt_face_type, 1) : NULL};
    model->face = reader.face;
    if (reader.face && version1) {
        read_version1(&reader, version1);
    } else if (reader.face) {
        read_version0(&reader, version0);
    }
}
