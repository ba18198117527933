#!/bin/bash
# Go's maps against the compiler's own account, on both architectures and in all three containers.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/formats/go/programs.sh
. "$SOURCE_DIR/tests/formats/go/programs.sh"

# The rows of FILE, in the words of go-listing.awk.
our_rows() {
    jq -r '.functions[] | . as $f | .safepoints[] |
        "row \($f.name)|\(.offset)|\(.file // $f.file | split("/") | last):\(.line)|\(.bitmap)|" +
        "\(.preemption)|\([.roots[] | " \(.offset)"] | join(""))|" +
        ((.sp_delta // $f.frame_size) as $delta | [$f.stack_objects[] |
          (.offset + $delta - $f.frame_size) as $at | select($at >= 0) | " \($at):\(.size)"] | join(""))' "$1"
}

# The rows in FILE of the functions that both sides have. A name that has a wrapper or an
# assembly body beside it is left out, as is the linker's short form of a generic one.
shared_rows() {
    awk -F'|' 'NR == FNR { known["row " $0]; next } $1 in known' names "$1" | sort
}

agrees_with_listing() {
    sed -n 's/^function //p' account | sort | uniq -u >compiled
    jq -r '.functions[] | select(.file // "" | endswith(".go")) | .name' "$1.json" | sort -u >in_go
    jq -r '.functions[].name' "$1.json" | sort | uniq -u | comm -12 - in_go |
        comm -12 - compiled >names
    shared_rows account >expected
    shared_rows ours | diff expected - | head -n 20 | grep . && return 1
    wc -l expected
    [[ $(grep -c '^row main\.' expected) -gt 25 && $(wc -l <expected) -gt 5000 ]]
}

agrees_with_liveness() {
    grep '^live ' account | sort >expected
    cut -d'|' -f1,2,6 ours | sed 's/^row/live/' | sort | comm -13 - expected | grep . && return 1
    [[ $(wc -l <expected) == 6 ]]
}

# compare NAME OS ARCH "JSON ARCH, CONTAINER AND STACK POINTER" [FLAG...]
compare() {
    go_build "$1" "$2" "$3" "${@:5}"
    "$SMVIEW" dump --json "$1" >"$1.json"
    awk -v arch="$3" -f "$SOURCE_DIR/tests/formats/go/listing.awk" "$1.listing" >account
    our_rows "$1.json" >ours
    same "$1: target and version" "$4 go $(go env GOVERSION | sed 's/^go//; s/ .*//')" "$(jq -r '
        [.arch, .container, first(.functions[].safepoints[].roots[].base), .overview[0].format,
         .overview[0].version] | join(" ")' "$1.json")"
    check "$1: every row of the program and the runtime is as -S says" agrees_with_listing "$1"
    check "$1: the roots are the variables that -live names" agrees_with_liveness
    exits "$1: check finds nothing" 0 ' 0 errors, 0 warnings' check "$1"
}

compare elf linux amd64 'x86_64 elf rsp'
compare stripped-pie linux arm64 'aarch64 elf sp' -buildmode=pie -ldflags='-s -w'
compare stripped.exe windows amd64 'x86_64 pe rsp' -ldflags='-s -w'
compare stripped-macho darwin arm64 'aarch64 macho sp' -ldflags='-s -w'

same 'addresses are those of the symbols' \
    "$(go tool nm elf | awk '$3 ~ /^main\.(main|stack|tare)$/ { print $3, "0x" $1 }' | sort)" \
    "$(jq -r '.functions[] | select(.name | test("^main\\.(main|stack|tare)$")) |
        "\(.name) \(.address)"' elf.json | sort)"

# No section headers: e_shoff, then e_shnum and e_shstrndx.
cp elf bare
poke bare 0x28 0000000000000000
poke bare 0x3c 00000000
same 'an ELF file without section headers has the same rows' \
    "$(our_rows elf.json)" "$("$SMVIEW" dump --json bare | our_rows -)"

same 'calls are found among AVX-512 instructions, and operands are not taken for them' \
    "$(grep -n CALL depot/vector_amd64.s | cut -d: -f1)" \
    "$(jq '.functions[] | select(.file == "vector_amd64.s") | .safepoints[].line' elf.json)"
same 'assembly without a bitmap for its frame says so' '[["locals"]]' "$(jq -c '
    [.functions[] | select(.file == "vector_amd64.s") | .safepoints[].missing] | unique' elf.json)"
same 'an inlined call names its function and its file' \
    'main.go main.double example.org/depot/scale.go' "$(jq -r '.functions[] |
        select(.name == "main.(*crate).ship") | [.file, (.safepoints[0] | .inlined, .file)] |
        join(" ")' elf.json)"
same 'each call lies in the range that its row gives' 0 "$(jq '
    def number: ltrimstr("0x") | explode | reduce .[] as $c (0; . * 16 + $c - if $c > 57 then 87 else 48 end);
    [.functions[].safepoints[] | (.range | split("-") | map(number)) as [$first, $last] |
     select(.offset - 1 < $first or .offset - 1 > $last)] | length' elf.json)"
finish
