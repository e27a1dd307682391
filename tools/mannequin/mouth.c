#include "mouth.h"

#include <assert.h>

#include "body.h"
#include "bones.h"
#include "cut.h"
#include "expression.h"
#include "head.h"
#include "weights.h"

enum { MAX_LIP_VERTICES = 48, TEETH_RINGS = 9, TEETH_SIDES = 6 };

/* Each lip lies this far from the line between them, so that the two share no position. */
#define LIP_GAP 0.15F

/* The vertices along the left half of the mouth, from the centre line outward. */
typedef struct lips {
    int count;
    int upper[MAX_LIP_VERTICES], lower[MAX_LIP_VERTICES];
    int corner; /* the next vertex, which both lips share */
} lips;

static float lip_line(pt_vec3 p)
{
    return p.z > 60 && p.x < MOUTH_HALF_WIDTH + 9 ? p.y - pt_head_smile(p.x) : NAN;
}

static bool is_on_line(pt_vec3 p)
{
    return fabsf(lip_line(p)) <= 0.06F;
}

/* The edges are halved once, or an open mouth would show their corners. */
void pt_mouth_outline(pt_patch *patch)
{
    pt_cut(patch, pt_body_distance, lip_line, 0);
    const int count = patch->count;
    for (int a = 0; a < count; a++) {
        const pt_patch_node node = patch->nodes[a];
        for (int i = 0; is_on_line(node.position) && i < node.corner_count; i++) {
            const int b = node.corners[i].next;
            if (b < count && is_on_line(patch->nodes[b].position)) {
                pt_patch_node *middle = &patch->nodes[pt_patch_split(patch, a, b)];
                middle->position = pt_head_front(middle->position.x, pt_head_smile(middle->position.x));
            }
        }
    }
}

pt_vec3 pt_mouth_upper_lip(float x)
{
    return pt_head_front(x, pt_head_smile(x) + LIP_GAP);
}

/* The first vertex of the line beyond `x`. */
static int next_on_line(const pt_figure *figure, float x)
{
    int found = -1;
    for (int i = 0; i < figure->vertex_count; i++) {
        const pt_vec3 p = figure->vertices[i].position;
        if (is_on_line(p) && p.x > x && (found < 0 || p.x < figure->vertices[found].position.x)) {
            found = i;
        }
    }
    assert(found >= 0);
    return found;
}

/* Gives the triangles under the line the lower lip's vertex in place of the upper lip's. */
static void detach_lower_lip(pt_figure *figure, int upper, int lower)
{
    for (int i = 0; i < figure->triangle_count; i++) {
        uint16_t *triangle = figure->triangles[i];
        float height = 0;
        for (int k = 0; k < 3; k++) {
            const pt_vec3 p = figure->vertices[triangle[k]].position;
            height += p.y - pt_head_smile(p.x);
        }
        for (int k = 0; height < 0 && k < 3; k++) {
            triangle[k] = triangle[k] == upper ? (uint16_t)lower : triangle[k];
        }
    }
}

static void move_lip(pt_figure_vertex *vertex, float height)
{
    vertex->position.y = height;
    vertex->skin = pt_weights_at(vertex->position);
}

static lips part_lips(pt_figure *figure)
{
    lips made = {.corner = next_on_line(figure, -1)};
    while (figure->vertices[made.corner].position.x < MOUTH_HALF_WIDTH) {
        assert(made.count < MAX_LIP_VERTICES);
        const int upper = made.upper[made.count] = made.corner;
        const int lower = made.lower[made.count++] = figure->vertex_count;
        pt_figure_add_vertex(figure, figure->vertices[upper]);
        detach_lower_lip(figure, upper, lower);
        const float height = pt_head_smile(figure->vertices[upper].position.x);
        move_lip(&figure->vertices[upper], height + LIP_GAP);
        move_lip(&figure->vertices[lower], height - LIP_GAP);
        made.corner = next_on_line(figure, figure->vertices[upper].position.x);
    }
    return made;
}

