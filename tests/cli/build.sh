# shellcheck shell=bash
# smview build, and the samples that it makes.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"

shop=$SOURCE_DIR/data/shop-x86_64.json
meaning='[.arch, .stack_pointer_columns,
    (.functions[] | {name, directory, file, address, size, frame_size, saved, safepoints})]'

# dumped FILE FILTER
dumped() {
    "$SMVIEW" dump --json "$1" | jq -c "$2"
}

# built SPEC FILTER: that part of the dump of what SPEC builds.
built() {
    "$SMVIEW" build - -o built.elf <<<"$1" && dumped built.elf "$2"
}

# needs TOOL...: false, and a skipped test, if one is missing.
needs() {
    local tool
    for tool; do
        command -v "$tool" >/dev/null && continue
        echo "ok $((tests_run += 1)) # SKIP no $tool"
        return 1
    done
}

for spec in "$SOURCE_DIR"/data/*.json; do
    name=$(basename "$spec" .json)
    sample=$name.elf
    "$SMVIEW" build "$spec" -o "$sample" >/dev/null
    same "$name says what its spec does" "$(jq -c "$meaning" "$spec")" "$(dumped "$sample" "$meaning")"
    same "$name calls itself synthetic" '"synthetic"' "$(dumped "$sample" '.overview[0].version')"
    same "$name has mangled names that demangle" '[]' \
        "$(dumped "$sample" '[.functions[].demangled | select(startswith("_C"))]')"
    "$SMVIEW" dump --json "$sample" >dump.json
    same "$name is rebuilt from its dump" "$(dumped "$sample" .)" "$(built "$(<dump.json)" .)"
    while IFS=$'\t' read -r path line; do
        aside check "$name: $path reaches line $line" test "$(wc -l <"$SOURCE_DIR/data/$path")" -ge "$line"
    done < <(jq -r '[.functions[] | select(.directory // "std" | startswith("std") | not)] | group_by(.file)[]
        | "\(.[0].directory)/\(.[0].file)\t\([.[].safepoints[].line, 1] | max)"' "$spec")
    needs readelf && none "$name: readelf has no complaint" "$(readelf -aW "$sample" 2>&1 >/dev/null)"
    needs eu-elflint && also check "$name: eu-elflint has no complaint" eu-elflint --strict "$sample"
    if needs llvm-strip; then
        llvm-strip --strip-all "$sample" -o stripped
        same "$name reads the same stripped" "$(dumped "$sample" .)" "$(dumped stripped .)"
    fi
    needs llvm-mc llvm-nm llvm-objcopy ld.lld &&
        aside same "$name agrees with its assembly" "$(<"$spec")" "$("$SOURCE_DIR/data/assemble" "${spec%.json}.s")"
done

leaves='[.fields[] | [.bit, .width, .value]]'
unhex "$(jq -r '.[] | select(.name == "worked example").bytes' "$SOURCE_DIR/tests/formats/cangjie/vectors.json")" >example
same "shop.Cart.total has the worked example's bits" \
    "$("$SMVIEW" fields --json --raw --target x86_64-linux --stack-pointers=yes example | jq -c "$leaves")" \
    "$("$SMVIEW" fields --json "$BUILD_DIR/data/shop-x86_64.elf" _CN4shop4Cart5totalHv | jq -c "$leaves")"
same "and its place" '["0x4a104",140,"cart.cj"]' "$(dumped "$BUILD_DIR/data/shop-x86_64.elf" \
    '.functions[] | select(.name == "_CN4shop4Cart5totalHv") | [.address, .size, .file]')"

# functions TEXT [ARCH [CONTAINER]]: a spec with those functions.
functions() {
    echo "{\"arch\": \"${2:-x86_64}\", \"container\": \"${3:-elf}\", \"functions\": [$1]}"
}

same "addresses are assigned after the given ones, at 4 modulo 16" '["0x2024","0x2008","0x2044"]' \
    "$(built "$(functions '{"name": "a", "size": 17}, {"name": "b", "address": "0x2008", "size": 9},
        {"name": "c"}')" '[.functions[].address]')"
same "the lowest and a very high address are honoured" '["0x124"]["0x555555554004"]' \
    "$(for address in 0x124 0x555555554004; do
        built "$(functions "{\"name\": \"a\", \"address\": \"$address\"}")" '[.functions[].address]'
    done | tr -d '\n')"
same "namesakes, sizes of 0 and garbage, no map and an empty one" \
    '[["a",0,null],["a",4294967031,0],["",8,null]]' \
    "$(built "$(functions '{"name": "a", "size": 0, "frame_size": null},
        {"name": "a", "size": 4294967031, "frame_size": 0}, {"name": "", "size": 8}' arm)" \
        '[.functions[] | [.name, .size, .frame_size]]')"
check "a garbage size has no bytes behind it" test "$(wc -c <built.elf)" -lt 20000
same "rows are sorted, and may lie past the size" '[3,900]' \
    "$(built "$(functions '{"name": "a", "size": 8, "frame_size": 8,
        "safepoints": [{"offset": 900}, {"offset": 3.0}]}')" '[.functions[0].safepoints[].offset]')"
same "names keep control bytes and quotes" '"a\u001b[1m\n\"界"' \
    "$(built "$(functions '{"name": "a\u001b[1m\n\"界"}')" '.functions[0].name')"
same "code gives the size, and may have spaces" 4 \
    "$(built "$(functions '{"name": "a", "code": "55 4889 E5"}')" '.functions[0].size')"
check "and is in the file" grep -q 554889e5 <(od -An -v -tx1 built.elf | tr -d ' \n')
same "a Mach-O spec builds if its meaning is the same in ELF" 16 \
    "$(built "$(functions '{"name": "a", "frame_size": 16, "saved": [{"register": "rbx", "offset": -8}]}' \
        x86_64 macho)" '.functions[0].frame_size')"
many=$(jq -nc '[range(1500) | {name: "f\(.)", directory: "d\(.)", file: "s\(.)"}]')
same "many functions take several dictionaries" "$many" \
    "$(built "{\"arch\": \"arm64\", \"functions\": $many}" '[.functions[] | {name, directory, file}]')"

{ printf '\xef\xbb\xbf'; sed 's/$/\r/' "$shop"; } >windows.json
jq -S . "$shop" >sorted.json
for spec in windows.json sorted.json; do
    "$SMVIEW" build "$spec" -o variant.elf
    check "$spec builds the same bytes" cmp variant.elf "$BUILD_DIR/data/shop-x86_64.elf"
done
"$SMVIEW" build --json "$shop" -o shop.elf >summary.json
same "the summary counts what was written" \
    "$(jq -c --argjson size "$(wc -c <shop.elf)" '[(.functions | length), ([.functions[].safepoints[]] | length), $size]' "$shop")" \
    "$(jq -c '[.functions, .safepoints, .file_bytes]' summary.json)"

# refuses PATTERN SPEC
refuses() {
    printf '%s' "$2" >bad.json
    exits "refuses: $1" 2 "^smview: bad.json: $1" build bad.json -o shop.elf
}

# refuses_function PATTERN MEMBERS [ARCH [CONTAINER]]
refuses_function() {
    refuses "functions\[1\]\.$1" "$(functions "{\"name\": \"a\"}, {\"name\": \"b\", $2}" "${@:3}")"
}

# refuses_row PATTERN MEMBERS
refuses_row() {
    refuses_function "safepoints\[1\]\.$1" \
        "\"frame_size\": 8, \"safepoints\": [{\"offset\": 9}, {\"offset\": 4, $2}]"
}

refuses 'the spec is empty' ' '
refuses 'line 1, column 1: a spec is a JSON object' '[]'
refuses 'line 2, column 1: expected a key' $'{"arch": "arm",\n}'
refuses 'line 1, column .*: the spec ends too early' '{"functions": [{}'
refuses 'line 1, column .*: text follows' '{} {}'
refuses 'line 1, column .*: this is not UTF-8' $'{"compiler": "\xe9"}'
refuses 'line 1, column .*: duplicate object key' "$(functions '{"name": "a", "name": "b"}')"
refuses 'arch: the key is repeated' '{"arch": "arm", "arch": "arm"}'
refuses 'arch: is missing' '{"functions": []}'
refuses 'arch: "mips" is not' "$(functions '' mips)"
refuses 'container: "wasm" is not' "$(functions '' arm wasm)"
refuses 'schema: only schema 1' '{"schema": 2}'
refuses 'functions: a spec needs' "$(functions '')"
refuses 'functions\[0\]: expected an object, not a number' "$(functions 7)"
refuses 'functions\[0\]\.name: is missing' "$(functions '{}')"
refuses 'functions\[0\]\.name: has 16384 bytes' "$(functions "{\"name\": \"$(printf '%16384s' '')\"}")"
refuses 'functions\[1\]\.address: 0x1014 overlaps functions\[0\]' \
    "$(functions '{"name": "a", "address": "0x1004", "size": 13}, {"name": "b", "address": "0x1014"}')"
refuses 'symbols\[0\]\.address: 0x1004 overlaps functions\[0\]' '{"arch": "arm",
    "functions": [{"name": "a", "address": "0x1004"}], "symbols": [{"name": "b", "address": "0x1004"}]}'
refuses 'functions: the code would run' \
    "$(functions '{"name": "a", "address": "0x1004"}, {"name": "b", "address": "0x70000004"}')"
refuses 'functions\[0\]\.safepoints\[0\]\.stack_pointers\[0\]: r0 needs stack_pointer_columns' \
    '{"arch": "arm", "functions": [{"name": "a", "frame_size": 8, "safepoints":
    [{"offset": 4, "stack_pointers": [{"register": "r0"}]}]}], "stack_pointer_columns": false}'
refuses_function 'address: 0x1002 is not a multiple of 4' '"address": "0x1002"'
refuses_function 'address: 0x4 is outside' '"address": "0x4"'
refuses_function 'address: 0x100000000 is outside' '"address": "0x100000000"' arm
refuses_function 'address: "4100" is not 0x' '"address": "4100"'
refuses_function 'address: expected a string' '"address": 4100'
refuses_function 'size: -1 is not a whole number' '"size": -1'
refuses_function 'code: expected two hex digits at character 3' '"code": "55c"'
refuses_function 'code: has 2 bytes, but size is 1' '"code": "55c3", "size": 1'
refuses_function 'file: cannot hold a comma' '"file": "a,b.cj"'
refuses_function 'format: build writes only cangjie' '"format": "go"'
refuses_function 'error: this map was damaged' '"error": "rows: cut short"'
refuses_function 'frame_size: without one there is no map' '"safepoints": [{"offset": 1}]'
refuses_function 'frameSize: the key is spelled "frame_size"' '"frameSize": 8'
refuses_function 'frame_size: in PE, frames are measured' '"frame_size": 8' x86_64 pe
saved='"frame_size": 8, "saved": '
refuses_function 'saved: in Mach-O' "$saved"'[{"register": "x19", "offset": -8}]' aarch64 macho
refuses_function 'saved\[0\]: rax is not a callee-saved' "$saved"'[{"register": "rax", "offset": -8}]'
refuses_function 'saved\[0\]: \[rbp\+8\] is above' "$saved"'[{"register": "rbx", "offset": 8}]'
refuses_function 'saved\[1\]: rbx is listed twice' \
    "$saved"'[{"register": "rbx", "offset": -8}, {"register": "rbx", "offset": -16}]'
refuses_function 'safepoints\[1\]\.offset: 4 repeats that of safepoints\[0\]' \
    '"frame_size": 8, "safepoints": [{"offset": 4}, {"offset": 4}]'
refuses_function 'safepoints: the map would take' '"frame_size": 8, "safepoints": [{"offset": 4,
    "roots": [{"base": "r11", "offset": 2000000000}, {"base": "r11", "offset": -2000000000}]}]' arm
refuses_row 'line: 1.5 is not a whole number' '"line": 1.5'
refuses_row 'root: the key is spelled "roots"' '"root": []'
refuses_row 'roots: expected a list' '"roots": "rbx"'
refuses_row 'roots\[0\]\.register: x86-64 has no register "x0"' '"roots": [{"register": "x0"}]'
refuses_row 'roots\[0\]\.register: a location has this, or else' '"roots": [{"register": "rbp", "offset": 8}]'
refuses_row 'roots\[0\]: rip has no bit' '"roots": [{"register": "rip"}]'
refuses_row 'roots\[1\]: rbx is listed twice' '"roots": [{"register": "rbx"}, {"register": "RBX"}]'
refuses_row 'roots\[0\]: \[rbp-12\] is misaligned' '"roots": [{"base": "rbp", "offset": -12}]'
refuses_row 'roots\[0\]: \[rsp\+8\] is not counted from' '"roots": [{"base": "rsp", "offset": 8}]'
refuses_row 'derived\[0\]: rax is its base, but is not a root' \
    '"roots": [{"register": "rbx"}], "derived": [{"location": {"register": "r12"}, "base": {"register": "rax"}}]'
iconv -t UTF-16 "$shop" >wide.json
exits "refuses UTF-16" 2 'is UTF-16; save it as UTF-8' build wide.json -o shop.elf
check "a refusal leaves the output as it was" cmp shop.elf "$BUILD_DIR/data/shop-x86_64.elf"

cp "$shop" own.json
ln -s own.json link.json
exits "the spec is never the output" 2 'is the spec itself' build link.json -o ./own.json
# shellcheck disable=SC2094 # reading and writing one file is the mistake under test
exits "nor when it is standard input" 2 'is the spec itself' build - -o own.json <own.json
exits "an output is needed" 2 'needs -o' build own.json
exits "a folder is not replaced" 2 'not a regular file' build own.json -o .
exits "a missing folder is named" 2 'none/x: cannot write: No such' build own.json -o none/x
ln shop.elf held.elf
functions '{"name": "a"}' | "$SMVIEW" build - -o shop.elf
check "the output is replaced, not rewritten in place" cmp held.elf "$BUILD_DIR/data/shop-x86_64.elf"
also none "no temporary file is left" "$(find . -name '.smview-*')"

finish
