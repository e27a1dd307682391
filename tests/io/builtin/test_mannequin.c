/* The built-in mannequin, as the program loads it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "anim/blend.h"
#include "base/box.h"
#include "eval/evaluate.h"
#include "io/import.h"
#include "support/test.h"

#define TEST_ON_DOCUMENT(name) static void name(void **state)

typedef struct profile_row {
    const char *name, *parent; /* a leading ~ stands for the side */
    pt_vec3 y, z;              /* in model space, on the left */
} profile_row;

/* Godot's humanoid profile, less the four fingers. */
static const profile_row profile[] = {
    {"Root", NULL, {0, 1, 0}, {0, 0, 1}},
    {"Hips", "Root", {0, 1, 0}, {0, 0, 1}},
    {"Spine", "Hips", {0, 1, 0}, {0, 0, 1}},
    {"Chest", "Spine", {0, 1, 0}, {0, 0, 1}},
    {"UpperChest", "Chest", {0, 1, 0}, {0, 0, 1}},
    {"Neck", "UpperChest", {0, 1, 0}, {0, 0, 1}},
    {"Head", "Neck", {0, 1, 0}, {0, 0, 1}},
    {"Jaw", "Head", {0, 0, 1}, {0, 1, 0}},
    {"~Eye", "Head", {0, 0, 1}, {0, -1, 0}},
    {"~Shoulder", "UpperChest", {1, 0, 0}, {0, 1, 0}},
    {"~UpperArm", "~Shoulder", {1, 0, 0}, {0, -1, 0}},
    {"~LowerArm", "~UpperArm", {1, 0, 0}, {0, 0, 1}},
    {"~Hand", "~LowerArm", {1, 0, 0}, {0, -1, 0}},
    {"~ThumbMetacarpal", "~Hand", {0.816F, 0, 0.577F}, {0.577F, 0, -0.816F}},
    {"~ThumbProximal", "~ThumbMetacarpal", {0.816F, 0, 0.577F}, {0.577F, 0, -0.816F}},
    {"~ThumbDistal", "~ThumbProximal", {0.816F, 0, 0.577F}, {0.577F, 0, -0.816F}},
    {"~UpperLeg", "Hips", {0, -1, 0}, {0, 0, 1}},
    {"~LowerLeg", "~UpperLeg", {0, -1, 0}, {0, 0, -1}},
    {"~Foot", "~LowerLeg", {0, 0, 1}, {0, 1, 0}},
    {"~Toes", "~Foot", {0, 0, 1}, {0, -1, 0}},
};

static const char *const digits[] = {"Index", "Middle", "Ring", "Little", "Thumb"};

static const pt_surface *surface_of(const pt_document *document)
{
    return document->objects->bindings->mesh->surfaces;
}

static pt_vec3 position_of(const pt_surface *surface, int vertex)
{
    const float *xyz = &surface->positions[3 * vertex];
    return (pt_vec3){xyz[0], xyz[1], xyz[2]};
}

/* The weight that a vertex has on all bones with `part` in their names. */
static float weight_on(const pt_document *document, int vertex, const char *part)
{
    const pt_surface *surface = surface_of(document);
    float sum = 0;
    for (int i = surface->influence_starts[vertex]; i < surface->influence_starts[vertex + 1]; i++) {
        const pt_influence influence = surface->influences[i];
        sum += strstr(document->objects->bindings->groups[influence.group].bone, part) ? influence.weight : 0;
    }
    return sum;
}

static int find_bone(const pt_armature *armature, const char *side, const char *pattern)
{
    char name[64];
    const bool sided = pattern[0] == '~';
    snprintf(name, sizeof name, "%s%s", sided ? side : "", pattern + sided);
    const int bone = pt_armature_find(armature, name);
    assert_int_not_equal(bone, PT_NO_BONE);
    return bone;
}

static pt_vec3 mirrored(pt_vec3 v)
{
    return (pt_vec3){-v.x, v.y, v.z};
}

