#!/bin/sh
# Checks the layout of src/:
#   - a folder includes only itself and folders on lower rows, and only tui knows ncurses;
#   - neither the modules of one folder nor sibling folders include each other in a ring;
#   - a folder has at most 30 .c files;
#   - no two types share a name.
# usage: check-layers.sh [SOURCE_FOLDER]
set -eu
cd "${1:-src}"

# Lowest row first, as drawn in docs/architecture.md.
rows='base;os;raster image;model term;rig;anim ik skin;humanoid autorig;eval;ops;render io;output;editor;commands;tui api;cli'

check_layers() {
    find . -name '*.[ch]' -exec awk -v rows="$rows" '
        function complain(text) {
            print "src" substr(FILENAME, 2) ":" FNR ": " text
            failed = 1
        }
        BEGIN {
            row_count = split(rows, row, ";")
            for (height = 1; height <= row_count; height++) {
                count = split(row[height], names, " ")
                for (i = 1; i <= count; i++) level[names[i]] = height
            }
        }
        FNR == 1 {
            split(FILENAME, parts, "/")
            layer = parts[2]
            if (!(layer in level)) complain(layer " is not a layer")
        }
        /^#[ \t]*include[ \t]*<.*(curses|term)\.h>/ && layer != "tui" { complain("only tui may use ncurses") }
        /^#[ \t]*include[ \t]*".*\// {
            split($0, parts, /["\/]/)
            used = parts[2]
            if (used != layer && (!(used in level) || level[used] >= level[layer])) {
                complain(layer " may not include " used)
            }
        }
        END { exit failed }
    ' {} +
}

# Prints "A B" for each include from a module (x.c with x.h) to another of its folder, or from a folder to a sibling.
print_sibling_includes() {
    find . -name '*.[ch]' -exec awk '
        /^#[ \t]*include[ \t]*"/ {
            split($0, quoted, "\"")
            from_count = split(substr(FILENAME, 3), from, "/")
            to_count = split(quoted[2], to, "/")
            sub(/\.[ch]$/, "", from[from_count])
            sub(/\.[ch]$/, "", to[to_count])
            folder = "src/"
            for (i = 1; i < from_count && i < to_count && from[i] == to[i]; i++) folder = folder from[i] "/"
            if (i == from_count && i == to_count) print folder from[i], folder to[i]
            if (i < from_count && i < to_count) print folder from[i] "/", folder to[i] "/"
        }
    ' {} +
}

check_rings() {
    rings=$(print_sibling_includes | sort -u | LC_ALL=C tsort 2>&1 >/dev/null) && return
    echo "$rings" | sed -e 's/.*input contains a loop.*/these include each other in a ring:/' -e 's/^tsort: /    /'
    return 1
}

check_folder_sizes() {
    find . -name '*.c' | sed 's|^\.|src|; s|/[^/]*$||' | sort | uniq -c | awk -v limit=30 '
        $1 > limit { print $2 ": " $1 " .c files, and the limit is " limit; failed = 1 }
        END { exit failed }
    '
}

# Prints "NAME FILE" for each tag and typedef that is defined at file scope. It relies on clang-format's layout.
print_type_definitions() {
    find . -name '*.[ch]' -exec awk '
        function define_last_word(text) {
            sub(/[^A-Za-z0-9_]*$/, "", text)
            sub(/.*[^A-Za-z0-9_]/, "", text)
            print text, "src" substr(FILENAME, 2)
        }
        { sub(/ *(\/\*|__attribute__).*/, "") }
        /^(typedef )?(struct|union|enum) [A-Za-z0-9_]+ [{]/ { define_last_word(substr($0, 1, index($0, "{"))) }
        /^typedef .*[{]/ { in_typedef = 1 }
        in_typedef && /^(typedef .*)?[}]/ { define_last_word($0); in_typedef = 0; next }
        /^typedef / && !in_typedef && !/^typedef (struct|union|enum) [A-Za-z0-9_]+ [A-Za-z0-9_]+;/ {
            sub(/\(\*/, "")
            sub(/[[(].*/, "")
            define_last_word($0)
        }
    ' {} +
}

check_type_names() {
    print_type_definitions | sort -u | awk '
        $1 == name { print $2 ": the type " name " is also defined in " file; failed = 1 }
        $1 != name { name = $1; file = $2 }
        END { exit failed }
    '
}

status=0
check_layers || status=1
check_rings || status=1
check_folder_sizes || status=1
check_type_names || status=1
exit $status
