/* Split, collapse, flip and relax, after Botsch and Kobbelt, "A Remeshing Approach to Multiresolution
 * Modeling" (2004), with edge lengths as in Dunyach et al., "Adaptive Remeshing for Real-Time Mesh
 * Deformation" (2013). */
#include "remesh.h"

#define SHORTEST_EDGE 1.7F
#define GRADING 0.4F /* how fast the wanted edge length may grow with distance */
#define SAG 0.026F   /* how far an edge may stray from the surface, as a fraction of the edge limit */

enum { ROUNDS = 16 };

/* Returns whether it changed the patch. */
typedef bool edge_edit(pt_patch *patch, int a, int b);

static void edit_edges(pt_patch *patch, edge_edit *edit)
{
    const int count = patch->count;
    for (int a = 0; a < count; a++) {
        for (int i = 0; i < patch->nodes[a].corner_count; i++) {
            if (edit(patch, a, patch->nodes[a].corners[i].next)) {
                break;
            }
        }
    }
}

/* An edge's length over what it should be. */
static float stretch(const pt_patch_node *a, const pt_patch_node *b)
{
    return 2 * pt_vec3_distance(a->position, b->position) / (a->edge + b->edge);
}

/* The cosine between a triangle's normal and the surface's. */
static float facing(const pt_patch_node *a, const pt_patch_node *b, const pt_patch_node *c)
{
    const pt_vec3 normal =
        pt_vec3_cross(pt_vec3_sub(b->position, a->position), pt_vec3_sub(c->position, a->position));
    const pt_vec3 wanted = pt_vec3_add(pt_vec3_add(a->normal, b->normal), c->normal);
    return pt_vec3_dot(pt_vec3_normalize(normal), pt_vec3_normalize(wanted));
}

static bool has_room(const pt_patch *patch, int node)
{
    return node == NO_NODE || patch->nodes[node].corner_count < MAX_FAN;
}

static bool split_if_long(pt_patch *patch, int a, int b)
{
    pt_patch_node *nodes = patch->nodes;
    const int left = pt_patch_apex(patch, a, b);
    const int right = pt_patch_apex(patch, b, a);
    if (stretch(&nodes[a], &nodes[b]) < 1.4F || !has_room(patch, left) || !has_room(patch, right)) {
        return false;
    }
    pt_patch_split(patch, a, b);
    return true;
}

/* Whether the whole surface, mirrored, is still a manifold once `a` has merged into `b`. */
static bool merge_keeps_topology(const pt_patch *patch, int a, int b)
{
    const pt_patch_node *nodes = patch->nodes;
    const int left = pt_patch_apex(patch, a, b);
    const int right = pt_patch_apex(patch, b, a);
    if ((pt_on_seam(&nodes[a]) && right != NO_NODE) ||
        nodes[a].corner_count + nodes[b].corner_count > MAX_FAN) {
        return false;
    }
    for (int i = 0; i < 2 * nodes[a].corner_count; i++) {
        const int other = i % 2 ? nodes[a].corners[i / 2].next : nodes[a].corners[i / 2].last;
        if (other == b || other == left || other == right) {
            continue;
        }
        const bool pinches = !pt_on_seam(&nodes[a]) && pt_on_seam(&nodes[b]) && pt_on_seam(&nodes[other]);
        if (pinches || pt_patch_has_edge(patch, b, other)) {
            return false;
        }
    }
    return true;
}

static bool merge_keeps_shape(const pt_patch *patch, int a, int b)
{
    const pt_patch_node *nodes = patch->nodes;
    for (int i = 0; i < nodes[a].corner_count; i++) {
        const pt_patch_node *next = &nodes[nodes[a].corners[i].next];
        const pt_patch_node *last = &nodes[nodes[a].corners[i].last];
        if (next == &nodes[b] || last == &nodes[b]) {
            continue;
        }
        if (stretch(&nodes[b], next) > 1.5F ||
            facing(&nodes[b], next, last) < pt_minf(0.5F, facing(&nodes[a], next, last))) {
            return false;
        }
    }
    return true;
}

static bool collapse_if_short(pt_patch *patch, int a, int b)
{
    if (stretch(&patch->nodes[a], &patch->nodes[b]) > 0.75F || !merge_keeps_topology(patch, a, b) ||
        !merge_keeps_shape(patch, a, b)) {
        return false;
    }
    const pt_patch_node gone = patch->nodes[a];
    for (int i = 0; i < gone.corner_count; i++) {
        const pt_corner corner = gone.corners[i];
        pt_patch_remove_triangle(patch, a, corner.next, corner.last);
    }
    for (int i = 0; i < gone.corner_count; i++) {
        const pt_corner corner = gone.corners[i];
        if (corner.next != b && corner.last != b) {
            pt_patch_add_triangle(patch, b, corner.next, corner.last);
        }
    }
    return true;
}

