/* An md5anim. Its first frame is the skeleton's rest, since the base frame need not be a pose. */
#include "base/limits.h"
#include "io/md5/reader.h"

enum { COMPONENTS = 6, MOST_POSES = 16 * 1024 * 1024 /* joints times frames */ };

typedef struct joint {
    pt_token name;
    int parent;
    int flags, first; /* which of its numbers the frames give, and from where */
    pt_vec3 base[2];  /* its place, and its rotation's x, y and z */
} joint;

typedef struct clip {
    int frames, joint_count, components;
    float rate;
    joint *joints;
    float *numbers;       /* of one frame */
    pt_transform *locals; /* by frame and then joint */
} clip;

static void read_hierarchy(pt_md5_reader *in, const clip *own)
{
    pt_md5_expect(in, "hierarchy");
    pt_md5_expect(in, "{");
    for (int i = 0; i < own->joint_count && !in->tokens.failed; i++) {
        joint *made = &own->joints[i];
        made->name = pt_md5_word(in);
        made->parent = pt_tokenizer_next_int(&in->tokens, -1, i - 1, "the parent");
        made->flags = pt_tokenizer_next_int(&in->tokens, 0, (1 << COMPONENTS) - 1, "the flags' number");
        const int most =
            made->flags ? own->components - __builtin_popcount((unsigned)made->flags) : PT_MAX_FILE_BYTES;
        made->first = pt_tokenizer_next_int(&in->tokens, made->flags ? 0 : -1, most, "the first component");
    }
    pt_md5_expect(in, "}");
}

static void read_base(pt_md5_reader *in, const clip *own)
{
    while (!in->tokens.failed && !pt_token_is(pt_md5_word(in), "baseframe")) {
        /* The bounds are of no use here. */
    }
    pt_md5_expect(in, "{");
    for (int i = 0; i < own->joint_count && !in->tokens.failed; i++) {
        own->joints[i].base[0] = pt_md5_vec3(in);
        own->joints[i].base[1] = pt_md5_vec3(in);
    }
    pt_md5_expect(in, "}");
}

static pt_transform local_of(const joint *own, const float *numbers)
{
    float parts[COMPONENTS] = {own->base[0].x, own->base[0].y, own->base[0].z,
                               own->base[1].x, own->base[1].y, own->base[1].z};
    for (int i = 0, next = own->first; i < COMPONENTS; i++) {
        parts[i] = own->flags & 1 << i ? numbers[next++] : parts[i];
    }
    return (pt_transform){
        {parts[0], parts[1], parts[2]}, pt_md5_quat((pt_vec3){parts[3], parts[4], parts[5]}), {1, 1, 1}};
}

static void read_frames(pt_md5_reader *in, const clip *own)
{
    for (int frame = 0; frame < own->frames && !in->tokens.failed; frame++) {
        pt_md5_expect(in, "frame");
        pt_tokenizer_next_int(&in->tokens, 0, PT_MAX_FRAMES, "the frame");
        pt_md5_expect(in, "{");
        for (int i = 0; i < own->components && !in->tokens.failed; i++) {
            own->numbers[i] = pt_tokenizer_next_float(&in->tokens);
        }
        pt_md5_expect(in, "}");
        for (int i = 0; i < own->joint_count && !in->tokens.failed; i++) {
            own->locals[frame * own->joint_count + i] = local_of(&own->joints[i], own->numbers);
        }
    }
}

static void add_joints(pt_md5_reader *in, const clip *own)
{
    for (int i = 0; i < own->joint_count && !in->tokens.failed; i++) {
        const bool is_added = pt_model_builder_add_joint(&in->kit, pt_token_name(own->joints[i].name), own->joints[i].parent, PT_TRANSFORM_IDENTITY);
        pt_md5_check_memory(in, is_added);
        if (is_added) {
            in->kit.bones[i].rest = own->locals[i];
        }
    }
}

static void read_counts(pt_md5_reader *in, clip *own)
{
    own->frames = pt_md5_count(in, PT_MAX_FRAMES, "numFrames");
    pt_md5_expect(in, "numjoints");
    own->joint_count = pt_md5_count(in, PT_MAX_NODES, "numJoints");
    pt_md5_expect(in, "framerate");
    own->rate = pt_tokenizer_next_float(&in->tokens);
    pt_md5_expect(in, "numanimatedcomponents");
    own->components = pt_md5_count(in, COMPONENTS * PT_MAX_NODES, "numAnimatedComponents");
    const int64_t poses = (int64_t)own->frames * own->joint_count;
    if (poses == 0 || poses > MOST_POSES || poses > 8 * (int64_t)in->source->size) {
        pt_tokenizer_fail(&in->tokens, "%d frames of %d joints are none, or out of all proportion",
                          own->frames, own->joint_count);
    }
}

pt_status pt_md5_read_animation(pt_md5_reader *in, pt_model *model)
{
    pt_error *error = in->tokens.error;
    clip own = {0};
    pt_arena arena = {0};
    read_counts(in, &own);
    if (in->tokens.failed) {
        return error->status;
    }
    own.joints = pt_arena_allocate_zeroed(&arena, own.joint_count, sizeof *own.joints);
    own.numbers = pt_arena_allocate_zeroed(&arena, own.components + 1, sizeof *own.numbers);
    own.locals = pt_arena_allocate(&arena, own.frames * own.joint_count, sizeof *own.locals);
    if (own.joints && own.numbers && own.locals) {
        read_hierarchy(in, &own);
        read_base(in, &own);
        read_frames(in, &own);
        add_joints(in, &own);
    } else {
        pt_md5_check_memory(in, false);
    }
    pt_status status = in->tokens.failed ? error->status : pt_model_builder_finish(&in->kit, model, error);
    if (status == PT_OK) {
        status = pt_model_add_clip(model, pt_source_stem(in->source->path), own.locals, own.joint_count,
                                   own.frames, (double)own.rate, error);
    }
    pt_arena_release(&arena);
    return status;
}
