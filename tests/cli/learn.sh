# shellcheck shell=bash
# learn in a pipe and as slides, a teacher's own lessons, and the samples that compare formats.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/formats/go/programs.sh
. "$SOURCE_DIR/tests/formats/go/programs.sh"
data=$BUILD_DIR/data

exits 'learn lists its lessons in a pipe' 0 ' 3  Varints$' learn
exits 'and prints one' 0 'A varint starts with a tag' learn 3
exits 'with its bits' 0 ' 0  0  1  1   0  0  0  1  1  1  0   0 ' learn 3
exits 'marks for those that it highlights' 0 '^│ +\^{4}  \^{4} ' learn 2
exits 'and its answer worked out' 0 'value: 00011100 = 8 \+ 16 \+ 32 = 56' learn 3
exits 'a collection has each step' 0 'r12 is derived from \[rbp-40\], so it moves' learn 9
exits 'a planted bug is found, with its evidence' 0 'Error: missing-root . r14 at \+0x2e' learn 15
exits 'but there is no other lesson' 2 'there is no lesson 99' learn 99
same 'as JSON too' Varints "$("$SMVIEW" learn --json | jq -r '.lessons[2].title')"
LC_ALL=C "$SMVIEW" learn 1 >ascii.txt
check 'in ASCII the picture has its arrows' grep -qF '|<-----|> [rbp-56]     1080  ! dangling' ascii.txt
also none 'and nothing else' "$(LC_ALL=C grep -E '[^ -~]|.{81}' ascii.txt)"

mkdir -p "$XDG_STATE_HOME/smview"
printf 'Varints\r\nno such lesson\nBit order' >"$XDG_STATE_HOME/smview/lessons-passed"
same 'passes are listed, also after an editor has had them' '[2,3]' \
    "$("$SMVIEW" learn --json | jq -c '[.lessons[] | select(.done).number]')"

"$SMVIEW" learn --svg 3 >three.svg
check 'slides are XML' xmllint --noout three.svg
same 'one for each step, and for each step of the answer' 5 "$(grep -c '<g id="slide-3-' three.svg)"
same 'the locale does not change them' "$(<three.svg)" "$(LC_ALL=C "$SMVIEW" learn --svg 3)"
"$SMVIEW" learn --svg -o slides && "$SMVIEW" learn --svg 2 -o slides
check 'a folder gets the slides of all lessons, and again' xmllint --noout slides/01-16.svg slides/15-01.svg
also none 'without the line of keys' "$(grep -l '>previous<' slides/*)"
"$SMVIEW" learn --svg 3 -o one.svg
same 'a name that ends in .svg gets the one picture' 5 "$(grep -c '<g id="slide-3-' one.svg)"
exits '-o needs --svg' 2 'only with --svg' learn -o slides

echo '{"arch": "x86_64", "stack_pointer_columns": false, "functions": [{"name": "<b>\u001b[2J", "frame_size": 16, "safepoints": [{"offset": 4, "line": 1}]}]}' |
    "$SMVIEW" build - -o named
printf 'smview lesson 1\n@title <i>\033[1m\n@file named\n@show collector\nText <u>\033[2J\n' >named.lesson
"$SMVIEW" learn --svg named.lesson >named.svg
check 'names stay text in slides' grep -qF '>&#60;b&#62;\x1b[2J</text>' named.svg
also check 'which are still XML' xmllint --noout named.svg
same 'and in a pipe' 3 "$("$SMVIEW" learn named.lesson | grep -cF '>\x1b[')"

