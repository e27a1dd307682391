#include "anim/face/split.h"

#include "anim/curve_edit.h"

/* The keys of one morph target in a mesh curve. */
typedef struct morph_column {
    const pt_curve *curve; /* NULL if the mesh has none */
    int morph;
    float rest;
} morph_column;

const pt_curve *pt_curves_find_for_mesh(const pt_curve *curves, const pt_binding *binding)
{
    const pt_property_path path = pt_bone_path(binding->node, PT_MORPH_WEIGHTS);
    for (int i = pt_count(curves) - 1; i >= 0; i--) {
        if (curves[i].width == pt_count(binding->morph_weights) && pt_paths_equal(curves[i].path, path)) {
            return &curves[i];
        }
    }
    return NULL;
}

static morph_column column_of(const pt_curve *curves, const pt_binding *binding, int morph)
{
    return (morph_column){pt_curves_find_for_mesh(curves, binding), morph, binding->morph_weights[morph]};
}

static bool column_is_all(const float *rows, morph_column column, float value)
{
    for (int i = column.morph; i < pt_count(rows); i += column.curve->width) {
        if (rows[i] != value) {
            return false;
        }
    }
    return true;
}

static bool leaves_rest(morph_column column)
{
    return column.curve && !(column_is_all(column.curve->values, column, column.rest) &&
                             column_is_all(column.curve->tangents, column, 0));
}

static float *copy_column(const float *rows, morph_column column)
{
    float *copy = pt_block_create(&pt_floats_type, pt_count(rows) / column.curve->width);
    for (int row = 0; row < pt_count(copy); row++) {
        copy[row] = rows[row * column.curve->width + column.morph];
    }
    return copy;
}

/* The column must not be in the block `named`. */
static bool append_column(morph_column column, const char *name, const pt_curve **named)
{
    pt_curve *curve = pt_curves_append(named, pt_face_path(PT_MORPH, name), 1);
    if (!curve) {
        return false;
    }
    curve->interpolation = column.curve->interpolation;
    curve->times = pt_block_retain(column.curve->times);
    curve->modes = pt_block_retain(column.curve->modes);
    curve->easing = pt_block_retain(column.curve->easing);
    curve->values = copy_column(column.curve->values, column);
    curve->tangents = column.curve->tangents ? copy_column(column.curve->tangents, column) : NULL;
    return curve->values && (curve->tangents || !column.curve->tangents);
}

static bool extract_morph(morph_column column, const pt_binding *binding, const pt_curve **named)
{
    if (!leaves_rest(column)) {
        return true;
    }
    const char *name = pt_binding_morph_label(binding, column.morph);
    const bool good =
        name && (pt_curves_find(*named, pt_face_path(PT_MORPH, name)) || append_column(column, name, named));
    pt_block_release(name);
    return good;
}

bool pt_curves_extract_morphs(const pt_curve *curves, const pt_binding *bindings, const pt_curve **named)
{
    bool good = true;
    for (int i = 0; good && i < pt_count(bindings); i++) {
        morph_column column = {.curve = pt_curves_find_for_mesh(curves, &bindings[i])};
        for (; good && column.curve && column.morph < column.curve->width; column.morph++) {
            column.rest = bindings[i].morph_weights[column.morph];
            good = extract_morph(column, &bindings[i], named);
        }
    }
    return good;
}

static bool column_equals(const float *rows, morph_column column, const float *numbers)
{
    bool equal = pt_count(rows) == pt_count(numbers) * column.curve->width;
    for (int row = 0; equal && row < pt_count(numbers); row++) {
        equal = rows[row * column.curve->width + column.morph] == numbers[row];
    }
    return equal;
}

static bool has_same_keys(morph_column column, const pt_curve *named)
{
    const pt_curve *curve = column.curve;
    return curve && curve->interpolation == named->interpolation &&
           pt_schema_blocks_equal(&pt_floats_schema, curve->times, named->times, PT_IGNORE_VIEWS) &&
           pt_schema_blocks_equal(&pt_bytes_schema, curve->modes, named->modes, PT_IGNORE_VIEWS) &&
           pt_schema_blocks_equal(&pt_floats_schema, curve->easing, named->easing, PT_IGNORE_VIEWS) &&
           column_equals(curve->values, column, named->values) &&
           column_equals(curve->tangents, column, named->tangents);
}

/* Whether a morph's new curve does to every mesh with that name what the mesh curves did. */
static bool plays_the_same(const pt_curve *curves, const pt_binding *bindings, const pt_curve *named)
{
    bool same = true;
    for (int i = 0; same && i < pt_count(bindings); i++) {
        const int morph = pt_binding_find_morph(&bindings[i], named->path.name);
        same = morph < 0 || has_same_keys(column_of(curves, &bindings[i], morph), named);
    }
    return same;
}

static bool has_mesh_curve(const pt_curve *curves, const pt_binding *bindings)
{
    bool found = false;
    for (int i = 0; !found && i < pt_count(bindings); i++) {
        found = bindings[i].morph_weights && pt_curves_find_for_mesh(curves, &bindings[i]);
    }
    return found;
}

/* A mesh curve stays if it alone gives the action its length, or its only keys. */
static bool remove_mesh_curves(const pt_curve **curves, const pt_binding *bindings)
{
    const float end = pt_curves_end(*curves);
    bool good = true;
    for (int i = 0; good && i < pt_count(bindings); i++) {
        const pt_curve *curve = pt_curves_find_for_mesh(*curves, &bindings[i]);
        bool is_spare = false;
        for (int other = 0; curve && !is_spare && other < pt_count(*curves); other++) {
            const float *times = (*curves)[other].times;
            is_spare = &(*curves)[other] != curve && times[pt_count(times) - 1] == end;
        }
        if (is_spare) {
            const pt_curve *fewer = pt_block_remove(*curves, (int)(curve - *curves));
            good = fewer != NULL;
            *curves = good ? fewer : *curves;
        }
    }
    return good;
}

bool pt_curves_split_morphs(const pt_curve **curves, const pt_binding *bindings)
{
    if (!has_mesh_curve(*curves, bindings)) {
        return true;
    }
    const pt_curve *split = pt_block_retain(*curves);
    bool good = pt_curves_extract_morphs(*curves, bindings, &split);
    bool is_exact = true;
    for (int i = pt_count(*curves); good && is_exact && i < pt_count(split); i++) {
        is_exact = plays_the_same(*curves, bindings, &split[i]);
    }
    good = good && (!is_exact || remove_mesh_curves(&split, bindings));
    pt_block_release(good && is_exact ? *curves : split);
    *curves = good && is_exact ? split : *curves;
    return good;
}

bool pt_curves_isolate_morph(const pt_curve **curves, const pt_binding *bindings, pt_property_path path)
{
    if (path.property != PT_MORPH || pt_curves_find(*curves, path)) {
        return true;
    }
    bool good = pt_curves_split_morphs(curves, bindings);
    const pt_curve *before = pt_block_retain(*curves);
    for (int i = 0; good && i < pt_count(bindings) && !pt_curves_find(*curves, path); i++) {
        const int morph = pt_binding_find_morph(&bindings[i], path.name);
        if (morph >= 0 && leaves_rest(column_of(before, &bindings[i], morph))) {
            good = append_column(column_of(before, &bindings[i], morph), path.name, curves);
        }
    }
    pt_block_release(before);
    return good;
}
