package site

import (
	"bytes"
	"encoding/binary"
	"math"
)

// Go writes the sections in the order of these numbers. Its custom ones only name and describe things.
const customSection, dataSection, sectionKinds = 0, 11, 12

// shrink returns an engine that runs the same and compresses better. Go's linker cuts the
// program's data into a hundred thousand segments, whose headers cost more than the zeros
// between them, and keeps tables of source lines that only a stack trace reads. Its compiler
// writes jumps in a roundabout way, which [simplifyBranches] undoes.
// Last, [groupFunctions] puts similar code together.
func shrink(engine []byte) []byte {
	const preamble = 8
	var contents [sectionKinds]code
	for rest := (reader{engine[preamble:]}); len(rest.bytes) > 0; {
		id := rest.take(1)[0]
		contents[id] = rest.take(rest.number())
	}
	functions := reader{contents[codeSection]}
	bodies := make([]code, functions.number())
	for i := range bodies {
		bodies[i] = simplifyBranches(functions.take(functions.number()))
	}
	groupFunctions(bodies, &contents)
	for i, body := range bodies {
		bodies[i] = code{}.sized(body)
	}
	contents[codeSection] = code{}.list(bodies...)
	memory := initialMemory(reader{contents[dataSection]})
	dropSourceLines(memory)
	contents[dataSection] = code{}.list(code{0}.constant(0).op(end).sized(memory))

	out := code(bytes.Clone(engine[:preamble]))
	for id, content := range contents {
		if id != customSection && content != nil {
			out = out.op(byte(id)).sized(content)
		}
	}
	return out
}

type reader struct{ bytes []byte }

func (r *reader) take(size int) (taken []byte) {
	taken, r.bytes = r.bytes[:size], r.bytes[size:]
	return taken
}

func (r *reader) number() int {
	value, size := binary.Uvarint(r.bytes)
	r.take(size)
	return int(value)
}

// numbers reads a list of them.
func (r *reader) numbers() []int {
	list := make([]int, r.number())
	for i := range list {
		list[i] = r.number()
	}
	return list
}

// initialMemory lays out segments of the one kind that Go writes: 0, i32.const OFFSET, end, bytes.
func initialMemory(segments reader) (memory []byte) {
	for range segments.number() {
		segments.take(2)
		offset := segments.number() // it is not negative, so its signed form reads the same
		segments.take(1)
		content := segments.take(segments.number())
		memory = append(memory, make([]byte, max(offset+len(content)-len(memory), 0))...)
		copy(memory[offset:], content)
	}
	return memory
}

// The layout of runtime.pcHeader and runtime._func that goes with lineTableMagic.
const (
	lineTableMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"

	functionCountAt, namesAt, unitsAt, valuesAt, functionsAt = 8, 32, 40, 56, 64

	nameAt = 4
	// Only pre-emption, which WebAssembly lacks, and a stack trace read these.
	unsafePointTable, liveArgumentTable = 0, 3
	// A function's data follow its tables. From this one on they are for traces too.
	dataCountAt, firstTraceData, noData = 43, 5, math.MaxUint32

	stackTableAt, fileTableAt, lineTableAt, tableCountAt, unitAt, flagsAt, tablesAt = 16, 20, 24, 28, 32, 40, 44
)

// dropSourceLines blanks each function's name, files and lines, which the runtime then
// reports as unknown. It does nothing to a table of another layout.
func dropSourceLines(memory []byte) {
	start := bytes.Index(memory, []byte(lineTableMagic))
	if start < 0 {
		return
	}
	header := memory[start:]
	word := func(b []byte, at int) int { return int(binary.LittleEndian.Uint32(b[at:])) }
	values, functions := header[word(header, valuesAt):word(header, functionsAt)], header[word(header, functionsAt):]
	kept, rename := make([]byte, len(values)), dropNames(header[word(header, namesAt):word(header, unitsAt)])
	keep := func(offset int) {
		if offset > 0 {
			copy(kept[offset:], values[offset:][:tableSize(values[offset:])])
		}
	}
	for i := range word(header, functionCountAt) {
		function := functions[word(functions, 8*i+4):]
		binary.LittleEndian.PutUint32(function[nameAt:], uint32(rename(word(function, nameAt))))
		keep(word(function, stackTableAt))
		for table := range word(function, tableCountAt) {
			if at := tablesAt + 4*table; table == unsafePointTable || table == liveArgumentTable {
				clear(function[at : at+4])
			} else {
				keep(word(function, at))
			}
		}
		for data := firstTraceData; data < int(function[dataCountAt]); data++ {
			binary.LittleEndian.PutUint32(function[tablesAt+4*(word(function, tableCountAt)+data):], noData)
		}
		clear(function[fileTableAt : lineTableAt+4])
		clear(function[unitAt:flagsAt])
	}
	copy(values, kept)
	clear(header[word(header, unitsAt):word(header, valuesAt)])
}

// dropNames blanks the names, and returns where each has gone. They come to share two: one
// with the prefix by which the runtime knows its own functions, and one for the rest. Both
// have the brackets that it looks for.
func dropNames(names []byte) (rename func(offset int) int) {
	const prefix, shared = "runtime.", "_.(*_)._"
	old := bytes.Clone(names)
	clear(names)
	copy(names[1:], prefix+shared) // an offset of 0 means no name
	return func(offset int) int {
		if bytes.HasPrefix(old[offset:], []byte(prefix)) {
			return 1
		}
		return 1 + len(prefix)
	}
}

// tableSize measures pairs of numbers, which end with a zero in the place of any pair but the first.
func tableSize(table []byte) int {
	rest := reader{table}
	for first := true; rest.number() != 0 || first; first = false {
		rest.number()
	}
	return len(table) - len(rest.bytes)
}
