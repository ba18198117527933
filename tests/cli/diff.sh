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

# differences ARGUMENT...: the output without its sums and counts, then the exit status.
differences() {
    "$SMVIEW" diff "$@" 2>&1 | grep -v -e '^functions: ' -e '^total: ' -e '^  bytes ' -e '^$'
    echo "exit ${PIPESTATUS[0]}"
}

no_difference 'a file is the same as itself' --offsets old old
also none 'and then nothing is printed' "$("$SMVIEW" diff old old)"

edited 'del(.symbols) | .functions |= (reverse | map(del(.address, .code) |
    .safepoints |= ((. // []) | map(.offset = .offset * 2 + 3 | .line += 5))))'
no_difference 'moved code, lines and functions are no difference' old new
exits '--offsets counts them' 1 '^  ~ \+0x51 → \+0xa5 line 14 → 19  ;' diff --offsets old new
same 'and names them in JSON' '[["offset","line"]]' \
    "$("$SMVIEW" diff --offsets --json old new | jq -c '[.functions[].differs] | unique')"

edited "del($total.safepoints[1].roots[2])"
same 'one dropped root is just that' 'changed shop.Cart.total()  at 0x4a104
  ~ +0x51 line 14: lost root [rbp-56]  ; shop.Item.charge(shop.Coupon, CPointer<Int64>)
exit 1' "$(differences old new)"
same 'in JSON too' \
    '[1,["uses"],[[81,81,[{"role":"root","location":{"base":"rbp","offset":-56}}],[]]]]' \
    "$("$SMVIEW" diff --json old new | jq -c '[.counts.changed, (.functions[] | .differs,
        (.safepoints | map([.old.offset, .new.offset, .lost, .gained])))]')"
exits 'the other way round it is gained' 1 ': gained root \[rbp-56\]  ;' diff new old

edited "$total.safepoints[1].derived[0].base.offset = -56"
exits 'a derived pointer is told by its base' 1 \
    'lost derived r12 ← \[rbp-40\]; gained derived r12 ← \[rbp-56\]  ;' diff old new
also none 'arrows are ASCII outside UTF-8' "$(LC_ALL=C "$SMVIEW" diff old new | tr -d ' -~\n')"

edited "$total |= (.frame_size = 88 | .saved[0].offset = -32 | del(.safepoints[0]))"
same 'frame, saved registers and a missing row' 'changed shop.Cart.total()  at 0x4a104
  - frame 72 bytes, slots from rbp
  - saved rbx [rbp-24]
  + frame 88 bytes, slots from rbp
  + saved rbx [rbp-32]
  - +0x2a   line 12   roots rbx [rbp-40]  ; shop.shipping(Int64)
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

# Sums, ranking and -f.
edited "del(.functions[0].safepoints[0].roots[0], $total.safepoints[1], .functions[-1])"
sums() {
    "$SMVIEW" dump --json "$1" | jq -c '[.functions[].safepoints[]?] | [length, (map(.roots[]) | length)]'
}
same 'the sums are those of dump' "$(sums old) $(sums new)" "$("$SMVIEW" diff --json old new |
    jq -c '.sums | [.rows.old, .roots.old], [.rows.new, .roots.new]' | xargs)"
holds 'the changes of the functions add up to the total' \
    '.sums.bytes.change < 0 and ([.functions[].sums.bytes.change] | add) == .sums.bytes.change' \
    <("$SMVIEW" diff --json old new)
exits "a function's sums are in the text" 1 \
    '^  bytes [0-9]+ → [0-9]+ \(-[0-9]+\), rows 3 → 2 \(-1\), roots 5 → 2 \(-3\)$' diff old new
same 'which is ranked by bytes' \
    "$("$SMVIEW" diff --json old new | jq -r '.functions | sort_by(-(.sums.bytes.change | fabs))[].demangled')" \
    "$("$SMVIEW" diff old new | sed -n 's/^\(changed\|removed\) \(.*\)  at .*/\2/p')"
holds 'while JSON keeps the order of the file' '[.functions[].old.address] | length == 3 and . == sort' \
    <("$SMVIEW" diff --json old new)
same '-f compares one function' '[["shop.Cart.total()"],0,3]' "$("$SMVIEW" diff --json -f Cart.total old new |
    jq -c '[[.functions[].demangled], .counts.same, .sums.rows.old]')"
no_difference 'which may be the same' -f '#1' old new
exits 'or only in the old file' 1 '^functions: 0 same, 1 removed$' diff -f '#9' old new
exits 'or only in the new' 1 '^functions: 0 same, 1 added$' diff -f '#9' new old
exits 'but not in neither' 2 "old and new: no function is called 'absent'" diff -f absent old new