static void check_row(const pt_skeleton *rest, profile_row row)
{
    const pt_armature *armature = rest->armature;
    const int left = find_bone(armature, "Left", row.name);
    const int right = find_bone(armature, "Right", row.name);
    assert_int_equal(armature->bones[left].parent,
                     row.parent ? find_bone(armature, "Left", row.parent) : PT_NO_BONE);
    assert_int_equal(armature->bones[right].parent,
                     row.parent ? find_bone(armature, "Right", row.parent) : PT_NO_BONE);
    assert_vec3_near(rest->world[left].y, 1e-3, row.y);
    assert_vec3_near(rest->world[left].z, 1e-3, row.z);
    assert_vec3_near(rest->world[right].y, 1e-3, mirrored(row.y));
    assert_vec3_near(rest->world[right].z, 1e-3, mirrored(row.z));
    assert_vec3_near(rest->world[right].origin, 0, mirrored(rest->world[left].origin));
    assert_true(left == right || rest->world[left].origin.x > 0);
}

TEST_ON_DOCUMENT(the_skeleton_is_the_humanoid_profile_and_symmetric)
{
    const pt_object *object = ((const pt_document *)*state)->objects;
    pt_arena arena = {0};
    pt_skeleton rest;
    assert_true(pt_skeleton_init(&rest, object->armature, &object->placement, &arena));
    pt_skeleton_update(&rest);
    assert_int_equal(pt_armature_joint_count(object->armature), 56);
    for (int row = 0; row < PT_COUNT_OF(profile); row++) {
        check_row(&rest, profile[row]);
    }
    for (int finger = 0; finger < 4; finger++) {
        static const char *const joints[] = {"Proximal", "Intermediate", "Distal"};
        char names[4][32] = {"~Hand"};
        for (int joint = 0; joint < 3; joint++) {
            snprintf(names[joint + 1], sizeof names[0], "~%s%s", digits[finger], joints[joint]);
            check_row(&rest, (profile_row){names[joint + 1], names[joint], {1, 0, 0}, {0, -1, 0}});
        }
    }
    pt_arena_release(&arena);
}

TEST_ON_DOCUMENT(it_is_detailed_life_size_and_on_the_floor)
{
    const pt_surface *surface = surface_of(*state);
    pt_box box = PT_BOX_EMPTY;
    for (int vertex = 0; vertex < pt_surface_vertex_count(surface); vertex++) {
        pt_box_include(&box, position_of(surface, vertex));
    }
    assert_in_range(pt_surface_triangle_count(surface), 20000, 32000);
    assert_near(box.low.y, 0, 1e-4);
    assert_near(box.high.y, 1.75, 0.005);
    assert_near(box.high.x - box.low.x, 1.75, 0.06); /* the span of the arms is about the height */
}

typedef struct place {
    pt_vec3 position;
    int vertex;
} place;

static int compare_places(const void *a, const void *b)
{
    return memcmp(&((const place *)a)->position, &((const place *)b)->position, sizeof(pt_vec3));
}

static int compare_edges(const void *a, const void *b)
{
    return memcmp(a, b, 2 * sizeof(int));
}

/* For each vertex, the one that stands for all at its position: colours meet at doubled vertices. */
static int *weld(const pt_surface *surface, pt_arena *arena)
{
    const int count = pt_surface_vertex_count(surface);
    place *places = pt_arena_allocate(arena, count, sizeof *places);
    int *welded = pt_arena_allocate(arena, count, sizeof *welded);
    for (int vertex = 0; vertex < count; vertex++) {
        places[vertex] = (place){position_of(surface, vertex), vertex};
    }
    qsort(places, (size_t)count, sizeof *places, compare_places);
    for (int i = 0; i < count; i++) {
        const bool repeats = i > 0 && compare_places(&places[i - 1], &places[i]) == 0;
        welded[places[i].vertex] = repeats ? welded[places[i - 1].vertex] : places[i].vertex;
    }
    return welded;
}

/* Marks all that is connected to the first triangle, and returns how many vertices that is. */
static int flood(const pt_surface *surface, const int *welded, bool *reached)
{
    int count = 1;
    reached[welded[surface->indices[0]]] = true;
    for (int before = 0; before < count;) {
        before = count;
        for (int corner = 0; corner < pt_count(surface->indices); corner++) {
            const int next = welded[surface->indices[corner - corner % 3 + (corner + 1) % 3]];
            if (reached[welded[surface->indices[corner]]] && !reached[next]) {
                reached[next] = true;
                count++;
            }
        }
    }
    return count;
}

