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

# posetty writes no FBX, so a fuzzer's seed stands for a character and for its clip.
cp "$here/../../tools/fuzz/seeds/fbx.7" hero.fbx
cp hero.fbx Walking.fbx
