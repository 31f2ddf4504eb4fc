package site

import (
	"slices"
)

// netKernel returns two WebAssembly modules that give a net's forward pass vector instructions,
// which Go cannot compile to. The engine imports "infer" from link, which calls through a table;
// kernel, instantiated afterwards with the engine's memory, puts its function in that table.
//
//	infer(rows, on, groups, groupBytes, rowA, rowB, outputs) i64
//
// adds up rowA, rowB and row on[g] of each group g, applies ReLU, and returns the dot products
// with the two rows of outputs, the first in the low half.
func netKernel() (link, kernel []byte) {
	signature := section(typeSection, code{funcType}.list(slices.Repeat([]code{{i32}}, parameters)...).list(code{i64}))
	oneFunction, oneSlot := section(functionSection, code{0}), code{funcRef, 0, 1}
	var forwardArguments code
	for parameter := range byte(parameters) {
		forwardArguments = forwardArguments.op(localGet, parameter)
	}
	link = module(signature, oneFunction, section(tableSection, oneSlot),
		section(exportSection, code{}.name("infer").op(kindFunction, 0), code{}.name("table").op(kindTable, 0)),
		section(codeSection, code{}.sized(code{}.list().op(forwardArguments...).constant(0).op(callIndirect, 0, 0, end))))
	kernel = module(signature,
		section(importSection, code{}.name("sower").name("memory").op(kindMemory, 0, 0), code{}.name("sower").name("table").op(kindTable).op(oneSlot...)),
		oneFunction, section(elementSection, code{0}.constant(0).op(end).list(code{0})),
		section(codeSection, code{}.sized(inferBody())))
	return link, kernel
}

// The locals of infer: its parameters, its integers and its vectors.
const (
	rowsAt = iota
	onAt
	groupCount
	groupStride
	rowAAt
	rowBAt
	outputsAt
	parameters
)

const (
	groupNow = parameters + iota
	rowAt
	sumX
	sumY
	firstUnit
)

const (
	hidden      = 128 // units in a row of package eval
	vectorBytes = 16
	rowShift    = 8 // a row is 2*hidden bytes
	// unitVectors are summed at a time, which is as many as stay in a processor's registers.
	unitVectors = 8
)

func inferBody() code {
	c := code{}.list(code{2, i32}, code{2 + unitVectors, v128})
	for offset := 0; offset < 2*hidden; offset += unitVectors * vectorBytes {
		eachUnit := func(emit func(unit byte, at int)) {
			for u := range unitVectors {
				emit(byte(firstUnit+u), offset+u*vectorBytes)
			}
		}
		eachUnit(func(unit byte, at int) { c = c.load(rowAAt, at).load(rowBAt, at).vector(i16Add).op(localSet, unit) })

		c = c.constant(0).op(localSet, groupNow, loop, noResult)
		c = c.op(localGet, onAt, localGet, groupNow, i32Add, i32LoadByte, 0, 0).constant(rowShift).op(i32ShiftLeft)
		c = c.op(localGet, groupNow, localGet, groupStride, i32Multiply, i32Add, localGet, rowsAt, i32Add, localSet, rowAt)
		eachUnit(func(unit byte, at int) { c = c.op(localGet, unit).load(rowAt, at).vector(i16Add).op(localSet, unit) })
		c = c.op(localGet, groupNow).constant(1).op(i32Add, localTee, groupNow, localGet, groupCount, i32Less, branchIf, 0, end)

		eachUnit(func(unit byte, at int) {
			c = c.op(localGet, unit).constant(0).vector(i16Splat).vector(i16Max).op(localSet, unit)
			for output, sum := range []byte{sumX, sumY} {
				c = c.op(localGet, unit).load(outputsAt, at+output*2*hidden).vector(i32DotOfI16).op(localGet, sum).vector(i32VectorAdd).op(localSet, sum)
			}
		})
	}
	for _, sum := range []byte{sumX, sumY} {
		c = c.constant(0)
		for lane := range byte(4) {
			c = c.op(localGet, sum).vector(i32Lane).op(lane, i32Add)
		}
		c = c.op(i64FromU32)
	}
	return c.op(i64Constant, 32, i64ShiftLeft, i64Or, end)
}
