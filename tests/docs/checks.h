/* The checks that follow an example in the manual, one a line between `<!-- check` and `-->`.
 *
 * Files, which other people's decoders read:
 *   png FILE WxH            A picture of this size that is not blank. `sixel` checks a sixel image.
 *   gif FILE WxH FRAMES     A looping animation whose frames are not all the same. `video` uses ffprobe.
 *   glb FILE NAME...        A GLB with a skin, and with exactly these animations.
 *   sh COMMAND [=> TEXT]    The command succeeds, and prints TEXT, which is a pattern as in pattern.h.
 *
 * The scene, which starts as the script's result.posetty, or as the mannequin after any other example:
 *   then COMMAND            Changes the scene for the checks below.
 *   press KEYS              Types the keys, with \e for Esc, in a poser that has run the example.
 *   print WHAT => TEXT      The `print` command prints TEXT.
 *   joint JOINT X Y Z       The joint is at this point.
 *   faces JOINT X Y Z       The joint's +Z axis points at this point.
 *   note JOINT              Remembers the joint's position for `offset` and `away`.
 *   offset JOINT X Y Z      The joint is this far from the noted position.
 *   away JOINT DISTANCE     The joint is at least this far from the noted position.
 */
#ifndef CHECKS_H
#define CHECKS_H

#include <limits.h>
#include <png.h>
#include <unistd.h>

#include "pattern.h"
#include "support/decoders.h"
#include "support/gltf_json.h"
#include "support/terminal.h"

static const float POSITION_TOLERANCE = 0.01F; /* metres */
static const float SMALLEST_FACING_COSINE = 0.999F;

typedef struct checker {
    pt_buffer scene_script; /* commands that make the scene */
    pt_vec3 noted_position;
    pt_buffer found; /* what the latest check saw, for the report of a failure */
} checker;

/* A check's line, without its first word. */
typedef struct check_arguments {
    const char *text;
    char name[128];   /* the first word of `text`: a file or a joint */
    const char *rest; /* what follows `name` */
} check_arguments;