# slots FILE ROW...: one synthetic function without code. A row is the distances of its roots.
slots() {
    printf '%s\n' "${@:2}" | jq -Rn '{arch: "x86_64", functions: [{name: "f", frame_size: 104, safepoints:
        [inputs] | to_entries | map({offset: (8 + .key * 8), line: (.key + 1),
            roots: (.value | split(" ") | map({base: "rbp", offset: -tonumber}))})}]}' |
        "$SMVIEW" build - -o "$1" >/dev/null
}

# renumbered NAME EXPECTED ROW...: what is left of the differences from `before`.
renumbered() {
    slots after "${@:3}"
    same "$1" "$2" "$(differences --ignore-renumbering before after | sed '/^changed/d; s/^  ~ [^ ]* //')"
}

slots before '8 16' '8 16 24' '8 16' 32
slots after '24 32' '24 32 40' '24 32' 48
no_difference 'slots that all moved are the same' --ignore-renumbering before after
exits 'but only if that is asked for' 1 'lost root' diff before after
slots after '32 8' '32 8 16' '32 8' 24
no_difference 'and so are slots that changed places' --ignore-renumbering before after
renumbered 'a root that is lost among them is told' $'line 3: lost root [rbp-16]\nexit 1' \
    '24 32' '24 32 40' 24 48
renumbered 'so is one that is gained' $'line 4: gained root [rbp-40]\nexit 1' \
    '24 32' '24 32 40' '24 32' '40 48'
renumbered 'and a new slot' $'line 1: gained root [rbp-8]\nexit 1' '8 24 32' '24 32 40' '24 32' 48
renumbered 'a slot that changes in one row only is not renumbered' \
    $'line 3: lost root [rbp-16]; gained root [rbp-40]\nexit 1' '8 16' '8 16 24' '8 40' 32
renumbered 'nor are two that become one' $'line 4: lost root [rbp-32]; gained root [rbp-24]\nexit 1' \
    '8 16' '8 16 24' '8 16' 24
further='walk(if type == "object" and .base == "rbp" then .offset -= 8 else . end)'
edited "$total.safepoints |= $further"
no_difference 'bases and stack pointers are renumbered too' --ignore-renumbering old new
edited "$total.safepoints |= (.[1].derived[0].base.offset = -56 | $further)"
exits 'but another base is a change' 1 'lost derived' diff --ignore-renumbering old new

# What the Go compiler makes of an edit, and of -N.
if command -v go >/dev/null; then
    export GOPROXY=off GOTOOLCHAIN=local GOENV=off GOWORK=off CGO_ENABLED=0 GOARCH=amd64 GOOS=linux
    export GOCACHE=${SHARED_GOCACHE:-$BUILD_DIR/tests/go-cache} GOPATH=$PWD/gopath
    # program OUTPUT STATEMENTS FLAG...
    program() {
        {
            printf 'package main\nvar a, b int\n'
            printf '//go:noinline\nfunc %s(p *int) bool { return *p > 0 }\n' open weigh pack ship note
            printf 'func main() { run(&a, &b, open) }\n//go:noinline\n'
            printf 'func run(p, q *int, f func(*int) bool) {\n%s\n}\n' "${2//; /$'\n'}"
        } >main.go
        go build -o "$1" "${@:3}" main.go
    }
    # calls OLD NEW: "weigh 16>17" for each pair of rows.
    calls() {
        "$SMVIEW" diff --json --offsets -f main.run "$@" | jq -r '[.functions[].safepoints[] |
            select(.callee // "" | startswith("runtime.") | not) |
            "\(.callee // "?" | ltrimstr("main.")) \(.old.line // "")>\(.new.line // "")"] | join(", ")'
    }
    program first 'open(p); weigh(p); weigh(q); f(q); pack(p)'
    program second '; note(q); open(p); ; weigh(q); f(q); ship(p)'
    same 'Go: rows pair by callee, though the lines moved' \
        'note >17, open 16>18, weigh 17>, weigh 18>20, ? 19>21, pack 20>, ship >22' "$(calls first second)"
    exits 'the text names the callee' 1 '^  - \+0x[0-9a-f]+ +line 20 .*  ; main\.pack$' diff -f main.run first second
    branches='if open(p) {; panic(ship(p)); }; for weigh(p) {; note(q); }; if open(q) {; pack(p); return; }; pack(q)'
    program optimised "$branches"
    program plain "$branches" -gcflags=-N
    holds 'blocks that -N puts in another order keep their pairs' \
        '.functions[0].safepoints | any(.moved) and (map(select(.callee // "" | startswith("main.")) |
            .old.line == .new.line) | length > 2 and all)' \
        <("$SMVIEW" diff --json --offsets -f main.run optimised plain)
else
    echo "ok $((tests_run += 1)) # SKIP go is not installed"
fi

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
