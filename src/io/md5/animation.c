/* An md5anim. Its first frame is the skeleton's rest, since the base frame need not be a pose. */
#include "base/limits.h"
#include "io/md5/reader.h"

enum { COMPONENTS = 6, MAX_POSES = 16 * 1024 * 1024 /* joints times frames */ };

typedef struct md5_joint {
    pt_token name;
    int parent;
    int flags, first; /* which components the frames give, and the index of the first */
    pt_vec3 base[2];  /* the position, and the rotation's x, y and z */
} md5_joint;

typedef struct md5_clip {
    int frames, joint_count, components;
    float rate;
    md5_joint *joints;
    float *numbers;       /* of one frame */
    pt_transform *locals; /* by frame and then joint */
} md5_clip;

static void read_hierarchy(pt_md5_reader *reader, const md5_clip *own)
{
    pt_md5_expect(reader, "hierarchy");
    pt_md5_expect(reader, "{");
    for (int i = 0; i < own->joint_count && !reader->tokens.failed; i++) {
        md5_joint *joint = &own->joints[i];
        joint->name = pt_md5_word(reader);
        joint->parent = pt_tokenizer_next_int(&reader->tokens, -1, i - 1, "the parent");
        joint->flags = pt_tokenizer_next_int(&reader->tokens, 0, (1 << COMPONENTS) - 1, "the flags' number");
        const int max =
            joint->flags ? own->components - __builtin_popcount((unsigned)joint->flags) : PT_MAX_FILE_BYTES;
        joint->first =
            pt_tokenizer_next_int(&reader->tokens, joint->flags ? 0 : -1, max, "the first component");
    }
    pt_md5_expect(reader, "}");
}

static void read_base(pt_md5_reader *reader, const md5_clip *own)
{
    while (!reader->tokens.failed && !pt_token_is(pt_md5_word(reader), "baseframe")) {
        /* The bounds are of no use here. */
    }
    pt_md5_expect(reader, "{");
    for (int i = 0; i < own->joint_count && !reader->tokens.failed; i++) {
        own->joints[i].base[0] = pt_md5_vec3(reader);
        own->joints[i].base[1] = pt_md5_vec3(reader);
    }
    pt_md5_expect(reader, "}");
}

static pt_transform local_of(const md5_joint *own, const float *numbers)
{
    float parts[COMPONENTS] = {own->base[0].x, own->base[0].y, own->base[0].z,
                               own->base[1].x, own->base[1].y, own->base[1].z};
    for (int i = 0, next = own->first; i < COMPONENTS; i++) {
        parts[i] = own->flags & 1 << i ? numbers[next++] : parts[i];
    }
    return (pt_transform){
        {parts[0], parts[1], parts[2]}, pt_md5_quat((pt_vec3){parts[3], parts[4], parts[5]}), {1, 1, 1}};
}

static void read_frames(pt_md5_reader *reader, const md5_clip *own)
{
    for (int frame = 0; frame < own->frames && !reader->tokens.failed; frame++) {
        pt_md5_expect(reader, "frame");
        pt_tokenizer_next_int(&reader->tokens, 0, PT_MAX_FRAMES, "the frame");
        pt_md5_expect(reader, "{");
        for (int i = 0; i < own->components && !reader->tokens.failed; i++) {
            own->numbers[i] = pt_tokenizer_next_float(&reader->tokens);
        }
        pt_md5_expect(reader, "}");
        for (int i = 0; i < own->joint_count && !reader->tokens.failed; i++) {
            own->locals[frame * own->joint_count + i] = local_of(&own->joints[i], own->numbers);
        }
    }
}

static void add_joints(pt_md5_reader *reader, const md5_clip *own)
{
    for (int i = 0; i < own->joint_count && !reader->tokens.failed; i++) {
        const bool is_added = pt_model_builder_add_joint(&reader->builder, pt_token_name(own->joints[i].name),
                                                         own->joints[i].parent, PT_TRANSFORM_IDENTITY);
        pt_md5_check_memory(reader, is_added);
        if (is_added) {
            reader->builder.bones[i].rest = own->locals[i];
        }
    }
}

static void read_counts(pt_md5_reader *reader, md5_clip *own)
{
    own->frames = pt_md5_count(reader, PT_MAX_FRAMES, "numFrames");
    pt_md5_expect(reader, "numjoints");
    own->joint_count = pt_md5_count(reader, PT_MAX_NODES, "numJoints");
    pt_md5_expect(reader, "framerate");
    own->rate = pt_tokenizer_next_float(&reader->tokens);
    pt_md5_expect(reader, "numanimatedcomponents");
    own->components = pt_md5_count(reader, COMPONENTS * PT_MAX_NODES, "numAnimatedComponents");
    const int64_t poses = (int64_t)own->frames * own->joint_count;
    if (poses == 0 || poses > MAX_POSES || poses > 8 * (int64_t)reader->source->size) {
        pt_tokenizer_fail(&reader->tokens, "%d frames of %d joints are none, or out of all proportion",
                          own->frames, own->joint_count);
    }
}

pt_status pt_md5_read_animation(pt_md5_reader *reader, pt_model *model)
{
    pt_error *error = reader->tokens.error;
    md5_clip own = {0};
    pt_arena arena = {0};
    read_counts(reader, &own);
    if (reader->tokens.failed) {
        return error->status;
    }
    own.joints = pt_arena_allocate_zeroed(&arena, own.joint_count, sizeof *own.joints);
    own.numbers = pt_arena_allocate_zeroed(&arena, own.components + 1, sizeof *own.numbers);
    own.locals = pt_arena_allocate(&arena, own.frames * own.joint_count, sizeof *own.locals);
    if (own.joints && own.numbers && own.locals) {
        read_hierarchy(reader, &own);
        read_base(reader, &own);
        read_frames(reader, &own);
        add_joints(reader, &own);
    } else {
        pt_md5_check_memory(reader, false);
    }
    pt_status status =
        reader->tokens.failed ? error->status : pt_model_builder_finish(&reader->builder, model, error);
    if (status == PT_OK) {
        status = pt_model_add_clip(model, pt_source_stem(reader->source->path), own.locals, own.joint_count,
                                   own.frames, (double)own.rate, error);
    }
    pt_arena_release(&arena);
    return status;
}
