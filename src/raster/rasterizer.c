#include <stdlib.h>

#include "raster/raster.h"

struct pt_rasterizer {
    pt_pool *pool;
    pt_isa isa;
};

pt_rasterizer *pt_rasterizer_create(pt_pool *pool, pt_isa isa)
{
    pt_rasterizer *rasterizer = malloc(sizeof *rasterizer);
    if (rasterizer) {
        *rasterizer = (pt_rasterizer){pool, isa};
    }
    return rasterizer;
}

void pt_rasterizer_destroy(pt_rasterizer *rasterizer)
{
    free(rasterizer);
}

pt_status pt_rasterizer_draw(pt_rasterizer *rasterizer, const pt_draw_list *list, pt_frame_format format,
                             pt_frame *frame, pt_error *error)
{
    (void)rasterizer;
    return pt_raster_reference_draw(list, format, frame, error);
}
