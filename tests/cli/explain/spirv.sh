# shellcheck shell=bash
# smview explain spirv, against spirv-dis on shaders that glslang compiles.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/cli/explain/fields.sh
. "$SOURCE_DIR/tests/cli/explain/fields.sh"

if ! grep -q 'define HAVE_SPIRV_TOOLS' "$BUILD_DIR/config.h"; then
    exits 'without SPIRV-Tools, the command says so' 2 'built without SPIRV-Tools' explain spirv /dev/null
    finish
    exit
fi

# The disassembly, put together again from the leaves alone.
# shellcheck disable=SC2016 # jq expands it
reassembled='reduce (.fields[] | select(.path | test("^header|word_count$") | not)) as $f ([];
    ($f.text | capture("→ (?<t>\"(\\\\.|[^\"\\\\])*\"|[^ ,]*[^ ,.])"; "s").t) as $t |
    if $f.path | endswith("opcode") then . + [$t]
    elif $f.path | endswith("result_id") then .[-1] = $t + " = " + .[-1]
    else .[-1] += " " + $t end) | .[]'

for shader in light.frag sum.comp; do
    glslangValidator -V "$SOURCE_DIR/tests/cli/explain/$shader" -o module.spv >/dev/null
    same "$shader: every operand is as spirv-dis has it" \
        "$(spirv-dis --raw-id --no-header --no-indent module.spv)" \
        "$("$SMVIEW" explain spirv --json module.spv | jq -r "$reassembled")"
    glslangValidator -g -V "$SOURCE_DIR/tests/cli/explain/$shader" -o module.spv >/dev/null
    same "$shader: instructions start where spirv-dis says" \
        "$(spirv-dis --offsets module.spv | grep -oE '; 0x[0-9a-f]{8}$' | cut -c3- | xargs printf '%d\n')" \
        "$(explained '.fields[] | select(.path | endswith("opcode")) | .bit / 8' spirv module.spv)"
    same "$shader: the leaves cover the module" "$((8 * $(wc -c <module.spv)))" "$(explained "$covered" spirv module.spv)"
    same "$shader: each OpLine is inside what it precedes" \
        "$(spirv-dis module.spv | awk '$1 != "OpLine" { n += line } { line = $1 == "OpLine" } END { print n }')" \
        "$(explained '[.fields[] | select(.path | endswith("/line/opcode"))] | length' spirv module.spv)"
    objcopy -I binary -O binary --reverse-bytes=4 module.spv big.spv
    same "$shader: big-endian words mean the same" \
        "$(explained '["big", .fields[1:]]' spirv module.spv)" "$(explained '[.byte_order, .fields[1:]]' spirv - <big.spv)"
done
same 'a literal spans words' '["0xfedcba9876543211"]' \
    "$(explained '[.fields[] | select(.text | test("^number: words")) | .value]' spirv module.spv)"

glslangValidator -g -V "$SOURCE_DIR/tests/cli/explain/light.frag" -o module.spv >/dev/null
same 'the module divides into functions' '["declarations","functions/0","functions/1","header"]' \
    "$(explained '.fields | map(.path | capture("^(?<p>functions/[0-9]+|[a-z]+)").p) | unique' spirv module.spv)"
exits 'the text names them' 0 'function +%[0-9]+ fade' explain spirv module.spv
same '-f picks one' '["functions/0"]' \
    "$(explained '.fields | map(.path[:11]) | unique' spirv -f main module.spv)"
exits 'and gives source lines' 0 'line +.*light.frag:10:' explain spirv module.spv

head -c 40 module.spv >cut.spv
exits 'a cut instruction is named' 2 'cut.spv: the instruction at word 9' explain spirv cut.spv
same 'what precedes it is shown' 288 "$(explained "$covered" spirv cut.spv 2>/dev/null)"
head -c 22 module.spv >cut.spv
exits 'a cut word is named' 2 'word 5 is cut short' explain spirv cut.spv
head -c 12 module.spv >cut.spv
exits 'a cut header is named' 2 'header of 5 words' explain spirv cut.spv
exits 'source is no module' 2 'not a SPIR-V binary' explain spirv "$SOURCE_DIR/tests/cli/explain/sum.comp"
poke module.spv 20 ffff
exits 'an unknown opcode is named' 2 'word 5: Invalid opcode: 65535' explain spirv module.spv

finish
