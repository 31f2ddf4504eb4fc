package site

// decodeBody splits a function's body into the declarations of its locals and its instructions.
// It knows only the instructions that Go writes, and reports whether it met no other.
func decodeBody(body code) (locals code, list []code, ok bool) {
	rest := reader{body}
	for range rest.number() {
		rest.number()
		rest.take(1)
	}
	locals = body[:len(body)-len(rest.bytes)]
	for len(rest.bytes) > 0 {
		start := rest.bytes
		if !skipInstruction(&rest) {
			return nil, nil, false
		}
		list = append(list, start[:len(start)-len(rest.bytes)])
	}
	return locals, list, true
}

func skipInstruction(r *reader) (known bool) {
	operands := 0
	switch op := r.take(1)[0]; {
	case op <= nop, op == otherwise, op == end, op == returnNow, op == drop, op == choose, op >= firstNumeric && op <= lastNumeric:
	case op >= block && op <= ifThen, op == branch, op == branchIf, op == call, op >= localGet && op <= globalSet, op >= memorySize && op <= i64Constant:
		operands = 1
	case op == callIndirect, op >= firstLoad && op < memorySize:
		operands = 2
	case op == branchTable:
		operands = r.number() + 1
	case op == f32Constant:
		r.take(4)
	case op == f64Constant:
		r.take(8)
	case op == extendedPrefix:
		switch extended := r.number(); {
		case extended == memoryCopy:
			operands = 2
		case extended == memoryFill:
			operands = 1
		case extended > lastTruncation:
			return false
		}
	default:
		return false
	}
	for range operands {
		for last := false; !last; {
			last = r.take(1)[0] < 0x80
		}
	}
	return true
}

func opensBlock(instruction code) bool { return instruction[0] >= block && instruction[0] <= ifThen }

// operand returns an instruction's first operand, which must not be negative.
func operand(instruction code) int { return (&reader{instruction[1:]}).number() }
