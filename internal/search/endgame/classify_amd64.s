//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Puts the sowings of two slots in a register, by the low bytes of AX, and shifts those out.
#define SOWINGS(slot, Y, Z) \
	MOVBLZX      AX, CX; \
	SHRQ         $8, AX; \
	MOVBLZX      AX, DX; \
	SHRQ         $8, AX; \
	SHLL         $8, CX; \
	SHLL         $8, DX; \
	VMOVDQU      (32*slot)(SI)(CX*1), Y; \
	VINSERTI64X4 $1, (32*slot+32)(SI)(DX*1), Z, Z

// Picks lanes of two registers.
#define PICK(order, low, high, Z) \
	VMOVDQU64 (order)(SI), Z; \
	VPERMI2Q  high, low, Z

// Writes two children: their rows from Z4 and Z5, and their next word from Z9.
#define CHILDREN(pair) \
	PICK(vectorClassifier_scatters+64*pair, Z4, Z5, Z0); \
	VPERMQ    Z9, Z1, K4, Z0; \
	VMOVDQU64 Z0, (64*pair)(DI); \
	VPSUBQ    Z2, Z1, Z1

// func classifyVectors(w *vectorClassifier, own, opp packed.Row, seeds, threshold, tableSeeds
// int, children *packed.Children[packed.NarrowPosition]) (best int, inTable, open uint)
TEXT ·classifyVectors(SB), NOSPLIT, $0-80
	MOVQ      w+0(FP), SI
	MOVQ      own+8(FP), AX
	VMOVQ     AX, X15
	VPTESTMB  X15, X15, K1 // the legal moves
	SOWINGS(0, Y0, Z0)
	SOWINGS(2, Y1, Z1)
	SOWINGS(4, Y2, Z2)
	PICK(vectorClassifier_gathers, Z0, Z1, Z3)
	PICK(vectorClassifier_gathers+64, Z0, Z1, Z8)
	PICK(vectorClassifier_gathers+128, Z3, Z2, Z4) // the mover's row
	PICK(vectorClassifier_gathers+192, Z3, Z2, Z5) // the opponent's
	PICK(vectorClassifier_gathers+256, Z8, Z2, Z6) // the last slot
	PICK(vectorClassifier_gathers+320, Z8, Z2, Z7) // the facing slot
	VPADDQ.BCST own+8(FP), Z4, Z4
	VPADDQ.BCST opp+16(FP), Z5, Z5
	VPMOVQ2M    Z7, K2                       // the extra moves

	// A last seed that is alone captures.
	VPANDQ       Z6, Z4, Z0
	VPABSB       Z6, Z6
	VPCMPEQQ     Z6, Z0, K3
	VPANDQ.Z     Z7, Z5, K3, Z7
	VPTESTMQ     Z7, Z7, K4
	VPBROADCASTQ vectorClassifier_takesAlone(SI), Z0
	VPBROADCASTQ vectorClassifier_takesLast(SI), K4, Z0
	VPANDQ       Z0, Z6, Z6
	VPSUBQ       Z6, Z4, K3, Z4
	VPSUBQ       Z7, Z5, Z5

	VPXORQ       X15, X15, X15
	VPSADBW      Z15, Z4, Z6
	VPSADBW      Z15, Z5, Z7
	VPADDQ       Z7, Z6, Z8  // the seeds that are left
	VPBROADCASTQ seeds+24(FP), Z9
	VPSUBQ       Z8, Z9, Z9  // the gain
	VPSUBQ       Z8, Z9, Z10 // the lower bound
	VPADDQ       Z8, Z9, Z11 // the upper

	// The guaranteed seeds of the side that needs fewer: K3 has the lanes where it is to wait.
	VMOVDQA64 Z5, Z0
	KMOVB     K2, K3
	CMPQ      threshold+32(FP), $0
	JGT       pattern
	VMOVDQA64 Z4, Z0
	KNOTB     K2, K3

pattern:
	VPBROADCASTQ vectorClassifier_caps(SI), Z1
	VPBROADCASTQ vectorClassifier_withinPairs(SI), Z2
	VPBROADCASTQ vectorClassifier_byPair(SI), Z3
	VPMINUB      Z1, Z0, Z0
	VPMADDUBSW   Z2, Z0, Z0
	VPMADDWD     Z3, Z0, Z0
	VPSRLQ       $32, Z0, Z1
	VPADDD       Z1, Z0, Z0
	VPMOVQD      Z0, Y0
	MOVQ         vectorClassifier_cells(SI), BX
	KMOVB        K1, K4
	VPXOR        Y1, Y1, Y1
	VPGATHERDD   (BX)(Y0*2), K4, Y1
	VPSLLD       $8, Y1, Y0
	VMOVDQA32    Y1, K3, Y0
	VPSLLD       $16, Y0, Y0
	VPSRLD       $24, Y0, Y0
	VPMOVZXDQ    Y0, Z0
	VPADDQ       Z0, Z0, Z0
	JGT          lowerUpper
	VPADDQ       Z0, Z10, Z10
	JMP          ends

lowerUpper:
	VPSUBQ Z0, Z11, Z11

ends: // where a row is empty, each side gets its own
	VPMINSQ      Z7, Z6, Z0
	VPTESTNMQ    Z0, Z0, K3
	VPSUBQ       Z7, Z6, Z0
	VPADDQ       Z0, Z9, K3, Z10
	VPADDQ       Z0, Z9, K3, Z11
	VPBROADCASTQ threshold+32(FP), Z12
	VPCMPQ       $5, Z12, Z10, K1, K3
	KORTESTB     K3, K3
	JNZ          reached

	VPCMPQ       $1, Z12, Z11, K1, K3 // the moves that fall short
	KANDNB       K1, K3, K1
	VPCMPQ.BCST  $2, tableSeeds+40(FP), Z8, K1, K4
	KANDNB       K1, K4, K1
	KMOVB        K4, AX
	KMOVB        K1, BX
	MOVQ         AX, inTable+64(FP)
	MOVQ         BX, open+72(FP)
	MOVL         $-32768, AX
	VPBROADCASTW AX, X0
	VPMOVQW      Z11, X1
	VPXORD       X0, X1, X1
	VPTERNLOGD   $0xff, X2, X2, X2
	VPSUBW       X1, X2, K3, X2
	VPHMINPOSUW  X2, X2              // the least of the bounds turned over is the greatest
	VMOVD        X2, AX
	XORL         $0x7fff, AX
	MOVWQSX      AX, AX
	MOVQ         AX, best+56(FP)

	// The side that moves next comes first. Gain is the third word's low end, and Again its top byte.
	VMOVDQA64    Z4, Z0
	VPBLENDMQ    Z4, Z5, K2, Z4
	VPBLENDMQ    Z5, Z0, K2, Z5
	MOVQ         $(1<<56), AX
	VPBROADCASTQ AX, Z0
	VPORQ        Z0, Z9, K2, Z9
	MOVL         $0x44, AX
	KMOVB        AX, K4
	MOVQ         $-2, AX
	VPBROADCASTQ AX, Z2
	VMOVDQU64    (vectorClassifier_scatters+192)(SI), Z1
	MOVQ         children+48(FP), DI
	CHILDREN(0)
	CHILDREN(1)
	CHILDREN(2)
	VZEROUPPER
	RET

reached:
	VPCOMPRESSQ.Z Z10, K3, Z0
	VMOVQ         X0, best+56(FP)
	MOVQ          $0, inTable+64(FP)
	MOVQ          $0, open+72(FP)
	VZEROUPPER
	RET
