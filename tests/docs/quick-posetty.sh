#!/bin/sh
# Stands for the program in the manual's examples. The options added here overrule an example's own, which are
# still parsed.
small='--size 32x24 --aa 1 --shadows off --ground off'

# shellcheck disable=SC2086 # $small is several words.
case "$* " in
render*' -o - '*) exec "$POSETTY" "$@" --frames 0:0 ;; # what reads the pipe knows the size
render\ *) exec "$POSETTY" "$@" $small --fps 2 ;;
run\ *) exec "$POSETTY" "$@" $small ;;
info\ * | export\ * | show\ * | gif\ * | doctor\ *) exec "$POSETTY" "$@" ;;
*) exec "$POSETTY" run "$@" ;; # the poser's files and commands, without its screen
esac
