//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Both kernels take 32 units at a time, in Y0-Y3. SI is the trace, DI its outputs, and
// AX the offset of those units in any row.
#define ROW_BYTES 512

// Repeats for each input that is on, with its row of weights in CX.
#define EACH_ROW(do, label) \
	XORQ BX, BX; \
label: \
	MOVQ trace_on(SI)(BX*8), CX; \
	do; \
	INCQ BX; \
	CMPQ BX, trace_count(SI); \
	JB   label

#define SUM \
	VADDPS (CX)(AX*1), Y0, Y0; \
	VADDPS 32(CX)(AX*1), Y1, Y1; \
	VADDPS 64(CX)(AX*1), Y2, Y2; \
	VADDPS 96(CX)(AX*1), Y3, Y3

// Rectifies and keeps units, and adds them with their two weights to Y9 and Y10.
#define OUTPUT(units, at) \
	VMAXPS  Y8, units, units; \
	VMOVUPS units, (trace_units+at)(SI)(AX*1); \
	VMULPS  at(DI)(AX*1), units, Y4; \
	VMULPS  (ROW_BYTES+at)(DI)(AX*1), units, Y5; \
	VADDPS  Y4, Y9, Y9; \
	VADDPS  Y5, Y10, Y10

// func forwardVectors(t *trace) (x, y float32)
TEXT ·forwardVectors(SB), NOSPLIT, $0-16
	MOVQ   t+0(FP), SI
	MOVQ   trace_outputs(SI), DI
	VXORPS Y8, Y8, Y8
	VXORPS Y9, Y9, Y9
	VXORPS Y10, Y10, Y10
	XORQ   AX, AX

next:
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1
	VXORPS Y2, Y2, Y2
	VXORPS Y3, Y3, Y3
	EACH_ROW(SUM, row)
	OUTPUT(Y0, 0)
	OUTPUT(Y1, 32)
	OUTPUT(Y2, 64)
	OUTPUT(Y3, 96)
	ADDQ   $128, AX
	CMPQ   AX, $ROW_BYTES
	JB     next

	VHADDPS      Y10, Y9, Y0
	VEXTRACTF128 $1, Y0, X1
	VADDPS       X1, X0, X0
	VHADDPS      X0, X0, X0
	VMOVSS       X0, x+8(FP)
	VMOVSHDUP    X0, X0
	VMOVSS       X0, y+12(FP)
	VZEROUPPER
	RET

// Works out the change of the units that are above 0, and steps their output weights.
#define CHANGE(change, at) \
	VMOVUPS (trace_units+at)(SI)(AX*1), Y4; \
	VMOVUPS at(DI)(AX*1), Y5; \
	VMOVUPS (ROW_BYTES+at)(DI)(AX*1), Y6; \
	VMULPS  Y5, Y12, change; \
	VMULPS  Y6, Y13, Y7; \
	VADDPS  Y7, change, change; \
	VCMPPS  $1, Y4, Y8, Y7; \
	VANDPS  Y7, change, change; \
	VMULPS  Y4, Y10, Y7; \
	VADDPS  Y7, Y5, Y5; \
	VMOVUPS Y5, at(DI)(AX*1); \
	VMULPS  Y4, Y11, Y7; \
	VADDPS  Y7, Y6, Y6; \
	VMOVUPS Y6, (ROW_BYTES+at)(DI)(AX*1)

#define ADD_TO(change, at) \
	VADDPS  at(CX)(AX*1), change, Y4; \
	VMOVUPS Y4, at(CX)(AX*1)

#define STEP \
	ADD_TO(Y0, 0); \
	ADD_TO(Y1, 32); \
	ADD_TO(Y2, 64); \
	ADD_TO(Y3, 96)

// func backwardVectors(t *trace, stepX, stepY, outerX, outerY float32)
TEXT ·backwardVectors(SB), NOSPLIT, $0-24
	MOVQ         t+0(FP), SI
	MOVQ         trace_outputs(SI), DI
	VBROADCASTSS stepX+8(FP), Y12
	VBROADCASTSS stepY+12(FP), Y13
	VBROADCASTSS outerX+16(FP), Y10
	VBROADCASTSS outerY+20(FP), Y11
	VXORPS       Y8, Y8, Y8
	XORQ         AX, AX

next:
	CHANGE(Y0, 0)
	CHANGE(Y1, 32)
	CHANGE(Y2, 64)
	CHANGE(Y3, 96)
	EACH_ROW(STEP, row)
	ADDQ $128, AX
	CMPQ AX, $ROW_BYTES
	JB   next
	VZEROUPPER
	RET
