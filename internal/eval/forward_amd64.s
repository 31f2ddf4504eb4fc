//go:build !purego

#include "textflag.h"

// Adds to the units in Y0-Y7 the weights for the low byte of a row, and steps the
// row and SI on to the next pit. A count has 256 bytes of weights, a pit 8192.
#define PIT(row) \
	MOVBQZX row, CX; \
	SHRQ    $8, row; \
	SHLQ    $8, CX; \
	ADDQ    SI, CX; \
	ADDQ    $8192, SI; \
	VPADDW  (CX), Y0, Y0; \
	VPADDW  32(CX), Y1, Y1; \
	VPADDW  64(CX), Y2, Y2; \
	VPADDW  96(CX), Y3, Y3; \
	VPADDW  128(CX), Y4, Y4; \
	VPADDW  160(CX), Y5, Y5; \
	VPADDW  192(CX), Y6, Y6; \
	VPADDW  224(CX), Y7, Y7

#define ROW(row) PIT(row); PIT(row); PIT(row); PIT(row); PIT(row); PIT(row)

// Rectifies units, weighs them and adds them to Y9.
#define OUTPUT(units, at) \
	VPMAXSW  Y8, units, units; \
	VPMADDWD at(SI), units, units; \
	VPADDD   units, Y9, Y9

// func forwardVectors(n *Net, own, opp packed.Row) int32
TEXT ·forwardVectors(SB), NOSPLIT, $0-28
	MOVQ  n+0(FP), SI
	MOVQ  own+8(FP), AX
	MOVQ  opp+16(FP), BX
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	VPXOR Y2, Y2, Y2
	VPXOR Y3, Y3, Y3
	VPXOR Y4, Y4, Y4
	VPXOR Y5, Y5, Y5
	VPXOR Y6, Y6, Y6
	VPXOR Y7, Y7, Y7
	VPXOR Y8, Y8, Y8
	VPXOR Y9, Y9, Y9
	ROW(AX)
	ROW(BX)
	OUTPUT(Y0, 0)
	OUTPUT(Y1, 32)
	OUTPUT(Y2, 64)
	OUTPUT(Y3, 96)
	OUTPUT(Y4, 128)
	OUTPUT(Y5, 160)
	OUTPUT(Y6, 192)
	OUTPUT(Y7, 224)
	VEXTRACTI128 $1, Y9, X0
	VPADDD       X0, X9, X0
	VPSHUFD      $0x4e, X0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0xb1, X0, X1
	VPADDD       X1, X0, X0
	VMOVD        X0, AX
	MOVL         AX, ret+24(FP)
	VZEROUPPER
	RET
