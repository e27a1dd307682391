/* Raw frames go down a pipe, and ffmpeg writes the file that does not have its name yet. */
#include "output/mp4_writer.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_ARGUMENTS = 48, CHILD_OUTPUT = 3 };

/* The H.264 encoders, best first. An ffmpeg that is built without the GPL has only libopenh264. */
static const char *const CODECS[] = {"libx264 -crf 17", "libopenh264 -rc_mode off -qmin 17 -qmax 17"};

typedef struct ffmpeg_process {
    const char *codec; /* with its options */
    bool lacks_codec;
    pid_t process;
    pt_output_file input;
    int messages; /* a file in memory */
} ffmpeg_process;

/* Each argument ends in a zero. Players want even sides, 4:2:0 and the index first, and guess at colours
 * unless they are told. */
static void write_arguments(const pt_frame_source *source, const char *codec, const pt_output_file *output,
                            pt_buffer *arguments)
{
    const pt_rgba background = source->background;
    pt_buffer_printf(
        arguments,
        "ffmpeg -v error -f rawvideo -pix_fmt rgba -s %dx%d -r %.9g -i - -vf "
        "pad=%d:%d:color=0x%02x%02x%02x,scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace "
        "bt709 -color_primaries bt709 -color_trc iec61966-2-1 -c:v %s -metadata comment=posetty -movflags "
        "+faststart -f mp4 -y ",
        source->width, source->height, source->fps, source->width + source->width % 2,
        source->height + source->height % 2, background.r, background.g, background.b, codec);
    for (size_t i = 0; i < arguments->size; i++) {
        arguments->bytes[i] = arguments->bytes[i] == ' ' ? 0 : arguments->bytes[i];
    }
    if (output->temporary) {
        pt_buffer_printf(arguments, "file:%s%c", output->temporary, 0);
    } else {
        pt_buffer_printf(arguments, "file:/proc/self/fd/%d%c", CHILD_OUTPUT, 0);
    }
}

