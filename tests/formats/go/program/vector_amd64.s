// Never run. Its operands hold the opcodes of calls, and some disassemblers lack its instructions.
#include "textflag.h"

TEXT ·vector(SB), NOSPLIT, $16-0
	VPTERNLOGD     $0xe8, Z1, Z2, Z3
	CALL           AX
	VGF2P8AFFINEQB $0xe8, 0xe8(AX)(BX*8), Z2, Z3
	CALL           runtime·abort(SB)
	VPSHLDVW       Z0, Z2, Z5
	VPSHUFD        $0xe8, Y0, Y5
	VZEROUPPER
	CALL           8(R12)
	MOVQ           $0xe8e8e8e8e8e8e8, AX
	TESTW          $0xe8e8, 0xe8(AX)
	NOTB           (AX)
	PALIGNR        $0xe8, X0, X5
	CALL           R13
	RET
