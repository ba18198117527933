# shellcheck shell=bash
# Includes point one way, each outside library has one user, and the library keeps to itself.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"

# includes ROOT: prints "FILE HEADER QUOTED" for each include.
includes() (
    cd "$1" || return
    grep -rE --include='*.[ch]' '^\s*#\s*include' include src |
        sed -E 's/:[^"<]*"([^"]*).*/ \1 1/; s/:[^"<]*<([^>]*).*/ \1 0/'
)

# bad_includes ROOT: prints each include that breaks a rule.
bad_includes() {
    includes "$1" | awk '
        BEGIN {
            may["include"] = "smview"
            may["base"] = "smview base"
            may["arch"] = may["base"] " arch"
            may["image"] = may["arch"] " image"
            may["formats"] = may["image"] " formats"
            may["values"] = may["formats"] " values"
            may["model"] = may["values"] " model"
            may["analysis"] = may["model"] " analysis"
            # The program sees the library through its public headers alone.
            may["output"] = may["base"] " output"
            may["teach"] = may["output"] " teach"
            may["tui"] = may["teach"] " tui"
            may["cli"] = may["tui"] " cli"
        }
        {
            file = $1
            header = $2
            split(file, from, "/")
            split(header, to, "/")
            layer = from[1] == "src" ? from[2] : from[1]
            ours = ($3 && header != "config.h") || to[1] in may || to[1] == "smview"
            if (ours && (!index(" " may[layer] " ", " " to[1] " ") || header ~ /\.\./))
                print file ": " layer " may not include " header
            else if (header ~ /^formats\/.*\// && to[2] != "common" &&
                     file != "src/formats/registry.c" && (layer != "formats" || from[3] != to[2]))
                print file ": only the registry may include " header
            else if (header ~ /^(gelf|libelf|elfutils\/.*)\.h$/ && layer != "image")
                print file ": only src/image may use libelf"
            else if (header ~ /^archive(_entry)?\.h$/ && layer != "image")
                print file ": only src/image may use libarchive"
            else if (header ~ /capstone/ && layer != "arch")
                print file ": only src/arch may use Capstone"
            else if (header ~ /(curses|^term)\.h$/ && !(file in curses)) {
                curses[file]
                if (layer != "tui" || file !~ /\.c$/ || ++curses_users > 1)
                    print file ": only one C file of src/tui may use curses"
            }
        }'
}

# cycles ROOT: names folders that include each other, directly or by way of others.
cycles() {
    includes "$1" | sed -nE 's|^src/(.*)/[^/]* (.*)/[^/]* 1$|\1 \2|p' | { tsort >/dev/null; } 2>&1
}

# bad_lists ROOT: each folder's module.am lists all of its C files, and no other folder's.
bad_lists() (
    cd "$1" || return
    find src -name '*.[ch]' | while read -r file; do
        grep -qsE "%D%/${file##*/}( |$)" "${file%/*}/module.am" || echo "$file is not listed"
    done
    grep -rE --include=module.am '(src|%D%)/[a-z]+/[^ ]*\.[ch]\b' src
)

# twice_named ROOT: prints each name that more than one typedef gives.
twice_named() {
    grep -rhE --include='*.[ch]' '^(typedef .*|\}) \w+;$' "$1/include" "$1/src" |
        grep -v '^typedef struct \(\w*\) \1;' | grep -oE '\w+;$' | sort | uniq -d
}

# names_architecture ROOT: prints each file that does, other than a format's own ABI tables.
names_architecture() (
    all=$(tr -d ' \n' <"$SOURCE_DIR/include/smview/target.h" |
        sed -E 's/.*\{([^{]*),SMV_ARCH_COUNT.*/\1/; s/SMV_//g; y/,/|/')
    cd "$1" || return
    grep -rlE --include='*.[ch]' \
        "\b(SMV_($all)\b|(R|EM)_(${all//_64/})|(${all,,})_(architecture|code))" src |
        grep -vE '^src/(arch/|formats/.*/abi\.c$)'
)

# bad_symbols ARCHIVE: prints calls that print or end the program, and writable variables.
bad_symbols() {
    nm -f sysv "$1" | tr -d ' ' | awk -F '|' '
        $3 == "U" && $1 ~ /^(__)?(v?[fd]?w?printf|f?putw?[cs]|putchar|fwrite|perror|stdout|stderr)(_chk|_unlocked)?$/ ||
        $3 == "U" && $1 ~ /^(_?exit|_Exit|quick_exit|abort|__assert_fail|v?(err|warn)x?|error)$/ {
            print "calls " $1
        }
        # Sanitizers and coverage add variables of their own, under reserved names.
        $7 ~ /^(\.t?data|\.t?bss|\*COM\*)/ && $7 !~ /^\.data\.rel\.ro/ && $4 ~ /OBJECT|TLS/ &&
        $1 !~ /^(__|\.L)/ { print "writable " $1 }'
}

