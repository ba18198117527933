# shellcheck shell=bash
# smview diff, between a sample and edited copies of it.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"

cp "$BUILD_DIR/data/shop-x86_64.elf" old
total='(.functions[] | select(.name == "_CN4shop4Cart5totalHv"))'

# edited FILTER [SPEC]: builds `new` from the sample's spec.
edited() {
    jq "$1" "$SOURCE_DIR/data/${2-shop-x86_64}.json" | "$SMVIEW" build - -o new >/dev/null
}

# differences ARGUMENT...: the output without its summary, then the exit status.
differences() {
    "$SMVIEW" diff "$@" 2>&1 | grep -v -e '^functions: ' -e '^$'
    echo "exit ${PIPESTATUS[0]}"
}

no_difference 'a file is the same as itself' --offsets old old
also none 'and then nothing is printed' "$("$SMVIEW" diff old old)"

edited 'del(.symbols) | .functions |= (reverse | map(del(.address) |
    .safepoints |= ((. // []) | map(.offset = .offset * 2 + 3 | .line += 5))))'
no_difference 'moved code, lines and functions are no difference' old new
exits '--offsets counts them' 1 '^  ~ \+0x51 → \+0xa5 line 14 → 19$' diff --offsets old new
same 'and names them in JSON' '[["offset","line"]]' \
    "$("$SMVIEW" diff --offsets --json old new | jq -c '[.functions[].differs] | unique')"

edited "del($total.safepoints[1].roots[2])"
same 'one dropped root is just that' 'changed shop.Cart.total()  at 0x4a104
  ~ +0x51 line 14: lost root [rbp-56]
exit 1' "$(differences old new)"
same 'in JSON too' \
    '[1,["uses"],[[81,81,[{"role":"root","location":{"base":"rbp","offset":-56}}],[]]]]' \
    "$("$SMVIEW" diff --json old new | jq -c '[.counts.changed, (.functions[] | .differs,
        (.safepoints | map([.old.offset, .new.offset, .lost, .gained])))]')"
exits 'the other way round it is gained' 1 ': gained root \[rbp-56\]$' diff new old

edited "$total.safepoints[1].derived[0].base.offset = -56"
exits 'a derived pointer is told by its base' 1 \
    'lost derived r12 ← \[rbp-40\]; gained derived r12 ← \[rbp-56\]$' diff old new
also none 'arrows are ASCII outside UTF-8' "$(LC_ALL=C "$SMVIEW" diff old new | tr -d ' -~\n')"

edited "$total |= (.frame_size = 88 | .saved[0].offset = -32 | del(.safepoints[0]))"
same 'frame, saved registers and a missing row' 'changed shop.Cart.total()  at 0x4a104
  - frame 72 bytes, slots from rbp
  - saved rbx [rbp-24]
  + frame 88 bytes, slots from rbp
  + saved rbx [rbp-32]
  - +0x2a   line 12   roots rbx [rbp-40]
exit 1' "$(differences old new)"
same 'in JSON too' '[["row","frame","saved"],88,[{"register":"rbx","offset":-32}],null]' \
    "$("$SMVIEW" diff --json old new |
        jq -c '.functions[] | [.differs, .new.frame_size, .new.saved_only_here, .safepoints[0].new]')"

edited "$total |= del(.frame_size, .saved, .safepoints)"
exits 'a map that is gone' 1 '^  \+ no map$' diff old new

edited "$total.name = \"odd\\u001b[2J\""
same 'a renamed function is removed and added, and escaped' 'removed shop.Cart.total()  at 0x4a104
added   odd\x1b[2J  at 0x4a104
exit 1' "$(differences old new)"

edited '.functions[6].frame_size += 16' mail-aarch64
same 'namesakes pair in order' '[["0x162a8","0x162a8"]]' \
    "$("$SMVIEW" diff --json "$BUILD_DIR/data/mail-aarch64.elf" new |
        jq -c '.functions | map([.old.address, .new.address])')"
exits 'other architectures are refused' 2 'x86-64 cannot be compared with maps for AArch64' \
    diff old new

cp old new
poke new "$("$SMVIEW" dump --json old | jq '.overview[0].tables[] | select(.name == "maps").file_offset')" ffffffffffffffff
exits 'a damaged map is trouble' 2 '^smview: new: .*shop.Cart.init' diff old new
same 'and hides no other function' '[9,1,null,"string"]' \
    "$("$SMVIEW" diff --json old new 2>/dev/null |
        jq -c '[.counts.same, .counts.damaged, (.functions[] | .old.error, (.new.error | type))]')"
exits 'so is a file without maps' 2 'smview: ' diff old "$SMVIEW"
exits 'and a missing one' 2 '^smview: absent: ' diff absent old
no_difference 'standard input can be one side' - old <"$BUILD_DIR/data/shop-x86_64.elf"
exits 'but not both' 2 'only one' diff - - <old

finish
