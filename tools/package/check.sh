#!/bin/sh
# Installs posetty in each way, outside the checkout, and has the user nobody pose the mannequin in tmux and
# render a GIF. The sources are gone by then, and the static file is alone in an empty root.
# usage: check.sh BUILD VERSION
set -eu
build=$(cd "$1" && pwd)
version=$2
checkout=$PWD
work=$(mktemp -d)
trap 'screen_of kill-server 2>/dev/null || true; rm -rf "$work"' EXIT
chmod 755 "$work"
cd "$work"

screen_of() {
    LC_ALL=C.UTF-8 tmux -f /dev/null -S "$work/tmux" "$@"
}

# usage: expect KEYS TEXT
expect() {
    screen_of send-keys -l "$1"
    for _ in $(seq 100); do
        screen_of capture-pane -p | grep -q -- "$2" && return
        sleep 0.1
    done
    screen_of capture-pane -p
    echo "check.sh: \"$2\" did not appear" >&2
    exit 1
}

# usage: pose NAME ROOT PROGRAM. The program's path is inside that root.
pose() {
    home=$work/home-$1
    install -d -o nobody "$2$home"
    chroot=$(command -v chroot)
    screen_of new-session -d -x 80 -y 24 "env -i TERM=xterm LANG=C.UTF-8 HOME=$home \
        $chroot --userspec=65534:65534 $2/ $3; sleep 9"
    expect '' '⣿\|⣀\|⠁'
    expect wwwaqqqa '2 keys'
    expect ":render $home/wave.gif$(printf '\r')" 'Wrote'
    screen_of kill-server
    frames=$(identify "$2$home/wave.gif" | wc -l)
    [ "$frames" -gt 10 ]
    echo "$1: posed, and rendered $frames frames"
}

# usage: install_from FOLDER NAME
install_from() {
    make -C "$1" install PREFIX="$work/$2" CFLAGS=-O2 >/dev/null
    make -C "$1" install DESTDIR="$work/brief" >/dev/null
    make -C "$1" uninstall DESTDIR="$work/brief"
    [ -z "$(find brief ! -type d)" ]
    rm -rf "$1"
    pose "$2" '' "$work/$2/bin/posetty"
}

mkdir empty
cp "$build/static/posetty" empty
pose static "$work/empty" /posetty

dpkg -x "$build/posetty_${version}_$(dpkg --print-architecture).deb" deb
pose deb '' "$work/deb/usr/bin/posetty"

tar xf "$build/posetty-$version.tar.gz"
install_from "posetty-$version" archive

git clone -q "file://$checkout" source
install_from source clone
