package site

import (
	"encoding/binary"
	"slices"
)

// These are from the WebAssembly specification's binary format.
const (
	typeSection, importSection, functionSection, tableSection = 1, 2, 3, 4
	exportSection, elementSection, codeSection                = 7, 9, 10
	kindFunction, kindTable, kindMemory                       = 0, 1, 2
	i32, i64, v128, funcRef, funcType, noResult               = 0x7f, 0x7e, 0x7b, 0x70, 0x60, 0x40

	loop, end, branchIf, callIndirect          = 0x03, 0x0b, 0x0d, 0x11
	localGet, localSet, localTee               = 0x20, 0x21, 0x22
	i32LoadByte, i32Constant, i64Constant      = 0x2d, 0x41, 0x42
	i32Less, i32Add, i32Multiply, i32ShiftLeft = 0x48, 0x6a, 0x6c, 0x74
	i64Or, i64ShiftLeft, i64FromU32            = 0x84, 0x86, 0xad

	unreachable, nop, block, ifThen, otherwise      = 0x00, 0x01, 0x02, 0x04, 0x05
	branch, branchTable, returnNow, call            = 0x0c, 0x0e, 0x0f, 0x10
	drop, choose, globalSet                         = 0x1a, 0x1b, 0x24
	firstLoad, memorySize, f32Constant, f64Constant = 0x28, 0x3f, 0x43, 0x44
	firstNumeric, lastNumeric                       = 0x45, 0xc4

	extendedPrefix, lastTruncation, memoryCopy, memoryFill = 0xfc, 7, 10, 11

	vectorPrefix, vectorLoad, i16Splat, i32Lane = 0xfd, 0x00, 0x10, 0x1b
	i16Add, i16Max, i32VectorAdd, i32DotOfI16   = 0x8e, 0x98, 0xae, 0xba
)

// code is part of a module.
type code []byte

func (c code) op(bytes ...byte) code    { return append(c, bytes...) }
func (c code) number(n int) code        { return binary.AppendUvarint(c, uint64(n)) }
func (c code) constant(small byte) code { return c.op(i32Constant, small) } // below 64, so that it has no sign
func (c code) vector(opcode int) code   { return c.op(vectorPrefix).number(opcode) }
func (c code) sized(part code) code     { return c.number(len(part)).op(part...) }
func (c code) name(text string) code    { return c.sized(code(text)) }
func (c code) list(items ...code) code  { return c.number(len(items)).op(slices.Concat(items...)...) }

func (c code) load(address byte, offset int) code {
	return c.op(localGet, address).vector(vectorLoad).op(0).number(offset)
}

func section(id byte, items ...code) code { return code{id}.sized(code{}.list(items...)) }

func module(sections ...code) []byte {
	return code("\x00asm\x01\x00\x00\x00").op(slices.Concat(sections...)...)
}
