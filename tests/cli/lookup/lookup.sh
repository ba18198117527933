#!/bin/bash
# smview lookup, on synthetic files. foo is at 0x4a100 with a row at +0x5c, on line 12 of main.cj.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"

# build NAME ARCH REGISTER
build() {
    sed "s/x86_64/$2/; s/rbx/$3/" "$SOURCE_DIR/tests/cli/lookup/lookup.json" >"$1.json"
    "$SMVIEW" build "$1.json" -o "$1" >/dev/null
}
build app x86_64 rbx
build libapp.so aarch64 x19
build thumb.so arm r4
file=app

# One "verdict function+offset" for each result, then the exit status.
results() {
    "$SMVIEW" lookup --json "$file" "$@" >out 2>err
    local status=$?
    sed -nE 's/.*"verdict": "([a-z-]+)".*/\1/p
             s/^  "function": "(_CN7default.([a-z]+)Hv|([^"]*))".*"offset": ([a-z0-9]+).*/\2\3+\4/p' out |
        tr '\n' ' '
    echo "exit $status"
}

# gives EXPECTED ARGUMENT...
gives() {
    local query=${*:2}
    same "$file: ${query//[#$'\n']/ }" "$1" "$(results "${@:2}")"
}

finds() {
    gives 'safepoint foo+92 exit 0' "$@"
}

says() {
    check "it says: $1" grep -Fq -- "$1" out err
}

is_quiet() {
    check 'no warning' test -s out -a ! -s err
}

# Typed forms
for query in foo+0x5c 'foo + 92' 0x4a15c 4A15C 0X4A15C main.cj:12 /src/main.cj:12 src/main.cj:12:7 \
    ./main.cj:12 _CN7default3fooHv+92 default.foo+92 default::foo+0x5c 'default.foo()+92' FOO+92 \
    '"foo+92"' '<foo+92>:' '0x4a15c,' \
    '#0+92' 0x4a100+92 app+0x4a15c $'foo\xc2\xa0+\t92' 'main.cj：12' '[12:00:01] foo+92'; do
    finds "$query"
done
finds 303452 && says 'decimal address'
finds /elsewhere/main.cj:12 && says 'recorded in another directory'
finds --base 0x555555554000 0x55555559e15c && says 'load base 0x555555554000 (given)'
finds --base 0x555555554000 0x4a15c
gives 'safepoint foo+42 safepoint foo+92 safepoint foo+128 exit 0' foo
gives 'safepoint tail+20 safepoint tail+40 exit 0' main.cj:20
for query in 'shop.Bag<T0>.map<T1>(T0)' Bag.map 'shop::Bag<Int64>::map'; do
    gives 'safepoint _CN4shop3BagIG_E3mapIG0_HG_+12 exit 0' "$query+12"
done
gives 'safepoint _CO&plHll+12 exit 0' 'Int64.+(Int64) [wrapping] + 12'
gives 'safepoint _CO&plHll+12 exit 0' 'Int64.+'
gives 'safepoint face+12 exit 0' face
gives 'safepoint twin+16 exit 0' 'C:\work\b\util.cj:3' && says '"address": "0x4a600"'
gives 'safepoint twin+16 exit 0' a/util.cj:3 && says '"address": "0x4a500"'

# A typed load base
exits 'a base alone is no query' 2 'a load base but no query' lookup "$BUILD_DIR/data/shop-x86_64.elf" base=0x1000
for query in '0x55555559e15c base=0x555555554000' '0x55555559e15c base 555555554000' \
    'base = 0x555555554000 0x55555559e15c' '0x55555559e15c --base 0x555555554000' \
    '0x55555559e15c ｂａｓｅ＝0x555555554000' $'base=0x555555554000\n0x55555559e15c\n'; do
    finds "$query" && says 'load base 0x555555554000 (given)'
done
finds 0x7f000004a15c base=0x7f0000000000
finds --base 0x1000 '0x7f000004a15c base=0x7f0000000000'
gives 'outside exit 1' $'heap base=0x7f0000000000\n0x7f000004a15c'
exits 'a base that is no number' 2 'a load base is an address in hex' lookup app base=here
exits 'two bases' 2 'two load bases, 0x1000 and 0x2000' lookup app base=0x1000 0x4b15c base=0x2000

# Near names
for query in tial defualt.tail other.tail tail.default 'default tail' tial+20 'tial 20' tial:20 \
    _CN7default4tailH; do
    exits "$query is near tail" 1 "'; did you mean default.tail\?\$" lookup app "$query"
done
exits 'halves that were swapped' 1 'did you mean sizeless\?' lookup app lessSize
exits 'wrong parameters' 1 'did you mean default.foo\(\)\?' lookup app 'foo(Int64)'
exits 'dump offers them too' 1 'did you mean shop.Bag.map\?' dump -f Bag.mpa app
exits 'nothing is near' 1 "called 'nothing'\$" lookup app nothing
exits 'a frame is not mistyped' 1 "called 'tial'\$" lookup app '#1 0x7f000004a214 in tial ()'
exits 'the other radix is pointed out' 1 'in hex, \+0x80 is a safepoint' lookup app foo+80

