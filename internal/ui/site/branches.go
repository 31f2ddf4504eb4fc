package site

import (
	"bytes"
	"slices"
)

// Go compiles a function to this shape, so that a goroutine can resume in the middle of it:
//
//	block                        a callee that unwinds the stack makes the caller branch here
//	  loop                       every jump sets local 0 and branches here
//	    block block ... block
//	      local.get 0; br_table  leaves as many blocks as it takes to reach the target
//	    end CODE end CODE ... end CODE
//	  end
//	end; i32.const 1
//
// The targets and depths in those jumps and calls are all different, so they compress badly.
var (
	readTarget  = code{localGet, 0}
	writeTarget = code{localSet, 0}
	unwindExit  = []code{{unreachable}, {end}, {i32Constant, 1}, {end}}
)

// simplifyBranches returns a function's body with each forward jump as one direct branch, and each
// branch to the exit for unwinding as a return. A body of another shape is returned as it is.
func simplifyBranches(body code) code {
	locals, list, ok := decodeBody(body)
	dispatch := slices.IndexFunc(list, func(c code) bool { return c[0] == branchTable })
	if !ok || dispatch < 1 || !bytes.Equal(list[dispatch-1], readTarget) {
		return body
	}
	// A block is known by the index of the instruction that opens it.
	firstBlock := dispatch - 1
	for firstBlock > 0 && list[firstBlock-1][0] == block {
		firstBlock--
	}
	jumpLoop, exit := -1, -1
	if firstBlock > 0 && list[firstBlock-1][0] == loop && onlyJumpsUseTheTarget(list, dispatch) {
		jumpLoop = firstBlock - 1
	}
	if slices.EqualFunc(list[len(list)-len(unwindExit):], unwindExit, slices.Equal) {
		exit = slices.IndexFunc(list, opensBlock)
	}
	targets := tableTargets(list[dispatch])

	var open []int
	out := make([]code, 0, len(list))
	for i, instruction := range list {
		switch op := instruction[0]; {
		case opensBlock(instruction):
			open = append(open, i)
		case op == end && len(open) > 0:
			open = open[:len(open)-1]
			if n := len(out); out[n-1][0] == branch && bytes.Equal(out[n-2], code{ifThen, noResult}) && operand(out[n-1]) > 0 {
				out, instruction = out[:n-2], code{branchIf}.number(operand(out[n-1])-1)
			}
		case op != branch && op != branchIf || operand(instruction) >= len(open):
		case op == branchIf && open[len(open)-1-operand(instruction)] == exit:
			instruction = code{ifThen, noResult, i32Constant, 1, returnNow, end}
		case op == branch && open[len(open)-1-operand(instruction)] == jumpLoop:
			if list[i-2][0] != i32Constant || !bytes.Equal(list[i-1], writeTarget) {
				return body
			}
			target := dispatch - 2 - targets[min(operand(list[i-2]), len(targets)-1)]
			if at, ahead := slices.BinarySearch(open, target); ahead && at > 0 && target >= firstBlock {
				out, instruction = out[:len(out)-2], code{branch}.number(len(open)-1-at)
			}
		}
		out = append(out, instruction)
	}
	return slices.Concat(locals, slices.Concat(out...))
}

// onlyJumpsUseTheTarget reports whether nothing but the dispatch reads what a jump puts in local 0.
// An indirect call uses that local too, for a value that it has just put there.
func onlyJumpsUseTheTarget(list []code, dispatch int) bool {
	for i := dispatch; i < len(list); i++ {
		if bytes.Equal(list[i], readTarget) && !bytes.Equal(list[i-2], writeTarget) {
			return false
		}
	}
	return true
}

// tableTargets returns the depths of a br_table, with the default last.
func tableTargets(instruction code) []int {
	rest := reader{instruction[1:]}
	depths := make([]int, rest.number()+1)
	for i := range depths {
		depths[i] = rest.number()
	}
	return depths
}
