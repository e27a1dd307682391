#include "io/gltf/read/gltf_read.h"

#include "io/gltf/read/reader.h"
#include "io/gltf/read/vrm_face.h"

static pt_json_table make_table(pt_gltf_reader *gltf, const char *key)
{
    return pt_json_make_table(&gltf->json, gltf->json.root, key, &gltf->arena);
}

static pt_gltf_list make_list(pt_gltf_reader *gltf, const char *key)
{
    pt_gltf_list list = {.table = make_table(gltf, key)};
    list.cached = pt_gltf_block(gltf, &pt_links_type, list.table.count);
    list.is_invalid = pt_gltf_scratch(gltf, list.table.count, sizeof *list.is_invalid);
    return list;
}

static void index_file(pt_gltf_reader *gltf)
{
    gltf->buffers = make_table(gltf, "buffers");
    gltf->views = make_table(gltf, "bufferViews");
    gltf->textures = make_table(gltf, "textures");
    gltf->samplers = make_table(gltf, "samplers");
    gltf->nodes = make_table(gltf, "nodes");
    gltf->animations = make_table(gltf, "animations");
    gltf->accessors = make_list(gltf, "accessors");
    gltf->images = make_list(gltf, "images");
    gltf->data_images = make_list(gltf, "images");
    gltf->materials = make_list(gltf, "materials");
    gltf->meshes = make_list(gltf, "meshes");
    gltf->skins = make_list(gltf, "skins");
    gltf->meshopt_views = pt_gltf_scratch(gltf, gltf->views.count, sizeof(pt_span));
    gltf->decoded = pt_gltf_scratch(gltf, gltf->accessors.table.count, sizeof(pt_gltf_decoded));
    gltf->draco_meshes = pt_gltf_scratch(gltf, gltf->views.count, sizeof(pt_span));
    gltf->buffer_contents = pt_gltf_scratch(gltf, gltf->buffers.count, sizeof(pt_buffer));
}

static void release_reader(pt_gltf_reader *gltf)
{
    for (int i = 0; gltf->buffer_contents && i < gltf->buffers.count; i++) {
        pt_buffer_release(&gltf->buffer_contents[i]);
    }
    pt_buffer_release(&gltf->draco_reply);
    pt_block_release(gltf->accessors.cached);
    pt_block_release(gltf->images.cached);
    pt_block_release(gltf->data_images.cached);
    pt_block_release(gltf->materials.cached);
    pt_block_release(gltf->meshes.cached);
    pt_block_release(gltf->skins.cached);
    pt_arena_release(&gltf->arena);
    pt_json_release(&gltf->json);
}

pt_status pt_gltf_read(const pt_source *source, pt_model *model, pt_error *error)
{
    pt_gltf_reader gltf = {.source = source, .input_bytes = (int64_t)source->size};
    if (pt_gltf_open(source, &gltf.json, &gltf.binary_chunk, error) != PT_OK) {
        return error->status;
    }
    model->unit = 1;
    pt_gltf_check_extensions(&gltf);
    index_file(&gltf);
    if (!gltf.json.failed) {
        pt_gltf_decode_draco(&gltf);
    }
    if (!gltf.json.failed) {
        pt_gltf_read_nodes(&gltf, model);
    }
    if (!gltf.json.failed) {
        pt_gltf_read_bindings(&gltf, model);
    }
    if (!gltf.json.failed) {
        pt_gltf_read_animations(&gltf, model);
    }
    if (!gltf.json.failed) {
        pt_gltf_read_vrm_face(&gltf, model);
        pt_gltf_read_vrm_face_keys(&gltf, model);
    }
    if (!gltf.json.failed) {
        pt_gltf_read_springs(&gltf, model);
    }
    if (!gltf.json.failed) {
        pt_gltf_read_passthrough(&gltf, model);
    }
    release_reader(&gltf);
    return gltf.json.failed ? error->status : PT_OK;
}
