#!/bin/bash
# What goes wrong around a command: a full disk, a closed pipe, a file that changes under it.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/cli/limits-fixtures.sh
. "$SOURCE_DIR/tests/cli/limits-fixtures.sh"
cp "$BUILD_DIR/data/shop-x86_64.elf" shop
cp "$SOURCE_DIR/data/shop-x86_64.json" shop.json
jq '.functions[0].frame_size += 16' shop.json | "$SMVIEW" build - -o other

full_disk_is_an_error() {
    "$SMVIEW" "$@" 2>said >/dev/full
    (($? == 2)) && grep 'cannot write the output: No space left' said
}

# The reader is gone before the first write. With SIGPIPE ignored, as Python's children have it.
closed_pipe_is_quiet() {
    local status
    exec 3> >(true)
    wait $!
    for disposition in - ''; do
        # shellcheck disable=SC2064 # it is meant to expand now
        (trap "$disposition" PIPE && exec "$SMVIEW" "$@" 2>said >&3)
        status=$?
        cat said
        [[ ! -s said && $status != 2 ]] || return
    done
}

while read -ra command; do
    check "a full disk: ${command[*]}" full_disk_is_an_error "${command[@]}"
    also check "a closed pipe: ${command[*]}" closed_pipe_is_quiet "${command[@]}"
done <<'END'
shop
dump --json --disassemble shop
lookup shop Cart.total
fields shop Cart.total
fields --svg shop Cart.total
check shop
verify shop
stats shop
diff shop other
build --json shop.json -o built
explain varint 300
learn
learn --svg 2
worksheet
--help
--version
END

# The command waits on a full pipe, with most of the file unread, while the file is emptied.
# On several cores, dump could have read it all by then.
truncated_meanwhile() {
    cp big victim
    one_core "$SMVIEW" "$@" 2>said | { read -r && : >victim && cat >/dev/null; }
    ((PIPESTATUS[0] == 2)) && tail -n 1 said | grep 'truncated while it was being read'
}
map 3000 0 | crowd big 20 1
check "dump, of a file that is truncated meanwhile" truncated_meanwhile dump victim
check "fields likewise" truncated_meanwhile fields victim '#0'
check "lookup likewise" truncated_meanwhile lookup victim '#0' '#1' '#2'

overwritten_meanwhile() {
    cp big victim
    "$SMVIEW" dump victim 2>said | { read -r && poke victim 0 00 && cat >/dev/null; }
    ((PIPESTATUS[0] == 2)) && grep 'victim: changed while it was being read' said
}
check "dump, of a file that is overwritten meanwhile" overwritten_meanwhile

# These have opened the file by the time that they open the FIFO.
truncated_after_opening() {
    local status
    cp big victim && rm -f fifo && mkfifo fifo
    patiently bash -c '{ : >victim && cat big; } >fifo' &
    "$SMVIEW" "$@" >/dev/null 2>said
    status=$?
    wait
    ((status == 2)) && tail -n 1 said | grep 'truncated while it was being read'
}
check "diff likewise" truncated_after_opening diff victim fifo

cp shop target
ln target second-name
exits "build replaces a file" 0 'other hard links' build "$SOURCE_DIR/data/meter-arm.json" -o target
also check "without writing into it" cmp shop second-name
# Past the limit on a file's size, a write fails as it does on a full disk.
fails_to_write() {
    (trap '' XFSZ && ulimit -f 1 && exits_saying 2 'File too large' build shop.json -o second-name)
}
check "a build that cannot write says so" fails_to_write
also check "and leaves the old file whole" cmp shop second-name
also none "and nothing else" "$(compgen -G '.smview-*')"
finish