/* The pocket's section, from the upper lip to the lower. Each point moves with one of the lips. */
static const struct {
    bool is_lower;
    float up, back; /* from that lip, in the middle of the mouth */
    pt_vec3 colour;
} POCKET[] = {
    {false, 0, 0, {150, 78, 66}},   {false, 1, 3, {110, 46, 44}}, {false, 7, 5, {70, 26, 28}},
    {false, 5, 24, {44, 16, 20}},   {true, 1, 26, {70, 24, 30}},  {true, 2, 15, {196, 92, 96}},
    {true, -1, 8, {206, 104, 104}}, {true, -3, 5, {110, 42, 44}}, {true, -0.3F, 2, {170, 88, 76}},
    {true, 0, 0, {196, 116, 96}},
};

/* A copy of a lip's vertex, with its weights and offsets. The normal is fixed, since the colours hold the
 * shade. */
static void add_pocket_vertex(pt_figure *figure, int lip, pt_vec3 offset, pt_vec3 colour)
{
    pt_figure_vertex vertex = figure->vertices[lip];
    vertex.position = pt_vec3_add(vertex.position, offset);
    vertex.normal = (pt_vec3){0, -0.28F, 0.96F};
    vertex.colour = colour;
    for (int target = 0; target < TARGET_COUNT; target++) {
        vertex.offsets[target].normal = (pt_vec3){0, 0, 0};
    }
    pt_figure_add_vertex(figure, vertex);
}

static void add_pocket(pt_figure *figure, const lips *mouth)
{
    const int rows = PT_COUNT_OF(POCKET);
    const int first = figure->vertex_count;
    for (int column = 0; column < mouth->count; column++) {
        for (int row = 0; row < rows; row++) {
            const int lip = POCKET[row].is_lower ? mouth->lower[column] : mouth->upper[column];
            const float across = figure->vertices[lip].position.x / MOUTH_HALF_WIDTH;
            const pt_vec3 offset = {0, POCKET[row].up * (1 - 0.7F * across),
                                    -POCKET[row].back * (1 - 0.3F * across)};
            const float shade = offset.z < -4 ? pt_ramp(across, 0.3F, 0.9F) : 0;
            add_pocket_vertex(figure, lip, offset,
                              pt_vec3_lerp(POCKET[row].colour, (pt_vec3){56, 20, 24}, shade));
        }
    }
    const int corner = figure->vertex_count;
    add_pocket_vertex(figure, mouth->corner, (pt_vec3){0, 0, 0}, (pt_vec3){110, 52, 46});
    for (int here = first; here < corner; here++) {
        if ((here - first) % rows == rows - 1) {
            continue;
        }
        const bool is_last = here + rows >= corner;
        pt_figure_add_triangle(figure, here, here + 1, is_last ? corner : here + rows);
        if (!is_last) {
            pt_figure_add_triangle(figure, here + 1, here + rows + 1, here + rows);
        }
    }
}

/* The upper row, as one flattened tube behind the lip. */
static void add_teeth(pt_figure *figure)
{
    for (int ring = 0; ring < TEETH_RINGS; ring++) {
        const float along = (float)ring / (TEETH_RINGS - 1);
        const float x = 25 * along;
        const pt_vec3 centre = {x, 1564.5F + 0.0125F * x * x,
                                pt_mouth_upper_lip(x).z - 5 - 5 * along * along};
        const pt_vec3 colour =
            pt_vec3_lerp((pt_vec3){255, 250, 240}, (pt_vec3){190, 170, 156}, along * along * along);
        for (int side = 0; side < TEETH_SIDES; side++) {
            const double angle = 2 * PT_PI * side / TEETH_SIDES;
            const pt_vec3 offset = {0, (4 - 2 * along * along * along) * (float)pt_cos(angle),
                                    (float)pt_sin(angle)};
            pt_figure_add_vertex(
                figure, (pt_figure_vertex){
                            pt_vec3_add(centre, offset), {0, 0, 1}, colour, .skin = {{HEAD}, {FULL_WEIGHT}}});
        }
    }
    pt_figure_stitch(figure, TEETH_RINGS, TEETH_SIDES);
}

void pt_mouth_add(pt_figure *figure)
{
    const lips mouth = part_lips(figure);
    for (int i = 0; i < figure->vertex_count; i++) {
        pt_figure_vertex *vertex = &figure->vertices[i];

        pt_expression_add(vertex, vertex->position);
    }
    add_pocket(figure, &mouth);
    add_teeth(figure);
}
