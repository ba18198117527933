; Statepoints whose values have variables, for opt -passes=rewrite-statepoints-for-gc. The debug
; information describes a C file statepoints.src that does not exist.
declare void @collect()
declare void @many(i64, i64, i64, i64, i64, i64, i64, i64, i64, i64)
declare tailcc void @popping(i64, i64, i64, i64, i64, i64, i64, i64, i64, i64)
declare void @llvm.dbg.declare(metadata, metadata, metadata)
declare void @llvm.dbg.value(metadata, metadata, metadata)

; Two neighbours in the frame, at a call without pushed arguments and at one with.
define void @pushes() gc "statepoint-example" !dbg !10 {
  %first = alloca [4 x i64]
  %second = alloca [4 x i64]
  call void @llvm.dbg.declare(metadata [4 x i64]* %first, metadata !11, metadata !DIExpression()), !dbg !13
  call void @llvm.dbg.declare(metadata [4 x i64]* %second, metadata !12, metadata !DIExpression()), !dbg !13
  call void @collect() ["deopt"([4 x i64]* %first, [4 x i64]* %second)], !dbg !13
  call void @many(i64 1, i64 2, i64 3, i64 4, i64 5, i64 6, i64 7, i64 8, i64 9, i64 10) ["deopt"([4 x i64]* %first, [4 x i64]* %second)], !dbg !13
  ret void, !dbg !13
}

; The same where the callee pops them, so that nothing after the call shows the pushes.
define void @popped() gc "statepoint-example" !dbg !20 {
  %first = alloca [4 x i64]
  %second = alloca [4 x i64]
  call void @llvm.dbg.declare(metadata [4 x i64]* %first, metadata !21, metadata !DIExpression()), !dbg !23
  call void @llvm.dbg.declare(metadata [4 x i64]* %second, metadata !22, metadata !DIExpression()), !dbg !23
  call tailcc void @popping(i64 1, i64 2, i64 3, i64 4, i64 5, i64 6, i64 7, i64 8, i64 9, i64 10) ["deopt"([4 x i64]* %first, [4 x i64]* %second)], !dbg !23
  ret void, !dbg !23
}

; References that stay in callee-saved registers, if llc is told to allow that.
define i64 @kept(i64 addrspace(1)* %left, i64 addrspace(1)* %right) gc "statepoint-example" !dbg !30 {
  call void @llvm.dbg.value(metadata i64 addrspace(1)* %left, metadata !31, metadata !DIExpression()), !dbg !33
  call void @llvm.dbg.value(metadata i64 addrspace(1)* %right, metadata !32, metadata !DIExpression()), !dbg !33
  call void @collect(), !dbg !33
  %a = load i64, i64 addrspace(1)* %left, !dbg !33
  %b = load i64, i64 addrspace(1)* %right, !dbg !33
  %difference = sub i64 %a, %b, !dbg !33
  ret i64 %difference, !dbg !33
}

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0, !5}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!5 = !{i32 2, !"Dwarf Version", i32 4}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "statepoints.src", directory: "/project")
!4 = !DISubroutineType(types: !{})
!6 = !DIBasicType(name: "long", size: 64, encoding: DW_ATE_signed)
!7 = !DICompositeType(tag: DW_TAG_array_type, baseType: !6, size: 256, elements: !{!DISubrange(count: 4)})
!8 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !6, size: 64)
!10 = distinct !DISubprogram(name: "pushes", file: !2, line: 10, type: !4, unit: !1)
!11 = !DILocalVariable(name: "first", scope: !10, line: 11, type: !7)
!12 = !DILocalVariable(name: "second", scope: !10, line: 11, type: !7)
!13 = !DILocation(line: 12, scope: !10)
!20 = distinct !DISubprogram(name: "popped", file: !2, line: 20, type: !4, unit: !1)
!21 = !DILocalVariable(name: "first", scope: !20, line: 21, type: !7)
!22 = !DILocalVariable(name: "second", scope: !20, line: 21, type: !7)
!23 = !DILocation(line: 22, scope: !20)
!30 = distinct !DISubprogram(name: "kept", file: !2, line: 30, type: !4, unit: !1)
!31 = !DILocalVariable(name: "left", arg: 1, scope: !30, line: 30, type: !8)
!32 = !DILocalVariable(name: "right", arg: 2, scope: !30, line: 30, type: !8)
!33 = !DILocation(line: 31, scope: !30)