"$SMVIEW" learn --svg named.lesson -o slides
check "the slides of one's own lesson go by its name" cmp <(grep -l '&#60;b' slides/*) <(echo slides/named-01.svg)
touch slides/named-02.svg
exits 'those left from a longer one are pointed out' 0 'named-02.svg is left from an earlier run' learn --svg named.lesson -o slides
echo '<svg>a drawing</svg>' >slides/named-01.svg
exits 'another picture is not replaced' 2 'it is no slide' learn --svg named.lesson -o slides

# lesson FILE LINE...: writes own.lesson.
lesson() {
    printf '%s\n' 'smview lesson 1' '@title Own' "@file $1" "${@:2}" >own.lesson
}
lesson mail-aarch64.elf '@at ArrayList.add' Text
exits 'a name that fits several functions is pointed out' 0 'line 4: @at ArrayList.add fits several' learn own.lesson
lesson shop-x86_64.elf A '@ask roots' ---- B '@ask line'
exits 'and so is a step that has not ended' 0 'line 8: this @ask replaces that of line 5' learn own.lesson
also none 'but nothing in the course' "$("$SMVIEW" learn 2>&1 >/dev/null)"

exits 'a binary is no lesson' 2 'it is a binary file, and no lesson' learn "$data/shop-x86_64.elf"
go_build large linux amd64
exits 'nor is one larger than a lesson may be' 2 'it is a binary file, and no lesson' learn large
iconv -t UTF-16 named.lesson >wide.lesson
exits 'a lesson in UTF-16 is told so' 2 'not UTF-16' learn wide.lesson
printf 'smview lesson 1\n@title Go\n@file large\n@at runtime.newproc\n@show safepoints\nWhich?\n@ask line\n' >go.lesson
exits 'a lesson finds a function in a large program' 0 \
    "The answer is $("$SMVIEW" dump --json -f runtime.newproc large | jq '.functions[0].safepoints[0].line')\\." learn go.lesson

# The decoder's words for a field have its number, which the raw bits are not.
"$SMVIEW" fields --json large runtime.schedule >fields.json
for kind in 'value pc_delta' 'signed value_delta'; do
    read -r path number < <(jq -r --arg name "${kind#* }" '[.fields[] | select(.width > 8 and (.path | endswith($name)))
        | select($name == "pc_delta" or (.text | test("zigzag -")))][0]
        | "\(.path) \(.text | capture("(holds for|zigzag) (?<n>-?[0-9]+)").n)"' fields.json)
    lesson large '@at runtime.schedule' Which? "@ask ${kind% *} $path"
    exits "Go's ${kind#* } has seven bits in a byte" 0 "The answer is ${number:-unknown}\\." learn own.lesson
done

size_of() {
    "$SMVIEW" fields --json "$data/pair-$1.elf" pair | jq '.fields[-1] | (.bit + .width) / 8'
}
formats=$SOURCE_DIR/data/lessons/14-formats.lesson
for format in Cangjie LLVM Go OCaml; do
    size=$(size_of ${format,,})
    same "the lesson has the size of $format's map, twice" 2 "$(grep -cE "$format:? ${size:-none}\\b" "$formats")"
done
same "and that of OCaml's lines and names" "$(grep -o 'of which [0-9]*' "$formats")" \
    "of which $(("$(size_of ocaml)" - "$("$SMVIEW" fields --json "$data/pair-ocaml.elf" pair | jq '[.fields[] | select(.path | test("^rows"))][-1] | (.bit + .width) / 8')"))"

# Other releases of the compilers lay frames out otherwise, but have as many roots in each row.
roots_in() {
    "$SMVIEW" dump --json -f pair "$1" | jq -c '[.functions[0].safepoints[].roots | length]'
}
if [[ $(uname -m) == x86_64 && $(go env GOVERSION) == go1.19* ]]; then
    "$SOURCE_DIR/data/pair/compile" .
    for format in llvm go ocaml; do
        base64 -d <pair-$format.b64 | gzip -d >fresh
        same "the $format sample is what its source compiles to" "$(roots_in fresh)" "$(roots_in "$data/pair-$format.elf")"
    done
else
    echo "ok $((tests_run += 1)) # SKIP the samples were compiled by Go 1.19 on x86-64"
fi
finish