TEST_ON_DOCUMENT(the_body_is_one_closed_surface_without_handles)
{
    const pt_surface *surface = surface_of(*state);
    pt_arena arena = {0};
    const int *welded = weld(surface, &arena);
    bool *in_body = pt_arena_allocate_zeroed(&arena, pt_surface_vertex_count(surface), sizeof *in_body);
    const int vertex_count = flood(surface, welded, in_body);
    int(*edges)[2] = pt_arena_allocate(&arena, pt_count(surface->indices), sizeof *edges);
    int count = 0;
    for (int corner = 0; corner < pt_count(surface->indices); corner++) {
        const int from = welded[surface->indices[corner]];
        if (in_body[from]) {
            edges[count][0] = from;
            edges[count++][1] = welded[surface->indices[corner - corner % 3 + (corner + 1) % 3]];
        } else {
            assert_true(position_of(surface, from).y > 1.55F); /* only the face has loose pieces */
        }
    }
    qsort(edges, (size_t)count, sizeof *edges, compare_edges);
    for (int i = 0; i < count; i++) {
        const int reverse[2] = {edges[i][1], edges[i][0]};
        assert_true(i == 0 || compare_edges(edges[i - 1], edges[i]) != 0);
        assert_non_null(bsearch(reverse, edges, (size_t)count, sizeof *edges, compare_edges));
    }

    /* Euler's number is a sphere's, which it would not be if two fingertips had fused. */
    assert_int_equal(vertex_count - count / 2 + count / 3, 2);
    pt_arena_release(&arena);
}

TEST_ON_DOCUMENT(triangles_face_as_their_normals_do)
{
    const pt_surface *surface = surface_of(*state);
    for (int triangle = 0; triangle < pt_surface_triangle_count(surface); triangle++) {
        const int *corners = &surface->indices[3 * triangle];
        const pt_vec3 a = position_of(surface, corners[0]);
        const pt_vec3 facing = pt_vec3_cross(pt_vec3_sub(position_of(surface, corners[1]), a),
                                             pt_vec3_sub(position_of(surface, corners[2]), a));
        const float *normal = &surface->normals[3 * corners[0]];

        /* The lines drawn on the face are shaded as the skin under them, and the mouth's inside evenly. */
        const bool on_face = a.y > 1.55F && a.z > 0.05F;
        assert_true(on_face || pt_vec3_dot(facing, (pt_vec3){normal[0], normal[1], normal[2]}) > 0);
    }
}

TEST_ON_DOCUMENT(every_bone_but_the_root_holds_some_skin)
{
    const pt_document *document = *state;
    const pt_surface *surface = surface_of(document);
    const pt_vertex_group *groups = document->objects->bindings->groups;
    float heaviest[56] = {0};
    assert_int_equal(pt_count(groups), PT_COUNT_OF(heaviest));
    for (int vertex = 0; vertex < pt_surface_vertex_count(surface); vertex++) {
        assert_in_range(surface->influence_starts[vertex + 1] - surface->influence_starts[vertex], 1, 4);
    }
    for (int i = 0; i < pt_count(surface->influences); i++) {
        const pt_influence influence = surface->influences[i];
        heaviest[influence.group] = pt_maxf(heaviest[influence.group], influence.weight);
    }
    for (int group = 0; group < pt_count(groups); group++) {
        assert_true(strcmp(groups[group].bone, "Root") == 0 ? heaviest[group] == 0 : heaviest[group] > 0.5F);
    }
}

TEST_ON_DOCUMENT(no_digit_or_leg_drags_its_neighbour)
{
    const pt_surface *surface = surface_of(*state);
    for (int vertex = 0; vertex < pt_surface_vertex_count(surface); vertex++) {
        const pt_vec3 position = position_of(surface, vertex);
        const bool past_webs =
            fabsf(position.x) > 0.835F || (fabsf(position.x) > 0.7F && position.z > 0.045F);
        if (past_webs) {
            float most = 0;
            for (int digit = 0; digit < PT_COUNT_OF(digits); digit++) {
                most = pt_maxf(most, weight_on(*state, vertex, digits[digit]));
            }
            assert_near(most, 1, 1e-5);
        } else if (position.y < 0.79F) {
            assert_near(weight_on(*state, vertex, position.x > 0 ? "Left" : "Right"), 1, 1e-5);
        }
    }
}

