/* Pieces of Collada text, and a way to open them. */
#ifndef COLLADA_FIXTURE_H
#define COLLADA_FIXTURE_H

#include "support/file_fixture.h"

/* Joins up to ten texts. */
#define ALL(...) FIRST_TEN(__VA_ARGS__, "", "", "", "", "", "", "", "", "", "")
#define FIRST_TEN(a, b, c, d, e, f, g, h, i, j, ...) a b c d e f g h i j

#define NODE(inside) "<node>" inside "</node>"

#define DAE(libraries, nodes)                                                                          \
    "<?xml version='1.0' encoding='utf-8'?>\n<COLLADA version='1.4.1'>" libraries                      \
    "<library_visual_scenes><visual_scene id='scene'>" nodes "</visual_scene></library_visual_scenes>" \
    "<scene><instance_visual_scene url='#scene'/></scene></COLLADA>\n"

#define FLOATS(id, count, stride, numbers)                                                           \
    "<source id='" id "'><float_array id='" id "-array'>" numbers "</float_array><technique_common>" \
    "<accessor source='#" id "-array' count='" #count "' stride='" #stride "'/></technique_common></source>"
#define NAMES(id, names) "<source id='" id "'><Name_array>" names "</Name_array></source>"
#define INPUT(semantic, id) "<input semantic='" semantic "' source='#" id "'/>"
#define INPUT_AT(semantic, id, offset) \
    "<input semantic='" semantic "' source='#" id "' offset='" #offset "'/>"

#define MESH(id, count, positions, parts)                                                           \
    ALL("<library_geometries><geometry id='" id "'><mesh>", FLOATS(id "-xyz", count, 3, positions), \
        "<vertices id='" id "-v'>", INPUT("POSITION", id "-xyz"), "</vertices>", parts,             \
        "</mesh></geometry></library_geometries>")
#define TRIANGLES(id, count, indices) \
    "<triangles count='" #count "'>" INPUT_AT("VERTEX", id "-v", 0) "<p>" indices "</p></triangles>"
#define TRIANGLE(id, positions) MESH(id, 3, positions, TRIANGLES(id, 1, "0 1 2"))
#define INSTANCE_GEOMETRY(id) "<instance_geometry url='#" id "'/>"

#define MOVED(x, y, z) "1 0 0 " #x " 0 1 0 " #y " 0 0 1 " #z " 0 0 0 1 "

/* Each weight is 1, and is number 0 in `pairs`. */
#define SKIN(id, base, count, joints, inverse_binds, lengths, pairs)                                      \
    ALL("<library_controllers><controller id='" id "'><skin source='#" base "'>", NAMES(id "-j", joints), \
        FLOATS(id "-m", count, 16, inverse_binds), FLOATS(id "-w", 1, 1, "1"),                            \
        ALL("<joints>", INPUT("JOINT", id "-j"), INPUT("INV_BIND_MATRIX", id "-m"), "</joints>"),         \
        ALL("<vertex_weights>", INPUT_AT("JOINT", id "-j", 0), INPUT_AT("WEIGHT", id "-w", 1)),           \
        "<vcount>" lengths "</vcount><v>" pairs "</v></vertex_weights>",                                  \
        "</skin></controller></library_controllers>")
#define INSTANCE_CONTROLLER(id, skeletons) \
    "<instance_controller url='#" id "'>" skeletons "</instance_controller>"

#define JOINT(attributes, position, children)                                          \
    "<node type='JOINT' " attributes "><translate sid='move'>" position "</translate>" \
    "<rotate sid='turn'>0 0 1 0</rotate>" children "</node>"

/* `inputs` are more for the sampler, and `sources` what they name. */
#define CURVE(id, target, count, times, stride, values, sources, inputs)                                     \
    ALL("<animation id='" id "'>", FLOATS(id "-t", count, 1, times), FLOATS(id "-o", count, stride, values), \
        sources, "<sampler id='" id "-s'>", INPUT("INPUT", id "-t"), INPUT("OUTPUT", id "-o"), inputs,       \
        "</sampler><channel source='#" id "-s' target='" target "'/></animation>")

/* Two values, at 0 s and 1 s. */
#define KEYS(id, target, values) CURVE(id, target, 2, "0 1", 1, values, "", "")
#define ANIMATIONS(all) "<library_animations>" all "</library_animations>"

/* An editor on "model.dae" in a temporary folder. */
typedef struct collada_fixture {
    folder_path folder;
    fixture at;
    char warnings[1024];
} collada_fixture;

/* Skips the test in a build that cannot read Collada. */
void collada_skip_if_unsupported(void);

/* collada_prepare makes only the folder, for pictures that collada_load then finds. collada_open does
 * both. */
void collada_prepare(collada_fixture *file);
void collada_load(collada_fixture *file, const char *text);
void collada_open(collada_fixture *file, const char *text);
void collada_close(collada_fixture *file);

bool collada_has_vertex(collada_fixture *file, pt_vec3 position);
const pt_object *collada_object(const collada_fixture *file);

/* The text must be refused, with `cause` in the message. */
void collada_refuse(const char *text, const char *cause);

/* Loads libxml2 and Assimp into this process, for a test that opens thousands of files. Each reader's child
 * process would otherwise spend most of its time loading them. */
void collada_preload_libraries(void);

#endif