none 'includes point one way' "$(bad_includes "$SOURCE_DIR" 2>&1)"
none 'no folders include each other' "$(cycles "$SOURCE_DIR")"
none 'each module.am lists its own folder' "$(bad_lists "$SOURCE_DIR" 2>&1)"
none 'no name means two types' "$(twice_named "$SOURCE_DIR" 2>&1)"
none 'only src/arch and ABI tables name an architecture' "$(names_architecture "$SOURCE_DIR" 2>&1)"

library=$BUILD_DIR/.libs/libsmview.a
check 'the library is there to inspect' grep -q ' T smv_open$' <(nm "$library")
none 'the library does not print, exit or keep state' "$(bad_symbols "$library" 2>&1)"

# planted FILE HEADER COMPLAINT: in a tree that is otherwise sound.
planted() {
    rm -rf tree
    mkdir -p tree/include tree/src/tui "tree/$(dirname "$1")"
    echo '#include <curses.h>' >tree/src/tui/terminal.c
    echo "#include $2" >"tree/$1"
    check "$1 is caught including $2" grep -F "$3" <(bad_includes tree)
}
planted src/cli/a.c '"model/file.h"' 'cli may not include'
planted src/cli/a.c '<model/file.h>' 'cli may not include'
planted src/cli/a.c '"base/../model/file.h"' 'cli may not include'
planted src/output/a.c '"tui/term/canvas.h"' 'output may not include'
planted src/teach/a.c '"tui/term/canvas.h"' 'teach may not include'
planted src/tui/a.c '"cli/cli.h"' 'tui may not include'
planted src/formats/a.c '"model/file.h"' 'formats may not include'
planted src/unheard-of/a.c '"base/array.h"' 'may not include'
planted include/smview/a.h '"base/array.h"' 'include may not include'
planted src/analysis/a.c '"formats/cangjie/map/abi.h"' 'only the registry'
planted src/formats/go/a.c '"formats/cangjie/map/abi.h"' 'only the registry'
planted src/formats/a.c '<gelf.h>' 'libelf'
planted src/model/a.c '<archive.h>' 'libarchive'
planted src/analysis/a.c '<capstone/capstone.h>' 'Capstone'
planted src/tui/a.c '<ncurses.h>' 'curses'

mkdir -p tree/src/tui/{a,b,c}
echo '#include "tui/b/b.h"' >tree/src/tui/a/a.c
echo '#include "tui/c/c.h"' >tree/src/tui/b/b.h
printf '%s\n' '#include "tui/a/a.h"' 'typedef int twin;' >tree/src/tui/c/c.h
printf '%s\n' 'typedef struct {' '} twin;' >tree/src/tui/a/a.h
echo 'sources += %D%/b.h src/tui/c/c.h' >tree/src/tui/b/module.am
check 'a ring of three folders is caught' grep tui/c <(cycles tree)
check 'so is a file that no module.am lists' grep 'a/a.c is not listed' <(bad_lists tree)
check 'and one that another folder lists' grep b/module.am <(bad_lists tree)
same 'and a name for two types' 'twin;' "$(twice_named tree)"
mkdir -p tree/src/{formats/go,analysis}
echo 'int own = SMV_ARM;' | tee tree/src/formats/go/abi.c >tree/src/analysis/a.c
same 'and an architecture outside its place' src/analysis/a.c "$(names_architecture tree)"
echo 'int kind = R_X86_PC32;' >tree/src/analysis/a.c
same 'and its relocations, by their first word' src/analysis/a.c "$(names_architecture tree)"

cat >planted.c <<'END'
#include <stdio.h>
#include <stdlib.h>
static int calls;
int limit = 3;
const char *const names[] = {"a", "b"};
void shout(void) { printf("%d", ++calls); exit(limit); }
END
cc -fPIC -c planted.c
same 'printing, exiting and state are caught, and constants are not' \
    "$(printf '%s\n' 'calls exit' 'calls printf' 'writable calls' 'writable limit')" \
    "$(bad_symbols planted.o | sort)"

finish