TEST_ON_DOCUMENT(the_wave_ends_as_it_begins)
{
    const pt_action *wave = ((const pt_document *)*state)->actions;
    assert_int_equal(pt_count(wave), 1);
    assert_string_equal(wave->name, "wave");
    assert_near(pt_curves_end(wave->curves), 2, 0);
    for (int i = 0; i < pt_count(wave->curves); i++) {
        const pt_curve *curve = &wave->curves[i];
        const float *last = curve->values + pt_count(curve->values) - curve->width;
        assert_memory_equal(curve->values, last, (size_t)curve->width * sizeof *last);
    }
}

TEST_ON_DOCUMENT(the_right_hand_waves_while_the_feet_stay_planted)
{
    static const char *const watched[] = {"RightMiddleDistal", "LeftHand",  "LeftFoot",
                                          "LeftToes",          "RightFoot", "RightToes"};
    const pt_document *document = *state;
    const pt_object *object = document->objects;
    pt_arena arena = {0};
    pt_skeleton skeleton;
    assert_true(pt_skeleton_init(&skeleton, object->armature, &object->placement, &arena));
    pt_box paths[PT_COUNT_OF(watched)];
    for (int i = 0; i < PT_COUNT_OF(watched); i++) {
        const int bone = find_bone(object->armature, "", watched[i]);
        paths[i] = PT_BOX_EMPTY;
        for (int step = 0; step < 97; step++) { /* mostly between the keys */
            pt_skeleton_apply_curves(&skeleton, document->actions->curves, 2 * (float)step / 97);
            pt_skeleton_update(&skeleton);
            pt_box_include(&paths[i], skeleton.world[bone].origin);
        }
    }
    assert_true(paths[0].low.y > 1.5F && paths[0].high.x - paths[0].low.x > 0.2F);
    assert_true(paths[1].high.y < 0.95F);
    for (int i = 2; i < PT_COUNT_OF(watched); i++) {
        assert_near(pt_box_longest_side(&paths[i]), 0, 1e-4);
        assert_near(paths[i].low.y, strstr(watched[i], "Toes") ? 0.020 : 0.078, 1e-4); /* as at rest */
    }
    pt_arena_release(&arena);
}

/* The morph's offset of a vertex, times a weight, added to its position. */
static pt_vec3 morphed(const pt_surface *surface, int target, float weight, int vertex)
{
    const pt_morph *morph = &surface->morphs[target];
    const int index = pt_morph_index_of(morph, vertex);
    pt_vec3 offset = {0, 0, 0};
    if (index >= 0) {
        memcpy(&offset, morph->positions + 3 * index, sizeof offset);
    }
    return pt_vec3_mul_add(position_of(surface, vertex), offset, weight);
}

/* The first corner of the nearest triangle that a ray from the front meets at x and y. */
static int seen_at(const pt_surface *surface, int target, float weight, float x, float y, float *depth)
{
    int seen = -1;
    *depth = -1;
    for (int first = 0; first < pt_count(surface->indices); first += 3) {
        const int *corners = &surface->indices[first];
        if (position_of(surface, corners[0]).y < 1.5F) {
            continue;
        }
        pt_vec3 p[3];
        for (int i = 0; i < 3; i++) {
            p[i] = pt_vec3_sub(morphed(surface, target, weight, corners[i]), (pt_vec3){x, y, 0});
        }
        bool is_inside = true;
        for (int i = 0; i < 3; i++) {
            is_inside &= pt_vec3_cross(p[i], p[(i + 1) % 3]).z >= 0;
        }
        const pt_vec3 normal = pt_vec3_cross(pt_vec3_sub(p[1], p[0]), pt_vec3_sub(p[2], p[0]));
        if (is_inside && normal.z > 0 && pt_vec3_dot(normal, p[0]) / normal.z > *depth) {
            *depth = pt_vec3_dot(normal, p[0]) / normal.z;
            seen = corners[0];
        }
    }
    assert_true(seen >= 0);
    return seen;
}

enum { BLINK, SMILE, MOUTH_OPEN, BLINK_LEFT, BLINK_RIGHT };

