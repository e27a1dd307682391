#!/bin/sh
# Makes the files that the manual's examples name in the working folder.
set -eu
here=$(dirname "$0")

"$POSETTY" run -s - <<'END'
action wave
action rename Wave
export dance.bvh
walk 0 3 name=Walk
action trim 1:2
walk 0 3 speed=1.4 name=Run
action trim 1:2
export run.bvh
export hero.glb
pose store relaxed
save work.posetty
action rename Jog
export library.glb
END

mkdir build models mocap
cp hero.glb models
cp dance.bvh run.bvh mocap
cp work.posetty hands.posetty
ln -s "$here/../../assets" assets
ln -s "$here/headless-posetty.sh" build/posetty

# Prints a chain of BVH joints, each given as "NAME X Y Z", and leaves them open.
joints() {
    for joint; do
        printf 'JOINT %s\n{\nOFFSET %s\nCHANNELS 0\n' "${joint%% *}" "${joint#* }"
    done
}

# The same, with every joint closed.
branch() {
    joints "$@"
    for _; do echo '}'; done
}

{
    printf 'HIERARCHY\nROOT Hips\n{\nOFFSET 0 0.5 -0.25\nCHANNELS 3 Zrotation Yrotation Xrotation\n'
    branch 'Tail1 0 0 -0.07' 'Tail2 0 -0.02 -0.1' 'Tail3 0 -0.02 -0.1' 'Tail4 0 -0.02 -0.1'
    branch 'Thigh.L 0.08 -0.05 0' 'Shin.L 0 -0.16 0.08' 'Hock.L 0 -0.14 -0.15' 'HindFoot.L 0 -0.15 0.04'
    branch 'Thigh.R -0.08 -0.05 0' 'Shin.R 0 -0.16 0.08' 'Hock.R 0 -0.14 -0.15' 'HindFoot.R 0 -0.15 0.04'
    joints 'Spine 0 0 0.25' 'Chest 0 0 0.22'
    branch 'Neck 0 0.04 0.08' 'Head 0 0.12 0.1'
    branch 'FrontLeg.L 0.08 -0.05 0' 'FrontKnee.L 0 -0.22 -0.05' 'FrontFoot.L 0 -0.23 0.05'
    branch 'FrontLeg.R -0.08 -0.05 0' 'FrontKnee.R 0 -0.22 -0.05' 'FrontFoot.R 0 -0.23 0.05'
    printf '}\n}\n}\nMOTION\nFrames: 1\nFrame Time: 0.04\n0 0 0\n'
} >dog.bvh

# One second of the walk, at 20 frames a second.
for frame in $(seq 0 19); do
    printf 'time %de-2\nprint joints\n' $((5 * frame))
done | "$POSETTY" run hero.glb --action Walk -s - | /usr/bin/python3 "$here/write_walk.py"

/usr/bin/python3 -c 'import numpy
numpy.savez("amass.npz", poses=numpy.zeros((60, 156)), trans=numpy.zeros((60, 3)), mocap_framerate=120)'

# posetty writes no FBX, so a fuzzer's seed stands for a character and for its clip.
cp "$here/../../tools/fuzz/seeds/fbx.7" hero.fbx
cp hero.fbx Walking.fbx
