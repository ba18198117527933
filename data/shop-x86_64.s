// A synthetic program in the manner of Cangjie's x86-64 code. data/assemble turns it into the spec.
// r15 points at the thread: +40 holds the stack's limit, and +48 is set when the collector waits.
// The compiler lists an argument that the caller still holds, so xchg hands over the only copy.
//: target x86_64-linux-gnu origin 0x4a000 columns 6
        .intel_syntax noprefix

// The call pushes an address inside the function, by which the runtime finds the descriptor.
.macro prologue bytes, registers:vararg
        push    rbp
        mov     rbp, rsp
        call    1f
1:
.ifnb \registers
.irp register, \registers
        push    \register
.endr
.endif
        sub     rsp, \bytes
.endm

.macro epilogue bytes, registers:vararg
        add     rsp, \bytes
.ifnb \registers
.irp register, \registers
        pop     \register
.endr
.endif
        pop     rcx
        pop     rbp
        ret
.endm

//: source shop cart.cj
//: function _CN4shop4Cart6<init>HCN4shop4ItemECN4shop6CouponE frame 56 saved rbx=-24 r14=-16
cart_init:
        prologue 24, r14, rbx
        cmp     rsp, [r15 + 40]
        jbe     3f
2:      mov     r14, rdi
        mov     rbx, rsi
        mov     [rbp - 32], rdx
        mov     edi, 1
        call    new_array
//: row 8 roots rbx -32 stack r14
        mov     [rax + 16], rbx
        mov     [r14], rax
        mov     rax, [rbp - 32]
        mov     [r14 + 8], rax
        epilogue 24, rbx, r14
3:      call    grow_stack
//: row 8 roots rdx rsi stack rdi
        jmp     2b
//: end

//: function _CN4shop4Cart3addHCN4shop4ItemE frame 72 saved rbx=-32 r12=-24 r14=-16
cart_add:
        prologue 32, r14, r12, rbx
        cmp     rsp, [r15 + 40]
        jbe     4f
2:      mov     [rbp - 56], rdi
        mov     rbx, rsi
        mov     r14, [rdi]
        mov     rdi, [r14 + 8]
        inc     rdi
        call    new_array
//: row 20 roots rbx r14 stack -56
        mov     [rbp - 40], rax
        mov     rcx, [r14 + 8]
        lea     r12, [rax + 8*rcx + 16]
        cmp     qword ptr [r15 + 48], 0
        jne     5f
3:      mov     [r12], rbx
        xchg    rdi, r14
        mov     rsi, [rbp - 40]
        call    copy_to
//: row 21 roots -40 stack -56
        mov     rax, [rbp - 40]
        mov     rdi, [rbp - 56]
        mov     [rdi], rax
        epilogue 32, rbx, r12, r14
4:      call    grow_stack
//: row 20 roots rsi stack rdi
        jmp     2b
5:      call    safepoint
//: row 20 roots rbx r14 -40 derived r12<-40 stack -56
        jmp     3b
//: end

//: function _CN4shop8shippingHl frame 24
shipping:
        prologue 8
        imul    rax, rdi, 40
        add     rax, 300
        epilogue 8
//: end

// The worked example of the format, at the address that the manual gives it.
        .org    0x100, 0xcc
//: function _CN4shop4Cart5totalHv frame 72 saved rbx=-24 r12=-16
cart_total:
        prologue 40, r12, rbx
        cmp     rsp, [r15 + 40]
        jbe     4f
2:      mov     rbx, [rdi + 8]
        mov     rax, [rdi]
        mov     [rbp - 40], rax
        mov     rdi, [rax + 8]
        call    shipping
//: row 12 roots rbx -40
        mov     [rbp - 48], rax
        lea     rax, [rbp - 48]
        mov     [rbp - 64], rax
        mov     r12, [rbp - 40]
        add     r12, 16
3:      mov     rdi, [r12]
        mov     [rbp - 56], rdi
        mov     rsi, rbx
        mov     rdx, rax
        call    item_charge
//: row 14 roots rbx -40 -56 derived r12<-40 stack -64
        mov     rdi, [rbp - 56]
        mov     rcx, [rdi + 16]
        mov     rax, [rbp - 64]
        add     [rax], rcx
        add     r12, 8
        mov     rcx, [rbp - 40]
        mov     edx, [rcx + 8]
        lea     rcx, [rcx + 8*rdx + 16]
        cmp     r12, rcx
        jb      3b
        jmp     5f
