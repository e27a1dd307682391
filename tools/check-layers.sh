#!/bin/sh
# Checks that a folder of src/ includes only itself and folders on lower rows, and that only tui knows ncurses.
# usage: check-layers.sh [SOURCE_FOLDER]
set -eu
cd "${1:-src}"

# Lowest row first, as drawn in docs/architecture.md.
rows='base;os;raster image;model term;rig;anim ik skin;humanoid autorig;eval;ops;render io;output;editor;commands;tui api;cli'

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
