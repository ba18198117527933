// pair/pair.cj in the manner of Cangjie's x86-64 code. It is synthetic, like shop-x86_64.s.
//: target x86_64-linux-gnu origin 0x4a000 columns 6
        .intel_syntax noprefix

//: source pair pair.cj
//: function _CN4pair4pairHCN4pair4NodeECN4pair4NodeE frame 40 saved rbx=-16
        push    rbp
        mov     rbp, rsp
        call    1f
1:      push    rbx
        sub     rsp, 16
        cmp     rsp, [r15 + 40]
        jbe     3f
2:      mov     rbx, rsi
        call    clone
//: row 7 roots rbx
        mov     [rbp - 24], rax
        mov     rdi, rbx
        call    clone
//: row 8 roots rbx -24
        mov     rdi, [rbp - 24]
        mov     rsi, rax
        call    join
//: row 9 roots -24
        add     rsp, 16
        pop     rbx
        pop     rcx
        pop     rbp
        ret
3:      call    grow_stack
//: row 6 roots rsi rdi
        jmp     2b
//: end

//: symbol clone
clone:  mov     rax, rdi
        ret
//: symbol join
join:   mov     rax, rdi
        ret
//: symbol CJ_MCC_StackGrowStub
grow_stack:
        jmp     [r15 + 168]
//: end
