#!/bin/sh
# Makes a Debian package of the files in BUILD/deb/root. DEBFULLNAME and DEBEMAIL name its maintainer.
# usage: deb.sh BUILD VERSION [OPTIONAL_LIBRARY...]
set -eu
umask 022
cd "$1/deb"
version=$2
shift 2
architecture=$(dpkg --print-architecture)

suit_debian() {
    strip --strip-unneeded root/usr/bin/posetty root/usr/lib/*/libposetty.so.*
    strip --strip-debug root/usr/lib/*/libposetty.a
    gzip -9n root/usr/share/man/man1/posetty.1
    cat root/usr/share/doc/posetty/LICENSE root/usr/share/doc/posetty/assets/font-licence.txt \
        >root/usr/share/doc/posetty/copyright
    mv root/usr/share/zsh/site-functions root/usr/share/zsh/vendor-completions
}

# dpkg-shlibdeps wants to stand in a source package.
needed_packages() {
    mkdir -p debian
    touch debian/control
    dpkg-shlibdeps -O root/usr/bin/posetty root/usr/lib/*/libposetty.so.* | sed 's/^shlibs:Depends=//'
}

packages_of() {
    for library in "$@"; do
        dpkg -S "*/$library" | cut -d: -f1
    done | paste -sd, | sed 's/,/, /g'
}

suit_debian
needed=$(needed_packages)
[ -n "$needed" ]
mkdir root/DEBIAN
echo 'activate-noawait ldconfig' >root/DEBIAN/triggers
sed '/^Recommends: $/d' >root/DEBIAN/control <<END
Package: posetty
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-The posetty project} <${DEBEMAIL:-posetty@invalid}>
Installed-Size: $(du -sk root | cut -f1)
Depends: $needed
Recommends: $(packages_of "$@")
Suggests: ffmpeg
Section: graphics
Priority: optional
Description: pose and animate a rigged 3D character in a terminal
 posetty drags joints by inverse kinematics, keys and retargets animation, and
 renders PNG and GIF with no GPU and no display. This package also has its C
 library.
END
dpkg-deb --root-owner-group --build root "../posetty_${version}_$architecture.deb" >/dev/null
echo "Made $(dirname "$PWD")/posetty_${version}_$architecture.deb"
