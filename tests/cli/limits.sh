#!/bin/bash
# Synthetic input past each limit of doc/guide/limits.md is refused, in 1 GiB of address space.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/cli/limits-fixtures.sh
. "$SOURCE_DIR/tests/cli/limits-fixtures.sh"
# shellcheck source=tests/lib/tmux.sh
. "$SOURCE_DIR/tests/lib/tmux.sh"

# AddressSanitizer reserves terabytes. The limit on time only ends what would never end.
sanitized=$(ASAN_OPTIONS=help=1 "$SMVIEW" --version 2>&1 | grep -c -m 1 AddressSanitizer)
confined() (
    ((sanitized)) || ulimit -v $((1 << 20))
    timeout 120 "$SMVIEW" "$@"
)

# ends STATUS PATTERN ARGUMENT...: the messages, or the last lines of output, match.
ends() {
    check "${*:3}: $2" ends_saying "$@"
}
ends_saying() {
    confined "${@:3}" 2>said | tail -c 2000 >printed
    local status=${PIPESTATUS[0]}
    echo "exit $status" && tail -c 2000 said printed
    [[ $status == "$1" ]] && grep -aEq -- "$2" said printed
}

# refused FILE PATTERN: by every command that reads its first map.
refused() {
    ends 2 "$2" dump "$1"
    ends 2 "$2" fields "$1" '#0'
    ends 2 "$2" lookup "$1" '#0+1'
    ends 2 "$2" stats "$1"
    ends 2 "$2" diff "$1" "$1"
    ends 1 "$2" check "$1"
}

present=1 map $((2 ** 20 + 1)) 1 | crowd rows 1 1
refused rows 'more than the limit of 1048576'
map 1 1000000000 | crowd roots 1 1
refused roots 'more than the limit of 65536 locations'
map 1 2114 | crowd just-under 1 1
ends 0 '\[rbp-524264\]' dump just-under
map 129 2114 | crowd locations 1 1
ends 2 'more than the limit of 8388608 locations' lookup locations '#0+1'
ends 0 'warning: .*not read to its end.*unread-map' check locations

map 1 1 | crowd long-name 1 1 16383
ends 2 'longer than the limit of 16,383 bytes' dump long-name
ends 1 'longer than the limit of 16,383 bytes' check long-name
map 1 1 | crowd longest-name 1 1 16382
ends 0 'x{1000}a' dump longest-name
map 1 1 | crowd empty-pieces 1 100 0
ends 2 'made of empty pieces' dump empty-pieces

# Every name has 16 KB, and together they would take 160 MB.
map 0 0 | crowd names 10000 1 16000
for command in check stats; do ends 2 'names add up to more than the limit' $command names; done
ends 2 'names add up to more than the limit' diff names names
open_shell 100 30
run "'$SMVIEW' names"
until_shown '2 Safepoints'
mux send-keys / z Enter
check "the browser says when it has left names out" until_shown 'names left out: past their limit'
mux kill-server

# Thousands of functions share one map, of which a megabyte is a line table that no row uses.
lines=1000000 map 1 1 | crowd shared 5000 1
ends 0 '\+0x1 .*roots' lookup shared '#4999+1'
ends 0 '\+0x1 .*roots' dump -f '#4999' shared
for command in dump check; do ends 2 'pass the limit of 16 times the file' $command shared; done
ends 2 'pass the limit of 16 times the file' diff shared shared

open_shell 100 30
run "'$SMVIEW' shared"
check "the browser opens such a file" until_shown '2 Safepoints'
mux kill-server

map 1 1 | crowd small 1 1
ends 2 'larger than the limit of 64 MiB' lookup small </dev/zero
ends 2 'more than the limit of 1000000 lines' lookup small < <(yes . | head -n 1000001)
ends 2 'larger than the limit of 16 MiB' explain map - </dev/zero
ends 2 'not a regular file' dump /dev/zero
truncate -s 3G hollow
ends 2 'larger than the limit of 2048 MiB' dump - <hollow
ends 2 'larger than the limit of 1024 MiB' build hollow -o built
ends 2 'maximum parsing depth' build - -o built < <(printf '{"functions": [{"x": ' && yes '[' | head -n 5000)
printf '{"arch": "x86_64", "functions": [{"name": "%016384d"}]}' 0 >name.json
ends 2 '16383' build name.json -o built
finish