static inline void write_text(const char *path, const char *text)
{
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

/* Runs in the folder `work`. Appends the standard output to `printed`, and the errors too if it fails. */
static inline bool run_in_bash(const char *command, pt_buffer *printed)
{
    write_text("command", command);
    const shell_result *ran =
        shell("cd work && PATH=$PWD/build:$PATH bash -e -o pipefail ../command >../printed");
    pt_buffer output = read_file("printed");
    pt_buffer_append_text(printed, pt_buffer_text(&output));
    pt_buffer_release(&output);
    if (ran->status != 0) {
        pt_buffer_printf(printed, "exit %d\n%s", ran->status, ran->err);
    }
    return ran->status == 0;
}

static inline bool found_matches(checker *checker, const char *pattern)
{
    return matches_pattern(pattern, pt_buffer_text(&checker->found));
}

static inline bool find_file(checker *checker, const char *name, char path[static PATH_MAX])
{
    snprintf(path, PATH_MAX, "work/%s", name);
    const bool exists = access(path, R_OK) == 0;
    pt_buffer_append_text(&checker->found, exists ? "" : "no such file");
    return exists;
}

static inline void describe_pixels(checker *checker, const pt_rgba *pixels, int width, int height)
{
    const size_t size = sizeof *pixels * ((size_t)width * (size_t)height - 1);
    const bool is_blank = memcmp(pixels, pixels + 1, size) == 0;
    pt_buffer_printf(&checker->found, "%s%dx%d", is_blank ? "blank " : "", width, height);
}

static inline bool check_png(checker *checker, const check_arguments *arguments)
{
    char path[PATH_MAX];
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (!find_file(checker, arguments->name, path) || !png_image_begin_read_from_file(&image, path)) {
        return false;
    }
    image.format = PNG_FORMAT_RGBA;
    pt_rgba *pixels = calloc((size_t)image.width * image.height, sizeof *pixels);
    assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    describe_pixels(checker, pixels, (int)image.width, (int)image.height);
    free(pixels);
    return found_matches(checker, arguments->rest);
}

static inline bool check_sixel(checker *checker, const check_arguments *arguments)
{
    char path[PATH_MAX];
    if (!find_file(checker, arguments->name, path)) {
        return false;
    }
    pt_buffer file = read_file(path);
    pt_picture picture = decode_sixel(file.bytes, strcspn(pt_buffer_text(&file), "\n"));
    describe_pixels(checker, picture.pixels, picture.width, picture.height);
    pt_picture_release(&picture);
    pt_buffer_release(&file);
    return found_matches(checker, arguments->rest);
}

static inline bool check_gif(checker *checker, const check_arguments *arguments)
{
    char path[PATH_MAX];
    if (!find_file(checker, arguments->name, path)) {
        return false;
    }
    pt_buffer file = read_file(path);
    decoded_gif gif = decode_gif(file.bytes, file.size);
    const pt_picture *first = &gif.frames[0];
    const bool moves = isfinite(picture_psnr(first, &gif.frames[gif.frame_count / 2]));
    describe_pixels(checker, first->pixels, first->width, first->height);
    pt_buffer_printf(&checker->found, " %d%s%s", gif.frame_count, moves ? "" : " still",
                     gif.loops ? "" : " once");
    decoded_gif_release(&gif);
    pt_buffer_release(&file);
    return found_matches(checker, arguments->rest);
}

static inline bool check_video(checker *checker, const check_arguments *arguments)
{
    char command[512];
    snprintf(
        command, sizeof command,
        "ffprobe -v error -count_frames -show_entries stream=width,height,nb_read_frames -of csv=p=0 %s | "
        "sed 's/,/x/; s/,/ /'",
        arguments->name);
    return run_in_bash(command, &checker->found) && found_matches(checker, arguments->rest);
}

static inline bool check_glb(checker *checker, const check_arguments *arguments)
{
    char path[PATH_MAX];
    if (!find_file(checker, arguments->name, path)) {
        return false;
    }
    gltf_json file = gltf_json_open(path);
    pt_buffer_append_text(&checker->found, file.binary && gltf_json_at(&file, "skins/0") ? "" : "(no skin) ");
    for (int i = 0; gltf_json_at(&file, "animations/%d", i); i++) {
        pt_buffer_printf(&checker->found, "%s ", gltf_json_text(&file, "animations/%d/name", i));
    }
    gltf_json_close(&file);
    return found_matches(checker, arguments->rest);
}

static inline bool check_shell(checker *checker, const check_arguments *arguments)
{
    const char *arrow = strstr(arguments->text, "=>");
    char *command =
        strndup(arguments->text, arrow ? (size_t)(arrow - arguments->text) : strlen(arguments->text));
    const bool succeeded = run_in_bash(command, &checker->found);
    free(command);
    return succeeded && (!arrow || found_matches(checker, arrow + strlen("=>")));
}

static inline bool change_scene(checker *checker, const check_arguments *arguments)
{
    pt_buffer_printf(&checker->scene_script, "%s\n", arguments->text);
    return true;
}

/* The example goes in by -s, because an error in the config file itself does not stop the poser. */
static inline bool press_keys(checker *checker, const check_arguments *arguments)
{
    pt_buffer keys = {0};
    for (const char *at = arguments->text; *at; at++) {
        const bool is_escape = starts_with(at, "\\e");
        pt_buffer_append(&keys, is_escape ? "\033" : at, 1);
        at += is_escape;
    }
    terminal term;
    terminal_start(&term, (terminal_traits){0}, "cd work; posetty -s line");
    terminal_wait_for(&term, "RightHand");
    terminal_type(&term, pt_buffer_text(&keys));
    terminal_type(&term, ":wq pressed.posetty\r");
    const int status = terminal_finish(&term);
    terminal_close(&term);
    pt_buffer_release(&keys);
    pt_buffer_append_text(&checker->scene_script, "open pressed.posetty\n");
    return status == 0;
}

static inline bool print_from_scene(checker *checker, const char *what)
{
    char command[256];
    write_text("work/scene", pt_buffer_text(&checker->scene_script));
    snprintf(command, sizeof command, "posetty run -s scene -e 'print %s'", what);
    return run_in_bash(command, &checker->found);
}

static inline bool check_print(checker *checker, const check_arguments *arguments)
{
    const char *arrow = strstr(arguments->rest, "=>");
    if (!arrow) {
        return false;
    }
    char subject[208];
    snprintf(subject, sizeof subject, "%.100s %.*s", arguments->name,
             pt_min((int)(arrow - arguments->rest), 100), arguments->rest);
    return print_from_scene(checker, subject) && found_matches(checker, arrow + strlen("=>"));
}

typedef struct joint_pose {
    pt_vec3 position;
    pt_quat rotation;
} joint_pose;

static inline float json_component(const cJSON *joint, const char *member, int index)
{
    return (float)cJSON_GetNumberValue(cJSON_GetArrayItem(cJSON_GetObjectItem(joint, member), index));
}

static inline bool find_joint(checker *checker, const char *name, joint_pose *pose)
{
    if (!print_from_scene(checker, "joints")) {
        return false;
    }
    cJSON *root = cJSON_Parse(pt_buffer_text(&checker->found));
    const cJSON *joint = cJSON_GetArrayItem(cJSON_GetObjectItem(root, "joints"), 0);
    while (joint && strcmp(cJSON_GetStringValue(cJSON_GetObjectItem(joint, "name")), name) != 0) {
        joint = joint->next;
    }
    const bool exists = joint != NULL;
    pose->position = (pt_vec3){json_component(joint, "position", 0), json_component(joint, "position", 1),
                               json_component(joint, "position", 2)};
    pose->rotation = (pt_quat){json_component(joint, "rotation", 0), json_component(joint, "rotation", 1),
                               json_component(joint, "rotation", 2), json_component(joint, "rotation", 3)};
    cJSON_Delete(root);
    pt_buffer_clear(&checker->found);
    if (exists) {
        pt_buffer_printf(&checker->found, "the joint at %.3f %.3f %.3f", pose->position.x, pose->position.y,
                         pose->position.z);
    } else {
        pt_buffer_append_text(&checker->found, "no such joint");
    }
    return exists;
}

static inline pt_vec3 parse_point(const char *text)
{
    char *end = NULL;
    const float x = strtof(text, &end);
    const float y = strtof(end, &end);
    return (pt_vec3){x, y, strtof(end, NULL)};
}

static inline bool is_joint_at(checker *checker, const char *name, pt_vec3 point)
{
    joint_pose pose;
    return find_joint(checker, name, &pose) && pt_vec3_distance(pose.position, point) <= POSITION_TOLERANCE;
}

static inline bool check_joint(checker *checker, const check_arguments *arguments)
{
    return is_joint_at(checker, arguments->name, parse_point(arguments->rest));
}

static inline bool check_offset(checker *checker, const check_arguments *arguments)
{
    return is_joint_at(checker, arguments->name,
                       pt_vec3_add(checker->noted_position, parse_point(arguments->rest)));
}

static inline bool check_away(checker *checker, const check_arguments *arguments)
{
    joint_pose pose;
    return find_joint(checker, arguments->name, &pose) &&
           pt_vec3_distance(pose.position, checker->noted_position) >= strtof(arguments->rest, NULL);
}

static inline bool check_facing(checker *checker, const check_arguments *arguments)
{
    joint_pose pose;
    if (!find_joint(checker, arguments->name, &pose)) {
        return false;
    }
    const pt_vec3 wanted = pt_vec3_sub(parse_point(arguments->rest), pose.position);
    const pt_vec3 forward = pt_quat_rotate(pose.rotation, (pt_vec3){0, 0, 1});
    pt_buffer_printf(&checker->found, ", facing %.3f %.3f %.3f", forward.x, forward.y, forward.z);
    return pt_vec3_dot(forward, wanted) >= SMALLEST_FACING_COSINE * pt_vec3_length(wanted);
}

static inline bool note_joint(checker *checker, const check_arguments *arguments)
{
    joint_pose pose = {0};
    const bool exists = find_joint(checker, arguments->name, &pose);
    checker->noted_position = pose.position;
    return exists;
}

typedef struct check_kind {
    const char *word;
    bool (*run)(checker *checker, const check_arguments *arguments);
    bool is_preparation; /* it compares nothing, so it does not count as an example's check */
} check_kind;

static const check_kind CHECK_KINDS[] = {
    {"png ", check_png, false},       {"sixel ", check_sixel, false}, {"gif ", check_gif, false},
    {"video ", check_video, false},   {"glb ", check_glb, false},     {"sh ", check_shell, false},
    {"print ", check_print, false},   {"joint ", check_joint, false}, {"faces ", check_facing, false},
    {"offset ", check_offset, false}, {"away ", check_away, false},   {"then ", change_scene, true},
    {"press ", press_keys, true},     {"note ", note_joint, true},
};

/* NULL if the line is no check. */
static inline const check_kind *find_check_kind(const char *line)
{
    for (int i = 0; i < PT_COUNT_OF(CHECK_KINDS); i++) {
        if (starts_with(line, CHECK_KINDS[i].word)) {
            return &CHECK_KINDS[i];
        }
    }
    return NULL;
}

static inline bool check_passes(checker *checker, const check_kind *kind, const char *line)
{
    check_arguments arguments = {.text = line + strlen(kind->word)};
    const int name_length = (int)strcspn(arguments.text, " ");
    snprintf(arguments.name, sizeof arguments.name, "%.*s", name_length, arguments.text);
    arguments.rest = skip_space(arguments.text + name_length);
    pt_buffer_clear(&checker->found);
    return kind->run(checker, &arguments);
}

#endif
