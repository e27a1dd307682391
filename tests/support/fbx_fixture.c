#include "support/fbx_fixture.h"

#include "io/document/archive.h"
#include "model/validate.h"

static void keep_warning(void *context, const char *line)
{
    pt_buffer_printf(context, "%s\n", line);
}

static void save(const pt_document *document, pt_buffer *archive)
{
    pt_error error;
    pt_archive_writer writer = {0};
    assert_ok(pt_archive_write(&writer, PT_DOCUMENT_MAGIC, document, archive, &error));
    pt_archive_writer_release(&writer);
}

static void open_forms(fbx_fixture *made, pt_buffer files[FBX_FORM_COUNT])
{
    pt_buffer archives[FBX_FORM_COUNT] = {0};
    made->folder = *made->folder.text ? made->folder : folder_create();
    for (int form = 0; form < FBX_FORM_COUNT; form++) {
        pt_error error;
        const pt_document *document = NULL;
        const pt_load_options options = {
            .warnings = {form == FBX_ASCII ? keep_warning : NULL, &made->warnings}};
        folder_write(&made->folder, "scene.fbx", files[form].bytes, files[form].size);
        assert_ok(pt_load(folder_file(&made->folder, "scene.fbx").text, &options, &document, &error));
        assert_ok(pt_validate_document(document, &error));
        save(document, &archives[form]);
        assert_int_equal(archives[form].size, archives[0].size);
        assert_memory_equal(archives[form].bytes, archives[0].bytes, archives[0].size);
        if (form == FBX_ASCII) {
            fixture_open_on(&made->at, document);
        }
        pt_block_release(document);
    }
    for (int form = 0; form < FBX_FORM_COUNT; form++) {
        pt_buffer_release(&archives[form]);
        pt_buffer_release(&files[form]);
    }
}

void fbx_open(fbx_fixture *made, fbx_scene *scene)
{
    pt_buffer files[FBX_FORM_COUNT] = {0};
    for (int form = 0; form < FBX_FORM_COUNT; form++) {
        fbx_encode(scene, (fbx_form)form, &files[form]);
    }
    fbx_release(scene);
    open_forms(made, files);
}

void fbx_open_text(fbx_fixture *made, const char *text)
{
    pt_buffer files[FBX_FORM_COUNT] = {0};
    for (int form = 0; form < FBX_FORM_COUNT; form++) {
        fbx_encode_text(text, (fbx_form)form, &files[form]);
    }
    open_forms(made, files);
}

void fbx_close(fbx_fixture *made)
{
    fixture_close(&made->at);
    folder_remove(&made->folder);
    pt_buffer_release(&made->warnings);
    *made = (fbx_fixture){0};
}

pt_error fbx_refusal(const void *bytes, size_t size)
{
    const pt_document *document = NULL;
    pt_error error = {0};
    assert_int_not_equal(
        pt_load_source(&(pt_source){"a.fbx", bytes, size, &(pt_load_options){0}}, &document, &error), PT_OK);
    return error;
}

int fbx_add_mesh(fbx_scene *scene, int parent, const char *head, const char *properties, const char *geometry)
{
    const int node = fbx_add(scene, parent, head, properties);
    fbx_add(scene, node, "Geometry::/Mesh", geometry);
    return node;
}

void fbx_animate(fbx_scene *scene, int layer, int node, const char *property, const char *component,
                 fbx_keys keys)
{
    fbx_add_curve(scene, fbx_add_curve_node(scene, layer, node, property), component, keys);
}

pt_vec3 fbx_head_at(fbx_fixture *made, double time, const char *joint)
{
    fixture_run(&made->at, "action 0\ntime %.6f", time);
    return fixture_head(&made->at, joint);
}
