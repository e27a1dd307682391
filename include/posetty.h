/* posetty: pose, animate and render a rigged character on the CPU. This is the whole public C API, and what
 * is named here keeps its meaning in every later release.
 *
 * Scenes share nothing, so threads may each have their own; one scene takes one call at a time. Text is
 * UTF-8, and numbers in it have a decimal point whatever the program's locale. The structs here never grow.
 */
#ifndef POSETTY_H
#define POSETTY_H

#include <stddef.h>
#include <stdint.h>

#define POSETTY_VERSION "0.1.0"

#ifdef __GNUC__
#define POSETTY_API __attribute__((visibility("default")))
#else
#define POSETTY_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Later releases may add kinds of failure. */
typedef enum posetty_status {
    POSETTY_OK = 0,
    POSETTY_BAD_INPUT = 1, /* a file, a command or an argument is wrong, or past a limit */
    POSETTY_IO = 2,        /* a file cannot be read or written */
    POSETTY_NO_MEMORY = 3,
    POSETTY_UNSUPPORTED = 4,         /* it needs a library or a program that is missing, or a later posetty */
    POSETTY_STATUS_ROOM = 0x7fffffff /* never returned; it fixes the type's size */
} posetty_status;

/* A call that fails fills one, unless it is given NULL. */
typedef struct posetty_error {
    posetty_status status;
    char message[512]; /* one line, with the place and the cause */
} posetty_error;

/* An open file, with its time, camera and undo history. */
typedef struct posetty_scene posetty_scene;

/* A scene's animation as it was at one moment, with its camera and picture size. Later edits do not change
 * it.
 */
typedef struct posetty_animation posetty_animation;

/* In world space: right-handed, Y up, in the file's own units. */
typedef struct posetty_joint {
    const char *name; /* valid until the scene's next run, import or close */
    int parent;       /* an earlier joint's index, or -1 */
    float position[3];
    float rotation[4]; /* a quaternion: x, y, z, w */
    float scale[3];
} posetty_joint;

/* Of the library that is linked, which may be later than POSETTY_VERSION. */
POSETTY_API const char *posetty_version(void);

/* Opens a model, a document or "@mannequin". On failure *scene is NULL. `options` is NULL, or words such as
 * "threads=1 up=z":
 *   threads=N               all usable cores by default; with 1 the scene starts no thread
 *   up=auto|y|z             the file's up axis
 *   rate=FPS                a motion array's frames a second
 *   layout=NAME             the order of its joints, such as h36m or coco
 *   skeleton=FILE           the names and parents of its joints; put a path with spaces in double quotes
 *   outside-buffers=on|off  whether a model may read textures, geometry or motion outside its folder */
POSETTY_API posetty_status posetty_open(const char *path, const char *options, posetty_scene **scene,
                                        posetty_error *error);

/* As posetty_open, for a file's bytes, such as those that numpy.save writes. They are not needed after the
 * call. `name` stands for the file's name in messages and in the names of actions, as in "walk.npy". The
 * bytes lie in no folder, so they can refer to other files only with outside-buffers=on. */
POSETTY_API posetty_status posetty_open_memory(const char *name, const void *bytes, size_t size,
                                               const char *options, posetty_scene **scene,
                                               posetty_error *error);

/* As the `import` command: adds a file's motions to the active object, or else its objects to the scene, as
 * one undo step. `options` are as for posetty_open, and hold for this file alone; threads= has no effect. */
POSETTY_API posetty_status posetty_import(posetty_scene *scene, const char *path, const char *options,
                                          posetty_error *error);
POSETTY_API posetty_status posetty_import_memory(posetty_scene *scene, const char *name, const void *bytes,
                                                 size_t size, const char *options, posetty_error *error);

/* Frees the scene, which may be NULL, and saves nothing. */
POSETTY_API void posetty_close(posetty_scene *scene);

/* Runs lines of the command language. The first that fails changes nothing, and stops the rest. */
POSETTY_API posetty_status posetty_run(posetty_scene *scene, const char *commands, posetty_error *error);

/* What the latest call that opens, imports, runs or saves printed, as `print joints` does, and what it
 * warned of. Each is whole lines or "", and is valid until the next of those calls. */
POSETTY_API const char *posetty_output(posetty_scene *scene);
POSETTY_API const char *posetty_warnings(posetty_scene *scene);

/* Of the active object. */
POSETTY_API int posetty_joint_count(const posetty_scene *scene);

/* Fills in the first `capacity` joints as they stand now, or all if there are fewer. */
POSETTY_API posetty_status posetty_read_joints(posetty_scene *scene, posetty_joint *joints, int capacity,
                                               posetty_error *error);

/* Finds a joint's index by its name or, on a humanoid, by its role, such as "LeftHand". */
POSETTY_API posetty_status posetty_find_joint(const posetty_scene *scene, const char *name, int *index,
                                              posetty_error *error);

/* Draws the present moment as `render` would into a PNG. A pixel is four bytes: sRGB red, green and blue, and
 * straight alpha. Rows go from the top, `stride` bytes apart, which is at least 4 * width. */
POSETTY_API posetty_status posetty_render(posetty_scene *scene, int width, int height, uint8_t *pixels,
                                          size_t stride, posetty_error *error);

/* posetty_render frames each picture anew, unless `holds` is nonzero. Then it frames the next picture for the
 * whole current action, or for the pose if nothing moves, and keeps that framing until this is called again
 * or the action, the picture's proportions, the projection or following changes. The camera can still orbit,
 * aim and zoom. */
POSETTY_API void posetty_hold_framing(posetty_scene *scene, int holds);

/* Plans the animation that `render` would write into a GIF of this size. On failure *animation is NULL. */
POSETTY_API posetty_status posetty_plan_animation(posetty_scene *scene, int width, int height,
                                                  posetty_animation **animation, posetty_error *error);

/* What the latest posetty_render or posetty_plan_animation warned of, such as a caption that was cut. It is
 * whole lines or "", and is valid until the next of those calls. */
POSETTY_API const char *posetty_picture_warnings(posetty_scene *scene);

/* Frame k shows the time k / fps. */
POSETTY_API int posetty_animation_frame_count(const posetty_animation *animation);
POSETTY_API double posetty_animation_fps(const posetty_animation *animation);

/* Draws any frame of an animation, counting from 0, with the threads of the scene that planned it. The pixels
 * are as for posetty_render. */
POSETTY_API posetty_status posetty_render_frame(posetty_scene *scene, const posetty_animation *animation,
                                                int frame, uint8_t *pixels, size_t stride,
                                                posetty_error *error);

/* Frees the animation, which may be NULL, before or after its scene is closed. It counts as a call on that
 * scene.
 */
POSETTY_API void posetty_free_animation(posetty_animation *animation);

/* As `save` for x.posetty, and as `export` for x.glb, x.bvh or x.obj. The file is whole or not there. */
POSETTY_API posetty_status posetty_save(posetty_scene *scene, const char *path, posetty_error *error);

#ifdef __cplusplus
}
#endif

#endif
