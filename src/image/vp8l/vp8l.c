#include "image/vp8l/vp8l.h"

pt_status pt_vp8l_open(pt_vp8l_decoder *decoder, pt_vp8l_bits bits, int width, int height, pt_error *error)
{
    *decoder = (pt_vp8l_decoder){.bits = bits};
    decoder->row = pt_arena_allocate(&decoder->arena, width, sizeof *decoder->row);
    if (!decoder->row) {
        return pt_fail_memory(error);
    }
    bool is_used[PT_VP8L_TRANSFORM_KINDS] = {false};
    while (pt_vp8l_bits_read(&decoder->bits, 1)) {
        const pt_vp8l_transform_kind kind = (pt_vp8l_transform_kind)pt_vp8l_bits_read(&decoder->bits, 2);
        if (is_used[kind]) {
            return pt_vp8l_fail(error);
        }
        is_used[kind] = true;
        pt_vp8l_transform *transform = &decoder->transforms[decoder->transform_count++];
        transform->kind = kind;
        if (pt_vp8l_transform_read(transform, &decoder->bits, &width, height, &decoder->arena, error) !=
            PT_OK) {
            return error->status;
        }
    }
    return pt_vp8l_image_open(&decoder->image, &decoder->bits, width, height, &decoder->arena, error);
}

void pt_vp8l_close(pt_vp8l_decoder *decoder)
{
    pt_arena_release(&decoder->arena);
}

pt_status pt_vp8l_read_row(pt_vp8l_decoder *decoder, int y, pt_error *error)
{
    if (pt_vp8l_image_read_row(&decoder->image, &decoder->bits, decoder->row, error) != PT_OK) {
        return error->status;
    }
    for (int i = decoder->transform_count - 1; i >= 0; i--) {
        pt_vp8l_transform_undo(&decoder->transforms[i], y, decoder->row);
    }
    return PT_OK;
}
