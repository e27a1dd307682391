#include "support/fbx_scene.h"

#include <math.h>
#include <string.h>

static const double TICKS = 46186158000.0;

void fbx_release(fbx_scene *scene)
{
    pt_buffer_release(&scene->objects);
    pt_buffer_release(&scene->connections);
}

void fbx_connect(fbx_scene *scene, int source, int destination, const char *property)
{
    if (property) {
        pt_buffer_printf(&scene->connections, "C: 'OP', %d, %d, '%s'\n", source, destination, property);
    } else {
        pt_buffer_printf(&scene->connections, "C: 'OO', %d, %d\n", source, destination);
    }
}

int fbx_add(fbx_scene *scene, int destination, const char *head, const char *body)
{
    const char *slash = strrchr(head, '/');
    const int id = ++scene->last_id;
    pt_buffer_printf(&scene->objects, "%.*s: %d, '%.*s', '%s' {\n", (int)strcspn(head, ":"), head, id,
                     (int)(slash - head), head, slash + 1);
    pt_buffer_append_text(&scene->objects, body);
    pt_buffer_append_text(&scene->objects, "}\n");
    if (destination != FBX_UNCONNECTED) {
        fbx_connect(scene, id, destination, NULL);
    }
    return id;
}

int fbx_add_take(fbx_scene *scene, const char *name, double start, double stop)
{
    pt_buffer head = {0};
    pt_buffer body = {0};
    pt_buffer_printf(&head, "AnimationStack::%s/", name);
    pt_buffer_printf(&body,
                     FBX_PROPERTIES("P: 'LocalStart', 'KTime', 'Time', '', %.0f\n"
                                    "P: 'LocalStop', 'KTime', 'Time', '', %.0f\n"),
                     start * TICKS, stop * TICKS);
    const int stack = fbx_add(scene, FBX_UNCONNECTED, pt_buffer_text(&head), pt_buffer_text(&body));
    pt_buffer_release(&head);
    pt_buffer_release(&body);
    return fbx_add(scene, stack, "AnimationLayer::Base/", "");
}

int fbx_add_curve_node(fbx_scene *scene, int layer, int target, const char *property)
{
    const int node = fbx_add(scene, layer, "AnimationCurveNode::/", "");
    fbx_connect(scene, node, target, property);
    return node;
}

static int bits_of(float number)
{
    int bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

void fbx_add_curve(fbx_scene *scene, int curve_node, const char *component, fbx_keys keys)
{
    pt_buffer body = {0};
    for (int column = 0; column < 2; column++) {
        pt_buffer_printf(&body, "%s: *%d {\na: ", column ? "KeyValueFloat" : "KeyTime", keys.count);
        for (int key = 0; key < keys.count; key++) {
            const double number = (double)keys.pairs[2 * key + column];
            pt_buffer_printf(&body, "%s%.16g", key ? "," : "", column ? number : round(number * TICKS));
        }
        pt_buffer_append_text(&body, "\n}\n");
    }
    pt_buffer_printf(&body,
                     "KeyAttrFlags: *1 {\na: %d\n}\nKeyAttrDataFloat: *4 {\na: %d,%d,%d,0\n}\n"
                     "KeyAttrRefCount: *1 {\na: %d\n}\n%s",
                     keys.flags, bits_of(keys.out_slope), bits_of(keys.in_slope), 6666 << 16 | 6666,
                     keys.count, keys.extra ? keys.extra : "");
    fbx_connect(scene, fbx_add(scene, FBX_UNCONNECTED, "AnimationCurve::/", pt_buffer_text(&body)),
                curve_node, component);
    pt_buffer_release(&body);
}

void fbx_encode(const fbx_scene *scene, fbx_form form, pt_buffer *file)
{
    pt_buffer text = {0};
    pt_buffer_printf(
        &text,
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXHeaderVersion: 1003\nFBXVersion: 7400\n}\n"
        "GlobalSettings: {\n" FBX_PROPERTIES("%s") "}\nObjects: {\n",
        scene->settings ? scene->settings : "");
    pt_buffer_append(&text, scene->objects.bytes, scene->objects.size);
    pt_buffer_append_text(&text, "}\nConnections: {\n");
    pt_buffer_append(&text, scene->connections.bytes, scene->connections.size);
    pt_buffer_append_text(&text, "}\n");
    fbx_encode_text(pt_buffer_text(&text), form, file);
    pt_buffer_release(&text);
}
