#include "support/face_fixture.h"

#include <stdio.h>

gltf_file face_file_start(void)
{
    gltf_file file = {0};
    gltf_add_triangle(&file);
    gltf_add_floats(&file, 1, 0, 1);
    return file;
}

void face_fixture_open(fixture *made, gltf_file *file, const char *body)
{
    gltf_load(file, body);
    fixture_open_on(made, file->document);
    gltf_release(file);
}

void face_file_save(gltf_file *file, const char *body, const char *folder, const char *name)
{
    char path[4200];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    gltf_assemble_glb(file, body);
    FILE *out = fopen(path, "wb");
    assert_non_null(out);
    assert_int_equal(fwrite(file->bytes.bytes, 1, file->bytes.size, out), file->bytes.size);
    fclose(out);
    gltf_release(file);
}

float face_weight_at(fixture *made, const char *morph, float time)
{
    pt_error error;
    pt_evaluation posed = {0};
    const pt_binding *bindings = made->editor.document->objects[0].bindings;
    assert_ok(pt_evaluate(&posed, made->editor.document, time, NULL, PT_ISA_BASELINE, &error));
    float weight = NAN;
    for (int i = 0, surface = 0; i < pt_count(bindings); i++) {
        const int target = pt_binding_find_morph(&bindings[i], morph);
        weight = target < 0 ? weight : posed.surfaces[surface].morph_weights[target];
        surface += pt_count(bindings[i].mesh->surfaces);
    }
    pt_evaluation_release(&posed);
    assert_false(isnan(weight));
    return weight;
}
