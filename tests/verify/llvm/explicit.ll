; Statepoints as a front end writes them when it keeps its references in allocas. The optimiser
; would drop those from the lists, so this file does not go through it.
%ref = type ptr addrspace(1)

declare void @poll()
declare void @print(%ref)
declare void @next_item(%ref, ptr)
declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)

; The callee fills one of the allocas.
define %ref @last_item(%ref %iterator) gc "statepoint-example" {
entry:
  %source = alloca %ref
  %item = alloca %ref
  %last = alloca %ref
  store %ref %iterator, ptr %source
  store %ref null, ptr %item
  store %ref null, ptr %last
  br label %loop
loop:
  %from = load %ref, ptr %source
  call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 1, i32 0,
      ptr elementtype(void (%ref, ptr)) @next_item, i32 2, i32 0, %ref %from, ptr %item,
      i32 0, i32 0) ["gc-live"(ptr %source, ptr %item, ptr %last)]
  %got = load %ref, ptr %item
  %end = icmp eq %ref %got, null
  br i1 %end, label %done, label %keep
keep:
  store %ref %got, ptr %last
  call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 2, i32 0,
      ptr elementtype(void (%ref)) @print, i32 1, i32 0, %ref %got, i32 0, i32 0)
      ["gc-live"(ptr %source, ptr %item, ptr %last)]
  br label %loop
done:
  call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 3, i32 0,
      ptr elementtype(void ()) @poll, i32 0, i32 0, i32 0, i32 0) ["gc-live"(ptr %last)]
  %result = load %ref, ptr %last
  ret %ref %result
}
