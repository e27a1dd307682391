#include "io/document/schema.h"

#include "io/common/image_loader.h"
#include "model/passthrough.h"
#include "model/validate.h"
#include "skin/packed_surface.h"

/* Each gives the members of a field of the struct `OWNER`. */
#define FIELD(label, member, field_type) \
    .name = (label), .offset = offsetof(OWNER, member), .type = (field_type)
#define INT(label, member) FIELD(label, member, PT_FIELD_INT)
#define FLAG(label, member) FIELD(label, member, PT_FIELD_FLAG)
#define OPTIONAL_TEXT(label, member) FIELD(label, member, PT_FIELD_TEXT)
#define TEXT(label, member) OPTIONAL_TEXT(label, member), .required = true
#define FLOATS(label, member, how_many) FIELD(label, member, PT_FIELD_FLOATS), .count = (how_many)
#define CHOICE(label, member, names) FIELD(label, member, PT_FIELD_CHOICE), .choices = (names)
#define LINK(label, member, kind) FIELD(label, member, PT_FIELD_LINK), .linked = (kind)

#define WRAPS "repeat|clamp|mirror"

/* All the fields of a sampler. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a member's name takes none */
#define MAP(label, map)                                                                               \
    {LINK(label "_image", map.image, PT_KIND_IMAGE)}, {INT(label "_uv_set", map.uv_set)},             \
        {FLOATS(label "_transform", map.transform, 6)}, {CHOICE(label "_wrap_u", map.wrap_u, WRAPS)}, \
        {CHOICE(label "_wrap_v", map.wrap_v, WRAPS)},                                                 \
    {                                                                                                 \
        FLAG(label "_nearest", map.nearest)                                                           \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

#define OWNER pt_image
static const pt_field IMAGE[] = {{LINK("bytes", bytes, PT_KIND_BYTES), .required = true},
                                 {CHOICE("content", content, "colours|numbers")},
                                 {0}};
#undef OWNER

#define OWNER pt_material
static const pt_field MATERIAL[] = {
    {FLOATS("colour", colour, 3)},
    {FLOATS("alpha", alpha, 1)},
    MAP("colour", colour_map),
    {FLOATS("emission", emission, 3)},
    MAP("emission", emission_map),
    {FLOATS("metallic", metallic, 1)},
    {FLOATS("roughness", roughness, 1)},
    MAP("finish", metallic_roughness_map),
    MAP("normal", normal_map),
    {FLOATS("normal_scale", normal_scale, 1)},
    MAP("occlusion", occlusion_map),
    {FLOATS("occlusion_strength", occlusion_strength, 1)},
    {CHOICE("alpha_mode", alpha_mode, "opaque|mask|blend")},
    {FLOATS("alpha_cutoff", alpha_cutoff, 1)},
    {FLAG("double_sided", double_sided)},
    {FLAG("unlit", unlit)},
    {OPTIONAL_TEXT("name", name)},
    {0},
};
#undef OWNER

#define OWNER pt_morph
static const pt_field MORPH[] = {
    {LINK("positions", positions, PT_KIND_FLOATS)},
    {LINK("normals", normals, PT_KIND_FLOATS)},
    {LINK("tangents", tangents, PT_KIND_FLOATS)},
    {LINK("vertices", vertices, PT_KIND_INTS)},
    {0},
};
#undef OWNER

#define OWNER pt_surface
static const pt_field SURFACE[] = {
    {LINK("positions", positions, PT_KIND_FLOATS), .required = true},
    {LINK("normals", normals, PT_KIND_FLOATS)},
    {LINK("tangents", tangents, PT_KIND_FLOATS)},
    {LINK("uvs0", uvs[0], PT_KIND_FLOATS)},
    {LINK("uvs1", uvs[1], PT_KIND_FLOATS)},
    {LINK("colours", colours, PT_KIND_FLOATS)},
    {LINK("indices", indices, PT_KIND_INTS), .required = true},
    {LINK("influence_starts", influence_starts, PT_KIND_INTS)},
    {LINK("influences", influences, PT_KIND_INFLUENCES)},
    {LINK("morphs", morphs, PT_KIND_MORPHS)},
    {LINK("material", material, PT_KIND_MATERIAL), .required = true},
    {0},
};
#undef OWNER

static const pt_field NAME[] = {{.name = "name", .type = PT_FIELD_TEXT}, {0}};

#define OWNER pt_mesh
static const pt_field MESH[] = {{TEXT("name", name)},
                                {LINK("surfaces", surfaces, PT_KIND_SURFACES)},
                                {LINK("morph_names", morph_names, PT_KIND_NAMES)},
                                {0}};
#undef OWNER

#define OWNER pt_vertex_group
static const pt_field GROUP[] = {{TEXT("bone", bone)}, {FLOATS("inverse_bind", inverse_bind, 12)}, {0}};
#undef OWNER

#define OWNER pt_binding
static const pt_field BINDING[] = {
    {LINK("mesh", mesh, PT_KIND_MESH), .required = true},
    {TEXT("node", node)},
    {LINK("groups", groups, PT_KIND_GROUPS)},
    {LINK("morph_weights", morph_weights, PT_KIND_FLOATS)},
    {CHOICE("backdrop", backdrop, PT_BACKDROP_NAMES)},
    {INT("source_bone", source_bone)},
    {0},
};
#undef OWNER

#define OWNER pt_bone
static const pt_bone BLANK_BONE = {
    .parent = PT_NO_BONE, .rest = {.rotation.w = 1, .scale = {1, 1, 1}}, .axes.w = 1};
static const pt_field BONE[] = {
    {TEXT("name", name)},
    {INT("parent", parent)},
    {FLOATS("translation", rest.translation, 3)},
    {FLOATS("rotation", rest.rotation, 4)},
    {FLOATS("scale", rest.scale, 3)},
    {FLOATS("to_bind", to_bind, 4)},
    {FLAG("joint", is_joint)},
    {CHOICE("use", use, PT_USE_NAMES)},
    {CHOICE("role", role, PT_ROLE_NAMES)},
    {INT("segments", bend.segments)},
    {FLOATS("ease_in", bend.ease_in, 1)},
    {FLOATS("ease_out", bend.ease_out, 1)},
    {FLOATS("roll_in", bend.roll_in, 1)},
    {FLOATS("roll_out", bend.roll_out, 1)},
    {FLAG("placed", placed)},
    {FLAG("was_weighted", was_weighted)},
    {FLAG("deforms", deforms)},
    {FLAG("connected", connected)},
    {FLOATS("tail", tail, 3)},
    {FLOATS("roll", roll, 1)},
    {FLOATS("axes", axes, 4)},
    {FLAG("forks", forks)},
    {FLAG("tip", is_tip)},
    {CHOICE("limb", limb_part, "none|top|elbow|knee|hand|foot|floating|segment")},
    {INT("source_bone", source_bone)},
    {0},
};
#undef OWNER

static const pt_field VIEW[] = {{.name = "bytes", .type = PT_FIELD_LINK, .linked = PT_KIND_BYTES}, {0}};

#define OWNER pt_passthrough
static const pt_field PASSTHROUGH[] = {
    {LINK("json", json, PT_KIND_BYTES), .required = true},
    {LINK("views", views, PT_KIND_VIEWS)},
    {LINK("bones", bones, PT_KIND_BONES), .required = true},
    {INT("node_count", node_count)},
    {LINK("nodes", nodes, PT_KIND_INTS), .required = true},
    {LINK("repaired_bones", repaired_bones, PT_KIND_BONES)},
    {LINK("file_actions", file_actions, PT_KIND_ACTIONS)},
    {LINK("repaired_actions", repaired_actions, PT_KIND_ACTIONS)},
    {0},
};
#undef OWNER

#define OWNER pt_armature
static const pt_armature BLANK_ARMATURE = {.root = PT_NO_BONE};
static const pt_field ARMATURE[] = {
    {LINK("bones", bones, PT_KIND_BONES), .required = true},
    {INT("root", root)},
    {FLAG("z_up", z_up)},
    {FLOATS("facing", facing, 1)},
    {FLAG("map_given", map_is_given)},
    {LINK("passthrough", passthrough, PT_KIND_PASSTHROUGH)},
    {0},
};
#undef OWNER

#define OWNER pt_constraint
static const pt_constraint BLANK_CONSTRAINT = {
    .influence = 1, .axes = PT_ALL_AXES, .inverse = {.x.x = 1, .y.y = 1, .z.z = 1}};
static const pt_field CONSTRAINT[] = {
    {TEXT("name", name)},
    {CHOICE("kind", kind, PT_CONSTRAINT_NAMES)},
    {OPTIONAL_TEXT("target_object", target.object)},
    {OPTIONAL_TEXT("target_bone", target.bone)},
    {FLOATS("along", along, 1)},
    {FLOATS("influence", influence, 1)},
    {FLOATS("unkeyed_influence", unkeyed_influence, 1)},
    {CHOICE("space", space, PT_SPACE_NAMES)},
    {CHOICE("mix", mix, PT_MIX_NAMES)},
    {INT("axes", axes)},
    {INT("inverted", inverted)},
    {CHOICE("aim", aim, PT_AIM_NAMES)},
    {FLOATS("low", low, 3)},
    {FLOATS("high", high, 3)},
    {FLOATS("inverse", inverse, 12)},
    {INT("chain", chain)},
    {FLAG("matches_rotation", matches_rotation)},
    {OPTIONAL_TEXT("pole_object", pole.object)},
    {OPTIONAL_TEXT("pole_bone", pole.bone)},
    {LINK("actions", actions, PT_KIND_INTS)},
    {0},
};
#undef OWNER

#define OWNER pt_hold
static const pt_hold BLANK_HOLD = {.action = PT_NO_ACTION};
static const pt_field HOLD[] = {
    {INT("action", action)},
    {FLAG("frozen", frozen)},
    {FLOATS("frozen_rotation", frozen_rotation, 4)},
    {FLAG("has_pole", pole.given)},
    {FLOATS("pole", pole.position, 3)},
    {FLAG("pinned", pin.has_position)},
    {FLAG("pin_holds_rotation", pin.has_rotation)},
    {FLOATS("pin_position", pin.position, 3)},
    {FLOATS("pin_rotation", pin.rotation, 4)},
    {0},
};
#undef OWNER

#define OWNER pt_channel
static const pt_channel BLANK_CHANNEL = {.change = {.rotation.w = 1, .scale = {1, 1, 1}}};
static const pt_field CHANNEL[] = {
    {FLAG("moved", edited[PT_TRANSLATION])},
    {FLAG("turned", edited[PT_ROTATION])},
    {FLAG("scaled", edited[PT_SCALE])},
    {FLAG("morphs_at_rest", edited[PT_MORPH_WEIGHTS])},
    {FLOATS("translation", change.translation, 3)},
    {FLOATS("rotation", change.rotation, 4)},
    {FLOATS("scale", change.scale, 3)},
    {FLAG("limited", limits.limited)},
    {FLOATS("limit_axes", limits.axes, 4)},
    {FLOATS("limit_low", limits.low, 3)},
    {FLOATS("limit_high", limits.high, 3)},
    {FLOATS("limit_centre", limits.centre, 3)},
    {FLAG("limit_is_human", limits.is_human)},
    {FLOATS("stiffness", stiffness, 1)},
    {FLAG("frozen", frozen)},
    {FLOATS("frozen_rotation", frozen_rotation, 4)},
    {INT("chain", chain)},
    {FLAG("has_pole", pole.given)},
    {FLOATS("pole", pole.position, 3)},
    {FLAG("pinned", pin.has_position)},
    {FLAG("pin_holds_rotation", pin.has_rotation)},
    {FLOATS("pin_position", pin.position, 3)},
    {FLOATS("pin_rotation", pin.rotation, 4)},
    {LINK("holds", holds, PT_KIND_HOLDS)},
    {LINK("constraints", constraints, PT_KIND_CONSTRAINTS)},
    {FLAG("influences_edited", edited[PT_INFLUENCE])},
    {0},
};
#undef OWNER

#define OWNER pt_curve
static const pt_field CURVE[] = {
    {TEXT("target", target)},
    {CHOICE("property", property, "translation|rotation|scale|morph_weights|influence")},
    {OPTIONAL_TEXT("constraint", constraint)},
    {CHOICE("interpolation", interpolation, "linear|step|cubic")},
    {INT("width", width)},
    {LINK("times", times, PT_KIND_FLOATS), .required = true},
    {LINK("values", values, PT_KIND_FLOATS), .required = true},
    {LINK("modes", modes, PT_KIND_BYTES)},
    {LINK("tangents", tangents, PT_KIND_FLOATS)},
    {0},
};
#undef OWNER

#define OWNER pt_bone_mask
static const pt_field MASK[] = {{TEXT("bone", bone)}, {FLAG("alone", alone)}, {0}};
#undef OWNER

#define OWNER pt_strip
static const pt_strip BLANK_STRIP = {.speed = 1, .repeat = 1, .influence = 1};
static const pt_field STRIP[] = {
    {TEXT("action", action)},
    {LINK("mask", mask, PT_KIND_MASK)},
    {INT("track", track)},
    {FLOATS("start", start, 1)},
    {FLOATS("speed", speed, 1)},
    {FLOATS("repeat", repeat, 1)},
    {FLOATS("blend_in", blend_in, 1)},
    {FLOATS("blend_out", blend_out, 1)},
    {FLOATS("influence", influence, 1)},
    {FLAG("reverse", reverse)},
    {FLAG("combines", additive)},
    {FLAG("holds", holds)},
    {0},
};
#undef OWNER

#define OWNER pt_action
static const pt_field ACTION[] = {
    {TEXT("name", name)},
    {LINK("curves", curves, PT_KIND_CURVES)},
    {LINK("strips", strips, PT_KIND_STRIPS)},
    {OPTIONAL_TEXT("object", object)},
    {FLOATS("fps", fps, 1)},
    {LINK("source_json", source_json, PT_KIND_BYTES)},
    {INT("source_animation", source_animation)},
    {LINK("unplayed_curves", unplayed_curves, PT_KIND_CURVES)},
    {FLAG("retimed", is_retimed)},
    {0},
};
#undef OWNER

#define OWNER pt_object
static const pt_object BLANK_OBJECT = {.placement = {.rotation.w = 1, .scale = {1, 1, 1}},
                                       .action = PT_NO_ACTION};
static const pt_field OBJECT[] = {
    {TEXT("name", name)},
    {OPTIONAL_TEXT("parent_object", parent.object)},
    {OPTIONAL_TEXT("parent_bone", parent.bone)},
    {FLOATS("translation", placement.translation, 3)},
    {FLOATS("rotation", placement.rotation, 4)},
    {FLOATS("scale", placement.scale, 3)},
    {LINK("armature", armature, PT_KIND_ARMATURE), .required = true},
    {LINK("pose", pose, PT_KIND_POSE), .required = true},
    {LINK("bindings", bindings, PT_KIND_BINDINGS)},
    {INT("action", action)},
    {0},
};
#undef OWNER

#define OWNER pt_document
static const pt_document BLANK_DOCUMENT = {.view_state = {.given = true,
                                                          .joint = PT_NO_BONE,
                                                          .orbit.zoom = 1,
                                                          .look = PT_DEFAULT_LOOK,
                                                          .picture = PT_DEFAULT_PICTURE}};
static const pt_field DOCUMENT[] = {
    {LINK("objects", objects, PT_KIND_OBJECTS), .required = true},
    {LINK("actions", actions, PT_KIND_ACTIONS)},
    {LINK("poses", poses, PT_KIND_ACTIONS)},
    {CHOICE("skinning", skinning, PT_SKINNING_NAMES)},
    {FLOATS("unit", unit, 1)},
    {FLOATS("time", view_state.time, 1)},
    {INT("object", view_state.object)},
    {INT("joint", view_state.joint)},
    {FLOATS("azimuth", view_state.orbit.azimuth, 1)},
    {FLOATS("elevation", view_state.orbit.elevation, 1)},
    {FLOATS("zoom", view_state.orbit.zoom, 1)},
    {FLOATS("pan", view_state.orbit.pan, 3)},
    {FLAG("orthographic", view_state.orbit.orthographic)},
    {FLOATS("roll", view_state.orbit.roll, 1)},
    {FLOATS("lens", view_state.orbit.lens, 1)},
    {FLOATS("distance", view_state.orbit.distance, 1)},
    {FLAG("has_aim", view_state.orbit.has_aim)},
    {FLOATS("aim", view_state.orbit.aim, 3)},
    {CHOICE("style", view_state.look.style, PT_DRAWING_STYLE_NAMES)},
    {FLOATS("key_light", view_state.look.lights[PT_KEY_LIGHT], 6)},
    {FLOATS("fill_light", view_state.look.lights[PT_FILL_LIGHT], 6)},
    {FLOATS("rim_light", view_state.look.lights[PT_RIM_LIGHT], 6)},
    {FLOATS("ambient", view_state.look.ambient, 1)},
    {FLAG("shadows", view_state.look.shadows)},
    {INT("width", view_state.picture.width)},
    {INT("height", view_state.picture.height)},
    {INT("samples", view_state.picture.samples)},
    {INT("background", view_state.picture.background)},
    {FLOATS("fps", view_state.picture.fps, 1)},
    {FLAG("ground", view_state.picture.ground)},
    {FLAG("turntable", view_state.picture.turntable)},
    {FLAG("follow", view_state.picture.follows)},
    {FLAG("bones", view_state.picture.shows_bones)},
    {0},
};
#undef OWNER

static pt_status finish_floats(void **block, pt_error *error)
{
    const float *numbers = *block;
    for (int i = 0; i < pt_count(numbers); i++) {
        if (!isfinite(numbers[i])) {
            return pt_fail(error, PT_BAD_INPUT, "number %d is not finite", i);
        }
    }
    return PT_OK;
}

static pt_status finish_image(void **block, pt_error *error)
{
    return pt_image_prepare(*block, error);
}

static pt_status finish_material(void **block, pt_error *error)
{
    pt_material *material = *block;
    pt_texture_map *maps[] = {PT_MAPS_OF(material)};
    for (int i = 0; i < PT_COUNT_OF(maps); i++) {
        if (maps[i]->uv_set < 0 || maps[i]->uv_set >= PT_UV_SETS) {
            return pt_fail(error, PT_BAD_INPUT, "there is no UV set %d", maps[i]->uv_set);
        }
    }
    return PT_OK;
}

static pt_status finish_surfaces(void **block, pt_error *error)
{
    pt_surface *surfaces = *block;
    for (int i = 0; i < pt_count(surfaces); i++) {
        if (pt_validate_surface(&surfaces[i], error) != PT_OK ||
            pt_surface_pack(&surfaces[i], error) != PT_OK) {
            return error->status;
        }
    }
    return PT_OK;
}

/* Format 4 keeps a cubic curve's tangents among its values. */
static pt_status finish_curves(void **block, pt_error *error)
{
    pt_curve *curves = *block;
    for (pt_curve *curve = curves; curve < curves + pt_count(curves); curve++) {
        const bool is_spline = curve->interpolation == PT_CUBIC && !curve->tangents && curve->width > 0 &&
                               pt_count(curve->values) == 3 * (int64_t)pt_count(curve->times) * curve->width;
        if (is_spline && !pt_curve_split_spline(curve)) {
            return pt_fail_memory(error);
        }
    }
    return PT_OK;
}

static pt_status finish_passthrough(void **block, pt_error *error)
{
    return pt_passthrough_is_valid(*block) ? PT_OK
                                           : pt_fail(error, PT_BAD_INPUT, "its bones and nodes do not fit");
}

static pt_status finish_armature(void **block, pt_error *error)
{
    pt_armature *saved = *block;
    pt_bone *bones = pt_block_edit(saved->bones);
    if (!bones) {
        return pt_fail_memory(error);
    }
    saved->bones = NULL;
    pt_armature *indexed = NULL;
    if (pt_armature_create(bones, &indexed, error) != PT_OK) {
        return error->status;
    }
    indexed->root = saved->root;
    indexed->z_up = saved->z_up;
    indexed->facing = saved->facing;
    indexed->map_is_given = saved->map_is_given;
    indexed->passthrough = pt_block_retain(saved->passthrough);
    pt_block_release(saved);
    *block = indexed;
    return PT_OK;
}

const pt_schema pt_schemas[PT_KIND_COUNT] = {
    [PT_KIND_BYTES] = {.tag = "BYTS", .type = &pt_bytes_type},
    [PT_KIND_INTS] = {.tag = "INTS", .type = &pt_ints_type},
    [PT_KIND_FLOATS] = {.tag = "FLTS", .type = &pt_floats_type, .finish = finish_floats},
    [PT_KIND_INFLUENCES] = {.tag = "INFL", .type = &pt_influences_type},
    [PT_KIND_IMAGE] = {"IMAG", &pt_image_type, IMAGE, NULL, true, finish_image},
    [PT_KIND_MATERIAL] = {"MATL", &pt_material_type, MATERIAL, NULL, true, finish_material},
    [PT_KIND_MORPHS] = {"MRPH", &pt_morphs_type, MORPH, NULL, false, NULL},
    [PT_KIND_SURFACES] = {"SURF", &pt_surfaces_type, SURFACE, NULL, false, finish_surfaces},
    [PT_KIND_NAMES] = {"NAMS", &pt_links_type, NAME, NULL, false, NULL},
    [PT_KIND_MESH] = {"MESH", &pt_mesh_type, MESH, NULL, true, NULL},
    [PT_KIND_GROUPS] = {"GRPS", &pt_vertex_groups_type, GROUP, NULL, false, NULL},
    [PT_KIND_BINDINGS] = {"BIND", &pt_bindings_type, BINDING, NULL, false, NULL},
    [PT_KIND_BONES] = {"BONE", &pt_bones_type, BONE, &BLANK_BONE, false, NULL},
    [PT_KIND_VIEWS] = {"VIEW", &pt_links_type, VIEW, NULL, false, NULL},
    [PT_KIND_CURVES] = {"CURV", &pt_curves_type, CURVE, NULL, false, finish_curves},
    [PT_KIND_MASK] = {"MASK", &pt_bone_mask_type, MASK, NULL, false, NULL},
    [PT_KIND_STRIPS] = {"STRP", &pt_strips_type, STRIP, &BLANK_STRIP, false, NULL},
    [PT_KIND_ACTIONS] = {"ACTS", &pt_actions_type, ACTION, NULL, false, NULL},
    [PT_KIND_PASSTHROUGH] = {"PASS", &pt_passthrough_type, PASSTHROUGH, NULL, true, finish_passthrough},
    [PT_KIND_ARMATURE] = {"ARMA", &pt_armature_type, ARMATURE, &BLANK_ARMATURE, true, finish_armature},
    [PT_KIND_CONSTRAINTS] = {"CONS", &pt_constraints_type, CONSTRAINT, &BLANK_CONSTRAINT, false, NULL},
    [PT_KIND_HOLDS] = {"HOLD", &pt_holds_type, HOLD, &BLANK_HOLD, false, NULL},
    [PT_KIND_POSE] = {"POSE", &pt_pose_type, CHANNEL, &BLANK_CHANNEL, false, NULL},
    [PT_KIND_OBJECTS] = {"OBJS", &pt_objects_type, OBJECT, &BLANK_OBJECT, false, NULL},
    [PT_KIND_DOCUMENT] = {"DOCU", &pt_document_type, DOCUMENT, &BLANK_DOCUMENT, true, NULL},
};

size_t pt_field_size(const pt_field *field)
{
    switch (field->type) {
    case PT_FIELD_FLAG:
        return sizeof(bool);
    case PT_FIELD_FLOATS:
        return (size_t)field->count * sizeof(float);
    case PT_FIELD_TEXT:
    case PT_FIELD_LINK:
        return sizeof(void *);
    default:
        return sizeof(int);
    }
}
