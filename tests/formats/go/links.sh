#!/bin/bash
# Go code that is not linked into a plain program, and the frames that the runtime knows by name.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/formats/go/programs.sh
. "$SOURCE_DIR/tests/formats/go/programs.sh"

# What `tare` records, in whichever package the linker puts it.
tare() {
    "$SMVIEW" dump --json "$1" | jq -c '.functions[] | select(.name | endswith(".tare")) |
        [.file, [.stack_objects[].size], [.safepoints[] | .line, (.roots | length)]]'
}

go_build app linux amd64
check 'the program has that function' grep -F '"main.go",[24,24],[35,' <(tare app)

# Without a build id, nothing but its symbols says that Go 1.19 made it.
(cd depot && CGO_ENABLED=1 go build -buildvcs=false -buildmode=plugin -ldflags='-s -w -buildid=' \
    -o ../plugin.so .)
same 'a plugin has the maps of the program' "$(tare app)" "$(tare plugin.so)"
exits 'and passes check' 0 ' 0 errors, 0 warnings in [0-9]{3,} functions' check plugin.so
llvm-objcopy-19 --strip-sections plugin.so bare.so
same 'also without section headers' "$(tare app)" "$(tare bare.so)"

# The linker is run by hand, as `go build` would ask for a C compiler for Windows.
(
    cd depot || exit
    export GOOS=windows GOARCH=amd64
    go list -buildvcs=false -trimpath -gcflags=runtime=-S -export -deps \
        -f '{{if .Export}}packagefile {{.ImportPath}}={{.Export}}{{end}}' . >imports 2>/dev/null
    go tool link -importcfg imports -buildmode=c-archive -extar=llvm-ar -extld=true \
        -o ../windows.a "$(sed -n 's|^packagefile example.org/depot=||p' imports)"
)
same 'so does an archive for Windows' "$(tare app)" "$(tare windows.a)"
exits 'which passes check too' 0 ' 0 errors, 0 warnings in [0-9]{3,} functions' check windows.a

cat >depot/stubs.go <<'END'
package main

import "reflect"

var made = reflect.MakeFunc(reflect.TypeOf(keep), nil)
var bound = reflect.ValueOf(reflect.TypeOf(0)).Method(0).Interface()
END
go_build amd64 linux amd64
go_build arm64 linux arm64 -buildmode=pie
for arch in amd64 arm64; do
    # The assembly names the object's offset, and it ends below the saved frame pointer.
    offset=$(sed -n 's/^#define LOCAL_REGARGS //p' "$(go env GOROOT)/src/reflect/asm_$arch.s")
    same "$arch: each of reflect's stubs has its saved registers as a stack object" \
        "$(printf '[[%s,8],"mapped at run time"]\n' "$offset" "$offset")" \
        "$("$SMVIEW" dump --json $arch | jq -c '.functions[] |
            select(.file == "asm_'$arch'.s" and (.name | startswith("reflect."))) | .frame_size as $size |
            [(.stack_objects[] | [.offset, $size - .offset - .size]), .safepoints[0].arguments]')"
done
finish
