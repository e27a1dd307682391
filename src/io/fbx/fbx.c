#include "io/fbx/fbx.h"

#include "io/fbx/reader.h"
#include "io/fbx/syntax.h"

enum { FIRST_VERSION = 6000 };

bool pt_fbx_recognise(const pt_source *source)
{
    return pt_fbx_is_binary(source->bytes, source->size) ||
           pt_token_is(pt_tokenizer_first_word(source->bytes, source->size, ";"), "fbxheaderextension:");
}

static pt_vec3 read_axis(const pt_fbx_scene *scene, const char *axis, const char *sign, int default_axis)
{
    const pt_vec3 along = pt_vec3_axis(pt_fbx_enum(scene->file, &scene->settings, axis, 3, default_axis));
    return pt_vec3_scale(along, pt_fbx_number(scene->file, &scene->settings, sign, 1) < 0 ? -1.0F : 1.0F);
}

/* The file names the axes that point right, up and to the front. The usual Z-up is the model's own flag, and
 * any other choice becomes a transform. With --up the coordinates are taken as they are. */
static pt_transform read_axes(pt_fbx_reader *reader)
{
    const pt_fbx_scene *scene = &reader->scene;
    const pt_affine into_file = {read_axis(scene, "CoordAxis", "CoordAxisSign", 0),
                                 read_axis(scene, "UpAxis", "UpAxisSign", 1),
                                 .z = read_axis(scene, "FrontAxis", "FrontAxisSign", 2)};
    const pt_up_axis given = reader->source->options->up;
    reader->up = given == PT_UP_AUTO ? into_file.y : pt_vec3_axis(given == PT_UP_Z ? 2 : 1);
    pt_affine from_file = PT_AFFINE_IDENTITY;
    const bool is_invertible = pt_affine_invert(&into_file, &from_file);
    const bool is_usual = into_file.x.x > 0 && into_file.z.y < 0;
    reader->model->z_up = into_file.y.z > 0 && (is_usual || !is_invertible);
    const bool is_as_written = reader->model->z_up || given != PT_UP_AUTO;
    return is_as_written ? PT_TRANSFORM_IDENTITY : pt_affine_decompose(&from_file);
}

/* The file counts its unit in centimetres. */
static float read_unit(const pt_fbx_scene *scene)
{
    const float unit = pt_fbx_number(scene->file, &scene->settings, "UnitScaleFactor", 1) / 100;
    return unit > 1e-9F && unit < 1e9F ? unit : 0;
}

static void warn_of_nurbs(const pt_fbx_reader *reader)
{
    for (const pt_fbx_node *node = reader->nodes; node < reader->nodes + reader->node_count; node++) {
        const pt_token kind = node->model->subclass;
        if (pt_fbx_token_equals(kind, "NurbsSurface") || pt_fbx_token_equals(kind, "TrimNurbsSurface") ||
            pt_fbx_token_equals(kind, "Nurb") || pt_fbx_token_equals(kind, "Patch")) {
            pt_report(&reader->source->options->warnings,
                      "%s: going on without its NURBS surfaces, such as \"%.*s\"; convert them to polygons",
                      reader->source->path, PT_TOKEN_QUOTED(node->model->name));
            return;
        }
    }
}

static void read_model(pt_fbx_reader *reader)
{
    const pt_transform axes = read_axes(reader);
    reader->model->unit = read_unit(&reader->scene);
    reader->converted = pt_block_create(&pt_links_type, 2 * reader->scene.object_count);
    pt_fbx_check_memory(reader->file, reader->converted != NULL);
    reader->is_unreadable =
        pt_fbx_allocate(reader->file, &reader->file->arena, reader->scene.object_count, sizeof(bool));
    pt_fbx_read_nodes(reader);
    warn_of_nurbs(reader);
    pt_fbx_find_hidden(reader);
    pt_fbx_scan_takes(reader);
    pt_fbx_find_rest_pose(reader);
    pt_fbx_make_armature(reader, &axes);
    pt_fbx_make_bindings(reader);
    pt_fbx_make_actions(reader);
    if (!reader->file->failed) {
        pt_fbx_check(reader->file, pt_image_cache_check(&reader->images, reader->file->error));
    }
    if (!reader->file->failed && pt_count(reader->model->bindings) == 0 &&
        pt_armature_joint_count(reader->model->armature) == 0) {
        pt_fbx_fail(reader->file, "it has no joints and no polygons, so there is nothing to show");
    }
}

static void parse_records(pt_fbx_file *file)
{
    pt_fbx_tree_builder builder = {file, 0, {&file->root}, {&file->root.children}};
    file->is_binary = pt_fbx_is_binary(file->bytes, file->size);
    if (file->is_binary) {
        pt_fbx_parse_binary(&builder);
    } else {
        pt_fbx_parse_ascii(&builder);
    }
}

pt_status pt_fbx_read(const pt_source *source, pt_model *model, pt_error *error)
{
    pt_fbx_file file;
    pt_fbx_file_init(&file, source->bytes, source->size, error);
    parse_records(&file);
    if (file.version > 0 && file.version < FIRST_VERSION) {
        pt_fbx_check(&file,
                     pt_fail(error, PT_UNSUPPORTED,
                             "it is FBX 5 or older (file version %d), and posetty reads FBX 6 and 7; export "
                             "it again, or convert it with Autodesk's FBX Converter",
                             file.version));
    }
    pt_fbx_reader reader = {.source = source, .file = &file, .model = model};
    pt_fbx_scene_read(&reader.scene, &file);
    if (!file.failed) {
        read_model(&reader);
    }
    pt_block_release(reader.converted);
    pt_opacity_cache_release(&reader.opacities);
    pt_image_cache_release(&reader.images);
    pt_arena_release(&reader.scratch);
    pt_arena_release(&file.arena);
    return file.failed ? error->status : PT_OK;
}
