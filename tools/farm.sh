#!/usr/bin/env bash
# Spreads a render over SSH hosts with GNU parallel. A lost host's share goes to another.
set -euo pipefail

usage() {
    cat >&2 <<'END'
usage: farm.sh [-n FRAMES] [-p PROGRAM] HOST,HOST... 'DIR/%04d.png' SCENE... [-- PICTURE...]
       farm.sh [-c CHARACTER] [-p PROGRAM] HOST,HOST... 'DIR/{name}.gif' FILE... [-- PICTURE...]
The first spreads one animation's frames, FRAMES at a time (50). SCENE is files, --action, -e and -s.
The second spreads models, or motions for CHARACTER. PICTURE is options such as --size and --fps.
A host is as parallel's --sshlogin takes it, and needs perl, rsync, tar and PROGRAM (posetty).
":" is this machine. What is in DIR already is skipped, but not the frames of another animation.
POSETTY names the program on this machine.
END
    exit 2
}

share=50 program=posetty character=() posetty=${POSETTY:-posetty}
while getopts n:p:c: option; do
    case $option in
    n) share=$OPTARG ;;
    p) program=$OPTARG ;;
    c) character=("$OPTARG") ;;
    *) usage ;;
    esac
done
shift $((OPTIND - 1))
[[ $# -ge 3 && $share =~ ^[1-9][0-9]*$ ]] || usage
hosts=$1 folder=$(dirname -- "$2") pattern=$(basename -- "$2")
shift 2
scene=()
while [[ $# -gt 0 && $1 != -- ]]; do
    scene+=("$1")
    shift
done
picture=("${@:2}")

mkdir -p -- "$folder"
work=$folder/.farm
failed=0

# Each share comes back as one archive, and a file takes its name only when it is whole. What a farm that was
# killed has left is taken too.
collect() {
    for archive in "$work"/*.tar; do
        if [[ -e $archive ]] && mkdir -p "$work/out" && tar -C "$work/out" -xmf "$archive"; then
            find "$work/out" -type f -exec mv -t "$folder" -- {} +
        fi
        rm -rf "$work/out" "$archive"
    done
}
collect
rm -rf "$work"
mkdir "$work"
trap 'collect; rm -rf "$work"' EXIT

# A line of the list: a document, which stands alone with its textures, and what to make of it.
add_share() {
    printf '%s\t%s\n' "$1" "$(printf '%q ' "${@:2}")" >>"$work/shares"
}

# Frames of another animation count as missing.
share_frames() {
    "$posetty" export "${scene[@]}" -o "$work/scene.posetty"
    local frames=${folder//\\/\\\\}/${pattern//\\/\\\\}
    missing=$("$posetty" run "$work/scene.posetty" "${picture[@]}" -e "print frames \"${frames//\"/\\\"}\"")
    for range in $(tr -c '0-9:' ' ' <<<"${missing#*[}"); do
        end=${range#*:}
        for ((first = ${range%:*}; first <= end; first += share)); do
            add_share scene.posetty --frames "$first:$((first + share <= end ? first + share - 1 : end))" -o "out/$pattern"
        done
    done
}

share_files() {
    local -A names
    for index in "${!scene[@]}"; do
        name=$(basename -- "${scene[index]}")
        name=${name%.*}
        name=${pattern//'{name}'/"${name//%/_}"}
        if [[ -n ${names[$name]:-} ]]; then
            echo "farm: ${scene[index]} and ${names[$name]} would both be $name" >&2
            exit 1
        fi
        names[$name]=${scene[index]}
        if [[ -e $folder/$name ]]; then
            continue
        elif "$posetty" export "${character[@]}" "${scene[index]}" -o "$work/$index.posetty"; then
            add_share "$index.posetty" -o "out/$name"
        else
            failed=1
        fi
    done
}

: >"$work/shares"
case $pattern in
*'{name}'*) share_files ;;
*%*d*) share_frames ;;
*) usage ;;
esac

# posetty uses all of a host's cores, so each gets one share at a time.
render="$(printf '%q ' "$program" render "${picture[@]}") {1} {=2 uq =}"
# parallel transfers nothing to or from the local host ":", so there links stand for the document and the archive.
here=$(printf %q "$(cd "$work" && pwd)")
link="test -e {1} || ln -s $here/{1} $here/{#}.tar ."
(cd "$work" && parallel --sshlogin "$hosts" --jobs 1 --retries 4 --colsep '\t' --no-run-if-empty \
    --workdir ... --transferfile '{1}' --return '{#}.tar' --cleanup --joblog log \
    "$link; mkdir out && $render && tar -C out -cf {#}.tar . && rm -r out" <shares) || failed=1
if [[ $failed -eq 0 && $pattern != *'{name}'* ]]; then
    # All frames are there now, so this only removes those that a longer animation left.
    collect
    "$posetty" render "$work/scene.posetty" "${picture[@]}" --skip-existing -o "$folder/$pattern"
fi
if [[ $failed -ne 0 ]]; then
    awk -F '\t' 'NR > 1 && $7 != 0 { print "farm: failed on every try: " $9 }' "$work/log" >&2
    echo "farm: not all is done; the same command again does the rest" >&2
fi
exit "$failed"
