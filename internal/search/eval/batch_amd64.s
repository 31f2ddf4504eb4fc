//go:build !purego

#include "textflag.h"

// Adds the 256 bytes of weights at an offset from CX to the units in Z0-Z3.
#define ADD(at) \
	VPADDW (at)(CX), Z0, Z0; \
	VPADDW (at+64)(CX), Z1, Z1; \
	VPADDW (at+128)(CX), Z2, Z2; \
	VPADDW (at+192)(CX), Z3, Z3

// Adds the weights for a pit, whose count is a byte of the query at DI.
#define PIT(byte, pit) \
	MOVBLZX byte(DI), CX; \
	SHLL    $8, CX; \
	ADDQ    SI, CX; \
	ADD(pit*8192)

// func inferBatch(pits *[pitInputs]weights, extras, outputs *weights, queries *query, count int)
TEXT ·inferBatch(SB), NOSPLIT, $0-40
	MOVQ         pits+0(FP), SI
	MOVQ         extras+8(FP), DX
	MOVQ         outputs+16(FP), AX
	MOVQ         queries+24(FP), DI
	MOVQ         count+32(FP), BX
	VMOVDQU64    (AX), Z16
	VMOVDQU64    64(AX), Z17
	VMOVDQU64    128(AX), Z18
	VMOVDQU64    192(AX), Z19
	VMOVDQU64    256(AX), Z20
	VMOVDQU64    320(AX), Z21
	VMOVDQU64    384(AX), Z22
	VMOVDQU64    448(AX), Z23
	VPXORQ       Z24, Z24, Z24
	MOVQ         $0xe0e0e0e0e0e0e0e0, R8

next:
	MOVQ  (DI), CX
	ORQ   8(DI), CX
	TESTQ R8, CX
	JNZ   cap

capped:
	MOVL      16(DI), CX
	SHLL      $8, CX
	ADDQ      DX, CX
	VMOVDQU64 (CX), Z0
	VMOVDQU64 64(CX), Z1
	VMOVDQU64 128(CX), Z2
	VMOVDQU64 192(CX), Z3
	MOVL      20(DI), CX
	SHLL      $8, CX
	ADDQ      DX, CX
	ADD(0)
	PIT(0, 0); PIT(1, 1); PIT(2, 2); PIT(3, 3); PIT(4, 4); PIT(5, 5)
	PIT(8, 6); PIT(9, 7); PIT(10, 8); PIT(11, 9); PIT(12, 10); PIT(13, 11)

	VPMAXSW  Z24, Z0, Z0
	VPMAXSW  Z24, Z1, Z1
	VPMAXSW  Z24, Z2, Z2
	VPMAXSW  Z24, Z3, Z3
	VPMADDWD Z20, Z0, Z4
	VPMADDWD Z21, Z1, Z5
	VPMADDWD Z22, Z2, Z6
	VPMADDWD Z23, Z3, Z7
	VPMADDWD Z16, Z0, Z0
	VPMADDWD Z17, Z1, Z1
	VPMADDWD Z18, Z2, Z2
	VPMADDWD Z19, Z3, Z3
	VPADDD   Z1, Z0, Z0
	VPADDD   Z3, Z2, Z2
	VPADDD   Z5, Z4, Z4
	VPADDD   Z7, Z6, Z6
	VPADDD   Z2, Z0, Z0
	VPADDD   Z6, Z4, Z4

	// The two sums are interleaved, and then folded together.
	VPUNPCKLDQ    Z4, Z0, Z1
	VPUNPCKHDQ    Z4, Z0, Z0
	VPADDD        Z1, Z0, Z0
	VEXTRACTI64X4 $1, Z0, Y1
	VPADDD        Y1, Y0, Y0
	VEXTRACTI128  $1, Y0, X1
	VPADDD        X1, X0, X0
	VPUNPCKHQDQ   X0, X0, X1
	VPADDD        X1, X0, X0
	VMOVQ         X0, 24(DI)

	ADDQ $32, DI
	DECQ BX
	JNZ  next
	VZEROUPPER
	RET

cap: // a fuller pit is read as the fullest
	MOVL         $31, CX
	VPBROADCASTB CX, X0
	VPMINUB      (DI), X0, X0
	VMOVDQU      X0, (DI)
	JMP          capped
