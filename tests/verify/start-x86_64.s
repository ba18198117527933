// What comes before the functions of twins-x86_64.s and of twins-idioms-x86_64.s.
//: target x86_64-linux-gnu origin 0x4a000 columns 6
        .intel_syntax noprefix

.macro prologue
        push    rbp
        mov     rbp, rsp
        call    1f
1:      push    rbx
        sub     rsp, 32
.endm

.macro epilogue
        add     rsp, 32
        pop     rbx
        pop     rcx
        pop     rbp
        ret
.endm

//: source twins twins.cj
//: function _CN5twins4workHv frame 56 saved rbx=-16
work:   prologue
        call    allocate
//: row 1
        epilogue
//: end