# Every reading is listed
gives 'safepoint twin+16 safepoint twin+16 exit 0' twin+16
gives 'between twin+48 exit 1' twin+48
gives 'safepoint foo+92 between long+348 exit 0' --base 0x6000 0x5015c
gives 'safepoint long+32 safepoint long+4128 exit 0' '#1 0x5555555a4020 in long ()'
gives 'safepoint long+4128 exit 0' '#1 0x5555555a5020 in long () at x.cj:2'

# Verdicts and boundaries
gives 'between foo+91 exit 1' foo+0x5b && says '"before": {"offset": 42' && says '"after": {"offset": 92'
gives 'between foo+0 exit 1' 0x4a100
gives 'between foo+null exit 1' main.cj:13
gives 'no-safepoints leaf+4 exit 1' leaf+4
gives 'no-safepoints leaf+null exit 1' leaf
gives 'no-map bare+4 exit 1' 0x4a304
gives 'safepoint tail+64 exit 0' 0x4a240
gives 'no-safepoints leaf+1 exit 1' 0x4a241
gives 'between sizeless+255 exit 1' 0x4a4ff
gives 'between twin+0 exit 1' 0x4a500
gives 'safepoint sizeless+8 exit 0' sizeless+8 && says '"ignored": true'
for query in 0x4a1a0 0x10 0xffffffffffffffff foo+0x1000 nothing 'not a name' nothing+4 other.cj:12 \
    lib/main.cj:12 main.cj:99 0x7f000004a15c '#99'; do
    gives 'outside exit 1' "$query"
done
gives 'safepoint foo+92 outside exit 1' foo+92 'not a name'
exits 'text shows the row' 0 '\+0x5c +line 12 +roots rbx' lookup app foo+92
exits 'text names the neighbours' 1 '\+0x50 is not a safepoint: it lies between \+0x2a and \+0x5c' \
    lookup app foo+0x50
exits 'text tells of an ignored row' 0 'runtime treats it as absent' lookup app sizeless+8
exits 'an offset alone needs a function' 2 'needs a function' lookup app +0x5c
finds foo+5c
exits 'dump takes a function number' 0 '^bare' dump -f '#3' app
unhex 8c0433323332a3042a0000004900005100000091c1007c0000004018\
00c30d0800008280c1c10e768123c43e800000 >map
exits 'an offset is in the bare map' 0 'line 14' \
    lookup --raw --target x86_64-linux --stack-pointers=yes map +0x51
for query in 0x51 81 :14; do
    exits "so is $query" 0 '\+0x51 +line 14' \
        lookup --raw --target x86_64-linux --stack-pointers=yes map "$query"
done
head -c 20 map >short
exits 'a damaged map' 2 'short: .*bit' \
    lookup --raw --target x86_64-linux --stack-pointers=yes short +0x51

# Frames, as tools print them
finds '#1  0x000055555559e15c in foo () at main.cj:12' && says 'load base 0x555555554000 (inferred)'
finds '=> 0x55555559e15c <foo+92>:  mov (%rsp),%rax' && says 'decimal offset'
finds 'frame #1: 0x000055555559e15c app`foo + 92 at main.cj:12' && is_quiet
finds '55555559e15c foo+0x5c (/opt/app)' && says 'hex offset'
finds '4915c foo+0x5c (/opt/app)'
finds './app(foo+0x5c) [0x55555559e15c]' && says 'load base 0x555555554000 (inferred)'
finds './app(+0x4a15c)[0x55555559e15c]' && is_quiet
finds './app() [0x4a15c]'
finds '/opt/app[0x4a15c]'
gives 'outside safepoint foo+92 exit 1' $'/lib/libc.so.6(+0x4a15c)[0x7f000004a15c]\n./app(foo+0x5c)[0x55555559e15c]'
finds 'app!foo+0x5c' && is_quiet
gives 'outside exit 1' 'app!nothing+0x5c' && says "no function is called 'nothing'"
cp app app.exe
file=app.exe finds '01 00007ff6`1234abcd  app!foo+0x5c [C:\src\main.cj @ 12]' && is_quiet
finds 'at default::foo(/src/main.cj:12)'
finds 'at default.foo(/src/main.cj:12)'
finds 'at default.foo()(/src/main.cj:12)'
finds 'at /src/main.cj:12'
finds '#0  foo (a=1) at main.cj:12'
finds '4242 E   #1  0x55555559e15c in _CN7default3fooHv at /src/main.cj:12'
gives 'mismatch foo+92 exit 1' '#1  0x55555559e15c in foo () at main.cj:20'
finds '4242 F wrong reg info, start ip: 0x55555559e100 frame pc: 0x55555559e15c'
gives 'between foo+93 exit 1' 'start ip: 0x55555559e100 frame pc: 0x55555559e15d'
gives 'between foo+93 exit 1' '#0  0x55555559e15d in foo ()'
signal='… from managed frame. signal pc: 0x55555559e15c, addr: 0x8'
faulted='faulted foo+92 exit 1'
gives "$faulted" --base 555555554000 "$signal"
gives "$faulted" '555555554000-55555555a000 r--p 00000000 08:01 77 /opt/app' "$signal" && says 'from the mappings'
gives "$faulted" "$signal" '0x555555554000 0x55555555a000 0x6000 0x0 r--p /opt/app'
finds '#01 pc 000000000004a15b /data/app(foo+91)' && says '1 added back'
finds $'default.foo(0xc000012345)\n\t/src/main.cj:12 +0x5c fp=0xc00004e780 sp=0xc00004e750 pc=0x44a15c'
says '"frame_pointer": "0xc00004e780", "stack_pointer": "0xc00004e750"'
finds '55555559e15c foo+0x5c (/opt/renamed)' && says 'module is /opt/renamed, not app'
gives 'outside exit 1' --base 0x7f0000000000 '#1 0x55555559e15c in foo ()'
says 'a frame suggests 0x555555554000'

