#!/bin/bash
# smview lookup on what real tools print of real programs.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/cli/lookup/answers.sh
. "$SOURCE_DIR/tests/cli/lookup/answers.sh"
# shellcheck source=tests/formats/go/programs.sh
. "$SOURCE_DIR/tests/formats/go/programs.sh"

cp "$SOURCE_DIR"/tests/programs/* .
chmod u+w ./*.*

# verdicts FILE PATTERN: "verdict label" for each frame in a function whose label matches.
verdicts() {
    answers "$1" >/dev/null
    jq -r --arg wanted "$2" '.results[] | select(.demangled // "" | test($wanted)) |
        "\(.verdict) \(.demangled)"' out | paste -sd, -
}

# rows FILE PATTERN: the distinct safepoints among those, in order.
rows() {
    answers "$1" >/dev/null
    jq -r --arg wanted "$2" '.results[] | select(.safepoint and (.demangled | test($wanted))) |
        "\(.demangled)+\(.offset)"' out | uniq | paste -sd' ' -
}

debug() {
    gdb -nx -q -batch -iex 'set debuginfod enabled off' -iex 'set auto-load off' "$@" 2>&1
}

# Go
for name in fault holder recovered wharf; do go build -o $name $name.go; done
go build -buildmode=pie -o pie fault.go
for name in fault pie; do
    same "$name: a fault just after a call does not get that call's row" \
        'faulted main.get,faulted main.get,safepoint main.main' "$(./$name 2>&1 | verdicts $name ^main)"
done
same 'nor does it once the panic is recovered' 'faulted main.get' \
    "$(./recovered fault 2>&1 | verdicts recovered main.get)"
same 'nor after a call through a pointer' 'faulted main.through' \
    "$(./recovered indirect 2>&1 | verdicts recovered main.through)"
same 'nor in a trace of names and lines' 'faulted main.get' \
    "$(GOTRACEBACK=system ./fault 2>&1 | sed -nE '/^runtime.sigpanic/,/^runtime.main/ { s/\(.*\)$//; s/ \+0x.*//; p }' |
        verdicts fault main.get)"
same 'but a call of panic does' 'safepoint main.refuse' \
    "$(./recovered call 2>&1 | verdicts recovered main.refuse)"

GOTRACEBACK=all ./holder panic 2>panic.log >/dev/null
same "a goroutine's creator is no frame" 'safepoint main.main,not-live main.main' \
    "$(verdicts holder '^main.main$' <panic.log)"
same 'frames have their goroutines, and none is left unread' '[2,0]' \
    "$(of '[([.results[].thread] | unique | length), .unread]')"
is_quiet
exits 'which head them in text' 1 '^== goroutine 1 \[running\]:' lookup holder <panic.log
outer=$(rows holder 'mid|Get' <panic.log)
check 'three frames hold the closure and its inlined calls' grep -Eq '^(main\.[^ ]+ ?){3}$' <<<"$outer"
same "another thread's output between all lines makes no difference" "$(verdicts holder . <panic.log)" \
    "$(sed 'a 12:00:01 still serving' panic.log | verdicts holder .)"
same 'nor between a fault and its frame' 'faulted main.get,faulted main.get,safepoint main.main' \
    "$(GOTRACEBACK=system ./fault 2>&1 | sed 'a 12:00:01 still serving' | verdicts fault ^main)"
same 'a place without its name finds the row of its line and offset' "${outer##* }" \
    "$(grep -A1 '^main.mid(' panic.log | tail -n 1 | rows holder .)"
same 'and never the rows beside another offset' 'outside, exit 1' \
    "$(grep -A1 '^main.mid(' panic.log | sed -n '$s/+0x.*/+0x1/p' | answers holder)"

./holder badptr >bad.log 2>&1
answers holder <bad.log >/dev/null
same 'the root at the address that the runtime names is blamed' \
    "$(sed -n 's/.*bad pointer in frame main.leaf at \(0x[0-9a-f]*\): \(0x[0-9a-f]*\).*/["\1","\2"]/p' bad.log)" \
    "$(of '.results[].safepoint.roots[]? | select(.blamed) | [.address, .value]')"

mkdir other && sed 's/^func inl/\n&/' holder.go >other/holder.go && go build -o other/holder other/holder.go
same 'a log of another build' 'mismatch main.mid.func1,mismatch main.mid' \
    "$(verdicts other/holder '^main.mid' <panic.log)"

debug -ex 'run nil' -ex bt ./holder >gdb.log
same 'gdb has a frame for each inlined call, and they share a row' "$outer" "$(rows holder 'mid|Get' <gdb.log)"
same 'and its first frame has faulted' 'faulted main.leaf,faulted main.leaf' "$(verdicts holder leaf <gdb.log)"
is_quiet
printf '%s\n' 'break main.leaf' continue stack 'goroutines -t' >delve.in
HOME=$PWD XDG_CONFIG_HOME=$PWD dlv exec --check-go-version=false --allow-non-terminal-interactive \
    --init delve.in ./holder -- none </dev/null >delve.log 2>/dev/null
