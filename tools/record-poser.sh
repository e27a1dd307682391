#!/bin/sh
# Films the real poser in xterm for the README: a screenshot after each key, joined by `posetty gif`.
# usage: record-poser.sh POSETTY OUT.gif
set -eu
posetty=$(realpath "$1")
work=$(mktemp -d)
servers=
# shellcheck disable=SC2086 # One word a process.
trap 'kill $servers; rm -rf "$work"' EXIT
frame=1000

wait_for_file() {
    until [ -s "$work/$1" ]; do sleep 0.1; done
}

film() {
    import -window "$(cat "$work/window")" -depth 8 "PNG24:$work/$frame.png"
    frame=$((frame + 1))
}

# usage: press KEY TIMES [REPEATS_A_FRAME]
press() {
    for _ in $(seq "$2"); do
        xdotool key --repeat "${3:-1}" "$1"
        sleep 0.5
        film
    done
}

# usage: enter TEXT...   Types each text, in which \r is Enter, and films the result.
enter() {
    for text; do
        xdotool type -- "$(printf '%b' "$text")"
        sleep 1
        hold 3
    done
}

hold() {
    for _ in $(seq "$1"); do film; done
}

Xvfb -displayfd 3 -screen 0 1000x800x24 -nolisten tcp -noreset 3>"$work/display" 2>/dev/null &
servers=$!
wait_for_file display
DISPLAY=:$(cat "$work/display")
export DISPLAY
mkdir -p "$work/posetty"
touch "$work/posetty/.greeted"
# shellcheck disable=SC2016 # The inner shell expands these.
LC_ALL=C.UTF-8 XDG_STATE_HOME=$work XDG_CONFIG_HOME=$work xterm -ti vt340 -xrm '*numColorRegisters: 256' \
    -fa 'DejaVu Sans Mono' -fs 10 -bg '#1c1f26' -fg '#d0d0d0' -b 0 -geometry 90x30+0+0 \
    -e sh -c 'echo "$WINDOWID" >"$1/window"; exec "$0"' "$posetty" "$work" &
servers="$! $servers"
wait_for_file window
xdotool mousemove 20 20
sleep 2

# A coin on the floor.
hold 4
xdotool key b alt+o
press q 3 6
press e 3 5
press W 16 4
hold 10

# A kneeling archer.
enter R '3\r' mk '/spine\r8Y' '/head\r8y' '/lhand\r4Q' 24w 25e "'3q" 31w3e 9V ':hand both fist\r'
press Right 7
hold 10

# Crossed legs, and chin on hand.
enter R0 ':object add chair\r' ms mx mc me
press Left 3
hold 15
"$posetty" gif "$work"/*.png --fps 10 -o "$2"