/* Returns an error number, or 0. */
static int spawn(ffmpeg_process *ffmpeg, pt_buffer *arguments, int input, int output)
{
    char *list[MAX_ARGUMENTS] = {0};
    int count = 0;
    for (size_t at = 0; at < arguments->size; at += strlen(list[count++]) + 1) {
        list[count] = (char *)arguments->bytes + at;
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ffmpeg->messages, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ffmpeg->messages, STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, CHILD_OUTPUT);
    const int failure =
        arguments->failed ? ENOMEM : posix_spawnp(&ffmpeg->process, "ffmpeg", &actions, NULL, list, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

static pt_status start(ffmpeg_process *ffmpeg, const pt_frame_source *source, const pt_output_file *output,
                       pt_error *error)
{
    int ends[2];
    if (ffmpeg->messages < 0 || pipe2(ends, O_CLOEXEC) != 0) {
        return pt_fail(error, PT_IO, "cannot start ffmpeg: %s", strerror(errno));
    }
    pt_buffer arguments = {0};
    write_arguments(source, ffmpeg->codec, output, &arguments);
    const int failure = spawn(ffmpeg, &arguments, ends[0], output->descriptor);
    pt_buffer_release(&arguments);
    close(ends[0]);
    ffmpeg->input = (pt_output_file){.descriptor = ends[1], .name = "ffmpeg"};
    if (failure == 0) {
        return PT_OK;
    }
    close(ends[1]);
    return failure == ENOENT
               ? pt_fail(error, PT_UNSUPPORTED,
                         "%s: MP4 needs ffmpeg, which is not installed; a GIF needs nothing", output->name)
               : pt_fail(error, PT_IO, "cannot start ffmpeg: %s", strerror(failure));
}

static uint64_t big_endian(const uint8_t *bytes, int count)
{
    uint64_t number = 0;
    for (int i = 0; i < count; i++) {
        number = number << 8 | bytes[i];
    }
    return number;
}

/* Whether the MP4's boxes fill the file exactly, with the index before the frames. */
static bool is_complete_mp4(int descriptor)
{
    struct stat file;
    bool has_index = false;
    bool has_frames = false;
    const uint64_t end = fstat(descriptor, &file) == 0 ? (uint64_t)file.st_size : 0;
    for (uint64_t at = 0; at < end;) {
        uint8_t header[16] = {0};
        const bool is_read = pread(descriptor, header, sizeof header, (off_t)at) >= 8;
        const uint64_t size = big_endian(header, 4) == 1 ? big_endian(header + 8, 8) : big_endian(header, 4);
        if (!is_read || size < 8 || size > end - at) {
            return false;
        }
        has_index |= memcmp(header + 4, "moov", 4) == 0;
        has_frames |= has_index && memcmp(header + 4, "mdat", 4) == 0;
        at += size;
    }
    return has_frames;
}

/* Reads the end of ffmpeg's messages, as one line. */
static void read_messages(int descriptor, char *messages, size_t size)
{
    const off_t start = lseek(descriptor, 0, SEEK_END) - (off_t)size + 1;
    ssize_t count = pread(descriptor, messages, size - 1, start > 0 ? start : 0);
    while (count > 0 && messages[count - 1] == '\n') {
        count--;
    }
    messages[count > 0 ? count : 0] = 0;
    for (char *end = strchr(messages, '\n'); end; end = strchr(end, '\n')) {
        *end = ' ';
    }
}

/* ffmpeg's own message about a failure is more useful than the broken pipe. It may exit with 0 when the
 * disk is full, and it may print harmless messages, so then the file's structure decides. */
static pt_status finish(ffmpeg_process *ffmpeg, const pt_output_file *output, pt_status so_far,
                        pt_error *error)
{
    int wait_status = 0;
    close(ffmpeg->input.descriptor);
    while (waitpid(ffmpeg->process, &wait_status, 0) < 0 && errno == EINTR) {
    }
    char messages[320];
    read_messages(ffmpeg->messages, messages, sizeof messages);
    if (so_far == PT_CANCELLED || (wait_status == 0 && (!*messages || is_complete_mp4(output->descriptor)))) {
        return so_far;
    }
    ffmpeg->lacks_codec = strstr(messages, "Unknown encoder") || strstr(messages, "Unrecognized option");
    const char *cause = messages;
    if (!*messages) {
        cause = WIFSIGNALED(wait_status) ? strsignal(WTERMSIG(wait_status)) : "it gave no reason";
    }
    return pt_fail(error, PT_IO, "%s: ffmpeg failed: %s", output->name, cause);
}

static pt_status encode(ffmpeg_process *ffmpeg, pt_frame_pipeline *pipeline, const pt_frame_source *source,
                        const pt_output_file *output, pt_error *error)
{
    ffmpeg->messages = memfd_create("ffmpeg", MFD_CLOEXEC);
    pt_status status = start(ffmpeg, source, output, error);
    if (status == PT_OK) {
        status = finish(ffmpeg, output, pt_frames_write_raw(pipeline, source, &ffmpeg->input, error), error);
    }
    if (ffmpeg->messages >= 0) {
        close(ffmpeg->messages);
    }
    return status;
}

pt_status pt_mp4_write(pt_frame_pipeline *pipeline, const pt_frame_source *source,
                       const pt_output_file *output, pt_error *error)
{
    for (int i = 0; i < PT_COUNT_OF(CODECS); i++) {
        ffmpeg_process ffmpeg = {.codec = CODECS[i]};
        const pt_status status = encode(&ffmpeg, pipeline, source, output, error);
        if (!ffmpeg.lacks_codec) {
            return status;
        }
    }
    return pt_fail(error, PT_UNSUPPORTED,
                   "%s: MP4 needs an ffmpeg with libx264 or libopenh264, and this one has neither",
                   output->name);
}
