#!/bin/bash
# Generated Go programs that are sound, and far larger in one respect than most.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/formats/go/programs.sh
. "$SOURCE_DIR/tests/formats/go/programs.sh"

{
    echo 'package main
type entry struct{ a, b, c, d, e string; more map[string]string }
type key struct{ region string; variant int }
var table = map[string]map[key]entry{'
    for i in {1..2000}; do echo "\"s$i\": {key{region: \"r$i\"}: {a: \"a\"}},"; done
    echo '}
var wide any = struct{'
    for i in {1..500}; do echo "Field$i string \`json:\"field_number_$i\"\`; Last$i int8"; done
    echo '}{}
//go:noinline
func array(i int) *crate { var all [70000]*crate; all[i] = kept; keep(nil); return all[2*i] }
func init() { println(len(table), wide == nil, array(0)) }'
} >depot/large.go
(cd depot && go build -buildvcs=false -o ../large .)

exits 'check finds nothing' 0 ' 0 errors, 0 warnings' check large
"$SMVIEW" dump --json large >large.json
also check 'the dump is of a size with the file' test "$(wc -c <large.json)" -lt $((10 * $(wc -c <large)))
holds 'a map literal has thousands of stack objects' \
    'any(.functions[]; (.stack_objects | length) >= 2000)' large.json
holds 'a name that spells out a type keeps its two ends' \
    'any(.functions[].name; test("eq.struct { Field1 string.*….*Last500 int8 }$"))' large.json
# Later releases move so large an array to the heap.
if [[ $(go env GOVERSION) == go1.1[89]* ]]; then
    holds 'an array on the stack has a root for each element' \
        'any(.functions[].safepoints[]; (.roots | length) == 70000)' large.json
fi
finish
