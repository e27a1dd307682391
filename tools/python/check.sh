#!/bin/sh
# Installs the Python package outside the checkout, from a wheel and from a git URL, and renders with each copy in a
# script and in a Jupyter kernel. The git URL holds the last commit, and is compiled anew.
# usage: check.sh BUILD_FOLDER
set -eu
source=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export IPYTHONDIR="$scratch/ipython" JUPYTER_RUNTIME_DIR="$scratch/jupyter" PYDEVD_DISABLE_FILE_VALIDATION=1

# The environment sees the system's pip, numpy and Jupyter, so that no package index is needed.
check_installed() {
    /usr/bin/python3 -m venv --system-site-packages --without-pip "$scratch/$1"
    python=$scratch/$1/bin/python
    "$python" -m pip install --quiet --no-index "$2"
    (cd "$scratch/$1" && bin/posetty --version >/dev/null && "$python" "$source/tools/python/check_installed.py")
    echo "$1: renders in a script and in Jupyter"
}

POSETTY_BUILD=$1 /usr/bin/python3 -m pip wheel --quiet --no-index --no-deps --wheel-dir "$scratch" .
check_installed wheel "$scratch"/posetty-*.whl
check_installed git "git+file://$source@$(git rev-parse HEAD)"
