#!/bin/sh
# Stands for the program in the manual's examples. Where an example would open the poser, this loads the same
# files and runs the same commands without a screen.
case $1 in
render | run | info | export | show | gif | doctor | --version) exec "$POSETTY" "$@" ;;
*) exec "$POSETTY" run "$@" ;;
esac
