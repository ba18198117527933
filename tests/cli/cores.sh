#!/bin/bash
# Output, messages and exit status are the same on one core and on all.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/cli/limits-fixtures.sh
. "$SOURCE_DIR/tests/cli/limits-fixtures.sh"

# many FILE STEP: enough functions for several steps of work. Every STEPth has a row past its end.
many() {
    jq -n --argjson step "$2" '{arch: "x86_64", functions: [range(5000) | . as $i | {
        name: "f\(.)", frame_size: 64, code: ("55" + "e800000000" * 4 + "c3"),
        safepoints: [range(1 + . % 4), (select(. % $step == 0) | 9) |
            {offset: (6 + 5 * .), line: $i, roots: [{base: "rbp", offset: (-8 - 8 * ($i % 7))}]}]}]}' |
        "$SMVIEW" build - -o "$1"
}
many old 97
many new 89
cp old damaged
maps=$("$SMVIEW" dump --json -f f0 old | jq '.overview[0].tables[] | select(.name == "maps").file_offset')
for at in 1000 30000 60000; do poke damaged "$maps + $at" ffffffffffffffffffffffffffffffff; done
lines=1000000 map 1 1 | crowd shared 5000 1

# agree STATUS PATTERN ARGUMENT...
agree() {
    one_core "$SMVIEW" "${@:3}" >one 2>&1
    local status=$?
    "$SMVIEW" "${@:3}" >all 2>&1
    [[ "$status $?" == "$1 $1" ]] && grep -Em 1 -- "$2" all && cmp one all
}

while read -r status pattern command; do
    read -ra words <<<"$command"
    check "$command" agree "$status" "$pattern" "${words[@]}"
    check "$command --json" agree "$status" "$pattern" "${words[@]}" --json
done <<'END'
0 f4999 dump old
2 smview:.damaged:.f[0-9] dump --disassemble damaged
2 stopped.after dump shared
1 f4984 check old new
1 undecodable check damaged
2 stopped.after check shared
0 5000 stats old
2 smview:.damaged:.f[0-9] stats damaged
1 f4984 diff old new
2 smview:.damaged:.f[0-9] diff damaged new
2 pass.the.limit diff shared shared
END
finish
