/* Raises a character's hand, and writes its picture and the document.
 * cc example.c $(pkg-config --cflags --libs posetty) -o example && ./example [MODEL] */
#include <posetty.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 320, HEIGHT = 400, MOST_JOINTS = 1024 };

static posetty_status raise_hand(posetty_scene *scene, posetty_error *error)
{
    static posetty_joint joints[MOST_JOINTS];
    int head = 0;
    if (posetty_find_joint(scene, "Head", &head, error) != POSETTY_OK ||
        posetty_read_joints(scene, joints, MOST_JOINTS, error) != POSETTY_OK) {
        return error->status;
    }
    const float *at = joints[head < MOST_JOINTS ? head : 0].position;
    printf("The head is at %.2f %.2f %.2f\n", at[0], at[1], at[2]);

    char command[128];
    snprintf(command, sizeof command, "ik LeftHand %g %g %g chain=limb", at[0] + 0.25 * at[1], 1.1 * at[1],
             at[2]);
    return posetty_run(scene, command, error);
}

/* As a PAM file, which is a short header and then the pixels. */
static int write_picture(const char *path, const uint8_t *pixels)
{
    FILE *file = fopen(path, "wb");
    if (!file) {
        return 0;
    }
    fprintf(file, "P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n", WIDTH,
            HEIGHT);
    const int is_whole = fwrite(pixels, 4 * WIDTH, HEIGHT, file) == HEIGHT;
    return fclose(file) == 0 && is_whole;
}

int main(int argc, char **argv)
{
    static uint8_t pixels[4 * WIDTH * HEIGHT];
    posetty_scene *scene = NULL;
    posetty_error error;
    const int good = posetty_open(argc > 1 ? argv[1] : "@mannequin", NULL, &scene, &error) == POSETTY_OK &&
                     raise_hand(scene, &error) == POSETTY_OK &&
                     posetty_render(scene, WIDTH, HEIGHT, pixels, 4 * WIDTH, &error) == POSETTY_OK &&
                     posetty_save(scene, "hand.posetty", &error) == POSETTY_OK;
    posetty_close(scene);
    if (!good) {
        fprintf(stderr, "%s\n", error.message);
        return EXIT_FAILURE;
    }
    if (!write_picture("hand.pam", pixels)) {
        perror("hand.pam");
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
