; Plain stackmaps and patchpoints, as a JIT uses them.
declare void @llvm.experimental.stackmap(i64, i32, ...)
declare i64 @llvm.experimental.patchpoint.i64(i64, i32, i8*, i32, ...)

; All five kinds of location, and two records at one PC.
define i64 @kinds(i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i64 %f, i64 %g, i64 %h, i64 %stacked, double %real) {
  %local = alloca i64
  store i64 %a, i64* %local
  call void (i64, i32, ...) @llvm.experimental.stackmap(i64 1, i32 0, i64 %a, i64* %local, i64 %stacked, i64 -1, i64 -4294967296, double %real)
  call void (i64, i32, ...) @llvm.experimental.stackmap(i64 2, i32 0)
  ret i64 %b
}

define i64 @patched(i64 %a, i64 %b) {
  %result = call anyregcc i64 (i64, i32, i8*, i32, ...) @llvm.experimental.patchpoint.i64(i64 -1, i32 16, i8* null,
      i32 1, i64 %a)
  %sum = add i64 %result, %b
  ret i64 %sum
}

; The frame has no fixed size.
define void @dynamic(i64 %count) {
  %buffer = alloca i64, i64 %count
  call void (i64, i32, ...) @llvm.experimental.stackmap(i64 3, i32 0, i64* %buffer)
  ret void
}
