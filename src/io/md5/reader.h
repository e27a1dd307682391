/* What the parts of the MD5 reader share. Functions record a failure in `tokens`, and return zeros after
 * it. */
#ifndef PT_IO_MD5_READER_H
#define PT_IO_MD5_READER_H

#include "io/common/image_loader.h"
#include "io/common/model_builder.h"

typedef struct pt_md5_reader {
    const pt_source *source;
    pt_tokenizer tokens;
    pt_model_builder builder;
    pt_image_cache images;
} pt_md5_reader;

/* The next word. A bracket is a word of its own, and a quoted text is one word, without its quotes. */
pt_token pt_md5_word(pt_md5_reader *reader);
void pt_md5_expect(pt_md5_reader *reader, const char *word);

/* Reads a count of items that follow, which may be no more than the rest of the file can hold. */
int pt_md5_count(pt_md5_reader *reader, int max, const char *what);

/* Reads three numbers in brackets. */
pt_vec3 pt_md5_vec3(pt_md5_reader *reader);

/* A unit quaternion from its x, y and z. */
pt_quat pt_md5_quat(pt_vec3 v);

/* Records a lack of memory unless `succeeded`. */
void pt_md5_check_memory(pt_md5_reader *reader, bool succeeded);

/* mesh.c and animation.c: each reads on from the word after its block's name. */
void pt_md5_read_joints(pt_md5_reader *reader, int count);
void pt_md5_read_mesh(pt_md5_reader *reader);
pt_status pt_md5_read_animation(pt_md5_reader *reader, pt_model *model);

#endif
