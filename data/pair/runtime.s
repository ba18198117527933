// The part of runtime.go that Go wants in assembly. The flag 4 leaves out the stack check.
TEXT ·start(SB), 4, $0-0
	JMP ·run(SB)

TEXT ·morestack_noctxt(SB), 4, $0-0
	RET
