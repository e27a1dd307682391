#!/bin/sh
# Makes outputs that go through every kernel and every use of threads, for other checks to compare or watch.
# usage: samples.sh FOLDER 'PROGRAM WITH ANY PREFIX' [MODEL...]
set -eu
out=$1 posetty=$2
shift 2
rm -rf "$out"
mkdir -p "$out"
small='--size 160x120 --fps 4'

# shellcheck disable=SC2086 # The program and the options are several words each.
{
    for style in studio toon clay flat; do
        $posetty render $small --style $style -s assets/teapot.txt -o - >"$out/$style.rgba"
    done
    $posetty render $small --skinning dqs --aa 1 --background none -o "$out/wave.gif"
    $posetty render $small -e autoweight -e 'walk 3 1' --frames 0:9 -o "$out/walk/%d.png"
    $posetty gif "$out"/walk/*.png --max-size 12k -o "$out/walk.gif" 2>/dev/null
    $posetty render --sheet 2 --fps 2 --size 48x48 -o "$out/sheet.png"
    $posetty export -s assets/teapot.txt -o "$out/teapot.obj"
    for model in "$@"; do
        $posetty render "$model" $small --frames 0:3 -o - >"$out/$(basename "$model").rgba"
    done
}
