# shellcheck shell=bash
# Variables in what Go makes. The program itself reports what its slots hold.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/variables/names.sh
. "$SOURCE_DIR/tests/variables/names.sh"
# shellcheck source=tests/formats/go/programs.sh
. "$SOURCE_DIR/tests/formats/go/programs.sh"
rm depot/*.go depot/*.s
cp "$SOURCE_DIR/tests/variables/probes.go" depot/main.go

# seen FILE: runs it, and prints "NAME TRUTH" for each root at a probe that points at a node.
seen() {
    "./$1" 2>probes
    "$SMVIEW" dump --json --variables "$1" | jq -r --rawfile probes probes '
        def number: .[2:] | explode | reduce .[] as $c (0; . * 16 + $c - (if $c > 96 then 87 else 48 end));
        ($probes | split("\n")[:-1] | map(split(" "))) as $stops |
        .functions[] | select(.name | startswith("main.")) | (.address | number) as $start |
        .safepoints[] | . as $row | $stops[] | select(.[0] == ($start + $row.offset | tostring)) |
        . as $stop | $row.roots[] | "\(.variable // "-") \($stop[1 + .offset / 8])"' | grep -v ' ?$' | sort -u
}

# holding NAME FILE VARIABLE...: those are named, and no name is wrong.
holding() {
    seen "$2" >pairs
    same "$1: the names that the program confirms" "$(lines "${@:3}" | sort)" \
        "$(awk '$1 == $2 { print $1 }' pairs | grep -Fxf <(lines "${@:3}"))"
    also none "$1: it contradicts none" "$(awk '$1 != $2 && $1 != "-"' pairs)"
}

# Before Go 1.22, a parameter that is spilled among the locals is in doubt.
spilled=(first) spilled_typed=('first:*main.node')
[[ $(go env GOVERSION) != go1.@(18|19|20|21)* ]] || spilled=() spilled_typed=()

go_build amd64 linux amd64
if [[ $(go env GOHOSTOS)/$(go env GOHOSTARCH) == linux/amd64 ]]; then
    go_build plain linux amd64 -gcflags='-N -l'
    holding optimised amd64 "${spilled[@]}" items.array local value.data box.lid 'box.sides[1]'
    holding 'not optimised' plain first items.array local text.str value.data box.lid 'box.sides[1]'
fi

go_build arm64 linux arm64 -buildmode=pie
go_build windows.exe windows amd64
go_build macho darwin arm64
for file in amd64 arm64 windows.exe macho; do
    same "$file: names and types" \
        "$(lines "${spilled_typed[@]}" 'items.array:*main.node' 'local:*main.node' 'value.data:unsafe.Pointer')" \
        "$(names main.parts $file "$typed" | sed -n 3p | tr ' ' '\n' | grep -v '^-\|^text\|_type' | sort)"
done
same 'no name for a value of two variables, nor for the next in its slot' "$(lines - -)" \
    "$(names main.reused amd64 | grep . | tail -n 2 | cut -d ' ' -f 1)"
exits 'a variable on the heap' 0 '\] &escaped: \*\*main.node$' dump --variables -f main.boxed amd64
exits 'a stack object goes by its whole name' 0 '\]:40 box: main.crate$' dump --variables -f main.boxed amd64
exits 'an argument before the frame is set up' 0 '^ +\[rsp\+32\] items.array: \*main.node$' \
    dump --variables -f main.parts amd64
holds 'the whole runtime can be read' '[.functions[] | .no_variables // empty] == [] and
    ([.. | .variable? // empty] | length > 1000 and all(test("^[~.#]") | not))' \
    <("$SMVIEW" dump --json --variables amd64)

finish
