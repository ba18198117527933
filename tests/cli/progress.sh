#!/bin/bash
# Each long command shows its progress on a terminal. progress-line.c has the rules of the line.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
cp "$BUILD_DIR/data/shop-x86_64.elf" shop
jq '.functions[0].frame_size += 16' "$SOURCE_DIR/data/shop-x86_64.json" | "$SMVIEW" build - -o other

# on_terminal NAME LINE: runs a line of shell on a pseudo-terminal, and keeps what that receives in
# NAME.seen. The FIFO NAME gives the sample a second after it is opened, so progress is due by then
# on any machine.
on_terminal() {
    mkfifo "$1"
    { sleep 1 && cat shop; } >"$1" &
    local writer=$!
    SHELL=$BASH script -qc "$2" /dev/null </dev/null >"$1.seen"
    kill $writer 2>/dev/null
}

# seen NAME: with each percentage as N, each erasure as |, and repeats left out.
seen() {
    sed -E 's/(\rsmview: [a-z ]+, )[0-9]+%/\1N%/g; s/(\rsmview: [a-z ]+, N%)\1*/\1/g
        s/\r +\r/|/g; s/\r//g' "$1.seen"
}

smview=$(printf %q "$SMVIEW")
on_terminal dump "$smview dump dump >/dev/null" &
on_terminal check "$smview check check" &
on_terminal files "$smview check files absent shop >/dev/null" &
on_terminal stats "$smview stats stats" &
on_terminal diff "$smview diff diff other >/dev/null" &
on_terminal amid "$smview dump amid" &
on_terminal piped "$smview check piped 2>&1 | cat" &
on_terminal job "set -m; $smview check job & wait" &
wait

summary='0 errors, 0 warnings in 10 functions, 23 safepoints'
same 'dump' 'smview: dumping, N%|' "$(seen dump)"
same 'check erases it before its report' "smview: checking, N%|check: $summary" "$(seen check)"
same 'and before a message' 'smview: checking, N%|smview: absent: No such file or directory
smview: checking, N%|' "$(seen files)"
check 'it counts all its files' grep -q 'checking, 66%' files.seen
check 'stats' grep -q '^smview: counting, N%|stats · Cangjie' <(seen stats)
same 'diff' 'smview: comparing, N%|smview: listing differences, N%|' "$(seen diff)"
same 'none amid output on the terminal' 'amid 0' "$(seen amid | head -n 1) $(grep -c dumping amid.seen)"
same 'none in a pipe' "piped: $summary" "$(seen piped)"
same 'none from a background job' "job: $summary" "$(seen job | head -n 1)"
finish
