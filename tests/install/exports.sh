# shellcheck shell=bash
# The installed libraries export what the headers declare and nothing else, to C and to C++.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
include=$SOURCE_DIR/include

same 'smview.h includes every header' "$(cd "$include/smview" && printf '%s\n' *.h)" \
    "$(cc -MM -I "$include" -x c - <<<'#include <smview/smview.h>' | grep -o '[a-z]*\.h' |
        grep -vx predef.h | sort -u)"
check 'each header stands alone' cc -std=c11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only \
    -I "$include" -x c "$include"/smview/[!a]*.h

declared=$(cc -E -P -I "$include" "$include/smview/smview.h" | grep -oE '\bsmv_\w+\(' | tr -d '(' | sort -u)
check 'the headers declare functions' grep -x smv_open <<<"$declared"

# Names that begin with two underscores are the compiler's.
exported() {
    nm --defined-only --extern-only "$@" | awk 'NF == 3 && $3 !~ /^__/ { print $3 }' | sort
}
if [[ -e $BUILD_DIR/src/libsmview.la ]]; then
    same 'the shared library exports those' "$declared" "$(exported -D "$BUILD_DIR/src/.libs/libsmview.so")"
fi
if [[ -e $BUILD_DIR/src/libsmview.a ]]; then
    same 'the static library exports those' "$declared" "$(exported "$BUILD_DIR/src/libsmview.a")"
fi

{
    echo '#include <smview/smview.h>'
    xargs -I {} echo 'auto use_{} = {};' <<<"$declared"
} >user.cc
check 'the headers compile as C++' \
    c++ -std=c++11 -Wall -Wextra -Wpedantic -Werror -fno-pic -I "$include" -c user.cc
same 'which sees the same names' "$declared" "$(nm -u user.o | awk '{ print $2 }' | sort)"

check 'the program in the build folder is no libtool script' readelf -h "$SMVIEW"

finish
