/* The default look: key, fill and rim lights that orbit with the camera, and a ground with a shadow. */
#ifndef PT_RENDER_STUDIO_LIGHTING_H
#define PT_RENDER_STUDIO_LIGHTING_H

#include "render/framing.h"
#include "render/settings.h"

/* A draw list with everything but its draws. `spin` is the turntable's angle in degrees. */
pt_draw_list pt_studio_draw_list(const pt_render_settings *settings, const pt_framing *framing, double spin);

#endif
