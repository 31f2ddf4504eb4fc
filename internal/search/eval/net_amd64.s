//go:build !purego

#include "textflag.h"

// Adds the 256 bytes of weights at CX to the units in Y0-Y7.
#define ADD \
	VPADDW (CX), Y0, Y0; \
	VPADDW 32(CX), Y1, Y1; \
	VPADDW 64(CX), Y2, Y2; \
	VPADDW 96(CX), Y3, Y3; \
	VPADDW 128(CX), Y4, Y4; \
	VPADDW 160(CX), Y5, Y5; \
	VPADDW 192(CX), Y6, Y6; \
	VPADDW 224(CX), Y7, Y7

// Adds the weights for the low byte of a row, and steps the row and SI on to the next pit.
#define PIT(row) \
	MOVBQZX row, CX; \
	SHRQ    $8, row; \
	SHLQ    $8, CX; \
	ADDQ    SI, CX; \
	ADDQ    $8192, SI; \
	ADD

#define ROW(row) PIT(row); PIT(row); PIT(row); PIT(row); PIT(row); PIT(row)

// Rectifies units, and adds them with their two weights to Y9 and Y10.
#define OUTPUT(units, at) \
	VPMAXSW  Y8, units, units; \
	VPMADDWD at(SI), units, Y11; \
	VPMADDWD (256+at)(SI), units, units; \
	VPADDD   Y11, Y9, Y9; \
	VPADDD   units, Y10, Y10

// Turns the units into the two outputs, in the halves of AX, by the weights at SI.
#define FINISH \
	VPXOR Y8, Y8, Y8; \
	VPXOR Y9, Y9, Y9; \
	VPXOR Y10, Y10, Y10; \
	OUTPUT(Y0, 0); \
	OUTPUT(Y1, 32); \
	OUTPUT(Y2, 64); \
	OUTPUT(Y3, 96); \
	OUTPUT(Y4, 128); \
	OUTPUT(Y5, 160); \
	OUTPUT(Y6, 192); \
	OUTPUT(Y7, 224); \
	VPHADDD      Y10, Y9, Y0; \
	VEXTRACTI128 $1, Y0, X1; \
	VPADDD       X1, X0, X0; \
	VPHADDD      X0, X0, X0; \
	VMOVQ        X0, AX; \
	VZEROUPPER

// func inferVectors(pits *[pitInputs]weights, own, opp packed.Row, extraA, extraB *weights,
// outputs *[2]weights) (x, y int32)
TEXT ·inferVectors(SB), NOSPLIT, $0-56
	MOVQ    extraA+24(FP), CX
	VMOVDQU (CX), Y0
	VMOVDQU 32(CX), Y1
	VMOVDQU 64(CX), Y2
	VMOVDQU 96(CX), Y3
	VMOVDQU 128(CX), Y4
	VMOVDQU 160(CX), Y5
	VMOVDQU 192(CX), Y6
	VMOVDQU 224(CX), Y7
	MOVQ    extraB+32(FP), CX
	ADD
	MOVQ    pits+0(FP), SI
	MOVQ    own+8(FP), AX
	MOVQ    opp+16(FP), BX
	ROW(AX)
	ROW(BX)

	MOVQ outputs+40(FP), SI
	FINISH
	MOVL AX, x+48(FP)
	SHRQ $32, AX
	MOVL AX, y+52(FP)
	RET

// func inferGroupsVectors(inputs *weights, on *uint8, groups, length int, outputs *[2]weights) (x, y int32)
TEXT ·inferGroupsVectors(SB), NOSPLIT, $0-48
	MOVQ  inputs+0(FP), SI
	MOVQ  on+8(FP), AX
	MOVQ  groups+16(FP), BX
	MOVQ  length+24(FP), DX
	SHLQ  $8, DX
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	VPXOR Y2, Y2, Y2
	VPXOR Y3, Y3, Y3
	VPXOR Y4, Y4, Y4
	VPXOR Y5, Y5, Y5
	VPXOR Y6, Y6, Y6
	VPXOR Y7, Y7, Y7

next:
	MOVBQZX (AX), CX
	SHLQ    $8, CX
	ADDQ    SI, CX
	ADDQ    DX, SI
	INCQ    AX
	ADD
	DECQ    BX
	JNZ     next

	MOVQ outputs+32(FP), SI
	FINISH
	MOVL AX, x+40(FP)
	SHRQ $32, AX
	MOVL AX, y+44(FP)
	RET