4:      call    grow_stack
//: row 12 stack rdi
        jmp     2b
5:      mov     rax, [rbp - 48]
        epilogue 40, rbx, r12
//: end

//: source shop main.cj
//: function _CN4shop4Item6chargeHCN4shop6CouponEPl frame 40 saved rbx=-24 r14=-16
item_charge:
        prologue 8, r14, rbx
        mov     rbx, rdi
        mov     r14, rdx
        mov     rdi, rsi
        mov     rsi, [rbx + 8]
        call    discount
//: row 7 roots rbx stack r14
        mov     rcx, [rbx + 8]
        sub     rcx, rax
        add     [r14], rcx
        epilogue 8, rbx, r14
//: end

//: function _CN4shop4mainHv frame 56 saved rbx=-16
main:
        prologue 32, rbx
        cmp     rsp, [r15 + 40]
        jbe     3f
2:      mov     edi, 24
        call    new_object
//: row 13
        mov     rbx, rax
        mov     qword ptr [rbx + 8], 450
        mov     edi, 16
        call    new_object
//: row 14 roots rbx
        mov     qword ptr [rax + 8], 10
        lea     rdi, [rbp - 40]
        mov     rsi, rbx
        mov     rdx, rax
        xorps   xmm0, xmm0
        movups  [rdi], xmm0
        call    cart_init
//: row 15 roots rbx -32 -40
        mov     edi, 24
        call    new_object
//: row 16 roots rbx -32 -40
        mov     qword ptr [rax + 8], 120
        mov     qword ptr [rax + 16], 25
        lea     rdi, [rbp - 40]
        mov     rsi, rax
        call    cart_add
//: row 16 roots rbx -32 -40
        lea     rdi, [rbp - 40]
        xchg    rsi, rbx
        call    cart_add
//: row 17 roots -32 -40
        lea     rdi, [rbp - 40]
        call    cart_total
//: row 18 roots -32 -40
        mov     rdi, rax
        call    println
//: row 18
        xor     eax, eax
        epilogue 32, rbx
3:      call    grow_stack
//: row 13
        jmp     2b
//: end

//: source shop 折扣.cj
//: function _CN4shop6折扣HCN4shop6CouponEl frame 24
discount:
        prologue 8
        cmp     qword ptr [r15 + 48], 0
        jne     3f
2:      mov     rax, [rdi + 8]
        imul    rax, rsi
        mov     ecx, 100
        cqo
        idiv    rcx
        epilogue 8
3:      call    safepoint
//: row 10 roots rdi
        jmp     2b
//: end

//: source std.core array.cj
//: function _CNat5ArrayIG_E6copyToHRNat5ArrayIG_E frame 24
copy_to:
        prologue 8
        mov     rdx, [rdi + 8]
        cmp     rdx, [rsi + 8]
        ja      2f
        call    copy_array
        epilogue 8
2:      call    throw
//: row 212
//: end

//: source std.core print.cj
//: function _CNat7printlnHl frame 40 saved rbx=-16
println:
        prologue 16, rbx
        mov     rbx, rdi
        mov     edi, 20
        call    new_bytes
//: row 88
        mov     [rbp - 24], rax
        cmp     qword ptr [r15 + 48], 0
        jne     3f
2:      mov     rdi, [rbp - 24]
        mov     rsi, rbx
        call    print_integer
        epilogue 16, rbx
3:      call    safepoint
//: row 89 roots -24
        jmp     2b
//: end

//: source
//: function cj_entry$
        push    rbp
        mov     rbp, rsp
        call    main
        pop     rbp
        ret
//: end

// Stand-ins for the runtime's entry points.
//: symbol CJ_MCC_NewObject
new_object:     jmp     [r15 + 128]
//: symbol CJ_MCC_NewObjArray
new_array:      jmp     [r15 + 136]
//: symbol CJ_MCC_NewArray8
new_bytes:      jmp     [r15 + 144]
//: symbol CJ_MCC_ArrayCopyRef
copy_array:     jmp     [r15 + 152]
//: symbol CJ_MCC_HandleSafepoint
safepoint:      jmp     [r15 + 160]
//: symbol CJ_MCC_StackGrowStub
grow_stack:     jmp     [r15 + 168]
//: symbol CJ_MCC_ThrowException
throw:          jmp     [r15 + 176]
//: symbol CJ_CORE_PrintSigned
print_integer:  jmp     [r15 + 184]
//: end