/* High for a triangle that is equilateral and lies along the surface. */
static float merit(const pt_patch_node *a, const pt_patch_node *b, const pt_patch_node *c)
{
    const pt_vec3 ab = pt_vec3_sub(b->position, a->position);
    const pt_vec3 bc = pt_vec3_sub(c->position, b->position);
    const pt_vec3 ca = pt_vec3_sub(a->position, c->position);
    const float squares = pt_vec3_dot(ab, ab) + pt_vec3_dot(bc, bc) + pt_vec3_dot(ca, ca);
    return pt_vec3_length(pt_vec3_cross(ab, bc)) / squares + 2 * facing(a, b, c);
}

static bool flip_if_better(pt_patch *patch, int a, int b)
{
    const pt_patch_node *nodes = patch->nodes;
    const int left = pt_patch_apex(patch, a, b);
    const int right = pt_patch_apex(patch, b, a);
    if (a > b || right == NO_NODE || !has_room(patch, left) || !has_room(patch, right) ||
        (pt_on_seam(&nodes[left]) && pt_on_seam(&nodes[right])) || pt_patch_has_edge(patch, left, right)) {
        return false;
    }
    const float before =
        pt_minf(merit(&nodes[a], &nodes[b], &nodes[left]), merit(&nodes[b], &nodes[a], &nodes[right]));
    const float after =
        pt_minf(merit(&nodes[a], &nodes[right], &nodes[left]), merit(&nodes[b], &nodes[left], &nodes[right]));
    if (after <= before) {
        return false;
    }
    pt_patch_remove_triangle(patch, a, b, left);
    pt_patch_remove_triangle(patch, b, a, right);
    pt_patch_add_triangle(patch, a, right, left);
    pt_patch_add_triangle(patch, b, left, right);
    return true;
}

/* Slides a node towards the middle of its triangles, of which those that are too large pull harder. */
static void relax(const pt_patch *patch, pt_patch_node *node, pt_field *field)
{
    pt_vec3 pull = {0, 0, 0};
    float total = 0;
    for (int i = 0; i < node->corner_count; i++) {
        const pt_patch_node *next = &patch->nodes[node->corners[i].next];
        const pt_patch_node *last = &patch->nodes[node->corners[i].last];
        const pt_vec3 to_next = pt_vec3_sub(next->position, node->position);
        const pt_vec3 to_last = pt_vec3_sub(last->position, node->position);
        const float edge = node->edge + next->edge + last->edge;
        const float weight = pt_vec3_length(pt_vec3_cross(to_next, to_last)) / (edge * edge) + 1e-4F;
        pull = pt_vec3_mul_add(pull, pt_vec3_add(to_next, to_last), weight);
        total += 3 * weight;
    }
    const pt_vec3 slid = pt_vec3_mul_add(node->position, pt_vec3_reject(pull, node->normal), 1 / total);
    if (pt_on_seam(node)) {
        node->position = pt_field_project(field, (pt_vec3){0, slid.y, slid.z});
    } else {
        node->position = pt_field_project(field, slid);
        node->position.x = pt_maxf(node->position.x, 0.2F);
    }
    node->normal = pt_field_normal(field, node->position);
}

static void choose_edge_lengths(pt_patch *patch, pt_field *edge_limit)
{
    pt_patch_node *const end = patch->nodes + patch->count;
    for (pt_patch_node *node = patch->nodes; node < end; node++) {
        float curvature = 1e-4F;
        for (int i = 0; i < node->corner_count; i++) {
            const pt_patch_node *next = &patch->nodes[node->corners[i].next];
            const float length = pt_vec3_distance(node->position, next->position);
            curvature = pt_maxf(pt_vec3_distance(node->normal, next->normal) / length, curvature);
        }
        const float limit = edge_limit(node->position);
        node->edge =
            pt_clampf(sqrtf(8 * SAG * limit / curvature), pt_maxf(SHORTEST_EDGE, limit / 3.5F), limit);
    }
    for (int pass = 0; pass < 4; pass++) {
        for (pt_patch_node *node = patch->nodes; node < end; node++) {
            for (int i = 0; i < node->corner_count; i++) {
                const pt_patch_node *next = &patch->nodes[node->corners[i].next];
                const float length = pt_vec3_distance(node->position, next->position);
                node->edge = pt_minf(node->edge, next->edge + GRADING * length);
            }
        }
    }
}

static void thin_out(pt_patch *patch)
{
    for (int pass = 0; pass < 2; pass++) {
        edit_edges(patch, collapse_if_short);
        pt_patch_compact(patch);
        edit_edges(patch, flip_if_better);
    }
}

void pt_remesh(pt_patch *patch, pt_field *field, pt_field *edge_limit)
{
    /* Slivers go first, because curvature cannot be measured on them. */
    for (int node = 0; node < patch->count; node++) {
        patch->nodes[node].normal = pt_field_normal(field, patch->nodes[node].position);
        patch->nodes[node].edge = edge_limit(patch->nodes[node].position) / 3;
    }
    thin_out(patch);
    for (int round = 0; round < ROUNDS; round++) {
        for (int node = 0; node < patch->count; node++) {
            relax(patch, &patch->nodes[node], field);
        }
        if (round < ROUNDS - 4) {
            choose_edge_lengths(patch, edge_limit);
            edit_edges(patch, split_if_long);
            thin_out(patch);
        } else {
            edit_edges(patch, flip_if_better);
        }
    }
}
