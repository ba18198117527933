; Pointers into address space 1 are the collector's.
target triple = "x86_64-unknown-linux-gnu"

declare ptr addrspace(1) @clone(ptr addrspace(1))
declare ptr addrspace(1) @join(ptr addrspace(1), ptr addrspace(1))

define ptr addrspace(1) @pair(ptr addrspace(1) %a, ptr addrspace(1) %b) gc "statepoint-example" {
  %first = call ptr addrspace(1) @clone(ptr addrspace(1) %a)
  %second = call ptr addrspace(1) @clone(ptr addrspace(1) %b)
  %both = call ptr addrspace(1) @join(ptr addrspace(1) %first, ptr addrspace(1) %second)
  ret ptr addrspace(1) %both
}
