//go:build (!amd64 || purego) && !(wasm && site)

package eval

func inferGroups(inputs []weights, in *groupInputs, groups, length int, outputs *[2]weights) (x, y int32) {
	return inferGroupsPortable(inputs, in, groups, length, outputs)
}