/* How many points of a grid over one eye show the eyeball. `side` is 1 for the left and -1 for the right. */
static int eyeball_in_view(const pt_document *document, int target, float weight, float side)
{
    int count = 0;
    for (int row = 0; row < 8; row++) {
        for (int column = 0; column < 4; column++) {
            float depth = 0;
            const int seen =
                seen_at(surface_of(document), target, weight, side * (0.022F + 0.007F * (float)column),
                        1.6195F + 0.002F * (float)row, &depth);
            count += weight_on(document, seen, "Eye") > 0;
        }
    }
    return count;
}

TEST_ON_DOCUMENT(a_blink_covers_the_eyeballs)
{
    const int open = eyeball_in_view(*state, BLINK, 0, 1);
    assert_in_range(open, 16, 32);
    assert_in_range(eyeball_in_view(*state, BLINK, 0.5F, 1), open / 5, open / 2);
    assert_int_equal(eyeball_in_view(*state, BLINK, 1, 1) + eyeball_in_view(*state, BLINK, 1, -1), 0);
    assert_int_equal(eyeball_in_view(*state, BLINK_LEFT, 1, 1), 0);
    assert_int_equal(eyeball_in_view(*state, BLINK_RIGHT, 1, 1), open);
}

TEST_ON_DOCUMENT(the_mouth_opens_on_a_hollow_and_a_smile_shows_the_teeth)
{
    float shut = 0;
    float open = 0;
    seen_at(surface_of(*state), MOUTH_OPEN, 0, 0.001F, 1.555F, &shut);
    seen_at(surface_of(*state), MOUTH_OPEN, 1, 0.001F, 1.555F, &open);
    assert_true(open < shut - 0.015F);
    seen_at(surface_of(*state), SMILE, 0, 0.001F, 1.5615F, &shut);
    seen_at(surface_of(*state), SMILE, 1, 0.001F, 1.5615F, &open);
    assert_near(shut - open, 0.004, 0.002);
}

TEST_ON_DOCUMENT(the_morphs_have_names_and_list_only_vertices_of_the_face)
{
    static const char *const names[] = {"blink", "smile", "mouth_open", "blink_left", "blink_right"};
    const pt_surface *surface = surface_of(*state);
    const pt_mesh *mesh = ((const pt_document *)*state)->objects->bindings->mesh;
    assert_int_equal(pt_count(surface->morphs), PT_COUNT_OF(names));
    for (int target = 0; target < PT_COUNT_OF(names); target++) {
        const int *vertices = surface->morphs[target].vertices;
        assert_string_equal(pt_mesh_morph_name(mesh, target), names[target]);
        assert_in_range(pt_count(vertices), 100, 2000);
        for (int i = 0; i < pt_count(vertices); i++) {
            assert_true(position_of(surface, vertices[i]).y > 1.48F &&
                        position_of(surface, vertices[i]).z > 0);
        }
    }
}

static int load_mannequin(void **state)
{
    pt_error error;
    const pt_document *document = NULL;
    assert_ok(pt_load(PT_MANNEQUIN, &(pt_load_options){0}, &document, &error));
    *state = (void *)document; /* cmocka has no const state; the tests only read it */
    return 0;
}

static int release_mannequin(void **state)
{
    pt_block_release(*state);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_skeleton_is_the_humanoid_profile_and_symmetric),
        cmocka_unit_test(it_is_detailed_life_size_and_on_the_floor),
        cmocka_unit_test(the_body_is_one_closed_surface_without_handles),
        cmocka_unit_test(triangles_face_as_their_normals_do),
        cmocka_unit_test(every_bone_but_the_root_holds_some_skin),
        cmocka_unit_test(no_digit_or_leg_drags_its_neighbour),
        cmocka_unit_test(the_wave_ends_as_it_begins),
        cmocka_unit_test(the_right_hand_waves_while_the_feet_stay_planted),
        cmocka_unit_test(a_blink_covers_the_eyeballs),
        cmocka_unit_test(the_mouth_opens_on_a_hollow_and_a_smile_shows_the_teeth),
        cmocka_unit_test(the_morphs_have_names_and_list_only_vertices_of_the_face),
    };
    return cmocka_run_group_tests(tests, load_mannequin, release_mannequin);
}
