; Statepoints written out, for what the rewriting pass does not produce.
declare void @collect()
declare token @llvm.experimental.gc.statepoint.p0f_isVoidf(i64, i32, void ()*, i32, i32, ...)
declare i8 addrspace(1)* @llvm.experimental.gc.relocate.p1i8(token, i32, i32)
declare <2 x i8 addrspace(1)*> @llvm.experimental.gc.relocate.v2p1i8(token, i32, i32)

; A null reference is a constant, as a base and as a derived pointer.
define i8 addrspace(1)* @nulls(i8 addrspace(1)* %inside) gc "statepoint-example" {
  %t = call token (i64, i32, void ()*, i32, i32, ...) @llvm.experimental.gc.statepoint.p0f_isVoidf(i64 7, i32 0, void ()* elementtype(void ()) @collect, i32 0, i32 0, i32 0, i32 0) ["gc-live"(i8 addrspace(1)* null, i8 addrspace(1)* %inside)]
  %null = call i8 addrspace(1)* @llvm.experimental.gc.relocate.p1i8(token %t, i32 0, i32 0)
  %moved = call i8 addrspace(1)* @llvm.experimental.gc.relocate.p1i8(token %t, i32 0, i32 1)
  store volatile i8 addrspace(1)* %null, i8 addrspace(1)** null
  ret i8 addrspace(1)* %moved
}

; The front end's own slot, which follows the pairs and has no partner.
define i8 addrspace(1)* @own_slot(i8 addrspace(1)* %object) gc "statepoint-example" {
  %slot = alloca i8 addrspace(1)*
  store i8 addrspace(1)* %object, i8 addrspace(1)** %slot
  %t = call token (i64, i32, void ()*, i32, i32, ...) @llvm.experimental.gc.statepoint.p0f_isVoidf(i64 8, i32 0, void ()* elementtype(void ()) @collect, i32 0, i32 2, i32 0, i32 0) ["gc-live"(i8 addrspace(1)** %slot)]
  %moved = load i8 addrspace(1)*, i8 addrspace(1)** %slot
  ret i8 addrspace(1)* %moved
}

; One location that holds two references.
define <2 x i8 addrspace(1)*> @vector(<2 x i8 addrspace(1)*>* %from) gc "statepoint-example" {
  %both = load <2 x i8 addrspace(1)*>, <2 x i8 addrspace(1)*>* %from
  %t = call token (i64, i32, void ()*, i32, i32, ...) @llvm.experimental.gc.statepoint.p0f_isVoidf(i64 9, i32 0, void ()* elementtype(void ()) @collect, i32 0, i32 0, i32 0, i32 0) ["gc-live"(<2 x i8 addrspace(1)*> %both)]
  %moved = call <2 x i8 addrspace(1)*> @llvm.experimental.gc.relocate.v2p1i8(token %t, i32 0, i32 0)
  ret <2 x i8 addrspace(1)*> %moved
}
