#!/bin/sh
# usage: run.sh POSETTY FOLDER NAME SECONDS. Seeds one fuzzer from our own files, and runs it.
set -eu
posetty=$1 folder=$2 name=$3 seconds=$4
here=$(cd "$(dirname "$0")" && pwd)
arrays=$here/../../tests/io/arrays
corpus=$folder/corpus/$name
mkdir -p "$corpus" "$folder/work/$name"
cd "$folder/work/$name"

# A small rig with a skin and an action.
export_small() {
    "$posetty" export @box -e 'bone add a 0 0 0 0 0.5 0' -e 'bone extrude b' -e autoweight -e 'key 0' \
        -e 'rotate b x 30' -e 'key 0.1' -o "$corpus/$1"
}

"$posetty" export -o rig.bvh
"$posetty" run rig.bvh -e 'object add box' -e 'previous object' -e "save $folder/rig.posetty"

find "$here/seeds" -name "$name.*" -exec cp {} "$corpus" ';'
case $name in
gltf) export_small small.glb ;;
document) export_small small.posetty ;;
bvh) export_small small.bvh ;;
npy | npz | pickle)
    /usr/bin/python3 "$arrays/write_files.py"
    find . "$arrays/samples" -maxdepth 1 -name "*.$(echo "$name" | sed s/pickle/pkl/)" -size -16k -exec cp {} "$corpus" ';'
    ;;
torch) cp "$arrays"/samples/torch* "$corpus" ;;
picture)
    "$posetty" render --size 8x8 -o "$corpus/small.png"
    for ending in jpg webp tga bmp gif psd ppm dds tif; do
        convert "$corpus/small.png" -depth 8 "$corpus/small.$ending" || true
    done
    convert "$corpus/small.png" -define webp:lossless=true "$corpus/lossless.webp" || true
    ;;
map) "$posetty" run -e 'print humanoid' >"$corpus/small.json" ;;
script)
    cp "$here"/../../assets/*.txt "$corpus"
    grep -v '[/~\]' "$here/../../assets/keys.conf" | split -l 8 - "$corpus/keys-"
    # Each command's name and usage is a seed too.
    # shellcheck disable=SC2016 # The backquotes are Markdown's.
    sed -n 's/^| `\([^`]*\)`.*/\1/p' "$here/../../docs/reference.md" | tr -d '\\[]' | split -l 1 - "$corpus/usage-"
    ;;
esac

log=$folder/$name.log
if XDG_STATE_HOME=$PWD FUZZ=$name "$folder/fuzzer" -max_total_time="$seconds" -timeout=30 -max_len=16384 \
    -artifact_prefix="$folder/$name-" "$corpus" >"$log" 2>&1; then
    echo "$name: $(tail -n 1 "$log")"
else
    grep -a -m 1 -A 20 'ERROR\|runtime error\|^fuzz:' "$log"
    exit 1
fi
