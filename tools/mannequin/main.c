/* Makes the built-in mannequin, the same bytes on every machine:
 *     sculpture (body, head, hand) -> contour -> remesh -> paint and weights -> mouth, face -> mirror -> glb
 */
#include <stdio.h>
#include <stdlib.h>

#include "face.h"
#include "glb.h"
#include "mouth.h"
#include "skin.h"

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: make-mannequin OUT.glb\n", stderr);
        return 2;
    }
    pt_error error;
    pt_figure *figure = calloc(1, sizeof *figure);
    pt_status status = figure ? pt_skin_add(figure, &error) : pt_fail_memory(&error);
    if (status == PT_OK) {
        pt_mouth_add(figure);
        pt_face_add(figure);
        pt_figure_mirror(figure);
        pt_face_add_glints(figure);
        status = pt_glb_write(figure, argv[1], &error);
    }
    free(figure);
    if (status != PT_OK) {
        fprintf(stderr, "make-mannequin: %s\n", error.message);
        return 1;
    }
    return 0;
}