file=libapp.so
finds '#01 pc 000000000004a158 /data/libapp.so(foo+88)(0123abcd)' && says '4 added back'
says 'build id is 0123abcd'
finds '#01 pc 000000000004a158  /data/libapp.so (foo+88) (BuildId: 0123abcd)'
finds '#01 pc 000000000004a158  /data/libapp.so' && is_quiet
gives 'faulted foo+88 exit 1' '#00 pc 000000000004a158 /data/libapp.so(foo+88)'
gives 'mismatch tail+8 exit 1' '#01 pc 000000000004a204 /data/libapp.so(foo+88)'
says 'same build'
finds --base 0x7f00000000 0x002ab57f0004a15c && says 'pointer-authentication'
finds '#1 0x002a55555559e15c in foo ()' && says 'load base 0x555555554000'

file=thumb.so
finds 0x4a15d && says 'Thumb bit'
finds '#1 0xb6f4a15d in foo ()' && says 'load base 0xb6f00000'
finds '#01 pc 0004a15a /data/thumb.so (foo+90)' && says '2 added back'
finds '#01 pc 0004a159 /data/thumb.so (foo+88)' && says '4 added back'
gives 'between foo+82 between foo+84 exit 1' '#01 pc 0004a150 /data/thumb.so'

# Whole traces
file=app
cat >trace <<'END'
Thread 1 "app" received signal SIGSEGV, Segmentation fault.
started at 12:00:01 on 10.0.0.1:8080, request #12 200 OK
#0  0x000055555559e12a in ?? ()
#1  0x000055555559e15c in foo () at main.cj:12

#2  0x000055555559e214 in ?? ()
#3  0x00007ffff7c29d90 in __libc_start_main (argc=1) from /lib/libc.so.6
(gdb) quit
END
frames='faulted foo+42 safepoint foo+92 safepoint tail+20 outside exit 1'
reads() {
    same "a trace $1" "$frames" "$(results)"
}
reads 'keeps its base' <trace && is_quiet
reads 'with CRLF and a BOM' < <(printf '\xef\xbb\xbf' && sed 's/$/\r/' trace)
reads 'with log prefixes' < <(sed 's/^/2025-01-02 03:04:05.678 4242 E [gc] log.cpp:42] /' trace)
reads 'in colour' < <(sed -E $'s/0x[0-9a-f]+|foo/\033[1;34m&\033[m/g; s/ +/\t/g' trace)
reads 'with mappings' < <(
    sed 's/foo/??/' trace
    echo '555555594000-5555555b0000 r-xp 0003f000 08:01 77   /opt/app'
    echo '555555554000-555555594000 r--p 00000000 08:01 77   /opt/app (deleted)'
    echo '7ffff7c00000-7ffff7d00000 r-xp 00000000 08:01 78   /lib/libc.so.6'
    echo '7ffffffde000-7ffffffff000 rw-p 00000000 00:00 0    [stack]'
)
same 'two processes' 'safepoint foo+92 safepoint foo+92 safepoint tail+20 exit 0' \
    "$(printf '#1 0x%s in %s ()\n' 55555559e15c foo 7f000004a15c foo 7f000004a214 '??' | results)"
same 'the same name in another module' 'safepoint foo+92 outside exit 1' \
    "$(printf '55555559e15c foo+0x5c (%s)\n' /opt/app /lib/libc.so.6 | results)"
same 'a renamed file among modules' 'outside safepoint foo+92 exit 1' \
    "$(printf '55555559e15c %s+0x5c (%s)\n' read /lib/libc.so.6 foo /opt/old | results)"
same 'a list of queries' 'safepoint foo+92 outside safepoint foo+42 exit 1' \
    "$(printf '%s\n' foo+92 'some words' misspelt 4a12a | results)"

exits 'no input' 2 'query is empty' lookup app </dev/null
exits 'only prose' 2 'no line of the text' lookup app <<<$'some words\nmore words'
exits 'UTF-16' 2 'UTF-16' lookup app < <(iconv -t UTF-16 trace)
exits 'controls are escaped' 1 'a\\x07b' lookup app $'a\ab'

finish
