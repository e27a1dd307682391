#!/bin/sh
# Puts the files in place, or takes the same ones away. make gives BUILD, VERSION, SONAME, REQUIRES and MORE_LIBS.
# usage: install.sh install|uninstall DESTDIR PREFIX LIBDIR
set -eu
verb=$1

# A shell such as dash leaves the ~ of PREFIX=~/.local as it is.
whole() {
    case $1 in
    \~ | \~/*) echo "$HOME${1#\~}" ;;
    /* | '') echo "$1" ;;
    *) echo "$PWD/$1" ;;
    esac | sed 's|/*$||'
}

if [ -n "$2" ] && [ "${3#[/~]}" = "$3" ]; then
    echo "With DESTDIR, PREFIX must start with /" >&2
    exit 2
fi

destination=$(whole "$2")
prefix=$(whole "$3")
libraries=$(whole "$4")
manual=$prefix/share/doc/posetty

# usage: place MODE FROM TO. The mode "link" makes a symbolic link.
place() {
    if [ "$verb" = uninstall ]; then
        rm -f "$destination$3"
    elif [ "$1" = link ]; then
        ln -sf "$2" "$destination$3"
    else
        install -D -m "$1" "$2" "$destination$3"
    fi
}

# The libraries that it calls are named plainly, so that a user needs none of their .pc files.
describe_library() {
    cat <<END
prefix=$(echo "$prefix" | sed 's/ /\\ /g')
libdir=$(echo "$libraries" | sed 's/ /\\ /g')
includedir=\${prefix}/include

Name: posetty
Description: Pose, animate and render a rigged character on the CPU
Version: $VERSION
Cflags: -I\${includedir}
Libs: -L\${libdir} -lposetty
Libs.private: $(echo "$REQUIRES" | xargs "${PKG_CONFIG:-pkg-config}" --libs 2>/dev/null) $MORE_LIBS -lm -ldl -pthread
END
}

description=$(mktemp)
trap 'rm -f "$description"' EXIT
describe_library >"$description"

place 755 "$BUILD/posetty" "$prefix/bin/posetty"
place 644 include/posetty.h "$prefix/include/posetty.h"
place 644 "$BUILD/libposetty.a" "$libraries/libposetty.a"
place 644 "$BUILD/libposetty.so" "$libraries/$SONAME"
place link "$SONAME" "$libraries/libposetty.so"
place 644 "$description" "$libraries/pkgconfig/posetty.pc"
place 644 "$BUILD/generated/man" "$prefix/share/man/man1/posetty.1"
place 644 "$BUILD/generated/bash" "$prefix/share/bash-completion/completions/posetty"
place 644 "$BUILD/generated/zsh" "$prefix/share/zsh/site-functions/_posetty"
place 644 "$BUILD/generated/fish" "$prefix/share/fish/vendor_completions.d/posetty.fish"
for file in README.md CHANGELOG.md LICENSE docs/*.md assets/*; do
    place 644 "$file" "$manual/$file"
done

if [ "$verb" = uninstall ]; then
    rmdir "$destination$manual/docs" "$destination$manual/assets" "$destination$manual" 2>/dev/null || true
    exit 0
fi
if [ -z "$destination" ] && [ "$(id -u)" -eq 0 ] && [ "$prefix" = /usr/local ]; then
    ldconfig || true
fi
echo "Installed $destination$prefix/bin/posetty"
case :$PATH: in
*":$prefix/bin:"*) ;;
*) [ -n "$destination" ] || echo "That folder is not on your PATH: export PATH=\"$prefix/bin:\$PATH\"" ;;
esac
