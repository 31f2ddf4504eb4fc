package site

import (
	"bytes"
	"slices"
)

// groupFunctions sorts a module's functions by their instructions, and renumbers all that refers to
// them. Go copies generic code for each type, and gzip finds a copy only within 32 KB. The
// function table keeps its order, so the program's own tables stay right.
//
// It does nothing if a body cannot be decoded.
func groupFunctions(bodies []code, contents *[sectionKinds]code) {
	outlines, order := make([]code, len(bodies)), make([]int, len(bodies))
	for i, body := range bodies {
		_, list, ok := decodeBody(body)
		if !ok {
			return
		}
		outlines[i], order[i] = outline(list), i
	}
	slices.SortStableFunc(order, func(a, b int) int { return bytes.Compare(outlines[a], outlines[b]) })

	imported := (&reader{contents[importSection]}).number() // Go imports only functions, and they come first
	numbers := make([]int, imported+len(bodies))
	for i := range imported {
		numbers[i] = i
	}
	for place, i := range order {
		numbers[imported+i] = imported + place
	}
	old, signatures := slices.Clone(bodies), (&reader{contents[functionSection]}).numbers()
	contents[functionSection] = code{}.number(len(bodies))
	for place, i := range order {
		bodies[place] = renumberCalls(old[i], numbers)
		contents[functionSection] = contents[functionSection].number(signatures[i])
	}
	contents[exportSection] = renumberExports(reader{contents[exportSection]}, numbers)
	contents[elementSection] = renumberTable(reader{contents[elementSection]}, numbers)
}

// outline is a body's opcodes, without the operands and the blocks in which copies differ.
func outline(list []code) (opcodes code) {
	for _, instruction := range list {
		if op := instruction[0]; op != block && op != loop && op != end && op != branchTable {
			opcodes = append(opcodes, op)
		}
	}
	return opcodes
}

func renumberCalls(body code, numbers []int) code {
	locals, list, _ := decodeBody(body)
	for i, instruction := range list {
		if instruction[0] == call {
			list[i] = code{call}.number(numbers[operand(instruction)])
		}
	}
	return slices.Concat(locals, slices.Concat(list...))
}

func renumberExports(exports reader, numbers []int) code {
	items := make([]code, exports.number())
	for i := range items {
		name, kind, index := exports.take(exports.number()), exports.take(1)[0], exports.number()
		if kind == kindFunction {
			index = numbers[index]
		}
		items[i] = code{}.sized(name).op(kind).number(index)
	}
	return code{}.list(items...)
}

// renumberTable reads the one segment that Go writes: 0, i32.const OFFSET, end, functions.
func renumberTable(segments reader, numbers []int) code {
	out := code(slices.Clone(segments.take(3))).number(segments.number()).op(segments.take(1)...)
	functions := segments.numbers()
	out = out.number(len(functions))
	for _, function := range functions {
		out = out.number(numbers[function])
	}
	return out
}
