//go:build !purego

#include "textflag.h"

// The last 32 bytes are worked out first and stored last, so that they may overlap
// the loop's, whatever the length.

// func lowerVectors(dst, src []byte)
TEXT ·lowerVectors(SB), NOSPLIT, $0-48
	MOVQ    dst_base+0(FP), DI
	MOVQ    dst_len+8(FP), CX
	MOVQ    src_base+24(FP), SI
	SUBQ    $32, CX
	VMOVDQU (SI)(CX*1), Y1
	VPMINUB (DI)(CX*1), Y1, Y1
	XORQ    AX, AX

loop:
	VMOVDQU (SI)(AX*1), Y0
	VPMINUB (DI)(AX*1), Y0, Y0
	VMOVDQU Y0, (DI)(AX*1)
	ADDQ    $32, AX
	CMPQ    AX, CX
	JLT     loop
	VMOVDQU Y1, (DI)(CX*1)
	VZEROUPPER
	RET

// func complementVectors(dst, src []byte, total byte)
TEXT ·complementVectors(SB), NOSPLIT, $0-49
	MOVQ         dst_base+0(FP), DI
	MOVQ         dst_len+8(FP), CX
	MOVQ         src_base+24(FP), SI
	MOVBLZX      total+48(FP), AX
	VMOVD        AX, X2
	VPBROADCASTB X2, Y2
	SUBQ         $32, CX
	VPSUBB       (SI)(CX*1), Y2, Y1
	XORQ         AX, AX

loop:
	VPSUBB  (SI)(AX*1), Y2, Y0
	VMOVDQU Y0, (DI)(AX*1)
	ADDQ    $32, AX
	CMPQ    AX, CX
	JLT     loop
	VMOVDQU Y1, (DI)(CX*1)
	VZEROUPPER
	RET

// Merging a byte twice does no harm, so here the last step just moves back.

// func mergeVectors(dst, src, keep []byte) bool
TEXT ·mergeVectors(SB), NOSPLIT, $0-73
	MOVQ  dst_base+0(FP), DI
	MOVQ  dst_len+8(FP), CX
	MOVQ  src_base+24(FP), SI
	MOVQ  keep_base+48(FP), DX
	SUBQ  $32, CX
	VPXOR Y3, Y3, Y3
	MOVQ  $-32, AX

loop:
	ADDQ    $32, AX
	CMPQ    AX, CX
	CMOVQGT CX, AX
	VMOVDQU (DI)(AX*1), Y0
	VMOVDQU (DX)(AX*1), Y2
	VPXOR   (SI)(AX*1), Y0, Y1
	VPANDN  Y1, Y2, Y1
	VPOR    Y1, Y3, Y3
	VPXOR   Y1, Y0, Y0
	VMOVDQU Y0, (DI)(AX*1)
	JLT     loop
	VPTEST  Y3, Y3
	SETNE   ret+72(FP)
	VZEROUPPER
	RET

// Every run is copied as 32 bytes, and the next one overwrites the excess.

// func gatherVectors(dst []byte, sources [][]byte, runs []Run)
TEXT ·gatherVectors(SB), NOSPLIT, $0-72
	MOVQ  dst_base+0(FP), DI
	MOVQ  sources_base+24(FP), R8
	MOVQ  runs_base+48(FP), SI
	MOVQ  runs_len+56(FP), CX
	TESTQ CX, CX
	JZ    done

loop:
	MOVL    (SI), AX           // Offset
	MOVWLZX 4(SI), BX          // Length
	MOVWLZX 6(SI), DX          // Source
	LEAQ    (DX)(DX*2), DX     // a slice is three words
	ADDQ    (R8)(DX*8), AX
	VMOVDQU (AX), Y0
	VMOVDQU Y0, (DI)
	ADDQ    BX, DI
	ADDQ    $8, SI
	DECQ    CX
	JNZ     loop

done:
	VZEROUPPER
	RET

