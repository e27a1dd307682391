#include "io/fbx/syntax.h"

#include <float.h>
#include <math.h>

pt_fbx_record *pt_fbx_add_record(pt_fbx_tree_builder *builder, pt_token name, pt_fbx_values values)
{
    pt_fbx_record *record = pt_fbx_allocate(builder->file, &builder->file->arena, 1, sizeof *record);
    if (record) {
        *record = (pt_fbx_record){.name = name, .values = values};
        *builder->links[builder->depth] = record;
        builder->links[builder->depth] = &record->next;
    }
    return record;
}

void pt_fbx_enter_record(pt_fbx_tree_builder *builder, pt_fbx_record *record)
{
    if (builder->depth + 1 == PT_FBX_MAX_DEPTH) {
        pt_fbx_fail(builder->file, "its records nest past the limit of %d levels", PT_FBX_MAX_DEPTH);
        return;
    }
    builder->depth++;
    builder->parents[builder->depth] = record;
    builder->links[builder->depth] = &record->children;
}

pt_fbx_value pt_fbx_real_value(double number)
{
    const double size = fabs(number);
    return (pt_fbx_value){PT_FBX_REAL, size < 9e18 ? (int64_t)number : 0,
                          .real = size <= (double)FLT_MAX ? (float)number : NAN};
}
