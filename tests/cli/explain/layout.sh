# shellcheck shell=bash
# smview explain layout, against what LLVM's own parser accepts.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/cli/explain/fields.sh
. "$SOURCE_DIR/tests/cli/explain/fields.sh"

while read -r layout expected; do
    same "$layout" "[$expected,$((8 * ${#layout})),[]]" \
        "$(explained "[.byte_order, .pointer_bits, ($covered), .rejected_by_llvm]" layout "$layout")"
done <<'END'
e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-f80:128-n8:16:32:64-S128-ni:1:2 "little",64
e-m:e-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64 "little",32
E-m:a-p:32:32-i64:64-n32 "big",32
e-P1-p:16:8-i8:8-i16:8-i32:8-i64:8-f32:8-f64:8-n8-a:8 "little",16
e-p1:32:32-p0:48:64:64:32-A5-G1 "little",48
E-p:64:64-e-p:32:32 "little",32
END

same 'a component is split into its numbers' \
    '[["0/kind",112],["0/address_space",49],["0/size",3289914],["0/abi_alignment",14394]]' \
    "$(explained '.fields | map([.path, .value])' layout p1:32:8)"
same 'the empty layout is all defaults' '["little",64,[],true]' \
    "$(explained '[.byte_order, .pointer_bits, .fields, any(.defaults[]; test("^f32:32"))]' layout '')"
same 'what is given is no default' '[]' "$(explained '.defaults | map(select(test("^(e|p|f64):")))' layout e-p:32:32-f64:32)"
exits 'a preferred alignment defaults to the ABI' 0 'ABI alignment 32, preferred 32 \(default\)' explain layout i64:32
exits 'an overridden component is marked' 0 'big-endian; a later component overrides' explain layout E-e
exits 'collected address spaces' 0 'non-integral +address spaces 1, 7' explain layout ni:1:7
exits 'an unknown component is shown' 0 'Q7:x +unknown' explain layout e-Q7:x
same 'a line of IR will do' 32 \
    "$(printf '; x\r\ntarget datalayout = "e-p:32:32"\r\ntarget triple = "arm"\r\n' | explained .pointer_bits layout -)"

exits 'an omitted alignment is the size' 0 'ABI alignment 64 .*rejected by LLVM' explain layout i64
same 'GraalVM reads a silent string otherwise' '["byte order","n8:16:32","pointers"]' \
    "$(explained '.graalvm | map(sub(": .*"; ""))' layout i16:16-n8:16:32)"
exits 'its pointers are the widest integer' 0 'widest integer, 128 bits' explain layout e-i128:128-n32
exits 'it adds the missing integers' 0 'native width: i8, i32$' explain layout e-i16:16-n8:16:32
same 'and agrees on a full one' '[]' "$(explained .graalvm layout e-p:32:32-i32:32-n32)"

exits 'a malformed component is named' 2 "component 'i64:6x': character 8, 'x'" explain layout e-i64:6x
exits 'a long string is refused' 2 'limit of 4096' explain layout "$(printf 'e-%.0s' {1..3000})e"

# Both say yes or both say no.
agrees() {
    local ours theirs=no
    ours=$(explained 'if .rejected_by_llvm == [] then "yes" else "no" end' layout "$1" | tr -d '"')
    exits_saying 2 "^smview: layout: " explain layout "$1" && ours=no
    llvm-as -o /dev/null <<<"target datalayout = \"$1\"" && theirs=yes
    echo "smview $ours, LLVM $theirs"
    [[ $ours == "$theirs" ]]
}
for layout in e- e--E p p:0:8 p:32 p:32:0 p:32:24 p:32:32:16 p:32:32:32:0 p16777216:32:32 p16777215:32:32 \
    i32 i32:0 i32:12 i32:64:32 i24:32:64 f80:128 v96:128 a:0:64 a8:8 a n n0 n8: n8:0 ni ni:0 ni:1: ni:3 \
    S0 S12 S24 S F Fx8 Fn32 Fi12 P A5 Gx m m:q m:ee m:o x 64; do
    check "LLVM agrees on '$layout'" agrees "$layout"
done

finish
