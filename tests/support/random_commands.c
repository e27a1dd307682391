#include "support/random_commands.h"

#include "base/scalar.h"

/* clang-format off */
const char *const random_commands[] = {
    "select J", "select J", "select J", "select J", "select J", "select . J", "toggle mark", "go parent",
    "undo", "redo",

    "nudge x N", "nudge y N", "turn z N", "rotate . y N", "swivel N", "ik . 0.2 1 N", "pole . 1 1 N",
    "look . 1 1 N", "local . scale x N", "reset", "orbit 20 N",
    "rotate selected x N", "reset only=selected", "curl LeftHand 30", "curl . 20 axis=side", "spread LeftHand 5", "go middle",

    "snap", "snap down", "snap chin joint=@LeftHand", "snap knee joint=@RightLowerArm", "snap J to=centre", "drop", "sit", "kneel",

    "toggle pin", "toggle freeze", "chain longer", "hinge . range=0:100", "limit . swing=50 twist=20",
    "stiffness . N", "pin . actions=all", "unpin actions=all", "freeze . actions=all",

    "plant . 0:N", "plant J 0.1:0.5 roll=on fade=N", "plant . 0:0.4 on=ball hold=position", "toggle plant", "unplant . 0.2:N",
    "contact set . range=0:N sink=on", "contact move . 0.1", "key property contact-influence value=0.5",

    "spring add J", "spring add . like=cloth centre=J gravity=N", "spring set all drag=0.3 floor=N", "spring delete all", "toggle spring",
    "collider add J radius=0.1 to=. y=N", "collider fit", "collider delete all", "key property spring-influence value=0.5",

    "key", "key N", "key advance=0.5", "time N", "next frame", "key delete", "key move N", "key copy 0:1",
    "key paste", "retime 0:1 N", "next interpolation", "correct", "toggle autokey",

    "key ease in=N", "key ease 0:2 joints=J", "key overshoot N 0:2", "key anticipate", "key spin 2 0:2",
    "key spin long 0:2 joints=all", "rotate . y 400", "object turn y=500", "local . angles x 300",
    "curve set rotation N value=N,450,20", "curve set translation out=N channel=y", "curve key rotation N", "curve set translation N value=N channel=y fade=1",
    "curve move rotation N", "curve delete rotation 0.5:1", "curve interpolate rotation smooth 0:2",

    "path nudge N x N", "path move 0.5 N 1 N ease=0.2", "path window longer",

    "next action", "action new fresh", "action copy twin", "action rename other", "action caption waves", "action delete 0",
    "action trim 0.1:1", "bake baked", "strip add 0 in=0.2 joints=J", "strip move N", "strip delete",

    "action rate 30", "time 7f", "key offset N spread=1f joints=J", "key offset -2f loop=on", "breakdown N",
    "sheet select all 0:1", "sheet select J mode=toggle", "sheet move N replace=on", "sheet scale N", "sheet stretch 1f",
    "sheet place", "sheet snap", "sheet copy", "sheet paste N", "sheet duplicate", "sheet delete", "sheet interpolate ease",
    "sheet split",

    "ballistic", "ballistic 0.1:0.9 gravity=N", "ballistic 0.5:1 spin=off",

    "clean loop", "clean loop trim=off joints=J", "clean smooth", "clean reduce", "clean reduce 0:N interpolation=cubic", "clean feet",

    "morph smile N", "morph blink_left N", "expression happy N", "key morph blink N", "key expression relaxed", "blink",
    "look", "look J head=N", "look N 1.5 2 during=0:0.4", "key gaze", "reset face",
    "pose store kept face=only",

    "pose store kept", "pose apply kept N", "next skinning", "import tests/io/document/version4-actions.posetty",

    "mirror", "mirror from=left joints=J", "action mirror", "key paste N mirror=on", "tpose", "toggle limits",
    "hand both grip N", "humanoid clear neck", "humanoid find", "retarget @mannequin", "walk N N", "humanoid conform",
    "action travel none", "action travel root",

    "mode pose", "mode pose", "mode edit", "mode object", "mode weights", "brush N N N radius=0.4", "next grip", "toggle symmetry",
    "rename . renamed", "rename J other.l", "bone add", "bone add loose N N N use=control", "bone extrude",
    "bone subdivide", "bone parent offset . J", "bone parent connected J .", "bone unparent clear",
    "bone unparent disconnect", "bone head . N N N", "bone tail . N N N", "bone roll . N",
    "bone use control", "bone join",

    "constrain . copy-location J along=N", "constrain . copy-rotation J space=local invert=x",
    "constrain . copy-scale J mix=after", "constrain . copy-transforms J space=pose influence=N",
    "constrain . track J", "constrain . track box", "constrain . limit-rotation x=20",
    "constrain . child-of J", "constrain . ik pole=new", "constrain . ik J match=both",
    "constraint set . order=1 influence=N", "constraint delete .", "constrain . ik J actions=all",
    "constraint set . actions=current", "pass . J", "pass . world", "toggle grab", "key object", "key object advance=0.5", "key camera", "key lights", "shot add ball", "shot remove ball", "pass ball J", "pass ball world", "bone mirror", "influence . N", "key influence . N",

    "object add box on=J", "object add ball", "object copy", "next object", "previous object",
    "object rename thing", "object delete", "object move N N N", "object turn N 40 N", "object scale N",
    "object hang box", "object drop",

    "set translation N N N", "set key-light-strength 2", "set strobe 4", "set trails hands,head", "set hidden on", "key property zoom",
    "key property object-translation", "key property scale", "key clear rotation", "key tangents scale out=N,N,N",

    "set caption \"two words\"", "set caption", "set font", "set counter on", "set look paper", "set text-colour teal",
    "mesh hide *", "mesh show all", "mesh hide all key=on", "mesh show * key=on",
    "set bend-curve-in N N", "set bend-roll 40 N", "key property bend-bulge value=1,0", "key clear bend-roll",
    "bone delete", "bone bend . segments=3 ease=1,0.5", "autoweight", "weights assign . N",
    "weights assign . 0.3 mode=add at=brush", "weights assign . 1 part=N,N,N", "weights smooth",
    "weights mirror", "weights normalise .", "weights prune 0.3", "weights limit 1", "humanoid set jaw J",
};
/* clang-format on */

_Static_assert(PT_COUNT_OF(random_commands) <= MAX_RANDOM_COMMANDS, "the tests keep a flag for each command");

const int random_command_count = PT_COUNT_OF(random_commands);
