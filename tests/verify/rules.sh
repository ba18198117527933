#!/bin/bash
# Each rule of `verify` on a small faulty function and on its sound twin. All are synthetic.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/verify/fixtures.sh
. "$SOURCE_DIR/tests/verify/fixtures.sh"

# finds FUNCTION KIND LOCATION EVIDENCE: it is the function's one finding, at its row of line 2 or
# for its frame. The evidence is each step's reason and mnemonic.
finds() {
    # shellcheck disable=SC2016 # jq's variables
    same "$arch: $1 has a $2" "error $2 at the row: $3: $4" "$(
        jq -r --slurpfile dump dump.json --arg name "twins.$1(" "$spelled"'
            ($dump[0].functions[] | select(.demangled | startswith($name))) as $f
            | ([$f.safepoints[] | select(.line == 2).offset][0]) as $offset
            | .files[0].findings[] | select(.function == $f.name)
            | [.evidence[] | .instruction as $at | "\(.why) \($f.instructions[] | select(.offset == $at).mnemonic)"] as $steps
            | "\(.severity) \(.kind) at \(if .offset == $offset then "the row" else .offset end): "
              + "\(.location | spelled): \($steps | join(", "))"' found.json)"
}

prepare() {
    arch=$1
    twins "$arch"
    exits "$arch: the sound twins pass" 0 \
        ': 0 errors, 0 warnings in 12 functions, 18 safepoints; 0 functions skipped, 0 safepoints not judged$' \
        verify "sound-$arch"
    exits "$arch: the faulty ones do not" 1 ': 10 errors, 0 warnings in 12 functions' verify "faulty-$arch"
    "$SMVIEW" dump --json --disassemble "faulty-$arch" >dump.json
    "$SMVIEW" verify --json "faulty-$arch" >found.json
}

prepare x86_64
finds slot missing-root '[rbp-32]' 'made call, stored mov, not-listed call, copied mov, used mov'
finds register missing-root rbx 'made call, copied mov, not-listed call, used mov'
finds derived missing-root rbx 'made lea, not-listed call, used mov'
finds table missing-root rbx 'made call, copied mov, not-listed call, used mov'
finds leave missing-root rbx 'made call, copied mov, not-listed call, used mov'
finds early bogus-root '[rbp-32]' 'entry push, listed call'
finds integer bogus-root rbx 'made imul, listed call'
finds size frame-mismatch frame 'frame sub'
finds saved frame-mismatch '[rbp-24]' 'saved push'
finds address missing-stack-pointer rbx 'made lea, not-listed call, used mov'

# misplaced WHAT FILTER FINDING: the first finding once the filter has changed the row of line 2.
misplaced() {
    same "$1 is an error" "$3" \
        "$(edited sound-x86_64 twins.slot ".safepoints[1] |= ($2)" | sed -nE '1s/ [0-9]+ / /p')"
}
misplaced 'a row inside an instruction' '.offset -= 1' 'frame-mismatch frame'
check 'and so is one that follows no call' grep '^frame-mismatch' \
    <(edited sound-x86_64 twins.slot '.safepoints[1].offset += 4')
misplaced 'a root between two slots' '.roots += [{base: "rbp", offset: -36}]' 'bogus-root [rbp-36]'
misplaced 'a root below the frame' '.roots += [{base: "rbp", offset: -4000}]' 'bogus-root [rbp-4000]'
misplaced 'a root above it' '.roots += [{base: "rbp", offset: 4000}]' 'bogus-root [rbp+4000]'
misplaced 'a root in a vector' '.roots += [{register: "xmm0"}]' 'bogus-root xmm0'

prepare aarch64
finds slot missing-root '[x29-32]' 'made bl, stored str, not-listed bl, copied ldr, used ldr'
finds register missing-root x19 'made bl, copied mov, not-listed bl, used ldr'
finds derived missing-root x19 'made add, not-listed bl, used ldr'
finds table missing-root x19 'made bl, copied mov, not-listed bl, used ldr'
finds leave missing-root x19 'made bl, copied mov, not-listed bl, used ldr'
finds early bogus-root '[x29-32]' 'entry sub, listed bl'
finds integer bogus-root x19 'made mul, listed bl'
finds size frame-mismatch frame 'frame sub'
finds saved frame-mismatch '[x29+32]' 'saved stp'
finds address missing-stack-pointer x19 'made add, not-listed bl, used str'

finish