// LOAD puts a row in a register's low half, and the row 16 below in its high half.
#define LOAD(X, Y) \
	VMOVDQU     (SI), X; \
	VINSERTI128 $1, (SI)(R8*1), Y, Y; \
	ADDQ        BX, SI

#define ZIP(LOW, HIGH, A, B, OUT0, OUT1) \
	LOW  B, A, OUT0; \
	HIGH B, A, OUT1

// EIGHT_ROWS leaves two columns of eight rows in each half of Y8 to Y15.
#define EIGHT_ROWS \
	LOAD(X0, Y0); LOAD(X1, Y1); LOAD(X2, Y2); LOAD(X3, Y3); \
	LOAD(X4, Y4); LOAD(X5, Y5); LOAD(X6, Y6); LOAD(X7, Y7); \
	ZIP(VPUNPCKLBW, VPUNPCKHBW, Y0, Y1, Y8, Y9); \
	ZIP(VPUNPCKLBW, VPUNPCKHBW, Y2, Y3, Y10, Y11); \
	ZIP(VPUNPCKLBW, VPUNPCKHBW, Y4, Y5, Y12, Y13); \
	ZIP(VPUNPCKLBW, VPUNPCKHBW, Y6, Y7, Y14, Y15); \
	ZIP(VPUNPCKLWD, VPUNPCKHWD, Y8, Y10, Y0, Y1); \
	ZIP(VPUNPCKLWD, VPUNPCKHWD, Y9, Y11, Y2, Y3); \
	ZIP(VPUNPCKLWD, VPUNPCKHWD, Y12, Y14, Y4, Y5); \
	ZIP(VPUNPCKLWD, VPUNPCKHWD, Y13, Y15, Y6, Y7); \
	ZIP(VPUNPCKLDQ, VPUNPCKHDQ, Y0, Y4, Y8, Y9); \
	ZIP(VPUNPCKLDQ, VPUNPCKHDQ, Y1, Y5, Y10, Y11); \
	ZIP(VPUNPCKLDQ, VPUNPCKHDQ, Y2, Y6, Y12, Y13); \
	ZIP(VPUNPCKLDQ, VPUNPCKHDQ, Y3, Y7, Y14, Y15)

// STORE joins two columns of the first eight rows, from the stack, with the next eight.
#define STORE(OFFSET, Y) \
	VMOVDQU OFFSET(SP), Y0; \
	ZIP(VPUNPCKLQDQ, VPUNPCKHQDQ, Y0, Y, Y1, Y2); \
	PREFETCHT0 31(DI)(R9*1); \
	PREFETCHT0 31(DI)(R10*1); \
	VMOVDQU Y1, (DI); \
	VMOVDQU Y2, (DI)(DX*1); \
	LEAQ    (DI)(DX*2), DI

// func transposeTile(dst *byte, dstStride int, src *byte, srcStride int)
TEXT ·transposeTile(SB), NOSPLIT, $256-32
	MOVQ dst+0(FP), DI
	MOVQ dstStride+8(FP), DX
	MOVQ src+16(FP), SI
	MOVQ srcStride+24(FP), BX
	MOVQ BX, R8
	SHLQ $4, R8
	MOVQ DX, R9
	SHLQ $4, R9
	LEAQ (R9)(DX*1), R10

	EIGHT_ROWS
	VMOVDQU Y8, 0(SP)
	VMOVDQU Y9, 32(SP)
	VMOVDQU Y10, 64(SP)
	VMOVDQU Y11, 96(SP)
	VMOVDQU Y12, 128(SP)
	VMOVDQU Y13, 160(SP)
	VMOVDQU Y14, 192(SP)
	VMOVDQU Y15, 224(SP)

	EIGHT_ROWS
	STORE(0, Y8)
	STORE(32, Y9)
	STORE(64, Y10)
	STORE(96, Y11)
	STORE(128, Y12)
	STORE(160, Y13)
	STORE(192, Y14)
	STORE(224, Y15)
	VZEROUPPER
	RET
