; Managed code as a front end hands it over: opt -passes=rewrite-statepoints-for-gc makes each
; call a statepoint. The debug information describes a file gc.src that does not exist.
declare void @collect()

; An object and a pointer into it, both live across two calls; the second is inlined from field.src.
define i64 @interior(i64 addrspace(1)* %object, i64 %index) gc "statepoint-example" !dbg !10 {
  %field = getelementptr i64, i64 addrspace(1)* %object, i64 %index, !dbg !11
  call void @collect(), !dbg !11
  call void @collect(), !dbg !13
  %a = load i64, i64 addrspace(1)* %field, !dbg !14
  %b = load i64, i64 addrspace(1)* %object, !dbg !14
  %sum = add i64 %a, %b, !dbg !14
  ret i64 %sum, !dbg !14
}

; Deoptimisation state: a negative constant, one too large for 32 bits, an integer and a reference.
define i8 addrspace(1)* @deopt(i8 addrspace(1)* %object, i32 %count) gc "statepoint-example" !dbg !20 {
  call void @collect() ["deopt"(i32 -5, i64 81985529216486895, i32 %count, i8 addrspace(1)* %object)], !dbg !21
  ret i8 addrspace(1)* %object, !dbg !21
}

define internal void @empty() gc "statepoint-example" !dbg !30 {
  call void @collect(), !dbg !31
  ret void, !dbg !31
}

define void @unmanaged() {
  call void @empty()
  ret void
}

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0, !5}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !{i32 2, !"Dwarf Version", i32 4}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "gc.src", directory: "/project")
!3 = !DIFile(filename: "field.src", directory: "/project")
!4 = !DISubroutineType(types: !{})
!10 = distinct !DISubprogram(name: "interior", file: !2, line: 10, type: !4, unit: !1)
!11 = !DILocation(line: 11, scope: !10)
!12 = distinct !DISubprogram(name: "field", file: !3, line: 1, type: !4, unit: !1)
!13 = !DILocation(line: 2, scope: !12, inlinedAt: !14)
!14 = !DILocation(line: 13, scope: !10)
!20 = distinct !DISubprogram(name: "deopt", file: !2, line: 20, type: !4, unit: !1)
!21 = !DILocation(line: 21, scope: !20)
!30 = distinct !DISubprogram(name: "empty", file: !2, line: 30, type: !4, unit: !1)
!31 = !DILocation(line: 31, scope: !30)
