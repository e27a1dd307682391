#!/bin/sh
# Installs the missing packages of the named groups: build, test, lint, bench, blender, deb, static, arm, fuzz,
# python, check.
# With apt it installs them, through sudo unless run as root. Elsewhere it names them.
# With --list before the groups, it only prints the missing packages.
set -eu

# One need a line: its Debian package, how to tell that it is there, and the name to look for.
needs() {
    case $1 in
    build)
        echo "gcc program ${CC:-cc}"
        echo "libc6-dev header stdio.h"
        echo "pkg-config program pkg-config"
        echo "libncurses-dev library ncursesw"
        echo "ncurses-bin program tic"
        echo "libpng-dev library libpng"
        echo "libcjson-dev library libcjson"
        echo "libjpeg-dev library libjpeg"
        echo "zlib1g-dev library zlib"
        echo "libminizip-dev header minizip/unzip.h"
        echo "libwebp-dev library libwebp"
        echo "libutf8proc-dev library libutf8proc"
        echo "libsuitesparse-dev header suitesparse/amd.h"
        echo "libgif-dev header gif_lib.h"
        echo "libstb-dev header stb/stb_image.h"
        echo "fonts-dejavu-core file ${FONT:-/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf}"
        echo "libfreetype-dev library freetype2"
        echo "libtiff-dev header tiffio.h"
        echo "libassimp-dev library assimp"
        echo "libxml2-dev library libxml-2.0"
        echo "libdraco-dev library draco"
        echo "g++ program ${CXX:-g++}"
        echo "libmeshoptimizer-dev header meshoptimizer.h"
        ;;
    test)
        echo "libcmocka-dev library cmocka"
        echo "libvterm-dev library vterm"
        echo "libsixel-dev library libsixel"
        echo "draco program draco_encoder"
        echo "gltfpack program gltfpack"
        echo "imagemagick program convert"
        echo "ffmpeg program ffmpeg"
        echo "parallel program parallel"
        echo "rsync program rsync"
        echo "python3-numpy file /usr/lib/python3/dist-packages/numpy"
        echo "python3-joblib file /usr/lib/python3/dist-packages/joblib"
        echo "procps program ps"
        echo "groff-base program groff"
        echo "locales file /usr/share/i18n/charmaps"
        echo "zsh program zsh"
        echo "fish program fish"
        echo "openssh-client program ssh"
        echo "libnss-wrapper library nss_wrapper"
        echo "tmux program tmux"
        echo "screen program screen"
        echo "xterm program xterm"
        echo "xvfb program Xvfb"
        echo "xdotool program xdotool"
        ;;
    lint)
        needs test
        needs bench
        echo "ccache program ccache"
        echo "clang-format program clang-format"
        echo "clang-tidy program clang-tidy"
        echo "shellcheck program shellcheck"
        echo "mypy program mypy"
        echo "flake8 program flake8"
        echo "python3-numpy file /usr/lib/python3/dist-packages/numpy"
        ;;
    bench)
        echo "libsixel-dev library libsixel"
        echo "libosmesa6-dev library osmesa"
        echo "liborocos-kdl-dev library orocos-kdl"
        echo "libeigen3-dev library eigen3"
        echo "python3-matplotlib file /usr/lib/python3/dist-packages/matplotlib"
        echo "assimp-utils program assimp"
        ;;
    deb | static)
        echo "dpkg-dev program dpkg-shlibdeps"
        ;;
    arm)
        echo "gcc-aarch64-linux-gnu program aarch64-linux-gnu-gcc"
        echo "libc6-dev-arm64-cross file /usr/aarch64-linux-gnu/include/stdio.h"
        echo "qemu-user program qemu-aarch64"
        ;;
    fuzz)
        echo "clang program clang"
        echo "python3-numpy file /usr/lib/python3/dist-packages/numpy"
        echo "python3-joblib file /usr/lib/python3/dist-packages/joblib"
        echo "libclang-rt-dev runtime libclang_rt.fuzzer-$(uname -m).a"
        ;;
    blender)
        echo "blender program blender"
        echo "python3-numpy file /usr/lib/python3/dist-packages/numpy"
        echo "ffmpeg program ffmpeg"
        echo "xvfb program xvfb-run"
        echo "xauth program xauth"
        echo "time file /usr/bin/time"
        ;;
    python)
        echo "git program git"
        echo "python3-venv file /usr/share/doc/python3-venv"
        echo "python3-numpy file /usr/lib/python3/dist-packages/numpy"
        echo "python3-ipykernel file /usr/lib/python3/dist-packages/ipykernel"
        echo "python3-jupyter-client file /usr/lib/python3/dist-packages/jupyter_client"
        ;;
    check)
        echo "python3 program python3"
        echo "nodejs program node"
        echo "npm program npm"
        ;;
    *)
        echo "setup: no package group is called '$1'" >&2
        exit 2
        ;;
    esac
}

is_there() {
    case $1 in
    program) command -v "$2" ;;
    file) [ -e "$2" ] ;;
    runtime) [ -f "$(clang -print-file-name="$2")" ] ;;
    library) pkg-config --exists "$2" ;;
    header) echo "#include <$2>" | "${CC:-cc}" -E - ;;
    esac >/dev/null 2>&1
}

# The tests' sshd is only unpacked, since installing it would start a service.
unpack_sshd() {
    case $wanted in
    *openssh-client*) "$(dirname "$0")/sshd.sh" unpack ;;
    esac
}

only_lists=
if [ "${1-}" = --list ]; then
    only_lists=yes
    shift
fi

wanted=$(for group in "$@"; do needs "$group"; done)
missing=$(echo "$wanted" | sort -u | while read -r package kind name; do
    is_there "$kind" "$name" || printf '%s ' "$package"
done)
if [ -n "$only_lists" ]; then
    echo "$missing"
    exit 0
fi
if [ -z "$missing" ]; then
    unpack_sshd
    exit 0
fi

if ! command -v apt-get >/dev/null; then
    echo "setup: install your system's counterparts of these Debian packages: $missing" >&2
    exit 1
fi
if [ "$(id -u)" -eq 0 ]; then
    as_root=
elif command -v sudo >/dev/null; then
    as_root=sudo
else
    echo "setup: there is no sudo here. As root, run: apt-get install $missing" >&2
    exit 1
fi

echo "setup: installing $missing" >&2
$as_root apt-get update -qq || echo "setup: going on with the package lists as they are" >&2
# shellcheck disable=SC2086 # One word a package.
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
unpack_sshd
