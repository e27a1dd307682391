#!/bin/sh
# Puts a static cJSON into FOLDER: the system's, or one built from SOURCE, or from the system's source package.
# usage: cjson.sh FOLDER [SOURCE]
set -eu
mkdir -p "$1"
folder=$(cd "$1" && pwd)
source=${2:-}

# apt's own state is left alone, so this needs no root.
fetch_source() (
    mkdir -p "$folder/apt/lists/partial" "$folder/apt/sources"
    cd "$folder/apt"
    for list in /etc/apt/sources.list /etc/apt/sources.list.d/*; do
        if [ -f "$list" ] && grep -qE 'debian|ubuntu' "$list"; then
            sed -e 's/^deb /deb-src /' -e 's/^Types:.*/Types: deb-src/' "$list" >"sources/${list##*/}"
        fi
    done
    set -- -qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$PWD/sources" \
        -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD" -o APT::Sandbox::User="$(id -un)"
    apt-get "$@" update || true
    apt-get "$@" source --download-only cjson && dpkg-source --no-check -x cjson_*.dsc ../cjson >/dev/null
)

system=$($CC -print-file-name=libcjson.a)
if [ -z "$source" ] && [ -f "$system" ]; then
    cp "$system" "$folder"
    exit 0
fi
if [ -z "$source" ]; then
    source=$folder/cjson
    if [ ! -d "$source" ] && ! fetch_source; then
        echo "There is no static cJSON here. Run 'make setup static', or name its source: make static CJSON_SOURCE=FOLDER" >&2
        exit 1
    fi
fi
$CC -O2 -c "$source/cJSON.c" -o "$folder/cjson.o"
$AR rcs "$folder/libcjson.a" "$folder/cjson.o"
