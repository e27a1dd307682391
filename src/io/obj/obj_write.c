#include "io/obj/obj_write.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "io/obj/polypaint.h"

/* How many of each kind have been written. OBJ numbers them through the whole file, from 1. */
typedef struct written_counts {
    int positions, uvs, normals;
} written_counts;

static void write_triple(pt_buffer *text, const char *keyword, float *const values[3], int slot)
{
    pt_buffer_printf(text, "%s %.9g %.9g %.9g\n", keyword, (double)values[0][slot], (double)values[1][slot],
                     (double)values[2][slot]);
}

/* Writes the UV at which the material samples its main map. OBJ's v runs up from the bottom of the image. */
static void write_uv(pt_buffer *text, const pt_surface *surface, int vertex)
{
    const pt_texture_map *map = pt_mtl_main_map(surface->material);
    const float *stored = surface->uvs[map && surface->uvs[map->uv_set] ? map->uv_set : 0] + 2 * vertex;
    float uv[2] = {stored[0], stored[1]};
    for (int i = 0; map && i < 2; i++) {
        uv[i] = map->transform[i][0] * stored[0] + map->transform[i][1] * stored[1] + map->transform[i][2];
    }
    pt_buffer_printf(text, "vt %.7g %.7g\n", (double)uv[0], (double)(1 - uv[1]));
}

/* Fills `numbers` with each used vertex's number among the vertices written. */
static void write_vertices(pt_buffer *text, const pt_skinned_surface *skinned, int *numbers)
{
    const pt_surface *surface = skinned->surface;
    int written = 0;
    for (int vertex = 0; vertex < pt_surface_vertex_count(surface); vertex++) {
        const int slot = skinned->packed->slots[vertex];
        if (slot < 0) {
            continue;
        }
        numbers[vertex] = ++written;
        write_triple(text, "v", skinned->positions, slot);
        if (surface->uvs[0]) {
            write_uv(text, surface, vertex);
        }
        if (surface->normals) {
            write_triple(text, "vn", skinned->normals, slot);
        }
    }
}

static void write_corner(pt_buffer *text, const pt_surface *surface, const written_counts *before, int number)
{
    pt_buffer_printf(text, " %d", before->positions + number);
    if (surface->uvs[0]) {
        pt_buffer_printf(text, "/%d", before->uvs + number);
    }
    if (surface->normals) {
        pt_buffer_printf(text, "%s%d", surface->uvs[0] ? "/" : "//", before->normals + number);
    }
}

/* `material` is a name in the MTL, or NULL. */
static void write_surface(pt_buffer *text, const pt_skinned_surface *skinned, const char *material,
                          bool writes_colours, written_counts *written)
{
    const pt_surface *surface = skinned->surface;
    int *numbers = calloc((size_t)pt_surface_vertex_count(surface) + 1, sizeof *numbers);
    if (!numbers) {
        text->failed = true;
        return;
    }
    write_vertices(text, skinned, numbers);
    if (writes_colours) {
        pt_polypaint_write(skinned, text);
    }
    if (material) {
        pt_buffer_printf(text, "usemtl %s\n", material);
    }
    for (int triangle = 0; triangle < pt_surface_triangle_count(surface); triangle++) {
        pt_buffer_append_text(text, "f");
        for (int corner = 0; corner < 3; corner++) {
            const int vertex = surface->indices[3 * triangle + (skinned->mirrored ? 2 - corner : corner)];
            write_corner(text, surface, written, numbers[vertex]);
        }
        pt_buffer_append_text(text, "\n");
    }
    free(numbers);
    const int count = skinned->packed->vertex_count;
    written->positions += count;
    written->uvs += surface->uvs[0] ? count : 0;
    written->normals += surface->normals ? count : 0;
}

/* A backslash at the end of a line would join the next line to it. */
static void write_name(pt_buffer *text, const char *node)
{
    char name[256];
    snprintf(name, sizeof name, "%s", node);
    pt_text_make_printable(name);
    for (char *mark = strchr(name, '\\'); mark; mark = strchr(mark + 1, '\\')) {
        if (!mark[strspn(mark, "\\ ")]) {
            *mark = '_';
        }
    }
    pt_buffer_printf(text, "o %s\n", name);
}

/* Blender keeps a mesh's colours only if all its vertices have one. */
static bool has_colours(const pt_mesh *mesh)
{
    bool found = false;
    for (int i = 0; i < pt_count(mesh->surfaces); i++) {
        found |= mesh->surfaces[i].colours != NULL;
    }
    return found;
}

void pt_obj_write(const pt_document *document, const pt_evaluation *posed, const pt_mtl_output *mtl,
                  pt_buffer *text)
{
    const pt_skinned_surface *next = posed->surfaces;
    written_counts written = {0};
    pt_buffer_append_text(text, "# Written by posetty\n");
    if (mtl->name) {
        pt_buffer_printf(text, "mtllib %s\n", mtl->name);
    }
    for (int object = 0; object < pt_count(document->objects); object++) {
        const pt_binding *bindings = document->objects[object].bindings;
        for (int i = 0; i < pt_count(bindings); i++) {
            if (posed->document->objects[object].bindings[i].hidden) {
                next += pt_count(bindings[i].mesh->surfaces);
                continue;
            }
            write_name(text, bindings[i].node);
            const bool writes_colours = has_colours(bindings[i].mesh);
            for (int surface = 0; surface < pt_count(bindings[i].mesh->surfaces); surface++) {
                const char *material = pt_mtl_material_name(mtl, next->surface->material);
                write_surface(text, next++, material, writes_colours, &written);
            }
        }
    }
}

static bool is_finite(const pt_skinned_surface *skinned)
{
    bool finite = true;
    for (int slot = 0; !skinned->hidden && slot < skinned->packed->vertex_count; slot++) {
        finite &= pt_vec3_is_finite(pt_skinned_position(skinned, slot));
    }
    return finite;
}

/* Every number in a file is finite, but their products need not be. */
static pt_status check_finite(const pt_document *document, const pt_evaluation *posed, pt_error *error)
{
    const pt_skinned_surface *next = posed->surfaces;
    for (int object = 0; object < pt_count(document->objects); object++) {
        const pt_binding *bindings = document->objects[object].bindings;
        for (int i = 0; i < pt_count(bindings); i++) {
            for (int surface = 0; surface < pt_count(bindings[i].mesh->surfaces); surface++) {
                if (!is_finite(next++)) {
                    return pt_fail(error, PT_BAD_INPUT,
                                   "\"%s\" has vertices too far out to be written as numbers",
                                   bindings[i].node);
                }
            }
        }
    }
    return PT_OK;
}

pt_status pt_obj_export(const pt_document *document, const pt_export_request *request, pt_buffer *bytes,
                        pt_error *error)
{
    pt_evaluation posed = {0};
    pt_status status = pt_evaluate(&posed, document, request->time, NULL, pt_isa_best(), error);
    if (status == PT_OK) {
        status = check_finite(document, &posed, error);
    }
    pt_mtl_output mtl = {0};
    if (status == PT_OK && request->sidecars) {
        status = pt_mtl_write(posed.document, request, &mtl, error);
    }
    if (status == PT_OK) {
        pt_obj_write(document, &posed, &mtl, bytes);
    }
    pt_mtl_output_release(&mtl);
    pt_evaluation_release(&posed);
    return status;
}
