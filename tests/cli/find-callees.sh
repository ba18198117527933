#!/bin/bash
# The callees that `find` gives, and the callers that the library lists, for what real tools write.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/image/fixtures.sh
. "$SOURCE_DIR/tests/image/fixtures.sh"
callers=$BUILD_DIR/tests/cli/callers

# callees FILE TERM...
callees() {
    "$SMVIEW" find --json "$@" | jq -r '[.results[] | .callee // "?"] | join(" ")'
}

# Each call is a statepoint. `private.stub` is how Cangjie reaches its runtime; `hook` may change.
cat >calls.ll <<'END'
declare void @imported()
declare void @eager() nonlazybind
declare void @private()
@private.stub = internal global void ()* @private
@hook = hidden global void ()* @imported

define internal void @own() noinline gc "statepoint-example" {
  call void @imported()
  ret void
}
define void @entry(void ()* %given, i1 %which) gc "statepoint-example" {
  call void @own()
  call void @imported()
  call void @eager()
  %stub = load volatile void ()*, void ()** @private.stub
  call void %stub()
  %hook = load volatile void ()*, void ()** @hook
  call void %hook()
  call void %given()
  ret void
}
END
printf '%s\n' 'declare void @other()' 'define void @imported() gc "statepoint-example" {' \
    'call void @other()' 'call void @own()' 'ret void }' \
    'define internal void @own() gc "statepoint-example" {' 'call void @other()' 'ret void }' >library.ll
for triple in x86_64-linux-gnu aarch64-linux-gnu; do
    for name in calls library; do
        opt -passes=rewrite-statepoints-for-gc $name.ll |
            llc -mtriple $triple -relocation-model=pic -filetype=obj -o $name.o
        ld.lld -z notext -Bsymbolic --no-relax -shared $name.o -o $name.so
    done
    for file in calls.o calls.so; do
        same "$triple, $file" 'own imported eager private ? ?' "$(callees $file entry)"
    done
    llvm-strip calls.so -o stripped.so
    same "$triple: a variable without a name is no slot" '? ? ?' "$(callees stripped.so entry | cut -d ' ' -f 4-)"
    rm -f both.a && llvm-ar rc both.a calls.o library.o
    same "$triple: an archive" 'calls.o calls.o' \
        "$("$SMVIEW" find --json both.a calls:imported | jq -r '[.results[].member] | join(" ")')"
    aside same "$triple: callers in another member" 'own entry' \
        "$("$callers" both.a imported | cut -d ' ' -f 1 | xargs)"
    aside same "$triple: but not of its namesake" entry "$("$callers" both.a own | cut -d ' ' -f 1)"
    aside same "$triple: callers in another module" 'own entry' \
        "$("$callers" library.so imported calls.so | cut -d ' ' -f 1 | xargs)"
done

# Only the relocation tells another object's variable from the slot that a linker makes.
cat >outside.ll <<'END'
declare void @eager() nonlazybind
declare dllimport void @shared()
@hook = external hidden global void ()*

define void @entry() gc "statepoint-example" {
  call void @eager()
  call void @shared()
  %hook = load volatile void ()*, void ()** @hook
  call void %hook()
  ret void
}
END
for triple in {x86_64,aarch64}-{linux-gnu,windows-gnu} {x86_64,arm64}-apple-macos; do
    opt -passes=rewrite-statepoints-for-gc outside.ll |
        llc -mtriple "$triple" -relocation-model=pic -aarch64-enable-nonlazybind -filetype=obj -o outside.o
    same "$triple: a variable of another object is no callee" 'eager shared ?' \
        "$(callees outside.o entry)"
done

# The synthetic program has rows at 42, 81 and 124.
program x86_64-linux-gnu named | awk '/^\.org/ && !done++ {
    print ".org start + 33, 0x90; mov first@GOTPCREL(%rip), %rax; call *%rax; jz 2f"
    print ".org start + 72, 0x90; mov second@GOTPCREL(%rip), %rax; 2: call *%rax"
    print ".org start + 115, 0x90; mov third@GOTPCREL(%rip), %rcx; call *%rax" } 1' |
    llvm-mc -triple x86_64-linux-gnu -filetype obj -o loads.o
ld.lld -shared -Bsymbolic -o loads.so loads.o
same 'a load names the callee only if it is the one way to the call' 'first ? ?' "$(callees loads.so total)"

# agree NAME FILE: `listed` has a line "ADDRESS CALLEE" for the end of each direct call.
agree() {
    "$SMVIEW" find --json "$2" '' | jq -r 'def hex: ltrimstr("0x") | explode
            | reduce .[] as $c (0; . * 16 + $c - (if $c > 96 then 87 else 48 end));
        .results[] | "\((.address | hex) + .safepoint.offset) \(.callee // "?")"' >found
    # shellcheck disable=SC2016 # awk's dollars
    check "$1" awk 'NR == FNR { callee[$1] = $2; next }
        { rows++; named += $2 != "?"; wanted = $1 in callee ? callee[$1] : "?" }
        { sub(/\[.*/, "", $2); sub(/\[.*/, "", wanted) } # the runtime has no type arguments
        $2 != wanted && wanted != "runtime.text" { print $0 " is not " wanted; wrong++ }
        END { print rows " rows, " named " named"; exit wrong || named < 100 }' listed found
}

# list_calls FILE: by LLVM's disassembler.
list_calls() {
    llvm-objdump -d --no-show-raw-insn "$1" | awk '
        function number(text,  i, sum) {
            for (i = 1; i < length(text); i++) sum = sum * 16 + index("123456789abcdef", substr(text, i, 1))
            return sum
        }
        $1 ~ /^[0-9a-f]+:$/ && callee { printf "%d %s\n", number($1), callee; callee = "" }
        $2 == "callq" {
            callee = $3 ~ /^0x/ ? $4 : $3 == "*" loaded ? address_of : ""
            gsub(/^<|>$|\.abi0/, "", callee)
        }
        { loaded = $2 == "leaq" && $3 ~ /%rip/ ? $4 : ""; address_of = $NF }'
}

if command -v ocamlopt >/dev/null; then
    cp "$SOURCE_DIR/tests/formats/ocaml/cart.ml" .
    ocamlopt -g cart.ml -o cart
    same 'OCaml: a function, the collector and a closure' 'Stdlib.(^) caml_call_gc ?' \
        "$(callees cart Cart.label 'calls:/\^/') $(callees cart Cart.label calls:call_gc) $(
            callees cart Cart.guarded line:14)"
fi

# shellcheck source=tests/formats/go/programs.sh
if command -v go >/dev/null && . "$SOURCE_DIR/tests/formats/go/programs.sh"; then
    go_build amd64 linux amd64
    list_calls amd64 >listed
    agree "Go: every row's callee is the disassembler's" amd64
    aside same 'Go: callers' "$(grep -c ' main\.weigh$' listed)" "$("$callers" amd64 main.weigh | wc -l)"
    exits "Go: file: goes by the row's own file" 0 'after main.verify.*in scale.go' find amd64 ship file:scale.go
    exits 'and not by that of its function' 1 'no safepoint' find amd64 ship file:main.go calls:verify
fi

finish
