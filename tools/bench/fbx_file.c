#include "fbx_file.h"

#include <math.h>
#include <stdio.h>

#include "base/scalar.h"
#include "support/fbx_scene.h"

enum { JOINTS = 65, FRAMES = 60, AROUND = 100, RINGS = 280 };

static double height_of(int vertex, int rings)
{
    return (JOINTS - 1) * floor((double)vertex / AROUND) / rings;
}

/* A bumpy tube, so that its numbers pack as badly as a modelled mesh's do. */
static void append_point(pt_buffer *text, int vertex, double height)
{
    const double angle = 2 * PT_PI * vertex / AROUND;
    const double radius = 1 + 0.1 * sin(1.7 * vertex);
    pt_buffer_printf(text, "%.16g,%.16g,%.16g,", (double)(float)(radius * cos(angle)),
                     (double)(float)(height + 0.01 * sin(0.3 * vertex)),
                     (double)(float)(-radius * sin(angle)));
}

static int vertex_at(int corner)
{
    const int quad = corner / 4;
    const int step = corner % 4;
    return (quad / AROUND + step / 2) * AROUND + (quad + (step == 1 || step == 2)) % AROUND;
}

static void open_array(pt_buffer *text, const char *name, int count)
{
    pt_buffer_printf(text, "%s: *%d {\na: ", name, count);
}

/* In place of the last comma. */
static void close_array(pt_buffer *text)
{
    text->size--;
    pt_buffer_append_text(text, "\n}\n");
}

static void append_corners(pt_buffer *text, const char *name, int corners, bool marks_ends)
{
    open_array(text, name, corners);
    for (int corner = 0; corner < corners; corner++) {
        pt_buffer_printf(text, "%d,", marks_ends && corner % 4 == 3 ? ~vertex_at(corner) : vertex_at(corner));
    }
    close_array(text);
}

static void append_geometry(pt_buffer *text, int rings)
{
    const int corners = 4 * AROUND * (rings - 1);
    open_array(text, "Vertices", 3 * AROUND * rings);
    for (int vertex = 0; vertex < AROUND * rings; vertex++) {
        append_point(text, vertex, height_of(vertex, rings));
    }
    close_array(text);
    append_corners(text, "PolygonVertexIndex", corners, true);
    pt_buffer_append_text(text, "LayerElementNormal: 0 {\nMappingInformationType: 'ByPolygonVertex'\n"
                                "ReferenceInformationType: 'Direct'\n");
    open_array(text, "Normals", 3 * corners);
    for (int corner = 0; corner < corners; corner++) {
        append_point(text, vertex_at(corner), 0);
    }
    close_array(text);
    pt_buffer_append_text(text, "}\nLayerElementUV: 0 {\nMappingInformationType: 'ByPolygonVertex'\n"
                                "ReferenceInformationType: 'IndexToDirect'\n");
    open_array(text, "UV", 2 * AROUND * rings);
    for (int i = 0; i < 2 * AROUND * rings; i++) {
        pt_buffer_printf(text, "%.16g,", (double)(float)(0.5 + 0.5 * sin(0.013 * i)));
    }
    close_array(text);
    append_corners(text, "UVIndex", corners, false);
    pt_buffer_append_text(text,
                          "}\nLayer: 0 {\nLayerElement: {\nType: 'LayerElementNormal'\nTypedIndex: 0\n}\n"
                          "LayerElement: {\nType: 'LayerElementUV'\nTypedIndex: 0\n}\n}\n");
}

static void append_cluster(pt_buffer *text, int joint, int rings)
{
    const int first = AROUND * pt_max((joint - 1) * rings / (JOINTS - 1), 0);
    const int end = AROUND * pt_min((joint + 1) * rings / (JOINTS - 1) + 1, rings);
    open_array(text, "Indexes", end - first);
    for (int vertex = first; vertex < end; vertex++) {
        pt_buffer_printf(text, "%d,", vertex);
    }
    close_array(text);
    open_array(text, "Weights", end - first);
    for (int vertex = first; vertex < end; vertex++) {
        pt_buffer_printf(text, "%.6f,",
                         fmax(1 - fabs(height_of(vertex, rings) - joint), 0) * (0.9 + 0.1 * sin(vertex)));
    }
    close_array(text);
    for (int side = -1; side <= 1; side += 2) {
        open_array(text, side < 0 ? "Transform" : "TransformLink", 16);
        pt_buffer_printf(text, "1,0,0,0,0,1,0,0,0,0,1,0,0,%d,0,1,", side * joint);
        close_array(text);
    }
}

static void add_rotation(fbx_scene *scene, int layer, int joint, int frames)
{
    const int node = fbx_add_curve_node(scene, layer, joint, "Lcl Rotation");
    for (int axis = 0; axis < 3; axis++) {
        pt_buffer pairs = {0};
        for (int frame = 0; frame < frames; frame++) {
            const float key[2] = {(float)frame / 30, (float)(20 * sin(0.2 * frame + joint + axis))};
            pt_buffer_append(&pairs, key, sizeof key);
        }
        fbx_add_curve(scene, node, (const char *[]){"d|X", "d|Y", "d|Z"}[axis],
                      (fbx_keys){frames, (const float *)pairs.bytes, .flags = FBX_AUTO});
        pt_buffer_release(&pairs);
    }
}

bool fbx_file_write(const char *path, int scale)
{
    fbx_scene scene = {0};
    pt_buffer text = {0};
    append_geometry(&text, scale * RINGS);
    const int model = fbx_add(&scene, FBX_ROOT, "Model::body/Mesh", "Version: 232\n");
    const int skin = fbx_add(&scene, fbx_add(&scene, model, "Geometry::body/Mesh", pt_buffer_text(&text)),
                             "Deformer::skin/Skin", "Version: 101\n");
    const int layer = fbx_add_take(&scene, "mixamo.com", 0, scale * FRAMES / 30.0);
    for (int joint = 0, parent = FBX_ROOT; joint < JOINTS; joint++) {
        char head[40];
        (void)snprintf(head, sizeof head, "Model::joint%d/LimbNode", joint);
        parent = fbx_add(
            &scene, parent, head,
            FBX_PROPERTIES(FBX_VECTOR("Lcl Translation", 0, 1, 0) FBX_VECTOR("PreRotation", 0, 5, 0)));
        pt_buffer_clear(&text);
        append_cluster(&text, joint, scale * RINGS);
        fbx_connect(&scene, parent, fbx_add(&scene, skin, "Deformer::cluster/Cluster", pt_buffer_text(&text)),
                    NULL);
        add_rotation(&scene, layer, parent, scale * FRAMES);
    }
    pt_buffer_clear(&text);
    fbx_encode(&scene, FBX_BINARY, &text);
    FILE *file = fopen(path, "wb");
    const bool is_written = file && fwrite(text.bytes, 1, text.size, file) == text.size;
    fbx_release(&scene);
    pt_buffer_release(&text);
    return file && fclose(file) == 0 && is_written;
}