same 'so has Delve' "$outer $outer" "$(rows holder 'mid|Get' <delve.log)"
same "which gives a parked goroutine its PC's own line" '[]' "$(of '[.results[].reason // empty]')"
./holder prof >/dev/null
same 'and pprof, whose PCs are one less' "$outer" "$(rows holder 'mid|Get' <gor1)"
same 'also from the mark of an inlined call on' "$outer" "$(sed '/main\.mid\.func1\.1/d' gor1 | rows holder 'mid|Get')"
CGO_ENABLED=1 go build -race -o racing holder.go
./racing race >race.log 2>&1
same 'every frame of a race report has one row' '[["not-live",1],["safepoint",1]]' \
    "$(answers racing <race.log >/dev/null && of '[.results[] | [.verdict, .candidates]] | unique')"

./wharf stack >stack.log
callers=$(rows wharf 'func1|each' <stack.log)
check 'a stack has its callers' grep -Eq '^main.main.func1\+[0-9]+ main.each\+[0-9]+$' <<<"$callers"
for shape in json pprof delve gin hexdump; do
    same "the same rows from $shape" "$callers" "$(./wharf $shape | rows wharf 'func1|each')"
done
same 'and from a record for each line' "$callers" \
    "$(jq -Rc '{log: (. + "\n"), stream: "stderr"}' stack.log | rows wharf 'func1|each')"
same 'and after grep' "$callers" "$(grep -Hn '' stack.log | rows wharf 'func1|each')"
same "and from syslog's one line" "$callers" "$(sed -z 's/\n/#012/g; s/\t/#011/g' stack.log | rows wharf 'func1|each')"
same 'but a trace that has lost its line breaks is counted as not understood' 1 \
    "$(paste -sd' ' stack.log | answers wharf >/dev/null && of .unread)"
./wharf zap >zap.log
answers wharf <zap.log >/dev/null
same 'a name and a line find only the rows of both' \
    "$(paste -d' ' - - <zap.log | sed 's/ .*:/ /' | sort)" \
    "$(jq -r '.results[] | "\(.demangled) \(.safepoint.line)"' out | sort -u)"
for name in pprof.writeGoroutine debug.Stack pprof.Profile.WriteTo runtime.mcall.abi0; do
    exits "$name is found" 0 'every row of the function' lookup wharf "$name"
done
line=$(grep -n '^func inl' holder.go | cut -d: -f1)
check "a line whose call was inlined finds that call's row" \
    grep -Fx -- "${outer%% *}" < <(rows holder . <<<"holder.go:$line" | tr ' ' '\n' | grep .)

# OCaml
ocamlopt -g holder.ml -o holder-ml
OCAMLRUNPARAM=b ./holder-ml 2>ocaml.log
same 'columns single out a call' '[["safepoint",1]]' \
    "$(answers holder-ml <ocaml.log >/dev/null && of '[.results[] | [.verdict, .candidates]] | unique')"
same 'the third of its line' "$("$SMVIEW" dump --json -f Holder.twice holder-ml | jq '.functions[0].safepoints[2].offset')" \
    "$(of '.results[] | select(.demangled == "Holder.twice") | .offset')"
same 'other columns are of another build' 'mismatch Holder.twice' \
    "$(sed -n '/twice/s/characters [0-9]*/characters 1/p' ocaml.log | verdicts holder-ml .)"
same 'the call around an inlined one finds its row' "$(rows holder-ml leaf <ocaml.log)" \
    "$(grep Holder.leaf ocaml.log | rows holder-ml .)"
debug -ex 'break caml_raise_exn' -ex run -ex bt ./holder-ml >gdb.log
same "gdb's frames have the same rows" "$(rows holder-ml ^Holder <ocaml.log)" "$(rows holder-ml ^Holder <gdb.log)"
same "C's main is not Holder.main" 'outside, exit 1' \
    "$(answers holder-ml <<<"frame #18: 0x000055555558f6ec holder-ml\`main + 12")"

# LLVM
opt-19 -passes=rewrite-statepoints-for-gc holder.ll | llc-19 -relocation-model=pic -filetype=obj -o maps.o
gcc -g holder-runtime.c maps.o -o plain 2>/dev/null
gcc -g -fsanitize=address holder-runtime.c maps.o -o sanitized 2>/dev/null
five=$(./plain backtrace | rows plain .)
check "glibc's backtrace has five frames with maps" \
    grep -Eq '^leaf\+[0-9]+ many\+[0-9]+ dyn\+[0-9]+ aligned\+[0-9]+ entry\+[0-9]+$' <<<"$five"
for symbols in 0 1; do
    same "so has ASan, with symbolize=$symbols" "$five" \
        "$(ASAN_OPTIONS=symbolize=$symbols ./sanitized overflow 2>&1 | sed '/^$/q' | rows sanitized .)"
done
same 'and gdb' "$five" "$(debug -ex 'run segv' -ex bt -ex 'gcore core' ./plain | rows plain .)"
for options in '' '-v -b'; do
    # shellcheck disable=SC2086 # several options
    same "and eu-stack $options" "$five" \
        "$(DEBUGINFOD_URLS='' eu-stack $options --core core -e plain 2>/dev/null | tee eu.log | rows plain .)"
done
cp plain renamed
same 'a build id finds a renamed file' "$five" "$(rows renamed . <eu.log)"
mkdir rebuilt && gcc -g -Wl,--build-id=0x0123456789abcdef holder-runtime.c maps.o -o rebuilt/plain 2>/dev/null
same 'and another build id is a mismatch' 'mismatch leaf' "$(verdicts rebuilt/plain leaf <eu.log)"

finish
