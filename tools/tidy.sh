#!/bin/sh
# Runs clang-tidy on one source file, unless the same code has passed before under the same settings.
# usage: tidy.sh STAMP SOURCE [COMPILER_FLAG...]
#
# On success it writes STAMP, and STAMP.d with the headers that make should watch. Each pass is remembered as an empty
# file in $XDG_CACHE_HOME/posetty/tidy, named by a hash of all that clang-tidy judges, so it also serves other clones.
set -eu
stamp=$1
source=$2
shift 2
cache=${XDG_CACHE_HOME:-${HOME:-}/.cache}/posetty/tidy

# The preprocessor drops layout, macros and NOLINT, which some checks read. So the project's own files also count as they
# are written, less the text of plain comments. An indented comment keeps its line, since functions have a line limit.
print_without_comments() {
    LC_ALL=C sed -e '/NOLINT/b' -e '/[^ -~]/b' -e '/^\/\* /d' -e '/^ \*/d' -e 's| /\* [^*]*\*/$||' "$@"
}

mkdir -p "$(dirname "$stamp")"
rm -f "$stamp"
trap 'rm -f "$stamp.input" "$stamp.log"' EXIT
# shellcheck disable=SC2086 # CC may have options.
${CC:-cc} "$@" -E -P -MMD -MP -MT "$stamp" -MF "$stamp.d" "$source" -o "$stamp.input"
headers=$(sed -n 's/:$//p' "$stamp.d")
{
    echo "$source $*"
    clang-tidy --version | grep -v 'Host CPU'
    cat .clang-tidy "$0"
    # shellcheck disable=SC2086 # One word a header.
    print_without_comments "$source" $headers
} >>"$stamp.input"
passed=$cache/$(sha256sum <"$stamp.input" | cut -d ' ' -f 1)

# The analyser gets a small budget of paths, which short functions seldom use up.
if [ ! -e "$passed" ] &&
    ! clang-tidy --quiet "$source" -- -Xclang -analyzer-config -Xclang max-nodes=6000 "$@" >"$stamp.log" 2>&1; then
    cat "$stamp.log"
    exit 1
fi
# A cache that cannot be written only costs time.
{ mkdir -p "$cache" && touch "$passed"; } 2>/dev/null || true
touch "$stamp"
