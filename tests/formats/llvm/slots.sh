#!/bin/bash
# Long vectors, undef, and slots under pushed arguments, in LLVM's own output.
# shellcheck source=tests/lib/tap.sh
. "$SOURCE_DIR/tests/lib/tap.sh"
# shellcheck source=tests/formats/llvm/fixtures.sh
. "$SOURCE_DIR/tests/formats/llvm/fixtures.sh"

for triple in {x86_64,aarch64}-linux-gnu; do
    for lanes in 3 65 300; do
        sed "s/65/$lanes/g" "$SOURCE_DIR/tests/programs/wide-vector.ll" | managed wide.o
        same "$triple: $lanes references are $lanes slots in a row" "[$lanes,$((lanes * 8 - 8))]" \
            "$(query '.functions[0].safepoints[0].roots | [length, .[-1].offset - .[0].offset]' wide.o)"
    done
done

triple=x86_64-linux-gnu
cat >undef.ll <<'END'
declare void @g()
declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)
declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32, i32)
define ptr addrspace(1) @f(ptr addrspace(1) %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 1, i32 0,
    ptr elementtype(void ()) @g, i32 0, i32 0, i32 0, i32 0)
    ["deopt"(i64 4278124286), "gc-live"(ptr addrspace(1) undef, ptr addrspace(1) %p)]
  %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 1)
  ret ptr addrspace(1) %q
}
END
llc-19 -mtriple $triple -filetype=obj undef.ll -o undef.o
exits "undef has its name, and a deopt number stays one" 0 \
    'roots undef; derived \[rsp\+0\] ← undef; deopt #4278124286' dump undef.o
same "JSON marks it" '[true,true,null]' \
    "$(query '.functions[0].safepoints[0] | [.roots[0].undef, .derived[0].base.undef, .deopt[0].undef]' undef.o)"

# pushing BEFORE AFTER [CONVENTION]: one reference, live at calls with 0, 4, 1 and 0 pushed arguments.
pushing() {
    local six='i64 1, i64 2, i64 3, i64 4, i64 5, i64 6'
    cat <<END
declare void @g()
declare ${3-} void @ten(i64, i64, i64, i64, i64, i64, i64, i64, i64, i64)
declare ${3-} void @seven(i64, i64, i64, i64, i64, i64, i64)
declare void @use(ptr) "gc-leaf-function"
define ptr addrspace(1) @f(ptr addrspace(1) %p, i32 %n) gc "statepoint-example" {
  $1
  call void @g()
  call ${3-} void @ten($six, i64 7, i64 8, i64 9, i64 10)
  $2
  call ${3-} void @seven($six, i64 7)
  call void @g()
  ret ptr addrspace(1) %p
}
END
}

# one_slot TITLE FILE: each root is, or is also called, the first row's slot, and some are pushed.
one_slot() {
    local roots
    roots=$(rows "$2" | sed -E 's/.*roots ([^;]*);.*/\1/')
    same "$1" "$(head -n 1 <<<"$roots") pushed" \
        "$(grep -o '[^=]*$' <<<"$roots" | sort -u | xargs) $(grep -q = <<<"$roots" && echo pushed)"
}

pushing '' '' | managed plain.o
same "a slot under pushed arguments has both names" '[rsp+0] [rsp+32]=[rsp+0] [rsp+16]=[rsp+0] [rsp+0]' \
    "$(rows plain.o | sed -E 's/.*roots ([^;]*);.*/\1/' | xargs)"
same "JSON has the offsets as recorded" '[0,32,16,0]' "$(query '[.functions[0].safepoints[].roots[].offset]' plain.o)"
ld.lld -shared -z notext plain.o -o plain.so
one_slot "linked" plain.so
pushing '' '' | sed 's/gc "statepoint/minsize &/' | managed small.o
one_slot "with pops after the call" small.o
pushing '%c = icmp eq i32 %n, 0 br i1 %c, label %early, label %on early: ret ptr addrspace(1) null on:' \
    'switch i32 %n, label %z [i32 1, label %a i32 2, label %b i32 3, label %c3 i32 4, label %d]
  a: call void @g() ret ptr addrspace(1) %p  b: ret ptr addrspace(1) null
  c3: call void @use(ptr null) br label %z  d: ret ptr addrspace(1) %p  z:' | managed branches.o
one_slot "after early returns and a jump table" branches.o
pushing '%a = alloca i8, align 64 call void @use(ptr %a)' '' | managed aligned.o
one_slot "in a realigned frame" aligned.o
for array in '[100000 x i8]' '[9000 x i8]' '[100000 x i8], align 8192'; do
    pushing "%a = alloca $array call void @use(ptr %a)" '' |
        sed 's/gc "statepoint/"probe-stack"="inline-asm" &/' | managed probed.o
    one_slot "after inline stack probes for $array" probed.o
done
pushing '' '' | triple=x86_64-apple-macos managed apple.o -frame-pointer=all
check "slots that count from rbp do not move" test "$(rows apple.o | grep -c 'roots \[rbp-[0-9]*\];')" = 4

finish
