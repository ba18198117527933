; What the other files here share. programs.sh joins them all after this one.
; An object starts with a header word. An array has its length next, and then its elements.
%ref = type ptr addrspace(1)
%cell = type { i64, %ref, %ref }            ; head, tail
%box = type { i64, i64 }
%real = type { i64, double }
%node = type { i64, %ref, %ref, %ref, i64 } ; left, right, key, height
%closure = type { i64, ptr, %ref }          ; code, environment
%array = type { i64, i64, [0 x %ref] }
%reals = type { i64, i64, [0 x double] }
%text = type { i64, i64, [0 x i8] }

declare noalias %ref @allocate(i64)
declare noalias %ref @allocate_array(i64, i64)
declare %ref @literal(i32)
declare %ref @concat(%ref, %ref)
declare %ref @show(%ref)
declare %ref @show_integer(i64)
declare %ref @show_real(double)
declare i64 @compare(%ref, %ref)
declare i64 @hash(%ref)
declare void @print(%ref)
declare void @poll()
declare void @throw(%ref) noreturn
declare void @out_of_bounds(i64, i64) noreturn cold
declare i32 @personality(...)

; The collector never runs inside these.
declare void @remember(%ref, %ref) nounwind "gc-leaf-function"
declare %ref @caught(ptr) nounwind "gc-leaf-function"
declare double @exp(double) nounwind "gc-leaf-function"
