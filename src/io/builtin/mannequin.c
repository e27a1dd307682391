#include "io/builtin/mannequin.h"

#include "base/embed.h"

PT_EMBED(pt_mannequin, "assets/mannequin.glb");
