/* Small models that name other files, written into the working folder by the shell of shell.h. */
#ifndef TEXTURED_MODELS_H
#define TEXTURED_MODELS_H

/* A PNG that posetty itself has rendered, so that only its use can protect it. */
void write_texture(const char *path, const char *colour);

/* Each is one triangle with this texture. They also write STEM.bin and STEM.mtl. */
void write_textured_gltf(const char *stem, const char *texture);
void write_textured_obj(const char *stem, const char *texture);

#endif
