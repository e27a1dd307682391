/* Raw frames go down a pipe, and ffmpeg writes the file that is still under a temporary name. */
#include "output/video.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_ARGUMENTS = 48 };

typedef struct encoder {
    pid_t process;
    pt_output input;
    int messages; /* a file in memory */
} encoder;

/* Each argument ends in a zero. Players want even sides, 4:2:0 and the index first, and guess at colours
 * unless they are told. */
static void write_arguments(const pt_reel *reel, const char *path, pt_buffer *arguments)
{
    const pt_rgba back = reel->background;
    pt_buffer_printf(
        arguments,
        "ffmpeg -v error -f rawvideo -pix_fmt rgba -s %dx%d -r %.9g -i - -vf "
        "pad=%d:%d:color=0x%02x%02x%02x,scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace "
        "bt709 -color_primaries bt709 -color_trc iec61966-2-1 -crf 17 -movflags +faststart -f mp4 -y ",
        reel->width, reel->height, reel->fps, reel->width + reel->width % 2, reel->height + reel->height % 2,
        back.r, back.g, back.b);
    for (size_t i = 0; i < arguments->size; i++) {
        arguments->bytes[i] = arguments->bytes[i] == ' ' ? 0 : arguments->bytes[i];
    }
    pt_buffer_printf(arguments, "file:%s%c", path, 0);
}

/* Returns an error number, or 0. */
static int spawn(encoder *made, pt_buffer *arguments, int input)
{
    char *list[MOST_ARGUMENTS] = {0};
    int count = 0;
    for (size_t at = 0; at < arguments->size; at += strlen(list[count++]) + 1) {
        list[count] = (char *)arguments->bytes + at;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, made->messages, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, made->messages, STDERR_FILENO);
    const int failure =
        arguments->failed ? ENOMEM : posix_spawnp(&made->process, "ffmpeg", &actions, NULL, list, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

static pt_status start(encoder *made, const pt_reel *reel, const pt_output *output, pt_error *error)
{
    int ends[2];
    if (made->messages < 0 || pipe2(ends, O_CLOEXEC) != 0) {
        return pt_fail(error, PT_IO, "cannot start ffmpeg: %s", strerror(errno));
    }
    pt_buffer arguments = {0};
    write_arguments(reel, output->temporary ? output->temporary : output->name, &arguments);
    const int failure = spawn(made, &arguments, ends[0]);
    pt_buffer_release(&arguments);
    close(ends[0]);
    made->input = (pt_output){.descriptor = ends[1], .name = "ffmpeg"};
    if (failure == 0) {
        return PT_OK;
    }
    close(ends[1]);
    return failure == ENOENT
               ? pt_fail(error, PT_UNSUPPORTED,
                         "%s: MP4 needs ffmpeg, which is not installed; a GIF needs nothing", output->name)
               : pt_fail(error, PT_IO, "cannot start ffmpeg: %s", strerror(failure));
}

/* What ffmpeg says of a failure tells more than that its pipe broke. */
static pt_status finish(const encoder *own, const char *name, pt_status so_far, pt_error *error)
{
    int ending = 0;
    close(own->input.descriptor);
    while (waitpid(own->process, &ending, 0) < 0 && errno == EINTR) {
    }
    char said[256] = "";
    const bool has_complained = pread(own->messages, said, sizeof said - 1, 0) > 0;
    if (so_far == PT_CANCELLED || (ending == 0 && !has_complained)) {
        return so_far;
    }
    const char *cause = said;
    if (!has_complained) {
        cause = WIFSIGNALED(ending) ? strsignal(WTERMSIG(ending)) : "it gave no reason";
    }
    return pt_fail(error, PT_IO, "%s: ffmpeg failed: %.*s", name, (int)strcspn(cause, "\n"), cause);
}

pt_status pt_video_write(pt_crew *crew, const pt_reel *reel, const pt_output *output, pt_error *error)
{
    encoder own = {.messages = memfd_create("ffmpeg", MFD_CLOEXEC)};
    pt_status status = start(&own, reel, output, error);
    if (status == PT_OK) {
        status = finish(&own, output->name, pt_frames_write_raw(crew, reel, &own.input, error), error);
    }
    if (own.messages >= 0) {
        close(own.messages);
    }
    return status;
}
