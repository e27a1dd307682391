#!/bin/sh
# Builds for aarch64, runs that under qemu, and compares its outputs with this machine's.
# usage: check-arm.sh POSETTY [MODEL...]. Debian's arm64 libraries are only unpacked, into build/arm.
set -eu
native=$1
shift
arm=$PWD/build/arm
root=$arm/root
libraries=$root/usr/lib/aarch64-linux-gnu

unpack_libraries() (
    mkdir -p "$arm/apt/lists/partial" "$root"
    cd "$arm/apt"
    set -- -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::State::Lists="$PWD/lists" \
        -o Dir::Cache="$PWD" -o Dir::State::Status=/dev/null -o APT::Sandbox::User="$(id -un)"
    apt-get "$@" update
    apt-get "$@" download libncurses-dev libpng-dev libcjson-dev libcjson1 libjpeg62-turbo-dev zlib1g-dev \
        libwebp-dev libgif-dev libstb-dev libutf8proc-dev libsuitesparse-dev libminizip-dev
    for package in *.deb; do
        dpkg -x "$package" "$root"
    done
    # With their shared forms gone, these are linked in.
    find "$libraries" -maxdepth 1 -name '*.so' ! -name 'libcjson*' -delete
    touch "$root/unpacked"
)

tools/setup.sh arm
[ -e "$root/unpacked" ] || unpack_libraries
PKG_CONFIG_SYSROOT_DIR=$root PKG_CONFIG_LIBDIR=$libraries/pkgconfig make BUILD=build/arm CC=aarch64-linux-gnu-gcc \
    CFLAGS=-O2 CPPFLAGS="-isystem $root/usr/include -isystem $root/usr/include/aarch64-linux-gnu" \
    LDFLAGS="-L$libraries" PKG_CONFIG='pkg-config --static' ASSIMP= DRACO= MESHOPT= TIFF= FREETYPE= WERROR=1 \
    build/arm/posetty

tools/samples.sh "$arm/native" "$native" "$@"
tools/samples.sh "$arm/emulated" "qemu-aarch64 -L /usr/aarch64-linux-gnu -E LD_LIBRARY_PATH=$libraries $arm/posetty" "$@"
diff -r "$arm/native" "$arm/emulated"
echo "aarch64 gives the same bytes in $(find "$arm/native" -type f | wc -l) files"
