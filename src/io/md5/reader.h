/* What the parts of the MD5 reader share. They fail through `tokens`, and give zeros after that. */
#ifndef PT_IO_MD5_READER_H
#define PT_IO_MD5_READER_H

#include "io/common/image_loader.h"
#include "io/common/model_builder.h"

typedef struct pt_md5_reader {
    const pt_source *source;
    pt_tokenizer tokens;
    pt_model_builder kit;
    pt_image_cache images;
} pt_md5_reader;

/* md5.c. Brackets are words of their own, and a quoted text is one, without its quotes. */
pt_token pt_md5_word(pt_md5_reader *in);
void pt_md5_expect(pt_md5_reader *in, const char *word);

/* Of things that are still to come, so no more than the rest of the file can hold. */
int pt_md5_count(pt_md5_reader *in, int most, const char *what);

/* In brackets. */
pt_vec3 pt_md5_vec3(pt_md5_reader *in);

/* From its x, y and z. */
pt_quat pt_md5_quat(pt_vec3 v);

/* Fails if that is false. */
void pt_md5_check_memory(pt_md5_reader *in, bool succeeded);

/* md5_mesh.c and md5_anim.c: each reads on from the word after its block's name. */
void pt_md5_read_joints(pt_md5_reader *in, int count);
void pt_md5_read_mesh(pt_md5_reader *in);
pt_status pt_md5_read_animation(pt_md5_reader *in, pt_model *model);

#endif
