; Sound functions whose calls or frames are out of the ordinary. This file is compiled alone.

declare i32 @__gxx_personality_v0(...)
declare void @poll()
declare void @ten(i64, i64, i64, i64, i64, i64, i64, i64, i64, i64)
declare preserve_mostcc void @slow_path() "gc-leaf-function"
declare void @fill(ptr)

; Arguments are pushed, and no root shows that the stack pointer has moved.
define void @pushes() gc "statepoint-example" {
  call void @ten(i64 1, i64 2, i64 3, i64 4, i64 5, i64 6, i64 7, i64 8, i64 9, i64 10)
  call void @poll()
  ret void
}

; The unwinder drops them before the pad.
define void @lands(ptr addrspace(1) %p, i64 %n) gc "statepoint-example" personality ptr @__gxx_personality_v0 {
  invoke void @ten(i64 1, i64 2, i64 3, i64 4, i64 5, i64 6, i64 7, i64 8, i64 9, i64 10)
          to label %done unwind label %pad
pad:
  %exception = landingpad token cleanup
  call void @poll()
  store i64 %n, ptr addrspace(1) %p
  ret void
done:
  ret void
}

; The arguments stay in their registers over the first call.
define void @barrier(ptr addrspace(1) %p, ptr addrspace(1) %q) gc "statepoint-example" {
  call preserve_mostcc void @slow_path()
  call void @poll()
  store ptr addrspace(1) %q, ptr addrspace(1) %p
  ret void
}

; The block after the indirect call is another path's.
define void @gives_up(ptr addrspace(1) %p, ptr %handler, i1 %first, i1 %second) optsize gc "statepoint-example" {
  call void @poll()
  br i1 %first, label %test, label %mark
test:
  br i1 %second, label %fail, label %end, !prof !0
fail:
  call void %handler()
  unreachable
mark:
  store i64 1, ptr addrspace(1) %p
  br label %end
end:
  call void @poll()
  store i64 2, ptr addrspace(1) %p
  ret void
}

; The slots for references lie far above the start of the buffer.
define void @buffer(ptr addrspace(1) %p, ptr addrspace(1) %q) gc "statepoint-example" {
  %bytes = alloca [4000 x i8]
  call void @poll()
  call void @fill(ptr %bytes)
  call void @fill(ptr %bytes)
  store ptr addrspace(1) %q, ptr addrspace(1) %p
  ret void
}

; An address is hashed.
define i64 @hash(ptr addrspace(1) %p) gc "statepoint-example" {
  %number = ptrtoint ptr addrspace(1) %p to i64
  %hash = mul i64 %number, 1000003
  call void @poll()
  store i64 %hash, ptr addrspace(1) %p
  ret i64 %hash
}

; On AArch64, what these three share is moved to a function of its own.
define void @shared1(ptr addrspace(1) %p) minsize gc "statepoint-example" {
  call void @follow(ptr addrspace(1) %p, i64 1)
  ret void
}

define void @shared2(ptr addrspace(1) %p) minsize gc "statepoint-example" {
  call void @follow(ptr addrspace(1) %p, i64 2)
  ret void
}

define void @shared3(ptr addrspace(1) %p) minsize gc "statepoint-example" {
  call void @follow(ptr addrspace(1) %p, i64 3)
  ret void
}

define internal void @follow(ptr addrspace(1) %p, i64 %n) alwaysinline gc "statepoint-example" {
  %a = load volatile ptr addrspace(1), ptr addrspace(1) %p
  %b = load volatile ptr addrspace(1), ptr addrspace(1) %a
  %c = load volatile ptr addrspace(1), ptr addrspace(1) %b
  %d = load volatile ptr addrspace(1), ptr addrspace(1) %c
  store volatile i64 %n, ptr addrspace(1) %d
  call void @poll()
  store i64 %n, ptr addrspace(1) %d
  store ptr addrspace(1) %d, ptr addrspace(1) %p
  ret void
}

!0 = !{!"branch_weights", i32 100, i32 1}
