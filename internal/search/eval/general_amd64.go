//go:build !purego

package eval

func inferGroups(inputs []weights, in *groupInputs, groups, length int, outputs *[2]weights) (x, y int32) {
	if vectors {
		return inferGroupsVectors(&inputs[0], &in.on[0], groups, length, outputs)
	}
	return inferGroupsPortable(inputs, in, groups, length, outputs)
}

//go:noescape
func inferGroupsVectors(inputs *weights, on *uint8, groups, length int, outputs *[2]weights) (x, y int32)
